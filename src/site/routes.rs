//! What a file of the site can show.

use super::{Urls, upgrades::Bundle};
use crate::{
    history::{Facet, PackageId, ReleaseId, SeriesId, ValueId},
    search,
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
    /// One of the pages' `redirects`.
    Redirect(usize),
    NotFound,
    /// Sends the reader on to a release.
    LatestPage(ReleaseId),

    Feed(Feed),
    Sitemap,
    SitemapPart(usize),
    Robots,
    NoJekyll,
    Cname,
    ReleaseJson(ReleaseId),
    LatestJson,
    ReleasesJson,
    Badge(ReleaseId),
    SearchFile(search::File),

    ThemeFile(usize),
    Asset(usize),
    Attachment(usize),
    CleanedSvg(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    Site,
    Package(PackageId),
    Series(SeriesId),
    Value(Facet, ValueId),
    Security,
}

impl Feed {
    /// The feed that lies beside a page.
    pub fn of(page: Route, Urls { history, base, .. }: Urls) -> Option<Self> {
        match page {
            _ if !base.allows_feeds() || history.releases.is_empty() => None,
            Route::Home => Some(Feed::Site),
            Route::Releases(None) if history.packages.len() > 1 => {
                history.packages.find_id(|package| package.slug.is_empty()).map(Feed::Package)
            }
            Route::Releases(Some(package)) => Some(Feed::Package(package)),
            Route::Series(series) => Some(Feed::Series(series)),
            Route::Value(facet, value) if facet.row().has_feeds => Some(Feed::Value(facet, value)),
            Route::Security => Some(Feed::Security),
            _ => None,
        }
    }
}
