//! Releases that are items of a list.

use super::{certain_release, headings, start::Outline};
use crate::{
    markdown,
    parse::{
        piece::{self, Piece},
        release_heading::{self, ReleaseHeading},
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
    let unfolded = unfolded(rest, text, |label| certain_release(label).filter(is_older));
    let lines = |pieces: &[Piece]| pieces.iter().filter(|piece| !piece.is_item()).count();
    (unfolded.len() > rest.len() + 1 || lines(&unfolded) > lines(rest) + 1)
        .then(|| [newer, &unfolded].concat())
}

/// A log whose bullets are days, with the notes nested in them.
pub fn of_days<'a>(pieces: &[Piece<'a>], text: &str) -> Option<(Vec<Piece<'a>>, Outline)> {
    const FEWEST: usize = 3;
    let day = |label: &str| {
        let label = label.trim_end_matches([':', '：']);
        let is_only_day =
            |it: &ReleaseHeading| it.date.as_ref().is_some_and(|(_, day)| day == label);
        release_heading::recognise_dated(label).filter(is_only_day)
    };
    let unfolded = unfolded(pieces, text, day);
    let outline = headings::find(&unfolded, headings::level_of_any_line, day);
    (unfolded.len() >= pieces.len() + FEWEST).then_some((unfolded, outline))
}

/// Turns each bullet like `- 1.2.0` that has nested notes into a line with those notes below it.
/// With a date or the word "release", the bullet may also have its notes beside it.
pub fn unfolded<'a>(
    pieces: &[Piece<'a>],
    text: &str,
    recognise: impl Fn(&str) -> Option<ReleaseHeading>,
) -> Vec<Piece<'a>> {
    let unfold = |piece: &Piece<'a>| {
        let alone = (piece.is_item() && piece.span.len() < 60).then(|| (piece.inner(), &[][..]));
        let parts = piece.paragraph_and_rest().or_else(|| piece.label_and_rest());
        let (label, rest) = parts.or(alone).filter(|_| !piece.is_only_links())?;
        recognise(&markdown::plain_text(label)).filter(|heading| {
            !rest.is_empty()
                || (heading.date.is_some() && !heading.title.contains(' '))
                || (heading.wording == "release" && heading.title.split(' ').count() == 2)
        })?;
        let line = Piece { events: label, span: label[0].1.clone(), indent: 0, list: None };
        Some([vec![line], piece::split(rest, text)].concat())
    };
    pieces.iter().flat_map(|piece| unfold(piece).unwrap_or_else(|| vec![piece.clone()])).collect()
}
