//! How a facet value's notes are spread over pages.

use rustc_hash::FxHashMap;

use super::Site;
use crate::{
    history::{Facet, Listing, NoteId, SeriesId, ValueId},
    model::Kind,
};

/// A value with more notes than this gets a page for each series.
pub const NOTES_ON_ONE_PAGE: usize = 300;
/// With the frame around the notes, this keeps an index page under a megabyte.
const BYTES_ON_ONE_PAGE: usize = 850_000;

/// Notes of one kind in one series.
pub struct Group {
    pub kind: Kind,
    pub notes: Vec<NoteId>,
}

pub type Parts = FxHashMap<(Facet, ValueId, SeriesId), Vec<Vec<Group>>>;

pub fn spread(site: &Site) -> Parts {
    let mut parts = Parts::default();
    for facet in Facet::ALL {
        let values = site.history.used_values(facet);
        for (id, value) in values.filter(|(id, _)| site.has_series_pages(facet, *id)) {
            let listings = value.listings.iter();
            parts.extend(listings.map(|one| ((facet, id, one.series), site.split(one))));
        }
    }
    parts
}

impl Site {
    pub fn has_series_pages(&self, facet: Facet, value: ValueId) -> bool {
        self.history.values(facet)[value].count() > NOTES_ON_ONE_PAGE
    }

    pub fn by_kind(&self, notes: &[NoteId]) -> Vec<Group> {
        let mut groups: Vec<Group> =
            Kind::all().map(|kind| Group { kind, notes: Vec::new() }).collect();
        notes.iter().for_each(|&id| groups[self.history.note(id).kind as usize].notes.push(id));
        groups.retain(|group| !group.notes.is_empty());
        groups
    }

    /// The pages of a value's notes in one series: almost always one, and none unless the value
    /// has series pages.
    pub fn parts(&self, facet: Facet, value: ValueId, series: SeriesId) -> &[Vec<Group>] {
        self.parts.get(&(facet, value, series)).map_or(&[], Vec::as_slice)
    }

    /// A kind is split only if it fills a page alone.
    fn split(&self, listing: &Listing) -> Vec<Vec<Group>> {
        let mut parts = vec![Vec::new()];
        let mut filled = 0;
        for Group { kind, notes } in self.by_kind(&listing.notes) {
            let bytes: usize = notes.iter().map(|&id| self.bytes_of(id)).sum();
            let mut is_full = filled > 0 && filled + bytes > BYTES_ON_ONE_PAGE;
            let mut group = Vec::new();
            for id in notes {
                if is_full {
                    let last = parts.len() - 1;
                    parts[last].extend(
                        (!group.is_empty())
                            .then(|| Group { kind, notes: std::mem::take(&mut group) }),
                    );
                    parts.push(Vec::new());
                    filled = 0;
                }
                group.push(id);
                filled += self.bytes_of(id);
                is_full = filled > BYTES_ON_ONE_PAGE;
            }
            let last = parts.len() - 1;
            parts[last].push(Group { kind, notes: group });
        }
        parts
    }

    /// About how long a note is in the default theme.
    fn bytes_of(&self, id: NoteId) -> usize {
        let (note, entry) = (self.history.note(id), &self.history.notes[id]);
        let links = entry.sigs.len() + entry.areas.len() + self.history.changes[entry.change].len();
        let marks = note.html.marks.len() + note.credit.marks.len();
        250 + note.html.markup.len()
            + note.credit.markup.len()
            + (links + marks / 2) * (80 + self.base().path().len())
    }
}
