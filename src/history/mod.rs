//! All files together: releases in order, their ancestry, and each change across them.
//!
//! Everything is in flat lists and refers to the rest by place. Packages are in order of name, and
//! within one, series, releases and their notes run from the newest.

mod affected;
mod ancestry;
mod append;
mod assemble;
mod contributors;
mod dates;
mod facet;
mod identity;
mod ids;
mod join;
mod listing;
mod lookup;
mod member;
mod own_tags;
mod repository;
mod security;
mod spellings;
mod tag_prefixes;
mod tag_versions;
mod tags;
mod toolchain;
mod typed;
mod upgrade;
mod wanted;

use std::{
    borrow::Cow,
    cmp::Reverse,
    sync::{Arc, OnceLock},
};

pub use contributors::Contributor;
pub use facet::{Facet, PerFacet};
pub use ids::{ChangeId, FileId, Id, Ids, List, NoteId, PackageId, ReleaseId, SeriesId, ValueId};
use jiff::civil::Date;
pub use listing::{FacetValue, KindGroup, Listing};
use rustc_hash::FxHashMap;
pub use security::Vulnerability;
pub use toolchain::{TOOLCHAIN, Toolchains};
pub use typed::End;
pub use upgrade::{NoticeId, Upgrade};

use crate::{
    content::{Inputs, Source},
    diagnostic::Result,
    model::{Action, Changelog, Document, Kind, Note, Page, Release, Repository, SigSource},
    parse::Parsed,
    version::Version,
};

#[derive(Default)]
pub struct History {
    pub files: List<FileId, File>,
    pub repository: Option<Repository>,
    /// What the project is called.
    pub name: String,
    pub packages: List<PackageId, Package>,
    pub series: List<SeriesId, Series>,
    pub releases: List<ReleaseId, ReleaseEntry>,
    pub notes: List<NoteId, NoteEntry>,
    /// The notes of each change, newest first.
    pub changes: List<ChangeId, Vec<NoteId>>,
    /// For the few changes that have any, the notes that may as well be their backports.
    lookalikes: FxHashMap<ChangeId, Vec<NoteId>>,
    /// The values of each [`Facet`].
    facets: PerFacet<List<ValueId, FacetValue>>,
    /// Newest id first.
    pub vulnerabilities: Vec<Vulnerability>,
    contributors: OnceLock<List<ReleaseId, Vec<Contributor>>>,
}

#[derive(Clone)]
pub struct File {
    pub source: Arc<Source>,
    pub parsed: Arc<Parsed>,
    /// The folder or name that stands for its package; empty for the root's.
    pub package: String,
}

impl File {
    pub fn changelog(&self) -> Option<&Changelog> {
        if let Document::Changelog(changelog) = &self.parsed.document {
            Some(changelog)
        } else {
            None
        }
    }

    pub fn page(&self) -> Option<&Page> {
        if let Document::Page(page) = &self.parsed.document { Some(page) } else { None }
    }
}

pub struct Package {
    pub name: String,
    /// The same, unless that is its path since another package is called so too.
    pub short_name: String,
    /// Its part of a URL; empty for the root's.
    pub slug: String,
    pub files: Vec<FileId>,
    pub series: Ids<SeriesId>,
    pub releases: Ids<ReleaseId>,
    /// Whether patch releases leave the line that leads to the next series.
    pub branches: bool,
}

/// The releases that share major.minor. Unreleased changes have a series of their own.
pub struct Series {
    pub name: String,
    pub package: PackageId,
    pub releases: Ids<ReleaseId>,
    /// The place of each vulnerability that it fixes, and the first release to do so, in the order of
    /// those releases.
    pub fixes: Vec<(usize, ReleaseId)>,
}

/// A release, with what only the whole history can tell about it.
pub struct ReleaseEntry {
    pub content: Arc<Release>,
    pub file: FileId,
    pub package: PackageId,
    pub series: SeriesId,
    pub notes: Ids<NoteId>,
    pub date: Option<Date>,
    /// The release whose page it is on: itself, unless its version occurs twice.
    pub page: ReleaseId,
    /// The releases it directly builds on, the nearest first.
    pub parents: Vec<ReleaseId>,
    /// The last of the pre-releases whose notes it repeats.
    pub repeats: Option<ReleaseId>,
    /// The first release on the trunk that has its changes: itself, unless it is a patch.
    merged_into: Option<ReleaseId>,
    /// The same release as a JSON file tells it, which can add tags to its notes.
    annotations: Option<Arc<Release>>,
}

impl ReleaseEntry {
    pub fn name(&self) -> &str {
        self.content.name()
    }

    pub fn version(&self) -> Option<&Version> {
        self.content.version.as_ref()
    }

    pub fn is_prerelease(&self) -> bool {
        self.content.prerelease || self.version().is_some_and(Version::is_prerelease)
    }

    pub fn is_patch(&self) -> bool {
        self.version().is_some_and(Version::is_patch)
    }

    /// Whether it has a name in the place of a version, as a post may.
    pub fn is_named(&self) -> bool {
        self.version().is_some_and(Version::is_named)
    }

    /// Whether it is something to upgrade to.
    pub fn is_stable(&self) -> bool {
        !self.content.draft && !self.content.yanked && !self.is_prerelease() && !self.is_named()
    }
}

/// A note, with what only the whole history can tell about it.
#[derive(Default)]
pub struct NoteEntry {
    pub release: ReleaseId,
    pub change: ChangeId,
    pub urgent: bool,
    /// The note's own, kept here too because most passes over all notes need nothing else of it.
    pub kind: Kind,
    signal: Option<Action>,
    /// Its values of each facet that has tags.
    tags: PerFacet<Vec<ValueId>>,
    pub sigs_from: Option<SigSource>,
    /// The note of the same change that its SIGs were restored from.
    pub sigs_donor: Option<NoteId>,
}

