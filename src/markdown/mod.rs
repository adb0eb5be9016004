//! Markdown to safe HTML and plain text.
//!
//! Changelog text comes from anyone's pull request, so nothing is passed through: every tag is
//! rebuilt from an allow-list, and whatever is not on it is shown as the text it was.

mod autolink;
mod emoji;
mod raw_html;
mod render;
mod writer;

use std::ops::Range;

pub use autolink::{cves_in, is_commit};
pub use emoji::with_emoji;
use pulldown_cmark::{BrokenLink, CowStr, Event, LinkType, Options, Parser, Tag, TagEnd};
pub use raw_html::{html_ids, is_known_tag, open_containers};
pub use render::{Style, render};
use unicode_normalization::char::is_combining_mark;
pub use writer::{Rendered, escape, escaped};

/// An event and the bytes of the source it came from.
pub type Spanned<'a> = (Event<'a>, Range<usize>);

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_GFM);

/// A whole text as events, with neighbouring runs of text joined.
pub struct Parsed<'a> {
    pub events: Vec<Spanned<'a>>,
    /// The offset and label of each `[text][label]` or `[#123]` that has no definition.
    pub undefined_links: Vec<(usize, String)>,
}

pub fn parse(text: &str) -> Parsed<'_> {
    parse_with(text, Options::empty())
}

/// As [`parse`], with `extra` syntax that GitHub does not have.
pub fn parse_with(text: &str, extra: Options) -> Parsed<'_> {
    let mut undefined_links = Vec::new();
    let note_undefined = |link: BrokenLink<'_>| {
        if is_meant_as_link(&link, text) {
            undefined_links.push((link.span.start, link.reference.to_string()));
        }
        None
    };
    let parser = Parser::new_with_broken_link_callback(text, OPTIONS | extra, Some(note_undefined));
    let defines_numbers =
        parser.reference_definitions().iter().any(|(label, _)| label.starts_with('#'));
    let mut events: Vec<Spanned> = Vec::with_capacity(text.len() / 20);
    // Text that does not match its source byte for byte is gathered here, to be copied only once.
    let mut joined = String::new();
    for (event, span) in parser.into_offset_iter() {
        match (&event, events.last_mut()) {
            (Event::Text(next), Some((Event::Text(last), last_span))) => {
                let verbatim = joined.is_empty()
                    && last_span.end == span.start
                    && is_verbatim(last, last_span)
                    && is_verbatim(next, &span);
                last_span.end = span.end;
                if verbatim {
                    *last = text[last_span.clone()].into();
                } else {
                    joined.extend([if joined.is_empty() { &**last } else { "" }, next]);
                }
            }
            (_, last) => {
                if let Some((last, _)) = last.filter(|_| !joined.is_empty()) {
                    *last = Event::Text(std::mem::take(&mut joined).into());
                }
                events.push((event, span));
            }
        }
    }
    // Used often, or in a file that defines none, `[#123]` is the author's way to write `(#123)`.
    let is_number = |(_, label): &(usize, String)| label.starts_with('#');
    let most_slips = if defines_numbers { 5 } else { 1 };
    if undefined_links.iter().filter(|link| is_number(link)).count() > most_slips {
        undefined_links.retain(|link| !is_number(link));
    }
    Parsed { events, undefined_links }
}

fn is_verbatim(text: &CowStr, span: &Range<usize>) -> bool {
    matches!(text, CowStr::Borrowed(text) if text.len() == span.len())
}

/// Most bracketed text is just text: `[SIG Node]`, `items[0][1]`, `[BUGFIX][UI]`.
fn is_meant_as_link(link: &BrokenLink, text: &str) -> bool {
    let is_number = |label: &str| !label.is_empty() && label.bytes().all(|b| b.is_ascii_digit());
    match link.link_type {
        LinkType::Reference => {
            let is_index = text[..link.span.start].ends_with(|c: char| c.is_alphanumeric());
            let written = &text[link.span.clone()];
            let starts_note =
                ["- ", "* "].iter().any(|bullet| text[..link.span.start].ends_with(bullet));
            let is_tag_list = !written.contains(char::is_lowercase)
                || (!written.contains(' ')
                    && (starts_note || link.reference.starts_with(char::is_uppercase)));
            !is_index && !is_tag_list
        }
        _ => link.reference.strip_prefix('#').is_some_and(is_number),
    }
}

/// The words of some events, without their markup.
pub fn plain_text(events: &[Spanned]) -> String {
    let mut text = String::new();
    for (event, _) in events {
        match event {
            Event::Text(words) | Event::Code(words) => text.push_str(words),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            Event::End(
                TagEnd::Item
                | TagEnd::Paragraph
                | TagEnd::DefinitionListTitle
                | TagEnd::DefinitionListDefinition,
            ) => text.push('\n'),
            Event::Start(Tag::List(_)) if !text.ends_with('\n') => text.push('\n'),
            _ => {}
        }
    }
    text.trim().to_owned()
}

/// The destinations of the links among some events.
pub fn links<'e>(events: &'e [Spanned]) -> impl Iterator<Item = &'e str> {
    events.iter().filter_map(|(event, _)| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Some(&**dest_url),
        _ => None,
    })
}

/// The anchor that GitHub gives a heading, before it numbers repeats.
pub fn github_anchor(heading: &str) -> String {
    let is_kept = |&c: &char| c.is_alphanumeric() || " -_".contains(c) || is_combining_mark(c);
    let kept = heading.trim().chars().filter(is_kept);
    kept.flat_map(char::to_lowercase).map(|c| if c == ' ' { '-' } else { c }).collect()
}

#[cfg(test)]
mod tests;
