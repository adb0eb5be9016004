//! A file that is all about one release, although its headings would cut it into several.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{body, evidence::is_sure, outline, piece::Piece, reader::Reader, release_heading};
use crate::{
    content::version_lines,
    markdown,
    model::{Changelog, Release},
    version::Version,
};

/// Whether the other versions in the headings of a file that is named after `version` are no
/// releases.
pub fn is_all_about(version: &Version, changelog: &Changelog) -> bool {
    let releases = &changelog.releases;
    let versions: Vec<&Version> = releases.iter().filter_map(|it| it.version.as_ref()).collect();
    let is_undated = releases.iter().all(|release| release.date.is_none());
    are_topics(version, releases)
        || is_undated
            && (number_sections(version, &versions)
                || are_sentences(version, &versions, releases)
                || are_late_subjects(version, &versions, changelog))
}

/// Headings such as "Python 3.12".
fn are_topics(version: &Version, releases: &[Arc<Release>]) -> bool {
    // "Kettle 0.9" and "Kettle 0.8" are worded alike, and so are releases.
    let mut wordings = FxHashSet::default();
    let wording = |release: &Arc<Release>| release.title.replace(|c: char| !c.is_alphabetic(), "");
    let own = releases.iter().find(|release| is_of(release, version)).map(wording);
    let is_run = releases
        .iter()
        .map(wording)
        .any(|wording| own.as_ref().is_none_or(|own| *own == wording) && !wordings.insert(wording));
    let is_odd = |release: &Arc<Release>| {
        release.date.is_none()
            && (release_heading::recognise(&release.title).is_none()
                || own.as_ref().is_some_and(|own| *own != wording(release)))
    };
    let is_part = |release: &Arc<Release>| match &release.version {
        Some(other) => {
            !other.same_series(version) && (!is_sure(release) || is_odd(release)) && !is_run
        }
        // Notes above the heading, or a section such as "Next".
        None => release.title.is_empty() || !is_sure(release),
    };
    !matches!(releases, [only] if is_of(only, version))
        && releases.iter().all(|release| is_of(release, version) || is_part(release))
}

/// No file for 2.1 goes on to 5.3.
fn number_sections(version: &Version, versions: &[&Version]) -> bool {
    versions.len() > 2
        && versions.is_sorted()
        && versions.iter().filter(|other| other.same_series(version)).count() * 2 < versions.len()
        && versions.last().is_some_and(|&last| last > version && !last.same_series(version))
}

/// In `1.2.0.txt`, notes above the first heading are not unreleased.
fn are_sentences(version: &Version, versions: &[&Version], releases: &[Arc<Release>]) -> bool {
    releases.first().is_some_and(|top| lacks_heading(top))
        && version.numbers().len() > 2
        && versions.iter().max().is_some_and(|newest| newest.cmp_precedence(version).is_eq())
}

/// A few earlier versions, far down a text about this one.
fn are_late_subjects(version: &Version, versions: &[&Version], changelog: &Changelog) -> bool {
    const MOST_SUBJECTS: usize = 3;
    const LAST_OPENING_LINE: usize = 25;
    changelog.preamble.is_some()
        && versions.len() <= MOST_SUBJECTS
        && changelog.releases.iter().all(|it| it.line > LAST_OPENING_LINE)
        && versions.iter().all(|other| *other <= version)
        && versions.iter().any(|other| !other.same_series(version))
}

/// The version in the opening of notes that are written anew for each release: "Kettle 1.2.0", or
/// "We are proud to announce Kettle 1.2.0!"
pub fn announced(pieces: &[Piece], text: &str) -> Option<Version> {
    let opening = pieces.iter().take(3).take_while(|piece| !piece.is_item());
    let lines =
        opening.filter(|it| it.span.len() < 100 && markdown::links(it.events).next().is_none());
    let says_so = |line: &String| {
        let lower = line.to_lowercase();
        release_heading::recognise(line).is_some()
            || ["release", "announce"].iter().any(|word| lower.contains(word))
                && !lower.contains("since")
    };
    let version = lines
        .map(Piece::text)
        .filter(says_so)
        .find_map(|line| release_heading::mentioned(&line))?
        .version?;
    let has_others = version_lines(text).filter(|(_, other)| *other != version).nth(1).is_some();
    (version.numbers().len() > 2 && !has_others && pieces.iter().any(Piece::is_item))
        .then_some(version)
}

/// Whether a release is only the notes above a file's first heading.
pub fn lacks_heading(release: &Release) -> bool {
    release.version.is_none() && release.title.is_empty()
}

fn is_of(release: &Release, version: &Version) -> bool {
    release.version.as_ref().is_some_and(|ours| ours.cmp_precedence(version).is_eq())
}

/// `by_headings` is the same text cut at its release headings, if it has any.
pub fn read(
    version: Option<Version>,
    by_headings: &Changelog,
    pieces: &[Piece],
    reader: &mut Reader,
) -> Release {
    let own = by_headings
        .releases
        .iter()
        .find(|one| version.as_ref().is_some_and(|version| is_of(one, version)));
    let mut release = Release { draft: version.is_none(), version, line: 1, ..Release::default() };
    reader.warnings.clear();
    let Some((own, at)) = own.and_then(|own| {
        Some((own, pieces.iter().position(|piece| reader.line(piece) == own.line)?))
    }) else {
        let rest = outline::take_opening_date(&mut release, pieces, reader.config);
        body::read(&mut release, &rest, reader);
        return release;
    };
    (release.date, release.draft, release.title) = (own.date, own.draft, own.title.clone());
    // The sections above the release's own heading go last, or all of it would count as theirs.
    let title = pieces[..at].first().is_some_and(Piece::is_title);
    let above = &pieces[usize::from(title)..at];
    let (opening, sections) =
        above.split_at(above.iter().take_while(|piece| piece.heading_level().is_none()).count());
    body::read(&mut release, &[opening, &pieces[at + 1..], sections].concat(), reader);
    release
}
