//! Which lines head the releases: those that recur in one shape, with their versions in order.

use indexmap::IndexMap;

use super::{
    announcements, entries,
    mention::{Mention, Shape, is_day},
    shapes,
};
use crate::format::lines::Line;

/// How far down the heading of a file's only release may be.
const MOST_LINES_ABOVE_ONE: usize = 60;

pub struct Release<'a> {
    /// The place of its heading among the file's lines.
    pub at: usize,
    /// The place of the heading's last line.
    pub last: usize,
    pub names: Names<'a>,
}

#[derive(Clone, Copy)]
pub enum Names<'a> {
    Version(&'a str),
    /// It has the shape of the others, and no version yet.
    NextVersion,
    /// A day, or a version that does not belong where it stands. `parse` makes of it what it can.
    Unsure,
}

pub fn find<'a>(lines: &[Line<'a>]) -> Vec<Release<'a>> {
    let by_version = by_version(lines);
    let is_dated = |it: &&Release| matches!(it.names, Names::Version(_)) && is_day(lines, it.at);
    let dated = by_version.iter().filter(is_dated).count();
    let named = by_version.iter().filter(|it| matches!(it.names, Names::Version(_))).count();
    let beats = |others: usize| {
        move |entries: &Vec<Release>| entries.len() > dated * 2 && entries.len() * 10 > others * 9
    };
    let others = [
        announcements::by_predecessor(lines).filter(beats(named * 2)),
        announcements::in_log(lines).filter(beats(named)),
        entries::of_versions(lines).filter(beats(by_version.len())),
    ];
    others.into_iter().flatten().max_by_key(Vec::len).unwrap_or(by_version)
}

fn by_version<'a>(lines: &[Line<'a>]) -> Vec<Release<'a>> {
    let is_in_note = shapes::inside_notes(lines);
    let mentions = (0..lines.len()).filter_map(|at| Mention::on(lines, at));
    let mentions: Vec<Mention> = mentions.filter(|it| it.is_dated || !is_in_note[it.at]).collect();
    let mut by_shape: IndexMap<&Shape, Vec<&Mention>> = IndexMap::new();
    for mention in mentions.iter().filter(|mention| mention.stands_out) {
        by_shape.entry(&mention.shape).or_default().push(mention);
    }
    let usual = by_shape.values().rev().max_by_key(|alike| weight(alike));
    let usual = usual.filter(|alike| weight(alike) > 0 && !are_chapters(alike, lines));
    let (mut headings, misplaced) =
        usual.map(|usual| with_others(usual, &mentions, &by_shape)).unwrap_or_default();
    match headings[..] {
        // Nothing recurs, so only its place speaks for it.
        [only] if only.at > MOST_LINES_ABOVE_ONE => headings.clear(),
        // "Kettle 2.5 Change Log" directly above "Kettle 2.5.13" is the file's title.
        [title, next, ..] if is_title(title, next, lines) => drop(headings.remove(0)),
        _ => {}
    }

    let days = entries::of_days(lines);
    let is_plain = |heading: &&&Mention| {
        heading.shape.indent == 0
            && !heading.shape.is_bulleted()
            && (heading.shape.is_bare() || heading.shape.signs.starts_with('='))
    };
    // In a log of commits, the days lie between headings such as `=== release 1.2 ===`.
    if days.len() > 2 * headings.len() && headings.iter().filter(is_plain).count() < 3 {
        return days;
    }
    let next = headings.first().and_then(|first| {
        next_version(&lines[..first.from], &first.shape).or_else(|| unheaded(lines, first))
    });
    let headings = headings.iter().map(|m| Release {
        at: m.from,
        last: m.at,
        names: Names::Version(m.written),
    });
    let misplaced =
        misplaced.iter().map(|m| Release { at: m.from, last: m.at, names: Names::Unsure });
    let mut releases: Vec<_> = next.into_iter().chain(headings).chain(misplaced).collect();
    releases.sort_by_key(|release| release.at);
    releases.extend(entries::without_versions(lines, &releases));
    releases.sort_by_key(|release| release.at);
    releases
}

