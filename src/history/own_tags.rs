//! Which of git's tags are a package's own.
//!
//! A tag is a prefix and a version. Which prefix is a package's follows from its name, or from how
//! well the versions fit: `controller-v` is the package's whose releases those tags are.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use jiff::civil::Date;
use rustc_hash::FxHashMap;

use crate::{model::Release, purpose::ByPrecedence};

/// What is needed of a package to find its tags.
pub struct Tagged<'a> {
    /// What tags and site.toml may call it. The root's package is called `""` too.
    pub names: Vec<&'a str>,
    /// In order of version.
    pub releases: Vec<&'a Release>,
}

/// The date of each version, for one prefix.
pub type Tags = BTreeMap<ByPrecedence, Date>;

/// How one prefix's tags fit one package's releases.
struct Fit<'a> {
    prefix: &'a str,
    package: usize,
    /// The share of the tags and releases together that are in both, in thousandths.
    closeness: usize,
    /// Whether the package is released with every such tag, as those of a framework are.
    is_in_step: bool,
    shared: usize,
    /// Whether several of the dates that the changelog gives are those of the tags.
    is_confirmed: bool,
}

/// The prefixes of each package, the best first.
pub fn prefixes<'a>(tags: &BTreeMap<&'a str, Tags>, packages: &[Tagged]) -> Vec<Vec<&'a str>> {
    let by_name: FxHashMap<String, &str> =
        tags.keys().map(|&prefix| (prefix.to_lowercase(), prefix)).collect();
    let named = |package: &Tagged| {
        package.names.iter().filter_map(|name| by_name.get(&name.to_lowercase()).copied()).collect()
    };
    let mut chosen: Vec<Vec<&str>> = packages.iter().map(named).collect();
    if packages.len() > 1 {
        drop_namesakes(&mut chosen, tags, packages);
    }
    let mut taken: BTreeSet<&str> = chosen.iter().flatten().copied().collect();

    let mut by_version: BTreeMap<&ByPrecedence, Vec<&str>> = BTreeMap::new();
    for (&prefix, tags) in tags {
        tags.keys().for_each(|version| by_version.entry(version).or_default().push(prefix));
    }
    let mut fits = Vec::new();
    for (at, package) in packages.iter().enumerate() {
        let is_dated = |release: &&&Release| {
            let version = release.version.clone().map(ByPrecedence);
            release.draft
                || release.date.is_some()
                || version.is_some_and(|version| {
                    chosen[at].iter().any(|prefix| tags[prefix].contains_key(&version))
                })
        };
        let undated = package.releases.iter().filter(|release| !is_dated(release));
        let wanted =
            undated.filter_map(|release| by_version.get(&ByPrecedence(release.version.clone()?)));
        let wanted: BTreeSet<&str> = wanted.flatten().copied().collect();
        let fitting =
            wanted.into_iter().filter_map(|prefix| fit(prefix, &tags[prefix], at, package));
        fits.extend(fitting.map(|fit| (kinship(fit.prefix, package), fit)));
    }
    fits.sort_by_key(|(kinship, fit)| {
        (*kinship == Kinship::None, Reverse(fit.closeness), *kinship)
    });
    let unrelated = fits.iter().filter(|(kinship, _)| *kinship == Kinship::None);
    let mut of_kin: BTreeSet<&str> = unrelated.map(|(_, fit)| fit.prefix).collect();
    of_kin.retain(|prefix| {
        packages.iter().any(|it| matches!(kinship(prefix, it), Kinship::Within(_)))
    });
    let has_rivals = packages.len() > 1 || tags.len() > 3;
    for (kinship, Fit { prefix, package, is_in_step, closeness, shared, is_confirmed }) in fits {
        // Young packages all have the same versions, so these alone must say a lot.
        let is_first = chosen[package].iter().all(|own| own.is_empty());
        let is_striking = |fewest| {
            shared >= fewest && closeness >= 700 || shared >= 5 && is_in_step || is_confirmed
        };
        let is_likely = match kinship {
            Kinship::Bare => {
                (is_in_step
                    || shared * 2 > tags[prefix].len()
                    || packages.len() == 1 && shared >= 10)
                    && (shared > 1 || packages[package].names.contains(&"") || is_in_step)
            }
            Kinship::Within(_) => true,
            Kinship::Longer(_) => is_first && is_striking(1) || packages.len() == 1 && shared >= 5,
            Kinship::None => is_first && is_striking(if of_kin.contains(prefix) { 5 } else { 2 }),
        };
        // No two packages share so many versions by chance.
        let is_certain = shared >= 20 && shared * 3 > tags[prefix].len() * 2;
        if has_rivals && !is_likely && !is_certain {
            continue;
        }
        // A second prefix is an earlier spelling, and so has other versions than the first, in order
        // with them. Bare tags, or any if there is one package, may also go on beside it, on the same days.
        let may_go_on = prefix.is_empty() || packages.len() == 1;
        let clashes = |other: &&str| {
            let sets_order = kinship == Kinship::None
                && fit(other, &tags[other], package, &packages[package]).is_some();
            let is_odd = |&(version, day): &(&ByPrecedence, &Date)| match tags[other]
                .range(version..)
                .next()
            {
                Some((same, theirs)) if same == version => theirs != day || !may_go_on,
                next => {
                    sets_order && !version.0.is_patch() && next.is_some_and(|(_, next)| next < day)
                }
            };
            tags[prefix].iter().filter(is_odd).count() * 4 > tags[prefix].len()
        };
        // Another package's tags date one only if the two have long been released together.
        let may_share = is_in_step && (prefix.is_empty() || shared > 2);
        if (may_share || !taken.contains(prefix)) && !chosen[package].iter().any(clashes) {
            chosen[package].push(prefix);
            taken.insert(prefix);
        }
    }
    chosen
}

