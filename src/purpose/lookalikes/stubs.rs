//! Files that are shaped like a changelog, and say next to nothing.

use std::sync::Arc;

use super::{is_undated, with_notes};
use crate::{
    content::names::{self, Says},
    model::{Release, Section},
    purpose::{Candidate, known::Packages, tags::Tags},
};

/// A list of the files beside it, or of bare numbers beside a changelog.
pub fn is_index(candidate: &Candidate, packages: &Packages) -> bool {
    let (Candidate { name, source, .. }, releases) = (candidate, candidate.releases());
    let lists_files = with_notes(candidate) == 0
        && releases.len() > 1
        && name.version.is_none()
        && names::is_in_changelog_folder(&source.path);
    let has_only_numbers = name.says < Says::Changelog
        && !packages.is_empty()
        && !releases.iter().any(|release| release.has_content());
    is_undated(candidate) && (lists_files || has_only_numbers)
}

/// A registry wants a changelog of each package, which may then say only "See the changelog".
pub fn is_pointer(candidate: &Candidate) -> bool {
    only_text(candidate).map(str::to_lowercase).is_some_and(|text| {
        text.len() < 200
            && text.split(' ').take(2).any(|word| word == "see")
            && text.contains("changelog")
    })
}

pub fn is_placeholder(candidate: &Candidate) -> bool {
    is_generators_sample(candidate) && !candidate.package.is_empty() || is_made_up(candidate)
}

/// What Dart and Flutter write into a new package.
fn is_generators_sample(candidate: &Candidate) -> bool {
    only_text(candidate).is_some_and(|text| {
        text.starts_with("TODO")
            || candidate.releases()[0].title.ends_with("YYYY-mm-dd")
            || text == "Initial version." && candidate.versions().all(|it| it.as_str() == "1.0.0")
    })
}

/// Leiningen gives a new project three releases that never were.
fn is_made_up(candidate: &Candidate) -> bool {
    let is_sample = |release: &Arc<Release>| {
        release.notes.iter().any(|note| note.text.contains("make-widget-"))
    };
    matches!(candidate.releases(), [draft, newest, _] if is_sample(draft) && is_sample(newest))
}

/// `docs/tutorial/app/CHANGES.txt`, with one release that has neither date nor tag.
pub fn is_sample_in_docs(candidate: &Candidate, tags: &Tags) -> bool {
    let Candidate { name, source, .. } = candidate;
    names::folders(&source.path).skip_while(|name| !names::is_docs_folder(name)).count() > 2
        && !(name.has_number || name.is_archive || names::is_in_changelog_folder(&source.path))
        && matches!(candidate.releases(), [only] if only.date.is_none())
        && !tags.has_any_of(candidate)
}

/// All that a file says, if that is one note or paragraph of one undated release.
fn only_text(candidate: &Candidate) -> Option<&str> {
    let [only] = candidate.releases() else { return None };
    let prose = only.sections.iter().flat_map(Section::prose).map(|prose| &*prose.text);
    let mut texts = prose.chain(only.notes.iter().map(|note| &*note.text));
    texts.next().filter(|_| only.date.is_none() && texts.next().is_none())
}
