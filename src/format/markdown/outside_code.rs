//! Finds a docs tool's markup where it counts: not in code or in HTML.

use pulldown_cmark::{Event, Tag};
use regex::{Captures, Regex};

use crate::{format::Edit, markdown::Spanned};

/// Edits that put what `respell` gives in the place of each match.
pub fn replace(
    pattern: &Regex,
    text: &str,
    events: &[Spanned],
    respell: impl Fn(&Captures) -> String,
) -> Vec<Edit> {
    let is_verbatim = |(event, _): &&Spanned| {
        matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock))
    };
    let mut verbatim = events.iter().filter(is_verbatim).map(|(_, span)| span).peekable();
    let edit = |found: Captures| {
        let span = found.get_match().range();
        while verbatim.next_if(|code| code.end <= span.start).is_some() {}
        let is_outside = verbatim.peek().is_none_or(|code| code.start >= span.start);
        is_outside.then(|| Edit { span, text: respell(&found).into() })
    };
    pattern.captures_iter(text).filter_map(edit).collect()
}
