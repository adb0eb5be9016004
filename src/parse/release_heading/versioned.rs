//! A heading with a version, from which any date has been taken out: what stands before the
//! version, the version, and what follows it.

use super::{
    ReleaseHeading, tidy,
    unreleased::{has_placeholder, is_branch, is_working_version, unreleased},
    versions::{further_versions, mending, spaced_stage, stage_number, version_span},
    words::{
        LABELS, LINKING_WORDS, TOPIC_WORDS, UNRELEASED, is_in, is_marked_draft, is_next_release,
        is_placeholder, words,
    },
};
use crate::version::{Version, stage};

pub fn versioned(text: &str, is_dated: bool) -> Option<ReleaseHeading> {
    let span = version_span(text)?;
    let (written, after) = (&text[span.clone()], &text[span.end..]);
    let lead = Lead::of(&text[..span.start], is_dated);
    let version =
        Version::parse(written).filter(|_| !lead.is_slip() && !written.ends_with(".x"))?;
    if lead.text.is_empty() && !is_dated && is_chapter(written, after) {
        return None;
    }
    // Neither `2.6.next`, "Unreleased since 2.6" nor `vNEXT+2.6` has a number yet.
    if (written.ends_with(".next") || lead.says_since()) && !is_dated || lead.is_next_build() {
        return Some(ReleaseHeading::next(text));
    }
    if lead.says_before() {
        return None;
    }
    // "[Lid] 1.0 to 1.1" says only whose they are.
    let is_scoped = lead.text.starts_with('[') && lead.text.ends_with("] ");
    if let Some(heading) = between(if is_scoped { &[] } else { &lead.words }, after, is_dated) {
        return Some(ReleaseHeading { since: Some(version), title: tidy(text), ..heading });
    }
    let (version, as_prerelease, after) = with_stage(version, written, after)?;
    let has_name = lead.name().next().is_some();
    let (others, after) = further_versions(written, after, !has_name);
    let tail = Tail::of(after, written);
    let has_codename = tail.codename().next().is_some();
    let is_bare_number = !written.contains('.');
    if lead.is_topic(is_dated)
        || !is_dated && tail.is_topic(lead.words.is_empty() && written.matches('.').count() >= 2)
        || is_bare_number && !is_marked_number(&lead, written, &tail, is_dated)
    {
        return None;
    }
    let is_draft_after = is_marked_draft(after);
    Some(ReleaseHeading {
        version: Some(version),
        package: lead.package().map(str::to_owned),
        wording: [&lead.words[..], &tail.attached[..]].concat().join(" "),
        name: lead.name_as_written(),
        has_codename,
        others,
        as_prerelease,
        title: tidy(text),
        yanked: tail.says_yanked(),
        draft: lead.is_next || is_draft_after || is_marked_draft(lead.text),
        has_blank_date: !is_dated
            && (has_placeholder(text) || is_working_version(written) || is_branch(&tail.words))
            || has_placeholder(after),
        doubtful: !is_dated && (has_name || has_codename && !is_draft_after || is_bare_number),
        ..ReleaseHeading::default()
    })
}

/// What stands before the version.
struct Lead<'t> {
    text: &'t str,
    words: Vec<String>,
    has_label: bool,
    /// Whether it is like "Next release (".
    is_next: bool,
}

impl<'t> Lead<'t> {
    fn of(text: &'t str, is_dated: bool) -> Self {
        // Who signs an entry, as in `2024-06-07 Name <address> 1.2`, is no part of its heading.
        let last = text.strip_suffix(' ').and_then(|it| it.split_whitespace().next_back());
        let is_address = |word: &str| {
            word.ends_with('>') && text.contains('<')
                || word
                    .split_once('@')
                    .is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
        };
        let text = if is_dated && last.is_some_and(is_address) { "" } else { text };
        let all = words(text);
        let has_label = all.iter().any(|word| is_in(LABELS, word))
            || text.starts_with("In ") && all.len() <= 2
            || text == "For " && is_dated;
        let is_unreleased = |(start, _): (&str, _)| is_in(UNRELEASED, &words(start).join(" "));
        let is_next =
            !is_dated && (is_next_release(&all) || text.split_once('(').is_some_and(is_unreleased));
        Self { text, words: all, has_label, is_next }
    }

    /// `1;2.0` is a slip of the finger.
    fn is_slip(&self) -> bool {
        matches!(self.text.as_bytes(), [.., b'0'..=b'9', b';' | b',']) && self.text.len() < 6
    }

    fn says_since(&self) -> bool {
        matches!(&self.words[..], [first, .., last]
            if first == "unreleased" && is_in(&["since", "after", "post"], last))
    }

    fn is_next_build(&self) -> bool {
        self.text.ends_with('+') && unreleased(self.text).is_some()
    }

