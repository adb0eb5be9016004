//! Which headings start a release. A heading's words decide. Files mix `#` and `##` freely, so its
//! level counts only where the words leave doubt.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{date_line, order};
use crate::{
    markdown,
    parse::{
        date::Reading,
        piece::{self, Piece},
        release_heading::{self, ReleaseHeading},
    },
    version::Version,
};

/// The level of a plain line that does a heading's job.
pub const LINE_LEVEL: usize = 7;

#[derive(Default)]
pub struct Outline {
    pub starts: Vec<Start>,
    /// The places of headings that end a release without starting one, such as "Older releases".
    pub asides: Vec<usize>,
}

pub struct Start {
    pub heading: ReleaseHeading,
    pub level: usize,
    /// The place of its heading among the pieces.
    pub at: usize,
    /// The heading's further versions, which are releases with the same notes.
    pub twins: Vec<Version>,
    /// The place of a piece that only gives its date.
    date_at: Option<usize>,
}

impl Outline {
    pub fn has_versions(&self) -> bool {
        self.starts.iter().any(|start| start.version().is_some())
    }

    /// Drops a title such as "Changelog for Kettle v2.3" if 2.3.0 has its own heading below it,
    /// and returns whether it did.
    pub fn drop_series_title(&mut self) -> bool {
        let [first, rest @ ..] = &self.starts[..] else { return false };
        let Some(series) = first.version().filter(|v| v.numbers().len() == 2) else { return false };
        let opens_series = |version: &Version| version.is_plain() && version.same_numbers(series);
        let is_title = first.heading.date.is_none()
            && !first.heading.draft
            && !first.heading.wording.is_empty()
            && rest.iter().all(|start| start.level > first.level)
            && rest.iter().filter_map(Start::version).any(opens_series);
        if is_title {
            self.starts.remove(0);
            self.asides.retain(|&aside| aside > self.starts[0].at);
        }
        is_title
    }
}

impl Start {
    pub fn new(mut heading: ReleaseHeading, level: usize, at: usize, pieces: &[Piece]) -> Self {
        if let Some(tagged) = heading.version.as_ref().and_then(|v| linked_patch(&pieces[at], v)) {
            heading.version = Some(tagged);
        }
        let mut date_at = None;
        if let Some(line) =
            heading.date.is_none().then(|| date_line::find(&pieces[at + 1..], &heading)).flatten()
        {
            date_at = line.is_only_date.then_some(at + 1 + line.at);
            heading.has_blank_date &= line.reading == Reading::NoDay;
            (heading.date, heading.doubtful) = (Some((line.reading, line.written)), false);
        }
        let below =
            pieces.get(at + 1).filter(|piece| piece.is_short_line() && piece.span.len() < 40);
        if let Some(line) = below.filter(|_| heading.date.is_none() && heading.version.is_some()) {
            let text = line.text();
            heading.has_blank_date |=
                release_heading::is_marked_draft(&text) && !text.contains(" was ");
        }
        Self { heading, level, at, twins: Vec::new(), date_at }
    }

    pub fn version(&self) -> Option<&Version> {
        self.heading.version.as_ref()
    }

    /// The places of its heading and its date.
    pub fn own_pieces(&self) -> impl Iterator<Item = usize> {
        [self.at].into_iter().chain(self.date_at)
    }

    /// What the release's page shows, of `pieces` that end with the release.
    pub fn body<'a>(&self, pieces: &[Piece<'a>], text: &str) -> Vec<Piece<'a>> {
        let mut body: Vec<Piece> = pieces[self.at].images().collect();
        for (at, piece) in pieces.iter().enumerate().skip(self.at + 1) {
            if self.date_at != Some(at) {
                body.push(piece.clone());
            } else if let Some((_, nested)) = piece.label_and_rest() {
                body.extend(piece::split(nested, text));
            }
        }
        body
    }
}

/// The patch that a heading like "[5.3 Patch](…/tag/5.3.4)" names only in its link.
fn linked_patch(heading: &Piece, written: &Version) -> Option<Version> {
    let tag = markdown::links(heading.events).find_map(|link| link.rsplit_once("/tag/"))?.1;
    let is_series = written.numbers().len() == 2 && written.is_plain();
    Version::parse(tag).filter(|tag| is_series && tag.same_series(written) && tag.is_patch())
}

/// Whether some pieces are a list of links to versions, such as one to each release's diff.
fn is_version_index(pieces: &[Piece]) -> bool {
    let links = pieces.iter().filter(|piece| piece.is_item() && piece.is_only_links());
    let versions = links.filter(|link| Version::parse(&link.text()).is_some()).count();
    versions > 1 && versions * 2 > pieces.len()
}

