//! Files in which no heading names its own release.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    mention::has_only_day,
    releases::{Names, Release},
    shapes::{has_bullet, has_year},
};
use crate::{format::lines::Line, version::Version};

const VERSION: &str = r"v?([0-9]+\.[0-9]+(?:[._-]?[0-9a-z]+)*)";

/// `* Released 1.2`, `* configure.ac: Bump version to 1.2` or `- 1.2 released`.
static ANNOUNCEMENT: LazyLock<Regex> = LazyLock::new(|| {
    let start = r"^[-*+=# ]*(?:[\w./, -]+: )?(?:(?:all|new|initial|(?:bump|update|ship|prepare|publish|create)p?e?d?) )?";
    let label = r"(?:(?:version|ver|release[ds]?|releasing|rel|tag|tagged)\b[ :.]*)+";
    let tie = r"(?:(?:number|bump|bumped|updated|to|of|for) )*\(?(?:[a-z_-]+-)?";
    let pattern = format!(r"(?i-u){start}(?:{label}{tie}{VERSION}|{VERSION} (?:is |was )?release)");
    Regex::new(&pattern).expect("the pattern is valid")
});
static SINCE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"(?i)^[-*=# ]*changes since (?:[a-z]+[ -])?{VERSION}[^a-z]*$"))
        .expect("the pattern is valid")
});

/// In a log of days, an entry that announces a release heads it, with the older entries below.
pub fn in_log<'a>(lines: &[Line<'a>]) -> Option<Vec<Release<'a>>> {
    let days: Vec<usize> = (0..lines.len()).filter(|&at| has_only_day(&lines[at])).collect();
    let ends = days.iter().skip(1).copied().chain([lines.len()]);
    let announced = days.iter().zip(ends).flat_map(|(&day, end)| {
        let found =
            (day + 1..end).filter_map(|at| Some((at, version_in(&ANNOUNCEMENT, &lines[at])?)));
        // The day heads the first that is a part of its entry, and any other heads itself.
        found.enumerate().map(move |(nth, (at, written))| {
            let line = &lines[at];
            let is_in_entry =
                line.indent > 0 || has_bullet(line) || at <= day + 2 && !has_year(line.text);
            (if nth == 0 && is_in_entry { day } else { at }, written)
        })
    });
    let mut announced: Vec<_> = announced.collect();
    announced.dedup_by_key(|(_, written)| *written);
    let (first, _) = announced.first()?;
    let newer = days.partition_point(|day| day < first);
    // A habit that ended early would leave most of the log unreleased.
    let is_habit = newer * 3 <= days.len() && announced.len() >= days.len().min(2);
    let next = (newer > 0).then_some((days[0], Names::NextVersion));
    let released = announced.iter().map(|&(at, written)| (at, Names::Version(written)));
    (is_habit && falls(&announced)).then(|| releases(next.into_iter().chain(released)))
}

/// "Changes since 1.1" heads the release that the heading above it names.
pub fn by_predecessor<'a>(lines: &[Line<'a>]) -> Option<Vec<Release<'a>>> {
    let at_margin = lines.iter().enumerate().filter(|(_, line)| line.indent == 0);
    let found = at_margin.filter_map(|(at, line)| Some((at, version_in(&SINCE, line)?)));
    let found: Vec<_> = found.collect();
    let named = found.iter().map(|(_, written)| Names::Version(written));
    let headed = found.iter().map(|(at, _)| *at).zip([Names::NextVersion].into_iter().chain(named));
    (found.len() > 1 && falls(&found)).then(|| releases(headed))
}

fn version_in<'a>(pattern: &Regex, line: &Line<'a>) -> Option<&'a str> {
    let written = pattern.captures(line.text)?.iter().flatten().nth(1)?.as_str();
    Version::parse(written).map(|_| written)
}

/// Whether nearly each version is lower than the one before it.
fn falls(found: &[(usize, &str)]) -> bool {
    let rises = found.windows(2).filter(|two| Version::parse(two[0].1) < Version::parse(two[1].1));
    rises.count() * 6 <= found.len()
}

fn releases<'a>(headed: impl Iterator<Item = (usize, Names<'a>)>) -> Vec<Release<'a>> {
    headed.map(|(at, names)| Release { at, last: at, names }).collect()
}
