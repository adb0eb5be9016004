//! What stands under one release heading, as sections of prose and notes in source order.

use pulldown_cmark::{Event, Tag};
use rustc_hash::FxHashSet;

use super::{
    advisory,
    anchors::Anchors,
    boilerplate::{is_byline, is_credit, is_dependency_update, is_no_change, may_be_note},
    dependency, fold, note, note_bounds, notices,
    piece::{self, Piece},
    reader::Reader,
    release_heading,
    topic::{self, SectionType, Topic},
    trailer,
};
use crate::{
    markdown::{self, Spanned, Style},
    model::{Block, Fold, Heading, Kind, Release, Section},
    version::Version,
};

/// Heading levels, after Markdown's six, for a line like `FEATURES:`, the `<summary>` of
/// `<details>`, and a bullet like `- Parser`.
const LINE_LEVEL: usize = 7;
const SUMMARY_LEVEL: usize = 8;
const LABEL_LEVEL: usize = 9;

/// A release that would have no notes is read again for whatever may tell of a change. What an
/// upgrader must read stays prose, unless the only lists are among the highlights.
pub fn read(release: &mut Release, pieces: &[Piece], reader: &mut Reader) {
    let (blank, warnings) = (release.clone(), reader.warnings.len());
    let has_passed_list = read_once(release, pieces, reader, None);
    if !release.notes.is_empty() || release.version.is_none() || !release.advisories.is_empty() {
        return;
    }
    let noticed = release.notices.iter().filter(|_| !has_passed_list);
    let headings = noticed.map(|notice| release.sections[notice.section].heading.as_ref());
    let noticed = headings.flatten().map(|heading| heading.line).collect();
    *release = blank;
    reader.warnings.truncate(warnings);
    read_once(release, pieces, reader, Some(noticed));
}

/// Returns whether a list below the highlights was taken for prose.
fn read_once(
    release: &mut Release,
    pieces: &[Piece],
    reader: &mut Reader,
    noticed: Option<FxHashSet<usize>>,
) -> bool {
    let has_list = pieces.iter().any(Piece::is_item);
    let is_noticed =
        |heading| noticed.as_ref().is_some_and(|it| it.contains(&reader.line(heading)));
    let mut headings = pieces.iter().filter(|piece| piece.heading_level().is_some());
    let is_prose_only = !has_list && headings.all(is_noticed);
    let mut body = Body {
        release,
        reader,
        is_prose_only,
        is_second_try: noticed.is_some(),
        noticed: noticed.unwrap_or_default(),
        anchors: Anchors::default(),
        topics: vec![(0, Topic::default())],
        section_types: vec![SectionType::Notes],
        prose: Vec::new(),
        in_details: false,
        has_passed_list: false,
    };
    body.release.sections.push(Section::default());
    let heading_notes = note_bounds::heading_notes(pieces);
    let mut at = 0;
    while at < pieces.len() {
        if let Some(&length) = heading_notes.get(&at) {
            body.close_sections(pieces[at].heading_level().unwrap_or(LINE_LEVEL));
            at += body.add_notes(&pieces[at..at + length]);
        } else if let Some(length) = body.titled_change(&pieces[at..]).filter(|_| !has_list) {
            body.close_sections(pieces[at].heading_level().unwrap_or(LINE_LEVEL));
            at += body.add_titled_change(&pieces[at..at + length]);
        } else if let Some(level) = body.heading_level(pieces, at) {
            body.begin_section(level, pieces[at].inner());
            at += 1;
        } else {
            let end = (at + 1..pieces.len()).find(|&at| body.heading_level(pieces, at).is_some());
            let run = &pieces[at..end.unwrap_or(pieces.len())];
            body.read_run(run);
            at += run.len();
        }
    }
    let has_passed_list = body.has_passed_list;
    body.finish();
    has_passed_list
}

fn is_credited_change(paragraph: &Piece) -> bool {
    trailer::has_complete(paragraph.events)
        && !trailer::is_whole(paragraph.events)
        && !is_credit(paragraph)
}

struct Body<'b, 'r, 'a> {
    release: &'b mut Release,
    reader: &'b mut Reader<'r>,
    is_prose_only: bool,
    is_second_try: bool,
    /// The lines of the headings whose prose the first try found to be for upgraders.
    noticed: FxHashSet<usize>,
    anchors: Anchors,
    /// The open headings, outermost first, with their levels.
    topics: Vec<(usize, Topic)>,
    /// The type of each section so far.
    section_types: Vec<SectionType>,
    /// Pieces that wait to become one block of prose.
    prose: Vec<Piece<'a>>,
    /// Whether the sections are in a `<details>` that holds notes.
    in_details: bool,
    has_passed_list: bool,
}

