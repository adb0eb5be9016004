//! Items and paragraphs that stand where a note would, but are none.

use std::sync::LazyLock;

use pulldown_cmark::Event;
use regex::Regex;

use super::{piece::Piece, trailer};
use crate::{markdown::Spanned, version::Version};

pub fn is_no_change(piece: &Piece) -> bool {
    says_nothing_changed(piece) || is_image_digest(piece)
}

/// Whether a piece is only the name of a container image, as in `kettle:1.0@sha256:ab12…`.
fn is_image_digest(piece: &Piece) -> bool {
    let is_digest = |(event, _): &Spanned| matches!(event, Event::Text(text) | Event::Code(text) if text.len() > 64 && !text.trim().contains(' ') && text.contains("@sha256:"));
    piece.events.len() < 8
        && piece.events.iter().any(is_digest)
        && piece.text().split(' ').count() <= 2
}

/// What changesets writes when only other packages of the repository changed: "Updated
/// dependencies [a1b2c3d]" with those packages nested, or a bare "kettle-core@1.2.0".
pub fn is_dependency_update(item: &Piece) -> bool {
    let text = item.text();
    let line = text.lines().next().unwrap_or_default();
    match line.strip_prefix("Updated dependencies") {
        Some(rest) => rest.is_empty() || rest.starts_with(" [") || rest == ":",
        None => text.rsplit_once('@').is_some_and(|(name, version)| {
            !name.contains(char::is_whitespace) && Version::parse(version).is_some()
        }),
    }
}

/// Whether a piece only says that nothing changed, or nothing of its section's kind.
fn says_nothing_changed(piece: &Piece) -> bool {
    static NOTHING: LazyLock<Regex> = LazyLock::new(|| {
        let alone = "none|nothing(?: yet| new| has changed)?|n/a|todo|unreleased|not yet released";
        let opening =
            "(?:there are |this release has )?no (?:significant |notable |breaking |additional )?";
        let what = "(?:changes?|deprecations|features were deprecated)(?: yet| in this release)?";
        Regex::new(&format!("^(?:{alone}|{opening}{what})$")).expect("the pattern is valid")
    });
    piece.span.len() < 60
        && NOTHING.is_match(piece.text().to_lowercase().trim_matches(['.', '!', '(', ')']))
}

/// Whether a paragraph only says who made the change in the quote below it, or when.
pub fn is_byline(pieces: &[Piece]) -> bool {
    let [paragraph, quote, ..] = pieces else { return false };
    let is_name = |word: &str| !word.starts_with(char::is_lowercase) || word.len() <= 3;
    paragraph.is_paragraph() && paragraph.span.len() < 100 && quote.is_quote() && {
        let text = paragraph.text();
        !text.ends_with(['.', ':']) && text.split_whitespace().all(is_name)
    }
}

pub fn may_be_note(paragraph: &Piece) -> bool {
    !is_no_change(paragraph)
        && !paragraph.is_only_links()
        && !trailer::is_whole(paragraph.events)
        && !paragraph.text().starts_with("Full Changelog")
}
