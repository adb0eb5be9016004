//! Events to HTML and plain text, in one pass.

use pulldown_cmark::{Alignment, BlockQuoteKind, CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::{
    Spanned,
    autolink::{self, Found},
    plain_text,
    raw_html::RawHtml,
};
use crate::model::{Html, Mark, Target};

pub struct Rendered {
    pub html: Html,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Prose,
    /// The first paragraph is not wrapped, and flags and feature gates lead to their history.
    Note,
}

pub fn render(events: &[Spanned], style: Style) -> Rendered {
    let (text_size, markup_size) =
        events.iter().map(size).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.0 + b.1));
    let mut writer = Writer {
        html: Html { markup: String::with_capacity(markup_size), marks: Vec::new() },
        text: String::with_capacity(text_size),
        links_identifiers: style == Style::Note,
        speaks_of_gates: style == Style::Note && events.iter().any(speaks_of_gates),
        ..Writer::default()
    };
    let mut raw = RawHtml::new(events);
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

fn speaks_of_gates((event, _): &Spanned) -> bool {
    matches!(event, Event::Text(text) if text.contains("eature"))
}

/// Appends text so that it stays text, in an element or a quoted attribute.
pub fn escape(out: &mut String, text: &str) {
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_html(out, text);
}

/// How the link that is being written has to end.
#[derive(Clone, Copy)]
enum OpenLink {
    Anchor,
    Marked,
    Refused,
}

#[derive(Default)]
pub(super) struct Writer {
    pub html: Html,
    text: String,
    /// The end tag of each open Markdown element.
    closers: Vec<&'static str>,
    open_links: Vec<OpenLink>,
    /// How many raw `<code>` and `<pre>` elements are open.
    pub open_code: usize,
    columns: Vec<Alignment>,
    column: usize,
    in_table_head: bool,
    links_identifiers: bool,
    speaks_of_gates: bool,
}

impl Writer {
    pub fn depth(&self) -> usize {
        self.closers.len()
    }

    pub fn markup(&mut self, markup: &str) {
        self.html.markup.push_str(markup);
    }

    pub fn attribute(&mut self, name: &str, value: &str) {
        self.html.markup.extend([" ", name, "=\""]);
        escape(&mut self.html.markup, value);
        self.markup("\"");
    }

    pub fn new_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    pub fn literal(&mut self, text: &str) {
        let _ = pulldown_cmark_escape::escape_html_body_text(&mut self.html.markup, text);
        self.text.push_str(text);
    }

    /// Writes text, and makes links of the URLs and references in it.
    pub fn words(&mut self, text: &str) {
        if !self.open_links.is_empty() || self.open_code > 0 {
            return self.literal(text);
        }
        let mut written = 0;
        for (span, found) in autolink::find(text) {
            if matches!(found, Found::Target(Target::Identifier(_))) && !self.links_identifiers {
                continue;
            }
            self.literal(&text[written..span.start]);
            written = span.end;
            match found {
                Found::Emoji(emoji) => {
                    self.markup("<span role=\"img\"");
                    self.attribute("aria-label", text[span].trim_matches(':'));
                    self.markup(">");
                    self.literal(emoji);
                    self.markup("</span>");
                    continue;
                }
                Found::Url => self.start_link(&text[span.clone()], ""),
                Found::Target(target) => self.start_marked_link(target),
            }
            self.literal(&text[span]);
            self.end_link();
        }
        self.literal(&text[written..]);
    }

    pub fn start_link(&mut self, destination: &str, title: &str) {
        match classify(destination).filter(|_| self.open_links.is_empty()) {
            Some(Destination::Absolute) => {
                self.markup("<a href=\"");
                let _ =
                    pulldown_cmark_escape::escape_href(&mut self.html.markup, destination.trim());
                self.markup("\"");
                if !title.is_empty() {
                    self.attribute("title", title);
                }
                self.markup(">");
                self.open_links.push(OpenLink::Anchor);
            }
            Some(Destination::Relative) => {
                self.start_marked_link(Target::Relative(destination.trim().to_owned()));
            }
            None => self.open_links.push(OpenLink::Refused),
        }
    }

