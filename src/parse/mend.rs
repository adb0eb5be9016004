//! Repairs what would make CommonMark swallow or misread the text after it.
//!
//! A repair only inserts characters, and line numbers stay those of the file as saved. A sound
//! file is parsed once.

use std::borrow::Cow;

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::piece::{self, Piece};
use crate::{
    diagnostic::{Code, Diagnostic},
    markdown::{self, Parsed},
};

/// One repair can uncover another that it hid.
const MOST_ROUNDS: usize = 3;

/// A file's Markdown, and where the lines of the saved file start in it.
pub struct Text<'a> {
    text: Cow<'a, str>,
    line_starts: Vec<usize>,
    lines_before: usize,
}

type Insertion = (usize, Cow<'static, str>);

impl<'a> Text<'a> {
    /// The part of `file` from `start` on.
    pub fn new(file: &'a str, start: usize) -> Self {
        let text = &file[start..];
        let later_starts = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1);
        Self {
            text: text.into(),
            line_starts: [0].into_iter().chain(later_starts).collect(),
            lines_before: file[..start].matches('\n').count(),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn line(&self, offset: usize) -> usize {
        self.lines_before + self.line_starts.partition_point(|&start| start <= offset)
    }

    /// Each line, without its end, and its offset.
    fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.text
            .split('\n')
            .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
    }

    fn with(&self, mut insertions: Vec<Insertion>) -> Self {
        insertions.sort();
        insertions.dedup();
        let mut text = String::with_capacity(self.text.len() + insertions.len());
        let mut line_starts = Vec::with_capacity(self.line_starts.len());
        let mut old_starts = self.line_starts.iter().peekable();
        let mut copied = 0;
        for (offset, inserted) in insertions.into_iter().chain([(self.text.len(), "".into())]) {
            while let Some(start) = old_starts.next_if(|&&start| start <= offset) {
                line_starts.push(start + text.len() - copied);
            }
            text.extend([&self.text[copied..offset], &inserted]);
            copied = offset;
        }
        Self { text: text.into(), line_starts, lines_before: self.lines_before }
    }
}

/// Calls `read` with the text and its events, once nothing is left to repair.
pub fn with_mended<T>(
    mut text: Text,
    warnings: &mut Vec<Diagnostic>,
    read: impl FnOnce(&Text, &Parsed, &mut Vec<Diagnostic>) -> T,
) -> T {
    if text.as_str().contains("<<<<<<< ") {
        text = text.with(merge_markers(&text, warnings));
    }
    let mut rounds = 0;
    loop {
        let parsed = markdown::parse(text.as_str());
        let insertions = match rounds < MOST_ROUNDS {
            true => repairs(&text, &piece::split(&parsed.events, text.as_str()), warnings),
            false => Vec::new(),
        };
        if insertions.is_empty() {
            warn_of_fences_in_items(&text, &parsed, warnings);
            return read(&text, &parsed, warnings);
        }
        drop(parsed);
        text = text.with(insertions);
        rounds += 1;
    }
}

fn repairs(text: &Text, pieces: &[Piece], warnings: &mut Vec<Diagnostic>) -> Vec<Insertion> {
    let source = |piece: &Piece| &text.as_str()[piece.span.clone()];
    let swallows = |piece: &Piece| {
        piece.is_fenced_code() && (!is_closed(source(piece)) || holds_an_opener(source(piece)))
    };
    if pieces.iter().any(swallows) {
        let closers = close_fences(text, warnings);
        if !closers.is_empty() {
            return closers;
        }
    }
    let mut insertions = Vec::new();
    for piece in pieces {
        let blocks = if piece.is_item() { &piece.events[1..2] } else { &piece.events[..1] };
        for (event, span) in blocks {
            let block = text.as_str()[span.clone()].trim_start();
            let start = span.end - block.len();
            match event {
                Event::Start(Tag::HtmlBlock) => {
                    escape_html_block(text, start, block, &mut insertions, warnings);
                }
                // GitHub once took `##Fixed` for a heading.
                Event::Start(Tag::Paragraph) if !piece.is_item() && block.starts_with("##") => {
                    let title = block.trim_start_matches('#');
                    if title.starts_with(|c: char| c.is_alphanumeric() || c == '[') {
                        insertions.push((span.end - title.len(), " ".into()));
                    }
                }
                _ => {}
            }
        }
    }
    insertions
}

/// `<name>` at the start of a line opens an HTML block, and `<!--` or `<pre>` one that ends only
/// with its own terminator. As text they swallow nothing.
fn escape_html_block(
    text: &Text,
    start: usize,
    block: &str,
    insertions: &mut Vec<Insertion>,
    warnings: &mut Vec<Diagnostic>,
) {
    if block.starts_with("<!--") {
        if block.contains("-->") {
            return;
        }
        let remedy = "end it with `-->`; until then it is shown as text";
        let warning =
            Diagnostic::new(Code::UnclosedComment, "this comment is never closed", remedy);
        warnings.push(warning.at_line(text.line(start)));
    } else if markdown::is_known_tag(block)
        && (!block.starts_with("<pre") || block.contains("</pre>"))
    {
        return;
    }
    let mut offset = start;
    for line in block.split_inclusive('\n') {
        let is_opener =
            offset == start || !markdown::is_known_tag(line) || line.starts_with("<pre");
        if line.starts_with('<') && is_opener && !line.contains("-->") {
            insertions.push((offset, "\\".into()));
        }
        offset += line.len();
    }
}

fn merge_markers(text: &Text, warnings: &mut Vec<Diagnostic>) -> Vec<Insertion> {
    let mut insertions = Vec::new();
    let mut in_conflict = false;
    for (offset, line) in text.lines() {
        if line.starts_with("<<<<<<< ") {
            in_conflict = true;
            let remedy = "keep the right side or both, and delete the markers";
            let warning =
                Diagnostic::new(Code::MergeMarker, "a merge conflict is unresolved", remedy);
            warnings.push(warning.at_line(text.line(offset)));
        }
        if in_conflict
            && ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].iter().any(|m| line.starts_with(m))
        {
            in_conflict = !line.starts_with('>');
            insertions.extend([(offset, "\n\\".into()), (offset + line.len(), "\n".into())]);
        }
    }
    insertions
}