/// Takes from a package the prefix with its name, if that fits another of that name better, or if
/// a longer one fits it far better: `lid-v` may be the tags of a package that is gone.
fn drop_namesakes(chosen: &mut [Vec<&str>], tags: &BTreeMap<&str, Tags>, packages: &[Tagged]) {
    let closeness = |prefix: &str, at: usize| {
        fit(prefix, &tags[prefix], at, &packages[at]).map_or(0, |fit| fit.closeness)
    };
    let mut best: BTreeMap<&str, usize> = BTreeMap::new();
    for (at, named) in chosen.iter().enumerate() {
        for &prefix in named {
            let best = best.entry(prefix).or_default();
            *best = closeness(prefix, at).max(*best);
        }
    }
    for (at, named) in chosen.iter_mut().enumerate() {
        named.retain(|&prefix| {
            let own = closeness(prefix, at);
            let is_rival = |other: &&str| {
                other.contains(prefix)
                    && !best.contains_key(other)
                    && closeness(other, at) > own + 250
            };
            prefix.is_empty() || own == best[prefix] && (own >= 750 || !tags.keys().any(is_rival))
        });
    }
}

/// How a prefix is related to a package's name, and by how many words they differ.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kinship {
    /// `lid` or `@scope/lid` for `kettle-lid`.
    Within(usize),
    /// No prefix at all.
    Bare,
    /// `lid-cli` for `lid`, which may well be another package.
    Longer(usize),
    None,
}

fn kinship(prefix: &str, package: &Tagged) -> Kinship {
    let words = |name: &str| -> BTreeSet<String> {
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.map(str::to_lowercase).collect()
    };
    let ours = words(prefix.rsplit('/').next().unwrap_or(prefix));
    let names = package.names.iter().filter(|name| !name.is_empty()).map(|name| words(name));
    let of_name = |name: BTreeSet<String>| match name.len().abs_diff(ours.len()) {
        _ if prefix.is_empty() => Kinship::Bare,
        distance if ours.is_subset(&name) => Kinship::Within(distance),
        distance if name.is_subset(&ours) => Kinship::Longer(distance),
        _ => Kinship::None,
    };
    names.map(of_name).min().unwrap_or(Kinship::None)
}

/// `None` unless most of the tags are the package's releases or most of those have such a tag,
/// and the dates that the changelog gives are near those of the tags.
fn fit<'a>(prefix: &'a str, tags: &Tags, at: usize, package: &Tagged) -> Option<Fit<'a>> {
    let shipped = package.releases.iter().filter(|release| !release.draft);
    let shipped: Vec<_> = shipped
        .filter_map(|release| Some((ByPrecedence(release.version.clone()?), release.date)))
        .collect();
    let shared: Vec<_> =
        shipped.iter().filter_map(|(version, date)| Some((*tags.get(version)?, *date))).collect();
    let gaps: Vec<i32> = shared
        .iter()
        .filter_map(|&(tagged, written)| Some((tagged - written?).get_days().abs()))
        .collect();
    // Where hardly a release has a date, the odd one proves nothing.
    let far = gaps.iter().filter(|&&days| days > 14).count();
    let dates_agree = far * 2 <= gaps.len() || far * 5 < shared.len();
    let newest = shipped
        .iter()
        .map(|(version, _)| version)
        .filter(|version| tags.contains_key(version))
        .max();
    let is_newest = |version: &ByPrecedence| {
        tags.keys()
            .rev()
            .take_while(|tag| *tag > version)
            .all(|tag| tag.0.is_prerelease() || tag.0.same_series(&version.0))
    };
    // The project may have skipped some tags, as long as the package skipped none of them.
    let ours = || shipped.iter().map(|(version, _)| version);
    let has_all_since = shared.len() >= 5
        && ours().min().is_some_and(|oldest| tags.range(oldest..).count() == shared.len())
        && ours().max() == newest;
    (dates_agree && shared.len() * 2 > tags.len().min(shipped.len())).then(|| Fit {
        prefix,
        package: at,
        shared: shared.len(),
        is_confirmed: gaps.len() - far >= 5.max(far * 4),
        closeness: shared.len() * 1000
            / (tags.len() + shipped.len()).saturating_sub(shared.len()).max(1),
        is_in_step: has_all_since
            || shared.len() * 10 >= shipped.len() * 9 && newest.is_some_and(is_newest),
    })
}
