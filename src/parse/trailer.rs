//! Finds the PRs, commits, authors and SIGs that close a note, and takes them out of its text.

use indexmap::{IndexMap, IndexSet};
use pulldown_cmark::{CowStr, Event, LinkType, Tag as Element, TagEnd};
use rustc_hash::FxBuildHasher;

use super::token::{self, Place, Token, Word};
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

struct Trailer<'e> {
    tokens: Vec<Token<'e>>,
    end: Place,
}

impl Trailer<'_> {
    fn is_complete(&self) -> bool {
        is_complete(&self.tokens)
    }

    fn is_linked(&self) -> bool {
        self.tokens.iter().any(|token| token.link.is_some())
    }
}

/// Whether some words name a PR together with its author or SIGs, as prose hardly ever does.
fn is_complete(tokens: &[Token]) -> bool {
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

/// Whether a paragraph is a complete trailer and nothing else.
pub fn is_whole(events: &[Spanned]) -> bool {
    let is_at_start = |trailer: &Trailer| trailer.tokens[0].start <= Place { event: 1, byte: 0 };
    all(events).any(|trailer| trailer.is_complete() && is_at_start(&trailer))
}

/// Removes the note's trailer from `events`. Further trailers are read, and stay in the text.
pub fn take<'a>(events: &mut Vec<Spanned<'a>>) -> Credit<'a> {
    let mut credit = Credit::default();
    take_leading(events, &mut credit);
    let lists_a_commit =
        !credit.shown.is_empty() && credit.prs.is_empty() && credit.authors.is_empty();
    take_signature(events, &mut credit);
    take_closing(events, &mut credit);
    if lists_a_commit {
        take_committer(events, &mut credit);
    }
    credit
}

fn take_closing<'a>(events: &mut Vec<Spanned<'a>>, credit: &mut Credit<'a>) {
    let trailers: Vec<Trailer> = all(events).collect();
    let Some(own) = own(&trailers, events) else { return };
    credit.read(&own.tokens);
    credit.show(&own.tokens, events);
    for other in trailers.iter().filter(|t| t.end != own.end && t.is_complete() && t.is_linked()) {
        credit.read(&other.tokens);
    }
    let (start, end) = (own.tokens[0].start, own.end);
    cut(events, start, end);
}

/// The trailer that is the note's own, and not one that it quotes or that ends a nested point.
fn own<'t, 'e>(trailers: &'t [Trailer<'e>], events: &[Spanned]) -> Option<&'t Trailer<'e>> {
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
        let leaves_text = |t: &&Trailer| {
            t.tokens[0].start > Place { event: usize::from(starts_block(&events[0].0)), byte: 0 }
        };
        let mut partial = trailers.iter().filter(ends_block).filter(leaves_text);
        partial.rfind(|trailer| is_on_top(trailer) || (trailers.len() == 1 && is_last(trailer)))
    })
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
fn all<'e>(events: &'e [Spanned]) -> impl Iterator<Item = Trailer<'e>> {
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

/// Whether the words from `at` on stand apart from the sentence, unlike "a regression in #12".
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
                // GitHub shows the bare URL of a PR as its number.
                (None, Word::Number(number))
                    if token.text.starts_with("http")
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

/// changesets and Node.js put the references first: "[#12] [`a1b2c3d`] Thanks [@ada]! - Text".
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
        let mut rest = text.trim_start_matches([' ', '[', ']', ',', '!']);
        if let Some((hash, _)) = rest.split_once(": ").filter(|(hash, _)| markdown::is_commit(hash))
        {
            tokens.push(Token { start, word: Word::Commit, text: hash, link: None });
            rest = &rest[hash.len()..];
        }
        if let Some(after) =
            rest.strip_prefix("- ").or(rest.strip_prefix(": ")).filter(|_| !tokens.is_empty())
        {
            break Place { event: at, byte: text.len() - after.len() };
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

/// In a list of commits, Node.js ends each with its author's name in brackets.
fn take_committer<'a>(events: &mut Vec<Spanned<'a>>, credit: &mut Credit<'a>) {
    let Some((Event::Text(text), _)) = events.last_mut() else { return };
    let Some((before, name)) = text.strip_suffix(')').and_then(|text| text.rsplit_once(" ("))
    else {
        return;
    };
    let is_name = |word: &str| word.starts_with(char::is_uppercase);
    if !credit.prs.is_empty() || (name.contains(' ') && name.split(' ').all(is_name)) {
        credit.authors.insert(name.to_owned());
        credit.show_text(format!(" {name}"));
        *text = before.to_owned().into();
    }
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
    // A trailer may have been a paragraph of its own.
    if let Some([(Event::Start(Element::Paragraph), _), (Event::End(TagEnd::Paragraph), _)]) =
        start.event.checked_sub(1).and_then(|at| events.get(at..at + 2))
    {
        events.drain(start.event - 1..=start.event);
    }
}
