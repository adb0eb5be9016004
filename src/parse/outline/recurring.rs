//! Release headings in words of a file's own, such as "Changes to Kettle in version 1.2".

use indexmap::IndexMap;

use super::start::Outline;
use crate::{
    parse::{piece::Piece, release_heading},
    version::Version,
};

/// So many headings make a habit.
const FEWEST: usize = 3;

/// The wording of the headings that differ only in their versions, have those in order, and stand
/// above all that `outline` took for releases.
pub fn wording(pieces: &[Piece], outline: &Outline) -> Option<String> {
    let highest =
        outline.starts.iter().filter(|it| it.version().is_some()).map(|it| it.level).min();
    let is_above = |piece: &&Piece| {
        piece.heading_level().is_some_and(|level| highest.is_none_or(|highest| level < highest))
    };
    let mut by_wording: IndexMap<String, Vec<Version>> = IndexMap::new();
    for piece in pieces.iter().filter(is_above) {
        if let Some(heading) = release_heading::labelled(&piece.text()) {
            by_wording.entry(heading.wording).or_default().extend(heading.version);
        }
    }
    habit(by_wording)
}

/// The name in lines such as `kettle-1.2.0`, which say nothing else and have their versions in order.
pub fn name_in_lines(pieces: &[Piece]) -> Option<String> {
    let mut by_name: IndexMap<String, Vec<Version>> = IndexMap::new();
    for piece in pieces.iter().filter(|piece| piece.is_short_line() && piece.indent == 0) {
        let heading = release_heading::recognise(&piece.text());
        if let Some(heading) = heading.filter(|it| !it.name.is_empty() && !it.has_codename) {
            by_name.entry(heading.name).or_default().extend(heading.version);
        }
    }
    habit(by_name)
}

fn habit(by_wording: IndexMap<String, Vec<Version>>) -> Option<String> {
    let is_habit = |(_, versions): &(String, Vec<Version>)| {
        let is_in_order = versions.is_sorted_by(|above, below| above > below)
            || versions.is_sorted_by(|above, below| above < below);
        versions.len() >= FEWEST && is_in_order
    };
    by_wording.into_iter().find(is_habit).map(|(wording, _)| wording)
}
