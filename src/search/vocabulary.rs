//! The words that a typo may be mended to. The shards cannot tell, as a slip may be in the first
//! letter. It changes a word's length by one at most, so these files go by length.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::postings::Posting;
use super::words::{fold, parts};

/// The lengths, in characters, that have a file. The last file has the longer words too.
pub const LENGTHS: RangeInclusive<usize> = 3..=18;

/// A longer word is pasted, not typed.
const LONGEST: usize = 40;

/// For each of [`LENGTHS`], the parts that are all letters, and the camelCase words as written.
/// The words of each line are about four times as common as those of the line before.
pub fn files(postings: &[Posting<'_>]) -> Vec<String> {
    let mut files: Vec<Vec<Vec<&str>>> = vec![Vec::new(); LENGTHS.count()];
    let counts = counts(postings);
    for (word, count) in &counts {
        let lines = &mut files[word.chars().count().min(*LENGTHS.end()) - LENGTHS.start()];
        let line = count.ilog(4) as usize;
        lines.resize(lines.len().max(line + 1), Vec::new());
        lines[line].push(word);
    }
    let line = |mut words: Vec<&str>| {
        words.sort_unstable();
        words.join(" ") + "\n"
    };
    files.into_iter().map(|lines| lines.into_iter().map(line).collect()).collect()
}

/// Each word with the size of its places, which grows with its occurrences.
fn counts(postings: &[Posting<'_>]) -> FxHashMap<String, usize> {
    let mut counts = FxHashMap::default();
    let mut folded = String::new();
    for posting in postings {
        let mut count = |word: &str| {
            if let Some(count) = counts.get_mut(word) {
                *count += posting.places.len();
            } else if word.chars().all(char::is_alphabetic)
                && (*LENGTHS.start()..=LONGEST).contains(&word.chars().count())
            {
                counts.insert(word.to_owned(), posting.places.len());
            }
        };
        for part in parts(posting.word) {
            folded.clear();
            fold(part, &mut folded);
            count(&folded);
        }
        if posting.part_count > 1 {
            count(posting.word);
        }
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::super::{Entry, postings};
    use super::*;

    #[test]
    fn words_go_by_length_and_then_by_how_common_they_are() {
        let text = "Zebra maxAge zebra --dry-run v1.270 is Café 内存 hippo counterrevolutionaries";
        let entries = [Entry { texts: vec![text.into()], ..Entry::default() }];
        let files = files(&postings::collect(&entries));
        assert_eq!(files[..4], ["age dry max run\n", "cafe\n", "hippo\nzebra\n", "maxAge\n"]);
        assert_eq!(files[4..].concat(), "counterrevolutionaries\n");
    }
}
