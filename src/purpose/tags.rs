//! The versions that git's tags say have been released.

use std::collections::BTreeSet;

use super::{ByPrecedence, Candidate};
use crate::{content::Inputs, parse::tag, version::Version};

pub struct Tags {
    versions: BTreeSet<ByPrecedence>,
    names: BTreeSet<String>,
}

impl Tags {
    pub fn of(inputs: &Inputs) -> Self {
        let versions = inputs.git.tags.iter().filter_map(|(name, _)| tag::split(name));
        Self {
            versions: versions.map(|(_, version)| ByPrecedence(version)).collect(),
            names: inputs.git.tags.iter().map(|(name, _)| name.clone()).collect(),
        }
    }

    pub fn has(&self, version: &Version) -> bool {
        self.versions.contains(&ByPrecedence(version.clone()))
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
