//! `facet.html`: all SIGs, kinds or areas.

use serde::Serialize;
use tera::Value;

use crate::{
    diagnostic::Result,
    history::{Facet, FacetValue, ValueId},
    render::{Renderer, chart::Share, frame::View},
};

/// More values than this are listed without a bar each.
const MOST_BARS: usize = 60;

#[derive(Serialize)]
struct FacetPage<'a> {
    facet: &'static str,
    compact: bool,
    values: Vec<Row<'a>>,
    /// The notes that have no value.
    absence: Option<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    value: &'a Value,
    count: usize,
    kinds: Vec<Share<'a>>,
}

pub fn view(renderer: &Renderer, facet: Facet) -> Result<View> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let named = || history.used_values(facet).filter(|(_, value)| !value.is_absence);
    let compact = named().count() > MOST_BARS;
    let most = named().map(|(_, value)| value.count()).max().unwrap_or(0);
    let row = |(id, value): (ValueId, &FacetValue)| {
        let notes = value
            .listings
            .iter()
            .filter(|_| !compact && !value.is_absence)
            .flat_map(|listing| &listing.notes);
        Some(Row {
            value: renderer.common.value(facet, id)?,
            count: value.count(),
            kinds: renderer.shares(notes.copied(), most, |kind| {
                Some(super::value::link_to_kind(site, facet, id, kind))
            }),
        })
    };
    let page = FacetPage {
        facet: facet.name(),
        compact,
        values: named().filter_map(row).collect(),
        absence: history.used_values(facet).find(|(_, value)| value.is_absence).and_then(row),
    };
    View::new("facet.html", site.theme.words.get(facet.row().plural), &page)
}
