//! The lines under a heading, as lists, paragraphs and code.

use pulldown_cmark::Tag;

use super::{
    inline,
    shapes::{self, bullet, goes_on, has_bullet, is_gap, is_wrapped, label},
};
use crate::{
    format::{
        events::Events,
        lines::{self, Line},
    },
    limits,
};

/// How the author of a file writes notes.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// Whether text without a bullet is a note wherever it stands, and not only below a label.
    pub needs_no_bullet: bool,
    /// Whether such a note is a line, and not a paragraph.
    one_to_a_line: bool,
}

impl Habits {
    pub fn of<'l, 'a: 'l>(runs: impl Iterator<Item = &'l [Line<'a>]>) -> Self {
        let (mut bulleted, mut plain, mut wrapped, mut unwrapped) = (0, 0, 0, 0);
        for run in runs.filter(|run| !run.iter().all(is_gap)) {
            *(if run.iter().any(has_bullet) { &mut bulleted } else { &mut plain }) += 1;
            for block in run.split(is_gap) {
                let block = &block[usize::from(!block.is_empty() && label(block).is_some())..];
                let unbulleted = &block[..block.iter().take_while(|line| goes_on(line)).count()];
                for pair in unbulleted.windows(2).filter(|pair| pair[0].indent == pair[1].indent) {
                    *(if is_wrapped(&pair[0], &pair[1]) {
                        &mut wrapped
                    } else {
                        &mut unwrapped
                    }) += 1;
                }
            }
        }
        Self { needs_no_bullet: plain > bulleted, one_to_a_line: unwrapped > wrapped }
    }
}

pub fn write(lines: &[Line], habits: Habits, out: &mut Events) {
    Writer { out, habits, depth: 0 }.run(lines);
}

/// Text that belongs to no release, set apart from the last one's notes.
pub fn write_aside(lines: &[Line], out: &mut Events) {
    if !lines.iter().all(is_gap) {
        out.open_block(Tag::BlockQuote(None), lines::span(lines));
        write(lines, Habits::default(), out);
        out.close();
    }
}

struct Writer<'o> {
    out: &'o mut Events,
    habits: Habits,
    depth: usize,
}

