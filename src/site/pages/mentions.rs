//! The releases whose notes link to a page.

use rustc_hash::FxHashMap;

use crate::{
    history::{FileId, ReleaseId},
    model::{Html, Section},
    path,
    site::links::Links,
    url::decode,
};

impl<'a> Links<'a> {
    /// In the order of the history.
    pub fn releases_linking_to(&self, page: FileId) -> &'a [ReleaseId] {
        let mentions = self.pages.mentions.get_or_init(|| self.mentions());
        mentions.get(&page).map_or(&[], Vec::as_slice)
    }

    fn mentions(&self) -> FxHashMap<FileId, Vec<ReleaseId>> {
        let mut mentions: FxHashMap<FileId, Vec<ReleaseId>> = FxHashMap::default();
        let (history, starts) = (self.urls.history, self.url_starts());
        for (id, release) in history.releases.with_ids() {
            let prose = release.content.sections.iter().flat_map(Section::prose).map(|it| &it.html);
            for html in prose.chain(release.content.notes.iter().map(|note| &note.html)) {
                let relative = html
                    .relative_links()
                    .filter_map(|link| self.docs_file(release.file, &path_in(link)));
                let absolute = absolute_links(html).filter_map(|link| {
                    let rest = starts.iter().find_map(|start| link.strip_prefix(start.as_str()))?;
                    self.page_at_end_of(&path_in(rest))
                });
                for page in relative.chain(absolute) {
                    let releases = mentions.entry(page).or_default();
                    if releases.last() != Some(&release.page) {
                        releases.push(history.releases[id].page);
                    }
                }
            }
        }
        mentions
    }

    /// How a page's full URL can start, after its scheme: at either site, or in the repository.
    fn url_starts(&self) -> Vec<String> {
        let ours = self.urls.base.origin().map(|_| self.urls.base.absolute(self.urls.base.path()));
        let repository = self.urls.history.repository.as_ref();
        let files = repository.map(|repository| format!("{}/blob/", repository.url()));
        let all = [self.inputs.docs.url.clone(), ours, files].into_iter().flatten();
        all.filter_map(|url| Some(url.split_once("://")?.1.to_owned())).collect()
    }

    /// Before a page's own path may stand a branch, a language, a version or the docs' folder.
    fn page_at_end_of(&self, path: &str) -> Option<FileId> {
        let roots = [&self.inputs.docs.folder, &self.inputs.docs.route];
        let tails = path.match_indices('/').take(2).map(|(at, _)| &path[at + 1..]);
        [path].into_iter().chain(tails).enumerate().find_map(|(cut, tail)| {
            let below =
                roots.iter().find_map(|root| path::below(root, tail).filter(|_| !root.is_empty()));
            let is_versioned = ["latest", "stable"]
                .iter()
                .any(|name| path[..path.len() - tail.len()].contains(name));
            self.pages.catalog.find(below.or((cut == 0 || is_versioned).then_some(tail))?)
        })
    }
}

fn path_in(link: &str) -> String {
    decode(link.split(['#', '?']).next().unwrap_or(link)).into_owned()
}

/// Each without its scheme.
fn absolute_links(html: &Html) -> impl Iterator<Item = &str> {
    let links = html.markup.split("<a href=\"").skip(1);
    links.filter_map(|rest| Some(rest.split('"').next()?.split_once("://")?.1))
}
