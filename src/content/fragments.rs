//! Shows the project's files to the rules in `fragments`, and reads the files that they claim.

use std::{
    collections::BTreeMap,
    fs,
    hash::{Hash, Hasher},
    path::PathBuf,
};

use xxhash_rust::xxh3::Xxh3;

use super::{
    FoundAs, Inputs, Source, decode, file, names,
    walk::{Found, Root},
};
use crate::{
    diagnostic::{Diagnostic, Result},
    fragments::{self, Claim, Project},
};

/// The fragments around the files that were searched. If site.toml lists the changelogs, only
/// those in a folder that it lists.
pub fn claim(root: &Root, inputs: &mut Inputs) -> BTreeMap<String, Claim> {
    let mut paths = inputs.searched.clone();
    let listed = inputs.config.changelogs.clone();
    let mut project = OnDisk { root, inputs };
    // The root may not have been searched, nor the folders with the listed changelogs' package.json.
    let folders = listed.iter().flatten().filter_map(|name| Some(name.rsplit_once('/')?.0));
    paths.extend(folders.chain([""]).flat_map(|folder| project.files_in(folder)));
    paths.sort_unstable();
    paths.dedup();
    let mut claims = fragments::find(&Vec::from_iter(paths.iter().map(|p| &**p)), &mut project);
    if let Some(listed) = listed {
        let folders = listed.iter().map(|name| name.trim_start_matches("./").trim_end_matches('/'));
        let folders: Vec<String> = folders.map(|name| format!("{name}/")).collect();
        claims.retain(|path, _| folders.iter().any(|name| name == "./" || path.starts_with(name)));
    }
    claims
}

pub fn read(root: &Root, path: String, claim: Claim) -> Result<(Source, Option<Diagnostic>)> {
    let found = Found::new(root.file(&path), path);
    let (source, warning) = file::read_source((found, FoundAs::Fragment))?;
    let mut hasher = Xxh3::new();
    (source.hash, &claim).hash(&mut hasher);
    Ok((Source { hash: hasher.finish(), fragment: Some(claim), ..source }, warning))
}

struct OnDisk<'a> {
    root: &'a Root,
    inputs: &'a mut Inputs,
}

impl OnDisk<'_> {
    /// A configuration or a link may name any place, and only the site's own are read.
    fn within_site(&self, path: &str) -> Option<PathBuf> {
        let file = self.root.file(path);
        fs::canonicalize(&file).ok()?.starts_with(&self.root.canonical).then_some(file)
    }
}

impl Project for OnDisk<'_> {
    fn files_in(&mut self, folder: &str) -> Vec<String> {
        // The preview has to notice when a folder that is not there yet is made.
        let places = folder.match_indices('/').map(|(end, _)| &folder[..end]).chain([folder]);
        let places: Vec<PathBuf> = places.filter_map(|place| self.within_site(place)).collect();
        self.inputs.visited.extend(places);

        let entries = self.within_site(folder).and_then(|folder| fs::read_dir(folder).ok());
        let names = entries.into_iter().flatten().flatten().filter(is_own_file);
        let names = names.filter_map(|entry| entry.file_name().into_string().ok());
        let names = names.filter(|name| {
            !name.starts_with('.') && !names::is_temporary(name) && !names::is_media(name)
        });
        names
            .map(|name| if folder.is_empty() { name } else { format!("{folder}/{name}") })
            .collect()
    }

    fn read(&mut self, path: &str) -> Option<String> {
        let file = self.within_site(path)?;
        let (text, _) = decode::read_text(&file).ok()?;
        self.inputs.origins.push(file);
        Some(text)
    }

    fn package_of(&self, changelog: &str) -> String {
        names::package_folder(changelog)
    }

    fn is_changelog(&self, path: &str) -> bool {
        names::is_changelog_file(path)
    }

    fn warn(&mut self, path: &str, warning: Diagnostic) {
        self.inputs.warnings.push(warning.in_file(self.inputs.shown_path(path)));
    }
}

/// An ordinary file, or a link to one beside it that is not hidden.
fn is_own_file(entry: &fs::DirEntry) -> bool {
    let target = fs::read_link(entry.path()).unwrap_or_else(|_| entry.file_name().into());
    let name = target.to_string_lossy();
    let is_beside = !name.contains(['/', '\\']) && !name.starts_with('.');
    is_beside
        && fs::symlink_metadata(entry.path().with_file_name(&target)).is_ok_and(|it| it.is_file())
}
