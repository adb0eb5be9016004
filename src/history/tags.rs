//! Gives each note its tags and urgency, from all that is known about its change.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    ChangeId, Facet, FacetValue, History, List, NoteId, ValueId,
    facet::Tags,
    spellings::{Spellings, key},
};
use crate::{
    config::Config,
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
        let twin = move |note: &Note| match by_pr.is_empty() {
            true => None,
            false => by_pr.get(note.prs.first()?).copied(),
        };
        release.content.notes.iter().map(move |note| [Some(note), twin(note)])
    });
    let tellings: Vec<Tellings> = tellings.collect();

    let mut prefix_uses: FxHashMap<&str, FxHashSet<ChangeId>> = FxHashMap::default();
    let read_entries = || {
        for (notes, entry) in tellings.iter().zip(entries.iter_mut()) {
            if let Some(tag) = prefix(notes) {
                prefix_uses.entry(&tag.slug).or_default().insert(entry.change);
            }
            entry.sigs_from = notes.iter().flatten().find_map(|note| note.sigs_from);
            entry.urgent = notes.iter().flatten().any(|note| note.urgent);
        }
    };
    let (sig_headings, ()) = rayon::join(|| sig_headings(&tellings, config), read_entries);
    let survey = Survey { tellings: &tellings, prefix_uses, sig_headings, config };
    let facets: Vec<Facet> = Facet::all().collect();
    let tagged: Vec<Tagged> = facets.par_iter().map(|&facet| survey.tag(facet)).collect();
    for (facet, Tagged { values, of_notes }) in facets.into_iter().zip(tagged) {
        history.facets[facet] = values;
        entries.iter_mut().zip(of_notes).for_each(|(entry, ids)| entry.tags[facet] = ids);
    }
    for entry in entries.iter_mut().filter(|entry| !entry.tags[Facet::Sig].is_empty()) {
        entry.sigs_from.get_or_insert(SigSource::Heading);
    }
    history.notes = entries;
    restore_sigs(history);
}

/// What has to be known of all notes before any is tagged.
struct Survey<'a> {
    tellings: &'a [Tellings<'a>],
    prefix_uses: FxHashMap<&'a str, FxHashSet<ChangeId>>,
    sig_headings: FxHashSet<&'a str>,
    config: &'a Config,
}

/// One facet's values, and those of each note if it has tags.
struct Tagged {
    values: List<ValueId, FacetValue>,
    of_notes: Vec<Vec<ValueId>>,
}

impl Survey<'_> {
    fn tag(&self, facet: Facet) -> Tagged {
        let Some(Tags { of_note, configured, takes_prefixes }) = facet.row().tags else {
            let value = |kind: Kind| {
                FacetValue::new(kind.slug().into(), self.config.kind_name(kind).into())
            };
            return Tagged { values: Kind::all().map(value).collect(), of_notes: Vec::new() };
        };
        let mut spellings = Spellings::new(configured(self.config));
        let mut of_notes = vec![Vec::new(); self.tellings.len()];
        for (notes, ids) in self.tellings.iter().zip(&mut of_notes) {
            let lacks_sigs = notes.iter().flatten().all(|note| note.sigs_from.is_none());
            for note in notes.iter().flatten() {
                let headings = note.areas[..note.areas_from_headings].iter();
                let mut sigs = headings.filter(|one| self.sig_headings.contains(&*one.slug));
                let is_sig = |tag: &Tag| facet == Facet::Area && sigs.clone().any(|sig| sig == tag);
                spellings.add(of_note(note).iter().filter(|tag| !is_sig(tag)), ids);
                if facet == Facet::Sig && lacks_sigs && ids.is_empty() {
                    spellings.add(sigs.next_back(), ids);
                }
            }
            let prefix = prefix(notes).filter(|_| takes_prefixes).filter(|tag| {
                self.prefix_uses[&*tag.slug].len() >= FEWEST_USES || spellings.is_configured(tag)
            });
            spellings.add(prefix, ids);
        }
        let (values, sorted_ids) = spellings.finish();
        of_notes.iter_mut().flatten().for_each(|id| *id = sorted_ids[*id]);
        Tagged { values, of_notes }
    }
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
