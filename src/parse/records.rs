//! The releases of a data file, and the notes that come in one already cut and labelled.

use super::{
    anchors::Anchors, kinds, note, note_bounds::RawNote, piece, published, reader::Reader,
    topic::Topic,
};
use crate::{
    content::names::Name,
    diagnostic::Result,
    format::{Entry, Notes, Record, SourceText},
    markdown::{self, Style},
    model::{Block, Changelog, Heading, Join, Kind, Link, Note, Release, Section, SigSource, Tag},
};

pub fn read(records: Vec<Record>, path: &str, reader: &mut Reader) -> Result<Changelog> {
    let mut names = Anchors::default();
    let releases = records.into_iter().map(|record| match record {
        Record::Notes(notes) => release(notes, path, reader),
        Record::Published(published) => published::read(published, &mut names, reader),
    });
    let releases = releases.map(|release| Ok(release?.into())).collect::<Result<_>>()?;
    Ok(Changelog { releases, repositories: reader.repositories(), ..Changelog::default() })
}

/// The urgent notes come first, and then a section for each kind.
fn release(notes: Notes, path: &str, reader: &mut Reader) -> Result<Release> {
    let (Notes { version, mut entries }, join) = (notes, Join::Annotates);
    entries.sort_by_key(|entry| (!entry.urgent, kind(entry), entry.line));

    let version = Name::of_path(path).version.or(version);
    let mut release =
        Release { draft: version.is_none(), version, join, line: 1, ..Release::default() };
    let mut anchors = Anchors::default();
    let group = |entry: &Entry| (!entry.urgent).then(|| kind(entry));
    for run in entries.chunk_by(|a, b| group(a) == group(b)) {
        let kind = group(&run[0]);
        let title = kind.map_or("Action required", |kind| reader.config.kind_name(kind));
        let heading = anchors.heading(&[(pulldown_cmark::Event::Text(title.into()), 0..0)], 0);
        let first = release.notes.len();
        for entry in run {
            entry.pr_url.iter().for_each(|link| reader.count_link(link, true));
            release.notes.push(read_note(entry, &heading, &mut anchors, reader)?);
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
    Ok(release)
}

fn kind(entry: &Entry) -> Kind {
    let known = |word: &String| kinds::of_phrase(word).unwrap_or(Kind::Other);
    entry.kind.as_ref().map(known).unwrap_or_default()
}

fn read_note(
    entry: &Entry,
    heading: &Heading,
    anchors: &mut Anchors,
    file_reader: &mut Reader,
) -> Result<Note> {
    let Entry { line, ref markdown, .. } = *entry;
    let text = SourceText::new(markdown, 0);
    let events = markdown::parse(markdown).events;
    piece::check_nesting(&events, &text).map_err(|problem| problem.at_line(line))?;
    let topic = Topic {
        kind: Some(kind(entry)),
        urgent: entry.urgent,
        areas: tags(&entry.areas),
        section: Some(heading.text.as_str().into()),
        ..Topic::default()
    };
    let mut reader = Reader::new(&text, file_reader.config);
    let mut note =
        note::read(RawNote { events, span: 0..markdown.len() }, &topic, anchors, &mut reader);
    file_reader.warnings.extend(reader.warnings.into_iter().map(|warning| warning.at_line(line)));

    // The list says which the SIGs are, and the trailer how their names are spelt.
    let spelt =
        |sig: Tag| note.sigs.iter().find(|named| named.slug == sig.slug).cloned().unwrap_or(sig);
    let sigs: Vec<Tag> = tags(&entry.sigs).into_iter().map(spelt).collect();
    if !sigs.is_empty() {
        (note.sigs, note.sigs_from) = (sigs, Some(SigSource::Json));
    }
    if note.prs.is_empty() {
        note.prs.extend(entry.pr);
    }
    add_documents(&mut note, &entry.documents);
    Ok(Note { line, areas_from_headings: 0, ..note })
}

pub fn add_documents(note: &mut Note, documents: &[Link]) {
    for document in documents {
        let link = published::link(&document.title, &document.url).map(|event| (event, 0..0));
        note.credit.append(markdown::render(&link, Style::Prose).html);
        note.documents.push(document.clone());
    }
}

fn tags(names: &[String]) -> Vec<Tag> {
    names.iter().filter_map(|name| Tag::new(name)).collect()
}

#[cfg(test)]
mod tests {
    use crate::{
        config::Config,
        content::{FoundAs, Source},
        model::{Document, Join, Kind},
        parse::parse,
    };

    #[test]
    fn kubernetes_json_is_a_release() {
        let json = r#"{"7": {"text": "Fast", "author": "ada", "kinds": ["cleanup", "feature"], "sigs": ["node"],
        "areas": ["kubelet"], "action_required": true}, "8": {"text": "No", "do_not_publish": true}}"#;
        let source = Source::of("release-notes-1.2.0.json", FoundAs::Given, json);
        let parsed = parse(&source, &Config::default()).unwrap();
        let Document::Changelog(changelog) = parsed.document else { panic!("not a changelog") };
        let release = &changelog.releases[0];
        assert_eq!((release.name(), release.join), ("1.2.0", Join::Annotates));
        let [note] = &release.notes[..] else { panic!("{:?}", release.notes) };
        assert_eq!((&*note.text, note.kind, note.urgent), ("Fast", Kind::Feature, true));
        assert_eq!((&note.prs[..], &*note.authors[0]), (&[7][..], "ada"));
        assert_eq!((&*note.sigs[0].slug, &*note.areas[0].slug), ("node", "kubelet"));
        assert_eq!(release.sections[0].kind, None);
    }
}
