//! Anchors that are unique on one page.

use rustc_hash::FxHashMap;

use crate::{
    markdown::{self, Style},
    model::Heading,
    url::slug,
};

/// Each anchor given out, and the last number that was tried after it.
#[derive(Default)]
pub struct Anchors(FxHashMap<String, usize>);

impl Anchors {
    /// `wanted`, or if that is taken `wanted-2`, `wanted-3` and so on.
    pub fn claim(&mut self, wanted: String) -> String {
        let mut anchor = wanted.clone();
        while self.0.contains_key(&anchor) {
            let tried = self.0.entry(wanted.clone()).or_insert(1);
            *tried += 1;
            anchor = format!("{wanted}-{tried}");
        }
        self.0.insert(anchor.clone(), 1);
        anchor
    }

    pub fn heading(&mut self, inline: &[markdown::Spanned], depth: usize) -> Heading {
        let markdown::Rendered { html, text } = markdown::render(inline, Style::Prose);
        let wanted = Some(slug(&text)).filter(|slug| !slug.is_empty());
        Heading {
            depth,
            anchor: self.claim(wanted.unwrap_or_else(|| "section".into())),
            source_anchor: markdown::github_anchor(&text),
            text,
            html,
        }
    }
}
