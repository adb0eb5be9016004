//! `series.html`

use serde::Serialize;
use tera::Value;

use super::listing::{self, GroupView};
use crate::{
    diagnostic::Result,
    history::{Facet, Id, NoteId, SeriesId, ValueId},
    model::Kind,
    render::{
        Renderer,
        frame::View,
        views::{Counted, Link, ReleaseRow, ReleaseSummary, Share},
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
    groups: Vec<GroupView<'a>>,
    urgent: Vec<&'a Value>,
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
    let groups = site.history.by_kind(&notes).into_iter().filter(|_| is_short);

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
    // A change can be of one kind in a pre-release and of another in the final; it is listed as both.
    let of_kind = |kind: Kind| history.values(Facet::Kind)[ValueId::from(kind)].listing(id);
    let kind_link =
        |kind| Some(listing::link(site, Facet::Kind, ValueId::from(kind), of_kind(kind)?, None));
    let charted = || Kind::all().filter_map(of_kind).flat_map(|listing| &listing.notes).copied();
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
        kinds: renderer.shares(charted(), charted().count(), kind_link),
        releases: renderer.release_rows(history.with_pages(series.releases.clone())),
        groups: groups.map(|group| GroupView::of_kind(renderer, &group)).collect::<Result<_>>()?,
        urgent: renderer.rows(&urgent)?,
        sigs: sigs.collect(),
        older: neighbour(id + 1),
        newer: id.before().and_then(neighbour),
    };
    View::new(
        "series.html",
        site.theme.words.with(Word::SeriesTitle, &[("name", &page.series)]),
        &page,
    )
}
