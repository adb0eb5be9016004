//! Frees the headings that CommonMark takes for a part of a paragraph or of a note.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag};
use regex::Regex;

use crate::{
    format::{Edit, has_year},
    markdown::Spanned,
    version::Version,
};

/// A line that has a version, and at most a word before it and a day after it.
static VERSION_LINE: LazyLock<Regex> = LazyLock::new(|| {
    let day = r"[ (/-]+[0-9]{4}-[0-9]{2}-[0-9]{2}\)?";
    Regex::new(&format!(
        r"^\**(?:[\w-]+ )?\[?v?[0-9]+\.[0-9][\w.-]*\b\]?(?:{day}| \([A-Z]+\))?:?\**[ \t]*\n\s*"
    ))
    .expect("the pattern is valid")
});

/// Whether a block is a heading, or a line that does a release heading's job.
pub fn is_one(event: &Event, block: &str) -> bool {
    match event {
        Event::Start(Tag::Paragraph) => {
            VERSION_LINE.find(block).is_some_and(|it| it.len() == block.len())
                || is_version_and_day(block.trim_end())
        }
        event => matches!(event, Event::Start(Tag::Heading { .. })),
    }
}

/// Mends the heading with which a paragraph at `start` opens.
pub fn opening(start: usize, paragraph: &str) -> Option<Edit> {
    if is_crowded_heading(paragraph) {
        return Some(Edit::insert(start + paragraph.find(|c| c != '#')?, " "));
    }
    // A heading that is struck out with its signs.
    if let Some((signs, title)) = paragraph.strip_prefix("~~").and_then(|it| it.split_once(' '))
        && matches!(signs, "#" | "##" | "###" | "####")
        && title.lines().next()?.trim_end().ends_with("~~")
    {
        let span = start..start + paragraph.len() - title.len();
        return Some(Edit { span, text: format!("{signs} ~~").into() });
    }
    // Textile, as GitHub once read it.
    if let [b'h', level @ b'1'..=b'6', b'.', b' ', ..] = paragraph.as_bytes() {
        let signs = "#".repeat(usize::from(level - b'0'));
        return Some(Edit { span: start..start + 3, text: signs.into() });
    }
    let line = VERSION_LINE.find(paragraph)?.as_str();
    let below = &paragraph[line.len()..];
    let is_bare =
        Version::parse(line.split([' ', ':', '\n']).next()?.trim_matches(['[', ']'])).is_some();
    let span = start + line.trim_end().len()..start + line.len();
    let is_day = below.len() < 30 && has_year(below);
    match below.chars().next().filter(|_| is_bare || is_day)? {
        '*' | '-' => Some(Edit::insert(span.start, "\n")),
        first if first.is_lowercase() => None,
        first => {
            (first.is_alphabetic() || first == '(').then(|| Edit { span, text: "\n\n".into() })
        }
    }
}

/// Sets off the headings that lack a blank line above them, or are indented into a note.
pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    let free = |(event, span): &Spanned| match event {
        Event::SoftBreak => {
            let (above, below) = text.split_at(span.end);
            (is_underlined_version(below) || above.ends_with('\n') && is_dated_version(below))
                .then(|| Edit::insert(span.end, "\n"))
        }
        Event::Start(Tag::Heading { .. }) => {
            let above = text[..span.start].trim_end_matches(' ');
            let title = text[span.clone()].strip_prefix('#')?.trim_start_matches(['#', ' ']);
            (above.len() < span.start && above.ends_with('\n') && is_version_and_day(title))
                .then(|| Edit { span: above.len()..span.start, text: "".into() })
        }
        _ => None,
    };
    events.iter().filter_map(free).collect()
}

/// GitHub once took `##Fixed` and `#1.2.0` for headings. `#12` is an issue.
fn is_crowded_heading(block: &str) -> bool {
    let title = block.trim_start_matches('#');
    match block.len() - title.len() {
        0 => false,
        1 => title
            .split_whitespace()
            .next()
            .is_some_and(|word| word.contains(['.', 'v']) && Version::parse(word).is_some()),
        _ => title.starts_with(|c: char| c.is_alphanumeric() || c == '['),
    }
}

/// Whether `text` starts with a version over `-----`. That is a heading only after a blank line.
fn is_underlined_version(text: &str) -> bool {
    let number = text.trim_start_matches("Version ").trim_start_matches(['[', 'v']);
    let is_underline = |line: &str| {
        line.len() >= 3 && line.trim_end().bytes().all(|byte| matches!(byte, b'-' | b'='))
    };
    number.starts_with(|c: char| c.is_ascii_digit())
        && text.lines().nth(1).is_some_and(|line| !line.starts_with(' ') && is_underline(line))
}

/// Whether `text` starts with a line like `1.2.0 / 2024-06-07` over a list.
fn is_dated_version(text: &str) -> bool {
    let mut lines = text.lines();
    lines.next().is_some_and(is_version_and_day)
        && (lines.take(2).find(|below| !below.is_empty()))
            .is_some_and(|below| ["- ", "* "].iter().any(|it| below.trim_start().starts_with(it)))
}

fn is_version_and_day(line: &str) -> bool {
    let (first, rest) = line.split_once(' ').unwrap_or_default();
    first.contains('.')
        && line.len() < 40
        && has_year(rest)
        && Version::parse(first).is_some()
        && !rest.starts_with(char::is_lowercase)
}
