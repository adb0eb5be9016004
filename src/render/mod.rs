//! Routes to bytes. `build` asks for all of them and `serve` for one at a time, so the preview
//! cannot differ from the build.

mod area_link;
mod badge;
mod chart;
mod feed;
mod feed_text;
mod fragment;
mod frame;
mod gzip;
mod notes;
mod pages;
mod redirect;
mod row;
mod search;
mod sitemap;
mod templates;
mod upgrade;
mod views;

use rustc_hash::FxHashMap;

use self::{notes::Rows, templates::Templates, views::CommonViews};
use crate::{
    check,
    diagnostic::{Diagnostic, Result},
    export::{self, Filter},
    site::{Route, Site},
};

/// A site that is ready to give any of its files.
pub struct Renderer {
    site: Site,
    templates: Templates,
    common: CommonViews,
    rows: Rows,
    search: search::Search,
    files: Vec<String>,
    places: FxHashMap<String, usize>,
    warnings: Vec<Diagnostic>,
}

impl Renderer {
    pub fn new(site: Site) -> Result<Self> {
        let (templates, warnings) =
            rayon::join(|| Templates::new(&site), || check::warnings(&site));
        let files: Vec<String> = site.routes.iter().map(|(address, _)| address.file()).collect();
        Ok(Self {
            templates: templates?,
            common: CommonViews::new(&site),
            rows: Rows::new(&site),
            search: search::Search::default(),
            places: files.iter().cloned().zip(0..).collect(),
            files,
            warnings,
            site,
        })
    }

    pub fn site(&self) -> &Site {
        &self.site
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The path of each route's file, relative to the output folder.
    pub fn files(&self) -> Vec<&str> {
        self.files.iter().map(String::as_str).collect()
    }

    pub fn find(&self, file: &str) -> Option<usize> {
        self.places.get(file).copied()
    }

    pub fn render(&self, index: usize) -> Result<Vec<u8>> {
        let site = &self.site;
        let (address, route) = &site.routes[index];
        let view = match *route {
            Route::Home => pages::home::view(self),
            Route::Releases(package) => pages::releases::view(self, package),
            Route::Release(id) => match pages::post::of_release(self, id) {
                Some(post) => pages::post::view(self, id, post),
                None => pages::release::view(self, id),
            },
            // Its canonical address is the release's.
            Route::LatestPage(id) => {
                let view = pages::latest::view(self, id)?;
                return frame::render(self, view, &site.urls().release(id), Route::Release(id));
            }
            Route::Series(id) => pages::series::view(self, id),
            Route::Facet(facet) => pages::facet::view(self, facet),
            Route::Value(facet, value) => pages::value::view(self, facet, value),
            Route::Listing { facet, value, listing, part } => {
                pages::listing::view(self, facet, value, listing, part)
            }
            Route::Security => pages::security::index(self),
            Route::Vulnerability(at) => pages::security::vulnerability(self, at),
            Route::Dependencies => pages::dependencies::index(self),
            Route::DependencyGroup(at) => pages::dependencies::group(self, at),
            Route::Page(at) => pages::page::view(self, at),
            Route::Upgrade => upgrade::view(self),
            Route::Search => search::view(site),
            Route::NotFound => pages::not_found::view(self),

            Route::Feed(feed) => return Ok(feed::render(self, feed, address).into_bytes()),
            Route::Redirect(at) => {
                let address = site.links().file_address(site.pages.redirects[at].1);
                return Ok(redirect::page(
                    &site.title,
                    &site.base().link(&address.unwrap_or_default()),
                ));
            }
            Route::Sitemap => return Ok(sitemap::sitemap(site).into_bytes()),
            Route::SitemapPart(at) => return Ok(sitemap::part(site, at).into_bytes()),
            Route::Robots => return Ok(sitemap::robots(site).into_bytes()),
            Route::NoJekyll => return Ok(Vec::new()),
            Route::Cname => {
                return Ok(site
                    .config()
                    .cname
                    .iter()
                    .flat_map(|host| [host, "\n"])
                    .collect::<String>()
                    .into_bytes());
            }
            Route::ReleaseJson(id) => {
                let selection =
                    Filter::default().select(&site.history, site.history.sharing_page(id));
                return Ok(json(&export::json::export(site, &selection)));
            }
            Route::LatestJson => return Ok(json(&export::json::latest(site))),
            Route::ReleasesJson => return Ok(json(&export::json::without_notes(site))),
            Route::Badge(id) => return Ok(badge::render(site, id).into_bytes()),
            Route::SearchFile(file) => return search::file(self, file),
            Route::UpgradeIndex(package) => return Ok(json(&upgrade::index(site, package))),
            Route::UpgradeBundle(bundle) => return Ok(gzip::gzip(&upgrade::bundle(self, bundle)?)),
            Route::ThemeFile(at) => return Ok(site.theme.files[at].text.clone().into_bytes()),
            Route::Asset(at) => return site.inputs.assets[at].read(),
            Route::Attachment(at) => return site.inputs.attachments[at].read(),
            Route::CleanedSvg(at) => {
                return Ok(site.inputs.attachments[at].read_cleaned_svg()?.unwrap_or_default());
            }
        };
        frame::render(self, view?, address, *route)
    }
}

/// Room that is never written to costs nothing, and growing would copy most files several times.
fn file_buffer() -> Vec<u8> {
    Vec::with_capacity(256 << 10)
}

fn json(value: &impl serde::Serialize) -> Vec<u8> {
    let mut bytes = file_buffer();
    serde_json::to_writer(&mut bytes, value).expect("our data has only strings for keys");
    bytes
}
