//! Lists the files below a folder, without leaving the site.

use std::{
    cell::LazyCell,
    fs,
    path::{Path, PathBuf},
};

use ignore::gitignore::Gitignore;
use walkdir::{DirEntry, WalkDir};

use super::{Inputs, decode, git, names, privacy::Privacy};
use crate::diagnostic::{Code, Diagnostic, Result};

/// Folders of a repository that are too large to be worth listing, and never hold its changelog.
const NEVER_LISTED: &[&str] =
    &["node_modules", "target", "vendor", "third_party", "testdata", "fixtures"];
/// Marks a folder that `build` wrote.
pub const OUTPUT_MARK: &str = ".changebook";

pub struct Root {
    pub folder: PathBuf,
    pub canonical: PathBuf,
}

impl Root {
    pub fn new(folder: PathBuf) -> Result<Self> {
        let canonical = fs::canonicalize(&folder).map_err(|e| decode::unreadable(&folder, &e))?;
        Ok(Self { folder, canonical })
    }

    pub fn file(&self, site_path: &str) -> PathBuf {
        if site_path.is_empty() { self.folder.clone() } else { self.folder.join(site_path) }
    }

    /// The nearest folder name that says more than "docs" or "changelog".
    pub fn project_name(&self) -> String {
        let names = self.canonical.iter().rev().map(|name| name.to_string_lossy());
        let mut names = names.filter(|name| !names::is_changelog_folder(name) && name != "docs");
        names.next().unwrap_or_default().into_owned()
    }

    pub fn is_changelog_folder(&self) -> bool {
        self.canonical
            .file_name()
            .is_some_and(|name| names::is_changelog_folder(&name.to_string_lossy()))
    }
}

pub struct Found {
    pub file: PathBuf,
    /// From the folder that was walked, and from the site's root.
    pub path: String,
    pub site_path: String,
    /// The site path of the file that it is a symbolic link to.
    pub link_target: Option<String>,
    /// Whether git ignores it, or what it is a link to.
    pub is_ignored: bool,
}

impl Found {
    pub fn new(file: PathBuf, site_path: String) -> Self {
        Self { file, path: site_path.clone(), site_path, link_target: None, is_ignored: false }
    }

    /// Packages are named from the site's root, wherever the search began.
    pub fn named_from_root(self) -> Self {
        Self { path: self.site_path.clone(), ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Someone's repository, in which most is not ours: links to folders are not followed.
    Repository,
    Content,
    /// Templates and static files, where `vendor` and `.well-known` are meant.
    Theme,
}

pub fn files(root: &Root, folder: &str, scope: Scope, inputs: &mut Inputs) -> Result<Vec<Found>> {
    let Inputs { warnings, visited, .. } = inputs;
    let start = root.file(folder);
    let is_named_outright = folder.starts_with("..");
    let bounds = match is_named_outright {
        true => Root::new(start.clone())?.canonical,
        false => root.canonical.clone(),
    };
    let mut privacy = Privacy::new(&root.canonical);
    let mut found = Vec::new();
    let mut ignores: Vec<(usize, Gitignore)> = Vec::new();
    let tracked = LazyCell::new(|| git::tracked_though_ignored(&start));
    let is_tracked_changelog = |entry: &DirEntry| {
        entry.file_type().is_file()
            && names::is_changelog_file(&entry.file_name().to_string_lossy())
            && tracked.contains(&with_slashes(entry.relative_path()))
    };
    let mut entries = WalkDir::new(&start)
        .follow_links(scope != Scope::Repository)
        .sort_by_file_name()
        .into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                warnings.push(unwalkable(&error, &start));
                continue;
            }
        };
        let is_folder = entry.file_type().is_dir() || entry.depth() == 0;
        ignores.retain(|(depth, _)| *depth < entry.depth());
        let is_ignored = || {
            let mut verdicts =
                ignores.iter().rev().map(|(_, rules)| rules.matched(entry.path(), is_folder));
            verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
                && !is_tracked_changelog(&entry)
        };
        let is_wanted = entry.depth() == 0 || !(is_passed_over(&entry, scope) || is_ignored());
        if !is_wanted || !stays_within(&entry, &bounds, &privacy, scope, warnings) {
            if is_folder {
                entries.skip_current_dir();
            }
        } else if is_folder {
            visited.push(entry.path().into());
            let rules = entry.path().join(".gitignore");
            if scope == Scope::Repository && rules.is_file() {
                ignores.push((entry.depth(), Gitignore::new(rules).0));
            }
        } else if entry.file_type().is_file() || entry.path().is_file() {
            if entry.path_is_symlink() {
                visited.push(entry.path().into());
            }
            let path = with_slashes(entry.relative_path());
            let site_path =
                if folder.is_empty() { path.clone() } else { format!("{folder}/{path}") };
            // In a repository, what git ignores is not even listed, unless a link leads to it.
            let real = (entry.path_is_symlink() || scope == Scope::Content)
                .then(|| fs::canonicalize(entry.path()).ok())
                .flatten();
            let is_ignored = real.as_ref().is_some_and(|real| privacy.is_ignored(real));
            let target = real.as_ref().filter(|_| entry.path_is_symlink());
            let link_target = target
                .and_then(|real| Some(with_slashes(real.strip_prefix(&root.canonical).ok()?)));
            found.push(Found { file: entry.into_path(), path, site_path, link_target, is_ignored });
        }
    }
    Ok(found)
}