/// The run of backticks or tildes that starts a fence line, and the words after it.
fn fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let sign = line.chars().next().filter(|sign| matches!(sign, '`' | '~'))?;
    let (run, info) = line.split_at(line.len() - line.trim_start_matches(sign).len());
    (run.len() >= 3 && !info.contains('`')).then_some((run, info))
}

fn is_closed(block: &str) -> bool {
    let last =
        block.trim_end().rsplit_once('\n').map(|(_, last)| last.trim_start_matches([' ', '>']));
    last.and_then(fence).is_some_and(|(_, info)| info.is_empty())
}

/// A forgotten closer is often supplied by the next code block, whose opener is then inside.
fn holds_an_opener(block: &str) -> bool {
    let mut fences = block.lines().filter_map(fence);
    fences
        .next()
        .is_some_and(|(outer, _)| fences.any(|(run, info)| run == outer && !info.is_empty()))
}

/// Whether a line is far more likely the changelog going on than code.
fn resumes(line: &str) -> bool {
    let is_heading = line.starts_with("## ") || line.starts_with("###");
    let is_version = line.strip_prefix("# ").is_some_and(|rest| {
        rest.trim_start_matches(['v', '[']).starts_with(|c: char| c.is_ascii_digit())
    });
    is_heading
        || is_version
        || line.starts_with("- ")
        || line.starts_with("* ")
        || line.contains("([#")
}

fn close_fences(text: &Text, warnings: &mut Vec<Diagnostic>) -> Vec<Insertion> {
    let lines: Vec<(usize, &str)> = text.lines().collect();
    let mut insertions = Vec::new();
    for (opener, end) in unclosed_fences(&lines) {
        let (offset, line) = lines[opener];
        warnings.push(unclosed_fence(text.line(offset)));
        let resumed =
            lines[opener + 1..end].iter().find(|(_, line)| resumes(line)).or(lines.get(end));
        let run = fence(line).map_or("```", |(run, _)| run);
        insertions.push(match resumed {
            Some((offset, _)) => (*offset, format!("{run}\n").into()),
            None => (text.as_str().len(), format!("\n{run}\n").into()),
        });
    }
    insertions
}

/// For each fence that lacks its closer, its line and the line that it cannot reach past.
fn unclosed_fences(lines: &[(usize, &str)]) -> Vec<(usize, usize)> {
    let mut unclosed = Vec::new();
    let mut open: Option<(usize, &str)> = None;
    // With bare fences only, a missing closer turns all later blocks inside out.
    let mut first_inside_out = None;
    let mut holds_changelog = false;
    for (at, &(_, line)) in lines.iter().enumerate() {
        let fence = fence(line).filter(|_| !line.starts_with("    "));
        match (open, fence) {
            (None, Some((run, _))) if !line.starts_with("  ") => {
                (open, holds_changelog) = (Some((at, run)), false);
            }
            (Some((opener, outer)), Some((run, ""))) if run.starts_with(outer) => {
                first_inside_out = first_inside_out.or(holds_changelog.then_some((opener, at)));
                open = None;
            }
            (Some((opener, outer)), Some((run, _))) if run == outer && holds_changelog => {
                unclosed.push((opener, at));
                (open, holds_changelog) = (Some((at, run)), false);
            }
            _ => holds_changelog |= resumes(line),
        }
    }
    unclosed.extend(open.map(|(opener, _)| first_inside_out.unwrap_or((opener, lines.len()))));
    unclosed
}

/// A fence in a list item ends with the item, so it needs no repair.
fn warn_of_fences_in_items(text: &Text, parsed: &Parsed, warnings: &mut Vec<Diagnostic>) {
    for (event, span) in &parsed.events {
        let is_fence = matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))));
        if is_fence && !is_closed(&text.as_str()[span.clone()]) {
            warnings.push(unclosed_fence(text.line(span.start)));
        }
    }
}

fn unclosed_fence(line: usize) -> Diagnostic {
    let remedy = "end the code with a line of the same backticks or tildes";
    Diagnostic::new(Code::UnclosedFence, "this code fence is never closed", remedy).at_line(line)
}
