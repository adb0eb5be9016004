//! Events to HTML and plain text, in one pass: Markdown goes to `writer`, raw HTML to `raw_html`.

use pulldown_cmark::{Event, Tag};

use super::{
    Spanned, plain_text,
    raw_html::RawHtml,
    writer::{Rendered, Writer},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Prose,
    /// The first paragraph is not wrapped, and flags and feature gates lead to their history.
    Note,
    /// Raw HTML keeps its `id`, and the classes that start with `doc-`.
    Page,
}

pub fn render(events: &[Spanned], style: Style) -> Rendered {
    let (text_size, markup_size) =
        events.iter().map(size).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.0 + b.1));
    let mut writer = Writer::with_capacity(text_size, markup_size);
    writer.links_identifiers = style == Style::Note;
    writer.mentions_features = style == Style::Note && events.iter().any(mentions_features);
    let mut raw = RawHtml::new(events, style == Style::Page);
    let mut at = 0;
    while let Some((event, _)) = events.get(at) {
        let mut taken = 1;
        let inner = || {
            let is_end = |(next, _): &Spanned| matches!((event, next), (Event::Start(tag), Event::End(end)) if tag.to_end() == *end);
            let rest = &events[at + 1..];
            &rest[..rest.iter().position(is_end).unwrap_or(rest.len())]
        };
        match event {
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                writer.image(dest_url, &plain_text(inner()), &[("title", title)]);
                taken += inner().len() + 1;
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                writer.code_block(kind, verbatim(inner()));
                taken += inner().len() + 1;
            }
            Event::Start(Tag::HtmlBlock) => {
                writer.new_line();
                raw.write_block(&mut writer, &verbatim(inner()));
                taken += inner().len() + 1;
            }
            Event::Start(Tag::Paragraph) if at == 0 && style == Style::Note => writer.open("", ""),
            Event::Start(tag) => writer.start(tag),
            Event::End(end) => {
                raw.close_from(writer.depth(), &mut writer);
                writer.end(*end);
            }
            Event::Html(html) | Event::InlineHtml(html) => raw.write_inline(&mut writer, html),
            other => writer.leaf(other),
        }
        at += taken;
    }
    raw.close_from(0, &mut writer);
    writer.finish()
}

/// About how many bytes of text, and of markup around it, an event makes.
fn size((event, _): &Spanned) -> (usize, usize) {
    match event {
        Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => (text.len(), 0),
        Event::Code(code) => (code.len(), 13),
        Event::Start(Tag::Link { dest_url, .. }) => (0, dest_url.len() + 11),
        _ => (1, 4),
    }
}

fn verbatim(events: &[Spanned]) -> String {
    let lines = events.iter().map(|(event, _)| match event {
        Event::Text(text) | Event::Html(text) => &**text,
        _ => "",
    });
    lines.collect()
}

/// In a note that says "feature", a code span like `PodSecurity` may name a feature gate.
fn mentions_features((event, _): &Spanned) -> bool {
    matches!(event, Event::Text(text) if text.contains("eature"))
}
