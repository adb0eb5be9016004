//! A changelog may tell its whole history twice, the second time in another script.

use std::{collections::BTreeSet, sync::Arc};

use super::Candidate;
use crate::{content::Inputs, model::Release};

const FEWEST_RELEASES: usize = 3;

/// Keeps the half that is written as the site's language is.
pub fn rule(candidates: &mut [Candidate], inputs: &Inputs) {
    let language = inputs.config.language().split('-').next().unwrap_or_default();
    let wants_latin = !["zh", "ja", "ko", "ru", "uk"].contains(&language);
    for candidate in candidates.iter_mut().filter(|one| one.is_open()) {
        let Some(at) = restart(candidate.releases()) else { continue };
        let (first, second) = candidate.releases().split_at(at);
        if is_latin(first) == is_latin(second) {
            continue;
        }
        let (seam, keeps_first) = (second[0].line, is_latin(first) == wants_latin);
        let is_kept = |line: usize| (line < seam) == keeps_first;
        candidate.revise(|changelog| changelog.releases.retain(|release| is_kept(release.line)));
        if let Some(parsed) = Arc::get_mut(&mut candidate.parsed) {
            // Where the halves meet, the order is rightly broken.
            let applies = |line| is_kept(line) && line != seam;
            parsed.warnings.retain(|warning| warning.line.is_none_or(applies));
        }
    }
}

/// The place from which the same releases follow once more.
fn restart(releases: &[Arc<Release>]) -> Option<usize> {
    let newest = releases.iter().find_map(|release| release.version.as_ref())?;
    let mut alike = (0..releases.len()).filter(|&at| releases[at].version.as_ref() == Some(newest));
    let again = alike.nth(1)?;
    let at = again - usize::from(releases[again - 1].version.is_none());
    let versions = |half: &'_ [Arc<Release>]| {
        half.iter().map(|it| it.version.clone()).collect::<BTreeSet<_>>()
    };
    let (first, second) = (versions(&releases[..at]), versions(&releases[at..]));
    let shared = first.intersection(&second).count();
    (shared >= FEWEST_RELEASES && shared * 10 >= first.len().max(second.len()) * 9).then_some(at)
}

fn is_latin(releases: &[Arc<Release>]) -> bool {
    let notes = || releases.iter().flat_map(|release| &release.notes);
    let is_other = |c: char| c.is_alphabetic() && c > 'ɏ';
    notes().filter(|note| note.text.contains(is_other)).count() * 2 < notes().count()
}
