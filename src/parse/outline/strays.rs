//! Lines among the releases that look like one, but are not written like the others.

use rustc_hash::FxHashSet;

use super::{
    certain_release, order,
    starts::{LINE_LEVEL, Outline, Start},
};
use crate::{
    diagnostic::{Code, Diagnostic},
    markdown::{self, Style},
    parse::{date, piece::Piece, reader::Reader, release_heading},
    version::Version,
};

/// A stray names a version that the file lacks, where that version belongs. If it is a line that
/// says nothing else, as `**1.1.0**` between `## 1.2.0` and `## 1.0.0`, it becomes a release.
pub fn adopt_or_warn(pieces: &[Piece], outline: &mut Outline, reader: &mut Reader) {
    let versioned: Vec<&Start> = outline.starts.iter().filter(|s| s.version().is_some()).collect();
    let versions = || versioned.iter().filter_map(|start| start.version());
    let known: FxHashSet<&[u64]> = versions().map(without_zeros).collect();
    let is_oldest_first = order::is_oldest_first(versions());
    let taken: FxHashSet<usize> =
        outline.starts.iter().map(|s| s.at).chain(outline.asides.iter().copied()).collect();

    let mut adopted = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        let Some(text) = line_text(piece).filter(|_| !taken.contains(&at)) else { continue };
        let next = versioned.partition_point(|start| start.at < at);
        let (above, below) =
            (next.checked_sub(1).map(|at| versioned[at]), versioned.get(next).copied());
        let Some(neighbour) = above.or(below).filter(|_| above.is_some() || at > 0) else {
            continue;
        };
        let (newer, older) = if is_oldest_first { (below, above) } else { (above, below) };
        let belongs_here = |version: &Version| {
            newer.and_then(Start::version).is_none_or(|newer| version < newer)
                && older.and_then(Start::version).is_none_or(|older| version > older)
        };
        let level = piece.heading_level().unwrap_or(LINE_LEVEL);
        let is_at_their_level = level <= neighbour.level && level < LINE_LEVEL;
        let leads_list =
            pieces[at + 1..].iter().take(3).any(|next| next.is_item() && !next.is_only_links());
        let is_stray = match release_heading::leading_version(&text) {
            Some(version) if known.contains(without_zeros(&version)) => false,
            Some(version) if belongs_here(&version) => match certain_release(&text) {
                Some(heading) if piece.is_short_line() && leads_list && heading.name.is_empty() => {
                    adopted.push(Start::new(heading, level, at, pieces));
                    false
                }
                Some(_) => leads_list || piece.is_html(),
                None => {
                    is_at_their_level
                        && release_heading::recognise(&text).is_none_or(|h| h.name.is_empty())
                        && leads_list
                }
            },
            _ => is_at_their_level && above.is_some() && leads_list && is_mistyped_or_dated(&text),
        };
        if is_stray {
            let message = format!("`{text}` looks like a release, but is not read as one");
            let remedy = format!(
                "write it like the heading on line {}, with a whole version; or reword it",
                reader.line(&pieces[neighbour.at])
            );
            let warning = Diagnostic::new(Code::UnreadHeading, message, remedy);
            reader.warnings.push(warning.at_line(reader.line(piece)));
        }
    }
    if !adopted.is_empty() {
        outline.starts.append(&mut adopted);
        outline.starts.sort_by_key(|start| start.at);
    }
}

/// The words of a heading or short line that has a digit, in Markdown or in HTML.
fn line_text(piece: &Piece) -> Option<String> {
    let text = if piece.heading_level().is_some() || (piece.is_short_line() && piece.indent == 0) {
        piece.text()
    } else if piece.is_html() && piece.span.len() < 300 {
        markdown::render(piece.events, Style::Prose).text
    } else {
        return None;
    };
    (text.contains(|c: char| c.is_ascii_digit()) && !text.contains('\n')).then_some(text)
}

/// `1.2` and `1.2.0` are one version.
fn without_zeros(version: &Version) -> &[u64] {
    let numbers = version.numbers();
    &numbers[..numbers.iter().rposition(|&number| number > 0).map_or(0, |last| last + 1)]
}

/// Whether a heading starts with what is almost a version (`1.O.2`, `1,2,0`, `0.x`), or with a date.
fn is_mistyped_or_dated(text: &str) -> bool {
    let first = text
        .trim_start_matches("Version ")
        .trim_start_matches(['[', 'v'])
        .split([' ', ']'])
        .next()
        .unwrap_or_default();
    let rest = first.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_mistyped = rest.len() < first.len()
        && rest.len() > 1
        && rest.starts_with(['.', ','])
        && Version::parse(first).is_none_or(|v| v.numbers().len() == 1);
    is_mistyped || date::find_all(text).first().is_some_and(|found| found.span.start <= 1)
}
