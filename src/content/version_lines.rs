//! A glance at a text in any markup, for lines that may be the headings of releases.

use std::{borrow::Cow, sync::LazyLock};

use regex::Regex;

use super::names::{Name, Says, has_extension, is_changelog_title, starts_as_version};
use crate::{format::has_year, version::Version};

/// The number and version of each short line that has a version among its first words, and starts
/// with that or with a heading's markup: `== 1.2.0`, `* Version 1.2`, `kettle (1.2-1) stable`. An
/// indented line must say only that, as `- 1.2` and a GNU ChangeLog's `* Release 1.2` do.
pub fn version_lines(text: &str) -> impl Iterator<Item = (usize, Version)> {
    let is_entry = |line: &str| {
        let words: Vec<_> = line.split_whitespace().take(4).collect();
        matches!(words[..], ["*", "Release" | "Released" | "Version", _] | ["*" | "-", _])
    };
    let lines = text.lines().zip(1..);
    let lines =
        lines.filter(move |(line, _)| !line.starts_with([' ', '\t', '|']) || is_entry(line));
    lines.filter_map(|(line, number)| Some((number, leading_version(line)?)))
}

/// The number of a line such as "Release notes", that has `version_lines` below it: several, or one
/// right there.
pub fn changelog_section_line(text: &str) -> Option<usize> {
    let is_title = |line: &str| line.chars().nth(40).is_none() && is_changelog_title(line);
    let versions: Vec<usize> = version_lines(text).map(|(line, _)| line).collect();
    let above = text.lines().zip(1..*versions.last()?);
    let has_versions = |at: usize| {
        let below = &versions[versions.partition_point(|&version| version <= at)..];
        below.len() > 2 || below[0] <= at + 2
    };
    let titles = above.filter(|&(line, at)| is_title(line) && has_versions(at));
    let titles: Vec<usize> = titles.map(|(_, at)| at).collect();
    // An earlier one may be in a table of contents.
    let leads_one =
        |&&title: &&usize| versions[versions.partition_point(|&at| at <= title)] < title + 12;
    let points_away =
        |&&title: &&usize| text.lines().skip(title).take(3).any(|it| it.contains("://"));
    titles.iter().find(leads_one).or(titles.first().filter(|it| !points_away(it))).copied()
}

/// The number of a heading such as "News" or "Updates", whose section has several lines with a year
/// or a version near their start.
pub fn news_section_line(text: &str) -> Option<usize> {
    const FEWEST: usize = 3;
    let lines: Vec<&str> = text.lines().collect();
    let is_heading = |at: &usize| {
        let is_underline = |below: &&str| below.starts_with("---") || below.starts_with("===");
        lines[*at].starts_with('#')
            || !lines[*at].is_empty() && lines.get(at + 1).is_some_and(is_underline)
    };
    let is_entry = |line: &&&str| {
        has_year(&line[..line.floor_char_boundary(30)]) || version_among(line, 2).is_some()
    };
    let others = |at: &usize| is_heading(at) && !is_entry(&&lines[*at]);
    let headings: Vec<usize> = (0..lines.len()).filter(others).chain([lines.len()]).collect();
    let is_of_news = |two: &&[usize]| {
        let name = Name::of(lines[two[0]]);
        name.says > Says::Nothing
            && !name.is_guide
            && name.qualifier.split('-').count() <= 2
            && lines[two[0]..two[1]].iter().filter(is_entry).count() >= FEWEST
    };
    headings.windows(2).find(is_of_news).map(|two| two[0] + 1)
}

/// A text in which the lines of an HTML file have lost their tags, indents and styles.
pub fn without_tags<'t>(path: &str, text: &'t str) -> Cow<'t, str> {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^[ \t]+|<[^<>\n]*>|^[^<{\n]*\{.*").expect("the pattern is valid")
    });
    if has_extension(path, &["html", "htm"]) { TAG.replace_all(text, "") } else { text.into() }
}

