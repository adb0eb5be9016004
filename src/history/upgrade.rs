//! What one gets, and what one loses, between two releases.
//!
//! `static/js/upgrade/plan.js` takes the same unions and differences in the browser.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{History, NoteId, ReleaseId, TOOLCHAIN, Toolchains};
use crate::model::{Dependency, Notice, Release};

pub struct Upgrade {
    /// The start, or the changelog's first release if the start is older than that.
    pub from: ReleaseId,
    pub to: ReleaseId,
    /// What the target has and the start has not, oldest first.
    pub path: Vec<ReleaseId>,
    /// The path's notices. One that a series repeats word for word is here once, with the
    /// releases that repeat it.
    pub notices: Vec<(NoticeId, Vec<ReleaseId>)>,
    /// The path's changes that are new, each once, by the first release to have it.
    pub notes: Vec<NoteId>,
    /// The path's changes that the start has already, through backports or pre-releases.
    pub already_have: Vec<NoteId>,
    /// The start's own changes that the target's history does not mention.
    pub missing: Vec<Missing>,
    /// The vulnerabilities that affect the start and not the target, and the reverse.
    pub fixed: Vec<usize>,
    pub reopened: Vec<usize>,
    /// Those that affect both.
    pub unfixed: Vec<usize>,
    /// The net movement of each dependency, by name.
    pub dependencies: Vec<Dependency>,
}

pub struct Missing {
    pub note: NoteId,
    /// The first stable release after the target that has the change.
    pub returns_in: Option<ReleaseId>,
}

/// A release, and a place among its notices.
#[derive(Clone, Copy)]
pub struct NoticeId {
    pub release: ReleaseId,
    at: usize,
}

impl History {
    pub fn notices_of(&self, release: ReleaseId) -> impl Iterator<Item = NoticeId> + use<> {
        (0..self.releases[release].content.notices.len()).map(move |at| NoticeId { release, at })
    }

    pub fn notice(&self, id: NoticeId) -> (&Notice, &Release) {
        let release = &self.releases[id.release].content;
        (&release.notices[id.at], release)
    }
}

impl Upgrade {
    /// Without a `start`, it is from a version older than every release.
    pub fn new(history: &History, start: Option<ReleaseId>, to: ReleaseId) -> Self {
        let gets = history.ancestors(to, false);
        let had = start.map_or_else(|| gets.map(|_| false), |id| history.ancestors(id, false));
        let oldest_first = history.releases.ids().rev();
        let from = start.or_else(|| oldest_first.clone().find(|&id| gets[id])).unwrap_or(to);
        let path: Vec<ReleaseId> =
            oldest_first.clone().filter(|&id| gets[id] && !had[id]).collect();
        let own: Vec<ReleaseId> = oldest_first.filter(|&id| had[id] && !gets[id]).collect();
        let carriers = |note: NoteId| history.carriers(note);

        let is_had = |note: &NoteId| carriers(*note).any(|release| had[release]);
        let (already_have, notes) = each_change_once(history, &path).into_iter().partition(is_had);

        // Finals drop a few of their pre-releases' notes, but not the code.
        let known = history.ancestors(to, true);
        let lost = each_change_once(history, &own)
            .into_iter()
            .filter(|&note| !carriers(note).any(|id| known[id]));
        let returns = |id: &ReleaseId| *id < to && history.releases[*id].is_stable();
        let missing = lost
            .map(|note| Missing { note, returns_in: carriers(note).filter(returns).max() })
            .collect();

        let affecting = |ends: [bool; 2]| {
            let vulnerabilities = history.vulnerabilities.iter().enumerate();
            let found =
                vulnerabilities.filter(|(_, one)| [one.affects(from), one.affects(to)] == ends);
            found.map(|(at, _)| at).collect()
        };
        let toolchain = toolchain_move(history, from, to).into_iter();
        Self {
            from,
            to,
            notices: each_notice_once(history, &path),
            notes,
            already_have,
            missing,
            fixed: affecting([true, false]),
            reopened: affecting([false, true]),
            unfixed: affecting([true, true]),
            dependencies: toolchain.chain(net_moves(history, &own, &path)).collect(),
            path,
        }
    }

    pub fn is_downgrade(&self) -> bool {
        self.to > self.from
    }
}

fn each_notice_once(history: &History, releases: &[ReleaseId]) -> Vec<(NoticeId, Vec<ReleaseId>)> {
    let mut by_words = IndexMap::new();
    for id in releases.iter().flat_map(|&id| history.notices_of(id)) {
        let (notice, release) = history.notice(id);
        let series = history.releases[id.release].series;
        let key = (series, notice.required, notice.title(release), notice.text(release));
        let (first, repeats) = by_words.entry(key).or_insert((id, Vec::new()));
        if *repeats.last().unwrap_or(&first.release) != id.release {
            repeats.push(id.release);
        }
    }
    by_words.into_values().collect()
}

/// Without a version at both ends, nothing is known to have moved.
fn toolchain_move(history: &History, from: ReleaseId, to: ReleaseId) -> Option<Dependency> {
    let toolchains = Toolchains::new(history, history.releases[to].package);
    let (from, to) = (toolchains.of(from)?.to_string(), toolchains.of(to)?.to_string());
    (from != to).then(|| Dependency { name: TOOLCHAIN.into(), from: Some(from), to: Some(to) })
}

/// One note for each change in some releases: the first, unless another needs more action.
fn each_change_once(history: &History, releases: &[ReleaseId]) -> Vec<NoteId> {
    let notes: Vec<NoteId> =
        releases.iter().flat_map(|&id| history.releases[id].notes.clone()).collect();
    let mut by_need = notes.clone();
    by_need.sort_by_key(|&note| history.action(note).map_or(u8::MAX, |(action, _)| action as u8));
    let mut seen = FxHashSet::default();
    let chosen: FxHashSet<NoteId> =
        by_need.into_iter().filter(|&note| seen.insert(history.notes[note].change)).collect();
    notes.into_iter().filter(|note| chosen.contains(note)).collect()
}

/// Undoes the moves of the releases left behind, then makes those of the path.
fn net_moves(history: &History, own: &[ReleaseId], path: &[ReleaseId]) -> Vec<Dependency> {
    let moves = |id: &ReleaseId| &history.releases[*id].content.dependencies;
    let undone = own.iter().flat_map(moves).rev().map(|one| (&one.name, &one.to, &one.from));
    let made = path.iter().flat_map(moves).map(|one| (&one.name, &one.from, &one.to));
    let mut net = BTreeMap::new();
    for (name, from, to) in undone.chain(made) {
        net.entry(name).or_insert((from, to)).1 = to;
    }
    let moved = net.into_iter().filter(|(_, (from, to))| from != to);
    moved
        .map(|(name, (from, to))| Dependency {
            name: name.clone(),
            from: from.clone(),
            to: to.clone(),
        })
        .collect()
}
