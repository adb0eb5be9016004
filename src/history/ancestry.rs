//! Which releases each one builds on.
//!
//! History is a trunk, from which each series' patches lead away. In a package that branches they
//! never return. In any other, the next series takes in those that came out before it.
//!
//! Single "since" lines are often missing or odd, so they only vote on the package's pattern, and
//! the pattern decides for every release. Without evidence history is one line: a note too many
//! harms less than one too few.

use super::{History, Id, Ids, List, PackageId, ReleaseEntry, ReleaseId};
use crate::config::HistoryShape;

pub fn link(history: &mut History, configured: HistoryShape) {
    for package in history.packages.ids() {
        let ids = history.packages[package].releases.clone();
        let releases = &history.releases[&ids];
        let branches = configured.branches.unwrap_or_else(|| wins_vote(releases, says_branches));
        let finals_repeat =
            configured.finals_repeat.unwrap_or_else(|| wins_vote(releases, says_finals_repeat));
        let repeat: Vec<bool> = (0..releases.len())
            .map(|at| {
                finals_repeat
                    && (configured.finals_repeat.is_some()
                        || could_repeat(&releases[at], &releases[at + 1..]))
            })
            .collect();
        history.packages[package].branches = branches;
        for (id, repeats) in ids.rev().zip(repeat.into_iter().rev()) {
            history.link_release(package, id, repeats);
        }
    }
}

/// What a release, given those below it, says of its package's pattern, if anything.
type Vote = fn(&ReleaseEntry, &[ReleaseEntry]) -> Option<bool>;

/// Whether more final releases vote for a pattern than against it.
fn wins_vote(releases: &[ReleaseEntry], vote: Vote) -> bool {
    let finals = releases.iter().enumerate().filter(|(_, release)| !release.is_prerelease());
    let votes = finals.filter_map(|(at, release)| vote(release, &releases[at + 1..]));
    votes.map(|is_for| if is_for { 1 } else { -1 }).sum::<isize>() > 0
}

/// A final that follows its own pre-release repeats it, unless its notes start from there.
fn says_finals_repeat(release: &ReleaseEntry, older: &[ReleaseEntry]) -> Option<bool> {
    let since = release.content.since.as_ref()?;
    let follows_prerelease = is_prerelease_of(older.first()?, release);
    follows_prerelease.then_some(!since.same_numbers(release.version()?))
}

/// A final leaves its pre-releases' notes out, wherever it starts from, if it has far fewer notes
/// or breaks than one of them.
fn could_repeat(release: &ReleaseEntry, older: &[ReleaseEntry]) -> bool {
    let own = |older: &&ReleaseEntry| !release.is_prerelease() && is_prerelease_of(older, release);
    let (notes, breaks) = (release.content.notes.len(), count_breaks(release));
    let is_covered = |one: &ReleaseEntry| {
        one.content.notes.len() <= 2 * notes && count_breaks(one) <= 2 * breaks
    };
    older.iter().take_while(own).all(is_covered)
}

fn count_breaks(release: &ReleaseEntry) -> usize {
    let content = &release.content;
    content.notes.iter().filter(|note| note.states_break()).count()
        + content.notices.iter().filter(|notice| notice.required).count()
}

/// A series branches if its notes start from the `x.y.0` before, although that had a patch.
fn says_branches(release: &ReleaseEntry, older: &[ReleaseEntry]) -> Option<bool> {
    let since = release.content.since.as_ref()?;
    let mut finals = older.iter().filter(|older| !older.is_prerelease()).peekable();
    let last = finals.peek()?;
    if since.same_series(release.version()?) || !since.same_series(last.version()?) {
        return None;
    }
    if since.is_patch() {
        return Some(false);
    }
    let series = last.series;
    let first_patch = finals.take_while(|one| one.series == series && one.is_patch()).last()?;
    // A patch that came out later is a backport, which says nothing of the pattern.
    let came_later = first_patch.date.zip(release.date).is_some_and(|(patch, ours)| patch > ours);
    (!came_later).then_some(true)
}

fn is_prerelease_of(early: &ReleaseEntry, release: &ReleaseEntry) -> bool {
    let versions = early.version().zip(release.version());
    early.is_prerelease() && versions.is_some_and(|(early, ours)| early.same_numbers(ours))
}

impl History {
    /// Gives a release its parents. All below it have theirs already.
    fn link_release(&mut self, package: PackageId, id: ReleaseId, finals_repeat: bool) {
        let (releases, release) = (&self.releases, &self.releases[id]);
        // Only a draft builds on drafts.
        let counts = |&older: &ReleaseId| release.content.draft || !releases[older].content.draft;
        let series_end = self.series[release.series].releases.end;
        let mut in_series = (id + 1).until(series_end).filter(counts).peekable();
        let mut earlier = series_end.until(self.packages[package].releases.end).filter(counts);
        let is_repeated = |&older: &ReleaseId| {
            finals_repeat && !release.is_prerelease() && is_prerelease_of(&releases[older], release)
        };
        let repeats = in_series.peek().copied().filter(is_repeated);
        let previous = in_series.find(|older| !is_repeated(older));

        let is_on_trunk = previous.is_none() || !release.is_patch();
        let base = is_on_trunk
            .then(|| earlier.find(|&older| self.can_start_from(id, older)))
            .flatten()
            .filter(|&base| previous.is_none_or(|previous| !self.descends(previous, base)));

        self.releases[id].parents = previous.into_iter().chain(base).collect();
        self.releases[id].repeats = repeats;
        self.releases[id].merged_into = is_on_trunk.then_some(id);
        for taken_in in base.map_or_else(Ids::default, |base| self.series_up_to(base)) {
            self.releases[taken_in].merged_into.get_or_insert(id);
        }
    }

    /// Whether a release on the trunk can have `older`, which is of an earlier series.
    fn can_start_from(&self, id: ReleaseId, older: ReleaseId) -> bool {
        let (release, candidate) = (&self.releases[id], &self.releases[older]);
        // An undated patch is no older than those it follows.
        let date = || self.series_up_to(older).find_map(|id| self.releases[id].date);
        // And an undated release is no newer than those that follow it.
        let later = self.series[release.series].releases.start.until(id + 1);
        let is_backport = || {
            let ours = later.rev().find_map(|id| self.releases[id].date);
            ours.is_some_and(|ours| date() > Some(ours))
        };
        let takes_patches = !self.packages[release.package].branches || release.version().is_none();
        candidate.merged_into.is_some() || takes_patches && !is_backport()
    }

    /// A release and those before it in its series.
    fn series_up_to(&self, id: ReleaseId) -> Ids<ReleaseId> {
        id.until(self.series[self.releases[id].series].releases.end)
    }

    /// Whether the code of `newer` has all that `older`, which is not above it in order, changed.
    pub(super) fn descends(&self, newer: ReleaseId, older: ReleaseId) -> bool {
        self.releases[older].series == self.releases[newer].series
            || self.releases[older].merged_into.is_some_and(|merge| newer <= merge)
    }

    /// For each release of the site, whether it is `id` or one that `id` builds on. `with_repeated`
    /// adds the pre-releases that finals stand for.
    pub(super) fn ancestors(&self, id: ReleaseId, with_repeated: bool) -> List<ReleaseId, bool> {
        let mut is_ancestor = self.releases.map(|_| false);
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut is_ancestor[id], true) {
                pending.extend(&self.releases[id].parents);
                pending.extend(self.releases[id].repeats.filter(|_| with_repeated));
            }
        }
        is_ancestor
    }
}
