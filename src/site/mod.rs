//! The site as one immutable table of routes. A route holds only ids; `render` turns it into bytes.

mod addresses;
mod anchors;
mod collisions;
mod dependencies;
mod links;
mod listings;
mod pages;
mod passages;
mod routes;
mod upgrades;

use std::sync::OnceLock;

pub use dependencies::{DependencyGroup, Module};
pub use links::{Lead, Origin};
pub use listings::Group;
pub use pages::PageEntry;
pub use passages::Passage;
pub use routes::{Feed, Route};
use rustc_hash::FxHashMap;
pub use upgrades::Bundle;

use crate::{
    config::Config,
    content::Inputs,
    diagnostic::{Code, Diagnostic, Result},
    history::{Facet, FileId, History},
    theme::Theme,
    url::{Address, BaseUrl},
};

pub struct Site {
    pub inputs: Inputs,
    pub history: History,
    pub theme: Theme,
    /// The ordinary pages, in the order of the navigation.
    pub pages: Vec<PageEntry>,
    /// The page that introduces the home page.
    pub introduction: Option<FileId>,
    pub dependencies: Vec<DependencyGroup>,
    pub passages: Vec<Passage>,
    pub routes: Vec<(Address, Route)>,
    /// The folder of this build's data.
    pub data: Address,
    /// The place of each source and attachment, by site path.
    sources: FxHashMap<String, FileId>,
    attachments: FxHashMap<String, usize>,
    anchors: OnceLock<anchors::AnchorIndex>,
    parts: listings::Parts,
}

impl Site {
    pub fn new(inputs: Inputs, history: History) -> Result<Self> {
        let (introduction, pages) = pages::arrange(&history);
        if history.releases.is_empty() && pages.is_empty() && introduction.is_none() {
            return Err(nothing_to_publish(&inputs));
        }
        let mut site = Self {
            theme: Theme::new(&inputs)?,
            dependencies: dependencies::group(&history),
            passages: Vec::new(),
            routes: Vec::new(),
            data: Address::data(inputs.content_hash()),
            sources: history
                .files
                .iter()
                .map(|file| file.source.site_path.clone())
                .zip(0..)
                .collect(),
            attachments: inputs
                .attachments
                .iter()
                .map(|file| file.site_path.clone())
                .zip(0..)
                .collect(),
            anchors: OnceLock::new(),
            parts: listings::Parts::default(),
            introduction,
            pages,
            inputs,
            history,
        };
        (site.passages, site.parts) =
            rayon::join(|| passages::collect(&site), || listings::spread(&site));
        site.routes = routes::table(&site)?;
        Ok(site)
    }

    pub fn config(&self) -> &Config {
        &self.inputs.config
    }

    pub fn base(&self) -> &BaseUrl {
        &self.inputs.config.base_url
    }

    /// Feeds and the sitemap are only valid with absolute links.
    pub fn has_feeds(&self) -> bool {
        self.base().origin().is_some()
    }

    pub fn has_facet(&self, facet: Facet) -> bool {
        self.history.used_values(facet).next().is_some()
    }

    /// Whether readers think in series, as where several are maintained at once. Other projects'
    /// sites read as one changelog.
    pub fn is_by_series(&self) -> bool {
        let history = &self.history;
        let is_large = history.notes.len() > listings::NOTES_ON_ONE_PAGE;
        history.packages.len() == 1
            && is_large
            && (history.packages[0].branches || self.has_facet(Facet::Sig))
    }
}

fn nothing_to_publish(inputs: &Inputs) -> Diagnostic {
    let remedy = "looked for CHANGELOG, CHANGES, HISTORY, NEWS, RELEASES or release-notes files and \
        folders, Markdown files with release headings or named after a version, and pages in \
        content/; give the path of a changelog, or run `changebook init` to start one";
    let place = inputs.sources.first().filter(|_| inputs.sources.len() == 1);
    let place =
        place.map_or_else(|| inputs.root.display().to_string(), |only| only.shown_path.clone());
    Diagnostic::new(Code::NothingToPublish, "found nothing to publish", remedy).in_file(place)
}
