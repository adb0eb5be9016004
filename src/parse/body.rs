//! What stands under one release heading, as sections of prose and notes in source order.

use pulldown_cmark::{Event, Tag};
use rustc_hash::FxHashMap;

use super::{
    advisory,
    anchors::Anchors,
    dependency, fold, note, note_bounds,
    piece::Piece,
    reader::Reader,
    release_heading,
    topic::{self, SectionType, Topic},
    trailer,
};
use crate::{
    diagnostic::{Code, Diagnostic},
    markdown::{self, Spanned},
    model::{Block, Fold, Kind, Release, Section},
    version::Version,
};

/// Heading levels, after Markdown's six, for a line like `FEATURES:` and a bullet like `- Parser`.
const LINE_LEVEL: usize = 7;
const LABEL_LEVEL: usize = 8;

pub fn read<'a>(release: &mut Release, pieces: &[Piece<'a>], reader: &mut Reader) {
    let is_prose_only =
        pieces.iter().all(|piece| !piece.is_item() && piece.heading_level().is_none());
    let mut body = Body {
        release,
        reader,
        is_prose_only,
        anchors: Anchors::default(),
        topics: vec![(0, Topic::default())],
        section_types: vec![SectionType::Notes],
        prose: Vec::new(),
    };
    body.release.sections.push(Section::default());
    let mut rest = pieces;
    while !rest.is_empty() {
        if let Some(level) = body.heading_level(rest) {
            body.begin_section(level, rest[0].inner());
            rest = &rest[1..];
        }
        let length = (0..rest.len()).find(|&at| body.heading_level(&rest[at..]).is_some());
        let (run, later) = rest.split_at(length.unwrap_or(rest.len()));
        body.read_run(run);
        rest = later;
    }
    body.finish();
}

struct Body<'b, 'r, 'a> {
    release: &'b mut Release,
    reader: &'b mut Reader<'r>,
    is_prose_only: bool,
    anchors: Anchors,
    /// The open headings, outermost first, with their levels.
    topics: Vec<(usize, Topic)>,
    /// The type of each section so far.
    section_types: Vec<SectionType>,
    /// Pieces that wait to become one block of prose.
    prose: Vec<Piece<'a>>,
}

impl<'a> Body<'_, '_, 'a> {
    fn topic(&self) -> &Topic {
        &self.topics[self.topics.len() - 1].1
    }

    fn section(&mut self) -> &mut Section {
        let last = self.release.sections.len() - 1;
        &mut self.release.sections[last]
    }

    /// The level of the first piece, if it is a heading or a line like `FEATURES:` that acts as one.
    fn heading_level(&self, pieces: &[Piece]) -> Option<usize> {
        let [piece, rest @ ..] = pieces else { return None };
        if !piece.is_short_line()
            || piece.indent > 0
            || self.topic().section_type != SectionType::Notes
        {
            return piece.heading_level();
        }
        let text = piece.text();
        let is_bold = matches!(piece.inner(), [(Event::Start(Tag::Strong), _), _, _] | [(Event::Start(Tag::Strong), _), _, _, _] if !text.contains(": "));
        let is_capitals = text.ends_with(':') && !text.contains(char::is_lowercase);
        let leads_list = rest.first().is_some_and(Piece::is_item);
        let is_label = text.split(' ').count() <= 4 && leads_list && (is_bold || is_capitals);
        let is_kind = (is_bold || text.ends_with(':') || leads_list)
            && topic::names_a_kind(&text, self.reader);
        (is_label || is_kind).then_some(LINE_LEVEL)
    }

    fn begin_section(&mut self, level: usize, inline: &[Spanned]) {
        self.flush_prose();
        let text = markdown::plain_text(inline);
        // An advisory's own subsections are sometimes written at its level.
        let continues = |(open, topic): &(usize, Topic)| {
            topic.section_type == SectionType::Advisory && *open == level
        };
        let is_part = self.topics.iter().any(continues)
            && !topic::starts_with_cve(&text)
            && !topic::names_a_kind(&text, self.reader);
        let kept = self.topics.iter().position(|(open, _)| *open >= level);
        self.topics.truncate(kept.map_or(self.topics.len(), |at| at + usize::from(is_part)));

        let topic = self.topic().below(&text, level == LABEL_LEVEL, self.reader);
        if let Some((_, since)) = text.split_once(" since ").filter(|_| text.starts_with("Change"))
        {
            self.release.since = Version::parse(since.trim()).or(self.release.since.take());
        }
        let heading = self.anchors.heading(inline, self.topics.len() - 1);
        self.topics.push((level, topic));
        self.push_section(Section { heading: Some(heading), ..Section::default() });
    }

    fn push_section(&mut self, section: Section) {
        let topic = self.topic();
        let (kind, urgent, section_type) = (topic.own_kind, topic.urgent, topic.section_type);
        self.section_types.push(section_type);
        self.release.sections.push(Section { kind, urgent, ..section });
    }

