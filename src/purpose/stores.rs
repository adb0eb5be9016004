//! What an application tells its stores is a digest, and so is read only where it is all there is.

use std::{cmp::Reverse, sync::Arc};

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{Candidate, known::Packages, repeats, tags::Tags, translations::distance};
use crate::content::{
    Inputs,
    names::{self, BuildNotes},
};

/// A store wants some notes, and may get a placeholder once.
const FEWEST: usize = 2;

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs, tags: &Tags) {
    if !candidates.iter().any(Candidate::is_for_a_store) {
        return;
    }
    let mut packages = Packages::of(candidates);
    let own = packages.get("").or(packages.all().find(|known| known.is_tagged(tags)));
    let own = own.map(|known| known.main.site_path.clone());
    let files = candidates.iter_mut().filter(|one| one.is_open() && one.is_for_a_store());
    let (files, blank): (Vec<_>, Vec<_>) = files.partition(|one| with_text(one) > 0);
    blank.into_iter().for_each(|one| one.leave_out("it has no notes"));

    // An AppStream file, or a folder of builds' notes: the nearest in language, then the fullest.
    let listing = |one: &Candidate| match BuildNotes::of(&one.source.site_path) {
        Some(_) => names::parent(&one.source.site_path).to_owned(),
        None => one.source.site_path.clone(),
    };
    let mut listings: IndexMap<String, Vec<&mut Candidate>> = IndexMap::new();
    files.into_iter().for_each(|one| listings.entry(listing(one)).or_default().push(one));
    for (_, files) in listings.extract_if(.., |_, files| notes(files) < FEWEST) {
        files.into_iter().for_each(|one| one.leave_out("it is for a store, and has only one note"));
    }
    let language = inputs.config.language().to_lowercase();
    listings.sort_by_cached_key(|_, files| {
        let tag = BuildNotes::of(&files[0].source.site_path)
            .map(|it| it.language.to_lowercase().replace('_', "-"));
        (tag.map_or(0, |tag| distance(Some(tag), &language)), Reverse(releases(files)))
    });
    let mut told_in = own;
    for (path, mut files) in listings {
        if told_in.is_none() && BuildNotes::of(&files[0].source.site_path).is_some() {
            date_builds(&path, &mut files, inputs);
        }
        for file in files {
            match &told_in {
                // Releases that only it has get a warning.
                Some(other) if file.releases().len() > 1 => {
                    file.package.clear();
                    file.doubt(format!("it is for a store, and {other} is the changelog"))
                }
                Some(other) => {
                    file.leave_out(format!("it is for a store, and {other} has the releases"))
                }
                None => {
                    file.package.clear();
                    repeats::take(file, &mut packages, true, "it tells a store of releases");
                }
            }
        }
        told_in.get_or_insert(path);
    }
}

/// A build is of the first tag that has its notes, unless that brought a later build's too.
fn date_builds(folder: &str, files: &mut [&mut Candidate], inputs: &Inputs) {
    let Some(past) = inputs.past() else { return };
    let first_tags: FxHashMap<_, _> = past.first_tags(folder).into_iter().collect();
    let mut unused: FxHashMap<_, _> = inputs.git.tags.iter().map(|tag| (&tag.name, tag)).collect();
    let mut newest_first: Vec<_> = files.iter_mut().collect();
    newest_first.sort_by_cached_key(|file| Reverse(file.name.version.clone()));
    for file in newest_first {
        let first = first_tags.get(names::last(&file.source.site_path));
        let Some(tag) = first.and_then(|name| unused.remove(name)) else { continue };
        file.revise(|changelog| {
            for release in changelog.releases.iter_mut().map(Arc::make_mut) {
                release.date.get_or_insert(tag.day);
            }
        });
    }
}

fn releases(files: &[&mut Candidate]) -> usize {
    files.iter().map(|one| with_text(one)).sum()
}

fn notes(files: &[&mut Candidate]) -> usize {
    files.iter().flat_map(|one| one.releases()).map(|release| release.notes.len()).sum()
}

fn with_text(candidate: &Candidate) -> usize {
    let releases = candidate.releases().iter();
    releases.filter(|release| release.version.is_some() && !release.notes.is_empty()).count()
}
