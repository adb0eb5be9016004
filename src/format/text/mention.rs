//! A line that names a version, and so may be a release's heading.

use std::ops::Range;

use super::shapes::{has_bullet, has_year, is_after_gap, is_rule, undecorated};
use crate::{
    format::lines::Line,
    version::{Version, stage},
};

const LONGEST_LINE: usize = 160;
const MOST_LEADING_WORDS: usize = 10;

/// How the words start that say "here is a release".
const LABELS: &[&str] = &["ver", "rel", "changes", "changel", "new", "rev", "tag"];
/// How the names of months and days start.
#[rustfmt::skip]
const CALENDAR: &[&str] = &[
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "mon",
    "tue", "wed", "thu", "fri", "sat", "sun",
];

pub struct Mention<'a> {
    /// Its place among the file's lines.
    pub at: usize,
    /// The place of the heading's first line, which may be a date above it.
    pub from: usize,
    pub written: &'a str,
    pub version: Version,
    pub shape: Shape,
    pub is_dated: bool,
    pub is_underlined: bool,
    /// Whether a sentence goes on after the version.
    pub goes_on: bool,
    /// Whether the version opens the line and a colon, tab or `--` follows it, as in a list of one-line releases.
    pub is_key: bool,
    /// Whether the line has nothing after the version, and at most a label before it.
    pub is_alone: bool,
    /// Whether it is set off from the lines around it, as no line of a paragraph is.
    pub stands_out: bool,
}

/// What the headings of one file have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub indent: usize,
    /// The bullet or other signs that start the line.
    pub signs: String,
    /// The words before the version, in lower case and without dates or other versions.
    pub words: Vec<String>,
}

impl Shape {
    pub fn of(line: Line, version_at: usize) -> Self {
        let lead = &line.text[..version_at];
        // In `2024-06-07 Name <address> 1.2`, who signs an entry is no part of its shape.
        let is_signed = has_year(lead) && lead.contains('<') && lead.trim_end().ends_with('>');
        let lead = if is_signed && version_at < line.text.len() { "" } else { lead };
        let words = lead.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
        let has_date = has_year(lead);
        let is_date = |word: &str| {
            has_date && CALENDAR.iter().any(|name| word.starts_with(name))
                || word == "unreleased" && version_at < line.text.len()
        };
        let words = words.filter(|word| word.len() > 1 && !word.contains(char::is_numeric));
        Self {
            indent: line.indent,
            signs: lead.chars().take_while(|c| c.is_ascii_punctuation() || *c == '•').collect(),
            words: words.filter(|word| !is_date(word)).collect(),
        }
    }

    pub fn has_label(&self) -> bool {
        self.words.iter().any(|word| is_label(word))
    }

    /// Whether it has no words but those like "Version" or "New in".
    pub fn is_bare(&self) -> bool {
        self.words.iter().enumerate().all(|(at, word)| is_label(word) || at > 0 && word == "in")
    }

    pub fn is_bulleted(&self) -> bool {
        matches!(&*self.signs, "*" | "**" | "-" | "+" | "•" | ".")
    }
}

fn is_label(word: &str) -> bool {
    LABELS.iter().any(|label| word.starts_with(label))
}

fn has_label(text: &str) -> bool {
    text.split(' ').any(|word| is_label(&word.to_lowercase()))
}

