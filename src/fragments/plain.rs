//! A folder of one-note files, with no tool's configuration to say so.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    ABOUT_THE_FOLDER, Claim, Claims, Pending, Project, Reference, Tool, folder,
    is_about_the_folder, join, name,
};
use crate::path::ancestors;

/// Folders that are there to hold fragments. `unreleased` is one only inside a changelog's.
const OF_FRAGMENTS: &[&str] = &["changelog.d", "changes.d", "news.d", "newsfragments"];
const OF_UNRELEASED: &[&str] = &["unreleased", "pending", "next", "upcoming"];
/// Folders that may as well hold releases or articles.
const OF_CHANGES: &[&str] =
    &["changelog", "changelogs", "changes", ".changes", "news", "release-notes"];

/// The words of a file's name that say its kind, with the heading that each stands for.
#[rustfmt::skip]
const KINDS: &[(&str, &[&str])] = &[
    ("Breaking", &["breaking"]),
    ("Security", &["security"]),
    ("Deprecated", &["deprecated", "deprecation", "deprecate"]),
    ("Removed", &["removed", "removal", "remove"]),
    ("Added", &["added", "add", "new", "feature", "feat"]),
    ("Changed", &["changed", "change", "improvement", "enhancement"]),
    ("Fixed", &["fixed", "fix", "bugfix", "bug"]),
    ("Documentation", &["doc", "docs"]),
    ("Other", &["misc", "chore", "internal"]),
];

pub fn claim(paths: &[&str], project: &mut dyn Project, claims: &mut Claims) {
    let mut by_folder: BTreeMap<(&str, &str, bool), Vec<&str>> = BTreeMap::new();
    for path in paths.iter().filter(|path| !claims.contains_key(**path)) {
        if let Some((home, is_sure)) = home_of(folder(path)) {
            by_folder.entry((folder(path), home, is_sure)).or_default().push(path);
        }
    }
    let mut with_changelog: Option<BTreeSet<String>> = None;
    for ((_, home, is_sure), mut files) in by_folder {
        files.retain(|path| is_text(path));
        // Where most names have no version, a template is one for fragments.
        let is_sure = is_sure
            || files.iter().any(|path| name(path).to_lowercase().starts_with("template."))
                && files.iter().filter(|path| is_worded(path)).count() * 4 > files.len() * 3;
        files.retain(|path| !may_hold_releases(path) || is_sure && is_about_a_dependency(path));
        let (about, mut notes): (Vec<&str>, Vec<&str>) =
            files.into_iter().partition(|path| is_about_the_folder(path));
        if !is_sure {
            let all = notes.len();
            notes.retain(|path| project.read(path).is_some_and(|text| is_one_note(path, &text)));
            if notes.len() * 2 <= all {
                continue;
            }
        }
        // Fragments may lie deep in the code, and are for the nearest changelog above them.
        let with_changelog = with_changelog.get_or_insert_with(|| {
            let changelogs = paths.iter().filter(|path| project.is_changelog(path));
            changelogs.map(|path| project.package_of(path)).collect()
        });
        let own = project.package_of(&join(&[home, "CHANGELOG.md"]));
        let mut above = [&*own].into_iter().chain(ancestors(&own));
        let package_folder =
            above.find(|path| with_changelog.contains(*path)).unwrap_or(&own).to_owned();
        let claim = Claim { package_folder, tool: Tool::Plain };
        claims.extend(notes.into_iter().map(|path| (path.to_owned(), claim.clone())));
        claims.extend(about.into_iter().map(|p| (p.to_owned(), Claim::nothing(ABOUT_THE_FOLDER))));
    }
}

/// For a folder that may hold fragments, the folder of their project, and whether its name is
/// evidence enough.
fn home_of(path: &str) -> Option<(&str, bool)> {
    let is_in = |names: &[&str], path| {
        names.iter().any(|it| it.eq_ignore_ascii_case(name(path).trim_start_matches('_')))
    };
    // `unreleased_changes`.
    let is_for_them = is_in(OF_FRAGMENTS, path)
        || name(path).split_once(['_', '-']).is_some_and(|(first, rest)| {
            first == "unreleased" && (rest == "history" || OF_CHANGES.contains(&rest))
        });
    // fastlane's notes are a store's.
    if is_for_them || is_in(OF_CHANGES, path) && !path.contains("metadata/") {
        return Some((folder(path), is_for_them));
    }
    let is_part =
        !path.is_empty() && (is_in(OF_UNRELEASED, path) || heading_of_folder(path).is_some());
    let (home, is_sure) = is_part.then(|| home_of(folder(path)))??;
    Some((home, is_sure || is_in(OF_UNRELEASED, path)))
}

