//! Finds, reads and decodes everything a site is made from. Nothing after this stage reads input.

mod budget;
mod decode;
mod docs;
mod file;
mod foreign;
mod fragments;
mod git;
mod include;
mod manifests;
pub mod names;
mod nominate;
mod past;
mod patterns;
mod privacy;
mod select;
mod tagged_text;
mod tags;
mod version_lines;
mod walk;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    hash::{Hash, Hasher},
    path::{Path, PathBuf},
    sync::Arc,
};

pub use decode::{normalise, read_text, shown};
pub use file::{Asset, FoundAs, Source, ThemeFile, Unread};
pub use git::{Git, default_branch};
pub use past::Past;
use rayon::prelude::*;
pub use tags::Tag;
pub use version_lines::{
    changelog_section_line, heading_like_lines, listed_versions, news_section_line, version_keys,
    version_lines, without_tags,
};
pub use walk::OUTPUT_MARK;
use xxhash_rust::xxh3::Xxh3;

use self::{manifests::Manifests, walk::Root};
use crate::{
    config::{self, Config, Folder},
    diagnostic::{Code, Diagnostic, Result},
    docs::Setup,
    url::slug,
};

/// Tells whether two readings of a site differ, and whether only in their stylesheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    pub stylesheets: u64,
    pub rest: u64,
}

#[derive(Debug, Default)]
pub struct Inputs {
    pub root: PathBuf,
    /// The name of the project's folder.
    pub name: String,
    pub config: Config,
    /// site.toml, if there is one.
    pub config_file: Option<ThemeFile>,
    pub sources: Vec<Arc<Source>>,
    /// Files beside the sources, which are published if something links to them.
    pub attachments: Vec<Asset>,
    pub assets: Vec<Asset>,
    pub code: Vec<ThemeFile>,
    pub templates: Vec<ThemeFile>,
    pub git: Git,
    /// The default branch, which is only looked up for a site with pages.
    pub branch: Option<String>,
    pub docs: Setup,
    /// Of the files that `docs` was read from.
    docs_hashes: Vec<u64>,
    /// The files and folders that all this was read from.
    pub origins: Vec<PathBuf>,
    /// The folders that were listed, and the links to files that were found in them.
    visited: Vec<PathBuf>,
    /// The site paths of all files in the folders that were searched for changelogs.
    searched: Vec<String>,
    /// Those in the folders that were searched.
    pub manifests: Manifests,
    pub warnings: Vec<Diagnostic>,
}

/// The folder that PATH stands for: itself, or the one that holds it.
pub fn root_of(path: &Path) -> PathBuf {
    match path.parent().filter(|_| !path.is_dir()) {
        Some(parent) if parent.as_os_str().is_empty() => ".".into(),
        Some(parent) => parent.into(),
        None => path.into(),
    }
}

impl Inputs {
    /// Reads the site folder, repository or single changelog at `path`.
    pub fn read(path: &Path) -> Result<Self> {
        fs::metadata(path).map_err(|error| {
            let remedy = "give a changelog file, or a folder that holds changelogs or a site.toml";
            Diagnostic::new(Code::Input, format!("cannot open it: {error}"), remedy)
                .in_file(path.display())
        })?;
        let root = Root::new(root_of(path))?;
        let mut inputs =
            Self { root: root.folder.clone(), name: root.project_name(), ..Self::default() };
        inputs.origins.push(root.folder.clone());

        let config_path = root.file(config::FILE_NAME);
        if config_path.exists() {
            let mut file = inputs.read_theme_file(config::FILE_NAME.into(), &config_path)?;
            file.text = decode::as_meant(file.text);
            inputs.config = Config::parse(&file.text, &file.shown_path)?;
            inputs.config_file = Some(file);
            inputs.origins.push(config_path);
            inputs.read_theme(&root)?;
        }
        docs::configure(&root, &mut inputs)?;
        let given = Some(path).filter(|path| !path.is_dir() && !path.ends_with(config::FILE_NAME));
        let (selection, git) = rayon::join(
            || select::select(&root, given, &mut inputs),
            || Git::read(&root.canonical),
        );
        inputs.git = git;
        let mut selection = selection?;
        foreign::claim_tagged(&mut selection, &inputs);
        let mut claims =
            if given.is_none() { fragments::claim(&root, &mut inputs) } else { BTreeMap::new() };
        let excluded = select::excluded(&inputs)?;
        claims.retain(|site_path, _| !excluded.cover(site_path));
        selection.retain(|(found, _)| !claims.contains_key(&found.site_path));
        budget::check_bytes(&selection, &root)?;
        let sources: Vec<_> = selection.into_par_iter().map(file::read_source).collect();
        let fragments = claims.into_iter().map(|(path, claim)| fragments::read(&root, path, claim));
        let mut read = Vec::new();
        for source in sources.into_iter().chain(fragments) {
            let (source, warning) = source?;
            inputs.warnings.extend(warning);
            read.push(source);
        }
        docs::complete(&root, &mut inputs, &mut read)?;
        inputs.sources = read.into_iter().map(Arc::new).collect();
        budget::check_lines(&inputs.sources, &root)?;
        Ok(inputs)
    }

    /// The names of the project's folder and of its remote, as slugs.
    pub fn project_slugs(&self) -> impl Iterator<Item = String> {
        let remote = self.git.remote.as_ref().map(|remote| remote.name());
        [&*self.name].into_iter().chain(remote).map(slug)
    }

