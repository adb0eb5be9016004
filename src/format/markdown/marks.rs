//! The tags in which cargo-smart-release keeps its own records, such as `<csr-id-a1b2c3d/>`.

use pulldown_cmark::Event;

use crate::{format::Edit, markdown::Spanned};

pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    let remove = |(event, span): &Spanned| {
        let (Event::Html(html) | Event::InlineHtml(html)) = event else { return None };
        html.trim_start_matches([' ', '<', '/']).starts_with("csr-").then_some(())?;
        let end = span.start + text[span.clone()].find('>')?;
        let after = text[end + 1..].trim_start_matches(' ');
        Some(Edit { span: span.start..text.len() - after.len(), text: "".into() })
    };
    events.iter().filter_map(remove).collect()
}
