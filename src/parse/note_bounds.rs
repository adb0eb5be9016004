//! Where a note begins and ends. Usually it is one list item; this corrects slips of indentation.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};
use rustc_hash::FxHashMap;

use super::{
    piece::{self, Piece},
    prefix,
    reader::Reader,
    token::Word,
    topic, trailer,
};
use crate::markdown::{self, Spanned};

/// How far a note's trailer is looked for, which keeps the search linear.
const MOST_PIECES_AHEAD: usize = 60;

/// A note's events, without an item around them, and its bytes in the file.
pub struct RawNote<'a> {
    pub events: Vec<Spanned<'a>>,
    pub span: Range<usize>,
}

/// How many pieces belong to the item that starts `pieces`, which hold no heading.
///
/// After ` - One`, with a stray space before the bullet, CommonMark wants three spaces of indent.
/// Lines indented by the usual two fall out of the item, so they are taken back, up to the one
/// that has the trailer.
pub fn extent(pieces: &[Piece]) -> usize {
    let [item, rest @ ..] = pieces else { return 0 };
    let has_drifted = item.list.is_some_and(|list| item.indent > list.margin);
    let may_belong = |piece: &&Piece| {
        !piece.is_item()
            || piece.indent > item.indent
            || (has_drifted && piece.indent == item.indent)
    };
    let ahead = rest.iter().take(MOST_PIECES_AHEAD).take_while(may_belong).count();
    let indented = rest[..ahead].iter().take_while(|p| !p.is_item() && p.indent >= 2).count();
    if ahead == indented || closes_a_note(item) {
        return 1 + indented;
    }
    let closing = rest[..ahead].iter().position(closes_a_note);
    let closing = closing.filter(|&at| rest[at].indent > 0 || trailer::is_whole(rest[at].events));
    1 + closing.map_or(indented, |at| at + 1)
}

/// For each heading that is a note, its place and how many pieces it has.
///
/// Such a heading has a bullet, or its PR at one end, as in "#### Fix the lid (#12)", and takes all that is under it.
/// One without a PR is a note too, if it is a sentence and most headings of its level have one.
pub fn heading_notes(pieces: &[Piece]) -> FxHashMap<usize, usize> {
    let headings: Vec<(usize, usize, bool)> = pieces
        .iter()
        .enumerate()
        .filter_map(|(at, piece)| {
            let level = piece.heading_level()?;
            Some((at, level, ends_in_pr(piece) || starts_with_pr(piece) || has_bullet(piece)))
        })
        .collect();
    let mut lead_of_credited = [0; 7];
    for &(_, level, is_credited) in &headings {
        lead_of_credited[level] += if is_credited { 1 } else { -1 };
    }
    let mut notes = FxHashMap::default();
    for (place, &(at, level, is_credited)) in headings.iter().enumerate() {
        if !is_credited
            && (lead_of_credited[level] <= 0 || pieces[at].text().split(' ').count() < 4)
        {
            continue;
        }
        let next = headings[place + 1..].iter().find(|next| next.1 <= level || next.2);
        let own = &pieces[at..next.map_or(pieces.len(), |next| next.0)];
        let heads_notes = own.iter().any(|piece| {
            piece.is_item() && (trailer::has_own(piece.inner()) || has_bullet(&pieces[at]))
        });
        if !heads_notes && !topic::starts_with_cve(&pieces[at].text()) {
            notes.insert(at, own.len());
        }
    }
    notes
}

fn has_bullet(heading: &Piece) -> bool {
    matches!(heading.inner(), [(Event::Text(text), _), ..] if text.starts_with("- "))
}

fn ends_in_pr(heading: &Piece) -> bool {
    trailer::all(heading.events).any(|trailer| {
        let start = trailer.tokens[0].start;
        (start.event > 1 || start.byte > 0)
            && trailer.tokens.iter().any(|token| matches!(token.word, Word::Number(_)))
    })
}

fn starts_with_pr(heading: &Piece) -> bool {
    let [(Event::Start(Tag::Link { dest_url, .. }), _), _, _, _, ..] = heading.inner() else {
        return false;
    };
    ["/pull/", "/issues/"].iter().any(|place| dest_url.contains(place)) && !heading.is_only_links()
}

