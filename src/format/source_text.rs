//! A text that may have been edited, and still knows the lines of the file as it was saved.

use std::{borrow::Cow, ops::Range};

pub struct SourceText<'a> {
    text: Cow<'a, str>,
    /// Where each line of the saved file starts in `text`.
    line_starts: Vec<usize>,
    lines_before: usize,
    /// Markdown is what exports copy, and the only format whose indents may hide a slip.
    pub is_markdown: bool,
}

/// Text to put in the place of some other. All of it counts as on the line where `span` starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub span: Range<usize>,
    pub text: Cow<'static, str>,
}

impl Edit {
    pub fn insert(offset: usize, text: impl Into<Cow<'static, str>>) -> Self {
        Self { span: offset..offset, text: text.into() }
    }
}

impl<'a> SourceText<'a> {
    /// The part of `file` from `start` on.
    pub fn new(file: &'a str, start: usize) -> Self {
        let text = &file[start..];
        let later_starts = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1);
        Self {
            text: text.into(),
            line_starts: [0].into_iter().chain(later_starts).collect(),
            lines_before: file[..start].matches('\n').count(),
            is_markdown: true,
        }
    }

    /// A text that starts on some line of its file.
    pub fn from_line(text: &'a str, line: usize) -> Self {
        Self { lines_before: line - 1, ..Self::new(text, 0) }
    }

    /// A text that its file has on one line, as a string in JSON.
    pub fn on_line(text: &'a str, line: usize) -> Self {
        Self { text: text.into(), line_starts: vec![0], lines_before: line - 1, is_markdown: true }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn line(&self, offset: usize) -> usize {
        self.lines_before + self.line_starts.partition_point(|&start| start <= offset)
    }

    /// Each line, without its end, and its offset.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.text
            .split('\n')
            .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
    }

    /// Of two edits that overlap, the first is made.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Self {
        edits.sort_by(|a, b| {
            (a.span.start, a.span.end, &a.text).cmp(&(b.span.start, b.span.end, &b.text))
        });
        edits.dedup();
        let mut text = String::with_capacity(self.text.len() + edits.len());
        let mut line_starts = Vec::with_capacity(self.line_starts.len());
        let mut old_starts = self.line_starts.iter().peekable();
        let mut copied = 0;
        for edit in edits.into_iter().chain([Edit::insert(self.text.len(), "")]) {
            if edit.span.start < copied {
                continue;
            }
            while let Some(start) = old_starts.next_if(|&&start| start <= edit.span.start) {
                line_starts.push(text.len() + start.saturating_sub(copied));
            }
            text.extend([&self.text[copied..edit.span.start], &edit.text]);
            copied = edit.span.end;
        }
        Self { text: text.into(), line_starts, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_leave_line_numbers_as_they_were() {
        let edits = vec![Edit::insert(0, "x\n"), Edit { span: 2..6, text: "y\nz\n".into() }];
        let text = SourceText::new("a\nb\nc\nd", 0).edited(edits);
        assert_eq!(text.as_str(), "x\na\ny\nz\nd");
        let lines: Vec<usize> = text.lines().map(|(offset, _)| text.line(offset)).collect();
        assert_eq!(lines, [1, 1, 2, 2, 4]);
    }
}
