//! One note's events to a [`Note`].

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    anchors::Anchors,
    credit::{self, Credit},
    note_bounds::{self, RawNote},
    prefix,
    reader::Reader,
    signal, token,
    topic::Topic,
};
use crate::{
    diagnostic::{Code, Diagnostic},
    markdown::{self, Style},
    model::{Action, Block, Html, Kind, Note, Release, Repository, SigSource},
};

/// Two notes with the same few words, such as "Update docs", need not be the same change.
const FEWEST_DISTINCTIVE_WORDS: usize = 4;

pub fn read(raw: RawNote, topic: &Topic, anchors: &mut Anchors, reader: &mut Reader) -> Note {
    let RawNote { mut events, span } = raw;
    let line = reader.text.line(span.start);
    let markdown = without_bullet(reader.markdown(span, &events));
    note_bounds::free_trailer(&mut events);
    let mut credit = credit::take(&mut events);
    let mut is_credited = !credit.prs.is_empty();
    if !is_credited {
        // etcd makes the text itself the link to its PR.
        let pulls = markdown::links(&events).filter(|link| !link.contains("/issues/"));
        let pulls =
            pulls.filter_map(|link| Some((token::number_in_link(link)?, Some(link.to_owned()))));
        credit.prs = pulls.collect();
    }
    // A published anchor has to stay, so it takes no notice of loose credit.
    let anchoring_pr = credit.prs.first().map(|(number, _)| *number);
    let anchoring_events = credit::take_loose(&mut events, &mut credit);
    is_credited |= anchoring_events.is_some();
    check_links(&credit, line, reader);
    let link = credit.prs.first().and_then(|(_, link)| link.as_deref());
    link.inspect(|link| reader.count_link(link, is_credited));

    let markdown::Rendered { html, text } = markdown::render(&events, Style::Note);
    let prefix = prefix::read(&text, &events, reader.config);
    let (words, word_count) = hash_words(&text);
    warn_if_empty(&text, &html, line, reader);
    let (sigs, sigs_from) = match (credit.sigs, &topic.sig) {
        (sigs, _) if !sigs.is_empty() => (sigs, Some(SigSource::Trailer)),
        (_, Some(sig)) => (vec![sig.clone()], Some(SigSource::Heading)),
        (none, None) => (none, None),
    };
    let mut note = Note {
        anchor: anchors.claim(match (anchoring_pr, anchoring_events) {
            (Some(number), _) => format!("pr-{number}"),
            (None, None) => format!("note-{:08x}", words >> 32),
            (None, Some(events)) => format!(
                "note-{:08x}",
                hash_words(&markdown::render(&events, Style::Note).text).0 >> 32
            ),
        }),
        line,
        documents: Vec::new(),
        section: topic.section.clone(),
        markdown,
        credit: markdown::render(&credit.shown, Style::Prose).html,
        // Under "Changed", a prefix such as `fix:` is more exact than the heading.
        kind: topic
            .kind
            .filter(|kind| *kind != Kind::Change)
            .or(prefix.kind)
            .or(topic.kind)
            .unwrap_or_default(),
        inferred_kind: None,
        urgent: topic.urgent,
        signal: (prefix.kind == Some(Kind::Breaking)).then_some(Action::Required),
        sigs,
        sigs_from,
        areas: topic.areas.iter().cloned().chain(prefix.scope).collect(),
        areas_from_headings: topic.areas.len(),
        prefix: prefix.component,
        pr_repository: link.and_then(Repository::prefix_of).map(|url| xxh3_64(url.as_bytes())),
        prs: credit.prs.keys().copied().collect(),
        authors: credit.authors.into_iter().collect(),
        cves: markdown::cves_in(&text),
        words,
        is_distinctive: word_count >= FEWEST_DISTINCTIVE_WORDS,
        html,
        text,
    };
    if reader.legend.as_ref().is_some_and(|legend| legend.marks(&note)) {
        note.signal = Some(Action::Required);
    }
    signal::read(note)
}

