//! Cuts lines into blocks, and reads titles, paragraphs, quotes and literal text.
//!
//! A function that is given the rest of its parent's lines returns how many it took.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{
    Parser,
    syntax::{self, Block, TitleStyle},
};
use crate::{
    format::{
        events,
        lines::{self, Line},
    },
    limits,
};

/// Markup to put before and after the words of a paragraph.
#[derive(Clone, Copy, Default)]
pub struct Around<'a> {
    pub before: &'a str,
    pub after: &'a str,
}

impl Parser {
    pub(super) fn blocks(&mut self, lines: &mut [Line]) {
        self.blocks_at(lines, lines::margin(lines));
    }

    fn blocks_at(&mut self, lines: &mut [Line], margin: usize) {
        if self.depth > limits::NESTING {
            return self.code("", lines);
        }
        self.depth += 1;
        let mut at = 0;
        while let Some(line) = lines.get(at) {
            at += if line.is_blank() { 1 } else { self.block(&mut lines[at..], margin) };
        }
        self.depth -= 1;
    }

    /// Reads blocks, with some markup around the first paragraph or else in a paragraph above.
    pub(super) fn blocks_with(&mut self, around: Around, lines: &mut [Line], span: Range<usize>) {
        let (margin, filled) = (lines::margin(lines), lines::trimmed(lines));
        let lines = &mut lines[filled];
        let mut taken = 0;
        if !lines.is_empty() && syntax::block(lines, margin) == Block::Paragraph {
            taken = self.paragraph(lines, margin, around);
        } else if !around.before.is_empty() || !around.after.is_empty() {
            self.out.open_block(Tag::Paragraph, span);
            self.inline([around.before.trim_end(), around.after].concat().trim_start());
            self.out.close();
        }
        self.blocks_at(&mut lines[taken..], margin);
    }

    fn block(&mut self, lines: &mut [Line], margin: usize) -> usize {
        let block = syntax::block(lines, margin);
        if !matches!(block, Block::Title(_) | Block::Explicit) {
            self.place_labels();
        }
        // There `:bug: Fixed` starts with an emoji, and `-v  is new` is a sentence.
        let starts_item = self.out.last() == Some(&Event::Start(Tag::Item));
        match block {
            Block::Title(style) => self.title(lines, style),
            Block::Indented => self.quote(lines, margin),
            Block::List => self.list(lines, margin),
            Block::Explicit => self.explicit(lines, margin),
            Block::Fields | Block::Options if starts_item => {
                self.paragraph(lines, margin, Around::default())
            }
            Block::Fields => self.fields(lines, margin),
            Block::Options => self.options(lines, margin),
            Block::Verse => self.line_block(lines, margin),
            Block::GridTable => self.grid_table(lines),
            Block::SimpleTable => self.simple_table(lines),
            Block::Fence => self.fence(lines, margin),
            Block::Doctest => {
                let length = lines.iter().take_while(|line| !line.is_blank()).count();
                self.code("python", &lines[..length]);
                length
            }
            Block::Transition => {
                self.out.span = lines[0].span();
                self.out.push(Event::Rule);
                1
            }
            Block::Paragraph if !starts_item && is_term(lines, margin) => {
                self.definitions(lines, margin)
            }
            Block::Paragraph => self.paragraph(lines, margin, Around::default()),
        }
    }

    fn title(&mut self, lines: &[Line], style: TitleStyle) -> usize {
        if !self.title_styles.contains(&style) {
            self.title_styles.push(style);
        }
        self.section_level = 1 + self.title_styles.iter().take_while(|s| **s != style).count();
        let at = usize::from(style.has_overline);
        let span = lines[at].start..lines[at + 1].span().end;
        self.heading(self.section_level, lines[at].text, span);
        at + 2
    }

    /// A heading, which takes the labels above it as its `id` and `classes`.
    pub(super) fn heading(&mut self, level: usize, text: &str, span: Range<usize>) {
        let mut tag = events::heading(level);
        if let Tag::Heading { id, classes, .. } = &mut tag {
            let mut labels = self.labels.drain(..).map(|(label, _)| label.into());
            (*id, *classes) = (labels.next(), labels.collect());
        }
        self.found.define_section(text);
        self.out.open_block(tag, span);
        self.inline(text);
        self.out.close();
    }

