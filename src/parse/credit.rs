//! Takes a note's PRs, commits, authors and SIGs out of its text, wherever its dialect puts them.

use indexmap::{IndexMap, IndexSet};
use pulldown_cmark::{CowStr, Event, LinkType, Tag as Element, TagEnd};
use rustc_hash::FxBuildHasher;

use super::{
    leading::Leading,
    token::{Place, Token, Word},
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
    /// Whether the note starts with a commit and nothing else, as in a list of commits.
    lists_a_commit: bool,
}

/// Removes the note's trailer from `events`. Further trailers are read, and stay in the text.
pub fn take<'a>(events: &mut Vec<Spanned<'a>>) -> Credit<'a> {
    let mut credit = Credit::default();
    if let Some(leading) = Leading::find(events).filter(|leading| leading.is_set_off) {
        let (start, end) = credit.read_leading(leading, events);
        cut(events, start, end);
    }
    credit.lists_a_commit =
        !credit.shown.is_empty() && credit.prs.is_empty() && credit.authors.is_empty();
    take_signature(events, &mut credit);
    take_closing(events, &mut credit);
    if let Some((last, _)) = events.last_mut().filter(|(last, _)| names_committer(last, &credit)) {
        take_committer(last, &mut credit);
    }
    credit
}

/// After [`take`], removes the credit that only position sets off from the text, as in
/// "a1b2c3d Text (#12) (Ada Byron)". If there is any, gives the events as they were.
pub fn take_loose<'a>(
    events: &mut Vec<Spanned<'a>>,
    credit: &mut Credit<'a>,
) -> Option<Vec<Spanned<'a>>> {
    let mut before = None;
    if let Some(leading) = Leading::find(events) {
        credit.lists_a_commit |= leading.tokens.iter().all(|token| token.word == Word::Commit);
        let (start, end) = credit.read_leading(leading, events);
        before = Some(events.clone());
        cut(events, start, end);
    }
    let Some(last) = events.iter().rposition(|(event, _)| *event != Event::End(TagEnd::Paragraph))
    else {
        return before;
    };
    let follows_number = bracketed(&events[last].0).is_some_and(|(text, name)| {
        ends_in_number(text) && (credit.lists_a_commit || is_full_name(name))
    });
    if follows_number || names_committer(&events[last].0, credit) {
        before.get_or_insert_with(|| events.clone());
        take_committer(&mut events[last].0, credit);
    }
    // The name stood after the trailer, and hid it.
    if !credit.authors.is_empty()
        && credit.prs.is_empty()
        && matches!(&events[last].0, Event::Text(text) if ends_in_number(text))
    {
        before.get_or_insert_with(|| events.clone());
        take_closing(events, credit);
    }
    before
}

fn take_closing<'a>(events: &mut Vec<Spanned<'a>>, credit: &mut Credit<'a>) {
    let trailers: Vec<Trailer> = trailer::all(events).collect();
    let Some(own) = trailer::own(&trailers, events) else { return };
    credit.read(&own.tokens);
    for other in trailers.iter().filter(|t| t.end != own.end && t.is_complete() && t.is_linked()) {
        credit.read(&other.tokens);
    }
    if !own.runs_on(events) {
        credit.show(&own.tokens, events);
        let (start, end) = (own.tokens[0].start, own.end);
        cut(events, start, end);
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

    /// Gives the places between which the references stood.
    fn read_leading(&mut self, leading: Leading, events: &[Spanned<'a>]) -> (Place, Place) {
        self.read(&leading.tokens);
        self.show(&leading.tokens, events);
        (leading.start, leading.end)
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

/// The text before the brackets that end an event, and the name that they may hold.
fn bracketed<'e>(event: &'e Event) -> Option<(&'e str, &'e str)> {
    let Event::Text(text) = event else { return None };
    text.strip_suffix(')')?.rsplit_once(" (")
}

fn is_full_name(name: &str) -> bool {
    name.contains(' ') && name.split(' ').all(|word| word.starts_with(char::is_uppercase))
}

/// Whether a text ends like "(fixes #12)".
fn ends_in_number(text: &str) -> bool {
    text.strip_suffix(')')
        .is_some_and(|text| text.trim_end_matches(char::is_numeric).ends_with('#'))
}

/// In a list of commits, each ends with its author's name in brackets.
fn names_committer(event: &Event, credit: &Credit) -> bool {
    credit.lists_a_commit
        && credit.authors.is_empty()
        && bracketed(event).is_some_and(|(_, name)| is_full_name(name) || !credit.prs.is_empty())
}

fn take_committer<'a>(event: &mut Event<'a>, credit: &mut Credit<'a>) {
    let Some((before, name)) = bracketed(event) else { return };
    credit.show_text(format!(" {name}"));
    credit.authors.insert(name.to_owned());
    *event = Event::Text(before.to_owned().into());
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
