//! The files in which an application tells a store of its releases.

use super::{last, parent, stem};

/// AppStream's file, or Sparkle's.
pub fn is_feed_for_a_store(path: &str) -> bool {
    let name = last(path);
    ["metainfo.xml", "appdata.xml", ".releases.xml"].iter().any(|ending| name.contains(ending))
        || name.to_lowercase().contains("appcast") && name.ends_with(".xml")
}

/// fastlane's `metadata/android/en-US/changelogs/123.txt`, or `default.txt` for any build.
pub struct BuildNotes<'p> {
    pub language: &'p str,
    pub build: &'p str,
}

impl<'p> BuildNotes<'p> {
    pub fn of(path: &'p str) -> Option<Self> {
        let language = last(parent(path).trim_end_matches('s').strip_suffix("/changelog")?);
        let is_language = matches!(language.split(['-', '_']).next()?.len(), 2 | 3);
        let build = stem(path);
        let is_number = build == "default" || build.bytes().all(|byte| byte.is_ascii_digit());
        (is_language && is_number && path.ends_with(".txt") && path.contains("metadata/"))
            .then_some(Self { language, build })
    }
}
