//! How a facet value's notes are spread over pages.

use rustc_hash::FxHashMap;

use crate::{
    history::{Facet, FacetValue, History, KindGroup, Listing, NoteId, SeriesId, ValueId},
    url::BaseUrl,
};

/// A value with more notes than this gets a page for each series.
const NOTES_ON_ONE_PAGE: usize = 300;
/// With the frame around the notes, this keeps an index page under a megabyte.
const BYTES_ON_ONE_PAGE: usize = 850_000;

/// The pages of the values that have one for each series.
pub struct Listings(FxHashMap<(Facet, ValueId, SeriesId), Vec<Vec<KindGroup>>>);

impl Listings {
    pub fn new(history: &History, base: &BaseUrl) -> Self {
        let mut parts = FxHashMap::default();
        for facet in Facet::all() {
            for (id, value) in history.used_values(facet).filter(|(_, one)| has_series_pages(one)) {
                let listings = value.listings.iter();
                parts.extend(
                    listings.map(|one| ((facet, id, one.series), split(history, base, one))),
                );
            }
        }
        Self(parts)
    }

    /// The pages of a value's notes in one series: almost always one, and none unless the value
    /// has series pages.
    pub fn parts(&self, facet: Facet, value: ValueId, series: SeriesId) -> &[Vec<KindGroup>] {
        self.0.get(&(facet, value, series)).map_or(&[], Vec::as_slice)
    }
}

pub fn has_series_pages(value: &FacetValue) -> bool {
    value.count() > NOTES_ON_ONE_PAGE
}

/// Whether readers think in series, as where several are maintained at once. Other projects' sites
/// read as one changelog.
pub fn is_by_series(history: &History) -> bool {
    let [package] = &*history.packages else { return false };
    history.notes.len() > NOTES_ON_ONE_PAGE && (package.branches || history.has_facet(Facet::Sig))
}

/// A kind is split only if it fills a page alone.
fn split(history: &History, base: &BaseUrl, listing: &Listing) -> Vec<Vec<KindGroup>> {
    let mut parts = vec![Vec::new()];
    let mut filled = 0;
    for KindGroup { kind, notes } in history.by_kind(&listing.notes) {
        let bytes: usize = notes.iter().map(|&id| bytes_of(history, base, id)).sum();
        let mut is_full = filled > 0 && filled + bytes > BYTES_ON_ONE_PAGE;
        let mut group = Vec::new();
        for id in notes {
            if is_full {
                let last = parts.len() - 1;
                parts[last].extend(
                    (!group.is_empty())
                        .then(|| KindGroup { kind, notes: std::mem::take(&mut group) }),
                );
                parts.push(Vec::new());
                filled = 0;
            }
            group.push(id);
            filled += bytes_of(history, base, id);
            is_full = filled > BYTES_ON_ONE_PAGE;
        }
        let last = parts.len() - 1;
        parts[last].push(KindGroup { kind, notes: group });
    }
    parts
}

/// About how long a note is with all its labels. It decides URLs, so it does not follow the theme.
fn bytes_of(history: &History, base: &BaseUrl, id: NoteId) -> usize {
    let (note, entry) = (history.note(id), &history.notes[id]);
    let tags = Facet::with_tags().flat_map(|facet| history.values_of(facet, id));
    let links = tags.count() + history.changes[entry.change].len();
    let marks = note.html.marks.len() + note.credit.marks.len();
    250 + note.html.markup.len()
        + note.credit.markup.len()
        + (links + marks / 2) * (80 + base.path().len())
}
