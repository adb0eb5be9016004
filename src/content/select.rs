//! Picks the candidates, by their names and places. `purpose` then decides what each one is.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{
    Asset, FoundAs, Inputs, names,
    walk::{self, Found, Root, Scope},
};
use crate::{config::Folder, diagnostic::Result, format};

type Selection = Vec<(Found, FoundAs)>;

/// The sources of the site at `root`, or with `given` only that file. Attachments go to `inputs`.
pub fn select(root: &Root, given: Option<&Path>, inputs: &mut Inputs) -> Result<Selection> {
    if let Some(file) = given {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        inputs.origins.push(file.to_owned());
        return Ok(vec![(
            Found { file: file.to_owned(), path: name.clone(), site_path: name },
            FoundAs::Given,
        )]);
    }
    let mut selection = Selection::new();
    if inputs.config_file.is_some() {
        selection = content(root, &inputs.config.content.clone(), inputs)?;
    }
    let has_changelog = selection.iter().any(|(found, _)| names::looks_like_changelog(&found.path));
    match inputs.config.changelogs.clone() {
        Some(listed) => {
            for name in listed {
                let site_path = inputs.named_in_config(root, &name)?;
                selection.retain(|(found, _)| found.site_path != site_path);
                selection.extend(match root.file(&name) {
                    file if file.is_dir() => discover(root, &site_path, true, inputs)?,
                    file => {
                        vec![(Found { file, path: site_path.clone(), site_path }, FoundAs::Given)]
                    }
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
        && selection
            .iter()
            .all(|(found, found_as)| is_in_content(found) || *found_as == FoundAs::Loose)
    {
        inputs.attachments.clear();
        selection = content(root, &Folder::Usual, inputs)?;
    }
    let mut seen = FxHashSet::default();
    selection.retain(|(found, _)| seen.insert(found.site_path.clone()));
    Ok(selection)
}

fn is_readable(path: &str) -> bool {
    let is_notes = format::is_data(path)
        && (names::is_changelog_name(names::stem(path))
            || names::starts_as_version(names::last(path)));
    format::is_markdown(path) || is_notes || names::is_changelog_file(path)
}

fn content(root: &Root, setting: &Folder, inputs: &mut Inputs) -> Result<Selection> {
    let Some(folder) = inputs.folder(root, setting, "content")? else { return Ok(Vec::new()) };
    let files = walk::files(root, &folder, Scope::Content, inputs)?;
    let (sources, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|f| is_readable(&f.path));
    inputs.attachments.extend(others.into_iter().map(Asset::new));
    let with_reason = |found: Found| match format::is_markdown(&found.path) {
        true => (found, FoundAs::Content),
        false => (found, FoundAs::Named),
    };
    Ok(sources.into_iter().map(with_reason).collect())
}

/// The changelogs below a folder. With `or_any`, a folder with none by name offers its own files.
fn discover(root: &Root, folder: &str, or_any: bool, inputs: &mut Inputs) -> Result<Selection> {
    let (mut sure, mut loose) = (Vec::new(), Vec::new());
    for found in walk::files(root, folder, Scope::Repository, inputs)? {
        inputs.searched.push(found.site_path.clone());
        let is_on_top = !found.path.contains('/');
        let is_readme = names::stem(&found.path).to_lowercase().starts_with("readme");
        let is_a_release =
            is_on_top && (root.is_changelog_folder() || names::starts_as_version(&found.path));
        let is_sure = names::looks_like_changelog(&found.site_path) || is_a_release;
        // Packages are named from the site's root, wherever the search began.
        let found = Found { path: found.site_path.clone(), ..found };
        if names::is_image(&found.path) && !found.path.starts_with("..") {
            inputs.attachments.push(Asset::new(found));
        } else if !is_readable(&found.path) || is_readme {
            continue;
        } else if is_sure {
            sure.push((found, FoundAs::Named));
        } else if is_on_top && or_any {
            loose.push((found, FoundAs::Loose));
        }
    }
    Ok(if sure.is_empty() { loose } else { sure })
}
