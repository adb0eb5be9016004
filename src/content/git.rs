//! What the repository around a site knows: its remote and the dates of its tags.

use std::{path::Path, process::Command};

use jiff::civil::Date;

use crate::model::Repository;

/// Empty where there is no repository or no `git`.
#[derive(Debug, Default, Hash)]
pub struct Git {
    pub remote: Option<Repository>,
    pub tags: Vec<(String, Date)>,
    /// The path from the top of the repository to the site's root.
    pub prefix: String,
}

impl Git {
    pub fn read(root: &Path) -> Self {
        let Some(top) = root.ancestors().find(|folder| folder.join(".git").exists()) else {
            return Self::default();
        };
        // `creatordate` dates both annotated tags and the commits of plain ones.
        let tags = git(
            top,
            &["for-each-ref", "--format=%(creatordate:short) %(refname:strip=2)", "refs/tags"],
        );
        let tags = tags.lines().filter_map(|line| line.split_once(' '));
        let below_top = root.strip_prefix(top).unwrap_or(root).iter();
        Self {
            remote: Repository::parse(&git(top, &["config", "--get", "remote.origin.url"])),
            tags: tags
                .filter_map(|(date, tag)| Some((tag.to_owned(), date.parse().ok()?)))
                .collect(),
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

/// What a git command prints, which is nothing if it fails.
fn git(folder: &Path, arguments: &[&str]) -> String {
    let output = Command::new("git").args(arguments).current_dir(folder).output();
    output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default()
}
