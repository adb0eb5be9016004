//! Recognises a release heading: a version with only a label, name, date or link around it.

mod loose;
mod unreleased;
mod versioned;
mod versions;
mod words;

use std::ops::Range;

use jiff::civil::Date;

pub use self::{
    loose::{
        changes_in, dated_series, hinted_draft, labelled, labelled_name, mentioned, series_of,
    },
    words::{has_stage, is_marked_draft, is_only_draft_mark},
};
use self::{
    unreleased::{has_placeholder, unreleased},
    versioned::versioned,
    versions::{version_span, with_braces_spelt_out},
    words::{LABELS, LINKING_WORDS, TOPIC_WORDS, is_in, words},
};
use super::date::{self, Reading};
use crate::{markdown, version::Version};

#[derive(Clone, Debug, Default)]
pub struct ReleaseHeading {
    pub version: Option<Version>,
    /// The package in a tag such as `core@1.2.0` or `core-v1.2.0`.
    pub package: Option<String>,
    /// The words before the version that are no label: `kettle` in "Release kettle 1.2.0".
    pub name: String,
    /// Whether words that are no label follow the version directly, as in "1.2 Big Lid".
    pub has_codename: bool,
    /// Further versions and their names, as in "kettle 1.2.0 / kettle-core 1.10.0".
    pub others: Vec<(String, Version)>,
    /// The later releases in "1.2.0 (2024-06-07), 1.2.1 (2024-06-14)".
    pub listed: Vec<ReleaseHeading>,
    /// `1.0.0-beta` for "1.0.0 Beta", which may as well be 1.0.0 of a project that is in beta.
    pub as_prerelease: Option<Version>,
    /// The first version in "Changes between 1.0 and 1.1".
    pub since: Option<Version>,
    /// The words around the version, which tell one style of heading from another.
    pub wording: String,
    /// The heading without its date.
    pub title: String,
    pub date: Option<(Reading, String)>,
    pub yanked: bool,
    pub draft: bool,
    /// Whether its date is still to be filled in, as in `2025-06-xx`, "1.2 (next)" or `1.2-dev`.
    pub has_blank_date: bool,
    /// Whether it could as well be a topic, like "Python 3.12"; then its level decides.
    pub doubtful: bool,
    /// Whether the version could as well be a date, like `1.2.2024`.
    pub may_be_date: bool,
}

impl ReleaseHeading {
    pub fn day(&self) -> Option<Date> {
        self.date.as_ref()?.0.exact()
    }

    /// The next release, which has no number yet.
    fn next(text: &str) -> Self {
        Self { title: tidy(text), draft: true, ..Self::default() }
    }
}

pub fn recognise(text: &str) -> Option<ReleaseHeading> {
    let text = &*with_braces_spelt_out(text);
    dated_list(text).or_else(|| single(text))
}

fn dated_list(text: &str) -> Option<ReleaseHeading> {
    let joint =
        ["), ", ") / "].into_iter().find(|joint| text.len() < 500 && text.contains(joint))?;
    let is_plain =
        |it: &ReleaseHeading| it.version.is_some() && it.date.is_some() && it.name.is_empty();
    let parts = text.split_inclusive(joint).map(|part| single(part).filter(is_plain));
    let mut listed: Vec<ReleaseHeading> = parts.collect::<Option<_>>()?;
    let title = listed.iter().map(|part| &*part.title).collect::<Vec<_>>().join(", ");
    let first = listed.remove(0);
    Some(ReleaseHeading { title, listed, ..first })
}

