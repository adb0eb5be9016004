//! Of the translations of one changelog, only the nearest to the site's language is read.

use std::collections::BTreeMap;

use super::Candidate;
use crate::{
    content::{FoundAs, Inputs, names},
    format,
};

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs) {
    let language = inputs.config.language().to_lowercase();
    let mut by_original: BTreeMap<String, Vec<(usize, &mut Candidate)>> = BTreeMap::new();
    for candidate in candidates.iter_mut().filter(|candidate| is_translatable(candidate)) {
        let (original, tag) = names::translation(&candidate.source.path);
        by_original.entry(original).or_default().push((distance(tag, &language), candidate));
    }
    for mut translations in by_original.into_values() {
        translations.sort_by_key(|(distance, _)| *distance);
        let kept = translations[0].1.source.clone();
        for (_, other) in &mut translations[1..] {
            other.leave_out(format!("it is {} in another language", kept.site_path));
        }
    }
}

fn is_translatable(candidate: &Candidate) -> bool {
    let source = &candidate.source;
    source.found_as != FoundAs::Given
        && names::looks_like_changelog(&source.path)
        && !format::is_data(&source.path)
}

/// How far a file's language is from the site's. One that names none is next best, then English.
fn distance(tag: Option<String>, language: &str) -> usize {
    match tag.as_deref() {
        Some(tag) if tag == language => 0,
        Some(tag) if primary(tag) == primary(language) => 1,
        None => 2,
        Some(tag) => 3 + usize::from(primary(tag) != "en"),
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
