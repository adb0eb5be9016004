//! The pieces that several pages' views are made of. `docs/templates.md` describes their fields.

use jiff::civil::Date;
use serde::Serialize;
use tera::Value;

use super::{
    Renderer,
    chart::{Share, is_colourful},
};
use crate::{
    history::{Facet, Id, Ids, List, NoteId, PerFacet, ReleaseId, SeriesId, ValueId},
    model::{Action, Kind},
    site::Site,
    theme::with_separators,
    word::Word,
};

#[derive(Clone, Serialize)]
pub struct Link {
    pub title: String,
    pub url: String,
}

/// A kind, SIG or area.
#[derive(Serialize)]
struct ValueView<'a> {
    facet: &'static str,
    slug: &'a str,
    name: &'a str,
    title: &'a str,
    url: String,
}

/// What is worked out once, because nearly every page and note needs it.
pub struct CommonViews {
    pub releases: List<ReleaseId, Link>,
    /// How many of them have a page.
    pub release_count: usize,
    /// Each release's title without its package.
    pub labels: List<ReleaseId, String>,
    /// For each release with a page, how many came out after it.
    recency: List<ReleaseId, usize>,
    /// Each value that has a page.
    values: PerFacet<List<ValueId, Option<Value>>>,
}

impl CommonViews {
    pub fn new(site: &Site) -> Self {
        let (history, urls, titles) = (&site.history, site.urls(), site.titles());
        let values = PerFacet::new(|facet| {
            let views = history.values(facet).with_ids().map(|(id, value)| {
                let title = titles.value(facet, id);
                let view = ValueView {
                    facet: facet.name(),
                    slug: &value.slug,
                    name: if value.is_absence || facet == Facet::Kind {
                        &title
                    } else {
                        &value.name
                    },
                    title: &title,
                    url: site.base().link(&urls.value(facet, id)),
                };
                (!value.listings.is_empty()).then(|| Value::from_serializable(&view))
            });
            views.collect()
        });
        let link = |id| Link { title: titles.release(id), url: urls.release_link(id) };
        let mut recency = history.releases.map(|_| 0);
        for (later, id) in history.newest_first().into_iter().enumerate() {
            recency[id] = later;
        }
        Self {
            recency,
            release_count: history.with_pages(history.releases.ids()).count(),
            releases: history.releases.ids().map(link).collect(),
            labels: history.releases.ids().map(|id| titles.version(id)).collect(),
            values,
        }
    }

    pub fn value(&self, facet: Facet, id: ValueId) -> Option<&Value> {
        self.values[facet][id].as_ref()
    }

    pub fn kind(&self, kind: Kind) -> Option<&Value> {
        self.value(Facet::Kind, kind.into())
    }
}

#[derive(Serialize)]
pub struct DateView {
    iso: Date,
    text: String,
}

#[derive(Serialize)]
pub struct ReleaseSummary<'a> {
    pub title: &'a str,
    label: &'a str,
    headline: Option<&'a str>,
    version: &'a str,
    url: &'a str,
    date: Option<DateView>,
    draft: bool,
    yanked: bool,
    prerelease: bool,
    latest: bool,
    count: usize,
    /// How many of its notes require action.
    required: usize,
    advisories: usize,
}

#[derive(Serialize)]
pub struct ReleaseRow<'a> {
    release: ReleaseSummary<'a>,
    kinds: Vec<Share<'a>>,
}

/// A value and how many notes it has in some part of the history.
#[derive(Serialize)]
pub struct Counted<'a> {
    pub value: &'a Value,
    pub count: usize,
    pub url: String,
}

/// An entry of the outline beside a long page.
#[derive(Serialize)]
pub struct OutlineEntry {
    pub title: String,
    pub anchor: String,
    pub depth: usize,
    pub count: usize,
}

impl Renderer {
    pub(super) fn date(&self, date: Date) -> DateView {
        let text = jiff::fmt::strtime::format(self.site.theme.words.get(Word::DateFormat), date);
        DateView { iso: date, text: text.unwrap_or_else(|_| date.to_string()) }
    }

    /// Some releases that have pages, the last to come out first.
    pub(super) fn newest_first(&self, ids: impl IntoIterator<Item = ReleaseId>) -> Vec<ReleaseId> {
        let mut ids: Vec<ReleaseId> = ids.into_iter().collect();
        ids.sort_unstable_by_key(|&id| self.common.recency[id]);
        ids
    }

    /// For a shared link: how many notes there are, and how they start.
    pub(super) fn summarise(&self, notes: &[NoteId]) -> Option<String> {
        const MOST_CHARS: usize = 150;
        let mut excerpts = self.site.history.note(*notes.first()?).excerpt(MOST_CHARS);
        for &id in &notes[1..] {
            let next = self.site.history.note(id).excerpt(MOST_CHARS);
            if excerpts.len() + next.len() > MOST_CHARS {
                break;
            }
            excerpts.extend([" · ", &next]);
        }
        let words = &self.site.theme.words;
        let changes = words.with(Word::NChanges, &[("n", &with_separators(notes.len() as u64))]);
        Some(words.with(Word::SummaryNotes, &[("changes", &changes), ("notes", &excerpts)]))
    }

    /// The notes of all releases on one's page.
    pub(super) fn notes_on_page(&self, page: ReleaseId) -> Ids<NoteId> {
        self.notes_in(self.site.history.sharing_page(page))
    }

    pub(super) fn notes_in(&self, releases: Ids<ReleaseId>) -> Ids<NoteId> {
        let all = &self.site.history.releases;
        all[releases.start].notes.start.until(all[releases.start + (releases.len() - 1)].notes.end)
    }

    /// The notes of a series, each change once.
    pub(super) fn changes_in(&self, series: SeriesId) -> Vec<NoteId> {
        let notes: Vec<NoteId> =
            self.notes_in(self.site.history.series[series].releases.clone()).collect();
        self.site.history.listings(&notes).into_iter().flat_map(|listing| listing.notes).collect()
    }

    pub(super) fn requires_action(&self, id: NoteId) -> bool {
        matches!(self.site.history.action(id), Some((Action::Required, _)))
    }

    pub(super) fn summary(&self, id: ReleaseId) -> ReleaseSummary<'_> {
        let (history, link) = (&self.site.history, &self.common.releases[id]);
        let release = &history.releases[id];
        ReleaseSummary {
            title: &link.title,
            label: &self.common.labels[id],
            headline: release.content.headline().filter(|own| *own != self.common.labels[id]),
            version: release.name(),
            url: &link.url,
            date: release.date.map(|date| self.date(date)),
            draft: release.content.draft,
            yanked: release.content.yanked,
            prerelease: release.is_prerelease(),
            latest: release.is_stable()
                && history.latest(history.packages[release.package].releases.clone()) == Some(id),
            count: self.notes_on_page(id).len(),
            required: self.notes_on_page(id).filter(|&note| self.requires_action(note)).count(),
            advisories: release.content.advisories.len(),
        }
    }

    /// A table of releases, whose bars are drawn to one scale.
    pub(super) fn release_rows(
        &self,
        ids: impl Iterator<Item = ReleaseId> + Clone,
    ) -> Vec<ReleaseRow<'_>> {
        let most = ids.clone().map(|id| self.notes_on_page(id).len()).max().unwrap_or(0);
        let notes = ids.clone().flat_map(|id| self.notes_on_page(id));
        let has_bars = is_colourful(notes.map(|id| self.site.history.notes[id].kind));
        ids.map(|id| ReleaseRow {
            release: self.summary(id),
            kinds: if has_bars { self.release_shares(id, most) } else { Vec::new() },
        })
        .collect()
    }
}
