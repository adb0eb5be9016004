//! Names of files within the output folder: relative, with `/` between folders.

use std::path::{Component, Path};

use rustc_hash::FxHashSet;

use crate::{
    content::OUTPUT_MARK,
    diagnostic::{Code, Diagnostic, Result},
};

/// Whether a name stays inside the output folder, and clear of Git's files and our bookkeeping.
pub fn is_publishable(name: &str) -> bool {
    let is_plain = |part: &str| {
        Path::new(part).components().eq([Component::Normal(part.as_ref())])
            && !part.eq_ignore_ascii_case(".git")
    };
    name.split('/').all(is_plain) && !name.starts_with(OUTPUT_MARK)
}

pub fn check(files: &[&str]) -> Result<()> {
    match files.iter().find(|name| !is_publishable(name)) {
        None => Ok(()),
        Some(name) => Err(Diagnostic::new(
            Code::Output,
            format!("the site has a file named `{name}`, which cannot be written safely"),
            "rename or remove the page or static file it comes from",
        )),
    }
}

/// The folders that lead to a name, outermost first: `a` and `a/b` for `a/b/c`.
pub fn folders_of(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(end, _)| &name[..end])
}

pub fn folders_of_all<'a>(names: impl IntoIterator<Item = &'a str>) -> FxHashSet<&'a str> {
    names.into_iter().flat_map(folders_of).collect()
}
