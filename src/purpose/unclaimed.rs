//! Says so where a package has no manifest, tag or siblings, and so may be another project's.

use super::{
    Candidate,
    known::Packages,
    strangers::{DEEP, FEWEST_RELEASES, has_no_ties},
    tags::Tags,
};
use crate::{
    content::{Inputs, names},
    diagnostic::{Code, Diagnostic},
};

/// So many packages side by side are a monorepo's.
const FEWEST_SIBLINGS: usize = 3;

/// Only in a project with tags, or deep in one whose root has no changelog.
pub fn rule(candidates: &mut [Candidate], inputs: &Inputs, packages: &Packages, tags: &Tags) {
    let is_rootless = packages.get("").is_none();
    for candidate in candidates.iter_mut().filter(|one| one.is_changelog()) {
        let Candidate { package, source, .. } = &*candidate;
        let siblings = || {
            packages
                .folders()
                .filter(|it| !it.is_empty() && names::parent(it) == names::parent(package))
        };
        if (tags.are_any() || is_rootless && package.split('/').count() >= DEEP)
            && !package.is_empty()
            && !candidate.is_given()
            && candidate.versions().filter(|it| !it.is_day()).count() >= FEWEST_RELEASES
            && source.path.starts_with(&format!("{package}/"))
            && !inputs.manifests.are_in(package)
            && has_no_ties(candidate, inputs, tags)
            && siblings().count() < FEWEST_SIBLINGS
        {
            let message = format!(
                "this may be another project's changelog: `{package}` has no package manifest, and few of its versions or none are tagged"
            );
            let remedy = "if it is, list it under `exclude` in site.toml; if not, under `changelogs` with the others";
            candidate.warn(1, Diagnostic::new(Code::ForeignChangelog, message, remedy));
        }
    }
}