fn with_slashes(path: &Path) -> String {
    path.iter().map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn is_passed_over(entry: &DirEntry, scope: Scope) -> bool {
    let name = entry.file_name().to_string_lossy();
    let (is_meant, is_foreign) = match scope {
        Scope::Repository => (name == ".github", NEVER_LISTED.contains(&&*name)),
        Scope::Content => (false, name == "node_modules"),
        Scope::Theme => (name == ".well-known", false),
    };
    let is_hidden = name.starts_with('.') && !is_meant;
    is_hidden
        || names::is_temporary(&name)
        || (entry.file_type().is_dir() && (is_foreign || entry.path().join(OUTPUT_MARK).exists()))
}

/// Whether an entry is no link out of the site or to a hidden file, through which anything could be published.
fn stays_within(
    entry: &DirEntry,
    bounds: &Path,
    privacy: &Privacy,
    scope: Scope,
    warnings: &mut Vec<Diagnostic>,
) -> bool {
    if !entry.path_is_symlink() && entry.depth() > 0 {
        return true;
    }
    let problem = match fs::canonicalize(entry.path()) {
        Ok(target)
            if entry.path_is_symlink()
                && entry.depth() > 0
                && target.starts_with(bounds)
                && privacy.is_hidden(&target) =>
        {
            "this link leads to a hidden file, so it is not published".to_owned()
        }
        Ok(target) if target.starts_with(bounds) => return true,
        Ok(_) => "this link leads out of the site, so it is not published".to_owned(),
        Err(error) => format!("this link leads nowhere: {error}"),
    };
    if scope != Scope::Repository || names::is_changelog_file(&entry.file_name().to_string_lossy())
    {
        let remedy = "replace the link with a copy of what it should lead to";
        warnings.push(
            Diagnostic::new(Code::SkippedFile, problem, remedy)
                .in_file(decode::shown(entry.path())),
        );
    }
    false
}

fn unwalkable(error: &walkdir::Error, start: &Path) -> Diagnostic {
    let problem = match error.io_error() {
        Some(cause) => Diagnostic::new(
            Code::SkippedFile,
            format!("cannot read it: {cause}"),
            "mend or remove it",
        ),
        None => Diagnostic::new(
            Code::SkippedFile,
            "this link loops back to a folder above it",
            "remove the link",
        ),
    };
    problem.in_file(decode::shown(error.path().unwrap_or(start)))
}
