//! What the names of files and folders say. Paths here have `/` between their names.

mod folders;
mod language;
mod name;
mod stores;

pub use folders::{
    folder_of_notes, folders, is_below_release_notes, is_blog, is_changelog_folder, is_docs_folder,
    is_in_changelog_folder, package_folder,
};
pub use language::translation;
pub use name::{Name, Says};
pub use stores::{BuildNotes, is_feed_for_a_store};

use crate::format;
pub use crate::path::{ancestors, folder_of as parent, has_extension, name_of as last};

pub const SAVED_RELEASES: &str = "releases.json";

/// The extensions of the manifests that are named after their package.
const NAMED_MANIFESTS: &[&str] = &["gemspec", "podspec", "cabal", "csproj", "opam"];
/// Those of other files by which a package manager knows a package.
const MANIFESTS: &[&str] = &["toml", "mod", "gradle", "kts", "exs", "tf"];
/// Most files of these types are data or code, so it takes the whole name.
#[rustfmt::skip]
const MANIFEST_NAMES: &[&str] = &[
    "package.json", "composer.json", "deno.json", "jsr.json", "bower.json", "elm.json",
    "manifest.json", "metadata.json", "library.json", "vcpkg.json", "pom.xml",
    "package.xml", "plugin.xml", "build.xml", "addon.xml", "pubspec.yaml", "Chart.yaml",
    "package.yaml", "setup.py", "Package.swift", "DESCRIPTION",
];

pub fn is_manifest(path: &str) -> bool {
    has_extension(path, NAMED_MANIFESTS)
        || has_extension(path, MANIFESTS)
        || MANIFEST_NAMES.contains(&last(path))
}

/// `lid` for `lid.gemspec`.
pub fn package_in_manifest(path: &str) -> Option<&str> {
    let (name, _) = last(path).rsplit_once('.')?;
    has_extension(path, NAMED_MANIFESTS).then_some(name)
}

/// An image or a video.
pub fn is_media(path: &str) -> bool {
    is_image(path) || has_extension(path, &["mp4", "webm", "mov", "m4v", "ogv"])
}

pub fn is_image(path: &str) -> bool {
    has_extension(path, &["png", "jpg", "jpeg", "gif", "svg", "webp", "avif"])
}

/// The file's name without an extension that we know.
pub fn stem(path: &str) -> &str {
    match last(path).rsplit_once('.') {
        Some((stem, _)) if format::unread(path).is_some() => stem,
        _ => format::without_extension(last(path)),
    }
}

/// Whether a name is a changelog's and no more: `NEWS`, `CHANGELOG-1.27`, `CHANGELOG.zh-CN`.
pub fn is_changelog_name(stem: &str) -> bool {
    Name::of(stem).is_plain()
}

/// Whether a heading only says that a changelog follows: "Release notes", "3.x History".
pub fn is_changelog_title(title: &str) -> bool {
    // Chinese has no spaces between its words, nor after the number of a chapter.
    let title = title.rsplit('、').next().unwrap_or(title).trim_start_matches(['#', ' ']);
    let title = without_chapter_number(title);
    let name = Name::of(
        title.strip_prefix("版本").filter(|rest| rest.chars().count() > 2).unwrap_or(title),
    );
    // "Release Notes 最近更新" says it twice.
    let is_glossed = name.says == Says::Changelog
        && !name.is_guide
        && !name.qualifier.contains(|c: char| c.is_ascii_alphabetic());
    (name.is_plain() || is_glossed) && (!name.has_number || title.contains(".x "))
}

/// "Changelog" for "8. Changelog".
fn without_chapter_number(title: &str) -> &str {
    let numbered = title.split_once(". ").filter(|(number, _)| number.parse::<u8>().is_ok());
    numbered.map_or(title, |(_, rest)| rest)
}

/// "Kettle changelog", with one word for whose it is.
pub fn is_named_changelog_title(title: &str) -> bool {
    let name = Name::of(title);
    name.says == Says::Changelog && !name.is_guide && title.starts_with(&(name.qualifier + " "))
}

/// Whether a file is named like a changelog and is of a type that may be one.
pub fn is_changelog_file(path: &str) -> bool {
    is_readable(path) && format::unread(path).is_none() && is_changelog_name(stem(path))
}

/// Whether a file has an extension that we read, or none: in `NEWS-1.2`, `NEWS-2.x`, `NEWS.old` and
/// `CHANGES.de` the dot starts no extension.
pub fn is_readable(path: &str) -> bool {
    let name = last(path);
    let Some((_, ending)) = name.rsplit_once('.') else { return true };
    format::extension(name).is_some()
        || ["x", "changelog"].contains(&ending)
        || ending.bytes().all(|byte| byte.is_ascii_digit())
        // `Changes.REL1` has a label.
        || (!ending.contains(char::is_lowercase) && ending.len() > 2 && Name::of(name).says == Says::Changelog)
        // `history.pl` and `History.cs` are programs, and no translations.
        || ((name.starts_with(char::is_uppercase) && ending != "cs" || ending == "log") && is_changelog_name(name))
}

pub fn starts_as_version(name: &str) -> bool {
    name.strip_prefix(['v', 'V']).unwrap_or(name).starts_with(|c: char| c.is_ascii_digit())
}

pub fn looks_like_changelog(path: &str) -> bool {
    is_in_changelog_folder(path) || is_changelog_file(path)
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
        for path in [
            "CHANGES",
            "History.md",
            "a/release_notes.MD",
            "CHANGELOG_CN.md",
            "NEWS-1.2",
            "NEWS.old",
        ] {
            assert!(is_changelog_file(path), "{path}");
        }
        for path in [
            "newsletter.md",
            "history.js",
            "History.tsx",
            "changelog-format.md",
            "RELEASE.md",
            "NEWS-1.2.gz",
        ] {
            assert!(!is_changelog_file(path), "{path}");
        }
    }
}
