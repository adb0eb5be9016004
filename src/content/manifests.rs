//! The files by which package managers know the project's packages.

use std::{collections::BTreeMap, path::Path, sync::LazyLock};

use regex::bytes::Regex;

use super::{decode, names};
use crate::version::Version;

const MOST_BYTES: u64 = 1 << 16;
/// A folder with more of such files holds data.
const MOST_TO_READ: usize = 20;

/// Ruby's constant and Elixir's attribute are indented.
static VERSION: LazyLock<Regex> =
    LazyLock::new(|| field("(?:version|(?-i: +VERSION)| +@version)", "[0-9][0-9a-z.+-]*"));
static NAME: LazyLock<Regex> = LazyLock::new(|| field("name", r"[@\w./-]+"));

/// As TOML, JSON, YAML and Cabal write it, and not nested in a table of dependencies.
fn field(key: &str, value: &str) -> Regex {
    Regex::new(&format!(
        r#"(?mi-u)^(?:{key}|(?: {{1,4}}|\t)"{key}")[ \t]*(?:[:=][ \t]*["']?| ")({value})"#
    ))
    .expect("the pattern is valid")
}

/// Their site paths, by folder.
#[derive(Debug, Default)]
pub struct Manifests(BTreeMap<String, Vec<String>>);

impl Manifests {
    /// Keeps a file if it is one, or is where a gem states its version: `lib/kettle/version.rb`.
    pub(super) fn offer(&mut self, site_path: &str) {
        let of_gem = || {
            let (folder, _) = site_path.strip_suffix("/version.rb")?.split_once("lib/")?;
            folder.strip_suffix('/').or(folder.is_empty().then_some(""))
        };
        let own = names::is_manifest(site_path).then(|| names::parent(site_path));
        if let Some(folder) = own.or_else(of_gem) {
            self.0.entry(folder.to_owned()).or_default().push(site_path.to_owned());
        }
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
        self.stated(&VERSION, folder, root).iter().filter_map(|it| Version::parse(it)).collect()
    }

    /// The same for the package's name.
    pub fn names_in(&self, folder: &str, root: &Path) -> Vec<String> {
        self.stated(&NAME, folder, root)
    }

    fn stated(&self, field: &Regex, folder: &str, root: &Path) -> Vec<String> {
        let value = |path: &String| {
            let text = decode::read_bytes(&root.join(path), MOST_BYTES).ok()?;
            String::from_utf8(field.captures(&text)?[1].to_vec()).ok()
        };
        self.0.get(folder).into_iter().flatten().take(MOST_TO_READ).filter_map(value).collect()
    }
}
