//! In a monorepo, one "What's new" page among the docs is no package of its own.

use super::Candidate;
use crate::content::FoundAs;

pub fn rule(candidates: &mut [Candidate]) {
    let has_releases = |one: &&mut Candidate| {
        one.is_open() && !one.name.is_guide && one.versions().next().is_some()
    };
    let (mut of_root, others): (Vec<_>, Vec<_>) =
        candidates.iter_mut().filter(has_releases).partition(|one| one.package.is_empty());
    of_root.retain(|one| one.name.is_plain() || one.source.found_as != FoundAs::Loose);
    if let [only] = &mut of_root[..]
        && only.source.found_as == FoundAs::Named
        && only.name.is_overview
        && only.is_in_docs()
        && only.releases().len() == 1
        && others.iter().any(|one| one.versions().nth(2).is_some())
    {
        only.leave_out("it is a page about one release, and the packages have changelogs");
    }
}
