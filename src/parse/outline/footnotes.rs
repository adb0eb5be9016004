//! Brings each footnote to the releases that refer to it. On GitHub they share one page with it.

use pulldown_cmark::{Event, Tag};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    model::{Block, Release, Section},
    parse::{piece::Piece, reader::Reader},
};

/// Repeated footnotes may add this many times the file's size, which keeps the site's size linear.
const MOST_GROWTH: usize = 4;

pub struct Footnotes<'p, 'a> {
    /// By label, the definitions that some release refers to, and whether each has been shown.
    definitions: FxHashMap<String, (&'p Piece<'a>, bool)>,
    spare_bytes: usize,
}

impl<'p, 'a> Footnotes<'p, 'a> {
    /// `bodies` are the pieces of all releases.
    pub fn of(
        pieces: &'p [Piece<'a>],
        bodies: impl Iterator<Item = &'p Piece<'a>>,
        text: &str,
    ) -> Self {
        let mut definitions = FxHashMap::default();
        for (label, piece) in pieces.iter().filter_map(|piece| Some((defined(piece)?, piece))) {
            definitions.entry(label).or_insert((piece, false));
        }
        if !definitions.is_empty() {
            let used: FxHashSet<String> = bodies.flat_map(references).collect();
            definitions.retain(|label, _| used.contains(label));
        }
        Self { definitions, spare_bytes: text.len() * MOST_GROWTH }
    }

    /// Whether a piece is a definition that is shown with its references, and not where it stands.
    pub fn has_moved(&self, piece: &Piece) -> bool {
        let moved = defined(piece).and_then(|label| self.definitions.get(&label));
        moved.is_some_and(|(moved, _)| moved.span == piece.span)
    }

    pub fn add_to(&mut self, release: &mut Release, body: &[Piece], reader: &Reader) {
        if self.definitions.is_empty() {
            return;
        }
        let (mut seen, mut blocks) = (FxHashSet::default(), Vec::new());
        for label in body.iter().flat_map(references).filter(|label| seen.insert(label.clone())) {
            let Some((piece, is_shown)) = self.definitions.get_mut(&label) else { continue };
            if std::mem::replace(is_shown, true) {
                let Some(left) = self.spare_bytes.checked_sub(piece.span.len()) else { continue };
                self.spare_bytes = left;
            }
            blocks.extend(reader.prose(std::slice::from_ref(piece)).map(Block::Prose));
        }
        if !blocks.is_empty() {
            release.sections.push(Section { blocks, ..Section::default() });
        }
    }
}

fn defined(piece: &Piece) -> Option<String> {
    let Event::Start(Tag::FootnoteDefinition(label)) = &piece.events[0].0 else { return None };
    Some(label.to_lowercase())
}

/// The labels that a piece refers to, unless it is a footnote itself.
fn references(piece: &Piece) -> Vec<String> {
    let events = if defined(piece).is_some() { &[] } else { piece.events };
    let labels = events.iter().filter_map(|(event, _)| match event {
        Event::FootnoteReference(label) => Some(label.to_lowercase()),
        _ => None,
    });
    labels.collect()
}
