//! The repository that `#123` and `@name` lead to, and that names the site.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::File;
use crate::{
    content::Inputs,
    model::{Changelog, Repository},
};

/// site.toml's word, then the repository that most notes link to, then the git remote. A few stray
/// links outweigh neither the remote nor many bare `#123`, which they would send astray.
pub fn of(files: &[File], inputs: &Inputs) -> Option<Repository> {
    let mut links: BTreeMap<&Repository, usize> = BTreeMap::new();
    for (repository, count) in
        files.iter().filter_map(File::changelog).flat_map(|c| &c.repositories)
    {
        *links.entry(repository).or_default() += count;
    }
    let releases =
        files.iter().filter_map(File::changelog).flat_map(|changelog| &changelog.releases);
    let versions: FxHashSet<_> = releases.clone().filter_map(|it| it.version.as_ref()).collect();
    let is_tagged = inputs.git.tags.iter().any(|tag| versions.contains(&tag.version));
    // The repository of a project's website has no such tags.
    let own = inputs.git.remote.as_ref().filter(|_| is_tagged);
    let notes = releases.flat_map(|release| &release.notes);
    let numbered = notes.clone().filter(|note| !note.prs.is_empty());
    let fewest_links = if inputs.git.remote.is_some() { 3 } else { 1 };
    let fewest = (fewest_links * Changelog::WEIGHT_OF_OWN_LINK).max(numbered.count() / 5);
    // Any link to the remote counts as much as a trailer's to another repository.
    let weight = |(repository, count): &(&Repository, usize)| match inputs.git.remote.as_ref()
        == Some(repository)
    {
        true => count * Changelog::WEIGHT_OF_OWN_LINK,
        false => *count,
    };
    // A fork has the name of its upstream. Any other may be a project that the notes often cite.
    let fewest_for_another = notes.count() * Changelog::WEIGHT_OF_OWN_LINK / 4;
    let is_enough = |link: &(&Repository, usize)| {
        let is_another = own.is_some_and(|it| !it.name().eq_ignore_ascii_case(link.0.name()));
        weight(link) >= fewest && (!is_another || weight(link) >= fewest_for_another)
    };
    let linked = links.into_iter().filter(is_enough).max_by_key(weight);
    inputs
        .config
        .repository
        .as_ref()
        .or(linked.map(|link| link.0))
        .or(inputs.git.remote.as_ref())
        .cloned()
}
