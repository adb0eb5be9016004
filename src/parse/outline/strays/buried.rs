//! Lines inside a list or paragraph that look like a release.

use super::place::Place;
use crate::{
    content::names,
    parse::{date, outline::certain_release, piece::Piece, reader::Reader, release_heading},
};

const LONGEST_DATED_LINE: usize = 120;

/// The number and text of a line that is written as a heading, has a version and a date, or is a
/// bullet with a version for its label.
pub fn line(place: &Place, piece: &Piece, reader: &Reader) -> Option<(usize, String)> {
    let is_text = piece.is_item() || piece.is_paragraph() || piece.is_quote();
    (is_text && !place.is_above_all).then_some(())?;
    let lines = reader.source(piece).lines().zip(0..);
    let mut lines = lines.filter(|(line, _)| line.len() < LONGEST_DATED_LINE);
    lines.find_map(|(line, below)| {
        let is_heading = line.trim_start_matches([' ', '>']).starts_with("## ");
        let text = line.trim_start_matches(|c: char| !c.is_alphanumeric()).trim_end();
        let may_be_label = below == 0 && piece.is_item() && names::starts_as_version(text);
        (is_heading || may_be_label || date::has_year(line)).then_some(())?;
        let version = release_heading::leading_version(text)?;
        let (before, after) = text.split_once(version.as_str())?;
        let says_released = date::find_all(after).first().is_some_and(|date| {
            let (tie, rest) = (&after[..date.span.start], &after[date.span.end..]);
            // A later line may be the middle of a sentence.
            (below == 0 || rest.trim_matches([')', ']', '*', ':']).is_empty())
                && (!tie.contains(char::is_alphanumeric)
                    || tie.len() < 20 && tie.contains("eleased"))
        });
        let is_bare = certain_release(&text[..before.len() + version.as_str().len()]).is_some();
        let fits = place.lacks(&version) && place.is_near(&version);
        let after = after.trim_start_matches(['*', ']']);
        let has_notes =
            after.starts_with(':') || after.is_empty() && piece.label_and_rest().is_some();
        let is_label = may_be_label && has_notes && fits;
        let is_ours = fits || is_bare && !place.known.has(&version);
        (is_label || (is_heading || says_released) && is_ours)
            .then(|| (reader.line(piece) + below, text.to_owned()))
    })
}
