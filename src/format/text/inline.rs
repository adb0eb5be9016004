//! The words of plain text. They stay as they are, but for the Markdown that is surely meant.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag, TagEnd};
use regex::Regex;

use crate::{
    format::{
        events::Events,
        lines::{self, Line},
    },
    markdown,
};

static WIKI_CODE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{\{([^`{}]+)\}\}\}").expect("the pattern is valid"));

static RST_LINK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"`([^`<\[\]]+) <(https?://[^ <>()`]+)>`__?").expect("the pattern is valid")
});

pub fn write(lines: &[Line], out: &mut Events) {
    let Some(events) = as_markdown(lines) else {
        for (at, line) in lines.iter().enumerate() {
            if at > 0 {
                out.push(Event::SoftBreak);
            }
            out.span = line.span();
            out.text(line.text);
        }
        return;
    };
    for event in events {
        match event {
            Event::Start(tag) => out.open(tag),
            Event::End(_) => out.close(),
            Event::Text(text) => out.text(&text),
            other => out.push(other),
        }
    }
}

/// `None` if there is no markup, or if reading it would harm `` `GNU quotes' ``, `__init__`,
/// `C:\*.txt`, `(*get)(void* data)` or `2*3*4`.
fn as_markdown(lines: &[Line]) -> Option<Vec<Event<'static>>> {
    lines.iter().any(|line| line.text.contains(['`', '*', ']', '_', '{'])).then_some(())?;
    let joined = lines::joined(lines);
    let text = WIKI_CODE.replace_all(&joined, "`$1`");
    let text = RST_LINK.replace_all(&text, "[$1]($2)");
    let parsed = markdown::parse(&text);
    let [(Event::Start(Tag::Paragraph), _), inner @ .., (Event::End(TagEnd::Paragraph), _)] =
        &parsed.events[..]
    else {
        return None;
    };
    let is_meant = |(event, span): &markdown::Spanned| {
        let is_word = !text[..span.start].ends_with(char::is_alphanumeric)
            && !text[span.end..].starts_with(char::is_alphanumeric);
        let written = &text[span.clone()];
        match event {
            Event::Text(words) => **words == *written,
            Event::Code(code) => {
                !code.contains('\'') || code.matches('\'').count() % 2 == 0 && is_word
            }
            Event::Start(Tag::Emphasis | Tag::Strong) => {
                let is_pointer = written.find(')').is_some_and(|at| !written[..at].contains('('));
                is_word && !is_pointer && !written.starts_with("__") && !written.starts_with("*.")
            }
            Event::Start(Tag::Link { dest_url, .. }) => dest_url.contains([':', '/', '@']),
            Event::End(_) | Event::InlineHtml(_) => true,
            _ => false,
        }
    };
    let events = || inner.iter().map(|(event, _)| event.clone().into_static()).collect();
    let has_markup = inner.iter().any(|(event, _)| !matches!(event, Event::Text(_)));
    (has_markup && inner.iter().all(is_meant)).then(events)
}