/// Whether lines such as "1.2. Where to get help" number the parts of an essay.
fn are_chapters(alike: &[&Mention], lines: &[Line]) -> bool {
    let is_numbered = |line: &Line| {
        line.text.split_once(' ').is_some_and(|(number, title)| {
            number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
                && title.trim_start().starts_with(char::is_alphabetic)
        })
    };
    let is_first_part = |first: &Mention| {
        let chapter = first.written.split('.').next();
        let mut above = lines[..first.at].iter().filter(|line| is_numbered(line));
        above.any(|line| line.text.split(['.', ' ']).next() == chapter)
    };
    let titled = alike.iter().filter(|m| !m.is_dated && is_numbered(&lines[m.at]));
    let (down, up) = steps(alike);
    up > down && 4 * titled.count() >= 3 * alike.len() && is_first_part(alike[0])
}

fn is_title(first: &Mention, next: &Mention, lines: &[Line]) -> bool {
    next.written.starts_with(first.written)
        && !first.is_dated
        && lines[..first.at].iter().chain(&lines[first.at + 1..next.at]).all(shapes::is_gap)
}

/// How many steps lead from one version down to the next, and how many up.
fn steps(alike: &[&Mention]) -> (usize, usize) {
    let orders = || alike.windows(2).map(|pair| pair[0].version.cmp_precedence(&pair[1].version));
    (orders().filter(|order| order.is_gt()).count(), orders().filter(|order| order.is_lt()).count())
}

/// How much speaks for some lines of one shape being the headings. Notes such as "* Update to
/// zlib 1.3" recur in order too, but have a bullet, and no date, underline or word like "release".
fn weight(alike: &[&Mention]) -> usize {
    let (shape, (down, up)) = (&alike[0].shape, steps(alike));
    let marks = alike.iter().filter(|m| m.is_dated || m.is_underlined).count();
    let is_marked = 2 * marks >= alike.len();
    let is_ordered = 3 * down.max(up) + 1 >= 2 * (alike.len() - 1);
    let is_likely = match (shape.is_bulleted(), alike.len()) {
        (true, 1) => shape.has_label() && is_marked,
        (true, _) => shape.indent == 0 && (shape.has_label() || shape.is_bare() || is_marked),
        (false, 1) => {
            let is_title = shape.words.len() <= 4 && (shape.has_label() || alike[0].at == 0);
            shape.is_bare() || is_marked || is_title
        }
        (false, _) => true,
    };
    let strength = 1 + usize::from(shape.has_label() || shape.is_bare());
    let place = if shape.indent == 0 { 3 } else { 1 };
    if is_ordered && is_likely { (alike.len() * strength + 2 * marks) * place } else { 0 }
}

