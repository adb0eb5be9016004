//! Says so where the newest release has no date, and lacks the tag that those before it have or
//! has no text either.

use super::{Candidate, Purpose, known::Packages, tags::Tags};
use crate::{
    content::Inputs,
    diagnostic::{Code, Diagnostic},
    format::is_by_changesets,
};

/// So many releases make a habit.
const FEWEST: usize = 3;

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs, packages: &Packages, tags: &Tags) {
    if !inputs.config.dates.is_empty() {
        return;
    }
    let is_quiet =
        |one: &&mut Candidate| one.purpose == Some(Purpose::Changelog) && one.warning.is_none();
    for candidate in candidates.iter_mut().filter(is_quiet) {
        let Some(known) = packages.get(&candidate.package) else { continue };
        let mut shipped = known.newest_first().filter(|told| !told.release.draft);
        let Some(newest) =
            shipped.next().filter(|told| told.source.site_path == candidate.source.site_path)
        else {
            continue;
        };
        let usual = shipped.take(FEWEST).filter(|told| tags.has_release(&told.release));
        let release = &newest.release;
        let blank = release.sections.iter().filter(|section| section.blocks.is_empty()).count();
        let is_skeleton = tags.are_any()
            && release.notes.is_empty()
            && (blank > FEWEST || !release.has_content());
        // changesets writes a heading only as it releases, just before the tag.
        if (usual.count() == FEWEST && !is_by_changesets(&candidate.source.text) || is_skeleton)
            && release.date.is_none()
            && release.date_as_written.is_none()
            && !tags.has_release(release)
        {
            let name = release.name();
            let message = format!(
                "{name} is shown as the latest release, but has no date, nor a tag as others have"
            );
            let remedy =
                format!("give it its date, or head it `{name} (unreleased)` until it ships");
            let warning = Diagnostic::new(Code::MissingDate, message, remedy);
            candidate.warning =
                Some(warning.in_file(&candidate.source.shown_path).at_line(release.line));
        }
    }
}
