//! One file to releases, notes and diagnostics.
//!
//! The steps: cut the events that `format` gives into top-level `piece`s, find
//! the release headings (`outline`), and read each release's `body`, in which `note_bounds` decides
//! where a `note` begins and ends. Each way of spelling something is known to one small
//! recogniser: `date`, `release_heading`, `topic`, `kinds`, `prefix`, `trailer`, `dependency`.

mod advisory;
mod anchors;
mod body;
mod boilerplate;
mod breaking;
mod changelog;
mod credit;
pub mod date;
mod dependency;
mod evidence;
mod fold;
mod foreign_markup;
mod fragment;
mod front_matter;
mod kinds;
mod leading;
mod note;
mod note_bounds;
pub mod notices;
mod one_release;
mod outline;
mod page;
mod piece;
mod post;
mod prefix;
mod published;
mod reader;
mod records;
mod release_heading;
mod section;
mod signal;
mod token;
mod topic;
mod trailer;

pub use anchors::Anchors;
pub use evidence::{Evidence, Signs};
pub use page::read as page;
pub use records::add_documents;

use self::{front_matter::FrontMatter, piece::Piece, reader::Reader};
use crate::{
    config::Config,
    content::{FoundAs, Source, names},
    diagnostic::{Diagnostic, Result},
    format::{self, SourceText},
    model::{Changelog, Document},
};

/// A file's content, and the warnings about it.
#[derive(Debug)]
pub struct Parsed {
    pub document: Document,
    pub evidence: Evidence,
    pub warnings: Vec<Diagnostic>,
}

impl Parsed {
    /// What is known of a file that is not read.
    pub fn nothing() -> Self {
        let document = Document::Changelog(Changelog::default());
        Self { document, evidence: Evidence::Nothing, warnings: Vec::new() }
    }
}

/// Reads a file as a changelog, which its evidence may then show it not to be.
pub fn parse(source: &Source, config: &Config) -> Result<Parsed> {
    if let Some(claim) = &source.fragment {
        return fragment::read(source, claim, config);
    }
    let parsed = read(&source.format.reader, source, config, as_changelog(source))?;
    // A changelog may have been renamed to `.md` and left as the plain text that it was, without tables.
    let is_unread = matches!(parsed.evidence, Evidence::Unversioned(_))
        && source.format.name == "markdown"
        && names::is_changelog_file(&source.path)
        && !source.text.contains("|\n|");
    match is_unread.then(|| format::as_plain_text(&source.text)).flatten() {
        Some(reader) => read(reader, source, config, as_changelog(source)),
        None => Ok(parsed),
    }
}

fn as_changelog(
    source: &Source,
) -> impl FnOnce(&FrontMatter, &[Piece], &mut Reader) -> Result<(Document, Evidence)> {
    move |front_matter, pieces, reader| {
        let (mut changelog, mut evidence) = changelog::read(source, front_matter, pieces, reader)?;
        match post::read(source, front_matter, pieces, &changelog, reader) {
            Some(post) => {
                changelog = Changelog { releases: vec![post.into()], ..Changelog::default() };
                evidence = Evidence::Post;
                reader.warnings.clear();
            }
            None => post::add_tags(&mut changelog, front_matter),
        }
        Ok((Document::Changelog(changelog), evidence))
    }
}

/// Runs a format's reader. `from_pieces` says what a text is read as.
fn read(
    reader: &format::Reader,
    source: &Source,
    config: &Config,
    from_pieces: impl FnOnce(&FrontMatter, &[Piece], &mut Reader) -> Result<(Document, Evidence)>,
) -> Result<Parsed> {
    // In a Markdown changelog, what looks like an include is only text.
    let spliced = source.spliced.as_ref().filter(|_| source.is_rst());
    let file = spliced.map_or(&source.text, |spliced| &spliced.text);
    let mut warnings = Vec::new();
    let read = match reader {
        format::Reader::Records(read) => read_records(source, *read, config, &mut warnings),
        format::Reader::Text(text_reader) => {
            let (front_matter, body_start) = front_matter::read(file, &mut warnings);
            let text = SourceText::new(file, body_start);
            text_reader.read(text, &mut warnings, |text, events, warnings| {
                piece::check_nesting(events, text)?;
                let mut reader = Reader::new(text, config);
                let mut pieces = piece::split(events, text.as_str());
                if !text.is_markdown {
                    // Its reader has already made sense of the indents.
                    pieces.iter_mut().for_each(|piece| piece.indent = 0);
                }
                let read = from_pieces(&front_matter, &pieces, &mut reader);
                warnings.append(&mut reader.warnings);
                read
            })
        }
    };
    let in_file = |problem: Diagnostic| match spliced {
        Some(_) => source.place(problem),
        None => problem.in_file(&source.shown_path),
    };
    let (document, evidence) = read.map_err(in_file)?;
    let of_includes = spliced.into_iter().flat_map(|spliced| spliced.warnings.clone());
    Ok(Parsed {
        document,
        evidence,
        warnings: warnings.into_iter().map(in_file).chain(of_includes).collect(),
    })
}

fn read_records(
    source: &Source,
    read: format::RecordsReader,
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Document, Evidence)> {
    // JSON of another shape is an error only if somebody asked for it.
    if source.found_as != FoundAs::Given && !(source.format.recognises)(&source.text) {
        return Ok((Document::Changelog(Changelog::default()), Evidence::Nothing));
    }
    let text = SourceText::new(&source.text, 0);
    let mut reader = Reader::new(&text, config);
    let changelog = records::read(read(&text)?, &source.path, &mut reader)?;
    warnings.append(&mut reader.warnings);
    Ok((Document::Changelog(changelog), Evidence::Records))
}

#[cfg(test)]
mod tests;
