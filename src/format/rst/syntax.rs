//! What the start of a line announces.

use crate::format::lines::Line;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TitleStyle {
    sign: u8,
    pub has_overline: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Block {
    Title(TitleStyle),
    Indented,
    List,
    /// A directive, target, footnote, substitution or comment.
    Explicit,
    Fields,
    Options,
    /// Lines that start with `|`, and keep their ends.
    Verse,
    Doctest,
    /// Markdown's code fence, which people write by habit.
    Fence,
    GridTable,
    SimpleTable,
    Transition,
    Paragraph,
}

/// The block that `lines` start with. The first is not blank.
pub fn block(lines: &[Line], margin: usize) -> Block {
    let text = lines[0].text;
    match title(lines, margin) {
        Some(style) => Block::Title(style),
        None if lines[0].indent > margin => Block::Indented,
        None if item(lines).is_some() => Block::List,
        None if is_explicit(text) => Block::Explicit,
        None if field(text).is_some() => Block::Fields,
        None if option(text).is_some() => Block::Options,
        None if starts_with_word(text, "|") && !text[1..].ends_with('|') => Block::Verse,
        None if starts_with_word(text, ">>>") => Block::Doctest,
        None if is_grid_border(text) => Block::GridTable,
        None if is_simple_border(text) => Block::SimpleTable,
        None if is_fence(text) => Block::Fence,
        None if lines[0].ruled_with().is_some() && (text.len() >= 4 || text == "---") => {
            Block::Transition
        }
        None => Block::Paragraph,
    }
}

pub fn title(lines: &[Line], margin: usize) -> Option<TitleStyle> {
    let underline = |title: &Line, rule: &Line| {
        let sign = rule.ruled_with().filter(|_| rule.indent == margin && !title.is_blank())?;
        let enough = if matches!(sign, b'=' | b'-') { 3 } else { 4 };
        let is_long = rule.text.len() >= title.text.chars().take(enough).count();
        (is_long && (title.ruled_with().is_none() || title.text.len() < 4)).then_some(sign)
    };
    match lines {
        [over, title, under, ..]
            if over.ruled_with().is_some() && over.ruled_with() == underline(title, under) =>
        {
            Some(TitleStyle { sign: over.ruled_with()?, has_overline: true })
        }
        [title, under, ..] if bullet(title.text).is_none() && !is_explicit(title.text) => {
            Some(TitleStyle { sign: underline(title, under)?, has_overline: false })
        }
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub struct Marker {
    pub length: usize,
    pub number: Option<u64>,
}

/// The bullet or enumerator of the item that `lines` start with.
pub fn item(lines: &[Line]) -> Option<Marker> {
    let first = lines.first()?;
    // "A. Turing wrote…" goes on at the margin, as an item does not.
    let stands_alone = |_: &Marker| {
        lines.get(1).is_none_or(|next| {
            next.is_blank() || next.indent != first.indent || enumerator(next.text).is_some()
        })
    };
    bullet(first.text).or_else(|| enumerator(first.text).filter(stands_alone))
}

pub fn bullet(text: &str) -> Option<Marker> {
    let sign = ["-", "*", "+", "•", "‣", "⁃"].iter().find(|sign| starts_with_word(text, sign))?;
    Some(Marker { length: sign.len(), number: None })
}

/// `1.`, `#.`, `a)` or `(iv)`.
fn enumerator(text: &str) -> Option<Marker> {
    let word = text.split([' ', '\t']).next().filter(|word| word.len() <= 6)?;
    let label = match word.strip_prefix('(') {
        Some(rest) => rest.strip_suffix(')')?,
        None => word.strip_suffix(['.', ')'])?,
    };
    let number = match label.as_bytes() {
        b"#" | b"i" | b"ii" | b"iii" | b"iv" | b"vi" | b"vii" | b"viii" | b"ix" => 1,
        [letter] if letter.is_ascii_alphabetic() => u64::from(letter % 32),
        [b'0'..=b'9', ..] => label.parse().ok()?,
        _ => return None,
    };
    (word.len() < text.len()).then_some(Marker { length: word.len(), number: Some(number) })
}

pub fn is_explicit(text: &str) -> bool {
    starts_with_word(text, "..") || text.starts_with("__ ")
}

/// The name in `:name: value`.
pub fn field(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(':')?;
    let name =
        &rest[..rest.find(": ").or(rest.find(":\t")).or(rest.strip_suffix(':').map(str::len))?];
    let is_name = !name.is_empty() && !name.starts_with([' ', ':']) && !name.contains(":`");
    is_name.then_some(name)
}

/// The flags in `-o FILE, --output=FILE  What they do`.
pub fn option(text: &str) -> Option<&str> {
    let is_flag = |flag: &str| {
        flag.starts_with('-')
            && flag.trim_start_matches('-').starts_with(char::is_alphanumeric)
            && flag.split(' ').count() <= 2
    };
    let (flags, _) = text.starts_with('-').then(|| text.split_once("  "))??;
    flags.split(", ").all(is_flag).then_some(flags)
}

/// The name in `name:: argument`, which is what follows a directive's two dots.
pub fn directive(text: &str) -> Option<&str> {
    let (name, rest) = text.split_once("::")?;
    let is_name = name.starts_with(char::is_alphanumeric)
        && name.trim_end().chars().all(|c| c.is_alphanumeric() || "-_:.+".contains(c));
    (is_name && (rest.is_empty() || rest.starts_with([' ', '\t']))).then_some(name)
}

pub fn is_fence(text: &str) -> bool {
    text.strip_prefix("```").is_some_and(|info| !info.contains('`'))
}

pub fn is_grid_border(text: &str) -> bool {
    text.len() >= 5
        && text.starts_with('+')
        && text.ends_with('+')
        && text.bytes().all(|byte| b"+-=".contains(&byte))
        && text.contains(['-', '='])
}

pub fn is_simple_border(text: &str) -> bool {
    text.starts_with('=') && text.contains(' ') && text.bytes().all(|byte| b"= ".contains(&byte))
}

pub fn starts_with_word(text: &str, word: &str) -> bool {
    text.strip_prefix(word).is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
}

/// The text on one line, without the backslashes that escape its signs.
pub fn unescaped(text: &str) -> String {
    let mut is_escaped = false;
    let kept = text.chars().filter(|&c| {
        let is_dropped = if is_escaped { c.is_whitespace() } else { c == '\\' };
        is_escaped = !is_escaped && c == '\\';
        !is_dropped
    });
    kept.map(|c| if c == '\n' { ' ' } else { c }).collect()
}
