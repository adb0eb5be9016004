//! Where each word occurs.

use rustc_hash::FxHashMap;

use super::words::{parts, words};
use super::{Entry, numbers};

/// A word as it is written, and all its occurrences.
pub struct Posting<'a> {
    pub word: &'a str,
    /// Pairs of numbers: how many entries after the last occurrence, and how many parts into it.
    /// With positions the browser settles phrases and counts without fetching any text.
    pub places: String,
    pub part_count: usize,
    last_entry: usize,
}

/// One posting per distinct word, in order of first use. An occurrence costs at most one lookup:
/// words are split and folded later, once each.
pub fn collect<'a>(entries: &'a [Entry<'_>]) -> Vec<Posting<'a>> {
    let mut vocabulary = Vocabulary::default();
    // The last entry's texts and their words. The notes of one change mostly repeat them.
    let mut recent: Vec<(&str, Vec<usize>)> = Vec::new();
    for (number, entry) in entries.iter().enumerate() {
        recent.resize_with(recent.len().max(entry.texts.len()), Default::default);
        let mut position = 0;
        for (text, (last_text, ids)) in entry.texts.iter().zip(&mut recent) {
            if text != last_text {
                *last_text = text;
                ids.clear();
                ids.extend(words(text).map(|word| vocabulary.id(word)));
            }
            for &id in ids.iter() {
                let posting = &mut vocabulary.postings[id];
                numbers::push(&mut posting.places, number - posting.last_entry);
                numbers::push(&mut posting.places, position);
                posting.last_entry = number;
                position += posting.part_count;
            }
            // A gap, so that no phrase runs from one text into the next.
            position += 1;
        }
    }
    vocabulary.postings
}

#[derive(Default)]
struct Vocabulary<'a> {
    postings: Vec<Posting<'a>>,
    /// Short words as numbers, which compare without a trip to the text that they first came from.
    short: FxHashMap<u64, usize>,
    long: FxHashMap<&'a str, usize>,
}

impl<'a> Vocabulary<'a> {
    fn id(&mut self, word: &'a str) -> usize {
        let add = || {
            let part_count = parts(word).count();
            self.postings.push(Posting { word, places: String::new(), part_count, last_entry: 0 });
            self.postings.len() - 1
        };
        if word.len() <= size_of::<u64>() {
            let packed = word.bytes().fold(0, |packed, byte| packed << 8 | u64::from(byte));
            *self.short.entry(packed).or_insert_with(add)
        } else {
            *self.long.entry(word).or_insert_with(add)
        }
    }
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

    #[test]
    fn a_repeated_text_counts_again_and_a_changed_one_does_not() {
        let entries = [["unchanging", "41"], ["unchanging", "42"]]
            .map(|texts| Entry { texts: texts.map(Into::into).into(), ..Entry::default() });
        let postings = collect(&entries);
        let found: Vec<_> = postings.iter().map(|p| (p.word, p.places.as_str())).collect();
        assert_eq!(found, [("unchanging", "0010"), ("41", "02"), ("42", "12")]);
    }
}
