//! What reading a file as a changelog showed about whether it is one. `purpose` weighs it.

use super::{front_matter::FrontMatter, piece::Piece};
use crate::model::Release;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Evidence {
    #[default]
    Nothing,
    /// Data in a format that states its releases.
    Records,
    /// A titled, dated article among others.
    Post,
    ReleaseHeadings,
    /// No release headings, but a version in the file's name or front matter.
    OneVersion,
    /// Text with no version at all.
    Unversioned(Signs),
}

/// The signs that a text without a version holds changes that have not been released.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signs {
    /// Notes that are more than a list of links.
    pub has_notes: bool,
    /// A note that ends in its PR and author.
    pub has_trailers: bool,
    /// A note under a heading such as "Fixed".
    pub has_kinds: bool,
    pub has_title: bool,
    pub is_marked_draft: bool,
}

impl Signs {
    pub(super) fn of(release: &Release, front_matter: &FrontMatter, pieces: &[Piece]) -> Self {
        let is_index = pieces.iter().filter(|piece| piece.is_item()).all(Piece::is_only_links);
        let Release { notes, sections, .. } = release;
        Self {
            has_notes: !notes.is_empty() && !is_index,
            has_trailers: notes.iter().any(|note| !note.prs.is_empty() && !note.authors.is_empty()),
            has_kinds: sections.iter().any(|s| s.kind.is_some() && s.notes().next().is_some()),
            has_title: front_matter.title.is_some() || pieces.iter().any(Piece::is_title),
            is_marked_draft: front_matter.draft,
        }
    }
}
