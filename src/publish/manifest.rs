//! The list of files we wrote, kept in the output folder.

use std::{collections::BTreeSet, fs, path::Path};

use serde::{Deserialize, Serialize};

use super::names;
use crate::content::OUTPUT_MARK;

pub const NAME: &str = OUTPUT_MARK;

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    files: BTreeSet<String>,
}

impl Manifest {
    /// The manifest in a folder, if it has a readable one. Anyone may have edited it, so names
    /// that we would never have written are dropped.
    pub fn read(folder: &Path) -> Option<Self> {
        let bytes = fs::read(folder.join(NAME)).ok()?;
        let mut manifest: Self = serde_json::from_slice(&bytes).ok()?;
        manifest.files.retain(|name| names::is_publishable(name));
        Some(manifest)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec_pretty(self).expect("a set of strings is valid JSON");
        bytes.push(b'\n');
        bytes
    }

    pub fn lists(&self, name: &str) -> bool {
        self.files.contains(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(String::as_str)
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { files: &self.files | &other.files }
    }
}

impl<'a> FromIterator<&'a str> for Manifest {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        Self { files: names.into_iter().map(String::from).collect() }
    }
}
