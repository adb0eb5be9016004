//! What git's history says of single files. That takes time, so it is only asked in case of doubt.

use std::path::Path;

use super::{Source, git::git, names};

/// A shorter history may have started with an import of everything.
const FEWEST_COMMITS: usize = 30;
/// Neither starts a program that the repository's configuration names, nor compares contents.
const LOG: &[&str] = &["log", "--no-show-signature", "--find-renames=100%"];

pub struct Past<'r> {
    root: &'r Path,
}

impl<'r> Past<'r> {
    /// `None` without a history, or with only a part of one.
    pub(super) fn of(root: &'r Path) -> Option<Self> {
        let commits = git(root, &["rev-list", &format!("-n{FEWEST_COMMITS}"), "HEAD"]);
        let is_whole = || git(root, &["rev-parse", "--is-shallow-repository"]).trim() == "false";
        (commits.lines().count() == FEWEST_COMMITS && is_whole()).then_some(Self { root })
    }

    /// How many commits have changed a file, up to `most`.
    pub fn edits(&self, site_path: &str, most: usize) -> usize {
        self.log(&["--follow", "--format=%h", &format!("-n{most}")], site_path).lines().count()
    }

    /// How many commits have followed the one that wrote a line, up to `most`.
    pub fn commits_after(&self, source: &Source, line: usize, most: usize) -> Option<usize> {
        let (lines, path) = (format!("-L{line},{line}"), &source.site_path);
        let blame =
            git(self.root, &["blame", "--no-textconv", "--porcelain", &lines, "HEAD", "--", path]);
        let (commit, _) = blame.split_once(' ')?;
        let is_committed =
            blame.lines().last()?.trim() == source.text.lines().nth(line - 1)?.trim();
        let later =
            || git(self.root, &["rev-list", &format!("-n{most}"), &format!("{commit}..HEAD")]);
        is_committed.then(|| later().lines().count())
    }

    /// The name of each file in a folder, with the first tag that has it.
    pub fn first_tags(&self, folder: &str) -> Vec<(String, String)> {
        let log =
            self.log(&["--no-renames", "--diff-filter=A", "--name-only", "--format=/%H"], folder);
        let added = log.split("\n/").map(|entry| entry.trim_start_matches('/'));
        let added: Vec<_> = added.filter_map(|entry| entry.split_once('\n')).collect();
        let mut ask = vec!["name-rev", "--tags", "--name-only"];
        ask.extend(added.iter().map(|(commit, _)| commit));
        // `v1.2~3` is the third commit before the tag.
        let places = git(self.root, &ask);
        let tags = places.lines().filter_map(|place| place.split(['~', '^']).next());
        let files = added.iter().zip(tags).flat_map(|((_, paths), tag)| {
            let names = paths.split_whitespace().map(names::last);
            names.map(move |name| (name.to_owned(), tag.to_owned()))
        });
        files.collect()
    }

    fn log(&self, options: &[&str], site_path: &str) -> String {
        git(self.root, &[LOG, options, &["--", &format!(":(literal){site_path}")]].concat())
    }
}
