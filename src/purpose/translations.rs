//! Of the translations of one changelog, only the nearest to the site's language is read.

use std::collections::BTreeMap;

use super::Candidate;
use crate::{
    content::{
        Inputs,
        names::{self, Says},
    },
    format,
};

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs) {
    let language = inputs.config.language().to_lowercase();
    let mut by_package: BTreeMap<_, Vec<Translation>> = BTreeMap::new();
    for candidate in candidates.iter_mut().filter(|candidate| is_translatable(candidate)) {
        let (original, tag) = names::translation(&candidate.source.path);
        // A stub that points to the Chinese changelog does not replace it.
        let key = (candidate.package.clone(), candidate.versions().next().is_some());
        let translation = Translation { original, distance: distance(tag, &language), candidate };
        by_package.entry(key).or_default().push(translation);
    }
    for mut translations in by_package.into_values() {
        translations.sort_by_key(|translation| translation.distance);
        let first = (translations[0].distance, translations[0].candidate.source.site_path.clone());
        let mut nearest = BTreeMap::new();
        for Translation { original, distance, candidate } in translations {
            let ours = (distance, candidate.source.site_path.clone());
            // docs/ja/changelog.md may be the only one of its path, and still translate CHANGELOG.md.
            let is_stray = distance > UNSTATED
                && first.0 <= UNSTATED
                && candidate.name.version.is_none()
                && !nearest.contains_key(&original);
            let best = if is_stray { &first } else { nearest.entry(original).or_insert(ours) };
            if distance > best.0 {
                candidate.leave_out(format!("it is {} in another language", best.1));
            }
        }
    }
}

struct Translation<'a> {
    /// Its path without the language.
    original: String,
    distance: usize,
    candidate: &'a mut Candidate,
}

/// The distance of a file that names no language.
const UNSTATED: usize = 2;

fn is_translatable(candidate: &Candidate) -> bool {
    let Candidate { name, source, .. } = candidate;
    candidate.is_open()
        && !candidate.is_given()
        && !candidate.is_for_a_store()
        && candidate
            .releases()
            .iter()
            .any(|release| release.version.is_some() || !release.notes.is_empty())
        && (name.says >= Says::Perhaps || names::is_in_changelog_folder(&source.path))
        && !format::is_data(&source.path)
}

/// How far a file's language is from the site's. One that names none is next best, then English.
pub fn distance(tag: Option<String>, language: &str) -> usize {
    match tag.as_deref() {
        Some(tag) if tag == language => 0,
        Some(tag) if primary(tag) == primary(language) => 1,
        None => UNSTATED,
        Some(tag) => UNSTATED + 1 + usize::from(primary(tag) != "en"),
    }
}

/// `zh` for `zh-CN`, and for `CN`: people often write the country for the language.
fn primary(tag: &str) -> &str {
    match tag.split('-').next().unwrap_or(tag) {
        "cn" => "zh",
        "jp" => "ja",
        "kr" => "ko",
        other => other,
    }
}
