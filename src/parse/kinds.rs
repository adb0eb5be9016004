//! The words that name a kind of change, in headings and prefixes alike.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::{markdown, model::Kind, version::Version};

#[rustfmt::skip]
const WORDS: &[(Kind, &[&str])] = &[
    (Kind::Breaking, &["breaking", "incompatible", "incompatibilities", "incompatibility", "非兼容性更新", "破坏性变更", "不兼容"]),
    (Kind::Security, &["security", "sec", "vulnerabilities", "sicherheit", "sécurité", "seguridad", "安全"]),
    (Kind::Deprecation, &["deprecated", "deprecation", "deprecations", "deprecate", "veraltet", "弃用", "废弃"]),
    (Kind::Removal, &["removed", "removal", "removals", "remove", "entfernt", "supprimé", "eliminado", "移除", "删除"]),
    (Kind::Feature, &["added", "add", "additions", "feature", "features", "functionality", "feat", "enh", "enhancement", "enhancements", "neu", "neuerungen", "hinzugefügt", "ajouté", "añadido", "新增功能", "新特性", "新增", "新功能", "功能", "特性"]),
    (Kind::Bug, &["fixed", "fix", "fixes", "bug", "bugs", "defects", "bugfix", "bugfixes", "hotfix", "regression", "regressions", "korrekturen", "fehler", "问题修复", "修复问题", "错误修复", "behoben", "fehlerbehebungen", "corrigé", "corrections", "corregido", "修复"]),
    (Kind::Performance, &["performance", "perf", "optimization", "optimizations", "optimisations", "性能"]),
    (Kind::Documentation, &["documentation", "docs", "doc", "documented", "dokumentation", "文档"]),
    (Kind::FailingTest, &["failing"]),
    (Kind::Dependency, &["dependencies", "dependency", "deps", "upgrades", "依赖"]),
];

/// Words that name a kind only when no word above does: "Improved Documentation" is documentation.
#[rustfmt::skip]
const WEAK_WORDS: &[(Kind, &[&str])] = &[
    (Kind::Other, &["other", "others", "misc", "miscellaneous", "miscellany", "internal", "internals", "chore", "chores", "refactor", "refactors", "refactoring", "cleanup", "maintenance", "housekeeping", "styling", "style", "styles", "ci", "build", "tests", "test", "testing", "revert", "reverts", "refactorings", "refactored", "cleanups", "automation", "infrastructure", "hood", "sonstiges", "其他", "其它"]),
    (Kind::Change, &["changed", "change", "chg", "improved", "improvement", "improvements", "update", "updated", "behavior", "behaviour", "änderungen", "geändert", "anpassungen", "ergänzungen", "modifié", "cambiado", "修改功能", "功能优化", "优化", "变更", "改进"]),
    (Kind::Uncategorized, &["uncategorized", "uncategorised"]),
    (Kind::Feature, &["new", "neue"]),
];

/// Words that go with a kind's name without changing it.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "", "and", "or", "und", "all", "changes", "notable", "implemented", "important", "general",
    "major", "minor", "backward", "backwards", "tasks", "system", "content", "information",
    "updates", "external", "experimental", "additional", "detailed", "potentially", "notes", "upgrade", "wichtige",
    "code", "under", "the", "small", "potential", "upgraded", "in",
];

#[rustfmt::skip]
const EMOJI: &[(Kind, &[char])] = &[
    (Kind::Breaking, &['💥']), (Kind::Security, &['🔒', '🔐']), (Kind::Deprecation, &['🗑']),
    (Kind::Feature, &['✨', '🎉']), (Kind::Bug, &['🐛', '🐞', '🚑', '🩹']),
    (Kind::Performance, &['⚡']), (Kind::Documentation, &['📝', '📚']),
    (Kind::Dependency, &['⬆', '⬇', '📌', '➕', '➖']),
    (Kind::Other, &['♻', '🔧', '👷', '✅', '🎨', '💚', '🔨']),
];

type Lookup = LazyLock<FxHashMap<&'static str, Kind>>;

