//! Wikis nest an item by doubling its star, and people carry that over.

use pulldown_cmark::Event;

use crate::{format::Edit, markdown::Spanned};

pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    let nest = |(event, span): &Spanned| {
        (*event == Event::SoftBreak && text[..span.end].ends_with('\n')).then_some(())?;
        let words = text[span.end..].strip_prefix("** ")?.lines().next()?;
        (!words.ends_with("**")).then(|| Edit { span: span.end..span.end + 1, text: "  ".into() })
    };
    events.iter().filter_map(nest).collect()
}