/// The Markdown without its bullet or `####`, and with its later lines unindented to match.
fn without_bullet(markdown: String) -> String {
    let marked = markdown.trim_start();
    if let Some(title) =
        marked.strip_prefix('#').and_then(|m| m.trim_start_matches('#').strip_prefix(' '))
    {
        return title.to_owned();
    }
    let number = marked.trim_start_matches(|c: char| c.is_ascii_digit());
    let signs: &[char] = if number.len() < marked.len() { &['.', ')'] } else { &['-', '*', '+'] };
    let is_bullet = |rest: &&str| rest.is_empty() || rest.starts_with(char::is_whitespace);
    let Some(text) = number.strip_prefix(signs).filter(is_bullet).map(str::trim_start) else {
        return markdown;
    };
    let Some((first, rest)) = text.split_once('\n') else { return text.to_owned() };
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared =
        rest.lines().filter(|line| !line.trim().is_empty()).map(indent).filter(|&n| n > 0).min();
    let rest = rest.lines().map(|line| &line[indent(line).min(shared.unwrap_or(0))..]);
    [first].into_iter().chain(rest).collect::<Vec<_>>().join("\n")
}

/// A hash of the letters and digits, and how many words they make. Case, markup, punctuation and
/// a quoted trailer are left out, because they often differ between a note and its backport.
fn hash_words(text: &str) -> (u64, usize) {
    let mut words = Vec::with_capacity(text.len());
    let mut count = 0;
    for (at, part) in text.split("(#").enumerate() {
        let quoted = part.split_once(')').filter(|(inside, _)| at > 0 && inside.contains(", @"));
        for byte in quoted.map_or(part, |(_, after)| after).bytes().chain([b' ']) {
            if byte.is_ascii_alphanumeric() || !byte.is_ascii() {
                words.push(byte.to_ascii_lowercase());
                // Chinese and Japanese have no spaces; each character counts.
                count += usize::from((0xE3..=0xE9).contains(&byte));
            } else if words.last().is_some_and(|&last| last != b' ') {
                words.push(b' ');
                count += 1;
            }
        }
    }
    (xxh3_64(&words), count)
}

fn check_links(credit: &Credit, line: usize, reader: &mut Reader) {
    for (number, link) in &credit.prs {
        if let Some(linked) =
            link.as_deref().and_then(token::number_in_link).filter(|n| n != number)
        {
            let message = format!("the trailer says #{number} but links to #{linked}");
            let remedy = "correct the number or the link";
            reader
                .warnings
                .push(Diagnostic::new(Code::TrailerMismatch, message, remedy).at_line(line));
        }
    }
}

/// Only one list counts: a note may well be among the highlights and in the full list too.
pub fn warn_of_repeats(release: &Release, reader: &mut Reader) {
    for block in release.sections.iter().flat_map(|section| &section.blocks) {
        let Block::Notes(run) = block else { continue };
        let mut seen = FxHashMap::default();
        for note in release.notes[run.clone()].iter().filter(|note| !note.text.is_empty()) {
            let key = (&note.html.markup, &note.prs, &note.areas, &note.credit.markup);
            if let Some(first) = seen.insert(key, note.line) {
                let message = format!("this note repeats the one on line {first}");
                let warning = Diagnostic::new(Code::RepeatedNote, message, "delete one of them");
                reader.warnings.push(warning.at_line(note.line));
            }
        }
    }
}

fn warn_if_empty(text: &str, html: &Html, line: usize, reader: &mut Reader) {
    let is_nothing = |word: &str| {
        let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
        ["", "none", "n/a", "na", "no", "tbd", "todo"].iter().any(|n| n.eq_ignore_ascii_case(word))
    };
    if text.split_whitespace().all(is_nothing) && !html.has_media() {
        let remedy = "say what changed, or delete the note";
        reader
            .warnings
            .push(Diagnostic::new(Code::EmptyNote, "this note says nothing", remedy).at_line(line));
    }
}
