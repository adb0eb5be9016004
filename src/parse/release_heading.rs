//! Recognises a release heading: a version with only a label, name, date or link around it.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::date::{self, Reading};
use crate::{format, version::Version};

#[rustfmt::skip]
const LABELS: &[&str] = &[
    "version", "ver", "v", "release", "released", "releases", "notes", "changelog", "changes",
    "change", "log", "tag", "news", "what's", "what’s", "whats", "new", "history", "版本", "版",
    "versión", "versão", "версия", "hotfix", "patch", "stable", "final", "lts",
];
/// Words that may tie a label to the version, as in "Release notes for" and "Changes in".
const LINKING_WORDS: &[&str] = &["for", "in", "of", "the", "with"];
/// Words that make a heading a topic that only mentions a version.
#[rustfmt::skip]
const TOPIC_WORDS: &[&str] = &[
    "to", "from", "since", "with", "on", "and", "or", "before", "after", "vs", "about", "upgrade",
    "upgrading", "update", "updating", "migrate", "migrating", "migration", "support", "guide",
    "compatibility", "breaking", "downloads", "download", "issues", "highlights", "roadmap",
    "series", "drop", "dropped", "require", "requires", "using", "step", "section", "chapter",
];
#[rustfmt::skip]
const UNRELEASED: &[&str] = &[
    "unreleased", "latest changes", "upcoming", "next", "vnext", "in development", "development",
    "not yet released", "not released", "head", "master", "main", "pending", "未发布",
    "unveröffentlicht",
];

static VERSION: LazyLock<Regex> = LazyLock::new(|| {
    let suffix = r"(?:[-._+]?[A-Za-z0-9]+)*";
    let pattern = format!(r"[vV]?(?:[0-9]+!)?[0-9]+\.[0-9]+{suffix}|[vV]?[0-9]+");
    Regex::new(&pattern).expect("the pattern is valid")
});

#[derive(Debug, Default)]
pub struct ReleaseHeading {
    pub version: Option<Version>,
    /// The package in a tag such as `core@1.2.0` or `core-v1.2.0`.
    pub package: Option<String>,
    /// The words around the version, which tell one style of heading from another.
    pub wording: String,
    /// The heading without its date.
    pub title: String,
    pub date: Option<(Reading, String)>,
    pub yanked: bool,
    pub draft: bool,
    /// Whether it could as well be a topic, like "Python 3.12"; then its level decides.
    pub doubtful: bool,
}

pub fn recognise(text: &str) -> Option<ReleaseHeading> {
    if text.len() > 300 {
        return None;
    }
    // Something shaped like a date is the date only if a version remains without it: `2024.01.05`
    // is the date in "1.2.0 (2024.01.05)", and the version when it stands alone.
    let dated = date::find_all(text).into_iter().rev().find_map(|found| {
        let rest = format!("{} {}", &text[..found.span.start], &text[found.span.end..]);
        let heading = versioned(&rest, true).or_else(|| unreleased(&rest))?;
        Some(ReleaseHeading { date: Some((found.reading, text[found.span].to_owned())), ..heading })
    });
    let is_day_first =
        || date::find_all(text).iter().any(|found| !text[found.span.clone()].starts_with("20"));
    dated
        .or_else(|| unreleased(text))
        .or_else(|| versioned(text, false).filter(|_| !is_day_first()))
}

/// A heading that is only a date, which is a release in a changelog that has no versions.
pub fn recognise_dated(text: &str) -> Option<ReleaseHeading> {
    let found = date::find_all(text).into_iter().next()?;
    let before = words(&text[..found.span.start]);
    before.iter().all(|word| LABELS.contains(&word.as_str())).then_some(())?;
    Some(ReleaseHeading {
        version: Version::parse(&found.exact()?.to_string()),
        title: tidy(text),
        date: Some((found.reading, text[found.span].to_owned())),
        ..ReleaseHeading::default()
    })
}

