//! One facet's values for every entry, from which the browser filters and counts.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::numbers;

#[derive(Default, Serialize)]
pub struct Column {
    /// Each value's label, and its slug unless that is the label in lower case.
    values: Vec<Vec<String>>,
    /// The distinct combinations of values. They are few, so an entry takes one small number.
    sets: Vec<Vec<usize>>,
    /// Each entry's set. The first set is empty, and is that of all entries past the last cell.
    cells: String,
}

impl Column {
    /// `cells` gives each entry's values in turn; `describe` gives a value's slug and label.
    pub fn new<Value, Cell>(
        cells: impl IntoIterator<Item = Cell>,
        describe: impl Fn(Value) -> (String, String),
    ) -> Self
    where
        Value: Copy + Eq + std::hash::Hash,
        Cell: IntoIterator<Item = Value>,
    {
        let mut column = Self { sets: vec![Vec::new()], ..Self::default() };
        let mut value_ids = FxHashMap::default();
        let mut slug_ids = FxHashMap::default();
        let mut set_ids = FxHashMap::from_iter([(Vec::new(), 0)]);
        let mut set = Vec::new();
        for cell in cells {
            set.clear();
            set.extend(cell.into_iter().map(|value| {
                *value_ids.entry(value).or_insert_with(|| {
                    let (slug, label) = describe(value);
                    // Two spellings of a name are one value.
                    *slug_ids.entry(slug.clone()).or_insert_with(|| {
                        column.values.push(if slug == label.to_lowercase() {
                            vec![label]
                        } else {
                            vec![label, slug]
                        });
                        column.values.len() - 1
                    })
                })
            }));
            set.sort_unstable();
            set.dedup();
            let id = set_ids.get(&set).copied().unwrap_or_else(|| {
                set_ids.insert(set.clone(), column.sets.len());
                column.sets.push(set.clone());
                column.sets.len() - 1
            });
            numbers::push(&mut column.cells, id);
        }
        column
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn entries_with_the_same_values_share_a_set() {
        let cells = [vec!["cli", "node"], vec![], vec!["node", "cli", "node"], vec!["Node"]];
        let column =
            Column::new(cells, |slug| (slug.to_lowercase(), slug.replace("cli", "Command line")));
        assert_eq!(
            json!(column),
            json!({"values": [["Command line", "cli"], ["node"]], "sets": [[], [0, 1], [1]], "cells": "1012"})
        );
    }
}
