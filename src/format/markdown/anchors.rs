//! How docs tools name a place, `## Title {#id}` and `(id)=`, and ask for a table of contents.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use crate::{format::Edit, markdown::Spanned};

pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    let respell = |(event, span): &Spanned| {
        let block = || text[span.clone()].trim_end();
        let (mark, id) = match event {
            Event::Start(Tag::Heading { .. }) if block().ends_with('}') => {
                let mark = &block()[block().rfind("{#")?..];
                (mark, &mark[2..mark.len() - 1])
            }
            Event::Start(Tag::Paragraph) if block() == "[TOC]" => (block(), ""),
            Event::Start(Tag::Paragraph) => {
                (block(), block().strip_prefix('(')?.strip_suffix(")=")?)
            }
            _ => return None,
        };
        let end = span.start + block().len();
        is_id(id).then(|| in_place_of(end - mark.len()..end, id))
    };
    events.iter().filter_map(respell).collect()
}

pub fn is_id(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
}

pub fn in_place_of(span: Range<usize>, id: &str) -> Edit {
    let anchor = if id.is_empty() { String::new() } else { format!("<a id=\"{id}\"></a>") };
    Edit { span, text: anchor.into() }
}
