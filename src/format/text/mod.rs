//! Plain text: GNU NEWS, Perl's Changes, and whatever a project has made up for itself.
//!
//! Nothing marks a heading here. `mention` finds the lines that name a version, and `releases`
//! picks those that recur in one shape with their versions in order, unless `entries` are headed by
//! their days. Between them, `sections` finds the subheadings and `notes` reads what is under each.

mod announcements;
mod entries;
mod inline;
mod mention;
mod notes;
mod releases;
mod sections;
mod shapes;

use pulldown_cmark::Tag;

pub use self::shapes::{has_year, is_year};
use self::{
    notes::Habits,
    releases::{Names, Release},
};
use super::{
    Reader, TextReader,
    events::{self, Events},
    lines::{self, Line},
};
use crate::markdown::Spanned;

pub const READER: Reader = Reader::Text(TextReader::new(|text, _| read(text.as_str())));

const RELEASE_LEVEL: usize = 2;

/// A heading, and the lines from there to the next.
struct Run<'l, 'a> {
    heading: Option<(Tag<'static>, Vec<Line<'a>>)>,
    lines: &'l [Line<'a>],
}

/// How many releases the text has, if it is read as plain text.
pub fn count_releases(text: &str) -> usize {
    releases::find(&lines::split(text)).len()
}

pub fn read(text: &str) -> Vec<Spanned<'static>> {
    let mut lines = lines::split(text);
    // `-*- outline -*-` is a setting for Emacs.
    lines[0].text = lines[0].text.split("-*-").next().unwrap_or_default().trim_end();
    let releases = releases::find(&lines);
    let end = releases.last().map_or(lines.len(), |last| {
        let licence = last.last + sections::licence_at(&lines[last.last..]);
        entries::older_log(&lines, &releases).map_or(licence, |log| log.min(licence))
    });
    let titles = releases.iter().map(|release| take_title(release, &mut lines)).collect();
    let runs = runs(&lines[..end], &releases, titles);
    let habits = Habits::of(runs.iter().map(|run| run.lines));

    let mut out = Events::default();
    let preamble = &lines[..releases.first().map_or(end, |first| first.at)];
    for run in sections::split(preamble, 1, false) {
        write(run, Habits::default(), &mut out);
    }
    for run in runs {
        write(run, habits, &mut out);
    }
    notes::write_aside(&lines[end..], &mut out);
    out.finish()
}

/// A heading's lines. Of its last, only a note is left in the file, as in `v1.2 -- Fixed the lid`.
fn take_title<'a>(release: &Release, lines: &mut [Line<'a>]) -> Vec<Line<'a>> {
    let mut title = lines[release.at..=release.last].to_vec();
    let last = lines[release.last];
    let cut = |joint, fewest_words| {
        let (before, after) = last.text.split_once(joint)?;
        (!has_year(after) && after.split(' ').count() >= fewest_words).then_some(before)
    };
    // Fewer words are the release's name.
    let note = match (release.names, cut(" -- ", 5).or(cut("\t", 2))) {
        (Names::Version(version), Some(before)) if before.trim_end() == version => before.len(),
        (Names::Version(version), _) if mention::hangs(lines, release.last, version) => {
            version.len()
        }
        (Names::Version(version), _)
            if let Some(end) = mention::column_after_day(lines, release.last, version) =>
        {
            end
        }
        // `2024-06-07 * 1.2 * Fixed the lid.`
        (Names::Version(version), _)
            if let Some(at) = last.text.find(&format!("{version} * "))
                && !has_year(&last.text[at..]) =>
        {
            at + version.len()
        }
        // Who wrote an entry of a log is no part of its release's name.
        (Names::Version(_) | Names::NextVersion, _) if let Some(day) = day_of_log(&last) => {
            day.len()
        }
        _ => last.text.len(),
    };
    title[release.last - release.at].text = last.text[..note].trim_end();
    lines[release.last] = last.after(note);
    title.into_iter().map(shapes::undecorated).collect()
}

fn day_of_log<'a>(line: &Line<'a>) -> Option<&'a str> {
    entries::opening_day(line).filter(|day| {
        line.text[day.len()..].starts_with([' ', '\t']) && mention::has_only_day(line)
    })
}

fn runs<'l, 'a>(
    lines: &'l [Line<'a>],
    releases: &[Release<'a>],
    titles: Vec<Vec<Line<'a>>>,
) -> Vec<Run<'l, 'a>> {
    let stars_are_headings = sections::stars_are_headings(lines, releases);
    let ends = releases.iter().skip(1).map(|next| next.at).chain([lines.len()]);
    let runs = releases.iter().zip(ends).zip(titles).flat_map(|((release, end), title)| {
        let body = &lines[release.last + usize::from(lines[release.last].is_blank())..end];
        let mut runs = sections::split(body, RELEASE_LEVEL + 1, stars_are_headings);
        runs[0].heading = Some((heading(release), title));
        runs
    });
    runs.collect()
}

fn heading(release: &Release) -> Tag<'static> {
    match release.names {
        Names::Version(version) => events::release_heading(RELEASE_LEVEL, Some(version)),
        Names::NextVersion => events::release_heading(RELEASE_LEVEL, None),
        Names::Unsure => events::heading(RELEASE_LEVEL),
    }
}

fn write(run: Run, habits: Habits, out: &mut Events) {
    if let Some((tag, title)) = run.heading {
        out.open_block(tag, lines::span(&title));
        inline::write(&title, out);
        out.close();
    }
    notes::write(run.lines, habits, out);
}

#[cfg(test)]
mod tests;
