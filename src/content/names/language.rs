//! The language that a translation's name or folder gives.

use super::{Name, folders, is_docs_folder, stem};

/// The languages that docs are translated into, and the countries written in their place. Other
/// pairs of letters, such as `ui`, `db` and `go`, name parts of a project.
#[rustfmt::skip]
const LANGUAGES: &[&str] = &[
    "ar", "bg", "bn", "br", "ca", "cn", "cs", "da", "de", "el", "en", "es", "et", "fa", "fi", "fr",
    "he", "hi", "hr", "hu", "id", "it", "ja", "jp", "ko", "kr", "lt", "lv", "ms", "nb", "nl", "no",
    "pl", "pt", "ro", "ru", "sk", "sl", "sr", "sv", "ta", "th", "tr", "tw", "ua", "uk", "ur", "vi",
    "zh",
];

/// `zh-cn` for `zh_CN`, if that is a language.
fn tag(written: &str) -> Option<String> {
    let (language, region) = written.split_once(['-', '_']).unwrap_or((written, ""));
    let is_region =
        matches!(region.len(), 0 | 2 | 4) && region.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_known = LANGUAGES.iter().any(|known| known.eq_ignore_ascii_case(language));
    (is_known && is_region).then(|| written.to_lowercase().replace('_', "-"))
}

/// A name without the language that it ends in, and that language.
pub(super) fn split_off(stem: &str) -> Option<(&str, String)> {
    let mut separators = stem.match_indices(['-', '_', '.', ' ']);
    separators.find_map(|(at, _)| Some((&stem[..at], tag(&stem[at + 1..])?)))
}

/// A path without the language in its name or folder, and that language, in lower case.
pub fn translation(path: &str) -> (String, Option<String>) {
    let stem = stem(path);
    let in_name = split_off(stem).filter(|_| Name::of(stem).language.is_some());
    let in_docs = folders(path).skip_while(|name| !is_docs_folder(name));
    let in_folder = in_docs.skip(1).find_map(|name| Some((name, tag(name)?)));
    let name = in_name.as_ref().map_or(stem, |(rest, _)| rest);
    let is_language = |name: &str| in_folder.as_ref().is_some_and(|(folder, _)| *folder == name);
    let original: Vec<_> = folders(path).filter(|name| !is_language(name)).chain([name]).collect();
    (original.join("/").to_lowercase(), in_name.or(in_folder).map(|(_, tag)| tag))
}
