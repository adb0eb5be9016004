//! What git's tags say of whether a release has shipped, where its heading misleads.

use std::{collections::BTreeSet, sync::Arc};

use super::{ByPrecedence, Candidate, tags::Tags};
use crate::{
    content::Inputs,
    diagnostic::{Code, Diagnostic},
    model::Release,
    parse::Evidence,
    version::Version,
};

/// So many releases with a day and a tag show that the project gives each both.
const HABIT: usize = 3;

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs, tags: &Tags) {
    let is_headed = |one: &&mut Candidate| {
        one.is_open() && matches!(one.parsed.evidence, Evidence::ReleaseHeadings { .. })
    };
    for candidate in candidates.iter_mut().filter(is_headed) {
        let shipped = candidate.releases().iter().filter(|release| !release.draft);
        let shipped: BTreeSet<_> =
            shipped.filter_map(|it| it.version.clone().map(ByPrecedence)).collect();
        let latest = shipped.last().map(|latest| latest.0.clone());
        let follows_tags =
            candidate.releases().get(1).is_some_and(|release| tags.has_release(release));
        let earlier = candidate.releases().iter().filter(|it| !it.draft).skip(1).take(HABIT);
        let follows_days =
            earlier.filter(|it| tags.has_release(it) && it.date.is_some()).count() == HABIT;
        let is_of_root = candidate.package.is_empty();
        let stated = || inputs.manifests.versions_in(&candidate.package, &inputs.root);
        let is_misread = |release: &Release| match release.draft {
            // Nobody took "unreleased" out of its heading. Above 1.2.0, "1.2" stands for its branch.
            true => {
                (release.version < latest && tags.has_release(release)
                    || is_of_root && release.version.as_ref().is_some_and(|it| tags.are_past(it))
                    || release.date.is_some() && tags.confirm(release))
                    && release
                        .version
                        .clone()
                        .is_some_and(|it| !shipped.contains(&ByPrecedence(it)))
            }
            // Its heading waits for a day, or for the first note.
            false => {
                release.version == latest
                    && (follows_days || follows_tags && !release.has_content())
                    && !tags.is_dated_or_tagged(release)
                    && !manifest_is_past(release, &stated())
            }
        };
        let misread: Vec<bool> = candidate.releases().iter().map(|it| is_misread(it)).collect();
        if misread.contains(&true) {
            candidate.revise(|changelog| {
                for (release, _) in changelog.releases.iter_mut().zip(misread).filter(|it| it.1) {
                    Arc::make_mut(release).draft ^= true;
                }
            });
        }
    }
}

/// Whether the package's manifest states a later patch of a release, as R's `1.2.0.9000` is.
pub fn manifest_is_past(release: &Release, stated: &[Version]) -> bool {
    let is_past = |ours: &Version| stated.iter().any(|it| it.same_series(ours) && it > ours);
    release.version.as_ref().is_some_and(is_past)
}

/// The newest stays a draft, so that `check --release` stops a release whose heading was forgotten.
pub fn warn_of_tagged_draft(candidates: &mut [Candidate], tags: &Tags) {
    // In a monorepo, a tag with that version may be another package's.
    let is_alone = candidates.iter().filter(|one| one.is_changelog()).count() == 1;
    let is_root = |one: &&mut Candidate| one.is_changelog() && (is_alone || one.package.is_empty());
    for root in candidates.iter_mut().filter(is_root) {
        let shipped = root.releases().iter().filter(|release| !release.draft);
        let Some(latest) = shipped.filter_map(|it| it.version.as_ref()).max() else { continue };
        let is_tagged = |next: &Version| next > latest && tags.go_on(latest, next);
        let mut drafts = root.releases().iter().filter(|release| release.draft);
        if let Some(draft) = drafts.find(|it| it.version.as_ref().is_some_and(is_tagged)) {
            let name = draft.name();
            let message = format!("{name} is shown as unreleased, but git has its tag");
            let remedy = format!("head it with its date, like `## {name} - 2024-06-07`");
            root.warn(draft.line, Diagnostic::new(Code::MissingDate, message, remedy));
        }
    }
}
