//! The search index: from entries to the static files that `static/js/search/` reads.
//!
//! An entry is a note, a page or a section of prose. The index is inverted and has positions, so
//! the browser knows every match and count from a few small files, and fetches only the HTML it
//! shows. One thread builds it while the others render pages.

mod column;
mod layout;
mod numbers;
mod postings;
mod shards;
mod vocabulary;
mod words;

use std::{borrow::Cow, collections::BTreeMap};

use serde::Serialize;

pub use column::Column;
pub use layout::{File, Layout};

use shards::Shard;

/// Something to find. Entries that match equally well are shown in the order they are given.
#[derive(Default)]
pub struct Entry<'a> {
    /// Its text, and whatever else finds it: PR numbers, authors, a title.
    pub texts: Vec<Cow<'a, str>>,
    /// How many of the first texts are a title or a heading, in which a match counts for more.
    pub headings: usize,
    /// Its place in [`Catalog::versions`].
    pub version: Option<usize>,
    pub kind: EntryKind,
}

impl Entry<'_> {
    /// The position at which its headings end. A gap follows each text.
    fn heading_length(&self) -> usize {
        let length = |text: &Cow<str>| words::words(text).flat_map(words::parts).count() + 1;
        self.texts[..self.headings].iter().map(length).sum()
    }
}

/// How an entry makes a result.
#[derive(Clone, Copy, Default)]
pub enum EntryKind {
    /// The note that best stands for a change.
    #[default]
    Note,
    /// A page or prose, which only words can find.
    Prose,
    /// Tells of the same thing as the entry before it, and is shown if no earlier one matches.
    Repeat,
}

#[derive(Serialize)]
pub struct Version {
    pub name: String,
    pub series: String,
}

/// All that is indexed.
#[derive(Default)]
pub struct Catalog<'a> {
    pub entries: Vec<Entry<'a>>,
    /// Oldest first.
    pub versions: Vec<Version>,
    /// By URL parameter.
    pub facets: Vec<(&'static str, Column)>,
    pub authors: Column,
}

pub struct Index {
    table: Table,
    authors: Column,
    shards: Vec<Shard>,
    vocabulary: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Table {
    rows_per_file: usize,
    first_keys: Vec<String>,
    #[serde(rename = "roles")]
    kinds: String,
    heading_lengths: String,
    versions: Vec<Version>,
    /// Each entry's version counting from 1, or 0.
    version_cells: String,
    facets: BTreeMap<&'static str, Column>,
    has_authors: bool,
}

#[derive(Serialize)]
struct TableFile<'a> {
    #[serde(flatten)]
    table: &'a Table,
    enclosed: BTreeMap<String, String>,
}

impl Index {
    pub fn new(catalog: Catalog<'_>) -> Self {
        let Catalog { entries, versions, facets, authors } = catalog;
        let postings = postings::collect(&entries);
        let shards = shards::spread(&postings, Layout::new(entries.len()).shard_count());
        let [mut kinds, mut heading_lengths, mut version_cells] = Default::default();
        for entry in &entries {
            numbers::push(&mut kinds, entry.kind as usize);
            numbers::push(&mut heading_lengths, entry.heading_length());
            numbers::push(&mut version_cells, entry.version.map_or(0, |place| place + 1));
        }
        let table = Table {
            rows_per_file: layout::ROWS_PER_FILE,
            first_keys: shards.iter().map_while(|shard| shard.first_key.clone()).collect(),
            kinds,
            heading_lengths,
            versions,
            version_cells,
            facets: facets.into_iter().filter(|(_, column)| !column.is_empty()).collect(),
            has_authors: !authors.is_empty(),
        };
        Self { table, authors, shards, vocabulary: vocabulary::files(&postings) }
    }
}

/// Where the files' contents come from. Files of rows, which are most, never wait for the index.
pub trait Source {
    type Error;

    fn layout(&self) -> Layout;

    fn index(&self) -> &Index;

    /// An entry's HTML.
    fn html(&self, entry: usize) -> Result<Cow<'_, str>, Self::Error>;
}

/// The contents of one of [`Layout::files`].
pub fn write<S: Source>(file: File, source: &S) -> Result<String, S::Error> {
    Ok(match file {
        File::Table => {
            let enclosed =
                source.layout().enclosed().map(|file| Ok((file.to_string(), write(file, source)?)));
            json(&TableFile {
                table: &source.index().table,
                enclosed: enclosed.collect::<Result<_, _>>()?,
            })
        }
        File::Authors => json(&source.index().authors),
        File::Vocabulary(length) => {
            source.index().vocabulary[length - vocabulary::LENGTHS.start()].clone()
        }
        File::Words(number) => source.index().shards[number].lines.clone(),
        File::Rows(number) => {
            let rows = source.layout().rows(number).map(|entry| source.html(entry));
            let rows = rows.collect::<Result<Vec<_>, _>>()?;
            let pieces = rows.iter().flat_map(|row| row.split('\0').chain(["\0"]));
            pieces.collect::<Vec<_>>().concat()
        }
    })
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("strings, numbers and lists serialise")
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    struct Texts {
        rows: Vec<&'static str>,
        index: Option<Index>,
    }

    impl Source for Texts {
        type Error = ();

        fn layout(&self) -> Layout {
            Layout::new(self.rows.len())
        }

        fn index(&self) -> &Index {
            self.index.as_ref().expect("rows need no index")
        }

        fn html(&self, entry: usize) -> Result<Cow<'_, str>, ()> {
            Ok(self.rows[entry].into())
        }
    }

    fn table(rows: Vec<&'static str>, catalog: Catalog<'_>) -> Value {
        serde_json::from_str(
            &write(File::Table, &Texts { rows, index: Some(Index::new(catalog)) }).unwrap(),
        )
        .unwrap()
    }

    #[test]
    fn a_small_index_encloses_its_words_and_rows() {
        let catalog = Catalog {
            entries: vec![
                Entry { texts: vec!["Fix".into()], version: Some(0), ..Entry::default() },
                Entry {
                    texts: vec!["Fix".into()],
                    headings: 1,
                    kind: EntryKind::Prose,
                    version: None,
                },
            ],
            versions: vec![Version { name: "1.0.0".into(), series: "1.0".into() }],
            facets: vec![("sig", Column::default())],
            ..Catalog::default()
        };
        let table = table(vec!["<p>a</p>", "<p>b</p>"], catalog);
        assert_eq!(table["enclosed"]["words-0.bin"], "Fix 0010\n");
        assert_eq!(table["enclosed"]["rows-0.bin"], "<p>a</p>\0<p>b</p>\0");
        assert_eq!(table["roles"], "01");
        assert_eq!(table["headingLengths"], "02");
        assert_eq!(table["versionCells"], "10");
        assert_eq!(table["facets"], json!({}), "a facet with no values leaves no trace");
    }

    #[test]
    fn nothing_to_index_is_still_an_index() {
        assert_eq!(table(vec![], Catalog::default())["firstKeys"], json!([]));
    }

    #[test]
    fn a_row_cannot_end_early() {
        assert_eq!(
            write(File::Rows(0), &Texts { rows: vec!["a\0b", "c"], index: None }).unwrap(),
            "ab\0c\0"
        );
    }
}
