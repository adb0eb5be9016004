//! How files are written: one reader for each format, and the only table of extensions.
//!
//! A text format gives pulldown-cmark events with source offsets, so that the recognisers in
//! `parse`, the HTML allow-list and `file:line` serve them all. A data format gives [`Record`]s.

mod entries;
mod events;
mod html;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod kubernetes;
mod lines;
mod markdown;
mod rdoc;
mod record;
mod releases;
mod rst;
mod sniff;
mod source_text;
mod spacing;
mod text;
mod to_markdown;
mod xml;

pub use markdown::{is_by_changesets, looks_like_prose};
pub use record::{Entry, Notes, Published, Record};
pub use sniff::is_debians;
pub use source_text::{Edit, SourceText};
pub use text::{has_year, is_year};
pub use to_markdown::to_markdown;

use crate::{
    diagnostic::{Diagnostic, Result},
    markdown::Spanned,
    path::has_extension,
};

/// The attribute of a heading that its reader knows to start a release. Its value is the version
/// as the heading spells it, or none for the release that is yet to come.
pub const RELEASE_ATTRIBUTE: &str = "release";

/// Of the rows with a file's extension, the first that recognises its text reads it.
#[rustfmt::skip]
static FORMATS: &[Format] = &[
    Format { name: "markdown", extensions: &["md", "markdown", "mdx", "mdown", "mkd", "mkdn", "mdwn"], recognises: |_| true, reader: markdown::READER },
    Format { name: "rst", extensions: &["rst"], recognises: sniff::is_rst_as_named, reader: rst::READER },
    Format { name: "rst", extensions: &["txt", ""], recognises: sniff::is_rst, reader: rst::READER },
    Format { name: "rdoc", extensions: &["txt", ""], recognises: sniff::is_rdoc, reader: rdoc::READER },
    Format { name: "text", extensions: &["txt", "rst", ""], recognises: sniff::is_plain_text, reader: text::READER },
    Format { name: "markdown", extensions: &["txt", "rst", ""], recognises: |_| true, reader: markdown::READER },
    Format { name: "rdoc", extensions: &["rdoc"], recognises: sniff::is_plain_text, reader: rdoc::READER },
    Format { name: "markdown", extensions: &["rdoc"], recognises: sniff::has_markdown_headings, reader: markdown::READER },
    Format { name: "kubernetes-json", extensions: &["json"], recognises: kubernetes::recognises, reader: kubernetes::READER },
    Format { name: "releases-json", extensions: &["json"], recognises: releases::recognises, reader: releases::READER },
    Format { name: "entries", extensions: &["json"], recognises: entries::recognises, reader: entries::READER },
];
/// Most such files are parts of programs, so they are among the unread until their text is recognised.
#[rustfmt::skip]
static ON_SIGHT: &[Format] = &[
    Format { name: "xml", extensions: &["xml"], recognises: xml::recognises, reader: xml::READER },
    Format { name: "html", extensions: &["html", "htm"], recognises: html::recognises, reader: html::READER },
    Format { name: "entries", extensions: &["yaml", "yml"], recognises: entries::recognises, reader: entries::READER },
];

/// Markup that changelogs are written in and that has no reader, so that we can say so.
#[rustfmt::skip]
const UNREAD_TEXT: &[(&str, &[&str])] = &[
    ("AsciiDoc", &["adoc", "asciidoc"]), ("Org", &["org"]), ("Rd", &["rd"]), ("POD", &["pod"]),
    ("Textile", &["textile"]), ("MediaWiki", &["wiki", "mediawiki"]), ("Texinfo", &["texi"]),
    ("APT", &["apt"]), ("Doxygen", &["dox"]), ("DocBook", &["docbook", "dbk"]),
];
/// Of these, a file named like a changelog is more often part of a program.
#[rustfmt::skip]
const UNREAD_DATA: &[(&str, &[&str])] = &[
    ("TOML", &["toml"]), ("YAML", &["yaml", "yml"]), ("XML", &["xml"]), ("HTML", &["html", "htm"]),
    ("SGML", &["sgml"]),
];

#[derive(Debug)]
pub struct Format {
    pub name: &'static str,
    /// In lower case. `""` stands for none, and for any that no row has, as in `NEWS-1.2`.
    extensions: &'static [&'static str],
    /// Whether a text is written in this format.
    pub recognises: fn(&str) -> bool,
    pub reader: Reader,
}

#[derive(Debug)]
pub enum Reader {
    Text(TextReader),
    Records(RecordsReader),
}

pub type RecordsReader = fn(&SourceText) -> Result<Vec<Record>>;

/// Its warnings need only a line: the caller adds the file.
#[derive(Debug)]
pub struct TextReader {
    events: for<'a> fn(&'a SourceText, &mut Vec<Diagnostic>) -> Vec<Spanned<'a>>,
    /// Edits to a text that `events` has misread, after which it is read again.
    repairs: fn(&SourceText, &[Spanned], &mut Vec<Diagnostic>) -> Vec<Edit>,
    is_markdown: bool,
}