impl<'a> Body<'_, '_, 'a> {
    fn topic(&self) -> &Topic {
        &self.topics[self.topics.len() - 1].1
    }

    fn section(&mut self) -> &mut Section {
        let last = self.release.sections.len() - 1;
        &mut self.release.sections[last]
    }

    fn level(&self) -> usize {
        self.topics[self.topics.len() - 1].0
    }

    /// The level of a piece, if it is a heading or a line like `FEATURES:` that acts as one.
    fn heading_level(&self, pieces: &[Piece], at: usize) -> Option<usize> {
        let piece = &pieces[at];
        let is_under_line = self.level() == LINE_LEVEL;
        let may_be_label = is_under_line || self.topic().section_type == SectionType::Notes;
        // `* **Bug fixes**`, over items that are indented too little to be nested in it.
        if piece.is_item()
            && matches!(piece.inner(), [(Event::Start(Tag::Strong), _), _, _])
            && pieces.get(at + 1).is_some_and(|next| next.is_item() && next.indent > piece.indent)
        {
            return Some(LINE_LEVEL);
        }
        if !piece.is_short_line() || !piece.is_paragraph() || piece.indent > 0 || !may_be_label {
            return piece.heading_level();
        }
        let text = piece.text();
        let has_colon = text.ends_with(':');
        let is_marked = match piece.inner() {
            [(Event::Start(tag), _), _, _] | [(Event::Start(tag), _), _, _, _] => {
                (*tag == Tag::Strong && !text.contains(": "))
                    || (*tag == Tag::Emphasis && has_colon)
            }
            _ => false,
        };
        let is_capitals = has_colon && !text.contains(char::is_lowercase);
        // After "Features:" and its list, any short line of that shape starts the next section.
        let follows_section = is_under_line && has_colon && at > 0 && pieces[at - 1].is_item();
        let leads_list = pieces.get(at + 1).is_some_and(Piece::is_item);
        let is_label = text.split(' ').count() <= 4
            && leads_list
            && (is_marked || is_capitals || follows_section);
        let is_kind = (is_marked || has_colon || leads_list && !text.contains(": "))
            && topic::names_a_kind(&text, self.reader);
        (is_label || is_kind).then_some(LINE_LEVEL)
    }

    /// How many pieces a subheading of "Features" or "Fixes" has, with the paragraphs that explain
    /// it. Under other kinds they stay sections, which `notices` weighs. On a second try, any
    /// heading of a few words will do.
    fn titled_change(&self, pieces: &[Piece]) -> Option<usize> {
        let (level, title) = (pieces[0].heading_level()?, pieces[0].text());
        let is_sentence = self.is_second_try
            && title.split(' ').count() > 2
            && !self.noticed.contains(&self.reader.line(&pieces[0]));
        let (_, topic) = self.topics.iter().rfind(|(open, _)| *open < level)?;
        let is_listed = level > self.level()
            && matches!(topic.own_kind, Some(Kind::Feature | Kind::Bug | Kind::Performance));
        (is_listed || is_sentence).then_some(())?;
        let next = pieces[1..].iter().position(|piece| piece.heading_level().is_some());
        let length = next.map_or(pieces.len(), |at| at + 1);
        let is_leaf = pieces.get(length).is_none_or(|next| next.heading_level() <= Some(level));
        let own = topic.below(&title, false, self.reader);
        let is_plain =
            own.section_type == SectionType::Notes && own.kind == topic.kind && !own.urgent;
        let says_enough = match pieces[..length].get(1) {
            Some(next) => next.is_paragraph() && may_be_note(next),
            None => is_sentence && release_heading::mentioned(&title).is_none(),
        };
        (is_leaf && is_plain && says_enough).then_some(length)
    }

