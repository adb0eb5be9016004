//! What search engines ask for.

use crate::{
    markdown::escape,
    site::{
        Route, Site,
        sitemap::{self, MOST_URLS},
    },
    url::Address,
};

/// sitemap.xml: all pages, or an index of the files that list them.
pub fn sitemap(site: &Site) -> String {
    let is_part = |(_, route): &&(Address, Route)| matches!(route, Route::SitemapPart(_));
    let mut parts = site.routes.iter().filter(is_part).peekable();
    match parts.peek() {
        Some(_) => list(site, "sitemapindex", "sitemap", parts),
        None => part(site, 0),
    }
}

pub fn part(site: &Site, at: usize) -> String {
    list(site, "urlset", "url", sitemap::pages(&site.routes).skip(at * MOST_URLS).take(MOST_URLS))
}

fn list<'a>(
    site: &Site,
    root: &str,
    element: &str,
    routes: impl Iterator<Item = &'a (Address, Route)>,
) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.extend(["<", root, " xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n"]);
    for (address, route) in routes {
        xml.extend(["<", element, "><loc>"]);
        escape(&mut xml, &site.base().absolute(&site.base().link(address)));
        xml.push_str("</loc>");
        if let Route::Release(id) = route
            && let Some(date) = site.history.releases[*id].date
        {
            xml.push_str(&format!("<lastmod>{date}</lastmod>"));
        }
        xml.extend(["</", element, ">\n"]);
    }
    format!("{xml}</{root}>\n")
}

pub fn robots(site: &Site) -> String {
    let sitemap = site.base().absolute(&site.base().link(&Address::of("sitemap.xml")));
    let sitemap =
        if site.base().allows_feeds() { format!("\nSitemap: {sitemap}\n") } else { String::new() };
    format!("User-agent: *\nAllow: /\n{sitemap}")
}
