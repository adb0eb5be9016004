//! `search.html`, and the model as the entries of the search index.

use std::{borrow::Cow, cmp::Reverse, sync::OnceLock};

use serde::Serialize;
use tera::Context;

use super::{Website, frame::View};
use crate::{
    diagnostic::{Diagnostic, Result},
    history::{Facet, History, NoteId},
    search::{self, Catalog, Column, Entry, File, Index, Layout, Role, Source},
    site::{Passage, Site},
    url::{Address, with_anchor},
};

/// Made when first asked for, so that a preview that is never searched pays nothing.
#[derive(Default)]
pub struct Search {
    notes: OnceLock<Vec<NoteId>>,
    index: OnceLock<Index>,
}

#[derive(Serialize)]
struct SearchPage {
    index_url: String,
    /// The URL parameters of the facets that have values.
    filters: Vec<&'static str>,
    has_versions: bool,
}

/// The `passage` variable of `passage.html`.
#[derive(Serialize)]
struct PassageView<'a> {
    /// The title of its page or release.
    title: &'a str,
    heading: Option<&'a str>,
    url: String,
    text: String,
}

pub fn view(site: &Site) -> Result<View> {
    let history = &site.history;
    let others = [
        ("urgent", history.notes.iter().any(|note| note.urgent)),
        ("package", history.packages.len() > 1),
        ("author", (0..history.notes.len()).any(|id| !history.note(id).authors.is_empty())),
    ];
    let facets = Facet::ALL.map(|facet| (facet.name(), site.has_facet(facet)));
    let page = SearchPage {
        index_url: site.link(&site.search_address(File::Table)),
        filters: facets
            .into_iter()
            .chain(others)
            .filter(|(_, is_used)| *is_used)
            .map(|(name, _)| name)
            .collect(),
        has_versions: history.releases.len() > 1,
    };
    View::new("search.html", site.theme.words.get("search"), &page)
}

impl Source for Website {
    type Error = Diagnostic;

    fn layout(&self) -> Layout {
        self.site.search_layout()
    }

    fn index(&self) -> &Index {
        self.search.index.get_or_init(|| Index::new(self.catalog()))
    }

    fn row(&self, entry: usize) -> Result<Cow<'_, str>> {
        let notes = self.searched_notes();
        if let Some(&id) = notes.get(entry) {
            return Ok(Website::row(self, id)?.as_str().unwrap_or_default().into());
        }
        let mut context = Context::new();
        context.insert("passage", &self.passage(self.site.passages[entry - notes.len()]));
        let mut html = Vec::new();
        self.templates.render("passage.html", &context, &mut html)?;
        Ok(String::from_utf8_lossy(&html).into_owned().into())
    }
}

impl Website {
    /// Every note, with those of a change together, behind its newest note in a stable release.
    fn searched_notes(&self) -> &[NoteId] {
        self.search.notes.get_or_init(|| {
            let history = &self.site.history;
            let rank = |&id: &NoteId| (Reverse(history.release_of(id).is_stable()), id);
            let leads: Vec<_> = history
                .changes
                .iter()
                .map(|notes| notes.iter().copied().min_by_key(rank))
                .collect();
            let mut notes: Vec<NoteId> = (0..history.notes.len()).collect();
            notes.sort_by_cached_key(|id| (leads[history.notes[*id].change], rank(id)));
            notes
        })
    }

    fn catalog(&self) -> Catalog<'_> {
        let (site, history, notes) = (&self.site, &self.site.history, self.searched_notes());
        let (versions, version_places) = versions(history);

