//! The pages' addresses, and every name by which a link or a navigation file can ask for a file.

use rustc_hash::{FxHashMap, FxHashSet};

use super::node::Node;
use crate::{
    config::Tool,
    content::{Inputs, names},
    format,
    history::{File, FileId, History},
    markdown::github_anchor,
    model::{Label, Section},
    path,
    url::Address,
};

#[derive(Default)]
pub struct Catalog {
    /// Paths are from the content folder.
    by_name: FxHashMap<String, FileId>,
    /// The path that each page has in its own tool's URLs.
    their_paths: FxHashMap<FileId, String>,
    /// The path of each page's address: a folder's, for the page that stands for one.
    pub places: FxHashMap<FileId, String>,
    /// The pages that only include a changelog, each with that changelog.
    pub stubs: FxHashMap<FileId, FileId>,
    /// By their names in lower case, each with its page.
    labels: FxHashMap<String, (FileId, Label)>,
    folders: FxHashSet<String>,
    /// The changelog nearest the top of the project.
    changelog: Option<FileId>,
}

impl Catalog {
    pub fn new<'a>(history: &'a History, inputs: &Inputs) -> Self {
        let in_content = |(id, file): (FileId, &'a File)| {
            let below = path::below(&inputs.docs.folder, &file.source.site_path);
            Some((id, file, file.page().map(|_| &*file.source.path).or(below)?))
        };
        let mut files: Vec<_> = history.files.with_ids().filter_map(in_content).collect();
        // Markdown had its addresses before other formats were pages, and README.md before it stood for a folder.
        files.sort_by_key(|(_, file, _)| (is_newcomer(file), is_readme(file)));
        let mut catalog = Self::default();
        for &(id, file, name) in &files {
            catalog.name(name, id);
            catalog.name(format::without_extension(name), id);
            catalog.folders.insert(path::folder_of(name).to_owned());
            for label in file.page().iter().flat_map(|page| &page.labels) {
                catalog.add_label(id, label.clone());
            }
            catalog.stubs.extend(changelog_of_stub(file, history).map(|changelog| (id, changelog)));
        }
        let tool = inputs.config.docs_tool();
        let mut taken = FxHashSet::default();
        for &(id, file, name) in &files {
            let (own, folder) = (format::without_extension(name), path::folder_of(name));
            let stands_for_folder =
                is_readme(file) || file.source.stem().eq_ignore_ascii_case("index");
            let usual = if stands_for_folder { folder } else { own };
            if stands_for_folder {
                catalog.name(folder, id);
                catalog.name(&path::join(folder, "index"), id);
            }
            let theirs = match file.page().filter(|_| tool == Some(Tool::Docusaurus)) {
                Some(_) => catalog.name_as_docusaurus(id, file, stands_for_folder),
                None => usual.to_owned(),
            };
            catalog.their_paths.insert(id, theirs);
            if tool == Some(Tool::MkDocs) {
                catalog.label_headings(id, file);
            }
            if file.page().is_some() {
                // Two Markdown files of one address are a mistake, unless another tool takes both.
                let may_move = tool.is_some() || is_readme(file) || is_newcomer(file);
                let places = [usual.to_owned(), own.to_owned()]
                    .into_iter()
                    .chain((2..).map(|n| format!("{own}-{n}")));
                let mut places =
                    places.filter(|place| taken.insert(place.to_lowercase()) || !may_move);
                catalog.places.extend(places.next().map(|place| (id, place)));
            }
        }
        for (old, new) in &inputs.docs.redirects {
            let new = new.split('#').next().unwrap_or(new);
            if let Some(file) = catalog.at_root(new, &inputs.docs.route) {
                let old = path::join("", old);
                let old = path::below(&inputs.docs.route, &old).unwrap_or(&old);
                catalog.name(bare(old), file);
            }
        }
        let has_releases = |file: &File| file.changelog().is_some_and(|it| !it.releases.is_empty());
        let changelogs =
            history.files.with_ids().filter(|(_, file)| tool.is_some() && has_releases(file));
        catalog.changelog =
            changelogs.min_by_key(|(_, file)| file.source.site_path.len()).map(|(id, _)| id);
        catalog
    }

    fn add_label(&mut self, file: FileId, label: Label) {
        self.labels.entry(label.name.to_lowercase()).or_insert((file, label));
    }

    /// With MkDocs' autorefs, any page can name a heading by its anchor.
    fn label_headings(&mut self, id: FileId, file: &File) {
        let sections = file.page().into_iter().flat_map(|page| &page.sections);
        for heading in sections.flat_map(|section| &section.heading) {
            let (name, anchor) = (heading.source_anchor.clone(), heading.anchor.clone());
            self.add_label(id, Label { name, anchor, title: Some(heading.text.clone()) });
        }
    }

    /// Docusaurus generates a page for a section. Links to that lead to the section's first page.
    pub fn name_sections(&mut self, nodes: &[Node]) {
        for node in nodes.iter().filter(|node| !node.children.is_empty()) {
            let usual =
                node.title.as_ref().map(|title| format!("category/{}", github_anchor(title)));
            if let Some((name, file)) = node.slug.clone().or(usual).zip(node.first_file()) {
                self.name(&path::join("", &name), file);
            }
            self.name_sections(&node.children);
        }
    }

    fn name(&mut self, name: &str, file: FileId) {
        self.by_name.entry(name.to_owned()).or_insert(file);
    }

    /// Docusaurus drops number prefixes, and lets front matter name a page. Returns its URL's path.
    fn name_as_docusaurus(&mut self, id: FileId, file: &File, stands_for_folder: bool) -> String {
        let folders = path::folder_of(&file.source.path).split('/').map(path::unnumbered);
        let folder = folders.collect::<Vec<_>>().join("/");
        let stem = path::unnumbered(file.source.stem());
        let page = file.page();
        let name = path::join(&folder, page.and_then(|page| page.id.as_deref()).unwrap_or(stem));
        let url = match page.and_then(|page| page.slug.as_deref()) {
            Some(slug) => path::join(if slug.starts_with('/') { "" } else { &folder }, slug),
            None if stands_for_folder || stem.eq_ignore_ascii_case(path::name_of(&folder)) => {
                folder
            }
            None => name.clone(),
        };
        self.name(&name, id);
        self.name(&url, id);
        url
    }

    /// The file with a path, an id or a URL's path, from the content folder.
    pub fn find(&self, name: &str) -> Option<FileId> {
        let name = path::join("", name);
        let found = self.by_name.get(&name).or_else(|| self.by_name.get(bare(&name)));
        found.map(|file| *self.stubs.get(file).unwrap_or(file))
    }

    /// As [`Self::find`], for a link in `from`. Tools start a link from the file, from the page's
    /// URL or from the docs' root, and `root` is the path of that root in their URLs.
    pub fn follow(&self, from: FileId, folder: &str, link: &str, root: &str) -> Option<FileId> {
        if link.starts_with('/') {
            return self.at_root(link, root);
        }
        let url = self.their_paths.get(&from)?;
        let starts = [folder, url, path::folder_of(url), ""];
        starts.iter().find_map(|start| self.find(&path::join(start, link))).or_else(|| {
            // A link may leave the docs and come back, as `../docs/page` does.
            let path = path::join(&path::join(root, path::folder_of(url)), link);
            // A browser stops at the top of a site, but a path to a file goes on.
            self.at_root(
                if bare(link) == link { path.trim_start_matches("../") } else { &path },
                root,
            )
        })
    }

    /// The file at a path from the top of their site, or from any level down to `root`.
    pub fn at_root(&self, link: &str, root: &str) -> Option<FileId> {
        let link = path::join("", link);
        let tails = root.match_indices('/').map(|(at, _)| &root[at + 1..]);
        let mut rests =
            [root].into_iter().chain(tails).chain([""]).filter_map(|root| path::below(root, &link));
        rests.find_map(|rest| self.find(rest))
    }

    pub fn their_path(&self, file: FileId) -> Option<&str> {
        self.their_paths.get(&file).map(String::as_str)
    }

    /// A member such as `kettle.Pot.boil` is found where its class or module is documented.
    pub fn label(&self, name: &str) -> Option<(FileId, &Label)> {
        let name = name.to_lowercase();
        let owners = name.rmatch_indices('.').map(|(at, _)| &name[..at]);
        let is_reference = |(_, label): &&(FileId, Label)| label.name.contains('.');
        let of_owners = owners.filter_map(|owner| self.labels.get(owner).filter(is_reference));
        let (file, label) = self.labels.get(&name).into_iter().chain(of_owners).next()?;
        Some((*file, label))
    }

    pub fn has_folder(&self, folder: &str) -> bool {
        self.folders.contains(folder)
    }

    /// Many projects copy their changelog into the docs just before they build them.
    pub fn copied_changelog(&self, missing_page: &str) -> Option<FileId> {
        self.changelog.filter(|_| names::is_changelog_name(bare(path::name_of(missing_page))))
    }

    pub fn address(&self, file: FileId) -> Address {
        Address::home().page(self.places.get(&file).map_or("", String::as_str))
    }
}

fn bare(name: &str) -> &str {
    name.strip_suffix(".html").unwrap_or(format::without_extension(name))
}

pub fn is_readme(file: &File) -> bool {
    file.source.stem().eq_ignore_ascii_case("readme")
}

fn is_newcomer(file: &File) -> bool {
    !names::has_extension(&file.source.path, &["md", "markdown"])
}

/// The changelog that a page includes, if the page has no words of its own.
fn changelog_of_stub(file: &File, history: &History) -> Option<FileId> {
    let included = file.source.spliced.as_ref()?.changelog.as_ref()?;
    let mut prose = file.page()?.sections.iter().flat_map(Section::prose);
    prose.all(|prose| prose.text.is_empty()).then_some(())?;
    history
        .files
        .find_id(|other| other.source.site_path == *included && other.changelog().is_some())
}