impl<'a> Mention<'a> {
    pub fn on(lines: &[Line<'a>], at: usize) -> Option<Self> {
        let line = Some(lines[at]).filter(|line| line.text.len() <= LONGEST_LINE)?;
        let is_underlined = lines.get(at + 1).is_some_and(is_rule);
        // `$Id: NEWS,v 1.38 $` is the version of the file, and `lid==1.2` a requirement.
        let is_foreign = |span: &Range<usize>| {
            let pinned = line.text[..span.start].strip_suffix("==");
            line.text.contains("Id: ")
                || line.text.starts_with("$Revision")
                || pinned.is_some_and(|name| name.ends_with(char::is_alphanumeric))
        };
        let span = version_span(line.text, is_underlined).filter(|span| !is_foreign(span))?;
        let span = span.start..span.end + stage_length(&line.text[span.end..]);
        let (written, after) = (&line.text[span.clone()], &line.text[span.end..]);
        let mut shape = Shape::of(line, span.start);
        let before = &line.text[..span.start];
        let is_dated = has_year(before) || has_year(after) || starts_with_short_day(before);
        let is_alone = shape.is_bare() && !shape.is_bulleted() && after.is_empty();
        let is_key = span.start == 0
            && (after.starts_with([':', '\t'])
                || after.trim_start().starts_with("--")
                || opens_note(written, after));
        // A blank line may stand between it and its day, or a remark with its own indent.
        let follows_remark = at > 0
            && shape.words.len() > 1
            && line.indent > 0
            && lines[at - 1].indent == line.indent
            && !has_bullet(&lines[at - 1])
            && version_span(lines[at - 1].text, false).is_none();
        let is_further = (is_alone || is_key) && is_after_gap(lines, at) || follows_remark;
        let above = at.saturating_sub(1 + usize::from(is_further));
        let is_below_date = !is_dated
            && !has_bullet(&line)
            && (is_alone || is_key || has_label(line.text))
            && is_day(lines, above)
            && !has_bullet(&lines[above]);
        let (from, is_dated) = (if is_below_date { above } else { at }, is_dated || is_below_date);
        shape.indent = lines[from].indent;
        // "Changes since 1.2" are those of the release after it.
        let last =
            shape.words.iter().rfind(|word| !["version", "release"].contains(&word.as_str()));
        let is_earlier = last.is_some_and(|word| ["after", "from"].contains(&&**word))
            || shape.words.iter().any(|word| word == "since");
        let goes_on = after.trim_start_matches([' ', ',']).starts_with(char::is_lowercase)
            && after.split_whitespace().count() > 3;
        let is_sentence = goes_on && !(is_dated || is_underlined || is_key && line.indent == 0);
        (shape.words.len() <= MOST_LEADING_WORDS && !is_earlier && !is_sentence).then_some(Self {
            at,
            from,
            written,
            version: Version::parse(&written.replace(' ', "-")).or(Version::revision(written))?,
            shape,
            is_dated,
            is_underlined,
            goes_on,
            is_alone,
            is_key,
            stands_out: is_underlined
                || is_below_date
                || is_key && hangs(lines, at, written)
                || stands_out(lines, at, is_dated),
        })
    }
}

/// `v1.2.3 Fixed the lid`.
fn opens_note(version: &str, after: &str) -> bool {
    let words = after.strip_prefix(' ').unwrap_or_default().trim_start();
    let is_sure = version.starts_with('v') || version.matches('.').count() > 1;
    is_sure && words.trim_start_matches('[').starts_with(char::is_alphabetic) && !has_year(words)
}

/// Whether the line below starts where the words after the version that opens this one do.
pub fn hangs(lines: &[Line], at: usize, version: &str) -> bool {
    let (line, below) = (lines[at], lines.get(at + 1).filter(|it| !has_bullet(it)));
    line.text.strip_prefix(version).is_some_and(|after| opens_note(version, after))
        && below.is_some_and(|below| below.indent == line.after(version.len()).indent)
}

/// Where the note starts in `2024-06-07  v1.2  Fixed the lid`, if the next text is right below that.
pub fn column_after_day(lines: &[Line], at: usize, version: &str) -> Option<usize> {
    let line = lines[at];
    let (before, after) = line.text.split_once(version)?;
    let end = before.len() + version.len();
    let below = lines[at + 1..].iter().take(2).find(|it| !it.is_blank())?;
    (has_year(before) && after.starts_with(' ') && below.indent == line.after(end).indent)
        .then_some(end)
}

/// `7/6/24`.
fn starts_with_short_day(text: &str) -> bool {
    let first = text.split(' ').next().unwrap_or_default();
    first.split('/').map(|part| part.parse::<u8>().is_ok()).eq([true; 3])
}

/// Whether a line opens a block with a day, and has no version.
pub fn is_day(lines: &[Line], at: usize) -> bool {
    is_after_gap(lines, at) && has_only_day(&lines[at])
}

pub fn has_only_day(line: &Line) -> bool {
    if line.indent > 0 {
        return false;
    }
    let text = undecorated(*line).text.trim_start_matches('[');
    let start = &text[..text.floor_char_boundary(36)];
    let lower = start.to_lowercase();
    let starts_as_day = text.starts_with(|c: char| c.is_ascii_digit())
        || CALENDAR.iter().any(|name| lower.starts_with(name));
    (has_year(start) && starts_as_day || start.contains("YYYY"))
        && version_span(text, false).is_none()
}

/// The version that a line is about, as it is written there.
pub fn version_on<'a>(line: &Line<'a>) -> Option<(&'a str, Version)> {
    let written = &line.text[version_span(line.text, false)?];
    Some((written, Version::parse(written)?))
}

/// The length of the " beta 2" or " RC1" that may follow a version's numbers.
fn stage_length(after: &str) -> usize {
    let rest = after.strip_prefix(' ').and_then(stage::leading).map(|(_, rest)| rest);
    let Some(rest) = rest.filter(|rest| !rest.starts_with(char::is_alphabetic)) else { return 0 };
    let number = rest.strip_prefix(' ').unwrap_or(rest);
    let digits = number.bytes().take_while(u8::is_ascii_digit).count();
    // A day of the month may follow as well.
    let is_its_own = (1..=2).contains(&digits)
        && (number.len() == rest.len()
            || !number[digits..].trim_start().starts_with(char::is_alphabetic));
    after.len() - if is_its_own { number.len() - digits } else { rest.len() }
}

