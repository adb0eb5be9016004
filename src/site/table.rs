//! Lists every file of the site with its route.

use rustc_hash::FxHashSet;

use super::{
    DependencyGroup, Feed, Pages, Route, Urls, links::Links, listings::Listings, upgrades,
};
use crate::{content::Inputs, search::Layout, theme::Theme, url::Address};

pub struct Table<'a> {
    urls: Urls<'a>,
    pub routes: Vec<(Address, Route)>,
}

impl<'a> Table<'a> {
    pub fn new(urls: Urls<'a>) -> Self {
        Self { urls, routes: vec![(Address::home(), Route::Home)] }
    }

    fn add(&mut self, address: Address, route: Route) {
        self.routes.push((address, route));
    }

    pub fn add_releases(&mut self) {
        let (urls, history) = (self.urls, self.urls.history);
        if !history.releases.is_empty() {
            self.add(Address::releases(""), Route::Releases(None));
        }
        for id in history.packages.ids().filter(|&id| !history.packages[id].slug.is_empty()) {
            self.add(urls.package(id), Route::Releases(Some(id)));
        }
        for id in history.with_pages(history.releases.ids()) {
            self.add(urls.release(id), Route::Release(id));
            self.add(urls.release(id).json(), Route::ReleaseJson(id));
        }
        let series = history.series.ids();
        self.routes.extend(series.filter_map(|id| Some((urls.series(id)?, Route::Series(id)))));
    }

    pub fn add_facets(&mut self, listings: &Listings) {
        let urls = self.urls;
        for facet in urls.history.used_facets() {
            self.add(urls.facet(facet), Route::Facet(facet));
            for (value, entry) in urls.history.used_values(facet) {
                self.add(urls.value(facet, value), Route::Value(facet, value));
                for (listing, notes) in entry.listings.iter().enumerate() {
                    for part in 0..listings.parts(facet, value, notes.series).len() {
                        let address = urls.listing(facet, value, notes.series, part);
                        self.add(address, Route::Listing { facet, value, listing, part });
                    }
                }
            }
        }
    }

    /// The pages on security and dependencies, and the search page.
    pub fn add_topics(&mut self, dependencies: &[DependencyGroup]) {
        let vulnerabilities = &self.urls.history.vulnerabilities;
        if !vulnerabilities.is_empty() {
            self.add(Address::security(), Route::Security);
        }
        for (at, one) in vulnerabilities.iter().enumerate() {
            self.add(Address::advisory(&one.cve), Route::Vulnerability(at));
        }
        if !dependencies.is_empty() {
            self.add(Address::dependencies(), Route::Dependencies);
        }
        for (at, group) in dependencies.iter().enumerate() {
            self.add(group.address(), Route::DependencyGroup(at));
        }
        self.add(Address::search(), Route::Search);
    }

    pub fn add_upgrades(&mut self) {
        let (urls, history) = (self.urls, self.urls.history);
        if upgrades::are_possible(history) {
            self.add(Address::upgrade(), Route::Upgrade);
        }
        for package in upgrades::packages(history) {
            self.add(urls.upgrade_index(package), Route::UpgradeIndex(package));
            for bundle in upgrades::bundles(history, package) {
                self.add(urls.upgrade_bundle(bundle.newest), Route::UpgradeBundle(bundle));
            }
        }
    }

    /// The feeds of the pages added so far.
    pub fn add_feeds(&mut self) {
        let feeds = self.routes.iter().filter_map(|(address, route)| {
            let feed = Feed::of(*route, self.urls)?;
            Some((address.clone().feed(), Route::Feed(feed)))
        });
        self.routes.extend(feeds.collect::<Vec<_>>());
    }

    pub fn add_pages(&mut self, pages: &Pages) {
        for (at, page) in pages.entries.iter().enumerate().filter(|(_, page)| page.file.is_some()) {
            self.add(page.address.clone(), Route::Page(at));
        }
    }

    /// Each yields to whatever else has its address, so they are added last.
    pub fn add_redirects(&mut self, pages: &Pages) {
        if pages.redirects.is_empty() {
            return;
        }
        let key = |address: &Address| address.file().to_lowercase();
        let mut taken: FxHashSet<_> = self.routes.iter().map(|(address, _)| key(address)).collect();
        for (at, (address, _)) in pages.redirects.iter().enumerate() {
            if taken.insert(key(address)) {
                self.add(address.clone(), Route::Redirect(at));
            }
        }
    }

    pub fn add_files(&mut self, inputs: &Inputs, theme: &Theme) {
        let for_hosts = [
            ("404.html", Route::NotFound, true),
            ("robots.txt", Route::Robots, true),
            ("sitemap.xml", Route::Sitemap, self.urls.base.allows_feeds()),
            (".nojekyll", Route::NoJekyll, true),
            ("CNAME", Route::Cname, inputs.config.cname.is_some()),
        ];
        for (name, route, is_wanted) in for_hosts {
            // A site's own file of one of these names wins.
            if is_wanted && inputs.assets.iter().all(|asset| asset.path != name) {
                self.add(Address::of(name), route);
            }
        }
        for (at, file) in theme.files.iter().enumerate() {
            self.add(file.address.clone(), Route::ThemeFile(at));
        }
        for (at, asset) in inputs.assets.iter().enumerate() {
            if !theme.file(&asset.path).is_some_and(|file| file.is_default) {
                self.add(Address::of(&asset.path), Route::Asset(at));
            }
        }
    }

    pub fn add_attachments(&mut self, links: Links) {
        for (at, route) in links.linked_attachments() {
            self.add(links.attachment_address(at), route);
        }
    }

    pub fn add_search(&mut self, layout: Layout) {
        let mut files =
            layout.files().map(|file| (self.urls.search_file(file), Route::SearchFile(file)));
        // The first file builds the index. Started early, it is ready before another thread needs it.
        self.routes.splice(1..1, files.next());
        self.routes.extend(files);
    }
}
