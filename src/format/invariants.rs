//! What holds for the events of any text. Property tests and `fuzz/` assert it.

use pulldown_cmark::Event;

use super::{SourceText, rst, sniff, text, text_reader, to_markdown};
use crate::markdown::Spanned;

pub fn check_rst(source: &str) {
    let document = rst::read(source);
    check_shape(source, &document.events);
    let mut offsets = document.undefined_links.iter().chain(&document.unknown_directives);
    assert!(offsets.all(|(offset, _)| *offset <= source.len()));
    sniff::is_rst(source);
}

pub fn check_text(source: &str) {
    let events = text::read(source);
    check_shape(source, &events);
    check_words(source, &events);
    sniff::is_plain_text(source);
}

pub fn check_rdoc(source: &str) {
    let reader = text_reader("rdoc").expect("RDoc is a text format");
    reader.read(SourceText::new(source, 0), &mut Vec::new(), |respelt, events, _| {
        check_shape(respelt.as_str(), events);
        // The name of a tag and a link's address are markup.
        if !source.contains("code>") && !source.contains("[http") {
            check_words(source, events);
        }
    });
}

/// Gives the words that are shown.
pub fn check_xml(source: &str) -> String {
    check_markup("xml", source)
}

/// Gives the words that are shown.
pub fn check_html(source: &str) -> String {
    check_markup("html", source)
}

/// Gives the words that are shown.
pub fn check_entries(source: &str) -> String {
    check_markup("entries", source)
}

fn check_markup(format: &str, source: &str) -> String {
    let reader = text_reader(format).expect("it is a text format");
    reader.read(SourceText::new(source, 0), &mut Vec::new(), |_, events, _| {
        check_shape(source, events);
        shown(events)
    })
}

fn shown(events: &[Spanned]) -> String {
    let shown = events.iter().map(|(event, _)| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => &**text,
        _ => " ",
    });
    shown.collect::<Vec<_>>().join(" ")
}

/// Plain text has no comments, so each of its long words has to be shown, in their order.
fn check_words(source: &str, events: &[Spanned]) {
    // An editor's settings are left out, and a link's address is not among its words.
    if source.contains("-*-") || source.contains("](") || source.contains("]:") {
        return;
    }
    assert_eq!(long_words(&shown(events)), long_words(source));
}

/// Shorter ones may be bullets, such as `o` and `aaa.`.
fn long_words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 3).collect()
}

/// Elements are balanced, runs of text are joined, and each span is a part of the source.
fn check_shape(source: &str, events: &[Spanned]) {
    let mut open = Vec::new();
    for (event, span) in events {
        assert!(source.get(span.clone()).is_some(), "{span:?} of {event:?}");
        match event {
            Event::Start(tag) => open.push(tag.to_end()),
            Event::End(end) => assert_eq!(open.pop(), Some(*end)),
            _ => {}
        }
    }
    assert_eq!(open, []);
    assert!(
        !events.windows(2).any(|pair| matches!(pair, [(Event::Text(_), _), (Event::Text(_), _)]))
    );
    to_markdown(events);
}
