//! Where each word occurs.

use std::collections::hash_map::Entry as Slot;

use rustc_hash::FxHashMap;

use super::words::{parts, words};
use super::{Entry, numbers};

/// A word as it is written, and all its occurrences.
pub struct Posting<'a> {
    pub word: &'a str,
    /// Pairs of numbers: how many entries after the last occurrence, and how many parts into it.
    /// With positions the browser settles phrases and counts without fetching any text.
    pub places: String,
    part_count: usize,
    last_entry: usize,
}

/// One posting per distinct word, in order of first use. An occurrence costs one lookup: words are
/// split and folded later, once each.
pub fn collect<'a>(entries: &'a [Entry<'_>]) -> Vec<Posting<'a>> {
    let mut postings = Vec::new();
    let mut known = FxHashMap::<&str, usize>::default();
    for (number, entry) in entries.iter().enumerate() {
        let mut position = 0;
        for text in &entry.texts {
            for word in words(text) {
                let id = match known.entry(word) {
                    Slot::Occupied(slot) => *slot.get(),
                    Slot::Vacant(slot) => {
                        let part_count = parts(word).count();
                        postings.push(Posting {
                            word,
                            places: String::new(),
                            part_count,
                            last_entry: 0,
                        });
                        *slot.insert(postings.len() - 1)
                    }
                };
                let posting = &mut postings[id];
                numbers::push(&mut posting.places, number - posting.last_entry);
                numbers::push(&mut posting.places, position);
                posting.last_entry = number;
                position += posting.part_count;
            }
            // A gap, so that no phrase runs from one text into the next.
            position += 1;
        }
    }
    postings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_count_entries_and_parts() {
        let entries = [
            Entry { texts: vec!["maxAge is new".into(), "41".into()], ..Entry::default() },
            Entry::default(),
            Entry { texts: vec!["new new".into()], ..Entry::default() },
        ];
        let postings = collect(&entries);
        let found: Vec<_> = postings.iter().map(|p| (p.word, p.places.as_str())).collect();
        assert_eq!(found, [("maxAge", "00"), ("is", "02"), ("new", "032001"), ("41", "05")]);
    }
}
