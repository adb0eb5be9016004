//! `series.html`

use serde::Serialize;
use tera::Value;

use super::listing::{self, GroupView};
use crate::{
    diagnostic::Result,
    history::{Facet, Id, NoteId, SeriesId},
    render::{
        Renderer,
        chart::Share,
        frame::View,
        row::Shown,
        views::{Counted, Link, ReleaseRow, ReleaseSummary},
    },
    word::Word,
};

/// A series with no more notes than this shows them all.
const MOST_NOTES_SHOWN: usize = 100;

#[derive(Serialize)]
struct SeriesPage<'a> {
    series: String,
    trail: Vec<Link>,
    latest: ReleaseSummary<'a>,
    count: usize,
    kinds: Vec<Share<'a>>,
    releases: Vec<ReleaseRow<'a>>,
    /// All notes of a short series, or else those that require action.
    groups: Vec<GroupView>,
    urgent: Vec<Value>,
    sigs: Vec<Counted<'a>>,
    older: Option<Link>,
    newer: Option<Link>,
}

pub fn view(renderer: &Renderer, id: SeriesId) -> Result<View> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let series = &history.series[id];
    let package = &history.packages[series.package];
    let notes = renderer.changes_in(id);
    let is_short = notes.len() <= MOST_NOTES_SHOWN;
    let urgent: Vec<NoteId> =
        notes.iter().copied().filter(|&note| !is_short && renderer.requires_action(note)).collect();
    let groups = if is_short { site.history.by_kind(&notes) } else { Vec::new() };

    let sigs = history.used_values(Facet::Sig).filter_map(|(sig, value)| {
        let listing = value.listing(id)?;
        let url = listing::link(site, Facet::Sig, sig, listing, None);
        Some(Counted {
            value: renderer.common.value(Facet::Sig, sig)?,
            count: listing.notes.len(),
            url,
        })
    });
    let neighbour = |other: SeriesId| {
        let address =
            site.urls().series(Some(other).filter(|other| package.series.contains(other))?)?;
        Some(Link { title: site.titles().series(other), url: site.base().link(&address) })
    };
    let all_releases =
        if package.slug.is_empty() { site.theme.words.get(Word::Releases) } else { &package.name };
    let page = SeriesPage {
        series: site.titles().series(id),
        trail: vec![Link {
            title: all_releases.to_owned(),
            url: site.base().link(&site.urls().package(series.package)),
        }],
        latest: renderer
            .summary(history.latest(series.releases.clone()).unwrap_or(series.releases.start)),
        count: notes.len(),
        kinds: renderer.series_shares(id, renderer.listed_by_kind(id).count()),
        releases: renderer.release_rows(history.with_pages(series.releases.clone())),
        groups: groups
            .iter()
            .map(|group| GroupView::of_kind(renderer, group, groups.len() == 1, Shown::ALL))
            .collect::<Result<_>>()?,
        urgent: renderer.rows(&urgent)?,
        sigs: sigs.collect(),
        older: neighbour(id + 1),
        newer: id.before().and_then(neighbour),
    };
    let title = site.theme.words.with(Word::SeriesTitle, &[("name", &page.series)]);
    Ok(View::new("series.html", title, &page)?.summarised(renderer.summarise(&notes)))
}
