//! The version of Go that each release is built with. Projects tell it in notes, although to an
//! operator it is a dependency, and one with advisories of its own.

use super::{History, Id, PackageId, ReleaseId};
use crate::{model::Note, version::Version};

/// What a report calls it among the dependencies.
pub const TOOLCHAIN: &str = "Go";

const VERBS: &[&str] = &["built", "build", "compil", "updat", "upgrad", "bump"];
/// A note with one of these is about the versions that work, not the one in use.
const OTHER_TOPICS: &[&str] = &["minimum", "support", "requir", "fix"];

/// For each release of a package, the version that its notes name, or else that of its parent.
pub struct Toolchains {
    newest: ReleaseId,
    versions: Vec<Option<Version>>,
}

impl Toolchains {
    pub fn new(history: &History, package: PackageId) -> Self {
        let ids = history.packages[package].releases.clone();
        let mut known = Self { newest: ids.start, versions: vec![None; ids.len()] };
        for id in ids.rev() {
            let release = &history.releases[id];
            let named = release.content.notes.iter().filter_map(named_in).max();
            let earlier = release.parents.iter().chain(&release.repeats);
            let version = named.or_else(|| earlier.filter_map(|&one| known.of(one)).max().cloned());
            known.versions[id.index() - known.newest.index()] = version;
        }
        known
    }

    pub fn of(&self, release: ReleaseId) -> Option<&Version> {
        self.versions[release - self.newest].as_ref()
    }
}

/// "Now built with Go 1.19.2", "Update golang to v1.19.2", "Compile with go1.19.2".
fn named_in(note: &Note) -> Option<Version> {
    let text = &note.text[..note.text.floor_char_boundary(120)];
    text.match_indices("1.").find_map(|(at, _)| {
        let before = text[..at].to_ascii_lowercase();
        let filler = |word: &&str| matches!(*word, "" | "v" | "to" | "version");
        let name = before.rsplit([' ', ':']).find(|word| !filler(word))?;
        let is_about_build = matches!(name, "go" | "golang")
            && VERBS.iter().any(|verb| before.contains(verb))
            && !OTHER_TOPICS.iter().any(|word| before.contains(word));
        let version = text[at..].split(|c: char| !c.is_ascii_alphanumeric() && c != '.').next()?;
        is_about_build.then(|| Version::parse(version.trim_end_matches('.')))?
    })
}
