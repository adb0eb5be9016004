//! What the rules about words share: patterns, and text cut into sentences.

/// Declares a pattern for lower-case text, in which white space means nothing. It goes by bytes,
/// because Unicode classes take far longer to compile, and it is compiled when first used.
macro_rules! pattern {
    ($name:ident = $source:expr) => {
        static $name: std::sync::LazyLock<regex::bytes::Regex> = std::sync::LazyLock::new(|| {
            let mut builder = regex::bytes::RegexBuilder::new($source);
            builder.unicode(false).ignore_whitespace(true).build().expect("the pattern is valid")
        });
    };
}
pub(super) use pattern;

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split(". "))
}

/// A sentence without the tags, numbers, commit hashes and `component:` before its first word.
pub fn without_prefixes(sentence: &str) -> &str {
    let mut rest = sentence;
    loop {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && !"[(".contains(c));
        match prefix_length(rest) {
            Some(length) => rest = &rest[length..],
            None => return rest,
        }
    }
}

fn prefix_length(text: &str) -> Option<usize> {
    const LONGEST: usize = 60;
    let start = &text[..text.floor_char_boundary(LONGEST)];
    if start.starts_with(['[', '(']) {
        return start.find([']', ')']).map(|end| end + 1);
    }
    let first_word = start.split(' ').next()?;
    let is_reference = first_word.contains(|c: char| c.is_ascii_digit())
        && first_word.chars().all(|c| c.is_ascii_hexdigit() || c.is_ascii_punctuation());
    if is_reference {
        return Some(first_word.len());
    }
    let (label, _) = start.split_once(": ")?;
    // In "Remove these flags: …" the words before the colon are the sentence.
    let is_component = label.split(' ').count() <= 2 && !super::verb::starts(label);
    is_component.then_some(label.len() + 2)
}
