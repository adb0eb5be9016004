//! The markup of Elastic's docs-builder: `## Title [its-own-id]`, and `% ` before a comment.

use pulldown_cmark::{Event, Tag};

use super::anchors;
use crate::{format::Edit, markdown::Spanned};

/// Only a file whose title has such an id is of that tool. Elsewhere the brackets are text.
pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    let headings = events.iter().filter(|(it, _)| matches!(it, Event::Start(Tag::Heading { .. })));
    let mut ids = headings.map(|(_, span)| {
        let heading = text[span.clone()].trim_end();
        let (title, id) = heading.strip_suffix(']')?.rsplit_once(" [")?;
        let is_id = id.starts_with(|c: char| c.is_ascii_lowercase())
            && id.contains(['-', '_'])
            && anchors::is_id(id)
            && !title.ends_with('#');
        let span = span.start + title.len() + 1..span.start + heading.len();
        is_id.then(|| (title, anchors::in_place_of(span, id)))
    });
    let is_title = |(title, _): &(&str, Edit)| !title.contains(|c: char| c.is_ascii_digit());
    let Some(first) = ids.next().flatten().filter(is_title) else { return Vec::new() };
    let comments = events.iter().filter(|(event, span)| {
        *event == Event::Start(Tag::Paragraph)
            && text[span.clone()].lines().all(|line| line.starts_with('%'))
    });
    let blanks = comments.map(|(_, span)| Edit {
        span: span.clone(),
        text: "\n".repeat(text[span.clone()].matches('\n').count()).into(),
    });
    [first].into_iter().chain(ids.flatten()).map(|(_, edit)| edit).chain(blanks).collect()
}
