//! Writes each Markdown element as HTML and as plain text.

mod links;

use pulldown_cmark::{Alignment, BlockQuoteKind, CodeBlockKind, Event, LinkType, Tag, TagEnd};

use self::links::OpenLink;
use crate::model::{Html, Mark};

pub struct Rendered {
    pub html: Html,
    pub text: String,
}

/// Appends text so that it stays text, in an element or a quoted attribute.
pub fn escape(out: &mut String, text: &str) {
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_html(out, text);
}

pub fn escaped(text: &str) -> String {
    let mut markup = String::new();
    escape(&mut markup, text);
    markup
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
    /// Whether a `--flag` links to a search for it.
    pub links_identifiers: bool,
    /// Whether a `FeatureGate` does too.
    pub mentions_features: bool,
}

impl Writer {
    pub fn with_capacity(text: usize, markup: usize) -> Self {
        let html = Html { markup: String::with_capacity(markup), marks: Vec::new(), file: None };
        Self { html, text: String::with_capacity(text), ..Self::default() }
    }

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

    pub fn open(&mut self, start: &str, end: &'static str) {
        self.markup(start);
        self.closers.push(end);
    }

    fn open_block(&mut self, start: &str, end: &'static str) {
        self.new_line();
        self.open(start, end);
    }

    pub fn start(&mut self, tag: &Tag) {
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
            Tag::DefinitionList => self.open_block("<dl>", "</dl>\n"),
            Tag::DefinitionListTitle => self.open_block("<dt>", "</dt>\n"),
            Tag::DefinitionListDefinition => self.open_block("<dd>", "</dd>\n"),
            Tag::FootnoteDefinition(label) => {
                self.open_block("<div class=\"footnote\"><sup>", "</div>\n");
                self.literal(label);
                self.markup("</sup>");
                self.literal(" ");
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
                    LinkType::Autolink if !links::is_linkable(dest_url) => {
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

    pub fn end(&mut self, end: TagEnd) {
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

    pub fn leaf(&mut self, event: &Event) {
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
                self.literal(" ");
                self.markup("<sup>");
                self.literal(label);
                self.markup("</sup>");
            }
            _ => {}
        }
    }

    pub fn code_block(&mut self, kind: &CodeBlockKind, code: String) {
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

    pub fn finish(mut self) -> Rendered {
        let last_mark = self.html.marks.last().map_or(0, |mark| mark.0);
        self.html.markup.truncate(self.html.markup.trim_end().len().max(last_mark));
        self.text.truncate(self.text.trim_end().len());
        self.text.drain(..self.text.len() - self.text.trim_start().len());
        Rendered { html: self.html, text: self.text }
    }
}
