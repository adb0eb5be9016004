//! What the folders above a file say about it.

use super::{Name, Says, last, parent, starts_as_version, stem};
use crate::version::Version;

/// These are docs only above another folder, since a monorepo may have a package `website`.
const SITE_FOLDERS: &[&str] = &["website", "site", "www", "guide", "guides", "manual", "i18n"];

pub fn folders(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    parent(path).split('/').filter(|name| !name.is_empty())
}

pub fn is_changelog_folder(name: &str) -> bool {
    let name = Name::of(name);
    name.is_plain() && name.language.is_none() && !name.is_unreleased
}

/// `docs`, and the likes of `versioned_docs` and `website`.
pub fn is_docs_folder(name: &str) -> bool {
    let ends_so = ["_docs", ".Docs", ".Website"].iter().any(|ending| name.ends_with(ending));
    is_plain_docs(name) || ends_so || SITE_FOLDERS.contains(&name)
}

pub fn is_blog(name: &str) -> bool {
    ["blog", "posts", "_posts"].contains(&name)
}

fn is_plain_docs(name: &str) -> bool {
    ["docs", "doc", "documentation", "xdocs"].iter().any(|docs| docs.eq_ignore_ascii_case(name))
        || name.ends_with(".docc")
}

/// Folders such as `2021`, `v2`, `versions` and `archive` may lie between.
pub fn is_in_changelog_folder(path: &str) -> bool {
    let only_divides = |folder: &str| {
        let name = Name::of(folder);
        // `2024-06-07-fix-the-lid` holds the papers of one change.
        starts_as_version(folder) && name.qualifier.split('-').count() < 3
            || folder == "versions"
            || (name.is_archive && name.says == Says::Nothing && name.qualifier.is_empty())
    };
    // `docs/release` may as well hold how-tos, so only what is named after a version counts.
    let is_of_version = matches!(parent(path).rsplit_once('/'), Some((docs, "release")) if is_plain_docs(last(docs)))
        && (starts_as_version(last(path)) && stem(path).contains('.')
            || says_release_and_version(stem(path)));
    is_of_version
        || folders(path).rfind(|name| !only_divides(name)).is_some_and(is_changelog_folder)
}

fn says_release_and_version(stem: &str) -> bool {
    let name = Name::of(stem);
    name.version.is_some() && name.says > Says::Nothing
}

/// `Major release notes/Version 5/README.md`.
pub fn is_below_release_notes(path: &str) -> bool {
    let mut names = folders(path).rev().map(Name::of);
    names.next().is_some_and(|name| name.has_number && name.qualifier.is_empty())
        && names.next().is_some_and(|name| name.says == Says::Changelog)
}

/// The folder for one release's notes that a file lies below, as in `changelog/unreleased`,
/// `changes/1.2` or `releasenotes/notes`.
pub fn folder_of_notes(path: &str) -> Option<&str> {
    let holds_notes =
        |name: &str| name == "notes" || starts_as_version(name) || Name::of(name).is_unreleased;
    let mut pairs = folders(path).zip(folders(path).skip(1));
    pairs
        .find(|(outer, inner)| is_changelog_folder(outer) && holds_notes(inner))
        .map(|(_, inner)| inner)
}

/// The folder of the package whose changelog this is: `crates/util` for `crates/util/docs/NEWS`.
pub fn package_folder(path: &str) -> String {
    let names: Vec<&str> = folders(path).filter(|name| *name != "..").collect();
    // A bundle of Apple's is one thing, wherever it lies.
    if let [bundle @ .., "Contents", "Resources"] = &names[..] {
        return bundle.join("/");
    }
    let is_package = |&(at, name): &(usize, &&str)| {
        // Further down, `golang.org` is a part of another project's path.
        let is_site = at == 0 && [".org", ".com"].iter().any(|ending| name.ends_with(ending));
        let is_docs =
            is_plain_docs(name) || (is_site || is_docs_folder(name)) && at + 1 < names.len();
        // `3d` and `2fa` are words.
        let is_version =
            Version::parse(name).is_some_and(|it| it.is_plain() || name.contains(['.', '-']));
        !is_docs && !is_version && !is_changelog_folder(name) && *name != ".github"
    };
    let length = names.iter().enumerate().take_while(is_package).count();
    // What a program shows of itself lies in `src/main/resources`.
    let is_resources = |three: &[&str]| matches!(three, ["src", _, "res" | "resources" | "assets"]);
    let length = names[..length].windows(3).position(is_resources).unwrap_or(length);
    // `src/site` is the project's, and so is R's `inst`.
    let is_layout = match names[..length] {
        [.., "src"] => length < names.len(),
        [.., "inst"] => true,
        // The pages in `apps/docs/content` are the docs of the whole monorepo.
        ["apps" | "packages" | "sites"] => length + 1 < names.len(),
        _ => false,
    };
    names[..length - usize::from(is_layout)].join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn docs_and_changelog_folders_are_no_packages() {
        for (path, folder) in [
            ("docs/en/docs/release-notes.md", ""),
            ("changelogs/CHANGELOG-1.2.md", ""),
            ("relnotes/CHANGELOG_v0.md", ""),
            ("website/content/changelog.md", ""),
            ("src/site/release-notes/1.2.txt", ""),
            ("src/Kettle.Website/input/changelog.md", ""),
            ("kettle.org/content/CHANGELOG.md", ""),
            ("src/example.com/lid/CHANGELOG.md", "src/example.com/lid"),
            ("inst/NEWS", ""),
            ("app/src/main/res/raw/changelog.xml", "app"),
            ("apps/www/content/changelog.md", ""),
            ("docs/Lid.bundle/Contents/Resources/ChangeLog.txt", "docs/Lid.bundle"),
            ("2fa/CHANGELOG.md", "2fa"),
            ("website/CHANGELOG.md", "website"),
            ("crates/util/releases/1.2.md", "crates/util"),
        ] {
            assert_eq!(package_folder(path), folder);
        }
    }
}
