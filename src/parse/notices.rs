//! Finds the prose of a release that an upgrader has to read: its introduction, its alerts, its
//! upgrade sections, and any paragraph that says that something breaks, is gone or must be done.

use super::{
    breaking::{self, Scope},
    signal::{self, breaks, lead_in, major},
};
use crate::model::{Block, Kind, Notice, Prose, Release, Section};

/// An introduction with fewer words, its links aside, is a date or a row of links.
const FEWEST_WORDS: usize = 5;

const ALERT_WORDS: &[&str] =
    &["important", "warning", "caution", "attention", "notice", "note", "⚠"];
const ALERT_HEADINGS: &[&str] =
    &["important", "warning", "caution", "attention", "notice", "known issue", "⚠"];
const INTRODUCTIONS: &[&str] =
    &["introduction", "summary", "release summary", "overview", "prelude"];

/// What a section is to an upgrader.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Concern {
    Ordinary,
    /// A change that is told in prose, in a subsection of "Changed".
    Change,
    Introduction,
    Upgrading,
    Steps,
    Breaking,
}

/// Sets a release's notices, and marks the notes that its headings and prose announce as breaking.
/// It is called again on a release whose sections have changed.
pub fn find(release: &mut Release) {
    let scopes = breaking::mark(release);
    release.notices = read(release, &scopes);
}

fn read(release: &Release, scopes: &[Scope]) -> Vec<Notice> {
    let mut is_advisory = vec![false; release.sections.len()];
    for advisories in release.advisories.chunk_by(|a, b| a.sections == b.sections) {
        is_advisory
            .iter_mut()
            .take(advisories[0].sections.end)
            .skip(advisories[0].sections.start)
            .for_each(|is_part| *is_part = true);
    }
    let is_major = release.version.as_ref().is_some_and(major::is_major);
    let mut notices = Vec::new();
    if !release.sections.is_empty() && breaks::heading_states_break(&release.title) {
        notices.push(Notice { section: 0, blocks: Vec::new(), required: true });
    }
    // The depth of the open heading that is about upgrading.
    let mut upgrading: Option<usize> = None;
    // And that of the open heading "Changed".
    let mut changed: Option<usize> = None;
    for (at, section) in release.sections.iter().enumerate() {
        if let Some(heading) = &section.heading {
            upgrading = upgrading.filter(|&depth| depth < heading.depth);
            upgrading = upgrading.or(is_for_upgraders(&heading.text).then_some(heading.depth));
            changed = changed.filter(|&depth| depth < heading.depth);
            changed = changed.or(lists_changes(section).then_some(heading.depth));
        }
        if section.is_reference() || is_advisory[at] {
            continue;
        }
        let concern = match section {
            _ if section.urgent || scopes[at] == Scope::Breaks => Concern::Breaking,
            _ if scopes[at] == Scope::Steps => Concern::Steps,
            Section { kind: Some(Kind::Removal | Kind::Deprecation), .. } => Concern::Upgrading,
            _ if told_change(section).is_some_and(signal::heading_requires_action) => {
                Concern::Breaking
            }
            _ if upgrading.is_some() || scopes[at] == Scope::Caution => Concern::Upgrading,
            // A post's one note stands for its introduction.
            _ if release.is_post => Concern::Ordinary,
            _ if at == 0 || is_titled_introduction(section) => Concern::Introduction,
            _ if changed.is_some() && told_change(section).is_some() => Concern::Change,
            _ => Concern::Ordinary,
        };
        if concern == Concern::Breaking && is_told_by_heading(release, at) {
            notices.push(Notice { section: at, blocks: Vec::new(), required: true });
        }
        notices.extend(of_section(section, at, concern, is_major));
    }
    notices
}

