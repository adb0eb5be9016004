//! What search engines ask for.

use crate::{
    markdown::escape,
    site::{Route, Site},
    url::Address,
};

/// The protocol's limit for one file.
const MOST_URLS: usize = 50_000;

pub fn sitemap(site: &Site) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.push_str("<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n");
    for (address, route) in
        site.routes.iter().filter(|(address, _)| address.is_page()).take(MOST_URLS)
    {
        xml.push_str("<url><loc>");
        escape(&mut xml, &site.base().absolute(&site.base().link(address)));
        xml.push_str("</loc>");
        if let Route::Release(id) = route
            && let Some(date) = site.history.releases[*id].date
        {
            xml.push_str(&format!("<lastmod>{date}</lastmod>"));
        }
        xml.push_str("</url>\n");
    }
    xml + "</urlset>\n"
}

pub fn robots(site: &Site) -> String {
    let sitemap = site.base().absolute(&site.base().link(&Address::of("sitemap.xml")));
    let sitemap =
        if site.base().allows_feeds() { format!("\nSitemap: {sitemap}\n") } else { String::new() };
    format!("User-agent: *\nAllow: /\n{sitemap}")
}
