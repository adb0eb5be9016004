//! The history and upgrade reports as JSON, CSV, Markdown and plain text.

mod csv;
mod filter;
pub mod json;
mod markdown;
mod names;
pub mod report;

pub use self::{csv::csv, filter::Filter, markdown::markdown};
use crate::history::{NoteId, ReleaseId};

/// A release, and those of its notes that were asked for.
pub struct Selected {
    pub release: ReleaseId,
    pub notes: Vec<NoteId>,
}

/// Text that cannot move a terminal's cursor or change its colours.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() && c != '\n' && c != '\t' { '\u{fffd}' } else { c })
        .collect()
}