    pub fn is_project(&self, name: &str) -> bool {
        self.project_slugs().any(|ours| ours == slug(name))
    }

    /// Whether there is a file or folder at a path from the top of the repository.
    pub fn is_in_repository(&self, path: &str) -> bool {
        let up = "../".repeat(self.git.prefix.split_terminator('/').count());
        !path.starts_with("..") && self.root.join(up).join(path).exists()
    }

    pub fn past(&self) -> Option<Past<'_>> {
        Past::of(&self.root)
    }

    pub fn shown_path(&self, site_path: &str) -> String {
        decode::shown(&self.root.join(site_path))
    }

    /// A hash of all that the site's data is made from. It is the same wherever the files lie.
    pub fn content_hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        (env!("CARGO_PKG_VERSION"), &self.config.base_url, &self.git).hash(&mut hasher);
        self.sources.iter().for_each(|source| source.hash.hash(&mut hasher));
        self.docs_hashes.iter().for_each(|hash| hash.hash(&mut hasher));
        for file in self.config_file.iter().chain(&self.templates) {
            (&file.name, &file.text).hash(&mut hasher);
        }
        hasher.finish()
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let (mut stylesheets, mut rest) = (Xxh3::new(), Xxh3::new());
        (self.content_hash(), self.warnings.len()).hash(&mut rest);
        // They may make the newest release a draft.
        let packages = self.sources.iter().map(|source| names::package_folder(&source.path));
        for package in packages.collect::<BTreeSet<_>>() {
            let stated = self.manifests.versions_in(&package, &self.root);
            stated.iter().for_each(|version| version.as_str().hash(&mut rest));
        }
        let is_stylesheet = |name: &str| names::has_extension(name, &["css"]);
        for file in &self.code {
            (&file.name, &file.text).hash(if is_stylesheet(&file.name) {
                &mut stylesheets
            } else {
                &mut rest
            });
        }
        for asset in self.assets.iter().chain(&self.attachments).filter(|a| !is_stylesheet(&a.path))
        {
            let stamp =
                fs::metadata(&asset.file).ok().map(|file| (file.len(), file.modified().ok()));
            (&asset.site_path, stamp).hash(&mut rest);
        }
        Fingerprint { stylesheets: stylesheets.finish(), rest: rest.finish() }
    }

    /// The folders in which a change would make the next reading differ.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let places = self.origins.iter().chain(&self.visited);
        // A file may be a link, and then the file it leads to counts as well.
        let spellings = places.flat_map(|place| {
            [Some(place.clone()), fs::read_link(place).and_then(|_| fs::canonicalize(place)).ok()]
        });
        spellings.flatten().map(|place| root_of(&place)).collect()
    }

    /// The folder that a key of site.toml names, if it is there. Only a named one has to be.
    fn folder(&mut self, root: &Root, setting: &Folder, usual: &str) -> Result<Option<String>> {
        let name = match setting {
            Folder::Off => return Ok(None),
            Folder::Usual if !root.file(usual).is_dir() => return Ok(None),
            Folder::Usual => usual,
            Folder::Named(name) => name,
        };
        self.named_in_config(root, name).map(Some)
    }

    /// Checks a path that site.toml gives, and spells it as a site path.
    fn named_in_config(&mut self, root: &Root, name: &str) -> Result<String> {
        if !root.file(name).exists() {
            let remedy = "create it, or correct the name, which is relative to site.toml";
            return Err(self.config_error(name, "does not exist", remedy));
        }
        self.origins.push(root.file(name));
        let names = name.split(['/', '\\']).filter(|name| !matches!(*name, "" | "."));
        Ok(names.collect::<Vec<_>>().join("/"))
    }

    /// A problem with a value of site.toml, at the line that has it.
    fn config_error(&self, value: &str, problem: &str, remedy: &str) -> Diagnostic {
        let problem = Diagnostic::new(Code::Config, format!("`{value}` {problem}"), remedy);
        let Some(file) = &self.config_file else { return problem };
        let offset = file.text.find(&format!("\"{value}\"")).or(file.text.find(value));
        problem.in_file(&file.shown_path).at_line(config::line_of(&file.text, offset.unwrap_or(0)))
    }

    fn read_theme(&mut self, root: &Root) -> Result<()> {
        if let Some(folder) = self.folder(root, &self.config.templates.clone(), "templates")? {
            for found in walk::files(root, &folder, walk::Scope::Theme, self)? {
                if names::has_extension(&found.path, &["html", "xml", "svg", "toml"]) {
                    let template = self.read_theme_file(found.path, &found.file)?;
                    self.templates.push(template);
                }
            }
        }
        if let Some(folder) = self.folder(root, &self.config.assets.clone(), "static")? {
            for found in walk::files(root, &folder, walk::Scope::Theme, self)? {
                if names::has_extension(&found.path, &["css", "js"]) {
                    let file = self.read_theme_file(found.path.clone(), &found.file)?;
                    self.code.push(file);
                }
                self.assets.push(Asset::new(found));
            }
        }
        Ok(())
    }

    fn read_theme_file(&mut self, name: String, file: &Path) -> Result<ThemeFile> {
        let (text, warning) = decode::read_verbatim(file)?;
        self.warnings.extend(warning);
        Ok(ThemeFile { name, shown_path: decode::shown(file), text })
    }
}
