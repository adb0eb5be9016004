//! Waits until the input may have changed.
//!
//! An event is only a reason to read the input again: the bytes decide whether anything changed.
//! So no way of saving needs a rule of its own, and polling is just reading again on a timer.

use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, Instant},
};

use notify::{
    Config, ErrorKind, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _,
    event::ModifyKind,
};

use super::relevance::{Change, Relevance};
use crate::content::names::is_temporary;

/// A save is several events, and is taken to be over after this much silence.
const QUIET: Duration = Duration::from_millis(10);
/// Events that never pause are acted on after this long.
const PATIENCE: Duration = Duration::from_millis(250);

pub struct Watcher {
    sender: Sender<Change>,
    changes: Receiver<Change>,
    backend: Option<RecommendedWatcher>,
}

impl Watcher {
    pub fn new() -> Self {
        let (sender, changes) = mpsc::channel();
        Self { sender, changes, backend: None }
    }

    /// Watches the entries of these folders, in place of those watched so far.
    ///
    /// It starts afresh each time, because a watch dies with a folder that is deleted or renamed.
    pub fn watch(&mut self, folders: &BTreeSet<PathBuf>) -> notify::Result<()> {
        let sender = self.sender.clone();
        let on_event = move |event: notify::Result<notify::Event>| {
            for change in event.map_or(vec![Change::Unknown], changes_of) {
                // Nobody listens once the builder has turned to polling.
                let _ = sender.send(change);
            }
        };
        // Without the mask, our own reading would count as an event.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let mut backend = RecommendedWatcher::new(on_event, config)?;
        for folder in folders {
            match backend.watch(folder, RecursiveMode::NonRecursive) {
                // Its parent tells us when it is back.
                Err(error) if matches!(error.kind, ErrorKind::PathNotFound) => {}
                outcome => outcome?,
            }
        }
        self.backend = Some(backend);
        Ok(())
    }

    /// Blocks until a change is due and has settled, or until `latest`. Returns the changes.
    pub fn wait(&self, relevance: &Relevance, latest: Option<Instant>) -> HashSet<Change> {
        let (mut changes, mut due, mut last) = (HashSet::new(), latest, Instant::now());
        loop {
            let end = due.map(|due| (last + QUIET).clamp(due, due + PATIENCE));
            let left =
                end.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
            if left.is_zero() {
                return changes;
            }
            if let Ok(change) = self.changes.recv_timeout(left)
                && let Some(at) = relevance.due(&change)
            {
                (due, last) = (Some(due.map_or(at, |due| due.min(at))), Instant::now());
                changes.insert(change);
            }
        }
    }
}

fn changes_of(event: notify::Event) -> Vec<Change> {
    if event.need_rescan() {
        return vec![Change::Unknown];
    }
    let is_write =
        matches!(event.kind, EventKind::Modify(how) if !matches!(how, ModifyKind::Name(_)));
    let paths = event.paths.into_iter().filter(|path| !is_noise(path));
    paths.map(if is_write { Change::Written } else { Change::Moved }).collect()
}

/// Git's folder and editors' swap and backup files.
fn is_noise(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == ".git" || is_temporary(&name.to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use notify::Event;

    use super::*;

    fn touching(paths: &[&str]) -> Event {
        paths.iter().fold(Event::new(EventKind::Any), |event, path| event.add_path(path.into()))
    }

    #[test]
    fn an_editors_own_files_matter_only_when_renamed_to_a_real_one() {
        assert_eq!(
            changes_of(touching(&["a/.CHANGELOG.md.swp", "a/#CHANGELOG.md#", "a/.git"])),
            []
        );
        let renamed = touching(&["a/CHANGELOG.md~", "a/CHANGELOG.md"]);
        assert_eq!(changes_of(renamed), [Change::Moved("a/CHANGELOG.md".into())]);
    }
}
