//! Headings that stand right above one another, over notes that are of them all.

use rustc_hash::FxHashMap;

use super::{start::Start, versions::MOST_TWINS};

/// For the place of each heading that has no notes of its own, the heading whose notes it shares.
///
/// A release may well have no notes. So the lowest has to be of another package, or a backport:
/// a patch of an older series than the release below it.
pub fn lenders(starts: &[Start]) -> FxHashMap<usize, &Start> {
    let is_stacked = |upper: &Start, lower: &Start| {
        lower.at == upper.at + 1 && lower.level == upper.level && !upper.heading.draft
    };
    let mut stacks = starts.chunk_by(is_stacked).peekable();
    let mut lenders = FxHashMap::default();
    while let Some([uppers @ .., lowest]) = stacks.next() {
        let Some(version) = lowest.version() else { continue };
        let below = stacks.peek().and_then(|stack| stack[0].version());
        let is_backport = version.is_patch()
            && below.is_some_and(|below| below > version && !below.same_series(version));
        let shares = |upper: &&Start| {
            let is_of_other_series =
                upper.version().is_some_and(|it| it > version && !it.same_series(version));
            let (ours, theirs) = (&upper.heading, &lowest.heading);
            match ours.package == theirs.package {
                true => {
                    is_backport
                        && is_of_other_series
                        && (ours.date.is_none() || ours.date == theirs.date)
                }
                // Tools write a dated heading for each package, even one that has not changed.
                false => ours.date.is_none(),
            }
        };
        let sharers = uppers.iter().rev().take(MOST_TWINS).take_while(shares);
        lenders.extend(sharers.map(|upper| (upper.at, lowest)));
    }
    lenders
}
