//! Settles the versions that one heading leaves open, by what the file's other headings say.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    order,
    start::{Start, Twin},
};
use crate::{
    parse::release_heading::{ReleaseHeading, has_stage},
    version::Version,
};

/// On more headings than this, a bare "Beta" tells the state of the project.
const MOST_BARE_STAGES: usize = 2;

const FEWEST_NAMED_PARTS: usize = 3;

/// Each further version of a heading costs a copy of its notes.
pub const MOST_TWINS: usize = 3;

pub fn settle(starts: &mut [Start]) {
    pick_one_of_two(starts);
    find_twins(starts);
    find_further_tags(starts);
    read_bare_stages(starts);
    read_code_names(starts);
    read_decimals(starts);
    place_ambiguous_suffixes(starts);
    place_former_numbering(starts);
    read_blank_dates(starts);
}

/// Of "v1.3.0/v0.22.0", takes the version that is no pre-release, or else the one whose major
/// number the most headings have.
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
        let versions = versions.filter(|version| !version.is_prerelease());
        for major in versions.map(major).collect::<FxHashSet<_>>() {
            *uses.entry(major).or_default() += 1;
        }
    }
    for heading in starts.iter_mut().map(|start| &mut start.heading) {
        let Some(version) = &mut heading.version else { continue };
        for (_, other) in heading.others.iter_mut().filter(|(name, _)| name.is_empty()) {
            let rank = |it: &Version| (!it.is_prerelease(), uses.get(&major(it)));
            if rank(other) > rank(version) {
                std::mem::swap(version, other);
            }
        }
    }
}

/// In "2.9.1 and 3.4.1", both are releases if the second has no heading of its own, but others of
/// its major number have. Otherwise it is the version of something else.
fn find_twins(starts: &mut [Start]) {
    // A project that always names several has several parts, each with versions of its own.
    let has_parts =
        starts.iter().filter(|start| !start.heading.others.is_empty()).count() * 2 > starts.len();
    // Where some headings say whose the second version is, the others have only left that out.
    let is_of_part = |it: &&Start| it.heading.others.iter().any(|(name, _)| !name.is_empty());
    let names_a_part = starts.iter().filter(is_of_part).count() >= FEWEST_NAMED_PARTS;
    let mut headed: FxHashSet<Version> =
        starts.iter().filter_map(Start::version).cloned().collect();
    let alone = starts.iter().filter(|start| start.heading.others.is_empty() && !has_parts);
    let majors: FxHashSet<u64> =
        alone.filter_map(|one| Some(one.version()?.numbers()[0])).collect();
    for Start { heading, twins, .. } in starts {
        for part in [&*heading].into_iter().chain(&heading.listed) {
            let alike = part.others.iter().filter(|(name, other)| match name.is_empty() {
                true => !names_a_part || part.version.iter().any(|it| it.same_series(other)),
                false => *name == part.name,
            });
            let ours = alike.map(|(_, other)| other).filter(|it| majors.contains(&it.numbers()[0]));
            let date = part.day();
            let versions = part.version.iter().chain(ours.take(MOST_TWINS));
            let new = versions.filter(|&it| headed.insert(it.clone()));
            twins.extend(new.map(|it| Twin {
                version: it.clone(),
                date,
                package: part.package.clone(),
            }));
        }
    }
}

/// In "lid-1.2.0, spout-1.4.0", each tag is a release of its package.
fn find_further_tags(starts: &mut [Start]) {
    let tag = |it: &ReleaseHeading| it.package.clone().zip(it.version.clone());
    let mut headed: FxHashSet<_> = starts.iter().filter_map(|start| tag(&start.heading)).collect();
    for Start { heading, twins, .. } in starts.iter_mut().filter(|it| it.heading.package.is_some())
    {
        let tags = heading.others.iter().take(MOST_TWINS).filter_map(|(name, version)| {
            Some((name.strip_suffix(['-', '@'])?.to_owned(), version.clone()))
        });
        let new = tags.filter(|tag| headed.insert(tag.clone()));
        twins.extend(new.map(|(name, version)| Twin { version, date: None, package: Some(name) }));
    }
}

/// "1.0.0 Beta" is a pre-release, unless the project calls many of its releases so. Even then it
/// is one if another heading has 1.0.0 too.
fn read_bare_stages(starts: &mut [Start]) {
    let staged = starts.iter().filter(|start| start.heading.as_prerelease.is_some()).count();
    if staged == 0 {
        return;
    }
    let mut uses: FxHashMap<Option<Version>, usize> = FxHashMap::default();
    starts.iter().for_each(|start| *uses.entry(start.heading.version.clone()).or_default() += 1);
    for heading in starts.iter_mut().map(|start| &mut start.heading) {
        if heading.as_prerelease.is_some()
            && (staged <= MOST_BARE_STAGES || uses[&heading.version] > 1)
        {
            heading.version = heading.as_prerelease.take();
        }
    }
}

/// `3.4-Paris` is no pre-release in a file that has several such names.
fn read_code_names(starts: &mut [Start]) {
    const FEWEST: usize = 3;
    let name = |version: &Version| {
        let (_, word) = version.as_str().split_once('-')?;
        let is_name =
            word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
        (is_name && word.len() > 2 && !has_stage(word)).then(|| word.to_owned())
    };
    let names: FxHashSet<_> = starts.iter().filter_map(Start::version).filter_map(name).collect();
    let versions = starts.iter_mut().flat_map(|start| &mut start.heading.version);
    for version in versions.filter(|it| names.len() >= FEWEST && name(it).is_some()) {
        *version = version.as_final();
    }
}

