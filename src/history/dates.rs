//! The dates that site.toml and git's tags give to releases.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::{
    own_tags::{Tagged, Tags, prefixes},
    tag_versions,
};
use crate::{
    content::{Inputs, names::BuildNotes},
    model::Release,
    parse::date,
    purpose::ByPrecedence,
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
        for (tag, version) in tag_versions::read(&inputs.git, packages) {
            let key = ByPrecedence(version.clone());
            let build = (&*tag.prefix, key.clone(), version.build_text().to_owned());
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
            let key = ByPrecedence(version.as_tagged());
            let exact =
                |prefix| self.builds.get(&(prefix, key.clone(), version.build_text().to_owned()));
            let of_any_build = |prefix| {
                let date = match version.build_text() {
                    "" => self.tags[prefix].get(&key),
                    _ => self.builds.get(&(prefix, key.clone(), String::new())),
                };
                date.filter(|_| !self.rebuilt[package].contains(&key))
            };
            // A tag that is older than the package's own for the patch before is another package's.
            let before = prefixes.first().and_then(|own| self.tags[own].range(..&key).next_back());
            let earliest = before.filter(|(it, _)| it.0.same_series(version)).map(|(_, day)| day);
            prefixes.iter().enumerate().find_map(|(at, &prefix)| {
                let date = exact(prefix).or_else(|| of_any_build(prefix)).copied();
                date.filter(|date| at == 0 || Some(date) >= earliest)
                    .filter(|&date| !self.imports.contains(&(prefix, date)))
            })
        };
        let configured = keys.find_map(|key| Some(configured.get(&key)?.0));
        // A tag that was added later must not contradict "Aug 2008".
        let settle = |tagged| match &release.date_as_written {
            Some(written) => date::settled_by(written, tagged),
            None => Some(tagged),
        };
        configured.or(release.date).or_else(|| tagged().filter(|_| !release.draft).and_then(settle))
    }
}

/// Many series may get a patch on one day, but nobody starts so many, except by making the same two
/// steps in two major versions.
fn imports<'a>(tags: &BTreeMap<&'a str, Tags>) -> BTreeSet<(&'a str, Date)> {
    const MOST_SERIES: usize = 3;
    let mut started: BTreeMap<(&str, Date), Vec<&[u64]>> = BTreeMap::new();
    for (&prefix, tags) in tags {
        for (tag, &date) in tags.iter().filter(|(tag, _)| tag.0.is_plain() && !tag.0.is_patch()) {
            started.entry((prefix, date)).or_default().push(tag.0.numbers());
        }
    }
    started.retain(|_, series| {
        let are_backports = matches!(series[..], [[a, ..], [b, ..], [c, (1..), ..], [d, ..]] if a == b && b < c && c == d);
        series.len() > MOST_SERIES && !are_backports
    });
    started.into_keys().collect()
}

fn rebuilt(package: &Tagged) -> BTreeSet<ByPrecedence> {
    let versions: Vec<_> = package.releases.iter().filter_map(|it| it.version.as_ref()).collect();
    let twins = versions.windows(2).filter(|two| {
        two[0].cmp_precedence(two[1]).is_eq() && two[0].build_text() != two[1].build_text()
    });
    twins.map(|two| ByPrecedence(two[0].clone())).collect()
}
