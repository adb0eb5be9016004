//! A release as a data file states it, with nothing to recognise.

use jiff::civil::Date;

use crate::{
    diagnostic::{Code, Diagnostic},
    model::{Download, Link},
    version::Version,
};

pub enum Record {
    Notes(Notes),
    Published(Published),
}

/// A release whose notes come already cut and labelled.
pub struct Notes {
    pub version: Option<Version>,
    pub entries: Vec<Entry>,
}

/// One note, with its labels as the file spells them.
pub struct Entry {
    pub line: usize,
    pub markdown: String,
    pub pr: Option<u32>,
    pub pr_url: Option<String>,
    pub kind: Option<String>,
    pub sigs: Vec<String>,
    pub areas: Vec<String>,
    pub urgent: bool,
    /// Pages that tell more, such as a KEP.
    pub documents: Vec<Link>,
}

/// A release on GitHub, Gitea or GitLab.
pub struct Published {
    pub line: usize,
    pub tag: String,
    pub title: String,
    pub date: Option<Date>,
    /// Markdown.
    pub body: String,
    pub is_prerelease: bool,
    /// Announced for a later date.
    pub is_upcoming: bool,
    /// The URL of its page there.
    pub page: Option<String>,
    pub downloads: Vec<Download>,
}

/// `first_line` is that of the JSON in which the error counts its lines.
pub fn unreadable_json(error: &serde_json::Error, first_line: usize, remedy: &str) -> Diagnostic {
    let cause = error.to_string();
    let message =
        format!("cannot read this JSON: {}", cause.split(" at line").next().unwrap_or_default());
    Diagnostic::new(Code::Input, message, remedy)
        .at_line(first_line + error.line().saturating_sub(1))
}
