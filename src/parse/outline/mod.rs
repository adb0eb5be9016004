//! Divides a file into releases.
//!
//! `headings` finds their headings, and `strays` the lines that were meant as one. `versions`,
//! `dates` and `packages` settle what one heading leaves open by looking at all of them.

mod bullets;
mod date_line;
mod dates;
mod footnotes;
mod headings;
mod nesting;
mod numbered;
mod one_liners;
mod order;
mod packages;
mod preamble;
mod recurring;
mod stacks;
mod start;
mod strays;
mod unlisted;
mod versions;

use std::borrow::Cow;

use pulldown_cmark::{Event, Tag, TagEnd};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::one_liners::spelt_out;
use self::{
    footnotes::Footnotes,
    start::{LINE_LEVEL, Outline, Start},
};
use super::{
    anchors, body, boilerplate,
    piece::{self, Piece},
    reader::Reader,
    release_heading::{self, ReleaseHeading},
};
use crate::{
    config::Config,
    content::names::Name,
    diagnostic::Result,
    limits, markdown,
    model::{Changelog, Release},
};

/// If the file `is_changelog` and has no version headings, dates, plain lines and bullets are tried.
pub fn read(
    pieces: &[Piece],
    path: &str,
    reader: &mut Reader,
    is_changelog: bool,
) -> Result<Changelog> {
    // A list of versions in the notes of one patch only looks back.
    let is_of_patch = || Name::of_path(path).version.is_some_and(|version| version.is_patch());
    let spell = || spelt_out(pieces, true).or_else(|| one_liners::with_oldest_spelt_out(pieces));
    let spelt_out = (is_changelog && !is_of_patch()).then(spell).flatten();
    let spelt_out = spelt_out.as_ref().map(|events| piece::split(events, reader.text.as_str()));
    let pieces = spelt_out.as_deref().unwrap_or(pieces);
    let (pieces, mut outline) = find(pieces, reader.text.as_str(), is_changelog);
    // "Next" or "Python 3.12" alone does not make a page a changelog.
    let is_doubtful = |start: &Start| start.heading.doubtful;
    if outline.starts.is_empty() || (!is_changelog && outline.starts.iter().all(is_doubtful)) {
        return Ok(Changelog::default());
    }
    let has_series_title = outline.drop_series_title();
    versions::settle(&mut outline.starts);
    strays::adopt_or_warn(&pieces, &mut outline, reader);
    let Outline { mut starts, mut asides } = outline;
    if let Some(start) = starts.get(limits::RELEASES) {
        return Err(limits::too_many_releases().at_line(reader.line(&pieces[start.at])));
    }
    let chapters = packages::assign_by_chapter(&mut starts, &pieces);
    let has_packages = chapters.is_some() || packages::assign(&mut starts);
    asides.extend(chapters.into_iter().flatten().skip(1));
    asides.sort_unstable();
    asides.dedup();
    let link_targets = anchors::link_targets(&pieces, reader);

    let mut cuts: Vec<usize> = starts.iter().map(|start| start.at).collect();
    cuts.extend(asides.iter().chain([&pieces.len()]));
    cuts.sort_unstable();
    let end_of = |at: usize| cuts[cuts.partition_point(|&cut| cut <= at)];
    let bodies = starts.iter().flat_map(|start| &pieces[start.at + 1..end_of(start.at)]);
    let mut footnotes = Footnotes::of(&pieces, bodies, reader.text.as_str());
    let asides = asides.iter().map(|&at| &pieces[at..end_of(at)]);
    let level = pieces[starts[0].at].heading_level().filter(|_| starts.len() > 1);
    let is_of_the_past = has_series_title || Name::of_path(path).is_archive;
    let (changelog, mut loose_notes) =
        preamble::read(&pieces[..starts[0].at], asides, is_of_the_past, level, reader);

    let mut releases = Vec::with_capacity(starts.len() + 1);
    // In `1.2.0.md`, notes above the heading of 1.2.0 are its own. Elsewhere they are unreleased.
    let names_file =
        |start: &Start| start.heading.version.as_ref().is_some_and(|v| path.contains(v.as_str()));
    if let Some(first) =
        loose_notes.first().filter(|_| !matches!(&starts[..], [only] if names_file(only)))
    {
        let mut release = Release { line: reader.line(first), draft: true, ..Release::default() };
        body::read(&mut release, std::mem::take(&mut loose_notes), reader);
        releases.push(release);
    }
    dates::pass_to_predecessors(&mut starts);
    dates::adopt_or_warn(&mut starts, |at| &pieces[at + 1..end_of(at)], &pieces, reader);
    dates::settle(&mut starts, reader.config.date_order);
    let body_of = |start: &Start| start.body(&pieces[..end_of(start.at)], reader.text.as_str());
    let lenders = stacks::lenders(&starts).into_iter();
    let shared: FxHashMap<_, _> = lenders.map(|(at, lender)| (at, body_of(lender))).collect();
    let read_one = |start: Start| {
        let mut reader = reader.fork();
        let mut body = body_of(&start);
        body.extend(shared.get(&start.at).into_iter().flatten().cloned());
        body.extend_from_slice(loose_notes);
        body.retain(|piece| !footnotes.has_moved(piece));
        let is_line = start.level == LINE_LEVEL || pieces[start.at].stated_release().is_some();
        let mut release = begin(&pieces[start.at], start.heading, &mut reader);
        release.yanked |= body.first().is_some_and(boilerplate::says_it_is_yanked);
        match body.is_empty() && is_line {
            true => read_title_as_note(&mut release, &pieces[start.at], &mut reader),
            false => body::read(&mut release, &body, &mut reader),
        }
        (release, start.twins, body, reader)
    };
    let (mut without_notes, mut twins) = (Vec::new(), Vec::new());
    for (mut release, versions, body, fork) in
        starts.into_par_iter().map(read_one).collect::<Vec<_>>()
    {
        reader.absorb(fork);
        footnotes.add_to(&mut release, &body, reader);
        if release.notes.is_empty() {
            without_notes.push(body);
        }
        twins.extend(versions.into_iter().map(|twin| Release {
            version: Some(twin.version),
            date: twin.date.or(release.date),
            package: twin.package,
            since: None,
            source_anchor: String::new(),
            ..release.clone()
        }));
        releases.push(release);
    }
    order::warn_of_disorder(&releases, reader);
    unlisted::warn(&without_notes, releases.len(), reader);
    releases.append(&mut twins);
    releases.sort_by_key(|release| release.line);
    let releases = releases.into_iter().map(Into::into).collect();
    Ok(Changelog { releases, has_packages, link_targets, ..changelog })
}

