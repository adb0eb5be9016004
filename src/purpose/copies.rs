//! A changelog that is a copy of another, in `docs/` or in a folder below it, is read once.

use rustc_hash::FxHashMap;

use super::Candidate;
use crate::content::names;

pub fn rule(candidates: &mut [Candidate]) {
    let is_whole_history =
        |one: &&mut Candidate| one.is_open() && one.name.is_plain() && one.name.version.is_none();
    let mut by_depth: Vec<_> = candidates.iter_mut().filter(is_whole_history).collect();
    by_depth.sort_by_key(|candidate| candidate.source.path.matches('/').count());
    // Packages that are released together may well have the same notes, but lie side by side.
    let mut originals: FxHashMap<(String, u64), String> = FxHashMap::default();
    for candidate in by_depth {
        let text = xxhash_rust::xxh3::xxh3_64(candidate.source.text.as_bytes());
        let package = candidate.package.clone();
        let mut folders = [&*package].into_iter().chain(names::ancestors(&package));
        match folders.find_map(|folder| originals.get(&(folder.to_owned(), text))) {
            Some(original) => candidate.leave_out(format!("it is a copy of {original}")),
            None => {
                _ = originals
                    .insert((candidate.package.clone(), text), candidate.source.site_path.clone())
            }
        }
    }
}
