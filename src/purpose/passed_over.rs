//! Says so where a file that is left out seems to hold releases that the site lacks.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Candidate, known::Packages, lookalikes::sure_headings, single_releases, tags::Tags};
use crate::{
    content::{
        FoundAs, changelog_section_line,
        names::{self, Says},
        version_keys, version_lines, without_tags,
    },
    diagnostic::{Code, Diagnostic},
    format,
    parse::Evidence,
    version::Version,
};

pub fn rule(candidates: &mut [Candidate], packages: &Packages, tags: &Tags) {
    let mut by_folder: BTreeMap<_, Vec<(&mut Candidate, usize)>> = BTreeMap::new();
    for candidate in candidates.iter_mut().filter(|candidate| candidate.is_open()) {
        let other_format = other_format(candidate);
        if let Some(format) =
            other_format.filter(|_| format::may_be_read_on_sight(&candidate.source.path))
        {
            candidate.doubt(format!("its {format} has no shape that is read"));
        } else if let Some(format) = other_format {
            candidate.doubt(format!("its format, {format}, is not read"));
        } else if format::is_data(&candidate.source.path) {
            candidate.doubt("its JSON has no shape that is read");
        }
        if let Some(line) = tagged_release(candidate, packages, tags)
            .or_else(|| tagged_heading(candidate, packages, tags))
            .or_else(|| first_missing_release(candidate, packages))
            .or_else(|| first_tagged_line(candidate, packages, tags))
        {
            let folder = names::parent(&candidate.source.site_path).to_owned();
            by_folder.entry((folder, other_format)).or_default().push((candidate, line));
        }
    }
    for mut files in by_folder.into_values() {
        let others = match files.len() - 1 {
            0 => String::new(),
            1 => ", like one more file beside it,".into(),
            more => format!(", like {more} more files beside it,"),
        };
        let (candidate, line) = &mut files[0];
        candidate.warn(*line, warning(candidate, &others, !packages.is_empty()));
    }
}

/// `others` are words about more such files. With `has_site`, the warning can be silenced.
pub fn warning(candidate: &Candidate, others: &str, has_site: bool) -> Diagnostic {
    let path = &candidate.source.site_path;
    let mut remedy = match other_format(candidate) {
        Some(_) => {
            "write its releases as Markdown, or generate that from it before the build".into()
        }
        None if candidate.has_only_dates() => {
            "head each release like `## 1.2.0 - 2024-06-07`".into()
        }
        None => {
            format!("list \"{path}\" under `changelogs` in site.toml, with any other changelogs")
        }
    };
    if has_site {
        remedy += "; if it is rightly left out, list it under `exclude` in site.toml";
    }
    let message =
        format!("this file{others} seems to hold releases, and is left out: {}", candidate.reason);
    Diagnostic::new(Code::PassedOver, message, remedy)
}

fn other_format(candidate: &Candidate) -> Option<&'static str> {
    format::unread(&candidate.source.site_path)
        .filter(|_| candidate.source.found_as == FoundAs::OtherFormat)
}

/// The line of a file's one release, if that has notes, a day and a tag, and the site lacks it.
fn tagged_release(candidate: &Candidate, packages: &Packages, tags: &Tags) -> Option<usize> {
    let [only] = candidate.releases() else { return None };
    let version = only.version.as_ref().filter(|_| single_releases::is_one(candidate))?;
    let is_told = !candidate.name.is_guide && only.date.is_some() && !only.notes.is_empty();
    let is_missing = !packages.has_numbers_of(version);
    (is_told && is_missing && tags.confirm(only)).then_some(only.line)
}

/// The first heading for a tagged release that the site lacks, in a file such as
/// `release-notes/breaking-changes.md` or a second feed for a store, beside the changelog, or in
/// the README.
fn tagged_heading(candidate: &Candidate, packages: &Packages, tags: &Tags) -> Option<usize> {
    let Candidate { name, source, package, .. } = candidate;
    let is_beside = names::parent(&packages.get(package)?.main.path) == names::parent(&source.path);
    let is_of_notes = name.says == Says::Changelog && names::is_in_changelog_folder(&source.path);
    (is_beside && (is_of_notes || candidate.is_for_a_store()) || candidate.is_readme())
        .then_some(())?;
    let is_missing = |version: &Version| tags.has(version) && !packages.has_numbers_of(version);
    let mut told = candidate.releases().iter().filter(|release| release.has_content());
    told.find(|release| release.version.as_ref().is_some_and(is_missing)).map(|it| it.line)
}

/// The first of several lines in a changelog for tagged releases that the site lacks, however many
/// of its others the site has.
fn first_tagged_line(candidate: &Candidate, packages: &Packages, tags: &Tags) -> Option<usize> {
    const FEWEST: usize = 5;
    let Candidate { name, source, .. } = candidate;
    (name.says == Says::Changelog && name.is_plain() && tags.are_any()).then_some(())?;
    let is_missing = |version: &Version| {
        version.is_plain() && tags.has(version) && !packages.has_numbers_of(version)
    };
    let missing: Vec<_> = version_lines(&source.text).filter(|(_, it)| is_missing(it)).collect();
    let versions: FxHashSet<_> = missing.iter().map(|(_, version)| version).collect();
    (versions.len() >= FEWEST).then(|| missing[0].0)
}

