//! What the names of files and folders say. Paths here have `/` between their names.

use crate::{format, version::Version};

#[rustfmt::skip]
const CHANGELOG_NAMES: &[&str] = &[
    "changelogs", "changelog", "change-log", "changes", "history", "news", "releases",
    "release-notes", "releasenotes", "whatsnew", "whats-new",
];
const DOCS_FOLDERS: &[&str] = &["docs", "doc", "documentation"];

pub fn last(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = last(path).rsplit_once('.').map(|(_, extension)| extension);
    extension.is_some_and(|ours| extensions.iter().any(|one| one.eq_ignore_ascii_case(ours)))
}

pub fn is_image(path: &str) -> bool {
    has_extension(path, &["png", "jpg", "jpeg", "gif", "svg", "webp", "avif"])
}

/// The file's name without an extension that we read.
pub fn stem(path: &str) -> &str {
    format::without_extension(last(path))
}

/// What follows the word in a name such as `CHANGELOG-1.27` or `CHANGELOG.zh-CN`.
fn changelog_suffix(stem: &str) -> Option<&str> {
    let plain = stem.to_ascii_lowercase().replace(['_', ' '], "-");
    let name = CHANGELOG_NAMES.iter().find(|name| plain.starts_with(**name))?;
    let suffix = &stem[name.len()..];
    suffix.strip_prefix(['-', '_', '.', ' ']).or(suffix.is_empty().then_some(""))
}

pub fn is_changelog_name(stem: &str) -> bool {
    changelog_suffix(stem).is_some_and(|suffix| {
        let is_archive =
            ["", "old", "archive", "legacy"].iter().any(|a| a.eq_ignore_ascii_case(suffix));
        is_archive || is_language(suffix) || starts_as_version(suffix)
    })
}

/// Whether a file is named like a changelog and is of a type that may be one.
pub fn is_changelog_file(path: &str) -> bool {
    let has_no_extension = stem(path) == last(path);
    // `history.js` is a program, not a translation.
    let is_code =
        has_no_extension && last(path).contains('.') && !last(path).starts_with(char::is_uppercase);
    is_changelog_name(stem(path)) && !is_code
}

pub fn starts_as_version(name: &str) -> bool {
    name.trim_start_matches(['v', 'V']).starts_with(|c: char| c.is_ascii_digit())
}

fn is_language(tag: &str) -> bool {
    let (language, region) = tag.split_once(['-', '_']).unwrap_or((tag, ""));
    let is_letters = |part: &str| part.bytes().all(|byte| byte.is_ascii_alphabetic());
    language.len() == 2
        && matches!(region.len(), 0 | 2 | 4)
        && is_letters(language)
        && is_letters(region)
}

pub fn is_changelog_folder(name: &str) -> bool {
    changelog_suffix(name) == Some("")
}

fn folders(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.rsplit_once('/').into_iter().flat_map(|(folders, _)| folders.split('/'))
}

pub fn is_in_changelog_folder(path: &str) -> bool {
    folders(path).rfind(|name| !starts_as_version(name)).is_some_and(is_changelog_folder)
}

pub fn looks_like_changelog(path: &str) -> bool {
    is_changelog_file(path) || is_in_changelog_folder(path)
}

/// The folder of the package whose changelog this is: `crates/util` for `crates/util/docs/NEWS`.
pub fn package_folder(path: &str) -> String {
    let is_docs = |name: &str| DOCS_FOLDERS.iter().any(|docs| docs.eq_ignore_ascii_case(name));
    let is_package = |name: &&str| {
        !is_docs(name) && !is_changelog_folder(name) && Version::parse(name).is_none()
    };
    if !looks_like_changelog(path) {
        return String::new();
    }
    folders(path).take_while(is_package).filter(|name| *name != "..").collect::<Vec<_>>().join("/")
}

/// A path without the language in its name or folder, and that language, in lower case.
pub fn translation(path: &str) -> (String, Option<String>) {
    let stem = stem(path);
    let suffix = changelog_suffix(stem).filter(|suffix| is_language(suffix));
    let in_docs = folders(path).skip_while(|name| !DOCS_FOLDERS.contains(name));
    let folder = in_docs.skip(1).find(|name| is_language(name));
    let name = &stem[..stem.len() - suffix.map_or(0, |suffix| suffix.len() + 1)];
    let original: Vec<_> =
        folders(path).filter(|name| Some(*name) != folder).chain([name]).collect();
    let language = suffix.or(folder).map(|tag| tag.to_lowercase().replace('_', "-"));
    (original.join("/").to_lowercase(), language)
}

/// The leftovers of editors and merges.
pub fn is_temporary(name: &str) -> bool {
    name.ends_with('~')
        || name.starts_with('#')
        || name.ends_with("___")
        || has_extension(name, &["swp", "swx", "tmp", "bak", "orig", "rej"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changelogs_are_known_by_name() {
        for path in ["CHANGES", "History.md", "a/release_notes.MD", "CHANGELOG_CN.md", "NEWS-1.2"] {
            assert!(is_changelog_file(path), "{path}");
        }
        for path in ["newsletter.md", "history.js", "changelog-format.md", "RELEASE.md"] {
            assert!(!is_changelog_file(path), "{path}");
        }
    }

    #[test]
    fn docs_and_changelog_folders_are_no_packages() {
        for (path, folder) in [
            ("docs/en/docs/release-notes.md", ""),
            ("changelogs/CHANGELOG-1.2.md", ""),
            ("crates/util/releases/1.2.md", "crates/util"),
            ("drafts/1.2.0.md", ""),
        ] {
            assert_eq!(package_folder(path), folder);
        }
    }
}
