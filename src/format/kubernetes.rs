//! Kubernetes' release-notes JSON: an object of entries, keyed by PR number. It is read as
//! kubernetes/release, which writes it, makes Markdown of it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Entry, Notes, Reader, Record, SourceText, record::unreadable_json};
use crate::{diagnostic::Result, model::Link, version::Version};

pub const READER: Reader = Reader::Records(read);

const REMEDY: &str = "it must be the reply of a releases API, or an object of release notes keyed \
    by PR number, as docs/sources.md shows";

/// A note with several kinds is listed under the first of these that it has.
#[rustfmt::skip]
const KINDS_BY_RANK: [&str; 10] = [
    "deprecation", "api-change", "feature", "design", "documentation", "failing-test", "bug",
    "regression", "cleanup", "flake",
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    text: Option<String>,
    markdown: Option<String>,
    pr_number: Option<u32>,
    pr_url: Option<String>,
    author: Option<String>,
    sigs: Option<Vec<String>>,
    areas: Option<Vec<String>>,
    kinds: Option<Vec<String>>,
    documentation: Option<Vec<Document>>,
    action_required: Option<bool>,
    do_not_publish: Option<bool>,
    /// Whether the release team has edited the note, which overrules `do_not_publish`.
    is_mapped: Option<bool>,
    release_version: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Document {
    description: Option<String>,
    url: String,
    r#type: Option<String>,
}

pub fn recognises(text: &str) -> bool {
    text.contains("\"pr_number\"")
}

fn read(file: &SourceText) -> Result<Vec<Record>> {
    let json = file.as_str();
    let raw: BTreeMap<String, &RawValue> =
        serde_json::from_str(json).map_err(|error| unreadable_json(&error, 1, REMEDY))?;
    let mut notes = Notes { version: None, entries: Vec::new() };
    for (key, raw) in raw {
        let line = file.line(raw.get().as_ptr().addr() - json.as_ptr().addr());
        let mut fields: Fields = serde_json::from_str(raw.get())
            .map_err(|error| unreadable_json(&error, line, REMEDY))?;
        if fields.do_not_publish != Some(true) || fields.is_mapped == Some(true) {
            fields.pr_number = fields.pr_number.or(key.parse().ok());
            let stated = || Version::parse(fields.release_version.as_ref()?);
            notes.version = notes.version.or_else(stated);
            notes.entries.push(fields.into_entry(line));
        }
    }
    Ok(vec![Record::Notes(notes)])
}

impl Fields {
    fn into_entry(self, line: usize) -> Entry {
        let mut markdown = self.markdown.unwrap_or_else(|| {
            let pr = self.pr_number.map(|number| format!("#{number}"));
            let credit: Vec<_> =
                pr.into_iter().chain(self.author.iter().map(|a| format!("@{a}"))).collect();
            let text = self.text.as_deref().unwrap_or_default();
            format!("{text} ({})", credit.join(", ")).trim_end_matches(" ()").to_owned()
        });
        // Older files name the SIGs again on a last line.
        let sigs = self.sigs.unwrap_or_default();
        if let Some((note, last)) = markdown.trim_end().rsplit_once('\n')
            && last.trim_start().starts_with("Courtesy of SIG ")
            && !sigs.is_empty()
        {
            markdown.truncate(note.trim_end().len());
        }
        let rank = |kind: &String| KINDS_BY_RANK.iter().take_while(|known| *known != kind).count();
        Entry {
            line,
            markdown,
            pr: self.pr_number,
            pr_url: self.pr_url,
            kind: self.kinds.into_iter().flatten().min_by_key(rank),
            sigs,
            areas: self.areas.unwrap_or_default(),
            urgent: self.action_required == Some(true),
            documents: self
                .documentation
                .into_iter()
                .flatten()
                .filter_map(Document::link)
                .collect(),
        }
    }
}

impl Document {
    /// The file has a line of the PR's description, cut at "http": `[KEP]: <`, and `https://…>`.
    fn link(self) -> Option<Link> {
        let url = self
            .url
            .split([' ', '>', ')'])
            .next()
            .filter(|url| url.starts_with("http") && url.contains("://"))?;
        let description = self.description.unwrap_or_default();
        let label = description.strip_prefix('[').and_then(|rest| rest.split(']').next());
        let label = match self.r#type.as_deref() {
            Some("KEP") => "KEP",
            _ => label.unwrap_or("Docs"),
        };
        Some(Link { title: label.to_owned(), url: url.to_owned() })
    }
}
