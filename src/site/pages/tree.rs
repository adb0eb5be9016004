//! Arranges the pages: as the project's navigation lists them, and else by their folders.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::{catalog::Catalog, node::Node};
use crate::{
    config::Tool,
    docs::Setup,
    history::{FileId, History},
    model::{NavEntry, NavTarget, Page},
    path,
};

/// A `toctree` deeper than this is not followed, and its pages come last.
const MOST_LEVELS: usize = 20;

/// What lies directly in a folder, by name. A page and a folder of one name are one entry.
type Listing<'a> = BTreeMap<&'a str, Vec<FileId>>;

pub struct Arranger<'a> {
    history: &'a History,
    docs: &'a Setup,
    tool: Option<Tool>,
    catalog: &'a Catalog,
    folders: BTreeMap<&'a str, Listing<'a>>,
    /// The files that the navigation names, and those that are in the tree so far.
    named: FxHashSet<FileId>,
    placed: FxHashSet<FileId>,
    /// The folders whose own navigation has been followed.
    followed: FxHashSet<String>,
    /// What the navigation names and the site lacks.
    pub missing: BTreeSet<String>,
}

impl<'a> Arranger<'a> {
    pub fn new(
        history: &'a History,
        docs: &'a Setup,
        tool: Option<Tool>,
        catalog: &'a Catalog,
    ) -> Self {
        let mut folders: BTreeMap<&str, Listing> = BTreeMap::new();
        for (file, mut place) in
            history.files.ids().filter_map(|id| Some((id, catalog.places.get(&id)?.as_str())))
        {
            let mut file = Some(file);
            while !place.is_empty() {
                let listing = folders.entry(path::folder_of(place)).or_default();
                listing.entry(path::name_of(place)).or_default().extend(file.take());
                place = path::folder_of(place);
            }
        }
        let (named, placed, followed, missing) = Default::default();
        let mut arranger =
            Self { history, docs, tool, catalog, folders, named, placed, followed, missing };
        let of_pages = history.files.iter().filter_map(|file| Some(&file.page()?.toctree));
        let of_folders = docs.folders.values().map(|folder| &folder.navigation);
        of_pages
            .chain(of_folders)
            .chain([&docs.navigation])
            .for_each(|entries| arranger.note(entries));
        arranger
    }

    fn note(&mut self, entries: &[NavEntry]) {
        for entry in entries {
            if let NavTarget::Page(name) | NavTarget::Guess(name) = &entry.target
                && !self.is_folder(name)
            {
                self.named.extend(self.catalog.find(name));
            }
            self.note(&entry.children);
        }
    }

    /// Whether a name means a whole folder, as it can with the plugins of MkDocs.
    fn is_folder(&self, name: &str) -> bool {
        self.tool == Some(Tool::MkDocs) && self.folders.contains_key(&*path::join("", name))
    }

