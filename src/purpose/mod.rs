//! What each file is for, decided once, from all the candidates together.
//!
//! `content` has picked the candidates, and `parse` has read each as if it were a changelog. The
//! rules run in order, and the first to settle a file has the last word. One that only doubts a
//! file leaves it to the later rules.

mod articles;
mod bilingual;
mod copies;
mod digests;
mod drafts;
mod fragments;
mod histories;
mod known;
mod later_tags;
mod logs;
mod lookalikes;
mod missed_releases;
mod moved;
mod nothing;
mod outliers;
mod overviews;
mod packaging;
mod pages;
mod passed_over;
mod repeats;
mod shipped;
mod single_releases;
mod stages;
mod stores;
mod strangers;
mod tagged_days;
mod tags;
mod translations;
mod unclaimed;
mod unread;
mod unshipped;

use std::sync::Arc;

pub use known::ByPrecedence;
pub use nothing::nothing_to_publish;
use serde::Serialize;

use crate::{
    content::{
        FoundAs, Inputs, Source,
        names::{self, Name, Says},
    },
    diagnostic::Diagnostic,
    model::{Changelog, Document, Release},
    parse::Parsed,
    version::Version,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    Changelog,
    Fragment,
    Post,
    Page,
}

/// A file that may be part of the site.
pub struct Candidate {
    pub source: Arc<Source>,
    /// The file read as a changelog, less what another file says already.
    pub parsed: Arc<Parsed>,
    /// The folder or name that stands for its package; empty for the root's.
    pub package: String,
    /// `None` for a file that is left out.
    pub purpose: Option<Purpose>,
    pub reason: String,
    /// Where the site may be wrong about this file's releases.
    pub warnings: Vec<Diagnostic>,
    name: Name,
    is_settled: bool,
}

pub fn decide(candidates: &mut [Candidate], inputs: &Inputs) {
    let tags = tags::Tags::of(inputs);
    unread::rule(candidates);
    pages::sure(candidates, inputs);
    fragments::rule(candidates);
    translations::rule(candidates, inputs);
    bilingual::rule(candidates, inputs);
    copies::rule(candidates);
    digests::rule(candidates);
    articles::rule(candidates);
    overviews::rule(candidates);
    packaging::rule(candidates);
    stages::rule(candidates, &tags);
    shipped::rule(candidates, inputs, &tags);
    strangers::leave_out(candidates, inputs, &tags);
    outliers::rule(candidates, inputs, &tags);
    histories::rule(candidates, inputs, &tags);
    single_releases::rule(candidates, inputs, &tags);
    stores::rule(candidates, inputs, &tags);
    moved::rule(candidates, inputs);
    drafts::rule(candidates, inputs);
    pages::rule(candidates, inputs);
    // The rest take no file and leave none out, and so see the same packages.
    let packages = known::Packages::of(candidates);
    passed_over::rule(candidates, &packages, &tags);
    unclaimed::rule(candidates, inputs, &packages, &tags);
    missed_releases::rule(candidates, &packages, &tags);
    later_tags::rule(candidates, inputs, &packages, &tags);
    tagged_days::rule(candidates, &tags);
    logs::warn_of_unannounced(candidates, &tags);
    shipped::warn_of_tagged_draft(candidates, &tags);
    unshipped::rule(candidates, inputs, &packages, &tags);
}

impl Candidate {
    pub fn new(source: Arc<Source>, parsed: Arc<Parsed>) -> Self {
        let name = Name::of_path(&source.path);
        let is_placed = name.says >= Says::Perhaps
            || name.is_vague()
            || names::is_in_changelog_folder(&source.path);
        Self {
            package: if is_placed { names::package_folder(&source.path) } else { String::new() },
            purpose: None,
            reason: "it has no release headings".into(),
            warnings: Vec::new(),
            is_settled: false,
            name,
            source,
            parsed,
        }
    }

    pub fn releases(&self) -> &[Arc<Release>] {
        self.changelog().map_or(&[], |changelog| &changelog.releases)
    }

    fn changelog(&self) -> Option<&Changelog> {
        match &self.parsed.document {
            Document::Changelog(changelog) => Some(changelog),
            Document::Page(_) => None,
        }
    }

    fn title(&self) -> Option<&str> {
        self.changelog()?.title.as_deref()
    }

    fn versions(&self) -> impl Iterator<Item = &Version> {
        self.releases().iter().filter_map(|release| release.version.as_ref())
    }

    fn has_only_dates(&self) -> bool {
        self.versions().all(Version::is_day)
    }

    fn is_given(&self) -> bool {
        self.source.found_as == FoundAs::Given
    }

    fn is_in_docs(&self) -> bool {
        names::folders(&self.source.site_path).any(names::is_docs_folder)
    }

    fn is_for_a_store(&self) -> bool {
        let path = &self.source.site_path;
        !self.is_given()
            && (names::BuildNotes::of(path).is_some() || names::is_feed_for_a_store(path))
    }

    fn may_be_generated(&self) -> bool {
        ["html", "entries"].contains(&self.source.format.name)
    }

    fn is_readme(&self) -> bool {
        self.source.stem().eq_ignore_ascii_case("readme")
    }

    fn is_changelog(&self) -> bool {
        self.purpose == Some(Purpose::Changelog)
    }

    fn is_open(&self) -> bool {
        !self.is_settled
    }

    /// Changes a copy of what was parsed, since the cache keeps the original.
    fn revise(&mut self, change: impl FnOnce(&mut Changelog)) {
        if let Some(mut changelog) = self.changelog().cloned() {
            change(&mut changelog);
            self.parsed = Arc::new(Parsed {
                document: Document::Changelog(changelog),
                evidence: self.parsed.evidence,
                warnings: self.parsed.warnings.clone(),
            });
        }
    }

    fn warn(&mut self, line: usize, warning: Diagnostic) {
        self.warnings.push(warning.in_file(&self.source.shown_path).at_line(line));
    }

    /// Gives the file its purpose, unless an earlier rule has settled it.
    fn take_as(&mut self, purpose: Purpose, reason: impl Into<String>) {
        self.settle(Some(purpose), reason.into());
    }

    /// Leaves the file out of the site, unless an earlier rule has settled it.
    fn leave_out(&mut self, reason: impl Into<String>) {
        self.settle(None, reason.into());
    }

    /// Says why the file is left out, should no later rule take it.
    fn doubt(&mut self, reason: impl Into<String>) {
        if self.is_open() {
            self.reason = reason.into();
        }
    }

    fn settle(&mut self, purpose: Option<Purpose>, reason: String) {
        if self.is_open() {
            (self.purpose, self.reason, self.is_settled) = (purpose, reason, true);
        }
    }
}