    fn paragraph(&mut self, lines: &[Line], margin: usize, around: Around) -> usize {
        let length = (1..lines.len()).find(|&at| ends_paragraph(lines, at, margin));
        let (words, rest) = lines.split_at(length.unwrap_or(lines.len()));
        let mut text = words.iter().map(|line| line.text).collect::<Vec<_>>().join("\n");
        let announces_code = text.ends_with("::");
        if announces_code {
            // "Example::" keeps one colon, and "Example: ::" neither of the two.
            let bare = &text[..text.len() - 2];
            let is_attached = bare.ends_with(|c: char| !c.is_whitespace());
            text.truncate(if is_attached { bare.len() + 1 } else { bare.trim_end().len() });
        }
        let text = [around.before, &text, around.after].concat();
        if !text.trim().is_empty() {
            self.out.open_block(Tag::Paragraph, lines::span(words));
            self.inline_on(text.trim(), words);
            self.out.close();
        }
        let code = if announces_code { lines::indented(rest, margin) } else { 0 };
        self.code(&self.language.clone(), &rest[..code]);
        words.len() + code
    }

    /// People indent lists, the rest of an item and whole sections without meaning to quote them.
    fn quote(&mut self, lines: &mut [Line], margin: usize) -> usize {
        let length = lines::indented(lines, margin);
        let lines = &mut lines[..length];
        let is_quote = syntax::item(lines).is_none()
            && !syntax::is_explicit(lines[0].text)
            && self.out.parent() != Some(TagEnd::Item)
            && !matches!(self.out.last(), Some(Event::End(TagEnd::Heading(_))));
        if is_quote {
            self.out.open_block(Tag::BlockQuote(None), lines::span(lines));
        }
        self.blocks(lines);
        if is_quote {
            self.out.close();
        }
        length
    }

    fn line_block(&mut self, lines: &[Line], margin: usize) -> usize {
        let is_start = |line: &Line| syntax::starts_with_word(line.text, "|");
        let belongs = |line: &&Line| !line.is_blank() && (line.indent > margin || is_start(line));
        let lines = &lines[..lines.iter().take_while(belongs).count()];
        self.out.open_block(Tag::Paragraph, lines::span(lines));
        for (at, wrapped) in lines.chunk_by(|_, next| !is_start(next)).enumerate() {
            if at > 0 {
                self.out.push(Event::HardBreak);
            }
            self.inline(lines::joined(wrapped)[1..].trim_start());
        }
        self.out.close();
        lines.len()
    }

    fn fence(&mut self, lines: &[Line], margin: usize) -> usize {
        match lines[1..].iter().position(|line| syntax::is_fence(line.text)) {
            Some(length) if lines[1 + length].text == "```" => {
                self.code(lines[0].after(3).text, &lines[1..=length]);
                length + 2
            }
            _ => self.paragraph(lines, margin, Around::default()),
        }
    }

    pub(super) fn code(&mut self, info: &str, lines: &[Line]) {
        let code = lines::verbatim(lines);
        if !code.is_empty() {
            self.out.code_block(info, &code, lines::span(lines));
        }
    }
}

/// Whether the first line is a term, with its definition indented directly below.
pub fn is_term(lines: &[Line], margin: usize) -> bool {
    matches!(lines, [term, next, ..]
        if !term.text.ends_with("::") && !next.is_blank() && next.indent > margin)
}

/// Strictly only a blank line does, but a list or title that lacks one is still meant as such.
fn ends_paragraph(lines: &[Line], at: usize, margin: usize) -> bool {
    let (above, line) = (&lines[at - 1], &lines[at]);
    let is_indented = line.indent > above.indent;
    line.is_blank()
        || (is_indented && above.text.ends_with("::"))
        || line
            .text
            .strip_prefix(".. ")
            .is_some_and(|rest| rest.starts_with('_') || syntax::directive(rest).is_some())
        || syntax::is_fence(line.text)
        || syntax::title(&lines[at..], margin).is_some()
        || syntax::item(&lines[at..]).is_some_and(|marker| {
            let is_first = marker.number.is_none_or(|number| number == 1);
            is_first && (is_indented || !is_wrapped(&lines[at - 1..]))
        })
}

/// Whether the second line starts with a dash or number only because the first was full.
fn is_wrapped(lines: &[Line]) -> bool {
    let has_sibling = || {
        let mut below = lines[2..].iter().take(8).take_while(|line| !line.is_blank());
        below.any(|line| syntax::item(&[*line]).is_some())
    };
    lines[0].text.len() >= 50 && !lines[0].text.ends_with([':', '.']) && !has_sibling()
}
