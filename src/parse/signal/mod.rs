//! What the words of a note or paragraph say about an upgrade. `docs/upgrades.md` gives the rules
//! and how often they are right. Only English is understood.

pub mod breaks;
pub mod lead_in;
pub mod major;
mod removal;
mod verb;
mod wording;

use self::wording::{pattern, sentences, without_prefixes};
use crate::model::{Action, Kind, Note};

// Most notes have none of these, and so cost one quick search.
pattern!(
    HINT = r"remov|drop|delet|deprecat|no\ longer|any\ ?more|ignored|upgrading|to\ (?:migrate|upgrade)[,:]|migration
    |required|action\ needed|intervention|break|broke|compat|\bbc\b|![:(\]\ ]|semver|major|[\xE2\xF0\xE4\xE7]"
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
    let may_be_labelled = has_hint || note.markdown.starts_with("![");
    let is_labelled = may_be_labelled && breaks::is_labelled(&note.text, &note.markdown);
    if is_labelled && note.kind == Kind::Uncategorized {
        note.kind = Kind::Breaking;
    }
    if is_labelled {
        let of_headings = note.areas[..note.areas_from_headings].iter();
        note.areas_from_headings -= of_headings.filter(|it| breaks::names_breaks(&it.name)).count();
        note.areas.retain(|area| !breaks::names_breaks(&area.name));
        note.prefix = note.prefix.filter(|prefix| !breaks::names_breaks(&prefix.name));
        note.signal = Some(Action::Required);
    } else if has_hint && note.signal.is_none() {
        note.signal = sentences(&lower).filter_map(|one| of_sentence(one, note.kind)).min();
        // Moving off what is only deprecated, or on to what is new, can wait.
        let can_wait = note.signal == Some(Action::Deprecation)
            || matches!(note.kind, Kind::Deprecation | Kind::Feature | Kind::Documentation);
        if !can_wait && breaks::has_migration_step(&lower) {
            note.signal = Some(Action::Required);
        }
    }
    if note.kind == Kind::Uncategorized {
        note.inferred_kind =
            verb::kind(without_prefixes(&lower), note.signal == Some(Action::Removal));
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

/// Whether a paragraph, wherever it stands, removes something or says what to do.
pub fn prose_concerns_upgraders(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let concerns = |sentence: &str| {
        breaks::is_demand(sentence)
            || breaks::names_replacement(sentence)
            || HINT.is_match(sentence.as_bytes()) && removal::removes(sentence)
    };
    breaks::has_migration_step(&lower) || sentences(&lower).any(concerns)
}

/// Whether a heading is a change that takes or asks something: "Drop the CLI", "Require Go 1.22".
pub fn heading_requires_action(heading: &str) -> bool {
    let lower = heading.to_ascii_lowercase();
    lower.starts_with("require ") || HINT.is_match(lower.as_bytes()) && removal::removes(&lower)
}

/// Whether a paragraph under a heading such as "Upgrading" has a step in it, or a reason for one.
pub fn is_instruction(text: &str) -> bool {
    sentences(&text.to_ascii_lowercase()).any(breaks::is_instruction)
}

/// Whether a paragraph has only commit hashes, numbers and the like.
pub fn is_wordless(text: &str) -> bool {
    let is_reference = |word: &str| {
        let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
        word.contains(|c: char| c.is_ascii_digit()) && word.chars().all(|c| c.is_ascii_hexdigit())
    };
    !text.is_empty() && text.split_whitespace().all(is_reference)
}

#[cfg(test)]
mod tests;
