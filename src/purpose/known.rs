//! The releases of the files that have been taken so far, against which the next is weighed.

use std::{cmp::Ordering, collections::BTreeMap, sync::Arc};

use jiff::civil::Date;

use super::{Candidate, tags::Tags};
use crate::{
    content::{Source, names},
    model::{Join, Release},
    version::Version,
};

/// A version as a key, under which `1.2` is `1.2.0`, and `1.0rc1` is `1.0.0-rc.1`.
#[derive(Clone)]
pub struct ByPrecedence(pub Version);

/// By the folder or name that stands for each package.
#[derive(Default)]
pub struct Packages(BTreeMap<String, Known>);

pub struct Known {
    /// The first file that was taken.
    pub main: Arc<Source>,
    pub draft: Option<Told>,
    releases: BTreeMap<ByPrecedence, Told>,
    first_date: Option<Date>,
}

/// A release, and the file that tells of it.
pub struct Told {
    pub release: Arc<Release>,
    pub source: Arc<Source>,
}

impl Packages {
    pub fn of(candidates: &[Candidate]) -> Self {
        let mut packages = Self::default();
        let taken = candidates.iter().filter(|one| one.is_changelog());
        taken.for_each(|candidate| packages.add(candidate));
        packages
    }

    pub fn add(&mut self, candidate: &Candidate) {
        let source = &candidate.source;
        let shown = candidate.releases().iter().filter(|release| release.join == Join::Alone);
        for release in shown {
            let known = self.0.entry(candidate.package.clone()).or_insert_with(|| Known {
                main: source.clone(),
                draft: None,
                releases: BTreeMap::new(),
                first_date: None,
            });
            let told = Told { release: release.clone(), source: source.clone() };
            match &release.version {
                Some(version) => {
                    _ = known.releases.entry(ByPrecedence(version.clone())).or_insert(told)
                }
                None => _ = known.draft.get_or_insert(told),
            }
            known.first_date = known.first_date.into_iter().chain(release.date).min();
        }
    }

    pub fn get(&self, package: &str) -> Option<&Known> {
        self.0.get(package)
    }

    /// The package whose folder has a name.
    pub fn called(&self, name: &str) -> Option<&str> {
        let mut folders = self.0.keys().filter(|_| !name.is_empty());
        folders.find(|folder| names::last(folder).eq_ignore_ascii_case(name)).map(String::as_str)
    }

    pub fn all(&self) -> impl Iterator<Item = &Known> {
        self.0.values()
    }

    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn has_numbers_of(&self, version: &Version) -> bool {
        self.all().any(|known| known.has_numbers_of(version))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The nearest package whose folder holds `path`.
    pub fn above(&self, path: &str) -> Option<(String, &Known)> {
        names::ancestors(path).find_map(|folder| Some((folder.to_owned(), self.get(folder)?)))
    }
}

impl Known {
    pub fn find(&self, version: &Version) -> Option<&Told> {
        self.releases.get(&ByPrecedence(version.clone()))
    }

    /// Whether it has the version, or a pre-release or final release of it.
    pub fn has_numbers_of(&self, version: &Version) -> bool {
        let key = ByPrecedence(version.clone());
        let around = [self.releases.range(..&key).next_back(), self.releases.range(&key..).next()];
        around.into_iter().flatten().any(|(other, _)| other.0.same_numbers(version))
    }

    /// The first final release of a version's series, or else its last pre-release.
    pub fn first_of_series(&self, version: &Version) -> Option<&Told> {
        let from = self.releases.range(ByPrecedence(version.clone())..);
        let series: Vec<_> = from.take_while(|(key, _)| key.0.same_series(version)).collect();
        series
            .iter()
            .find(|(key, _)| !key.0.is_prerelease())
            .or(series.last())
            .map(|(_, told)| *told)
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Told> {
        self.releases.values().rev()
    }

    pub fn oldest(&self) -> Option<&Version> {
        self.releases.keys().next().map(|lowest| &lowest.0)
    }

    /// Whether git has a tag for one of its last releases.
    pub fn is_tagged(&self, tags: &Tags) -> bool {
        self.releases.keys().rev().take(5).any(|version| tags.has(&version.0))
    }

    pub fn ends_before(&self, version: &Version) -> bool {
        self.releases.keys().next_back().is_none_or(|newest| newest.0 < *version)
    }

    pub fn has_versions(&self) -> bool {
        self.oldest().is_some_and(|oldest| !oldest.is_day())
    }

    /// How many of a file's versions the package has already.
    pub fn shared_with(&self, candidate: &Candidate) -> usize {
        candidate.versions().filter(|version| self.find(version).is_some()).count()
    }

    /// Whether a file's versions fill a gap in the package's, or come before or after them.
    pub fn has_room_for(&self, candidate: &Candidate) -> bool {
        let Some((oldest, newest)) = candidate.versions().min().zip(candidate.versions().max())
        else {
            return false;
        };
        let span = ByPrecedence(oldest.clone())..=ByPrecedence(newest.clone());
        // An archive may repeat the release at which it was cut off.
        self.releases.range(span).take(2).count() <= usize::from(candidate.versions().count() > 2)
    }

    /// Whether a file's releases are older than the package's: `None` if only its versions say so.
    pub fn is_preceded_by(&self, candidate: &Candidate) -> Option<bool> {
        let oldest = self.releases.keys().next();
        let newest = candidate.versions().max().cloned().map(ByPrecedence);
        if newest.as_ref().zip(oldest).is_none_or(|(newest, oldest)| newest > oldest) {
            return Some(false);
        }
        // A few backports may have come out later.
        let mut dates: Vec<Date> = candidate.releases().iter().filter_map(|one| one.date).collect();
        dates.sort_unstable();
        Some(*dates.get(dates.len() * 3 / 4)? <= self.first_date?)
    }
}

impl Ord for ByPrecedence {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp_precedence(&other.0)
    }
}

impl PartialOrd for ByPrecedence {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ByPrecedence {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for ByPrecedence {}