    fn start_marked_link(&mut self, target: Target) {
        self.html.push_mark(Mark::LinkStart(target));
        self.open_links.push(OpenLink::Marked);
    }

    pub fn end_link(&mut self) {
        match self.open_links.pop() {
            Some(OpenLink::Anchor) => self.markup("</a>"),
            Some(OpenLink::Marked) => self.html.push_mark(Mark::LinkEnd),
            Some(OpenLink::Refused) | None => {}
        }
    }

    pub fn image(&mut self, source: &str, alt: &str, attributes: &[(&str, &str)]) {
        let Some(destination) = classify(source) else { return self.literal(alt) };
        self.markup("<img src=\"");
        match destination {
            Destination::Absolute => escape(&mut self.html.markup, source.trim()),
            Destination::Relative => self.html.push_mark(Mark::ImagePath(source.trim().to_owned())),
        }
        self.markup("\" loading=\"lazy\"");
        // An image that is a link's only content has to name it.
        let names_link = alt.is_empty() && !self.open_links.is_empty();
        self.attribute(
            "alt",
            if names_link { source.rsplit('/').next().unwrap_or("") } else { alt },
        );
        for (name, value) in attributes.iter().filter(|(_, value)| !value.is_empty()) {
            self.attribute(name, value);
        }
        self.markup(">");
        self.text.push_str(alt);
    }

    fn open(&mut self, start: &str, end: &'static str) {
        self.markup(start);
        self.closers.push(end);
    }

    fn open_block(&mut self, start: &str, end: &'static str) {
        self.new_line();
        self.open(start, end);
    }

    fn start(&mut self, tag: &Tag) {
        match tag {
            Tag::Paragraph => self.open_block("<p>", "</p>\n"),
            // Headings inside a note or quote are no part of the page's outline.
            Tag::Heading { .. } => self.open_block("<p class=\"subheading\">", "</p>\n"),
            Tag::BlockQuote(None) => self.open_block("<blockquote>", "</blockquote>\n"),
            Tag::BlockQuote(Some(kind)) => self.alert(*kind),
            Tag::List(None) => self.open_block("\n<ul>", "</ul>\n"),
            Tag::List(Some(first)) => {
                self.open_block(&format!("\n<ol start=\"{first}\">"), "</ol>\n")
            }
            Tag::Item => self.open_block("<li>", "</li>\n"),
            Tag::FootnoteDefinition(label) => {
                self.open_block("<div class=\"footnote\"><sup>", "</div>\n");
                self.literal(label);
                self.markup("</sup> ");
            }
            Tag::Table(columns) => {
                self.columns.clone_from(columns);
                let start = "<div class=\"scroll\" tabindex=\"0\"><table>";
                self.open_block(start, "</tbody></table></div>\n");
            }
            Tag::TableHead | Tag::TableRow => {
                (self.column, self.in_table_head) = (0, *tag == Tag::TableHead);
                match self.in_table_head {
                    true => self.open_block("<thead><tr>", "</tr></thead><tbody>\n"),
                    false => self.open_block("<tr>", "</tr>\n"),
                }
            }
            Tag::TableCell => self.cell(),
            Tag::Emphasis => self.open("<em>", "</em>"),
            Tag::Strong => self.open("<strong>", "</strong>"),
            Tag::Strikethrough => self.open("<del>", "</del>"),
            Tag::Link { link_type, dest_url, title, .. } => {
                self.open("", "");
                match link_type {
                    LinkType::Email => self.start_link(&format!("mailto:{dest_url}"), ""),
                    // `<host:port>` is a placeholder, though CommonMark takes it for a URL.
                    LinkType::Autolink if classify(dest_url).is_none() => {
                        self.closers.pop();
                        self.open("", "&gt;");
                        self.literal("<");
                        self.start_link(dest_url, "");
                    }
                    _ => self.start_link(dest_url, title),
                }
            }
            _ => self.open("", ""),
        }
    }

