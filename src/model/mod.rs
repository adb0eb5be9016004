//! What a changelog says, free of how it was written and of where it will be shown.

mod html;
mod kind;
mod note;
mod page;
mod release;
mod repository;

use std::sync::Arc;

pub use html::{Html, Mark, Target};
pub use kind::Kind;
pub use note::{Action, Link, Note, SigSource, Tag};
pub use page::{Label, NavEntry, NavTarget, Page, Unsupported};
pub use release::{
    Advisory, Block, Dependency, Download, Fold, Heading, Join, Notice, Prose, Release, Section,
    VersionRange,
};
pub use repository::Repository;

/// One changelog file.
#[derive(Clone, Debug, Default)]
pub struct Changelog {
    /// The file's first heading, if it stands before any release.
    pub title: Option<String>,
    /// What stands before the first release.
    pub preamble: Option<Prose>,
    pub releases: Vec<Arc<Release>>,
    /// Whether a release that names a package is of that one, even if no other is named.
    pub has_packages: bool,
    /// Each `#anchor` that the file has on GitHub, and its line.
    pub link_targets: Vec<(String, usize)>,
    /// The weight of the links to each repository.
    pub repositories: Vec<(Repository, usize)>,
}

impl Changelog {
    /// A link in a trailer or release heading counts as this many in the text.
    pub const WEIGHT_OF_OWN_LINK: usize = 3;
}

/// What a file turned out to be.
#[derive(Debug)]
pub enum Document {
    Changelog(Changelog),
    Page(Page),
}
