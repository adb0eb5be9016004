//! A file's name, taken apart into what each of its words says.

use super::{language, starts_as_version};
use crate::version::{Version, stage};

/// Any of these before any of `RECORDS` is a changelog: "release notes", "version log".
#[rustfmt::skip]
const RECORDED: &[&str] = &[
    "change", "release", "rel", "version", "revision", "update", "patch",
    "版本", "更新", "更改", "变更", "變更", "変更",
];
#[rustfmt::skip]
const RECORDS: &[&str] = &[
    "log", "logs", "note", "notes", "history",
    "日志", "日誌", "记录", "記錄", "历史", "歷史", "说明", "更迭", "迭代", "履歴",
];
/// Other words for a changelog. One of two words is found joined too, as `changelog` is.
#[rustfmt::skip]
const CHANGELOG_WORDS: &[(&str, Says)] = &[
    ("changes", Says::Changelog), ("change list", Says::Perhaps),
    ("whats new", Says::Perhaps), ("new features", Says::Perhaps),
    ("history", Says::Perhaps), ("news", Says::Perhaps),
    ("releases", Says::Perhaps), ("release", Says::Release), ("released", Says::Release),
    ("notes", Says::Release), ("announce", Says::Release), ("announcement", Says::Release),
    ("announcements", Says::Release), ("version", Says::Release), ("versions", Says::Release),
    ("change", Says::Release), ("updates", Says::Release), ("revisions", Says::Release),
    ("更新", Says::Release),
];
#[rustfmt::skip]
const ARCHIVE_WORDS: &[&str] = &[
    "old", "older", "archive", "archived", "archives", "legacy", "historic", "historical", "past",
    "previous", "prior", "pre", "before", "until", "upto", "up", "early", "ancient",
];
const UNRELEASED_WORDS: &[&str] = &["unreleased", "next", "vnext", "upcoming", "pending", "draft"];
/// Words that name no package.
#[rustfmt::skip]
const EMPTY_WORDS: &[&str] = &[
    "to", "in", "for", "of", "and", "the", "master", "recent", "full", "complete", "detailed",
];
/// Words for texts that speak of releases, and are not their notes.
#[rustfmt::skip]
const GUIDE_WORDS: &[&str] = &[
    "upgrade", "upgrading", "migrate", "migrating", "migration", "breaking", "guide", "template",
    "tpl", "tmpl", "process", "checklist", "policy", "howto", "plan", "roadmap", "schedule",
    "example", "sample", "support", "compatibility", "readme", "upgrades", "deprecations", "todo",
    "license", "licence", "guidelines", "issues", "faq", "credits", "authors", "contributors",
    "contributing", "cla", "blog", "licenses", "licences",
];

/// How firmly a name says that its file is a changelog.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Says {
    #[default]
    Nothing,
    /// RELEASE or notes: as often a how-to.
    Release,
    /// HISTORY, NEWS or releases, which may also be an essay, a blog or a policy.
    Perhaps,
    /// CHANGELOG, CHANGES or release notes.
    Changelog,
}

#[derive(Debug, Default)]
pub struct Name {
    pub says: Says,
    /// The words that mean nothing to us, as written: `Pro` in `Pro-Changes`.
    pub qualifier: String,
    /// `1.2.0` in `kettle-1.2.0`, but none in `CHANGELOG-2021` or `CHANGES-pre-1.0`.
    pub version: Option<Version>,
    pub language: Option<String>,
    pub has_number: bool,
    pub is_archive: bool,
    pub is_unreleased: bool,
    pub is_guide: bool,
    /// "What's new" in a series, which is no release of its own.
    pub is_overview: bool,
}

impl Name {
    /// `stem` is a name without its folder and extension.
    pub fn of(stem: &str) -> Self {
        let translated = language::split_off(stem)
            .map(|(rest, language)| Self { language: Some(language), ..Self::of_words(rest) });
        let is_of_notes = |name: &Self| name.says >= Says::Perhaps || name.version.is_some();
        translated.filter(is_of_notes).unwrap_or_else(|| Self::of_words(stem))
    }

    fn of_words(stem: &str) -> Self {
        let (before, version, after) = split_at_version(stem);
        let mut name = Self { has_number: version.is_some(), ..Self::default() };
        let written: Vec<&str> = [before, after].into_iter().flat_map(words).collect();
        let lower: Vec<String> =
            written.iter().map(|word| word.to_lowercase().replace('\'', "")).collect();
        let (mut at, mut unknown) = (0, Vec::new());
        while let Some(word) = lower.get(at) {
            let is_in = |list: &[&str]| list.contains(&word.as_str());
            match changelog_word(&lower[at..]) {
                Some((length, says)) => {
                    name.says = name.says.max(says);
                    name.is_overview |= word.starts_with("whats") || word == "new";
                    at += length - 1;
                }
                None if is_in(ARCHIVE_WORDS) => name.is_archive = true,
                None if is_in(UNRELEASED_WORDS) => name.is_unreleased = true,
                None if is_in(GUIDE_WORDS) => name.is_guide = true,
                None if starts_as_version(word) || word == "x" || stage::is_spoken(word) => {
                    name.has_number = true
                }
                None if is_in(EMPTY_WORDS) => {}
                None => unknown.push(written[at]),
            }
            at += 1;
        }
        Self { qualifier: unknown.join("-"), version: version.filter(|_| !name.is_archive), ..name }
    }

