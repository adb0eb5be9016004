//! The ways to group notes. Flags, export, search, templates and scripts all read this one table.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    ops::{Index, IndexMut},
};

use crate::{
    config::{Config, Naming},
    model::{Note, Tag},
    word::Word,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facet {
    Sig,
    Kind,
    Area,
}

pub struct Row {
    facet: Facet,
    /// What it is called. The key is also its name in flags, filters and templates.
    pub singular: Word,
    /// The key is also the first part of its pages' URLs, and its field in the export.
    pub plural: Word,
    /// The help of its flag.
    pub help: &'static str,
    /// `None` for the kinds, which are a fixed list and of which each note has exactly one.
    pub tags: Option<Tags>,
    /// The title of a value, if that is more than its name: "SIG {name}".
    pub value_title: Option<Word>,
    /// The title of the page of notes without a value, where leaving them out would mislead.
    pub absence: Option<Word>,
    pub has_feeds: bool,
}

/// Where the values of a facet come from.
pub struct Tags {
    pub of_note: fn(&Note) -> Cow<'_, [Tag]>,
    /// The names and aliases that site.toml gives them.
    pub configured: fn(&Config) -> Option<&BTreeMap<String, Naming>>,
    /// Whether a `prefix:` that several notes share is a value too.
    pub takes_prefixes: bool,
}

const TABLE: &[Row] = &[
    Row {
        facet: Facet::Sig,
        singular: Word::Sig,
        plural: Word::Sigs,
        help: "Only notes of this SIG",
        tags: Some(Tags {
            of_note: |note| Cow::from(&note.sigs),
            configured: |config| Some(&config.sigs),
            takes_prefixes: false,
        }),
        value_title: Some(Word::SigTitle),
        absence: Some(Word::NoSig),
        has_feeds: true,
    },
    Row {
        facet: Facet::Kind,
        singular: Word::Kind,
        plural: Word::Kinds,
        help: "Only notes of this kind, such as feature or bug",
        tags: None,
        value_title: None,
        absence: None,
        has_feeds: true,
    },
    Row {
        facet: Facet::Area,
        singular: Word::Area,
        plural: Word::Areas,
        help: "Only notes of this area",
        tags: Some(Tags {
            of_note: |note| Cow::from(&note.areas),
            configured: |config| Some(&config.areas),
            takes_prefixes: true,
        }),
        value_title: None,
        absence: None,
        has_feeds: false,
    },
];

impl Facet {
    pub fn all() -> impl Iterator<Item = Facet> + Clone {
        TABLE.iter().map(|row| row.facet)
    }

    /// The facets of which a note can have any number of values.
    pub fn with_tags() -> impl Iterator<Item = Facet> {
        Self::all().filter(|facet| facet.row().tags.is_some())
    }

    pub fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.row().singular.key()
    }

    pub fn plural(self) -> &'static str {
        self.row().plural.key()
    }
}

/// One `T` for each facet.
#[derive(Default)]
pub struct PerFacet<T>([T; TABLE.len()]);

impl<T> PerFacet<T> {
    pub fn new(mut of_facet: impl FnMut(Facet) -> T) -> Self {
        Self(std::array::from_fn(|at| of_facet(TABLE[at].facet)))
    }
}

impl<T> Index<Facet> for PerFacet<T> {
    type Output = T;

    fn index(&self, facet: Facet) -> &T {
        &self.0[facet as usize]
    }
}

impl<T> IndexMut<Facet> for PerFacet<T> {
    fn index_mut(&mut self, facet: Facet) -> &mut T {
        &mut self.0[facet as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rows_are_in_the_order_of_the_variants() {
        assert!(Facet::all().all(|facet| facet.row().facet == facet));
    }
}