/// As `version_lines`, for lines that are no note, sentence, row or link's definition, whatever their
/// first words.
pub fn heading_like_lines(text: &str) -> impl Iterator<Item = (usize, Version)> {
    let is_like_heading = |line: &str| {
        let is_note = ["- ", "* ", "+ ", "> "].iter().any(|it| line.trim_start().starts_with(it))
            || ["|", "  ", "\t", ".. ", "("].iter().any(|it| line.starts_with(it));
        let ends_link = line.split_once("](").is_some_and(|(before, _)| !before.contains('['));
        !is_note
            && !ends_link
            && line.len() < 100
            && !line.ends_with(['.', ','])
            && !line.contains("  | ")
            && !line.contains("]: ")
    };
    let lines = outside_fences(text).filter(move |(line, _)| is_like_heading(line));
    lines.filter_map(|(line, number)| {
        let version = version_among(line, 4)?;
        let (before, after) = line.split_once(version.as_str())?;
        let goes_on = after.trim_start_matches(',').strip_prefix(' ').is_some_and(|rest| {
            rest.starts_with(char::is_lowercase)
                && !rest.split(' ').take(2).any(|word| word.starts_with("release"))
        });
        let ties = ["to", "from", "since", "with", "of", "the", "<", "pre", "before"];
        let is_topic = before.split([' ', '(', '-']).any(|word| ties.contains(&word));
        (!goes_on && !is_topic).then_some((number, version))
    })
}

/// The same for bullets and lines of any length that open with a version, or with a day or the word
/// "release" and then a version: `* 5 Jan 2020: (v1.2.0) Fixed the lid.`
pub fn listed_versions(text: &str) -> impl Iterator<Item = (usize, Version)> {
    static LISTED: LazyLock<Regex> = LazyLock::new(|| {
        let day = r"(?:[A-Z][a-z]{2,8}\.? )?[0-9][0-9A-Za-z ,./-]{0,14}[0-9]{2}";
        let label = "(?:[Rr]eleased?|[Vv]ersion|[Tt]agged) ";
        let version = r"(v?[0-9]+\.[0-9][0-9A-Za-z.-]*[0-9A-Za-z]|v?[0-9]+\.[0-9])";
        let start = format!(
            r"^(?: ?[-*+] +| {{2,4}}(?:[-*+] +\*)?|\t)?[*_\[]*(?:{day}[:,]? [(-]? ?)??(?:{label})?"
        );
        Regex::new(&format!(r"{start}{version}[*_\])]*(?:$|:| [^a-z])"))
            .expect("the pattern is valid")
    });
    let lines = outside_fences(text).filter(|(line, _)| {
        line.as_bytes().windows(2).take(40).any(|two| matches!(two, [b'0'..=b'9', b'.']))
            && !line.contains("]: http")
    });
    lines.filter_map(|(line, number)| Some((number, Version::parse(&LISTED.captures(line)?[1])?)))
}

/// The same for data such as YAML, at any depth: `- version: "1.2.0"`, or `1.2.0:` as a key.
pub fn version_keys(text: &str) -> impl Iterator<Item = (usize, Version)> {
    text.lines().zip(1..).filter_map(|(line, number)| {
        let line = line.trim_start_matches([' ', '\t', '-', '"', '\'', '<']);
        let is_key = line.starts_with("version")
            || line.starts_with("release ")
            || (starts_as_version(line) && line.ends_with(':'));
        Some((number, is_key.then(|| leading_version(line.trim_start_matches("release ")))??))
    })
}

/// The lines and their numbers, but for those of code in a named language.
fn outside_fences(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let mut is_code = false;
    text.lines().zip(1..).filter(move |(line, _)| {
        if let Some(language) = line.trim().strip_prefix("```") {
            is_code = !language.is_empty() && !language.contains('`');
        }
        !is_code
    })
}

fn leading_version(line: &str) -> Option<Version> {
    version_among(
        line,
        if line.starts_with(['#', '=', '@', '\\']) || line.starts_with("Changes ") { 7 } else { 2 },
    )
}

fn version_among(line: &str, first_words: usize) -> Option<Version> {
    let start = &line[..line.floor_char_boundary(60)];
    let words = start.split(|c: char| !(c.is_ascii_alphanumeric() || ".-".contains(c)));
    let words = words.map(|word| word.trim_matches(['.', '-'])).filter(|word| !word.is_empty());
    let mut versions = words.take(first_words).map(|word| {
        word.split_once('-').filter(|_| !starts_as_version(word)).map_or(word, |(_, rest)| rest)
    });
    versions.find(|word| word.contains('.') && starts_as_version(word)).and_then(Version::parse)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_counts_only_near_the_start_of_a_line() {
        let text = "== 1.2.0 (2024-06-07)\n* Version 1.1\nkettle (1.0-1) stable\n- Works on Toaster 3.1\n  2.0";
        let found: Vec<_> =
            version_lines(text).map(|(line, version)| format!("{line} {version}")).collect();
        assert_eq!(found, ["1 1.2.0", "2 1.1", "3 1.0-1"]);
    }
}
