//! The way in for `fuzz/`. It exists only while fuzzing.

use std::sync::Arc;

pub use crate::format::invariants::{check_rdoc, check_rst, check_text};
use crate::{
    content::{FoundAs, Inputs, Source},
    history::{File, History, Upgrade},
    parse::parse,
};

/// Reads any text as a changelog or as structured notes, and compares its first and last release.
pub fn read(text: &str) {
    let name = if text.starts_with('{') { "release-notes-1.0.json" } else { "CHANGELOG.md" };
    let (source, inputs) = (Source::of(name, FoundAs::Given, text), Inputs::default());
    let Ok(parsed) = parse(&source, &inputs.config) else { return };
    let file = File { source: Arc::new(source), parsed: Arc::new(parsed), package: String::new() };
    let Ok(history) = History::new(vec![file], &inputs) else { return };
    for id in history.notes.ids() {
        let html = &history.note(id).html;
        assert!(!html.markup.to_lowercase().contains("<script"));
        assert!(html.marks.iter().all(|(at, _)| html.markup.is_char_boundary(*at)));
    }
    for package in &history.packages {
        Upgrade::new(&history, Some(package.releases.end - 1), package.releases.start);
    }
}
