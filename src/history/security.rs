//! Each CVE across releases: who describes it, who mentions it, and which versions it affects.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{History, Ids, NoteId, ReleaseId};
use crate::{model::Advisory, version::Version};

#[derive(Default)]
pub struct Vulnerability {
    pub cve: String,
    /// The releases that have an advisory for it, newest first, and its place among their advisories.
    pub advisories: Vec<(ReleaseId, usize)>,
    /// The notes that mention it, newest first.
    pub notes: Vec<NoteId>,
    /// The first release of each series that fixes or mentions it, newest series first.
    pub first_fixes: Vec<ReleaseId>,
    /// The runs of releases that have it, in order.
    pub affected: Vec<Ids<ReleaseId>>,
}

pub fn collect(history: &mut History) {
    let mut by_id: BTreeMap<&str, Vulnerability> = BTreeMap::new();
    for (id, release) in history.releases.with_ids() {
        for (at, advisory) in release.content.advisories.iter().enumerate() {
            by_id.entry(&advisory.cve).or_default().advisories.push((id, at));
        }
        for (note, content) in release.notes.clone().zip(&release.content.notes) {
            content.cves.iter().for_each(|cve| by_id.entry(cve).or_default().notes.push(note));
        }
    }
    let named = by_id.into_iter().map(|(cve, rest)| Vulnerability { cve: cve.to_owned(), ..rest });
    let mut vulnerabilities: Vec<_> = named.collect();
    vulnerabilities.sort_by(|a, b| order(&b.cve).cmp(&order(&a.cve)));
    for (at, one) in vulnerabilities.iter_mut().enumerate() {
        one.first_fixes = history.first_fixes(one);
        one.affected = history.affected_runs(one);
        for &fix in &one.first_fixes {
            history.series[history.releases[fix].series].fixes.push((at, fix));
        }
    }
    history.series.iter_mut().for_each(|series| series.fixes.sort_by_key(|&(_, fix)| fix));
    history.vulnerabilities = vulnerabilities;
}

/// By year, and then by a number of any length.
fn order(cve: &str) -> (&str, usize, &str) {
    let (year, number) = cve.rsplit_once('-').unwrap_or_default();
    (year, number.len(), number)
}

impl History {
    pub fn find_vulnerability(&self, cve: &str) -> Option<usize> {
        self.vulnerabilities.binary_search_by(|one| order(cve).cmp(&order(&one.cve))).ok()
    }

    pub(super) fn advisories_of<'h>(
        &'h self,
        one: &'h Vulnerability,
    ) -> impl Iterator<Item = (ReleaseId, &'h Advisory)> {
        one.advisories
            .iter()
            .map(|&(release, at)| (release, &self.releases[release].content.advisories[at]))
    }

    /// The newest advisory that has a section of its own, and its release.
    pub fn description<'h>(&'h self, one: &'h Vulnerability) -> Option<(ReleaseId, &'h Advisory)> {
        self.advisories_of(one).find(|(_, advisory)| !advisory.sections.is_empty())
    }

    /// The advisory's title, or else the start of the first note to mention it.
    pub fn headline(&self, one: &Vulnerability) -> String {
        let title = self.description(one).and_then(|(_, advisory)| advisory.title.clone());
        title
            .or_else(|| one.notes.last().map(|&note| self.note(note).excerpt(140)))
            .unwrap_or_default()
    }

    /// Whether the changelog lists the affected versions. If not, they are inferred from the fixes.
    pub fn states_affected(&self, one: &Vulnerability) -> bool {
        self.advisories_of(one).any(|(_, advisory)| !advisory.affected.is_empty())
    }

    fn first_fixes(&self, one: &Vulnerability) -> Vec<ReleaseId> {
        let mut fixes: Vec<ReleaseId> =
            one.advisories.iter().map(|(release, _)| *release).collect();
        for (release, advisory) in self.advisories_of(one) {
            let ids = self.packages[self.releases[release].package].releases.clone();
            let listed = |fixed: &Version| {
                let newest_first = &self.releases[&ids];
                let at =
                    newest_first.partition_point(|one| one.version().is_none_or(|v| v > fixed));
                (newest_first.get(at)?.version() == Some(fixed)).then_some(ids.start + at)
            };
            fixes.extend(advisory.fixed.iter().filter_map(listed));
        }
        if !self.states_affected(one) {
            fixes.extend(one.notes.iter().map(|&note| self.notes[note].release));
        }
        // Within a series, the oldest stable release if there is one.
        fixes.sort_by_key(|&id| {
            (self.releases[id].series, self.releases[id].is_prerelease(), Reverse(id))
        });
        fixes.dedup_by_key(|id| self.releases[*id].series);
        fixes
    }
}
