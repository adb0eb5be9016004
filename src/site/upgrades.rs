//! Which files the upgrade page's data is in.

use crate::history::{History, Id, Ids, PackageId, ReleaseId};

/// A file costs a request and build time, and every note in it is fetched for the sake of one.
const NOTES_IN_A_BUNDLE: usize = 150;

/// Neighbouring releases whose notes are in one file. A large release has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bundle {
    pub newest: ReleaseId,
    oldest: ReleaseId,
}

impl Bundle {
    pub fn releases(self) -> Ids<ReleaseId> {
        self.newest.until(self.oldest + 1)
    }
}

/// The packages that have two releases to compare.
pub fn packages(history: &History) -> impl Iterator<Item = PackageId> {
    history.packages.ids().filter(|&id| {
        let pages = history.with_pages(history.packages[id].releases.clone());
        pages.filter(|&page| !history.releases[page].is_named()).nth(1).is_some()
    })
}

pub fn are_possible(history: &History) -> bool {
    packages(history).next().is_some()
}

pub fn bundles(history: &History, package: PackageId) -> Vec<Bundle> {
    let releases = &history.releases;
    let mut bundles: Vec<Bundle> = Vec::new();
    for id in history.packages[package].releases.clone() {
        let has_room = |bundle: &&mut Bundle| {
            releases[id].notes.end - releases[bundle.newest].notes.start <= NOTES_IN_A_BUNDLE
        };
        match bundles.last_mut().filter(has_room) {
            Some(bundle) => bundle.oldest = id,
            None => bundles.push(Bundle { newest: id, oldest: id }),
        }
    }
    bundles
}
