//! Recognises a trailer: the PRs, commits, authors and SIGs that close a line.

use pulldown_cmark::{Event, Tag as Element, TagEnd};

use super::token::{self, Place, Token, Word};
use crate::markdown::Spanned;

pub struct Trailer<'e> {
    pub tokens: Vec<Token<'e>>,
    pub end: Place,
}

impl Trailer<'_> {
    pub fn is_complete(&self) -> bool {
        is_complete(&self.tokens)
    }

    /// Whether its sentence goes on in the next line, as after "(#12). Thanks @ada for".
    pub fn runs_on(&self, events: &[Spanned]) -> bool {
        let is_open =
            matches!(self.tokens[..], [.., Token { word: Word::Connective | Word::User(_), .. }]);
        let [(Event::SoftBreak, _), (Event::Text(next), _), ..] = &events[self.end.event..] else {
            return false;
        };
        is_open && next.starts_with(char::is_lowercase)
    }

    pub fn is_linked(&self) -> bool {
        self.tokens.iter().any(|token| token.link.is_some())
    }
}

/// Whether some words name both a PR and its author or SIGs: `(#12, @ada)`. Prose hardly ever does.
pub fn is_complete(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| matches!(token.word, Word::Number(_)))
        && tokens.iter().any(|token| matches!(token.word, Word::User(_) | Word::Sigs(_)))
}

/// Whether any line of some events has a complete trailer in brackets.
pub fn has_complete(events: &[Spanned]) -> bool {
    all(events).any(|trailer| trailer.is_complete() && trailer.tokens[0].word == Word::Open)
}

/// Whether any line of some events has a trailer at all.
pub fn has_any(events: &[Spanned]) -> bool {
    all(events).next().is_some()
}

/// Whether some events would make a note with a trailer.
pub fn has_own(events: &[Spanned]) -> bool {
    own(&all(events).collect::<Vec<_>>(), events).is_some()
}

/// Whether a paragraph is a complete trailer and nothing else.
pub fn is_whole(events: &[Spanned]) -> bool {
    let is_at_start = |trailer: &Trailer| trailer.tokens[0].start <= Place { event: 1, byte: 0 };
    all(events).any(|trailer| trailer.is_complete() && is_at_start(&trailer))
}

/// The trailer that is the note's own, and not one that it quotes or that ends a nested point.
pub fn own<'t, 'e>(trailers: &'t [Trailer<'e>], events: &[Spanned]) -> Option<&'t Trailer<'e>> {
    let first_block = events.iter().skip(1).position(|(event, _)| starts_block(event));
    let is_on_top = |trailer: &Trailer| first_block.is_none_or(|at| trailer.end.event <= at + 1);
    let is_last = |trailer: &Trailer| {
        events.iter().skip(trailer.end.event + 1).all(|(event, _)| matches!(event, Event::End(_)))
    };
    let complete = trailers.iter().filter(|trailer| trailer.is_complete());
    complete.max_by_key(|trailer| (trailer.is_linked(), is_on_top(trailer))).or_else(|| {
        let ends_block = |trailer: &&Trailer| {
            events.get(trailer.end.event).is_none_or(|(event, _)| *event != Event::SoftBreak)
        };
        // A nested point that only says "See #12" is text, unlike one that says "PR #12".
        let leaves_text = |trailer: &&Trailer| {
            let first = &trailer.tokens[0];
            !starts_point(first.start, events)
                || (first.start.event > 1 && first.is(&["pr", "prs"]))
        };
        let mut partial = trailers.iter().filter(ends_block).filter(leaves_text);
        partial.rfind(|trailer| is_on_top(trailer) || (trailers.len() == 1 && is_last(trailer)))
    })
}

/// Whether nothing stands before a place in its note, or in a point nested in it.
fn starts_point(place: Place, events: &[Spanned]) -> bool {
    let before = events[..place.event].iter().rev().map(|(event, _)| event);
    let opener = { before }.find(|event| **event != Event::Start(Element::Paragraph));
    place.byte == 0 && opener.is_none_or(|event| *event == Event::Start(Element::Item))
}

