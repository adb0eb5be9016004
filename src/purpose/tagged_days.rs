//! Says so where releases are named by their days, although git has a version for most of those,
//! or most of git's versions are of those days.

use std::collections::BTreeMap;

use jiff::{ToSpan, civil::Date};

use super::{Candidate, tags::Tags};
use crate::diagnostic::{Code, Diagnostic};

/// So many days make a habit.
const FEWEST: usize = 3;

pub fn rule(candidates: &mut [Candidate], tags: &Tags) {
    let is_of_days = |one: &&mut Candidate| {
        one.is_changelog() && one.versions().next().is_some() && one.has_only_dates()
    };
    // A tag such as `2024.06.07` says no more than the day does.
    let versions = tags.all.iter().filter(|tag| tag.version.numbers()[0] < 1900);
    let by_day: BTreeMap<Date, &str> = versions.map(|tag| (tag.day, &*tag.name)).collect();
    for candidate in candidates.iter_mut().filter(is_of_days) {
        let tagged = candidate.releases().iter().filter_map(|release| {
            let day = release.date?;
            let (_, name) =
                by_day.range(day.saturating_sub(1.day())..=day.saturating_add(1.day())).next()?;
            Some((release.line, day, name))
        });
        let tagged: Vec<_> = tagged.collect();
        if tagged.len() >= FEWEST
            && tagged.len() * 2 > candidate.versions().count().min(by_day.len())
        {
            let (line, day, name) = tagged[0];
            let message =
                format!("the releases are named by their days, but git has this one as {name}");
            let remedy =
                format!("head each release with its version too, like `## {name} - {day}`");
            candidate.warn(line, Diagnostic::new(Code::UnreadHeading, message, remedy));
        }
    }
}
