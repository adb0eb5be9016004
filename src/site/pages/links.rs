//! Where links lead that were written for another docs tool.

use crate::{
    config::Tool,
    history::FileId,
    model::{Label, Page, Target},
    path,
    site::{Destination, Origin, anchors, links::Links},
    theme::Words,
    url::{BaseUrl, decode},
    word::Word,
};

impl Links<'_> {
    /// The path of the docs in their own tool's URLs, such as `project/docs`.
    pub(super) fn their_root(&self) -> String {
        let docs = &self.inputs.docs;
        let base = docs.url.as_deref().and_then(BaseUrl::parse).unwrap_or_default();
        path::join(base.path(), &docs.route)
    }

    /// The page or changelog that a link's path names, in any tool's way.
    pub(in crate::site) fn docs_file(&self, from: FileId, link: &str) -> Option<FileId> {
        let catalog = &self.pages.catalog;
        let source = &self.urls.history.files[from].source;
        let folder = path::below(&self.inputs.docs.folder, path::folder_of(&source.site_path));
        // Text that was written for the repository names its files from there.
        let in_repository = |start: &str| {
            catalog.find(path::below(&self.inputs.docs.folder, &path::join(start, link))?)
        };
        match link.strip_prefix("@site/") {
            Some(rest) => catalog.at_root(rest, &self.inputs.docs.folder),
            None => catalog
                .follow(from, folder.unwrap_or_default(), link, &self.their_root())
                .or_else(|| in_repository(path::folder_of(&source.site_path)))
                .or_else(|| self.included_folders(from).find_map(in_repository)),
        }
    }

    /// MkDocs publishes each page as a folder, so `./#anchor` can be on the page itself.
    pub(in crate::site) fn is_own_folder(&self, from: FileId, link: &str, anchor: &str) -> bool {
        let page = self.urls.history.files[from].page();
        matches!(link, "." | "./")
            && !anchor.is_empty()
            && self.inputs.config.docs_tool() == Some(Tool::MkDocs)
            && page.is_some_and(|page| anchor_on(page, anchor).is_some())
    }

    /// The links of a file that is included, or that a page is a symbolic link to, may still start from where it lies.
    fn included_folders(&self, file: FileId) -> impl Iterator<Item = &str> {
        const MOST_FILES: usize = 10;
        let source = &self.urls.history.files[file].source;
        let included = source.spliced.iter().flat_map(|it| &it.files).take(MOST_FILES);
        included.chain(&source.link_target).map(|file| path::folder_of(file))
    }

    /// The site paths that a link in a page may mean, besides the one that it plainly says.
    pub(in crate::site) fn other_spellings(&self, from: FileId, link: &str) -> Vec<String> {
        let docs = &self.inputs.docs;
        let Some(url) = self.pages.catalog.their_path(from) else { return Vec::new() };
        if let Some(rest) = link.strip_prefix("@site/") {
            return docs.include_folders.iter().map(|folder| path::join(folder, rest)).collect();
        }
        let from_top = path::join("", link);
        let from_top = from_top.trim_start_matches("../");
        // A path from the root may start with the folder that their site is published in.
        let below_base = from_top.split_once('/').filter(|_| link.starts_with('/'));
        let rests = [from_top].into_iter().chain(below_base.map(|(_, rest)| rest));
        let at_top = rests.flat_map(|rest| {
            docs.static_folders
                .iter()
                .chain([&docs.folder])
                .map(move |folder| path::join(folder, rest))
        });
        let at_url = path::join(&path::join(&docs.folder, url), link);
        let beside = self.included_folders(from).map(|folder| path::join(folder, link));
        [at_url].into_iter().chain(beside).chain(at_top).collect()
    }

    /// Where a URL in the navigation leads, unless it is of a kind that must not be linked to.
    pub fn listed_url(&self, url: &str) -> Option<String> {
        if ["https://", "http://", "mailto:"].iter().any(|scheme| url.starts_with(scheme)) {
            return Some(url.to_owned());
        }
        let path = url.strip_prefix('/')?;
        let file = self.pages.catalog.at_root(path.split('#').next()?, &self.their_root());
        match file.and_then(|file| self.file_address(file)) {
            Some(address) => Some(self.urls.base.link(&address)),
            None => Some(self.inputs.docs.full_url()?.to_owned() + path),
        }
    }

    /// The link to a label on any page, and the title of what it names.
    pub fn label(&self, name: &str) -> Option<(String, Option<&str>)> {
        let (file, label) = self.pages.catalog.label(name)?;
        let address = self.file_address(self.pages.stands_for(file))?;
        Some((self.urls.base.link_to_anchor(&address, &label.anchor), label.title.as_deref()))
    }

    /// In MyST, `#label` may be on any page.
    pub(in crate::site) fn sphinx_label(&self, name: &str) -> Option<String> {
        let is_sphinx = self.inputs.config.docs_tool() == Some(Tool::Sphinx);
        self.label(name).filter(|_| is_sphinx).map(|(link, _)| link)
    }

    /// The words for a link that has none: the title of what it leads to, or else its destination.
    pub fn title_of(&self, origin: Origin, target: &Target, words: &Words) -> String {
        let (Target::Label(name) | Target::Relative(name)) = target else { return String::new() };
        let path = decode(name.split('#').next().unwrap_or_default());
        let of_file = || {
            let file = self.docs_file(origin.file, &path).filter(|_| !path.is_empty());
            match file.map(|file| (self.pages.of_file(file), self.urls.history.files[file].page()))
            {
                Some((Some(entry), _)) => Some(entry.title.as_str()),
                Some((None, Some(introduction))) => introduction.title.as_deref(),
                _ => matches!(self.follow(origin, name), Destination::Own(_))
                    .then(|| words.get(Word::Releases)),
            }
        };
        let of_label = self.label(name.trim_start_matches('#')).and_then(|(_, title)| title);
        match target {
            Target::Label(_) => of_label.unwrap_or(name),
            _ if path.is_empty() => of_label.unwrap_or_default(),
            _ => of_label
                .filter(|_| self.docs_file(origin.file, &path).is_none())
                .or_else(of_file)
                .unwrap_or(name),
        }
        .to_owned()
    }
}

