//! What a heading inside a release says about the notes below it.

use std::sync::Arc;

use super::{kinds, reader::Reader, signal::breaks};
use crate::{
    markdown,
    model::{Kind, Tag},
};

/// Words of headings that only structure a release, and so name no area.
#[rustfmt::skip]
const STRUCTURAL: &[&str] = &[
    "changelog", "changes", "changed", "notes", "note", "commits", "merged", "closed", "issues",
    "notable", "other", "really", "introduction", "summary", "overview", "general", "various",
    "details", "important", "warning", "upgrading", "upgrade", "migration", "migrating", "for", "bump", "graduated", "alpha",
    "beta", "stable", "unstable", "example", "examples", "new", "removed", "deprecated", "added",
    "contributors", "announcements", "unchanged", "improvements", "features", "fixes", "how",
    "prs", "tip", "caution", "non-breaking", "pull", "updates",
];
#[rustfmt::skip]
const NOT_CHANGES: &[&str] = &[
    "known issue", "example entries", "limitations", "contributors", "acknowledg", "previous releases", "credits",
    "table of contents", "checksums", "sponsors", "thank you", "commit statistics", "committers",
];
const THEMES: &[&str] = &["major themes", "release themes", "highlights"];
const URGENT: &[&str] =
    &["action required", "urgent upgrade", "before upgrading", "required action"];

/// What the list items of a section are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SectionType {
    #[default]
    Notes,
    /// Its own items are notes, but its subsections are essays.
    Themes,
    /// Its items are prose, unless they have a full trailer.
    Prose,
    Downloads,
    /// Its items are modules that moved, or else notes.
    Dependencies,
    Advisory,
}

/// What a heading and those around it give their notes.
#[derive(Clone, Debug, Default)]
pub struct Topic {
    pub section_type: SectionType,
    pub kind: Option<Kind>,
    /// The kind that this very heading names.
    pub own_kind: Option<Kind>,
    pub urgent: bool,
    pub sig: Option<Tag>,
    pub areas: Vec<Tag>,
    pub section: Option<Arc<str>>,
}

impl Topic {
    /// The kind that subsections take over. A bare "Changes" often heads a whole release, so it
    /// passes on none.
    fn inherited_kind(&self) -> Option<Kind> {
        self.kind.filter(|_| self.section.as_deref() != Some("Changes"))
    }

    /// The topic under a heading or label bullet that stands inside this one.
    pub fn below(&self, heading: &str, is_label: bool, reader: &Reader) -> Self {
        let lower = heading.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
        // Under "Bug fixes", the label "Docs" names where the bug was.
        let names_kind = |kind: &Kind| !is_label || self.kind.is_none() || *kind == Kind::Breaking;
        let own_kind = kind_of(heading, reader).filter(names_kind);
        let urgent = says(URGENT) && !lower.contains("no action");
        let section_type = match self.section_type {
            _ if starts_with_cve(heading) => SectionType::Advisory,
            SectionType::Advisory | SectionType::Dependencies => self.section_type,
            _ if own_kind == Some(Kind::Dependency) || lower.ends_with("dependency changes") => {
                SectionType::Dependencies
            }
            _ if urgent || own_kind.is_some() => SectionType::Notes,
            _ if is_downloads(&lower) => SectionType::Downloads,
            _ if says(NOT_CHANGES)
                || lower.split(' ').take(2).any(|word| word.starts_with("thanks")) =>
            {
                SectionType::Prose
            }
            _ if says(THEMES) => SectionType::Themes,
            SectionType::Themes => SectionType::Prose,
            inherited => inherited,
        };
        let sig = sig_of(heading);
        let names_area =
            own_kind.is_none() && sig.is_none() && !urgent && section_type == SectionType::Notes;
        let area = names_area.then(|| area_of(heading)).flatten();
        Self {
            section_type,
            kind: if section_type == SectionType::Dependencies {
                Some(Kind::Dependency)
            } else {
                own_kind.or(self.inherited_kind())
            },
            own_kind,
            urgent: urgent || self.urgent,
            sig: sig.or_else(|| self.sig.clone()),
            areas: self.areas.iter().cloned().chain(area).collect(),
            section: Some(heading.trim_end_matches(':').into()),
        }
    }
}

fn kind_of(heading: &str, reader: &Reader) -> Option<Kind> {
    let bump = || kinds::of_bump(heading).filter(|_| reader.headings_are_bumps);
    let breaking = || breaks::names_breaks(heading).then_some(Kind::Breaking);
    let named = || kinds::of_phrase(heading).or_else(breaking);
    reader.config.kind_called(heading).or_else(bump).or_else(named)
}

pub fn names_a_kind(heading: &str, reader: &Reader) -> bool {
    kind_of(heading, reader).is_some()
}

pub fn starts_with_cve(text: &str) -> bool {
    let text = text.trim_start_matches(['[', '(']);
    text.starts_with("CVE-")
        && markdown::cves_in(text).first().is_some_and(|id| text.starts_with(id))
}

/// Whether a heading is one that advisories have, such as "Am I affected?" or "Fixed Versions".
pub fn is_part_of_advisory(heading: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "?", "affect", "vulnerab", "mitigat", "detect", "acknowledg", "credit", "detail", "version",
        "impact", "workaround", "patches", "reference", "severity", "descri", "summary", "cvss",
    ];
    let lower = heading.to_lowercase();
    !starts_with_cve(heading) && WORDS.iter().any(|word| lower.contains(word))
}

fn is_downloads(heading: &str) -> bool {
    matches!(heading.trim_end_matches(':'), "download" | "downloads" | "assets")
        || heading.starts_with("downloads for ")
        || heading.ends_with(" binaries")
}

/// "SIG Node" and "SIG-cli" name a SIG; "SIG CLI introduces kubectl debug" is a theme.
fn sig_of(heading: &str) -> Option<Tag> {
    let name = heading.strip_prefix("SIG")?.strip_prefix([' ', '-'])?;
    let name = name.split('(').next()?.trim().trim_end_matches(':');
    let is_name = !name.contains(' ') || name.split(' ').all(|w| w.contains(char::is_uppercase));
    Tag::new(name).filter(|_| is_name)
}

/// A few words that name a part of the project, such as "Autoscaling" or "Package clientv3".
pub fn area_of(heading: &str) -> Option<Tag> {
    let name = markdown::with_emoji(heading.split('(').next()?);
    let name = name.trim_start_matches(|c: char| !c.is_alphanumeric());
    let name = name.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '+' && c != '#');
    let is_structural = |word: &str| {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        STRUCTURAL.contains(&&*word)
            || word.trim_start_matches('v').starts_with(char::is_numeric)
                && word.contains(['.', '-'])
    };
    let is_name =
        name.len() <= 40 && name.split(' ').count() <= 3 && !name.split(' ').any(is_structural);
    Tag::new(name).filter(|_| is_name && name.contains(char::is_alphabetic))
}
