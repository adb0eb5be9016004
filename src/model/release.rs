//! One version's part of a changelog.

use std::ops::Range;

use jiff::civil::Date;
use serde::Serialize;

use super::{Html, Kind, Note};
use crate::version::Version;

#[derive(Debug, Default)]
pub struct Release {
    /// `None` for changes that have no version yet.
    pub version: Option<Version>,
    /// The package that a tag such as `core-v1.2.0` names.
    pub package: Option<String>,
    /// The heading's words without its date.
    pub title: String,
    pub line: usize,
    pub date: Option<Date>,
    pub date_as_written: Option<String>,
    /// Where the heading links to, usually a comparison.
    pub link: Option<String>,
    /// The version that the notes say they start from.
    pub since: Option<Version>,
    pub yanked: bool,
    pub draft: bool,
    pub join: Join,
    /// The anchor that GitHub gives the heading, which other files may link to.
    pub source_anchor: String,
    pub sections: Vec<Section>,
    pub notes: Vec<Note>,
    pub dependencies: Vec<Dependency>,
    pub advisories: Vec<Advisory>,
}

impl Release {
    /// The version as URLs and JSON spell it.
    pub fn name(&self) -> &str {
        self.version.as_ref().map_or("unreleased", Version::as_str)
    }
}

/// What becomes of a release when another file has one of the same version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Join {
    /// The two share a page, with a warning.
    #[default]
    Alone,
    /// It follows the other on their page.
    #[expect(dead_code, reason = "no format appends yet")]
    Appends,
    /// It adds SIGs, areas and urgency to the other's notes of the same PR, and is not shown.
    Annotates,
}

/// A heading and what follows it, up to the next heading of any level.
#[derive(Debug, Default)]
pub struct Section {
    pub heading: Option<Heading>,
    pub blocks: Vec<Block>,
    pub kind: Option<Kind>,
    pub urgent: bool,
    pub fold: Option<Fold>,
}

impl Section {
    pub fn prose(&self) -> impl Iterator<Item = &Prose> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Prose(prose) => Some(prose),
            Block::Notes(_) => None,
        })
    }

    /// The places of this section's notes in the release.
    pub fn notes(&self) -> impl Iterator<Item = usize> {
        self.blocks.iter().flat_map(|block| match block {
            Block::Prose(_) => 0..0,
            Block::Notes(notes) => notes.clone(),
        })
    }
}

#[derive(Debug, Default)]
pub struct Heading {
    /// How many headings enclose this one.
    pub depth: usize,
    pub anchor: String,
    /// The anchor that GitHub gives it, which links in the source use.
    pub source_anchor: String,
    pub text: String,
    pub html: Html,
}

#[derive(Debug)]
pub enum Block {
    Prose(Prose),
    /// A run of the release's notes.
    Notes(Range<usize>),
}

/// Markdown that is not a note.
#[derive(Debug, Default)]
pub struct Prose {
    pub line: usize,
    pub html: Html,
    pub text: String,
    pub markdown: String,
}

/// Reference matter that a page shows only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fold {
    Downloads,
    Dependencies,
}

/// A module that was added (no `from`), removed (no `to`) or moved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Dependency {
    pub name: String,
    pub from: Option<String>,
    pub to: Option<String>,
}

/// A release's account of a vulnerability that it fixes.
#[derive(Debug, Default)]
pub struct Advisory {
    pub cve: String,
    pub title: Option<String>,
    /// The anchor of its heading or note.
    pub anchor: String,
    /// The release's sections that describe it; none if a note does.
    pub sections: Range<usize>,
    pub rating: Option<String>,
    pub affected: Vec<VersionRange>,
    pub fixed: Vec<Version>,
}

/// Versions from `first` to `last`, both included. A `last` of `1.21` means all of `1.21.x`.
#[derive(Clone, Debug, PartialEq)]
pub struct VersionRange {
    pub first: Option<Version>,
    pub last: Version,
}

impl VersionRange {
    pub fn contains(&self, version: &Version) -> bool {
        // The pre-releases of an affected x.y.0 hold the same code.
        let reaches = |first: &Version| version >= first || version.same_numbers(first);
        self.first.as_ref().is_none_or(reaches) && version.is_within(&self.last)
    }
}
