//! The versions that git's tags say have been released.

use std::collections::BTreeSet;

use super::{ByPrecedence, Candidate};
use crate::{
    content::{Inputs, Tag},
    model::Release,
    version::Version,
};

pub struct Tags<'i> {
    pub all: &'i [Tag],
    versions: BTreeSet<ByPrecedence>,
    names: BTreeSet<&'i str>,
}

impl<'i> Tags<'i> {
    pub fn of(inputs: &'i Inputs) -> Self {
        let all = &inputs.git.tags;
        Self {
            all,
            versions: all.iter().map(|tag| ByPrecedence(tag.version.clone())).collect(),
            names: all.iter().map(|tag| tag.name.as_str()).collect(),
        }
    }

    pub fn has(&self, version: &Version) -> bool {
        self.versions.contains(&ByPrecedence(version.clone()))
    }

    pub fn has_release(&self, release: &Release) -> bool {
        release.version.as_ref().is_some_and(|version| self.has(version))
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
            tagged.filter(|tag| !tag.0.is_prerelease()).count() > 3 * candidate.versions().count()
        })
    }
}
