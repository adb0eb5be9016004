//! Says so where a package has no tags or siblings, and little else ties it to the project.

use std::sync::Arc;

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

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs, packages: &Packages, tags: &Tags) {
    for candidate in candidates.iter_mut().filter(|one| one.is_changelog() && !one.is_given()) {
        let Candidate { package, source, .. } = &*candidate;
        let is_sibling = |it: &&str| !it.is_empty() && names::parent(it) == names::parent(package);
        let doubt = || match lacks_manifest(candidate, inputs, packages, tags) {
            true => Some("has no package manifest"),
            false => {
                is_never_edited(candidate, inputs, packages, tags).then_some("got it in one commit")
            }
        };
        if source.path.starts_with(&format!("{package}/"))
            && has_no_ties(candidate, inputs, tags)
            && let Some(doubt) = doubt()
            && packages.folders().filter(is_sibling).count() < FEWEST_SIBLINGS
        {
            let message = format!(
                "this may be another project's changelog: `{package}` {doubt}, and few of its versions or none are tagged"
            );
            let remedy = "if it is, list it under `exclude` in site.toml; if not, under `changelogs` with the others";
            candidate.warn(1, Diagnostic::new(Code::ForeignChangelog, message, remedy));
        }
    }
}

/// Only in a project with tags, or deep in one whose root has no changelog.
fn lacks_manifest(
    candidate: &Candidate,
    inputs: &Inputs,
    packages: &Packages,
    tags: &Tags,
) -> bool {
    let is_deep = packages.get("").is_none() && candidate.package.split('/').count() >= DEEP;
    (tags.are_any() || is_deep)
        && candidate.versions().filter(|it| !it.is_day()).count() >= FEWEST_RELEASES
        && !inputs.manifests.are_in(&candidate.package)
}

/// The only changelog of a project that has had releases, and never wrote to it.
fn is_never_edited(
    candidate: &Candidate,
    inputs: &Inputs,
    packages: &Packages,
    tags: &Tags,
) -> bool {
    tags.are_any()
        && packages.all().nth(1).is_none()
        && packages
            .get(&candidate.package)
            .is_some_and(|it| Arc::ptr_eq(&it.main, &candidate.source))
        && names::parent(&candidate.source.path) == candidate.package
        && inputs.past().is_some_and(|past| past.edits(&candidate.source.site_path, 2) == 1)
}
