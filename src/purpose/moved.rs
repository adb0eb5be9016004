//! A project that became a monorepo keeps its old changelog at the root, and goes on in a package.

use super::{Candidate, known::Packages};
use crate::{
    content::{Inputs, names},
    version::Version,
};

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs) {
    let packages = Packages::of(candidates);
    let newest = packages.get("").and_then(|root| root.newest_first().next());
    let Some(newest) = newest.and_then(|told| told.release.version.as_ref()) else { return };
    let is_heir = |one: &&Candidate| {
        let oldest = || packages.get(&one.package)?.oldest();
        one.is_changelog()
            && !one.package.is_empty()
            && inputs.is_project(names::last(&one.package))
            && oldest().is_some_and(|oldest| goes_on_from(oldest, newest))
    };
    let Some(heir) = candidates.iter().find(is_heir) else { return };
    let (package, path) = (heir.package.clone(), heir.source.site_path.clone());
    let is_of_root = |one: &&mut Candidate| one.is_changelog() && one.package.is_empty();
    for candidate in candidates.iter_mut().filter(is_of_root) {
        candidate.package.clone_from(&package);
        candidate.reason = format!("it continues the versions of {path}");
    }
}

/// A project's Helm chart has its name too, but versions of its own.
fn goes_on_from(next: &Version, last: &Version) -> bool {
    let ([major, rest @ ..], [last_major, ..]) = (next.numbers(), last.numbers()) else {
        return false;
    };
    let starts_next_major =
        major.checked_sub(1) == Some(*last_major) && rest.iter().all(|&it| it == 0);
    next > last && (major == last_major || starts_next_major)
}
