//! `value.html`: one SIG, kind or area, with a table of its notes by series and kind.

use serde::Serialize;
use tera::Value;

use super::listing::{self, GroupView, tagged_percentage};
use crate::{
    diagnostic::Result,
    history::{Facet, KindGroup, Listing, NoteId, ValueId},
    model::Kind,
    render::{Renderer, chart::Share, frame::View, views::Link},
    site::{Site, listings},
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
    series: Vec<SeriesNotes>,
    latest: Vec<Value>,
}

#[derive(Serialize)]
struct Table<'a> {
    kinds: Vec<&'a Value>,
    rows: Vec<Row<'a>>,
    /// The sum of each kind's column.
    totals: Vec<usize>,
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
struct SeriesNotes {
    title: String,
    anchor: String,
    count: usize,
    groups: Vec<GroupView>,
}

pub fn view(renderer: &Renderer, facet: Facet, id: ValueId) -> Result<View> {
    let site = &renderer.site;
    let value = &site.history.values(facet)[id];
    let is_spread = listings::has_series_pages(value);
    let has_table = is_spread || facet == Facet::Sig || listings::is_by_series(&site.history);
    let latest = value.listings.iter().filter(|_| is_spread).flat_map(|listing| &listing.notes);
    let latest: Vec<NoteId> = latest.copied().take(LATEST_NOTES).collect();
    let here = value.listings.iter().filter(|_| !is_spread);
    let page = ValuePage {
        facet: facet.name(),
        value: renderer.common.value(facet, id),
        is_absence: value.is_absence,
        trail: vec![Link {
            title: site.theme.words.get(facet.row().plural).to_owned(),
            url: site.base().link(&site.urls().facet(facet)),
        }],
        count: value.count(),
        table: has_table.then(|| table(renderer, facet, id)),
        series: here
            .map(|listing| {
                series_notes(renderer, facet, listing, has_table && facet != Facet::Kind)
            })
            .collect::<Result<_>>()?,
        latest: renderer.cut_rows(&latest, listing::shown_in_index(facet))?,
    };
    let all: Vec<NoteId> = value.listings.iter().flat_map(|one| &one.notes).copied().collect();
    Ok(View::new("value.html", site.titles().value(facet, id), &page)?
        .summarised(renderer.summarise(&all)))
}

fn series_notes(
    renderer: &Renderer,
    facet: Facet,
    listing: &Listing,
    by_kind: bool,
) -> Result<SeriesNotes> {
    let (site, shown) = (&renderer.site, listing::shown_in_index(facet));
    let groups = match by_kind {
        true => {
            let groups = site.history.by_kind(&listing.notes);
            let view = |group: &KindGroup| {
                let anchor = Some(listing::anchor(site, listing.series, Some(group.kind)));
                Ok(GroupView {
                    anchor,
                    ..GroupView::of_kind(renderer, group, groups.len() == 1, shown)?
                })
            };
            groups.iter().map(view).collect::<Result<_>>()?
        }
        false => vec![GroupView::plain(renderer, &listing.notes, shown)?],
    };
    let (title, anchor) =
        (site.titles().series(listing.series), listing::anchor(site, listing.series, None));
    Ok(SeriesNotes { title, anchor, count: listing.notes.len(), groups })
}

fn table(renderer: &Renderer, facet: Facet, id: ValueId) -> Table<'_> {
    let site = &renderer.site;
    let value = &site.history.values(facet)[id];
    let counts = value.listings.iter().map(|listing| {
        let mut counts = [0_usize; Kind::COUNT];
        listing.notes.iter().for_each(|&note| counts[site.history.notes[note].kind as usize] += 1);
        counts
    });
    let counts: Vec<_> = counts.collect();
    let is_column = |kind: &Kind| {
        facet != Facet::Kind
            && renderer.common.kind(*kind).is_some()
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
                title: site.titles().series(listing.series),
                url: listing::link(site, facet, id, listing, None),
            },
            count: listing.notes.len(),
            cells: columns.iter().map(cell).collect(),
            kinds: renderer.shares(
                listing.notes.iter().copied().filter(|_| columns.is_empty()),
                largest_row,
                |_| {
                    Some(listing::link(site, facet, id, listing, None))
                        .filter(|_| facet == Facet::Kind)
                },
            ),
            tagged: (facet == Facet::Sig).then(|| tagged_percentage(renderer, listing.series)),
        }
    });
    Table {
        kinds: columns.iter().filter_map(|&kind| renderer.common.kind(kind)).collect(),
        rows: rows.collect(),
        totals: columns
            .iter()
            .map(|&kind| counts.iter().map(|row| row[kind as usize]).sum())
            .collect(),
    }
}

/// A link to a value's notes of one kind. If they are spread over pages, it marks their column in
/// the value's table.
pub fn link_to_kind(site: &Site, facet: Facet, id: ValueId, kind: Kind) -> String {
    let address = site.urls().value(facet, id);
    match facet {
        Facet::Kind => site.base().link(&address),
        _ => site.base().link_with_query(&address, &[("kind", kind.slug())]),
    }
}
