//! Changelogs that may have come with other people's code, though no folder's name says so.

use super::{Candidate, Purpose, known::Packages, tags::Tags};
use crate::{
    content::{
        Inputs,
        names::{self, Name},
    },
    diagnostic::{Code, Diagnostic},
    url::slug,
};

/// A young package of the project's own may well have no tag yet.
const FEWEST_RELEASES: usize = 5;
/// So many packages side by side are a monorepo's.
const FEWEST_SIBLINGS: usize = 3;
const DEEP: usize = 3;

/// Whether a changelog lies like other projects' code, and nothing ties it to this one.
pub fn is_anothers(
    candidate: &Candidate,
    packages: &Packages,
    inputs: &Inputs,
    tags: &Tags,
) -> bool {
    let package = names::package_folder(&candidate.source.path);
    let (is_deep, is_bare) =
        (package.split('/').count() > DEEP, !inputs.with_manifest.contains(&package));
    // `gui/tools/exif/linux/Changes`, with "Exif version history".
    let is_titled_so = || {
        let opening = candidate.source.text.lines().filter(|line| !line.is_empty()).take(3);
        let opening = format!("-{}-", slug(&opening.collect::<Vec<_>>().join(" ")));
        names::folders(&package).any(|folder| opening.contains(&format!("-{}-", slug(folder))))
    };
    // `zlib-1.3`, as an archive unpacks.
    let folder = Name::of(names::last(&package));
    let is_unpacked = folder.version.is_some_and(|it| candidate.versions().max() == Some(&it))
        && !(folder.qualifier.is_empty() || inputs.is_project(&folder.qualifier));
    let above = names::last(names::parent(&package));
    let is_library = tags.are_any()
        && (["lib", "libs", "libraries", "contrib"].contains(&above)
            || above == "src" && candidate.versions().count() >= FEWEST_RELEASES);
    let is_suspect =
        is_bare && (is_deep || is_library) || is_deep && packages.is_empty() && is_titled_so();
    is_unpacked || is_suspect && has_no_ties(candidate, inputs, tags)
}

/// Warns of a package with no manifest, tag or siblings: in a project with tags, or deep and with
/// no root.
pub fn rule(candidates: &mut [Candidate], inputs: &Inputs, packages: &Packages, tags: &Tags) {
    let is_rootless = packages.get("").is_none();
    let is_quiet =
        |one: &&mut Candidate| one.purpose == Some(Purpose::Changelog) && one.warning.is_none();
    for candidate in candidates.iter_mut().filter(is_quiet) {
        let Candidate { package, source, .. } = &*candidate;
        let siblings = || {
            packages
                .folders()
                .filter(|it| !it.is_empty() && names::parent(it) == names::parent(package))
        };
        if (tags.are_any() || is_rootless && package.split('/').count() >= DEEP)
            && !package.is_empty()
            && !candidate.is_given()
            && candidate.versions().filter(|it| !it.is_day()).count() >= FEWEST_RELEASES
            && source.path.starts_with(&format!("{package}/"))
            && !inputs.with_manifest.contains(package)
            && has_no_ties(candidate, inputs, tags)
            && siblings().count() < FEWEST_SIBLINGS
        {
            let message = format!(
                "this may be another project's changelog: `{package}` has no package manifest, and few of its versions or none are tagged"
            );
            let remedy = "if it is, list it under `exclude` in site.toml; if not, under `changelogs` with the others";
            let warning = Diagnostic::new(Code::ForeignChangelog, message, remedy);
            candidate.warning = Some(warning.in_file(&source.shown_path).at_line(1));
        }
    }
}

fn has_no_ties(candidate: &Candidate, inputs: &Inputs, tags: &Tags) -> bool {
    let (all, tagged) = (candidate.versions(), candidate.versions().filter(|it| tags.has(it)));
    // Any two projects may share a few versions.
    all.count() >= tagged.count() * 4 && !slug(&candidate.source.path).contains(&slug(&inputs.name))
}
