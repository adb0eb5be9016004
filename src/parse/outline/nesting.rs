//! Tells the headings of releases from those of their sections, and from those that group them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    certain_release, date_line,
    start::{LINE_LEVEL, Outline, Start},
};
use crate::{
    parse::{
        kinds,
        piece::Piece,
        release_heading::{self, ReleaseHeading},
    },
    version::Version,
};

/// More pieces than this below the last release heading hold releases of another style.
const LONGEST_CLOSING: usize = 30;

/// A heading, and the release that its words alone would start.
pub struct Candidate {
    pub at: usize,
    pub level: usize,
    pub start: Option<Start>,
}

pub fn nest(candidates: Vec<Candidate>, pieces: &[Piece]) -> Outline {
    let Outline { mut starts, mut asides } = Outline::default();
    // The levels of the open headings inside the last release.
    let mut open_levels: Vec<usize> = Vec::new();
    let runs = run_starts(&candidates);
    let last_release = candidates.iter().rfind(|it| it.start.is_some()).map(|it| it.at);
    let mut highest = usize::MAX;
    let appendix = appendix(&candidates, pieces);
    let mut candidates = candidates.into_iter().peekable();
    while let Some(Candidate { at, level, start }) = candidates.next() {
        let next = candidates.peek();
        let own_pieces = &pieces[at + 1..next.map_or(pieces.len(), |next| next.at)];
        let has_notes = own_pieces.iter().any(|piece| piece.is_item() && !piece.is_only_links());
        open_levels.retain(|&open| open < level);
        let current =
            starts.last().filter(|last| asides.last().is_none_or(|&aside| aside < last.at));
        let heads_releases = next.is_none_or(|next| {
            next.level <= level
                || next.start.is_some()
                || release_heading::names_many(&pieces[next.at].text())
        });
        let heads_lines = start.as_ref().is_some_and(|start| heads_patch_lines(start, own_pieces));
        let next_start = next.and_then(|next| next.start.as_ref());
        let heads_major = start.as_ref().zip(next_start).is_some_and(heads_its_major);
        let is_aside = (!has_notes && heads_releases || heads_lines || heads_major)
            && starts.last().is_some_and(|last| level <= last.level)
            && match &start {
                Some(_) if heads_lines || heads_major => true,
                Some(start) => is_group(start, &starts[starts.len() - 1], next_start),
                None => {
                    let title = pieces[at].text();
                    let is_one_release = || {
                        next.is_none_or(|next| next.level <= level)
                            && release_heading::dated_series(&title)
                                .is_some_and(|it| it.numbers().len() == 2)
                    };
                    release_heading::names_many(&title) && !is_one_release()
                        || (next.is_none() && is_version_index(own_pieces))
                }
            };
        let dates_next = || {
            next.is_some_and(|next| next.level > level && next.start.is_some())
                && date_line::day_heading(&pieces[at]).is_some()
        };
        // A chapter such as "Credits" may follow the releases, at a level that none of their parts has.
        let is_chapter = Some(at) > last_release
            && pieces.len() - at < LONGEST_CLOSING
            && level < highest
            && highest < LINE_LEVEL
            && !pieces[at].inner().is_empty();
        highest = if starts.is_empty() && start.is_none() { highest } else { highest.min(level) };
        if is_aside
            || Some(at) == appendix
            || is_chapter && starts.len() > 1 && !own_pieces.is_empty()
            || start.is_none() && !has_notes && !starts.is_empty() && dates_next()
        {
            asides.push(at);
            open_levels.clear();
            continue;
        }
        let is_release = |start: &Start| {
            pieces[at].stated_release().is_some()
                || current.is_none_or(|current| {
                    let goes_on = runs.contains(&at) && start.version() < current.version();
                    let section_level = open_levels.last().copied().filter(|_| !goes_on);
                    starts_new_release(current, start, section_level)
                })
        };
        let Some(start) = start.filter(is_release) else {
            open_levels.push(level);
            continue;
        };
        open_levels.clear();
        if matches!(&starts[..], [first] if is_file_title(first, &start, pieces)) {
            starts.clear();
            asides.clear();
        }
        match starts.pop_if(|last| is_doubled(last, &start)) {
            Some(first) => {
                asides.push(first.at);
                let date = start.heading.date.or(first.heading.date);
                let versions = [first.heading.version, start.heading.version].into_iter().flatten();
                let version = versions.max_by_key(|it| it.numbers().len());
                let heading = ReleaseHeading { date, version, ..start.heading };
                starts.push(Start { heading, ..start });
            }
            None => starts.push(start),
        }
    }
    Outline { starts, asides }
}

