//! Lists of items, of definitions, of fields and of options.

use pulldown_cmark::Tag;

use super::{
    Parser,
    blocks::{self, Around},
    release_lines,
    syntax::{self, Block},
};
use crate::format::{
    has_year,
    lines::{self, Line, after_marker},
};

/// Fields at the top of a file that are settings for Sphinx.
const SETTINGS: &[&str] = &["orphan", "tocdepth", "nosearch", "no-search", "nocomments"];

impl Parser {
    pub(super) fn list(&mut self, lines: &mut [Line], margin: usize) -> usize {
        let first_number = syntax::item(lines).and_then(|marker| marker.number);
        let (mut items, mut markers) = (Vec::new(), Vec::new());
        // A bullet that is indented less than the words of the item above is that item's sibling.
        let (mut at, mut end, mut words_at) = (0, 0, margin + 1);
        while let Some(marker) = syntax::item(&lines[at..])
            && marker.number.is_some() == first_number.is_some()
            && lines[at].indent < words_at
            && syntax::title(&lines[at..], margin).is_none()
        {
            words_at = lines[at].after(marker.length).indent;
            end = at + item_length(&mut lines[at..], margin, words_at);
            items.push(at..end);
            markers.push(marker.length);
            at = next_filled(lines, end);
        }
        if self.out.parent().is_none() && release_lines::is_one(lines, &items) {
            self.release_lines(lines, &items);
            return end;
        }
        self.out.open_block(Tag::List(first_number), lines::span(&lines[..end]));
        for (item, marker) in items.into_iter().zip(markers) {
            self.out.open_block(Tag::Item, lines::span(&lines[item.clone()]));
            self.blocks(after_marker(&mut lines[item], marker));
            self.out.close();
        }
        self.out.close();
        end
    }

    pub(super) fn definitions(&mut self, lines: &mut [Line], margin: usize) -> usize {
        // "Bug fixes" above an indented list is a label for those notes, and "1.2: 7 June 2024" a title.
        let is_label = |lines: &[Line]| {
            syntax::item(&lines[1..]).is_some()
                || lines[0].text.starts_with(char::is_numeric) && has_year(lines[0].text)
        };
        if is_label(lines) {
            self.words_in(Tag::Paragraph, lines[0]);
            return 1;
        }
        let is_entry = |lines: &[Line]| {
            blocks::is_term(lines, margin)
                && syntax::block(lines, margin) == Block::Paragraph
                && !is_label(lines)
        };
        self.entries(Tag::DefinitionList, lines, margin, is_entry, |parser, entry| {
            parser.words_in(Tag::DefinitionListTitle, entry[0]);
            parser.definition(&mut entry[1..]);
        })
    }

    pub(super) fn options(&mut self, lines: &mut [Line], margin: usize) -> usize {
        let is_entry = |lines: &[Line]| syntax::option(lines[0].text).is_some();
        self.entries(Tag::DefinitionList, lines, margin, is_entry, |parser, entry| {
            let flags = syntax::option(entry[0].text).unwrap_or_default();
            parser.out.open_block(Tag::DefinitionListTitle, entry[0].span());
            parser.out.code(flags);
            parser.out.close();
            parser.definition(after_marker(entry, flags.len()));
        })
    }

    /// Fields are set apart, so that none is taken for a note. A release's date is looked for at
    /// the start of what follows its heading, so a field with a date comes first.
    pub(super) fn fields(&mut self, lines: &mut [Line], margin: usize) -> usize {
        let mut fields = Vec::new();
        let (mut at, mut end) = (0, 0);
        while let Some(name) = lines.get(at).and_then(|line| syntax::field(line.text)) {
            end = at + 1 + lines::indented(&lines[at + 1..], margin);
            fields.push((name, at..end));
            at = next_filled(lines, end);
        }
        fields.retain(|(name, _)| self.section_level > 0 || !SETTINGS.contains(name));
        fields.sort_by_key(|(name, _)| !name.to_lowercase().ends_with("date"));
        if !fields.is_empty() {
            self.out.open_block(Tag::BlockQuote(None), lines::span(&lines[..end]));
            for (name, field) in fields {
                let span = lines[field.start].span();
                let around = Around { before: &format!("**{}:** ", name.trim_end()), after: "" };
                self.blocks_with(around, after_marker(&mut lines[field], name.len() + 2), span);
            }
            self.out.close();
        }
        end
    }

    /// Reads the entries of a list, each a line at the margin and the indented ones below it.
    fn entries(
        &mut self,
        list: Tag<'static>,
        lines: &mut [Line],
        margin: usize,
        is_entry: impl Fn(&[Line]) -> bool,
        read: impl Fn(&mut Self, &mut [Line]),
    ) -> usize {
        self.out.open_block(list, lines[0].span());
        let (mut at, mut end) = (0, 0);
        while at < lines.len() && is_entry(&lines[at..]) {
            end = at + 1 + lines::indented(&lines[at + 1..], margin);
            read(self, &mut lines[at..end]);
            at = next_filled(lines, end);
        }
        self.out.close_at(lines[end - 1].span().end);
        end
    }

    pub(super) fn definition(&mut self, lines: &mut [Line]) {
        self.out.open_block(Tag::DefinitionListDefinition, lines::span(lines));
        self.blocks(lines);
        self.out.close();
    }

    fn words_in(&mut self, tag: Tag<'static>, line: Line) {
        self.out.open_block(tag, line.span());
        self.inline(line.text);
        self.out.close();
    }
}

/// How many lines the first item has. Those that go on at the margin are moved under its words.
fn item_length(lines: &mut [Line], margin: usize, words_at: usize) -> usize {
    let mut length = 1;
    for at in 1..lines.len() {
        if lines[at].is_blank() {
            continue;
        }
        if lines[at].indent < words_at && syntax::item(&lines[at..]).is_some() {
            break;
        }
        if lines[at].indent <= margin {
            if at > length || syntax::block(&lines[at..], margin) != Block::Paragraph {
                break;
            }
            lines[at].indent = words_at;
        }
        length = at + 1;
    }
    length
}

fn next_filled(lines: &[Line], from: usize) -> usize {
    from + lines[from..].iter().take_while(|line| line.is_blank()).count()
}
