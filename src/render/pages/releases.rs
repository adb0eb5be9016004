//! `releases.html`

use serde::Serialize;
use tera::Value;

use crate::{
    diagnostic::Result,
    history::{FileId, PackageId},
    render::{
        Website, fragment,
        frame::View,
        views::{Link, ReleaseRow, ReleaseSummary},
    },
    site::Origin,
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

pub fn view(website: &Website, package: Option<PackageId>) -> Result<View> {
    let (site, history) = (website.site(), &website.site().history);
    // The page of all releases is also that of the root's package, or of the only one.
    let listed = package.or(history.find_package(None).ok()).map(|id| &history.packages[id]);
    let releases = history.with_pages(listed.map_or(0..0, |package| package.releases.clone()));
    let by_series =
        listed.filter(|_| site.is_by_series()).map_or(0..0, |package| package.series.clone());
    let series = by_series.map(|id| {
        let releases = history.series[id].releases.clone();
        let address =
            site.series_address(id).unwrap_or_else(|| site.release_address(releases.start));
        SeriesReleases {
            series: Link { title: site.series_title(id), url: site.link(&address) },
            releases: history.with_pages(releases).map(|id| website.summary(id)).collect(),
        }
    });
    let page = ReleasesPage {
        package: package.map(|id| history.packages[id].name.as_str()),
        count: if package.is_some() {
            releases.clone().count()
        } else {
            history.with_pages(0..history.releases.len()).count()
        },
        packages: if package.is_none() { package_rows(website) } else { Vec::new() },
        series: series.collect(),
        releases: website.release_rows(releases.filter(|_| !site.is_by_series())),
        preambles: listed
            .iter()
            .flat_map(|package| &package.files)
            .filter_map(|&file| preamble(website, file))
            .collect(),
    };
    View::new("releases.html", page.package.unwrap_or(site.theme.words.get("releases")), &page)
}

/// Empty unless there are several packages.
pub fn package_rows(website: &Website) -> Vec<PackageRow<'_>> {
    let (site, history) = (website.site(), &website.site().history);
    let packages = history.packages.iter().enumerate().filter(|_| history.packages.len() > 1);
    let rows = packages.map(|(id, package)| PackageRow {
        name: &package.name,
        url: site.link(&site.package_address(id)),
        count: history.with_pages(package.releases.clone()).count(),
        latest: website
            .summary(history.latest(package.releases.clone()).unwrap_or(package.releases.start)),
    });
    rows.collect()
}

fn preamble(website: &Website, id: FileId) -> Option<Preamble<'_>> {
    let file = &website.site().history.files[id];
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
            .map(|prose| fragment::value(website.site(), &prose.html, origin)),
    })
}
