//! Files that each tell of one release, whose version is in their name or front matter.

use std::collections::{BTreeMap, BTreeSet};

use super::{Candidate, known::Packages, repeats, tags::Tags};
use crate::{
    content::{
        FoundAs, Inputs,
        names::{self, Name, Says},
    },
    model::Release,
    parse::Evidence,
    url::slug,
};

pub fn is_one(candidate: &Candidate) -> bool {
    let is_named_after = |version| {
        candidate.name.version.as_ref().is_some_and(|name| name.cmp_precedence(version).is_eq())
    };
    candidate.parsed.evidence == Evidence::OneVersion
        || candidate.releases().len() == 1 && candidate.versions().any(is_named_after)
}

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs, tags: &Tags) {
    let mut packages = Packages::of(candidates);
    let mut by_folder: BTreeMap<String, Vec<&mut Candidate>> = BTreeMap::new();
    let is_ours = |one: &&mut Candidate| one.is_open() && is_one(one) && !one.is_for_a_store();
    for candidate in candidates.iter_mut().filter(is_ours) {
        if candidate.name.is_guide && !candidate.is_given() {
            candidate.doubt("its name is that of a guide or a template");
        } else if is_untagged_news(candidate, tags) {
            candidate.leave_out("it is news, with a version that no tag has");
        } else if is_placeholder(candidate, tags) {
            candidate.leave_out("it has only a title so far");
        } else {
            let path = &candidate.source.path;
            let folders = names::folders(path).filter(|name| !names::starts_as_version(name));
            by_folder.entry(folders.collect::<Vec<_>>().join("/")).or_default().push(candidate);
        }
    }
    let mut folders: Vec<_> = by_folder.into_iter().collect();
    folders.sort_by_key(|(_, files)| std::cmp::Reverse(files.len()));
    for (folder, mut files) in folders {
        let is_project = |qualifier: &str| inputs.is_project(qualifier);
        let is_notes = holds_release_notes(&folder, &files, &packages, is_project)
            || packages.is_empty() && are_tagged_versions(&folder, &files, tags);
        files.retain_mut(|file| {
            file.doubt("only its name has a version, and it lies in no folder of release notes");
            is_notes || is_placed(file)
        });
        name_packages(&folder, &mut files, &packages, is_project);
        if are_the_roots(&files, &packages, inputs, tags) {
            files.iter_mut().for_each(|file| file.package.clear());
        }
        for file in files {
            repeats::take(file, &mut packages, true, "it tells of one release");
        }
    }
}

/// Whether docs in a folder that is no package tell mostly of the root's tagged releases.
fn are_the_roots(
    files: &[&mut Candidate],
    packages: &Packages,
    inputs: &Inputs,
    tags: &Tags,
) -> bool {
    let Some(root) = packages.get("") else { return false };
    let is_loose = |file: &&mut Candidate| {
        file.is_in_docs()
            && file.name.qualifier.is_empty()
            && packages.get(&file.package).is_none()
            && !inputs.manifests.are_in(&file.package)
    };
    let versions = files.iter().flat_map(|file| file.versions());
    let tagged: Vec<_> = versions.filter(|version| tags.has(version)).collect();
    files.iter().all(is_loose)
        && tagged.len() * 2 > files.len()
        && tagged.iter().filter(|version| root.has_numbers_of(version)).count() > 1
}

/// In a lone `news.md`, the front matter's version may be that of the text.
fn is_untagged_news(candidate: &Candidate, tags: &Tags) -> bool {
    let Candidate { name, source, parsed, .. } = candidate;
    source.found_as == FoundAs::Named
        && parsed.evidence == Evidence::OneVersion
        && (name.says == Says::Perhaps && !name.has_number && name.version.is_none())
        && !names::is_in_changelog_folder(&source.site_path)
        && tags.are_any()
        && !tags.has_any_of(candidate)
}

/// A page that waits for a release, of which no date, tag or text tells yet.
fn is_placeholder(candidate: &Candidate, tags: &Tags) -> bool {
    let is_blank = |release: &Release| {
        release.date.is_none()
            && !release.draft
            && release.sections.iter().all(|section| section.blocks.is_empty())
    };
    !candidate.is_given()
        && matches!(candidate.releases(), [only] if is_blank(only))
        && !tags.has_any_of(candidate)
}

/// Whether a file's place or name is enough: `releases/kettle-1.2.md`, `CHANGELOG-1.2.md`.
fn is_placed(candidate: &Candidate) -> bool {
    let Candidate { name, source, .. } = candidate;
    let is_stated = name.version.is_none() || name.qualifier.is_empty();
    match source.found_as {
        FoundAs::Given | FoundAs::Named => true,
        FoundAs::Content => is_stated || names::is_in_changelog_folder(&source.path),
        _ => name.says == Says::Changelog || is_stated && !source.path.contains('/'),
    }
}

