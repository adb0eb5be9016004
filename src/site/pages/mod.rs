//! The ordinary pages: their addresses, and the tree that they are shown in.

mod catalog;
mod links;
mod mentions;
mod missing;
mod node;
mod tree;
mod warnings;

use std::{collections::BTreeSet, sync::OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

pub use links::anchor_on;
pub use warnings::warnings;

use self::{catalog::Catalog, node::Node, tree::Arranger};
use super::Route;
use crate::{
    content::Inputs,
    format,
    history::{FileId, History, ReleaseId},
    path,
    theme::Words,
    url::Address,
    word::Word,
};

/// An entry of the navigation.
pub struct PageEntry {
    /// The page whose place this is. Other entries are sections, or lead `elsewhere`.
    pub file: Option<FileId>,
    pub address: Address,
    pub elsewhere: Option<Elsewhere>,
    pub title: String,
    /// What the navigation calls it.
    pub label: String,
    /// How many entries enclose it.
    pub depth: usize,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// Whether it is a caption over its children, which start unfolded.
    pub is_part: bool,
}

pub enum Elsewhere {
    /// The introduction, a changelog, or a page that is listed twice.
    File(FileId),
    Url(String),
}

#[derive(Default)]
pub struct Pages {
    /// The root's `index.md`, which introduces the home page.
    pub introduction: Option<FileId>,
    /// The whole tree in reading order, each entry before those below it.
    pub entries: Vec<PageEntry>,
    pub top_level: Vec<usize>,
    /// Addresses that only lead to a file's page: a README's old one, or a stub's.
    pub redirects: Vec<(Address, FileId)>,
    /// What the project's navigation names and the site lacks.
    pub missing: BTreeSet<String>,
    places: FxHashMap<FileId, usize>,
    stubbed: FxHashSet<FileId>,
    catalog: Catalog,
    mentions: OnceLock<FxHashMap<FileId, Vec<ReleaseId>>>,
}

impl Pages {
    pub fn new(history: &History, inputs: &Inputs, words: &Words) -> Self {
        let mut catalog = Catalog::new(history, inputs);
        let is_at_home = |file: &FileId| {
            catalog.places.get(file).is_some_and(String::is_empty)
                && !catalog.stubs.contains_key(file)
        };
        let introduction = history.files.ids().find(is_at_home);
        let mut arranger =
            Arranger::new(history, &inputs.docs, inputs.config.docs_tool(), &catalog);
        let (mut nodes, unlisted) = arranger.arrange(introduction);
        if !unlisted.is_empty() {
            let title = Some(words.get(Word::DocsUnlisted).to_owned());
            nodes.push(Node { title, children: unlisted, ..Node::default() });
        }
        let missing = arranger.missing;
        catalog.name_sections(&nodes);
        let mut pages = Self { introduction, missing, catalog, ..Self::default() };
        pages.top_level = pages.add(nodes, None, history, words);
        for (id, file) in history.files.with_ids() {
            if let Some(&changelog) = pages.catalog.stubs.get(&id) {
                pages.redirects.push((pages.catalog.address(id), changelog));
                let is_whole = !history.files[changelog].source.stem().contains(char::is_numeric);
                pages.stubbed.extend(is_whole.then_some(changelog));
            } else if file.page().is_some() && catalog::is_readme(file) {
                let old = Address::home().page(format::without_extension(&file.source.path));
                pages.redirects.push((old, id));
            }
        }
        pages
    }

    /// Adds some nodes with all below them, and returns their places.
    fn add(
        &mut self,
        nodes: Vec<Node>,
        parent: Option<usize>,
        history: &History,
        words: &Words,
    ) -> Vec<usize> {
        let mut places = Vec::with_capacity(nodes.len());
        for node in nodes {
            let at = self.entries.len();
            let page = node.file.and_then(|file| history.files[file].page());
            let file = node.file.filter(|file| {
                page.is_some()
                    && node.file != self.introduction
                    && *self.places.entry(*file).or_insert(at) == at
            });
            let address = file.map(|file| self.catalog.address(file)).unwrap_or_default();
            let unnamed = || match node.file.map(|file| self.catalog.places.get(&file)) {
                Some(Some(place)) if place.is_empty() => words.get(Word::Home).to_owned(),
                Some(Some(place)) => path::title_of(path::name_of(place)),
                Some(None) => words.get(Word::Releases).to_owned(),
                None => node.url.clone().unwrap_or_default(),
            };
            let title = page
                .and_then(|page| page.title.clone())
                .or(node.title.clone())
                .unwrap_or_else(unnamed);
            let elsewhere = node.file.filter(|_| file.is_none()).map(Elsewhere::File);
            self.entries.push(PageEntry {
                file,
                address,
                elsewhere: elsewhere.or(node.url.map(Elsewhere::Url)),
                label: node
                    .title
                    .or(page.and_then(|page| page.label.clone()))
                    .unwrap_or(title.clone()),
                title,
                depth: parent.map_or(0, |parent| self.entries[parent].depth + 1),
                parent,
                children: Vec::new(),
                is_part: node.is_part,
            });
            self.entries[at].children = self.add(node.children, Some(at), history, words);
            places.push(at);
        }
        places
    }

    /// `None` for a changelog, and for the introduction.
    pub fn of_file(&self, file: FileId) -> Option<&PageEntry> {
        self.places.get(&file).map(|&at| &self.entries[at])
    }

    /// The file itself, or for a page that only includes a changelog, that changelog.
    pub fn stands_for(&self, file: FileId) -> FileId {
        *self.catalog.stubs.get(&file).unwrap_or(&file)
    }

    /// Whether a page presents a changelog as the project's releases, however few it has so far.
    pub fn has_stub(&self, changelog: FileId) -> bool {
        self.stubbed.contains(&changelog)
    }

    /// How many pages there are, besides the introduction.
    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// Moves each page that has the address of a generated one to below `docs/`. Returns whether any moved.
    pub fn move_aside(&mut self, routes: &[(Address, Route)]) -> bool {
        if self.places.is_empty() {
            return false;
        }
        let is_generated = |route: &Route| {
            !matches!(
                route,
                Route::Page(_) | Route::Asset(_) | Route::Attachment(_) | Route::Redirect(_)
            )
        };
        let key = |address: &Address| address.as_str().to_lowercase();
        let generated =
            routes.iter().filter(|(address, route)| address.is_page() && is_generated(route));
        let generated: FxHashSet<String> = generated.map(|(address, _)| key(address)).collect();
        let mut taken: FxHashSet<String> =
            self.entries.iter().map(|entry| key(&entry.address)).collect();
        let mut has_moved = false;
        for entry in self.entries.iter_mut().filter(|entry| entry.file.is_some()) {
            if generated.contains(&key(&entry.address)) {
                while !taken.insert(key(&entry.address)) {
                    entry.address = Address::of(format!("docs/{}", entry.address.as_str()));
                }
                has_moved = true;
            }
        }
        has_moved
    }
}
