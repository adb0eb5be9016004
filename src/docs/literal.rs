//! The literals in a JavaScript, TypeScript or Python file, read without running it.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::Value;
use crate::limits;

/// Variables can hold one another many times over, so reading is given only so many steps.
const STEPS_FOR_EACH_TOKEN: usize = 50;

/// How many tokens may stand between `import` and `from`.
const MOST_IMPORTED: usize = 40;

#[derive(Debug, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    String(String),
    Sign(char),
}

pub struct Script<'a> {
    /// Each with its line.
    tokens: Vec<(Token<'a>, usize)>,
    /// Where the value that is first assigned to each name starts. An import's is its file's name.
    variables: FxHashMap<&'a str, usize>,
    steps_left: Cell<usize>,
}

impl<'a> Script<'a> {
    pub fn new(text: &'a str) -> Self {
        let tokens = tokens(text);
        let mut variables = FxHashMap::default();
        let mut declared = None;
        for (at, pair) in tokens.windows(2).enumerate() {
            match (&pair[0].0, &pair[1].0) {
                (Token::Word("const" | "let" | "var"), Token::Word(name)) => declared = Some(*name),
                // In `const sidebars: Config = …`, the word before the sign is a type.
                (before, Token::Sign('=')) => {
                    let word = if let Token::Word(word) = before { Some(*word) } else { None };
                    if let Some(name) = declared.take().or(word) {
                        variables.entry(name).or_insert(at + 2);
                    }
                }
                (Token::Word("export"), Token::Word("default")) => {
                    variables.insert("exports", at + 2);
                }
                (Token::Word("from"), Token::String(_)) => {
                    let before = tokens[..at].iter().rev().take(MOST_IMPORTED);
                    for (token, _) in before.take_while(|(it, _)| *it != Token::Word("import")) {
                        if let Token::Word(name) = token {
                            variables.entry(*name).or_insert(at + 1);
                        }
                    }
                }
                (_, Token::Sign(';' | '(' | '{')) => declared = None,
                _ => {}
            }
        }
        Self { steps_left: Cell::new(tokens.len() * STEPS_FOR_EACH_TOKEN), tokens, variables }
    }

    pub fn variable(&self, name: &str) -> Value {
        self.named(name, 0).unwrap_or_default()
    }

    /// What the module exports or else names last, or what a JSON file holds.
    pub fn exported(&self) -> Value {
        let last = self.variables.values().max().copied().unwrap_or(0);
        self.named("exports", 0).unwrap_or_else(|| self.value(&mut { last }, 0))
    }

    /// The objects that have this key, wherever they stand.
    pub fn objects_with(&self, key: &str) -> Vec<Value> {
        let (mut open, mut starts) = (Vec::new(), Vec::new());
        for (at, (token, _)) in self.tokens.iter().enumerate() {
            match token {
                Token::Sign('{') => open.push(at),
                Token::Sign('}') => drop(open.pop()),
                _ if self.key(at) == Some(key) && matches!(self.sign(at + 1), Some(':' | ',')) => {
                    starts.extend(open.last().copied());
                }
                _ => {}
            }
        }
        let objects = starts.into_iter().map(|start| self.collection(&mut { start }, 0));
        objects.filter(|object| *object.get(key) != Value::Nothing).collect()
    }

    fn named(&self, name: &str, depth: usize) -> Option<Value> {
        Some(self.value(&mut { *self.variables.get(name)? }, depth + 1))
    }

