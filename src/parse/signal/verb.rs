//! The kind of a note that states none, from the verb that it starts with.

use crate::model::Kind;

#[rustfmt::skip]
const VERBS: &[(Kind, &[&str])] = &[
    (Kind::Bug, &["fix", "fixes", "fixed", "fixing", "bugfix", "correct", "corrects", "corrected", "resolve", "resolves", "resolved", "repair", "repaired"]),
    (Kind::Feature, &["add", "adds", "added", "adding", "introduce", "introduces", "introduced", "implement", "implements", "implemented", "support", "new", "expose", "exposed"]),
    (Kind::Deprecation, &["deprecate", "deprecates", "deprecated"]),
    (Kind::Removal, &["remove", "removes", "removed", "drop", "drops", "dropped"]),
    (Kind::Change, &["change", "changed", "improve", "improves", "improved", "rename", "renamed", "replace", "replaced", "switch", "switched", "move", "moved"]),
    (Kind::Documentation, &["document", "documents", "documented", "clarify", "clarified"]),
    (Kind::Performance, &["optimize", "optimized", "optimise", "optimised", "speed"]),
    (Kind::Dependency, &["bump", "bumps", "bumped"]),
    (Kind::Other, &["refactor", "refactored"]),
];

/// What is fixed, added or improved in these is no change to the product.
#[rustfmt::skip]
const SUBJECTS: &[(Kind, &[&str])] = &[
    (Kind::Documentation, &["typo", "typos", "doc", "docs", "documentation", "docstring", "docstrings", "readme", "changelog", "spelling", "grammar", "wording", "translation", "translations", "tutorial"]),
    (Kind::Other, &["ci", "tests", "flaky", "clippy"]),
];

/// How far into a note its subject is looked for.
const SUBJECT_WORDS: usize = 8;

fn find(table: &[(Kind, &[&str])], word: &str) -> Option<Kind> {
    table.iter().find(|(_, words)| words.contains(&word)).map(|(kind, _)| *kind)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace().map(|word| word.trim_end_matches([':', ',', '.']))
}

/// Whether lower-case text starts with one of the verbs.
pub fn starts(text: &str) -> bool {
    words(text).next().is_some_and(|word| find(VERBS, word).is_some())
}

/// `sentence` is in lower case, without its prefixes. "Remove" counts only if what goes
/// `is_removal` to a user.
pub fn kind(sentence: &str, is_removal: bool) -> Option<Kind> {
    let mut words = words(sentence);
    match find(VERBS, words.next()?)? {
        Kind::Removal if !is_removal => None,
        // "Support for X has ended" and "Deprecated flags are gone" start with no verb.
        Kind::Feature | Kind::Deprecation if is_removal || starts_with_subject(sentence) => None,
        kind @ (Kind::Bug | Kind::Feature | Kind::Change) => {
            words.take(SUBJECT_WORDS).find_map(|word| find(SUBJECTS, word)).or(Some(kind))
        }
        kind => Some(kind),
    }
}

fn starts_with_subject(sentence: &str) -> bool {
    (sentence.starts_with("support for ") || sentence.starts_with("deprecated "))
        && words(sentence).take(4).any(|word| matches!(word, "is" | "are" | "has" | "have" | "now"))
}
