//! The newest release has no date, and lacks the tag that those before it have or has no text
//! either. It is a draft if only its pre-releases are tagged, the manifest has an earlier
//! version, or work has gone on since it was headed. Otherwise it gets a warning.

use std::{cell::LazyCell, sync::Arc};

use super::{Candidate, known::Packages, shipped::manifest_is_past, tags::Tags};
use crate::{
    content::{Inputs, Tag},
    diagnostic::{Code, Diagnostic},
    format::is_by_changesets,
    model::Release,
    version::Version,
};

/// So many releases make a habit.
const FEWEST: usize = 3;
/// A project that left one of so many releases without a tag may have done so again.
const RECENT: usize = 6;
/// A release is tagged within fewer commits of its heading than this.
const COMMITS_TO_TAG: usize = 10;

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs, packages: &Packages, tags: &Tags) {
    if !inputs.config.dates.is_empty() {
        return;
    }
    let past = LazyCell::new(|| inputs.past());
    for candidate in candidates.iter_mut().filter(|one| one.is_changelog()) {
        let Some(known) = packages.get(&candidate.package) else { continue };
        let mut shipped = known.newest_first().filter(|told| !told.release.draft);
        let newest = shipped.next().filter(|told| Arc::ptr_eq(&told.source, &candidate.source));
        let Some(release) = newest.map(|told| &*told.release) else { continue };
        // Between two others, it is more likely mistyped.
        let lines = || candidate.releases().iter().filter(|it| !it.draft).map(|it| it.line);
        let is_buried = lines().min() < Some(release.line) && Some(release.line) < lines().max();
        if tags.is_dated_or_tagged(release) || is_buried {
            continue;
        }
        let earlier: Vec<&Release> = shipped.take(RECENT).map(|told| &*told.release).collect();
        let are_tagged: Vec<bool> = earlier.iter().map(|it| tags.has_release(it)).collect();
        // changesets writes a heading only as it releases, just before the tag.
        let lacks_usual_tag =
            is_habit(&are_tagged, tags) && !is_by_changesets(&candidate.source.text);
        if !(lacks_usual_tag || tags.are_any() && is_skeleton(release)) {
            continue;
        }
        let stated = inputs.manifests.versions_in(&candidate.package, &inputs.root);
        if manifest_is_past(release, &stated) {
            continue;
        }
        let (source, line) = (&candidate.source, candidate.source.line_as_saved(release.line));
        let waited = || past.as_ref()?.commits_after(source, line, COMMITS_TO_TAG);
        let forgets_tags = are_tagged.windows(2).any(|two| two == [false, true]);
        if lacks_usual_tag
            && !is_overtaken(release, tags)
            && (is_in_trial(release, tags)
                || manifest_is_behind(release, earlier[0], &stated)
                || !forgets_tags && waited() == Some(COMMITS_TO_TAG))
        {
            candidate.revise(|changelog| {
                let waiting = changelog.releases.iter_mut().filter(|it| it.line == release.line);
                waiting.for_each(|release| Arc::make_mut(release).draft = true);
            });
        } else {
            candidate.warn(release.line, warning(release));
        }
    }
}

/// Whether the last releases are tagged. A young changelog has few, so older tags count too.
fn is_habit(are_tagged: &[bool], tags: &Tags) -> bool {
    !are_tagged.is_empty()
        && !are_tagged[..FEWEST.min(are_tagged.len())].contains(&false)
        && tags.all.len() >= FEWEST
}

/// Whether one of its pre-releases is tagged.
fn is_in_trial(release: &Release, tags: &Tags) -> bool {
    release.version.as_ref().filter(|it| it.is_plain()).is_some_and(|ours| {
        tags.all.iter().any(|tag| tag.version.is_prerelease() && tag.version.same_numbers(ours))
    })
}

/// Whether a package's manifests all state the `last` release, or one between it and the `newest`.
fn manifest_is_behind(newest: &Release, last: &Release, stated: &[Version]) -> bool {
    let Some((newest, last)) = newest.version.as_ref().zip(last.version.as_ref()) else {
        return false;
    };
    let is_behind =
        |it: &Version| it.cmp_precedence(last).is_ge() && it.cmp_precedence(newest).is_lt();
    !stated.is_empty() && stated.iter().all(is_behind)
}

/// Whether a later release of its major version is tagged.
fn is_overtaken(release: &Release, tags: &Tags) -> bool {
    let is_later = |tag: &Tag| {
        let is_alike = |ours: &Version| ours.numbers()[0] == tag.version.numbers()[0];
        tag.version.is_plain()
            && release.version.as_ref().is_some_and(|ours| is_alike(ours) && tag.version > *ours)
    };
    tags.all.iter().any(is_later)
}

fn is_skeleton(release: &Release) -> bool {
    let blank = release.sections.iter().filter(|section| section.blocks.is_empty()).count();
    release.notes.is_empty() && (blank > FEWEST || !release.has_content())
}

fn warning(release: &Release) -> Diagnostic {
    let name = release.name();
    let message = format!("{name} is shown as released, but has no date, nor a tag as others have");
    let remedy = format!("give it its date, or head it `{name} (unreleased)` until it ships");
    Diagnostic::new(Code::MissingDate, message, remedy)
}
