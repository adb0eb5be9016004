//! `upgrade.html`, and the data that its scripts fetch: an index of each package's releases, and
//! their notes in bundles. Both name a release by its place in its package, the newest being 0.
//! `static/js/upgrade/data.js` reads them.

mod bundle;
mod index;

pub use bundle::bundle;
pub use index::index;
use serde::Serialize;
use tera::Value;

use super::{Renderer, frame::View};
use crate::{
    diagnostic::Result,
    site::{Site, upgrades},
    word::Word,
};

#[derive(Serialize)]
struct UpgradePage<'a> {
    packages: Vec<PackageView<'a>>,
    /// Whether the site has several, even if only one has releases to compare.
    has_packages: bool,
    /// The facets that have values.
    facets: Vec<FacetView<'a>>,
}

#[derive(Serialize)]
pub struct PackageView<'a> {
    name: &'a str,
    slug: &'a str,
    index_url: String,
}

#[derive(Serialize)]
struct FacetView<'a> {
    name: &'static str,
    values: Vec<&'a Value>,
}

/// The packages that have an index.
pub fn packages(site: &Site) -> Vec<PackageView<'_>> {
    let history = &site.history;
    let packages = upgrades::packages(history).map(|id| PackageView {
        name: &history.packages[id].name,
        slug: &history.packages[id].slug,
        index_url: site.base().link(&site.urls().upgrade_index(id)),
    });
    packages.collect()
}

pub fn view(renderer: &Renderer) -> Result<View> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let facets = site.history.used_facets().map(|facet| {
        let values =
            history.used_values(facet).filter_map(|(id, _)| renderer.common.value(facet, id));
        FacetView { name: facet.name(), values: values.collect() }
    });
    let page = UpgradePage {
        packages: packages(site),
        has_packages: history.packages.len() > 1,
        facets: facets.collect(),
    };
    View::new("upgrade.html", site.theme.words.get(Word::Upgrade), &page)
}
