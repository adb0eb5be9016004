//! What the words of a note or paragraph say about an upgrade. `docs/upgrades.md` gives the rules
//! and how often they are right. Only English is understood.

pub mod breaks;
mod removal;
mod verb;
mod wording;

use self::wording::{pattern, sentences};
use crate::model::{Action, Kind, Note};

// Most notes have none of these, and so cost one quick search.
pattern!(
    HINT = r"remov|drop|delet|deprecat|no\ longer|any\ ?more|ignored|upgrading
    |required|break|compat|\bbc\b|!:|!\(|!\]|semver|\[major|[\xE2\xF0\xE4\xE7]"
);

/// Sets what a note's own words say: its signal, and its kind if its heading and prefix name none.
pub fn read(mut note: Note) -> Note {
    let lower = note.text.to_ascii_lowercase();
    if breaks::says_none(&lower) {
        note.urgent = false;
        note.kind = if note.kind == Kind::Breaking { Kind::Uncategorized } else { note.kind };
        return note;
    }
    let has_hint = HINT.is_match(lower.as_bytes());
    let is_labelled = has_hint && breaks::is_labelled(&note.text, &note.markdown);
    if is_labelled && note.kind == Kind::Uncategorized {
        note.kind = Kind::Breaking;
    }
    if is_labelled {
        note.areas.retain(|area| !breaks::names_breaks(&area.name));
        note.prefix = note.prefix.filter(|prefix| !breaks::names_breaks(&prefix.name));
        note.signal = Some(Action::Required);
    } else if has_hint && note.signal.is_none() {
        note.signal = sentences(&lower).filter_map(|one| of_sentence(one, note.kind)).min();
    }
    if note.kind == Kind::Uncategorized {
        note.inferred_kind = verb::kind(&lower, note.signal == Some(Action::Removal));
    }
    note
}

fn of_sentence(sentence: &str, kind: Kind) -> Option<Action> {
    if !HINT.is_match(sentence.as_bytes()) {
        None
    } else if breaks::is_stated(sentence) || breaks::is_upgrade_step(sentence) {
        Some(Action::Required)
    } else if !matches!(kind, Kind::Documentation | Kind::FailingTest) && removal::removes(sentence)
    {
        Some(Action::Removal)
    } else {
        removal::deprecates(sentence).then_some(Action::Deprecation)
    }
}

/// Whether a paragraph says that something breaks or must be done. One that `addresses_upgraders`,
/// as an introduction or an alert does, need not mention the upgrade to say so.
pub fn prose_requires_action(text: &str, addresses_upgraders: bool) -> bool {
    let lower = text.to_ascii_lowercase();
    let requires = |sentence: &str| {
        breaks::is_stated(sentence)
            || breaks::is_upgrade_step(sentence)
            || addresses_upgraders && (breaks::is_demand(sentence) || removal::removes(sentence))
    };
    (addresses_upgraders || HINT.is_match(lower.as_bytes()))
        && (text.lines().any(|line| breaks::is_labelled(line, ""))
            || sentences(&lower).any(requires))
}

/// Whether a paragraph under a heading such as "Upgrading" has a step in it, or a reason for one.
pub fn is_instruction(text: &str) -> bool {
    sentences(&text.to_ascii_lowercase()).any(breaks::is_instruction)
}

/// Whether a paragraph ends by saying that the `count` notes after it are breaking changes.
pub fn introduces_breaks(text: &str, count: usize) -> bool {
    // Without a colon, a longer list is more likely all that changed.
    const MOST_WITHOUT_COLON: usize = 10;
    let lower = text.to_ascii_lowercase();
    let Some(last) = sentences(&lower).last() else { return false };
    let points_ahead = !last.ends_with(['.', '!']) || last.contains("following");
    (last.ends_with(':') || points_ahead && count <= MOST_WITHOUT_COLON)
        && HINT.is_match(last.as_bytes())
        && breaks::is_stated(last)
        && !breaks::names_others(last)
}

/// Whether a paragraph ends by turning to the changes that do not break, as "All changes:" does.
pub fn introduces_others(text: &str) -> bool {
    text.ends_with(':')
        && sentences(&text.to_ascii_lowercase()).last().is_some_and(breaks::names_others)
}

#[cfg(test)]
mod tests;
