//! What a note's own words say about needing action. `docs/upgrades.md` gives the rules and how
//! often they are right.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};

use crate::model::Action;

fn pattern(pattern: &str) -> Regex {
    let mut builder = RegexBuilder::new(pattern);
    builder.case_insensitive(true).unicode(false).build().expect("the pattern is valid")
}

static REQUIRED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(\bno |\bnot |\bwithout )?(?:\w+ )?action[- _]required|\[breaking|(?-i:\bBREAKING\b)")
});
/// Something that users name in their own configuration or code.
static INTERFACE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"--[a-z]|\b(?:flags?|options?|apis?|fields?|feature[- ]?gates?|metrics?|support|(?:sub)?commands?|annotations?|plugins?|parameters?|arguments?|methods?|functions?|settings?|providers?|drivers?|deprecated|v[0-9]+(?:alpha|beta)[0-9]+)\b",
    )
});
static REMOVED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:[\w./-]+: )?(?:remove[ds]?|drop(?:s|ped)?) |\b(?:ha(?:s|ve)(?: now| also)? been|was|were|is|are)(?: now| also)?(?: \w+ly)? (?:removed|dropped)\b|\bno longer (?:served|supported|supports?)\b",
    )
});
/// Things that a program removes while it runs, and removals that no user notices.
static NOT_AN_INTERFACE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:[\w./-]+: )?fix|\b(?:when|if|after|once|until|before|unless|where|that|which)\b[ -~]{0,60}\b(?:is|are|was|were|been) (?:removed|dropped)|\b(?:remove[ds]?|drop(?:s|ped)?) (?:the |an? |some )?(?:\w+ )?(?:unnecessary|unneeded|unused|duplicated?|redundant|extra|warnings?|restrictions?|limit(?:ation)?s?|requirements?|need|checks?|dependency|use|usages?|references?|calls?|log)\b",
    )
});
static DEPRECATED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:[\w./-]+: )?deprecat(?:e|es|ing) |^(?:[\w./-]+: )?deprecated (?:the|--)|\b(?:ha(?:s|ve)(?: now| also)? been|is|are|be)(?: now| also| being| considered)?(?: \w+ly)? deprecated\b|\bmark(?:s|ed)?\b[ -~]{0,80}\bdeprecated\b|\band deprecates? ",
    )
});

pub fn read(text: &str) -> Option<Action> {
    static HINT: LazyLock<Regex> =
        LazyLock::new(|| pattern("remov|drop|deprecat|no longer s|action[- _]required|breaking"));
    if !HINT.is_match(text) {
        return None;
    }
    if REQUIRED.captures_iter(text).any(|found| found.get(1).is_none()) {
        return Some(Action::Required);
    }
    let sentences = text.lines().flat_map(|line| line.split(". ")).filter(|s| HINT.is_match(s));
    let signals = sentences.filter_map(|sentence| {
        let sentence = sentence.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '-');
        let is_removal = REMOVED.is_match(sentence)
            && INTERFACE.is_match(sentence)
            && !NOT_AN_INTERFACE.is_match(sentence);
        is_removal
            .then_some(Action::Removal)
            .or_else(|| DEPRECATED.is_match(sentence).then_some(Action::Deprecation))
    });
    signals.min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_users_rely_on_is_a_removal() {
        for (text, action) in [
            ("ACTION REQUIRED: rename the key.", Some(Action::Required)),
            ("The format is new, and no user action required.", None),
            ("The `v1alpha2` API is no longer served.", Some(Action::Removal)),
            ("Tool: removed the --fast flag", Some(Action::Removal)),
            ("Faster start. The `color` option is now deprecated.", Some(Action::Deprecation)),
            ("Fixed a crash after a field is removed", None),
            ("The annotation is dropped when the job is removed", None),
            ("Remove unused options from the test suite", None),
        ] {
            assert_eq!(read(text), action, "{text}");
        }
    }
}
