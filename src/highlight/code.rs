//! One lexer for every language that is made of comments, strings, numbers and words.

use rustc_hash::FxHashSet;

use super::painter::{Class, Painter, quoted, run};

/// What tells one language from another. Each list has spaces between its items.
pub struct Syntax {
    pub keywords: &'static str,
    pub line_comments: &'static str,
    pub block_comment: Option<(&'static str, &'static str)>,
    /// The quotes of strings that end with their line.
    pub quotes: &'static str,
    /// The quotes of strings that may span lines, the longest first.
    pub long_quotes: &'static str,
    /// The characters besides letters, digits and `_` that a word may hold.
    pub in_words: &'static str,
    /// The characters that make the word after them a keyword: `@media`, `#include`.
    pub directives: &'static str,
    /// The characters that make the word after them a constant: `$name`, `:symbol`.
    pub sigils: &'static str,
    /// The character that makes a word or string before it a key.
    pub after_key: Option<char>,
    pub ignores_case: bool,
    /// Whether `/a+/` is a regular expression.
    pub has_patterns: bool,
    /// Whether a line may be a `[section]`.
    pub has_sections: bool,
}

const CONSTANTS: &str = "true false null nil undefined None True False NULL nullptr NaN";
/// The keywords after which a name is defined.
const DEFINING: &str =
    "class def defmodule defp enum fn fun func function interface message module struct trait type";

pub fn paint(painter: &mut Painter, syntax: &Syntax) {
    let keywords: FxHashSet<&str> = syntax.keywords.split(' ').collect();
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || syntax.in_words.contains(c);
    // The last word, or else the last character that is not a space.
    let mut last = "";
    while let Some(first) = painter.rest().chars().next() {
        let rest = painter.rest();
        if first.is_whitespace() {
            painter.take_while(Class::Plain, char::is_whitespace);
            continue;
        }
        let word = &rest[..run(rest, is_in_word)];
        if first.is_ascii_digit() && syntax.key_follows(&rest[word.len()..]) {
            painter.take(Class::Name, word.len());
        } else if first.is_ascii_digit() {
            painter.take(Class::Constant, number(rest, word.len()));
        } else if !word.is_empty() {
            let is_keyword = keywords.contains(word)
                || syntax.ignores_case && keywords.contains(&*word.to_lowercase());
            painter.take(class_of(word, is_keyword, last, &rest[word.len()..], syntax), word.len());
        } else if !take_comment(painter, syntax) && !take_string(painter, syntax, last) {
            let marked = || run(&rest[first.len_utf8()..], is_in_word);
            let is_alone = painter.previous().is_none_or(|c| c != first && !is_in_word(c));
            match first {
                _ if is_alone && syntax.directives.contains(first) && marked() > 0 => {
                    painter.take(Class::Keyword, 1 + marked());
                }
                _ if is_alone && syntax.sigils.contains(first) && marked() > 0 => {
                    painter.take(Class::Constant, 1 + marked());
                }
                '[' if syntax.has_sections && painter.previous().is_none_or(|c| c == '\n') => {
                    painter.take_while(Class::Keyword, |c| c != '\n' && c != '#');
                }
                _ => painter.take_char(),
            }
        }
        last = if word.is_empty() { &rest[..first.len_utf8()] } else { word };
    }
}

impl Syntax {
    fn key_follows(&self, after: &str) -> bool {
        let rest = self.after_key.and_then(|mark| after.trim_start_matches(' ').strip_prefix(mark));
        rest.is_some_and(|rest| !rest.starts_with([':', '=']))
    }
}

fn class_of(word: &str, is_keyword: bool, last: &str, after: &str, syntax: &Syntax) -> Class {
    let is_among = |list: &str, word: &str| list.split(' ').any(|other| other == word);
    match word {
        _ if syntax.key_follows(after) => Class::Name,
        // `promise.catch` and `node.type` are members.
        _ if is_keyword && last != "." => Class::Keyword,
        _ if after.starts_with('(') || is_among(DEFINING, last) => Class::Name,
        _ if is_among(CONSTANTS, word) => Class::Constant,
        _ => Class::Plain,
    }
}

/// `1.5e3` whole, but only `1` of `1..5` and of `1.max(2)`.
fn number(text: &str, whole: usize) -> usize {
    let fraction = text[whole..].strip_prefix('.');
    let fraction = fraction.filter(|digits| digits.starts_with(|c: char| c.is_ascii_digit()));
    whole + fraction.map_or(0, |digits| 1 + run(digits, |c| c.is_ascii_alphanumeric()))
}

fn opener(list: &'static str, text: &str) -> Option<&'static str> {
    list.split(' ').find(|start| !start.is_empty() && text.starts_with(start))
}

fn take_comment(painter: &mut Painter, syntax: &Syntax) -> bool {
    let rest = painter.rest();
    // `https://host` and `${#list}` hold no comment.
    let may_start = || !matches!(painter.previous(), Some(':' | '{' | '$'));
    match syntax.block_comment.filter(|(start, _)| rest.starts_with(start)) {
        Some((start, end)) => painter.take_through(Class::Comment, start, end),
        None if opener(syntax.line_comments, rest).is_some() && may_start() => {
            painter.take_line(Class::Comment);
        }
        None => return false,
    }
    true
}

fn take_string(painter: &mut Painter, syntax: &Syntax, last: &str) -> bool {
    let rest = painter.rest();
    // The apostrophe of "don't" opens nothing, but that of f'{a}' does.
    let is_apostrophe = rest.starts_with('\'')
        && painter.previous().is_some_and(char::is_alphanumeric)
        && !last.chars().all(|c| "bfruL".contains(c));
    // After a value, a slash divides.
    let is_pattern = syntax.has_patterns
        && rest.starts_with('/')
        && ["(", ",", "=", ":", "~", "return"].contains(&last);
    let length = match (opener(syntax.long_quotes, rest), opener(syntax.quotes, rest)) {
        _ if is_apostrophe => return false,
        (Some(quote), _) => quoted(rest, quote, true),
        (_, Some(quote)) => quoted(rest, quote, false),
        _ if is_pattern => quoted(rest, "/", false),
        _ if is_character(rest) => quoted(rest, "'", false),
        _ => return false,
    };
    let is_key = syntax.key_follows(&rest[length..]);
    painter.take(if is_key { Class::Name } else { Class::String }, length);
    true
}

/// `'a'` or `'\n'`, where an apostrophe alone means something else, as in Rust's `&'a str`.
fn is_character(text: &str) -> bool {
    let mut chars = text.chars();
    chars.next() == Some('\'') && (chars.next() == Some('\\') || chars.next() == Some('\''))
}