/// The line of the first release that the site lacks, if it lacks most of the file's.
fn first_missing_release(candidate: &Candidate, packages: &Packages) -> Option<usize> {
    let Candidate { name, source, package, .. } = candidate;
    if let Some(folder) = other_format(candidate).and(names::folder_of_notes(&source.site_path)) {
        let version = folder.split('_').next().and_then(Version::parse);
        let is_known = |version: Version| packages.has_numbers_of(&version);
        return (!name.is_guide && !version.is_some_and(is_known)).then_some(1);
    }
    if has_notes_without_version(candidate, packages) {
        return Some(1);
    }
    if let Some(line) = numbered_heading(candidate) {
        return Some(line);
    }
    let Seen { versions, fewest } = in_name(candidate)
        .or_else(|| in_keys(candidate))
        .or_else(|| in_any_file(candidate).filter(|_| packages.is_empty()))
        .or_else(|| in_headings(candidate))
        .or_else(|| in_lines(candidate))?;
    let is_missing = |(_, version): &&(usize, Version)| match packages.get(package) {
        Some(known) if name.version.is_none() => known.find(version).is_none(),
        _ => packages.all().all(|known| known.find(version).is_none()),
    };
    let missing: Vec<_> = versions.iter().filter(is_missing).collect();
    (missing.len() >= fewest && missing.len() * 2 > versions.len()).then(|| missing[0].0)
}

/// Changes that stand under no release: under kinds in `version-v2/changelog.md`, or in a long list
/// in the changelog of a root that has no other.
fn has_notes_without_version(candidate: &Candidate, packages: &Packages) -> bool {
    const FEWEST_NOTES: usize = 10;
    let Candidate { name, source, parsed, .. } = candidate;
    let Evidence::Unversioned(signs) = parsed.evidence else { return false };
    let folder = names::parent(&source.path);
    let is_main = folder.is_empty()
        && !packages.is_empty()
        && packages.get("").is_none()
        && candidate.releases().iter().any(|release| release.notes.len() >= FEWEST_NOTES);
    name.says == Says::Changelog
        && name.is_plain()
        && signs.has_notes
        && (is_main || signs.has_kinds && folder.contains(|c: char| c.is_ascii_digit()))
}

/// The first heading such as "Build 12", in a changelog that has only those.
fn numbered_heading(candidate: &Candidate) -> Option<usize> {
    let Candidate { name, parsed, .. } = candidate;
    let is_unversioned = matches!(parsed.evidence, Evidence::Unversioned(signs) if signs.has_notes);
    let unread = parsed.warnings.iter().find(|warning| warning.code == Code::UnreadHeading)?;
    unread.line.filter(|_| is_unversioned && name.says == Says::Changelog && !name.is_guide)
}

/// The lines and versions that a file seems to have, and how many of them it takes to warn.
struct Seen {
    versions: Vec<(usize, Version)>,
    fewest: usize,
}

impl Seen {
    fn several(versions: impl Iterator<Item = (usize, Version)>) -> Self {
        Self { versions: versions.collect(), fewest: 3 }
    }
}

fn in_name(candidate: &Candidate) -> Option<Seen> {
    let Candidate { name, source, .. } = candidate;
    let is_notes = name.says == Says::Changelog || names::is_in_changelog_folder(&source.site_path);
    let version = name.version.clone().filter(|_| is_notes && other_format(candidate).is_some())?;
    Some(Seen { versions: vec![(1, version)], fewest: 1 })
}

fn in_keys(candidate: &Candidate) -> Option<Seen> {
    let Candidate { name, source, .. } = candidate;
    let is_data = other_format(candidate).is_some() && !is_prose(candidate);
    (is_data && name.says == Says::Changelog && name.is_plain())
        .then(|| Seen::several(version_keys(&source.text)))
        .filter(|seen| seen.versions.len() >= seen.fewest)
}

/// With nothing else to publish, any file may be the one that was meant.
fn in_any_file(candidate: &Candidate) -> Option<Seen> {
    let text = &without_tags(&candidate.source.path, &candidate.source.text);
    let is_borrowed = candidate.is_readme()
        || other_format(candidate).is_some() && candidate.name.says == Says::Nothing;
    let section = changelog_section_line(text).filter(|_| is_borrowed);
    let has_releases = || candidate.versions().count() > 1 || section.is_some();
    let is_named = candidate.name.says >= Says::Perhaps
        && (is_prose(candidate) || candidate.name.qualifier.is_empty());
    (is_named || is_borrowed && has_releases()).then(|| Seen {
        versions: version_lines(text).filter(|(line, _)| Some(*line) > section).collect(),
        fewest: if other_format(candidate).is_some() || section.is_some() { 1 } else { 2 },
    })
}

fn in_headings(candidate: &Candidate) -> Option<Seen> {
    let is_like_changelog = sure_headings(candidate) > 2
        && !(candidate.name.is_guide || candidate.is_in_docs() || candidate.has_only_dates());
    let releases = candidate.releases().iter();
    let headed = releases.filter_map(|release| Some((release.line, release.version.clone()?)));
    is_like_changelog.then(|| Seen::several(headed))
}

fn in_lines(candidate: &Candidate) -> Option<Seen> {
    let Candidate { name, source, package, .. } = candidate;
    let is_plain = name.is_plain() || name.is_archive;
    let is_placed = names::parent(&source.path) == package || other_format(candidate).is_some();
    let is_named = name.says == Says::Changelog && (is_plain || !candidate.is_in_docs())
        || is_plain && is_placed;
    (is_prose(candidate) && !name.is_guide && is_named)
        .then(|| Seen::several(version_lines(&source.text)))
}

/// Debian's changelog is none: it mostly tells of the packaging.
fn is_prose(candidate: &Candidate) -> bool {
    let path = &candidate.source.path;
    other_format(candidate).is_none() && !format::is_data(path) || format::is_unread_text(path)
}
