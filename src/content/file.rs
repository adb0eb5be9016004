//! The kinds of file that a site is made from.

use std::{
    hash::{Hash, Hasher},
    path::PathBuf,
};

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{decode, names, walk::Found};
use crate::{
    diagnostic::{Code, Diagnostic, Result},
    format::{self, Format},
    fragments::Claim,
    limits,
};

/// Why a file is a candidate, which decides how much evidence it needs to count as a changelog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FoundAs {
    /// Named on the command line or in site.toml.
    Given,
    /// Named like a changelog, or in a folder of them.
    Named,
    /// In the site's content folder, where what is no changelog is a page.
    Content,
    /// Lying in a folder that has no obvious changelog.
    Loose,
    /// Lying where fragments are kept.
    Fragment,
}

/// A file that may be a changelog or a page.
#[derive(Debug)]
pub struct Source {
    /// From the content root, with `/` between names.
    pub path: String,
    /// From the site's root, which differs inside a content folder.
    pub site_path: String,
    /// As the user would type it.
    pub shown_path: String,
    pub found_as: FoundAs,
    pub format: &'static Format,
    /// The folder of the package it belongs to; empty for the root's.
    pub package_folder: String,
    pub fragment: Option<Claim>,
    pub text: String,
    /// Equal for two readings that parse alike.
    pub hash: u64,
}

impl Source {
    pub fn stem(&self) -> &str {
        names::stem(&self.path)
    }
}

pub(super) fn read_source(
    (found, found_as): (Found, FoundAs),
) -> Result<(Option<Source>, Option<Diagnostic>)> {
    let (text, warning) = match decode::read_text(&found.file) {
        // `news` or `changes` without an extension may as well be a program.
        Err(problem) if found_as != FoundAs::Given && format::extension(&found.path).is_none() => {
            return Ok((None, Some(Diagnostic { code: Code::SkippedFile, ..problem })));
        }
        read => read?,
    };
    let mut hasher = Xxh3::new();
    (&found.site_path, found_as, xxh3_64(text.as_bytes())).hash(&mut hasher);
    let source = Source {
        package_folder: names::package_folder(&found.path),
        shown_path: decode::shown(&found.file),
        format: Format::of(&found.path, &text),
        path: found.path,
        site_path: found.site_path,
        found_as,
        fragment: None,
        text,
        hash: hasher.finish(),
    };
    Ok((Some(source), warning))
}

/// A file that is published as it is, and only read then.
#[derive(Debug)]
pub struct Asset {
    /// Where it is published.
    pub path: String,
    pub site_path: String,
    pub(super) file: PathBuf,
}

impl Asset {
    pub(super) fn new(found: Found) -> Self {
        Self { path: found.path, site_path: found.site_path, file: found.file }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        decode::read_bytes(&self.file, limits::ASSET_BYTES)
    }
}

/// A template, stylesheet or script of the site's own.
#[derive(Debug)]
pub struct ThemeFile {
    pub name: String,
    pub shown_path: String,
    pub text: String,
}

#[cfg(any(test, fuzzing))]
impl Source {
    pub fn of(path: &str, found_as: FoundAs, text: &str) -> Self {
        Self {
            path: path.into(),
            site_path: path.into(),
            shown_path: path.into(),
            found_as,
            fragment: None,
            format: Format::of(path, text),
            package_folder: names::package_folder(path),
            text: decode::normalise(text.into()),
            hash: xxh3_64(text.as_bytes()),
        }
    }
}
