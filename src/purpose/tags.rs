//! The versions that git's tags say have been released.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{ByPrecedence, Candidate};
use crate::{
    content::{Inputs, Tag},
    model::Release,
    version::Version,
};

pub struct Tags<'i> {
    pub all: &'i [Tag],
    versions: BTreeMap<ByPrecedence, Vec<&'i Tag>>,
    names: BTreeSet<&'i str>,
}

impl<'i> Tags<'i> {
    pub fn of(inputs: &'i Inputs) -> Self {
        let all = &inputs.git.tags;
        let mut versions: BTreeMap<_, Vec<_>> = BTreeMap::new();
        all.iter().for_each(|tag| {
            versions.entry(ByPrecedence(tag.version.clone())).or_default().push(tag)
        });
        Self { all, versions, names: all.iter().map(|tag| tag.name.as_str()).collect() }
    }

    pub fn has(&self, version: &Version) -> bool {
        self.versions.contains_key(&ByPrecedence(version.clone()))
    }

    pub fn has_release(&self, release: &Release) -> bool {
        release.version.as_ref().is_some_and(|version| self.has(version))
    }

    pub fn is_dated_or_tagged(&self, release: &Release) -> bool {
        release.date.is_some() || release.date_as_written.is_some() || self.has_release(release)
    }

    /// Whether a release has a tag that its date does not rule out.
    pub fn confirm(&self, release: &Release) -> bool {
        const MOST_DAYS: i32 = 60;
        let is_near = |tag: &&Tag| {
            release.date.is_none_or(|date| (date - tag.day).get_days().abs() <= MOST_DAYS)
        };
        release.version.iter().flat_map(|version| self.with(version)).any(is_near)
    }

    /// Whether more of a file's releases than chance would have it came out on the very days of
    /// their bare tags.
    pub fn are_the_days_of(&self, candidate: &Candidate) -> bool {
        const FEWEST: usize = 10;
        let is_on_the_day = |release: &&Arc<Release>| {
            let mut tags = release.version.iter().flat_map(|version| self.with(version));
            tags.any(|tag| tag.prefix.is_empty() && Some(tag.day) == release.date)
        };
        candidate.releases().iter().filter(is_on_the_day).count() >= FEWEST
    }

    /// Whether the `next` version is tagged as the `last` was, and not before it.
    pub fn go_on(&self, last: &Version, next: &Version) -> bool {
        let follows = |ours: &&Tag| {
            self.with(last).iter().any(|it| it.prefix == ours.prefix && it.day <= ours.day)
        };
        self.with(next).iter().filter(|tag| tag.version == *next).any(follows)
    }

    /// Whether a version is tagged, and since then the one after it.
    pub fn are_past(&self, version: &Version) -> bool {
        let next = self.versions.range(ByPrecedence(version.clone())..).nth(1);
        version.numbers().len() > 2 && next.is_some_and(|(next, _)| self.go_on(version, &next.0))
    }

    fn with(&self, version: &Version) -> &[&'i Tag] {
        self.versions.get(&ByPrecedence(version.clone())).map_or(&[], Vec::as_slice)
    }

    pub fn has_any_of(&self, candidate: &Candidate) -> bool {
        candidate.versions().any(|version| self.has(version))
    }

    pub fn are_any(&self) -> bool {
        !self.versions.is_empty()
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Whether a file skips most of the releases between its oldest and its newest.
    pub fn are_mostly_skipped_by(&self, candidate: &Candidate) -> bool {
        let span = candidate.versions().min().zip(candidate.versions().max());
        span.is_some_and(|(oldest, newest)| {
            let tagged =
                self.versions.range(ByPrecedence(oldest.clone())..=ByPrecedence(newest.clone()));
            tagged.filter(|(tag, _)| !tag.0.is_prerelease()).count()
                > 3 * candidate.versions().count()
        })
    }
}
