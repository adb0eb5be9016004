//! What a heading means if its place shows that it starts a release, although its words do not.

use super::{
    ReleaseHeading, has_placeholder, is_marked_draft, stated,
    versions::version_span,
    words::{BRANCH_WORDS, DRAFT_HINTS, LABELS, LINKING_WORDS, TOPIC_WORDS, is_in, words},
};
use crate::{parse::date, version::Version};

/// The release of the last version in a heading such as "Fixed in 1.2.0". It is `doubtful` if the
/// heading may be that of a guide, and has a `name` if the version may be another project's.
pub fn mentioned(text: &str) -> Option<ReleaseHeading> {
    let (mut end, mut last) = (0, None);
    while let Some(span) = version_span(&text[end..]).map(|it| end + it.start..end + it.end)
        && text[span.clone()].contains('.')
        && text.len() < 300
    {
        (end, last) = (span.end, Some(span));
    }
    let span = last?;
    let is_tie = |word: &String| {
        is_in(LABELS, word)
            || is_in(LINKING_WORDS, word)
            || ["and", "to", "update"].contains(&&**word)
    };
    let name = words(&text[..span.start]).pop().filter(|word| !is_tie(word)).unwrap_or_default();
    let is_guide =
        words(text).iter().any(|it| it.starts_with("upgrad") || it.starts_with("migrat"));
    let doubtful = is_guide || !name.is_empty();
    let name = if is_guide { words(&text[..span.start]).join(" ") } else { name };
    Some(ReleaseHeading { name, doubtful, ..stated(text, Some(&text[span])) })
}

/// The same for a heading that has a word such as "changes" or "version" too, and is no guide's,
/// or that is only "From 1.0 to 1.1" or "Lid for Kettle 1.2".
pub fn labelled(text: &str) -> Option<ReleaseHeading> {
    let heading = mentioned(text)?;
    let others = text.split(' ').filter(|word| Version::parse(word).is_none_or(|it| it.is_plain()));
    let others = Vec::from_iter(others).join(" ");
    let words = words(&others.replace(heading.version.as_ref()?.as_str(), ""));
    let is_of_another = |word: &String| {
        ["since", "from", "upgrad", "migrat", "breaking"].iter().any(|it| word.starts_with(it))
    };
    let is_labelled =
        words.iter().any(|word| is_in(LABELS, word)) && !words.iter().any(is_of_another);
    let is_part_of_suite =
        matches!(&words[..], [part, .., tie, _] if tie == "for" && !is_topic(part));
    (is_labelled || is_part_of_suite || words == ["from", "to"]).then(|| ReleaseHeading {
        name: String::new(),
        wording: words.join(" "),
        doubtful: false,
        ..heading
    })
}

/// "Breaking changes in 1.2", which elsewhere is a section of some release.
pub fn changes_in(text: &str) -> Option<ReleaseHeading> {
    let words = words(text);
    let says_so = words.ends_with(&["changes".into(), "in".into()]) && words.len() < 4;
    mentioned(text).filter(|_| says_so)
}

/// `beta-8` for "Version Beta 8 - released", `initial` for "Initial release", or a commit's hash.
/// Neither the `project` nor a remark in brackets is a part of the name, which may so be empty.
pub fn labelled_name(title: &str, project: &str) -> Option<String> {
    let words = title.split(" (").next()?.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case(project));
    let (labels, mut name): (Vec<_>, Vec<_>) =
        words.map(str::to_lowercase).partition(|word| is_in(LABELS, word));
    if name.is_empty() {
        name.extend(labels.iter().find(|word| *word == "initial").cloned());
    }
    let is_name = name.len() <= 3 && !name.iter().any(|word| is_in(TOPIC_WORDS, word));
    let is_serial = matches!(&name[..], [only] if only.contains(char::is_numeric));
    (!labels.is_empty() && is_name || is_serial).then(|| name.join("-"))
}

/// `1.2` for a heading that starts with `1.2.x` or `1.2 series`, or is a name and `1.2.x`.
pub fn series_of(text: &str) -> Option<Version> {
    let words: Vec<_> =
        text.split(' ').filter(|word| !is_in(LABELS, &word.to_lowercase())).collect();
    let word = match words[..] {
        [numbers, word, ..] if word.eq_ignore_ascii_case("series") && !numbers.ends_with('x') => {
            return Version::parse(numbers).filter(|it| it.is_plain() && it.numbers().len() == 2);
        }
        [name, series] if name.chars().all(char::is_alphabetic) && !is_topic(name) => series,
        _ => words.first()?,
    };
    let numbers = word.trim_matches(['[', ']']).trim_end_matches(['.', 'x', 'X']);
    Version::parse(numbers).filter(|it| it.is_plain() && word.to_lowercase().contains(".x"))
}

/// The same for a heading that has a date too: `1.4.x - 2024-06-07`.
pub fn dated_series(text: &str) -> Option<Version> {
    series_of(text).filter(|_| !date::find_all(text).is_empty())
}

fn is_topic(word: &str) -> bool {
    is_in(TOPIC_WORDS, &word.to_lowercase())
}

/// The next release, if a heading hints at it: "Git", "Changes since 1.1", "2.x".
pub fn hinted_draft(text: &str) -> Option<ReleaseHeading> {
    let words = words(text);
    let is_hint = |word: &String| is_in(BRANCH_WORDS, word) || is_in(DRAFT_HINTS, word);
    let is_filler = |word: &String| {
        is_in(LABELS, word)
            || is_in(LINKING_WORDS, word)
            || word.contains(|c: char| c.is_ascii_digit())
            || ["branch", "last", "on", "y", "z", "current", "coming", "major", "minor"]
                .contains(&&**word)
    };
    let is_hinted =
        words.iter().any(is_hint) && words.iter().all(|it| is_hint(it) || is_filler(it));
    let has = |list: &[&str]| words.iter().any(|word| is_in(list, word));
    let is_title = has(&["changelog", "log", "history", "notes", "releases"])
        || has(&["latest"]) && has(&["release", "version"]);
    (is_hinted && !is_title || is_marked_draft(text) || has_placeholder(text))
        .then(|| ReleaseHeading::next(text))
}
