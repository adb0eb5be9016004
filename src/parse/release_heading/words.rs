//! The words that may stand around a version in a heading.

use crate::version::stage;

#[rustfmt::skip]
pub const LABELS: &[&str] = &[
    "version", "versions", "ver", "v", "release", "released", "releases", "notes", "changelog", "changes",
    "change", "log", "tag", "news", "what's", "what’s", "whats", "new", "history", "版本", "版",
    "versión", "versão", "версия", "hotfix", "patch", "stable", "final", "lts", "announcement",
    "initial",
];
/// Words that may tie a label to the version, as in "Release notes for" and "Changes in".
pub const LINKING_WORDS: &[&str] = &["for", "in", "of", "the", "with"];
/// Words that make a heading a topic that only mentions a version.
#[rustfmt::skip]
pub const TOPIC_WORDS: &[&str] = &[
    "to", "from", "since", "with", "on", "and", "or", "before", "after", "vs", "about", "upgrade",
    "upgrading", "update", "updating", "migrate", "migrating", "migration", "support", "guide",
    "compatibility", "breaking", "downloads", "download", "issues", "highlights", "roadmap",
    "series", "drop", "dropped", "require", "requires", "using", "step", "section", "chapter", "beyond",
];
#[rustfmt::skip]
pub const UNRELEASED: &[&str] = &[
    "unreleased", "latest changes", "upcoming", "next", "vnext", "in development", "development",
    "not yet released", "not released", "head", "master", "main", "pending", "未发布",
    "unveröffentlicht", "tbd", "trunk", "develop", "current", "in progress",
];

/// Words and phrases that mark a version as not yet released, wherever they stand.
#[rustfmt::skip]
const DRAFT_MARKS: &[&str] = &[
    "tbd", "tbc", "tba", "unreleased", "in development", "under development", "not released",
    "not yet released", "development version", "to be released", "to be decided",
    "to be determined", "to be announced", "not yet published", "never released",
];
/// Those that do so only alone: "4.0.0 (Draft)", but not "4.0.0: Draft mode".
#[rustfmt::skip]
const DRAFT_REMARKS: &[&str] = &[
    "upcoming", "draft", "wip", "in progress", "work in progress", "in dev", "not yet",
    "coming soon", "forthcoming", "skipped",
];
/// Those that do so only in the place of the date: "4.0.0 (Next)".
#[rustfmt::skip]
pub const BRANCH_WORDS: &[&str] = &[
    "next", "pending", "planned", "future", "dev", "development", "master", "main", "head", "git",
    "unpublished", "snapshot",
];
/// What a heading above all releases may call the next one, besides those.
#[rustfmt::skip]
pub const DRAFT_HINTS: &[&str] = &[
    "unreleased", "upcoming", "edge", "nightly", "latest", "unversioned", "staged", "since",
    "trunk", "devel", "x", "canary", "ongoing", "staging",
];

pub fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !(c.is_alphanumeric() || c == '\'' || c == '’'));
    words.filter(|word| word.contains(char::is_alphabetic)).map(str::to_lowercase).collect()
}

/// Whether a text has a word such as "beta".
pub fn has_stage(text: &str) -> bool {
    let words = words(text);
    words.iter().any(|word| stage::is_spoken(word.trim_end_matches(char::is_numeric)))
        || words.windows(2).any(|two| stage::is_spoken(&two.join(" ")))
}

pub fn is_in(list: &[&str], word: &str) -> bool {
    list.contains(&word)
}

/// Whether a word holds the place of a part of a date, as in `2025-06-xx` or `XXX XX XXXX`.
pub fn is_placeholder(word: &str) -> bool {
    let is_open_year = word.len() == 4 && word.starts_with("20") && word.ends_with('x');
    ["yyyy", "yy", "dd", "todo", "releasedate"].contains(&word)
        || is_open_year
        || (word.len() > 1 && word.bytes().all(|byte| byte == b'x'))
}

/// "Next release" or "Planned for". "Next" alone may be a project's name.
pub fn is_next_release(words: &[String]) -> bool {
    matches!(words, [when, what] if is_in(&["next", "future", "pending", "planned"], when)
        && is_in(&["release", "version", "for"], what))
}

/// "Under development", but not "TBD", which may stand for a note that is yet to be written.
pub fn is_only_draft_mark(text: &str) -> bool {
    text.contains(' ') && is_in(DRAFT_MARKS, &words(text).join(" "))
}

pub fn is_marked_draft(text: &str) -> bool {
    let phrase = format!(" {} ", words(text).join(" "));
    // "Not released on PyPI" is released.
    let is_whole = |(at, mark): (usize, &str)| {
        let after = &phrase[at + mark.len()..];
        phrase[..at].ends_with(' ')
            && after.starts_with(' ')
            && !(mark == "not released" && (after.starts_with(" on ") || after.starts_with(" to ")))
    };
    let is_remark = |part: &str| {
        let words: Vec<_> = words(part).into_iter().filter(|word| !is_in(LABELS, word)).collect();
        is_in(DRAFT_REMARKS, &words.join(" "))
    };
    let mut parts = text.split(|c| "-–—:(),|[]/".contains(c));
    DRAFT_MARKS.iter().any(|mark| phrase.match_indices(mark).any(is_whole)) || parts.any(is_remark)
}
