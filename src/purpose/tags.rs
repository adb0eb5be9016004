//! The versions that git's tags say have been released.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::{ByPrecedence, Candidate};
use crate::{content::Inputs, parse::tag, version::Version};

/// A tag that names a version.
pub struct Tag<'i> {
    pub name: &'i str,
    pub prefix: Option<&'i str>,
    pub version: Version,
    pub day: Date,
}

pub struct Tags<'i> {
    pub versioned: Vec<Tag<'i>>,
    versions: BTreeSet<ByPrecedence>,
    names: BTreeSet<&'i str>,
}

impl<'i> Tags<'i> {
    pub fn of(inputs: &'i Inputs) -> Self {
        let versioned = inputs.git.tags.iter().filter_map(|(name, day)| {
            let (prefix, version) = tag::split(name)?;
            Some(Tag { name, prefix, version, day: *day })
        });
        let versioned: Vec<Tag> = versioned.collect();
        Self {
            versions: versioned.iter().map(|tag| ByPrecedence(tag.version.clone())).collect(),
            names: inputs.git.tags.iter().map(|(name, _)| name.as_str()).collect(),
            versioned,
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
