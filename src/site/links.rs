//! Where a relative link in the Markdown leads.

use super::{Site, anchors};
use crate::{
    config::Link,
    content::{FoundAs, names::is_changelog_name},
    history::{FileId, ReleaseId},
    model::{Html, Section},
    url::{Address, decode},
};

/// Where some Markdown stands.
#[derive(Clone, Copy)]
pub struct Origin {
    pub file: FileId,
    pub release: Option<ReleaseId>,
}

pub enum Lead {
    /// A link within the site.
    Own(String),
    /// The page is ours, but it has no such anchor.
    LostAnchor(String),
    Attachment(usize),
    /// To a path from the top of the repository. If it `is_near`, we would have found it there.
    Elsewhere {
        path: String,
        anchor: String,
        is_near: bool,
    },
}

impl Site {
    pub fn origin_of(&self, release: ReleaseId) -> Origin {
        Origin { file: self.history.releases[release].file, release: Some(release) }
    }

    pub fn follow(&self, origin: Origin, destination: &str) -> Lead {
        let (path, anchor) = destination.split_once('#').unwrap_or((destination, ""));
        let (path, decoded_anchor) =
            (decode(path.split('?').next().unwrap_or(path)), decode(anchor));
        if path.is_empty() {
            return self.lead_into(origin, &decoded_anchor);
        }
        let source = &self.history.files[origin.file].source;
        let content_root = source.site_path.strip_suffix(&source.path).unwrap_or_default();
        let folder = source.site_path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let site_path = join(if path.starts_with('/') { content_root } else { folder }, &path);

        let spellings = ["", ".md", "/index.md"].map(|ending| format!("{site_path}{ending}"));
        let mut files =
            spellings.iter().filter_map(|path| self.sources.get(path.trim_start_matches('/')));
        if let Some(&file) = files.find(|&&file| self.file_address(file).is_some()) {
            return self.lead_into(Origin { file, release: None }, &decoded_anchor);
        }
        if let Some(&attachment) = self.attachments.get(&site_path) {
            return Lead::Attachment(attachment);
        }
        // The file has since been split or renamed, as from CHANGELOG.md to CHANGELOG-1.3.md.
        let stem = site_path.rsplit('/').next().unwrap_or_default().trim_end_matches(".md");
        if is_changelog_name(stem)
            && let Some(link) = self.release_by_anchor(origin, &decoded_anchor)
        {
            return Lead::Own(link);
        }
        // A path of the site itself, such as /releases/ or an image in static/.
        let own_path = join(source.path.rsplit_once('/').map_or("", |(folder, _)| folder), &path);
        let own_path = if path.starts_with('/') { join("", &path) } else { own_path };
        let is_own = |address: &Address| address.as_str().trim_end_matches('/') == own_path;
        let may_be_own = path.starts_with('/') || origin.release.is_none();
        if may_be_own
            && let Some((address, _)) = self.routes.iter().find(|(address, _)| is_own(address))
        {
            let query_and_anchor = destination.find(['?', '#']).map_or("", |at| &destination[at..]);
            return Lead::Own(self.link(address) + query_and_anchor);
        }
        let in_repository = if path.starts_with('/') {
            join("", &path)
        } else {
            join(&self.inputs.git.prefix, &site_path)
        };
        let is_near = source.found_as == FoundAs::Content
            && site_path.starts_with(content_root)
            && !site_path.starts_with("..");
        Lead::Elsewhere {
            path: in_repository.trim_start_matches("../").to_owned(),
            anchor: anchor.to_owned(),
            is_near,
        }
    }

    /// The page that stands for a whole file.
    pub fn file_address(&self, file: FileId) -> Option<Address> {
        if self.introduction == Some(file) {
            return Some(Address::home());
        }
        if let Some(page) = self.pages.iter().find(|page| page.file == Some(file)) {
            return Some(page.address.clone());
        }
        let mut releases =
            (0..self.history.releases.len()).filter(|&id| self.history.releases[id].file == file);
        let (newest, oldest) = (releases.next()?, releases.next_back());
        let [ours, theirs] =
            [newest, oldest.unwrap_or(newest)].map(|id| &self.history.releases[id]);
        let series = self.series_address(ours.series).filter(|_| ours.series == theirs.series);
        Some(match oldest {
            None => self.release_address(newest),
            Some(_) => series.unwrap_or_else(|| self.package_address(ours.package)),
        })
    }

    fn lead_into(&self, origin: Origin, anchor: &str) -> Lead {
        let of_release = origin.release.map(|id| self.release_address(id));
        let address = of_release.or_else(|| self.file_address(origin.file)).unwrap_or_default();
        if anchor.is_empty() {
            return Lead::Own(self.link(&address));
        }
        let link = match self.history.files[origin.file].page() {
            Some(page) => anchors::find_heading(&page.sections, anchor)
                .map(|ours| self.base().link_to_anchor(&address, ours)),
            None => self.link_in_changelog(origin, anchor),
        };
        link.map_or_else(|| Lead::LostAnchor(self.link(&address)), Lead::Own)
    }

    pub fn attachment_address(&self, at: usize) -> Address {
        Address::of(&self.inputs.attachments[at].path)
    }

    pub(super) fn attachment_for(&self, link: &Link) -> Option<usize> {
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
            .history
            .files
            .iter()
            .position(|file| file.source.path == path || file.source.site_path == path);
        let asset = self
            .inputs
            .assets
            .iter()
            .find(|asset| asset.site_path == path)
            .map(|asset| Address::of(&asset.path));
        let address = source.and_then(|file| self.file_address(file)).or(asset);
        let address =
            address.or_else(|| self.attachment_for(link).map(|at| self.attachment_address(at)));
        self.link(&address.unwrap_or_else(|| Address::of(decode(path)))) + rest
    }

    /// Each relative link in the sources, where it stands, and on which line its block starts.
    pub fn relative_links(&self) -> Vec<(Origin, usize, &str)> {
        let mut fragments: Vec<(Origin, usize, &Html)> = Vec::new();
        for (id, file) in self.history.files.iter().enumerate() {
            let origin = Origin { file: id, release: None };
            let preamble = file.changelog().and_then(|changelog| changelog.preamble.as_ref());
            let page =
                file.page().into_iter().flat_map(|page| &page.sections).flat_map(Section::prose);
            fragments.extend(page.chain(preamble).map(|prose| (origin, prose.line, &prose.html)));
        }
        for (id, release) in self.history.releases.iter().enumerate() {
            let (origin, release) = (self.origin_of(id), &release.content);
            let prose = release.sections.iter().flat_map(Section::prose);
            fragments.extend(prose.map(|prose| (origin, prose.line, &prose.html)));
            let notes = release.notes.iter().filter(|note| !note.html.marks.is_empty());
            fragments.extend(notes.map(|note| (origin, note.line, &note.html)));
        }
        let links = fragments.into_iter().map(|(origin, line, html)| {
            html.relative_links().map(move |link| (origin, line, link))
        });
        links.flatten().collect()
    }
}

/// `path` from `folder`, without `.` and with `..` only at its start.
fn join(folder: &str, path: &str) -> String {
    let mut names: Vec<&str> = Vec::new();
    for name in folder.split('/').chain(path.split('/')) {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|last| *last != "..") => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}