static STRONG: Lookup = LazyLock::new(|| by_word(WORDS));
static WEAK: Lookup = LazyLock::new(|| by_word(WEAK_WORDS));

fn by_word(table: &[(Kind, &[&'static str])]) -> FxHashMap<&'static str, Kind> {
    table.iter().flat_map(|(kind, words)| words.iter().map(|word| (*word, *kind))).collect()
}

/// The kind that a phrase names, if all its words go to name it: "Bug fixes" but not "Pod security".
pub fn of_phrase(phrase: &str) -> Option<Kind> {
    if phrase.len() > 80 {
        return None;
    }
    // "Bug fixes - 4.57.2".
    let versioned = phrase.rsplit_once(" - ").filter(|(_, last)| Version::parse(last).is_some());
    let phrase = versioned.map_or(phrase, |(words, _)| words);
    let phrase = markdown::with_emoji(phrase.split('(').next()?).to_lowercase();
    let phrase = if phrase.ends_with("continuous integration") { "ci".into() } else { phrase };
    // The count in "2 bugfixes", or the number of a section.
    let uncounted = phrase.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let phrase = uncounted.strip_prefix(' ').unwrap_or(&phrase);
    let (mut strong, mut weak, mut of_api) = (None, None, false);
    for word in phrase.split(|c: char| !c.is_alphanumeric()) {
        match (STRONG.get(word).copied(), WEAK.get(word).copied()) {
            (Some(Kind::Breaking), _) => strong = Some(Kind::Breaking),
            (Some(kind), _) => strong = strong.or(Some(kind)),
            (_, Some(kind)) => weak = weak.or(Some(kind)),
            _ if word == "api" => of_api = true,
            _ if FILLERS.contains(&word) => {}
            _ => return None,
        }
    }
    match of_api {
        true if phrase.contains("change") => strong.or(Some(Kind::ApiChange)),
        true => strong,
        false => {
            strong.or(weak).or((phrase.trim_end_matches(':') == "changes").then_some(Kind::Change))
        }
    }
}

/// As [`of_phrase`], but forgiving a slip such as `BUFGIX`.
pub fn of_tag(tag: &str) -> Option<Kind> {
    of_phrase(tag).or_else(|| {
        let tag = tag.to_lowercase();
        let is_slip =
            |word: &&str| word.len() == tag.len() && strsim::osa_distance(word, &tag) == 1;
        let found = WORDS.iter().find(|(_, words)| tag.len() >= 6 && words.iter().any(is_slip));
        found.map(|(kind, _)| *kind)
    })
}

pub fn of_emoji(emoji: char) -> Option<Kind> {
    EMOJI.iter().find(|(_, emojis)| emojis.contains(&emoji)).map(|(kind, _)| *kind)
}

/// The kind behind a changesets heading, which names the version bump.
pub fn of_bump(heading: &str) -> Option<Kind> {
    match heading {
        "Major Changes" => Some(Kind::Breaking),
        "Minor Changes" => Some(Kind::Feature),
        "Patch Changes" => Some(Kind::Bug),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_names_a_kind_only_with_all_its_words() {
        for (phrase, kind) in [
            ("🐛 Bug Fixes", Some(Kind::Bug)),
            ("Other (Bug, Cleanup or Flake)", Some(Kind::Other)),
            ("Other notable changes", Some(Kind::Other)),
            ("Other API changes:", Some(Kind::ApiChange)),
            ("Improved Documentation", Some(Kind::Documentation)),
            ("Backwards-incompatible Changes", Some(Kind::Breaking)),
            ("Bug 修复", Some(Kind::Bug)),
            ("Pod Security Policy", None),
            (":boom: Breaking Changes", Some(Kind::Breaking)),
            ("2 bugfixes:", Some(Kind::Bug)),
            ("Continuous Integration", Some(Kind::Other)),
            ("Bug fixes - 4.57.2", Some(Kind::Bug)),
            ("Integration", None),
            ("API", None),
            ("All Changes", None),
        ] {
            assert_eq!(of_phrase(phrase), kind, "{phrase}");
        }
    }
}
