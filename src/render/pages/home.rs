//! `home.html`: a small project's changelog itself, or a large one's overview.

use serde::Serialize;
use tera::Value;

use super::{
    page::{self, NavEntry},
    releases::{self, PackageRow},
    sections::{Part, Sections},
    security::{self, AdvisoryRow},
};
use crate::{
    diagnostic::Result,
    history::{Facet, NoteId, ReleaseId},
    render::{
        Website,
        frame::View,
        views::{Counted, Link, ReleaseSummary, Share},
    },
    url::Address,
};

const MOST_RECENT_RELEASES: usize = 20;
const MOST_RECENT_NOTES: usize = 120;
const MOST_URGENT_NOTES: usize = 4;
const MOST_ADVISORIES: usize = 4;
const MOST_VALUES: usize = 12;

#[derive(Default, Serialize)]
struct Home<'a> {
    introduction: Vec<Part<'a>>,
    /// The title of the introduction, unless the site has the same.
    heading: Option<&'a str>,
    release_count: usize,
    change_count: usize,
    releases_url: Option<String>,
    upgrade_url: Option<String>,
    latest: Option<ReleaseSummary<'a>>,
    packages: Vec<PackageRow<'a>>,
    recent: Vec<Recent<'a>>,
    series: Vec<SeriesRow<'a>>,
    urgent: Vec<&'a Value>,
    advisories: Vec<AdvisoryRow<'a>>,
    facets: Vec<WayIn<'a>>,
    pages: Vec<NavEntry<'a>>,
}

#[derive(Serialize)]
struct Recent<'a> {
    release: ReleaseSummary<'a>,
    /// `None` for a release too long to show here.
    parts: Option<Vec<Part<'a>>>,
    kinds: Vec<Share<'a>>,
}

#[derive(Serialize)]
struct SeriesRow<'a> {
    series: Link,
    latest: ReleaseSummary<'a>,
    count: usize,
    kinds: Vec<Share<'a>>,
}

#[derive(Serialize)]
struct WayIn<'a> {
    facet: Link,
    name: &'static str,
    values: Vec<Counted<'a>>,
}

pub fn view(website: &Website) -> Result<View> {
    let (site, history) = (website.site(), &website.site().history);
    let introduction = site.introduction.and_then(|file| Some((file, history.files[file].page()?)));
    let all = 0..history.releases.len();
    let latest = history.latest(all.clone()).filter(|_| history.packages.len() == 1);
    let mut home = Home {
        introduction: introduction
            .map_or(Ok(Vec::new()), |(file, page)| page::sections(website, file, page).parts())?,
        heading: introduction.and_then(|(_, page)| page.title.as_deref()),
        release_count: history.with_pages(all).count(),
        change_count: history.changes.len(),
        releases_url: (!history.releases.is_empty()).then(|| site.link(&Address::releases(""))),
        upgrade_url: site.has_upgrades().then(|| site.link(&Address::upgrade())),
        latest: latest.map(|id| website.summary(id)),
        packages: releases::package_rows(website),
        pages: if history.releases.is_empty() {
            page::navigation(website, None)
        } else {
            Vec::new()
        },
        ..Home::default()
    };
    if site.is_by_series() {
        home.series = series_rows(website);
        home.urgent = website.rows(&urgent_notes(website, latest))?;
        home.advisories = security::rows(website, true).take(MOST_ADVISORIES).collect();
        home.facets = Facet::ALL
            .into_iter()
            .filter(|&facet| site.has_facet(facet))
            .map(|facet| way_in(website, facet))
            .collect();
    } else {
        home.recent = recent(website)?;
    }
    let description = introduction.and_then(|(_, page)| page.description.clone());
    Ok(View::new("home.html", &website.shared.title, &home)?.described(description))
}

/// The newest releases, whole for as long as the page stays light.
fn recent(website: &Website) -> Result<Vec<Recent<'_>>> {
    let history = &website.site().history;
    let has_content = |id: &ReleaseId| {
        history.releases[*id].version().is_some() || !history.releases[*id].notes.is_empty()
    };
    let mut ids = website.newest_first(history.with_pages(0..history.releases.len()));
    ids.retain(has_content);
    // Many planned releases, one for each series, would bury those that shipped.
    let is_planned = |id: &ReleaseId| {
        history.releases[*id].content.draft && history.releases[*id].version().is_some()
    };
    if ids.iter().filter(|id| is_planned(id)).count() > 2 && !ids.iter().all(is_planned) {
        ids.retain(|id| !is_planned(id));
    }

    let mut room = MOST_RECENT_NOTES;
    let mut recent = Vec::new();
    for id in ids.into_iter().take(MOST_RECENT_RELEASES) {
        let notes = website.notes_on_page(id);
        let prose =
            history.releases[id].content.sections.iter().flat_map(|section| section.prose());
        let weight = notes.len() + prose.map(|prose| prose.text.len()).sum::<usize>() / 200;
        let fits = weight <= room;
        room -= if fits { weight } else { 0 };
        let parts = history
            .sharing_page(id)
            .filter(|_| fits)
            .map(|id| Sections::of_release(website, id, false).parts());
        let parts = parts.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let kinds = website.shares(notes.clone(), notes.len(), |_| None);
        recent.push(Recent { release: website.summary(id), parts: fits.then_some(parts), kinds });
    }
    Ok(recent)
}

fn series_rows(website: &Website) -> Vec<SeriesRow<'_>> {
    let (site, history) = (website.site(), &website.site().history);
    let changes: Vec<Vec<NoteId>> =
        (0..history.series.len()).map(|id| website.changes_in(id)).collect();
    let most = changes.iter().map(Vec::len).max().unwrap_or(0);
    let rows = changes.into_iter().enumerate().map(|(id, notes)| {
        let releases = history.series[id].releases.clone();
        let address =
            site.series_address(id).unwrap_or_else(|| site.release_address(releases.start));
        SeriesRow {
            series: Link { title: site.series_title(id), url: site.link(&address) },
            latest: website.summary(history.latest(releases.clone()).unwrap_or(releases.start)),
            count: notes.len(),
            kinds: website.shares(notes, most, |_| None),
        }
    });
    rows.collect()
}

/// What requires action in the latest release's series.
fn urgent_notes(website: &Website, latest: Option<ReleaseId>) -> Vec<NoteId> {
    let history = &website.site().history;
    let mut notes =
        latest.map(|id| website.changes_in(history.releases[id].series)).unwrap_or_default();
    notes.retain(|&id| website.requires_action(id));
    notes.truncate(MOST_URGENT_NOTES);
    notes
}

fn way_in(website: &Website, facet: Facet) -> WayIn<'_> {
    let site = website.site();
    let named = site.history.used_values(facet).filter(|(_, value)| !value.is_absence);
    let mut values: Vec<Counted> = named
        .filter_map(|(id, value)| {
            let url = site.link(&site.value_address(facet, id));
            Some(Counted { value: website.shared.value(facet, id)?, count: value.count(), url })
        })
        .collect();
    if facet != Facet::Kind {
        values.sort_by_key(|value| std::cmp::Reverse(value.count));
    }
    values.truncate(MOST_VALUES);
    let link = Link {
        title: site.theme.words.get(facet.plural()).to_owned(),
        url: site.link(&site.facet_address(facet)),
    };
    WayIn { facet: link, name: facet.name(), values }
}