fn single(text: &str) -> Option<ReleaseHeading> {
    if text.len() > 300 {
        return None;
    }
    let text = &*markdown::with_emoji(text);
    // Something shaped like a date is the date only if a version remains without it: `2024.01.05`
    // is the date in "1.2.0 (2024.01.05)", and the version when it stands alone.
    let with_date = |found: &date::Found| {
        let rest = without(text, &found.span);
        // "2024-06-07 (2)" is the second of that day.
        if matches!(rest.trim().as_bytes(), [b'(', b'1'..=b'9', b')']) {
            return None;
        }
        // The build in `2024.06.07-318` is no version of its own, nor is the time in `2024.06.07-14.34.19`.
        let joined = text[found.span.end..].strip_prefix('-').unwrap_or_default();
        let is_time = matches!(joined.as_bytes(), [b'0'..=b'2', _, b'.', _, _, b'.', _, _, ..]);
        if joined.starts_with(char::is_numeric) && (is_time || !rest.contains('.')) {
            return None;
        }
        // In "2024.06.1 (unreleased)" it is the version.
        let may_be_version = found.span.start <= 2 && text[found.span.clone()].contains('.');
        let heading =
            versioned(&rest, true).or_else(|| unreleased(&rest).filter(|_| !may_be_version))?;
        let date = Some((found.reading, text[found.span.clone()].to_owned()));
        Some(ReleaseHeading { date, ..heading })
    };
    let dates = date::find_all(text);
    let dated = dates.iter().rev().find_map(with_date).map(|heading| {
        let own = heading.version.as_ref().and_then(|version| own_date(text, &dates, version));
        own.filter(|_| dates.len() > 1).and_then(with_date).unwrap_or(heading)
    });
    let dated = dated.or_else(|| with_date(&dates.is_empty().then(|| date::find_partial(text))??));
    dated.or_else(|| unreleased(text)).or_else(|| {
        let heading = versioned(text, false)?;
        let mut written = dates.iter().map(|found| &text[found.span.clone()]);
        let Some(day_first) = written.find(|date| !date.starts_with("20")) else {
            return Some(heading);
        };
        // No version is padded like `25.06.2025`.
        let is_version = heading.version.as_ref()?.as_str() == day_first
            && !day_first.split('.').any(|part| part.starts_with('0'));
        let may_be_date = !text.contains(&format!("v{day_first}"));
        is_version.then_some(ReleaseHeading { may_be_date, ..heading })
    })
}

/// The date nearest to the version. Others tell when it was yanked, of its candidate, or of the
/// release before it.
fn own_date<'d>(
    text: &str,
    dates: &'d [date::Found],
    version: &Version,
) -> Option<&'d date::Found> {
    let start = text.find(version.as_str())?;
    let end = start + version.as_str().len();
    let others = dates.iter().filter(|found| found.span.end <= start || end <= found.span.start);
    others.min_by_key(|found| {
        let said = text[found.span.end..].split([',', ';', ')']).next().unwrap_or_default();
        let is_of_stage = said.starts_with(" as ") && has_stage(said) && !version.is_prerelease();
        (is_of_stage, found.span.start.checked_sub(end).unwrap_or_else(|| start - found.span.end))
    })
}

/// A heading that its format's reader knows to be a release: that of `version`, or the next one.
pub fn stated(text: &str, version: Option<&str>) -> ReleaseHeading {
    let version = version.filter(|it| !it.ends_with(".next")).and_then(|v| {
        recognise(v).and_then(|h| h.version).or(Version::parse(v)).or(Version::revision(v))
    });
    let is_its_stage =
        |(read, stated): (&Version, &Version)| read.same_numbers(stated) && stated.is_plain();
    let heading = recognise(text).filter(|heading| {
        heading.version == version
            || heading.version.as_ref().zip(version.as_ref()).is_some_and(is_its_stage)
    });
    let heading = heading.unwrap_or_else(|| {
        let written = version.as_ref().map_or("", Version::as_str);
        let dates = date::find_all(text);
        let own = version.as_ref().and_then(|version| own_date(text, &dates, version));
        let found = own.or(dates.last()).cloned().or_else(|| date::find_partial(text));
        let found = found.filter(|found| text[found.span.clone()] != *written);
        ReleaseHeading {
            title: tidy(&without(text, found.as_ref().map_or(&(0..0), |found| &found.span))),
            date: found.map(|found| (found.reading, text[found.span].to_owned())),
            draft: version.is_none() || text.split(written).any(is_marked_draft),
            has_blank_date: has_placeholder(text),
            version,
            ..ReleaseHeading::default()
        }
    });
    ReleaseHeading { doubtful: false, may_be_date: false, ..heading }
}

