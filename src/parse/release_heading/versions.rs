//! Finds a version in a heading, and what adds to it: a stage such as "Beta 2", or more versions.

use std::{borrow::Cow, ops::Range, sync::LazyLock};

use regex::{Captures, Regex};

use super::words::{LABELS, is_in, words};
use crate::version::{Version, stage};

static VERSION: LazyLock<Regex> = LazyLock::new(|| {
    let suffix = r"(?:[-._+]?[A-Za-z0-9]+|~[a-z]{2,})*";
    let pattern = format!(r"[vV]?(?:[0-9]+!)?[0-9]+\.[0-9]+{suffix}|[vV]?[0-9]+");
    Regex::new(&pattern).expect("the pattern is valid")
});

pub fn version_span(text: &str) -> Option<Range<usize>> {
    let is_letter = |text: &str| matches!(text.as_bytes(), [b'a'..=b'z']);
    let starts_word = |span: &Range<usize>| {
        // A label or a letter may be glued on, as in `v.1.2`, `Version1.2` and `k1.2.0`.
        let before = &text[..span.start];
        let glued = before.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '.').next();
        let glued = glued.unwrap_or_default().to_lowercase();
        let is_time = matches!(before.as_bytes(), [.., b'0'..=b'9', b':'])
            || matches!(text.as_bytes()[span.end..], [b':', b'0'..=b'9', ..]);
        !before.ends_with('#')
            && (!is_time && !text[span.end..].starts_with('?') || text[span.clone()].contains('.'))
            && (glued.is_empty()
                || glued == "r" && text[span.clone()].contains('.')
                || is_letter(&glued) && text[span.clone()].matches('.').count() > 1
                || is_in(LABELS, glued.trim_end_matches('.')))
    };
    // `1.2.1-1.2.3` is a range, and no pre-release.
    let before_range = |span: Range<usize>| match text[span.clone()].split_once('-') {
        Some((first, last)) if are_of_one_series(first, last) => {
            span.start..span.start + first.len()
        }
        _ => span,
    };
    if let Some(last) = last_of_wide_range(text) {
        return Some(last);
    }
    let spans =
        || VERSION.find_iter(text).map(|found| before_range(found.range())).filter(starts_word);
    let mut dotted = spans().filter(|span| text[span.clone()].contains('.'));
    let Some(first) = dotted.next() else { return spans().next() };
    // In "7.46 Version v3.4.2", the first number is the section's.
    if first.start > 0 || text[first.clone()].matches('.').count() > 1 {
        return Some(first);
    }
    let is_labelled = |second: &Range<usize>| {
        text[second.clone()].starts_with(['v', 'V'])
            && matches!(&words(&text[first.end..second.start])[..], [label] if is_in(LABELS, label))
    };
    dotted.next().filter(is_labelled).or(Some(first))
}

/// `1.2.3, 1.2.4` for `1.2.{3,4}`, as a shell has it.
pub fn with_braces_spelt_out(text: &str) -> Cow<'_, str> {
    static BRACES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(v?[0-9]{1,9}\.[0-9.]{0,20})\{([0-9]+(?:, ?[0-9]+){1,3})\}")
            .expect("the pattern is valid")
    });
    if !text.contains('{') {
        return text.into();
    }
    BRACES.replace(text, |found: &Captures| {
        let versions = found[2].split(',').map(|ending| [&found[1], ending.trim()].concat());
        versions.collect::<Vec<_>>().join(", ")
    })
}

