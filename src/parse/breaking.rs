//! How far a heading or lead-in that announces breaking changes reaches.

use super::signal::{self, breaks};
use crate::model::{Action, Block, Heading, Kind, Note, Release, Section};

/// What an open heading says of all that stands below it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Ordinary,
    /// It breaks something.
    Breaks,
    /// It tells how to upgrade.
    Steps,
    /// It said one of those, until a subheading turned to other changes.
    Ended,
}

struct Open<'r> {
    heading: &'r Heading,
    scope: Scope,
    /// After notes of its own, a subheading like "Features" is one written a level too low.
    has_notes: bool,
}

/// Makes the notes under such headings and lead-ins need action. Returns each section's scope.
pub fn mark(release: &mut Release) -> Vec<Scope> {
    let Release { sections, notes, .. } = release;
    let mut open: Vec<Open> = Vec::new();
    let mut scopes = Vec::with_capacity(sections.len());
    for section in sections.iter() {
        match (&section.heading, section.notes().next()) {
            (Some(heading), first) => {
                open.retain(|outer| outer.heading.depth < heading.depth);
                let own = own_scope(heading, section);
                let scope = own.or_else(|| Some(inherit(heading, section, open.last_mut()?)));
                let has_notes = own.is_some() && first.is_some();
                open.push(Open { heading, scope: scope.unwrap_or(Scope::Ordinary), has_notes });
            }
            // Notes that follow a labelled list are back under an outer heading.
            (None, Some(first)) => {
                let is_theirs = |one: &Open| {
                    Some(one.heading.text.trim_end_matches(':')) == notes[first].section.as_deref()
                };
                open.truncate(open.iter().rposition(is_theirs).map_or(0, |at| at + 1));
            }
            (None, None) => {}
        }
        let scope = open.last().map_or(Scope::Ordinary, |one| one.scope);
        mark_notes(section, scope, notes);
        scopes.push(scope);
    }
    // Where the author has marked the breaks, those are the ones "listed below".
    let is_marked = |note: &Note| {
        note.signal == Some(Action::Required) || note.kind == Kind::Breaking || note.urgent
    };
    if !scopes.contains(&Scope::Breaks) && !notes.iter().any(is_marked) {
        sections.iter().for_each(|section| mark_listed_below(section, notes));
    }
    scopes
}

/// After "the breaking changes listed below" comes all that changed, so only the notes that change
/// or remove something are taken.
fn mark_listed_below(section: &Section, notes: &mut [Note]) {
    for pair in section.blocks.windows(2) {
        let [Block::Prose(lead_in), Block::Notes(run)] = pair else { continue };
        if !signal::points_to_breaks(&lead_in.text) {
            continue;
        }
        for note in &mut notes[run.clone()] {
            let kind = note.inferred_kind.unwrap_or(note.kind);
            if matches!(kind, Kind::Change | Kind::Removal)
                || note.kind == Kind::Uncategorized && note.signal == Some(Action::Removal)
            {
                note.signal = Some(Action::Required);
            }
        }
    }
}

fn own_scope(heading: &Heading, section: &Section) -> Option<Scope> {
    if section.kind == Some(Kind::Breaking) || breaks::heading_states_break(&heading.text) {
        return Some(Scope::Breaks);
    }
    // Further down, "Updating" is more likely a part of the product.
    let is_updating =
        heading.depth == 0 && heading.text.trim_end_matches(':').eq_ignore_ascii_case("updating");
    (is_updating || breaks::names_steps(&heading.text)).then_some(Scope::Steps)
}

fn inherit(heading: &Heading, section: &Section, outer: &mut Open) -> Scope {
    let is_harmless = matches!(
        section.kind,
        Some(Kind::Feature | Kind::Bug | Kind::Performance | Kind::Documentation)
    );
    if matches!(outer.scope, Scope::Breaks | Scope::Steps)
        && (is_harmless && (outer.has_notes || outer.scope == Scope::Steps)
            || breaks::names_others(&heading.text.to_ascii_lowercase()))
    {
        outer.scope = Scope::Ended;
    }
    outer.scope
}

fn mark_notes(section: &Section, mut scope: Scope, notes: &mut [Note]) {
    let mut lead_in = "";
    for block in &section.blocks {
        let run = match block {
            Block::Prose(prose) => {
                lead_in = &prose.text;
                if scope != Scope::Ordinary && signal::introduces_others(&prose.text) {
                    scope = Scope::Ended;
                }
                continue;
            }
            Block::Notes(run) => &mut notes[run.clone()],
        };
        let is_introduced = signal::introduces_breaks(lead_in, run.len());
        for note in run {
            if is_introduced || matches!(scope, Scope::Breaks | Scope::Steps) {
                if !breaks::says_none(&note.text.to_ascii_lowercase()) {
                    note.signal = Some(Action::Required);
                }
            } else if scope == Scope::Ended && note.kind == Kind::Breaking && note.signal.is_none()
            {
                note.kind = Kind::Uncategorized;
            }
        }
    }
}
