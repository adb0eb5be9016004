//! Changelogs that may have come with other people's code, though no folder's name says so.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Candidate, histories, passed_over, tags::Tags};
use crate::{
    content::{
        Inputs, Past,
        names::{self, Name},
    },
    url::slug,
};

/// A young package of the project's own may well have no tag yet.
pub const FEWEST_RELEASES: usize = 5;
/// More folders than this with changelogs that no tag speaks for are a monorepo's.
const MOST_FOLDERS: usize = 16;
/// A project adds its own releases one or two at a time.
const RELEASES_IN_A_COMMIT: usize = 4;
pub const DEEP: usize = 3;

/// Leaves out all in a folder whose changelogs are another project's, but for a tagged package below.
pub fn leave_out(candidates: &mut [Candidate], inputs: &Inputs, tags: &Tags) {
    let mut by_folder: BTreeMap<String, Vec<&Candidate>> = BTreeMap::new();
    for candidate in candidates.iter().filter(|one| histories::is_history(one)) {
        by_folder.entry(folder(candidate)).or_default().push(candidate);
    }
    by_folder.retain(|folder, files| !folder.is_empty() && !files.iter().any(|one| one.is_given()));
    let is_untied = |files: &[&Candidate]| files.iter().all(|one| has_no_ties(one, inputs, tags));
    let long =
        by_folder.values().filter(|files| is_untied(files) && files.iter().any(|one| is_long(one)));
    let past = (1..=MOST_FOLDERS).contains(&long.count()).then(|| inputs.past()).flatten();
    let verdict = |(folder, files): (String, Vec<&Candidate>)| {
        let reason = match is_untied(&files) {
            true if past.as_ref().is_some_and(|past| came_in_bulk(&files, past, inputs)) => IN_BULK,
            true if lies_apart(&folder, inputs, tags) => APART,
            _ => files.iter().any(|one| is_unpacked(one, inputs)).then_some(APART)?,
        };
        let fullest = files.iter().max_by_key(|one| one.releases().len())?;
        Some((folder, (reason, fullest.source.site_path.clone())))
    };
    let foreign: BTreeMap<_, _> = by_folder.into_par_iter().filter_map(verdict).collect();
    for candidate in candidates.iter_mut().filter(|one| one.is_open() && !one.is_given()) {
        let verdict = names::ancestors(&candidate.source.path).find_map(|above| foreign.get(above));
        let Some((reason, fullest)) = verdict else { continue };
        if !foreign.contains_key(&folder(candidate))
            && is_long(candidate)
            && !has_no_ties(candidate, inputs, tags)
        {
            continue;
        }
        if *fullest == candidate.source.site_path && candidate.versions().count() > 2 {
            candidate.doubt(*reason);
            let line = candidate.releases()[0].line;
            candidate.warn(line, passed_over::warning(candidate, "", true));
        }
        candidate.leave_out(*reason);
    }
}

const IN_BULK: &str = "its folder's releases came into git in bulk, as other projects' do";
const APART: &str = "it lies like other projects' code, and nothing ties it to this one";

fn is_long(candidate: &Candidate) -> bool {
    candidate.versions().count() >= FEWEST_RELEASES
}

fn came_in_bulk(files: &[&Candidate], past: &Past, inputs: &Inputs) -> bool {
    let did_so = |candidate: &&Candidate| {
        let needed = candidate.versions().count().div_ceil(RELEASES_IN_A_COMMIT);
        is_long(candidate)
            && !names_project(candidate, inputs)
            && (1..needed).contains(&past.edits(&candidate.source.site_path, needed))
    };
    // An archive is cut off in one go, so the newest file counts.
    files.iter().max_by_key(|one| one.versions().max()).is_some_and(did_so)
}

fn folder(candidate: &Candidate) -> String {
    names::package_folder(&candidate.source.path)
}

/// `zlib-1.3`, as an archive unpacks.
fn is_unpacked(candidate: &Candidate, inputs: &Inputs) -> bool {
    let name = Name::of(names::last(&folder(candidate)));
    name.version.is_some_and(|it| candidate.versions().max() == Some(&it))
        && !(name.qualifier.is_empty() || inputs.is_project(&name.qualifier))
}

/// Without a manifest, deep in the tree or among libraries.
fn lies_apart(folder: &str, inputs: &Inputs, tags: &Tags) -> bool {
    let is_of_libraries =
        |above: &str| ["lib", "libs", "libraries", "contrib"].contains(&&*above.to_lowercase());
    let is_library = tags.are_any() && names::folders(folder).any(is_of_libraries);
    !inputs.manifests.are_in(folder) && (is_library || folder.split('/').count() > DEEP)
}

/// Whether a good part of a file's releases speak of the project, as those of its plug-ins do.
fn names_project(candidate: &Candidate, inputs: &Inputs) -> bool {
    let names: Vec<_> = inputs.project_slugs().map(|name| format!("-{name}-")).collect();
    let lines = candidate.source.text.lines().map(|it| format!("-{}-", slug(it)));
    let lines = lines.filter(|line| names.iter().any(|name| line.contains(name)));
    lines.count() * RELEASES_IN_A_COMMIT >= candidate.versions().count()
}

pub fn has_no_ties(candidate: &Candidate, inputs: &Inputs, tags: &Tags) -> bool {
    let (all, tagged) =
        (candidate.versions(), candidate.releases().iter().filter(|it| tags.confirm(it)));
    // Further up, the project's name is that of a part which may hold anybody's code.
    let mut near = candidate.source.path.rsplit('/').take(3);
    let is_ours = |name| inputs.project_slugs().any(|ours| slug(name).contains(&ours));
    // Any two projects may share a few versions.
    all.count() >= tagged.count() * 4 && !near.any(is_ours)
}
