//! Files that have release headings and are still no changelog: guides, essays, logs and copies.

mod copies;
mod stubs;
mod texts;

use super::{
    Candidate,
    known::{Known, Packages},
    logs::is_log_of_commits,
    tags::Tags,
};
use crate::{
    content::{
        FoundAs, Inputs,
        names::{self, Says},
    },
    parse::Evidence,
};

/// Fails with the reason why a file is no changelog, although it has release headings.
pub fn check_is_changelog(
    candidate: &Candidate,
    packages: &Packages,
    inputs: &Inputs,
    tags: &Tags,
) -> Result<(), &'static str> {
    let known = packages.get(&candidate.package);
    let is_readme = candidate.is_readme();
    Err(if is_readme && !packages.is_empty() {
        "it is a README, and another file is the changelog"
    } else if is_readme && !texts::is_log_in_readme(candidate, tags) {
        "it is a README, and too little of it is a changelog"
    } else if candidate.name.is_guide && !is_readme {
        "its name is that of a guide or a template"
    } else if copies::is_generated(candidate, packages) {
        "it is probably made from another changelog, which has its versions"
    } else if copies::is_excerpt(candidate, packages) {
        "it repeats the last releases of the changelog beside it"
    } else if stubs::is_index(candidate, packages) {
        "it only lists releases, without their notes"
    } else if stubs::is_pointer(candidate) && !packages.is_empty() {
        "it only points to another changelog"
    } else if stubs::is_placeholder(candidate) {
        "it has only a placeholder so far"
    } else if texts::is_for_translators(candidate, inputs) {
        "it is a log for translators"
    } else if texts::has_chapters(candidate) {
        "its headings number its sections"
    } else if texts::is_blog_post(candidate) {
        "it is a post in a blog"
    } else if texts::is_press_review(candidate) {
        "its entries are links to what others wrote"
    } else if texts::is_on_a_topic(candidate)
        && packages.is_empty()
        && tags.are_mostly_skipped_by(candidate)
    {
        "it is a page on one topic, and skips most of the tagged releases"
    } else if texts::is_on_a_topic(candidate)
        && known.is_some_and(|it| copies::retells(candidate, it))
    {
        "it is a page on one topic, and another file has its releases"
    } else if !texts::is_convincing(candidate, inputs, tags)
        || texts::is_example(candidate)
        || texts::is_of_others(candidate, tags)
        || texts::is_essay(candidate) && known.is_some()
    {
        "its headings only mention versions"
    } else if candidate.has_only_dates() && packages.all().any(Known::has_versions) {
        "its entries have only dates, and another file has the versions"
    } else if is_log_of_commits(candidate) && known.is_some_and(Known::has_versions) {
        "it is a log of commits, and another file has the releases"
    } else if stubs::is_sample_in_docs(candidate, tags) && known.is_some() {
        "it lies deep in the docs, and nothing shows that its releases are the project's"
    } else if copies::is_copy(candidate, packages, inputs)
        || copies::is_website_news(candidate, packages, inputs)
    {
        "it repeats another package's changelog"
    } else {
        return Ok(());
    })
}

/// Whether the name and place say too little: `RELEASE.md`, `docs/tls-history.md`, `odd.md`.
pub fn is_weak(candidate: &Candidate) -> bool {
    let Candidate { name, source, .. } = candidate;
    let is_placed = matches!(source.found_as, FoundAs::Given | FoundAs::Named)
        || names::is_in_changelog_folder(&source.path);
    // `api-changes.md` among the docs is a page about an API; beside the code it is its changelog.
    let says_so =
        name.says == Says::Changelog && (!candidate.is_in_docs() || sure_headings(candidate) > 2);
    !is_placed && !name.is_plain() && !says_so
}

pub fn sure_headings(candidate: &Candidate) -> usize {
    if let Evidence::ReleaseHeadings { sure } = candidate.parsed.evidence { sure } else { 0 }
}

fn with_notes(candidate: &Candidate) -> usize {
    candidate.releases().iter().filter(|release| !release.notes.is_empty()).count()
}

fn is_undated(candidate: &Candidate) -> bool {
    candidate.releases().iter().all(|release| release.date.is_none())
}