impl Format {
    /// The format of a file. If none recognises the text, the first that its extension suggests.
    pub fn of(path: &str, text: &str) -> &'static Self {
        let rows = || with_extension(extension(path).unwrap_or_default());
        on_sight(path)
            .into_iter()
            .chain(rows())
            .find(|row| (row.recognises)(text))
            .or(rows().next())
            .unwrap_or(&FORMATS[0])
    }

    /// Whether it reads some files whose extension is of an [`unread`] format.
    pub fn is_read_on_sight(&self) -> bool {
        ON_SIGHT.iter().any(|row| std::ptr::eq(row, self))
    }

    /// The reader for a text that is a part of a file, such as a release's body in JSON.
    pub fn text_reader(extension: &str, text: &str) -> &'static TextReader {
        match &Self::of(&format!(".{extension}"), text).reader {
            Reader::Text(reader) => reader,
            Reader::Records(_) => unreachable!("`{extension}` is the extension of a text format"),
        }
    }
}

impl TextReader {
    /// One repair can uncover another that it hid.
    const MOST_REPAIRS: usize = 4;

    const fn new(
        events: for<'a> fn(&'a SourceText, &mut Vec<Diagnostic>) -> Vec<Spanned<'a>>,
    ) -> Self {
        Self { events, repairs: |_, _, _| Vec::new(), is_markdown: false }
    }

    /// Calls `then` with the text and its events, once nothing is left to repair.
    pub fn read<T>(
        &self,
        mut text: SourceText,
        warnings: &mut Vec<Diagnostic>,
        then: impl FnOnce(&SourceText, &[Spanned], &mut Vec<Diagnostic>) -> T,
    ) -> T {
        text.is_markdown = self.is_markdown;
        let mut rounds = 0;
        loop {
            let mut of_this_round = Vec::new();
            let events = (self.events)(&text, &mut of_this_round);
            let edits = match rounds < Self::MOST_REPAIRS {
                true => (self.repairs)(&text, &events, warnings),
                false => Vec::new(),
            };
            if edits.is_empty() {
                warnings.append(&mut of_this_round);
                return then(&text, &events, warnings);
            }
            drop(events);
            text = text.edited(edits);
            rounds += 1;
        }
    }
}

/// The offset and name of each directive in reStructuredText that needs Sphinx.
pub fn unknown_directives(text: &str) -> Vec<(usize, String)> {
    rst::read(text).unknown_directives
}

/// The plain-text reader, for a text that has several releases by its rules and no other headings.
pub fn as_plain_text(text: &str) -> Option<&'static Reader> {
    static READER: Reader = text::READER;
    (!sniff::has_markdown_headings(text) && text::count_releases(text) > 2).then_some(&READER)
}

/// The reader of a text format, by the format's name.
pub fn text_reader(name: &str) -> Option<&'static TextReader> {
    let Reader::Text(reader) = &FORMATS.iter().chain(ON_SIGHT).find(|row| row.name == name)?.reader
    else {
        return None;
    };
    Some(reader)
}

fn with_extension(extension: &str) -> impl Iterator<Item = &'static Format> {
    let has_it = move |row: &&Format| {
        row.extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
    };
    FORMATS.iter().filter(has_it)
}

/// The extension of a path, if some format has it.
pub fn extension(path: &str) -> Option<&str> {
    let (_, extension) = as_built(path).rsplit_once('.')?;
    (!extension.is_empty() && with_extension(extension).next().is_some()).then_some(extension)
}

/// A path without its [`extension`]: `NEWS-1.2` stays as it is.
pub fn without_extension(path: &str) -> &str {
    extension(path).map_or(path, |extension| &path[..as_built(path).len() - extension.len() - 1])
}

/// The name of a file's format, if it is one that has no reader.
pub fn unread(path: &str) -> Option<&'static str> {
    let is_debian = path == "debian/changelog" || path.ends_with("/debian/changelog");
    name_in(UNREAD_TEXT, path).or(name_in(UNREAD_DATA, path)).or(is_debian.then_some("Debian"))
}

pub fn may_be_read_on_sight(path: &str) -> bool {
    on_sight(path).is_some()
}

fn on_sight(path: &str) -> Option<&'static Format> {
    ON_SIGHT.iter().find(|row| ends_in(path, row.extensions))
}

pub fn is_unread_text(path: &str) -> bool {
    name_in(UNREAD_TEXT, path).is_some()
}

fn name_in(table: &[(&'static str, &[&str])], path: &str) -> Option<&'static str> {
    table.iter().find(|(_, extensions)| ends_in(path, extensions)).map(|(name, _)| *name)
}

fn ends_in(path: &str, extensions: &[&str]) -> bool {
    has_extension(as_built(path), extensions)
}

/// A build fills in the gaps of `NEWS.md.in`.
fn as_built(path: &str) -> &str {
    path.trim_end_matches(".in")
}

fn by_extension(path: &str) -> Option<&'static Format> {
    with_extension(extension(path)?).next()
}

pub fn is_markdown(path: &str) -> bool {
    by_extension(path).is_some_and(|format| format.name == "markdown")
}

/// Whether a file's extension is one that a page can have.
pub fn is_for_pages(path: &str) -> bool {
    let is_rst = || extension(path).is_some_and(|it| it.eq_ignore_ascii_case("rst"));
    as_built(path) == path && (is_markdown(path) || is_rst())
}

/// Whether a file's extension is that of data, such as JSON, and not of text for people to read.
pub fn is_data(path: &str) -> bool {
    by_extension(path).is_some_and(|format| matches!(format.reader, Reader::Records(_)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_known_extension_is_taken_off() {
        for (path, stem) in [("a/1.2.MD", "a/1.2"), ("NEWS-1.2", "NEWS-1.2"), ("a.md/b", "a.md/b")]
        {
            assert_eq!(without_extension(path), stem);
        }
    }
}
