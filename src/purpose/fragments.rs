//! Which files are fragments, and which are posts.

use std::collections::BTreeSet;

use super::{ByPrecedence, Candidate, Purpose};
use crate::{
    content::names::{self, Name},
    parse::Evidence,
    version::Version,
};

pub fn rule(candidates: &mut [Candidate]) {
    let changelogs = candidates.iter().filter(|one| one.name.is_plain() && one.package.is_empty());
    let headed: BTreeSet<_> =
        changelogs.flat_map(Candidate::versions).cloned().map(ByPrecedence).collect();
    // `changelog/1.2.0/2024-06-07-fix-the-lid.md`.
    let is_of_release = |post: &Candidate| {
        let folder = Name::of(names::last(names::parent(&post.source.path)));
        post.versions().all(Version::is_named)
            && !post.is_given()
            && folder.version.is_some_and(|it| headed.contains(&ByPrecedence(it)))
    };
    for candidate in candidates {
        match candidate.source.clone().fragment.as_ref() {
            Some(claim) if claim.is_fragment() => {
                candidate.take_as(Purpose::Fragment, claim.reason());
            }
            Some(claim) => candidate.leave_out(claim.reason()),
            None if candidate.parsed.evidence != Evidence::Post => {}
            None if is_of_release(candidate) => {
                candidate.leave_out("it tells of one change in a release that the changelog has");
            }
            None => {
                candidate.take_as(Purpose::Post, "it is a titled, dated article in a changelog")
            }
        }
    }
}
