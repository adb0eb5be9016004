//! The newest release has no date, and lacks the tag that those before it have or has no text
//! either. It is a draft if work has gone on since it was headed, and else gets a warning.

use std::sync::Arc;

use super::{Candidate, Purpose, known::Packages, tags::Tags};
use crate::{
    content::{Inputs, Source, Tag},
    diagnostic::{Code, Diagnostic},
    format::is_by_changesets,
    model::Release,
    version::Version,
};

/// So many releases make a habit.
const FEWEST: usize = 3;
/// A release is tagged within fewer commits of its heading than this.
const COMMITS_TO_TAG: usize = 10;

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs, packages: &Packages, tags: &Tags) {
    if !inputs.config.dates.is_empty() {
        return;
    }
    let is_quiet =
        |one: &&mut Candidate| one.purpose == Some(Purpose::Changelog) && one.warning.is_none();
    for candidate in candidates.iter_mut().filter(is_quiet) {
        let Some(known) = packages.get(&candidate.package) else { continue };
        let mut shipped = known.newest_first().filter(|told| !told.release.draft);
        let newest = shipped.next().filter(|told| Arc::ptr_eq(&told.source, &candidate.source));
        let Some(release) = newest.map(|told| &*told.release) else { continue };
        if release.date.is_some() || release.date_as_written.is_some() || tags.has_release(release)
        {
            continue;
        }
        let tagged = shipped.take(FEWEST).filter(|told| tags.has_release(&told.release));
        // changesets writes a heading only as it releases, just before the tag.
        let lacks_usual_tag = tagged.count() == FEWEST && !is_by_changesets(&candidate.source.text);
        if lacks_usual_tag && is_waiting(release, &candidate.source, inputs, tags) {
            candidate.revise(|changelog| {
                let waiting = changelog.releases.iter_mut().filter(|it| it.line == release.line);
                waiting.for_each(|release| Arc::make_mut(release).draft = true);
            });
        } else if lacks_usual_tag || tags.are_any() && is_skeleton(release) {
            candidate.warning = Some(warning(release).in_file(&candidate.source.shown_path));
        }
    }
}

fn is_waiting(release: &Release, source: &Source, inputs: &Inputs, tags: &Tags) -> bool {
    let is_later = |tag: &Tag| {
        let is_alike = |ours: &Version| ours.numbers()[0] == tag.version.numbers()[0];
        tag.version.is_plain()
            && release.version.as_ref().is_some_and(|ours| is_alike(ours) && tag.version > *ours)
    };
    let line = source.line_as_saved(release.line);
    let waited = || inputs.past()?.commits_after(source, line, COMMITS_TO_TAG);
    !tags.all.iter().any(is_later) && waited() == Some(COMMITS_TO_TAG)
}

fn is_skeleton(release: &Release) -> bool {
    let blank = release.sections.iter().filter(|section| section.blocks.is_empty()).count();
    release.notes.is_empty() && (blank > FEWEST || !release.has_content())
}

fn warning(release: &Release) -> Diagnostic {
    let name = release.name();
    let message = format!("{name} is shown as released, but has no date, nor a tag as others have");
    let remedy = format!("give it its date, or head it `{name} (unreleased)` until it ships");
    Diagnostic::new(Code::MissingDate, message, remedy).at_line(release.line)
}