/// Whether the files of some other folder say that they are releases, and mostly of versions that
/// no changelog has, or of those after its last. Otherwise they are announcements, or other docs.
fn holds_release_notes(
    folder: &str,
    files: &[&mut Candidate],
    packages: &Packages,
    is_project: impl Fn(&str) -> bool,
) -> bool {
    let says_release = |text: &str| Name::of(text).says > Says::Nothing;
    let folder_says_so =
        folder.split('/').any(|name| says_release(name) && !name.starts_with("version"));
    let says_so = |file: &&&mut Candidate| {
        let has_notes = file.releases().iter().any(|release| !release.notes.is_empty());
        folder_says_so
            || file.name.says > Says::Nothing && !is_of_a_topic(&file.name)
            || packages.is_empty()
                && files.len() > 1
                && has_notes
                && is_project(&file.name.qualifier)
            || (file.releases().iter().map(|release| Name::of(&release.title)))
                .any(|title| title.says > Says::Nothing && !title.is_guide)
    };
    let known = packages.above(&format!("{folder}/")).map(|(_, known)| known);
    let versions = files.iter().filter(says_so).flat_map(|file| file.versions());
    let missing: Vec<_> = versions
        .filter(|version| known.is_none_or(|known| known.find(version).is_none()))
        .collect();
    let later =
        missing.iter().filter(|version| known.is_some_and(|known| known.ends_before(version)));
    let fewest = if packages.is_empty() { 1 } else { 3 };
    missing.len() >= fewest && (missing.len() * 2 > files.len() || later.count() >= fewest)
}

/// `the-old-wire-protocol-in-version-1.2` has more words than a project's name.
fn is_of_a_topic(name: &Name) -> bool {
    name.says == Says::Release && name.qualifier.split('-').count() > 3
}

/// `docs/versions/1.2.0.md`, where git has such a tag. Other versions of the docs are folders.
fn are_tagged_versions(folder: &str, files: &[&mut Candidate], tags: &Tags) -> bool {
    names::last(folder).starts_with("version")
        && files.iter().all(|file| names::starts_as_version(file.source.stem()))
        && files.iter().any(|file| tags.has_any_of(file))
}

/// One prefix throughout a folder is the project's name, and several are packages. So is a folder
/// whose versions clash with those of its neighbour, as `releases/cli/` with `releases/server/`.
fn name_packages(
    folder: &str,
    files: &mut [&mut Candidate],
    packages: &Packages,
    is_project: impl Fn(&str) -> bool,
) {
    let mut versions: BTreeMap<String, usize> = BTreeMap::new();
    files.iter().for_each(|file| *versions.entry(slug(&file.name.qualifier)).or_default() += 1);
    // `1.2.0-tea-time.md` has a title, and no prefix: a prefix is shared.
    let prefixes: BTreeSet<_> =
        versions.into_iter().filter(|(_, files)| *files > 1).map(|(prefix, _)| prefix).collect();
    // Files that had a prefix until some version, and none since, are one package's.
    let span = |has_prefix: bool| {
        let alike = files.iter().filter(move |file| file.name.qualifier.is_empty() != has_prefix);
        alike.flat_map(|file| file.versions())
    };
    let is_renamed =
        prefixes.len() == 2 && prefixes.contains("") && span(true).max() < span(false).min();
    let has_several = prefixes.len() > 1 && !is_renamed;
    let is_subfolder = names::is_in_changelog_folder(folder)
        && !names::is_in_changelog_folder(&format!("{folder}/"));
    let base = match files.first() {
        Some(_) if is_subfolder => names::package_folder(folder),
        Some(first) if first.package.is_empty() && !is_placed(first) => {
            packages.above(&format!("{folder}/")).map(|(package, _)| package).unwrap_or_default()
        }
        Some(first) => first.package.clone(),
        None => return,
    };
    let is_taken_by_sibling = |file: &&mut Candidate| {
        let told = file.versions().filter_map(|version| packages.get(&base)?.find(version));
        told.into_iter()
            .any(|told| names::parent(names::parent(&told.source.path)) == names::parent(folder))
    };
    let clashes = is_subfolder && files.iter().any(is_taken_by_sibling);
    for file in files {
        let prefix = &file.name.qualifier;
        if let Some(package) = packages.called(prefix) {
            file.package = package.to_owned();
            continue;
        }
        let own = match has_several && prefixes.contains(&slug(prefix)) && !is_project(prefix) {
            true => prefix,
            false if clashes => names::last(folder),
            false => "",
        };
        file.package = [&base, own].join("/").trim_matches('/').to_owned();
    }
}
