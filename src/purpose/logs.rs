//! Logs of commits, which tell of releases only in passing.

use std::{collections::BTreeSet, sync::Arc};

use super::{ByPrecedence, Candidate, tags::Tags};
use crate::{
    content::{Tag, names::Says},
    diagnostic::{Code, Diagnostic},
    model::Release,
};

/// What `git log` prints, or a GNU ChangeLog, whose headings are days even where a release is
/// announced below one.
pub fn is_log_of_commits(candidate: &Candidate) -> bool {
    let (Candidate { name, source, .. }, releases) = (candidate, candidate.releases());
    let is_by_day = |it: &Arc<Release>| it.date.is_some() && !it.title.contains(it.name());
    let is_of_days = releases.iter().filter(|it| is_by_day(it)).count() * 2 > releases.len()
        || releases
            .first()
            .is_some_and(|it| it.version.is_none() && it.title.is_empty() && is_by_day(it));
    let is_commit = |line: &str| line.strip_prefix("commit ").is_some_and(|hash| hash.len() == 40);
    let opening = releases.iter().find(|it| it.version.is_some()).map_or(0, |it| it.line).max(9);
    name.says == Says::Changelog
        && (source.format.name == "text" && is_of_days
            || source.text.lines().take(opening).any(is_commit))
}

/// The entries of a release that a log does not announce are shown under the next that it does.
pub fn warn_of_unannounced(candidates: &mut [Candidate], tags: &Tags) {
    for log in candidates.iter_mut().filter(|one| one.is_changelog() && is_log_of_commits(one)) {
        let own: BTreeSet<_> = log.versions().cloned().map(ByPrecedence).collect();
        let is_skipped = |tag: &&Tag| {
            let key = ByPrecedence(tag.version.clone());
            tag.version.is_plain()
                && own.first() < Some(&key)
                && Some(&key) < own.last()
                && !own.contains(&key)
        };
        if let Some(Tag { name, day, .. }) =
            tags.all.iter().find(is_skipped).filter(|_| !log.has_only_dates())
        {
            let message = format!(
                "no entry of this log announces {name}, so its changes are shown under a later release"
            );
            let remedy = format!("add a line like `* Released {name}` to the entry of {day}");
            log.warn(1, Diagnostic::new(Code::MissingReleases, message, remedy));
        }
    }
}
