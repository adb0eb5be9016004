//! The values of each facet, and the notes that each value has.

use super::{Facet, History, Id, List, NoteId, SeriesId, ValueId};
use crate::model::Kind;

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

pub struct KindGroup {
    pub kind: Kind,
    pub notes: Vec<NoteId>,
}

impl From<Kind> for ValueId {
    fn from(kind: Kind) -> Self {
        Self::at(kind as usize)
    }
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
    for facet in Facet::all() {
        let mut notes: List<ValueId, Vec<NoteId>> = history.facets[facet].map(|_| Vec::new());
        for id in history.notes.ids() {
            history.values_of(facet, id).for_each(|value| notes[value].push(id));
        }
        let untagged: Vec<NoteId> = history
            .notes
            .ids()
            .filter(|&id| history.values_of(facet, id).next().is_none())
            .collect();
        let values = &mut history.facets[facet];
        if facet.row().absence.is_some() && !values.is_empty() && !untagged.is_empty() {
            let slug =
                if values.iter().any(|value| value.slug == "none") { "_none" } else { "none" };
            values.push(FacetValue {
                is_absence: true,
                ..FacetValue::new(slug.into(), String::new())
            });
            notes.push(untagged);
        }
        // Where no note has a kind, a page of all notes says nothing.
        if facet == Facet::Kind
            && notes[ValueId::from(Kind::Uncategorized)].len() == history.notes.len()
        {
            continue;
        }
        for (value, notes) in notes.with_ids() {
            history.facets[facet][value].listings = history.listings(notes);
        }
    }
}

impl History {
    /// All of a facet's values. Those without listings have no page.
    pub fn values(&self, facet: Facet) -> &List<ValueId, FacetValue> {
        &self.facets[facet]
    }

    /// The values that have notes.
    pub fn used_values(&self, facet: Facet) -> impl Iterator<Item = (ValueId, &FacetValue)> {
        self.values(facet).with_ids().filter(|(_, value)| !value.listings.is_empty())
    }

    pub fn has_facet(&self, facet: Facet) -> bool {
        self.used_values(facet).next().is_some()
    }

    /// The facets that have values.
    pub fn used_facets(&self) -> impl Iterator<Item = Facet> {
        Facet::all().filter(|&facet| self.has_facet(facet))
    }

    pub fn values_of(&self, facet: Facet, note: NoteId) -> impl Iterator<Item = ValueId> {
        let kind = facet.row().tags.is_none().then(|| self.notes[note].kind.into());
        kind.into_iter().chain(self.notes[note].tags[facet].iter().copied())
    }

    /// Whether a note has a value, or has none where the value stands for that.
    pub fn has_value(&self, note: NoteId, facet: Facet, value: ValueId) -> bool {
        let mut own = self.values_of(facet, note);
        match self.values(facet)[value].is_absence {
            true => own.next().is_none(),
            false => own.any(|other| other == value),
        }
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

    pub fn by_kind(&self, notes: &[NoteId]) -> Vec<KindGroup> {
        let mut groups: Vec<KindGroup> =
            Kind::all().map(|kind| KindGroup { kind, notes: Vec::new() }).collect();
        notes.iter().for_each(|&id| groups[self.notes[id].kind as usize].notes.push(id));
        groups.retain(|group| !group.notes.is_empty());
        groups
    }
}
