//! The ways in which one facet's values are written. "IBM Cloud" and "ibmcloud" are one value.

use std::{cmp::Reverse, collections::BTreeMap};

use rustc_hash::FxHashMap;

use super::{FacetValue, Id, List, ValueId};
use crate::{config::Naming, model::Tag};

#[derive(Default)]
pub struct Spellings<'a> {
    /// By slug without hyphens, what site.toml says of a value, under its aliases too.
    configured: FxHashMap<String, (&'a str, &'a Naming)>,
    by_slug: FxHashMap<String, ValueId>,
    by_key: FxHashMap<String, ValueId>,
    /// Each spelling of a value, and how often it is used.
    uses: List<ValueId, Vec<(Tag, usize)>>,
}

pub fn key(name: &str) -> String {
    Tag::slug_of(name).replace('-', "")
}

impl<'a> Spellings<'a> {
    pub fn new(configured: Option<&'a BTreeMap<String, Naming>>) -> Self {
        let names = configured.into_iter().flatten().flat_map(|(name, naming)| {
            [name]
                .into_iter()
                .chain(&naming.aliases)
                .map(move |alias| (key(alias), (name.as_str(), naming)))
        });
        Self { configured: names.collect(), ..Self::default() }
    }

    pub fn is_configured(&self, tag: &Tag) -> bool {
        !self.configured.is_empty() && self.configured.contains_key(&key(&tag.slug))
    }

    /// Counts some tags of a note, and adds their values to its `values`.
    pub fn add<'t>(&mut self, tags: impl IntoIterator<Item = &'t Tag>, values: &mut Vec<ValueId>) {
        for tag in tags {
            let value = self.by_slug.get(&tag.slug).copied().unwrap_or_else(|| self.learn(tag));
            match self.uses[value].iter_mut().find(|(known, _)| known.name == tag.name) {
                Some((_, uses)) => *uses += 1,
                None => self.uses[value].push((tag.clone(), 1)),
            }
            if !values.contains(&value) {
                values.push(value);
            }
        }
    }

    fn learn(&mut self, tag: &Tag) -> ValueId {
        let name = self.configured.get(&key(&tag.slug)).map_or(&*tag.slug, |(name, _)| name);
        let value = *self.by_key.entry(key(name)).or_insert_with(|| self.uses.push(Vec::new()));
        self.by_slug.insert(tag.slug.clone(), value);
        value
    }

    /// The values in order of slug, and for each id given out so far, its id in that order.
    pub fn finish(self) -> (List<ValueId, FacetValue>, List<ValueId, ValueId>) {
        let commonest =
            self.uses.iter().filter_map(|uses| uses.iter().min_by_key(|(_, uses)| Reverse(*uses)));
        let values = commonest.map(|(tag, _)| match self.configured.get(&key(&tag.slug)) {
            Some((name, naming)) => FacetValue::new(
                Tag::slug_of(name),
                naming.name.as_ref().unwrap_or(&tag.name).clone(),
            ),
            None => FacetValue::new(tag.slug.clone(), tag.name.clone()),
        });
        let mut values: Vec<(ValueId, FacetValue)> = self.uses.ids().zip(values).collect();
        values.sort_by(|a, b| a.1.slug.cmp(&b.1.slug));
        let mut sorted_ids = self.uses.map(|_| ValueId::default());
        for (place, (id, _)) in values.iter().enumerate() {
            sorted_ids[*id] = ValueId::at(place);
        }
        (values.into_iter().map(|(_, value)| value).collect(), sorted_ids)
    }
}
