//! What a file holds whose extension does not say: `NEWS`, `CHANGES.txt`, or even `.rst`.

use super::{
    lines::{self, Line},
    text,
};

/// How many lines have something that only the one format, or only the other, has.
#[derive(Default)]
struct Signs {
    markdown_headings: usize,
    markdown: usize,
    underlines: usize,
    rdoc_headings: usize,
    rst: usize,
}

impl Signs {
    fn of(text: &str) -> Self {
        let mut signs = Self::default();
        let lines = lines::split(text);
        for (at, line) in lines.iter().enumerate() {
            let text = line.text;
            let title = text.trim_start_matches('#');
            let is_heading = line.indent == 0
                && (1..=6).contains(&(text.len() - title.len()))
                && !title
                    .starts_with(|c: char| c.is_ascii_digit() && text.len() - title.len() == 1)
                && (title.len() + 1 < text.len() || title.contains(|c: char| c.is_ascii_digit()))
                && !title.is_empty()
                && !(text.starts_with("# ") && is_below_title(&lines[..at]))
                && lines.get(at + 1).is_none_or(|below| !below.text.starts_with("# "));
            let is_underline = line.ruled_with().is_some()
                && text.len() >= 3
                && lines[..at].last().is_some_and(|above| !above.is_blank());
            let is_definition = text.starts_with('[') && text.contains("]: http");
            let is_explicit = text
                .strip_prefix(".. ")
                .is_some_and(|rest| rest.starts_with(['_', '[', '|']) || rest.contains("::"));
            signs.markdown_headings += usize::from(is_heading);
            signs.rdoc_headings += usize::from(
                line.indent == 0
                    && text.starts_with('=')
                    && text.trim_start_matches('=').starts_with(' ')
                    && !text.ends_with('='),
            );
            signs.underlines += usize::from(is_underline);
            signs.markdown += usize::from(
                is_definition || text.contains("](") || text.starts_with("```") && !is_underline,
            );
            signs.rst += usize::from(
                is_explicit
                    || has_role(text)
                    || text.contains(">`_")
                    || has_literal(text)
                    || text.ends_with("::"),
            );
        }
        signs
    }
}

/// There, `#` is a bullet or starts a comment.
fn is_below_title(above: &[Line]) -> bool {
    let is_title = |line: &Line| line.indent == 0 && line.text.starts_with(char::is_alphanumeric);
    matches!(above, [.., gap, title] if gap.is_blank() && is_title(title))
}

fn has_role(line: &str) -> bool {
    line.match_indices(":`").any(|(at, _)| {
        let before = line[..at].trim_end_matches(|c: char| c.is_ascii_lowercase());
        before.len() < at && before.ends_with(':')
    })
}

/// Two backticks on each side, unlike in ``` ``TeX's quotes'' ```.
fn has_literal(line: &str) -> bool {
    line.matches("``").count() >= 2 && !line.contains("''") && !line.contains("```")
}

/// A file that is named `.rst` is that, unless its headings are Markdown's or it has none.
pub fn is_rst_as_named(text: &str) -> bool {
    let signs = Signs::of(text);
    signs.rst + signs.underlines >= signs.markdown_headings + signs.markdown
        && (signs.underlines > 1 || signs.rst > 0 || text::count_releases(text) <= 1)
}

/// A file of any other name has to show it, on a fair share of its lines.
pub fn is_rst(text: &str) -> bool {
    let signs = Signs::of(text);
    signs.underlines > signs.markdown_headings
        && signs.rst > signs.markdown
        && 10 * signs.rst >= signs.underlines
}

/// Whether most headings are like `= New features`.
pub fn is_rdoc(text: &str) -> bool {
    let signs = Signs::of(text);
    signs.rdoc_headings > signs.markdown_headings + signs.underlines + signs.markdown
}

pub fn has_markdown_headings(text: &str) -> bool {
    Signs::of(text).markdown_headings > 1
}

/// Whether the text has release headings of its own making, and is not Markdown.
pub fn is_plain_text(text: &str) -> bool {
    let (signs, releases) = (Signs::of(text), text::count_releases(text));
    // Debian's changelogs have an order of versions and a place for dates of their own.
    2 * signs.markdown_headings < releases && 2 * signs.markdown < releases && !is_debians(text)
}

pub fn is_debians(text: &str) -> bool {
    text.lines().next().is_some_and(|first| first.contains("; urgency="))
}
