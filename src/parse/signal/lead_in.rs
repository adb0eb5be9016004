//! What a paragraph says of the notes after it.

use super::{
    breaks,
    wording::{sentences, without_prefixes},
};
use crate::{model::Kind, parse::kinds};

/// Without a colon, a longer list is more likely all that changed.
pub const MOST_IN_A_SHORT_LIST: usize = 10;
/// A line with no more words than this may stand in for a heading.
const MOST_WORDS_IN_A_TITLE: usize = 6;

fn last_line(text: &str) -> String {
    text.lines().next_back().unwrap_or_default().to_ascii_lowercase()
}

fn is_title(line: &str) -> bool {
    line.split(' ').count() <= MOST_WORDS_IN_A_TITLE && !line.ends_with('.')
}

/// Whether a paragraph ends by saying that the `count` notes after it break something, or are the
/// steps of the upgrade.
pub fn introduces_breaks(text: &str, count: usize) -> bool {
    let line = last_line(text);
    let Some(last) = sentences(&line).last() else { return false };
    let has_colon = last.ends_with(':');
    // "Breaking change: lids open upwards" is a note itself.
    let is_unfinished = !last.ends_with(['.', '!']) && without_prefixes(last) == last;
    let points_ahead = ["following", "as follows"].iter().any(|words| last.contains(words))
        || ["these ", "all of these "].iter().any(|words| last.starts_with(words));
    let is_short = count <= MOST_IN_A_SHORT_LIST;
    let names_them = || breaks::names_breaks(&line) || breaks::names_steps(&line);
    // "Some changes are breaking. They are:"
    let goes_on = || {
        let before = sentences(&line).filter(|one| *one != last).last();
        has_colon
            && is_short
            && !breaks::names_harmless(last)
            && before.is_some_and(breaks::is_stated)
    };
    let says_so = || breaks::is_stated(last) || breaks::is_upgrade_step(last) || goes_on();
    (is_title(&line) && names_them() && (has_colon || !line.contains(": "))
        || (has_colon || points_ahead || is_unfinished && is_short) && says_so())
        && !breaks::names_others(last)
        && !turns_to_features(last)
}

/// "It has some breaking changes, and brings three new features:" leads to the features.
fn turns_to_features(sentence: &str) -> bool {
    const FEWEST_WORDS_IN_A_CLAUSE: usize = 4;
    sentence.rsplit_once(" and ").is_some_and(|(_, last)| {
        last.split(' ').count() >= FEWEST_WORDS_IN_A_CLAUSE && breaks::names_harmless(last)
    })
}

/// Whether a line stands in for a heading such as "Breaking changes".
pub fn is_title_of_breaks(line: &str) -> bool {
    let title = line.trim().trim_matches(['*', '_', ':']);
    is_title(title)
        && title.to_ascii_lowercase().ends_with("changes")
        && kinds::of_phrase(title) == Some(Kind::Breaking)
}

/// Whether a note is only the title of those after it, as "Fixes:" is.
pub fn is_title_among_notes(text: &str) -> bool {
    is_title(text) && (text.ends_with(':') || kinds::of_phrase(text).is_some())
}

/// Whether a paragraph says that there are breaking changes.
pub fn announces_breaks(text: &str) -> bool {
    sentences(&text.to_ascii_lowercase()).any(breaks::is_stated)
}

/// Whether it says that they are among the notes below it.
pub fn points_to_breaks(text: &str) -> bool {
    let points = |sentence: &str| sentence.contains(" below") && breaks::is_stated(sentence);
    text.contains(" below") && sentences(&text.to_ascii_lowercase()).any(points)
}

/// Whether a paragraph ends by turning to the changes that do not break, as "All changes:" does.
/// "Fixes:" does so only if it `follows_notes`, since those may be the fixes that break.
pub fn introduces_others(text: &str, follows_notes: bool) -> bool {
    let line = last_line(text);
    let turns =
        |last: &str| breaks::names_others(last) || follows_notes && breaks::names_harmless(last);
    (line.ends_with(':') || is_title(&line)) && sentences(&line).last().is_some_and(turns)
}
