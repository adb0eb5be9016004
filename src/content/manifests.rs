//! The files by which package managers know the project's packages.

use std::{collections::BTreeMap, path::Path, sync::LazyLock};

use regex::bytes::Regex;

use super::{decode, names};
use crate::version::Version;

const MOST_BYTES: u64 = 1 << 16;
/// A folder with more of such files holds data.
const MOST_TO_READ: usize = 20;

/// As TOML, JSON, YAML and Cabal write it, and not nested in a table of dependencies.
static STATED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"(?mi-u)^(?:version|(?: {1,4}|\t)"version")[ \t]*[:=][ \t]*["']?([0-9][0-9a-z.+-]*)"#,
    )
    .expect("the pattern is valid")
});

/// Their site paths, by folder.
#[derive(Debug, Default)]
pub struct Manifests(BTreeMap<String, Vec<String>>);

impl Manifests {
    pub(super) fn add(&mut self, site_path: &str) {
        self.0.entry(names::parent(site_path).to_owned()).or_default().push(site_path.to_owned());
    }

    pub fn are_in(&self, folder: &str) -> bool {
        self.0.contains_key(folder)
    }

    /// The name of one that is named after its package, as `lid.gemspec` is.
    pub fn package_in(&self, folder: &str) -> Option<&str> {
        self.0.get(folder)?.iter().rev().find_map(|path| names::package_in_manifest(path))
    }

    /// The first version that each one states. That reads them, so it is only asked in case of doubt.
    pub fn versions_in(&self, folder: &str, root: &Path) -> Vec<Version> {
        let stated = |path: &String| {
            let text = decode::read_bytes(&root.join(path), MOST_BYTES).ok()?;
            Version::parse(str::from_utf8(&STATED.captures(&text)?[1]).ok()?)
        };
        self.0.get(folder).into_iter().flatten().take(MOST_TO_READ).filter_map(stated).collect()
    }
}
