//! The fixed URLs that follow the latest release, for update checks, links and READMEs.

use rustc_hash::FxHashSet;

use super::Route;
use crate::{
    history::{History, ReleaseId},
    url::Address,
};

/// Those whose address `taken` has not: a file or page of the site's own wins.
pub fn routes(history: &History, taken: &[(Address, Route)]) -> Vec<(Address, Route)> {
    if history.releases.is_empty() {
        return Vec::new();
    }
    let mut routes = vec![
        (Address::of("latest.json"), Route::LatestJson),
        (Address::releases("").json(), Route::ReleasesJson),
    ];
    let mut add = |id: ReleaseId, package: &str, beside: Address| {
        routes.push((Address::release(package, "latest"), Route::LatestPage(id)));
        routes.push((beside.with_file("badge.svg"), Route::Badge(id)));
    };
    if let Some(id) = of_site(history) {
        add(id, "", Address::home());
    }
    for (id, package) in history.packages.with_ids().filter(|(_, one)| !one.slug.is_empty()) {
        if let Some(latest) = history.latest_of(id) {
            add(latest, &package.slug, Address::releases(&package.slug));
        }
    }
    let files = taken.iter().map(|(address, _)| address.file().to_lowercase());
    let files: FxHashSet<String> = files.collect();
    routes.retain(|(address, _)| !files.contains(&address.file().to_lowercase()));
    routes
}

/// The latest release of the root's package, or else the newest of the packages' latest.
fn of_site(history: &History) -> Option<ReleaseId> {
    let latest = history.packages.ids().filter_map(|id| history.latest_of(id));
    latest.rev().max_by_key(|&id| {
        let release = &history.releases[id];
        (history.packages[release.package].slug.is_empty(), release.is_stable(), release.date)
    })
}
