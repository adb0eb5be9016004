//! Recognises a release heading: a version with only a label, name, date or link around it.

mod loose;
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
    versions::{
        further_versions, mending, spaced_stage, stage_number, version_span, with_braces_spelt_out,
    },
    words::{
        BRANCH_WORDS, LABELS, LINKING_WORDS, TOPIC_WORDS, UNRELEASED, is_in, is_next_release,
        is_placeholder, words,
    },
};
use super::date::{self, Reading};
use crate::{
    markdown,
    version::{Version, stage},
};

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

/// The date nearest to the version. Others tell when it was yanked, or of the release before it.
fn own_date<'d>(
    text: &str,
    dates: &'d [date::Found],
    version: &Version,
) -> Option<&'d date::Found> {
    let start = text.find(version.as_str())?;
    let end = start + version.as_str().len();
    let others = dates.iter().filter(|found| found.span.end <= start || end <= found.span.start);
    others.min_by_key(|found| {
        found.span.start.checked_sub(end).unwrap_or_else(|| start - found.span.end)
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

fn has_placeholder(text: &str) -> bool {
    let has_empty_brackets = text.ends_with(" ()");
    has_empty_brackets || text.contains("??") || words(text).iter().any(|word| is_placeholder(word))
}

/// "Next", "git master" or "next release".
fn is_branch(words: &[String]) -> bool {
    words.first().is_some_and(|word| is_in(BRANCH_WORDS, word))
        && words
            .iter()
            .all(|word| is_in(BRANCH_WORDS, word) || ["release", "version"].contains(&&**word))
}

/// What a project calls itself between releases: `1.2-dev`, `1.2-SNAPSHOT`, or R's `1.1.0.9000`.
fn is_working_version(written: &str) -> bool {
    let lower = written.to_lowercase();
    ["dev", "dev0", "snapshot", "wip", "-git", ".xx", ".xxx"]
        .iter()
        .any(|ending| lower.ends_with(ending))
        || (written.ends_with(".9000") && written.matches('.').count() > 2)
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

fn versioned(text: &str, is_dated: bool) -> Option<ReleaseHeading> {
    let span = version_span(text)?;
    let (before, written, after) = (&text[..span.start], &text[span.clone()], &text[span.end..]);
    // `1;2.0` is a slip of the finger.
    let is_slip = matches!(before.as_bytes(), [.., b'0'..=b'9', b';' | b',']) && before.len() < 6;
    let version = Version::parse(written).filter(|_| !is_slip && !written.ends_with(".x"))?;
    // "1.2. Where to get help" is a chapter.
    let has_title = after.strip_prefix(". ").is_some_and(|t| t.contains(char::is_alphabetic));
    if has_title && before.is_empty() && !is_dated && written.matches('.').count() == 1 {
        return None;
    }
    let words_before = words(before);
    let is_since = matches!(&words_before[..], [first, .., last] if first == "unreleased" && is_in(&["since", "after", "post"], last));
    // Neither `2.6.next`, "Unreleased since 2.6" nor `vNEXT+2.6` has a number yet.
    let is_build_of_next = before.ends_with('+') && unreleased(before).is_some();
    if (written.ends_with(".next") || is_since) && !is_dated || is_build_of_next {
        return Some(ReleaseHeading {
            title: tidy(text),
            draft: true,
            ..ReleaseHeading::default()
        });
    }
    // "Pre-1.0", "Pre-version 1.0", "Versions < 1.0" and "<= 1.0" stand for what came before it.
    if before.trim_end().ends_with('<')
        || before.ends_with("<= ")
        || matches!(&words_before[..], [pre, rest @ ..] if pre == "pre" && rest.iter().all(|word| word == "version"))
    {
        return None;
    }
    // "[Lid] 1.0 to 1.1" says only whose they are.
    let is_scoped = before.starts_with('[') && before.ends_with("] ");
    if let Some(heading) = between(if is_scoped { &[] } else { &words_before }, after, is_dated) {
        return Some(ReleaseHeading { since: Some(version), title: tidy(text), ..heading });
    }
    // In "5.0-Preview 3", the number is part of the version.
    let (number, after) = stage_number(after)
        .filter(|_| stage::ends(written) && after.starts_with(' '))
        .unwrap_or(("", after));
    let version =
        if number.is_empty() { version } else { Version::parse(&[written, number].concat())? };
    let (stage, after) = spaced_stage(after)
        .or_else(|| mending(after))
        .filter(|_| !version.is_prerelease())
        .unwrap_or((String::new(), after));
    let staged = Version::parse(&format!("{written}-{stage}"));
    let (version, as_prerelease) = match stage.ends_with(char::is_numeric) {
        true => (staged?, None),
        false => (version, staged),
    };

    let package =
        before.trim_start_matches([' ', '[']).strip_suffix(['@', '-', '/', '_']).filter(|name| {
            name.contains(char::is_alphabetic)
                && !name.contains(' ')
                && !is_in(LABELS, &name.to_lowercase())
        });
    let has_label = words_before.iter().any(|word| is_in(LABELS, word))
        || before.starts_with("In ") && words_before.len() <= 2
        || before == "For " && is_dated;
    let is_next = !is_dated
        && (is_next_release(&words_before)
            || before
                .split_once('(')
                .is_some_and(|(it, _)| is_in(UNRELEASED, &words(it).join(" "))));
    let is_tie = |word: &String| {
        is_next
            || is_in(LABELS, word)
            || word == "unreleased"
            || (has_label && is_in(LINKING_WORDS, word))
    };
    let name: Vec<_> = words_before.iter().filter(|word| !is_tie(word)).collect();
    let is_topic = |word: &String| is_in(TOPIC_WORDS, word) || is_in(LINKING_WORDS, word);
    if package.is_none()
        && (name.len() > if is_dated { 5 } else { 3 } || name.iter().any(|word| is_topic(word)))
    {
        return None;
    }
    let (others, after) = further_versions(written, after, name.is_empty());
    let words_after = words(after);
    // After a dash, colon or bracket anything may follow: it is the release's own title.
    let attached = after.split(|c| "-–—:(|[\"“',/".contains(c)).next().unwrap_or_default();
    let attached = words(&attached.replace(written, ""));
    let codename: Vec<_> =
        attached.iter().filter(|word| !is_in(LABELS, word) && !is_placeholder(word)).collect();
    // A title may also follow a leading x.y.z directly, as in "1.3.0 Fixes for more kettles". Then
    // only its first word can make the heading a topic, as in "2.0.0 migration guide".
    let is_leading = words_before.is_empty() && written.matches('.').count() >= 2;
    let deciding = if is_leading { &codename[..codename.len().min(1)] } else { &codename[..] };
    if !is_dated && (deciding.len() > 3 || deciding.iter().any(|word| is_in(TOPIC_WORDS, word))) {
        return None;
    }
    let is_bare_number = !written.contains('.');
    let is_marked = written.starts_with(['v', 'V']) || has_label || is_dated;
    // "Kettle 0023" is a serial number, and "Kitchen 11" a topic.
    let is_serial = is_dated && written.starts_with("00");
    if is_bare_number
        && !(is_marked
            && (name.is_empty() || is_serial)
            && codename.is_empty()
            && !after.starts_with(['.', '-']))
    {
        return None;
    }
    let name_as_written = before.split_whitespace().filter(|word| !words(word).iter().all(is_tie));
    let name_as_written = name_as_written.map(|word| word.trim_matches(['[', ']', '(', ')', ':']));
    Some(ReleaseHeading {
        version: Some(version),
        package: package.map(str::to_owned),
        wording: [&words_before[..], &attached[..]].concat().join(" "),
        name: name_as_written.collect::<Vec<_>>().join(" "),
        has_codename: !codename.is_empty(),
        others,
        as_prerelease,
        title: tidy(text),
        yanked: words_after
            .iter()
            .any(|word| is_in(&["yanked", "withdrawn", "retracted", "retired"], word)),
        draft: is_next || is_marked_draft(after) || is_marked_draft(before),
        has_blank_date: !is_dated
            && (has_placeholder(text) || is_working_version(written) || is_branch(&words_after))
            || has_placeholder(after),
        doubtful: !is_dated
            && (!name.is_empty()
                || !codename.is_empty() && !is_marked_draft(after)
                || is_bare_number),
        ..ReleaseHeading::default()
    })
}

/// The rest of "Changes between 1.0 and 1.1" or "1.0 to 1.1", around the first version.
fn between(words_before: &[String], after: &str, is_dated: bool) -> Option<ReleaseHeading> {
    let tie = words_before.iter().position(|word| word == "between" || word == "from");
    let (later, labels) = match tie.filter(|&at| at > 0) {
        Some(at) => {
            let later =
                after.strip_prefix(if words_before[at] == "from" { " to " } else { " and " })?;
            (later, &words_before[at - 1..at])
        }
        None => {
            let arrows = [" to ", " -> ", " => ", " → ", "...", ".."];
            (arrows.iter().find_map(|to| after.strip_prefix(to))?, words_before)
        }
    };
    // Both versions may have the project's name.
    let name = tie.map_or(String::new(), |at| words_before[at + 1..].join(" "));
    let is_labelled = labels.iter().all(|word| is_in(LABELS, word));
    let heading = is_labelled.then(|| versioned(later, is_dated))?;
    let heading = heading.filter(|it| it.wording.is_empty() || it.wording == name)?;
    Some(ReleaseHeading { wording: words_before.join(" ") + " to", doubtful: !is_dated, ..heading })
}

fn unreleased(text: &str) -> Option<ReleaseHeading> {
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
    ((says_so || is_known) && !text.contains(|c: char| c.is_ascii_digit())).then(|| {
        ReleaseHeading {
            title: tidy(text),
            draft: true,
            doubtful: !says_so,
            ..ReleaseHeading::default()
        }
    })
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
