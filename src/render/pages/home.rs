//! `home.html`: a small project's changelog itself, or a large one's overview.

use serde::Serialize;
use tera::Value;

use super::{
    page::{self, NavEntry},
    post::{self, Post},
    releases::{self, PackageRow},
    sections::{Part, Sections},
    security::{self, AdvisoryRow},
};
use crate::{
    diagnostic::Result,
    history::{Facet, History, Id, NoteId, ReleaseId},
    render::{
        Renderer,
        chart::Share,
        frame::View,
        views::{Counted, Link, ReleaseSummary},
    },
    site::{listings, upgrades},
    url::Address,
};

const MOST_RECENT_RELEASES: usize = 20;
const MOST_RECENT_NOTES: usize = 120;
/// An unreleased section with more is folded, so that the latest release is on the first screen.
const MOST_UNRELEASED_NOTES: usize = 5;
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
    /// Whether most releases are posts, so that the page reads as a product's changelog.
    of_posts: bool,
    /// With `of_posts`, their commonest tags.
    tags: Vec<&'a Value>,
    series: Vec<SeriesRow<'a>>,
    urgent: Vec<Value>,
    advisories: Vec<AdvisoryRow<'a>>,
    facets: Vec<FacetOverview<'a>>,
    pages: Vec<NavEntry<'a>>,
    /// As `pages`, but of many only the top level.
    contents: Vec<NavEntry<'a>>,
    docs_url: Option<String>,
}

#[derive(Serialize)]
struct Recent<'a> {
    release: ReleaseSummary<'a>,
    /// `None` for a release too long to show here.
    parts: Option<Vec<Part<'a>>>,
    folded: bool,
    post: Option<Post<'a>>,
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
struct FacetOverview<'a> {
    facet: Link,
    name: &'static str,
    values: Vec<Counted<'a>>,
}

pub fn view(renderer: &Renderer) -> Result<View> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let introduction =
        site.pages.introduction.and_then(|file| Some((file, history.files[file].page()?)));
    let all = history.releases.ids();
    let latest = history.latest(all.clone()).filter(|_| history.packages.len() == 1);
    let mut home = Home {
        introduction: introduction
            .map_or(Ok(Vec::new()), |(file, page)| page::sections(renderer, file, page).parts())?,
        heading: introduction.and_then(|(_, page)| page.title.as_deref()),
        release_count: history.with_pages(all).count(),
        change_count: history.changes.len(),
        releases_url: (!history.releases.is_empty())
            .then(|| site.base().link(&Address::releases(""))),
        upgrade_url: upgrades::are_possible(history).then(|| site.base().link(&Address::upgrade())),
        latest: latest.map(|id| renderer.summary(id)),
        packages: releases::package_rows(renderer),
        pages: if history.releases.is_empty() { page::navigation(site, None) } else { Vec::new() },
        contents: if history.releases.is_empty() { page::contents(site) } else { Vec::new() },
        docs_url: page::first_url(site).filter(|_| site.config().docs_config.is_some()),
        ..Home::default()
    };
    if listings::is_by_series(&site.history) {
        home.series = series_rows(renderer);
        home.urgent = renderer.rows(&urgent_notes(renderer, latest))?;
        home.advisories = security::rows(renderer, true).take(MOST_ADVISORIES).collect();
        home.facets =
            site.history.used_facets().map(|facet| facet_overview(renderer, facet)).collect();
    } else {
        home.recent = recent(renderer)?;
        let posts = history.releases.iter().filter(|release| release.content.is_post);
        home.of_posts = posts.count() * 2 > history.releases.len();
        let areas = home.of_posts.then(|| facet_overview(renderer, Facet::Area).values);
        home.tags = areas.into_iter().flatten().map(|area| area.value).collect();
    }
    let description = introduction.and_then(|(_, page)| page.description.clone());
    Ok(View::new("home.html", &renderer.site.title, &home)?.described(description))
}

