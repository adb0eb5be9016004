//! What the repository around a site knows: its remote and the dates of its tags.

use std::{collections::BTreeSet, path::Path, process::Command};

use jiff::civil::Date;

use crate::{
    model::Repository,
    version::{Version, tag},
};

const LATE_DAYS: i32 = 90;

/// Empty where there is no repository or no `git`.
#[derive(Debug, Default, Hash)]
pub struct Git {
    pub remote: Option<Repository>,
    pub tags: Vec<Tag>,
    /// The path from the top of the repository to the site's root.
    pub prefix: String,
}

/// A tag that names a version.
#[derive(Debug, Hash)]
pub struct Tag {
    pub name: String,
    /// Without the joint and the `v`: `core` for `core@1.0`, and empty for `v1.0`.
    pub prefix: String,
    pub version: Version,
    pub day: Date,
}

impl Git {
    pub fn read(root: &Path) -> Self {
        let Some(top) = root.ancestors().find(|folder| folder.join(".git").exists()) else {
            return Self::default();
        };
        // `creatordate` dates both annotated tags and the commits of plain ones.
        let format = "--format=%(creatordate:short) %(*committerdate:short) %(refname:strip=2)";
        let below_top = root.strip_prefix(top).unwrap_or(root).iter();
        Self {
            remote: Repository::parse(&git(top, &["config", "--get", "remote.origin.url"])),
            tags: dated_tags(&git(top, &["for-each-ref", format, "refs/tags"])),
            prefix: below_top.map(|name| name.to_string_lossy() + "/").collect(),
        }
    }
}

/// A tag has its own date, unless it was added long afterwards: then it has its commit's.
fn dated_tags(listing: &str) -> Vec<Tag> {
    let read = |line: &str| {
        let [tagged, committed, name] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let tagged: Date = tagged.parse().ok()?;
        Some((name.to_owned(), tagged, committed.parse().unwrap_or(tagged)))
    };
    let tags: Vec<(String, Date, Date)> = listing.lines().filter_map(read).collect();
    let commits: BTreeSet<Date> = tags.iter().map(|(_, _, committed)| *committed).collect();
    let dated = |(name, tagged, committed): (String, Date, Date)| {
        // A quiet project may well release an old commit, but not once far newer ones are out.
        let newest = commits.range(..=tagged).next_back();
        let is_late = newest.is_some_and(|&newest| (newest - committed).get_days() > LATE_DAYS);
        let day = if is_late { committed } else { tagged };
        // In `kettle_1.2_build`, the last word makes no pre-release.
        let bare = name
            .rsplit_once(['_', '-'])
            .filter(|(_, word)| ["build", "release", "stable"].contains(&&*word.to_lowercase()));
        let (prefix, version) = tag::split(bare.map_or(&name, |(bare, _)| bare))?;
        Some(Tag { prefix: prefix.unwrap_or_default().to_owned(), name, version, day })
    };
    tags.into_iter().filter_map(dated).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_that_was_added_afterwards_has_the_date_of_its_commit() {
        let listing = "2024-04-11 2019-08-31 v1.0\n2020-03-01  v1.1\n2021-06-01 2020-04-01 v1.2\n";
        let dates: Vec<_> = dated_tags(listing).iter().map(|tag| tag.day.to_string()).collect();
        assert_eq!(dates, ["2019-08-31", "2020-03-01", "2021-06-01"]);
    }
}
