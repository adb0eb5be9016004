//! `value.html`: one SIG, kind or area, with a table of its notes by series and kind.

use serde::Serialize;
use tera::Value;

use super::listing::{self, GroupView};
use crate::{
    diagnostic::Result,
    history::{Facet, Listing, NoteId, SeriesId, ValueId},
    model::Kind,
    render::{
        Website,
        frame::View,
        views::{Link, Share},
    },
};

const LATEST_NOTES: usize = 20;

#[derive(Serialize)]
struct ValuePage<'a> {
    facet: &'static str,
    value: Option<&'a Value>,
    is_absence: bool,
    trail: Vec<Link>,
    count: usize,
    table: Option<Table<'a>>,
    /// All its notes if they fit one page, or else only the latest.
    series: Vec<SeriesNotes<'a>>,
    latest: Vec<&'a Value>,
}

#[derive(Serialize)]
struct Table<'a> {
    kinds: Vec<&'a Value>,
    rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    series: Link,
    count: usize,
    cells: Vec<Option<Cell>>,
    kinds: Vec<Share<'a>>,
    /// For a SIG, the percentage of the series' notes that have any SIG.
    tagged: Option<usize>,
}

#[derive(Serialize)]
struct Cell {
    count: usize,
    url: String,
    /// From 1 to 4, by the count's share of the table's largest.
    heat: usize,
}

#[derive(Serialize)]
struct SeriesNotes<'a> {
    title: String,
    anchor: String,
    count: usize,
    groups: Vec<GroupView<'a>>,
}

pub fn view(website: &Website, facet: Facet, id: ValueId) -> Result<View> {
    let site = website.site();
    let value = &site.history.values(facet)[id];
    let is_spread = site.has_series_pages(facet, id);
    let has_table = is_spread || facet == Facet::Sig || site.is_by_series();
    let latest = value.listings.iter().filter(|_| is_spread).flat_map(|listing| &listing.notes);
    let latest: Vec<NoteId> = latest.copied().take(LATEST_NOTES).collect();
    let here = value.listings.iter().filter(|_| !is_spread);
    let page = ValuePage {
        facet: facet.name(),
        value: website.shared.value(facet, id),
        is_absence: value.is_absence,
        trail: vec![Link {
            title: site.theme.words.get(facet.plural()).to_owned(),
            url: site.link(&site.facet_address(facet)),
        }],
        count: value.count(),
        table: has_table.then(|| table(website, facet, id)),
        series: here
            .map(|listing| series_notes(website, listing, has_table && facet != Facet::Kind))
            .collect::<Result<_>>()?,
        latest: website.rows(&latest)?,
    };
    View::new("value.html", site.value_title(facet, id), &page)
}

fn series_notes<'a>(
    website: &'a Website,
    listing: &Listing,
    by_kind: bool,
) -> Result<SeriesNotes<'a>> {
    let site = website.site();
    let groups = match by_kind {
        true => site
            .by_kind(&listing.notes)
            .iter()
            .map(|group| {
                let anchor = Some(listing::anchor(site, listing.series, Some(group.kind)));
                Ok(GroupView { anchor, ..GroupView::of_kind(website, group)? })
            })
            .collect::<Result<_>>()?,
        false => vec![GroupView::plain(website, &listing.notes)?],
    };
    let (title, anchor) =
        (site.series_title(listing.series), listing::anchor(site, listing.series, None));
    Ok(SeriesNotes { title, anchor, count: listing.notes.len(), groups })
}

fn table(website: &Website, facet: Facet, id: ValueId) -> Table<'_> {
    let site = website.site();
    let value = &site.history.values(facet)[id];
    let counts = value.listings.iter().map(|listing| {
        let mut counts = [0_usize; Kind::COUNT];
        listing.notes.iter().for_each(|&note| counts[site.history.note(note).kind as usize] += 1);
        counts
    });
    let counts: Vec<_> = counts.collect();
    let is_column = |kind: &Kind| {
        facet != Facet::Kind
            && website.shared.kind(*kind).is_some()
            && counts.iter().any(|row| row[*kind as usize] > 0)
    };
    let columns: Vec<Kind> = Kind::all().filter(is_column).collect();
    let largest_cell = counts.iter().flatten().copied().max().unwrap_or(1);
    let largest_row = value.listings.iter().map(|listing| listing.notes.len()).max().unwrap_or(1);

    let rows = value.listings.iter().zip(&counts).map(|(listing, counts)| {
        let cell = |&kind: &Kind| {
            let count = Some(counts[kind as usize]).filter(|&count| count > 0)?;
            Some(Cell {
                count,
                url: listing::link(site, facet, id, listing, Some(kind)),
                heat: (count * 4).div_ceil(largest_cell),
            })
        };
        Row {
            series: Link {
                title: site.series_title(listing.series),
                url: listing::link(site, facet, id, listing, None),
            },
            count: listing.notes.len(),
            cells: columns.iter().map(cell).collect(),
            kinds: website.shares(
                listing.notes.iter().copied().filter(|_| columns.is_empty()),
                largest_row,
                |_| None,
            ),
            tagged: (facet == Facet::Sig).then(|| tagged_percentage(website, listing.series)),
        }
    });
    Table {
        kinds: columns.iter().filter_map(|&kind| website.shared.kind(kind)).collect(),
        rows: rows.collect(),
    }
}

pub fn tagged_percentage(website: &Website, series: SeriesId) -> usize {
    let history = &website.site().history;
    let notes = &history.notes[website.notes_in(history.series[series].releases.clone())];
    notes.iter().filter(|note| !note.sigs.is_empty()).count() * 100 / notes.len().max(1)
}
