//! Writes a site to its output folder without harming anything else there.
//!
//! Changed files are first written to a hidden staging folder and only then renamed into place,
//! so a failed build changes nothing and a killed one leaves no half-written page. A manifest
//! records which files are ours; no other file is ever replaced or deleted.

mod folder;
mod manifest;
mod names;
mod staging;
#[cfg(test)]
mod tests;

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use rayon::prelude::*;

use crate::diagnostic::{Code, Diagnostic, Result};
use folder::OutputFolder;
use manifest::Manifest;
use staging::Staging;

/// Files differ a thousandfold in cost, so longer jobs would leave one core working alone at the end.
const FILES_IN_A_JOB: usize = 8;

/// What a build did to the output folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub written: usize,
    pub unchanged: usize,
    pub removed: usize,
    /// The size of the whole site, unchanged files included.
    pub bytes: u64,
}

/// Makes `folder` hold `files`, whose names are relative and have `/` between folders.
///
/// `render` gives the bytes of the file at an index, and is called in parallel. `inputs` are the
/// files and folders the site was read from, none of which `folder` may hold.
pub fn write(
    folder: &Path,
    inputs: &[PathBuf],
    files: &[&str],
    render: impl Fn(usize) -> Result<Vec<u8>> + Sync,
) -> Result<Summary> {
    names::check(files)?;
    let is_new = fs::symlink_metadata(folder).is_err();
    fs::create_dir_all(folder).map_err(cannot("create", folder))?;
    let _turn = wait_for_other_builds(folder);

    let summary = folder::check_holds_no_input(folder, inputs)
        .and_then(|()| OutputFolder::survey(folder, files))
        .and_then(|output| update(&output, files, render));
    if is_new && summary.is_err() {
        let _ = fs::remove_dir(folder);
    }
    summary
}

/// Locks the folder until the result is dropped, on systems that can lock a folder.
fn wait_for_other_builds(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|handle| handle.lock().is_ok())
}

struct Rendered<'a> {
    name: &'a str,
    bytes: u64,
    changed: bool,
}

fn update(
    output: &OutputFolder,
    files: &[&str],
    render: impl Fn(usize) -> Result<Vec<u8>> + Sync,
) -> Result<Summary> {
    let staging = Staging::create(output.root())?;
    let stage = |(index, &name)| {
        let bytes = render(index)?;
        let changed = !output.holds(name, &bytes);
        if changed {
            output.check_room_for(name)?;
            staging.write(name, &bytes)?;
        }
        Ok(Rendered { name, bytes: bytes.len() as u64, changed })
    };
    // Collecting straight into a `Result` would report whichever error a thread met first.
    let rendered: Vec<Result<Rendered>> =
        files.par_iter().enumerate().with_max_len(FILES_IN_A_JOB).map(stage).collect();
    let rendered = rendered.into_iter().collect::<Result<Vec<_>>>()?;

    // Someone else's file that happens to equal ours stays theirs.
    let ours = rendered.iter().filter(|file| file.changed || output.manifest().lists(file.name));
    let manifest: Manifest = ours.map(|file| file.name).collect();
    let changed: Vec<&str> =
        rendered.iter().filter(|file| file.changed).map(|file| file.name).collect();

    // Until the end the manifest lists old and new files alike, so the next build can finish this one.
    let interim = output.manifest().union(&manifest);
    if interim != *output.manifest() {
        staging.replace(manifest::NAME, &interim.to_bytes())?;
    }
    let removed = output.remove_all_but(files)?;
    for name in output.entries_to_move(&changed) {
        staging.move_into_place(name)?;
    }
    if manifest != interim {
        staging.replace(manifest::NAME, &manifest.to_bytes())?;
    }

    Ok(Summary {
        written: changed.len(),
        unchanged: files.len() - changed.len(),
        removed,
        bytes: rendered.iter().map(|file| file.bytes).sum(),
    })
}

/// Turns a failed file operation into a diagnostic.
fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Diagnostic {
    move |error| {
        let remedy = "check its permissions and the free space, or choose another folder with -o";
        Diagnostic::new(Code::Output, format!("cannot {verb} this: {error}"), remedy)
            .in_file(path.display())
    }
}
