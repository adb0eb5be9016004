//! Says so where a file is divided by days, and git has versions that it does not name.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{ToSpan, civil::Date};

use super::{
    ByPrecedence, Candidate,
    lookalikes::{has_only_dates, is_log_of_commits},
    tags::Tags,
};
use crate::{
    content::Tag,
    diagnostic::{Code, Diagnostic},
};

/// So many days make a habit.
const FEWEST: usize = 3;

pub fn rule(candidates: &mut [Candidate], tags: &Tags) {
    warn_of_days(candidates, tags);
    warn_of_unannounced(candidates, tags);
}

/// The entries of a release that a log does not announce are shown under the next that it does.
fn warn_of_unannounced(candidates: &mut [Candidate], tags: &Tags) {
    for log in
        candidates.iter_mut().filter(|one| one.is_quiet_changelog() && is_log_of_commits(one))
    {
        let own: BTreeSet<_> = log.versions().cloned().map(ByPrecedence).collect();
        let is_skipped = |tag: &&Tag| {
            let key = ByPrecedence(tag.version.clone());
            tag.version.is_plain()
                && own.first() < Some(&key)
                && Some(&key) < own.last()
                && !own.contains(&key)
        };
        if let Some(Tag { name, day, .. }) =
            tags.all.iter().find(is_skipped).filter(|_| !has_only_dates(log))
        {
            let message = format!(
                "no entry of this log announces {name}, so its changes are shown under a later release"
            );
            let remedy = format!("add a line like `* Released {name}` to the entry of {day}");
            let warning = Diagnostic::new(Code::MissingReleases, message, remedy);
            log.warning = Some(warning.in_file(&log.source.shown_path).at_line(1));
        }
    }
}

fn warn_of_days(candidates: &mut [Candidate], tags: &Tags) {
    let is_of_days = |one: &&mut Candidate| {
        one.is_quiet_changelog() && one.versions().next().is_some() && has_only_dates(one)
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
        if tagged.len() >= FEWEST && tagged.len() * 2 > candidate.versions().count() {
            let (line, day, name) = tagged[0];
            let message =
                format!("the releases are named by their days, but git has this one as {name}");
            let remedy =
                format!("head each release with its version too, like `## {name} - {day}`");
            let warning = Diagnostic::new(Code::UnreadHeading, message, remedy);
            candidate.warning = Some(warning.in_file(&candidate.source.shown_path).at_line(line));
        }
    }
}
