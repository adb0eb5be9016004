//! Notes as a table that a spreadsheet opens as it is.

use std::io::{self, Write};

use super::{Selected, json};
use crate::{history::Facet, site::Site};

const COLUMNS: [&str; 11] = [
    "package", "version", "date", "kind", "urgent", "sigs", "areas", "prs", "authors", "text",
    "url",
];

pub fn csv(site: &Site, selection: &[Selected], mut out: impl Write) -> io::Result<()> {
    // Without a byte order mark, Excel reads UTF-8 as the system's old code page.
    let mut table = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    // Columns keep their places, so any further facet's comes last.
    let further = || Facet::with_tags().filter(|facet| !COLUMNS.contains(&facet.plural()));
    table.write_record(COLUMNS.into_iter().chain(further().map(Facet::plural)))?;
    for release in json::export(site, selection).releases {
        for note in release.notes.into_iter().flatten() {
            let slugs = |facet| note.tags.slugs(facet).join("; ");
            let cells: [&str; COLUMNS.len()] = [
                release.package,
                release.version,
                &release.date.map(|date| date.to_string()).unwrap_or_default(),
                note.kind.slug(),
                &note.urgent.to_string(),
                &slugs(Facet::Sig),
                &slugs(Facet::Area),
                &note.prs.iter().map(u32::to_string).collect::<Vec<_>>().join("; "),
                &note.authors.join("; "),
                note.text,
                &site.base().absolute(&note.url),
            ];
            let further = further().map(|facet| as_text(&slugs(facet)));
            table.write_record(cells.into_iter().map(as_text).chain(further))?;
        }
    }
    out.write_all(&table.into_inner().map_err(|error| error.into_error())?)
}

/// A leading apostrophe keeps a spreadsheet from running a cell as a formula.
fn as_text(cell: &str) -> String {
    let guard = if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("{guard}{}", super::printable(cell))
}
