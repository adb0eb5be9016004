//! The ordinary pages, as a tree in the order of the navigation.

use std::collections::BTreeMap;

use crate::{
    history::{FileId, History},
    url::Address,
};

/// A page, or a folder that has no `index.md`.
pub struct PageEntry {
    pub file: Option<FileId>,
    pub address: Address,
    pub title: String,
    /// How many folders it lies in.
    pub depth: usize,
}

#[derive(Default)]
struct Node {
    /// More than one is a collision, which the route table reports.
    files: Vec<FileId>,
    children: BTreeMap<String, Node>,
}

pub struct Pages {
    /// The root's `index.md`, which introduces the home page.
    pub introduction: Option<FileId>,
    /// All others, each folder before what it holds.
    pub entries: Vec<PageEntry>,
}

impl Pages {
    pub fn new(history: &History) -> Self {
        let mut root = Node::default();
        for (id, file) in history.files.with_ids().filter(|(_, file)| file.page().is_some()) {
            let mut names: Vec<&str> = file.source.path.split('/').collect();
            names.pop();
            names.extend(
                Some(file.source.stem()).filter(|stem| !stem.eq_ignore_ascii_case("index")),
            );
            let node = names
                .into_iter()
                .fold(&mut root, |node, name| node.children.entry(name.to_owned()).or_default());
            node.files.push(id);
        }
        let mut entries = Vec::new();
        flatten(history, &root, &Address::home(), 0, &mut entries);
        Self { introduction: root.files.first().copied(), entries }
    }

    /// `None` for the introduction, and for a file that is no page.
    pub fn of_file(&self, file: FileId) -> Option<&PageEntry> {
        self.entries.iter().find(|page| page.file == Some(file))
    }
}

fn flatten(
    history: &History,
    node: &Node,
    address: &Address,
    depth: usize,
    entries: &mut Vec<PageEntry>,
) {
    let page = |node: &Node| history.files[*node.files.first()?].page();
    let mut children: Vec<_> = node
        .children
        .iter()
        .map(|(name, child)| {
            let title =
                page(child).and_then(|page| page.title.clone()).unwrap_or_else(|| title_of(name));
            (page(child).and_then(|page| page.weight).unwrap_or(i64::MAX), title, name, child)
        })
        .collect();
    children.sort_by_cached_key(|(weight, title, ..)| (*weight, title.to_lowercase()));
    for (_, title, name, child) in children {
        let address = address.clone().page(name);
        let files =
            child.files.iter().copied().map(Some).chain(child.files.is_empty().then_some(None));
        entries.extend(files.map(|file| PageEntry {
            file,
            address: address.clone(),
            title: title.clone(),
            depth,
        }));
        flatten(history, child, &address, depth + 1, entries);
    }
}

/// `getting-started` as "Getting started".
fn title_of(name: &str) -> String {
    let mut letters = name.chars().map(|c| if matches!(c, '-' | '_') { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