/// Whether a piece has a complete trailer, even one that is caught in a comment or code.
pub fn closes_a_note(piece: &Piece) -> bool {
    trailer::has_complete(piece.events) || caught_trailer(piece.events).is_some()
}

/// The notes in one item, paragraph or heading and the pieces that belong to it: almost always one.
pub fn raw_notes<'a>(pieces: &[Piece<'a>], text: &str) -> Vec<RawNote<'a>> {
    let (first, rest) = (&pieces[0], &pieces[1..]);
    let mut events =
        if first.is_item() { without_second_bullet(first.inner()) } else { first.events.to_vec() };
    if first.heading_level().is_some() {
        if let (Event::Text(text), true) = (&mut events[1].0, has_bullet(first)) {
            *text = text[2..].to_owned().into();
        }
        events[0].0 = Event::Start(Tag::Paragraph);
        events[first.events.len() - 1].0 = Event::End(TagEnd::Paragraph);
    }
    events.extend(piece::join(rest));
    let mut span = first.span.start..pieces[pieces.len() - 1].span.end;

    let mut raw_notes = Vec::new();
    for at in missing_bullets(&events, text, first.is_paragraph()).into_iter().rev() {
        let mut later = events.split_off(at + 1);
        events.pop();
        if let Some((Event::Start(Tag::Paragraph), _)) = events.first() {
            later.insert(0, events[0].clone());
            events.push((Event::End(TagEnd::Paragraph), span.clone()));
        }
        let start =
            later.iter().map(|(_, span)| span.start).find(|&start| start > events[at - 1].1.start);
        let start = start.unwrap_or(span.end);
        raw_notes.push(RawNote { events: later, span: start..span.end });
        span.end = start;
    }
    raw_notes.push(RawNote { events, span });
    raw_notes.reverse();
    raw_notes
}

/// In `* - text`, the second bullet is a slip.
fn without_second_bullet<'a>(inner: &[Spanned<'a>]) -> Vec<Spanned<'a>> {
    let is_list = matches!(inner.first(), Some((Event::Start(Tag::List(_)), _)));
    if !is_list || piece::element_length(&inner[1..]) + 2 != piece::element_length(inner) {
        return inner.to_vec();
    }
    let list = piece::element_length(inner);
    [&inner[2..list - 2], &inner[list..]].concat()
}

/// The line breaks at which a bullet was forgotten: the lines on both sides end in a trailer. In a
/// paragraph that starts with a kind, as "Fixed - " is, so does each line that starts with one.
fn missing_bullets(events: &[Spanned], text: &str, is_paragraph: bool) -> Vec<usize> {
    let first = usize::from(matches!(events.first(), Some((Event::Start(Tag::Paragraph), _))));
    let mut breaks = Vec::new();
    let mut depth = 0;
    for (at, (event, _)) in events.iter().enumerate().skip(first) {
        depth += piece::depth_change(event);
        match event {
            Event::SoftBreak | Event::HardBreak if depth == 0 => breaks.push(at),
            Event::Start(Tag::Paragraph | Tag::List(_) | Tag::CodeBlock(_))
            | Event::End(TagEnd::Paragraph) => break,
            _ => {}
        }
    }
    let line = |at: usize| {
        let start = at.checked_sub(1).map_or(0, |previous| breaks[previous] + 1);
        &events[start..breaks.get(at).copied().unwrap_or(events.len())]
    };
    let has_kind = |at: usize| prefix::starts_with_kind(&markdown::plain_text(line(at)));
    let lists_kinds = is_paragraph && !breaks.is_empty() && has_kind(0);
    let is_list = is_paragraph && breaks.len() > 1 && {
        let lines: Vec<_> = (0..=breaks.len()).map(|at| markdown::plain_text(line(at))).collect();
        lacks_only_bullets(&lines)
    };
    let is_missing = |&at: &usize| {
        let at_margin =
            line(at + 1).first().is_some_and(|next| text[..next.1.start].ends_with('\n'));
        is_list
            || (lists_kinds && has_kind(at + 1))
            || (is_paragraph && is_linked_row(line(at)) && is_linked_row(line(at + 1)))
            || (at_margin && trailer::has_complete(line(at)) && trailer::has_complete(line(at + 1)))
    };
    (0..breaks.len()).filter(is_missing).map(|at| breaks[at]).collect()
}

