//! Folders that hold other people's changelogs, or made-up ones.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Unread, git, names, walk::Found};

/// In lower case, without `-` and `_`.
#[rustfmt::skip]
const VENDORED: &[&str] = &[
    "vendor", "vendors", "vendored", "deps", "dependencies", "external", "externals", "extern",
    "thirdparty", "3rdparty", "bundled", "subprojects", "submodules", "pods", "sitepackages",
    "bowercomponents", "godeps",
];
#[rustfmt::skip]
const SAMPLES: &[&str] = &[
    "test", "tests", "testdata", "fixture", "fixtures", "testfixtures", "spec", "snapshots", "e2e",
    "example", "examples", "sample", "samples", "demo", "demos", "template", "templates",
];

/// The folders of one listing whose files are not the project's own.
pub struct Foreign {
    submodules: Vec<String>,
    /// The folders in which a changelog lies directly.
    with_changelog: FxHashSet<String>,
}

impl Foreign {
    pub fn among(files: &[Found], folder: &Path) -> Self {
        let changelogs = files.iter().filter(|found| names::is_changelog_file(&found.path));
        Self {
            submodules: git::submodules(folder),
            with_changelog: changelogs.map(|found| names::parent(&found.path).to_owned()).collect(),
        }
    }

    /// Why the file at a path of the listing is not read, if it is not.
    pub fn reason(&self, path: &str) -> Option<Unread> {
        path.match_indices('/').find_map(|(end, _)| {
            let folder = &path[..end];
            let name = names::last(folder).to_lowercase().replace(['-', '_'], "");
            let reason = match &*name {
                _ if self.submodules.iter().any(|one| one == folder) => {
                    return Some(Unread::Submodule);
                }
                name if VENDORED.contains(&name) => Unread::Vendored,
                name if SAMPLES.contains(&name) => Unread::Sample,
                _ => return None,
            };
            (!self.is_package(folder)).then_some(reason)
        })
    }

    /// `packages/test` is a package if it has a changelog, but `widget/example` is widget's.
    fn is_package(&self, folder: &str) -> bool {
        let above = names::parent(folder);
        self.with_changelog.contains(folder)
            && !above.is_empty()
            && !self.with_changelog.contains(above)
    }
}
