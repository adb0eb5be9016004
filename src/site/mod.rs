//! The site as one immutable table of routes. A route holds only ids; `render` turns it into bytes.
//!
//! [`Site`] only holds the parts and puts them together. Each part takes just what it needs.

mod anchors;
mod collisions;
mod dependencies;
mod latest;
mod links;
pub mod listings;
mod pages;
mod passages;
mod routes;
pub mod sitemap;
mod table;
mod titles;
pub mod upgrades;
mod urls;

pub use anchors::Origin;
pub use dependencies::{DependencyGroup, Module};
pub use links::{Destination, relative_links};
pub use pages::{Elsewhere, Pages, warnings as page_warnings};
pub use passages::Passage;
pub use routes::{Feed, Route};
pub use urls::Urls;

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3;

use self::{
    links::{LinkIndex, Links},
    listings::Listings,
    passages::Passages,
    table::Table,
    titles::Titles,
};
use crate::{
    config::Config,
    content::Inputs,
    diagnostic::Result,
    history::History,
    search::Layout,
    theme::Theme,
    url::{Address, BaseUrl},
};

pub struct Site {
    pub inputs: Inputs,
    pub history: History,
    pub theme: Theme,
    pub title: String,
    pub pages: Pages,
    pub listings: Listings,
    pub dependencies: Vec<DependencyGroup>,
    pub routes: Vec<(Address, Route)>,
    /// The folder of this build's data.
    data: Address,
    passages: Vec<Passage>,
    link_index: LinkIndex,
}

impl Site {
    pub fn new(inputs: Inputs, history: History) -> Result<Self> {
        let theme = Theme::new(&inputs)?;
        let pages = Pages::new(&history, &inputs, &theme.words);
        let (passages, listings) = rayon::join(
            || passages::collect(&history, &pages),
            || Listings::new(&history, &inputs.config.base_url),
        );
        let titles = Titles { history: &history, words: &theme.words };
        let mut site = Self {
            title: inputs.config.title.clone().unwrap_or_else(|| titles.site(pages.introduction)),
            dependencies: dependencies::group(&history),
            data: Address::data(data_hash(&inputs, &history)),
            link_index: LinkIndex::new(&history, &inputs),
            routes: Vec::new(),
            passages,
            listings,
            pages,
            theme,
            inputs,
            history,
        };
        let mut routes = site.route_table();
        if site.pages.move_aside(&routes) {
            routes = site.route_table();
        }
        site.routes = routes;
        collisions::check(&site.routes, &site.inputs, &site.history, &site.pages)?;
        Ok(site)
    }

    fn route_table(&self) -> Vec<(Address, Route)> {
        let mut table = Table::new(self.urls());
        table.add_releases();
        table.add_facets(&self.listings);
        table.add_topics(&self.dependencies);
        table.add_upgrades();
        table.add_feeds();
        table.add_pages(&self.pages);
        table.add_files(&self.inputs, &self.theme);
        table.add_attachments(self.links());
        table.routes.extend(latest::routes(&self.history, &table.routes));
        table.routes.extend(sitemap::parts(&table.routes));
        table.add_search(self.search_layout());
        table.add_redirects(&self.pages);
        table.routes
    }

    pub fn config(&self) -> &Config {
        &self.inputs.config
    }

    pub fn base(&self) -> &BaseUrl {
        &self.inputs.config.base_url
    }

    pub fn urls(&self) -> Urls<'_> {
        Urls { history: &self.history, base: self.base(), data: &self.data }
    }

    pub fn titles(&self) -> Titles<'_> {
        Titles { history: &self.history, words: &self.theme.words }
    }

    pub fn links(&self) -> Links<'_> {
        Links {
            urls: self.urls(),
            inputs: &self.inputs,
            pages: &self.pages,
            routes: &self.routes,
            index: &self.link_index,
        }
    }

    pub fn passages(&self) -> Passages<'_> {
        Passages {
            all: &self.passages,
            urls: self.urls(),
            titles: self.titles(),
            pages: &self.pages,
            site_title: &self.title,
        }
    }

    /// The index has an entry for each note, and then for each passage.
    pub fn search_layout(&self) -> Layout {
        Layout::new(self.history.notes.len() + self.passages.len())
    }
}

/// Git's history may change which releases have shipped and when, though no file has changed.
fn data_hash(inputs: &Inputs, history: &History) -> u64 {
    let mut hasher = Xxh3::new();
    inputs.content_hash().hash(&mut hasher);
    history
        .releases
        .iter()
        .for_each(|release| (release.content.draft, release.date).hash(&mut hasher));
    hasher.finish()
}
