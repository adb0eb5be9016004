//! Picks the candidates: the files that are opened. `purpose` then decides what each one is.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{
    Asset, FoundAs, Inputs, Unread, decode,
    foreign::Foreign,
    names::{self, Name},
    nominate::{Nominator, is_last_resort, may_be_listed_post},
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
    let has_docs_tool = inputs.config.docs_config.is_some();
    let mut selection = Selection::new();
    if inputs.config_file.is_some() {
        selection = content(root, &inputs.config.content.clone(), inputs)?;
    }
    match inputs.config.changelogs.clone() {
        Some(entries) => {
            for entry in entries {
                let listed = listed(root, &entry, inputs)?;
                let given = listed.iter().filter(|(_, found_as)| *found_as == FoundAs::Given);
                let given: FxHashSet<_> = given.map(|(found, _)| &found.site_path).collect();
                selection.retain(|(found, _)| !given.contains(&found.site_path));
                selection.extend(listed);
            }
        }
        // Releases are found as if the docs were not there, so a file may be a candidate twice.
        None if has_docs_tool => selection.extend(discover(root, "", true, inputs)?),
        None if selection
            .iter()
            .any(|(found, _)| !excluded.cover(&found.site_path) && holds_releases(found)) => {}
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
    selection.extend(saved_releases(root, inputs));
    let mut seen = FxHashSet::default();
    selection.retain(|(found, found_as)| {
        (has_docs_tool && *found_as == FoundAs::Content) || seen.insert(found.site_path.clone())
    });
    for (_, found_as) in selection.iter_mut().filter(|(found, _)| excluded.cover(&found.site_path))
    {
        *found_as = FoundAs::Unread(Unread::Excluded);
    }
    seen.clear();
    inputs.attachments.retain(|file| {
        // Format 1's URL for a content image that the search finds too is its path from the root.
        let has_second_url = !has_docs_tool && names::is_image(&file.site_path);
        !excluded.cover(&file.site_path) && (seen.insert(file.site_path.clone()) || has_second_url)
    });
    Ok(selection)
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

fn content(root: &Root, setting: &Folder, inputs: &mut Inputs) -> Result<Selection> {
    let Some(folder) = inputs.folder(root, setting, "content")? else { return Ok(Vec::new()) };
    let mut selection = Selection::new();
    for found in walk::files(root, &folder, Scope::Content, inputs)? {
        let is_notes =
            format::is_data(&found.path) && names::starts_as_version(names::last(&found.path));
        if format::is_for_pages(&found.path) {
            selection.push((found, FoundAs::Content));
        } else if inputs.config.docs_config.is_none()
            && (is_notes || names::is_changelog_file(&found.path))
        {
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
        let is_offered = offers_any && is_last_resort(&found);
        let is_offered = is_offered || (!folder.is_empty() && may_be_listed_post(&found.path));
        let found_as = found_as.or(is_offered.then_some(FoundAs::Loose))?;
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
