//! Takes a note's PRs, commits, authors and SIGs out of its text, wherever its dialect puts them.

use indexmap::{IndexMap, IndexSet};
use pulldown_cmark::{CowStr, Event, LinkType, Tag as Element, TagEnd};
use rustc_hash::FxBuildHasher;

use super::{
    token::{self, Place, Token, Word},
    trailer::{self, Trailer},
};
use crate::{
    markdown::{self, Spanned},
    model::Tag,
};

/// What a note's trailer says.
#[derive(Default)]
pub struct Credit<'a> {
    /// Each PR, and the link it was written with.
    pub prs: IndexMap<u32, Option<String>, FxBuildHasher>,
    pub authors: IndexSet<String, FxBuildHasher>,
    pub sigs: Vec<Tag>,
    /// The trailer's own words and links, without its punctuation and SIGs.
    pub shown: Vec<Spanned<'a>>,
}

/// Removes the note's trailer from `events`. Further trailers are read, and stay in the text.
pub fn take<'a>(events: &mut Vec<Spanned<'a>>) -> Credit<'a> {
    let mut credit = Credit::default();
    take_leading(events, &mut credit);
    let lists_a_commit =
        !credit.shown.is_empty() && credit.prs.is_empty() && credit.authors.is_empty();
    take_signature(events, &mut credit);
    take_closing(events, &mut credit);
    // The name may stand before the trailer or after it.
    let had_trailer = !credit.prs.is_empty();
    if let Some(name) = take_committer(events, lists_a_commit, had_trailer) {
        if !had_trailer {
            take_closing(events, &mut credit);
        }
        credit.show_text(format!(" {name}"));
        credit.authors.insert(name);
    }
    credit
}

fn take_closing<'a>(events: &mut Vec<Spanned<'a>>, credit: &mut Credit<'a>) {
    let trailers: Vec<Trailer> = trailer::all(events).collect();
    let Some(own) = trailer::own(&trailers, events) else { return };
    credit.read(&own.tokens);
    credit.show(&own.tokens, events);
    for other in trailers.iter().filter(|t| t.end != own.end && t.is_complete() && t.is_linked()) {
        credit.read(&other.tokens);
    }
    let (start, end) = (own.tokens[0].start, own.end);
    cut(events, start, end);
}

impl<'a> Credit<'a> {
    fn read(&mut self, tokens: &[Token]) {
        let closes_issues =
            tokens.iter().position(|token| token.is(&["closes", "fixes", "resolves"]));
        for (at, token) in tokens.iter().enumerate() {
            match token.word {
                Word::Number(_)
                    if closes_issues.is_some_and(|from| at > from) && !self.prs.is_empty() => {}
                Word::Number(number) => {
                    let link = || token.link.as_ref().map(|link| link.0.to_owned());
                    self.prs.entry(number).or_insert_with(link);
                }
                Word::User(name) => self.authors.extend([name.to_owned()]),
                Word::Sigs(list) => {
                    let names = list.split(',').flat_map(|names| names.split(" and "));
                    let names = names.map(|name| {
                        name.trim().trim_start_matches("and ").trim_start_matches("SIG ")
                    });
                    self.sigs.extend(names.filter_map(Tag::new));
                }
                _ => {}
            }
        }
    }

    fn show(&mut self, tokens: &[Token], events: &[Spanned<'a>]) {
        for token in tokens {
            if matches!(token.word, Word::Open | Word::Close | Word::Punctuation | Word::Sigs(_)) {
                continue;
            }
            self.show_text(if self.shown.is_empty() { "" } else { " " });
            match (&token.link, token.word) {
                (Some((_, link)), _) => self.shown.extend_from_slice(&events[link.clone()]),
                // GitHub's generated notes end in "by @ada in URL", and it shows the URL as a number.
                (None, Word::Number(number))
                    if token.text.starts_with("http")
                        && trailer::is_complete(tokens)
                        && tokens.iter().filter(|other| other.word == token.word).count() == 1 =>
                {
                    let dest_url = token.text.to_owned().into();
                    let link = Element::Link {
                        link_type: LinkType::Inline,
                        dest_url,
                        title: "".into(),
                        id: "".into(),
                    };
                    self.shown.push((Event::Start(link), 0..0));
                    self.show_text(format!("#{number}"));
                    self.shown.push((Event::End(TagEnd::Link), 0..0));
                }
                (None, Word::Commit) => self.show_text(format!("({})", token.text)),
                (None, _) => self.show_text(token.text.to_owned()),
            }
        }
    }

    fn show_text(&mut self, text: impl Into<CowStr<'a>>) {
        self.shown.push((Event::Text(text.into()), 0..0));
    }
}

/// Some dialects put the references first: "[#12] [`a1b2c3d`] Thanks [@ada]! - Text", "#12: Text"
/// or "a1b2c3d Text".
fn take_leading<'a>(events: &mut Vec<Spanned<'a>>, credit: &mut Credit<'a>) {
    let first = usize::from(matches!(events.first(), Some((Event::Start(Element::Paragraph), _))));
    let mut tokens = Vec::new();
    let mut at = first;
    let end = loop {
        if let Some(link) = token::link_at(events, at) {
            tokens.push(link);
            at += 3;
            continue;
        }
        let Some((Event::Text(text), _)) = events.get(at) else { return };
        let start = Place { event: at, byte: 0 };
        let mut rest = text.trim_start_matches(LEADING_PUNCTUATION);
        loop {
            let word = &rest[..rest.find([' ', ',', ':', ']']).unwrap_or(0)];
            let Some(meaning @ (Word::Number(_) | Word::Commit)) = token::reference(word) else {
                break;
            };
            tokens.push(Token { start, word: meaning, text: word, link: None });
            rest = rest[word.len()..].trim_start_matches(LEADING_PUNCTUATION);
        }
        if let Some(length) = text_after_references(&tokens, text, rest) {
            break Place { event: at, byte: text.len() - length };
        }
        match rest.trim() {
            "" => {}
            "Thanks" => {
                tokens.push(Token { start, word: Word::Connective, text: "Thanks", link: None })
            }
            _ => return,
        }
        at += 1;
    };
    credit.read(&tokens);
    credit.show(&tokens, events);
    cut(events, Place { event: first, byte: 0 }, end);
}

