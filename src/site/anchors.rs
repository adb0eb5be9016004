//! Finds what a link's `#anchor` meant in the file as GitHub shows it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Urls;
use crate::{
    history::{FileId, History, Id, ReleaseId},
    model::{Html, Section},
};

/// Where some text stands.
#[derive(Clone, Copy)]
pub struct Origin {
    pub file: FileId,
    pub release: Option<ReleaseId>,
}

impl Origin {
    pub fn of_release(history: &History, id: ReleaseId) -> Self {
        Self { file: history.releases[id].file, release: Some(id) }
    }

    /// Where a part of this text stands, which in a joined release may be another file.
    pub fn of(self, html: &Html) -> Self {
        Self { file: html.file.map_or(self.file, FileId::at), ..self }
    }
}

/// The anchors that a changelog has outside the release that links to them.
#[derive(Default)]
pub struct AnchorIndex {
    releases: FxHashMap<String, Vec<ReleaseId>>,
    /// The newest release of each file that has a heading with an anchor.
    headings: FxHashMap<(FileId, String), ReleaseId>,
    /// The line of each anchor that a file has on GitHub.
    lines: FxHashMap<(FileId, String), usize>,
    by_first_line: BTreeMap<(FileId, usize), ReleaseId>,
}

impl AnchorIndex {
    pub fn new(history: &History) -> Self {
        let mut index = Self::default();
        for (id, release) in history.releases.with_ids() {
            index.by_first_line.insert((release.file, release.content.line), id);
            let name = release.name();
            for anchor in [release.content.source_anchor.clone(), name.into(), format!("v{name}")] {
                index.releases.entry(anchor).or_default().push(id);
            }
            for heading in release.content.sections.iter().flat_map(|section| &section.heading) {
                index.headings.entry((release.file, heading.source_anchor.clone())).or_insert(id);
            }
        }
        for (id, file) in history.files.with_ids() {
            for (anchor, line) in file.changelog().iter().flat_map(|file| &file.link_targets) {
                index.lines.entry((id, anchor.clone())).or_insert(*line);
            }
        }
        index
    }

    /// Looks in the linking release, then among the releases, then in the rest of the file.
    pub fn link_in_changelog(&self, urls: Urls, origin: Origin, anchor: &str) -> Option<String> {
        let anchor = anchor.trim_start_matches("user-content-");
        let within = |id: ReleaseId| {
            let release = &urls.history.releases[id].content;
            let mut of_notes = release.notes.iter().map(|note| note.anchor.as_str());
            let ours = find_heading(&release.sections, anchor);
            ours.or_else(|| of_notes.find(|ours| *ours == anchor))
                .map(|ours| urls.link_into(id, ours))
        };
        let elsewhere = || {
            let lower = anchor.to_lowercase();
            let holder = |anchor: &str| self.headings.get(&(origin.file, anchor.into()));
            holder(&lower).or_else(|| holder(unnumbered(&lower)?)).copied().and_then(within)
        };
        let as_on_github = || {
            self.link_to_line(
                urls,
                origin.file,
                *self.lines.get(&(origin.file, anchor.to_lowercase()))?,
            )
        };
        // `#fixed` means the linking release's own, but `#fixed-1` is GitHub's count.
        let counted = unnumbered(anchor).and_then(|_| as_on_github());
        counted
            .or_else(|| origin.release.and_then(within))
            .or_else(|| self.release_by_anchor(urls, origin, anchor))
            .or_else(as_on_github)
            .or_else(elsewhere)
            .or_else(|| origin.release.filter(|_| anchor == "top").map(|id| urls.release_link(id)))
    }

    /// The note, heading or release that holds a line. What is above them all is on the list of releases.
    fn link_to_line(&self, urls: Urls, file: FileId, line: usize) -> Option<String> {
        let releases = &urls.history.releases;
        let Some((_, &id)) = self.by_first_line.range((file, 0)..=(file, line)).next_back() else {
            let (_, &first) = self.by_first_line.range((file, line)..(file, usize::MAX)).next()?;
            return Some(urls.base.link(&urls.package(releases[first].package)));
        };
        let release = &releases[id].content;
        let headings = release.sections.iter().flat_map(|section| &section.heading);
        let headings = headings.map(|heading| (heading.line, &heading.anchor));
        let note = release.notes[..release.notes.partition_point(|note| note.line <= line)].last();
        let places = headings.chain(note.map(|note| (note.line, &note.anchor)));
        Some(match places.filter(|place| (release.line..=line).contains(&place.0)).max() {
            Some((_, anchor)) => urls.link_into(id, anchor),
            None => urls.release_link(id),
        })
    }

    /// The release that an anchor names, in the file itself or else in its package.
    pub fn release_by_anchor(&self, urls: Urls, origin: Origin, anchor: &str) -> Option<String> {
        let releases = &urls.history.releases;
        let named = self.releases.get(anchor).filter(|_| !anchor.is_empty())?;
        let is_near = |id: &&ReleaseId| {
            origin.release.is_none_or(|ours| releases[ours].package == releases[**id].package)
        };
        let in_file = named.iter().find(|&&id| releases[id].file == origin.file);
        Some(urls.release_link(*in_file.or_else(|| named.iter().find(is_near))?))
    }
}

/// Our anchor for the heading that GitHub's anchor, or our own, names.
pub fn find_heading<'s>(sections: &'s [Section], anchor: &str) -> Option<&'s str> {
    let headings = || sections.iter().filter_map(|section| section.heading.as_ref());
    let anchor = anchor.to_lowercase();
    let exact =
        headings().find(|heading| heading.source_anchor == anchor || heading.anchor == anchor);
    let found =
        exact.or_else(|| headings().find(|h| Some(&*h.source_anchor) == unnumbered(&anchor)));
    found.map(|heading| heading.anchor.as_str())
}

/// GitHub numbers repeated headings through the whole file, so a number may be out of date.
fn unnumbered(anchor: &str) -> Option<&str> {
    anchor
        .rsplit_once('-')
        .filter(|(_, number)| number.parse::<u32>().is_ok())
        .map(|(base, _)| base)
}
