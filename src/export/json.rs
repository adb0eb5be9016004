//! The JSON of `export` and of each release on the site. `docs/data.md` is the contract.

use std::borrow::Cow;

use jiff::civil::Date;
use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{Filter, Selected};
use crate::{
    history::{Contributor, Facet, History, NoteId},
    model::{Action, Dependency, Download, Kind, Link},
    site::Site,
    version::Version,
};

pub(super) const FORMAT: u32 = 1;

#[derive(Serialize)]
pub struct Export<'a> {
    format: u32,
    pub releases: Vec<Release<'a>>,
}

#[derive(Serialize)]
pub struct Release<'a> {
    pub package: &'a str,
    pub version: &'a str,
    title: Option<&'a str>,
    series: Option<&'a str>,
    pub date: Option<Date>,
    previous: Option<&'a str>,
    yanked: bool,
    draft: bool,
    prerelease: bool,
    url: String,
    source: Source<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<Vec<Note<'a>>>,
    dependencies: &'a [Dependency],
    contributors: &'a [Contributor],
    downloads: &'a [Download],
}

#[derive(Serialize)]
struct Source<'a> {
    file: &'a str,
    line: usize,
}

#[derive(Serialize)]
pub struct Note<'a> {
    id: Cow<'a, str>,
    change: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    line: usize,
    pub url: String,
    pub text: &'a str,
    markdown: &'a str,
    pub kind: Kind,
    inferred_kind: Option<Kind>,
    section: Option<&'a str>,
    pub urgent: bool,
    action: Option<Action>,
    action_inferred: bool,
    #[serde(flatten)]
    pub tags: Tags<'a>,
    pub prs: &'a [u32],
    pub authors: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    documents: &'a [Link],
}

/// A note's `sigs`, `areas` and any other facet's tags, each as a list of slugs.
pub struct Tags<'a> {
    history: &'a History,
    note: NoteId,
}

impl<'a> Tags<'a> {
    pub fn slugs(&self, facet: Facet) -> Vec<&'a str> {
        let values = self.history.values(facet);
        self.history.values_of(facet, self.note).map(|id| values[id].slug.as_str()).collect()
    }
}

impl Serialize for Tags<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        for facet in Facet::with_tags() {
            fields.serialize_entry(facet.plural(), &self.slugs(facet))?;
            if facet == Facet::Sig {
                fields.serialize_entry("sigs_from", &self.history.notes[self.note].sigs_from)?;
            }
        }
        fields.end()
    }
}

pub fn export<'a>(site: &'a Site, selection: &[Selected]) -> Export<'a> {
    Export {
        format: FORMAT,
        releases: selection.iter().map(|selected| release(site, selected)).collect(),
    }
}

/// The latest release of each package.
pub fn latest(site: &Site) -> Export<'_> {
    let history = &site.history;
    let latest = history.packages.ids().filter_map(|package| history.latest_of(package));
    export(site, &Filter::default().select(history, latest))
}

pub fn without_notes(site: &Site) -> Export<'_> {
    let bare =
        |id| Release { notes: None, ..release(site, &Selected { release: id, notes: Vec::new() }) };
    Export { format: FORMAT, releases: site.history.releases.ids().map(bare).collect() }
}

fn release<'a>(site: &'a Site, selected: &Selected) -> Release<'a> {
    let history = &site.history;
    let entry = &history.releases[selected.release];
    let previous = history.previous(selected.release).map(|id| history.releases[id].name());
    let url = site.urls().release_link(selected.release);
    let source = history.source_of(selected.release);
    Release {
        package: &history.packages[entry.package].name,
        version: entry.name(),
        title: entry.content.headline(),
        series: entry.version().map(|_| history.series[entry.series].name.as_str()),
        date: entry.date,
        previous: previous.or(entry.content.since.as_ref().map(Version::as_str)),
        yanked: entry.content.yanked,
        draft: entry.content.draft,
        prerelease: entry.is_prerelease(),
        source: Source { file: &source.path, line: source.line_as_saved(entry.content.line) },
        notes: Some(selected.notes.iter().map(|&id| note(site, id, &url)).collect()),
        dependencies: &entry.content.dependencies,
        contributors: history.contributors(selected.release),
        downloads: &entry.content.downloads,
        url,
    }
}

pub(super) fn note<'a>(site: &'a Site, id: NoteId, release_url: &str) -> Note<'a> {
    let history = &site.history;
    let (note, entry) = (history.note(id), &history.notes[id]);
    let anchor = history.anchor(entry.release, &note.anchor);
    let (action, own_source) = (history.action(id), history.own_source_of(id));
    Note {
        url: crate::url::with_anchor(release_url, &anchor),
        id: anchor,
        change: history.change_name(entry.change),
        file: own_source.map(|source| &*source.path),
        line: own_source.unwrap_or(history.source_of(entry.release)).line_as_saved(note.line),
        text: &note.text,
        markdown: &note.markdown,
        kind: note.kind,
        inferred_kind: note.inferred_kind,
        section: note.section.as_deref(),
        urgent: entry.urgent,
        action: action.map(|(action, _)| action),
        action_inferred: action.is_some_and(|(_, is_inferred)| is_inferred),
        tags: Tags { history, note: id },
        prs: &note.prs,
        authors: &note.authors,
        documents: &note.documents,
    }
}
