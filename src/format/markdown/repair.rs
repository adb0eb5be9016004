//! Repairs what would make CommonMark swallow or misread the text after it.
//!
//! A repair changes only markup, and line numbers stay those of the file as saved. A sound file is
//! parsed once.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::{
    admonitions, anchors, changesets, code_links, docs_builder, fences, headings, html_headings,
    html_lists, marks, pandoc, paradox, release_lines, spaced_links, stars, updates, yard,
};
use crate::{
    diagnostic::{Code, Diagnostic},
    format::{Edit, SourceText},
    markdown::{self, Spanned},
};

pub fn repairs(text: &SourceText, events: &[Spanned], warnings: &mut Vec<Diagnostic>) -> Vec<Edit> {
    let mut insertions = Vec::new();
    if text.as_str().contains("<<<<<<< ") {
        insertions = merge_markers(text, warnings);
    }
    if insertions.is_empty() && updates::are_in(text.as_str()) {
        insertions = updates::respell(text.as_str());
    }
    if insertions.is_empty() {
        insertions = html_headings::respell(text.as_str(), events);
    }
    let swallows =
        |(block, in_item): (&Spanned, bool)| !in_item && fences::swallows(text.as_str(), block);
    if insertions.is_empty() && outer_blocks(events).any(swallows) {
        insertions = fences::close(text, warnings);
    }
    if !insertions.is_empty() {
        return insertions;
    }
    let mut is_heading = false;
    for ((event, span), in_item) in outer_blocks(events) {
        let block = text.as_str()[span.clone()].trim_start();
        let follows_heading = std::mem::replace(&mut is_heading, headings::is_one(event, block));
        let start = span.end - block.len();
        match event {
            Event::Start(Tag::HtmlBlock) if in_item && names_an_element(block) => {
                insertions.push(Edit::insert(start, "\\"));
            }
            Event::Start(Tag::HtmlBlock) if !in_item && block.starts_with("<ul>") => {
                insertions.extend(html_lists::respell(start, block));
                free_headings(start, block, &mut insertions);
            }
            Event::Start(Tag::HtmlBlock) => {
                escape_html_block(text, start, block, &mut insertions, warnings);
                free_headings(start, block, &mut insertions);
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))
                if follows_heading && is_list(block) =>
            {
                unindent(text.as_str(), span, &mut insertions);
            }
            Event::Start(Tag::Paragraph) if !in_item => {
                let releases = release_lines::respell(start, block);
                if releases.is_empty() {
                    insertions.extend(headings::opening(start, block));
                    mend_bullets(start, block, &mut insertions);
                }
                insertions.extend(releases);
            }
            _ => {}
        }
    }
    insertions.extend(events.windows(2).filter_map(|two| escape_definition(text.as_str(), two)));
    if text.as_str().contains("] (http") {
        insertions.extend(close_links(text.as_str(), events));
    }
    for respell in [
        admonitions::respell,
        anchors::respell,
        changesets::respell,
        code_links::respell,
        docs_builder::respell,
        headings::respell,
        marks::respell,
        pandoc::respell,
        paradox::respell,
        spaced_links::respell,
        stars::respell,
        yard::respell,
    ] {
        insertions.extend(respell(text.as_str(), events));
    }
    insertions
}

/// GitHub once took `[the lid] (https://…)` for a link.
fn close_links(text: &str, events: &[Spanned]) -> Vec<Edit> {
    let blocks = events.chunk_by(|(one, _), (next, _)| {
        matches!((one, next), (Event::Text(_) | Event::Start(Tag::CodeBlock(_)), Event::Text(_)))
    });
    let words = blocks.filter(|run| matches!(run[0].0, Event::Text(_)));
    let gaps = words.flat_map(|run| {
        let (start, end) = (run[0].1.start, run[run.len() - 1].1.end);
        text[start..end].match_indices("] (http").map(move |(at, _)| start + at + 1)
    });
    gaps.map(|at| Edit { span: at..at + 1, text: "".into() }).collect()
}

/// A note like `- [lid]: Mended` is by accident the definition of a link, which leaves it blank.
fn escape_definition(text: &str, two: &[Spanned]) -> Option<Edit> {
    let [(Event::Start(Tag::Item), span), (Event::End(_), _)] = two else { return None };
    let (label, destination) = text[span.clone()].split_once("]: ")?;
    let is_word = !destination.split_whitespace().next()?.contains(['/', '#']);
    is_word.then(|| Edit::insert(span.start + label.len() + 1, "\\"))
}