/// Where several chapters such as "Versioning" and "Links" start after the last release, at a level
/// that only releases have before.
fn appendix(candidates: &[Candidate], pieces: &[Piece]) -> Option<usize> {
    let first = candidates.iter().position(|it| it.start.is_some())?;
    let level = Some(candidates[first].level).filter(|&level| level < LINE_LEVEL)?;
    let peers: Vec<_> = candidates[first..].iter().filter(|it| it.level <= level).collect();
    let (releases, chapters) = peers.split_at(peers.iter().position(|it| it.start.is_none())?);
    let is_chapter = |it: &&Candidate| {
        let title = pieces[it.at].text();
        it.start.is_none()
            && !title.contains(char::is_numeric)
            && kinds::of_phrase(&title).is_none()
    };
    let has_notes = releases.last()?.at + 1 < chapters[0].at;
    (releases.len() > 1 && has_notes && chapters.len() > 1 && chapters.iter().all(is_chapter))
        .then(|| chapters[0].at)
}

/// The places of the headings that start a run of three bare, falling versions at one level, none
/// of which has another heading.
fn run_starts(candidates: &[Candidate]) -> FxHashSet<usize> {
    let starts: Vec<&Start> = candidates.iter().filter_map(|one| one.start.as_ref()).collect();
    let mut uses: FxHashMap<&Version, usize> = FxHashMap::default();
    starts.iter().filter_map(|it| it.version()).for_each(|it| *uses.entry(it).or_default() += 1);
    let is_step = |two: &[&Start]| {
        two[0].level == two[1].level
            && two[0].version() > two[1].version()
            && two.iter().all(|start| {
                !start.heading.doubtful && start.version().is_some_and(|it| uses[it] == 1)
            })
    };
    starts
        .windows(3)
        .filter(|three| three.windows(2).all(is_step))
        .map(|three| three[0].at)
        .collect()
}

/// Whether a heading with a version stands for many releases: "Version 3.0" above 3.0.1 and 3.0.0,
/// "v0 changelog" after 1.0.0, or "Kettle 1.0 Change Log" between 2.0.0 and 1.3.4.
fn is_group(start: &Start, last: &Start, next: Option<&Start>) -> bool {
    let Some(version) = start.version().filter(|_| start.heading.date.is_none()) else {
        return false;
    };
    let opens_major =
        last.version().zip(next.and_then(Start::version)).is_some_and(|(last, next)| {
            let major = next.numbers()[0];
            version.numbers() == [major, 0] && next > version && last.numbers()[0] > major
        });
    if opens_major {
        return true;
    }
    if start.heading.title.split(' ').count() > 3 {
        return false;
    }
    // "kettle-core 3.0.0" is a part of "kettle 3.0".
    let is_part = |next: &Start| next.heading.name.starts_with(&format!("{}-", start.heading.name));
    let below = next.filter(|it| it.level > start.level && !is_part(it)).and_then(Start::version);
    match version.numbers().len() {
        1 => {
            last.version().is_some_and(|last| last.numbers().len() > 1)
                && start.heading.wording.contains("change")
        }
        2 => {
            below.is_some_and(|below| below.same_series(version))
                && last.version().is_none_or(|last| !last.same_series(version))
        }
        _ => false,
    }
}

/// "Version 2 changelog" above 2.19.9, whatever it says by way of introduction.
fn heads_its_major((start, next): (&Start, &Start)) -> bool {
    start.heading.wording.contains("changelog")
        && start.version().zip(next.version()).is_some_and(|(major, next)| {
            major.numbers() == &next.numbers()[..1] && next.cmp_numbers(major).is_gt()
        })
}

/// Whether a series such as "0.8" has a line like `**0.8.3**` and its notes right below it.
fn heads_patch_lines(start: &Start, below: &[Piece]) -> bool {
    let Some(series) = start.version().filter(|it| it.numbers().len() == 2) else { return false };
    let [line, note, ..] = below else { return false };
    start.heading.date.is_none()
        && line.is_short_line()
        && note.is_item()
        && (certain_release(&line.text()).and_then(|heading| heading.version))
            .is_some_and(|version| version.is_patch() && version.same_series(series))
}

