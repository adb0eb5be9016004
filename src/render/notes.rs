//! Each note's HTML, rendered once however many pages show it.

use std::sync::OnceLock;

use serde::Serialize;
use tera::{Context, Value};

use super::{Renderer, fragment};
use crate::{
    diagnostic::{Diagnostic, Result},
    history::{Facet, List, NoteId},
    model::{Action, SigSource},
    site::Origin,
    site::Site,
    url::with_anchor,
};

pub struct Rows(List<NoteId, OnceLock<std::result::Result<Value, Box<Diagnostic>>>>);

impl Rows {
    pub fn new(site: &Site) -> Self {
        Self(site.history.notes.map(|_| OnceLock::new()))
    }
}

/// The `note` variable of `note.html`.
#[derive(Serialize)]
struct NoteView<'a> {
    html: Value,
    credit: Option<Value>,
    url: String,
    release: &'a str,
    kind: Option<&'a Value>,
    action: Option<Action>,
    action_inferred: bool,
    sigs: Vec<&'a Value>,
    /// Where the SIGs came from, if the note does not name them itself.
    restored: Option<Restored<'a>>,
    areas: Vec<&'a Value>,
    /// Its values of every facet but the kind.
    tags: Vec<&'a Value>,
    also_in: Vec<Shipped<'a>>,
}

#[derive(Serialize)]
struct Restored<'a> {
    from: SigSource,
    note: Option<Shipped<'a>>,
}

#[derive(Serialize)]
struct Shipped<'a> {
    release: &'a str,
    url: String,
}

impl Renderer {
    /// What goes inside a note's `<li class="note">`.
    pub(super) fn row(&self, id: NoteId) -> Result<&Value> {
        let row = self.rows.0[id].get_or_init(|| self.render_row(id).map_err(Box::new));
        row.as_ref().map_err(|problem| (**problem).clone())
    }

    pub(super) fn rows(&self, ids: &[NoteId]) -> Result<Vec<&Value>> {
        ids.iter().map(|&id| self.row(id)).collect()
    }

    fn render_row(&self, id: NoteId) -> Result<Value> {
        let (site, history, common) = (&self.site, &self.site.history, &self.common);
        let (note, entry) = (history.note(id), &history.notes[id]);
        let shipped = |id: NoteId| {
            let release = history.notes[id].release;
            let link = &common.releases[release];
            Shipped {
                release: &common.labels[release],
                url: with_anchor(&link.url, &history.anchor(release, &history.note(id).anchor)),
            }
        };
        let values = |facet| {
            history.values_of(facet, id).filter_map(move |value| common.value(facet, value))
        };
        let mut others = history.changes[entry.change].clone();
        others.dedup_by_key(|other| history.release_of(*other).page);
        others.retain(|&other| history.release_of(other).page != history.release_of(id).page);

        let (origin, action) =
            (Origin::of_release(&site.history, entry.release), history.action(id));

        let is_restored = history.values_of(Facet::Sig, id).count() > note.sigs.len();
        let view = NoteView {
            html: fragment::value(site, &note.html, origin),
            credit: (!note.credit.is_empty()).then(|| fragment::value(site, &note.credit, origin)),
            url: shipped(id).url,
            release: &common.releases[entry.release].title,
            kind: values(Facet::Kind).next(),
            action: action.map(|(action, _)| action),
            action_inferred: action.is_some_and(|(_, is_inferred)| is_inferred),
            sigs: values(Facet::Sig).collect(),
            restored: is_restored.then(|| Restored {
                from: if entry.sigs_donor.is_some() {
                    SigSource::SameChange
                } else {
                    SigSource::Json
                },
                note: entry.sigs_donor.map(shipped),
            }),
            areas: values(Facet::Area).collect(),
            tags: Facet::with_tags().flat_map(values).collect(),
            also_in: others.into_iter().map(shipped).collect(),
        };
        let mut context = Context::new();
        context.insert("note", &view);
        let mut html = Vec::with_capacity(note.html.markup.len() + 1024);
        self.templates.render("note.html", &context, &mut html)?;
        Ok(Value::safe_string(std::str::from_utf8(&html).unwrap_or_default().trim_end()))
    }
}
