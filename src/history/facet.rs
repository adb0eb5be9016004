//! The ways to group notes. One mechanism serves them all.

use super::{History, NoteId, SeriesId, ValueId};
use crate::model::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facet {
    Kind,
    Sig,
    Area,
}

impl Facet {
    pub const ALL: [Facet; 3] = [Facet::Sig, Facet::Kind, Facet::Area];

    /// Its name in filters, flags and templates.
    pub fn name(self) -> &'static str {
        ["kind", "sig", "area"][self as usize]
    }

    /// The first part of its pages' URLs.
    pub fn plural(self) -> &'static str {
        ["kinds", "sigs", "areas"][self as usize]
    }
}

pub struct FacetValue {
    pub slug: String,
    pub name: String,
    /// Its notes, by series. A change counts once in a series, by its newest note there.
    pub listings: Vec<Listing>,
    /// Whether this stands for the notes that have no value.
    pub is_absence: bool,
}

pub struct Listing {
    pub series: SeriesId,
    pub notes: Vec<NoteId>,
}

impl FacetValue {
    pub(super) fn new(slug: String, name: String) -> Self {
        Self { slug, name, listings: Vec::new(), is_absence: false }
    }

    pub fn listing(&self, series: SeriesId) -> Option<&Listing> {
        let at = self.listings.binary_search_by_key(&series, |listing| listing.series).ok()?;
        Some(&self.listings[at])
    }

    pub fn count(&self) -> usize {
        self.listings.iter().map(|listing| listing.notes.len()).sum()
    }
}

pub fn index(history: &mut History) {
    for facet in Facet::ALL {
        let mut notes: Vec<Vec<NoteId>> = vec![Vec::new(); history.facets[facet as usize].len()];
        for id in 0..history.notes.len() {
            history.values_of(facet, id).for_each(|value| notes[value].push(id));
        }
        let untagged: Vec<NoteId> =
            (0..history.notes.len()).filter(|&id| history.notes[id].sigs.is_empty()).collect();
        let values = &mut history.facets[facet as usize];
        // Every note should have a SIG, so an index that left the rest out would mislead.
        if facet == Facet::Sig && !values.is_empty() && !untagged.is_empty() {
            let slug =
                if values.iter().any(|value| value.slug == "none") { "_none" } else { "none" };
            values.push(FacetValue {
                is_absence: true,
                ..FacetValue::new(slug.into(), String::new())
            });
            notes.push(untagged);
        }
        // Where no note has a kind, a page of all notes says nothing.
        if facet == Facet::Kind && notes[Kind::Uncategorized as usize].len() == history.notes.len()
        {
            continue;
        }
        for (value, notes) in notes.iter().enumerate() {
            history.facets[facet as usize][value].listings = history.listings(notes);
        }
    }
}

impl History {
    /// All of a facet's values. Those without listings have no page.
    pub fn values(&self, facet: Facet) -> &[FacetValue] {
        &self.facets[facet as usize]
    }

    /// The values that have notes, with their places.
    pub fn used_values(&self, facet: Facet) -> impl Iterator<Item = (ValueId, &FacetValue)> {
        self.values(facet).iter().enumerate().filter(|(_, value)| !value.listings.is_empty())
    }

    pub fn values_of(&self, facet: Facet, note: NoteId) -> impl Iterator<Item = ValueId> {
        let (kind, others) = match facet {
            Facet::Kind => (Some(self.note(note).kind as usize), &[][..]),
            Facet::Sig => (None, &self.notes[note].sigs[..]),
            Facet::Area => (None, &self.notes[note].areas[..]),
        };
        kind.into_iter().chain(others.iter().copied())
    }

    /// Some notes, newest first, by series and with each change once in a series.
    pub fn listings(&self, notes: &[NoteId]) -> Vec<Listing> {
        let series = |id: NoteId| self.release_of(id).series;
        let listing = |run: &[NoteId]| {
            let has_newer = |id: NoteId| {
                let mut newer =
                    self.changes[self.notes[id].change].iter().take_while(|&&other| other < id);
                newer.any(|other| run.binary_search(other).is_ok())
            };
            Listing {
                series: series(run[0]),
                notes: run.iter().copied().filter(|&id| !has_newer(id)).collect(),
            }
        };
        notes.chunk_by(|&a, &b| series(a) == series(b)).map(listing).collect()
    }
}