    /// The name of a file in a folder, which for `v2.1/index.md` is the folder's.
    pub fn of_path(path: &str) -> Self {
        if let Some(notes) = super::BuildNotes::of(path) {
            return Self {
                says: Says::Changelog,
                version: Version::parse(notes.build),
                has_number: true,
                ..Self::default()
            };
        }
        let stem = super::stem(path);
        let name = Self::of(stem);
        let is_index = matches!(stem, "index" | "_index" | "page" | "+page");
        let is_generic = is_index
            || (name.says > Says::Nothing && name.qualifier.is_empty() && !name.has_number);
        let folder = Self::of(super::last(super::parent(path)));
        // `upgrade/1.md`.
        let is_among_guides =
            ["upgrad", "migrat"].iter().any(|it| super::last(super::parent(path)).starts_with(it));
        let mut in_docs = super::folders(path).skip_while(|it| !super::is_docs_folder(it));
        let is_planned = in_docs.any(|it| ["plans", "planning", "roadmap"].contains(&it));
        let name = Self {
            is_guide: name.is_guide
                || (is_among_guides || is_planned) && name.says == Says::Nothing,
            ..name
        };
        // Docusaurus keeps every page once for each version, whatever it tells of.
        let is_kept_copy =
            name.says < Says::Changelog && !name.is_overview && path.contains("versioned_docs/");
        match folder.version {
            Some(_) if is_index => folder,
            Some(version) if is_generic && folder.qualifier.is_empty() && !is_kept_copy => {
                Self { version: Some(version), ..name }
            }
            // `v2.1/whats-new/index.md` is `v2.1/whats-new.md`.
            None if is_index && folder.is_plain() => Some(Self::of_path(super::parent(path)))
                .filter(|it| it.version.is_some())
                .unwrap_or_default(),
            _ => name,
        }
    }

    /// Whether it says changelog, and beyond that only which part of one.
    pub fn is_plain(&self) -> bool {
        self.says >= Says::Perhaps && self.qualifier.is_empty() && !self.is_guide
    }

    /// Whether it is like "Updates" or `RELEASE`, with no package's name or number.
    pub fn is_vague(&self) -> bool {
        self.says == Says::Release && self.qualifier.is_empty() && !self.has_number
    }
}

/// What the first one or two of some words say, and how many they are.
fn changelog_word(words: &[String]) -> Option<(usize, Says)> {
    // `changelog2`, `whatsnew20`, `changesv2`.
    let first = words[0].trim_end_matches(|c: char| c.is_ascii_digit());
    let first = first.strip_suffix('v').filter(|_| first != words[0]).unwrap_or(first);
    let length = |one: &str, two: &str| {
        let rest = first.strip_prefix(one)?;
        let is_split = rest.is_empty() && words.get(1).is_some_and(|second| second == two);
        if rest == two { Some(1) } else { is_split.then_some(2) }
    };
    let record = RECORDED.iter().find_map(|one| RECORDS.iter().find_map(|two| length(one, two)));
    record.map(|length| (length, Says::Changelog)).or_else(|| {
        CHANGELOG_WORDS.iter().find_map(|&(phrase, says)| {
            let (one, two) = phrase.split_once(' ').unwrap_or((phrase, ""));
            Some((length(one, two)?, says))
        })
    })
}

/// `OldChangeLog` is `Old` and `ChangeLog`, and so is GNU's `OChangeLog`, but `GitHub` stays whole.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '\'');
    let halves = words.flat_map(|word| {
        let second = ["Change", "Release", "NEWS"].iter().find_map(|start| word.find(start));
        match word.split_at(second.unwrap_or(0)) {
            ("O" | "OO", second) => ["Old", second],
            (first, second) => [first, second],
        }
    });
    halves.filter(|word| !word.is_empty())
}

