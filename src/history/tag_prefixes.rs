//! Which package a published release belongs to, by what its tag has before the version.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{
    File, FileId, List,
    member::{Member, Members},
};
use crate::{content::names::last, model::Release};

/// `published` is by the folder of its file, and `changelogs` are the packages known so far.
pub fn sort_into_packages(
    published: Members,
    changelogs: &Members,
    files: &List<FileId, File>,
    project: &str,
) -> Members {
    // A tag names a package by its folder, that folder's last name, or its changelog's title.
    let mut known: FxHashMap<&str, &str> = FxHashMap::default();
    known.extend(changelogs.keys().map(|folder| (last(folder), &**folder)));
    for (folder, members) in changelogs {
        let title = files[members[0].file].changelog().and_then(|file| file.title.as_deref());
        known.extend(title.into_iter().chain([&**folder]).map(|name| (name, &**folder)));
    }

    let mut packages = Members::new();
    for (folder, members) in published {
        let mut by_prefix: BTreeMap<Option<String>, Vec<Member>> = BTreeMap::new();
        for member in members {
            by_prefix.entry(member.content.package.clone()).or_default().push(member);
        }
        let bare = by_prefix.remove(&None).unwrap_or_default();
        let (is_only, of_bare) = (by_prefix.len() == 1, Span::of(&bare));
        let own = |prefix: &str| known.get(prefix).or_else(|| known.get(last(prefix))).copied();
        // A lone changelog is the project's wherever it lies, unless its tags have a prefix.
        let has_prefix = by_prefix.keys().flatten().any(|prefix| own(prefix).is_some());
        let lone = changelogs.keys().next().filter(|_| changelogs.len() == 1 && !has_prefix);
        let folder = changelogs.get_key_value(&folder).map(|(folder, _)| folder).or(lone);
        let folder = folder.cloned().unwrap_or_default();
        for (prefix, members) in by_prefix {
            let prefix = prefix.unwrap_or_default();
            // Projects rename their tags, from `v0.15.0` to `kettle@0.16.0`.
            let is_renamed = || match (&of_bare, Span::of(&members)) {
                (Some(bare), Some(ours)) => bare.leads_to(&ours) || ours.leads_to(bare),
                _ => true,
            };
            let is_project = prefix.eq_ignore_ascii_case(project) || (is_only && is_renamed());
            let package = own(&prefix).unwrap_or(if is_project { &folder } else { &prefix });
            packages.entry(package.to_owned()).or_default().extend(members);
        }
        if !bare.is_empty() {
            packages.entry(folder).or_default().extend(bare);
        }
    }
    packages
}

/// The lowest and the highest of some numbered releases.
struct Span<'a>([&'a Release; 2]);

impl<'a> Span<'a> {
    fn of(members: &'a [Member]) -> Option<Self> {
        let releases = members.iter().map(|member| &*member.content);
        let numbered = releases.filter(|one| one.version.as_ref().is_some_and(|v| !v.is_named()));
        let lowest = numbered.clone().min_by_key(|one| &one.version)?;
        Some(Self([lowest, numbered.max_by_key(|one| &one.version)?]))
    }

    fn leads_to(&self, later: &Self) -> bool {
        let ([_, last], [first, _]) = (self.0, later.0);
        last.version < first.version && last.date <= first.date
    }
}
