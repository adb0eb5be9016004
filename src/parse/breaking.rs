//! How far a heading or lead-in that announces breaking changes reaches.

use super::signal::{
    breaks::{self, Legend},
    lead_in, major,
};
use crate::model::{Action, Block, Heading, Kind, Note, Prose, Release, Section};

/// What an open heading says of all that stands below it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Ordinary,
    /// It breaks something.
    Breaks,
    /// It tells how to upgrade.
    Steps,
    /// In a major release it asks for attention, so what it changes there breaks something.
    Caution,
    /// It told of breaks or steps, until a subheading turned to other changes.
    Ended,
}

struct Open<'r> {
    heading: &'r Heading,
    scope: Scope,
    /// After content of its own, a subheading like "Features" is one written a level too low.
    has_content: bool,
    /// Whether it has notes of its own, and no subheading yet.
    has_notes: bool,
    /// With nothing of its own, it heads the parts of the product that follow at its level.
    is_bare: bool,
}

impl Open<'_> {
    fn holds(&self, heading: &Heading, section: &Section) -> bool {
        let names_part = || {
            let lower = heading.text.to_ascii_lowercase();
            section.kind.is_none()
                && !breaks::names_harmless(&lower)
                && !breaks::names_others(&lower)
        };
        self.heading.depth < heading.depth
            || self.is_bare && self.heading.depth == heading.depth && names_part()
    }
}

