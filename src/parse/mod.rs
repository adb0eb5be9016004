//! One file to releases, notes and diagnostics.
//!
//! The steps: `mend` what CommonMark would misread, cut the events into top-level `piece`s, find
//! the release headings (`outline`), and read each release's `body`, in which `gather` decides
//! where a `note` begins and ends. Each way of spelling something is known to one small
//! recogniser: `date`, `release_heading`, `topic`, `kinds`, `prefix`, `trailer`, `dependency`.

mod advisory;
mod anchors;
mod body;
mod credit;
mod date;
mod dependency;
mod fold;
mod front_matter;
mod gather;
mod kinds;
mod mend;
mod note;
mod outline;
mod page;
mod piece;
mod prefix;
mod reader;
mod release_heading;
mod signal;
mod structured;
mod token;
mod topic;
mod trailer;

use std::sync::Arc;

use self::{front_matter::FrontMatter, mend::Text, piece::Piece, reader::Reader};
use crate::{
    config::Config,
    content::{Role, Source, is_changelog_name},
    diagnostic::{Code, Diagnostic, Result},
    model::{Changelog, Document, Release},
};

/// A file's content, and the warnings about it.
#[derive(Debug)]
pub struct Parsed {
    pub document: Document,
    pub warnings: Vec<Diagnostic>,
}

pub fn parse(source: &Source, config: &Config) -> Result<Parsed> {
    let in_file = |problem: Diagnostic| problem.in_file(&source.shown_path);
    let mut warnings = Vec::new();
    let document = if source.is_json() {
        structured::read(source, config, &mut warnings)
    } else {
        read_markdown(source, config, &mut warnings)
    };
    let document = document.map_err(in_file)?;
    if matches!(document, Document::PassedOver) {
        warnings.clear();
    }
    Ok(Parsed { document, warnings: warnings.into_iter().map(in_file).collect() })
}

fn read_markdown(
    source: &Source,
    config: &Config,
    found: &mut Vec<Diagnostic>,
) -> Result<Document> {
    let (front_matter, body_start) = front_matter::read(&source.text, found);
    let text = Text::new(&source.text, body_start);
    mend::with_mended(text, found, |text, parsed, found| {
        for (offset, label) in &parsed.undefined_links {
            let remedy = format!("add a line `[{label}]: https://…`, or drop the brackets");
            let message = format!("the link `[{label}]` is not defined");
            found.push(
                Diagnostic::new(Code::UndefinedLink, message, remedy).at_line(text.line(*offset)),
            );
        }
        piece::check_nesting(&parsed.events, text)?;
        let pieces = piece::split(&parsed.events, text.as_str());
        let mut reader = Reader::new(text, config);
        let document = classify(source, &front_matter, &pieces, &mut reader)?;
        found.append(&mut reader.warnings);
        Ok(document)
    })
}

/// Decides what a file is, by the table in `docs/formats.md`, and reads it as that.
fn classify(
    source: &Source,
    front_matter: &FrontMatter,
    pieces: &[Piece],
    reader: &mut Reader,
) -> Result<Document> {
    let is_sure = matches!(source.role, Role::Given | Role::Changelog);

    let mut changelog = outline::read(pieces, reader, is_sure || is_changelog_name(source.stem()))?;
    if changelog.releases.is_empty() {
        let version = front_matter.version.clone();
        let version = version.or_else(|| release_heading::in_path(&source.path));
        // An empty file names a series that has not begun.
        let version = version.filter(|_| pieces.iter().any(|piece| !piece.is_rule()));
        let mut trial = Reader::new(reader.text, reader.config);
        let mut release =
            Release { draft: version.is_none(), version, line: 1, ..Release::default() };
        body::read(&mut release, pieces, &mut trial);
        if release.version.is_none() && !is_draft(source, front_matter, &release, pieces) {
            return Ok(match source.role {
                Role::Content => Document::Page(page::read(pieces, front_matter, reader)),
                _ => Document::PassedOver,
            });
        }
        release.title = front_matter.title.clone().unwrap_or_default();
        *reader = trial;
        changelog = Changelog { releases: vec![release.into()], ..Changelog::default() };
    }
    if let [only] = &mut changelog.releases[..]
        && let Some(release) = Arc::get_mut(only)
    {
        release.date = release.date.or(front_matter.date);
        release.draft |= front_matter.draft;
    }
    changelog.repositories = reader.repositories();
    Ok(Document::Changelog(changelog))
}

/// Whether a file with no version at all holds changes that have not been released.
fn is_draft(
    source: &Source,
    front_matter: &FrontMatter,
    release: &Release,
    pieces: &[Piece],
) -> bool {
    let has_trailers = release.notes.iter().any(|n| !n.prs.is_empty() && !n.authors.is_empty());
    let has_kinds = release.sections.iter().any(|s| s.kind.is_some() && s.notes().next().is_some());
    let is_named = is_changelog_name(source.stem());
    // A page may well list its "Features", but then it has a title.
    let has_title = front_matter.title.is_some() || pieces.iter().any(Piece::is_title);
    let is_index = || pieces.iter().filter(|piece| piece.is_item()).all(Piece::is_only_links);
    match source.role {
        Role::Given => !pieces.is_empty(),
        _ if is_named && !release.notes.is_empty() && !is_index() => true,
        Role::Content => (has_trailers || has_kinds) && (!has_title || front_matter.draft),
        Role::Changelog | Role::Loose => has_trailers || has_kinds,
    }
}

#[cfg(test)]
mod tests;
