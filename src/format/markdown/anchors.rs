//! How docs tools name a place, `## Title {#id}` and `(id)=`, and ask for a table of contents.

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
        id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)).then_some(())?;
        let end = span.start + block().len();
        let anchor = if id.is_empty() { String::new() } else { format!("<a id=\"{id}\"></a>") };
        Some(Edit { span: end - mark.len()..end, text: anchor.into() })
    };
    events.iter().filter_map(respell).collect()
}