    /// "Pre-1.0", "Pre-version 1.0", "Versions < 1.0" and "<= 1.0" stand for what came before it.
    fn says_before(&self) -> bool {
        self.text.trim_end().ends_with('<')
            || self.text.ends_with("<= ")
            || matches!(&self.words[..], [pre, rest @ ..]
                if pre == "pre" && rest.iter().all(|word| word == "version"))
    }

    fn package(&self) -> Option<&'t str> {
        let name = self.text.trim_start_matches([' ', '[']).strip_suffix(['@', '-', '/', '_'])?;
        let is_name = name.contains(char::is_alphabetic)
            && !name.contains(' ')
            && !is_in(LABELS, &name.to_lowercase());
        is_name.then_some(name)
    }

    fn is_tie(&self, word: &str) -> bool {
        self.is_next
            || is_in(LABELS, word)
            || word == "unreleased"
            || self.has_label && is_in(LINKING_WORDS, word)
    }

    fn name(&self) -> impl Iterator<Item = &String> {
        self.words.iter().filter(|word| !self.is_tie(word))
    }

    fn name_as_written(&self) -> String {
        let is_of_name = |part: &&str| !words(part).iter().all(|word| self.is_tie(word));
        let parts = self.text.split_whitespace().filter(is_of_name);
        Vec::from_iter(parts.map(|part| part.trim_matches(['[', ']', '(', ')', ':']))).join(" ")
    }

    fn is_topic(&self, is_dated: bool) -> bool {
        let is_of_topic = |word: &String| is_in(TOPIC_WORDS, word) || is_in(LINKING_WORDS, word);
        self.package().is_none()
            && (self.name().count() > if is_dated { 5 } else { 3 } || self.name().any(is_of_topic))
    }
}

/// What follows the version and its stage.
struct Tail<'t> {
    text: &'t str,
    words: Vec<String>,
    /// The words up to a dash, colon or bracket. After that anything may follow: it is the
    /// release's own title.
    attached: Vec<String>,
}

impl<'t> Tail<'t> {
    fn of(text: &'t str, version: &str) -> Self {
        let attached = text.split(|c| "-–—:(|[\"“',/".contains(c)).next().unwrap_or_default();
        Self { text, words: words(text), attached: words(&attached.replace(version, "")) }
    }

    fn codename(&self) -> impl Iterator<Item = &String> {
        self.attached.iter().filter(|word| !is_in(LABELS, word) && !is_placeholder(word))
    }

    /// A title may directly follow an x.y.z that leads the heading, as in "1.3.0 Fixes for more
    /// kettles". Then only its first word can make a topic, as in "2.0.0 migration guide".
    fn is_topic(&self, may_be_title: bool) -> bool {
        let deciding = || self.codename().take(if may_be_title { 1 } else { usize::MAX });
        deciding().count() > 3 || deciding().any(|word| is_in(TOPIC_WORDS, word))
    }

    fn says_yanked(&self) -> bool {
        self.words.iter().any(|word| is_in(&["yanked", "withdrawn", "retracted", "retired"], word))
    }
}

/// "1.2. Where to get help".
fn is_chapter(number: &str, after: &str) -> bool {
    number.matches('.').count() == 1
        && after.strip_prefix(". ").is_some_and(|title| title.contains(char::is_alphabetic))
}

/// Whether a number without a dot is a version: "Version 11" and a dated "Kettle 0023", but not
/// "Kitchen 11".
fn is_marked_number(lead: &Lead, number: &str, tail: &Tail, is_dated: bool) -> bool {
    let is_serial = is_dated && number.starts_with("00");
    (number.starts_with(['v', 'V']) || lead.has_label || is_dated)
        && (lead.name().next().is_none() || is_serial)
        && tail.codename().next().is_none()
        && !tail.text.starts_with(['.', '-'])
}

/// The version with a numbered stage that follows it, the version that a stage without a number
/// would make of it, and the text after either.
fn with_stage<'t>(
    version: Version,
    written: &str,
    after: &'t str,
) -> Option<(Version, Option<Version>, &'t str)> {
    // In "5.0-Preview 3", the number is part of the version.
    let (version, after) =
        match stage_number(after).filter(|_| stage::ends(written) && after.starts_with(' ')) {
            Some((number, after)) => (Version::parse(&[written, number].concat())?, after),
            None => (version, after),
        };
    let found = spaced_stage(after).or_else(|| mending(after));
    let Some((stage, after)) = found.filter(|_| !version.is_prerelease()) else {
        return Some((version, None, after));
    };
    let staged = Version::parse(&format!("{written}-{stage}"));
    match stage.ends_with(char::is_numeric) {
        true => Some((staged?, None, after)),
        false => Some((version, staged, after)),
    }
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
