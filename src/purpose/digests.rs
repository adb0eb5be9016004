//! A monorepo's root changelog may only repeat those of its packages, as melos writes it.

use std::{collections::BTreeSet, sync::Arc};

use super::{ByPrecedence, Candidate};
use crate::{content::names, model::Release};

pub fn rule(candidates: &mut [Candidate]) {
    let (of_root, of_packages): (Vec<_>, Vec<_>) = candidates
        .iter_mut()
        .filter(|one| one.is_open() && one.name.is_plain())
        .partition(|one| one.package.is_empty());
    let told: BTreeSet<(&str, ByPrecedence)> = of_packages
        .iter()
        .flat_map(|one| {
            one.versions().map(|it| (names::last(&one.package), ByPrecedence(it.clone())))
        })
        .collect();
    let repeated = |release: &Release| {
        let name = release.package.as_deref().or(release.title.split(' ').next())?;
        told.contains(&(name, ByPrecedence(release.version.clone()?))).then(|| name.to_owned())
    };
    for candidate in of_root.into_iter().filter(|one| !one.is_given()) {
        let names: BTreeSet<_> =
            candidate.releases().iter().filter_map(|it| repeated(it)).collect();
        if names.len() < 2 {
            continue;
        }
        let own = candidate.releases().iter().filter(|it| repeated(it).is_none());
        match own.map(Arc::clone).collect::<Vec<_>>() {
            none if none.is_empty() => {
                candidate.leave_out("it repeats the packages' own changelogs")
            }
            own => candidate.keep_only(own),
        }
    }
}
