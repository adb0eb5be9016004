//! The words a trailer is made of, read backwards from the end of a line.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::markdown::{Spanned, is_commit};

/// Words that may stand between a trailer's references.
#[rustfmt::skip]
const CONNECTIVES: &[&str] = &[
    "pr", "prs", "mr", "by", "in", "to", "and", "thanks", "danke", "via", "see", "of", "from", "for",
    "with", "on", "closes", "close", "fixes", "fix", "resolves", "refs", "ref", "issue", "issues",
];

/// A place in a note: an event, and for text a byte in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub event: usize,
    pub byte: usize,
}

#[derive(Clone, Debug)]
pub struct Token<'e> {
    pub start: Place,
    pub word: Word<'e>,
    pub text: &'e str,
    /// For a link, its destination and its events.
    pub link: Option<(&'e str, Range<usize>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word<'e> {
    Open,
    Close,
    Punctuation,
    Connective,
    Number(u32),
    User(&'e str),
    Commit,
    /// The list in `[SIG Node and Testing]`.
    Sigs(&'e str),
}

impl Token<'_> {
    pub fn is_reference(&self) -> bool {
        matches!(self.word, Word::Number(_) | Word::User(_) | Word::Commit | Word::Sigs(_))
    }

    pub fn is(&self, connectives: &[&str]) -> bool {
        self.word == Word::Connective
            && connectives.iter().any(|c| c.eq_ignore_ascii_case(self.text))
    }
}

/// The unbroken run of trailer words that ends at `end`, and whether it starts its line.
pub fn run_before<'e>(events: &'e [Spanned], end: Place) -> (Vec<Token<'e>>, bool) {
    const MOST_TOKENS: usize = 200;
    let mut tokens = Vec::with_capacity(12);
    let mut at = end;
    let starts_line = loop {
        if tokens.len() > MOST_TOKENS {
            break false;
        }
        if at.byte == 0 {
            let Some(event) = at.event.checked_sub(1) else { break true };
            match &events[event].0 {
                Event::Text(text) => at = Place { event, byte: text.len() },
                // A trailer may be wrapped like any text.
                Event::SoftBreak => {
                    at = Place { event, byte: 0 };
                    tokens.push(Token {
                        start: at,
                        word: Word::Punctuation,
                        text: "\n",
                        link: None,
                    });
                }
                Event::End(TagEnd::Link) | Event::Code(_) => {
                    let Some(token) = element_ending_at(events, event) else { break false };
                    at = token.start;
                    tokens.push(token);
                }
                Event::End(TagEnd::Strong | TagEnd::Emphasis | TagEnd::Image) => break false,
                _ => break true,
            }
            continue;
        }
        let Event::Text(text) = &events[at.event].0 else { break false };
        let before = text[..at.byte].trim_end();
        if before.is_empty() {
            at.byte = 0;
            continue;
        }
        let Some((length, word)) = last_word(before) else { break false };
        at.byte = before.len() - length;
        tokens.push(Token { start: at, word, text: &before[at.byte..], link: None });
    };
    tokens.reverse();
    (tokens, starts_line)
}

/// The length and meaning of the trailer word that `text` ends with.
fn last_word(text: &str) -> Option<(usize, Word<'_>)> {
    let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(400))..];
    let last = tail.chars().next_back()?;
    if last == ']'
        && let Some(list) = tail.rsplit_once('[').and_then(|(_, tag)| tag.strip_prefix("SIG "))
    {
        return Some(("[SIG ".len() + list.len(), Word::Sigs(&list[..list.len() - 1])));
    }
    if let Some(name) = tail.strip_suffix("[bot]").and_then(|name| Some(&name[name.rfind('@')?..]))
        && let Some(user) = reference(&tail[tail.len() - name.len() - "[bot]".len()..])
    {
        return Some((name.len() + "[bot]".len(), user));
    }
    let punctuation = match last {
        '(' | '[' | '（' => Some(Word::Open),
        ')' | ']' | '）' => Some(Word::Close),
        '.' | ',' | ';' | '!' | '&' | '-' | '–' | '—' | '，' | '。' | '、' => {
            Some(Word::Punctuation)
        }
        _ => None,
    };
    if let Some(word) = punctuation {
        return Some((last.len_utf8(), word));
    }
    let word = tail.rsplit(|c: char| !c.is_ascii() || " ([,;".contains(c)).next()?;
    let is_connective = || CONNECTIVES.iter().any(|known| known.eq_ignore_ascii_case(word));
    let meaning = reference(word).or_else(|| is_connective().then_some(Word::Connective))?;
    Some((word.len(), meaning))
}

/// What a word such as `#12`, `!12`, `GH-12`, `@ada`, a commit hash or a PR's URL refers to.
pub fn reference(word: &str) -> Option<Word<'_>> {
    if let Some(name) = word.strip_prefix('@') {
        let is_name = name.chars().all(|c| c.is_alphanumeric() || "-_[]".contains(c));
        return (is_name && !name.is_empty()).then_some(Word::User(name));
    }
    let digits =
        ["#", "!", "GH-", "gh-", "PR #", "PR#"].iter().find_map(|sign| word.strip_prefix(sign));
    let number = digits.and_then(|digits| digits.parse().ok()).or_else(|| number_in_link(word));
    number.map(Word::Number).or_else(|| is_commit(word).then_some(Word::Commit))
}

/// The PR or issue that a URL leads to.
pub fn number_in_link(link: &str) -> Option<u32> {
    let (rest, number) = link.strip_prefix("http")?.trim_end_matches('/').rsplit_once('/')?;
    let is_tracker =
        ["/pull", "/pulls", "/issues", "/merge_requests"].iter().any(|p| rest.ends_with(p));
    number.parse().ok().filter(|_| is_tracker)
}

fn element_ending_at<'e>(events: &'e [Spanned], last: usize) -> Option<Token<'e>> {
    if let Event::Code(code) = &events[last].0 {
        let start = Place { event: last, byte: 0 };
        return is_commit(code).then_some(Token {
            start,
            word: Word::Commit,
            text: code,
            link: None,
        });
    }
    link_at(events, last.checked_sub(2)?)
}

/// The link that starts at `first`, if its label is one trailer word.
pub fn link_at<'e>(events: &'e [Spanned], first: usize) -> Option<Token<'e>> {
    let [
        (Event::Start(Tag::Link { dest_url, .. }), _),
        (Event::Text(label) | Event::Code(label), _),
        (Event::End(TagEnd::Link), _),
    ] = events.get(first..first + 3)?
    else {
        return None;
    };
    let label = label.trim();
    let word = reference(label).or_else(|| {
        let is_profile = dest_url.split('/').skip(3).eq([label]) || label.ends_with("[bot]");
        let number = number_in_link(dest_url).filter(|n| {
            label.trim_end_matches(char::is_numeric).ends_with('#') || label == n.to_string()
        });
        let is_hash = dest_url.contains("/commit/") && label.bytes().all(|b| b.is_ascii_hexdigit());
        number
            .map(Word::Number)
            .or(is_hash.then_some(Word::Commit))
            .or(is_profile.then_some(Word::User(label)))
    })?;
    let start = Place { event: first, byte: 0 };
    Some(Token { start, word, text: label, link: Some((dest_url, first..first + 3)) })
}
