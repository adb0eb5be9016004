//! A folder such as `news/` may be a blog, in which the odd article has a heading with a version.

use std::collections::BTreeMap;

use super::Candidate;
use crate::content::{
    FoundAs,
    names::{self, Name, Says},
};

/// So many files show what a folder is for.
const FEWEST: usize = 5;

pub fn rule(candidates: &mut [Candidate]) {
    let mut by_folder: BTreeMap<String, Vec<&mut Candidate>> = BTreeMap::new();
    // In the content folder, an article is a page.
    let is_found =
        |one: &&mut Candidate| matches!(one.source.found_as, FoundAs::Named | FoundAs::Loose);
    for candidate in candidates.iter_mut().filter(|one| one.is_open()).filter(is_found) {
        let folder = names::parent(&candidate.source.path);
        if Name::of(names::last(folder)).says == Says::Perhaps {
            by_folder.entry(folder.to_owned()).or_default().push(candidate);
        }
    }
    for files in by_folder.into_values() {
        let with_versions = files.iter().filter(|one| one.versions().next().is_some()).count();
        if files.len() < FEWEST || with_versions * 3 > files.len() {
            continue;
        }
        let is_article = |one: &&mut Candidate| {
            one.name.version.is_none()
                && !one.name.is_plain()
                && !one.name.is_unreleased
                && one.versions().nth(2).is_none()
        };
        for article in files.into_iter().filter(is_article) {
            article
                .leave_out("it is one of a folder of articles, most of which tell of no release");
        }
    }
}
