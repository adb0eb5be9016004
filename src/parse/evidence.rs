//! What reading a file as a changelog showed about whether it is one. `purpose` weighs it.

use super::{front_matter::FrontMatter, piece::Piece, release_heading};
use crate::{markdown, model::Release};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Evidence {
    #[default]
    Nothing,
    /// Data in a format that states its releases.
    Records,
    /// A titled, dated article among others.
    Post,
    /// `sure` counts, up to three, those that could be nothing else, as "Python 3.12" could.
    ReleaseHeadings { sure: usize },
    /// No release headings, but a version in the file's name or front matter.
    OneVersion,
    /// Text with no version at all.
    Unversioned(Signs),
}

/// The signs that a text without a version holds changes that have not been released.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signs {
    /// Notes in a list, and not each with a link, as those of an index or a stub are.
    pub has_notes: bool,
    /// A note that ends in its PR and author.
    pub has_trailers: bool,
    /// A note under a heading such as "Fixed".
    pub has_kinds: bool,
    /// No heading but those, and no title: the file is a release's body and nothing else.
    pub has_only_kinds: bool,
    pub has_title: bool,
    pub is_marked_draft: bool,
}

/// Whether a release's heading could be nothing else.
pub(super) fn is_sure(release: &Release) -> bool {
    release.date.is_some()
        || release.date_as_written.is_some()
        || release_heading::recognise(&release.title).is_none_or(|heading| !heading.doubtful)
}

impl Signs {
    pub(super) fn of(release: &Release, front_matter: &FrontMatter, pieces: &[Piece]) -> Self {
        let is_index = pieces
            .iter()
            .filter(|piece| piece.is_item())
            .all(|item| markdown::links(item.events).next().is_some());
        let Release { notes, sections, .. } = release;
        Self {
            has_notes: !notes.is_empty() && !is_index,
            has_trailers: notes.iter().any(|note| !note.prs.is_empty() && !note.authors.is_empty()),
            has_kinds: pieces.iter().any(Piece::is_item)
                && sections.iter().any(|s| s.kind.is_some() && s.notes().next().is_some()),
            has_only_kinds: front_matter.title.is_none()
                && sections.iter().all(|s| s.heading.is_none() || s.kind.is_some()),
            has_title: front_matter.title.is_some() || pieces.iter().any(Piece::is_title),
            is_marked_draft: front_matter.draft,
        }
    }
}
