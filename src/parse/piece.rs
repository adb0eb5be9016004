//! A file as a flat row of top-level blocks, in which each list item stands alone.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Tag, TagEnd};

use crate::{
    diagnostic::{Code, Diagnostic, Result},
    format::{RELEASE_ATTRIBUTE, SourceText},
    limits,
    markdown::{self, Spanned},
};

#[derive(Clone)]
pub struct Piece<'a> {
    /// From the block's start event to its end event.
    pub events: &'a [Spanned<'a>],
    pub span: Range<usize>,
    /// The spaces before it on its line.
    pub indent: usize,
    /// For an item, its list.
    pub list: Option<List>,
}

#[derive(Clone, Copy)]
pub struct List {
    pub first_number: Option<u64>,
    /// The indent of its first bullet.
    pub margin: usize,
}

pub fn split<'a>(events: &'a [Spanned<'a>], text: &str) -> Vec<Piece<'a>> {
    let mut pieces: Vec<Piece> = Vec::new();
    let (mut list, mut margin) = (None, usize::MAX);
    let mut rest = events;
    while let Some((event, span)) = rest.first() {
        let length = match event {
            Event::Start(Tag::List(first_number)) => {
                // Only to CommonMark does an indented paragraph end a list.
                let is_resumed =
                    pieces.last().is_some_and(|last| !last.is_item() && last.indent >= 2);
                margin =
                    if is_resumed { margin.min(indent(text, span)) } else { indent(text, span) };
                list = Some(List { first_number: *first_number, margin });
                1
            }
            Event::End(TagEnd::List(_)) => {
                list = None;
                1
            }
            _ => {
                let events = &rest[..element_length(rest)];
                pieces.push(Piece { events, span: span.clone(), indent: indent(text, span), list });
                events.len()
            }
        };
        rest = &rest[length..];
    }
    pieces
}

/// How many events the element that starts `events` has.
pub fn element_length(events: &[Spanned]) -> usize {
    let mut depth = 0;
    let closes = |(event, _): &Spanned| {
        depth += depth_change(event);
        depth <= 0
    };
    events.iter().position(closes).map_or(events.len(), |last| last + 1)
}

pub fn depth_change(event: &Event) -> isize {
    match event {
        Event::Start(_) => 1,
        Event::End(_) => -1,
        _ => 0,
    }
}

fn is_image(event: &Event) -> bool {
    matches!(event, Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image))
}

fn is_strike(event: &Event) -> bool {
    matches!(event, Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough))
}

fn is_aside(event: &Event) -> bool {
    is_image(event) || is_strike(event)
}

fn indent(text: &str, span: &Range<usize>) -> usize {
    let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t');
    let (before, after) = text.as_bytes().split_at(span.start);
    before.iter().rev().take_while(|b| is_blank(b)).count()
        + after.iter().take_while(|b| is_blank(b)).count()
}

pub fn check_nesting(events: &[Spanned], text: &SourceText) -> Result<()> {
    let mut depth = 0;
    for (event, span) in events {
        depth += depth_change(event);
        if depth > limits::NESTING as isize {
            let message = format!("Markdown is nested more than {} deep", limits::NESTING);
            let remedy = "flatten these lists or quotes, or put the text in a code block";
            return Err(
                Diagnostic::new(Code::Limit, message, remedy).at_line(text.line(span.start))
            );
        }
    }
    Ok(())
}

/// The events of some pieces, with their items back in lists.
pub fn join<'a>(pieces: &[Piece<'a>]) -> Vec<Spanned<'a>> {
    let mut events = Vec::with_capacity(pieces.iter().map(|piece| piece.events.len() + 2).sum());
    for run in pieces.chunk_by(|a, b| a.is_item() && b.is_item()) {
        let list = run[0].list.map(|list| Tag::List(list.first_number));
        events.extend(list.clone().map(|list| (Event::Start(list), run[0].span.clone())));
        events.extend(run.iter().flat_map(|piece| piece.events).cloned());
        events
            .extend(list.map(|list| (Event::End(list.to_end()), run[run.len() - 1].span.clone())));
    }
    events
}

impl<'a> Piece<'a> {
    fn tag(&self) -> Option<&'a Tag<'a>> {
        if let Event::Start(tag) = &self.events[0].0 { Some(tag) } else { None }
    }