/// Whether a heading stands for many releases: "0.2.x", "Version 4.x" or "Older releases".
pub fn names_many(text: &str) -> bool {
    let is_series = |word: &str| {
        let number = word.trim_start_matches('v').trim_end_matches(['.', 'x', 'X', '*']);
        word.ends_with(['x', 'X', '*']) && word.contains('.') && Version::parse(number).is_some()
    };
    let (series, others): (Vec<&str>, Vec<&str>) = text.split(' ').partition(|w| is_series(w));
    let mut others = words(&others.join(" "));
    let is_old = |word: &String| is_in(&["older", "old", "previous", "earlier", "past"], word);
    let is_plural = |word: &String| is_in(&["versions", "releases", "changelogs"], word);
    // Whatever else "Older versions (before 2013)" says only tells which.
    if others.first().is_some_and(is_old)
        && text.split(" (").next().and_then(|it| words(it).pop()).as_ref().is_some_and(is_plural)
    {
        return true;
    }
    let all = others.len();
    others.retain(|word| !is_old(word));
    let is_label = |word: &&String| {
        is_in(LABELS, word) || ["changelogs", "series", "and", "for", "of"].contains(&word.as_str())
    };
    let names = others.len() - others.iter().filter(is_label).count();
    if series.is_empty() {
        others.len() < all && names == 0 && !others.is_empty()
    } else {
        names <= 1
    }
}

/// The version of a line that starts like a release heading, whatever else it says.
pub fn leading_version(text: &str) -> Option<Version> {
    let span = version_span(text).filter(|span| text[span.clone()].contains('.'))?;
    let before = words(&text[..span.start]);
    let is_topic = before.iter().any(|word| is_in(TOPIC_WORDS, word) || is_in(LINKING_WORDS, word));
    Version::parse(&text[span]).filter(|_| before.len() <= 2 && !is_topic)
}

/// A text without its date, and without the "on" that leads to it.
fn without(text: &str, span: &Range<usize>) -> String {
    let before = &text[..span.start];
    format!("{} {}", before.strip_suffix(" on ").unwrap_or(before), &text[span.end..])
}

/// A heading that is only a date, which is a release in a changelog that has no versions. Its
/// version follows its day, once the file's other dates have settled that.
pub fn recognise_dated(text: &str) -> Option<ReleaseHeading> {
    let found = date::find_all(text).into_iter().next()?;
    let before = words(&text[..found.span.start]);
    before.iter().all(|word| is_in(LABELS, word) || word == "date").then_some(())?;
    Some(ReleaseHeading {
        version: Version::parse(&found.reading.alternatives()[0]?.to_string()),
        title: tidy(text),
        date: Some((found.reading, text[found.span].to_owned())),
        ..ReleaseHeading::default()
    })
}

/// A heading that is a serial number or a day's eight digits, with at most a remark in brackets. A year alone groups releases.
pub fn recognise_numbered(text: &str) -> Option<ReleaseHeading> {
    let number =
        text.split_once(" (").map_or(text, |(number, _remark)| number).trim_end_matches(':');
    let is_number = number.bytes().all(|byte| byte.is_ascii_digit()) && !date::has_year(number);
    let version = Version::parse(number).filter(|_| is_number)?;
    let date = date::find_all(&format!("({number})"))
        .pop()
        .map(|found| (found.reading, number.to_owned()));
    Some(ReleaseHeading {
        version: Some(version),
        title: text.to_owned(),
        date,
        ..ReleaseHeading::default()
    })
}

/// The version that a link such as `…/compare/v1.1.0...v1.2.0` starts from.
pub fn compared_from(link: &str) -> Option<Version> {
    let (tag, _) = link.split_once("/compare/")?.1.split_once("..")?;
    let starts = tag.match_indices(['-', '@', '/']).map(|(at, _)| at + 1);
    [0].into_iter().chain(starts).find_map(|at| Version::parse(&tag[at..]))
}

/// Drops the brackets and separators that stood around the version and date.
fn tidy(text: &str) -> String {
    let spaced = text.replace(['[', ']'], "").replace("( )", " ").replace("（ ）", " ");
    let spaced = spaced.replace("(  / ", "(").replace("( , ", "(");
    let is_separator = |word: &str| ["-", "–", "—", "/", "|", ","].contains(&word);
    let mut words: Vec<&str> = spaced.split_whitespace().collect();
    words.dedup_by(|second, first| is_separator(first) && is_separator(second));
    words.join(" ").trim_matches(|c: char| " -–—/:,.|#".contains(c)).to_owned()
}

#[cfg(test)]
mod tests;
