//! The globs of site.toml, in .gitignore's syntax.

use ignore::gitignore::{Gitignore, GitignoreBuilder};

pub struct Patterns(Gitignore);

impl Patterns {
    /// Fails with the pattern that cannot be read.
    pub fn new(patterns: &[String]) -> Result<Self, &str> {
        let mut builder = GitignoreBuilder::new("");
        builder.allow_unclosed_class(false);
        for pattern in patterns {
            builder.add_line(None, pattern).map_err(|_| pattern.as_str())?;
        }
        builder.build().map(Self).map_err(|_| patterns[0].as_str())
    }

    /// Whether they take in a file, or a folder above it.
    pub fn cover(&self, site_path: &str) -> bool {
        self.0.matched_path_or_any_parents(site_path, false).is_ignore()
    }
}

/// For a glob, the folder that all its matches lie below.
pub fn folder_of_glob(pattern: &str) -> Option<&str> {
    pattern.find(['*', '?', '[', '{']).map(|at| super::names::parent(&pattern[..at]))
}
