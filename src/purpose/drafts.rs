//! Files with no version at all. Most are how-tos, policies and stubs; a few are unreleased notes.

use super::{
    Candidate,
    known::{Known, Packages},
    repeats,
};
use crate::{
    content::{
        FoundAs, Inputs,
        names::{self, Says},
        version_lines,
    },
    diagnostic::{Code, Diagnostic},
    parse::{Evidence, Signs, date},
};

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs) {
    let mut packages = Packages::of(candidates);
    let is_alone = packages.is_empty();
    for candidate in candidates.iter_mut().filter(|candidate| candidate.is_open()) {
        if is_scaffold(candidate) {
            candidate.leave_out("it has only a placeholder so far");
            continue;
        }
        if is_of_new_package(candidate, &packages, inputs) {
            let own = [candidate.package.as_str(), &candidate.name.qualifier].join("/");
            candidate.package = own.trim_start_matches('/').to_owned();
            let reason = "it has unreleased notes, and its name says of what";
            repeats::take(candidate, &mut packages, true, reason);
            continue;
        }
        let has_changelog = packages.get(&candidate.package).is_some();
        let is_draft = match candidate.parsed.evidence {
            Evidence::Unversioned(signs) => {
                is_draft(candidate, signs, has_changelog, is_alone, inputs)
            }
            // Its only heading is such as "Unreleased".
            Evidence::ReleaseHeadings { sure } if candidate.versions().next().is_none() => {
                let Candidate { name, source, .. } = &*candidate;
                let is_placed = source.found_as != FoundAs::Loose || name.is_unreleased || is_alone;
                candidate.is_given()
                    || !name.is_guide
                        && (sure > 0 && is_placed
                            || name.says == Says::Changelog && name.is_plain())
            }
            _ => false,
        };
        if is_draft {
            repeats::take(
                candidate,
                &mut packages,
                true,
                "it has notes and no version, so it is a draft",
            );
        }
    }
    if is_alone {
        warn_of_skeleton(candidates);
    }
}

/// What VS Code's generator writes into a new extension.
fn is_scaffold(candidate: &Candidate) -> bool {
    let mut notes = candidate.releases().iter().flat_map(|release| &release.notes);
    !(candidate.package.is_empty() || candidate.is_given())
        && candidate.versions().next().is_none()
        && notes.next().is_some_and(|note| note.text == "Initial release")
        && notes.next().is_none()
}

/// A lone changelog of nothing but "Unreleased" and some empty headings.
fn warn_of_skeleton(candidates: &mut [Candidate]) {
    let mut taken = candidates.iter_mut().filter(|one| one.purpose.is_some());
    let (Some(only), None) = (taken.next(), taken.next()) else { return };
    let [draft] = only.releases() else { return };
    if draft.sections.iter().all(|section| section.blocks.is_empty()) {
        let message = "this changelog has no release and no note yet";
        let remedy = "add some; if they are on GitHub's or GitLab's releases page, save that as releases.json";
        only.warn(draft.line, Diagnostic::new(Code::MissingReleases, message, remedy));
    }
}

/// `lid-changelog.md` beside `changelog.md`, with only an "Unreleased" heading so far.
fn is_of_new_package(candidate: &Candidate, packages: &Packages, inputs: &Inputs) -> bool {
    let Candidate { name, source, package, parsed, .. } = candidate;
    let is_beside = |known: &Known| names::parent(&known.main.path) == names::parent(&source.path);
    name.says == Says::Changelog
        && !(name.qualifier.is_empty() || inputs.is_project(&name.qualifier))
        && !(name.is_guide || name.is_unreleased || candidate.is_given())
        && matches!(parsed.evidence, Evidence::ReleaseHeadings { sure: 1.. })
        && matches!(candidate.releases(), [only] if only.version.is_none() && !only.title.is_empty() && !only.notes.is_empty())
        && packages.get(package).is_some_and(is_beside)
}

/// `is_alone` says that the site has no release at all.
fn is_draft(
    candidate: &Candidate,
    signs: Signs,
    has_changelog: bool,
    is_alone: bool,
    inputs: &Inputs,
) -> bool {
    let Candidate { name, source, .. } = candidate;
    let is_tagged = !inputs.git.tags.is_empty();
    let has_changes = signs.has_trailers || signs.has_kinds;
    let is_said = signs.is_marked_draft && has_changes
        || name.is_unreleased
            && name.qualifier.is_empty()
            && (has_changes || signs.has_notes && name.is_plain());
    // A page may well list its "Features", but then it has a title, or is an index.
    let is_bare_notes = match source.found_as {
        FoundAs::Content => {
            !signs.has_title
                && source.stem() != "index"
                && (is_alone || signs.has_trailers || names::looks_like_changelog(&source.path))
        }
        FoundAs::Loose => {
            let is_named = name.says > Says::Nothing || !is_tagged;
            is_alone && (signs.has_trailers || signs.has_only_kinds && is_named)
        }
        _ => signs.has_trailers || signs.has_only_kinds && !signs.has_title,
    };
    let is_first = || !has_changelog && is_first_changelog(candidate, signs, is_alone, inputs);
    let is_template = || source.text.lines().any(|line| line.starts_with("{% for "));
    let is_dated = |line: &&str| {
        line.len() < 60 && !line.starts_with([' ', '\t']) && !date::find_all(line).is_empty()
    };
    let has_entries = || {
        version_lines(&source.text).nth(2).is_some()
            || source.text.lines().filter(is_dated).nth(2).is_some()
    };
    let has_releases = || !signs.has_trailers && has_entries();
    candidate.is_given()
        || !(name.is_guide || name.is_archive || is_template())
            && (is_said || (has_changes && is_bare_notes || is_first()) && !has_releases())
}

/// The changelog of a package that has had no release yet, and not one whose headings we missed.
fn is_first_changelog(
    candidate: &Candidate,
    signs: Signs,
    is_alone: bool,
    inputs: &Inputs,
) -> bool {
    let Candidate { name, source, package, .. } = candidate;
    let is_beside_code = names::parent(&source.path) == package;
    let is_the_projects =
        || is_alone && (inputs.git.tags.is_empty() || is_beside_code) && !points_away(candidate);
    let is_a_packages = || is_beside_code && !package.is_empty() && !explains(&source.text);
    let says_so = name.says == Says::Changelog && (is_the_projects() || is_a_packages());
    name.is_plain()
        && (package.is_empty() || inputs.manifests.are_in(package))
        && !source.stem().ends_with(|c: char| c.is_ascii_digit())
        && signs.has_notes
        && !is_list_of_tasks(&source.text)
        && (says_so || (signs.has_trailers || signs.has_kinds) && is_beside_code)
}

fn is_list_of_tasks(text: &str) -> bool {
    let title = text.lines().next().unwrap_or_default();
    title.replace(|c: char| !c.is_alphabetic(), "").eq_ignore_ascii_case("todo")
}

/// A few lines that list where the notes are.
fn points_away(candidate: &Candidate) -> bool {
    let mut notes = candidate.releases().iter().flat_map(|release| &release.notes);
    candidate.source.text.len() < 1000 && notes.any(|note| note.text.contains("://"))
}

/// A how-to shows commands, and a list of what was changed in borrowed code opens by saying so.
fn explains(text: &str) -> bool {
    let first = text.lines().next().unwrap_or_default();
    text.contains("```") || first.len() > 60 && first.starts_with(char::is_alphabetic)
}
