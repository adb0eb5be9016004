//! The boxes of docs tools, `:::warning` and `!!! note "Title"`, respelt as GitHub's alerts.

use std::sync::LazyLock;

use pulldown_cmark::{BlockQuoteKind, Event, Tag};
use regex::Regex;

use crate::{
    format::{Edit, rst},
    markdown::Spanned,
};

/// How far the end of a box is looked for, which keeps the search linear.
const MOST_LINES: usize = 100;

static OPENER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^(:{3,}|!!!) ?\{?([a-z]+)\}?[ \["]*(.*?)[ \]"]*$"#).expect("the pattern is valid")
});

pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    let paragraphs = events.iter().filter(|(event, _)| *event == Event::Start(Tag::Paragraph));
    let starts = paragraphs.map(|(_, span)| span.start);
    let openers = starts.filter(|&start| {
        text[start..].starts_with([':', '!']) && (start == 0 || text[..start].ends_with('\n'))
    });
    openers.filter_map(|start| as_alert(text, start)).flatten().collect()
}

/// A box that holds a list may hold notes, so it only loses its marks.
fn as_alert(text: &str, start: usize) -> Option<Vec<Edit>> {
    let lines = text[start..].split('\n').take(MOST_LINES);
    let mut lines = lines
        .scan(start, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)));
    let (_, opener) = lines.next()?;
    let (_, [fence, name, title]) = OPENER.captures(opener)?.extract();
    let kind = rst::alert(name).or((name == "info").then_some(BlockQuoteKind::Note))?;
    let mut body: Vec<(usize, &str)> = lines.collect();
    let mut edits = Vec::new();
    if fence == "!!!" {
        body.truncate(
            body.iter().take_while(|(_, it)| it.is_empty() || it.starts_with("    ")).count(),
        );
        body.truncate(body.iter().rposition(|(_, line)| !line.trim().is_empty())? + 1);
    } else {
        let end = body.iter().position(|(_, line)| line.trim_end() == fence)?;
        let (offset, closer) = body[end];
        edits.push(Edit { span: offset..offset + closer.len(), text: "".into() });
        body.truncate(end);
    }
    let indent = |line: &str| if fence == "!!!" && !line.is_empty() { 4 } else { 0 };
    let has_list = body
        .iter()
        .any(|(_, line)| ["- ", "* "].iter().any(|it| line[indent(line)..].starts_with(it)));
    let heading = match (has_list, title) {
        (true, "") => format!("**{kind:?}**\n"),
        (true, _) => format!("**{title}**\n"),
        (false, "") => format!("> [!{kind:?}]"),
        (false, _) => format!("> [!{kind:?}]\n> **{title}**\n>"),
    };
    edits.push(Edit { span: start..start + opener.len(), text: heading.into() });
    let margin = if has_list { "" } else { "> " };
    edits.extend(
        body.iter().map(|&(at, line)| Edit { span: at..at + indent(line), text: margin.into() }),
    );
    Some(edits)
}