/// Over the years a file's headings change their shape. One of another shape is taken if its
/// version belongs where it stands. Also gives those that would be taken, but for their versions.
fn with_others<'m, 'a>(
    usual: &[&'m Mention<'a>],
    mentions: &'m [Mention<'a>],
    by_shape: &IndexMap<&Shape, Vec<&Mention>>,
) -> (Vec<&'m Mention<'a>>, Vec<&'m Mention<'a>>) {
    let shape = &usual[0].shape;
    let (down, up) = steps(usual);
    let precedes = |a: &Mention, b: &Mention| {
        let order = a.version.cmp_precedence(&b.version);
        if down >= up { order.is_gt() } else { order.is_lt() }
    };
    let weights: IndexMap<_, _> = by_shape.iter().map(|(s, alike)| (*s, weight(alike))).collect();
    let is_plausible = |mention: &Mention| {
        let other = &mention.shape;
        let is_familiar = other.is_bare() || other.words == shape.words;
        let recurs = || by_shape[other].len() > if other.has_label() { 1 } else { 2 };
        mention.stands_out
            && other.indent <= shape.indent + usize::from(is_familiar)
            && (!other.is_bulleted() || other.signs == shape.signs || mention.is_dated)
            && (is_familiar
                || weights[other] > 0 && (mention.is_dated || mention.is_underlined || recurs()))
    };

    let (mut headings, mut misplaced): (Vec<&Mention>, Vec<&Mention>) = Default::default();
    let mut ahead = usual.iter().peekable();
    for mention in mentions {
        let is_usual = ahead.next_if(|next| next.at == mention.at).is_some();
        let fits = || {
            headings.last().is_none_or(|last| precedes(last, mention))
                && ahead.clone().next().is_none_or(|next| precedes(mention, next))
        };
        let lacks_only_a_gap = mention.shape == *shape
            && (mention.is_dated || mention.is_key || mention.is_alone || shape.has_label());
        // After `= Pot 1.2 released 2020-01-02`, a line with that sign is a heading in any words.
        let has_their_sign = mention.stands_out
            && mention.shape.signs == shape.signs
            && shape.signs.starts_with(['=', '#'])
            && (mention.is_dated || fits());
        // Two releases that came out together share their notes.
        let is_twin = mention.shape == *shape
            && (mention.is_dated || shape.indent == 0 && !shape.is_bulleted() && !shape.is_bare())
            && headings.last().is_some_and(|last| last.at + 1 == mention.at);
        if is_usual
            || has_their_sign
            || is_twin && !mention.goes_on
            || ((lacks_only_a_gap || is_plausible(mention)) && fits())
        {
            headings.push(mention);
        } else if is_plausible(mention)
            && mention.is_dated
            && mention.from == mention.at
            && !(mention.goes_on || mention.shape.is_bulleted())
            && headings.last().is_some_and(|last| last.is_dated && last.version != mention.version)
        {
            misplaced.push(mention);
        }
    }
    (headings, misplaced)
}

/// A heading above the first release, such as "Unreleased" or "Changes in release ?.?".
fn next_version<'a>(preamble: &[Line], usual: &Shape) -> Option<Release<'a>> {
    let is_heading = |line: &Line| {
        let shape = Shape::of(*line, line.text.len());
        let title = shapes::undecorated(*line).text.to_lowercase();
        let has_placeholder = ["?.?", "next", "unreleased", "xx", ".x", "tbd"]
            .iter()
            .any(|placeholder| title.contains(placeholder));
        let is_alike = shape.words.starts_with(&usual.words)
            && shape.words.iter().filter(|word| *word != "xx").count() <= usual.words.len() + 3
            && (!usual.words.is_empty()
                || title.split(" / ").next().unwrap_or_default().split(' ').count() <= 3);
        let is_branch = ["current", "master", "main", "head", "trunk", "upcoming"]
            .contains(&title.split(" (").next().unwrap_or_default().trim_end_matches(':'));
        line.indent <= usual.indent
            && (is_branch || has_placeholder && (is_alike || shape.words == ["unreleased"]))
            && (!shape.is_bulleted() || shape.signs == usual.signs)
    };
    let at = preamble.iter().position(is_heading)?;
    Some(Release { at, last: at, names: Names::NextVersion })
}

/// Notes that stand right above the first heading, indented as those right below it are.
fn unheaded<'a>(lines: &[Line], first: &Mention) -> Option<Release<'a>> {
    let indent = lines.get(first.at + 1).filter(|it| !shapes::is_gap(it))?.indent;
    let at =
        lines[..first.from].iter().rposition(|line| line.is_blank() || line.indent < indent)?;
    let is_block = lines[at].is_blank() && at + 1 < first.from && lines[at + 1].indent == indent;
    (is_block && indent > first.shape.indent).then_some(Release {
        at,
        last: at,
        names: Names::NextVersion,
    })
}
