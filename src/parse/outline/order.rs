//! Which way a file runs, and the releases that go against it.

use std::{cmp::Ordering, ops::Range};

use rustc_hash::FxHashMap;

use crate::{
    diagnostic::{Code, Diagnostic},
    model::Release,
    parse::reader::Reader,
    version::Version,
};

/// Whether the numbers rise more often than they fall. Most files have the newest first.
pub fn is_oldest_first<'v>(versions: impl Iterator<Item = &'v Version> + Clone) -> bool {
    let steps = versions.clone().zip(versions.skip(1));
    steps.map(|(above, below)| below.cmp_numbers(above) as isize).sum::<isize>() > 0
}

/// Warns of a release that goes against its file's direction, newest or oldest first. A backport
/// in order of date, such as 1.9.5 between 2.0.1 and 2.0.0, is in order.
pub fn warn_of_disorder(releases: &[Release], reader: &mut Reader) {
    let mut versioned: Vec<(&Version, &Release)> =
        releases.iter().filter_map(|release| Some((release.version.as_ref()?, release))).collect();
    versioned.sort_by_key(|(_, release)| &release.package);
    let steps = || versioned.windows(2).filter(|pair| pair[0].1.package == pair[1].1.package);
    let count = |order| steps().filter(|pair| pair[0].0.cmp(pair[1].0) == order).count();
    let wrong = if count(Ordering::Greater) >= count(Ordering::Less) {
        Ordering::Less
    } else {
        Ordering::Greater
    };
    warn_of_buried_drafts(releases, reader);
    warn_of_outlier(&versioned, reader);
    warn_of_stale_peak(&versioned, reader);
    let mut series_lines: FxHashMap<_, Range<usize>> = FxHashMap::default();
    for (version, release) in &versioned {
        series_lines.entry((&release.package, version.series())).or_insert(release.line..0).end =
            release.line;
    }
    // Some files put the patches of each series at the foot of its notes.
    let appends = |above: &Version, below: &Version| {
        below.is_patch() && below.same_series(above) && above < below
    };
    let openings = steps().filter(|pair| {
        pair[0].0.is_plain() && !pair[0].0.is_patch() && appends(pair[0].0, pair[1].0)
    });
    let appends_patches = openings.count() > 1;
    for pair in steps().filter(|pair| !(appends_patches && appends(pair[0].0, pair[1].0))) {
        let [(above, earlier), (below, later)] = [pair[0], pair[1]];
        let dates = earlier.date.zip(later.date);
        // Without dates, a pre-release, or a patch to a series that goes on past the other, is taken
        // to be in order of time.
        let (lower, other) = if above < below { (above, later) } else { (below, earlier) };
        let is_backport = lower.is_patch()
            && series_lines[&(&other.package, lower.series())].contains(&other.line);
        let may_interleave = above.is_prerelease() || below.is_prerelease() || is_backport;
        let is_by_date = dates.map_or(may_interleave, |(a, b)| a.cmp(&b) != wrong);
        // A log is in the order in which its entries were merged.
        let is_near_day =
            below.is_day() && dates.is_some_and(|(a, b)| (a - b).get_days().abs() < 200);
        if above.cmp_precedence(below) == wrong
            && !is_near_day
            && (above.same_series(below) || !is_by_date)
        {
            let message = format!("{below} is out of order after {above}");
            let remedy = "move the release, or correct its version";
            reader
                .warnings
                .push(Diagnostic::new(Code::VersionOrder, message, remedy).at_line(later.line));
        }
    }
}

fn warn_of_buried_drafts(releases: &[Release], reader: &mut Reader) {
    let between = releases.windows(3).filter(|three| three[1].version.is_none());
    for draft in between
        .filter(|three| three[0].version.is_some() && !three[0].draft && three[2].version.is_some())
    {
        let message = "these unreleased changes stand between two releases";
        let remedy = "move them to the top, or into the release that shipped them";
        let warning = Diagnostic::new(Code::VersionOrder, message, remedy);
        reader.warnings.push(warning.at_line(draft[1].line));
    }
}

/// A mistyped version far above all the others would head the site, whatever its date.
fn warn_of_outlier(versioned: &[(&Version, &Release)], reader: &mut Reader) {
    let major =
        |(version, _): &(&Version, &Release)| version.numbers().first().copied().unwrap_or(0);
    let mut by_major: Vec<_> = versioned.iter().enumerate().collect();
    by_major.sort_by_key(|(_, one)| major(one));
    if let [.., (_, next), (at, highest)] = by_major[..]
        && major(highest) - major(next) > 2
        && (1..versioned.len() - 1).contains(&at)
        && highest.1.package == versioned[at - 1].1.package
    {
        let message = format!("{} is far above the releases around it", highest.0);
        let warning = Diagnostic::new(Code::VersionOrder, message, "correct its version");
        reader.warnings.push(warning.at_line(highest.1.line));
    }
}

/// 2.07 of 2003 would be the latest release, although 2.4.0 began a series in 2019.
fn warn_of_stale_peak(versioned: &[(&Version, &Release)], reader: &mut Reader) {
    const MOST_DAYS: i32 = 365;
    for package in versioned.chunk_by(|one, next| one.1.package == next.1.package) {
        let shipped = || package.iter().filter(|(version, it)| version.is_plain() && !it.draft);
        let Some((peak, release)) = shipped().max_by_key(|(version, _)| *version) else { continue };
        let mut later = shipped().filter(|(version, other)| {
            let days = other.date.zip(release.date).map(|(later, ours)| (later - ours).get_days());
            days > Some(MOST_DAYS)
                && !version.is_patch()
                && version.numbers()[0] == peak.numbers()[0]
        });
        if let (Some((version, _)), Some(_)) = (later.next(), later.next()) {
            let message =
                format!("{peak} is taken for the latest release, but {version} came long after it");
            let warning =
                Diagnostic::new(Code::VersionOrder, message, "correct its version or its date");
            reader.warnings.push(warning.at_line(release.line));
        }
    }
}
