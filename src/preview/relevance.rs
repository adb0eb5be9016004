//! How soon an event is worth reading the input again, which walks the whole repository.
//!
//! A repository is full of files that change and are not ours, such as logs. Which they are is
//! learnt from the readings that they cause in vain.

use std::{
    collections::HashSet,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use crate::{content::Inputs, format, render::Renderer};

/// After a reading in vain, doubtful changes wait. Each such reading doubles the wait.
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Written(PathBuf),
    /// It was made, renamed or removed.
    Moved(PathBuf),
    /// Events were lost.
    Unknown,
}

pub struct Relevance {
    /// The files that the site is made from. Names will do, and need no one spelling of a path.
    used: HashSet<OsString>,
    /// Files that we cannot read, and whose content has proved not to matter.
    unrelated: HashSet<PathBuf>,
    pause: Duration,
    last_in_vain: Instant,
}

impl Relevance {
    pub fn new() -> Self {
        let (used, unrelated) = Default::default();
        Self { used, unrelated, pause: Duration::ZERO, last_in_vain: Instant::now() }
    }

    /// When to read because of a change, if at all.
    pub fn due(&self, change: &Change) -> Option<Instant> {
        let now = Instant::now();
        match change {
            Change::Unknown => Some(now),
            Change::Written(path) | Change::Moved(path) if self.is_used(path) => Some(now),
            Change::Moved(path) if is_text(path) || path.is_dir() => Some(now),
            Change::Written(path) if self.unrelated.contains(path) => None,
            _ => Some(now.max(self.last_in_vain + self.pause)),
        }
    }

    /// Takes note of the files of a reading. Its attachments count only if they are published.
    pub fn learn_inputs(&mut self, inputs: &Inputs) {
        let assets = inputs.assets.iter().map(|file| &file.site_path);
        let sources = inputs.sources.iter().map(|source| &source.site_path);
        let templates = inputs.templates.iter().map(|file| PathBuf::from(&file.shown_path));
        let files = assets.chain(sources).map(|site_path| inputs.root.join(site_path));
        self.used.clear();
        files
            .chain(templates)
            .chain(inputs.origins.iter().cloned())
            .for_each(|file| self.add(&file));
    }

    pub fn learn_published(&mut self, renderer: &Renderer) {
        let inputs = &renderer.site().inputs;
        let published =
            inputs.attachments.iter().filter(|file| renderer.find(&file.path).is_some());
        published.for_each(|file| self.add(&inputs.root.join(&file.site_path)));
    }

    fn add(&mut self, file: &Path) {
        // A link is written under the name of the file that it leads to.
        let target = fs::read_link(file).and_then(|_| fs::canonicalize(file)).unwrap_or_default();
        self.used.extend([file, &target].into_iter().filter_map(Path::file_name).map(Into::into));
    }

    /// Takes note of the changes that led to a reading, and of whether it found anything new.
    pub fn learn_outcome(&mut self, changes: HashSet<Change>, was_in_vain: bool) {
        for change in changes {
            if let Change::Written(path) = change
                && !self.is_used(&path)
                && !may_be_read(&path)
            {
                self.unrelated.insert(path);
            }
        }
        if was_in_vain {
            let is_calm = self.last_in_vain.elapsed() > 2 * LONGEST_PAUSE;
            let doubled = (2 * self.pause).clamp(FIRST_PAUSE, LONGEST_PAUSE);
            self.pause = if is_calm { FIRST_PAUSE } else { doubled };
            self.last_in_vain = Instant::now();
        }
    }

    fn is_used(&self, path: &Path) -> bool {
        path.file_name().is_some_and(|name| self.used.contains(name))
    }
}

fn is_text(path: &Path) -> bool {
    let name = path.to_string_lossy();
    format::extension(&name).is_some() && !format::is_data(&name)
}

/// Whether other content could make a file count: as a changelog, or as some tool's settings.
fn may_be_read(path: &Path) -> bool {
    let is_settings = |extension| ["toml", "yaml", "yml"].iter().any(|known| extension == *known);
    let is_empty = fs::metadata(path).is_ok_and(|file| file.len() == 0);
    is_empty
        || path.extension().is_none_or(is_settings)
        || format::extension(&path.to_string_lossy()).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(path: &str) -> Change {
        Change::Written(path.into())
    }

    fn after_readings_in_vain(paths: &[&str]) -> Relevance {
        let mut relevance = Relevance::new();
        for _ in 0..10 {
            relevance.learn_outcome(paths.iter().map(|path| written(path)).collect(), true);
        }
        relevance
    }

    #[test]
    fn a_log_is_ignored_until_the_site_uses_it() {
        let mut relevance = after_readings_in_vain(&["a/server.log"]);
        assert_eq!(relevance.due(&written("a/server.log")), None);
        relevance.used.insert("server.log".into());
        assert!(relevance.due(&written("a/server.log")).unwrap() <= Instant::now());
    }

    #[test]
    fn what_may_yet_count_only_waits_and_a_new_page_does_not() {
        let paths = ["notes.md", "log.txt", "NEWS", ".gitignore", "pyproject.toml"];
        let relevance = after_readings_in_vain(&paths);
        let after_the_pause = relevance.last_in_vain + LONGEST_PAUSE;
        for change in paths.map(written).into_iter().chain([Change::Moved("a.o".into())]) {
            assert!(relevance.due(&change).unwrap() >= after_the_pause);
        }
        assert!(relevance.due(&Change::Moved("new.md".into())).unwrap() <= Instant::now());
    }
}
