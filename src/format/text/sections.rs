//! Subheadings: an underlined line, `[Bug fixes]`, `== Bug fixes`, `## Bug fixes`, or Emacs's
//! `** Bug fixes`.

use super::{
    Run,
    releases::Release,
    shapes::{self, has_bullet, is_gap, is_rule},
};
use crate::format::{events, lines::Line};

const LONGEST_TITLE: usize = 70;

/// Cuts lines at their subheadings, the highest of which get `level`. The first run has none.
pub fn split<'l, 'a>(
    lines: &'l [Line<'a>],
    level: usize,
    stars_are_headings: bool,
) -> Vec<Run<'l, 'a>> {
    let mut runs = vec![Run { heading: None, lines }];
    let mut styles: Vec<&str> = Vec::new();
    for at in 0..lines.len() {
        let Some((style, title)) = subheading(lines, at, stars_are_headings) else { continue };
        let depth = styles.iter().position(|open| *open == style).unwrap_or(styles.len());
        styles.truncate(depth);
        styles.push(style);
        if let Some(run) = runs.last_mut() {
            run.lines = &run.lines[..run.lines.len() - (lines.len() - at)];
        }
        let heading = Some((events::heading(level + depth), vec![title]));
        runs.push(Run { heading, lines: &lines[at + 1..] });
    }
    runs
}

/// The signs that make a line a heading, and its words.
fn subheading<'a>(
    lines: &[Line<'a>],
    at: usize,
    stars_are_headings: bool,
) -> Option<(&'a str, Line<'a>)> {
    let line = lines[at];
    if is_gap(&line) || line.text.len() > LONGEST_TITLE {
        return None;
    }
    // A rule that is far longer than the line above it only parts two releases.
    let underline = lines.get(at + 1).filter(|below| {
        is_rule(below)
            && below.text.len() <= 2 * line.text.len() + 4
            && shapes::is_after_gap(lines, at)
    });
    if let Some(signs) = heading_signs(&line) {
        return Some((signs, shapes::undecorated(line)));
    }
    let bracketed = line.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    match (underline, bracketed, stars(&line)) {
        (Some(rule), _, _) if !has_bullet(&line) => Some((&rule.text[..1], line)),
        (_, Some(title), _) if title.chars().all(|c| c.is_alphabetic() || " -/&".contains(c)) => {
            let words = line.after(1 + title.len() - title.trim_start().len());
            Some(("[", Line { text: title.trim(), ..words })).filter(|(_, title)| !title.is_blank())
        }
        (_, _, Some(stars)) if stars.len() > 1 || stars_are_headings => {
            is_outline_title(&lines[at..]).then(|| (stars, shapes::undecorated(line)))
        }
        _ => None,
    }
}

/// The signs of `== Bug fixes`, as RDoc and wikis write a heading, or of `## Bug fixes`.
fn heading_signs<'a>(line: &Line<'a>) -> Option<&'a str> {
    let (signs, _) = line.text.split_once(' ').filter(|_| line.indent == 0)?;
    let is_all = |sign| signs.bytes().all(|byte| byte == sign);
    (is_all(b'=') || is_all(b'#') && signs.len() > 1).then_some(signs)
}

fn stars<'a>(line: &Line<'a>) -> Option<&'a str> {
    let (stars, _) = line.text.split_once(' ').filter(|_| line.indent == 0)?;
    (stars.len() <= 4 && stars.bytes().all(|byte| byte == b'*')).then_some(stars)
}

/// Whether a line with stars is a few words above more text, and not a note of its own.
fn is_outline_title(lines: &[Line]) -> bool {
    let Some(below) = lines[1..].iter().find(|line| !line.is_blank()) else { return false };
    let is_inside = stars(below).is_none_or(|theirs| Some(theirs) > stars(&lines[0]));
    let is_apart = lines[1].is_blank() || has_bullet(below);
    let is_phrase = !lines[0].text.ends_with('.') && lines[0].text.split(' ').count() <= 7;
    is_inside && is_phrase && (is_apart || lines[0].text.ends_with(':'))
}

/// One star is a bullet, unless most lines with one are titles.
pub fn stars_are_headings(lines: &[Line], releases: &[Release]) -> bool {
    let is_release = |at: &usize| releases.binary_search_by_key(at, |release| release.at).is_ok();
    let starred = (0..lines.len()).filter(|at| stars(&lines[*at]) == Some("*") && !is_release(at));
    let is_title = |at: &usize| is_outline_title(&lines[*at..]) && lines[at + 1].is_blank();
    let (titles, bullets): (Vec<usize>, Vec<usize>) = starred.partition(is_title);
    titles.len() > bullets.len().max(2)
}

/// Where the notice and the editor's settings start that close a GNU file, or else its end.
pub fn licence_at(lines: &[Line]) -> usize {
    let starts_notice = |pair: &[Line]| {
        let starts =
            ["Copyright (", "Copyright ©", "Copyright 19", "Copyright 20", "Local Variables:"];
        is_gap(&pair[0]) && starts.iter().any(|s| pair[1].text.starts_with(s))
    };
    lines.windows(2).position(starts_notice).map_or(lines.len(), |above| above + 1)
}
