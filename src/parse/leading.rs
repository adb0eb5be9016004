//! Recognises the references that some dialects put before a note's text.

use pulldown_cmark::{Event, Tag};

use super::token::{self, Place, Token, Word};
use crate::markdown::Spanned;

const PUNCTUATION: [char; 5] = [' ', '[', ']', ',', '!'];

/// The start of "[#12] [`a1b2c3d`] Thanks [@ada]! - Text", "#12: Text" or "a1b2c3d Text".
pub struct Leading<'e> {
    pub tokens: Vec<Token<'e>>,
    pub start: Place,
    pub end: Place,
    /// Whether they are links before a dash or colon, or a commit before a colon.
    pub is_set_off: bool,
}

impl<'e> Leading<'e> {
    pub fn find(events: &'e [Spanned]) -> Option<Self> {
        let first = usize::from(matches!(events.first()?.0, Event::Start(Tag::Paragraph)));
        let mut tokens = Vec::new();
        let mut at = first;
        loop {
            if let Some(link) = token::link_at(events, at) {
                tokens.push(link);
                at += 3;
                continue;
            }
            let Event::Text(text) = &events.get(at)?.0 else { return None };
            let start = Place { event: at, byte: 0 };
            let mut rest = text.trim_start_matches(PUNCTUATION);
            loop {
                let word = &rest[..rest.find([' ', ',', ':', ']']).unwrap_or(0)];
                let Some(meaning @ (Word::Number(_) | Word::Commit)) = token::reference(word)
                else {
                    break;
                };
                tokens.push(Token { start, word: meaning, text: word, link: None });
                rest = rest[word.len()..].trim_start_matches(PUNCTUATION);
            }
            let separated = rest.strip_prefix("- ").or(rest.strip_prefix(": "));
            if let Some(own) = separated
                .or_else(|| unseparated(&tokens, text, rest))
                .filter(|_| !tokens.is_empty())
            {
                let is_clear = |token: &Token| {
                    token.link.is_some()
                        || token.word == Word::Connective
                        || (token.word == Word::Commit && rest.starts_with(':'))
                };
                return Some(Self {
                    is_set_off: separated.is_some() && tokens.iter().all(is_clear),
                    tokens,
                    start: Place { event: first, byte: 0 },
                    end: Place { event: at, byte: text.len() - own.len() },
                });
            }
            match rest.trim() {
                "" => {}
                "Thanks" => {
                    tokens.push(Token { start, word: Word::Connective, text: "Thanks", link: None })
                }
                _ => return None,
            }
            at += 1;
        }
    }
}

/// The note's own part of `text`, if only a space parts it from the references. `rest` is what
/// follows them and their punctuation. In "#12 broke the lid", the number is part of the sentence.
fn unseparated<'t>(tokens: &[Token], text: &'t str, rest: &str) -> Option<&'t str> {
    let last = tokens.last()?;
    let gap = &text[..text.len() - rest.len()];
    let is_tag = gap.ends_with(" [");
    let first_word = rest.split(' ').next().filter(|word| !["", "Thanks"].contains(word))?;
    let starts_sentence =
        is_tag || first_word.starts_with(char::is_uppercase) || first_word.ends_with(':');
    let is_apart = match last.word {
        Word::Commit => starts_sentence || tokens.len() == 1,
        Word::Number(_) => starts_sentence && last.link.is_some(),
        _ => false,
    };
    (is_apart && (is_tag || gap.ends_with(' '))).then(|| &text[gap.len() - usize::from(is_tag)..])
}
