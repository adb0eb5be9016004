//! Which files the upgrade page's data is in.

use std::ops::RangeInclusive;

use super::Site;
use crate::{
    history::{PackageId, ReleaseId},
    url::Address,
};

/// A file costs a request and build time, and every note in it is fetched for the sake of one.
const NOTES_IN_A_BUNDLE: usize = 150;

/// Neighbouring releases whose notes are in one file. A large release has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bundle {
    newest: ReleaseId,
    oldest: ReleaseId,
}

impl Bundle {
    pub fn releases(self) -> RangeInclusive<ReleaseId> {
        self.newest..=self.oldest
    }
}

impl Site {
    /// The packages that have two releases to compare.
    pub fn upgradable_packages(&self) -> impl Iterator<Item = PackageId> {
        let history = &self.history;
        (0..history.packages.len()).filter(|&id| {
            history.with_pages(history.packages[id].releases.clone()).nth(1).is_some()
        })
    }

    pub fn has_upgrades(&self) -> bool {
        self.upgradable_packages().next().is_some()
    }

    pub fn bundles(&self, package: PackageId) -> Vec<Bundle> {
        let releases = &self.history.releases;
        let mut bundles: Vec<Bundle> = Vec::new();
        for id in self.history.packages[package].releases.clone() {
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

    pub fn upgrade_index_address(&self, package: PackageId) -> Address {
        self.data.clone().page("upgrade").with_file(&format!("index-{package}.json"))
    }

    pub fn bundle_address(&self, bundle: Bundle) -> Address {
        self.data.clone().page("upgrade").with_file(&format!("notes-{}.txt", bundle.newest))
    }
}