/// Whether two tools have each written a heading for one release, one right below the other.
fn is_doubled(first: &Start, second: &Start) -> bool {
    second.at == first.at + 1
        && first.version().zip(second.version()).is_some_and(|(a, b)| a.in_short() == b.in_short())
        && first
            .heading
            .package
            .as_ref()
            .zip(second.heading.package.as_ref())
            .is_none_or(|(one, other)| one == other)
        && (!first.heading.title.contains(' ')
            || first.heading.title == second.heading.title
            || (first.heading.date.is_some() || first.heading.name.is_empty())
                && second.heading.date.is_some()
                && first.level < second.level)
}

/// Whether `next` starts a new release, and is not a section of `current`.
fn starts_new_release<'h>(
    current: &'h Start,
    next: &'h Start,
    section_level: Option<usize>,
) -> bool {
    let (ours, theirs) = (&current.heading, &next.heading);
    // "v1.9.0 (2021-12-31) changes" inside v1.9.0.
    if next.level > current.level
        && next.at > current.at + 1
        && theirs.version == ours.version
        && ours.name == theirs.name
        && ours.date.is_some()
        && ours.date == theirs.date
    {
        return false;
    }
    // "kettle 1.2" and "credits 1.2" inside "kettle-1.2".
    if next.level > current.level
        && theirs.version == ours.version
        && theirs.date.is_none()
        && ours.package.is_some()
        && theirs.package.is_none()
    {
        return false;
    }
    // "Kettle Lid 1.2" after "Kettle 1.2" or "Kettle Core 1.2" is a part of the same release.
    let project = |heading: &'h ReleaseHeading| heading.name.split(' ').next();
    if theirs.version == ours.version
        && ours.name != theirs.name
        && theirs.name.contains(' ')
        && project(ours) == project(theirs)
    {
        return false;
    }
    if theirs.date.is_some() {
        return true;
    }
    // "kettle-core (unreleased)" inside the draft, or "Previous unreleased changes" inside any.
    let is_wordy = theirs.title.split(' ').count() > 2;
    if next.level > current.level && (ours.draft || is_wordy) && theirs.version.is_none() {
        return false;
    }
    // "Tool 1.13 Release Notes" inside v1.13.0.
    let versions = ours.version.as_ref().zip(theirs.version.as_ref());
    let restates = versions
        .is_some_and(|(a, b)| a.same_numbers(b) && (!b.is_prerelease() || a == b))
        && !theirs.wording.is_empty()
        && ours.wording != theirs.wording
        && (ours.name.is_empty() || ours.name == theirs.name || next.level != current.level)
        && ours.package == theirs.package;
    // "1.9.1" under "Docker known issues".
    let is_subsection = section_level.is_some_and(|level| current.level < level);
    // "1.2.1 bug fix release" at the foot of 1.2's notes.
    let is_patch = versions.is_some_and(|(a, b)| b.same_series(a) && b.is_patch() && b > a)
        && theirs.name.is_empty()
        && theirs.wording.ends_with("release");
    let is_whole_tag = !theirs.has_codename && versions.is_some_and(|(_, it)| it.is_patch());
    let are_tags = theirs.package.is_some() && (ours.package.is_some() || is_whole_tag);
    let is_topic = !is_patch
        && !are_tags
        && theirs.doubtful
        && next.level > current.level
        && ours.wording != theirs.wording;
    !restates && !is_subsection && !is_topic
}

/// "Tool 2.0 release notes" or "Version 2.0" above the releases of 2.0.
fn is_file_title(first: &Start, next: &Start, pieces: &[Piece]) -> bool {
    let is_next_release = first.heading.wording.is_empty()
        && first.version().is_some_and(|it| it.numbers().len() > 2 && Some(it) > next.version());
    first.heading.date.is_none()
        && first.heading.version.is_some()
        && !is_next_release
        && first.level < next.level
        && !pieces[first.at..next.at].iter().any(Piece::is_item)
}

/// Whether some pieces are a list of links to versions, such as one to each release's diff.
fn is_version_index(pieces: &[Piece]) -> bool {
    let links = pieces.iter().filter(|piece| piece.is_item() && piece.is_only_links());
    let versions = links.filter(|link| Version::parse(&link.text()).is_some()).count();
    versions > 1 && versions * 2 > pieces.len()
}
