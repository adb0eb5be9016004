//! What every upgrade within a package needs: its releases, their ancestry and its advisories.

use serde::Serialize;

use crate::{
    export::report::json,
    history::{
        Facet, History, Id, PackageId, ReleaseId, TOOLCHAIN, Toolchains, ValueId, Vulnerability,
    },
    model::Kind,
    site::{Site, upgrades},
};

#[derive(Serialize)]
pub struct Index<'a> {
    /// The upgrade to show when the URL names none.
    from: usize,
    to: usize,
    releases: Vec<Release<'a>>,
    bundles: Vec<String>,
    advisories: Vec<Advisory<'a>>,
    /// The slug and name of each kind, in the order of the report.
    kinds: Vec<(&'a str, String)>,
    /// Whether any note states its kind.
    has_kinds: bool,
    /// What the releases' `toolchain` is a version of.
    toolchain: &'static str,
}

#[derive(Serialize)]
struct Release<'a> {
    name: &'a str,
    label: String,
    series: &'a str,
    url: String,
    bundle: usize,
    parents: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: Option<usize>,
    #[serde(skip_serializing_if = "is_off")]
    stable: bool,
    /// Whether the release before it in the list has the same version.
    #[serde(skip_serializing_if = "is_off")]
    duplicate: bool,
    #[serde(skip_serializing_if = "is_off")]
    draft: bool,
    #[serde(skip_serializing_if = "is_off")]
    prerelease: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    toolchain: Option<String>,
}

#[derive(Serialize)]
struct Advisory<'a> {
    #[serde(flatten)]
    summary: json::Advisory<'a>,
    /// Its title, or else the start of its note.
    headline: String,
    /// The first and last of each run of releases that it affects.
    affects: Vec<[usize; 2]>,
}

pub fn index(site: &Site, package: PackageId) -> Index<'_> {
    let history = &site.history;
    let place = |id: ReleaseId| id - history.packages[package].releases.start;
    let toolchains = Toolchains::new(history, package);
    let release = |id: ReleaseId, bundle: usize| {
        let entry = &history.releases[id];
        Release {
            name: entry.name(),
            label: site.titles().version(id),
            series: entry.version().map_or("", |_| &history.series[entry.series].name),
            url: site.urls().release_link(id),
            bundle,
            parents: entry.parents.iter().copied().map(place).collect(),
            repeats: entry.repeats.map(place),
            stable: entry.is_stable(),
            duplicate: entry.page != id,
            draft: entry.content.draft,
            prerelease: entry.is_prerelease(),
            toolchain: toolchains.of(id).map(ToString::to_string),
        }
    };
    let bundles = upgrades::bundles(history, package);
    let releases = bundles.iter().enumerate();
    let releases = releases.flat_map(|(at, one)| one.releases().map(move |id| release(id, at)));
    let advisories = history.vulnerabilities.iter().filter_map(|one| advisory(site, package, one));
    let kinds = Kind::all()
        .map(|kind| (kind.slug(), site.titles().value(Facet::Kind, ValueId::at(kind as usize))));
    let (from, to) = likely_upgrade(history, package);
    Index {
        from: place(from),
        to: place(to),
        releases: releases.collect(),
        bundles: bundles
            .iter()
            .map(|&one| site.base().link(&site.urls().upgrade_bundle(one.newest)))
            .collect(),
        advisories: advisories.collect(),
        kinds: kinds.collect(),
        has_kinds: history.has_facet(Facet::Kind),
        toolchain: TOOLCHAIN,
    }
}

/// Most flags are off in most releases, and are then left out of the data.
fn is_off(flag: &bool) -> bool {
    !flag
}

/// From the end of the series before to the latest release, or as near to that as there is.
fn likely_upgrade(history: &History, package: PackageId) -> (ReleaseId, ReleaseId) {
    let ids = history.packages[package].releases.clone();
    let to = history.latest(ids.clone()).unwrap_or(ids.start);
    let series_end = history.series[history.releases[to].series].releases.end;
    let from = history.latest(series_end.until(ids.end));
    match from.or_else(|| history.with_pages((to + 1).until(ids.end)).next()) {
        Some(from) => (from, to),
        None => (to, ids.start),
    }
}

/// `None` for a vulnerability that affects no release of the package.
fn advisory<'a>(
    site: &'a Site,
    package: PackageId,
    one: &'a Vulnerability,
) -> Option<Advisory<'a>> {
    let ids = &site.history.packages[package].releases;
    let runs = one.affected.iter().filter(|run| run.start < ids.end && ids.start < run.end);
    let places = runs
        .map(|run| [run.start.max(ids.start) - ids.start, run.end.min(ids.end) - ids.start - 1]);
    let affects: Vec<_> = places.collect();
    (!affects.is_empty()).then(|| Advisory {
        summary: json::advisory(site, one),
        headline: site.history.headline(one),
        affects,
    })
}