/// Each function that is given the rest of the lines returns how many it took.
impl Writer<'_> {
    fn run(&mut self, lines: &[Line]) {
        let first = lines.iter().take_while(|line| is_gap(line)).count();
        let (mut at, mut are_notes) = (first, self.habits.needs_no_bullet);
        while let Some(line) = lines.get(at) {
            let rest = &lines[at..];
            at += if is_gap(line) {
                1
            } else if let Some(label) = label(rest) {
                let below = rest[1..].iter().find(|line| !is_gap(line));
                are_notes =
                    below.is_some_and(goes_on) && !label.text.to_lowercase().contains("thank");
                self.paragraph(&[label])
            } else if has_bullet(line) {
                self.list(rest)
            } else if at == first && is_date_line(line) {
                self.paragraph(&rest[..1])
            } else if are_notes {
                self.note(rest)
            } else {
                let ends = |&at: &usize| !goes_on(&rest[at]) || starts_list(&rest[at..]);
                self.prose(&rest[..(1..rest.len()).find(ends).unwrap_or(rest.len())])
            };
        }
    }

    fn list(&mut self, lines: &[Line]) -> usize {
        let first_number = bullet(&lines[0]).and_then(|(_, number)| number);
        self.out.open_block(Tag::List(first_number), lines[0].span());
        let (mut at, mut end) = (0, 0);
        while let Some((length, number)) = lines.get(at).and_then(bullet)
            && number.is_some() == first_number.is_some()
            && (at == 0 || label(&lines[at..]).is_none())
        {
            end = at + item_length(&lines[at..]);
            let item = &lines[at..end];
            let words = 1 + item[1..].iter().take_while(|line| goes_on(line)).count();
            self.item(item[0].after(length), item, words);
            at = end + lines[end..].iter().take_while(|line| line.is_blank()).count();
        }
        self.out.close_at(lines[end - 1].span().end);
        end
    }

    /// A note without a bullet: a line or a paragraph, with what is indented below it.
    fn note(&mut self, lines: &[Line]) -> usize {
        let margin = lines[0].indent;
        // Where notes start with their issues' numbers, those are set flush right.
        let is_next = |line: &Line| line.text.starts_with('#') && lines[0].text.starts_with('#');
        let belongs = |&at: &usize| {
            let (above, line) = (&lines[at - 1], &lines[at]);
            let is_filled = is_wrapped(above, line) || !self.habits.one_to_a_line;
            let is_level = line.indent == margin && above.indent == margin;
            goes_on(line) && !is_next(line) && (line.indent > margin || (is_level && is_filled))
        };
        let words = 1 + (1..lines.len()).take_while(belongs).count();
        // Labels, too, may then be indented further than the notes.
        let is_label = |at: usize| {
            (has_bullet(&lines[at]) || lines[0].text.starts_with('#'))
                && label(&lines[at..]).is_some()
        };
        let ends = |&at: &usize| {
            let line = &lines[at];
            !line.is_blank() && (line.indent <= margin || is_next(line) || is_label(at))
        };
        let end = (words..lines.len()).find(ends).unwrap_or(lines.len());
        let lines = &lines[..lines::trimmed(&lines[..end]).end];
        self.out.open_block(Tag::List(None), lines::span(lines));
        self.item(lines[0], lines, words);
        self.out.close();
        lines.len()
    }

    /// `first` is the first of `lines` without its bullet, and `words` of them are a paragraph.
    fn item(&mut self, first: Line, lines: &[Line], words: usize) {
        self.out.open_block(Tag::Item, lines::span(lines));
        self.paragraph(&[&[first], &lines[1..words]].concat());
        self.depth += 1;
        let (mut at, words_at) = (words, first.indent.max(lines[words - 1].indent));
        while let Some(line) = lines.get(at) {
            let rest = &lines[at..];
            at += if is_gap(line) {
                1
            } else if self.depth > limits::NESTING {
                self.code(rest)
            } else if has_bullet(line) {
                self.list(rest)
            } else if line.indent >= words_at + 2 && shapes::is_code(rest) {
                self.code(&rest[..lines::indented(rest, words_at + 1)])
            } else {
                self.prose(&rest[..rest.iter().take_while(|line| goes_on(line)).count()])
            };
        }
        self.depth -= 1;
        self.out.close();
    }

    fn prose(&mut self, lines: &[Line]) -> usize {
        if shapes::has_columns(lines) { self.code(lines) } else { self.paragraph(lines) }
    }

    fn paragraph(&mut self, lines: &[Line]) -> usize {
        self.out.open_block(Tag::Paragraph, lines::span(lines));
        inline::write(lines, self.out);
        self.out.close();
        lines.len()
    }

    fn code(&mut self, lines: &[Line]) -> usize {
        self.out.code_block("", &lines::verbatim(lines), lines::span(lines));
        lines.len()
    }
}

/// Whether a label with bullets below it starts here, though no blank line is above it.
fn starts_list(lines: &[Line]) -> bool {
    lines[0].text.starts_with(char::is_uppercase)
        && lines[0].text.split(' ').nth(4).is_none()
        && (label(lines).is_some() || is_in_capitals(&lines[0]))
        && lines.get(1).is_some_and(has_bullet)
}

/// Such as "OTHER CHANGES". A shorter line may be an acronym that ends a sentence.
fn is_in_capitals(line: &Line) -> bool {
    line.text.len() > 4 && line.text.chars().all(|c| c.is_uppercase() || " -&".contains(c))
}

/// Such as "Released 2020-01-02", which is for `parse` to make sense of.
fn is_date_line(line: &Line) -> bool {
    shapes::has_year(line.text) && line.text.split_whitespace().nth(6).is_none()
}

/// How many lines the first item has: those indented past its bullet, and those that go on with
/// its sentence. A bullet that is only one space deeper is a slip, unless it is another sign.
fn item_length(lines: &[Line]) -> usize {
    let (margin, mut length) = (lines[0].indent, 1);
    let is_like_first = |line: &Line| line.text.bytes().next() == lines[0].text.bytes().next();
    for (at, line) in lines.iter().enumerate().skip(1).filter(|(_, line)| !line.is_blank()) {
        let belongs = match bullet(line) {
            Some((1.., None)) if !is_like_first(line) => line.indent > margin,
            Some(_) => line.indent > margin + 1,
            None if line.indent > margin => true,
            None => {
                at == length && line.indent == margin && goes_on(line) && !starts_list(&lines[at..])
            }
        };
        if !belongs {
            break;
        }
        length = at + 1;
    }
    length
}