impl History {
    pub fn new(files: Vec<File>, inputs: &Inputs) -> Result<Self> {
        let mut history = assemble::assemble(files.into(), inputs)?;
        ancestry::link(&mut history, inputs.config.history);
        identity::merge(&mut history);
        tags::assign(&mut history, &inputs.config);
        listing::index(&mut history);
        security::collect(&mut history);
        Ok(history)
    }

    /// The names of the packages that each changelog tells of, by its site path.
    pub fn package_names_by_file(&self) -> FxHashMap<&str, Vec<&str>> {
        let mut names: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
        for package in self.packages.iter() {
            for &file in &package.files {
                names.entry(&self.files[file].source.site_path).or_default().push(&package.name);
            }
        }
        // A file that only adds to others' releases is in no package's list.
        fn package_of(file: &File) -> &str {
            let only = file
                .changelog()
                .and_then(|it| it.releases.first().filter(|_| it.releases.len() == 1));
            only.and_then(|release| release.package.as_deref()).unwrap_or(&file.package)
        }
        let of_package = self.files.iter().filter_map(|file| {
            Some((package_of(file), names.get(&*file.source.site_path)?.clone()))
        });
        let of_package: FxHashMap<_, _> = of_package.collect();
        for file in self.files.iter().filter(|file| file.changelog().is_some()) {
            if let Some(package) = of_package.get(package_of(file)) {
                names.entry(&file.source.site_path).or_insert_with(|| package.clone());
            }
        }
        names
    }

    pub fn note(&self, id: NoteId) -> &Note {
        let release = self.release_of(id);
        &release.content.notes[id - release.notes.start]
    }

    pub fn release_of(&self, note: NoteId) -> &ReleaseEntry {
        &self.releases[self.notes[note].release]
    }

    pub fn source_of(&self, release: ReleaseId) -> &Source {
        &self.files[self.releases[release].file].source
    }

    /// The file that a note is written in, where that is a fragment or else not its release's.
    pub fn own_source_of(&self, note: NoteId) -> Option<&Source> {
        Some(&self.files[FileId::at(self.note(note).html.file?)].source)
    }

    /// An anchor of a release as it is on the page, which a repeated version shares.
    pub fn anchor<'a>(&self, release: ReleaseId, anchor: &'a str) -> Cow<'a, str> {
        match release - self.releases[release].page {
            0 => anchor.into(),
            repeat => format!("{anchor}--{}", repeat + 1).into(),
        }
    }

    /// The releases among `ids` that have a page of their own.
    pub fn with_pages(
        &self,
        ids: Ids<ReleaseId>,
    ) -> impl DoubleEndedIterator<Item = ReleaseId> + Clone {
        ids.filter(|&id| self.releases[id].page == id)
    }

    /// The releases on a page, which is known by the first of them.
    pub fn sharing_page(&self, page: ReleaseId) -> Ids<ReleaseId> {
        let from_page = &self.releases[&page.until(self.releases.next_id())];
        page.until(page + from_page.partition_point(|release| release.page <= page))
    }

    /// The newest release among `ids` that has shipped, a stable one if there is any.
    pub fn latest(&self, ids: Ids<ReleaseId>) -> Option<ReleaseId> {
        let stable = ids.clone().find(|&id| self.releases[id].is_stable());
        stable.or_else(|| ids.into_iter().find(|&id| !self.releases[id].content.draft))
    }

    /// The releases that have pages, the last to come out first. Drafts lead, and an
    /// undated release counts as no newer than the version above it.
    pub fn newest_first(&self) -> Vec<ReleaseId> {
        let mut dated = Vec::new();
        let (mut date, mut behind) = (Date::MAX, 0);
        for id in self.with_pages(self.releases.ids()) {
            let release = &self.releases[id];
            if self.packages[release.package].releases.start == id {
                (date, behind) = (Date::MAX, 0);
            }
            (date, behind) = release.date.map_or((date, behind + 1), |date| (date, 0));
            dated.push((!release.content.draft, Reverse(date), behind, id));
        }
        dated.sort_unstable();
        dated.into_iter().map(|(.., id)| id).collect()
    }

    /// The release that one follows, if the changelog has it.
    pub fn previous(&self, id: ReleaseId) -> Option<ReleaseId> {
        let last = self.sharing_page(self.releases[id].page).next_back()?;
        self.releases[last].parents.first().copied()
    }

    /// A name for a change that stays the same as later releases repeat it.
    pub fn change_name(&self, change: ChangeId) -> String {
        let first = self.changes[change][self.changes[change].len() - 1];
        let release = self.release_of(first);
        let anchor = self.anchor(self.notes[first].release, &self.note(first).anchor);
        let origin = [&self.packages[release.package].slug, release.name(), &anchor].join("/");
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(origin.as_bytes()))
    }

    /// Why a note needs attention before an upgrade, and whether that is inferred from its words.
    pub fn action(&self, id: NoteId) -> Option<(Action, bool)> {
        let note = &self.notes[id];
        match (note.kind, note.signal) {
            _ if note.urgent => Some((Action::Required, false)),
            (Kind::Breaking, _) | (_, Some(Action::Required)) => Some((Action::Required, false)),
            (Kind::Removal, _) => Some((Action::Removal, false)),
            (_, Some(Action::Removal)) => Some((Action::Removal, true)),
            (Kind::Deprecation, _) => Some((Action::Deprecation, false)),
            (_, signal) => signal.map(|action| (action, true)),
        }
    }
}

#[cfg(test)]
mod tests;
