//! Beside a changelog, a file whose only version is far above all others tells of something else,
//! such as the compiler in a how-to, or the size in `notes/grid-20-40.md`.

use super::{Candidate, tags::Tags};
use crate::content::{
    FoundAs, Inputs,
    names::{self, Says},
};

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs, tags: &Tags) {
    let firm = candidates.iter().filter(|one| one.is_open() && is_firm(one, inputs));
    let Some(newest) = firm.flat_map(Candidate::versions).max() else { return };
    let tagged = tags.all.iter().map(|tag| tag.version.numbers()[0]);
    let next_major = tagged.fold(newest.numbers()[0], u64::max).saturating_add(1);
    for candidate in candidates.iter_mut().filter(|one| !is_firm(one, inputs)) {
        if matches!(candidate.releases(), [only] if only.date.is_none())
            && candidate.versions().any(|version| version.numbers()[0] > next_major)
        {
            candidate.leave_out("its only version has no date, and is far above the project's");
        }
    }
}

/// Whether its name or place says that its versions are those of releases.
fn is_firm(candidate: &Candidate, inputs: &Inputs) -> bool {
    let Candidate { name, source, package, .. } = candidate;
    let is_ours = name.qualifier.is_empty() || inputs.is_project(&name.qualifier);
    name.says == Says::Changelog
        || matches!(source.found_as, FoundAs::Given | FoundAs::Content)
        || names::is_in_changelog_folder(&source.site_path)
        || name.version.is_some() && is_ours
        || name.is_plain() && (package.is_empty() || inputs.manifests.are_in(package))
}