    fn end(&mut self, end: TagEnd) {
        if end == TagEnd::Link {
            self.end_link();
        }
        let closer = self.closers.pop().unwrap_or_default();
        self.markup(closer);
        match closer {
            "&gt;" => self.text.push('>'),
            _ if closer.ends_with('\n') => self.new_line(),
            _ if end == TagEnd::Paragraph => self.leaf(&Event::SoftBreak),
            _ if end == TagEnd::TableCell => self.text.push(' '),
            _ => {}
        }
    }

    fn leaf(&mut self, event: &Event) {
        match event {
            Event::Text(text) => self.words(text),
            Event::Code(code) => self.inline_code(code),
            Event::SoftBreak => self.literal(" "),
            Event::HardBreak => {
                self.markup("<br>\n");
                self.new_line();
            }
            Event::Rule => self.markup("<hr>"),
            Event::TaskListMarker(done) => self.literal(if *done { "☑ " } else { "☐ " }),
            Event::FootnoteReference(label) => {
                self.markup(" <sup>");
                self.literal(label);
                self.markup("</sup>");
            }
            _ => {}
        }
    }

    fn inline_code(&mut self, code: &str) {
        let may_link = self.links_identifiers && self.open_links.is_empty();
        let identifier =
            may_link.then(|| autolink::identifier(code, self.speaks_of_gates)).flatten();
        if let Some(identifier) = identifier {
            self.start_marked_link(Target::Identifier(identifier.to_owned()));
        }
        self.markup("<code>");
        self.literal(code);
        self.markup("</code>");
        if identifier.is_some() {
            self.end_link();
        }
    }

    fn code_block(&mut self, kind: &CodeBlockKind, code: String) {
        self.new_line();
        let info = if let CodeBlockKind::Fenced(info) = kind { info.trim() } else { "" };
        let language = info.split([' ', ',', '{']).next().unwrap_or_default();
        self.markup("\n<pre tabindex=\"0\"");
        if !info.is_empty() {
            self.attribute("data-language", info);
        }
        self.markup("><code>");
        if language.is_empty() {
            self.literal(&code);
        } else {
            self.text.push_str(&code);
            self.html.push_mark(Mark::Code { language: language.to_owned(), code });
        }
        self.markup("</code></pre>\n");
    }

    fn alert(&mut self, kind: BlockQuoteKind) {
        let name = format!("{kind:?}");
        let start = format!("<blockquote class=\"alert-{}\">", name.to_lowercase());
        self.open_block(&start, "</blockquote>\n");
        self.markup("<p class=\"subheading\">");
        self.literal(&name);
        self.markup("</p>\n");
    }

    fn cell(&mut self) {
        let (start, end) = if self.in_table_head { ("<th", "</th> ") } else { ("<td", "</td> ") };
        self.open(start, end);
        // A class, because a strict content security policy forbids style attributes.
        self.markup(match self.columns.get(self.column) {
            Some(Alignment::Center) => " class=\"center\">",
            Some(Alignment::Right) => " class=\"right\">",
            _ => ">",
        });
        self.column += 1;
    }

    fn finish(mut self) -> Rendered {
        let last_mark = self.html.marks.last().map_or(0, |mark| mark.0);
        self.html.markup.truncate(self.html.markup.trim_end().len().max(last_mark));
        self.text.truncate(self.text.trim_end().len());
        self.text.drain(..self.text.len() - self.text.trim_start().len());
        Rendered { html: self.html, text: self.text }
    }
}

enum Destination {
    Absolute,
    Relative,
}

/// `None` for a destination that must not be linked to, such as `javascript:`.
fn classify(destination: &str) -> Option<Destination> {
    let destination = destination.trim();
    let is_safe = |scheme: &str| {
        ["https", "http", "mailto", "ftp"].iter().any(|safe| scheme.eq_ignore_ascii_case(safe))
    };
    match destination.find([':', '/', '?', '#']) {
        Some(at) if destination[at..].starts_with(':') => {
            is_safe(&destination[..at]).then_some(Destination::Absolute)
        }
        _ if destination.starts_with("//") => Some(Destination::Absolute),
        _ => (!destination.is_empty()).then_some(Destination::Relative),
    }
}
