//! Gives each note its SIGs, areas and urgency, from all that is known about its change.

use std::{cmp::Reverse, collections::BTreeMap};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Facet, FacetValue, History, NoteId, ValueId};
use crate::{
    config::{Config, Naming},
    model::{Kind, Note, SigSource, Tag},
    url::slug,
};

/// How many changes have to share a `prefix:` before it counts as an area.
const FEWEST_USES: usize = 3;

pub fn assign(history: &mut History, config: &Config) {
    let mut entries = std::mem::take(&mut history.notes);
    let (mut sigs, mut areas) = (Names::new(&config.sigs), Names::new(&config.areas));
    let notes = || history.releases.iter().flat_map(|release| &release.content.notes);

    let mut prefix_uses: FxHashMap<&str, FxHashSet<usize>> = FxHashMap::default();
    for (note, entry) in notes().zip(&entries) {
        if let Some(tag) = &note.prefix {
            prefix_uses.entry(&tag.slug).or_default().insert(entry.change);
        }
    }
    for release in &history.releases {
        let structured = release.structured.iter().flat_map(|structured| &structured.notes);
        let by_pr: FxHashMap<u32, &Note> =
            structured.filter_map(|note| Some((*note.prs.first()?, note))).collect();
        for (note, entry) in release.content.notes.iter().zip(&mut entries[release.notes.clone()]) {
            let twin = note.prs.first().and_then(|pr| by_pr.get(pr).copied());
            let both = || [note].into_iter().chain(twin);
            let prefix = note.prefix.iter().filter(|tag| {
                prefix_uses[&*tag.slug].len() >= FEWEST_USES || areas.is_configured(tag)
            });
            entry.areas =
                areas.intern(both().flat_map(|note| &note.areas).chain(prefix.collect::<Vec<_>>()));
            entry.sigs = sigs.intern(both().flat_map(|note| &note.sigs));
            entry.sigs_from = both().find_map(|note| note.sigs_from);
            entry.urgent = both().any(|note| note.urgent);
        }
    }
    let ((sigs, sig_places), (areas, area_places)) = (sigs.finish(), areas.finish());
    for entry in &mut entries {
        entry.sigs.iter_mut().for_each(|sig| *sig = sig_places[*sig]);
        entry.areas.iter_mut().for_each(|area| *area = area_places[*area]);
    }
    let kinds =
        Kind::all().map(|kind| FacetValue::new(kind.slug().into(), config.kind_name(kind).into()));
    history.notes = entries;
    history.facets[Facet::Kind as usize] = kinds.collect();
    history.facets[Facet::Sig as usize] = sigs;
    history.facets[Facet::Area as usize] = areas;
    restore_sigs(history);
}

/// Finals often drop the SIGs that their pre-releases had. A backport's labels can differ from the
/// original's, so notes of the same PR are asked first.
fn restore_sigs(history: &mut History) {
    for id in 0..history.notes.len() {
        let change = &history.changes[history.notes[id].change];
        if change.len() == 1 || !history.notes[id].sigs.is_empty() {
            continue;
        }
        let is_tagged = |other: &NoteId| {
            history.notes[*other].sigs_from.is_some_and(|from| from != SigSource::SameChange)
        };
        let is_same_pr =
            |other: &NoteId| history.note(*other).prs.first() == history.note(id).prs.first();
        let mut donors: Vec<NoteId> = change.iter().copied().filter(is_tagged).collect();
        if donors.iter().any(is_same_pr) {
            donors.retain(is_same_pr);
        }
        let Some(&donor) = donors.first() else { continue };
        let mut sigs: Vec<ValueId> =
            donors.iter().flat_map(|&donor| &history.notes[donor].sigs).copied().collect();
        sigs.sort_unstable();
        sigs.dedup();
        let entry = &mut history.notes[id];
        (entry.sigs, entry.sigs_from, entry.sigs_donor) =
            (sigs, Some(SigSource::SameChange), Some(donor));
    }
}

/// Gathers the spellings of one facet's values. "IBM Cloud" and "ibmcloud" are one value.
struct Names<'a> {
    /// By slug without hyphens, what site.toml says of a value, under its aliases too.
    configured: FxHashMap<String, (&'a str, &'a Naming)>,
    by_slug: FxHashMap<&'a str, ValueId>,
    by_key: FxHashMap<String, ValueId>,
    spellings: Vec<Vec<(&'a Tag, usize)>>,
}

fn key(name: &str) -> String {
    slug(name).replace('-', "")
}

impl<'a> Names<'a> {
    fn new(configured: &'a BTreeMap<String, Naming>) -> Self {
        let names = configured.iter().flat_map(|(name, naming)| {
            [name]
                .into_iter()
                .chain(&naming.aliases)
                .map(move |alias| (key(alias), (name.as_str(), naming)))
        });
        let (by_slug, by_key, spellings) = Default::default();
        Self { configured: names.collect(), by_slug, by_key, spellings }
    }

    fn is_configured(&self, tag: &Tag) -> bool {
        !self.configured.is_empty() && self.configured.contains_key(&key(&tag.slug))
    }

    fn intern(&mut self, tags: impl Iterator<Item = &'a Tag>) -> Vec<ValueId> {
        let mut values = Vec::new();
        for tag in tags {
            let value = *self.by_slug.entry(&tag.slug).or_insert_with(|| {
                let name =
                    self.configured.get(&key(&tag.slug)).map_or(&*tag.slug, |(name, _)| name);
                let next = self.by_key.len();
                *self.by_key.entry(key(name)).or_insert(next)
            });
            self.spellings.resize_with(self.by_key.len(), Vec::new);
            match self.spellings[value].iter_mut().find(|(known, _)| known.name == tag.name) {
                Some((_, uses)) => *uses += 1,
                None => self.spellings[value].push((tag, 1)),
            }
            if !values.contains(&value) {
                values.push(value);
            }
        }
        values
    }

    /// The values in order of slug, and where each interned one went.
    fn finish(self) -> (Vec<FacetValue>, Vec<ValueId>) {
        let commonest = self
            .spellings
            .iter()
            .filter_map(|uses| uses.iter().min_by_key(|(_, uses)| Reverse(*uses)));
        let values = commonest.map(|(tag, _)| match self.configured.get(&key(&tag.slug)) {
            Some((name, naming)) => {
                FacetValue::new(slug(name), naming.name.as_ref().unwrap_or(&tag.name).clone())
            }
            None => FacetValue::new(tag.slug.clone(), tag.name.clone()),
        });
        let mut values: Vec<(ValueId, FacetValue)> = values.enumerate().collect();
        values.sort_by(|a, b| a.1.slug.cmp(&b.1.slug));
        let mut places = vec![0; values.len()];
        values.iter().enumerate().for_each(|(place, (interned, _))| places[*interned] = place);
        (values.into_iter().map(|(_, value)| value).collect(), places)
    }
}