/// The level of a heading, or of a line that may be doing a heading's job.
pub fn level_of_any_line(piece: &Piece) -> Option<usize> {
    piece.heading_level().or(piece.is_short_line().then_some(LINE_LEVEL))
}

/// A heading, and the release that its words alone would start.
struct Candidate {
    at: usize,
    level: usize,
    start: Option<Start>,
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
    let mut outline = nest(candidates, pieces);
    drop_late_drafts(&mut outline);
    outline
}

/// A bare "13" is a release if it stands above one of 12, at its level.
fn adopt_bare_numbers(candidates: &mut [Candidate], pieces: &[Piece]) {
    let mut next: Option<(usize, u64)> = None;
    for Candidate { at, level, start } in candidates.iter_mut().rev() {
        let expected = next.filter(|(theirs, _)| start.is_none() && theirs == level);
        if let Some((_, major)) =
            expected.filter(|(_, major)| pieces[*at].text().parse() == Ok(*major))
        {
            let heading = release_heading::recognise(&format!("Version {major}"));
            *start = heading.map(|heading| Start::new(heading, *level, *at, pieces));
        }
        let version = start.as_ref().and_then(Start::version);
        next =
            version.and_then(|one| Some((*level, one.numbers().first()?.checked_add(1)?))).or(next);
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

/// Tells the headings of releases from those of their sections.
fn nest(candidates: Vec<Candidate>, pieces: &[Piece]) -> Outline {
    let Outline { mut starts, mut asides } = Outline::default();
    // The levels of the open headings inside the last release.
    let mut open_levels: Vec<usize> = Vec::new();
    let runs = run_starts(&candidates);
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
        let is_aside = !has_notes
            && heads_releases
            && starts.last().is_some_and(|last| level <= last.level)
            && match &start {
                Some(start) => is_group(
                    start,
                    &starts[starts.len() - 1],
                    next.and_then(|next| next.start.as_ref()),
                ),
                None => {
                    release_heading::names_many(&pieces[at].text())
                        || (next.is_none() && is_version_index(own_pieces))
                }
            };
        let dates_next = || {
            next.is_some_and(|next| next.level > level && next.start.is_some())
                && date_line::day_heading(&pieces[at]).is_some()
        };
        if is_aside || start.is_none() && !has_notes && !starts.is_empty() && dates_next() {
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
                starts.push(Start { heading: ReleaseHeading { date, ..start.heading }, ..start });
            }
            None => starts.push(start),
        }
    }
    Outline { starts, asides }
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
    let below = next.filter(|next| next.level > start.level).and_then(Start::version);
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

/// Whether two tools have each written a heading for one release, one right below the other.
fn is_doubled(first: &Start, second: &Start) -> bool {
    second.at == first.at + 1
        && first.version().is_some()
        && first.version() == second.version()
        && (!first.heading.title.contains(' ')
            || first.heading.title == second.heading.title
            || first.heading.date.is_some()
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
    // "Tool 1.13 Release Notes" inside v1.13.0.
    let versions = ours.version.as_ref().zip(theirs.version.as_ref());
    let restates = versions.is_some_and(|(a, b)| a.same_numbers(b) && !b.is_prerelease())
        && !theirs.wording.is_empty()
        && ours.wording != theirs.wording
        && ours.package == theirs.package;
    // "1.9.1" under "Docker known issues".
    let is_subsection = section_level.is_some_and(|level| current.level < level);
    // "1.2.1 bug fix release" at the foot of 1.2's notes.
    let is_patch = versions.is_some_and(|(a, b)| b.same_series(a) && b.is_patch() && b > a)
        && theirs.name.is_empty()
        && theirs.wording.ends_with("release");
    let are_tags = ours.package.is_some() && theirs.package.is_some();
    let is_topic = !is_patch
        && !are_tags
        && theirs.doubtful
        && next.level > current.level
        && ours.wording != theirs.wording;
    !restates && !is_subsection && !is_topic
}

/// "Tool 2.0 release notes" or "Version 2.0" above the releases of 2.0.
fn is_file_title(first: &Start, next: &Start, pieces: &[Piece]) -> bool {
    first.heading.date.is_none()
        && first.heading.version.is_some()
        && first.level < next.level
        && !pieces[first.at..next.at].iter().any(Piece::is_item)
}

/// In a file with the newest release first, "Master" or "Next" further down is no draft. At the
/// foot it is a template to copy, and elsewhere a section.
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
    asides.extend(starts.last().filter(|last| is_late(last)).map(|last| last.at));
    asides.sort_unstable();
    starts.retain(|start| !is_late(start));
}
