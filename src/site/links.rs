//! Where a relative link in the Markdown leads.

use std::{collections::BTreeMap, sync::OnceLock};

use rustc_hash::FxHashMap;

use super::{Origin, Pages, Urls, anchors::AnchorIndex, pages::anchor_on, routes::Route};
use crate::{
    config::Link,
    content::{FoundAs, Inputs, names::is_changelog_name},
    history::{FileId, History},
    model::{Html, Section},
    path::join,
    url::{Address, decode},
};

pub enum Destination {
    /// A link within the site.
    Own(String),
    /// The page is ours, but it has no such anchor.
    LostAnchor(String),
    Attachment(usize),
    /// A URL on the project's own site, for what its docs tool seems to generate.
    Generated(String),
    /// A page's link to a file that is neither in the site nor in the repository.
    Nowhere,
    /// A file that a note, which anyone may have written, cannot publish, and why.
    Withheld(&'static str),
    /// To a path from the top of the repository. If it `is_near`, we would have found it there.
    Elsewhere {
        path: String,
        anchor: String,
        is_near: bool,
    },
}

/// What links can lead to, by site path or anchor.
pub struct LinkIndex {
    sources: FxHashMap<String, FileId>,
    attachments: FxHashMap<String, usize>,
    anchors: OnceLock<AnchorIndex>,
    /// The place of each route, by its address without a last slash.
    routes: OnceLock<FxHashMap<String, usize>>,
}

impl LinkIndex {
    pub fn new(history: &History, inputs: &Inputs) -> Self {
        let sources = history.files.iter().map(|file| file.source.site_path.clone());
        let attachments = inputs.attachments.iter().map(|file| file.site_path.clone());
        Self {
            sources: sources.zip(history.files.ids()).collect(),
            attachments: attachments.zip(0..).collect(),
            anchors: OnceLock::new(),
            routes: OnceLock::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Links<'a> {
    pub(super) urls: Urls<'a>,
    pub(super) inputs: &'a Inputs,
    pub(super) pages: &'a Pages,
    pub(super) routes: &'a [(Address, Route)],
    pub(super) index: &'a LinkIndex,
}

impl Links<'_> {
    pub fn follow(&self, origin: Origin, destination: &str) -> Destination {
        let (path, anchor) = destination.split_once('#').unwrap_or((destination, ""));
        let (path, decoded_anchor) =
            (decode(path.split('?').next().unwrap_or(path)), decode(anchor));
        if path.is_empty() || self.is_own_folder(origin.file, &path, &decoded_anchor) {
            return self.destination_in(origin, &decoded_anchor);
        }
        let source = &self.urls.history.files[origin.file].source;
        let content_root = source.site_path.strip_suffix(&source.path).unwrap_or_default();
        let folder = source.site_path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let site_path = join(if path.starts_with('/') { content_root } else { folder }, &path);

        let spellings = ["", ".md", "/index.md"].map(|ending| format!("{site_path}{ending}"));
        let mut files = spellings
            .iter()
            .filter_map(|path| self.index.sources.get(path.trim_start_matches('/')));
        let attachment = self.index.attachments.get(&site_path);
        let file = files.find(|&&file| self.file_address(file).is_some()).copied();
        if let Some(file) =
            file.or_else(|| self.docs_file(origin.file, &path).filter(|_| attachment.is_none()))
        {
            let file = self.pages.stands_for(file);
            return self.destination_in(Origin { file, release: None }, &decoded_anchor);
        }
        let others = if attachment.is_none() {
            self.other_spellings(origin.file, &path)
        } else {
            Vec::new()
        };
        let mut files = others.iter().filter_map(|path| self.index.sources.get(path).copied());
        if let Some(file) = files.find(|&file| self.file_address(file).is_some()) {
            let file = self.pages.stands_for(file);
            return self.destination_in(Origin { file, release: None }, &decoded_anchor);
        }
        let spelt_otherwise = || others.iter().find_map(|path| self.index.attachments.get(path));
        if let Some(&attachment) = attachment.or_else(spelt_otherwise) {
            return match self.inputs.attachments[attachment].why_withheld() {
                Some(why) if !self.is_owners(origin) => Destination::Withheld(why),
                _ => Destination::Attachment(attachment),
            };
        }
        // The file has since been split or renamed, as from CHANGELOG.md to CHANGELOG-1.3.md.
        let stem = site_path.rsplit('/').next().unwrap_or_default().trim_end_matches(".md");
        if is_changelog_name(stem)
            && let Some(link) = self.anchors().release_by_anchor(self.urls, origin, &decoded_anchor)
        {
            return Destination::Own(link);
        }
        // A path of the site itself, such as /releases/ or an image in static/.
        let own_path = join(source.path.rsplit_once('/').map_or("", |(folder, _)| folder), &path);
        let own_path = if path.starts_with('/') { join("", &path) } else { own_path };
        let may_be_own = path.starts_with('/') || origin.release.is_none();
        let theirs = self.known_to_be_theirs(origin.file, &path, &decoded_anchor);
        // Where both sites have the path, an anchor was written for theirs.
        if may_be_own
            && (anchor.is_empty() || theirs.is_none())
            && let Some(address) = self.own_address(&own_path)
        {
            let query_and_anchor = destination.find(['?', '#']).map_or("", |at| &destination[at..]);
            return Destination::Own(self.urls.base.link(address) + query_and_anchor);
        }
        let label = || self.label(&path).filter(|_| origin.release.is_none()).map(|(link, _)| link);
        if let Some(link) = label().or(theirs) {
            return Destination::Own(link);
        }
        let in_repository = if path.starts_with('/') {
            join("", &path)
        } else {
            join(&self.inputs.git.prefix, &site_path)
        };
        if let Some(page) =
            self.urls.history.repository.as_ref().and_then(|r| r.page_above_files(&in_repository))
        {
            return Destination::Own(
                page + destination.find(['?', '#']).map_or("", |at| &destination[at..]),
            );
        }
        let is_near = source.found_as == FoundAs::Content
            && site_path.starts_with(content_root)
            && !site_path.starts_with("..");
        // A docs tool's site lies in its repository, so there we can see what exists.
        let is_checked = is_near || self.inputs.config.docs_config.is_some();
        if is_checked && self.is_owners(origin) && !self.inputs.is_in_repository(&in_repository) {
            return self.destination_of_missing(origin.file, &path, &decoded_anchor);
        }
        Destination::Elsewhere {
            path: in_repository.trim_start_matches("../").to_owned(),
            anchor: anchor.to_owned(),
            is_near,
        }
    }

    /// The page that stands for a whole file.
    pub fn file_address(&self, file: FileId) -> Option<Address> {
        let file = self.pages.stands_for(file);
        if self.pages.introduction == Some(file) {
            return Some(Address::home());
        }
        if let Some(page) = self.pages.of_file(file) {
            return Some(page.address.clone());
        }
        let mut releases = self
            .urls
            .history
            .releases
            .ids()
            .filter(|&id| self.urls.history.releases[id].file == file);
        let (newest, oldest) = (releases.next()?, releases.next_back());
        let [ours, theirs] =
            [newest, oldest.unwrap_or(newest)].map(|id| &self.urls.history.releases[id]);
        let series = self.urls.series(ours.series).filter(|_| ours.series == theirs.series);
        Some(match oldest {
            _ if self.pages.has_stub(file) => self.urls.package(ours.package),
            None => self.urls.release(newest),
            Some(_) => series.unwrap_or_else(|| self.urls.package(ours.package)),
        })
    }

    pub(super) fn destination_in(&self, origin: Origin, anchor: &str) -> Destination {
        let of_release = origin.release.map(|id| self.urls.release(id));
        let address = of_release.or_else(|| self.file_address(origin.file)).unwrap_or_default();
        if anchor.is_empty() {
            return Destination::Own(self.urls.base.link(&address));
        }
        let link = match self.urls.history.files[origin.file].page() {
            Some(page) => anchor_on(page, anchor)
                .map(|ours| self.urls.base.link_to_anchor(&address, ours))
                .or_else(|| self.sphinx_label(anchor)),
            None => self.anchors().link_in_changelog(self.urls, origin, anchor),
        };
        link.map_or_else(
            || Destination::LostAnchor(self.urls.base.link(&address)),
            Destination::Own,
        )
    }

    pub fn attachment_address(&self, at: usize) -> Address {
        Address::of(&self.inputs.attachments[at].path)
    }

    fn attachment_for(&self, link: &Link) -> Option<usize> {
        let Link::Internal(path) = link else { return None };
        let is_static = self.inputs.assets.iter().any(|asset| asset.path == *path);
        self.inputs
            .attachments
            .iter()
            .position(|file| !is_static && (file.path == *path || file.site_path == *path))
    }

    /// Where a link in site.toml leads. It may name a page, a static file or an image by its path.
    pub fn configured_link(&self, link: &Link) -> String {
        let path = match link {
            Link::External(url) => return url.clone(),
            Link::Internal(path) => path,
        };
        let (path, rest) = path.split_at(path.find(['?', '#']).unwrap_or(path.len()));
        let source = self
            .urls
            .history
            .files
            .find_id(|file| file.source.path == path || file.source.site_path == path);
        let asset = self
            .inputs
            .assets
            .iter()
            .find(|asset| asset.site_path == path)
            .map(|asset| Address::of(&asset.path));
        let address = source.and_then(|file| self.file_address(file)).or(asset);
        let address =
            address.or_else(|| self.attachment_for(link).map(|at| self.attachment_address(at)));
        self.urls.base.link(&address.unwrap_or_else(|| Address::of(decode(path)))) + rest
    }

    /// The attachments that the sources or site.toml link to. No other is published, and an SVG
    /// that only changelogs link to is cleaned first.
    pub fn linked_attachments(&self) -> BTreeMap<usize, Route> {
        let mut linked = BTreeMap::new();
        if self.inputs.attachments.is_empty() {
            return linked;
        }
        for (origin, _, link) in relative_links(self.urls.history) {
            match self.follow(origin, link) {
                Destination::Attachment(at) if self.needs_cleaning(origin, at) => {
                    linked.entry(at).or_insert(Route::CleanedSvg(at));
                }
                Destination::Attachment(at) => _ = linked.insert(at, Route::Attachment(at)),
                _ => {}
            }
        }
        let configured =
            [&self.inputs.config.logo, &self.inputs.config.image].into_iter().flatten();
        let configured = configured.filter_map(|image| self.attachment_for(image));
        linked.extend(configured.map(|at| (at, Route::Attachment(at))));
        linked
    }

    pub fn needs_cleaning(&self, origin: Origin, attachment: usize) -> bool {
        self.inputs.attachments[attachment].is_svg() && !self.is_owners(origin)
    }

    /// Pages are the owner's, but a changelog is anyone's text.
    fn is_owners(&self, origin: Origin) -> bool {
        self.urls.history.files[origin.file].page().is_some()
    }

    /// Links are followed to find the attachments too, before there are routes.
    fn own_address(&self, path: &str) -> Option<&Address> {
        let routes = Some(self.routes).filter(|routes| !routes.is_empty())?;
        let paths = routes.iter().map(|(address, _)| address.as_str().trim_end_matches('/').into());
        let places = self.index.routes.get_or_init(|| paths.zip(0..).collect());
        Some(&routes[*places.get(path)?].0)
    }

    fn anchors(&self) -> &AnchorIndex {
        self.index.anchors.get_or_init(|| AnchorIndex::new(self.urls.history))
    }
}

/// Each relative link in the sources, where it stands, and on which line its block starts.
pub fn relative_links(history: &History) -> Vec<(Origin, usize, &str)> {
    let mut fragments: Vec<(Origin, usize, &Html)> = Vec::new();
    for (id, file) in history.files.with_ids() {
        let origin = Origin { file: id, release: None };
        let preamble = file.changelog().and_then(|changelog| changelog.preamble.as_ref());
        let page = file.page().into_iter().flat_map(|page| &page.sections).flat_map(Section::prose);
        let headings =
            file.page().into_iter().flat_map(|page| &page.sections).flat_map(|it| &it.heading);
        fragments.extend(headings.map(|heading| (origin, 1, &heading.html)));
        fragments.extend(page.chain(preamble).map(|prose| (origin, prose.line, &prose.html)));
    }
    for (id, release) in history.releases.with_ids() {
        let (origin, release) = (Origin::of_release(history, id), &release.content);
        let prose = release.sections.iter().flat_map(Section::prose);
        fragments.extend(prose.map(|prose| (origin, prose.line, &prose.html)));
        let notes = release.notes.iter().filter(|note| !note.html.marks.is_empty());
        fragments.extend(notes.map(|note| (origin, note.line, &note.html)));
    }
    let links = fragments.into_iter().map(|(origin, line, html)| {
        html.relative_links().map(move |link| (origin.of(html), line, link))
    });
    links.flatten().collect()
}