/// Perl's versions are decimal fractions: 2.1401 comes before 2.16. A file's are read so if that
/// puts them in better order.
fn read_decimals(starts: &mut [Start]) {
    let whole: Vec<&Version> = starts.iter().filter_map(Start::version).collect();
    // Among versions of three numbers, only one like 3.04 or 0.901 hints at it.
    let is_fraction = |it: &&Version| match *it.numbers() {
        [_, second] => second > 99 || second > 0 && it.as_str().contains(".0"),
        _ => false,
    };
    if whole.iter().any(|it| it.numbers().len() > 2) && !whole.iter().any(is_fraction) {
        return;
    }
    let Some(decimals) =
        whole.iter().map(|version| version.as_decimal()).collect::<Option<Vec<_>>>()
    else {
        return;
    };
    let misplaced = |versions: &[&Version]| {
        let steps = |order| {
            versions.windows(2).filter(|pair| pair[0].cmp_numbers(pair[1]) == order).count()
        };
        steps(Ordering::Less).min(steps(Ordering::Greater))
    };
    if misplaced(&decimals.iter().collect::<Vec<_>>()) < misplaced(&whole) {
        let versions = starts.iter_mut().filter_map(|start| start.heading.version.as_mut());
        versions.zip(decimals).for_each(|(version, decimal)| *version = decimal);
        for Twin { version, .. } in starts.iter_mut().flat_map(|start| &mut start.twins) {
            *version = version.as_decimal().unwrap_or_else(|| version.clone());
        }
    }
}

/// A project that went from 113.4 to 0.9 has started anew, and its high versions are the old ones.
/// Only the dates show that, or a gap that no project jumps forwards.
fn place_former_numbering(starts: &mut [Start]) {
    const WIDEST_STEP: u64 = 20;
    let is_numbered =
        |it: &Version| !it.is_day() && (it.numbers().len() > 1 || it.as_str().starts_with("00"));
    let mut headings: Vec<_> = starts.iter_mut().map(|start| &mut start.heading).collect();
    headings.retain(|heading| heading.version.as_ref().is_some_and(is_numbered));
    let versions: Vec<&Version> = headings.iter().flat_map(|heading| &heading.version).collect();
    let Some(at) = (0..versions.len()).max_by_key(|&at| versions[at]) else { return };
    let (new, old) = versions.split_at(at);
    let majors: FxHashSet<u64> = new.iter().map(|it| it.numbers()[0]).collect();
    let is_apart = !old.iter().any(|it| majors.contains(&it.numbers()[0]));
    let Some(newest) = majors.iter().max().filter(|_| is_apart) else { return };
    let (first, last) = (&headings[at - 1], &headings[at]);
    let gap = old[0].numbers()[0].saturating_sub(*newest);
    let is_shown = match first.day().zip(last.day()) {
        Some((first, last)) => gap > 0 && first > last && new.iter().any(|it| !it.is_patch()),
        None => gap > WIDEST_STEP,
    };
    if is_shown
        && (&first.name, &first.package) == (&last.name, &last.package)
        && [new, old].iter().all(|part| !order::is_oldest_first(part.iter().copied()))
    {
        let old = headings[at..].iter_mut().flat_map(|heading| &mut heading.version);
        old.for_each(|version| *version = version.before_restart());
    }
}

/// `2025-06-xx` marks a draft, unless a later version has shipped: then the day was forgotten. But
/// the next patch of an older series may be due in the year of the latest release.
fn read_blank_dates(starts: &mut [Start]) {
    let shipped = starts.iter().map(|start| &start.heading);
    let shipped = shipped.filter(|heading| !heading.draft && !heading.has_blank_date);
    let day = shipped.clone().filter_map(ReleaseHeading::day).max();
    let year = day.map(|day| day.year().to_string());
    let mut versions: Vec<Version> =
        shipped.filter_map(|heading| heading.version.clone()).collect();
    // No project plans so many releases before its first.
    if versions.is_empty() && starts.len() > 3 {
        return;
    }
    versions.sort();
    for heading in starts.iter_mut().map(|start| &mut start.heading).filter(|it| it.has_blank_date)
    {
        let Some(version) = &heading.version else { continue };
        let is_due =
            version.is_patch() && year.as_ref().is_some_and(|year| heading.title.contains(year));
        let next = versions.get(versions.partition_point(|shipped| shipped < version));
        heading.draft |= next.is_none_or(|next| is_due && !next.same_series(version));
    }
}

/// `2.0b`, `1.0.0-1` and `1.0.0.fork.1` go on the side of their plain version on which the file has them.
fn place_ambiguous_suffixes(starts: &mut [Start]) {
    let is_oldest_first = order::is_oldest_first(starts.iter().filter_map(Start::version));
    let plain_at: FxHashMap<Vec<u64>, usize> = starts
        .iter()
        .filter_map(|start| {
            Some((start.version().filter(|v| v.is_plain())?.numbers().to_vec(), start.at))
        })
        .collect();
    // No project has so many pre-releases and never a release.
    let are_rebuilds = plain_at.is_empty() && starts.len() >= 30;
    for start in starts {
        let Some(version) = start.version() else { continue };
        let Some(other) = version.read_the_other_way() else { continue };
        let is_older =
            plain_at.get(version.numbers()).map(|&plain| (start.at < plain) == is_oldest_first);
        if is_older.or(are_rebuilds.then_some(false)) == Some(other.is_prerelease()) {
            start.heading.version = Some(other);
        }
    }
}