/// Our anchor for one that a link gives. It is empty for the top of the page.
pub fn anchor_on<'p>(page: &'p Page, anchor: &str) -> Option<&'p str> {
    // Each tool has its own way with punctuation, and MkDocs numbers repeats with `_1`.
    let letters = |text: &str| -> String {
        text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
    };
    let headings = page.sections.iter().filter_map(|section| section.heading.as_ref());
    let of_headings =
        headings.flat_map(|it| [(&it.anchor, &it.anchor), (&it.source_anchor, &it.anchor)]);
    let names = page.labels.iter().map(|label| (&label.name, &label.anchor)).chain(of_headings);
    let find = |is_it: &dyn Fn(&str) -> bool| {
        names.clone().find(|(name, _)| is_it(name)).map(|(_, ours)| ours.as_str())
    };
    let like = |anchor: String| find(&|name| letters(name) == anchor);
    find(&|name| name == anchor)
        .or_else(|| anchors::find_heading(&page.sections, anchor))
        .or_else(|| like(letters(anchor)))
        .or_else(|| like(letters(anchor.trim_end_matches(char::is_numeric).strip_suffix('_')?)))
        .or_else(|| {
            Some(&page.tabs.iter().find(|tab| letters(&tab.name) == letters(anchor))?.anchor)
        })
        .or((anchor == "top").then_some(""))
        .or_else(|| in_generated_text(page, anchor))
}

/// An anchor may be in text that the other tool would generate. It leads to where that would stand.
fn in_generated_text<'p>(page: &'p Page, anchor: &str) -> Option<&'p str> {
    page.unsupported
        .iter()
        .find(|markup| matches!(markup.kind, "API reference" | "directive" | "macro"))?;
    let is_member =
        |label: &&Label| anchor.strip_prefix(&label.name).is_some_and(|it| it.starts_with('.'));
    Some(page.labels.iter().rfind(is_member).map_or("", |label| &label.anchor))
}
