//! An ordinary page, and the navigation that leads to it.

use super::Section;

#[derive(Debug, Default)]
pub struct Page {
    pub title: Option<String>,
    /// A shorter title, for the navigation.
    pub label: Option<String>,
    pub description: Option<String>,
    /// Its place among its neighbours: lower comes first.
    pub weight: Option<f64>,
    /// What Docusaurus calls it in sidebars and in URLs, if not after its file.
    pub id: Option<String>,
    pub slug: Option<String>,
    pub sections: Vec<Section>,
    /// What links can name on it, besides the headings of its sections.
    pub labels: Vec<Label>,
    /// The titles of its tabs, each with the anchor of the section that holds it.
    pub tabs: Vec<Label>,
    /// The pages that it names as those below it, with Sphinx's `toctree`.
    pub toctree: Vec<NavEntry>,
    /// Whether it asks for a list of the pages below it.
    pub lists_children: bool,
    pub unsupported: Vec<Unsupported>,
}

/// Markup that only another tool's code could show in full.
#[derive(Debug)]
pub struct Unsupported {
    /// As in "3 JSX components".
    pub kind: &'static str,
    pub name: String,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub name: String,
    /// Empty for the top of the page.
    pub anchor: String,
    /// The words of the heading that it names.
    pub title: Option<String>,
}

/// An entry of the navigation as a project writes it, before its page is looked up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NavEntry {
    pub title: Option<String>,
    pub target: NavTarget,
    pub children: Vec<NavEntry>,
    /// Whether it is a caption over its children, which start unfolded.
    pub is_part: bool,
    /// The path of the list of its children that Docusaurus would generate.
    pub slug: Option<String>,
}

/// Paths are from the content folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum NavTarget {
    #[default]
    Nothing,
    /// A page or folder by its path, with or without its extension, or by its id.
    Page(String),
    /// A string in code that makes entries. It counts only if it names a page.
    Guess(String),
    /// The pages in a folder that the navigation does not name one by one.
    Rest(String),
    Url(String),
}

impl NavEntry {
    pub fn section(title: Option<String>, children: Vec<Self>) -> Self {
        Self { title, children, ..Self::default() }
    }
}

impl NavTarget {
    /// What a path, pattern or URL means that is written in `folder`.
    pub fn written(folder: &str, text: &str) -> Self {
        if text.contains("://") || text.starts_with("mailto:") {
            return Self::Url(text.to_owned());
        }
        let text = text.split('#').next().unwrap_or(text);
        let path = match text.strip_prefix('/') {
            Some(path) => path.to_owned(),
            None => format!("{folder}/{text}"),
        };
        match path.split_once('*') {
            _ if text.is_empty() => Self::Nothing,
            Some((start, _)) => Self::Rest(start.rsplit_once('/').unwrap_or_default().0.into()),
            None => Self::Page(path),
        }
    }
}
