//! Finds the docs that a project already has.

use std::{cmp::Reverse, fs, path::Path};

use walkdir::{DirEntry, WalkDir};

use crate::{
    config::{DocsConfig, Tool},
    content::{self, names},
    diagnostic::Diagnostic,
    docs::{Files, Setup},
    format, path,
};

/// `packages/site/docs/en/mkdocs.yml` lies this deep.
const MOST_LEVELS: usize = 5;
const DOCS_WORDS: &[&str] = &["doc", "book", "guide", "manual", "site", "www", "web", "docusaurus"];
/// Folders that hold the parts of a project, one of which may be its docs.
const COLLECTIONS: &[&str] = &["packages", "apps", "src", "crates"];
const NOT_OURS: &[&str] =
    &["node_modules", "target", "vendor", "third_party", "test", "example", "template", "fixture"];

pub struct Docs {
    /// `None` for a folder of pages that no tool builds.
    pub config: Option<DocsConfig>,
    pub setup: Setup,
    pub pages: usize,
    has_changelog: bool,
}

/// Of several docs, those in English, nearest the top and with the most pages.
pub fn find(root: &Path) -> Option<Docs> {
    let entries = WalkDir::new(root).max_depth(MOST_LEVELS).sort_by_file_name().into_iter();
    let files =
        entries.filter_entry(may_hold_docs).flatten().filter(|entry| entry.file_type().is_file());
    let configured = files.filter_map(|entry| {
        let config = DocsConfig::of(&site_path(&entry))
            .filter(|config| is_for_docs(config, entry.path()))?;
        Docs::new(root, Setup::read(&config, &mut Project(root)), Some(config))
    });
    let rank = |docs: &Docs| {
        let file = docs.config.as_ref().map_or("", |config| &config.path);
        let is_translation = file
            .split(['/', '.'])
            .any(|name| name.len() == 2 && !["en", "js", "ts", "md", "py"].contains(&name));
        let is_minor = docs.pages < 3;
        (
            is_minor,
            is_translation,
            path::name_of(file) == "SUMMARY.md",
            file.matches('/').count().max(1),
            Reverse(docs.pages),
            // Of several files for the same pages, one may hold the navigation.
            docs.setup.navigation.is_empty(),
            file.len(),
        )
    };
    configured.min_by_key(rank).or_else(|| {
        let mut folders = ["docs", "doc", "documentation", "Documentation", "Docs"].into_iter();
        folders.find_map(|folder| {
            Docs::new(root, Setup { folder: folder.into(), ..Setup::default() }, None)
        })
    })
}

impl Docs {
    /// `None` if the folder has no pages, or only changelogs.
    fn new(root: &Path, mut setup: Setup, config: Option<DocsConfig>) -> Option<Self> {
        let is_ours = |entry: &DirEntry| {
            entry.depth() == 0 || !is_private(&entry.file_name().to_string_lossy())
        };
        let files =
            WalkDir::new(root.join(&setup.folder)).into_iter().filter_entry(is_ours).flatten();
        let texts = files.map(|entry| site_path(&entry)).filter(|path| format::is_for_pages(path));
        let (changelogs, pages): (Vec<_>, Vec<_>) =
            texts.partition(|path| names::looks_like_changelog(path));
        let (pages, has_changelog) = (pages.len(), !changelogs.is_empty());
        // Browsers do not show every .ico file as an image.
        setup.icon.take_if(|icon| icon.ends_with(".ico") || !root.join(icon).is_file());
        (pages > 0 && !setup.folder.starts_with("..")).then_some(Self {
            config,
            setup,
            pages,
            has_changelog,
        })
    }

    /// Whether a plain folder of pages has a changelog, or what looks like one, which would end the
    /// search for those that lie outside it.
    pub fn hides_changelogs(&self, changelogs: &[String]) -> bool {
        let is_inside = |file: &String| path::below(&self.setup.folder, file).is_some();
        self.config.is_none()
            && (self.has_changelog || changelogs.iter().any(is_inside))
            && !changelogs.iter().all(is_inside)
    }

    /// Such as "12 pages in docs/, set up by mkdocs.yml".
    pub fn summary(&self) -> String {
        let pages = if self.pages == 1 { "1 page".into() } else { format!("{} pages", self.pages) };
        let folder = if self.setup.folder.is_empty() { "." } else { &self.setup.folder };
        let config = self.config.as_ref().map(|config| format!(", set up by {}", config.path));
        format!("{pages} in {folder}/{}", config.unwrap_or_default())
    }
}

fn site_path(entry: &DirEntry) -> String {
    let names: Vec<_> = entry.relative_path().iter().map(|name| name.to_string_lossy()).collect();
    names.join("/")
}

fn is_private(name: &str) -> bool {
    name.starts_with(['.', '_']) || name == "node_modules"
}

/// Below the top, only folders that are named like docs are searched, so that this is quick.
fn may_hold_docs(entry: &DirEntry) -> bool {
    if entry.depth() == 0 || !entry.file_type().is_dir() {
        return true;
    }
    let path = site_path(entry).to_lowercase();
    let name = path::name_of(&path);
    let is_docs = DOCS_WORDS.iter().any(|word| path.contains(word));
    !is_private(name)
        && !NOT_OURS.contains(&name.trim_end_matches('s'))
        && !NOT_OURS.contains(&name)
        && (is_docs
            || entry.depth() == 1
            || (entry.depth() == 2 && COLLECTIONS.contains(&path::folder_of(&path))))
}

/// Any YAML file could be MkDocs', and conf.py anything's.
fn is_for_docs(config: &DocsConfig, file: &Path) -> bool {
    let has = |words: &[&str]| {
        fs::read_to_string(file).is_ok_and(|text| words.iter().any(|word| text.contains(word)))
    };
    match config.tool {
        Tool::MkDocs => ["mkdocs", "properdocs", "zensical"]
            .iter()
            .any(|it| path::name_of(&config.path).contains(it)),
        Tool::Sphinx => has(&["html_theme", "extensions", "master_doc", "root_doc"]),
        Tool::Docusaurus | Tool::MdBook => true,
    }
}

/// What is wrong with a file is said by the build that uses it.
struct Project<'a>(&'a Path);

impl Files for Project<'_> {
    fn read(&mut self, path: &str) -> Option<String> {
        content::read_text(&self.0.join(path)).ok().map(|(text, _)| text)
    }

    fn warn(&mut self, _: &str, _: Diagnostic) {}
}
