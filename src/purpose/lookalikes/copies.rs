//! Files that tell again what another changelog does.

use std::sync::Arc;

use super::is_undated;
use crate::{
    content::{
        Inputs,
        names::{self, Says},
    },
    model::Release,
    purpose::{
        Candidate,
        known::{Known, Packages},
        repeats,
    },
};

pub fn is_generated(candidate: &Candidate, packages: &Packages) -> bool {
    candidate.may_be_generated() && packages.all().any(|known| known.shared_with(candidate) > 0)
        || packages.get(&candidate.package).is_some_and(|known| is_announcement(candidate, known))
}

/// Maven writes `RELEASE-NOTES.txt` from `changes.xml`.
fn is_announcement(candidate: &Candidate, known: &Known) -> bool {
    known.main.format.name == "xml"
        && candidate.source.format.name == "text"
        && known.newest_first().count() >= candidate.releases().len()
}

/// `LATEST_CHANGES.md`, whose name would otherwise make it a package.
pub fn is_excerpt(candidate: &Candidate, packages: &Packages) -> bool {
    let is_repeated = |release: &Arc<Release>| {
        let told = || packages.get(&candidate.package)?.find(release.version.as_ref()?);
        release.notes.len() > 1
            && told().is_some_and(|told| repeats::adds_nothing(release, &told.release))
    };
    let releases = candidate.releases();
    !candidate.name.qualifier.is_empty() && releases.len() < 3 && releases.iter().all(is_repeated)
}

/// Whether a file has no dates of its own, and mostly the versions of a changelog elsewhere. An
/// archive that does so is no package, wherever it lies.
pub fn retells(candidate: &Candidate, known: &Known) -> bool {
    let shared = candidate.versions().filter(|version| known.has_numbers_of(version)).count();
    shared * 4 >= candidate.versions().count().max(4) * 3
        && is_undated(candidate)
        && (candidate.name.is_archive
            || names::parent(&known.main.path) != names::parent(&candidate.source.path))
}

/// Whether a file among the docs has mostly the same releases as some other package, or one in a
/// folder without a manifest only those of the package above it.
pub fn is_copy(candidate: &Candidate, packages: &Packages, inputs: &Inputs) -> bool {
    let repeated = |known: &Known| {
        let same = candidate.releases().iter().filter(|release| {
            let told = release.version.as_ref().and_then(|version| known.find(version));
            !release.notes.is_empty()
                && told.is_some_and(|told| repeats::adds_nothing(release, &told.release))
        });
        same.count()
    };
    let Candidate { package, source, .. } = candidate;
    // Any two packages may start with the same "Initial release".
    let with_text = candidate.releases().iter().filter(|it| it.has_content()).count().max(2);
    packages.get(package).is_none()
        && match names::parent(&source.path) == package {
            true => packages.above(package).is_some_and(|(_, known)| {
                is_twin(candidate, known)
                    || !inputs.manifests.are_in(package) && repeated(known) == with_text
            }),
            false => packages.all().any(|known| repeated(known) * 2 > candidate.releases().len()),
        }
}

/// Whether nearly each release has the very notes that it has in another package. A monorepo's root
/// changelog has those of its other packages too.
fn is_twin(candidate: &Candidate, known: &Known) -> bool {
    const FEWEST: usize = 5;
    let with_notes = || candidate.releases().iter().filter(|release| !release.notes.is_empty());
    let same = with_notes().filter(|release| {
        let told = release.version.as_ref().and_then(|version| known.find(version));
        let words = |release: &Release| Vec::from_iter(release.notes.iter().map(|note| note.words));
        told.is_some_and(|told| words(&told.release) == words(release))
    });
    let same = same.count();
    same >= FEWEST && same * 10 >= with_notes().count() * 9
}

/// `web/news.rst`, in a folder that is no package, announces the releases of the package above.
pub fn is_website_news(candidate: &Candidate, packages: &Packages, inputs: &Inputs) -> bool {
    let Candidate { name, package, .. } = candidate;
    let is_shared =
        |(_, known): (_, &Known)| known.shared_with(candidate) * 2 > candidate.versions().count();
    name.says == Says::Perhaps
        && (names::is_docs_folder(names::last(package)) || names::last(package) == "web")
        && !inputs.manifests.are_in(package)
        && packages.above(package).is_some_and(is_shared)
}