fn starts_block(event: &Event) -> bool {
    matches!(
        event,
        Event::Start(
            Element::Paragraph | Element::List(_) | Element::CodeBlock(_) | Element::HtmlBlock
        )
    )
}

/// The trailer of each line that has one.
pub fn all<'e>(events: &'e [Spanned]) -> impl Iterator<Item = Trailer<'e>> {
    let mut in_code = false;
    (0..events.len()).filter_map(move |at| {
        let ends_line = events.get(at + 1).is_none_or(|(next, _)| {
            let ends_block =
                matches!(next, Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::Heading(_)));
            matches!(next, Event::SoftBreak | Event::HardBreak) || ends_block || starts_block(next)
        });
        let line_end = Place { event: at + 1, byte: 0 };
        match &events[at].0 {
            Event::Start(Element::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                in_code = !in_code;
                None
            }
            Event::Text(_) | Event::End(TagEnd::Link) | Event::Code(_) if !in_code => {
                let at_end = ends_line.then(|| ending_at(events, line_end)).flatten();
                at_end.or_else(|| within_line(events, at))
            }
            _ => None,
        }
    })
}

/// A trailer that more words follow, such as "Courtesy of SIG Node".
fn within_line<'e>(events: &'e [Spanned], at: usize) -> Option<Trailer<'e>> {
    let Event::Text(text) = &events[at].0 else { return None };
    let rest = text.strip_prefix(')')?;
    let sigs = rest.trim_start().starts_with("[SIG ").then(|| rest.find(']')).flatten();
    let after = &rest[sigs.map_or(0, |end| end + 1)..];
    let has_words = after.contains(char::is_alphanumeric) || after.ends_with('(');
    let end = Place { event: at, byte: 1 + sigs.map_or(0, |end| end + 1) };
    has_words.then(|| ending_at(events, end)).flatten().filter(Trailer::is_complete)
}

fn ending_at<'e>(events: &'e [Spanned], end: Place) -> Option<Trailer<'e>> {
    let (mut tokens, starts_line) = token::run_before(events, end);
    let mut start = None;
    let (mut depth, mut has_reference) = (0, false);
    for (at, token) in tokens.iter().enumerate().rev() {
        depth += i32::from(token.word == Word::Close) - i32::from(token.word == Word::Open);
        has_reference |= token.is_reference();
        if depth < 0 {
            break;
        }
        // In "Fix issue #12 by @ada in URL", the first words are all the text that the note has.
        let is_first_word = token.is(&["fix", "fixes", "resolves"])
            && at == 0
            && starts_line
            && token.start.byte == 0
            && token.start.event <= 1;
        if is_first_word && start.is_some() {
            break;
        }
        if depth == 0 && has_reference && may_start(&tokens, at, starts_line) {
            start = Some(at);
            // What stands before a complete group is quoted: "(#1, @a) ([#2], [@b])".
            if token.word == Word::Open && is_complete(&tokens[at..]) {
                break;
            }
        }
    }
    tokens.drain(..start?);
    Some(Trailer { tokens, end })
}

/// Whether a trailer may start at token `at`. It needs a bracket or punctuation before it, so the
/// `#12` in "a regression in #12" stays part of the sentence.
fn may_start(tokens: &[Token], at: usize, starts_line: bool) -> bool {
    let (before, [token, after @ ..]) = tokens.split_at(at) else { return false };
    let follows_a_pause = match before {
        [] => starts_line,
        [.., listed, pause] if listed.is_reference() => {
            pause.text == "." || pause.word == Word::Close
        }
        [.., last, pause] if last.word == Word::Connective && pause.text == "\n" => false,
        [.., pause] => matches!(pause.word, Word::Punctuation | Word::Close),
    };
    match token.word {
        Word::Open | Word::Sigs(_) => true,
        Word::Close | Word::Punctuation => false,
        Word::Number(_) => follows_a_pause || before.is_empty(),
        Word::Commit => follows_a_pause || (before.is_empty() && token.link.is_some()),
        Word::User(_) => follows_a_pause,
        Word::Connective => {
            follows_a_pause
                || token.is(&["thanks", "danke", "closes"])
                || (token.is(&["by"]) && is_complete(after))
        }
    }
}
