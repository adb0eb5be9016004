//! The order of the index's entries, in which those that make one result stand together.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::{
    history::NoteId,
    site::{Passage, Site},
};

pub struct Order {
    /// A change is led by its newest note in a stable release.
    pub notes: Vec<NoteId>,
    /// Each with a number that it shares with its repeats, as of an advisory in every series.
    pub passages: Vec<(usize, Passage)>,
}

impl Order {
    pub fn new(site: &Site) -> Self {
        let history = &site.history;
        let rank = |&id: &NoteId| (Reverse(history.release_of(id).is_stable()), id);
        let lead = |notes: &Vec<NoteId>| notes.iter().copied().min_by_key(rank);
        let leads = history.changes.map(lead);
        let mut notes: Vec<NoteId> = history.notes.ids().collect();
        notes.sort_by_cached_key(|id| (leads[history.notes[*id].change], rank(id)));

        let mut firsts = FxHashMap::default();
        let numbered = site.passages().all.iter().enumerate().map(|(at, &passage)| {
            let words = (site.passages().heading(passage), site.passages().text(passage));
            match passage.origin.release {
                Some(_) if passage.headline(history).is_none() => {
                    (*firsts.entry(words).or_insert(at), passage)
                }
                _ => (at, passage),
            }
        });
        let mut passages: Vec<_> = numbered.collect();
        passages.sort_by_key(|(first, _)| *first);
        Self { notes, passages }
    }

    /// The other passages that say the same as the one at `place`.
    pub fn repeats_of(&self, place: usize) -> impl Iterator<Item = Passage> {
        let number = self.passages[place].0;
        let start = self.passages.partition_point(|(other, _)| *other < number);
        let same = self.passages.iter().enumerate().skip(start);
        let same = same.take_while(move |(_, (other, _))| *other == number);
        same.filter(move |(at, _)| *at != place).map(|(_, (_, passage))| *passage)
    }
}
