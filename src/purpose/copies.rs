//! A changelog that is a copy of another, in `docs/` or in a folder below it, is read once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Candidate, Purpose};
use crate::{content::names, model::Release};

pub fn rule(candidates: &mut [Candidate]) {
    let is_whole_history =
        |one: &&mut Candidate| one.is_open() && one.name.is_plain() && one.name.version.is_none();
    let mut by_depth: Vec<_> = candidates.iter_mut().filter(is_whole_history).collect();
    by_depth.sort_by_key(|candidate| candidate.source.path.matches('/').count());
    // Packages that are released together may well have the same notes, but lie side by side.
    let mut originals: FxHashMap<(String, u64), String> = FxHashMap::default();
    let mut stands_for = FxHashMap::default();
    for candidate in by_depth {
        let text = xxhash_rust::xxh3::xxh3_64(candidate.source.text.as_bytes());
        let package = candidate.package.clone();
        let mut folders = [&*package].into_iter().chain(names::ancestors(&package));
        match folders.find_map(|folder| originals.get_key_value(&(folder.to_owned(), text))) {
            Some(((folder, _), original)) => {
                candidate.leave_out(format!("it is a copy of {original}"));
                if candidate.versions().nth(1).is_some() {
                    stands_for.insert(package.clone(), folder.clone());
                }
            }
            None => {
                _ = originals.insert((package.clone(), text), candidate.source.site_path.clone())
            }
        }
    }
    redirect_fragments(candidates, &stands_for);
}

/// What is pending for a folder that has only a copy is pending for the original's package.
fn redirect_fragments(candidates: &mut [Candidate], stands_for: &FxHashMap<String, String>) {
    let original = |release: &Release| stands_for.get(release.package.as_ref()?);
    for fragment in candidates.iter_mut().filter(|one| one.purpose == Some(Purpose::Fragment)) {
        if fragment.releases().iter().any(|release| original(release).is_some()) {
            fragment.revise(|changelog| {
                for release in &mut changelog.releases {
                    if let Some(package) = original(release) {
                        Arc::make_mut(release).package = Some(package.clone());
                    }
                }
            });
        }
    }
}