/// Dates a release that has no heading by the opening of its text, and returns the rest of that.
pub fn take_opening_date<'p, 'a>(
    release: &mut Release,
    pieces: &'p [Piece<'a>],
    config: &Config,
) -> Cow<'p, [Piece<'a>]> {
    let title = usize::from(pieces.first().is_some_and(Piece::is_title));
    let heading = ReleaseHeading { version: release.version.clone(), ..ReleaseHeading::default() };
    let line = release.version.as_ref().and_then(|_| date_line::find(&pieces[title..], &heading));
    let Some(line) = line else { return pieces.into() };
    let at = title + line.at;
    let heading = ReleaseHeading { date: Some((line.reading, line.written)), ..heading };
    let mut start = [Start { heading, level: LINE_LEVEL, at, twins: Vec::new(), date_at: None }];
    dates::settle(&mut start, config.date_order);
    let [Start { heading, .. }] = start;
    release.date = heading.day();
    release.date_as_written = release.date.and(heading.date).map(|(_, written)| written);
    match release.date.is_some() && line.is_only_date && pieces[at].is_paragraph() {
        true => [&pieces[..at], &pieces[at + 1..]].concat().into(),
        false => pieces.into(),
    }
}

/// The outline by the strongest way of marking releases that the file uses, and the pieces it is of.
fn find<'p, 'a>(
    pieces: &'p [Piece<'a>],
    text: &str,
    is_changelog: bool,
) -> (Cow<'p, [Piece<'a>]>, Outline) {
    let by_version = headings::find(pieces, Piece::heading_level, release_heading::recognise);
    if !is_changelog {
        return (pieces.into(), by_version);
    }
    if numbered::are_sections(&by_version) {
        let level_of_line = |piece: &Piece| piece.is_short_line().then_some(LINE_LEVEL);
        return (pieces.into(), headings::find(pieces, level_of_line, certain_release));
    }
    if let Some(wording) = recurring::wording(pieces, &by_version) {
        let recognise = |text: &str| {
            let own = release_heading::labelled(text).filter(|it| it.wording == wording);
            own.or_else(|| release_heading::recognise(text))
        };
        return (pieces.into(), headings::find(pieces, Piece::heading_level, recognise));
    }
    if by_version.has_versions() && !is_log_of_days(pieces, &by_version) {
        return match bullets::with_oldest_unfolded(pieces, &by_version, text) {
            Some(unfolded) => {
                let outline =
                    headings::find(&unfolded, Piece::heading_level, release_heading::recognise);
                (unfolded.into(), outline)
            }
            None => (pieces.into(), by_version),
        };
    }
    let dated = |text: &str| {
        let dated = release_heading::recognise_dated(text);
        dated
            .or_else(|| release_heading::recognise_numbered(text))
            .or_else(|| certain_release(text))
    };
    let by_date = headings::find(pieces, Piece::heading_level, dated);
    let unfolded = bullets::unfolded(pieces, text, certain_release);
    let name = recurring::name_in_lines(pieces);
    let line_release = |text: &str| {
        let heading = release_heading::recognise(text)?;
        let is_usual = Some(&heading.name) == name.as_ref() && !heading.has_codename;
        // "HEAD" stays in doubt, so that its place decides.
        let is_headed =
            by_version.starts.first().is_some_and(|it| it.heading.title == heading.title);
        let doubtful = heading.doubtful && !is_usual;
        (!doubtful || is_headed).then_some(ReleaseHeading { doubtful, ..heading })
    };
    let by_line = headings::find(&unfolded, headings::level_of_any_line, line_release);
    // Unless nearly each day has a line with its version below it.
    if by_date.has_versions() && by_line.starts.len() * 10 < by_date.starts.len() * 9 {
        return (pieces.into(), by_date);
    }
    // Lines like "**v1.0:**" and "**v2.0:**" that recur are the labels of a comparison.
    let distinct: FxHashSet<_> = by_line.starts.iter().map(Start::version).collect();
    let are_labels = distinct.len() * 3 <= by_line.starts.len();
    if by_line.has_versions() && !are_labels {
        return (unfolded.into(), by_line);
    }
    if let Some(found) = bullets::of_days(pieces, text).filter(|_| by_version.starts.is_empty()) {
        return (found.0.into(), found.1);
    }
    let by_topic = headings::find(pieces, Piece::heading_level, release_heading::changes_in);
    (pieces.into(), if by_version.starts.is_empty() { by_topic } else { by_version })
}

