//! A heading may still say "unreleased" when git has tagged its version and a later one has shipped.

use std::sync::Arc;

use super::{Candidate, tags::Tags};
use crate::{model::Release, parse::Evidence};

pub fn rule(candidates: &mut [Candidate], tags: &Tags) {
    let is_headed = |one: &&mut Candidate| {
        one.is_open() && matches!(one.parsed.evidence, Evidence::ReleaseHeadings { .. })
    };
    for candidate in candidates.iter_mut().filter(is_headed) {
        let shipped = candidate.releases().iter().filter(|release| !release.draft);
        let latest = shipped.filter_map(|release| release.version.clone()).max();
        let has_shipped = |release: &Release| {
            release.draft
                && release.version < latest
                && release.version.as_ref().is_some_and(|version| tags.has(version))
        };
        if candidate.releases().iter().any(|release| has_shipped(release)) {
            candidate.revise(|changelog| {
                let past = changelog.releases.iter_mut().filter(|release| has_shipped(release));
                past.for_each(|release| Arc::make_mut(release).draft = false);
            });
        }
    }
}
