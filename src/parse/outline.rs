//! Divides a file into releases. A heading's words decide whether it starts one. Files mix `#` and
//! `##` freely, so its level counts only where the words leave doubt.

use std::{borrow::Cow, cmp::Ordering, sync::Arc};

use super::{
    body,
    date::{self, Reading},
    piece::{self, Piece},
    reader::Reader,
    release_heading::{self, ReleaseHeading},
    topic, trailer,
};
use crate::{
    config::DateOrder,
    diagnostic::{Code, Diagnostic, Result},
    limits, markdown,
    model::{Changelog, Release},
    version::Version,
};

/// The level of a plain line that does a heading's job.
const LINE_LEVEL: usize = 7;

struct Start {
    heading: ReleaseHeading,
    level: usize,
    /// The places of its heading, and of the first piece after the heading and date.
    at: usize,
    body_at: usize,
}

/// If the file `is_changelog` and has no version headings, dates, plain lines and bullets are tried.
pub fn read(pieces: &[Piece], reader: &mut Reader, is_changelog: bool) -> Result<Changelog> {
    let mut starts = find(pieces, Piece::heading_level, release_heading::recognise);
    let has_versions =
        |starts: &[Start]| starts.iter().any(|start| start.heading.version.is_some());
    let mut pieces = Cow::Borrowed(pieces);
    if is_changelog && !has_versions(&starts) {
        let dated =
            |text: &str| release_heading::recognise_dated(text).or_else(|| certain_release(text));
        let by_date = find(&pieces, Piece::heading_level, dated);
        if has_versions(&by_date) {
            starts = by_date;
        } else {
            let unfolded = with_release_bullets_unfolded(&pieces, reader.text.as_str());
            let by_line = find(&unfolded, any_line, certain_release);
            if has_versions(&by_line) {
                (starts, pieces) = (by_line, unfolded.into());
            }
        }
    }
    // "Next" or "Python 3.12" alone does not make a page a changelog.
    if starts.is_empty() || (!is_changelog && starts.iter().all(|start| start.heading.doubtful)) {
        return Ok(Changelog::default());
    }
    if let Some(start) = starts.get(limits::RELEASES) {
        return Err(limits::too_many_releases().at_line(reader.line(&pieces[start.at])));
    }

    let mut changelog = read_preamble(&pieces[..starts[0].at], reader);
    let readings = starts.iter().filter_map(|start| Some(start.heading.date.as_ref()?.0));
    let order = reader.config.date_order.or(date::agreed_order(readings));
    let ends: Vec<usize> =
        starts.iter().skip(1).map(|next| next.at).chain([pieces.len()]).collect();
    for (start, end) in starts.into_iter().zip(ends) {
        let body = &pieces[start.body_at..end];
        let mut release = begin(&pieces[start.at], start.heading, order, reader);
        body::read(&mut release, body, reader);
        changelog.releases.push(release.into());
    }
    warn_of_disorder(&changelog.releases, reader);
    Ok(changelog)
}

/// The level of a heading, or of a line that may be doing a heading's job.
fn any_line(piece: &Piece) -> Option<usize> {
    piece.heading_level().or(piece.is_short_line().then_some(LINE_LEVEL))
}

/// A release heading that cannot be a topic: "1.2.0", but not "Python 3.12".
fn certain_release(text: &str) -> Option<ReleaseHeading> {
    release_heading::recognise(text).filter(|heading| !heading.doubtful)
}

/// Turns each bullet like `- 1.2.0` that has nested notes into a line with those notes below it.
fn with_release_bullets_unfolded<'a>(pieces: &[Piece<'a>], text: &str) -> Vec<Piece<'a>> {
    let unfold = |piece: &Piece<'a>| {
        let (label, rest) = piece.label_and_rest().filter(|_| !piece.is_only_links())?;
        certain_release(&markdown::plain_text(label))?;
        let line = Piece { events: label, span: label[0].1.clone(), indent: 0, list: None };
        Some([vec![line], piece::split(rest, text)].concat())
    };
    pieces.iter().flat_map(|piece| unfold(piece).unwrap_or_else(|| vec![piece.clone()])).collect()
}

