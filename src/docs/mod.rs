//! What the configuration of MkDocs, mdBook, Docusaurus or Sphinx says of a project's docs.
//!
//! It is only ever read as data. Paths here have `/` between their names.

mod docusaurus;
pub mod fence;
mod literal;
pub mod markup;
mod mdbook;
mod mkdocs;
pub mod sphinx;
mod value;

use std::collections::BTreeMap;

pub use value::Value;

use crate::{
    config::{DocsConfig, Tool, line_of},
    diagnostic::{Code, Diagnostic},
    model::{NavEntry, NavTarget},
    path,
    url::{Address, encode_path},
};

/// How another tool would build the docs.
#[derive(Debug, Default)]
pub struct Setup {
    pub title: Option<String>,
    pub description: Option<String>,
    /// Where the other tool's site is published, with a slash at its end.
    pub url: Option<String>,
    /// The docs' path below that, such as `docs`.
    pub route: String,
    /// The folder of the pages. This and the next three are from the site's root.
    pub folder: String,
    /// The favicon, which unlike a logo is made to be seen on any background.
    pub icon: Option<String>,
    /// The folders that hold what a link from the root may mean, as `/img/logo.png` does.
    pub static_folders: Vec<String>,
    /// The folders in which includes are looked for.
    pub include_folders: Vec<String>,
    /// The files that are included at the end of every page.
    pub appended: Vec<String>,
    /// The text that `{{ name }}` stands for, as far as the configuration states it.
    pub variables: BTreeMap<String, String>,
    /// Whether Jinja reads the pages, their code too.
    pub uses_jinja: bool,
    /// The old names of pages, each with the name that it has now.
    pub redirects: Vec<(String, String)>,
    /// What the tool does not publish, in .gitignore's syntax, from the folder of the pages.
    pub excluded: Vec<String>,
    /// Empty if the order is left to the pages.
    pub navigation: Vec<NavEntry>,
    /// The page whose `toctree` starts the navigation.
    pub root_page: Option<String>,
    /// By path from the folder of the pages.
    pub folders: BTreeMap<String, Folder>,
}

/// What a file such as `_category_.json` or `.pages` says of the folder that it lies in.
#[derive(Debug, Default)]
pub struct Folder {
    pub title: Option<String>,
    pub position: Option<f64>,
    /// The page that stands for it.
    pub page: Option<NavTarget>,
    pub slug: Option<String>,
    pub navigation: Vec<NavEntry>,
}

/// The project's files, by their paths from the site's root.
pub trait Files {
    /// `None` if there is no such file.
    fn read(&mut self, path: &str) -> Option<String>;
    fn warn(&mut self, path: &str, problem: Diagnostic);
}

impl Setup {
    pub fn read(config: &DocsConfig, files: &mut dyn Files) -> Self {
        let text = files.read(&config.path).unwrap_or_default();
        match config.tool {
            Tool::MkDocs => mkdocs::read(&config.path, &text, files),
            Tool::MdBook => mdbook::read(&config.path, &text, files),
            Tool::Docusaurus => docusaurus::read(&config.path, &text, files),
            Tool::Sphinx => sphinx::read(&config.path, &text),
        }
    }

    /// [`Self::url`], if it has a host.
    pub fn full_url(&self) -> Option<&str> {
        self.url.as_deref().filter(|url| url.starts_with("http"))
    }

    /// Where the other tool publishes a file, by its path in the folder of the pages.
    pub fn published_url(&self, file: &str, tool: Tool) -> Option<String> {
        let stem = file.strip_suffix(".md").or(file.strip_suffix(".mdx"));
        let page = stem.unwrap_or(file);
        let is_index = matches!(path::name_of(page), "index" | "README");
        let folder = if is_index { path::folder_of(page) } else { page };
        let path = match (tool, stem) {
            (Tool::Docusaurus, _) => path::join(&self.route, folder),
            (Tool::MkDocs, Some(_)) => Address::home().page(folder).as_str().to_owned(),
            (_, Some(stem)) => format!("{stem}.html"),
            (_, None) => file.to_owned(),
        };
        Some(format!("{}{}", self.full_url()?, encode_path(&path)))
    }

    /// Adds what the files in some folders of the pages say of them.
    pub fn read_folders<'a>(
        &mut self,
        tool: Option<Tool>,
        folders: impl Iterator<Item = &'a str>,
        files: &mut dyn Files,
    ) {
        for folder in folders {
            let place = path::join(&self.folder, folder);
            let found = match tool {
                Some(Tool::MkDocs) => mkdocs::folder(&place, folder, files),
                Some(Tool::Docusaurus) | None => docusaurus::folder(&place, folder, files),
                Some(Tool::MdBook | Tool::Sphinx) => None,
            };
            self.folders.extend(found.map(|found| (folder.to_owned(), found)));
        }
    }
}

/// A YAML or JSON file as a value. One that cannot be read is warned of, and says nothing.
fn read_yaml(path: &str, text: &str, files: &mut dyn Files) -> Value {
    Value::from_yaml(text).unwrap_or_else(|(line, problem)| {
        files.warn(path, unreadable(&problem).at_line(line));
        Value::Nothing
    })
}

/// As [`read_yaml`], for TOML.
fn read_toml(path: &str, text: &str, files: &mut dyn Files) -> Value {
    toml::from_str(text).unwrap_or_else(|error| {
        let line = error.span().map_or(1, |span| line_of(text, span.start));
        files.warn(path, unreadable(error.message()).at_line(line));
        Value::Nothing
    })
}

/// Each text of one line in a value, by its name with dots.
fn add_variables(name: &str, value: &Value, variables: &mut BTreeMap<String, String>) {
    variables
        .extend(value.words().filter(|text| !text.contains('\n')).map(|text| (name.into(), text)));
    for (key, value) in value.pairs() {
        add_variables(format!("{name}.{key}").trim_start_matches('.'), value, variables);
    }
}

fn unreadable(problem: &str) -> Diagnostic {
    let remedy = "correct it; until then the pages are ordered by their names and titles";
    Diagnostic::new(Code::Navigation, format!("cannot read it: {problem}"), remedy)
}

/// A site's address with a slash at its end, if it is one.
fn site_url(url: Option<&str>) -> Option<String> {
    let url = url.filter(|url| url.starts_with("http") || url.starts_with('/'))?;
    Some(format!("{}/", url.trim_end_matches('/')))
}

#[cfg(test)]
mod tests;
