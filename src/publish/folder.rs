//! What the output folder holds before a build, and what may therefore be done to it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, FileType},
    path::{Path, PathBuf},
};

use rustc_hash::FxHashSet;

use super::{
    cannot,
    manifest::Manifest,
    names::{folders_of, folders_of_all},
};
use crate::diagnostic::{Code, Diagnostic, Result};

const CHOOSE_ANOTHER: &str = "choose a new or empty folder with -o";

pub fn check_holds_no_input(folder: &Path, inputs: &[PathBuf]) -> Result<()> {
    let real = folder.canonicalize().map_err(cannot("open", folder))?;
    let is_inside = |input: &&PathBuf| input.canonicalize().is_ok_and(|at| at.starts_with(&real));
    match inputs.iter().find(is_inside) {
        None => Ok(()),
        Some(input) => {
            let message = format!("the output folder holds the site's input, {}", input.display());
            Err(Diagnostic::new(Code::Output, message, CHOOSE_ANOTHER).in_file(folder.display()))
        }
    }
}

pub struct OutputFolder<'a> {
    root: &'a Path,
    manifest: Manifest,
    /// Found without following links. Nothing is read, replaced or deleted unless it is listed
    /// here, so no name in the manifest and no link can lead out of the folder.
    entries: BTreeMap<String, FileType>,
}

impl<'a> OutputFolder<'a> {
    /// Lists the folders that the last site or the one with `files` uses.
    pub fn survey(root: &'a Path, files: &[&str]) -> Result<Self> {
        let manifest = Manifest::read(root);
        let old_files = manifest.iter().flat_map(Manifest::names);
        let entries = list(root, &folders_of_all(old_files.chain(files.iter().copied())))?;

        // A checkout of an empty gh-pages branch is a fair place for a first build.
        let mut visible = entries.keys().filter(|name| !name.starts_with('.') && *name != "CNAME");
        if let (None, Some(name)) = (&manifest, visible.next()) {
            let message = format!(
                "the output folder holds files that changebook did not write, such as {name}"
            );
            let refusal = Diagnostic::new(Code::Output, message, CHOOSE_ANOTHER);
            return Err(refusal.in_file(root.display()));
        }
        Ok(Self { root, manifest: manifest.unwrap_or_default(), entries })
    }

    pub fn root(&self) -> &'a Path {
        self.root
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn holds(&self, name: &str, bytes: &[u8]) -> bool {
        self.has_file(name) && fs::read(self.root.join(name)).is_ok_and(|old| old == bytes)
    }

    /// Fails if writing a file would replace, or pass through, something that is not ours.
    pub fn check_room_for(&self, name: &str) -> Result<()> {
        let inside = format!("{name}/");
        let within = self.entries.range(inside.clone()..).map(|(entry, _)| entry.as_str());
        let mut on_the_way = folders_of(name).filter(|folder| !self.has_folder(folder));
        let obstacle = on_the_way.find(|entry| self.is_foreign(entry)).or_else(|| {
            let within = within.take_while(|entry| entry.starts_with(&inside));
            [name].into_iter().chain(within).find(|entry| self.is_foreign(entry))
        });
        obstacle.map_or(Ok(()), |obstacle| {
            let message = format!("changebook did not write this, and it is in the way of {name}");
            let remedy = "move it away, or choose another folder with -o";
            let path = self.root.join(obstacle);
            Err(Diagnostic::new(Code::Output, message, remedy).in_file(path.display()))
        })
    }

    /// Deletes our files that are not among `files`, and the folders that this leaves empty.
    pub fn remove_all_but(&self, files: &[&str]) -> Result<usize> {
        let kept: FxHashSet<&str> = files.iter().copied().collect();
        let stale: Vec<&str> = self.manifest.names().filter(|name| !kept.contains(name)).collect();
        let mut removed = 0;
        for name in stale.iter().filter(|name| self.has_file(name)) {
            let path = self.root.join(name);
            fs::remove_file(&path).map_err(cannot("remove", &path))?;
            removed += 1;
        }

        let unused = &folders_of_all(stale) - &folders_of_all(kept);
        let unused: BTreeSet<&str> = unused.into_iter().collect();
        for folder in unused.iter().rev().filter(|folder| self.has_folder(folder)) {
            // This fails, as it should, on a folder that holds someone else's file.
            let _ = fs::remove_dir(self.root.join(folder));
        }
        Ok(removed)
    }

    /// The fewest renames that put staged files in place: a folder that is new moves whole.
    pub fn entries_to_move<'n>(&self, staged: &[&'n str]) -> BTreeSet<&'n str> {
        let outermost_new =
            |name| folders_of(name).find(|folder| !self.has_folder(folder)).unwrap_or(name);
        staged.iter().copied().map(outermost_new).collect()
    }

    fn has_file(&self, name: &str) -> bool {
        self.entries.get(name).is_some_and(FileType::is_file)
    }

    fn has_folder(&self, name: &str) -> bool {
        self.entries.get(name).is_some_and(FileType::is_dir)
    }

    fn is_foreign(&self, name: &str) -> bool {
        match self.entries.get(name) {
            None => false,
            Some(entry) if entry.is_dir() => {
                !self.manifest.names().flat_map(folders_of).any(|folder| folder == name)
            }
            Some(entry) => !(entry.is_file() && self.manifest.lists(name)),
        }
    }
}

/// The entries of `root` and of those of `folders` that exist in it.
fn list(root: &Path, folders: &FxHashSet<&str>) -> Result<BTreeMap<String, FileType>> {
    let mut entries = BTreeMap::new();
    let mut prefixes = vec![String::new()];
    while let Some(prefix) = prefixes.pop() {
        let path = root.join(&prefix);
        for entry in fs::read_dir(&path).map_err(cannot("read", &path))? {
            let entry = entry.map_err(cannot("read", &path))?;
            let file_type = entry.file_type().map_err(cannot("read", &path))?;
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if file_type.is_dir() && folders.contains(name.as_str()) {
                prefixes.push(format!("{name}/"));
            }
            entries.insert(name, file_type);
        }
    }
    Ok(entries)
}