/// Whether the few headings with a number, as "2024-06-07 - 10.000 stars", are days among many.
fn is_log_of_days(pieces: &[Piece], by_version: &Outline) -> bool {
    const DAYS_FOR_EACH: usize = 5;
    let opens_with_day = |piece: &Piece| release_heading::recognise_dated(&piece.text()).is_some();
    let first = &by_version.starts[0];
    let days = |pieces: &[Piece]| {
        pieces
            .iter()
            .filter(|it| it.heading_level() == Some(first.level) && opens_with_day(it))
            .count()
    };
    by_version.starts.iter().all(|start| opens_with_day(&pieces[start.at]))
        && days(&pieces[..first.at]) > 0
        && days(pieces) > DAYS_FOR_EACH * by_version.starts.len()
}

/// A release heading that cannot be a topic: "1.2.0", but not "Python 3.12".
fn certain_release(text: &str) -> Option<ReleaseHeading> {
    release_heading::recognise(text).filter(|heading| !heading.doubtful)
}

/// Reads a release that is one line, as "1.0.1: Fixed the lid." is.
fn read_title_as_note(release: &mut Release, line: &Piece, reader: &mut Reader) {
    let after = release.title.split_once(release.name()).map(|(_, after)| after);
    let words = after.unwrap_or_default().trim_start_matches([' ', ':', '-', '–', '—', ',']);
    let is_set_off = after.is_some_and(|after| after.starts_with(" -- "));
    if words.starts_with('(')
        || !(words.contains(' ') || is_set_off)
        || release.headline().is_none()
    {
        return body::read(release, &[], reader);
    }
    let events = [
        Event::Start(Tag::Paragraph),
        Event::Text(words.to_owned().into()),
        Event::End(TagEnd::Paragraph),
    ];
    let events = events.map(|event| (event, line.span.clone()));
    body::read(
        release,
        &[Piece { events: &events, span: line.span.clone(), indent: 0, list: None }],
        reader,
    );
    if !release.notes.is_empty() {
        release.title = release.name().to_owned();
    }
}

fn begin(piece: &Piece, heading: ReleaseHeading, reader: &mut Reader) -> Release {
    let line = reader.line(piece);
    let link = markdown::links(piece.events).find(|link| link.starts_with("http"));
    link.inspect(|link| reader.count_link(link, true));
    let date = dates::day(&heading).unwrap_or_else(|warning| {
        reader.warnings.push(warning.at_line(line));
        None
    });
    let is_struck_out = heading.version.as_ref().is_some_and(|it| piece.strikes_out(it.as_str()));
    Release {
        version: heading.version,
        package: heading.package,
        title: heading.title,
        line,
        date,
        date_as_written: heading.date.map(|(_, written)| written),
        since: heading.since.or_else(|| link.and_then(release_heading::compared_from)),
        link: link.map(str::to_owned),
        yanked: heading.yanked || is_struck_out,
        draft: heading.draft,
        source_anchor: markdown::github_anchor(&piece.text()),
        ..Release::default()
    }
}