/// "1.2 - 2.4" tells of all that led up to 2.4.
fn last_of_wide_range(text: &str) -> Option<Range<usize>> {
    let (first, rest) = text.split_once(['-', '–'])?;
    let rest = rest.trim_start();
    let (last, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let (from, to) = (Version::parse(first.trim_end())?, Version::parse(last)?);
    let is_near = match (from.numbers(), to.numbers()) {
        ([first, _], [last, _]) => first.abs_diff(*last) < 2,
        ([first, _, _], [last, _, _]) => first == last && !from.same_series(&to),
        _ => false,
    };
    let is_range = is_near
        && from.is_plain()
        && to.is_plain()
        && from < to
        && !after.contains(char::is_alphabetic);
    let start = text.len() - rest.len();
    is_range.then(|| start..start + last.len())
}

fn are_of_one_series(one: &str, other: &str) -> bool {
    Version::parse(one).zip(Version::parse(other)).is_some_and(|(one, other)| {
        one.same_series(&other) && one.numbers().len() > 2 && other.numbers().len() > 2
    })
}

/// The `beta2` of a text that starts like " Beta 2" or " (beta 2)", and what follows it.
pub fn spaced_stage(text: &str) -> Option<(String, &str)> {
    let (word, rest) = stage::leading(text.trim_start_matches([' ', '-', '(', '@']))?;
    let (number, rest) = stage_number(rest).unwrap_or(("", rest));
    // In "1.2 - Preview pane", the word starts a title.
    let attached = rest.split(|c: char| c.is_ascii_punctuation()).next().unwrap_or_default();
    // In "1.2.1 (rc: 1.2.0)", it is said of the other version.
    let labels_another = rest.strip_prefix(": ").is_some_and(|said| {
        version_span(said).is_some_and(|span| span.start == 0 && said[span].contains('.'))
    });
    let is_stage = !rest.starts_with(char::is_alphanumeric)
        && !labels_another
        && (!number.is_empty() || words(attached).iter().all(|word| is_in(LABELS, word)));
    is_stage.then(|| (format!("{word}{number}"), rest))
}

/// The `hotfix2` of a text that starts like " Hotfix 2", and what follows it.
pub fn mending(text: &str) -> Option<(String, &str)> {
    let text = text.strip_prefix(' ')?;
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let word = Some(word.to_lowercase()).filter(|it| is_in(&["hotfix", "patch", "sp"], it))?;
    let (number, rest) =
        stage_number(rest).filter(|(_, rest)| !rest.starts_with(['.', '/', '-']))?;
    Some((word + number, rest))
}

/// The number that follows a stage, and the text after it. A year is none.
pub fn stage_number(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(" Release").trim_start_matches([' ', '.', '-', '#']);
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    (1..=3).contains(&digits).then(|| text.split_at(digits))
}

/// The versions that follow `first` in a text like " / kettle-core 1.10.0", " - 1.2.3" or "/3", and
/// what follows them. With `may_say_and`, also " and 1.2.1" or " and earlier".
pub fn further_versions<'t>(
    first: &str,
    mut text: &'t str,
    may_say_and: bool,
) -> (Vec<(String, Version)>, &'t str) {
    let mut versions = Vec::new();
    loop {
        let and = text.strip_prefix(" and ").filter(|_| may_say_and);
        if let Some((word, rest)) = and.map(|it| it.split_at(it.find(' ').unwrap_or(it.len())))
            && ["earlier", "older", "before", "prior", "below"].contains(&word)
        {
            return (versions, rest);
        }
        let listed = and
            .or(text.trim_start_matches([' ', ']']).strip_prefix(['/', ',', '&']))
            .and_then(named_version);
        let next =
            listed.or_else(|| end_of_range(first, text)).or_else(|| last_number(first, text));
        let Some((name, version, rest)) = next else { return (versions, text) };
        versions.push((name.to_owned(), version));
        text = rest;
    }
}

/// A name, which may be empty, its version, and the text after them.
type Further<'t> = (&'t str, Version, &'t str);

fn named_version(text: &str) -> Option<Further<'_>> {
    let span = version_span(text).filter(|span| text[span.clone()].contains('.'))?;
    let name = Some(text[..span.start].trim().trim_start_matches('['))
        .filter(|name| !name.contains(' '))?;
    Some((name, Version::parse(&text[span.clone()])?, &text[span.end..]))
}

fn end_of_range<'t>(first: &str, text: &'t str) -> Option<Further<'t>> {
    let ties = ["-", "–", "thru ", "through "];
    let last = named_version(ties.iter().find_map(|tie| text.trim_start().strip_prefix(tie))?);
    last.filter(|(name, last, _)| name.is_empty() && are_of_one_series(first, last.as_str()))
}

/// 1.2.4, for the "/4" of "1.2.3/4".
fn last_number<'t>(first: &str, text: &'t str) -> Option<Further<'t>> {
    let (series, patch) = first.rsplit_once('.').filter(|(series, _)| series.contains('.'))?;
    let text = text.strip_prefix('/')?;
    let (number, rest) = text.split_at(text.find([' ', '/']).unwrap_or(text.len()));
    let step = number.parse::<u32>().ok()?.checked_sub(patch.parse().ok()?)?;
    (1..5).contains(&step).then_some(("", Version::parse(&format!("{series}.{number}"))?, rest))
}
