//! Anchors: ours, which are unique on one page, and those that a file has on GitHub.

use rustc_hash::FxHashMap;

use super::{piece::Piece, reader::Reader};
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
            line: 0,
            anchor: self.claim(wanted.unwrap_or_else(|| "section".into())),
            source_anchor: markdown::github_anchor(&markdown::plain_text(inline)),
            text,
            html,
        }
    }
}

/// Each anchor that GitHub gives the file, and its line. It numbers repeated headings: `#fixed-1`.
pub fn link_targets(pieces: &[Piece], reader: &Reader) -> Vec<(String, usize)> {
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    let mut targets = Vec::new();
    let has_ids = ["id=", "name="].iter().any(|name| reader.text.as_str().contains(name));
    for (at, piece) in pieces.iter().enumerate() {
        if piece.heading_level().is_some() {
            let anchor = markdown::github_anchor(&piece.text_without_images());
            let earlier = uses.entry(anchor.clone()).and_modify(|uses| *uses += 1).or_insert(0);
            let numbered = if *earlier == 0 { anchor } else { format!("{anchor}-{earlier}") };
            targets.push((numbered, reader.line(piece)));
        }
        for (id, offset) in if has_ids { markdown::html_ids(piece.events) } else { Vec::new() } {
            // `<a id="steps"></a>` on a line of its own names what follows it.
            let is_alone = piece.span.len() < 300 && !piece.is_item() && piece.text().is_empty();
            let next = pieces.get(at + 1).filter(|_| is_alone);
            targets.push((
                id.to_lowercase(),
                reader.text.line(next.map_or(offset, |next| next.span.start)),
            ));
        }
    }
    targets
}
