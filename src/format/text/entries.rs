//! Files whose entries are headed by their day.

use super::{
    mention::{is_day, version_on},
    releases::{Names, Release},
    shapes::{goes_on, is_gap},
};
use crate::format::{is_year, lines::Line};

/// So many entries make a habit.
const FEWEST: usize = 3;

/// The releases, if most entries name a version in their first line, and those are in order:
/// "Kettle 1.2 is out!" below `== 7 June 2024`.
pub fn of_versions<'a>(lines: &[Line<'a>]) -> Option<Vec<Release<'a>>> {
    let days: Vec<usize> = (0..lines.len()).filter(|&at| is_day(lines, at)).collect();
    let named = days.iter().filter_map(|&at| {
        let first = (at + 1..lines.len()).take(3).find(|&below| !is_gap(&lines[below]))?;
        let (written, version) = version_on(&lines[first])?;
        // A line that says little more than the version belongs to the heading.
        let is_title = lines[first].text.split(' ').count() <= 4
            && lines.get(first + 1).is_none_or(|next| !goes_on(next));
        let last = if is_title { first } else { at };
        Some((version, Release { at, last, names: Names::Version(written) }))
    });
    let mut named: Vec<_> = named.collect();
    // A later entry may tell of the same release again.
    named.reverse();
    named.dedup_by(|(one, _), (other, _)| one == other);
    named.reverse();
    let falls = named.windows(2).filter(|two| two[0].0 > two[1].0).count();
    let is_habit = named.len() >= FEWEST
        && named.len() * 3 >= days.len() * 2
        && falls * 10 >= (named.len() - 1) * 9;
    is_habit.then(|| named.into_iter().map(|(_, release)| release).collect())
}

/// A GNU ChangeLog has no versions. Each entry starts with its day, of which the first is taken.
pub fn of_days<'a>(lines: &[Line]) -> Vec<Release<'a>> {
    let mut entries: Vec<usize> =
        (0..lines.len()).filter(|&at| opening_day(&lines[at]).is_some()).collect();
    entries.dedup_by_key(|at| opening_day(&lines[*at]));
    entries.into_iter().map(|at| Release { at, last: at, names: Names::Unsure }).collect()
}

/// `2024-06-07` or `2024-6-7`, at the margin.
pub fn opening_day<'a>(line: &Line<'a>) -> Option<&'a str> {
    let day =
        line.text.split(|c: char| !c.is_ascii_digit() && c != '-').next()?.trim_end_matches('-');
    let mut lengths = day.split('-').map(str::len);
    let lengths: [_; 4] = std::array::from_fn(|_| lengths.next());
    (line.indent == 0 && matches!(lengths, [Some(4), Some(1..=2), Some(1..=2), None]))
        .then_some(day)
}

/// The entries that have only their days, in a file that began with such and then took up versions.
pub fn without_versions<'a>(lines: &[Line], releases: &[Release]) -> Vec<Release<'a>> {
    let is_bare_day =
        |&at: &usize| is_day(lines, at) && lines[at].text.split([' ', '@']).count() <= 4;
    let is_a_heading_of_its_own = |&at: &usize| {
        let above = releases[..releases.partition_point(|release| release.at <= at)].last();
        above.is_some_and(|release| at > release.last + 2)
    };
    let days: Vec<_> =
        (0..lines.len()).filter(is_bare_day).filter(is_a_heading_of_its_own).collect();
    let among = days.partition_point(|&at| releases.last().is_some_and(|last| at < last.at));
    // More days than releases are a log of commits.
    let is_habit = (among + 1..releases.len()).contains(&days.len()) && among * 4 < releases.len();
    let days = days.into_iter().filter(|_| is_habit);
    days.map(|at| Release { at, last: at, names: Names::Unsure }).collect()
}

/// Where a log of days starts that a file kept before it had releases.
pub fn older_log(lines: &[Line], releases: &[Release]) -> Option<usize> {
    let is_heading = |at: &usize| releases.binary_search_by_key(at, |it| it.at).is_ok();
    let opens_with_day = |at: &usize| {
        let first = lines[*at].text.split(' ').next().unwrap_or_default();
        let is_day_first = first.starts_with(|c: char| c.is_ascii_digit())
            && first.split('-').count() == 3
            && first.rsplit('-').next().is_some_and(|it| is_year(it.as_bytes()));
        opening_day(&lines[*at]).is_some()
            || lines[*at].indent == 0 && is_day_first && !is_heading(at)
    };
    let mut days: Vec<usize> = (0..lines.len()).filter(opens_with_day).collect();
    days.dedup_by_key(|at| lines[*at].text.split([' ', '\t']).next());
    let &first = days.first().filter(|_| days.len() >= FEWEST && releases.len() >= FEWEST)?;
    (first > releases.last()?.last + 2).then_some(first)
}
