//! An ordinary Markdown page.

use super::{anchors::Anchors, front_matter::FrontMatter, piece::Piece, reader::Reader};
use crate::model::{Block, Page, Section};

pub fn read(pieces: &[Piece], front_matter: &FrontMatter, reader: &Reader) -> Page {
    let mut title = front_matter.title.clone();
    let mut pieces = pieces;
    if let [first, rest @ ..] = pieces
        && first.is_title()
        && title.as_ref().is_none_or(|title| *title == first.text())
    {
        (title, pieces) = (Some(first.text()), rest);
    }

    let mut anchors = Anchors::default();
    let mut open_levels: Vec<usize> = Vec::new();
    let sections = pieces.chunk_by(|_, next| next.heading_level().is_none()).map(|run| {
        let heading = run[0].heading_level().map(|level| {
            open_levels.retain(|&open| open < level);
            open_levels.push(level);
            anchors.heading(run[0].inner(), open_levels.len() - 1)
        });
        let prose = reader.prose(&run[usize::from(heading.is_some())..]);
        Section {
            heading,
            blocks: prose.map(Block::Prose).into_iter().collect(),
            ..Section::default()
        }
    });
    Page {
        title,
        description: front_matter.description.clone(),
        weight: front_matter.weight,
        sections: sections.collect(),
    }
}
