//! Releases that are items of a list.

use super::{certain_release, start::Outline};
use crate::{
    markdown,
    parse::{
        piece::{self, Piece},
        release_heading::ReleaseHeading,
    },
};

/// A file that took to headings later may still have its oldest releases as bullets, below them.
pub fn with_oldest_unfolded<'a>(
    pieces: &[Piece<'a>],
    outline: &Outline,
    text: &str,
) -> Option<Vec<Piece<'a>>> {
    let last = outline.starts.last()?;
    let is_older = |heading: &ReleaseHeading| {
        heading.name.is_empty()
            && heading.version.is_some()
            && heading.version.as_ref() < last.version()
    };
    let (newer, rest) = pieces.split_at(last.at);
    let unfolded = unfolded(rest, text, is_older);
    let lines = |pieces: &[Piece]| pieces.iter().filter(|piece| !piece.is_item()).count();
    (unfolded.len() > rest.len() + 1 || lines(&unfolded) > lines(rest) + 1)
        .then(|| [newer, &unfolded].concat())
}

/// Turns each bullet like `- 1.2.0` that has nested notes into a line with those notes below it.
/// With a date or the word "release", the bullet may also have its notes beside it.
pub fn unfolded<'a>(
    pieces: &[Piece<'a>],
    text: &str,
    is_wanted: impl Fn(&ReleaseHeading) -> bool,
) -> Vec<Piece<'a>> {
    let unfold = |piece: &Piece<'a>| {
        let alone = (piece.is_item() && piece.span.len() < 60).then(|| (piece.inner(), &[][..]));
        let parts = piece.paragraph_and_rest().or_else(|| piece.label_and_rest());
        let (label, rest) = parts.or(alone).filter(|_| !piece.is_only_links())?;
        certain_release(&markdown::plain_text(label)).filter(&is_wanted).filter(|heading| {
            !rest.is_empty()
                || (heading.date.is_some() && !heading.title.contains(' '))
                || (heading.wording == "release" && heading.title.split(' ').count() == 2)
        })?;
        let line = Piece { events: label, span: label[0].1.clone(), indent: 0, list: None };
        Some([vec![line], piece::split(rest, text)].concat())
    };
    pieces.iter().flat_map(|piece| unfold(piece).unwrap_or_else(|| vec![piece.clone()])).collect()
}
