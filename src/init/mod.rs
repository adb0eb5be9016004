//! The files that `init` starts a site with. None ever replaces a file that is there.

pub mod docs;
mod site_toml;
pub mod workflow;

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use self::{docs::Docs, site_toml::Findings};
use crate::{
    config,
    content::{
        self, FoundAs, Source,
        names::{Name, Says},
    },
    diagnostic::{Code, Diagnostic, Result},
    format,
    pipeline::{Pipeline, Request},
    site::Site,
};

const STARTER_CHANGELOG: &str = "CHANGELOG.md";

pub struct NewFile {
    path: PathBuf,
    text: String,
}

impl NewFile {
    fn new(path: PathBuf, text: impl Into<String>) -> Self {
        Self { path, text: text.into() }
    }

    pub fn shown_path(&self) -> String {
        content::shown(&self.path)
    }

    /// Writes the file unless its name is taken, and returns whether it did.
    pub fn create(&self) -> Result<bool> {
        self.path.parent().map_or(Ok(()), make_folder)?;
        match File::create_new(&self.path).and_then(|mut file| file.write_all(self.text.as_bytes()))
        {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
            Err(error) => Err(cannot_create(&self.path, &error)),
        }
    }
}

/// The site's folder: `path`, made if need be, or the folder of the file that `path` is.
pub fn make_root(path: &Path) -> Result<PathBuf> {
    // A changelog's name that is mistyped should be reported, and not become a folder.
    if !path.exists() && !format::is_markdown(&path.to_string_lossy()) {
        make_folder(path)?;
    }
    Ok(content::root_of(path))
}

/// A site.toml for what is at `path`, with the docs that it names. Where there is nothing, a starter site.
pub fn site_files(
    path: &Path,
    root: &Path,
    from_releases: bool,
) -> Result<(Vec<NewFile>, Option<Docs>)> {
    let config_file = root.join(config::FILE_NAME);
    if config_file.exists() {
        return Ok((vec![NewFile::new(config_file, "")], None));
    }
    let mut pipeline = Pipeline::new(Request { path: path.into(), base_url: None });
    let inputs = pipeline.read()?;
    let (title, repository) = (inputs.name.clone(), inputs.git.remote.clone());
    let mut findings = Findings { title, repository, ..Findings::default() };
    match pipeline.site(inputs) {
        Ok(site) => findings = findings_in(&site),
        Err(error) if error.code == Code::NothingToPublish && path.is_dir() => {}
        Err(error) => return Err(error),
    }

    let is_in_content = |changelog: &String| changelog.starts_with("content/");
    let is_ours = |folder| folder == "content" && findings.changelogs.iter().any(is_in_content);
    let docs = path.is_dir().then(|| docs::find(root)).flatten();
    let docs = docs.filter(|docs| docs.config.is_some() || !is_ours("content"));
    let foreign: Vec<&str> = ["content", "templates", "static"]
        .into_iter()
        .filter(|&folder| root.join(folder).exists() && !is_ours(folder))
        .filter(|&folder| folder != "content" || docs.is_none())
        .collect();

    let mut files = Vec::new();
    if findings.changelogs.is_empty() && from_releases {
        findings.changelogs.push(content::names::SAVED_RELEASES.into());
    } else if findings.changelogs.is_empty() && docs.is_none() {
        findings.changelogs.push(STARTER_CHANGELOG.into());
        files
            .push(NewFile::new(root.join(STARTER_CHANGELOG), include_str!("starter-changelog.md")));
        if !foreign.contains(&"content") {
            files.push(NewFile::new(
                root.join("content").join("index.md"),
                include_str!("starter-index.md"),
            ));
        }
    }
    files.push(NewFile::new(config_file, site_toml::text(&findings, docs.as_ref(), &foreign)));
    Ok((files, docs))
}

/// Whether the site.toml at `root` lists its changelogs, and the saved releases are not among them.
pub fn leaves_out_releases(root: &Path) -> bool {
    let text = content::read_text(&root.join(config::FILE_NAME)).map(|(text, _)| text);
    let config = text.and_then(|text| config::Config::parse(&text, config::FILE_NAME));
    let listed = config.ok().and_then(|config| config.changelogs);
    listed.is_some_and(|names| {
        !names.iter().any(|name| name.ends_with(content::names::SAVED_RELEASES))
    })
}

fn findings_in(site: &Site) -> Findings {
    let files = site.history.files.iter().filter(|file| file.changelog().is_some());
    let changelogs: Vec<&Source> = files.map(|file| &*file.source).collect();
    Findings {
        title: site.history.name.clone(),
        repository: site.history.repository.clone(),
        must_be_listed: changelogs.iter().any(|source| {
            source.found_as == FoundAs::Given
                || source.found_as == FoundAs::Loose
                    && !source.path.contains('/')
                    && Name::of(source.stem()).says == Says::Nothing
        }),
        changelogs: changelogs.iter().map(|source| source.site_path.clone()).collect(),
    }
}

fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| cannot_create(path, &error))
}

fn cannot_create(path: &Path, error: &io::Error) -> Diagnostic {
    let remedy = "check that you may write there, and that no file is in the way";
    Diagnostic::new(Code::Output, format!("cannot create it: {error}"), remedy)
        .in_file(content::shown(path))
}
