//! `series.html`

use serde::Serialize;
use tera::Value;

use super::listing::{self, GroupView};
use crate::{
    diagnostic::Result,
    history::{Facet, NoteId, SeriesId},
    model::Kind,
    render::{
        Website,
        frame::View,
        views::{Counted, Link, ReleaseRow, ReleaseSummary, Share},
    },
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

pub fn view(website: &Website, id: SeriesId) -> Result<View> {
    let (site, history) = (website.site(), &website.site().history);
    let series = &history.series[id];
    let package = &history.packages[series.package];
    let notes = website.changes_in(id);
    let is_short = notes.len() <= MOST_NOTES_SHOWN;
    let urgent: Vec<NoteId> =
        notes.iter().copied().filter(|&note| !is_short && website.requires_action(note)).collect();
    let groups = site.by_kind(&notes).into_iter().filter(|_| is_short);

    let sigs = history.used_values(Facet::Sig).filter_map(|(sig, value)| {
        let listing = value.listing(id)?;
        let url = listing::link(site, Facet::Sig, sig, listing, None);
        Some(Counted {
            value: website.shared.value(Facet::Sig, sig)?,
            count: listing.notes.len(),
            url,
        })
    });
    let neighbour = |other: SeriesId| {
        let address =
            site.series_address(Some(other).filter(|other| package.series.contains(other))?)?;
        Some(Link { title: site.series_title(other), url: site.link(&address) })
    };
    // A change can be of one kind in a pre-release and of another in the final; it is listed as both.
    let of_kind = |kind: Kind| history.values(Facet::Kind)[kind as usize].listing(id);
    let kind_link =
        |kind| Some(listing::link(site, Facet::Kind, kind as usize, of_kind(kind)?, None));
    let charted = || Kind::all().filter_map(of_kind).flat_map(|listing| &listing.notes).copied();
    let all_releases =
        if package.slug.is_empty() { site.theme.words.get("releases") } else { &package.name };
    let page = SeriesPage {
        series: site.series_title(id),
        trail: vec![Link {
            title: all_releases.to_owned(),
            url: site.link(&site.package_address(series.package)),
        }],
        latest: website
            .summary(history.latest(series.releases.clone()).unwrap_or(series.releases.start)),
        count: notes.len(),
        kinds: website.shares(charted(), charted().count(), kind_link),
        releases: website.release_rows(history.with_pages(series.releases.clone())),
        groups: groups.map(|group| GroupView::of_kind(website, &group)).collect::<Result<_>>()?,
        urgent: website.rows(&urgent)?,
        sigs: sigs.collect(),
        older: neighbour(id + 1),
        newer: id.checked_sub(1).and_then(neighbour),
    };
    View::new(
        "series.html",
        site.theme.words.with("series_title", &[("name", &page.series)]),
        &page,
    )
}