/// The newest releases, whole for as long as the page stays light.
fn recent(renderer: &Renderer) -> Result<Vec<Recent<'_>>> {
    let history = &renderer.site.history;
    let has_content = |id: &ReleaseId| {
        history.releases[*id].version().is_some() || !history.releases[*id].notes.is_empty()
    };
    let mut ids = renderer.newest_first(history.with_pages(history.releases.ids()));
    ids.retain(has_content);
    // Many planned releases, one for each series, would bury those that shipped.
    let is_planned = |id: &ReleaseId| {
        history.releases[*id].content.draft && history.releases[*id].version().is_some()
    };
    ids.retain(|&id| !was_skipped(history, id));
    if ids.iter().filter(|id| is_planned(id)).count() > 2 && !ids.iter().all(is_planned) {
        ids.retain(|id| !is_planned(id));
    }

    let has_shipped = ids.iter().any(|&id| !history.releases[id].content.draft);
    let mut room = MOST_RECENT_NOTES;
    let mut recent = Vec::new();
    for id in ids.into_iter().take(MOST_RECENT_RELEASES) {
        let notes = renderer.notes_on_page(id);
        let prose =
            history.releases[id].content.sections.iter().flat_map(|section| section.prose());
        // A page of posts is there to be read, and may be longer.
        let bytes_as_one_note = if history.releases[id].content.is_post { 800 } else { 200 };
        let weight =
            notes.len() + prose.map(|prose| prose.text.len()).sum::<usize>() / bytes_as_one_note;
        let fits = weight <= room;
        let folded = fits
            && has_shipped
            && history.releases[id].content.draft
            && weight > MOST_UNRELEASED_NOTES;
        room -= if fits && !folded { weight } else { 0 };
        let parts = history
            .sharing_page(id)
            .filter(|_| fits)
            .map(|id| Sections::of_release(renderer, id, false).parts());
        let parts = parts.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        recent.push(Recent {
            release: renderer.summary(id),
            parts: fits.then_some(parts),
            folded,
            post: post::of_release(renderer, id),
            kinds: renderer.release_shares(id, notes.len()),
        });
    }
    Ok(recent)
}

fn series_rows(renderer: &Renderer) -> Vec<SeriesRow<'_>> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let changes: Vec<Vec<NoteId>> =
        history.series.ids().map(|id| renderer.changes_in(id)).collect();
    let listed = history.series.ids().map(|id| renderer.listed_by_kind(id).count());
    let most = listed.max().unwrap_or(0);
    let rows = history.series.ids().zip(changes).map(|(id, notes)| {
        let releases = history.series[id].releases.clone();
        let address = site.urls().series_or_release(id);
        SeriesRow {
            series: Link { title: site.titles().series(id), url: site.base().link(&address) },
            latest: renderer.summary(history.latest(releases.clone()).unwrap_or(releases.start)),
            count: notes.len(),
            kinds: renderer.series_shares(id, most),
        }
    });
    rows.collect()
}

/// What requires action in the latest release's series.
fn urgent_notes(renderer: &Renderer, latest: Option<ReleaseId>) -> Vec<NoteId> {
    let history = &renderer.site.history;
    let mut notes =
        latest.map(|id| renderer.changes_in(history.releases[id].series)).unwrap_or_default();
    notes.retain(|&id| renderer.requires_action(id));
    notes.truncate(MOST_URGENT_NOTES);
    notes
}

fn facet_overview(renderer: &Renderer, facet: Facet) -> FacetOverview<'_> {
    let site = &renderer.site;
    let named = site.history.used_values(facet).filter(|(_, value)| !value.is_absence);
    let mut values: Vec<Counted> = named
        .filter_map(|(id, value)| {
            let url = site.base().link(&site.urls().value(facet, id));
            Some(Counted { value: renderer.common.value(facet, id)?, count: value.count(), url })
        })
        .collect();
    if facet != Facet::Kind {
        values.sort_by_key(|value| std::cmp::Reverse(value.count));
    }
    values.truncate(MOST_VALUES);
    let link = Link {
        title: site.theme.words.get(facet.row().plural).to_owned(),
        url: site.base().link(&site.urls().facet(facet)),
    };
    FacetOverview { facet: link, name: facet.name(), values }
}

/// Whether a draft's next version has shipped. Only the next patch of an older series may still come.
fn was_skipped(history: &History, id: ReleaseId) -> bool {
    let ours = &history.releases[id];
    let above = id.index().checked_sub(1).map(|at| &history.releases[ReleaseId::at(at)]);
    let next =
        above.filter(|it| ours.content.draft && it.package == ours.package && !it.content.draft);
    (next.and_then(|it| it.version()).zip(ours.version()))
        .is_some_and(|(next, ours)| !ours.is_patch() || ours.same_series(next))
}
