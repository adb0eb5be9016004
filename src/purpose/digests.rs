//! A monorepo's root changelog may only repeat those of its packages, as melos writes it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{ByPrecedence, Candidate};
use crate::{
    content::names,
    model::{Join, Release},
};

pub fn rule(candidates: &mut [Candidate]) {
    let (of_root, of_packages): (Vec<_>, Vec<_>) = candidates
        .iter_mut()
        .filter(|one| one.is_open() && one.name.is_plain())
        .partition(|one| one.package.is_empty());
    let mut by_name: BTreeMap<&str, (&str, BTreeSet<ByPrecedence>)> = BTreeMap::new();
    for one in &of_packages {
        let (_, versions) =
            by_name.entry(names::last(&one.package)).or_insert((&one.package, BTreeSet::new()));
        versions.extend(one.versions().cloned().map(ByPrecedence));
    }
    // The folder of the package that a release names, and whether that has the release too.
    let named = |release: &Release| {
        let name = release.package.as_deref().or(release.title.split(' ').next())?;
        let name = if is_scoped(release) { names::last(name) } else { name };
        let (folder, versions) = by_name.get(name)?;
        Some((*folder, versions.contains(&ByPrecedence(release.version.clone()?))))
    };
    for candidate in of_root.into_iter().filter(|one| !one.is_given()) {
        let all = candidate.releases().iter().filter_map(|release| named(release));
        let repeated: BTreeSet<_> = all.filter(|(_, is_repeated)| *is_repeated).collect();
        let mut scoped = candidate.releases().iter().filter(|it| is_scoped(it));
        if repeated.len() < 2 && !scoped.any(|release| named(release).is_some()) {
            continue;
        }
        let own = candidate.releases().iter().filter_map(|release| match named(release) {
            Some((_, true)) => None,
            Some((folder, false)) => {
                Some(Arc::new(Release { package: Some(folder.into()), ..(**release).clone() }))
            }
            None => Some(release.clone()),
        });
        match own.collect::<Vec<_>>() {
            none if none.is_empty() => {
                candidate.leave_out("it repeats the packages' own changelogs")
            }
            own => candidate.revise(|changelog| {
                (changelog.releases, changelog.has_packages) = (own, true);
            }),
        }
    }
}

/// A heading such as `@kettle/lid@1.2.0`. Published releases find their packages in `history`.
fn is_scoped(release: &Release) -> bool {
    release.join == Join::Alone && release.package.as_ref().is_some_and(|it| it.starts_with('@'))
}
