//! Weaker words, which count where breaks are to be expected: in a major release, or in one that
//! says that it has some.

use super::{
    breaks,
    wording::{pattern, sentences, without_prefixes},
};
use crate::{
    model::{Action, Kind, Note, Prose},
    version::Version,
};

/// Whether semantic versioning lets a release break things: 2.0.0, 0.3.0 and their pre-releases.
/// A year's first release, such as 25.1.0, counts too.
pub fn is_major(version: &Version) -> bool {
    const FIRST_YEAR: u64 = 20;
    if matches!(*version.numbers(), [year, 1] | [year, 1, 0] if year >= FIRST_YEAR) {
        return true;
    }
    let mut from_first = version.numbers().iter().skip_while(|&&number| number == 0);
    from_first.next().is_some() && from_first.all(|&number| number == 0)
}

fn is_of_product(note: &Note) -> bool {
    let kind = note.inferred_kind.unwrap_or(note.kind);
    !matches!(kind, Kind::Documentation | Kind::FailingTest | Kind::Other | Kind::Deprecation)
        && note.signal != Some(Action::Deprecation)
}

/// Whether a note lays an obligation on its reader, admits a break, points to a migration guide,
/// or has a label such as `Important:` on what it changes.
pub fn asks_action(note: &Note) -> bool {
    let lower = note.text.to_ascii_lowercase();
    let kind = note.inferred_kind.unwrap_or(note.kind);
    let is_deprecation = kind == Kind::Deprecation || note.signal == Some(Action::Deprecation);
    let asks = |sentence: &str| match kind {
        Kind::Documentation | Kind::FailingTest => false,
        _ if breaks::points_to_guide(sentence) => true,
        _ if is_deprecation => false,
        Kind::Feature | Kind::Bug => obliges_anew(sentence),
        _ => obliges_or_admits(sentence),
    };
    sentences(&lower).any(asks) || breaks::has_alert(&lower) && alters_use(note)
}

/// The same of a paragraph, which may also be a migration guide itself.
pub fn prose_asks_action(prose: &Prose) -> bool {
    let lower = prose.text.to_ascii_lowercase();
    let asks = |one: &str| obliges_or_admits(one) || breaks::points_to_guide(one);
    breaks::has_migration_step(&lower)
        || breaks::links_to_guide(&prose.markdown)
        || sentences(&lower).any(asks)
}

fn obliges_or_admits(sentence: &str) -> bool {
    breaks::is_obligation(sentence) || breaks::is_admitted(sentence)
}

pattern!(
    CHANGE = r"\b(?:now|will|may|might|existing|previous\w*|depend\w*\ on|rel(?:y|ies|ied|ying)|as\ a\ result|upgrad\w+|updated?|migrated?|instead|if\ you(?:\ were|\ use|r)\w*)\b|'ll\b"
);

/// What a feature asks can wait until it is used, unless the sentence also tells of a change.
fn obliges_anew(sentence: &str) -> bool {
    breaks::is_obligation(sentence) && CHANGE.is_match(sentence.as_bytes())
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
        let alters = |words: &str| ALTERS.is_match(words.as_bytes());
        (alters(sentence) || alters(without_prefixes(sentence))) && !breaks::is_relief(sentence)
    };
    takes_away(note)
        || is_of_product(note)
            && !matches!(note.inferred_kind.unwrap_or(note.kind), Kind::Bug | Kind::Feature)
            && sentences(&note.text.to_ascii_lowercase()).any(says)
}
