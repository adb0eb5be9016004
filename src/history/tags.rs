//! Gives each note its tags and urgency, from all that is known about its change.

use std::{cmp::Reverse, collections::BTreeMap};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ChangeId, Facet, FacetValue, History, Id, List, NoteId, ValueId, facet::Tags};
use crate::{
    config::{Config, Naming},
    model::{Kind, Note, SigSource, Tag},
};

/// How many changes have to share a `prefix:` before it counts as a value.
const FEWEST_USES: usize = 3;

/// A note in the changelog, and the note of the same PR in the release's JSON if there is one.
type Tellings<'a> = [Option<&'a Note>; 2];

pub fn assign(history: &mut History, config: &Config) {
    let mut entries = std::mem::take(&mut history.notes);
    let tellings = history.releases.iter().flat_map(|release| {
        let annotations = release.annotations.iter().flat_map(|annotations| &annotations.notes);
        let by_pr: FxHashMap<u32, &Note> =
            annotations.filter_map(|note| Some((*note.prs.first()?, note))).collect();
        let twin = move |note: &Note| by_pr.get(note.prs.first()?).copied();
        release.content.notes.iter().map(move |note| [Some(note), twin(note)])
    });
    let tellings: Vec<Tellings> = tellings.collect();

    let mut prefix_uses: FxHashMap<&str, FxHashSet<ChangeId>> = FxHashMap::default();
    for (notes, entry) in tellings.iter().zip(entries.iter_mut()) {
        if let Some(tag) = prefix(notes) {
            prefix_uses.entry(&tag.slug).or_default().insert(entry.change);
        }
        entry.sigs_from = notes.iter().flatten().find_map(|note| note.sigs_from);
        entry.urgent = notes.iter().flatten().any(|note| note.urgent);
    }
    let sig_headings = sig_headings(&tellings, config);
    for facet in Facet::all() {
        let Some(Tags { of_note, configured, takes_prefixes }) = facet.row().tags else {
            let value =
                |kind: Kind| FacetValue::new(kind.slug().into(), config.kind_name(kind).into());
            history.facets[facet] = Kind::all().map(value).collect();
            continue;
        };
        let mut spellings = Spellings::new(configured(config));
        for (notes, entry) in tellings.iter().zip(entries.iter_mut()) {
            for note in notes.iter().flatten() {
                let headings = note.areas[..note.areas_from_headings].iter();
                let mut sigs = headings.filter(|heading| sig_headings.contains(&*heading.slug));
                let tags = of_note(note);
                let is_sig = |tag: &Tag| facet == Facet::Area && sigs.clone().any(|sig| sig == tag);
                spellings.add(tags.iter().filter(|tag| !is_sig(tag)), &mut entry.tags[facet]);
                if facet == Facet::Sig
                    && entry.sigs_from.is_none()
                    && let Some(sig) = sigs.next_back()
                {
                    spellings.add([sig], &mut entry.tags[facet]);
                    entry.sigs_from = Some(SigSource::Heading);
                }
            }
            let prefix = prefix(notes).filter(|_| takes_prefixes).filter(|tag| {
                prefix_uses[&*tag.slug].len() >= FEWEST_USES || spellings.is_configured(tag)
            });
            spellings.add(prefix, &mut entry.tags[facet]);
        }
        let (values, sorted_ids) = spellings.finish();
        let ids = entries.iter_mut().flat_map(|entry| &mut entry.tags[facet]);
        ids.for_each(|id| *id = sorted_ids[*id]);
        history.facets[facet] = values;
    }
    history.notes = entries;
    restore_sigs(history);
}

/// The slugs of the headings that name a SIG without saying so: "Storage", where other notes or
/// site.toml know of a SIG Storage.
fn sig_headings<'a>(tellings: &[Tellings<'a>], config: &Config) -> FxHashSet<&'a str> {
    let notes = || tellings.iter().flatten().flatten();
    let used: FxHashSet<&str> = notes().flat_map(|note| &note.sigs).map(|sig| &*sig.slug).collect();
    let configured = config.sigs.iter().flat_map(|(name, sig)| sig.aliases.iter().chain([name]));
    let known: FxHashSet<String> =
        used.into_iter().chain(configured.map(String::as_str)).map(key).collect();
    let headings = notes().flat_map(|note| &note.areas[..note.areas_from_headings]);
    let mut slugs: FxHashSet<&str> = headings.map(|heading| &*heading.slug).collect();
    slugs.retain(|slug| known.contains(&key(slug)));
    slugs
}

fn prefix<'a>([written, _]: &Tellings<'a>) -> Option<&'a Tag> {
    written.and_then(|note| note.prefix.as_ref())
}

/// Finals often drop the SIGs that their pre-releases had. A backport's labels can differ from the
/// original's, so notes of the same PR are asked first.
fn restore_sigs(history: &mut History) {
    for id in history.notes.ids() {
        let change = &history.changes[history.notes[id].change];
        if change.len() == 1 || !history.notes[id].tags[Facet::Sig].is_empty() {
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
        let mut sigs: Vec<ValueId> = donors
            .iter()
            .flat_map(|&donor| &history.notes[donor].tags[Facet::Sig])
            .copied()
            .collect();
        sigs.sort_unstable();
        sigs.dedup();
        let entry = &mut history.notes[id];
        (entry.tags[Facet::Sig], entry.sigs_from, entry.sigs_donor) =
            (sigs, Some(SigSource::SameChange), Some(donor));
    }
}

/// The ways in which one facet's values are written. "IBM Cloud" and "ibmcloud" are one value.
#[derive(Default)]
struct Spellings<'a> {
    /// By slug without hyphens, what site.toml says of a value, under its aliases too.
    configured: FxHashMap<String, (&'a str, &'a Naming)>,
    by_slug: FxHashMap<String, ValueId>,
    by_key: FxHashMap<String, ValueId>,
    /// Each spelling of a value, and how often it is used.
    uses: List<ValueId, Vec<(Tag, usize)>>,
}

fn key(name: &str) -> String {
    Tag::slug_of(name).replace('-', "")
}

impl<'a> Spellings<'a> {
    fn new(configured: Option<&'a BTreeMap<String, Naming>>) -> Self {
        let names = configured.into_iter().flatten().flat_map(|(name, naming)| {
            [name]
                .into_iter()
                .chain(&naming.aliases)
                .map(move |alias| (key(alias), (name.as_str(), naming)))
        });
        Self { configured: names.collect(), ..Self::default() }
    }

    fn is_configured(&self, tag: &Tag) -> bool {
        !self.configured.is_empty() && self.configured.contains_key(&key(&tag.slug))
    }

    /// Counts some tags of a note, and adds their values to its `values`.
    fn add<'t>(&mut self, tags: impl IntoIterator<Item = &'t Tag>, values: &mut Vec<ValueId>) {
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
    fn finish(self) -> (List<ValueId, FacetValue>, List<ValueId, ValueId>) {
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
