//! The dates that site.toml and git's tags give to releases.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use jiff::civil::Date;

use super::own_tags::{Tagged, Tags, prefixes};
use crate::{
    content::{Inputs, names::BuildNotes},
    model::Release,
    parse::date,
    purpose::ByPrecedence,
    version::Version,
};

pub struct Dates<'a> {
    inputs: &'a Inputs,
    /// By prefix.
    tags: BTreeMap<&'a str, Tags>,
    /// The same with what follows a `+`, which tells `1.2.0+1` from `1.2.0`.
    builds: BTreeMap<(&'a str, ByPrecedence, String), Date>,
    /// For each package, the versions that it has in several builds.
    rebuilt: Vec<BTreeSet<ByPrecedence>>,
    /// The days on which a prefix got so many tags that they must be of an import.
    imports: BTreeSet<(&'a str, Date)>,
    /// The names of each package, and the prefixes that are its own, the best first.
    packages: Vec<(Vec<String>, Vec<&'a str>)>,
}

impl<'a> Dates<'a> {
    pub fn new(inputs: &'a Inputs, packages: &[Tagged]) -> Self {
        let mut tags: BTreeMap<&str, Tags> = BTreeMap::new();
        let mut builds = BTreeMap::new();
        let is_serial = |version: &Version| version.numbers().len() == 1;
        let mut versions = packages.iter().flat_map(|it| &it.releases).flat_map(|it| &it.version);
        let has_serials = versions.any(is_serial);
        // Beside versions with dots, `v2` is a name for whichever is the newest of them.
        let mut usable: Vec<_> =
            inputs.git.tags.iter().filter(|tag| has_serials || !is_serial(&tag.version)).collect();
        // `v1.2` is often moved from one release of its series to the next, and so gives way to `v1.2.0`.
        usable.sort_by_key(|tag| (Reverse(tag.version.numbers().len()), tag.day));
        for tag in usable {
            let key = ByPrecedence(tag.version.clone());
            let build = (&*tag.prefix, key.clone(), tag.version.build_text().to_owned());
            builds.entry(build).or_insert(tag.day);
            tags.entry(&tag.prefix).or_default().entry(key).or_insert(tag.day);
        }
        let names = |package: &Tagged| package.names.iter().map(|&name| name.to_owned()).collect();
        let rebuilt = packages.iter().map(rebuilt).collect();
        let packages = packages.iter().map(names).zip(prefixes(&tags, packages)).collect();
        Self { inputs, imports: imports(&tags), tags, builds, rebuilt, packages }
    }

    /// site.toml's date, then the changelog's own, then the tag's. Build 2 is not `v2.0.0`.
    pub fn of(&self, package: usize, release: &Release, site_path: &str) -> Option<Date> {
        let Some(version) = &release.version else { return release.date };
        let (names, prefixes) = &self.packages[package];
        let configured = &self.inputs.config.dates;
        let mut keys = names.iter().filter(|_| !configured.is_empty()).flat_map(|name| {
            let joints = if name.is_empty() { &[""][..] } else { &["@", "-", "/"] };
            joints
                .iter()
                .flat_map(move |joint| ["v", ""].map(|v| format!("{name}{joint}{v}{version}")))
        });
        let tagged = || {
            BuildNotes::of(site_path)
                .is_none_or(|notes| notes.build != version.as_str())
                .then_some(())?;
            let key = ByPrecedence(version.clone());
            let exact =
                |prefix| self.builds.get(&(prefix, key.clone(), version.build_text().to_owned()));
            let of_any_build = |prefix| {
                let date = match version.build_text() {
                    "" => self.tags[prefix].get(&key),
                    _ => self.builds.get(&(prefix, key.clone(), String::new())),
                };
                date.filter(|_| !self.rebuilt[package].contains(&key))
            };
            prefixes.iter().find_map(|&prefix| {
                let date = exact(prefix).or_else(|| of_any_build(prefix)).copied();
                date.filter(|&date| !self.imports.contains(&(prefix, date)))
            })
        };
        let configured = keys.find_map(|key| Some(configured.get(&key)?.0));
        // A tag that was added later must not contradict "Aug 2008".
        let agrees = |date: &Date| {
            release.date_as_written.as_ref().is_none_or(|written| date::may_be(written, *date))
        };
        configured
            .or(release.date)
            .or_else(|| tagged().filter(|date| !release.draft && agrees(date)))
    }
}

/// Many series may get a patch on one day, but nobody starts so many.
fn imports<'a>(tags: &BTreeMap<&'a str, Tags>) -> BTreeSet<(&'a str, Date)> {
    const MOST_SERIES: usize = 3;
    let mut started: BTreeMap<(&str, Date), usize> = BTreeMap::new();
    for (&prefix, tags) in tags {
        for (_, &date) in tags.iter().filter(|(tag, _)| tag.0.is_plain() && !tag.0.is_patch()) {
            *started.entry((prefix, date)).or_default() += 1;
        }
    }
    started.into_iter().filter(|(_, series)| *series > MOST_SERIES).map(|(day, _)| day).collect()
}

fn rebuilt(package: &Tagged) -> BTreeSet<ByPrecedence> {
    let versions: Vec<_> = package.releases.iter().filter_map(|it| it.version.as_ref()).collect();
    let twins = versions.windows(2).filter(|two| {
        two[0].cmp_precedence(two[1]).is_eq() && two[0].build_text() != two[1].build_text()
    });
    twins.map(|two| ByPrecedence(two[0].clone())).collect()
}
