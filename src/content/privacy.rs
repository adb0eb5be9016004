//! Which files their owner keeps out of sight: the hidden ones, and those that git ignores.

use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;
use rustc_hash::FxHashMap;

/// Folders that start with a dot and are meant to be seen.
const OPEN_FOLDERS: &[&str] = &[".well-known", ".github"];

/// All paths here are canonical, so that a symbolic link is judged by what it leads to.
pub struct Privacy<'a> {
    root: &'a Path,
    /// The top of the repository, from which .gitignore files count.
    top: &'a Path,
    rules: FxHashMap<PathBuf, Gitignore>,
}

impl<'a> Privacy<'a> {
    pub fn new(root: &'a Path) -> Self {
        let top = root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root);
        Self { root, top, rules: FxHashMap::default() }
    }

    pub fn is_hidden(&self, file: &Path) -> bool {
        let mut names = self.below_root(file).filter_map(|path| path.file_name()?.to_str());
        names.any(|name| name.starts_with('.') && !OPEN_FOLDERS.contains(&name))
    }

    pub fn is_ignored(&mut self, file: &Path) -> bool {
        let top = self.top;
        self.below_root(file).any(|path| {
            let folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(top));
            let mut verdicts = folders.map(|folder| {
                let rules = self.rules.entry(folder.into());
                let rules = rules.or_insert_with(|| rules_in(folder));
                rules.matched(path, path != file).map(drop)
            });
            verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
        })
    }

    /// A file and the folders above it, short of the site's root and those above that.
    fn below_root<'f>(&self, file: &'f Path) -> impl Iterator<Item = &'f Path> + use<'a, 'f> {
        let root = self.root;
        file.ancestors().take_while(move |path| !root.starts_with(path))
    }
}

fn rules_in(folder: &Path) -> Gitignore {
    let file = folder.join(".gitignore");
    if file.is_file() { Gitignore::new(file).0 } else { Gitignore::empty() }
}
