//! The way in for `fuzz/`. It exists only while fuzzing, and in tests so that it keeps compiling.

use std::sync::Arc;

pub use crate::format::invariants::{
    check_entries, check_html, check_rdoc, check_rst, check_text, check_xml,
};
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
    for package in history.packages.iter() {
        Upgrade::new(&history, package.releases.clone().next_back(), package.releases.start);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(128))]

        #[test]
        fn no_note_holds_a_script(text in r"(\n## [12]\.[01]\n|\n- |<script>|[`<>\[\]()é a]){0,40}") {
            super::read(&text);
        }
    }
}
