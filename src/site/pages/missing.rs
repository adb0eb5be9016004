//! Where a page's link leads that names nothing here. The other tool may generate what it names.

use crate::{
    config::Tool,
    content::names,
    format,
    history::FileId,
    path,
    site::{Destination, Origin, links::Links},
    url::{BaseUrl, encode_path, with_anchor},
};

impl Links<'_> {
    /// The URL of a page that the navigation names and the site lacks, or of a part of a Docusaurus
    /// site that is not its current docs, such as `/blog`.
    pub(in crate::site) fn known_to_be_theirs(
        &self,
        from: FileId,
        link: &str,
        anchor: &str,
    ) -> Option<String> {
        self.pages.catalog.their_path(from)?;
        let is_versioned = |page: &str| page.starts_with("next/") || names::starts_as_version(page);
        let is_known = match link.strip_prefix('/') {
            Some(path) if self.inputs.config.docs_tool() == Some(Tool::Docusaurus) => {
                path::below(&self.inputs.docs.route, path).is_none_or(is_versioned)
            }
            _ => self.pages.missing.contains(&self.page_named(from, link)),
        };
        is_known.then(|| self.their_url(from, link, anchor))?
    }

    /// A name that is missing from a folder of pages is a slip. A whole folder that is missing, or a
    /// path from the root, is likelier to be generated.
    pub(in crate::site) fn destination_of_missing(
        &self,
        from: FileId,
        link: &str,
        anchor: &str,
    ) -> Destination {
        let (catalog, page) = (&self.pages.catalog, self.page_named(from, link));
        if let Some(file) = catalog.copied_changelog(&page) {
            return self.destination_in(Origin { file, release: None }, anchor);
        }
        let is_host =
            link.split_once('/').is_some_and(|(it, _)| it.trim_matches('.').contains('.'));
        let is_slip = catalog.has_folder(path::folder_of(&page)) && !link.starts_with('/');
        let url = self.their_url(from, link, anchor);
        url.filter(|_| !is_slip && !is_host && !link.contains(['{', '@']))
            .map_or(Destination::Nowhere, Destination::Generated)
    }

    /// The link to a place on the project's own version of a page.
    pub fn their_page(&self, file: FileId, anchor: &str) -> Option<String> {
        let page = &self.urls.history.files[file].source.path;
        let url = self.inputs.docs.published_url(page, self.inputs.config.docs_tool()?)?;
        Some(with_anchor(&url, anchor))
    }

    /// The path from the docs' folder that a link plainly says.
    fn page_named(&self, from: FileId, link: &str) -> String {
        let source = &self.urls.history.files[from].source;
        let own = path::below(&self.inputs.docs.folder, &source.site_path).unwrap_or_default();
        path::join(if link.starts_with('/') { "" } else { path::folder_of(own) }, link)
    }

    /// Where a link leads on the project's own site. The tools rewrite a link to a page's file, and
    /// leave any other to the browser.
    fn their_url(&self, from: FileId, link: &str, anchor: &str) -> Option<String> {
        let (docs, tool) = (&self.inputs.docs, self.inputs.config.docs_tool()?);
        if format::is_for_pages(link) {
            let page = Some(self.page_named(from, link)).filter(|it| !it.starts_with(".."))?;
            return Some(with_anchor(&docs.published_url(&page, tool)?, anchor));
        }
        let site = BaseUrl::parse(docs.full_url()?)?;
        let start = match (tool, link.starts_with('/')) {
            (Tool::Docusaurus, true) if !link.starts_with(site.path()) => site.path().to_owned(),
            (_, true) => String::new(),
            (Tool::MkDocs, _) => path::join(site.path(), self.pages.catalog.their_path(from)?),
            _ => path::join(&self.their_root(), &self.page_named(from, ".")),
        };
        let path = path::join(&start, link);
        let path = encode_path(path.trim_start_matches("../"));
        let slash = if link.ends_with('/') && !path.is_empty() { "/" } else { "" };
        Some(with_anchor(&format!("{}/{path}{slash}", site.origin()?), anchor))
    }
}
