//! Releases that have their one note on the line of their version: `- **1.0.1:** Fixed the lid.`

use pulldown_cmark::{Event, Tag, TagEnd};

use super::certain_release;
use crate::{
    markdown::{self, Spanned},
    parse::piece::{self, Piece},
    version::Version,
};

/// Fewer such bullets are more likely a list of something else.
const FEWEST: usize = 3;
const MOST_EVENTS_IN_LABEL: usize = 8;
const LONGEST_LABEL: usize = 60;
const JOINTS: [&str; 4] = [":", " - ", " – ", " — "];

struct OneLiner<'a> {
    version: Version,
    label: Vec<Spanned<'a>>,
    note: Vec<Spanned<'a>>,
}

/// The events of a file without release headings, with each such bullet as a line and a note.
pub fn spelt_out<'a>(pieces: &[Piece<'a>]) -> Option<Vec<Spanned<'a>>> {
    let mut headings = pieces.iter().filter(|piece| piece.heading_level().is_some());
    if headings.any(|piece| certain_release(&piece.text()).is_some_and(|it| it.version.is_some())) {
        return None;
    }
    let found: Vec<Option<OneLiner>> = pieces.iter().map(OneLiner::of).collect();
    let mut versions: Vec<&Version> = found.iter().flatten().map(|one| &one.version).collect();
    versions.dedup();
    let falls = versions.windows(2).filter(|two| two[0] > two[1]).count();
    let rises = versions.windows(2).filter(|two| two[0] < two[1]).count();
    if versions.len() < FEWEST || (falls.max(rises) + 1) * 10 < versions.len() * 9 {
        return None;
    }
    let (mut events, mut copied, mut last) = (Vec::new(), 0, None);
    for (at, one) in found.into_iter().enumerate().filter_map(|(at, one)| Some((at, one?))) {
        events.extend(piece::join(&pieces[copied..at]));
        let (whole, cut) = (&pieces[at].span, one.note[0].1.start);
        if last.replace(one.version.clone()).is_none_or(|last| last != one.version) {
            events.extend(within(Tag::Paragraph, one.label, whole.start..cut));
        }
        let item = within(Tag::Item, one.note, cut..whole.end);
        events.extend(within(Tag::List(None), item, cut..whole.end));
        copied = at + 1;
    }
    events.extend(piece::join(&pieces[copied..]));
    Some(events)
}

fn within<'a>(
    tag: Tag<'a>,
    inner: Vec<Spanned<'a>>,
    span: std::ops::Range<usize>,
) -> Vec<Spanned<'a>> {
    let end = (Event::End(tag.to_end()), span.clone());
    [(Event::Start(tag), span)].into_iter().chain(inner).chain([end]).collect()
}

impl<'a> OneLiner<'a> {
    fn of(item: &Piece<'a>) -> Option<Self> {
        let (opening, words) = match item.inner() {
            _ if !item.is_item() => return None,
            [opening @ (Event::Start(Tag::Paragraph), _), words @ ..] => (Some(opening), words),
            words => (None, words),
        };
        joints(words).chain(after_version(words)).find_map(|(at, text, byte)| {
            let (before, after) = text.split_at(byte);
            let after = after.trim_start_matches([' ', ':', '-', '–', '—']);
            let span = &words[at].1;
            let middle = span.end.saturating_sub(after.len()).max(span.start);
            let part = |text: &str, span| {
                (!text.is_empty()).then(|| (Event::Text(text.to_owned().into()), span))
            };
            let mut label = words[..at].to_vec();
            label.extend(part(before, span.start..middle));
            let heading = certain_release(&markdown::plain_text(&label))?;
            let version = heading.version.filter(|_| heading.name.is_empty())?;

            let mut note = Vec::from_iter(part(after, middle..span.end));
            note.extend_from_slice(&words[at + 1..]);
            let (_, first) = note.first().filter(|(event, _)| {
                !matches!(event, Event::Start(Tag::List(_)) | Event::End(TagEnd::Paragraph))
            })?;
            let start = first.start;
            note.splice(..0, opening.map(|(event, span)| (event.clone(), start..span.end)));
            Some(Self { version, label, note })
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
        };
        bytes.filter(is_joint).map(move |byte| (at, text, byte))
    })
}

/// The space in `1.2 Fixed the lid`, for a bullet that has nothing nested in it.
fn after_version<'w>(words: &'w [Spanned]) -> Option<(usize, &'w str, usize)> {
    let (Event::Text(text), _) = words.first()? else { return None };
    let (first, rest) = text.split_once(' ')?;
    let is_flat = !words.iter().any(|(event, _)| matches!(event, Event::Start(Tag::List(_))));
    (is_flat && first.contains('.') && rest.starts_with(char::is_alphabetic)).then_some((
        0,
        &**text,
        first.len(),
    ))
}