/// The version in a path such as `1.2.0.md`, `release-notes-1.2.0.json` or `v1.2/index.md`.
pub fn in_path(path: &str) -> Option<Version> {
    let mut names = format::without_extension(path).rsplit('/');
    let name = names.next()?;
    let is_label = |word: &String| LABELS.contains(&word.as_str());
    let is_generic =
        name == "index" || (version_span(name).is_none() && words(name).iter().all(is_label));
    let name = if is_generic { names.next()? } else { name };
    let span = version_span(name).filter(|span| name[span.clone()].contains('.'))?;
    let is_labelled = words(&name[..span.start]).iter().all(is_label);
    let version = Version::parse(&name[span])?;
    let suffix = words(version.as_str());
    let is_topic = suffix.iter().any(|word| TOPIC_WORDS.contains(&word.as_str()));
    (is_labelled && !is_topic).then_some(version)
}

/// The version that a link such as `…/compare/v1.1.0...v1.2.0` starts from.
pub fn compared_from(link: &str) -> Option<Version> {
    let (tag, _) = link.split_once("/compare/")?.1.split_once("..")?;
    let starts = tag.match_indices(['-', '@', '/']).map(|(at, _)| at + 1);
    [0].into_iter().chain(starts).find_map(|at| Version::parse(&tag[at..]))
}

fn version_span(text: &str) -> Option<Range<usize>> {
    let starts_word = |span: &Range<usize>| {
        !text[..span.start].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '.' || c == '#')
    };
    let spans = || VERSION.find_iter(text).map(|found| found.range()).filter(starts_word);
    spans().find(|span| text[span.clone()].contains('.')).or_else(|| spans().next())
}

fn versioned(text: &str, is_dated: bool) -> Option<ReleaseHeading> {
    let span = version_span(text)?;
    let (before, written, after) = (&text[..span.start], &text[span.clone()], &text[span.end..]);
    let version = Version::parse(written)?;
    let (words_before, words_after) = (words(before), words(after));
    let is_in = |list: &[&str], word: &String| list.contains(&word.as_str());

    let package =
        before.trim_start_matches('[').strip_suffix(['@', '-', '/', '_']).filter(|name| {
            name.contains(char::is_alphabetic)
                && !name.contains(' ')
                && !is_in(LABELS, &name.to_lowercase())
        });
    let has_label = words_before.iter().any(|word| is_in(LABELS, word));
    let is_tie = |word: &String| is_in(LABELS, word) || (has_label && is_in(LINKING_WORDS, word));
    let name: Vec<_> = words_before.iter().filter(|word| !is_tie(word)).collect();
    let is_topic = |word: &String| is_in(TOPIC_WORDS, word) || is_in(LINKING_WORDS, word);
    if package.is_none() && (name.len() > 3 || name.iter().any(|word| is_topic(word))) {
        return None;
    }
    // After a dash, colon or bracket anything may follow: it is the release's own title.
    let attached = words(after.split(|c| "-–—:(|[\"“',/".contains(c)).next().unwrap_or_default());
    let codename: Vec<_> = attached.iter().filter(|word| !is_in(LABELS, word)).collect();
    // A title may also follow a leading x.y.z directly, as in "1.3.0 Fixes for more kettles". Then
    // only its first word can make the heading a topic, as in "2.0.0 migration guide".
    let is_leading = words_before.is_empty() && written.matches('.').count() >= 2;
    let deciding = if is_leading { &codename[..codename.len().min(1)] } else { &codename[..] };
    if !is_dated && (deciding.len() > 3 || deciding.iter().any(|word| is_in(TOPIC_WORDS, word))) {
        return None;
    }
    let is_bare_number = !written.contains('.');
    let is_marked = written.starts_with(['v', 'V']) || has_label || is_dated;
    if is_bare_number
        && !(is_marked && name.is_empty() && codename.is_empty() && !after.starts_with(['.', '-']))
    {
        return None;
    }
    let says = |marks: &[&str]| words_after.iter().any(|word| is_in(marks, word));
    Some(ReleaseHeading {
        version: Some(version),
        package: package.map(str::to_owned),
        wording: [&words_before[..], &attached[..]].concat().join(" "),
        title: tidy(text),
        date: None,
        yanked: says(&["yanked", "withdrawn", "retracted"]),
        draft: says(&["tbd", "tbc", "tba", "unreleased", "upcoming", "draft", "wip", "xx", "yyyy"]),
        doubtful: !is_dated && (!name.is_empty() || !codename.is_empty() || is_bare_number),
    })
}

