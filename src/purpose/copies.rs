//! A changelog that is a copy of another of its package, as in `docs/`, is read once.

use rustc_hash::FxHashMap;

use super::Candidate;
use crate::content::{Inputs, names};

pub fn rule(candidates: &mut [Candidate], _: &Inputs) {
    let is_whole_history = |candidate: &&mut Candidate| {
        let source = &candidate.source;
        names::is_changelog_file(&source.path) && !source.stem().contains(char::is_numeric)
    };
    let mut by_depth: Vec<_> =
        candidates.iter_mut().filter(|c| c.is_open()).filter(is_whole_history).collect();
    by_depth.sort_by_key(|candidate| candidate.source.path.matches('/').count());
    let mut originals = FxHashMap::default();
    for candidate in by_depth {
        let source = candidate.source.clone();
        let key =
            (source.package_folder.clone(), xxhash_rust::xxh3::xxh3_64(source.text.as_bytes()));
        let original = originals.entry(key).or_insert_with(|| source.site_path.clone());
        if *original != source.site_path {
            candidate.leave_out(format!("it is a copy of {original}"));
        }
    }
}
