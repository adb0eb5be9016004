//! Text as indented lines, which is how reStructuredText and plain text give their structure.

use std::ops::Range;

const TAB_STOP: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Without the white space around it.
    pub text: &'a str,
    /// The column at which `text` starts.
    pub indent: usize,
    /// The offset of `text` in the file.
    pub start: usize,
}

pub fn split(text: &str) -> Vec<Line<'_>> {
    let mut start = 0;
    let lines = text.split('\n').map(|written| {
        // A byte order mark may be left where two files were joined.
        let text = written.trim_end_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let line = Line { text, indent: 0, start };
        start += written.len() + 1;
        line.after(0)
    });
    lines.collect()
}

impl<'a> Line<'a> {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// What follows the first `length` bytes and the white space after them.
    pub fn after(self, length: usize) -> Self {
        let text = self.text[length..].trim_start();
        let skipped = &self.text[..self.text.len() - text.len()];
        let indent = skipped.chars().fold(self.indent, |column, c| match c {
            '\t' => (column + 1).next_multiple_of(TAB_STOP),
            // A form feed is a page break, which takes no room.
            '\x0c' => column,
            _ => column + 1,
        });
        Self { text, indent, start: self.start + skipped.len() }
    }

    /// The sign of a line that only repeats one, as `=====` does.
    pub fn ruled_with(&self) -> Option<u8> {
        let sign = self.text.bytes().next().filter(u8::is_ascii_punctuation)?;
        self.text.bytes().all(|byte| byte == sign).then_some(sign)
    }
}

/// The lines without the blank ones before and after them.
pub fn trimmed(lines: &[Line]) -> Range<usize> {
    let end = lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1);
    lines[..end].iter().position(|line| !line.is_blank()).unwrap_or(0)..end
}

pub fn span(lines: &[Line]) -> Range<usize> {
    match &lines[trimmed(lines)] {
        [] => lines.first().map_or(0..0, Line::span),
        [only] => only.span(),
        [first, .., last] => first.start..last.span().end,
    }
}

/// The least indent.
pub fn margin(lines: &[Line]) -> usize {
    lines.iter().filter(|line| !line.is_blank()).map(|line| line.indent).min().unwrap_or(0)
}

/// How many of the first lines are indented past `margin`, with the blank ones among them.
pub fn indented(lines: &[Line], margin: usize) -> usize {
    let length = lines.iter().take_while(|line| line.is_blank() || line.indent > margin).count();
    trimmed(&lines[..length]).end
}

/// The lines as code: each with its end, and with the indent that they do not share.
pub fn verbatim(lines: &[Line]) -> String {
    let margin = margin(lines);
    let mut code = String::new();
    for line in &lines[trimmed(lines)] {
        let indent = if line.is_blank() { 0 } else { line.indent - margin };
        code.extend(std::iter::repeat_n(' ', indent));
        code.extend([line.text, "\n"]);
    }
    code
}

/// The words of the lines, on one line.
pub fn joined(lines: &[Line]) -> String {
    let filled = lines.iter().filter(|line| !line.is_blank());
    filled.map(|line| line.text).collect::<Vec<_>>().join(" ")
}

/// The lines without the marker on the first, which then counts as no deeper than the others.
pub fn after_marker<'l, 'a>(lines: &'l mut [Line<'a>], length: usize) -> &'l mut [Line<'a>] {
    lines[0] = lines[0].after(length);
    if lines[1..].iter().any(|line| !line.is_blank()) {
        lines[0].indent = lines[0].indent.min(margin(&lines[1..]));
    }
    lines
}