fn find<'a>(
    pieces: &[Piece<'a>],
    level_of: impl Fn(&Piece<'a>) -> Option<usize>,
    recognise: impl Fn(&str) -> Option<ReleaseHeading>,
) -> Vec<Start> {
    let mut starts: Vec<Start> = Vec::new();
    // The levels of the open headings inside the last release.
    let mut open_levels: Vec<usize> = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        let Some(level) = level_of(piece) else { continue };
        if starts.last().is_some_and(|last| at < last.body_at) {
            continue;
        }
        open_levels.retain(|&open| open < level);
        let section_level = open_levels.last().copied();
        let start = recognise(&piece.text()).map(|mut heading| {
            let below = pieces.get(at + 1).filter(|_| heading.date.is_none()).and_then(date_line);
            let body_at =
                at + 1 + usize::from(below.as_ref().is_some_and(|(_, is_whole)| *is_whole));
            heading.doubtful &= below.is_none();
            heading.date = heading.date.or(below.map(|(date, _)| date));
            Start { heading, level, at, body_at }
        });
        match start.filter(|start| {
            starts.last().is_none_or(|last| starts_new_release(last, start, section_level))
        }) {
            Some(start) => {
                if matches!(&starts[..], [first] if is_file_title(first, &start, pieces)) {
                    starts.clear();
                }
                starts.push(start);
                open_levels.clear();
            }
            None => open_levels.push(level),
        }
    }
    starts
}

/// Whether `next` starts a new release, and is not a section of `current`.
fn starts_new_release(current: &Start, next: &Start, section_level: Option<usize>) -> bool {
    let (ours, theirs) = (&current.heading, &next.heading);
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
    let is_topic = theirs.doubtful && next.level > current.level && ours.wording != theirs.wording;
    !restates && !is_subsection && !is_topic
}

/// "Tool 2.0 release notes" or "Version 2.0" above the releases of 2.0.
fn is_file_title(first: &Start, next: &Start, pieces: &[Piece]) -> bool {
    first.heading.date.is_none()
        && first.heading.version.is_some()
        && first.level < next.level
        && !pieces[first.at..next.at].iter().any(Piece::is_item)
}

/// The date that the piece below a heading starts with, and whether that is all of the piece.
fn date_line(piece: &Piece) -> Option<((Reading, String), bool)> {
    if !piece.is_paragraph() && piece.heading_level().is_none() && !piece.is_quote() {
        return None;
    }
    let text = piece.text();
    let found = date::find_all(&text[..text.floor_char_boundary(60)]).into_iter().next()?;
    let is_label = |word: &str| {
        let word = word.to_lowercase();
        ["", "date", "on", "was", "this", "datum"].contains(&&*word)
            || ["releas", "publish", "发布", "日期"].iter().any(|start| word.starts_with(start))
            || word.ends_with("day")
    };
    text[..found.span.start].split(|c: char| !c.is_alphanumeric()).all(is_label).then_some(())?;
    let is_whole = !text[found.span.end..].contains(char::is_alphanumeric);
    if piece.heading_level().is_some() && (!is_whole || release_heading::recognise(&text).is_some())
    {
        return None;
    }
    let written = if is_whole { text.trim_matches(['(', ')', '.']) } else { &text[found.span] };
    Some(((found.reading, written.to_owned()), is_whole))
}

