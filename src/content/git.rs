//! What the repository around a site knows: its remote and the dates of its tags.

use std::{collections::BTreeSet, path::Path, process::Command};

use super::tags::{self, Tag};
use crate::model::Repository;

/// Empty where there is no repository or no `git`.
#[derive(Debug, Default, Hash)]
pub struct Git {
    pub remote: Option<Repository>,
    pub tags: Vec<Tag>,
    /// Those that end in a number, which may be a version without its dots.
    pub numbered_tags: Vec<Tag>,
    /// The path from the top of the repository to the site's root.
    pub prefix: String,
}

impl Git {
    pub fn read(root: &Path) -> Self {
        let Some(top) = root.ancestors().find(|folder| folder.join(".git").exists()) else {
            return Self::default();
        };
        let below_top = root.strip_prefix(top).unwrap_or(root).iter();
        let (tags, numbered_tags) =
            tags::read(&git(top, &["for-each-ref", tags::FORMAT, "refs/tags"]));
        Self {
            remote: Repository::parse(&git(top, &["config", "--get", "remote.origin.url"])),
            tags,
            numbered_tags,
            prefix: below_top.map(|name| name.to_string_lossy() + "/").collect(),
        }
    }
}

/// The branch that the remote `origin` starts new clones on, if git knows it.
pub fn default_branch(folder: &Path) -> Option<String> {
    let head = git(folder, &["symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"]);
    head.trim().strip_prefix("refs/remotes/origin/").map(str::to_owned)
}

/// The paths of the submodules that a folder's .gitmodules lists.
pub fn submodules(folder: &Path) -> Vec<String> {
    if !folder.join(".gitmodules").is_file() {
        return Vec::new();
    }
    let paths =
        git(folder, &["config", "--null", "--file", ".gitmodules", "--get-regexp", r"\.path$"]);
    paths.split('\0').filter_map(|entry| Some(entry.split_once('\n')?.1.to_owned())).collect()
}

/// The files below a folder that git tracks, although a .gitignore matches them.
pub fn tracked_though_ignored(folder: &Path) -> BTreeSet<String> {
    // Listing files must not start a program that the repository's configuration names.
    let list = "-c core.fsmonitor=false ls-files -z --cached --ignored --exclude-standard";
    git(folder, &Vec::from_iter(list.split(' '))).split('\0').map(str::to_owned).collect()
}

/// What a git command prints, which is nothing if it fails.
pub(super) fn git(folder: &Path, arguments: &[&str]) -> String {
    // A partial clone would otherwise download what it lacks.
    let mut git = Command::new("git");
    let output = git.args(arguments).env("GIT_NO_LAZY_FETCH", "1").current_dir(folder).output();
    output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default()
}
