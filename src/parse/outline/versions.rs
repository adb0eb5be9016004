//! Settles the versions that one heading leaves open, by what the file's other headings say.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{order, starts::Start};
use crate::version::Version;

/// On more headings than this, a bare "Beta" tells the state of the project.
const MOST_BARE_STAGES: usize = 2;

pub fn settle(starts: &mut [Start]) {
    pick_one_of_two(starts);
    read_bare_stages(starts);
    place_ambiguous_suffixes(starts);
}

/// Of "v1.3.0/v0.22.0", takes the version whose major number the most headings have.
fn pick_one_of_two(starts: &mut [Start]) {
    // Now and then, "0.7.9, 1.0.2" is one fix in two series.
    if starts.iter().filter(|start| !start.heading.others.is_empty()).count() * 5 < starts.len() {
        return;
    }
    let major = |version: &Version| version.numbers()[0];
    let mut uses: FxHashMap<u64, usize> = FxHashMap::default();
    for start in starts.iter() {
        let versions =
            start.heading.others.iter().map(|(_, version)| version).chain(start.version());
        for major in versions.map(major).collect::<FxHashSet<_>>() {
            *uses.entry(major).or_default() += 1;
        }
    }
    for heading in starts.iter_mut().map(|start| &mut start.heading) {
        let Some(version) = &mut heading.version else { continue };
        for (_, other) in heading.others.iter_mut().filter(|(name, _)| name.is_empty()) {
            if uses[&major(other)] > uses[&major(version)] {
                std::mem::swap(version, other);
            }
        }
    }
}

/// "1.0.0 Beta" is a pre-release, unless the project calls many of its releases so. Even then it
/// is one if the file also has a plain 1.0.0.
fn read_bare_stages(starts: &mut [Start]) {
    let (staged, plain): (Vec<&mut Start>, Vec<&mut Start>) =
        starts.iter_mut().partition(|start| start.heading.as_prerelease.is_some());
    let finals: FxHashSet<&Version> = plain.iter().filter_map(|start| start.version()).collect();
    let is_habit = staged.len() > MOST_BARE_STAGES;
    for start in staged {
        if !is_habit || start.version().is_some_and(|version| finals.contains(version)) {
            start.heading.version = start.heading.as_prerelease.take();
        }
    }
}

/// `2.0b` and `1.0.0-1` go on the side of their plain version on which the file has them.
fn place_ambiguous_suffixes(starts: &mut [Start]) {
    let is_oldest_first = order::is_oldest_first(starts.iter().filter_map(Start::version));
    let plain_at: FxHashMap<Vec<u64>, usize> = starts
        .iter()
        .filter_map(|start| {
            Some((start.version().filter(|v| v.is_plain())?.numbers().to_vec(), start.at))
        })
        .collect();
    for start in starts {
        let Some(version) = start.version() else { continue };
        let Some((other, &plain)) =
            version.read_the_other_way().zip(plain_at.get(version.numbers()))
        else {
            continue;
        };
        let is_older = (start.at < plain) == is_oldest_first;
        if other.is_prerelease() == is_older {
            start.heading.version = Some(other);
        }
    }
}
