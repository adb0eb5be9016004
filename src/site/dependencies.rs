//! The moves of each dependency, in groups small enough to load one at a time.

use std::collections::BTreeMap;

use crate::{
    history::{History, ReleaseId},
    url::{Address, slug},
};

/// The modules whose names start with one letter, not counting a host such as `github.com/`.
pub struct DependencyGroup {
    pub letter: char,
    pub modules: Vec<Module>,
}

pub struct Module {
    pub name: String,
    pub anchor: String,
    /// Each release that moved it, newest first, and the move's place among its dependencies.
    pub moves: Vec<(ReleaseId, usize)>,
}

impl DependencyGroup {
    pub fn address(&self) -> Address {
        Address::dependencies().page(&self.letter.to_string())
    }
}

pub fn group(history: &History) -> Vec<DependencyGroup> {
    let mut moves: BTreeMap<&str, Vec<(ReleaseId, usize)>> = BTreeMap::new();
    for (id, release) in history.releases.with_ids() {
        for (at, dependency) in release.content.dependencies.iter().enumerate() {
            moves.entry(&dependency.name).or_default().push((id, at));
        }
    }
    let mut groups: BTreeMap<char, Vec<Module>> = BTreeMap::new();
    for (name, moves) in moves {
        let own_name = name
            .split_once('/')
            .filter(|(host, _)| host.contains('.'))
            .map_or(name, |(_, rest)| rest);
        let letter =
            own_name.chars().find(char::is_ascii_alphanumeric).unwrap_or('0').to_ascii_lowercase();
        // Go's module paths differ by case alone, so the slug is not enough.
        let anchor =
            format!("{}-{:04x}", slug(name), xxhash_rust::xxh3::xxh3_64(name.as_bytes()) >> 48);
        groups.entry(letter).or_default().push(Module { name: name.to_owned(), anchor, moves });
    }
    groups.into_iter().map(|(letter, modules)| DependencyGroup { letter, modules }).collect()
}
