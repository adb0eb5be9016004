//! Decides which notes tell of one change. A wrong merge hides a change from someone who needs
//! it, so every rule here errs towards keeping notes apart.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{History, List, NoteId, PackageId, ReleaseId};
use crate::model::Note;

/// More notes than this with one PR or text are a habit, not one change.
const MOST_NOTES: usize = 48;
/// The share of words that an edited note keeps, when nothing else vouches for it.
const ALIKE: f64 = 0.5;

/// A text this long is not written twice by chance.
const DISTINCTIVE_BYTES: usize = 80;

impl History {
    /// The releases that have a note's change, as far as an upgrade is concerned.
    pub fn carriers(&self, note: NoteId) -> impl Iterator<Item = ReleaseId> {
        let change = self.notes[note].change;
        let lookalikes = self.lookalikes.get(&change).into_iter().flatten();
        self.changes[change].iter().chain(lookalikes).map(|&other| self.notes[other].release)
    }
}

pub fn merge(history: &mut History) {
    let mut sets = Sets(history.notes.ids().collect());
    let package = |id: NoteId| history.release_of(id).package;
    let (by_pr, by_words) = rayon::join(
        || groups(history, |id, note| Some((package(id), u64::from(*note.prs.first()?)))),
        || groups(history, |id, note| note.is_distinctive.then(|| (package(id), note.words))),
    );
    let matches: Vec<Matches> = by_pr.par_iter().map(|notes| compare(history, notes)).collect();
    for (notes, matches) in by_pr.iter().zip(matches) {
        merge_same_pr(history, notes, matches, &mut sets);
    }
    let mut lookalikes = Vec::new();
    for notes in by_words {
        merge_plain_repeats(history, &notes, &mut sets);
        if merge_backports(history, &notes, &mut sets) {
            lookalikes.push(notes);
        }
    }

    for id in history.notes.ids() {
        let first = sets.find(id);
        let change = if first == id {
            history.changes.push(Vec::new())
        } else {
            history.notes[first].change
        };

        history.changes[change].push(id);
        history.notes[id].change = change;
    }
    for notes in lookalikes {
        for &id in &notes {
            let elsewhere = notes
                .iter()
                .filter(|&&other| history.notes[other].release != history.notes[id].release);
            history.lookalikes.entry(history.notes[id].change).or_default().extend(elsewhere);
        }
    }
}

/// The notes that share a key, newest first, for each key that several have.
fn groups(
    history: &History,
    key: impl Fn(NoteId, &Note) -> Option<(PackageId, u64)>,
) -> Vec<Vec<NoteId>> {
    let keyed = history.notes.ids().filter_map(|id| Some((key(id, history.note(id))?, id)));
    let mut keyed: Vec<_> = keyed.collect();
    keyed.sort_unstable();
    let runs =
        keyed.chunk_by(|a, b| a.0 == b.0).filter(|run| (2..=MOST_NOTES).contains(&run.len()));
    runs.map(|run| run.iter().map(|(_, id)| *id).collect()).collect()
}

fn pairs(notes: &[NoteId]) -> impl Iterator<Item = (NoteId, NoteId)> {
    notes
        .iter()
        .enumerate()
        .flat_map(|(at, &newer)| notes[at + 1..].iter().map(move |&older| (newer, older)))
}

/// Pairs of notes with one PR, the newer first.
struct Matches {
    same: Vec<(NoteId, NoteId)>,
    /// With how alike their words are, the closest first.
    edited: Vec<(f64, NoteId, NoteId)>,
}

/// One PR is one change where one release repeats another. A line of history that tells a PR twice
/// has a reason to: a preview became the default, or a change came back after a revert.
fn compare(history: &History, notes: &[NoteId]) -> Matches {
    let release = |id: NoteId| history.notes[id].release;
    let is_alone =
        |id: NoteId| notes.iter().filter(|&&other| release(other) == release(id)).count() == 1;
    let (mut same, mut edited) = (Vec::new(), Vec::new());
    for (newer, older) in pairs(notes) {
        let (a, b) = (history.note(newer), history.note(older));
        if release(newer) == release(older) {
            if a.words == b.words && a.prs == b.prs {
                same.push((newer, older));
            }
            continue;
        }
        if a.section != b.section && is_preview(a) != is_preview(b) {
            continue;
        }
        let may_repeat = is_repeat(history, newer, older)
            || !history.descends(release(newer), release(older))
            || history.packages[history.release_of(newer).package].branches;
        if a.words == b.words && (may_repeat || repeats_a_patch(history, newer, older)) {
            same.push((newer, older));
            continue;
        }
        if !may_repeat || a.pr_repository.zip(b.pr_repository).is_some_and(|(a, b)| a != b) {
            continue;
        }
        let is_vouched = !a.authors.is_empty() && a.authors.first() == b.authors.first();
        let likeness =
            if is_vouched && is_alone(newer) && is_alone(older) { ALIKE } else { likeness(a, b) };
        if likeness >= if is_vouched { ALIKE / 2.0 } else { ALIKE } {
            edited.push((likeness, newer, older));
        }
    }
    edited.sort_by(|a, b| b.0.total_cmp(&a.0));
    Matches { same, edited }
}

