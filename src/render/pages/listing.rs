//! `listing.html`: the notes that one SIG, kind or area has in one series.

use serde::Serialize;
use tera::Value;

use super::value::tagged_percentage;
use crate::{
    diagnostic::Result,
    history::{Facet, Listing, NoteId, SeriesId, ValueId},
    model::Kind,
    render::{
        Website,
        frame::View,
        views::{Link, OutlineEntry, Share},
    },
    site::{Group, Site},
};

#[derive(Serialize)]
struct ListingPage<'a> {
    facet: &'static str,
    value: Option<&'a Value>,
    series: Link,
    trail: Vec<Link>,
    count: usize,
    tagged: Option<usize>,
    kinds: Vec<Share<'a>>,
    groups: Vec<GroupView<'a>>,
    outline: Vec<OutlineEntry>,
    /// Each page of a listing too long for one.
    parts: Vec<Link>,
    older: Option<Link>,
    newer: Option<Link>,
}

/// Notes under one heading, or under none.
#[derive(Serialize)]
pub struct GroupView<'a> {
    pub title: Option<String>,
    pub anchor: Option<String>,
    pub notes: Vec<&'a Value>,
}

impl<'a> GroupView<'a> {
    pub fn plain(website: &'a Website, notes: &[NoteId]) -> Result<Self> {
        Ok(Self { title: None, anchor: None, notes: website.rows(notes)? })
    }

    pub fn of_kind(website: &'a Website, group: &Group) -> Result<Self> {
        let title = website
            .shared
            .kind(group.kind)
            .map(|_| website.site().config().kind_name(group.kind).to_owned());
        Ok(Self {
            title,
            anchor: Some(group.kind.slug().to_owned()),
            notes: website.rows(&group.notes)?,
        })
    }
}

/// The anchor of a series, or of one kind in it, on the page of a value that has only one.
pub fn anchor(site: &Site, series: SeriesId, kind: Option<Kind>) -> String {
    let series = &site.history.series[series];
    let parts =
        [&*site.history.packages[series.package].slug, &series.name, kind.map_or("", Kind::slug)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-")
}

/// A link to exactly the notes of a listing, or to those of one kind in it.
pub fn link(
    site: &Site,
    facet: Facet,
    value: ValueId,
    listing: &Listing,
    kind: Option<Kind>,
) -> String {
    let parts = site.parts(facet, value, listing.series);
    if parts.is_empty() {
        return site.base().link_to_anchor(
            &site.value_address(facet, value),
            &anchor(site, listing.series, kind),
        );
    }
    let Some(kind) = kind else {
        return site.link(&site.listing_address(facet, value, listing.series, 0));
    };
    let part = parts.iter().position(|groups| groups.iter().any(|group| group.kind == kind));
    site.base().link_to_anchor(
        &site.listing_address(facet, value, listing.series, part.unwrap_or(0)),
        kind.slug(),
    )
}

pub fn view(website: &Website, facet: Facet, id: ValueId, at: usize, part: usize) -> Result<View> {
    let (site, history) = (website.site(), &website.site().history);
    let listings = &history.values(facet)[id].listings;
    let (listing, parts) = (&listings[at], site.parts(facet, id, listings[at].series));
    let groups: Vec<GroupView> = match facet {
        Facet::Kind => parts[part]
            .iter()
            .flat_map(|group| by_release(website, &group.notes))
            .collect::<Result<_>>()?,
        _ => parts[part]
            .iter()
            .map(|group| GroupView::of_kind(website, group))
            .collect::<Result<_>>()?,
    };
    let outline = groups.iter().filter_map(|group| {
        Some(OutlineEntry {
            title: group.title.clone()?,
            anchor: group.anchor.clone()?,
            depth: 0,
            count: group.notes.len(),
        })
    });
    let neighbour = |at: usize| {
        listings.get(at).map(|other| Link {
            title: site.series_title(other.series),
            url: link(site, facet, id, other, None),
        })
    };
    let part_link = |part: usize| Link {
        title: (part + 1).to_string(),
        url: site.link(&site.listing_address(facet, id, listing.series, part)),
    };
    let series = site
        .series_address(listing.series)
        .unwrap_or_else(|| site.release_address(history.series[listing.series].releases.start));
    let charted = listing.notes.iter().copied().filter(|_| facet != Facet::Kind);
    let page = ListingPage {
        facet: facet.name(),
        value: website.shared.value(facet, id),
        series: Link { title: site.series_title(listing.series), url: site.link(&series) },
        trail: vec![
            Link {
                title: site.theme.words.get(facet.plural()).to_owned(),
                url: site.link(&site.facet_address(facet)),
            },
            Link {
                title: site.value_title(facet, id),
                url: site.link(&site.value_address(facet, id)),
            },
        ],
        count: listing.notes.len(),
        tagged: (facet == Facet::Sig).then(|| tagged_percentage(website, listing.series)),
        kinds: website.shares(charted, listing.notes.len(), |kind| {
            Some(link(site, facet, id, listing, Some(kind)))
        }),
        outline: outline.collect(),
        groups,
        parts: (0..parts.len()).filter(|_| parts.len() > 1).map(part_link).collect(),
        older: neighbour(at + 1),
        newer: at.checked_sub(1).and_then(neighbour),
    };
    let names = [("name", &*site.value_title(facet, id)), ("series", &page.series.title)];
    View::new("listing.html", site.theme.words.with("listing_title", &names), &page)
}

fn by_release<'a>(website: &'a Website, notes: &[NoteId]) -> Vec<Result<GroupView<'a>>> {
    let history = &website.site().history;
    let runs = notes.chunk_by(|&a, &b| history.release_of(a).page == history.release_of(b).page);
    let group = |run: &[NoteId]| {
        let page = history.release_of(run[0]).page;
        let (title, anchor) =
            (website.site().release_label(page), history.releases[page].name().to_owned());
        Ok(GroupView {
            title: Some(title),
            anchor: Some(anchor),
            ..GroupView::plain(website, run)?
        })
    };
    runs.map(group).collect()
}
