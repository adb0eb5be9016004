//! The notes of a fragment, as a part of the unreleased draft of each package that it names.

use pulldown_cmark::Event;

use super::{
    Evidence, Parsed, advisory,
    anchors::Anchors,
    body,
    front_matter::{self, FrontMatter},
    kinds, note,
    note_bounds::{self, RawNote},
    piece::{self, Piece},
    reader::Reader,
    topic::Topic,
};
use crate::{
    config::Config,
    content::Source,
    diagnostic::{Code, Diagnostic, Result},
    format::{Format, SourceText},
    fragments::{Claim, Pending},
    markdown::{self, Style},
    model::{Block, Changelog, Document, Join, Kind, Note, Release, Section, Tag},
};

pub fn read(source: &Source, claim: &Claim, config: &Config) -> Result<Parsed> {
    let in_file = |problem: Diagnostic| problem.in_file(&source.shown_path);
    let mut warnings = Vec::new();
    let changelog = drafts(source, claim, config, &mut warnings).map_err(in_file)?;
    Ok(Parsed {
        document: Document::Changelog(changelog),
        evidence: Evidence::Nothing,
        warnings: warnings.into_iter().map(in_file).collect(),
    })
}

fn drafts(
    source: &Source,
    claim: &Claim,
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Changelog> {
    let mut changelog = Changelog::default();
    for mut pending in claim.read(&source.site_path, &source.text, warnings) {
        if claim.is_plain() {
            lead_with_title(&mut pending.text, warnings);
        }
        let mut release = Release {
            package: Some(pending.package_folder.as_ref().unwrap_or(&claim.package_folder).clone()),
            line: pending.line,
            draft: true,
            join: Join::Pending,
            ..Release::default()
        };
        let text = SourceText::from_line(&pending.text, pending.line);
        let text_reader = Format::text_reader(pending.extension, &pending.text);
        text_reader.read(text, warnings, |text, events, warnings| {
            piece::check_nesting(events, text)?;
            let (pieces, mut reader) =
                (piece::split(events, text.as_str()), Reader::new(text, config));
            match pieces.first().and_then(Piece::heading_level) {
                Some(_) if claim.is_plain() => body::read(&mut release, &pieces, &mut reader),
                _ => read_notes(&mut release, &pending, claim, &pieces, &mut reader),
            }
            changelog.repositories = reader.repositories();
            warnings.append(&mut reader.warnings);
            Ok(())
        })?;
        changelog.releases.push(release.into());
    }
    // The changelog defines the references once the fragment is part of it.
    warnings.retain(|warning| warning.code != Code::UndefinedLink);
    Ok(changelog)
}

/// Puts the title of a text's front matter in that one's place, and leaves each line where it is.
fn lead_with_title(text: &mut String, warnings: &mut Vec<Diagnostic>) {
    if let (FrontMatter { title: Some(title), .. }, end) = front_matter::read(text, warnings) {
        let lines = text[..end].matches('\n').count();
        text.replace_range(..end, &(title.replace('\n', " ") + &"\n".repeat(lines)));
    }
}

fn read_notes(
    release: &mut Release,
    pending: &Pending,
    claim: &Claim,
    pieces: &[Piece],
    reader: &mut Reader,
) {
    let (topic, mut anchors) = (topic(pending, reader), Anchors::default());
    let text = reader.text.as_str();
    let is_list = pieces.iter().all(Piece::is_item) && (pieces.len() <= 1 || claim.is_plain());
    let raw_notes = match is_list {
        true => pieces.chunks(1).flat_map(|item| note_bounds::raw_notes(item, text)).collect(),
        false => vec![RawNote { events: piece::join(pieces), span: 0..text.len() }],
    };
    for raw in raw_notes {
        let mut note = note::read(raw, &topic, &mut anchors, reader);
        add_credit(&mut note, pending);
        release.notes.push(note);
    }
    let heading = pending.heading.as_deref().map(|text| [(Event::Text(text.into()), 0..0)]);
    release.sections.push(Section {
        heading: heading.map(|words| anchors.heading(&words, 0)),
        blocks: vec![Block::Notes(0..release.notes.len())],
        kind: topic.kind,
        urgent: topic.urgent,
        ..Section::default()
    });
    release.advisories = advisory::read(release, &[false], &mut reader.warnings);
}

/// What the heading will say of the note once it is released. The tool's own word for the kind
/// helps where the heading names none: pytest has `improvement` under a whole sentence.
fn topic(pending: &Pending, reader: &Reader) -> Topic {
    let mut topic = Topic::default();
    if let Some(heading) = &pending.heading {
        topic = topic.below(heading, false, reader);
        let by_word = |word| reader.config.kind_called(word).or_else(|| kinds::of_phrase(word));
        let kind = topic.kind.or(kinds::of_bump(heading));
        topic.kind = kind.or(pending.kind.as_deref().and_then(by_word)).or(Some(Kind::Other));
    }
    Topic { areas: pending.area.as_deref().and_then(Tag::new).into_iter().collect(), ..topic }
}

/// Adds the references and authors that stand outside the note's text.
fn add_credit(note: &mut Note, pending: &Pending) {
    let mut credit = Vec::new();
    for reference in &pending.references {
        let number = reference.id.parse().ok();
        if number.is_none_or(|number| !note.prs.contains(&number)) {
            note.prs.extend(number);
            credit.push(reference.markdown());
        }
    }
    for author in &pending.authors {
        if !note.authors.contains(author) {
            note.authors.push(author.clone());
            credit.push(if author.contains(' ') { author.clone() } else { format!("@{author}") });
        }
    }
    if let Some(number) = note.prs.first() {
        note.anchor = format!("pr-{number}");
    }
    // A note that is only its reference needs it no second time.
    credit.retain(|part| *part != note.markdown);
    if !credit.is_empty() {
        let words = credit.join(" ");
        let events = markdown::parse(&words).events;
        note.credit.append(markdown::render(&events[1..events.len() - 1], Style::Prose).html);
        let is_after_code = note.markdown.ends_with("```");
        let gap = if is_after_code { "\n\n" } else { " " };
        note.markdown = format!("{}{gap}({})", note.markdown, credit.join(", "));
    }
}
