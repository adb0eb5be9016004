//! The version that each of git's tags stands for, given those that the changelogs have.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::own_tags::Tagged;
use crate::{
    content::{Git, Tag},
    version::Version,
};

/// So many tags make a habit.
const FEWEST: usize = 3;
const ODD_ONE_IN: usize = 5;

/// Of two tags for one version, the first is the likelier.
pub fn read<'t>(git: &'t Git, packages: &[Tagged]) -> Vec<(&'t Tag, Version)> {
    let tags = &git.tags;
    let releases = packages.iter().flat_map(|package| &package.releases);
    let versions: Vec<&Version> = releases.flat_map(|release| &release.version).collect();
    let is_serial = |version: &Version| version.numbers().len() == 1;
    // Beside versions with dots, `v2` is a name for whichever is the newest of them.
    let has_serials = versions.iter().any(|version| is_serial(version));
    let (mut usable, mut serials): (Vec<&Tag>, _) =
        tags.iter().partition(|tag| has_serials || !is_serial(&tag.version));
    serials.extend(&git.numbered_tags);
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    usable.iter().for_each(|tag| *uses.entry(spelling(tag)).or_default() += 1);
    // A tag that is spelt like hardly any other may have come with another project's history.
    // `v1.2` is often moved from one release of its series to the next, and so gives way to `v1.2.0`.
    let is_odd = |tag| uses[spelling(tag)] * ODD_ONE_IN < tags.len();
    usable.sort_by_key(|&tag| (is_odd(tag), Reverse(tag.version.numbers().len().min(3)), tag.day));
    // The changelog's order has settled whether `1.2-1` comes before 1.2.
    let by_text: FxHashMap<&str, &Version> = versions.iter().map(|&it| (it.as_str(), it)).collect();
    let as_written = usable.into_iter().map(|tag| {
        let other = tag.version.read_the_other_way();
        let headed = other.filter(|other| {
            by_text.get(other.as_str()).is_some_and(|it| it.cmp_precedence(other).is_eq())
        });
        (tag, headed.unwrap_or_else(|| tag.version.clone()))
    });
    as_written.chain(without_dots(&serials, &versions)).collect()
}

/// What stands before its version.
fn spelling(tag: &Tag) -> &str {
    tag.name.strip_suffix(tag.version.as_str()).unwrap_or_default()
}

/// `rel113` for 1.13, and `r3308` for 0.0-3308.
fn without_dots<'t>(serials: &[&'t Tag], versions: &[&Version]) -> Vec<(&'t Tag, Version)> {
    let digits = |version: &Version| version.as_str().replace(['.', '-'], "").parse::<u64>().ok();
    let by_digits: FxHashMap<u64, &Version> =
        versions.iter().filter_map(|&version| Some((digits(version)?, version))).collect();
    let majors: FxHashSet<u64> = versions.iter().map(|version| version.numbers()[0]).collect();
    let matched = serials.iter().filter_map(|&tag| {
        let number = digits(&tag.version).filter(|number| !majors.contains(number))?;
        Some((tag, (*by_digits.get(&number)?).clone()))
    });
    Some(matched.collect::<Vec<_>>()).filter(|all| all.len() >= FEWEST).unwrap_or_default()
}