/// If a PR has several notes in a release, each joins the note it is most like.
fn merge_same_pr(history: &History, notes: &[NoteId], matches: Matches, sets: &mut Sets) {
    let release = |id: NoteId| history.notes[id].release;
    matches.same.into_iter().for_each(|(newer, older)| sets.join(newer, older));
    for (_, newer, older) in matches.edited {
        let releases_of = |sets: &Sets, id| {
            let set = sets.find(id);
            notes
                .iter()
                .filter(|&&other| sets.find(other) == set)
                .map(|&other| release(other))
                .collect::<Vec<_>>()
        };
        let (ours, theirs) = (releases_of(sets, newer), releases_of(sets, older));
        if !ours.iter().any(|release| theirs.contains(release)) {
            sets.join(newer, older);
        }
    }
}

/// Without a PR to go by, a final repeats a pre-release's note if each has that text just once.
fn merge_plain_repeats(history: &History, notes: &[NoteId], sets: &mut Sets) {
    let repeats = |(newer, older): &(NoteId, NoteId)| is_repeat(history, *newer, *older);
    for (newer, older) in pairs(notes).filter(repeats) {
        let lacks_pr = history.note(newer).prs.is_empty() || history.note(older).prs.is_empty();
        let is_only_pair = || {
            pairs(notes).filter(repeats).filter(|pair| pair.0 == newer || pair.1 == older).count()
                == 1
        };
        if lacks_pr && !history.release_of(newer).is_prerelease() && is_only_pair() {
            sets.join(newer, older);
        }
    }
}

/// Equal text is a backport where neither release descends from the other. A text that one line of
/// history has twice recurs, like "Update the translations", and proves nothing.
///
/// Returns whether the notes are lookalikes: a long text that only recurs within one release, as
/// when a fix took two PRs. The two stay apart, so the backport can join neither.
fn merge_backports(history: &History, notes: &[NoteId], sets: &mut Sets) -> bool {
    let release = |id: NoteId| history.notes[id].release;
    let recurrences = pairs(notes).filter(|&(newer, older)| {
        sets.find(newer) != sets.find(older) && history.descends(release(newer), release(older))
    });
    let recurrences: Vec<_> = recurrences.collect();
    if recurrences.is_empty() {
        notes.iter().for_each(|&other| sets.join(notes[0], other));
        return false;
    }
    history.note(notes[0]).text.len() >= DISTINCTIVE_BYTES
        && recurrences.iter().all(|&(newer, older)| release(newer) == release(older))
}

/// Whether `older` is in a pre-release of `newer`'s version.
fn is_repeat(history: &History, newer: NoteId, older: NoteId) -> bool {
    let versions = history.release_of(newer).version().zip(history.release_of(older).version());
    versions.is_some_and(|(newer, older)| {
        newer != older && older.is_prerelease() && newer.same_numbers(older)
    })
}

/// Whether `older` is in a patch of an earlier series, which the next series often lists again.
fn repeats_a_patch(history: &History, newer: NoteId, older: NoteId) -> bool {
    let (newer, older) = (history.release_of(newer), history.release_of(older));
    older.is_patch() && older.series != newer.series
}

/// Whether a note's heading says that users get the change only if they ask for it.
fn is_preview(note: &Note) -> bool {
    let is_word = |word: &str| {
        ["preview", "unstable", "experimental"].iter().any(|one| one.eq_ignore_ascii_case(word))
    };
    note.section.as_ref().is_some_and(|heading| heading.split(' ').any(is_word))
}

/// The share of the shorter note's words that the other has too.
fn likeness(a: &Note, b: &Note) -> f64 {
    let [a, b] = [a, b].map(|note| note.text.to_lowercase());
    let [a, b] = [&a, &b].map(|text| {
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|word| word.len() > 2)
            .collect::<FxHashSet<_>>()
    });
    a.intersection(&b).count() as f64 / a.len().min(b.len()).max(1) as f64
}

/// Disjoint sets of notes, each known by its first.
struct Sets(List<NoteId, NoteId>);

impl Sets {
    fn find(&self, mut id: NoteId) -> NoteId {
        while self.0[id] != id {
            id = self.0[id];
        }
        id
    }

    fn join(&mut self, a: NoteId, b: NoteId) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
    }
}
