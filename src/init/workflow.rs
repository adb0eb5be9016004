//! The GitHub Actions workflow that publishes a site to Pages.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::json;

use super::NewFile;
use crate::content::{Git, default_branch, names::SAVED_RELEASES, shown};

/// Its lines that start with `+` are only for a site that is made from the repository's releases.
const TEMPLATE: &str = include_str!("workflow.yml");
const INSTALL_FROM: &str = "@INSTALL_FROM@";

pub struct Workflow<'a> {
    pub install_from: Option<&'a str>,
    pub from_releases: bool,
}

impl Workflow<'_> {
    /// The workflow for the site at `root`. GitHub looks for it at the top of the repository.
    pub fn file(&self, root: &Path) -> NewFile {
        let prefix = fs::canonicalize(root).map(|root| Git::read(&root).prefix).unwrap_or_default();
        let top: PathBuf = prefix.matches('/').fold(root.into(), |folder, _| parent(&folder));
        // JSON is YAML, and so gives any value its quotes.
        let text = String::from_iter(self.lines())
            .replace("@BRANCHES@", &json!(default_branches(root)).to_string())
            .replace("@SITE_FOLDER@", &json!(format!("./{prefix}")).to_string())
            .replace(INSTALL_FROM, &json!(self.install_from.unwrap_or_default()).to_string());
        NewFile::new(top.join(".github").join("workflows").join("changelog-site.yml"), text)
    }

    /// The line that says where changebook is installed from.
    pub fn install_line(&self) -> usize {
        self.lines().take_while(|line| !line.contains(INSTALL_FROM)).count() + 1
    }

    fn lines(&self) -> impl Iterator<Item = &'static str> {
        let lines = TEMPLATE.split_inclusive('\n');
        let wanted = lines.filter(|line| self.from_releases || !line.starts_with('+'));
        wanted.map(|line| line.trim_start_matches('+'))
    }
}

/// The command that does at home what the workflow does before it builds.
pub fn save_releases_command(root: &Path) -> String {
    let file = shown(&root.join(SAVED_RELEASES));
    let is_plain = file.chars().all(|c| c.is_alphanumeric() || "/.-_".contains(c));
    let file = if is_plain { file } else { format!("'{}'", file.replace('\'', r"'\''")) };
    format!("gh api --paginate 'repos/{{owner}}/{{repo}}/releases' > {file}")
}

/// The folder above, spelt as shortly as is right.
fn parent(folder: &Path) -> PathBuf {
    match folder.parent() {
        Some(parent) if folder.file_name().is_some() && !folder.is_symlink() => parent.into(),
        _ => folder.join(".."),
    }
}

/// Pages deploys only from the default branch. The one that is checked out may be any other.
fn default_branches(root: &Path) -> Vec<String> {
    default_branch(root).map_or_else(|| vec!["main".into(), "master".into()], |branch| vec![branch])
}
