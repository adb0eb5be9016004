//! Which files of a repository are worth opening, by their names and places.

use rustc_hash::FxHashSet;

use super::{
    FoundAs, changelog_section_line, decode,
    names::{self, Name, Says},
    version_lines,
    walk::Found,
    without_tags,
};
use crate::format;

/// One listing of a repository, or of a folder that site.toml names.
pub struct Nominator {
    /// Whether the listed folder is itself one of changelogs.
    is_changelog_folder: bool,
    /// The part before the number of each file that is named after a version.
    numbered: FxHashSet<String>,
}

impl Nominator {
    pub fn new(files: &[Found], is_changelog_folder: bool) -> Self {
        let texts = files.iter().filter(|found| is_text(&found.path));
        let versioned = texts.filter(|found| {
            names::last(&found.path).contains(|c: char| c.is_ascii_digit())
                && Name::of(names::stem(&found.path)).version.is_some()
        });
        let numbered = versioned.filter_map(|found| before_number(&found.path)).map(str::to_owned);
        Self { is_changelog_folder, numbered: numbered.collect() }
    }

    pub fn nominate(&self, found: &Found) -> Option<FoundAs> {
        let Found { path, site_path, .. } = found;
        // Of GitHub's own folder, only changelogs and their folders are ours: the rest are templates.
        if path.starts_with(".github/")
            && (names::folders(path).count() > 1 || !names::is_changelog_file(path))
            && !names::is_in_changelog_folder(path)
        {
            return None;
        }
        let is_on_top = !path.contains('/');
        let is_placed =
            || (is_on_top && self.is_changelog_folder) || names::is_in_changelog_folder(site_path);
        if format::unread(path).is_some() {
            let name = Name::of_path(path);
            let is_candidate = name.says >= Says::Perhaps
                || (name.version.is_some() && is_placed())
                || names::stem(path) == "index"
                    && Name::of(names::last(names::parent(path))).says == Says::Changelog
                || names::folder_of_notes(site_path).is_some()
                || names::is_feed_for_a_store(path);
            return is_candidate.then_some(FoundAs::OtherFormat);
        }
        if !names::is_readable(path) {
            return None;
        }
        let stem = names::stem(path);
        let name = Name::of(stem);
        let is_numbered = || before_number(path).is_some_and(|start| self.numbered.contains(start));
        if name.is_plain() {
            Some(FoundAs::Named)
        } else if format::is_data(path) {
            let is_notes = names::starts_as_version(stem) && (is_on_top || is_placed());
            is_notes.then_some(FoundAs::Named)
        } else if !is_text(path) {
            // Without an extension, and in lower case, it is more likely a program.
            let says_so = name.says >= Says::Perhaps
                && (stem.contains(char::is_uppercase) || stem.ends_with(".changelog"));
            let is_release = (name.version.is_some()
                || name.says > Says::Nothing && name.qualifier.is_empty())
                && is_placed();
            if is_release { Some(FoundAs::Named) } else { says_so.then_some(FoundAs::Loose) }
        } else if stem.to_lowercase().starts_with("readme") {
            (names::is_in_changelog_folder(site_path) || names::is_below_release_notes(site_path))
                .then_some(FoundAs::Loose)
        } else if is_placed() || (is_on_top && names::starts_as_version(stem)) {
            Some(FoundAs::Named)
        } else {
            let says_so = name.says >= Says::Perhaps
                || (name.says == Says::Release && (name.qualifier.is_empty() || name.is_archive))
                || (is_on_top
                    && (name.is_unreleased || name.is_archive || name.says == Says::Release));
            (says_so || is_numbered() || may_be_post(site_path)).then_some(FoundAs::Loose)
        }
    }
}

/// Whether a file is worth opening where none is named like a changelog: Markdown at the top, or
/// a README or a page of the docs that has a changelog among its sections, or Markdown near the
/// top that is titled as one, or a guide to a version.
pub fn is_last_resort(found: &Found) -> bool {
    let (path, folder) = (&found.path, names::parent(&found.path));
    let is_version_guide = || {
        let name = Name::of(names::stem(path));
        name.is_guide && name.version.is_some()
    };
    if folder.is_empty() && format::is_markdown(path)
        || (format::is_for_pages(path) || format::is_unread_text(path)) && is_version_guide()
    {
        return true;
    }
    let is_near = match folder {
        "" => names::stem(path).eq_ignore_ascii_case("readme") || path == "index.html",
        _ => {
            names::is_docs_folder(folder)
                && (format::is_for_pages(path) || format::is_unread_text(path))
        }
    };
    let section =
        || changelog_section_line(&without_tags(path, &decode::read_text(&found.file).ok()?.0));
    match is_near {
        true => section().is_some(),
        false => format::is_markdown(path) && !folder.contains('/') && section() == Some(1),
    }
}

/// The README may tell of releases that the changelog lacks.
pub fn is_readme_of_releases(found: &Found) -> bool {
    let has_releases = |(text, _): (String, _)| {
        let lines: Vec<&str> = text.lines().collect();
        version_lines(&text).any(|(line, _)| lines[line - 1].starts_with('#'))
            || changelog_section_line(&text).is_some()
    };
    names::parent(&found.path).is_empty()
        && names::stem(&found.path).eq_ignore_ascii_case("readme")
        && is_text(&found.path)
        && decode::read_text(&found.file).is_ok_and(has_releases)
}

/// `changelog/dark-mode/index.md`.
fn may_be_post(path: &str) -> bool {
    format::is_markdown(path) && names::folders(path).rev().take(3).any(names::is_changelog_folder)
}

/// In a folder that site.toml lists: `dark-mode.md`, `2024/dark-mode.md` or `dark-mode/index.md`.
pub fn may_be_listed_post(path: &str) -> bool {
    let is_number = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
    let others = names::folders(path).filter(|name| !is_number(name)).count();
    format::is_markdown(path) && others <= usize::from(names::stem(path) == "index")
}

/// A file with the extension of a text format.
fn is_text(path: &str) -> bool {
    format::extension(path).is_some() && !format::is_data(path)
}

/// `notes/kettle-` for `notes/kettle-1.2.md`, which makes `notes/kettle-007.md` a candidate too.
fn before_number(path: &str) -> Option<&str> {
    let name = names::last(path);
    let at = name.find(|c: char| c.is_ascii_digit())?;
    Some(&path[..path.len() - name.len() + at])
}
