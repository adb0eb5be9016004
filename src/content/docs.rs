//! Reads what a project's docs need besides their pages: their tool's configuration, their
//! navigation, and the files that they include.

use std::{
    collections::BTreeSet,
    fs,
    hash::{Hash, Hasher},
    path::PathBuf,
    sync::Arc,
};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{
    Asset, FoundAs, Inputs, Source, decode, default_branch,
    include::{Includes, Opened, Spliced},
    names,
    privacy::Privacy,
    walk::{self, Root, Scope},
};
use crate::{
    config::Folder,
    diagnostic::{Code, Diagnostic, Result},
    docs::{Files, Setup},
    limits, path,
};

/// Reads the file that `docs_config` names, which says where the pages are unless `content` does.
pub fn configure(root: &Root, inputs: &mut Inputs) -> Result<()> {
    if let Some(mut config) = inputs.config.docs_config.clone() {
        config.path = inputs.named_in_config(root, &config.path)?;
        inputs.docs = Setup::read(&config, &mut Settings { root, inputs });
        if matches!(inputs.config.content, Folder::Usual) {
            inputs.config.content = Folder::Named(inputs.docs.folder.clone());
        }
    }
    inputs.docs.folder = match &inputs.config.content {
        Folder::Named(name) => path::join("", &name.replace('\\', "/")),
        Folder::Usual | Folder::Off => "content".into(),
    };
    Ok(())
}

/// Reads what the sources turn out to need.
pub fn complete(root: &Root, inputs: &mut Inputs, sources: &mut [Source]) -> Result<()> {
    let pages = sources.iter().filter(|source| source.found_as == FoundAs::Content);
    let folders =
        pages.flat_map(|page| page.path.match_indices('/').map(|(at, _)| &page.path[..at]));
    let mut folders: BTreeSet<&str> = folders.collect();
    if inputs.git.remote.is_some() && sources.iter().any(|it| it.found_as == FoundAs::Content) {
        inputs.branch = default_branch(&root.canonical);
    }
    folders.extend(inputs.config.docs_config.as_ref().map(|_| ""));
    let (mut docs, tool) = (std::mem::take(&mut inputs.docs), inputs.config.docs_tool());
    docs.read_folders(tool, folders.into_iter(), &mut Settings { root, inputs });
    for folder in docs.static_folders.iter().collect::<BTreeSet<_>>() {
        if !folder.starts_with("..") && root.file(folder).is_dir() {
            let files = walk::files(root, folder, Scope::Content, inputs)?;
            inputs.attachments.extend(files.into_iter().map(|it| Asset::new(it.named_from_root())));
        }
    }
    inputs.docs = docs;
    splice(root, inputs, sources)
}

fn splice(root: &Root, inputs: &mut Inputs, sources: &mut [Source]) -> Result<()> {
    let may_include = |source: &Source| source.found_as == FoundAs::Content || source.is_rst();
    if !sources.iter().any(may_include) {
        return Ok(());
    }
    let is_changelog = |source: &&Source| match source.found_as {
        FoundAs::Given | FoundAs::Named => true,
        FoundAs::Content => names::is_changelog_file(&source.path),
        FoundAs::Loose => {
            !source.site_path.contains('/')
                && names::Name::of_path(&source.path).says >= names::Says::Perhaps
        }
        _ => false,
    };
    let changelogs = || sources.iter().filter(is_changelog);
    let as_changelog = |source: &Source| {
        let site_path = source.link_target.clone().unwrap_or_else(|| source.site_path.clone());
        (source.site_path.clone(), Opened::Changelog { site_path })
    };
    let mut opened: FxHashMap<String, Opened> = changelogs().map(as_changelog).collect();
    let outside =
        changelogs().filter(|it| path::below(&inputs.docs.folder, &it.site_path).is_none());
    let originals: FxHashMap<&str, &str> = outside.map(|it| (&*it.text, &*it.site_path)).collect();

    let (mut privacy, origins) = (Privacy::new(&root.canonical), &mut inputs.origins);
    let mut open = |site_path: &str| {
        let read = || open(root, site_path, &mut privacy, origins);
        opened.entry(site_path.to_owned()).or_insert_with(read).clone()
    };
    let mut includes = Includes {
        open: &mut open,
        tool: inputs.config.docs_tool(),
        docs: &inputs.docs,
        bytes_left: limits::INCLUDED_BYTES,
    };
    let spliced = sources.iter().map(|source| match originals.get(&*source.text) {
        Some(original) if source.found_as == FoundAs::Content && !source.text.trim().is_empty() => {
            Ok(Some(Spliced::copy_of(original)))
        }
        _ if may_include(source) => includes.splice(source),
        _ => Ok(None),
    });
    let spliced: Vec<Option<Spliced>> = spliced.collect::<Result<_>>()?;
    for (source, spliced) in sources.iter_mut().zip(spliced) {
        let Some(spliced) = spliced else { continue };
        let mut hasher = Xxh3::new();
        (source.hash, &spliced.text, &spliced.changelog, format!("{:?}", spliced.warnings))
            .hash(&mut hasher);
        (source.hash, source.spliced) = (hasher.finish(), Some(spliced));
    }
    Ok(())
}

/// An include is judged by the file that it leads to, through any symbolic links.
fn open(root: &Root, site_path: &str, privacy: &mut Privacy, origins: &mut Vec<PathBuf>) -> Opened {
    let refused = |reason: &str| Opened::Refused(reason.to_owned());
    if site_path.starts_with("..") {
        return refused("it lies outside the site");
    }
    let file = root.file(site_path);
    let Ok(real) = fs::canonicalize(&file) else { return Opened::Missing };
    if !real.starts_with(&root.canonical) {
        return refused("it lies outside the site");
    } else if privacy.is_hidden(&real) {
        return refused("it is a hidden file");
    } else if privacy.is_ignored(&real) {
        return refused("git ignores it");
    } else if real.is_dir() {
        return Opened::Missing;
    }
    origins.push(file.clone());
    match decode::read_text(&file) {
        Ok((text, _)) => Opened::File {
            site_path: site_path.to_owned(),
            shown_path: Arc::from(decode::shown(&file)),
            text: text.into(),
        },
        Err(problem) => Opened::Refused(problem.message),
    }
}

/// The files that configure the docs. They are watched, and count toward the site's hash.
struct Settings<'a> {
    root: &'a Root,
    inputs: &'a mut Inputs,
}

impl Files for Settings<'_> {
    fn read(&mut self, site_path: &str) -> Option<String> {
        let file = Some(self.root.file(site_path)).filter(|file| file.is_file())?;
        let is_named_outright =
            self.inputs.config.docs_config.as_ref().is_some_and(|it| it.path.starts_with(".."));
        if !is_named_outright && !fs::canonicalize(&file).ok()?.starts_with(&self.root.canonical) {
            return None;
        }
        self.inputs.origins.push(file.clone());
        let text = decode::read_text(&file).map(|(text, _)| text).unwrap_or_else(|problem| {
            self.inputs.warnings.push(Diagnostic { code: Code::Navigation, ..problem });
            String::new()
        });
        self.inputs.docs_hashes.push(xxh3_64([site_path, &text].concat().as_bytes()));
        Some(text)
    }

    fn warn(&mut self, site_path: &str, problem: Diagnostic) {
        let problem = problem.in_file(self.inputs.shown_path(site_path));
        self.inputs.warnings.push(problem);
    }
}