/// The longest version that starts at a word, has two numbers or more, and ends in no word that
/// means something else, with the text before and after it.
fn split_at_version(stem: &str) -> (&str, Option<Version>, &str) {
    let separators = || stem.match_indices(['-', '_', '.', ' ', '@']).map(|(at, _)| at);
    // `release1-2-0` and `e1.2.0` have nothing between their word and their version.
    let word = stem.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_glued = changelog_word(&[word.to_lowercase()]).is_some()
        || stem[word.len()..]
            .split('.')
            .take(3)
            .filter(|it| it.starts_with(char::is_numeric))
            .count()
            == 3;
    let after_word = is_glued.then_some(word.len());
    let starts = [0].into_iter().chain(after_word).chain(separators().map(|at| at + 1));
    let version = |start: usize, end: usize| {
        let written = stem.get(start..end)?;
        let is_dotted = written.split('-').next()?.contains('.') && !written.ends_with(['x', 'X']);
        let text = if is_dotted { written.to_owned() } else { with_dots(written)? };
        // `f4-1-2` has no 1.2.
        let is_tail = !is_dotted && matches!(stem.as_bytes()[..start], [.., b'0'..=b'9', b'-']);
        Version::parse(&text).filter(|_| has_only_version_words(written) && !is_tail)
    };
    // Only the first number is tried: `2024-06-07-1.2.0` is a post, and `1.2.x` a series.
    let found =
        starts.into_iter().find(|&start| starts_as_version(&stem[start..])).and_then(|start| {
            let ends = [stem.len()].into_iter().chain(separators().rev());
            let mut ends =
                ends.filter(|&end| !stem[end..].get(1..).is_some_and(is_more_of_version));
            ends.find_map(|end| Some((&stem[..start], Some(version(start, end)?), &stem[end..])))
        });
    let (before, version, after) = found.unwrap_or((stem, None, ""));
    (before, version.map(end_of_range), after)
}

/// `1.1.0-1.2.0` tells what led up to 1.2.0.
fn end_of_range(version: Version) -> Version {
    let later = version.as_str().split_once('-').and_then(|(first, last)| {
        let (first, last) = (Version::parse(first)?, Version::parse(last)?);
        let is_next = last.numbers()[0] <= first.numbers()[0].saturating_add(1);
        (first.numbers().len() == last.numbers().len() && first < last && is_next).then_some(last)
    });
    later.unwrap_or(version)
}

fn is_more_of_version(rest: &str) -> bool {
    rest.starts_with(|c: char| c.is_ascii_digit())
        || words(rest).next().is_some_and(|word| word.eq_ignore_ascii_case("x"))
}

/// Whether the letters in a version are only those of a pre-release, as in `1.0-rc.1`.
fn has_only_version_words(written: &str) -> bool {
    let mut runs = written.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
    runs.all(|run| {
        run.len() < 2 || stage::is_any(&run) || ["dev", "post", "final"].contains(&&*run)
    })
}

/// `7.1.2` for `7_1_2` or `v7-1-2`. A date is left alone.
fn with_dots(written: &str) -> Option<String> {
    let numbers: Vec<&str> = written.trim_start_matches(['v', 'V']).split(['-', '_']).collect();
    let is_small = |number: &&str| number.len() < 4 && number.parse::<u16>().is_ok();
    let is_padded = numbers[0].len() > 1 && numbers[0].starts_with('0');
    (numbers.len() > 1 && !is_padded && numbers.iter().all(is_small)).then(|| numbers.join("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_hold_a_version() {
        for (path, version, qualifier) in [
            ("1.29.0.md", Some("1.29.0"), ""),
            ("notes/release-notes-1.24.0.json", Some("1.24.0"), ""),
            ("v2.1/index.md", Some("2.1"), ""),
            ("v2.1/release-notes.md", Some("2.1"), ""),
            ("helm-chart-4.0.0-beta.2.md", Some("4.0.0-beta.2"), "helm-chart"),
            ("7_1_release_notes.md", Some("7.1"), ""),
            ("v1.2.0-release-notes.md", Some("1.2.0"), ""),
            ("release0-38-0.md", Some("0.38.0"), ""),
            ("e5.10.1.en.md", Some("5.10.1"), "e"),
            ("v1.2.0-zh.md", Some("1.2.0"), ""),
            ("0.10.1-0.11.0.txt", Some("0.11.0"), ""),
            ("CHANGELOG-1.2.x.md", None, ""),
            ("f4-1-2.md", None, "f4"),
            ("CHANGELOG-2021.md", None, ""),
            ("CHANGES_UP_TO_0.3.md", None, ""),
            ("2024-06-07-1.2.0.md", None, ""),
            ("fragment-1.md", None, "fragment"),
        ] {
            let name = Name::of_path(path);
            let found = name.version.as_ref().map(Version::as_str);
            assert_eq!((found, &*name.qualifier), (version, qualifier), "{path}");
        }
    }

    #[test]
    fn each_word_has_its_say() {
        assert_eq!(Name::of("Pro-Changes").says, Says::Changelog);
        assert_eq!(Name::of("00-RELEASENOTES").says, Says::Changelog);
        assert!(Name::of("Version Log").is_plain() && Name::of("UpdateNotes").is_plain());
        assert_eq!(Name::of("CHANGELOG-ui").qualifier, "ui");
        assert_eq!(Name::of("CHANGELOG.zh_CN").language.as_deref(), Some("zh-cn"));
        assert!(Name::of("CHANGELOG_PRE_v30").is_archive);
        assert!(Name::of("upgrading-to-2.0").is_guide && Name::of("2.0-migration").is_guide);
    }
}