fn begin(
    piece: &Piece,
    heading: ReleaseHeading,
    order: Option<DateOrder>,
    reader: &mut Reader,
) -> Release {
    let line = reader.line(piece);
    let link = markdown::links(piece.events).find(|link| link.starts_with("http"));
    link.inspect(|link| reader.count_link(link, true));
    let mut warn = |code, message: String, remedy: &str| {
        reader.warnings.push(Diagnostic::new(code, message, remedy).at_line(line));
        None
    };
    let date = heading.date.as_ref().and_then(|(reading, written)| match (*reading, order) {
        (Reading::Exact(date) | Reading::ShowsOrder(date, _), _)
        | (Reading::Ambiguous { day_first: date, .. }, Some(DateOrder::DayFirst))
        | (Reading::Ambiguous { month_first: date, .. }, Some(DateOrder::MonthFirst)) => Some(date),
        (Reading::Ambiguous { day_first, month_first }, None) => warn(
            Code::AmbiguousDate,
            format!("`{written}` could be {day_first} or {month_first}, so it is left undated"),
            "set date_order = \"day-first\" or \"month-first\" in site.toml",
        ),
        (Reading::Impossible, _) => warn(
            Code::ImpossibleDate,
            format!("there is no such day as `{written}`"),
            "correct the date",
        ),
    });
    Release {
        version: heading.version,
        package: heading.package,
        title: heading.title,
        line,
        date,
        date_as_written: heading.date.map(|(_, written)| written),
        since: link.and_then(release_heading::compared_from),
        link: link.map(str::to_owned),
        yanked: heading.yanked,
        draft: heading.draft,
        source_anchor: markdown::github_anchor(&piece.text()),
        ..Release::default()
    }
}

/// What stands before the first release: a title, an introduction, and perhaps unreleased notes.
fn read_preamble(pieces: &[Piece], reader: &mut Reader) -> Changelog {
    let starts_notes = |piece: &Piece| match piece.heading_level() {
        Some(_) => topic::names_a_kind(&piece.text(), reader),
        None => piece.is_item() && trailer::has_complete(piece.events),
    };
    let last_item = pieces.iter().rposition(|piece| piece.is_item() && !piece.is_contents_entry());
    let notes_at = last_item.and_then(|last| pieces[..=last].iter().position(starts_notes));
    let (introduction, notes) = pieces.split_at(notes_at.unwrap_or(pieces.len()));

    let title_at = introduction.iter().position(|piece| piece.heading_level().is_some());
    let shown = introduction
        .iter()
        .enumerate()
        .filter(|&(at, piece)| Some(at) != title_at && !piece.is_contents_entry());
    let shown: Vec<Piece> = shown.map(|(_, piece)| piece.clone()).collect();
    let mut changelog = Changelog {
        title: title_at.map(|at| introduction[at].text()),
        preamble: reader.prose(&shown),
        ..Changelog::default()
    };
    if let Some(first) = notes.first() {
        let mut release = Release { line: reader.line(first), draft: true, ..Release::default() };
        body::read(&mut release, notes, reader);
        changelog.releases.push(release.into());
    }
    changelog
}

/// Warns of a release that goes against its file's direction, newest or oldest first. A backport
/// in order of date, such as 1.9.5 between 2.0.1 and 2.0.0, is in order.
fn warn_of_disorder(releases: &[Arc<Release>], reader: &mut Reader) {
    let versioned: Vec<(&Version, &Release)> = releases
        .iter()
        .filter_map(|release| Some((release.version.as_ref()?, &**release)))
        .collect();
    let steps = || versioned.windows(2).filter(|pair| pair[0].1.package == pair[1].1.package);
    let descending = steps().filter(|pair| pair[0].0 > pair[1].0).count();
    let wrong = if descending * 2 >= steps().count() { Ordering::Less } else { Ordering::Greater };
    for pair in steps() {
        let [(above, earlier), (below, later)] = [pair[0], pair[1]];
        let dates = earlier.date.zip(later.date);
        // Without dates, 2.0.0-rc.1 between 1.9.2 and 1.9.1 is taken to be in order of time.
        let is_by_date = dates
            .map_or(above.is_prerelease() || below.is_prerelease(), |(a, b)| a.cmp(&b) != wrong);
        if above.cmp_precedence(below) == wrong && (above.same_series(below) || !is_by_date) {
            let message = format!("{below} is out of order after {above}");
            let remedy = "move the release, or correct its version";
            reader
                .warnings
                .push(Diagnostic::new(Code::VersionOrder, message, remedy).at_line(later.line));
        }
    }
}
