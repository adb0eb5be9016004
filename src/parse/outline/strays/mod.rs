//! Lines among the releases that look like one, but are not written like the others.

mod buried;
mod named;
mod place;
mod unnamed;

use rustc_hash::FxHashSet;

use self::place::{Known, Place};
use super::{
    date_line, order,
    start::{LINE_LEVEL, Outline, Start},
};
use crate::{
    diagnostic::{Code, Diagnostic},
    markdown::{self, Style},
    parse::{date, piece::Piece, reader::Reader, release_heading::ReleaseHeading},
};

enum Stray {
    Release(Box<ReleaseHeading>),
    Unclear,
}

/// A stray names a version that the file lacks, where that version belongs. It becomes a release
/// if it says nothing else, as `**1.1.0**` between `## 1.2.0` and `## 1.0.0`, or if it is a heading
/// of the releases' own level.
pub fn adopt_or_warn(pieces: &[Piece], outline: &mut Outline, reader: &mut Reader) {
    let versioned: Vec<&Start> = outline.starts.iter().filter(|s| s.version().is_some()).collect();
    let versions = || versioned.iter().filter_map(|start| start.version());
    let known = Known::of(versions());
    let is_oldest_first = order::is_oldest_first(versions());
    let taken: FxHashSet<usize> = outline.starts.iter().flat_map(Start::own_pieces).collect();
    let mut lacks_draft = !is_oldest_first && versioned.len() == outline.starts.len();

    let (mut adopted, mut predecessor): (Vec<Start>, _) = (Vec::new(), None);
    for (at, piece) in pieces.iter().enumerate().filter(|(at, _)| !taken.contains(at)) {
        let next = versioned.partition_point(|start| start.at < at);
        let (above, below) =
            (next.checked_sub(1).map(|at| versioned[at]), versioned.get(next).copied());
        let Some(neighbour) = above.or(below) else { return };
        let (newer, older) = if is_oldest_first { (below, above) } else { (above, below) };
        let days = older
            .zip(newer)
            .and_then(|(older, newer)| older.heading.day().zip(newer.heading.day()));
        let (newer, older) = (newer.and_then(Start::version), older.and_then(Start::version));
        let last = adopted.last().filter(|last| last.at > neighbour.at).unwrap_or(neighbour);
        let line_above =
            Some(last).filter(|it| it.level == LINE_LEVEL && it.at + 2 < at && below.is_none());
        let place = Place {
            newer,
            older,
            days,
            neighbour,
            level_below: below.map(|it| it.level),
            is_above_all: above.is_none(),
            line_above,
            known: &known,
        };

        let dates_next = || {
            below.is_some_and(|next| next.at == at + 1) && date_line::day_heading(piece).is_some()
        };
        let is_aside = || outline.asides.binary_search(&at).is_ok() || dates_next();
        let stray = line_text(piece).filter(|_| !is_aside()).and_then(|text| {
            let draft = lacks_draft.then(|| place.draft(&pieces[at..], &text)).flatten();
            lacks_draft &= draft.is_none();
            // The file's title, or a link below a heading, as to the diff from the last release.
            let is_title = at == 0
                && !(piece.is_paragraph() && date::has_year(&text))
                && piece.heading_level().unwrap_or(LINE_LEVEL) != neighbour.level
                || at == neighbour.at + 1 && piece.is_paragraph() && piece.is_only_links();
            let since = || place.since(&pieces[at..], &text, &mut predecessor);
            let stray = || place.stray(&pieces[at..], &text).filter(|_| !is_title);
            Some((draft.or_else(since).or_else(stray)?, text))
        });
        let unclear = match stray {
            Some((Stray::Release(mut heading), _)) => {
                let above =
                    at.checked_sub(1).filter(|above| !taken.contains(above) && !heading.draft);
                heading.date = heading.date.or_else(|| date_line::day_alone(&pieces[above?]));
                let level = piece.heading_level().unwrap_or(LINE_LEVEL);
                adopted.push(Start::new(*heading, level, at, pieces));
                None
            }
            Some((Stray::Unclear, text)) => Some((reader.line(piece), text)),
            None => buried::line(&place, piece, reader),
        };
        if let Some((line, text)) = unclear {
            let message = format!("`{text}` looks like a release, but is not read as one");
            let remedy = format!(
                "write it like the heading on line {}, with a whole version; or reword it",
                reader.line(&pieces[neighbour.at])
            );
            reader
                .warnings
                .push(Diagnostic::new(Code::UnreadHeading, message, remedy).at_line(line));
        }
    }
    if !adopted.is_empty() {
        outline.starts.append(&mut adopted);
        outline.starts.sort_by_key(|start| start.at);
    }
}

/// Whether a list follows the first piece closely, and in its own section.
fn leads_list(pieces: &[Piece]) -> bool {
    let level = pieces[0].heading_level();
    let is_inside = |next: &&Piece| next.heading_level().is_none_or(|theirs| Some(theirs) > level);
    let mut next = pieces[1..].iter().take(3).take_while(is_inside);
    next.any(|next| next.is_item() && !next.is_only_links())
}

/// The words of a heading or short line, in Markdown or in HTML.
fn line_text(piece: &Piece) -> Option<String> {
    let text = if piece.heading_level().is_some() || (piece.is_short_line() && piece.indent == 0) {
        piece.text()
    } else if piece.is_html() && piece.span.len() < 300 {
        markdown::render(piece.events, Style::Prose).text
    } else {
        return None;
    };
    (!text.contains('\n')).then_some(text)
}
