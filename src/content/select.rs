//! Picks the candidates: the files that are opened. `purpose` then decides what each one is.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{
    Asset, FoundAs, Inputs, Unread, decode,
    foreign::Foreign,
    names::{self, Name},
    nominate::{Nominator, is_last_resort, is_readme_of_releases, may_be_listed_post},
    patterns::{self, Patterns},
    walk::{self, Found, Root, Scope},
};
use crate::{config::Folder, diagnostic::Result, format};

pub type Selection = Vec<(Found, FoundAs)>;

/// The candidates of the site at `root`, or with `given` only that file. Attachments go to `inputs`.
pub fn select(root: &Root, given: Option<&Path>, inputs: &mut Inputs) -> Result<Selection> {
    if let Some(file) = given {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        inputs.origins.push(file.to_owned());
        return Ok(vec![(Found::new(file.to_owned(), name), FoundAs::Given)]);
    }
    let excluded = excluded(inputs)?;
    let mut selection = match inputs.config.docs_config {
        Some(_) => beside_docs(root, inputs)?,
        None => own_site(root, &excluded, inputs)?,
    };
    for (_, found_as) in selection.iter_mut().filter(|(found, _)| excluded.cover(&found.site_path))
    {
        *found_as = FoundAs::Unread(Unread::Excluded);
    }
    inputs.attachments.retain(|file| !excluded.cover(&file.site_path));
    Ok(selection)
}

/// Releases are found as if a tool's docs were not there, so a page may be a candidate twice.
fn beside_docs(root: &Root, inputs: &mut Inputs) -> Result<Selection> {
    let files = content_files(root, &inputs.config.content.clone(), inputs)?;
    let (mut pages, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|found| format::is_for_pages(&found.path));
    inputs.attachments.extend(others.into_iter().map(Asset::new));
    let changelogs = match inputs.config.changelogs.clone() {
        Some(entries) => with_listed(Selection::new(), &entries, root, inputs)?,
        None => discover(root, "", true, inputs)?,
    };
    let given = given(&changelogs);
    pages.retain(|page| !given.contains(&page.site_path));
    // A file in the docs keeps its path from there, though the search finds it too.
    let mut seen = FxHashSet::default();
    inputs.attachments.retain(|file| seen.insert(file.site_path.clone()));
    let pages = pages.into_iter().map(|page| (page, FoundAs::Content));
    Ok(pages.chain(each_once(changelogs, root, inputs)).collect())
}

/// An image in the content folder that the search finds too is attached under both its paths:
/// links lead to the one from the root, and site.toml may name the other.
fn own_site(root: &Root, excluded: &Patterns, inputs: &mut Inputs) -> Result<Selection> {
    let mut selection = match inputs.config_file {
        Some(_) => content(root, &inputs.config.content.clone(), inputs)?,
        None => Selection::new(),
    };
    let has_releases = |found: &Found| !excluded.cover(&found.site_path) && holds_releases(found);
    match inputs.config.changelogs.clone() {
        Some(entries) => selection = with_listed(selection, &entries, root, inputs)?,
        None if selection.iter().any(|(found, _)| has_releases(found)) => {}
        None => selection.extend(discover(root, "", selection.is_empty(), inputs)?),
    }
    // Without a site.toml, `content` may be an application's; it is ours if there is nothing else.
    let is_elsewhere = |(found, found_as): &(Found, FoundAs)| {
        let says_so = || Name::of_path(&found.path).says == names::Says::Changelog;
        !found.site_path.starts_with("content/")
            && (*found_as == FoundAs::Named || (*found_as == FoundAs::Loose && says_so()))
    };
    if inputs.config_file.is_none()
        && root.file("content").is_dir()
        && !selection.iter().any(is_elsewhere)
    {
        inputs.attachments.clear();
        selection = content(root, &Folder::Usual, inputs)?;
    }
    let mut seen = FxHashSet::default();
    inputs
        .attachments
        .retain(|it| seen.insert(it.site_path.clone()) || names::is_image(&it.site_path));
    Ok(each_once(selection, root, inputs))
}

/// Adds what `changelogs` lists. A file that it names replaces the same one found otherwise.
fn with_listed(
    mut selection: Selection,
    entries: &[String],
    root: &Root,
    inputs: &mut Inputs,
) -> Result<Selection> {
    for entry in entries {
        let listed = listed(root, entry, inputs)?;
        let given = given(&listed);
        selection.retain(|(found, _)| !given.contains(&found.site_path));
        selection.extend(listed);
    }
    Ok(selection)
}

fn given(selection: &Selection) -> FxHashSet<&String> {
    let given = selection.iter().filter(|(_, found_as)| *found_as == FoundAs::Given);
    given.map(|(found, _)| &found.site_path).collect()
}

/// The selection and the saved releases, each file as it was first found.
fn each_once(selection: Selection, root: &Root, inputs: &Inputs) -> Selection {
    let mut seen = FxHashSet::default();
    let all = selection.into_iter().chain(saved_releases(root, inputs));
    all.filter(|(found, _)| seen.insert(found.site_path.clone())).collect()
}

/// A workflow saves this file before each build, so git may well be told to ignore it.
fn saved_releases(root: &Root, inputs: &Inputs) -> Option<(Found, FoundAs)> {
    let file = root.file(names::SAVED_RELEASES);
    (inputs.config.changelogs.is_none() && file.is_file() && !file.is_symlink())
        .then(|| (Found::new(file, names::SAVED_RELEASES.into()), FoundAs::Named))
}

