//! Spreads the words over files in alphabetical ranges, so that a word or a prefix needs few.

use super::postings::Posting;
use super::words::{fold, parts};

/// The first bytes of a folded run of parts, as a number that sorts as they do.
type Key = u64;

const KEY_BYTES: usize = size_of::<Key>();

/// One file of words.
#[derive(Default)]
pub struct Shard {
    /// The lowest key it answers for, in hexadecimal. Spare shards have none.
    pub first_key: Option<String>,
    /// A line per word: the word, a space, its places.
    pub lines: String,
}

/// Exactly `count` shards of about equal size. A word is in the shard of every run of its parts.
pub fn spread(postings: &[Posting<'_>], count: usize) -> Vec<Shard> {
    let filings = file_by_key(postings);
    let size = |filings: &[(Key, usize)]| -> usize {
        filings.iter().map(|&(_, id)| postings[id].word.len() + postings[id].places.len()).sum()
    };
    let mut groups =
        filings.chunk_by(|a, b| a.0 == b.0).map(|group| (group, size(group))).peekable();
    let mut remaining = size(&filings);
    let mut last_shard = vec![None; postings.len()];

    let fill = |number| {
        let share = remaining / (count - number);
        let first_key = groups.peek().map(|(group, _)| format!("{:016x}", group[0].0));
        let mut lines = String::with_capacity(share);
        let mut filled = 0;
        // A very common word starts a new shard, and spares its neighbours the download.
        while let Some((group, size)) =
            groups.next_if(|(_, size)| filled == 0 || filled + size / 2 <= share)
        {
            filled += size;
            for &(_, id) in group {
                if last_shard[id].replace(number) != Some(number) {
                    lines.extend([postings[id].word, " ", &postings[id].places, "\n"]);
                }
            }
        }
        remaining -= filled;
        Shard { first_key, lines }
    };
    (0..count).map(fill).collect()
}

/// Each posting's number under each of its keys, in order of key.
fn file_by_key(postings: &[Posting<'_>]) -> Vec<(Key, usize)> {
    let mut filings = Vec::with_capacity(postings.len() * 4);
    let mut folded = String::new();
    let mut bounds = Vec::new();
    for (id, posting) in postings.iter().enumerate() {
        folded.clear();
        bounds.clear();
        bounds.push(0);
        for part in parts(posting.word) {
            fold(part, &mut folded);
            bounds.push(folded.len());
        }
        for (index, &start) in bounds.iter().enumerate() {
            for &end in &bounds[index + 1..] {
                filings.push((key(&folded.as_bytes()[start..end]), id));
                if end - start >= KEY_BYTES {
                    break;
                }
            }
        }
    }
    filings.sort_unstable();
    filings
}

fn key(folded: &[u8]) -> Key {
    let mut bytes = [0; KEY_BYTES];
    bytes.iter_mut().zip(folded).for_each(|(slot, byte)| *slot = *byte);
    Key::from_be_bytes(bytes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{Entry, postings};
    use super::*;

    fn shards_of(text: &str, count: usize) -> Vec<Shard> {
        spread(&postings::collect(&[Entry { texts: vec![text.into()], ..Entry::default() }]), count)
    }

    /// The words of the shard that a browser would fetch for `folded`.
    fn fetch<'a>(shards: &'a [Shard], folded: &str) -> Vec<&'a str> {
        let wanted = format!("{:016x}", key(folded.as_bytes()));
        let holder = shards
            .iter()
            .rfind(|shard| shard.first_key.as_ref().is_some_and(|first| *first <= wanted));
        holder.unwrap().lines.lines().map(|line| line.split_once(' ').unwrap().0).collect()
    }

    #[test]
    fn a_word_is_found_under_every_run_of_its_parts() {
        let shards = shards_of("a maxIdleSeconds zebra", 20);
        for run in ["max", "maxidle", "maxidleseconds", "idle", "idleseconds", "seconds"] {
            assert_eq!(fetch(&shards, run), ["maxIdleSeconds"], "{run}");
        }
    }

    #[test]
    fn a_word_is_in_a_shard_once() {
        assert_eq!(shards_of("maxIdleSeconds", 1)[0].lines, "maxIdleSeconds 00\n");
    }

    proptest! {
        #[test]
        fn no_word_is_left_over(words in prop::collection::vec("[a-c]{1,10}", 0..60), count in 1..9usize) {
            let shards = shards_of(&words.join(" "), count);
            prop_assert_eq!(shards.len(), count);
            for word in &words {
                prop_assert!(fetch(&shards, word).contains(&word.as_str()));
            }
        }
    }
}
