//! A table with a row for each release: its version or day or both, and then its changes.

use pulldown_cmark::Event;

use super::{OneLiner, version_of};
use crate::{
    markdown::{self, Spanned},
    parse::piece::{self, Piece},
};

/// What the last column is headed with, unlike that of a table of supported versions.
const HEADS: &[&str] = &["change", "note", "description", "summary", "内容", "说明"];

/// A row without a version goes on with the release above it. Nothing, if the first has none.
pub fn of<'a>(table: &Piece<'a>) -> Vec<OneLiner<'a>> {
    let mut rows = elements(table.inner());
    let head = rows.next().and_then(|head| elements(inside(head)).last());
    let head = head.map(markdown::plain_text).unwrap_or_default().to_lowercase();
    let mut releases: Vec<OneLiner> = Vec::new();
    for row in rows.filter(|_| HEADS.iter().any(|word| head.contains(word))) {
        let span = row[0].1.clone();
        let joint = (Event::Text(" - ".into()), span.start..span.start);
        let mut cells: Vec<_> = elements(inside(row)).map(inside).collect();
        let changes = cells.pop().unwrap_or_default();
        cells.retain(|cell| !cell.is_empty());
        let label = cells.join(&joint);
        let own = version_of(&markdown::plain_text(&label), true);
        let notes = match own.is_some() || label.is_empty() {
            true => lines(changes),
            false => vec![[&label[..], changes].join(&joint)],
        };
        let Some(version) = own.or_else(|| Some(releases.last()?.version.clone())) else {
            return Vec::new();
        };
        releases.push(OneLiner { version, label, notes, span });
    }
    releases
}

/// A cell, cut at each `<br>` that is inside no other markup.
fn lines<'a>(cell: &[Spanned<'a>]) -> Vec<Vec<Spanned<'a>>> {
    let mut depth = 0;
    let lines = cell.split(|(event, _)| {
        depth += piece::depth_change(event);
        depth == 0 && matches!(event, Event::InlineHtml(tag) if tag.starts_with("<br"))
    });
    lines.filter(|line| !line.is_empty()).map(<[_]>::to_vec).collect()
}

fn elements<'e, 'a>(mut events: &'e [Spanned<'a>]) -> impl Iterator<Item = &'e [Spanned<'a>]> {
    std::iter::from_fn(move || {
        events.first()?;
        events.split_off(..piece::element_length(events))
    })
}

fn inside<'e, 'a>(element: &'e [Spanned<'a>]) -> &'e [Spanned<'a>] {
    &element[1..element.len() - 1]
}