        let mut last_change = None;
        let note_entries = notes.iter().map(|&id| {
            let (note, entry) = (history.note(id), &history.notes[id]);
            let prs = note.prs.iter().map(|pr| Cow::from(pr.to_string()));
            Entry {
                texts: [&note.text]
                    .into_iter()
                    .chain(&note.authors)
                    .map(Cow::from)
                    .chain(prs)
                    .collect(),
                version: Some(version_places[entry.release]),
                role: if last_change.replace(entry.change) == Some(entry.change) {
                    Role::Repeat
                } else {
                    Role::Note
                },
            }
        });
        let passage_entries = site.passages.iter().map(|&passage| {
            let PassageView { title, heading, text, .. } = self.passage(passage);
            // A page's title finds its first section, and not every one.
            let is_first = site.sections(passage.origin)[..passage.section]
                .iter()
                .all(|s| s.heading.is_none() && s.blocks.is_empty());
            let title = (passage.origin.release.is_none() && is_first).then_some(title);
            Entry {
                texts: title
                    .into_iter()
                    .chain(heading)
                    .map(Cow::from)
                    .chain([text.into()])
                    .collect(),
                version: passage.origin.release.map(|id| version_places[id]),
                role: Role::Prose,
            }
        });

        let authors = notes.iter().map(|&id| history.note(id).authors.iter().map(String::as_str));
        Catalog {
            entries: note_entries.chain(passage_entries).collect(),
            versions,
            facets: self.facet_columns(),
            authors: Column::new(authors, |name| (name.to_lowercase(), name.to_owned())),
        }
    }

    fn facet_columns(&self) -> Vec<(&'static str, Column)> {
        let (site, history, notes) = (&self.site, &self.site.history, self.searched_notes());
        let facets = Facet::ALL.into_iter().filter(|&facet| site.has_facet(facet)).map(|facet| {
            let values = history.values(facet);
            let cells = notes.iter().map(|&id| history.values_of(facet, id));
            (
                facet.name(),
                Column::new(cells, |id| (values[id].slug.clone(), values[id].name.clone())),
            )
        });
        let urgent = notes.iter().map(|&id| history.notes[id].urgent.then_some(()));
        let urgent =
            Column::new(urgent, |()| ("1".into(), site.theme.words.get("urgent_only").into()));

        let releases = notes.iter().map(|&id| Some(history.notes[id].release));
        let releases = releases.chain(site.passages.iter().map(|passage| passage.origin.release));
        let packages = releases.map(|release| {
            release.map(|id| history.packages[history.releases[id].package].name.as_str())
        });
        let packages = Column::new(packages, |name| (name.to_lowercase(), name.to_owned()));
        facets.chain([("urgent", urgent), ("package", packages)]).collect()
    }

    fn passage(&self, Passage { origin, section }: Passage) -> PassageView<'_> {
        let site = &self.site;
        let section = &site.sections(origin)[section];
        let (title, url) = match origin.release {
            Some(id) => (&self.shared.releases[id].title, self.shared.releases[id].url.clone()),
            None => match site.pages.iter().find(|page| page.file == Some(origin.file)) {
                Some(page) => (&page.title, site.link(&page.address)),
                None => (&self.shared.title, site.link(&Address::home())),
            },
        };
        let anchor = |anchor: &str| {
            origin.release.map_or_else(|| anchor.to_owned(), |id| site.history.anchor(id, anchor))
        };
        PassageView {
            title,
            heading: section.heading.as_ref().map(|heading| heading.text.as_str()),
            url: section
                .heading
                .as_ref()
                .map(|heading| with_anchor(&url, &anchor(&heading.anchor)))
                .unwrap_or(url),
            text: section.prose().map(|prose| prose.text.as_str()).collect::<Vec<_>>().join("\n"),
        }
    }
}

/// The distinct versions of all packages, oldest first, and each release's place among them.
fn versions(history: &History) -> (Vec<search::Version>, Vec<usize>) {
    let releases = &history.releases;
    let mut ids: Vec<usize> = (0..releases.len()).collect();
    ids.sort_by_key(|&id| (releases[id].version().is_none(), releases[id].version()));
    let (mut versions, mut places) = (Vec::new(), vec![0; releases.len()]);
    for same in ids.chunk_by(|&a, &b| releases[a].name() == releases[b].name()) {
        same.iter().for_each(|&id| places[id] = versions.len());
        let release = &releases[same[0]];
        versions.push(search::Version {
            name: release.name().to_owned(),
            series: history.series[release.series].name.clone(),
        });
    }
    (versions, places)
}
