//! Which releases have a vulnerability. They are found as runs, by binary search, so that the cost
//! is that of the advisories' own lines and not of advisories times releases.

use super::{History, Id, Ids, PackageId, ReleaseId, Vulnerability};
use crate::{model::Advisory, version::Version};

type Run = Ids<ReleaseId>;

impl Vulnerability {
    /// One that no advisory covers affects nothing, since a note may mention a CVE for any reason.
    pub fn affects(&self, release: ReleaseId) -> bool {
        self.run_with(release).is_some()
    }

    fn run_with(&self, release: ReleaseId) -> Option<&Run> {
        let at = self.affected.partition_point(|run| run.end <= release);
        self.affected.get(at).filter(|run| run.contains(&release))
    }
}

impl History {
    /// The lowest stable release above an affected one that is not affected, in any series.
    pub fn next_fix(&self, one: &Vulnerability, release: ReleaseId) -> Option<ReleaseId> {
        let newest = self.packages[self.releases[release].package].releases.start;
        let is_fix = |&id: &ReleaseId| self.releases[id].is_stable() && !one.affects(id);
        newest.until(one.run_with(release)?.start).rfind(is_fix)
    }

    /// In the order of the releases.
    pub(super) fn affected_runs(&self, one: &Vulnerability) -> Vec<Run> {
        let advisories: Vec<(ReleaseId, &Advisory)> = self.advisories_of(one).collect();
        let package = |release: ReleaseId| self.releases[release].package;
        let (mut runs, mut fixed) = (Vec::new(), Vec::new());
        let is_stated = self.states_affected(one);
        for advisories in advisories.chunk_by(|a, b| package(a.0) == package(b.0)) {
            let (newest_fix, _) = advisories[0];
            let package = package(newest_fix);
            if is_stated {
                for &(release, advisory) in advisories {
                    runs.extend(advisory.affected.iter().map(|range| {
                        let start = self.first_not(package, |version| range.ends_before(version));
                        start.until(self.first_not(package, |version| !range.starts_after(version)))
                    }));
                    let fixes = advisory.fixed.iter().chain(self.releases[release].version());
                    fixed.extend(fixes.map(|fix| self.rest_of_series(package, fix)));
                }
            } else {
                let start = self.first_not(package, |_| false).max(newest_fix + 1);
                runs.push(start.until(self.packages[package].releases.end));
            }
        }
        if !is_stated {
            let mentions = one.notes.iter().map(|&note| self.notes[note].release);
            let fixes = advisories.iter().map(|(release, _)| *release).chain(mentions);
            fixed.extend(fixes.flat_map(|fix| self.descendants(fix)));
        }
        difference(&runs, &fixed)
    }

    /// The newest release of a package whose version is not `is_higher`, or the package's end.
    fn first_not(&self, package: PackageId, is_higher: impl Fn(&Version) -> bool) -> ReleaseId {
        let ids = &self.packages[package].releases;
        ids.start + self.releases[ids].partition_point(|one| one.version().is_none_or(&is_higher))
    }

    /// A version and those after it in its series.
    fn rest_of_series(&self, package: PackageId, first: &Version) -> Run {
        let start = self.first_not(package, |other| other > first && !other.same_series(first));
        start.until(self.first_not(package, |other| other.cmp_precedence(first).is_ge()))
    }

    /// The releases that have a release's changes: the rest of its series, and all from its merge on.
    fn descendants(&self, id: ReleaseId) -> [Run; 2] {
        let release = &self.releases[id];
        let newest = self.packages[release.package].releases.start;
        [
            self.series[release.series].releases.start.until(id + 1),
            newest.until(release.merged_into.map_or(newest, |merge| merge + 1)),
        ]
    }
}

/// What is in one of `runs` and in none of `holes`, as runs that do not touch. Both may overlap.
fn difference(runs: &[Run], holes: &[Run]) -> Vec<Run> {
    let edges = |list: &[Run], side: usize| -> Vec<(ReleaseId, usize, isize)> {
        let list = list.iter().filter(|run| !run.is_empty());
        list.flat_map(|run| [(run.start, side, 1), (run.end, side, -1)]).collect()
    };
    let mut edges = [edges(runs, 0), edges(holes, 1)].concat();
    edges.sort_unstable();
    let (mut depths, mut start, mut left) = ([0, 0], None, Vec::new());
    for edges in edges.chunk_by(|a, b| a.0 == b.0) {
        edges.iter().for_each(|&(_, side, step)| depths[side] += step);
        if depths[0] > 0 && depths[1] == 0 {
            start = start.or(Some(edges[0].0));
        } else {
            left.extend(start.take().map(|start| start.until(edges[0].0)));
        }
    }
    left
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]
        #[test]
        fn the_difference_is_that_of_the_members(
            runs in prop::collection::vec((0..12usize, 0..12usize), 0..4),
            holes in prop::collection::vec((0..12usize, 0..12usize), 0..4),
        ) {
            let [runs, holes] = [runs, holes].map(|list| -> Vec<Run> {
                list.iter().map(|&(start, end)| ReleaseId::at(start).until(ReleaseId::at(end))).collect()
            });
            let is_in = |list: &[Run], id: &ReleaseId| list.iter().any(|run| run.contains(id));
            let members = (0..12).map(ReleaseId::at).filter(|id| is_in(&runs, id) && !is_in(&holes, id));
            prop_assert!(difference(&runs, &holes).into_iter().flatten().eq(members));
        }
    }
}