    /// `None` at the end, which comes early once the steps have run out.
    fn token(&self, at: usize) -> Option<&Token<'a>> {
        self.tokens.get(at).filter(|_| self.steps_left.get() > 0).map(|(token, _)| token)
    }

    fn advance(&self, at: &mut usize) {
        self.steps_left.set(self.steps_left.get().saturating_sub(1));
        *at += 1;
    }

    fn sign(&self, at: usize) -> Option<char> {
        if let Token::Sign(sign) = self.token(at)? { Some(*sign) } else { None }
    }

    fn key(&self, at: usize) -> Option<&str> {
        match self.token(at)? {
            Token::Word(key) => Some(key),
            Token::String(key) => Some(key),
            Token::Sign(_) => None,
        }
    }

    /// Reads the expression at `at`, and moves past it.
    fn value(&self, at: &mut usize, depth: usize) -> Value {
        let start = *at;
        let mut value = match self.token(start).filter(|_| depth < limits::NESTING) {
            Some(Token::Sign('[' | '{' | '(')) => Some(self.collection(at, depth)),
            Some(Token::String(text)) => Some(Value::Text(text.clone())),
            Some(Token::Word("null" | "undefined" | "None")) => Some(Value::Nothing),
            Some(Token::Word(word @ ("true" | "false"))) => Some(Value::Text((*word).into())),
            Some(Token::Word(word)) if word.parse::<f64>().is_ok() => {
                Some(Value::Text((*word).into()))
            }
            Some(Token::Word(name)) => self.named(name, depth),
            _ => None,
        };
        if *at == start && value.is_some() {
            self.advance(at);
        }
        while self.sign(*at) == Some('.')
            && let Some((object, key)) = value.as_ref().zip(self.key(*at + 1))
            && *object.get(key) != Value::Nothing
        {
            value = Some(object.get(key).clone());
            *at += 2;
        }
        // A word may follow: `satisfies Config`, or the next statement.
        let goes_on = self.sign(*at).is_some_and(|sign| !",;)]}".contains(sign));
        match value {
            Some(value) if !goes_on => value,
            start_of_code => {
                let line = self.tokens.get(start).map_or(1, |(_, line)| *line);
                let mut strings = start_of_code.map(Value::into_strings).unwrap_or_default();
                strings.extend(self.skip(at).into_iter().cloned());
                Value::Code { line, strings }
            }
        }
    }

    /// Reads a list, an object, or what stands in parentheses.
    fn collection(&self, at: &mut usize, depth: usize) -> Value {
        let opener = self.sign(*at);
        let (mut items, mut pairs) = (Vec::new(), Vec::new());
        self.advance(at);
        while self.token(*at).is_some() && !matches!(self.sign(*at), Some(')' | ']' | '}')) {
            if self.token(*at) == Some(&Token::Word("...")) {
                self.advance(at);
                match self.value(at, depth + 1) {
                    Value::List(more) => items.extend(more),
                    Value::Map(more) => pairs.extend(more),
                    other => items.push(other),
                }
            } else if opener == Some('{') {
                let key = self.key(*at).unwrap_or_default().to_owned();
                *at += if self.sign(*at + 1) == Some(':') { 2 } else { 0 };
                pairs.push((key, self.value(at, depth + 1)));
            } else {
                items.push(self.value(at, depth + 1));
            }
            self.skip(at);
            if matches!(self.sign(*at), Some(',' | ';')) {
                self.advance(at);
            }
        }
        self.advance(at);
        match opener {
            Some('{') => Value::Map(pairs),
            Some('(') if items.len() == 1 => items.remove(0),
            _ => Value::List(items),
        }
    }

    /// Moves to the end of an expression, and returns the strings in it.
    fn skip(&self, at: &mut usize) -> Vec<&String> {
        let (mut depth, mut strings) = (0, Vec::new());
        while let Some(token) = self.token(*at) {
            match token {
                Token::Sign(',' | ';' | ')' | ']' | '}') if depth == 0 => break,
                Token::Word("const" | "let" | "var" | "module" | "export")
                    if depth == 0 && !strings.is_empty() =>
                {
                    break;
                }
                Token::Sign('(' | '[' | '{') => depth += 1,
                Token::Sign(')' | ']' | '}') => depth -= 1,
                Token::String(text) => strings.push(text),
                _ => {}
            }
            self.advance(at);
        }
        strings
    }
}

fn tokens(text: &str) -> Vec<(Token<'_>, usize)> {
    let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$');
    let (mut tokens, mut line, mut rest) = (Vec::new(), 1, text);
    while let Some(first) = rest.chars().next() {
        let up_to = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let (token, length) = match first {
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if first == '#' || rest.starts_with("//") => (None, up_to("\n")),
            _ if rest.starts_with("/*") => (None, up_to("*/")),
            _ if rest.starts_with("...") => (Some(Token::Word("...")), 3),
            '"' | '\'' | '`' => string(rest, first),
            _ if is_in_word(first) => {
                let is_past = |c: char| !(is_in_word(c) || (c == '.' && first.is_ascii_digit()));
                let word = &rest[..rest.find(is_past).unwrap_or(rest.len())];
                // Python marks some strings with a letter, as in `u"Kettle"`.
                let is_mark = matches!(word, "u" | "r") && rest[1..].starts_with(['"', '\'']);
                ((!is_mark).then_some(Token::Word(word)), word.len())
            }
            _ => (Some(Token::Sign(first)), first.len_utf8()),
        };
        tokens.extend(token.map(|token| (token, line)));
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    tokens
}

/// The string that starts `text`, and its length. A stray quote reaches only to the line's end.
fn string(text: &str, quote: char) -> (Option<Token<'_>>, usize) {
    let mut string = String::new();
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => string.extend(letters.next().map(|(_, letter)| letter)),
            '`' if quote == '`' && string.contains("${") => {
                return (Some(Token::Sign('$')), at + 1);
            }
            _ if letter == quote || (letter == '\n' && quote != '`') => {
                return (Some(Token::String(string)), at + 1);
            }
            _ => string.push(letter),
        }
    }
    (None, text.len())
}