    /// The events between its start and its end.
    pub fn inner(&self) -> &'a [Spanned<'a>] {
        self.events.get(1..self.events.len().saturating_sub(1)).unwrap_or_default()
    }

    /// For an item with a few words above a nested list, those words and all that follows them.
    pub fn label_and_rest(&self) -> Option<(&'a [Spanned<'a>], &'a [Spanned<'a>])> {
        let mut start = self.inner().iter().take(12);
        let list_at = start.position(|(event, _)| matches!(event, Event::Start(Tag::List(_))))?;
        self.is_item().then(|| self.inner().split_at(list_at))
    }

    /// For an item of several blocks that opens with a paragraph, that and all that follows it.
    pub fn paragraph_and_rest(&self) -> Option<(&'a [Spanned<'a>], &'a [Spanned<'a>])> {
        let (first, rest) = self.inner().split_at(element_length(self.inner()));
        let is_paragraph = matches!(first, [(Event::Start(Tag::Paragraph), _), ..]);
        (self.is_item() && is_paragraph && !rest.is_empty()).then_some((first, rest))
    }

    pub fn text(&self) -> String {
        markdown::plain_text(self.events)
    }

    pub fn text_without_images(&self) -> String {
        self.text_without(is_image)
    }

    /// Its text without images, and without what is struck out, if it has either.
    pub fn bare_text(&self) -> Option<String> {
        self.events.iter().any(|(event, _)| is_aside(event)).then(|| self.text_without(is_aside))
    }

    /// Whether it has these words only where they are struck out.
    pub fn strikes_out(&self, words: &str) -> bool {
        self.events.iter().any(|(event, _)| is_strike(event))
            && self.text().contains(words)
            && !self.text_without(is_strike).contains(words)
    }

    fn text_without(&self, is_left_out: fn(&Event) -> bool) -> String {
        let mut depth = 0;
        let runs = self.events.split_inclusive(|(event, _)| is_left_out(event)).filter(|run| {
            let (is_kept, last) = (depth == 0, &run[run.len() - 1].0);
            depth += if is_left_out(last) { depth_change(last) } else { 0 };
            is_kept
        });
        runs.map(markdown::plain_text).collect::<Vec<_>>().join(" ").trim().to_owned()
    }

    /// The images in a heading, each with the link around it, as pieces of their own.
    pub fn images(&self) -> impl Iterator<Item = Self> {
        let mut rest = self.inner();
        let elements = std::iter::from_fn(move || {
            rest.split_off(..element_length(rest)).filter(|element| !element.is_empty())
        });
        let shows_image = |(event, _): &Spanned| {
            is_image(event) || matches!(event, Event::InlineHtml(html) if html.starts_with("<img"))
        };
        elements.filter(move |events| events.iter().any(shows_image)).map(|events| Self {
            events,
            span: events[0].1.clone(),
            indent: 0,
            list: None,
        })
    }

    /// For a heading that its format's reader knows to start a release, the version that it states.
    pub fn stated_release(&self) -> Option<Option<&'a str>> {
        let Tag::Heading { attrs, .. } = self.tag()? else { return None };
        attrs
            .iter()
            .find(|(name, _)| &**name == RELEASE_ATTRIBUTE)
            .map(|(_, version)| version.as_deref())
    }

    pub fn heading_level(&self) -> Option<usize> {
        if let Some(Tag::Heading { level, .. }) = self.tag() { Some(*level as usize) } else { None }
    }

    pub fn is_title(&self) -> bool {
        self.heading_level() == Some(HeadingLevel::H1 as usize)
    }

    pub fn is_item(&self) -> bool {
        self.list.is_some()
    }

    pub fn is_paragraph(&self) -> bool {
        matches!(self.tag(), Some(Tag::Paragraph))
    }

    pub fn is_table(&self) -> bool {
        matches!(self.tag(), Some(Tag::Table(_)))
    }

    pub fn is_quote(&self) -> bool {
        matches!(self.tag(), Some(Tag::BlockQuote(_)))
    }

    pub fn is_quoted_list(&self) -> bool {
        self.is_quote() && matches!(self.inner().first(), Some((Event::Start(Tag::List(_)), _)))
    }

    pub fn is_html(&self) -> bool {
        matches!(self.tag(), Some(Tag::HtmlBlock))
    }

    pub fn is_rule(&self) -> bool {
        self.events[0].0 == Event::Rule
    }

    pub fn is_fenced_code(&self) -> bool {
        matches!(self.tag(), Some(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
    }

    /// A short paragraph of one line, which may be doing a heading's job.
    pub fn is_short_line(&self) -> bool {
        let is_break = |(event, _): &Spanned| matches!(event, Event::SoftBreak | Event::HardBreak);
        // The label of a tight list's item is in no paragraph.
        let is_bare = matches!(
            self.events[0].0,
            Event::Text(_)
                | Event::Code(_)
                | Event::Start(Tag::Strong | Tag::Emphasis | Tag::Link { .. })
        );
        // The addresses of its links are not shown.
        let is_short =
            || self.span.len() < 300 || self.span.len() < 2000 && self.text().len() < 200;
        (self.is_paragraph() || is_bare) && !self.events.iter().any(is_break) && is_short()
    }

    /// Whether all its words are in links.
    pub fn is_only_links(&self) -> bool {
        let mut in_link = false;
        self.events.iter().all(|(event, _)| match event {
            Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => {
                in_link = !in_link;
                true
            }
            Event::Text(text) | Event::Code(text) => {
                let is_url = |word: &str| word.contains("://");
                in_link || text.split(' ').all(|w| is_url(w) || !w.contains(char::is_alphanumeric))
            }
            _ => true,
        })
    }

    /// An entry of a generated table of contents.
    pub fn is_contents_entry(&self) -> bool {
        let mut links = markdown::links(self.events).peekable();
        self.is_item()
            && links.peek().is_some()
            && links.all(|link| link.starts_with('#'))
            && self.is_only_links()
    }
}
