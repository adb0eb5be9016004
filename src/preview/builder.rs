//! Keeps the site that is shown equal to its input.

use std::{
    collections::{BTreeSet, HashSet},
    path::PathBuf,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use super::{
    Event, Report,
    relevance::Relevance,
    shown::{Edition, Latest},
    watch::Watcher,
};
use crate::{
    content::{Fingerprint, Inputs},
    diagnostic::{Code, Diagnostic, Result},
    pipeline::Pipeline,
};

const POLL_INTERVAL: Duration = Duration::from_millis(500);

pub struct Builder {
    pipeline: Pipeline,
    latest: Arc<Latest>,
    report: Report,
    /// How the last reading came out. One that comes out the same changes nothing.
    last_reading: Option<Result<Fingerprint>>,
    /// The folders that the last good reading looked in.
    folders: BTreeSet<PathBuf>,
    relevance: Relevance,
}

impl Builder {
    /// Makes the first build. Fails if the path seems wrong, since no edit would mend that.
    pub fn start(pipeline: Pipeline, latest: Arc<Latest>, report: Report) -> Result<Self> {
        let mut builder = Self {
            pipeline,
            latest,
            report,
            last_reading: None,
            folders: BTreeSet::new(),
            relevance: Relevance::new(),
        };
        let started = Instant::now();
        let inputs = builder.read().expect("the first reading is new");
        let is_a_site = inputs.as_ref().is_ok_and(|inputs| inputs.config_file.is_some());
        match builder.build(inputs) {
            Err(error)
                if matches!(error.code, Code::Input | Code::NothingToPublish) && !is_a_site =>
            {
                return Err(error);
            }
            build => builder.show(build, started),
        }
        Ok(builder)
    }

    pub fn follow(mut self, poll: bool) -> ! {
        if !poll {
            let reason = self.follow_events();
            (self.report)(Event::Polling(&reason.to_string()));
        }
        loop {
            thread::sleep(POLL_INTERVAL);
            self.refresh();
        }
    }

    fn follow_events(&mut self) -> notify::Error {
        let mut watcher = Watcher::new();
        let mut changes = HashSet::new();
        loop {
            // Watching comes before reading, so that no change can fall between the two.
            let watched = self.folders.clone();
            if let Err(error) = watcher.watch(&watched) {
                return error;
            }
            let was_in_vain = !self.refresh();
            let relevance = &mut self.relevance;
            if let Some(edition) = self.latest.get().current {
                relevance.learn_published(&edition.renderer);
            }
            relevance.learn_outcome(changes, was_in_vain);
            changes = match self.last_reading {
                Some(Ok(_)) if self.folders.is_subset(&watched) => watcher.wait(relevance, None),
                Some(Ok(_)) => HashSet::new(),
                // A reading that failed cannot say in which folder the remedy will appear.
                _ => watcher.wait(relevance, Some(Instant::now() + POLL_INTERVAL)),
            }
        }
    }

    /// Whether the input had changed.
    fn refresh(&mut self) -> bool {
        let started = Instant::now();
        let Some(inputs) = self.read() else { return false };
        let build = self.build(inputs);
        self.show(build, started);
        true
    }

    /// The input, unless it is the same as last time.
    fn read(&mut self) -> Option<Result<Inputs>> {
        let inputs = self.pipeline.read();
        if let Ok(inputs) = &inputs {
            self.folders = inputs.folders();
            self.relevance.learn_inputs(inputs);
        }
        let reading = Some(inputs.as_ref().map(Inputs::fingerprint).map_err(Diagnostic::clone));
        let is_new = reading != self.last_reading;
        self.last_reading = reading;
        is_new.then_some(inputs)
    }

    fn build(&mut self, inputs: Result<Inputs>) -> Result<Edition> {
        let inputs = inputs?;
        let fingerprint = inputs.fingerprint();
        Ok(Edition::new(self.pipeline.renderer(inputs)?, fingerprint))
    }

    fn show(&self, build: Result<Edition>, started: Instant) {
        let before = self.latest.get();
        let failure = build.as_ref().err().cloned();
        let after = before.after(build);
        self.latest.set(after.clone());
        if let Some(error) = failure {
            return (self.report)(Event::Failed(&error));
        }
        // A warning that an edit has only moved to another line is not news.
        fn gist(warning: &Diagnostic) -> (&Option<String>, &str) {
            (&warning.file, &warning.message)
        }
        let known: BTreeSet<_> = before.warnings().iter().map(gist).collect();
        let fresh = after.warnings().iter().filter(|warning| !known.contains(&gist(warning)));
        let new_warnings: Vec<Diagnostic> = fresh.cloned().collect();
        (self.report)(Event::Built { elapsed: started.elapsed(), new_warnings: &new_warnings });
    }
}
