//! Releases that have their notes on the line of their version or day: `- **1.0.1:** Fixed the lid.`

mod rows;

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::certain_release;
use crate::{
    markdown::{self, Spanned},
    parse::{
        date,
        piece::{self, Piece},
        release_heading,
    },
    version::Version,
};

/// Fewer such bullets are more likely a list of something else.
const FEWEST: usize = 3;
const MOST_EVENTS_IN_LABEL: usize = 8;
const LONGEST_LABEL: usize = 60;
const JOINTS: [&str; 6] = [":", "：", " -- ", " - ", " – ", " — "];
const SEPARATORS: [char; 6] = [' ', ':', '：', '-', '–', '—'];

struct OneLiner<'a> {
    version: Version,
    label: Vec<Spanned<'a>>,
    notes: Vec<Vec<Spanned<'a>>>,
    span: Range<usize>,
}

/// The events of a file without release headings, with each such line as a heading and a note.
/// Only `with_days` may a day stand for the version.
pub fn spelt_out<'a>(pieces: &[Piece<'a>], with_days: bool) -> Option<Vec<Spanned<'a>>> {
    let mut headings = pieces.iter().filter(|piece| piece.heading_level().is_some());
    let is_release = |text: &str| {
        certain_release(text)
            .or_else(|| release_heading::recognise_dated(text))
            .is_some_and(|it| it.version.is_some())
    };
    if headings.any(|piece| is_release(&piece.text())) {
        return None;
    }
    spell(pieces, with_days, &Tag::Paragraph)
}

/// The same for the lines below a last heading such as "Older releases", in any file.
pub fn with_oldest_spelt_out<'a>(pieces: &[Piece<'a>]) -> Option<Vec<Spanned<'a>>> {
    let last = pieces.iter().rposition(|piece| piece.heading_level().is_some())?;
    release_heading::names_many(&pieces[last].text()).then_some(())?;
    let (newer, oldest) = pieces.split_at(last + 1);
    let oldest = spell(oldest, false, &lowest_heading())?;
    Some(piece::join(newer).into_iter().chain(oldest).collect())
}

/// Each version is put in a `title`.
fn spell<'a>(pieces: &[Piece<'a>], with_days: bool, title: &Tag<'a>) -> Option<Vec<Spanned<'a>>> {
    let of_piece = |piece| match Piece::is_table(piece) {
        true => rows::of(piece),
        false => Vec::from_iter(OneLiner::of(piece, with_days)),
    };
    let found: Vec<Vec<OneLiner>> = pieces.iter().map(of_piece).collect();
    found.iter().flatten().next()?;
    // Among releases whose notes are nested in their bullets, one such line is enough.
    let nesting =
        |piece: &Piece| version_of(&markdown::plain_text(piece.label_and_rest()?.0), false);
    let versions = pieces.iter().zip(&found).flat_map(|(piece, lines)| {
        let nesting = lines.is_empty().then(|| nesting(piece)).flatten();
        lines.iter().map(|line| line.version.clone()).chain(nesting)
    });
    let mut versions: Vec<Version> = versions.collect();
    let lines = versions.len();
    versions.dedup();
    let falls = versions.windows(2).filter(|two| two[0] > two[1]).count();
    let rises = versions.windows(2).filter(|two| two[0] < two[1]).count();
    let are_few = versions.len() < FEWEST && lines < 2 * FEWEST;
    if are_few || (falls.max(rises) + 1) * 10 < versions.len() * 9 {
        return None;
    }
    let (mut events, mut copied, mut last) = (Vec::new(), 0, None);
    for (at, lines) in found.into_iter().enumerate().filter(|(_, lines)| !lines.is_empty()) {
        events.extend(piece::join(&pieces[copied..at]));
        for OneLiner { version, label, notes, span } in lines {
            let cut = notes.first().map_or(span.end, |note| note[0].1.start);
            if last.as_ref() != Some(&version) {
                // `2024.06.07` would be taken for a version.
                let day = || vec![(Event::Text(version.to_string().into()), span.start..cut)];
                let (tag, label) = if version.is_day() {
                    (lowest_heading(), day())
                } else {
                    (title.clone(), label)
                };
                events.extend(within(tag, label, span.start..cut));
            }
            let items = notes.into_iter().flat_map(|note| within(Tag::Item, note, cut..span.end));
            events.extend(within(Tag::List(None), items.collect(), cut..span.end));
            last = Some(version);
        }
        copied = at + 1;
    }
    events.extend(piece::join(&pieces[copied..]));
    Some(events)
}

fn lowest_heading() -> Tag<'static> {
    Tag::Heading { level: HeadingLevel::H6, id: None, classes: Vec::new(), attrs: Vec::new() }
}

/// The version of a label that has no name.
fn version_of(label: &str, with_days: bool) -> Option<Version> {
    let is_only_day =
        date::find_all(label).first().is_some_and(|day| day.span.len() + 2 >= label.trim().len());
    let heading = match is_only_day {
        true => {
            release_heading::recognise_dated(label).filter(|it| with_days && it.day().is_some())
        }
        false => certain_release(label),
    };
    heading.filter(|heading| heading.name.is_empty())?.version
}