/// Whether each line starts a sentence, and the last and most others end without a stop.
fn lacks_only_bullets(lines: &[String]) -> bool {
    let is_open = |line: &&String| !line.ends_with(|c| ".,:;!?。，：；、".contains(c));
    // Chinese has neither capitals nor spaces, but may open with an English name.
    let is_caseless = |c: char| c.is_alphabetic() && !c.is_lowercase() && !c.is_uppercase();
    let starts_sentence = |line: &String| {
        line.starts_with(char::is_uppercase) && line.contains(' ') || line.contains(is_caseless)
    };
    lines.iter().all(starts_sentence)
        && lines.last().filter(is_open).is_some()
        && lines.iter().filter(is_open).count() * 2 > lines.len()
}

/// A line that starts with a link, as to its commit, and ends in `<br>`.
fn is_linked_row(line: &[Spanned]) -> bool {
    let mut events = line.iter().map(|(event, _)| event).filter(|event| {
        !matches!(event, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph))
    });
    matches!(events.next(), Some(Event::Start(Tag::Link { .. })))
        && matches!(events.next_back(), Some(Event::InlineHtml(tag)) if tag.starts_with("<br"))
}

/// Splits an item like `- Parser`, which only labels the notes nested in it, into label and notes.
pub fn as_label<'a>(
    item: &Piece<'a>,
    reader: &Reader,
) -> Option<(&'a [Spanned<'a>], Vec<Piece<'a>>)> {
    let (label, list) = item.label_and_rest()?;
    let name = markdown::plain_text(label);
    let name =
        name.trim_start_matches(|c: char| !c.is_ascii() && !c.is_alphanumeric()).trim_start();
    let words = name.split_whitespace().count();
    let is_name =
        name.trim_end_matches(':').chars().all(|c| c.is_alphanumeric() || " -_/".contains(c));
    if !(1..=3).contains(&words) || !is_name || piece::element_length(list) != list.len() {
        return None;
    }
    let children = piece::split(list, reader.text.as_str());
    let credited = children.iter().filter(|child| trailer::has_own(child.inner())).count();
    let starts_sentence = |child: &Piece| !child.text().starts_with(char::is_lowercase);
    let is_label = match credited {
        _ if children.iter().any(|child| trailer::is_whole(child.events)) => false,
        _ if words > 1 && topic::names_a_kind(name, reader) => {
            !children.iter().any(|child| child.text().starts_with("PR #"))
        }
        0 => words == 1,
        // "Kubeadm:" above points of which the last has the trailer is one note.
        1 => {
            !name.ends_with(':')
                && (words == 1 || matches!(&children[..], [only] if starts_sentence(only)))
        }
        _ => true,
    };
    let label = match label {
        [(Event::Start(Tag::Paragraph), _), words @ .., _] => words,
        words => words,
    };
    is_label.then_some((label, children))
}

/// Finds a trailer that was read as code or HTML, as in `--> (#12, @ada)` or after an unclosed
/// fence. Gives its event, and the byte in that event at which it starts.
fn caught_trailer(events: &[Spanned]) -> Option<(usize, usize)> {
    let last = events.iter().rposition(|(event, _)| !matches!(event, Event::End(_)))?;
    let [(Event::Text(block) | Event::Html(block), _), (Event::End(end), _), ..] = &events[last..]
    else {
        return None;
    };
    matches!(end, TagEnd::CodeBlock | TagEnd::HtmlBlock).then_some(())?;
    let start = block.rfind("([#").or(block.rfind("(#"))?;
    trailer::is_whole(&markdown::parse(&block[start..]).events).then_some((last, start))
}

/// Moves a trailer that was read as code or HTML out of its block.
pub fn free_trailer(events: &mut Vec<Spanned>) {
    let Some((at, start)) = caught_trailer(events) else { return };
    let (Event::Text(block) | Event::Html(block), span) = &mut events[at] else { return };
    let freed = markdown::parse(&block[start..]).events.into_iter();
    let freed: Vec<Spanned> = freed.map(|(event, _)| (event.into_static(), span.clone())).collect();
    *block = block[..start].to_owned().into();
    events.extend(freed);
}
