//! What a changelog says outside its releases.

use crate::{
    model::{Changelog, Prose},
    parse::{piece::Piece, reader::Reader, topic, trailer},
};

/// Reads the title and introduction that stand before the first release, and gives back the notes
/// among them. The `asides` between releases join the introduction. In an archive or under a
/// series' title, all is introduction: its lists tell of releases that have shipped. So is what
/// stands under a higher heading than the releases have, or under "Upgrade notes" beside them.
pub fn read<'p, 'a>(
    pieces: &'p [Piece<'a>],
    asides: impl Iterator<Item = &'p [Piece<'a>]>,
    is_of_the_past: bool,
    release_level: Option<usize>,
    reader: &mut Reader,
) -> (Changelog, &'p [Piece<'a>]) {
    let starts_notes = |piece: &Piece| match piece.heading_level() {
        Some(level) => Some(level) >= release_level && topic::names_a_kind(&piece.text(), reader),
        None => piece.is_item() && trailer::has_complete(piece.events),
    };
    // Nothing introduces a list that opens the file.
    let opens_file = pieces
        .first()
        .is_some_and(|it| it.is_item() && !it.is_contents_entry() && reader.line(it) == 1);
    let last_item = pieces.iter().rposition(|piece| piece.is_item() && !piece.is_contents_entry());
    let is_guide = |piece: &Piece| {
        piece.heading_level().is_some_and(|level| Some(level) == release_level)
            && piece.text().to_lowercase().starts_with("upgrad")
    };
    let last_chapter = pieces
        .iter()
        .rfind(|it| it.heading_level().is_some() && it.heading_level() <= release_level);
    let notes_at = last_item
        .filter(|_| !is_of_the_past && !last_chapter.is_some_and(is_guide))
        .and_then(|last| pieces[..=last].iter().position(|it| opens_file || starts_notes(it)));
    let (introduction, notes) = pieces.split_at(notes_at.unwrap_or(pieces.len()));

    let title_at = introduction.iter().position(|piece| piece.heading_level().is_some());
    let shown = introduction
        .iter()
        .enumerate()
        .filter(|&(at, piece)| Some(at) != title_at && !piece.is_contents_entry());
    let shown: Vec<Piece> = shown.map(|(_, piece)| piece.clone()).collect();
    // A heading with nothing under it only groups releases, as the site does itself.
    let parts = [&shown[..]]
        .into_iter()
        .chain(asides.filter(|aside| aside.len() > 1).map(|aside| aside as &[Piece]));
    let preamble = parts.filter_map(|part| reader.prose(part)).reduce(Prose::followed_by);
    let title = title_at.map(|at| introduction[at].text());
    (Changelog { title, preamble, ..Changelog::default() }, notes)
}
