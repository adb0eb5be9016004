//! Makes one release of several files' texts.

use std::{cmp::Reverse, ops::Range};

use pulldown_cmark::Event;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{FileId, Id};
use crate::{
    model::{Advisory, Block, Note, Release, Section},
    parse::Anchors,
};

/// A release that takes in others, and keeps its anchors unique.
pub struct Host {
    pub release: Release,
    anchors: Anchors,
}

impl Host {
    pub fn new(release: Release) -> Self {
        let mut anchors = Anchors::default();
        let headings = release.sections.iter().flat_map(|section| &section.heading);
        let of_notes = release.notes.iter().map(|note| &note.anchor);
        for anchor in headings.map(|heading| &heading.anchor).chain(of_notes) {
            anchors.claim(anchor.clone());
        }
        Self { release, anchors }
    }

    /// Puts all of `guest` after what is there.
    pub fn append(&mut self, guest: &Release, file: FileId) {
        if guest.is_post {
            let heading =
                self.anchors.heading(&[(Event::Text(guest.title.as_str().into()), 0..0)], 0);
            self.release.sections.push(Section { heading: Some(heading), ..Section::default() });
        }
        let first_section = self.release.sections.len();
        let mut renamed = FxHashMap::default();
        let first_note = self.release.notes.len();
        for note in guest.notes.iter().filter(|_| !guest.is_post) {
            renamed.insert(&note.anchor, self.add_note(note, file));
        }
        for section in &guest.sections {
            let mut copy = self.empty_copy(section, file);
            renamed.extend(
                section
                    .heading
                    .iter()
                    .zip(&copy.heading)
                    .map(|(theirs, ours)| (&theirs.anchor, ours.anchor.clone())),
            );
            copy.blocks.extend(section.blocks.iter().map(|block| match block {
                Block::Notes(run) => Block::Notes(shifted(run, first_note)),
                prose => written_in(prose, file),
            }));
            self.release.sections.push(copy);
        }
        self.release.advisories.extend(guest.advisories.iter().map(|advisory| Advisory {
            anchor: renamed.get(&advisory.anchor).unwrap_or(&advisory.anchor).clone(),
            sections: shifted(&advisory.sections, first_section),
            ..advisory.clone()
        }));
        self.release.dependencies.extend_from_slice(&guest.dependencies);
        self.release.date = self.release.date.or(guest.date);
    }

    /// Sorts the fragments' notes in under their headings. A changelog that is generated from
    /// them, as Terraform's is, has some already.
    pub fn add_fragments(&mut self, fragments: &[(&Release, FileId)]) {
        let known: FxHashSet<u64> = self.release.notes.iter().map(|note| note.words).collect();
        let sections = fragments.iter().flat_map(|&(fragment, file)| {
            fragment.sections.iter().map(move |section| (section, fragment, file))
        });
        let mut sections: Vec<_> = sections.collect();
        sections.sort_by_key(|&(section, ..)| {
            (section.heading.is_some(), Reverse(section.urgent), section.kind, title(section))
        });

        for (section, fragment, file) in sections {
            let is_new = |at: &usize| !known.contains(&fragment.notes[*at].words);
            let notes: Vec<&Note> =
                section.notes().filter(is_new).map(|at| &fragment.notes[at]).collect();
            let prose = section.blocks.iter().filter(|block| matches!(block, Block::Prose(_)));
            let prose: Vec<Block> = prose.map(|block| written_in(block, file)).collect();
            if notes.is_empty() && prose.is_empty() {
                continue;
            }
            let first = self.release.notes.len();
            for note in notes {
                let anchor = self.add_note(note, file);
                let advisories = fragment.advisories.iter().filter(|one| one.anchor == note.anchor);
                let moved = |one: &Advisory| Advisory { anchor: anchor.clone(), ..one.clone() };
                self.release.advisories.extend(advisories.map(moved));
            }
            let end = self.release.notes.len();
            let blocks = &mut self.section_like(section, file).blocks;
            blocks.extend(prose);
            match blocks.last_mut() {
                Some(Block::Notes(run)) if run.end == first => run.end = end,
                _ => blocks.extend((first < end).then_some(Block::Notes(first..end))),
            }
        }
    }

    /// The section with the same heading, which is added if there is none.
    fn section_like(&mut self, wanted: &Section, file: FileId) -> &mut Section {
        let is_alike =
            |ours: &Section| ours.fold.is_none() && title(ours).eq_ignore_ascii_case(title(wanted));
        let at = self.release.sections.iter().position(is_alike).unwrap_or_else(|| {
            let section = self.empty_copy(wanted, file);
            self.release.sections.push(section);
            self.release.sections.len() - 1
        });
        &mut self.release.sections[at]
    }

    fn empty_copy(&mut self, section: &Section, file: FileId) -> Section {
        let mut copy = Section { blocks: Vec::new(), ..section.clone() };
        if let Some(heading) = &mut copy.heading {
            heading.anchor = self.anchors.claim(heading.anchor.clone());
            heading.html.file = Some(file.index());
        }
        copy
    }

    /// Returns the anchor that the note has here.
    fn add_note(&mut self, note: &Note, file: FileId) -> String {
        let anchor = self.anchors.claim(note.anchor.clone());
        let mut note = Note { anchor: anchor.clone(), ..note.clone() };
        note.html.file = Some(file.index());
        self.release.notes.push(note);
        anchor
    }
}

fn title(section: &Section) -> &str {
    section.heading.as_ref().map_or("", |heading| heading.text.trim_end_matches(':'))
}

fn written_in(block: &Block, file: FileId) -> Block {
    let mut block = block.clone();
    if let Block::Prose(prose) = &mut block {
        prose.html.file = Some(file.index());
    }
    block
}

fn shifted(range: &Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}
