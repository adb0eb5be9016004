//! Takes code from its start, a piece at a time, and writes each piece in its colour.

use crate::markdown::escape;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Plain,
    Comment,
    Keyword,
    String,
    Constant,
    Name,
}

pub struct Painter<'a> {
    out: &'a mut String,
    code: &'a str,
    /// Where the run of one class that is not yet written starts.
    run_start: usize,
    run_class: Class,
    at: usize,
    end: usize,
}

impl<'a> Painter<'a> {
    pub fn new(out: &'a mut String, code: &'a str) -> Self {
        Self { out, code, run_start: 0, run_class: Class::Plain, at: 0, end: code.len() }
    }

    pub fn rest(&self) -> &'a str {
        &self.code[self.at..self.end]
    }

    /// The rest of this line, without its line break.
    pub fn line(&self) -> &'a str {
        self.rest().split('\n').next().unwrap_or_default()
    }

    pub fn previous(&self) -> Option<char> {
        self.code[..self.at].chars().next_back()
    }

    pub fn take(&mut self, class: Class, bytes: usize) {
        if bytes > 0 && class != self.run_class {
            self.write_run();
            self.run_class = class;
        }
        self.at += bytes;
    }

    pub fn take_char(&mut self) {
        self.take(Class::Plain, self.rest().chars().next().map_or(0, char::len_utf8));
    }

    pub fn take_while(&mut self, class: Class, belongs: impl Fn(char) -> bool) {
        self.take(class, run(self.rest(), belongs));
    }

    pub fn take_line(&mut self, class: Class) {
        self.take(class, self.line().len());
    }

    /// From `start`, which comes next, through `end`, or to the end of the code.
    pub fn take_through(&mut self, class: Class, start: &str, end: &str) {
        let inside = &self.rest()[start.len()..];
        self.take(class, start.len() + inside.find(end).map_or(inside.len(), |at| at + end.len()));
    }

    /// Lets another lexer paint the next `bytes`, as a script inside HTML.
    pub fn within(&mut self, bytes: usize, paint: impl FnOnce(&mut Self)) {
        let end = std::mem::replace(&mut self.end, self.at + bytes);
        paint(self);
        self.take(Class::Plain, self.rest().len());
        self.end = end;
    }

    pub fn finish(mut self) {
        self.take(Class::Plain, self.rest().len());
        self.write_run();
    }

    fn write_run(&mut self) {
        let text = &self.code[std::mem::replace(&mut self.run_start, self.at)..self.at];
        let class = match self.run_class {
            Class::Plain => return escape(self.out, text),
            Class::Comment => "hl-comment",
            Class::Keyword => "hl-keyword",
            Class::String => "hl-string",
            Class::Constant => "hl-constant",
            Class::Name => "hl-name",
        };
        self.out.extend(["<span class=\"", class, "\">"]);
        escape(self.out, text);
        self.out.push_str("</span>");
    }
}

/// How many bytes at the start of `text` are characters that belong.
pub fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

/// The length of the string that `quote` opens at the start of `text`. One that is never closed ends
/// with its line, or with the code if it may span lines.
pub fn quoted(text: &str, quote: &str, spans_lines: bool) -> usize {
    let mut chars = text.char_indices().skip(quote.len());
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            '\n' if !spans_lines => return at,
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    text.len()
}
