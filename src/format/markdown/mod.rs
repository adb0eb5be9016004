//! Markdown, as GitHub shows it.

mod admonitions;
mod anchors;
mod changesets;
mod code_links;
mod docs_builder;
mod fences;
mod headings;
mod html_headings;
mod html_lists;
mod marks;
mod outside_code;
mod pandoc;
mod paradox;
mod release_lines;
mod repair;
mod roles;
mod spaced_links;
mod stars;
mod updates;
mod yard;

pub use changesets::is_by_changesets;
pub use fences::looks_like_prose;

use super::{Reader, SourceText, TextReader};
use crate::{
    diagnostic::{Code, Diagnostic},
    markdown::{self, Spanned},
};

pub const READER: Reader = Reader::Text(TextReader {
    repairs: repair::repairs,
    is_markdown: true,
    ..TextReader::new(events)
});

fn events<'a>(text: &'a SourceText, warnings: &mut Vec<Diagnostic>) -> Vec<Spanned<'a>> {
    let parsed = markdown::parse(text.as_str());
    fences::warn_of_those_in_items(text, &parsed.events, warnings);
    for (offset, label) in &parsed.undefined_links {
        let remedy = format!("add a line `[{label}]: https://…`, or drop the brackets");
        let message = format!("the link `[{label}]` is not defined");
        warnings.push(
            Diagnostic::new(Code::UndefinedLink, message, remedy).at_line(text.line(*offset)),
        );
    }
    roles::read(parsed.events)
}
