//! The headings, prose and notes of a release or page.

use serde::Serialize;
use tera::Value;

use crate::{
    diagnostic::Result,
    history::{Facet, NoteId, ReleaseId},
    model::{Block, Fold, Kind, Note, Section},
    render::{
        Renderer, fragment,
        row::{self, Shown},
        views::OutlineEntry,
    },
    site::Origin,
};

/// Neighbouring sections that are shown alike: folded, as urgent, or plainly.
#[derive(Serialize)]
pub struct Part<'a> {
    fold: Option<Fold>,
    urgent: bool,
    sections: Vec<SectionView<'a>>,
}

#[derive(Serialize)]
pub struct SectionView<'a> {
    heading: Option<HeadingView<'a>>,
    blocks: Vec<BlockView>,
}

#[derive(Serialize)]
struct HeadingView<'a> {
    level: usize,
    anchor: Option<String>,
    html: Value,
    text: &'a str,
    /// Whether nothing stands under it, as with "Changelog since v1.2.0".
    bare: bool,
}

#[derive(Serialize)]
struct BlockView {
    html: Option<Value>,
    /// Whether it is prose that says that something breaks or must be done.
    required: bool,
    notes: Vec<AnchoredNote>,
}

#[derive(Serialize)]
struct AnchoredNote {
    anchor: Option<String>,
    html: Value,
}

/// Shows the sections of one release or page.
#[derive(Clone, Copy)]
pub struct Sections<'a> {
    pub renderer: &'a Renderer,
    pub origin: Origin,
    pub sections: &'a [Section],
    /// Whether this is their own page. On another they have no anchors, and lower headings.
    pub on_own_page: bool,
}

impl<'a> Sections<'a> {
    pub fn of_release(renderer: &'a Renderer, id: ReleaseId, on_own_page: bool) -> Self {
        let site = &renderer.site;
        Self {
            renderer,
            origin: Origin::of_release(&site.history, id),
            sections: &site.history.releases[id].content.sections,
            on_own_page,
        }
    }

    /// The places of the sections as they are shown: the urgent ones first.
    fn order(self) -> Vec<usize> {
        let is_shown = |at: &usize| {
            self.sections[*at].heading.is_some() || !self.sections[*at].blocks.is_empty()
        };
        let mut order: Vec<usize> = (0..self.sections.len()).filter(is_shown).collect();
        order.sort_by_key(|&at| !self.sections[at].urgent);
        order
    }

    pub fn parts(self) -> Result<Vec<Part<'a>>> {
        let manner = |at: usize| (self.sections[at].fold, self.sections[at].urgent);
        let order = self.order();
        let parts = order.chunk_by(|&a, &b| manner(a) == manner(b)).map(|run| {
            let (fold, urgent) = manner(run[0]);
            Ok(Part {
                fold,
                urgent,
                sections: run.iter().map(|&at| self.section(at)).collect::<Result<_>>()?,
            })
        });
        parts.collect()
    }

    pub fn outline(self) -> Vec<OutlineEntry> {
        const MOST_ENTRIES: usize = 40;
        let order = self.order();
        let entries = order.iter().enumerate().filter_map(|(place, &at)| {
            let section = &self.sections[at];
            let heading = section.heading.as_ref().filter(|_| !self.is_bare(at))?;
            let is_inside = |before: &Section| {
                (section.fold.is_some() && before.fold == section.fold)
                    || (section.urgent && before.urgent)
            };
            let is_hidden = place > 0 && is_inside(&self.sections[order[place - 1]]);
            let (title, anchor) = (heading.text.clone(), self.anchor(&heading.anchor)?);
            (!is_hidden).then(|| OutlineEntry {
                title,
                anchor,
                depth: heading.depth,
                count: section.notes().count(),
            })
        });
        let mut entries: Vec<OutlineEntry> = entries.filter(|entry| entry.depth <= 2).collect();
        if entries.len() > MOST_ENTRIES {
            entries.retain(|entry| entry.depth <= 1);
        }
        entries
    }

    fn anchor(self, anchor: &str) -> Option<String> {
        let history = &self.renderer.site.history;
        self.on_own_page.then(|| {
            self.origin
                .release
                .map_or_else(|| anchor.to_owned(), |id| history.anchor(id, anchor).into())
        })
    }

    fn is_bare(self, at: usize) -> bool {
        let depth = |section: &Section| section.heading.as_ref().map(|heading| heading.depth);
        let has_children = self
            .sections
            .get(at + 1)
            .is_some_and(|next| depth(next).is_none() || depth(next) > depth(&self.sections[at]));
        self.origin.release.is_some() && self.sections[at].blocks.is_empty() && !has_children
    }

    /// The blocks of a section's notice, if that needs action and the section does not warn already.
    fn required_blocks(self, at: usize) -> &'a [usize] {
        let Some(id) = self.origin.release.filter(|_| !self.sections[at].urgent) else {
            return &[];
        };
        let notices = &self.renderer.site.history.releases[id].content.notices;
        let own = notices[..notices.partition_point(|notice| notice.section <= at)].last();
        own.filter(|notice| notice.section == at && notice.required)
            .map_or(&[], |notice| &notice.blocks)
    }

    pub fn section(self, at: usize) -> Result<SectionView<'a>> {
        let (site, section) = (&self.renderer.site, &self.sections[at]);
        let heading = section.heading.as_ref().map(|heading| HeadingView {
            level: (heading.depth + if self.on_own_page { 2 } else { 3 }).min(6),
            anchor: self.anchor(&heading.anchor),
            html: fragment::value(site, &heading.html, self.origin),
            text: &heading.text,
            bare: self.is_bare(at),
        });
        let first_note = self
            .origin
            .release
            .map_or_else(NoteId::default, |id| site.history.releases[id].notes.start);
        let note = |at: usize| {
            let note = site.history.note(first_note + at);
            let html = self.renderer.cut_row(first_note + at, shown_under(section, note))?;
            Ok(AnchoredNote { anchor: self.anchor(&note.anchor), html })
        };
        let required = self.required_blocks(at);
        let blocks = section.blocks.iter().enumerate().map(|(place, block)| {
            Ok(match block {
                Block::Prose(prose) => BlockView {
                    html: Some(fragment::value(site, &prose.html, self.origin)),
                    required: required.binary_search(&place).is_ok(),
                    notes: Vec::new(),
                },
                Block::Notes(run) => BlockView {
                    html: None,
                    required: false,
                    notes: run.clone().map(note).collect::<Result<_>>()?,
                },
            })
        });
        Ok(SectionView { heading, blocks: blocks.collect::<Result<_>>()? })
    }
}

/// In its release, a note's heading or first words have already told its kind and areas. A label
/// is left only for a warning that a mere `!` or one word gives, under a heading that does not.
fn shown_under(section: &Section, note: &Note) -> Shown {
    let warns = matches!(note.kind, Kind::Breaking | Kind::Security);
    let mut shown = Shown::ALL.without(row::Part::Release);
    if !warns || section.kind == Some(note.kind) {
        shown = shown.without(row::Part::Facet(Facet::Kind));
    }
    if starts_with_its_action(note) {
        shown = shown.without(row::Part::Action);
    }
    if !note.areas.is_empty() {
        shown = shown.without(row::Part::Facet(Facet::Area));
    }
    shown
}

/// As in "Remove the grid" or "API: Deprecated `zoom`".
fn starts_with_its_action(note: &Note) -> bool {
    let starts = |word: &str, stem: &str| {
        word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
    };
    let mut words = note.text.split(' ').take(3);
    words.any(|word| ["remov", "drop", "deprecat"].iter().any(|stem| starts(word, stem)))
}
