//! Which releases each one builds on.
//!
//! Single "since" lines are often missing or odd, so they only vote on the package's pattern, and
//! the pattern decides for every release. Without evidence history is one line: a note too many
//! harms less than one too few.

use std::ops::Range;

use super::{History, ReleaseEntry, ReleaseId};
use crate::config::HistoryShape;

pub fn link(history: &mut History, configured: HistoryShape) {
    for package in &mut history.packages {
        let releases = &mut history.releases;
        let voted = vote(&releases[package.releases.clone()]);
        package.branches = configured.branches.unwrap_or(voted.branches);
        let finals_repeat = configured.finals_repeat.unwrap_or(voted.finals_repeat);
        link_package(
            releases,
            package.releases.clone(),
            Pattern { branches: package.branches, finals_repeat },
        );
    }
}

#[derive(Clone, Copy)]
struct Pattern {
    /// `x.y.0` starts from the `x.y.0` before it, not from that series' last patch.
    branches: bool,
    /// A release's notes start from the last stable one, not from its own pre-releases.
    finals_repeat: bool,
}

fn vote(releases: &[ReleaseEntry]) -> Pattern {
    let (mut branches, mut repeats) = (0, 0);
    for (at, release) in releases.iter().enumerate().filter(|(_, release)| !release.is_prerelease())
    {
        let (Some(version), Some(since)) = (release.version(), &release.content.since) else {
            continue;
        };
        let mut older = releases[at + 1..].iter().filter_map(ReleaseEntry::version).peekable();
        if older.peek().is_some_and(|older| older.is_prerelease() && older.same_numbers(version)) {
            repeats += if since.same_numbers(version) { -1 } else { 1 };
        }
        let last_stable = older.find(|older| !older.is_prerelease());
        if let Some(patch) =
            last_stable.filter(|last| last.is_patch() && !last.same_series(version))
        {
            // A patch that came out later is a backport, which says nothing of the pattern.
            let first_patch = releases[at + 1..]
                .iter()
                .take_while(|r| r.version().is_none_or(|v| v > since))
                .last();
            let came_later = first_patch
                .and_then(|patch| patch.date)
                .zip(release.date)
                .is_some_and(|(a, b)| a > b);
            if since.same_series(patch) && !came_later {
                branches += if since.is_patch() { -1 } else { 1 };
            }
        }
    }
    Pattern { branches: branches > 0, finals_repeat: repeats > 0 }
}

fn link_package(releases: &mut [ReleaseEntry], ids: Range<ReleaseId>, pattern: Pattern) {
    // The newest release so far that is no patch, and the same among stable ones.
    let (mut trunk, mut stable_trunk): (Option<ReleaseId>, Option<ReleaseId>) = (None, None);
    // The patches that no later series has taken in yet, oldest first.
    let mut unmerged: Vec<ReleaseId> = Vec::new();
    for id in ids.clone().rev() {
        let release = &releases[id];
        let may_precede =
            |older: &ReleaseId| release.content.draft || !releases[*older].content.draft;
        let mut older = (id + 1..ids.end).filter(may_precede).peekable();
        let is_own_prerelease = |older: &ReleaseId| {
            let versions = release.version().zip(releases[*older].version());
            releases[*older].is_prerelease() && versions.is_some_and(|(a, b)| a.same_numbers(b))
        };
        let skips_prereleases = pattern.finals_repeat && !release.is_prerelease();
        let repeats =
            older.peek().copied().filter(|older| skips_prereleases && is_own_prerelease(older));
        let nearest = older.find(|older| !(skips_prereleases && is_own_prerelease(older)));

        let mut parents: Vec<ReleaseId> = Vec::new();
        let mut merged = Vec::new();
        let continues_series =
            nearest.is_some_and(|older| releases[older].series == release.series);
        if continues_series && release.is_patch() || release.version().is_none() {
            parents.extend(nearest);
        } else {
            if !pattern.branches {
                // A patch dated after this release is a backport, which it cannot have.
                let came_later = |patch: &ReleaseId| {
                    releases[*patch].date.zip(release.date).is_some_and(|(a, b)| a > b)
                };
                merged = unmerged.iter().copied().filter(|patch| !came_later(patch)).collect();
                parents.extend(merged.iter().rev());
                parents.dedup_by_key(|patch| releases[*patch].series);
            }
            let base = if continues_series {
                nearest
            } else if skips_prereleases {
                stable_trunk.or(trunk)
            } else {
                trunk
            };
            let base = base.filter(|&base| {
                parents.iter().all(|&p| releases[p].series != releases[base].series)
            });
            parents.extend(base);
            parents.sort_unstable();
        }

        let (is_draft, is_prerelease) = (release.content.draft, release.is_prerelease());
        let is_off_trunk = release.is_patch() && continues_series;
        (releases[id].parents, releases[id].repeats) = (parents, repeats);
        if is_draft {
            continue;
        }
        if is_off_trunk {
            unmerged.extend((!pattern.branches).then_some(id));
            continue;
        }
        // What a pre-release takes in, a final that skips it has to take in again.
        if !(pattern.finals_repeat && is_prerelease) {
            merged.iter().for_each(|&patch| releases[patch].merged_into = Some(id));
            unmerged.retain(|&patch| releases[patch].merged_into.is_none());
            stable_trunk = Some(id);
        }
        trunk = Some(id);
    }
}

impl History {
    /// Whether the code of `newer` has all that `older`, which is not above it in order, changed.
    pub(super) fn descends(&self, newer: ReleaseId, older: ReleaseId) -> bool {
        let (from, to) = (&self.releases[older], &self.releases[newer]);
        let is_merged =
            from.merged_into.is_some_and(|merge| self.releases[merge].series >= to.series);
        let is_unreleased_after = to.version().is_none()
            && to.parents.first().is_some_and(|&p| self.releases[p].series == from.series);
        let starts_series = self.series[from.series].releases.end == older + 1;
        from.series == to.series
            || !from.is_patch()
            || starts_series
            || is_merged
            || is_unreleased_after
    }

    /// For each release of the site, whether it is `id` or one that `id` builds on. `with_repeated`
    /// adds the pre-releases that finals stand for.
    pub(super) fn ancestors(&self, id: ReleaseId, with_repeated: bool) -> Vec<bool> {
        let mut is_ancestor = vec![false; self.releases.len()];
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