/// A section gives one notice at most, so that its code and caveats stay with its sentences.
fn of_section(section: &Section, at: usize, concern: Concern, is_major: bool) -> Option<Notice> {
    let mut notice = Notice { section: at, blocks: Vec::new(), required: false };
    for (place, block) in section.blocks.iter().enumerate() {
        let Block::Prose(prose) = block else { continue };
        let is_lead_in =
            !prose.text.contains('\n') && lead_in::introduces_others(&prose.text, place > 0);
        if concern >= Concern::Steps
            && (is_lead_in
                || signal::is_wordless(&prose.text)
                || breaks::says_none(&prose.text.to_ascii_lowercase()))
        {
            continue;
        }
        let is_alert = is_alert(prose);
        let required = concern == Concern::Breaking
            || concern == Concern::Steps
                && (is_major && !major::reassures(&prose.text)
                    || signal::is_instruction(&prose.text))
            || is_major && is_warning(prose) && signal::is_instruction(&prose.text)
            || is_major
                && section.kind != Some(Kind::Deprecation)
                && major::prose_asks_action(prose)
            || signal::prose_requires_action(&prose.text, is_alert || concern > Concern::Change);
        let is_notice = match concern {
            Concern::Ordinary => signal::prose_concerns_upgraders(&prose.text),
            Concern::Change | Concern::Introduction => says_something(prose),
            Concern::Upgrading | Concern::Steps | Concern::Breaking => true,
        };
        if required || is_alert || is_notice {
            notice.blocks.push(place);
            notice.required |= required;
        }
    }
    (!notice.blocks.is_empty()).then_some(notice)
}

/// The heading of a section that has no kind and no notes, and so may itself be a change.
fn told_change(section: &Section) -> Option<&str> {
    let is_told = section.kind.is_none() && section.notes().next().is_none();
    section.heading.as_ref().filter(|_| is_told).map(|heading| &*heading.text)
}

/// A bare "Changes" or "Improvements" says too little of what is under it.
fn lists_changes(section: &Section) -> bool {
    let is_called = |heading: &str| heading.to_ascii_lowercase().contains("changed");
    section.kind == Some(Kind::Change)
        && section.heading.as_ref().is_some_and(|h| is_called(&h.text))
}

/// "Lids open upwards", with nothing under it, is a change and not the name of a section.
fn is_told_by_heading(release: &Release, at: usize) -> bool {
    let section = &release.sections[at];
    let Some(heading) = &section.heading else { return false };
    let next = release.sections.get(at + 1).and_then(|next| next.heading.as_ref());
    section.blocks.is_empty()
        && section.kind.is_none()
        && !section.urgent
        && next.is_none_or(|next| next.depth <= heading.depth)
        && !breaks::is_about_upgrading(&heading.text)
}

fn is_for_upgraders(heading: &str) -> bool {
    let lower = heading.to_lowercase();
    // "Upgrade the bundled parser" heads a change, and "Important fixes" a list of them.
    let is_name = lower.split(' ').count() <= 3 || breaks::names_steps(heading);
    is_name
        && (breaks::is_about_upgrading(heading)
            || lower.contains("compatibility")
            || ALERT_HEADINGS.iter().any(|word| lower.contains(word))
                && !lower.contains("security"))
}

fn is_titled_introduction(section: &Section) -> bool {
    let is_called = |title: &str| INTRODUCTIONS.iter().any(|name| name.eq_ignore_ascii_case(title));
    section.heading.as_ref().is_some_and(|heading| is_called(heading.text.trim_end_matches(':')))
}

/// GitHub's `> [!WARNING]`, or a paragraph that starts like "Note:".
fn is_alert(prose: &Prose) -> bool {
    let starts_alert = |line: &str| {
        let label =
            line.split([':', '!', '\u{fe0f}']).next().filter(|label| label.len() < line.len());
        label.is_some_and(|label| ALERT_WORDS.iter().any(|word| word.eq_ignore_ascii_case(label)))
    };
    prose.html.markup.contains("<blockquote class=\"alert-") || prose.text.lines().any(starts_alert)
}

/// An alert that is more than a note or a tip.
fn is_warning(prose: &Prose) -> bool {
    ["alert-warning", "alert-caution", "alert-important"]
        .iter()
        .any(|class| prose.html.markup.contains(class))
        || breaks::has_alert(&prose.text.to_ascii_lowercase())
}

fn says_something(prose: &Prose) -> bool {
    // Every other piece between brackets is the text of a link.
    let outside_links = prose.markdown.split(['[', ']']).step_by(2).flat_map(str::split_whitespace);
    let is_word = |word: &&str| !word.contains('/') && word.contains(char::is_alphabetic);
    let mut weights = outside_links
        .filter(is_word)
        .map(|word| 1 + word.chars().filter(|c| !c.is_ascii()).count() / 2);
    let mut count = 0;
    weights.any(|weight| {
        count += weight;
        count >= FEWEST_WORDS
    })
}