fn unreleased(text: &str) -> Option<ReleaseHeading> {
    let all = words(text);
    let phrase = all.join(" ");
    let core = [" changes", " release", " version"].iter().find_map(|end| phrase.strip_suffix(end));
    let says_so = all.len() <= 3 && all.iter().any(|word| word == "unreleased");
    let is_known =
        UNRELEASED.contains(&&*phrase) || core.is_some_and(|core| UNRELEASED.contains(&core));
    ((says_so || is_known) && !text.contains(|c: char| c.is_ascii_digit())).then(|| {
        ReleaseHeading {
            title: tidy(text),
            draft: true,
            doubtful: !says_so,
            ..ReleaseHeading::default()
        }
    })
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !(c.is_alphanumeric() || c == '\'' || c == '’'));
    words.filter(|word| word.contains(char::is_alphabetic)).map(str::to_lowercase).collect()
}

/// Drops the brackets and separators that stood around the version and date.
fn tidy(text: &str) -> String {
    let spaced = text.replace(['[', ']'], "").replace("( )", " ").replace("（ ）", " ");
    let words = spaced.split_whitespace().collect::<Vec<_>>().join(" ");
    words.trim_matches(|c: char| " -–—/:,.|#".contains(c)).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_found_among_labels_names_and_dates() {
        for (text, version, date) in [
            ("[1.2.0] - 2024-06-07", "1.2.0", Some("2024-06-07")),
            ("Release notes for v2.1.0", "2.1.0", None),
            ("Version 3.4 – 12.06.2020", "3.4", Some("12.06.2020")),
            ("2024-03-01 Version 8.0.0, @ada", "8.0.0", Some("2024-03-01")),
            ("2.4.2. / 2011-07-06", "2.4.2", Some("2011-07-06")),
            ("Tool 7.0.0.rc1 (May 9, 2022)", "7.0.0.rc1", Some("May 9, 2022")),
            ("2024.01.05", "2024.01.05", None),
            ("2024.1.5 (2024-01-05)", "2024.1.5", Some("2024-01-05")),
            ("@scope/core@1.0.0-next.2+b5", "1.0.0-next.2+b5", None),
            ("1.3.0: upgrade to the new engine", "1.3.0", None),
            ("Version 12", "12", None),
            ("CHANGES WITH 7.2.0:", "7.2.0", None),
            ("1.3.0 Fixes and support for more kettles", "1.3.0", None),
        ] {
            let heading = recognise(text).unwrap_or_else(|| panic!("{text}"));
            assert_eq!(heading.version.unwrap().as_str(), version);
            assert_eq!(heading.date.as_ref().map(|date| &*date.1), date);
        }
    }

    #[test]
    fn a_heading_that_mentions_a_version_is_no_release() {
        for text in [
            "Upgrading to 2.0",
            "Downloads for v1.2.3",
            "Changelog since v1.2.3",
            "2.0 migration guide",
            "2.0.0 migration guide",
            "Problems with 2.0.1",
            "go1.15.5",
            "Dashboard v2",
            "1.x",
            "2023-08-18",
            "25.06.2025",
            "1. Install",
        ] {
            assert!(recognise(text).is_none(), "{text}");
        }
    }

    #[test]
    fn a_file_name_may_be_a_version() {
        for (path, version) in [
            ("1.29.0.md", Some("1.29.0")),
            ("notes/release-notes-1.24.0.json", Some("1.24.0")),
            ("v2.1/index.md", Some("2.1")),
            ("upgrading-to-2.0.md", None),
            ("2.0-migration.md", None),
            ("fragment-1.md", None),
        ] {
            assert_eq!(in_path(path).as_ref().map(Version::as_str), version, "{path}");
        }
    }
}