    fn page(&self, file: FileId) -> Option<&'a Page> {
        self.history.files[file].page()
    }

    /// The tree, and the pages that the project's navigation leaves out.
    pub fn arrange(&mut self, introduction: Option<FileId>) -> (Vec<Node>, Vec<Node>) {
        let root =
            self.docs.root_page.as_ref().and_then(|name| self.catalog.find(name)).or(introduction);
        let toctree = root.and_then(|file| self.page(file)).map_or(&[][..], |page| &page.toctree);
        let mut nodes = Vec::new();
        if !self.docs.navigation.is_empty() {
            nodes = self.listed(&self.docs.navigation, 0);
        } else if !toctree.is_empty() {
            self.placed.extend(root);
            nodes.push(Node { file: root, ..Node::default() });
            nodes.extend(self.listed(toctree, 0));
        }
        if !nodes.iter().any(|node| node.file.is_some() || !node.children.is_empty()) {
            nodes = self.in_folder("", 0);
        }
        self.named.clear();
        self.placed.extend(introduction);
        (nodes, self.rest_of("", MOST_LEVELS))
    }

    fn listed(&mut self, entries: &[NavEntry], level: usize) -> Vec<Node> {
        let mut nodes = Vec::new();
        for entry in entries {
            let mut node = match &entry.target {
                NavTarget::Rest(folder) => {
                    nodes.extend(self.with_index(&path::join("", folder), level));
                    continue;
                }
                NavTarget::Page(name) if self.is_folder(name) => {
                    let place = path::join("", name);
                    let index = self.catalog.find(&place).filter(|file| !self.named.contains(file));
                    self.entry_at(&place, index, level).unwrap_or_default()
                }
                NavTarget::Page(name) => {
                    match self.catalog.find(name).or_else(|| self.catalog.copied_changelog(name)) {
                        Some(file) => self.of_file(file, level),
                        None => self.of_missing(path::join("", name)),
                    }
                }
                NavTarget::Guess(name) => match self.catalog.find(name) {
                    Some(file) if !self.placed.contains(&file) => self.of_file(file, level),
                    _ => continue,
                },
                NavTarget::Url(url) => Node { url: Some(url.clone()), ..Node::default() },
                NavTarget::Nothing => Node::default(),
            };
            node.children.extend(self.listed(&entry.children, level + 1));
            (node.title, node.is_part) = (entry.title.clone().or(node.title), entry.is_part);
            node.slug = entry.slug.clone();
            // A category of Docusaurus' sidebars names its own page, if it has one.
            if self.tool != Some(Tool::Docusaurus) {
                self.lift_index(&mut node);
            }
            // mdBook lists a chapter that is still to be written without a link.
            let is_announced = self.tool == Some(Tool::MdBook)
                && entry.target == NavTarget::Nothing
                && !entry.is_part;
            match (node.file.is_some() || node.url.is_some(), &node.title) {
                (false, None) => nodes.append(&mut node.children),
                (false, Some(_)) if node.children.is_empty() && !is_announced => {}
                _ => nodes.push(node),
            }
        }
        nodes
    }

    /// A section that starts with a folder's untitled index.md takes it as its own page.
    fn lift_index(&self, node: &mut Node) {
        let is_index = |first: &Node| {
            let stem = first.file.map(|file| self.history.files[file].source.stem().to_lowercase());
            first.title.is_none()
                && first.children.is_empty()
                && matches!(stem.as_deref(), Some("index" | "readme"))
        };
        if node.file.is_none() && !node.is_part && node.children.first().is_some_and(is_index) {
            node.file = node.children.remove(0).file;
        }
    }

    fn of_file(&mut self, file: FileId, level: usize) -> Node {
        let is_first = self.placed.insert(file);
        let page = self.page(file).filter(|_| is_first && level < MOST_LEVELS);
        let children = page.map(|page| self.listed(&page.toctree, level + 1)).unwrap_or_default();
        Node { file: Some(file), children, ..Node::default() }
    }

    /// A page that may be generated leads to the project's own site.
    fn of_missing(&mut self, page: String) -> Node {
        let url = self.tool.and_then(|tool| self.docs.published_url(&page, tool));
        let stem = page.trim_end_matches(".md").trim_end_matches("/index");
        let title = url.as_ref().map(|_| path::title_of(path::name_of(stem)));
        self.missing.insert(page);
        Node { url, title, ..Node::default() }
    }

    fn is_free(&self, file: FileId) -> bool {
        !self.named.contains(&file) && !self.placed.contains(&file)
    }

    /// What is left of a folder, after the page that stands for it.
    fn with_index(&mut self, folder: &str, level: usize) -> Vec<Node> {
        let index =
            self.catalog.find(folder).filter(|&file| self.is_free(file) && self.tool.is_some());
        let is_at =
            |file: &FileId| self.catalog.places.get(file).is_some_and(|place| place == folder);
        let first = index.filter(is_at).map(|file| self.of_file(file, level));
        first.into_iter().chain(self.rest_of(folder, level)).collect()
    }

    /// A folder's entries, in the order of its own navigation file if it has one.
    fn in_folder(&mut self, folder: &str, level: usize) -> Vec<Node> {
        match self.docs.folders.get(folder).filter(|own| !own.navigation.is_empty()) {
            Some(own) if self.followed.insert(folder.to_owned()) => {
                self.listed(&own.navigation, level)
            }
            _ => self.with_index(folder, level),
        }
    }

    /// The pages in a folder that have no other place.
    fn rest_of(&mut self, folder: &str, level: usize) -> Vec<Node> {
        let listing = self.folders.get(folder).cloned().unwrap_or_default();
        let mut ranked = Vec::new();
        for (name, files) in listing {
            let place = path::join(folder, name);
            let files =
                files.into_iter().map(|file| *self.catalog.stubs.get(&file).unwrap_or(&file));
            let mut files: Vec<_> = files.filter(|&file| self.is_free(file)).map(Some).collect();
            files.resize(files.len().max(1), None);
            for node in files
                .into_iter()
                .filter_map(|file| self.entry_at(&place, file, level))
                .collect::<Vec<_>>()
            {
                let page = node.file.and_then(|file| self.page(file));
                let weight = self.docs.folders.get(&place).and_then(|own| own.position);
                let weight = weight.or(page.and_then(|page| page.weight));
                let weight = weight.or(path::numbered(name).map(|(number, _)| number.into()));
                let title = node.title.clone().or(page.and_then(|page| page.title.clone()));
                // Docs tools go by the names of files, and MkDocs puts folders last.
                let order = match self.tool {
                    None => (false, title.unwrap_or_else(|| path::title_of(name))),
                    Some(tool) => (tool == Tool::MkDocs && !node.children.is_empty(), name.into()),
                };
                ranked.push((weight.unwrap_or(f64::MAX), (order.0, order.1.to_lowercase()), node));
            }
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
        ranked.into_iter().map(|(.., node)| node).collect()
    }

    /// The entry for a page, a folder, or both. `None` if nothing is left there.
    fn entry_at(&mut self, place: &str, file: Option<FileId>, level: usize) -> Option<Node> {
        let own = self.docs.folders.get(place);
        let name = path::name_of(place);
        let linked = match own.and_then(|own| own.page.as_ref()) {
            Some(NavTarget::Page(name)) => self.catalog.find(name),
            _ if self.tool == Some(Tool::Docusaurus) => {
                self.catalog.find(&path::join(place, path::unnumbered(name)))
            }
            _ => None,
        };
        let file = file.or(linked.filter(|&file| self.is_free(file)));
        let mut node = file.map(|file| self.of_file(file, level)).unwrap_or_default();
        if self.folders.contains_key(place) {
            node.children.extend(self.in_folder(place, level + 1));
        }
        self.lift_index(&mut node);
        node.title = own.and_then(|own| own.title.clone());
        node.slug = own.and_then(|own| own.slug.clone());
        if node.file.is_none() {
            node.title.get_or_insert_with(|| path::title_of(name));
        }
        (node.file.is_some() || !node.children.is_empty()).then_some(node)
    }
}
