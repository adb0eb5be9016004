//! Waits until the input may have changed.
//!
//! An event is only a reason to read the input again: the bytes decide whether anything changed.
//! So no way of saving needs a rule of its own, and polling is just reading again on a timer.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, SyncSender},
    time::{Duration, Instant},
};

use notify::{Config, ErrorKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::content::names::is_temporary;

/// A save is several events, and is taken to be over after this much silence.
const QUIET: Duration = Duration::from_millis(10);
/// Events that never pause are acted on after this long.
const PATIENCE: Duration = Duration::from_millis(250);

pub struct Watcher {
    sender: SyncSender<()>,
    changes: Receiver<()>,
    backend: Option<RecommendedWatcher>,
}

impl Watcher {
    pub fn new() -> Self {
        let (sender, changes) = mpsc::sync_channel(1);
        Self { sender, changes, backend: None }
    }

    /// Watches the entries of these folders, in place of those watched so far.
    ///
    /// It starts afresh each time, because a watch dies with a folder that is deleted or renamed.
    pub fn watch(&mut self, folders: &BTreeSet<PathBuf>) -> notify::Result<()> {
        let sender = self.sender.clone();
        let on_event = move |event: notify::Result<notify::Event>| {
            if event.map_or(true, |event| may_matter(&event)) {
                // If the channel is full, a change is already waiting to be noticed.
                let _ = sender.try_send(());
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

    /// Blocks until something has happened and settled, or nothing has for `timeout`.
    pub fn wait(&self, timeout: Duration) {
        if self.changes.recv_timeout(timeout).is_err() {
            return;
        }
        let first = Instant::now();
        while self.changes.recv_timeout(QUIET).is_ok() && first.elapsed() < PATIENCE {}
    }
}

fn may_matter(event: &notify::Event) -> bool {
    event.need_rescan() || !event.paths.iter().all(|path| is_noise(path))
}

/// Git's folder and editors' swap and backup files.
fn is_noise(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == ".git" || is_temporary(&name.to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use notify::{Event, EventKind};

    use super::*;

    fn touching(paths: &[&str]) -> Event {
        paths.iter().fold(Event::new(EventKind::Any), |event, path| event.add_path(path.into()))
    }

    #[test]
    fn an_editors_own_files_matter_only_when_renamed_to_a_real_one() {
        assert!(!may_matter(&touching(&["a/.CHANGELOG.md.swp", "a/#CHANGELOG.md#", "a/.git"])));
        assert!(may_matter(&touching(&["a/CHANGELOG.md~", "a/CHANGELOG.md"])));
    }
}
