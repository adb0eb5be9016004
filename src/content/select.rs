//! Chooses which files are read as changelogs and pages.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use rustc_hash::FxHashSet;

use super::{
    Asset, Inputs, Role, Source, names,
    walk::{self, Found, Root, Scope},
};
use crate::{config::Folder, diagnostic::Result};

type Selection = Vec<(Found, Role)>;

/// The sources of the site at `root`, or with `given` only that file. Attachments go to `inputs`.
pub fn select(root: &Root, given: Option<&Path>, inputs: &mut Inputs) -> Result<Selection> {
    if let Some(file) = given {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        inputs.origins.push(file.to_owned());
        return Ok(vec![(
            Found { file: file.to_owned(), path: name.clone(), site_path: name },
            Role::Given,
        )]);
    }
    let mut selection = Selection::new();
    if inputs.config_file.is_some() {
        selection = content(root, &inputs.config.content.clone(), inputs)?;
    }
    let has_changelog = selection.iter().any(|(found, _)| looks_like_changelog(&found.path));
    match inputs.config.changelogs.clone() {
        Some(listed) => {
            for name in listed {
                let site_path = inputs.named_in_config(root, &name)?;
                selection.retain(|(found, _)| found.site_path != site_path);
                selection.extend(match root.file(&name) {
                    file if file.is_dir() => discover(root, &site_path, true, inputs)?,
                    file => vec![(Found { file, path: site_path.clone(), site_path }, Role::Given)],
                });
            }
        }
        None if has_changelog => {}
        None => selection.extend(discover(root, "", selection.is_empty(), inputs)?),
    }
    // Without a site.toml, `content` may be an application's; it is ours if there is nothing else.
    let is_in_content = |found: &Found| found.site_path.starts_with("content/");
    if inputs.config_file.is_none()
        && root.file("content").is_dir()
        && selection.iter().all(|(found, role)| is_in_content(found) || *role == Role::Loose)
    {
        inputs.attachments.clear();
        selection = content(root, &Folder::Usual, inputs)?;
    }
    let mut seen = FxHashSet::default();
    selection.retain(|(found, _)| seen.insert(found.site_path.clone()));
    Ok(one_translation(selection, inputs.config.language()))
}

fn looks_like_changelog(path: &str) -> bool {
    names::is_changelog_file(path) || names::is_in_changelog_folder(path)
}

fn is_readable(path: &str) -> bool {
    let is_notes = names::has_extension(path, &["json"])
        && (names::is_changelog_name(names::stem(path))
            || names::starts_as_version(names::last(path)));
    names::is_markdown(path) || is_notes || names::is_changelog_file(path)
}

fn content(root: &Root, setting: &Folder, inputs: &mut Inputs) -> Result<Selection> {
    let Some(folder) = inputs.folder(root, setting, "content")? else { return Ok(Vec::new()) };
    let files = walk::files(root, &folder, Scope::Content, inputs)?;
    let (sources, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|f| is_readable(&f.path));
    inputs.attachments.extend(others.into_iter().map(Asset::new));
    let role = |found: &Found| {
        if names::is_markdown(&found.path) { Role::Content } else { Role::Changelog }
    };
    Ok(sources
        .into_iter()
        .map(|found| (role(&found), found))
        .map(|(role, found)| (found, role))
        .collect())
}

/// The changelogs below a folder. With `or_any`, a folder with none by name offers its own files.
fn discover(root: &Root, folder: &str, or_any: bool, inputs: &mut Inputs) -> Result<Selection> {
    let (mut sure, mut loose) = (Vec::new(), Vec::new());
    for found in walk::files(root, folder, Scope::Repository, inputs)? {
        let is_on_top = !found.path.contains('/');
        let is_readme = names::stem(&found.path).to_lowercase().starts_with("readme");
        let is_a_release =
            is_on_top && (root.is_changelog_folder() || names::starts_as_version(&found.path));
        let is_sure = looks_like_changelog(&found.site_path) || is_a_release;
        // Packages are named from the site's root, wherever the search began.
        let found = Found { path: found.site_path.clone(), ..found };
        if names::is_image(&found.path) && !found.path.starts_with("..") {
            inputs.attachments.push(Asset::new(found));
        } else if !is_readable(&found.path) || is_readme {
            continue;
        } else if is_sure {
            sure.push((found, Role::Changelog));
        } else if is_on_top && or_any {
            loose.push((found, Role::Loose));
        }
    }
    Ok(if sure.is_empty() { loose } else { sure })
}

/// Of the translations of one changelog, keeps the one nearest to the site's language.
fn one_translation(selection: Selection, language: &str) -> Selection {
    let language = language.to_lowercase();
    let primary = |tag: &str| match tag.split('-').next().unwrap_or(tag) {
        "cn" => "zh".to_owned(),
        "jp" => "ja".to_owned(),
        "kr" => "ko".to_owned(),
        other => other.to_owned(),
    };
    let distance = |tag: Option<String>| match tag {
        Some(tag) if tag == language => 0,
        Some(tag) if primary(&tag) == primary(&language) => 1,
        None => 2,
        Some(tag) => 3 + usize::from(primary(&tag) != "en"),
    };
    let mut best: BTreeMap<String, (usize, usize)> = BTreeMap::new();
    for (at, (found, role)) in selection.iter().enumerate() {
        let is_translatable = *role != Role::Given
            && looks_like_changelog(&found.path)
            && !found.path.ends_with(".json");
        let (original, tag) = match is_translatable {
            true => names::translation(&found.path),
            false => (format!("/{}", found.site_path), None),
        };
        let candidate = (distance(tag), at);
        best.entry(original).and_modify(|best| *best = candidate.min(*best)).or_insert(candidate);
    }
    let kept: FxHashSet<usize> = best.into_values().map(|(_, at)| at).collect();
    selection
        .into_iter()
        .enumerate()
        .filter(|(at, _)| kept.contains(at))
        .map(|(_, file)| file)
        .collect()
}

/// Drops a changelog that is a copy of, or a link to, another of its package, as in `docs/`.
pub fn drop_copies(sources: &mut Vec<Arc<Source>>) {
    let mut seen = FxHashSet::default();
    let mut by_depth = sources.clone();
    by_depth.sort_by_key(|source| source.path.matches('/').count());
    let is_copy = |source: &&Arc<Source>| {
        let is_whole_history =
            names::is_changelog_file(&source.path) && !source.stem().contains(char::is_numeric);
        is_whole_history
            && !seen.insert((
                source.package_folder.clone(),
                xxhash_rust::xxh3::xxh3_64(source.text.as_bytes()),
            ))
    };
    let copies: FxHashSet<u64> =
        by_depth.iter().filter(is_copy).map(|source| source.hash).collect();
    sources.retain(|source| !copies.contains(&source.hash));
}