pub fn is_text(path: &str) -> bool {
    name(path).rsplit_once('.').is_none_or(|(_, extension)| {
        ["md", "markdown", "rst", "txt"].contains(&extension) || names_a_kind(extension)
    })
}

/// Whether a file is named after a version, or like a changelog or its unreleased part.
pub fn may_hold_releases(path: &str) -> bool {
    let name = name(path).to_lowercase();
    let stem = name.split('.').next().unwrap_or_default();
    let has_version = |text: &str| {
        let mut around_dots = text.as_bytes().windows(3);
        around_dots.any(|run| matches!(run, [b'0'..=b'9', b'.', b'0'..=b'9' | b'x']))
    };
    let is_major = stem.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    let starts_with_kind = stem.split(['_', '-']).next().is_some_and(names_a_kind);
    (has_version(&name) && !starts_with_kind)
        || is_major
        || name.starts_with("changelog")
        || [OF_CHANGES, OF_UNRELEASED].iter().any(|names| names.contains(&stem))
}

fn is_worded(path: &str) -> bool {
    !may_hold_releases(path) && !name(path).starts_with(|c: char| c.is_ascii_digit())
}

/// `bundle-zlib-1.3.md`.
fn is_about_a_dependency(path: &str) -> bool {
    let words = name(path).split(['-', '_']);
    let before =
        words.take_while(|word| !word.trim_start_matches('v').starts_with(char::is_numeric));
    before.filter(|word| !["release", "notes", "changelog"].contains(word)).count() > 1
}

/// One list item, or a text without a title under a name such as `123.bugfix`. A bare number or a
/// date as the name may as well be a release's.
fn is_one_note(path: &str, text: &str) -> bool {
    let is_item = |line: &str| line.starts_with("- ") || line.starts_with("* ");
    let is_structure =
        |line: &str| ["# ", "##", "---", "+++", "==="].iter().any(|s| line.starts_with(s));
    let (reference, kind) = labels(path);
    let is_worded = is_worded(path);
    let is_one_item =
        is_item(text.trim_start()) && text.lines().filter(|l| is_item(l)).count() == 1;
    let is_credited = text.contains('#') || text.contains("/pull/");
    let is_labelled = reference.is_some() && kind.is_some();
    let is_short = text.trim().lines().count() <= 3 && !folder(path).ends_with("news");
    !text.lines().any(is_structure)
        && (is_labelled
            || (is_one_item
                && (is_worded || is_credited || reference.is_some() && is_slugged(path)))
            || (is_worded && is_short))
}

/// `123-fix-lid.md`, and not `123.txt`.
fn is_slugged(path: &str) -> bool {
    name(path).split('.').next().is_some_and(|stem| stem.contains(char::is_alphabetic))
}

/// The number and the heading that a name such as `123.bugfix.md` or `fix_lid.md` gives.
fn labels(path: &str) -> (Option<Reference>, Option<&'static str>) {
    let words: Vec<&str> = name(path).split(['.', '_', '-']).collect();
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let rest = match words[..] {
        ["issue" | "pull" | "pr", ref rest @ ..] => rest,
        ref all => all,
    };
    let (reference, rest) = match *rest {
        [first, second, ..] if is_number(first) && is_number(second) => (None, &[][..]),
        [first, ref rest @ ..] if is_number(first) => (Reference::parse(first), rest),
        _ => (None, rest),
    };
    let dotted = name(path).split('.').skip(1);
    let heading = { dotted }.find_map(heading_for).or_else(|| heading_of_folder(folder(path)));
    (reference, heading.or_else(|| heading_for(rest.first()?)))
}

/// `fixed`, or `bug_fixes`.
fn heading_of_folder(path: &str) -> Option<&'static str> {
    let last = name(path).rsplit(['_', '-']).next()?;
    let singulars = [last.strip_suffix('s'), last.strip_suffix("es")].into_iter().flatten();
    heading_for(name(path))
        .or_else(|| singulars.filter(|_| last != name(path)).find_map(heading_for))
}

fn heading_for(word: &str) -> Option<&'static str> {
    let has_word = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    KINDS.iter().find(|(_, words)| has_word(words)).map(|(heading, _)| *heading)
}

pub fn names_a_kind(word: &str) -> bool {
    heading_for(word).is_some()
}

pub fn read(path: &str, text: &str) -> Pending {
    let (reference, heading) = labels(path);
    Pending {
        heading: heading.map(str::to_owned),
        references: reference.into_iter().collect(),
        extension: if path.ends_with(".rst") { "rst" } else { "md" },
        ..Pending::markdown(text, 1)
    }
}
