//! Which files an index has. The number of entries settles it, so routes need no indexing.

use std::fmt;
use std::ops::Range;

use super::vocabulary;

/// Up to here the whole index is one file: a single request costs less than it could save.
const MOST_ENTRIES_IN_ONE_FILE: usize = 400;

/// A result costs its whole file, and a file costs build time.
pub const ROWS_PER_FILE: usize = 64;

const ENTRIES_PER_SHARD: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum File {
    /// What every search needs: versions, facets, and where to find the rest.
    Table,
    /// The author facet, which outweighs all the others and is seldom wanted.
    Authors,
    /// The words of one length that a typo may stand for.
    Vocabulary(usize),
    /// A shard of the words.
    Words(usize),
    /// The HTML of some entries, each ended by a NUL.
    Rows(usize),
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table => write!(f, "index.json"),
            Self::Authors => write!(f, "authors.json"),
            Self::Vocabulary(length) => write!(f, "vocabulary-{length}.txt"),
            Self::Words(number) => write!(f, "words-{number}.bin"),
            Self::Rows(number) => write!(f, "rows-{number}.bin"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    entries: usize,
}

impl Layout {
    pub fn new(entries: usize) -> Self {
        Self { entries }
    }

    /// The files to publish.
    pub fn files(self) -> impl Iterator<Item = File> {
        [File::Table].into_iter().chain(self.pieces().filter(move |_| !self.is_one_file()))
    }

    /// The files that travel inside the table instead.
    pub(super) fn enclosed(self) -> impl Iterator<Item = File> {
        self.pieces().filter(move |_| self.is_one_file())
    }

    pub(super) fn shard_count(self) -> usize {
        if self.is_one_file() { 1 } else { self.entries / ENTRIES_PER_SHARD }
    }

    /// The entries in `File::Rows(number)`.
    pub(super) fn rows(self, number: usize) -> Range<usize> {
        number * ROWS_PER_FILE..self.entries.min((number + 1) * ROWS_PER_FILE)
    }

    fn is_one_file(self) -> bool {
        self.entries <= MOST_ENTRIES_IN_ONE_FILE
    }

    fn pieces(self) -> impl Iterator<Item = File> {
        let words = (0..self.shard_count()).map(File::Words);
        let rows = (0..self.entries.div_ceil(ROWS_PER_FILE)).map(File::Rows);
        let vocabulary = vocabulary::LENGTHS.map(File::Vocabulary);
        [File::Authors].into_iter().chain(vocabulary).chain(words).chain(rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_site_has_one_file() {
        for entries in [0, 1, MOST_ENTRIES_IN_ONE_FILE] {
            assert_eq!(Layout::new(entries).files().collect::<Vec<_>>(), [File::Table]);
        }
    }

    #[test]
    fn the_files_of_rows_hold_every_entry_once() {
        let layout = Layout::new(1001);
        let rows = layout
            .files()
            .flat_map(|file| if let File::Rows(n) = file { layout.rows(n) } else { 0..0 });
        assert!(rows.eq(0..1001));
        assert_eq!(layout.enclosed().count(), 0);
    }
}
