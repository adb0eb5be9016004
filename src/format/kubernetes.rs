//! Kubernetes' release-notes JSON: an object of entries, keyed by PR number.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Entry, Reader, Record, SourceText};
use crate::{
    diagnostic::{Code, Diagnostic, Result},
    model::Join,
    version::Version,
};

pub const READER: Reader = Reader::Records(read);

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
    action_required: Option<bool>,
    do_not_publish: Option<bool>,
    release_version: Option<String>,
}

pub fn recognises(text: &str) -> bool {
    text.contains("\"pr_number\"")
}

fn read(file: &SourceText) -> Result<Vec<Record>> {
    let json = file.as_str();
    let raw: BTreeMap<String, &RawValue> =
        serde_json::from_str(json).map_err(|error| unreadable(&error, 1))?;
    let mut record = Record { version: None, join: Join::Annotates, notes: Vec::new() };
    for (key, raw) in raw {
        let line = file.line(raw.get().as_ptr().addr() - json.as_ptr().addr());
        let mut fields: Fields =
            serde_json::from_str(raw.get()).map_err(|error| unreadable(&error, line))?;
        if fields.do_not_publish != Some(true) {
            fields.pr_number = fields.pr_number.or(key.parse().ok());
            let stated = || Version::parse(fields.release_version.as_ref()?);
            record.version = record.version.or_else(stated);
            record.notes.push(fields.into_entry(line));
        }
    }
    Ok(vec![record])
}

fn unreadable(error: &serde_json::Error, first_line: usize) -> Diagnostic {
    let remedy =
        "it must be an object of release notes keyed by PR number, as docs/formats.md shows";
    let message = format!(
        "cannot read this JSON: {}",
        error.to_string().split(" at line").next().unwrap_or_default()
    );
    Diagnostic::new(Code::Input, message, remedy)
        .at_line(first_line + error.line().saturating_sub(1))
}

impl Fields {
    fn into_entry(self, line: usize) -> Entry {
        let markdown = self.markdown.unwrap_or_else(|| {
            let pr = self.pr_number.map(|number| format!("#{number}"));
            let credit: Vec<_> =
                pr.into_iter().chain(self.author.iter().map(|a| format!("@{a}"))).collect();
            let text = self.text.as_deref().unwrap_or_default();
            format!("{text} ({})", credit.join(", ")).trim_end_matches(" ()").to_owned()
        });
        Entry {
            line,
            markdown,
            pr: self.pr_number,
            pr_url: self.pr_url,
            kinds: self.kinds.unwrap_or_default(),
            sigs: self.sigs.unwrap_or_default(),
            areas: self.areas.unwrap_or_default(),
            urgent: self.action_required == Some(true),
        }
    }
}
