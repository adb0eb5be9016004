//! Which pages the sitemap lists, and in how many files.

use super::Route;
use crate::url::Address;

/// The protocol's limit for one file. Past it, sitemap.xml is an index of several.
pub const MOST_URLS: usize = 50_000;

pub fn pages(routes: &[(Address, Route)]) -> impl Iterator<Item = &(Address, Route)> {
    routes.iter().filter(|(address, route)| {
        address.is_page() && !matches!(route, Route::LatestPage(_) | Route::Redirect(_))
    })
}

/// The files that the index lists. None, while sitemap.xml holds all pages itself.
pub fn parts(routes: &[(Address, Route)]) -> Vec<(Address, Route)> {
    let has_sitemap = routes.iter().any(|(_, route)| *route == Route::Sitemap);
    let count = pages(routes).count().div_ceil(MOST_URLS);
    let part = |at| (Address::of(format!("sitemap-{}.xml", at + 1)), Route::SitemapPart(at));
    (0..count).filter(|_| has_sitemap && count > 1).map(part).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_the_limit_the_pages_are_spread_over_several_files() {
        let mut routes = vec![(Address::home(), Route::Home); MOST_URLS];
        routes.push((Address::of("sitemap.xml"), Route::Sitemap));
        assert!(parts(&routes).is_empty());
        routes.push((Address::search(), Route::Search));
        assert_eq!(parts(&routes)[1..], [(Address::of("sitemap-2.xml"), Route::SitemapPart(1))]);
    }
}
