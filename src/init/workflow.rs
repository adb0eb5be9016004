//! The GitHub Actions workflow that publishes a site to Pages.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::json;

use super::NewFile;
use crate::content::{Git, default_branch};

const TEMPLATE: &str = include_str!("workflow.yml");
const INSTALL_FROM: &str = "@INSTALL_FROM@";

/// The workflow for the site at `root`. GitHub looks for it at the top of the repository.
pub fn file(root: &Path, install_from: Option<&str>) -> NewFile {
    let prefix = fs::canonicalize(root).map(|root| Git::read(&root).prefix).unwrap_or_default();
    let top: PathBuf = prefix.matches('/').fold(root.into(), |folder, _| parent(&folder));
    // JSON is YAML, and so gives any value its quotes.
    let text = TEMPLATE
        .replace("@BRANCHES@", &json!(default_branches(root)).to_string())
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
fn default_branches(root: &Path) -> Vec<String> {
    default_branch(root).map_or_else(|| vec!["main".into(), "master".into()], |branch| vec![branch])
}
