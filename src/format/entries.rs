//! JSON or YAML of a project's own making: a list of entries that each have a `version`.
//!
//! In an entry, a list is one of notes under the name of its key, and a key such as `description`
//! has text. Both may hold Markdown. Other keys tell a program about downloads and the like.

use std::{ops::Range, sync::LazyLock};

use indexmap::IndexMap;
use pulldown_cmark::{Event, Tag};
use regex::Regex;
use serde::{Deserialize, de::IgnoredAny};

use super::{
    Reader, TextReader,
    events::{self, Events},
};
use crate::{
    markdown::{self, Spanned},
    path,
    version::Version,
};

pub const READER: Reader = Reader::Text(TextReader::new(|text, _| read(text.as_str())));

/// How the keys end that have text, and those that have a heading for a list beside them.
const TEXTS: &[&str] = &[
    "description",
    "notes",
    "note",
    "text",
    "body",
    "summary",
    "changes",
    "changelog",
    "comment",
    "message",
    "title",
    "heading",
];
const HEADINGS: &[&str] = &["title", "heading", "name", "type", "category"];

static VERSION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"\bversion["']?\s*:\s*["']?([\w.+-]+)"#).expect("the pattern is valid")
});

#[derive(Deserialize)]
#[serde(untagged)]
enum Value {
    Text(String),
    Number(f64),
    Flag(bool),
    Map(Map),
    List(Vec<Value>),
    Other(IgnoredAny),
}

type Map = IndexMap<String, Value>;

/// A mere list of versions is no changelog.
pub fn recognises(text: &str) -> bool {
    VERSION.is_match(text)
        && read(text).iter().any(|(event, _)| {
            *event == Event::Start(Tag::Item) || *event == Event::Start(Tag::Paragraph)
        })
}

fn read(text: &str) -> Vec<Spanned<'static>> {
    let root: Option<Value> = match text.trim_start().starts_with(['{', '[']) {
        true => serde_json::from_str(text).ok(),
        false => serde_saphyr::from_str(text).ok(),
    };
    let mut out = Events::default();
    // The text has each version's place, and its spelling: as a number, 1.10 is 1.1.
    let mut written = VERSION.captures_iter(text).filter_map(|found| found.get(1));
    for entry in root.as_ref().map_or(Vec::new(), entries) {
        let is_ours = |found: &regex::Match| match &entry["version"] {
            Value::Number(number) => found.as_str().parse() == Ok(*number),
            version => version.text().is_some_and(|version| version.starts_with(found.as_str())),
        };
        let Some(found) = written.find(is_ours) else { return Vec::new() };
        write_release(entry, found.as_str(), found.range(), &mut out);
    }
    out.finish()
}

/// The longest list in which each element has a version.
fn entries(value: &Value) -> Vec<&Map> {
    let (own, inner): (Option<Vec<_>>, Vec<&Value>) = match value {
        Value::List(list) => (list.iter().map(versioned).collect(), list.iter().collect()),
        Value::Map(map) => (None, map.values().collect()),
        _ => return Vec::new(),
    };
    inner.into_iter().map(entries).chain(own).max_by_key(Vec::len).unwrap_or_default()
}

fn versioned(value: &Value) -> Option<&Map> {
    let Value::Map(map) = value else { return None };
    match map.get("version")? {
        Value::Number(_) => Some(map),
        version => Version::parse(version.text()?.split(' ').next()?).map(|_| map),
    }
}

fn write_release(entry: &Map, version: &str, span: Range<usize>, out: &mut Events) {
    out.open_block(events::release_heading(2, Some(version)), span);
    out.text(version);
    let dates = entry.iter().filter(|(key, _)| key.to_lowercase().ends_with("date"));
    if let Some(date) = { dates }.find_map(|(_, date)| date.text()) {
        out.text(&format!(" - {date}"));
    }
    if entry
        .get("draft")
        .is_some_and(|draft| !matches!(draft, Value::Flag(false) | Value::Other(_)))
    {
        out.text(" (unreleased)");
    }
    out.close();
    texts(entry).for_each(|text| write_markdown(text, out));
    write_lists(entry, None, out);
}

fn write_lists(map: &Map, heading: Option<&str>, out: &mut Events) {
    for (key, value) in map {
        match value {
            Value::Map(inner) => write_lists(inner, None, out),
            Value::List(list) => write_list(heading.unwrap_or(key), list, out),
            _ => {}
        }
    }
}

/// An element with lists of its own is a section.
fn write_list(heading: &str, list: &[Value], out: &mut Events) {
    let (mut notes, mut sections) = (Vec::new(), Vec::new());
    for element in list {
        match element {
            Value::Map(map) if is_section(map) => sections.push(map),
            Value::Map(map) => notes.push(texts(map).collect::<Vec<_>>().join("\n\n")),
            other => notes.extend(other.text().map(str::to_owned)),
        }
    }
    notes.retain(|note| !note.trim().is_empty());
    if !notes.is_empty() {
        out.element(events::heading(3), &path::capitalised(&heading.replace('_', " ")));
        out.open(Tag::List(None));
        for note in notes {
            out.open(Tag::Item);
            write_markdown(&note, out);
            out.close();
        }
        out.close();
    }
    for section in sections {
        write_lists(section, HEADINGS.iter().find_map(|key| section.get(*key)?.text()), out);
    }
}

/// A note may have lists too, as of its authors.
fn is_section(map: &Map) -> bool {
    let is_note = texts(map).next().is_some();
    let mut lists = map.iter().filter(|(_, value)| matches!(value, Value::List(_)));
    lists.any(|(key, _)| !is_note || key == "items" || has_text(key))
}

fn texts(map: &Map) -> impl Iterator<Item = &str> {
    map.iter().filter(|(key, _)| has_text(key)).filter_map(|(_, value)| value.text())
}

fn has_text(key: &str) -> bool {
    TEXTS.iter().any(|ending| key.to_lowercase().ends_with(ending))
}

/// Its headings lie below those of the releases.
fn write_markdown(text: &str, out: &mut Events) {
    for (event, _) in markdown::parse(text).events {
        match event.into_static() {
            Event::Start(Tag::Heading { .. }) => out.open(events::heading(3)),
            Event::Start(tag) => out.open(tag),
            Event::End(_) => out.close(),
            Event::Text(text) => out.text(&text),
            other => out.push(other),
        }
    }
}

impl Value {
    fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::format::invariants::check_entries;

    #[test]
    fn an_entry_may_be_a_draft() {
        for draft in [true, false] {
            let text = format!("- version: 1.2.0\n  draft: {draft}\n  notes: [A lid]\n");
            assert_eq!(check_entries(&text).contains("unreleased"), draft);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn each_note_keeps_its_words(notes in prop::collection::vec(r"(word |[-*#`>\n é]){0,12}", 0..5)) {
            let text = serde_json::json!([{ "version": "1.0", "fixed": notes }]).to_string();
            // The word after a fence names the code's language.
            prop_assume!(!text.contains("```"));
            prop_assert_eq!(check_entries(&text).matches("word").count(), text.matches("word").count());
        }
    }
}
