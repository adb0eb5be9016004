//! A release as a data file states it, with nothing to recognise.

use crate::{model::Join, version::Version};

pub struct Record {
    pub version: Option<Version>,
    pub join: Join,
    pub notes: Vec<Entry>,
}

/// One note, with its labels as the file spells them.
pub struct Entry {
    pub line: usize,
    pub markdown: String,
    pub pr: Option<u32>,
    pub pr_url: Option<String>,
    pub kinds: Vec<String>,
    pub sigs: Vec<String>,
    pub areas: Vec<String>,
    pub urgent: bool,
}
