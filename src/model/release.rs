//! One version's part of a changelog.

use std::ops::Range;

use jiff::civil::Date;
use serde::Serialize;

use super::{Html, Kind, Note};
use crate::version::Version;

#[derive(Clone, Debug, Default)]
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
    /// Marked as a pre-release where it was published, whatever its version says.
    pub prerelease: bool,
    /// An article, whose one note only stands for it in indexes.
    pub is_post: bool,
    /// The git tag that it was published under.
    pub tag: Option<String>,
    pub downloads: Vec<Download>,
    pub join: Join,
    /// The anchor that GitHub gives the heading, which other files may link to.
    pub source_anchor: String,
    pub sections: Vec<Section>,
    pub notes: Vec<Note>,
    pub dependencies: Vec<Dependency>,
    pub advisories: Vec<Advisory>,
    /// In the order of their sections.
    pub notices: Vec<Notice>,
}

impl Release {
    /// The version as URLs and JSON spell it.
    pub fn name(&self) -> &str {
        self.version.as_ref().map_or("unreleased", Version::as_str)
    }

    /// The title, if it says more than the version: "2.0: a new lid", but not "Kettle 2.0".
    pub fn headline(&self) -> Option<&str> {
        const STATUS: &[&str] = &[
            "tbc",
            "tba",
            "upcoming",
            "release",
            "released",
            "unreleased",
            "notes",
            "yanked",
            "withdrawn",
            "draft",
            "tbd",
            "final",
            "stable",
            "code",
            "diff",
        ];
        let says_something = |text: &str| {
            let words = text.split(' ').filter(|word| !word.starts_with('@'));
            let words = words.flat_map(|word| word.split(|c: char| !c.is_alphabetic()));
            let words = words.filter(|word| word.len() > 1);
            words.filter(|word| !STATUS.contains(&&*word.to_lowercase())).count()
        };
        let is_own = match self.title.split_once(self.version.as_ref()?.as_str()) {
            _ if self.is_post => true,
            _ if self.tag.as_ref() == Some(&self.title) => false,
            Some((before, after)) => {
                before.split(' ').count() > 4 || after == "!" || says_something(after) > 0
            }
            None => says_something(&self.title) > 0,
        };
        is_own.then_some(&self.title)
    }

    /// Whether it has a note, or prose that is more than a list of downloads.
    pub fn has_content(&self) -> bool {
        let is_text = |section: &&Section| section.fold != Some(Fold::Downloads);
        self.sections.iter().filter(is_text).any(|section| !section.blocks.is_empty())
    }
}

/// What becomes of a release when another file has one of the same version.
/// Releases are joined in the order of these variants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Join {
    /// The two share a page, with a warning.
    #[default]
    Alone,
    /// Its text follows the other's, in one release.
    Appends,
    /// It adds its date and downloads to the other, whose text wins.
    Supplements,
    /// It adds SIGs, areas and urgency to the other's notes of the same PR, and is not shown.
    Annotates,
    /// A fragment: its notes go under their headings in the package's draft.
    Pending,
}

/// A file that comes with a published release.
#[derive(Clone, Debug, Serialize)]
pub struct Download {
    pub name: String,
    pub url: Option<String>,
    /// In bytes.
    pub size: Option<u64>,
}

/// A heading and what follows it, up to the next heading of any level.
#[derive(Clone, Debug, Default)]
pub struct Section {
    pub heading: Option<Heading>,
    pub blocks: Vec<Block>,
    pub kind: Option<Kind>,
    pub urgent: bool,
    pub fold: Option<Fold>,
}

impl Section {
    /// Whether it lists checksums or modules, which feeds and search leave out.
    pub fn is_reference(&self) -> bool {
        matches!(self.fold, Some(Fold::Downloads | Fold::Dependencies))
    }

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

#[derive(Clone, Debug, Default)]
pub struct Heading {
    /// How many headings enclose this one.
    pub depth: usize,
    /// In a release, its line in the file.
    pub line: usize,
    pub anchor: String,
    /// The anchor that GitHub gives it, which links in the source use.
    pub source_anchor: String,
    pub text: String,
    pub html: Html,
}

#[derive(Clone, Debug)]
pub enum Block {
    Prose(Prose),
    /// A run of the release's notes.
    Notes(Range<usize>),
}

/// Markdown that is not a note.
#[derive(Clone, Debug, Default)]
pub struct Prose {
    pub line: usize,
    pub html: Html,
    pub text: String,
    pub markdown: String,
}

impl Prose {
    pub fn followed_by(mut self, next: Self) -> Self {
        let offset = self.html.markup.len();
        self.html.marks.extend(next.html.marks.into_iter().map(|(at, mark)| (offset + at, mark)));
        self.html.markup.push_str(&next.html.markup);
        self.text.extend(["\n", &next.text]);
        self.markdown.extend(["\n\n", &next.markdown]);
        self
    }
}

/// Prose of a release that an upgrader has to read.
#[derive(Clone, Debug)]
pub struct Notice {
    /// Its place among the release's sections.
    pub section: usize,
    /// The places of its prose among that section's blocks. With none, a heading says it all.
    pub blocks: Vec<usize>,
    /// Whether it says that something breaks or must be done.
    pub required: bool,
}

impl Notice {
    pub fn heading<'r>(&self, release: &'r Release) -> Option<&'r Heading> {
        release.sections[self.section].heading.as_ref()
    }

    pub fn title<'r>(&self, release: &'r Release) -> Option<&'r str> {
        // An alert among the fixes is not about "Fixes".
        let is_apt = |kind| matches!(kind, Kind::Breaking | Kind::Removal | Kind::Deprecation);
        let heading = self
            .heading(release)
            .filter(|_| release.sections[self.section].kind.is_none_or(is_apt));
        let title = heading.map(|heading| heading.text.trim_end_matches(':'));
        title.or(self.blocks.is_empty().then_some(&release.title))
    }

    pub fn prose<'r>(&self, release: &'r Release) -> impl Iterator<Item = &'r Prose> {
        self.blocks.iter().filter_map(|&at| match &release.sections[self.section].blocks[at] {
            Block::Prose(prose) => Some(prose),
            Block::Notes(_) => None,
        })
    }

    pub fn text(&self, release: &Release) -> String {
        self.prose(release).map(|prose| prose.text.as_str()).collect::<Vec<_>>().join("\n")
    }
}

/// Reference matter that a page shows only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fold {
    Downloads,
    Dependencies,
    /// What the author put in `<details>`. The first section's heading is its summary.
    Details,
}

/// A module that was added (no `from`), removed (no `to`) or moved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Dependency {
    pub name: String,
    pub from: Option<String>,
    pub to: Option<String>,
}

/// A release's account of a vulnerability that it fixes.
#[derive(Clone, Debug, Default)]
pub struct Advisory {
    pub cve: String,
    pub title: Option<String>,
    /// The anchor of its heading or note.
    pub anchor: String,
    /// The release's sections that describe it; none if a note does.
    pub sections: Range<usize>,
    /// How many CVEs share those sections.
    pub cves_in_heading: usize,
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
    pub fn ends_before(&self, version: &Version) -> bool {
        !version.is_within(&self.last)
    }

    pub fn starts_after(&self, version: &Version) -> bool {
        // The pre-releases of an affected x.y.0 hold the same code.
        self.first.as_ref().is_some_and(|first| version < first && !version.same_numbers(first))
    }
}