/// Makes a list of a paragraph whose lines start with a sign such as `•`, or with a `-` or `*` that
/// lacks its space.
fn mend_bullets(start: usize, block: &str, edits: &mut Vec<Edit>) {
    let bullet = |line: &str| {
        let dash = line.strip_prefix(['-', '*']).filter(|rest| {
            rest.starts_with(char::is_alphabetic)
                && !(line.starts_with('*') && rest.contains('*'))
                && rest.split(' ').next().is_some_and(|word| word.len() > 2)
        });
        let words = dash.or(line.strip_prefix(['•', '·', '–', '—', '→', '●', '▪']))?;
        Some(line.len() - words.trim_start_matches(' ').len())
    };
    let bullets = || block.lines().filter_map(bullet).count();
    if block.lines().next().and_then(bullet).is_some() && (block.starts_with('•') || bullets() > 1)
    {
        let mut offset = start;
        for line in block.split_inclusive('\n') {
            edits.extend(
                bullet(line)
                    .map(|length| Edit { span: offset..offset + length, text: "- ".into() }),
            );
            offset += line.len();
        }
    }
}

/// Whether indented code is a list of notes, as in a file that was once plain text. After `-` it
/// takes a sentence, since YAML has lists too, and programs have options.
fn is_list(block: &str) -> bool {
    let line = block.lines().next().unwrap_or_default();
    let Some((bullet, words)) = line.split_once(' ') else { return false };
    let words = words.trim_start();
    matches!(bullet, "*" | "1.")
        || (bullet.starts_with('-')
            && bullet[1..].starts_with(char::is_alphabetic)
            && words.split(' ').count() > 4)
        || (bullet == "-" && words.starts_with(char::is_uppercase) && words.contains(' '))
}

fn unindent(text: &str, block: &Range<usize>, edits: &mut Vec<Edit>) {
    let mut offset = text[..block.start].rfind('\n').map_or(0, |end| end + 1);
    for line in text[offset..block.end].split_inclusive('\n') {
        let indent = ["    ", "\t"].iter().find(|indent| line.starts_with(**indent));
        edits.extend(
            indent.map(|indent| Edit { span: offset..offset + indent.len(), text: "".into() }),
        );
        offset += line.len();
    }
}

/// Whether a note starts by naming an element, as in "<h1> is now smaller", and never ends it.
fn names_an_element(block: &str) -> bool {
    let Some((tag, words)) = block.split_once("> ") else { return false };
    let name = tag.trim_start_matches('<');
    name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && words.starts_with(char::is_alphanumeric)
        && !words.contains("</")
}

/// Frees the headings that lack a blank line below a line of tags, such as `<br/>`.
fn free_headings(start: usize, block: &str, edits: &mut Vec<Edit>) {
    let is_verbatim = ["<!--", "<pre", "<script", "<style"].iter().any(|it| block.contains(it));
    let lines = block.match_indices("\n#").map(|(at, _)| at + 1).filter(|_| !is_verbatim);
    let headings = lines.filter(|&at| {
        block[..at].trim_end().ends_with('>')
            && block[at..].trim_start_matches('#').starts_with(' ')
    });
    edits.extend(headings.map(|at| Edit::insert(start + at, "\n")));
}

/// The start of each top-level block, and with `true` of what each top-level item starts with.
fn outer_blocks<'e, 'a>(
    events: &'e [Spanned<'a>],
) -> impl Iterator<Item = (&'e Spanned<'a>, bool)> {
    let mut depth = 0;
    events.windows(2).filter_map(move |pair| {
        match pair[0].0 {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        match (depth, &pair[0].0) {
            (1, Event::Start(_)) => Some((&pair[0], false)),
            (2, Event::Start(Tag::Item)) => Some((&pair[1], true)),
            _ => None,
        }
    })
}

/// Escapes a `<` that would turn the lines below it into HTML by accident: a placeholder such as
/// `<name>` at the start of a line, or a `<!--` or `<pre>` that is never closed.
fn escape_html_block(
    text: &SourceText,
    start: usize,
    block: &str,
    insertions: &mut Vec<Edit>,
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
            insertions.push(Edit::insert(offset, "\\"));
        }
        offset += line.len();
    }
}

fn merge_markers(text: &SourceText, warnings: &mut Vec<Diagnostic>) -> Vec<Edit> {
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
            insertions
                .extend([Edit::insert(offset, "\n\\"), Edit::insert(offset + line.len(), "\n")]);
        }
    }
    insertions
}
