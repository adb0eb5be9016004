//! Which files are changelogs.

use super::{Candidate, Purpose};
use crate::{
    content::{FoundAs, Inputs, Source, names},
    parse::{Evidence, Signs},
};

pub fn rule(candidates: &mut [Candidate], _: &Inputs) {
    for candidate in candidates {
        let reason = match candidate.parsed.evidence {
            Evidence::Records => "it holds release notes as data",
            Evidence::ReleaseHeadings => "it has release headings",
            Evidence::OneVersion => "its name or front matter gives a version",
            Evidence::Unversioned(signs) if is_draft(&candidate.source, signs) => {
                "it has notes and no version, so it is a draft"
            }
            _ => continue,
        };
        candidate.take_as(Purpose::Changelog, reason);
    }
}

/// Whether a file with no version at all holds changes that have not been released.
fn is_draft(source: &Source, signs: Signs) -> bool {
    let has_changes = signs.has_trailers || signs.has_kinds;
    match source.found_as {
        FoundAs::Given => true,
        _ if names::is_changelog_name(source.stem()) && signs.has_notes => true,
        // A page may well list its "Features", but then it has a title.
        FoundAs::Content => has_changes && (!signs.has_title || signs.is_marked_draft),
        FoundAs::Named | FoundAs::Loose | FoundAs::Fragment => has_changes,
    }
}
