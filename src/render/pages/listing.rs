//! `listing.html`: the notes that one SIG, kind or area has in one series.

use serde::Serialize;
use tera::Value;

use crate::{
    diagnostic::Result,
    history::{Facet, KindGroup, Listing, NoteId, SeriesId, ValueId},
    model::Kind,
    render::{
        Renderer,
        chart::Share,
        frame::View,
        row::{Part, Shown},
        views::{Link, OutlineEntry},
    },
    site::Site,
    word::Word,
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
    groups: Vec<GroupView>,
    outline: Vec<OutlineEntry>,
    /// Each page of a listing too long for one.
    parts: Vec<Link>,
    older: Option<Link>,
    newer: Option<Link>,
}

/// Notes under one heading, or under none.
#[derive(Serialize)]
pub struct GroupView {
    pub title: Option<String>,
    pub anchor: Option<String>,
    /// The release that the title names.
    pub url: Option<String>,
    pub notes: Vec<Value>,
}

impl GroupView {
    pub fn plain(renderer: &Renderer, notes: &[NoteId], shown: Shown) -> Result<Self> {
        Ok(Self { title: None, anchor: None, url: None, notes: renderer.cut_rows(notes, shown)? })
    }

    /// Notes that have no kind need no heading to say so, unless others have one.
    pub fn of_kind(
        renderer: &Renderer,
        group: &KindGroup,
        is_alone: bool,
        shown: Shown,
    ) -> Result<Self> {
        let has_title = renderer.common.kind(group.kind).is_some()
            && !(is_alone && group.kind == Kind::Uncategorized);
        Ok(Self {
            title: has_title.then(|| renderer.site.titles().value(Facet::Kind, group.kind.into())),
            anchor: Some(group.kind.slug().to_owned()),
            ..Self::plain(renderer, &group.notes, shown.without(Part::Facet(Facet::Kind)))?
        })
    }
}

/// An index is for scanning: it leaves a note's details to the release, and repeats no label of
/// the facet that it is about.
pub fn shown_in_index(facet: Facet) -> Shown {
    Shown::ALL.without(Part::Facet(facet)).without(Part::Details)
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
    let parts = site.listings.parts(facet, value, listing.series);
    if parts.is_empty() {
        return site
            .base()
            .link_to_anchor(&site.urls().value(facet, value), &anchor(site, listing.series, kind));
    }
    let Some(kind) = kind else {
        return site.base().link(&site.urls().listing(facet, value, listing.series, 0));
    };
    let part = parts.iter().position(|groups| groups.iter().any(|group| group.kind == kind));
    site.base().link_to_anchor(
        &site.urls().listing(facet, value, listing.series, part.unwrap_or(0)),
        kind.slug(),
    )
}

pub fn view(
    renderer: &Renderer,
    facet: Facet,
    id: ValueId,
    at: usize,
    part: usize,
) -> Result<View> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let listings = &history.values(facet)[id].listings;
    let (listing, parts) = (&listings[at], site.listings.parts(facet, id, listings[at].series));
    let groups: Vec<GroupView> = match facet {
        Facet::Kind => parts[part]
            .iter()
            .flat_map(|group| by_release(renderer, &group.notes))
            .collect::<Result<_>>()?,
        _ => parts[part]
            .iter()
            .map(|group| {
                GroupView::of_kind(renderer, group, parts[part].len() == 1, shown_in_index(facet))
            })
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
            title: site.titles().series(other.series),
            url: link(site, facet, id, other, None),
        })
    };
    let part_link = |part: usize| Link {
        title: (part + 1).to_string(),
        url: site.base().link(&site.urls().listing(facet, id, listing.series, part)),
    };
    let series = site.urls().series_or_release(listing.series);
    let charted = listing.notes.iter().copied().filter(|_| facet != Facet::Kind);
    let page = ListingPage {
        facet: facet.name(),
        value: renderer.common.value(facet, id),
        series: Link {
            title: site.titles().series(listing.series),
            url: site.base().link(&series),
        },
        trail: vec![
            Link {
                title: site.theme.words.get(facet.row().plural).to_owned(),
                url: site.base().link(&site.urls().facet(facet)),
            },
            Link {
                title: site.titles().value(facet, id),
                url: site.base().link(&site.urls().value(facet, id)),
            },
        ],
        count: listing.notes.len(),
        tagged: (facet == Facet::Sig).then(|| tagged_percentage(renderer, listing.series)),
        kinds: renderer.shares(charted, listing.notes.len(), |kind| {
            Some(link(site, facet, id, listing, Some(kind)))
        }),
        outline: outline.collect(),
        groups,
        parts: (0..parts.len()).filter(|_| parts.len() > 1).map(part_link).collect(),
        older: neighbour(at + 1),
        newer: at.checked_sub(1).and_then(neighbour),
    };
    let names = [("name", &*site.titles().value(facet, id)), ("series", &page.series.title)];
    let view = View::new("listing.html", site.theme.words.with(Word::ListingTitle, &names), &page)?;
    Ok(view.summarised(renderer.summarise(&listing.notes)))
}

fn by_release(renderer: &Renderer, notes: &[NoteId]) -> Vec<Result<GroupView>> {
    let history = &renderer.site.history;
    let runs = notes.chunk_by(|&a, &b| history.release_of(a).page == history.release_of(b).page);
    let group = |run: &[NoteId]| {
        let page = history.release_of(run[0]).page;
        let (title, anchor) =
            (renderer.site.titles().version(page), history.releases[page].name().to_owned());
        Ok(GroupView {
            title: Some(title),
            anchor: Some(anchor),
            url: Some(renderer.common.releases[page].url.clone()),
            ..GroupView::plain(renderer, run, shown_in_index(Facet::Kind).without(Part::Release))?
        })
    };
    runs.map(group).collect()
}

/// The share of a series' notes that have any SIG.
pub fn tagged_percentage(renderer: &Renderer, series: SeriesId) -> usize {
    let history = &renderer.site.history;
    let notes = renderer.notes_in(history.series[series].releases.clone());
    let tagged = notes.clone().filter(|&id| history.values_of(Facet::Sig, id).next().is_some());
    tagged.count() * 100 / notes.len().max(1)
}
