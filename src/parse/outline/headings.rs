//! Which headings start a release. A heading's words decide. Files mix `#` and `##` freely, so its
//! level counts only where the words leave doubt.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    date_line,
    nesting::{Candidate, nest},
    order,
    start::{LINE_LEVEL, Outline, Start},
};
use crate::{
    parse::{
        piece::Piece,
        release_heading::{self, ReleaseHeading},
    },
    version::Version,
};

/// The level of a heading, or of a line that may be doing a heading's job.
pub fn level_of_any_line(piece: &Piece) -> Option<usize> {
    piece.heading_level().or(piece.is_short_line().then_some(LINE_LEVEL))
}

pub fn find<'a>(
    pieces: &[Piece<'a>],
    level_of: impl Fn(&Piece<'a>) -> Option<usize>,
    recognise: impl Fn(&str) -> Option<ReleaseHeading>,
) -> Outline {
    let mut candidates: Vec<Candidate> = Vec::new();
    let mut date_at = None;
    // A heading that is only a day dates the versions under it.
    let mut day_above = None;
    for (at, piece) in pieces.iter().enumerate() {
        let Some(level) = level_of(piece).filter(|_| date_at != Some(at)) else { continue };
        let heading = match piece.stated_release() {
            Some(version) => Some(release_heading::stated(&piece.text(), version)),
            // The version may be the text of a badge, or struck out.
            None => {
                piece.bare_text().and_then(|it| recognise(&it)).or_else(|| recognise(&piece.text()))
            }
        };
        let mut start = heading.map(|heading| Start::new(heading, level, at, pieces));
        day_above.take_if(|(above, _)| level <= *above);
        match start.as_mut().map(|start| &mut start.heading) {
            Some(heading) if heading.date.is_none() && !heading.doubtful && !heading.draft => {
                heading.date = day_above.clone().map(|(_, day)| day);
            }
            None => day_above = date_line::day_heading(piece).map(|day| (level, day)).or(day_above),
            _ => {}
        }
        date_at = start.as_ref().map_or(date_at, |start| start.date_at);
        candidates.push(Candidate { at, level, start });
    }
    drop_misfits(&mut candidates);
    adopt_bare_numbers(&mut candidates, pieces);
    let retelling = drop_retelling(&mut candidates);
    let mut outline = nest(candidates, pieces);
    outline.asides.extend(retelling.filter(|at| !outline.asides.contains(at)));
    drop_late_drafts(&mut outline);
    outline
}

/// A last chapter such as "Breaking changes" may go through some of the releases once more.
/// Drops its headings, and returns its place.
fn drop_retelling(candidates: &mut Vec<Candidate>) -> Option<usize> {
    let level = candidates.iter().find(|it| it.start.is_some())?.level;
    let last = candidates.iter().rposition(|it| it.level <= level)?;
    let (releases, [chapter, parts @ ..]) = candidates.split_at(last) else { return None };
    let versions = |some: &[Candidate]| -> FxHashSet<Version> {
        some.iter().filter_map(|it| it.start.as_ref()?.version().cloned()).collect()
    };
    let retold = versions(parts);
    let is_retelling = chapter.start.is_none()
        && chapter.level == level
        && retold.len() > 1
        && retold.is_subset(&versions(releases));
    let at = is_retelling.then_some(chapter.at)?;
    candidates.truncate(last + 1);
    Some(at)
}

/// A bare "13" is a release if it stands above one of 12 or below one of 13, at its level and
/// with its name.
fn adopt_bare_numbers(candidates: &mut [Candidate], pieces: &[Piece]) {
    adopt_following(candidates.iter_mut().rev(), pieces, |below| below.numbers()[0].checked_add(1));
    let major = |above: &Version| (above.numbers().len() > 1).then(|| above.numbers()[0]);
    let last = candidates.iter().rposition(|it| it.start.is_some()).unwrap_or_default();
    adopt_following(candidates[last..].iter_mut(), pieces, major);
}

fn adopt_following<'c>(
    candidates: impl Iterator<Item = &'c mut Candidate>,
    pieces: &[Piece],
    number_after: impl Fn(&Version) -> Option<u64>,
) {
    let mut expected: Option<(usize, String, u64)> = None;
    for Candidate { at, level, start } in candidates {
        if let Some((theirs, name, number)) = &expected
            && start.is_none()
            && theirs == level
            && let Some(rest) = pieces[*at]
                .text()
                .trim_start_matches(name)
                .trim_start()
                .strip_prefix(&number.to_string())
            && (rest.is_empty() || rest.starts_with(" (") || rest.starts_with(" ["))
        {
            let heading = release_heading::recognise(&format!("Version {number}{rest}"));
            *start = heading.map(|heading| Start::new(heading, *level, *at, pieces));
        }
        let next = |start: &Start| {
            Some((*level, start.heading.name.clone(), number_after(start.version()?)?))
        };
        expected = start.as_ref().and_then(next).or(expected);
    }
}

/// Drops the headings that could be something else, and are unlike the file's other releases.
fn drop_misfits(candidates: &mut [Candidate]) {
    let mut names: FxHashMap<String, usize> = FxHashMap::default();
    let (mut levels, mut series) = (FxHashSet::default(), FxHashSet::default());
    let (mut certain, mut with_patch_number) = (0, 0);
    for start in candidates.iter().filter_map(|candidate| candidate.start.as_ref()) {
        *names.entry(start.heading.name.to_lowercase()).or_default() += 1;
        let is_certain = !start.heading.doubtful && !start.heading.may_be_date;
        if let Some(version) = start.version().filter(|_| is_certain) {
            levels.insert(start.level);
            series.insert(version.series().to_owned());
            certain += 1;
            with_patch_number += usize::from(version.numbers().len() > 2);
        }
    }
    let is_misfit = |start: &mut Start| {
        let (heading, Some(version)) = (&start.heading, start.version()) else { return false };
        if heading.may_be_date {
            return !levels.contains(&start.level);
        }
        let has_odd_name = !heading.name.is_empty() && names[&heading.name.to_lowercase()] == 1;
        // "Fix Toaster OS 0.49+ crash", or "Python 3.12" among versions like 1.2.3.
        let is_sentence = heading.name.contains(' ') && heading.has_codename;
        let is_foreign = version.numbers().len() == 2
            && with_patch_number == certain
            && !series.contains(version.series());
        certain > 0 && heading.doubtful && has_odd_name && (is_sentence || is_foreign)
    };
    for candidate in candidates {
        candidate.start.take_if(is_misfit);
    }
}

/// In a file with the newest release first, "Master" or "Next" further down is no draft. At the
/// foot and undated it is a template to copy, and otherwise a section.
fn drop_late_drafts(Outline { starts, asides }: &mut Outline) {
    let Some(first) = starts.iter().find(|start| start.version().is_some()).map(|start| start.at)
    else {
        return;
    };
    if order::is_oldest_first(starts.iter().filter_map(Start::version)) {
        return;
    }
    let is_late =
        |start: &Start| start.version().is_none() && start.heading.doubtful && start.at > first;
    let level = starts.iter().rfind(|start| !is_late(start)).map(|start| start.level);
    let is_template =
        |last: &&Start| is_late(last) && last.heading.date.is_none() && Some(last.level) <= level;
    asides.extend(starts.last().filter(is_template).map(|last| last.at));
    asides.sort_unstable();
    starts.retain(|start| !is_late(start));
}
