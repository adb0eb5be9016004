//! reStructuredText, with the roles and directives of Sphinx that changelogs and docs use.
//!
//! `syntax` tells what a line starts. `blocks` cuts indented lines into blocks and hands them to
//! `lists`, `tables` and `explicit`, which hands on `directives`. `inline` and `roles` read the
//! words. Where docutils reports a slip, such as a missing blank line, this reads what was meant.

mod blocks;
mod changelog;
mod definitions;
mod directives;
mod explicit;
mod inline;
mod lists;
mod release_lines;
mod roles;
mod syntax;
mod tables;
mod warnings;

use std::ops::Range;

use self::definitions::{Definitions, Known};
pub use self::{directives::alert, roles::write as write_role};
use super::{Reader, TextReader, events::Events, lines};
use crate::markdown::Spanned;

pub const READER: Reader = Reader::Text(TextReader::new(|text, warnings| {
    let document = read(text.as_str());
    warnings.extend(warnings::undefined_links(&document.undefined_links, text));
    warnings.extend(warnings::unknown_directives(&document.unknown_directives, text));
    document.events
}));

pub struct Document {
    pub events: Vec<Spanned<'static>>,
    /// The offset and name of each `` `phrase`_ `` that has no target.
    pub undefined_links: Vec<(usize, String)>,
    /// The offset and name of each directive that only Sphinx or an extension can carry out.
    pub unknown_directives: Vec<(usize, String)>,
}

pub fn read(text: &str) -> Document {
    let pass = |definitions| {
        let mut parser = Parser { known: Known::new(definitions, text.len()), ..Parser::default() };
        parser.blocks(&mut lines::split(text));
        parser.place_labels();
        parser
    };
    // A name may be used above its definition, so a file that uses any is read twice.
    let mut parser = pass(Definitions::default());
    if parser.known.was_asked() {
        parser = pass(parser.found);
    }
    if parser.lacks_an_include {
        parser.undefined_links.clear();
    }
    Document {
        events: parser.out.finish(),
        undefined_links: parser.undefined_links,
        unknown_directives: parser.unknown_directives,
    }
}

#[derive(Default)]
struct Parser {
    out: Events,
    /// What the pass before found defined, and what this one has.
    known: Known,
    found: Definitions,
    /// The styles of title in the order of their first use, which gives their levels.
    title_styles: Vec<syntax::TitleStyle>,
    section_level: usize,
    /// Labels that wait for the block that they name.
    labels: Vec<(String, Range<usize>)>,
    /// The language that `.. highlight::` gave to literal blocks.
    language: String,
    /// How many footnotes, and references to them, have asked for the next number.
    numbered_footnotes: usize,
    numbered_references: usize,
    depth: usize,
    /// Whether a file that may define more names was left out.
    lacks_an_include: bool,
    undefined_links: Vec<(usize, String)>,
    unknown_directives: Vec<(usize, String)>,
}

#[cfg(test)]
mod tests;