fn stands_out(lines: &[Line], at: usize, is_dated: bool) -> bool {
    let line = &lines[at];
    let below = lines.get(at + 1).filter(|below| !below.is_blank());
    let leads_notes = below.is_some_and(|below| below.indent > line.indent || has_bullet(below));
    let runs_on = !is_dated && line.text.len() >= 60 && below.is_some_and(|next| !has_bullet(next));
    let ends_notes = || {
        let above = &lines[at - 1];
        above.indent > line.indent || (has_bullet(above) && leads_notes && !has_bullet(line))
    };
    !runs_on && (is_after_gap(lines, at) || ends_notes())
}

/// The version that the line is about: the first, or the second in "from 1.0 to 1.1".
fn version_span(text: &str, is_title: bool) -> Option<Range<usize>> {
    let first_word = text.split([' ', '\t', ':']).next().unwrap_or_default();
    if Version::revision(first_word).is_some() && !text.contains(" | ") {
        return Some(0..first_word.len());
    }
    let is_dotted = |span: &Range<usize>| {
        let rest = text[span.clone()].trim_start_matches(|c: char| c.is_ascii_digit() || c == 'v');
        matches!(rest.as_bytes(), [b'.', b'0'..=b'9', ..])
    };
    // `31.12.2020` and `2020.12.31` are days, unless nothing else could be the version.
    let is_day = |span: &&Range<usize>| {
        let parts: Vec<&str> = text[(*span).clone()].split('.').collect();
        matches!(parts[..], [a, b, c] if b.len() <= 2 && (has_year(a) || (has_year(c) && b != "0")))
    };
    let is_labelled = |span: &&Range<usize>| {
        let before = text[..span.start].to_lowercase();
        let mut words = before.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty());
        let is_number = text[(*span).clone()].bytes().filter(|b| !b.is_ascii_digit()).count() <= 1;
        let is_day = CALENDAR.iter().any(|name| {
            before.contains(name) && has_year(&text[span.start..])
                || text[span.end..].trim_start().to_lowercase().starts_with(name)
        });
        let is_named = is_title && span.end == text.len() && before.split(' ').count() == 2;
        let is_serial =
            text[span.start..].starts_with("00") && span.len() > 2 && has_year(&text[span.end..]);
        let is_marked =
            text[span.start..].starts_with('v') || is_serial || words.any(is_label) || is_named;
        is_number && is_marked && !is_day && !before.trim_end().ends_with(['#', ':'])
    };
    let all: Vec<Range<usize>> = numbers(text).collect();
    let dotted = || all.iter().filter(|span| is_dotted(span));
    let first = dotted()
        .find(|span| !is_day(span))
        .or_else(|| all.first().filter(|span| !is_dotted(span)).filter(is_labelled))
        .or_else(|| dotted().find(|span| has_year(&text[span.start..][..span.len().min(4)])))?;
    let before = text[..first.start].to_lowercase();
    let second = all.iter().find(|span| span.start > first.end).filter(|second| {
        let between = text[first.end..second.start].to_lowercase();
        let tie = between
            .trim_start_matches([' ', '"', ')', '.', '*'])
            .split(' ')
            .next()
            .unwrap_or_default();
        let is_range = matches!(tie, "to" | "->" | "-->" | "=>" | "→")
            || (tie == "and" && before.contains("between"));
        is_range && between.split_whitespace().count() <= 3 && !text[second.end..].starts_with('/')
    });
    Some(second.unwrap_or(first).clone())
}

/// Each word, or part of one after a dash or a label, that starts with a digit or with `v` and one.
fn numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = (from..bytes.len()).find(|&at| {
            matches!(bytes[at..], [b'0'..=b'9', ..] | [b'v' | b'V', b'0'..=b'9', ..])
                && starts_number(&text[..at])
        })?;
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b".-_+~".contains(byte);
        from = start + bytes[start..].iter().take_while(is_part).count();
        // `1.0~1.2` is a range.
        let word = &text[start..from];
        let word =
            word.split_once('~').filter(|_| Version::parse(word).is_none()).map_or(word, |it| it.0);
        let word = word.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        Some(start + usize::from(word.starts_with('V'))..start + word.len())
    })
}

/// Whether a number may start after a text, as it may in `Ver1.2` and `r1.2` but not in `go1.2`.
fn starts_number(before: &str) -> bool {
    // One letter more than the longest label tells a longer word, and keeps the search linear.
    let letters = before.bytes().rev().take("version".len() + 1);
    let word = &before[before.len() - letters.take_while(u8::is_ascii_alphanumeric).count()..];
    let is_inside = matches!(before.as_bytes(), [.., b'0'..=b'9', b'.']);
    !is_inside && ["", "r", "ver", "version"].iter().any(|it| it.eq_ignore_ascii_case(word))
}