pub fn excluded(inputs: &Inputs) -> Result<Patterns> {
    patterns(&inputs.config.exclude, inputs)
}

fn patterns(written: &[String], inputs: &Inputs) -> Result<Patterns> {
    Patterns::new(written).map_err(|pattern| {
        let remedy = "write it as in a .gitignore, such as \"docs/old/**\"";
        inputs.config_error(pattern, "is not a valid pattern", remedy)
    })
}

/// Whether a file of the content folder makes it needless to search the repository. A stub that
/// includes the real changelog does not, nor does a page on the project's history.
fn holds_releases(found: &Found) -> bool {
    let has_versions = || {
        decode::read_text(&found.file)
            .is_ok_and(|(text, _)| super::version_lines(&text).next().is_some())
    };
    let is_numbered = names::last(&found.path).contains(|c: char| c.is_ascii_digit());
    names::looks_like_changelog(&found.path) && (is_numbered || has_versions())
}

/// The files that one entry of `changelogs` stands for: a file, a folder or a glob.
fn listed(root: &Root, entry: &str, inputs: &mut Inputs) -> Result<Selection> {
    let Some(folder) = patterns::folder_of_glob(entry).filter(|_| !root.file(entry).exists())
    else {
        let site_path = inputs.named_in_config(root, entry)?;
        return match root.file(entry) {
            file if file.is_dir() => discover(root, &site_path, true, inputs),
            file => Ok(vec![(Found::new(file, site_path), FoundAs::Given)]),
        };
    };
    let glob = patterns(&[format!("/{}", entry[folder.len()..].trim_start_matches('/'))], inputs)?;
    let folder = inputs.named_in_config(root, folder)?;
    let (media, files): (Vec<_>, Vec<_>) = walk::files(root, &folder, Scope::Repository, inputs)?
        .into_iter()
        .partition(|found| names::is_media(&found.path));
    attach(media, inputs);
    let is_match = |found: &Found| glob.cover(&found.path) && names::is_readable(&found.path);
    let matches = files.into_iter().filter(is_match);
    let selection: Selection =
        matches.map(|found| (found.named_from_root(), FoundAs::Given)).collect();
    if selection.is_empty() {
        let remedy = "correct the pattern, which is relative to site.toml";
        return Err(inputs.config_error(entry, "matches no file", remedy));
    }
    Ok(selection)
}

fn content_files(root: &Root, setting: &Folder, inputs: &mut Inputs) -> Result<Vec<Found>> {
    let Some(folder) = inputs.folder(root, setting, "content")? else { return Ok(Vec::new()) };
    walk::files(root, &folder, Scope::Content, inputs)
}

fn content(root: &Root, setting: &Folder, inputs: &mut Inputs) -> Result<Selection> {
    let mut selection = Selection::new();
    for found in content_files(root, setting, inputs)? {
        let is_notes =
            format::is_data(&found.path) && names::starts_as_version(names::last(&found.path));
        if format::is_for_pages(&found.path) {
            selection.push((found, FoundAs::Content));
        } else if is_notes || names::is_changelog_file(&found.path) {
            selection.push((found, FoundAs::Named));
        } else {
            inputs.attachments.push(Asset::new(found));
        }
    }
    Ok(selection)
}

/// The candidates below a folder. With `or_any`, one that has no changelog by name
/// offers the Markdown files at its top.
fn discover(root: &Root, folder: &str, or_any: bool, inputs: &mut Inputs) -> Result<Selection> {
    let (media, files): (Vec<_>, Vec<_>) = walk::files(root, folder, Scope::Repository, inputs)?
        .into_iter()
        .partition(|found| names::is_media(&found.path));
    attach(media, inputs);
    let foreign = Foreign::among(&files, &root.file(folder));
    let own = files.iter().filter(|found| foreign.reason(&found.path).is_none());
    inputs.searched.extend(own.map(|found| found.site_path.clone()));
    files.iter().for_each(|found| inputs.manifests.offer(&found.site_path));
    let nominator = Nominator::new(&files, folder.is_empty() && root.is_changelog_folder());
    let nominated: Vec<_> = files
        .iter()
        .map(|found| {
            let found_as = nominator.nominate(found)?;
            Some(foreign.reason(&found.path).map_or(found_as, FoundAs::Unread))
        })
        .collect();
    let offers_any = or_any && !nominated.contains(&Some(FoundAs::Named));
    let selection = files.into_iter().zip(nominated).filter_map(|(found, found_as)| {
        let is_offered = offers_any && is_last_resort(&found)
            || folder.is_empty() && is_readme_of_releases(&found);
        let is_offered = is_offered || (!folder.is_empty() && may_be_listed_post(&found.path));
        let offered = format::unread(&found.path).map_or(FoundAs::Loose, |_| FoundAs::OtherFormat);
        let found_as = found_as.or(is_offered.then_some(offered))?;
        Some((found.named_from_root(), found_as))
    });
    Ok(selection.collect())
}

fn attach(media: Vec<Found>, inputs: &mut Inputs) {
    let inside = media
        .into_iter()
        .filter(|found| !found.site_path.starts_with('.') && !found.site_path.contains("/."));
    inputs.attachments.extend(inside.map(|found| Asset::new(found.named_from_root())));
}
