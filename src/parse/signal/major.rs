//! Weaker words, which count where breaks are to be expected: in a major release, or in one that
//! says that it has some.

use super::{
    breaks,
    wording::{pattern, sentences, without_prefixes},
};
use crate::{
    model::{Action, Kind, Note},
    version::Version,
};

/// Whether semantic versioning lets a release break things: 2.0.0, 0.3.0 and their pre-releases.
pub fn is_major(version: &Version) -> bool {
    let mut from_first = version.numbers().iter().skip_while(|&&number| number == 0);
    from_first.next().is_some() && from_first.all(|&number| number == 0)
}

fn is_of_product(note: &Note) -> bool {
    let kind = note.inferred_kind.unwrap_or(note.kind);
    !matches!(kind, Kind::Documentation | Kind::FailingTest | Kind::Other | Kind::Deprecation)
        && note.signal != Some(Action::Deprecation)
}

/// Whether a note points to a migration guide, asks something new of its reader, or has a label
/// such as `Important:` on what it changes.
pub fn asks_action(note: &Note) -> bool {
    let lower = note.text.to_ascii_lowercase();
    let is_optional = note.inferred_kind.unwrap_or(note.kind) == Kind::Feature;
    let asks =
        |sentence: &str| breaks::points_to_guide(sentence) || breaks::is_new_demand(sentence);
    is_of_product(note)
        && (!is_optional && sentences(&lower).any(asks)
            || breaks::has_alert(&lower) && alters_use(note))
}

/// Whether a paragraph points to a migration guide, or is one.
pub fn guides(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    breaks::has_migration_step(&lower) || sentences(&lower).any(breaks::points_to_guide)
}

pattern!(REASSURES = r"\b(?:still|no|nothing|not|compatible|drop-in)\b");

/// Whether a paragraph is one sentence like "Old cups still fit."
pub fn reassures(text: &str) -> bool {
    sentences(text).nth(1).is_none() && REASSURES.is_match(text.to_ascii_lowercase().as_bytes())
}

pattern!(
    TAKES_AWAY = r"^renamed?\b|\b(?:is|are|was|were|been)\ (?:now\ )?renamed\b|\brenamed\ (?:to|from)\b
    |\bnow\ requires?\b|^requires?\ .*\d|\b(?:is|are)\ now\ required|\bor\ (?:later|newer|higher|above)\ is\ (?:now\ )?required
    |\b(?:minimum|minimal|lowest)\ .{0,40}(?:version|requirement|\d)|\bmsrv\b"
);

/// Whether a note removes or renames something, or raises a requirement.
fn takes_away(note: &Note) -> bool {
    let lower = note.text.to_ascii_lowercase();
    let says = |sentence: &str| TAKES_AWAY.is_match(without_prefixes(sentence).as_bytes());
    is_of_product(note)
        && (note.kind == Kind::Removal
            || note.signal == Some(Action::Removal)
            || !matches!(note.inferred_kind.unwrap_or(note.kind), Kind::Bug | Kind::Feature)
                && sentences(&lower).any(says))
}

pattern!(
    ALTERS = r"\bno\ longer\b|^(?:changed?|disallow\w*)\b|\b(?:is|are|was|were|been)\ (?:changed|replaced|moved)\b|\bmust\b|\bdefaults?\ (?:to|is\ now)\b|\bnow\ .*\b(?:by\ default|instead)\b
    |\bnow\ (?:\w+ly\ )?(?:return|raise|throw|reject|fail|error|panic|take|expect|default|only)"
);

/// Whether a note takes something away, or makes it act otherwise than before.
pub fn alters_use(note: &Note) -> bool {
    let says = |sentence: &str| {
        ALTERS.is_match(sentence.as_bytes())
            || ALTERS.is_match(without_prefixes(sentence).as_bytes())
    };
    takes_away(note)
        || is_of_product(note)
            && !matches!(note.inferred_kind.unwrap_or(note.kind), Kind::Bug | Kind::Feature)
            && sentences(&note.text.to_ascii_lowercase()).any(says)
}
