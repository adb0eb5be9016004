//! The release that a person means by a version as they type it: a tag, `latest`, `1.27.x`, a
//! vendor's build. `static/js/upgrade/versions.js` has the same rules.

use super::{History, PackageId, ReleaseId};
use crate::{
    diagnostic::{Diagnostic, Result},
    version::{Version, tag},
};

/// After the numbers, any other word marks a vendor's build of the release: `1.25.4-eks-1`.
const PRERELEASE_WORDS: &[&str] = &[
    "a", "alpha", "b", "beta", "c", "rc", "cr", "m", "pre", "preview", "dev", "next", "canary",
    "nightly", "snapshot",
];

/// Which end of an upgrade a version is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    From,
    To,
}

impl History {
    /// The package that a tag such as `core-v1.2.0` or `@scope/core@1.2.0` names.
    pub fn package_of_tag(&self, tag: &str) -> Option<PackageId> {
        let tag = line_as_tag(tag).unwrap_or_else(|| tag.to_owned());
        let prefix = tag::split(&tag)?.0?;
        let last_part = |name: &'_ str| name.rsplit('/').next().unwrap_or_default().to_owned();
        let whole = self.packages.find_id(|one| one.name == prefix || one.slug == prefix);
        let by_end = || self.packages.find_id(|one| last_part(&one.name) == last_part(prefix));
        whole.or_else(by_end)
    }

    /// The release that `asked` stands for. A start that the changelog lacks is taken for the
    /// nearest release below, which can only add to a report; an unknown target is an error.
    pub fn take_release(&self, package: PackageId, asked: &str, end: End) -> Result<ReleaseId> {
        let asked = asked.trim();
        let unknown = match self.find_release(package, asked) {
            Ok(id) => return Ok(id),
            Err(unknown) => unknown,
        };
        if let Some(other) = self.package_of_tag(asked).filter(|&other| other != package) {
            let [other, ours] = [other, package].map(|id| &self.packages[id].name);
            let message = format!("`{asked}` is a tag of {other}, not of {ours}");
            return Err(Diagnostic::unknown_name(message, "give versions of one package".into()));
        }
        let taken = if asked.eq_ignore_ascii_case("latest") {
            self.latest(self.packages[package].releases.clone())
        } else if let Some(line) = line_as_tag(asked) {
            let of_line = |(_, first): (_, Version)| {
                self.end_of_line(package, first.as_str().strip_suffix(".0")?, end)
            };
            tag::split(&line).and_then(of_line)
        } else {
            let version = tag::split(asked).map(|(_, version)| version).or(Version::parse(asked));
            version.and_then(|version| {
                let below = || self.release_below(package, &version).filter(|_| end == End::From);
                self.find_release(package, version.as_str()).ok().or_else(below)
            })
        };
        taken.ok_or(unknown)
    }

    /// Whether `asked` is a version older than every release, as after a changelog was cut short.
    pub fn precedes_all(&self, package: PackageId, asked: &str) -> bool {
        let tag = line_as_tag(asked.trim()).unwrap_or_else(|| asked.trim().to_owned());
        let version = tag::split(&tag).map(|(_, version)| version).or(Version::parse(&tag));
        let first = self.shipped(package).next_back().and_then(|id| self.releases[id].version());
        self.package_of_tag(asked).is_none_or(|tagged| tagged == package)
            && version.zip(first).is_some_and(|(ours, first)| ours.cmp_precedence(first).is_lt())
    }

    fn shipped(&self, package: PackageId) -> impl DoubleEndedIterator<Item = ReleaseId> + Clone {
        let ids = self.with_pages(self.packages[package].releases.clone());
        ids.filter(|&id| !self.releases[id].content.draft && self.releases[id].version().is_some())
    }

    /// The first or last release whose version starts with `numbers`, a final if there is one.
    fn end_of_line(&self, package: PackageId, numbers: &str, end: End) -> Option<ReleaseId> {
        let values = |text: &str| -> Vec<u64> {
            let numbers = text.split(|c: char| c != '.' && !c.is_ascii_digit()).next();
            numbers.unwrap_or_default().split('.').map_while(|one| one.parse().ok()).collect()
        };
        let wanted = values(numbers);
        let mut line = self.shipped(package).filter(|&id| {
            let own = values(self.releases[id].name()).into_iter().chain(std::iter::repeat(0));
            !wanted.is_empty() && own.zip(&wanted).all(|(own, wanted)| own == *wanted)
        });
        match end {
            End::From => {
                line.clone().rfind(|&id| !self.releases[id].is_prerelease()).or(line.next_back())
            }
            End::To => line.clone().find(|&id| self.releases[id].is_stable()).or(line.next()),
        }
    }

    fn release_below(&self, package: PackageId, version: &Version) -> Option<ReleaseId> {
        let (numbers, word) = numbers_and_word(version.as_str());
        let is_used = |id: ReleaseId| {
            self.releases[id].is_prerelease()
                && numbers_and_word(self.releases[id].name()).1 == word
        };
        let is_vendors = version.is_prerelease()
            && !PRERELEASE_WORDS.contains(&word.as_str())
            && !self.shipped(package).any(is_used);
        let limit = if is_vendors { Version::parse(numbers)? } else { version.clone() };
        let is_below = |own: &Version| own.cmp_precedence(&limit).is_le();
        self.shipped(package).find(|&id| self.releases[id].version().is_some_and(is_below))
    }
}

/// What stands before `.x` or `.*`, with a last number of 0 so that it reads as a tag.
fn line_as_tag(asked: &str) -> Option<String> {
    let start = asked.trim_end_matches(['.', 'x', 'X', '*']);
    (asked[start.len()..].starts_with('.') && !asked.ends_with('.')).then(|| format!("{start}.0"))
}

/// A version's numbers, and the letters that follow them.
fn numbers_and_word(version: &str) -> (&str, String) {
    let rest = version.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let letters = rest.trim_start_matches(['-', '_']).chars().take_while(char::is_ascii_alphabetic);
    let numbers = version[..version.len() - rest.len()].trim_end_matches('.');
    (numbers, letters.collect::<String>().to_ascii_lowercase())
}
