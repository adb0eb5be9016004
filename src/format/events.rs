//! Writes events in the shape that the Markdown reader gives: balanced, with runs of text joined.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Tag, TagEnd};

use super::RELEASE_ATTRIBUTE;
use crate::markdown::Spanned;

#[derive(Default)]
pub struct Events {
    written: Vec<Spanned<'static>>,
    /// The places in `written` of the elements that are open.
    open: Vec<(usize, TagEnd)>,
    /// Text that more may follow.
    text: String,
    /// The source of the inline events that are written next.
    pub span: Range<usize>,
}

impl Events {
    pub fn text(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn push(&mut self, event: Event<'static>) {
        self.end_text();
        self.written.push((event, self.span.clone()));
    }

    pub fn code(&mut self, code: &str) {
        self.push(Event::Code(code.replace('\n', " ").into()));
    }

    pub fn open_block(&mut self, tag: Tag<'static>, span: Range<usize>) {
        self.end_text();
        self.span = span;
        self.open(tag);
    }

    pub fn open(&mut self, tag: Tag<'static>) {
        let end = tag.to_end();
        self.push(Event::Start(tag));
        self.open.push((self.written.len() - 1, end));
    }

    pub fn close(&mut self) {
        self.end_text();
        let Some((start, end)) = self.open.pop() else { return };
        if matches!(end, TagEnd::Item | TagEnd::TableCell) {
            self.tighten(start + 1);
        }
        self.written.push((Event::End(end), self.written[start].1.clone()));
    }

    /// Closes a block whose length was not known when it was opened.
    pub fn close_at(&mut self, offset: usize) {
        if let Some((start, _)) = self.open.last() {
            self.written[*start].1.end = offset;
        }
        self.close();
    }

    /// An element that holds only text.
    pub fn element(&mut self, tag: Tag<'static>, text: &str) {
        self.open(tag);
        self.text(text);
        self.close();
    }

    pub fn code_block(&mut self, info: &str, code: &str, span: Range<usize>) {
        self.open_block(Tag::CodeBlock(CodeBlockKind::Fenced(info.to_owned().into())), span);
        self.text(code);
        self.close();
    }

    /// The innermost open element.
    pub fn parent(&self) -> Option<TagEnd> {
        self.open.last().map(|(_, end)| *end)
    }

    pub fn last(&self) -> Option<&Event<'static>> {
        self.written.last().map(|(event, _)| event)
    }

    pub fn finish(self) -> Vec<Spanned<'static>> {
        self.written
    }

    fn end_text(&mut self) {
        if !self.text.is_empty() {
            let text = std::mem::take(&mut self.text);
            self.written.push((Event::Text(text.into()), self.span.clone()));
        }
    }

    /// The words of an item or cell are in no paragraph, unless more than a list follows them.
    fn tighten(&mut self, first: usize) {
        let [(Event::Start(Tag::Paragraph), _), rest @ ..] = &self.written[first..] else { return };
        let end = rest.iter().position(|(event, _)| *event == Event::End(TagEnd::Paragraph));
        if let Some(end) = end
            && matches!(rest.get(end + 1), None | Some((Event::Start(Tag::List(_)), _)))
        {
            self.written.remove(first + 1 + end);
            self.written.remove(first);
        }
    }
}

/// Levels past the sixth are the sixth.
pub fn heading(level: usize) -> Tag<'static> {
    let level = HeadingLevel::try_from(level).unwrap_or(HeadingLevel::H6);
    Tag::Heading { level, id: None, classes: Vec::new(), attrs: Vec::new() }
}

/// A heading that is known to start the release of `version`, or the next one.
pub fn release_heading(level: usize, version: Option<&str>) -> Tag<'static> {
    let mut tag = heading(level);
    if let Tag::Heading { attrs, .. } = &mut tag {
        attrs.push((RELEASE_ATTRIBUTE.into(), version.map(|version| version.to_owned().into())));
    }
    tag
}

pub fn link(destination: &str) -> Tag<'static> {
    link_of_type(LinkType::Inline, destination)
}

pub fn link_of_type(link_type: LinkType, destination: &str) -> Tag<'static> {
    let dest_url = destination.to_owned().into();
    Tag::Link { link_type, dest_url, title: "".into(), id: "".into() }
}