/// Makes the notes under such headings and lead-ins need action. Returns each section's scope.
pub fn mark(release: &mut Release) -> Vec<Scope> {
    let is_major = release.version.as_ref().is_some_and(major::is_major);
    let Release { sections, notes, title, .. } = release;
    let mut open: Vec<Open> = Vec::new();
    let mut scopes = Vec::with_capacity(sections.len());
    for (at, section) in sections.iter().enumerate() {
        match (&section.heading, section.notes().next()) {
            (Some(heading), first) => {
                open.retain(|outer| outer.holds(heading, section));
                let own = own_scope(heading, section);
                let scope = own.or_else(|| Some(inherit(heading, section, open.last_mut()?)));
                let scope = match scope.unwrap_or(Scope::Ordinary) {
                    Scope::Ordinary if is_major && breaks::names_caution(&heading.text) => {
                        Scope::Caution
                    }
                    scope => scope,
                };
                let has_content = own.is_some() && has_content(section);
                let has_notes = own.is_some() && first.is_some();
                let next = sections.get(at + 1).and_then(|next| next.heading.as_ref());
                let is_bare = section.blocks.is_empty()
                    && lead_in::is_title_of_breaks(&heading.text)
                    && next.is_some_and(|next| next.depth == heading.depth);
                open.push(Open { heading, scope, has_content, has_notes, is_bare });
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
    let paragraphs = || sections.iter().filter(|one| !one.is_reference()).flat_map(Section::prose);
    if let Some(legend) = paragraphs().find_map(|prose| Legend::of(&prose.text)) {
        require(notes, |note| legend.marks(note));
    }
    // Where the author has marked the breaks, those are the ones that an introduction speaks of.
    if !scopes.contains(&Scope::Breaks) && !notes.iter().any(Note::states_break) {
        sections.iter().for_each(|section| mark_listed_below(section, notes));
        let mut introduction = sections.iter().take(1).flat_map(Section::prose);
        if is_major
            && (breaks::heading_states_break(title)
                || introduction.any(|prose| lead_in::announces_breaks(&prose.text)))
        {
            require(notes, major::alters_use);
        }
    }
    if is_major {
        require(notes, major::asks_action);
    }
    scopes
}

/// Whether a list is long, and its author has marked its breaks one by one.
fn is_sorted_out(run: &[Note]) -> bool {
    run.len() > lead_in::MOST_IN_A_SHORT_LIST && run.iter().take(3).all(Note::states_break)
}

/// A bullet may be the title of the bullets after it.
fn mark_after_title(run: &mut [Note]) {
    let mut breaks = false;
    for note in run {
        if breaks && !lead_in::is_title_among_notes(&note.text) {
            note.signal = Some(Action::Required);
        } else {
            breaks = note.states_break() && lead_in::is_title_of_breaks(&note.text);
        }
    }
}

fn require(notes: &mut [Note], needs_action: impl Fn(&Note) -> bool) {
    for note in notes.iter_mut().filter(|note| needs_action(note)) {
        note.signal = Some(Action::Required);
    }
}

/// A line that only leads on to the subsections is none.
fn has_content(section: &Section) -> bool {
    let leads_on =
        |text: &str| text.ends_with(':') || text.contains("following") || text.contains("below");
    section.notes().next().is_some() || section.prose().any(|prose| !leads_on(&prose.text))
}

/// After "the breaking changes listed below" comes all that changed, so only the notes that change
/// or remove something are taken.
fn mark_listed_below(section: &Section, notes: &mut [Note]) {
    for pair in section.blocks.windows(2) {
        let [Block::Prose(lead_in), Block::Notes(run)] = pair else { continue };
        if !lead_in::points_to_breaks(&lead_in.text) {
            continue;
        }
        require(&mut notes[run.clone()], |note| {
            matches!(note.inferred_kind.unwrap_or(note.kind), Kind::Change | Kind::Removal)
                || note.kind == Kind::Uncategorized && note.signal == Some(Action::Removal)
        });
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
    let lower = heading.text.to_ascii_lowercase();
    let is_harmless = || match section.kind {
        Some(Kind::Feature | Kind::Bug | Kind::Performance | Kind::Documentation) => true,
        // Among subsections, "Other" holds the rest of the breaks.
        Some(Kind::Other) => outer.has_notes,
        Some(_) => false,
        None => breaks::names_harmless(&lower),
    };
    if matches!(outer.scope, Scope::Breaks | Scope::Steps)
        && ((outer.has_content || outer.scope == Scope::Steps) && is_harmless()
            || breaks::names_others(&lower))
    {
        outer.scope = Scope::Ended;
    }
    outer.has_notes = false;
    outer.scope
}

/// Whether the last paragraph starts with a line such as "BREAKING CHANGES:", and goes on below it.
fn has_title_of_breaks(prose: &Prose) -> bool {
    let last = prose.markdown.rsplit("\n\n").next().and_then(|last| last.split_once('\n'));
    last.is_some_and(|(title, rest)| {
        lead_in::is_title_of_breaks(title)
            && !breaks::says_none(&rest.to_ascii_lowercase())
            && !lead_in::introduces_others(rest, true)
    })
}

fn mark_notes(section: &Section, mut scope: Scope, notes: &mut [Note]) {
    let mut lead_in = "";
    for (place, block) in section.blocks.iter().enumerate() {
        let run = match block {
            // An example between two notes does not end their list.
            Block::Prose(prose)
                if prose.markdown.starts_with("```") && prose.markdown.ends_with("```") =>
            {
                continue;
            }
            Block::Prose(prose) => {
                lead_in = &prose.text;
                if scope != Scope::Ordinary && lead_in::introduces_others(lead_in, place > 0) {
                    scope = Scope::Ended;
                } else if has_title_of_breaks(prose) {
                    scope = Scope::Breaks;
                }
                continue;
            }
            Block::Notes(run) => &mut notes[run.clone()],
        };
        let says_something = |note: &Note| !breaks::says_none(&note.text.to_ascii_lowercase());
        match scope {
            Scope::Breaks => require(run, says_something),
            _ if lead_in::introduces_breaks(lead_in, run.len()) && !is_sorted_out(run) => {
                require(run, says_something);
            }
            // "Upgrade" also heads the libraries that were upgraded.
            Scope::Steps => require(run, |note| {
                says_something(note) && note.inferred_kind.unwrap_or(note.kind) != Kind::Dependency
            }),
            Scope::Caution => require(run, major::alters_use),
            Scope::Ended => {
                let inherited = run
                    .iter_mut()
                    .filter(|note| note.kind == Kind::Breaking && note.signal.is_none());
                inherited.for_each(|note| note.kind = Kind::Uncategorized);
            }
            Scope::Ordinary => mark_after_title(run),
        }
    }
}