    /// The note keeps its heading's anchor, to which other pages may link.
    fn add_titled_change(&mut self, pieces: &[Piece<'a>]) -> usize {
        let (anchor, at) =
            (self.anchors.heading(pieces[0].inner(), 0).anchor, self.release.notes.len());
        let taken = self.add_notes(pieces);
        self.release.notes[at].anchor = anchor;
        taken
    }

    /// Ends the sections at `level` or deeper. What follows is in the one around them.
    fn close_sections(&mut self, level: usize) {
        if self.level() >= level {
            self.flush_prose();
            self.topics.retain(|(open, _)| *open < level);
            self.push_section(Section::default());
        }
    }

    fn begin_section(&mut self, level: usize, inline: &[Spanned]) {
        self.flush_prose();
        let text = markdown::plain_text(inline);
        // An advisory's own subsections are sometimes written at its level.
        let continues = |(open, topic): &(usize, Topic)| {
            topic.section_type == SectionType::Advisory && *open == level
        };
        let is_part = self.topics.iter().any(continues)
            && topic::is_part_of_advisory(&text)
            && !topic::names_a_kind(&text, self.reader);
        let kept = self.topics.iter().position(|(open, _)| *open >= level);
        self.topics.truncate(kept.map_or(self.topics.len(), |at| at + usize::from(is_part)));

        let mut topic = self.topic().below(&text, level == LABEL_LEVEL, self.reader);
        if let Some((_, since)) = text.split_once(" since ").filter(|_| text.starts_with("Change"))
        {
            self.release.since = Version::parse(since.trim()).or(self.release.since.take());
        }
        if level == SUMMARY_LEVEL {
            topic.areas.clone_from(&self.topic().areas);
        }
        let line = self.reader.text.line(inline.first().map_or(0, |(_, span)| span.start));
        let heading = Heading { line, ..self.anchors.heading(inline, self.topics.len() - 1) };
        self.topics.push((level, topic));
        self.push_section(Section { heading: Some(heading), ..Section::default() });
    }

    fn push_section(&mut self, section: Section) {
        let topic = self.topic();
        let (kind, urgent, section_type) = (topic.own_kind, topic.urgent, topic.section_type);
        self.section_types.push(section_type);
        let fold = self.in_details.then_some(Fold::Details);
        self.release.sections.push(Section { kind, urgent, fold, ..section });
    }

    /// Reads the pieces between two headings.
    fn read_run(&mut self, run: &[Piece<'a>]) {
        let line = self.section().heading.as_ref().map(|heading| heading.line);
        let is_noticed = line.is_some_and(|line| self.noticed.contains(&line));
        let topic = self.topic();
        let has_kind = topic.own_kind.is_some() && topic.section_type == SectionType::Notes;
        let is_under_heading = self.level() > 0 && topic.section_type == SectionType::Notes;
        let paragraphs_are_notes = (!is_noticed
            && (self.is_prose_only || self.is_second_try && is_under_heading)
            || (has_kind && topic.kind != Some(Kind::Security)))
            && !run.iter().any(Piece::is_item);
        // One item that is all a link to a heading is a note. Several are a table of contents.
        let has_contents = run.iter().filter(|piece| piece.is_contents_entry()).nth(1).is_some()
            || run.iter().filter(|piece| piece.is_item()).all(Piece::is_contents_entry);
        let mut rest = run;
        while let Some(piece) = rest.first() {
            let taken = if has_contents && piece.is_contents_entry() {
                1
            } else if piece.is_item() {
                self.read_item(rest)
            } else if paragraphs_are_notes && is_byline(rest) {
                self.add_prose(&rest[..1]);
                self.read_run(&piece::split(rest[1].inner(), self.reader.text.as_str()));
                2
            } else if piece.is_paragraph()
                && (is_credited_change(piece) || paragraphs_are_notes && may_be_note(piece))
            {
                let code = rest[1..]
                    .iter()
                    .take_while(|next| paragraphs_are_notes && next.is_fenced_code());
                self.add_notes(&rest[..=code.count()])
            } else if self.is_second_try && piece.is_quoted_list() {
                self.read_run(&piece::split(piece.inner(), self.reader.text.as_str()));
                1
            } else if piece.is_html() {
                self.read_html(rest)
            } else {
                self.add_prose(&rest[..1])
            };
            rest = &rest[taken..];
        }
    }

    /// Reads the item that starts `pieces`, and returns how many pieces it took.
    fn read_item(&mut self, pieces: &[Piece<'a>]) -> usize {
        let (item, topic) = (&pieces[0], self.topic());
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
        let is_themed = !holds_notes
            && self.topics.iter().any(|(_, open)| open.section_type == SectionType::Themes);
        let holds_notes = holds_notes || is_themed && self.is_second_try;
        // A link below "Earlier releases".
        let is_pointer = topic
            .section
            .as_deref()
            .is_some_and(|it| item.is_only_links() && release_heading::names_many(it));
        self.has_passed_list |= is_themed;
        if (!holds_notes || is_pointer || is_no_change(item))
            && !pieces.iter().any(note_bounds::closes_a_note)
        {
            return self.add_prose(pieces);
        }
        if self.reader.headings_are_bumps && is_dependency_update(item) {
            self.fold_section(Fold::Dependencies);
            return self.add_prose(pieces);
        }
        let is_under_label = self.level() == LABEL_LEVEL;
        match note_bounds::as_label(item, self.reader)
            .filter(|_| pieces.len() == 1 && !is_under_label)
        {
            Some((label, children)) => {
                self.begin_section(LABEL_LEVEL, label);
                self.read_run(&children);
                self.close_sections(LABEL_LEVEL);
                1
            }
            None => self.add_notes(pieces),
        }
    }

    /// Reads the HTML that starts `pieces`, and returns how many pieces it took.
    ///
    /// A `<details>` or `<div>` is prose, with all that it encloses. If that has notes with
    /// trailers, or goes on past a heading, it is read like any other text, and a `<details>`
    /// becomes a folded section.
    fn read_html(&mut self, pieces: &[Piece<'a>]) -> usize {
        const MOST_PIECES_AHEAD: usize = 500;
        const MOST_OPEN: isize = 10;
        let html = self.reader.source(&pieces[0]);
        if self.in_details && html.contains("</details>") && markdown::open_containers(html) < 0 {
            self.add_prose(&pieces[..1]);
            self.flush_prose();
            self.in_details = false;
            self.topics.retain(|(open, _)| *open < SUMMARY_LEVEL);
            self.push_section(Section::default());
            return 1;
        }
        let mut open = 0;
        for (at, piece) in pieces.iter().enumerate().take(MOST_PIECES_AHEAD) {
            if piece.is_html() {
                open += markdown::open_containers(self.reader.source(piece));
            }
            if open <= 0 {
                return self.add_prose(&pieces[..=at]);
            }
            if open > MOST_OPEN
                || (piece.is_item() && (self.is_second_try || trailer::has_any(piece.events)))
            {
                break;
            }
        }
        let opener = pieces.iter().take(2).take_while(|piece| piece.is_html());
        let mut openers = (1..=opener.count()).map(|length| &pieces[..length]);
        let is_details = html.trim_start().starts_with("<details>") && !self.in_details;
        let Some(opener) = openers.find(|opener| {
            is_details
                && self.reader.source(&opener[opener.len() - 1]).trim_end().ends_with("</summary>")
        }) else {
            return self.add_prose(&pieces[..1]);
        };
        let summary = markdown::render(&piece::join(opener), Style::Prose).text;
        self.flush_prose();
        self.in_details = true;
        self.begin_section(SUMMARY_LEVEL, &[(Event::Text(summary.into()), pieces[0].span.clone())]);
        opener.len()
    }

    /// Makes sure that the prose which follows is in a section of its own, folded.
    fn fold_section(&mut self, fold: Fold) {
        if self.section().fold != Some(fold) {
            self.flush_prose();
            self.push_section(Section::default());
            self.section().fold = Some(fold);
        }
    }

    fn add_prose(&mut self, pieces: &[Piece<'a>]) -> usize {
        let source = self.reader.source(&pieces[0]);
        if self.release.since.is_none() && source.contains("/compare/") {
            let (text, version) = (pieces[0].text(), self.release.name());
            let is_ours =
                |link: &&str| link.ends_with(version) || source.contains("Full Changelog");
            let links = markdown::links(pieces[0].events).chain(text.split(' '));
            self.release.since = links.filter(is_ours).find_map(release_heading::compared_from);
        }
        if pieces[0].is_table() && fold::has_checksums(source) {
            if self.topic().section_type == SectionType::Downloads {
                self.section().fold = Some(Fold::Downloads);
            }
            self.fold_section(Fold::Downloads);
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
        if self.section().fold.is_some_and(|fold| fold != Fold::Details) {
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
        self.release.advisories =
            advisory::read(self.release, &is_advisory, &mut self.reader.warnings);
        notices::find(self.release);
        note::warn_of_repeats(self.release, self.reader);
    }
}
