//! The GitHub Actions workflow that publishes a site to Pages.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::json;

use super::NewFile;
use crate::content::Git;

const TEMPLATE: &str = include_str!("workflow.yml");
const INSTALL_FROM: &str = "@INSTALL_FROM@";

/// The workflow for the site at `root`. GitHub looks for it at the top of the repository.
pub fn file(root: &Path, install_from: Option<&str>) -> NewFile {
    let prefix = fs::canonicalize(root).map(|root| Git::read(&root).prefix).unwrap_or_default();
    let top: PathBuf = prefix.matches('/').fold(root.into(), |folder, _| parent(&folder));
    // JSON is YAML, and so gives any value its quotes.
    let text = TEMPLATE
        .replace("@BRANCHES@", &json!(default_branches(&top)).to_string())
        .replace("@SITE_FOLDER@", &json!(format!("./{prefix}")).to_string())
        .replace(INSTALL_FROM, &json!(install_from.unwrap_or_default()).to_string());
    NewFile::new(top.join(".github").join("workflows").join("changelog-site.yml"), text)
}

/// The line of the workflow that says where changebook is installed from.
pub fn install_line() -> usize {
    TEMPLATE.lines().take_while(|line| !line.contains(INSTALL_FROM)).count() + 1
}

/// The folder above, spelt as shortly as is right.
fn parent(folder: &Path) -> PathBuf {
    match folder.parent() {
        Some(parent) if folder.file_name().is_some() && !folder.is_symlink() => parent.into(),
        _ => folder.join(".."),
    }
}

/// Pages deploys only from the default branch. The one that is checked out may be any other.
fn default_branches(top: &Path) -> Vec<String> {
    let head = fs::read_to_string(top.join(".git/refs/remotes/origin/HEAD")).unwrap_or_default();
    match head.trim().strip_prefix("ref: refs/remotes/origin/") {
        Some(branch) => vec![branch.into()],
        None => vec!["main".into(), "master".into()],
    }
}