/// Words that go on with a sentence about the number before them.
const CONTINUATIONS: &[&str] = &["is", "was", "has", "had", "and", "or", "in", "by", "of", "now"];
const LEADING_PUNCTUATION: [char; 5] = [' ', '[', ']', ',', '!'];

/// How much of `text` is the note's own, if that starts here. `rest` is what follows the `tokens`
/// and their punctuation. In "#12 is reverted", the number is part of the sentence.
fn text_after_references(tokens: &[Token], text: &str, rest: &str) -> Option<usize> {
    let last = tokens.last()?;
    if let Some(after) = rest.strip_prefix("- ").or(rest.strip_prefix(": ")) {
        return Some(after.len());
    }
    let gap = &text[..text.len() - rest.len()];
    let is_tag = gap.ends_with(" [");
    let first_word = rest.split(' ').next().filter(|word| !["", "Thanks"].contains(word))?;
    let is_sentence =
        is_tag || first_word.starts_with(char::is_uppercase) || first_word.ends_with(':');
    first_word.starts_with(|c: char| c.is_alphanumeric() || c == '(').then_some(())?;
    let is_apart = match last.word {
        Word::Commit => is_sentence || tokens.len() == 1,
        Word::Number(_) => last.link.is_some() && !CONTINUATIONS.contains(&first_word),
        _ => false,
    };
    (is_apart && (is_tag || gap.ends_with(' '))).then(|| rest.len() + usize::from(is_tag))
}

/// Takes the author's name in brackets that ends a line in a list of commits, as in
/// "a1b2c3d Text (Ada Byron)" or "Text (#12) (Ada Byron)".
fn take_committer(
    events: &mut [Spanned],
    lists_a_commit: bool,
    had_trailer: bool,
) -> Option<String> {
    let (Event::Text(text), _) =
        events.iter_mut().rfind(|(e, _)| *e != Event::End(TagEnd::Paragraph))?
    else {
        return None;
    };
    let (before, name) = text.strip_suffix(')')?.rsplit_once(" (")?;
    let is_full_name =
        name.contains(' ') && name.split(' ').all(|w| w.starts_with(char::is_uppercase));
    let number = before.strip_suffix(')').map(|text| text.trim_end_matches(char::is_numeric));
    let follows_number = number.is_some_and(|text| text.ends_with('#'));
    let is_name = match lists_a_commit {
        true => is_full_name || had_trailer || follows_number,
        false => is_full_name && follows_number,
    };
    let (before, name) = is_name.then(|| (before.to_owned(), name.to_owned()))?;
    *text = before.into();
    Some(name)
}

/// Rails closes a note with a paragraph of names in italics.
fn take_signature<'a>(events: &mut Vec<Spanned<'a>>, credit: &mut Credit<'a>) {
    let [.., (Event::End(TagEnd::Emphasis), _), (Event::End(TagEnd::Paragraph), _)] = events[..]
    else {
        return;
    };
    let start = events.iter().rposition(|(event, _)| *event == Event::Start(Element::Paragraph));
    let Some(start) =
        start.filter(|&at| at > 0 && events[at + 1].0 == Event::Start(Element::Emphasis))
    else {
        return;
    };
    let text = markdown::plain_text(&events[start..]);
    let names: Vec<&str> = text
        .split([',', '&', '+'])
        .flat_map(|n| n.split(" and "))
        .map(str::trim)
        .filter(|n| !n.is_empty())
        .collect();
    if names.iter().all(|name| name.split(' ').count() <= 4 && !name.ends_with(['.', ':', '!'])) {
        credit.authors.extend(names.into_iter().map(str::to_owned));
        credit.show_text(text);
        events.truncate(start);
    }
}

/// Removes what lies between two places, and the separator that led up to it.
fn cut(events: &mut Vec<Spanned>, start: Place, end: Place) {
    let part = |events: &[Spanned], at: usize, keep: &dyn Fn(&str) -> String| match events.get(at) {
        Some((Event::Text(text), span)) => Some((keep(text), span.clone())),
        _ => None,
    };
    let mut start = start;
    if start.byte == 0 && start.event > 0 {
        match &events[start.event - 1].0 {
            Event::Text(text) => start = Place { event: start.event - 1, byte: text.len() },
            Event::SoftBreak | Event::HardBreak => start.event -= 1,
            _ => {}
        }
    }
    let before = part(events, start.event, &|text| {
        text[..start.byte].trim_end_matches([' ', ',', '-', '–', '—']).to_owned()
    });
    let after =
        part(events, end.event, &|text| text[end.byte..].to_owned()).filter(|_| end.byte > 0);
    let removed = start.event..end.event + usize::from(end.byte > 0);
    let kept = before.into_iter().chain(after).filter(|(text, _)| !text.is_empty());
    events.splice(removed, kept.map(|(text, span)| (Event::Text(text.into()), span)));
    // A trailer may have been a paragraph or a nested point of its own.
    for at in (0..start.event).rev() {
        let Some(
            [
                (Event::Start(Element::Paragraph | Element::Item | Element::List(_)), _),
                (Event::End(_), _),
            ],
        ) = events.get(at..at + 2)
        else {
            break;
        };
        events.drain(at..at + 2);
    }
}