fn within<'a>(tag: Tag<'a>, inner: Vec<Spanned<'a>>, span: Range<usize>) -> Vec<Spanned<'a>> {
    let end = (Event::End(tag.to_end()), span.clone());
    [(Event::Start(tag), span)].into_iter().chain(inner).chain([end]).collect()
}

impl<'a> OneLiner<'a> {
    fn of(item: &Piece<'a>, with_days: bool) -> Option<Self> {
        let (opening, words) = match item.inner() {
            words if item.is_paragraph() && with_days => (None, words),
            _ if !item.is_item() => return None,
            [opening @ (Event::Start(Tag::Paragraph), _), words @ ..] => (Some(opening), words),
            words => (None, words),
        };
        joints(words).chain(after_version(words)).find_map(|(at, text, byte)| {
            let (before, after) = text.split_at(past_date(text, byte));
            let after = after.strip_prefix(". ").unwrap_or(after).trim_start_matches(SEPARATORS);
            let span = &words[at].1;
            let middle = span.end.saturating_sub(after.len()).max(span.start);
            let part = |text: &str, span| {
                (!text.is_empty()).then(|| (Event::Text(text.to_owned().into()), span))
            };
            let mut label = words[..at].to_vec();
            label.extend(part(before, span.start..middle));
            // A paragraph that opens with a version is a heading, which `recognise` reads whole.
            let version = version_of(&markdown::plain_text(&label), with_days)
                .filter(|version| item.is_item() || version.is_day())?;

            let mut note = Vec::from_iter(part(after, middle..span.end));
            let is_break = |(event, _): &&Spanned| after.is_empty() && ends_line(event);
            note.extend(words[at + 1..].iter().skip_while(is_break).cloned());
            let (_, first) = note.first().filter(|(event, _)| {
                !matches!(event, Event::Start(Tag::List(_)) | Event::End(TagEnd::Paragraph))
            })?;
            let start = first.start;
            note.splice(..0, opening.map(|(event, span)| (event.clone(), start..span.end)));
            Some(Self { version, label, notes: vec![note], span: item.span.clone() })
        })
    }
}

/// Where a label may end, as the place of a text, the text and a byte in it: at a colon, a dash or
/// a closing bracket, or with the bold words that open the line.
fn joints<'w>(words: &'w [Spanned]) -> impl Iterator<Item = (usize, &'w str, usize)> {
    let mut depth = 0;
    let start = words.iter().take(MOST_EVENTS_IN_LABEL).enumerate();
    let texts = start.filter_map(move |(at, (event, _))| {
        depth += piece::depth_change(event);
        if let (Event::Text(text), 0) = (event, depth) { Some((at, &**text)) } else { None }
    });
    texts.flat_map(|(at, text)| {
        let follows_bold = at > 0 && words[at - 1].0 == Event::End(TagEnd::Strong);
        let bytes = text.char_indices().map(|(byte, _)| byte).take(LONGEST_LABEL);
        let is_joint = move |&byte: &usize| {
            let (before, after) = text.split_at(byte);
            let is_closed = before.ends_with(')') || byte == 0 && follows_bold;
            JOINTS.iter().any(|joint| after.starts_with(joint))
                || is_closed && after.starts_with(' ') && !after.starts_with(" (")
                || is_closed && after.starts_with(". ")
        };
        bytes.filter(is_joint).map(move |byte| (at, text, byte))
    })
}

/// In `1.2 - 7 June 2024 Fixed the lid`, the label goes on past its `joint`, to the end of the date.
fn past_date(text: &str, joint: usize) -> usize {
    let rest = text[joint..].trim_start_matches(SEPARATORS);
    let start = &rest[..rest.floor_char_boundary(LONGEST_LABEL)];
    let month = || {
        let is_set_off = |it: &date::Found| {
            let after = &start[it.span.end..];
            after.is_empty() || JOINTS.iter().any(|joint| after.starts_with(joint))
        };
        date::find_month(start).filter(is_set_off)
    };
    match date::find_all(start).into_iter().next().or_else(month) {
        Some(found) if found.span.start == 0 => text.len() - rest.len() + found.span.end,
        _ => joint,
    }
}

fn ends_line(event: &Event) -> bool {
    matches!(event, Event::SoftBreak | Event::HardBreak)
}

/// The space or line's end in `1.2 Fixed the lid`, for a bullet that has nothing nested in it.
fn after_version<'w>(words: &'w [Spanned]) -> Option<(usize, &'w str, usize)> {
    let (Event::Text(text), _) = words.first()? else { return None };
    let goes_on_below = words.get(1).is_some_and(|(event, _)| ends_line(event));
    let bare = text.trim_start_matches(|c: char| !c.is_alphanumeric() && !c.is_ascii_punctuation());
    let (first, rest) = bare.split_once(' ').unwrap_or((bare, ""));
    let has_words =
        rest.trim_start().starts_with(char::is_alphabetic) || rest.is_empty() && goes_on_below;
    let is_flat = !words.iter().any(|(event, _)| matches!(event, Event::Start(Tag::List(_))));
    (is_flat && first.contains('.') && has_words).then_some((
        0,
        &**text,
        text.len() - bare.len() + first.len(),
    ))
}