    /// Reads the pieces between two headings.
    fn read_run(&mut self, run: &[Piece<'a>]) {
        let topic = self.topic();
        let has_kind = topic.own_kind.is_some() && topic.section_type == SectionType::Notes;
        let paragraphs_are_notes = (self.is_prose_only
            || (has_kind && topic.kind != Some(Kind::Security)))
            && !run.iter().any(Piece::is_item);
        let mut rest = run;
        while let Some(piece) = rest.first() {
            let taken = if piece.is_item() {
                self.read_item(rest)
            } else if piece.is_paragraph()
                && (trailer::has_complete(piece.events)
                    || (paragraphs_are_notes && may_be_note(piece)))
            {
                let code = rest[1..]
                    .iter()
                    .take_while(|next| paragraphs_are_notes && next.is_fenced_code());
                self.add_notes(&rest[..=code.count()])
            } else {
                self.add_prose(&rest[..self.html_extent(rest)])
            };
            rest = &rest[taken..];
        }
    }

    /// Reads the item that starts `pieces`, and returns how many pieces it took.
    fn read_item(&mut self, pieces: &[Piece<'a>]) -> usize {
        let (item, topic) = (&pieces[0], self.topic());
        if item.is_contents_entry() {
            return 1;
        }
        if topic.section_type == SectionType::Dependencies
            && let Some(dependency) = dependency::recognise(&item.text(), topic.own_kind)
        {
            self.release.dependencies.push(dependency);
            return self.add_prose(&pieces[..1]);
        }
        let pieces = &pieces[..note_bounds::extent(pieces)];
        let holds_notes = matches!(
            topic.section_type,
            SectionType::Notes | SectionType::Themes | SectionType::Dependencies
        );
        if (!holds_notes || says_nothing_changed(item))
            && !pieces.iter().any(note_bounds::closes_a_note)
        {
            return self.add_prose(pieces);
        }
        let is_under_label = self.topics[self.topics.len() - 1].0 == LABEL_LEVEL;
        match note_bounds::as_label(item, self.reader.text.as_str())
            .filter(|_| pieces.len() == 1 && !is_under_label)
        {
            Some((label, children)) => {
                self.begin_section(LABEL_LEVEL, label);
                self.read_run(&children);
                self.flush_prose();
                self.topics.pop();
                self.push_section(Section::default());
                1
            }
            None => self.add_notes(pieces),
        }
    }

    /// How many pieces a raw `<details>` or `<div>` that starts `pieces` encloses. Notes with
    /// trailers are taken out of it, to be found.
    fn html_extent(&self, pieces: &[Piece]) -> usize {
        const MOST_PIECES_AHEAD: usize = 500;
        let mut open = 0;
        for (at, piece) in pieces.iter().enumerate().take(MOST_PIECES_AHEAD) {
            if piece.is_html() {
                open += markdown::open_containers(self.reader.source(piece));
            }
            if open <= 0 {
                return at + 1;
            }
            if piece.is_item() && trailer::has_any(piece.events) {
                break;
            }
        }
        1
    }

    fn add_prose(&mut self, pieces: &[Piece<'a>]) -> usize {
        if self.release.since.is_none() && self.reader.source(&pieces[0]).contains("Full Changelog")
        {
            let text = pieces[0].text();
            let mut links = markdown::links(pieces[0].events).chain(text.split(' '));
            self.release.since = links.find_map(release_heading::compared_from);
        }
        if pieces[0].is_table() && fold::has_checksums(self.reader.source(&pieces[0])) {
            if self.topic().section_type != SectionType::Downloads {
                self.flush_prose();
                self.push_section(Section::default());
            }
            self.section().fold = Some(Fold::Downloads);
        }
        self.prose.extend_from_slice(pieces);
        pieces.len()
    }

    fn flush_prose(&mut self) {
        if let Some(prose) = self.reader.prose(&std::mem::take(&mut self.prose)) {
            self.section().blocks.push(Block::Prose(prose));
        }
    }

    fn add_notes(&mut self, pieces: &[Piece<'a>]) -> usize {
        self.flush_prose();
        if self.section().fold.is_some() {
            self.push_section(Section::default());
        }
        let first = self.release.notes.len();
        let topic = &self.topics[self.topics.len() - 1].1;
        for raw in note_bounds::raw_notes(pieces, self.reader.text.as_str()) {
            self.release.notes.push(note::read(raw, topic, &mut self.anchors, self.reader));
        }
        let end = self.release.notes.len();
        match self.section().blocks.last_mut() {
            Some(Block::Notes(run)) => run.end = end,
            _ => self.section().blocks.push(Block::Notes(first..end)),
        }
        pieces.len()
    }

    fn finish(mut self) {
        self.flush_prose();
        fold::reference_matter(&mut self.release.sections, &self.section_types);
        let is_advisory: Vec<bool> = self
            .section_types
            .iter()
            .map(|section_type| *section_type == SectionType::Advisory)
            .collect();
        self.release.advisories = advisory::read(self.release, &is_advisory);

        let mut seen = FxHashMap::default();
        for note in &self.release.notes {
            let key = (note.words, &note.prs, &note.areas, &note.credit.markup);
            if let Some(first) = seen.insert(key, note.line) {
                let message = format!("this note repeats the one on line {first}");
                let warning = Diagnostic::new(Code::RepeatedNote, message, "delete one of them");
                self.reader.warnings.push(warning.at_line(note.line));
            }
        }
    }
}

/// Whether a piece only says that nothing changed, as "No changes." does.
fn says_nothing_changed(piece: &Piece) -> bool {
    let is_known = |text: &str| {
        [
            "no changes",
            "no change",
            "no significant changes",
            "no notable changes",
            "nothing has changed",
        ]
        .contains(&text)
    };
    piece.span.len() < 40 && is_known(piece.text().to_lowercase().trim_end_matches('.'))
}

fn may_be_note(paragraph: &Piece) -> bool {
    !says_nothing_changed(paragraph)
        && !paragraph.is_only_links()
        && !paragraph.text().starts_with("Full Changelog")
}
