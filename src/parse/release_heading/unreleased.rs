//! The ways in which a heading says that its release is yet to come.

use super::{
    ReleaseHeading,
    words::{BRANCH_WORDS, LABELS, UNRELEASED, is_in, is_placeholder, words},
};

/// A heading without a version.
pub fn unreleased(text: &str) -> Option<ReleaseHeading> {
    let all = words(text);
    let phrase = all.join(" ");
    let core = [" changes", " release", " version"].iter().find_map(|end| phrase.strip_suffix(end));
    let says_so = (all.iter().filter(|word| word.len() > 1).count() <= 3
        && all.iter().any(|word| word == "unreleased"))
        || text
            .trim_start_matches('[')
            .strip_prefix("Unreleased")
            .is_some_and(|rest| !rest.trim_start().starts_with(char::is_alphabetic))
        || text.ends_with("(development version)");
    // "Current" is what is being worked on, but the "current release" has shipped, and "main
    // changes" are a release's chief ones.
    let is_known = UNRELEASED.contains(&&*phrase)
        || all.len() == 2 && text.ends_with(" (dev)")
        || phrase.split_once(" in ").is_some_and(|(labels, branch)| {
            labels.split(' ').all(|word| is_in(LABELS, word)) && is_in(UNRELEASED, branch)
        })
        || core.is_some_and(|core| UNRELEASED.contains(&core))
            && !["current release", "main changes"].contains(&&*phrase);
    ((says_so || is_known) && !text.contains(|c: char| c.is_ascii_digit()))
        .then(|| ReleaseHeading { doubtful: !says_so, ..ReleaseHeading::next(text) })
}

pub fn has_placeholder(text: &str) -> bool {
    let has_empty_brackets = text.ends_with(" ()");
    has_empty_brackets || text.contains("??") || words(text).iter().any(|word| is_placeholder(word))
}

/// "Next", "git master" or "next release".
pub fn is_branch(words: &[String]) -> bool {
    words.first().is_some_and(|word| is_in(BRANCH_WORDS, word))
        && words
            .iter()
            .all(|word| is_in(BRANCH_WORDS, word) || ["release", "version"].contains(&&**word))
}

/// What a project calls itself between releases: `1.2-dev`, `1.2-SNAPSHOT`, or R's `1.1.0.9000`.
pub fn is_working_version(written: &str) -> bool {
    let lower = written.to_lowercase();
    ["dev", "dev0", "snapshot", "wip", "-git", ".xx", ".xxx"]
        .iter()
        .any(|ending| lower.ends_with(ending))
        || (written.ends_with(".9000") && written.matches('.').count() > 2)
}
