//! `releases.html`

use serde::Serialize;
use tera::Value;

use crate::{
    diagnostic::Result,
    history::{FileId, Ids, PackageId},
    render::{
        Renderer, fragment,
        frame::View,
        views::{Link, ReleaseRow, ReleaseSummary},
    },
    site::{Origin, listings},
    word::Word,
};

#[derive(Serialize)]
struct ReleasesPage<'a> {
    package: Option<&'a str>,
    count: usize,
    packages: Vec<PackageRow<'a>>,
    /// One of these two lists the releases.
    series: Vec<SeriesReleases<'a>>,
    releases: Vec<ReleaseRow<'a>>,
    preambles: Vec<Preamble<'a>>,
}

#[derive(Serialize)]
pub struct PackageRow<'a> {
    name: &'a str,
    url: String,
    count: usize,
    latest: ReleaseSummary<'a>,
}

#[derive(Serialize)]
struct SeriesReleases<'a> {
    series: Link,
    releases: Vec<ReleaseSummary<'a>>,
}

/// What a changelog says before its first release.
#[derive(Serialize)]
pub struct Preamble<'a> {
    file: &'a str,
    title: Option<&'a str>,
    html: Option<Value>,
}

pub fn view(renderer: &Renderer, package: Option<PackageId>) -> Result<View> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    // The page of all releases is also that of the root's package, or of the only one.
    let listed = package.or(history.find_package(None).ok()).map(|id| &history.packages[id]);
    let releases =
        history.with_pages(listed.map_or_else(Ids::default, |package| package.releases.clone()));
    let by_series = listed
        .filter(|_| listings::is_by_series(&site.history))
        .map_or_else(Ids::default, |package| package.series.clone());
    let series = by_series.map(|id| {
        let releases = history.series[id].releases.clone();
        let address = site.urls().series_or_release(id);
        SeriesReleases {
            series: Link { title: site.titles().series(id), url: site.base().link(&address) },
            releases: history.with_pages(releases).map(|id| renderer.summary(id)).collect(),
        }
    });
    let page = ReleasesPage {
        package: package.map(|id| history.packages[id].name.as_str()),
        count: if package.is_some() {
            releases.clone().count()
        } else {
            history.with_pages(history.releases.ids()).count()
        },
        packages: if package.is_none() { package_rows(renderer) } else { Vec::new() },
        series: series.collect(),
        releases: renderer
            .release_rows(releases.filter(|_| !listings::is_by_series(&site.history))),
        preambles: listed
            .iter()
            .flat_map(|package| &package.files)
            .filter_map(|&file| preamble(renderer, file))
            .collect(),
    };
    View::new("releases.html", page.package.unwrap_or(site.theme.words.get(Word::Releases)), &page)
}

/// Empty unless there are several packages.
pub fn package_rows(renderer: &Renderer) -> Vec<PackageRow<'_>> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let packages = history.packages.with_ids().filter(|_| history.packages.len() > 1);
    let rows = packages.map(|(id, package)| PackageRow {
        name: &package.name,
        url: site.base().link(&site.urls().package(id)),
        count: history.with_pages(package.releases.clone()).count(),
        latest: renderer
            .summary(history.latest(package.releases.clone()).unwrap_or(package.releases.start)),
    });
    rows.collect()
}

fn preamble(renderer: &Renderer, id: FileId) -> Option<Preamble<'_>> {
    let file = &renderer.site.history.files[id];
    let changelog = file
        .changelog()
        .filter(|changelog| changelog.title.is_some() || changelog.preamble.is_some())?;
    let origin = Origin { file: id, release: None };
    Some(Preamble {
        file: &file.source.path,
        title: changelog.title.as_deref(),
        html: changelog
            .preamble
            .as_ref()
            .map(|prose| fragment::value(&renderer.site, &prose.html, origin)),
    })
}
