//! Every file of the site, and what it shows.

use std::collections::BTreeSet;

use super::{Bundle, Lead, Site, collisions};
use crate::{
    diagnostic::Result,
    history::{Facet, PackageId, ReleaseId, SeriesId, ValueId},
    search,
    url::Address,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Home,
    /// The releases of the whole site, or of one package in a subfolder.
    Releases(Option<PackageId>),
    Release(ReleaseId),
    Series(SeriesId),
    Facet(Facet),
    Value(Facet, ValueId),
    /// One page of the notes that a value has in one series.
    Listing {
        facet: Facet,
        value: ValueId,
        listing: usize,
        part: usize,
    },
    Security,
    Vulnerability(usize),
    Dependencies,
    DependencyGroup(usize),
    Upgrade,
    UpgradeIndex(PackageId),
    UpgradeBundle(Bundle),
    Search,
    /// An ordinary page, by its place in the navigation.
    Page(usize),
    NotFound,

    Feed(Feed),
    Sitemap,
    Robots,
    NoJekyll,
    Cname,
    ReleaseJson(ReleaseId),
    SearchFile(search::File),

    ThemeFile(usize),
    Asset(usize),
    Attachment(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    Site,
    Package(PackageId),
    Series(SeriesId),
    Value(Facet, ValueId),
    Security,
}

type Table = Vec<(Address, Route)>;

pub fn table(site: &Site) -> Result<Table> {
    let mut table = vec![(Address::home(), Route::Home)];
    add_releases(site, &mut table);
    add_facets(site, &mut table);
    add_topics(site, &mut table);
    add_upgrades(site, &mut table);
    if site.has_feeds() {
        let feeds = table.iter().filter_map(|(address, route)| {
            Some((address.clone().feed(), Route::Feed(site.feed_of(*route)?)))
        });
        table.extend(feeds.collect::<Table>());
    }
    let pages = site.pages.iter().enumerate().filter(|(_, page)| page.file.is_some());
    table.extend(pages.map(|(at, page)| (page.address.clone(), Route::Page(at))));
    add_files(site, &mut table);
    add_search(site, &mut table);
    collisions::check(site, &table)?;
    Ok(table)
}

impl Site {
    /// The feed that lies beside a page.
    pub fn feed_of(&self, page: Route) -> Option<Feed> {
        match page {
            _ if !self.has_feeds() || self.history.releases.is_empty() => None,
            Route::Home => Some(Feed::Site),
            Route::Releases(None) if self.history.packages.len() > 1 => {
                self.history.packages[0].slug.is_empty().then_some(Feed::Package(0))
            }
            Route::Releases(Some(package)) => Some(Feed::Package(package)),
            Route::Series(series) => Some(Feed::Series(series)),
            Route::Value(facet @ (Facet::Sig | Facet::Kind), value) => {
                Some(Feed::Value(facet, value))
            }
            Route::Security => Some(Feed::Security),
            _ => None,
        }
    }
}

fn add_releases(site: &Site, table: &mut Table) {
    let history = &site.history;
    if !history.releases.is_empty() {
        table.push((Address::releases(""), Route::Releases(None)));
    }
    let packages =
        history.packages.iter().enumerate().filter(|(_, package)| !package.slug.is_empty());
    table.extend(packages.map(|(id, _)| (site.package_address(id), Route::Releases(Some(id)))));
    for id in history.with_pages(0..history.releases.len()) {
        table.push((site.release_address(id), Route::Release(id)));
        table.push((site.release_address(id).json(), Route::ReleaseJson(id)));
    }
    table.extend(
        (0..history.series.len())
            .filter_map(|id| Some((site.series_address(id)?, Route::Series(id)))),
    );
}

fn add_facets(site: &Site, table: &mut Table) {
    for facet in Facet::ALL.into_iter().filter(|&facet| site.has_facet(facet)) {
        table.push((site.facet_address(facet), Route::Facet(facet)));
        for (value, entry) in site.history.used_values(facet) {
            table.push((site.value_address(facet, value), Route::Value(facet, value)));
            for (listing, notes) in entry.listings.iter().enumerate() {
                for part in 0..site.parts(facet, value, notes.series).len() {
                    let address = site.listing_address(facet, value, notes.series, part);
                    table.push((address, Route::Listing { facet, value, listing, part }));
                }
            }
        }
    }
}

fn add_topics(site: &Site, table: &mut Table) {
    let vulnerabilities = site.history.vulnerabilities.iter().enumerate();
    table.extend((vulnerabilities.len() > 0).then(|| (Address::security(), Route::Security)));
    table.extend(
        vulnerabilities.map(|(at, one)| (Address::advisory(&one.cve), Route::Vulnerability(at))),
    );
    let groups = site.dependencies.iter().enumerate();
    table.extend((groups.len() > 0).then(|| (Address::dependencies(), Route::Dependencies)));
    table.extend(groups.map(|(at, group)| (group.address(), Route::DependencyGroup(at))));
    table.push((Address::search(), Route::Search));
}

fn add_upgrades(site: &Site, table: &mut Table) {
    table.extend(site.has_upgrades().then(|| (Address::upgrade(), Route::Upgrade)));
    for package in site.upgradable_packages() {
        table.push((site.upgrade_index_address(package), Route::UpgradeIndex(package)));
        let bundles = site.bundles(package).into_iter();
        table.extend(bundles.map(|one| (site.bundle_address(one), Route::UpgradeBundle(one))));
    }
}

fn add_search(site: &Site, table: &mut Table) {
    let mut files = site
        .search_layout()
        .files()
        .map(|file| (site.search_address(file), Route::SearchFile(file)));
    // The first file builds the index. Started early, it is ready before another thread needs it.
    table.splice(1..1, files.next());
    table.extend(files);
}

fn add_files(site: &Site, table: &mut Table) {
    // A site's own file of one of these names wins.
    let is_free = |name: &str| site.inputs.assets.iter().all(|asset| asset.path != name);
    let for_hosts = [
        ("404.html", Route::NotFound, true),
        ("robots.txt", Route::Robots, true),
        ("sitemap.xml", Route::Sitemap, site.has_feeds()),
        (".nojekyll", Route::NoJekyll, true),
        ("CNAME", Route::Cname, site.config().cname.is_some()),
    ];
    let for_hosts =
        for_hosts.into_iter().filter(|(name, _, is_wanted)| *is_wanted && is_free(name));
    table.extend(for_hosts.map(|(name, route, _)| (Address::of(name), route)));

    table.extend(
        site.theme
            .files
            .iter()
            .enumerate()
            .map(|(at, file)| (file.address.clone(), Route::ThemeFile(at))),
    );
    let assets = site.inputs.assets.iter().enumerate();
    let assets = assets
        .filter(|(_, asset)| !site.theme.file(&asset.path).is_some_and(|file| file.is_default));
    table.extend(assets.map(|(at, asset)| (Address::of(&asset.path), Route::Asset(at))));

    let linked = site.relative_links().into_iter().filter(|_| !site.inputs.attachments.is_empty());
    let linked = linked.filter_map(|(origin, _, link)| match site.follow(origin, link) {
        Lead::Attachment(at) => Some(at),
        _ => None,
    });
    let logo = site.config().logo.as_ref().and_then(|logo| site.attachment_for(logo));
    let attachments: BTreeSet<usize> = linked.chain(logo).collect();
    table.extend(
        attachments.into_iter().map(|at| (site.attachment_address(at), Route::Attachment(at))),
    );
}
