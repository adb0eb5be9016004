//! Which files are pages.

use ignore::gitignore::GitignoreBuilder;
use rustc_hash::FxHashSet;

use super::{Candidate, Purpose};
use crate::{
    config::Tool,
    content::{FoundAs, Inputs, names},
    docs::Value,
    model::{NavEntry, NavTarget},
    parse::Evidence,
    path,
};

const IN_CONTENT: &str = "it lies in the content folder, and is no changelog";

/// Runs before any file is taken as a changelog: docs may well show examples of release notes.
pub fn sure(candidates: &mut [Candidate], inputs: &Inputs) {
    let is_changelog_outside = |one: &Candidate| {
        matches!(one.source.found_as, FoundAs::Given | FoundAs::Named)
            && path::below(&inputs.docs.folder, &one.source.site_path).is_none()
            && one.versions().next().is_some()
    };
    let has_changelog_outside = candidates.iter().any(is_changelog_outside);
    for candidate in candidates.iter_mut().filter(|one| is_in_content(one)) {
        let Candidate { source, parsed, name, .. } = &*candidate;
        let may_be_release = names::looks_like_changelog(&source.path)
            || name.says >= names::Says::Perhaps
            || matches!(parsed.evidence, Evidence::OneVersion | Evidence::Post);
        let has_own_releases = candidate.versions().next().is_some();
        let stub = source.spliced.as_ref().filter(|it| it.text.is_empty() || !has_own_releases);
        if let Some(changelog) = stub.and_then(|spliced| spliced.changelog.clone()) {
            candidate.take_as(Purpose::Page, format!("it leads to the releases of {changelog}"));
        } else if inputs.config.docs_config.is_some() || (has_changelog_outside && !may_be_release)
        {
            candidate.take_as(Purpose::Page, IN_CONTENT);
        }
    }
}

/// Runs last, and also takes back the pages that their own tool would not publish.
pub fn rule(candidates: &mut [Candidate], inputs: &Inputs) {
    for candidate in candidates.iter_mut().filter(|one| is_in_content(one)) {
        candidate.take_as(Purpose::Page, IN_CONTENT);
    }
    let Some(config) = &inputs.config.docs_config else { return };
    let (pages, others): (Vec<_>, Vec<_>) =
        candidates.iter_mut().partition(|one| is_in_content(one));
    let changelogs = others.iter().filter(|one| one.purpose.is_some());
    let changelogs: FxHashSet<&str> = changelogs.map(|one| &*one.source.site_path).collect();
    let spliced = pages.iter().filter_map(|one| one.source.spliced.as_ref());
    let included: FxHashSet<String> = spliced.flat_map(|it| it.files.iter().cloned()).collect();
    let mut listed = FxHashSet::default();
    note_pages(&inputs.docs.navigation, &mut listed);
    let mut excluded = GitignoreBuilder::new("");
    // The other tool is the one to complain of a pattern.
    inputs.docs.excluded.iter().for_each(|pattern| drop(excluded.add_line(None, pattern.trim())));
    let excluded = excluded.build().ok();

    for page in pages.into_iter().filter(|one| one.purpose == Some(Purpose::Page)) {
        let (source, tool) = (&page.source, config.tool);
        let is_unlisted = !listed.is_empty() && !listed.contains(&source.path);
        let is_excluded = |rules: &ignore::gitignore::Gitignore| {
            rules.matched_path_or_any_parents(&source.path, false).is_ignore()
        };
        let reason = if changelogs.contains(&*source.site_path) {
            "it is read as a changelog".into()
        } else if excluded.as_ref().is_some_and(is_excluded)
            || (tool == Tool::MdBook && is_unlisted)
            || (tool == Tool::Docusaurus
                && Value::from_front_matter(&source.text).get("draft").text() == Some("true"))
        {
            format!("{} leaves it out", config.path)
        } else if tool == Tool::MkDocs
            && (path::name_of(&source.path) == "SUMMARY.md" && !listed.contains(&source.path))
        {
            "it is the navigation of its folder".into()
        } else if tool == Tool::MkDocs && is_unlisted && included.contains(&source.site_path) {
            "it is a part of the pages that include it".into()
        } else {
            continue;
        };
        (page.purpose, page.reason) = (None, reason);
    }
}

fn is_in_content(candidate: &Candidate) -> bool {
    candidate.source.found_as == FoundAs::Content
}

fn note_pages(entries: &[NavEntry], listed: &mut FxHashSet<String>) {
    for entry in entries {
        if let NavTarget::Page(name) = &entry.target {
            listed.insert(path::join("", name));
        }
        note_pages(&entry.children, listed);
    }
}
