//! Folders that hold other people's changelogs, or made-up ones.

use std::{fs, path::Path};

use rustc_hash::FxHashSet;

use super::{FoundAs, Inputs, Unread, git, names, walk::Found};
use crate::format;

/// In lower case, without `-` and `_`.
#[rustfmt::skip]
const VENDORED: &[&str] = &[
    "vendor", "vendors", "vendored", "deps", "dependencies", "dependence", "external", "externals", "extern",
    "thirdparty", "3rdparty", "3rd", "thirdpart", "3rdpart", "bundled", "subprojects", "submodules", "pods", "sitepackages",
    "bowercomponents", "godeps", "carthage", "checkouts", "licenses", "licences", "attic",
];
#[rustfmt::skip]
const SAMPLES: &[&str] = &[
    "test", "tests", "testdata", "fixture", "fixtures", "testfixtures", "spec", "snapshots", "e2e",
    "example", "examples", "sample", "samples", "demo", "demos", "template", "templates",
    "playground", "playgrounds", "benchmark", "benchmarks",
];

/// The ends of names such as `cabal-testsuite` and `IntegrationTests`.
const SAMPLE_ENDINGS: &[&str] =
    &["tests", "-test", "testsuite", "test-suite", "test_suite", "fixtures", "examples", "samples"];

/// The folders of one listing whose files are not the project's own.
pub struct Foreign {
    submodules: Vec<String>,
    /// The folders in which a changelog lies directly.
    with_changelog: FxHashSet<String>,
    templates_with_manifest: FxHashSet<String>,
    with_other_licence: FxHashSet<String>,
}

impl Foreign {
    pub fn among(files: &[Found], folder: &Path) -> Self {
        let changelogs = files.iter().filter(|found| names::is_changelog_file(&found.path));
        let manifests = files.iter().filter(|found| {
            is_of_templates(names::parent(&found.path)) && names::is_manifest(&found.path)
        });
        Self {
            templates_with_manifest: manifests
                .map(|found| names::parent(&found.path).to_owned())
                .collect(),
            with_other_licence: with_other_licence(files),
            submodules: git::submodules(folder),
            with_changelog: changelogs.map(|found| names::parent(&found.path).to_owned()).collect(),
        }
    }

    /// Why the file at a path of the listing is not read, if it is not.
    pub fn reason(&self, path: &str) -> Option<Unread> {
        path.match_indices('/').find_map(|(end, _)| {
            let folder = &path[..end];
            let written = names::last(folder).to_lowercase();
            let name = written.replace(['-', '_'], "");
            let reason = match &*name {
                _ if self.submodules.iter().any(|one| one == folder) => {
                    return Some(Unread::Submodule);
                }
                name if VENDORED.contains(&name) || name.starts_with("vendored") => {
                    Unread::Vendored
                }
                _ if self.with_other_licence.contains(folder) => return Some(Unread::Vendored),
                name if SAMPLES.contains(&name) => Unread::Sample,
                _ if SAMPLE_ENDINGS.iter().any(|ending| written.ends_with(ending)) => {
                    return (!self.with_changelog.contains(folder)).then_some(Unread::Sample);
                }
                _ => return None,
            };
            (!self.is_package(folder)).then_some(reason)
        })
    }

    /// `packages/test` is a package if it has a changelog, but `widget/example` is widget's, and a
    /// folder of templates needs a manifest too.
    fn is_package(&self, folder: &str) -> bool {
        let above = names::parent(folder);
        self.with_changelog.contains(folder)
            && (!is_of_templates(folder) || self.templates_with_manifest.contains(folder))
            && !above.is_empty()
            && !self.with_changelog.contains(above)
    }
}

/// A package among the tests or examples is released like any other if tags have its name.
pub fn claim_tagged(selection: &mut [(Found, FoundAs)], inputs: &Inputs) {
    let prefixes: FxHashSet<&str> = inputs.git.tags.iter().map(|tag| &*tag.prefix).collect();
    let samples = selection.iter_mut().filter(|(found, found_as)| {
        *found_as == FoundAs::Unread(Unread::Sample) && names::is_changelog_file(&found.path)
    });
    for (found, found_as) in samples.filter(|_| prefixes.len() > 1) {
        let stated = inputs.manifests.names_in(names::parent(&found.site_path), &inputs.root);
        if stated.iter().any(|name| prefixes.contains(&**name) && !inputs.is_project(name)) {
            *found_as = FoundAs::Named;
        }
    }
}

fn is_of_templates(folder: &str) -> bool {
    names::last(folder).starts_with("template")
}

/// The folders such as `src/zlib`: deep in the tree, under a licence that is not the project's, and
/// with no manifest to make them a package of it.
fn with_other_licence(files: &[Found]) -> FxHashSet<String> {
    let indexes =
        files.iter().filter(|it| matches!(names::last(&it.path), "index.rst" | "index.md"));
    let with_index: FxHashSet<&str> = indexes.map(|found| names::parent(&found.path)).collect();
    let is_licence = |found: &&Found| {
        let start = names::last(&found.path).get(..5).unwrap_or_default();
        // Docs often have a page about the project's own licence.
        let is_page = || {
            format::is_for_pages(&found.path)
                && (names::folders(&found.path).any(names::is_docs_folder)
                    || with_index.contains(names::parent(&found.path)))
        };
        ["licen", "copyi", "copyr"].iter().any(|known| known.eq_ignore_ascii_case(start))
            && !is_page()
    };
    let size = |found: &Found| fs::metadata(&found.file).map_or(0, |file| file.len());
    let (ours, others): (Vec<_>, Vec<_>) =
        files.iter().filter(is_licence).partition(|found| !found.path.contains('/'));
    let sizes: Vec<u64> = ours.into_iter().map(size).collect();
    // A copy of the project's own may differ in its years.
    let differs = |found: &&Found| {
        !sizes.is_empty() && sizes.iter().all(|ours| ours.abs_diff(size(found)) > 12)
    };
    // Docs often have a licence of their own.
    let may_be_foreign =
        |folder: &&str| folder.contains('/') && !names::is_docs_folder(names::last(folder));
    let folders = others.into_iter().filter(differs).map(|found| names::parent(&found.path));
    let mut folders: FxHashSet<&str> = folders.filter(may_be_foreign).collect();
    // What has a manifest among the docs is a theme or plug-in of their tool.
    let is_in_docs = |path: &str| names::folders(path).rev().skip(1).any(names::is_docs_folder);
    for manifest in files.iter().filter(|it| names::is_manifest(&it.path) && !is_in_docs(&it.path))
    {
        folders.remove(names::parent(&manifest.path));
    }
    folders.into_iter().map(str::to_owned).collect()
}
