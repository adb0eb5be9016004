//! Kubernetes' release-notes JSON: an object of entries, keyed by PR number.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    anchors::Anchors, gather::Draft, kinds, mend::Text, note, piece, reader::Reader,
    release_heading, topic::Topic,
};
use crate::{
    config::Config,
    content::{Role, Source},
    diagnostic::{Code, Diagnostic, Result},
    markdown,
    model::{Block, Changelog, Document, Heading, Kind, Note, Release, Section, SigSource, Tag},
    version::Version,
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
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

pub fn read(source: &Source, config: &Config, warnings: &mut Vec<Diagnostic>) -> Result<Document> {
    if source.role != Role::Given && !source.text.contains("\"pr_number\"") {
        return Ok(Document::PassedOver);
    }
    let file = Text::new(&source.text, 0);
    let refuse = |error: serde_json::Error, first_line: usize| {
        let remedy =
            "it must be an object of release notes keyed by PR number, as docs/formats.md shows";
        let message = format!(
            "cannot read this JSON: {}",
            error.to_string().split(" at line").next().unwrap_or_default()
        );
        Diagnostic::new(Code::Input, message, remedy)
            .at_line(first_line + error.line().saturating_sub(1))
    };
    let raw: BTreeMap<String, &RawValue> =
        serde_json::from_str(&source.text).map_err(|e| refuse(e, 1))?;
    let mut entries = Vec::new();
    for (key, raw) in raw {
        let line = file.line(raw.get().as_ptr().addr() - source.text.as_ptr().addr());
        let entry: Entry = serde_json::from_str(raw.get()).map_err(|error| refuse(error, line))?;
        entries.push((line, Entry { pr_number: entry.pr_number.or(key.parse().ok()), ..entry }));
    }
    entries.retain(|(_, entry)| entry.do_not_publish != Some(true));
    entries.sort_by_key(|(line, entry)| (entry.action_required != Some(true), entry.kind(), *line));

    let stated =
        entries.iter().find_map(|(_, entry)| Version::parse(entry.release_version.as_ref()?));
    let version = release_heading::in_path(&source.path).or(stated);
    let mut release = Release { draft: version.is_none(), version, line: 1, ..Release::default() };
    let mut repositories = Reader::new(&file, config);
    let mut anchors = Anchors::default();
    let group = |entry: &Entry| (entry.action_required != Some(true)).then(|| entry.kind());
    for run in entries.chunk_by(|a, b| group(&a.1) == group(&b.1)) {
        let kind = group(&run[0].1);
        let title = kind.map_or("Action required", |kind| config.kind_name(kind));
        let heading = anchors.heading(&[(pulldown_cmark::Event::Text(title.into()), 0..0)], 0);
        let first = release.notes.len();
        for (line, entry) in run {
            entry.pr_url.iter().for_each(|link| repositories.count_link(link, true));
            release.notes.push(entry.note(*line, &heading, &mut anchors, config, warnings)?);
        }
        let blocks = vec![Block::Notes(first..release.notes.len())];
        release.sections.push(Section {
            heading: Some(heading),
            blocks,
            kind,
            urgent: kind.is_none(),
            fold: None,
        });
    }
    let (releases, repositories) = (vec![release.into()], repositories.repositories());
    Ok(Document::Changelog(Changelog {
        releases,
        repositories,
        structured: true,
        ..Changelog::default()
    }))
}

impl Entry {
    /// Of several kinds, the one that matters most to a reader.
    fn kind(&self) -> Kind {
        let kinds = self.kinds.iter().flatten();
        kinds.map(|kind| kinds::of_phrase(kind).unwrap_or(Kind::Other)).min().unwrap_or_default()
    }

    fn note(
        &self,
        line: usize,
        heading: &Heading,
        anchors: &mut Anchors,
        config: &Config,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Note> {
        let markdown = self.markdown.clone().unwrap_or_else(|| {
            let pr = self.pr_number.map(|number| format!("#{number}"));
            let credit: Vec<_> =
                pr.into_iter().chain(self.author.iter().map(|a| format!("@{a}"))).collect();
            let text = self.text.as_deref().unwrap_or_default();
            format!("{text} ({})", credit.join(", ")).trim_end_matches(" ()").to_owned()
        });
        let text = Text::new(&markdown, 0);
        let events = markdown::parse(&markdown).events;
        piece::check_nesting(&events, &text).map_err(|problem| problem.at_line(line))?;
        let topic = Topic {
            kind: Some(self.kind()),
            urgent: self.action_required == Some(true),
            areas: tags(&self.areas),
            section: Some(heading.text.clone()),
            ..Topic::default()
        };
        let mut reader = Reader::new(&text, config);
        let mut note =
            note::read(Draft { events, span: 0..markdown.len() }, &topic, anchors, &mut reader);
        warnings.extend(reader.warnings.into_iter().map(|warning| warning.at_line(line)));

        // The trailer spells the SIGs' names; the list is the authority on which they are.
        let spelt = |sig: Tag| {
            note.sigs.iter().find(|named| named.slug == sig.slug).cloned().unwrap_or(sig)
        };
        let sigs: Vec<Tag> = tags(&self.sigs).into_iter().map(spelt).collect();
        if !sigs.is_empty() {
            (note.sigs, note.sigs_from) = (sigs, Some(SigSource::Json));
        }
        if note.prs.is_empty() {
            note.prs.extend(self.pr_number);
        }
        Ok(Note { line, ..note })
    }
}

fn tags(names: &Option<Vec<String>>) -> Vec<Tag> {
    names.iter().flatten().filter_map(|name| Tag::new(name)).collect()
}
