//! Code fences that are never closed, and so would swallow the text after them.

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use crate::{
    diagnostic::{Code, Diagnostic},
    format::{Edit, SourceText},
    markdown::Spanned,
};

/// Whether an event starts a code block that runs on past its end.
pub fn swallows(text: &str, (event, span): &Spanned) -> bool {
    let block = &text[span.clone()];
    is_fence(event) && (!is_closed(block) || holds_an_opener(block))
}

fn is_fence(event: &Event) -> bool {
    matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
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

/// Whether a code block has a line like "```sh" inside. Then its own closing fence was forgotten,
/// and it ran on to the end of the next code block.
fn holds_an_opener(block: &str) -> bool {
    let mut fences = block.lines().filter_map(fence);
    fences
        .next()
        .is_some_and(|(outer, _)| fences.any(|(run, info)| run == outer && !info.is_empty()))
}

/// Whether a line in a code block looks like the text around it instead: `## 1.2.0` or `- A note`.
pub fn looks_like_prose(line: &str) -> bool {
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

pub fn close(text: &SourceText, warnings: &mut Vec<Diagnostic>) -> Vec<Edit> {
    let lines: Vec<(usize, &str)> = text.lines().collect();
    let mut insertions = Vec::new();
    for (opener, end) in unclosed_fences(&lines) {
        let (offset, line) = lines[opener];
        warnings.push(unclosed_fence(text.line(offset)));
        let resumed = lines[opener + 1..end]
            .iter()
            .find(|(_, line)| looks_like_prose(line))
            .or(lines.get(end));
        let run = fence(line).map_or("```", |(run, _)| run);
        insertions.push(match resumed {
            Some((offset, _)) => Edit::insert(*offset, format!("{run}\n")),
            None => Edit::insert(text.as_str().len(), format!("\n{run}\n")),
        });
    }
    insertions
}

/// For each unclosed fence, its line and the line of the next fence, or the end of the file.
fn unclosed_fences(lines: &[(usize, &str)]) -> Vec<(usize, usize)> {
    let mut unclosed = Vec::new();
    let mut open: Option<(usize, &str)> = None;
    // If no fence names a language, one missing closer swaps code and text in all that follows.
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
            _ => holds_changelog |= looks_like_prose(line),
        }
    }
    unclosed.extend(open.map(|(opener, _)| first_inside_out.unwrap_or((opener, lines.len()))));
    unclosed
}

/// A fence in a list item ends with the item, so it needs no repair.
pub fn warn_of_those_in_items(
    text: &SourceText,
    events: &[Spanned],
    warnings: &mut Vec<Diagnostic>,
) {
    for (event, span) in events {
        if is_fence(event) && !is_closed(&text.as_str()[span.clone()]) {
            warnings.push(unclosed_fence(text.line(span.start)));
        }
    }
}

fn unclosed_fence(line: usize) -> Diagnostic {
    let remedy = "end the code with a line of the same backticks or tildes";
    Diagnostic::new(Code::UnclosedFence, "this code fence is never closed", remedy).at_line(line)
}
