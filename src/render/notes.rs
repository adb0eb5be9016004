//! Each note's HTML, rendered once however many pages show it.

use std::sync::OnceLock;

use serde::Serialize;
use tera::{Context, Value};

use super::{
    Renderer,
    area_link::link_area,
    fragment,
    row::{Row, Shown},
};
use crate::{
    diagnostic::{Diagnostic, Result},
    history::{Facet, List, NoteId},
    model::{Action, SigSource},
    site::Origin,
    site::Site,
    url::with_anchor,
};

pub struct Rows(List<NoteId, OnceLock<std::result::Result<Row, Box<Diagnostic>>>>);

impl Rows {
    pub fn new(site: &Site) -> Self {
        Self(site.history.notes.map(|_| OnceLock::new()))
    }
}

/// The `note` variable of `note.html`.
#[derive(Serialize)]
struct NoteView<'a> {
    html: Value,
    /// `html`, with the area that it starts with linked.
    body: Value,
    credit: Option<Value>,
    /// The first link of `credit`.
    reference: Option<Value>,
    url: String,
    release: &'a str,
    kind: Option<&'a Value>,
    inferred_kind: Option<InferredKind<'a>>,
    action: Option<Action>,
    action_inferred: bool,
    sigs: Vec<&'a Value>,
    /// Where the SIGs came from, if the note does not name them itself.
    restored: Option<Restored<'a>>,
    areas: Vec<&'a Value>,
    /// Its values of every facet but the kind.
    tags: Vec<&'a Value>,
    /// The tags that `body` does not link.
    labels: Vec<&'a Value>,
    also_in: Vec<Shipped<'a>>,
}

#[derive(Serialize)]
struct InferredKind<'a> {
    slug: &'static str,
    name: &'a str,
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
    /// All that goes inside a note's `<li class="note">`.
    pub(super) fn row(&self, id: NoteId) -> Result<String> {
        Ok(self.rendered(id)?.cut(Shown::ALL))
    }

    /// The same for a template, without what the page says itself.
    pub(super) fn cut_row(&self, id: NoteId, shown: Shown) -> Result<Value> {
        Ok(Value::safe_string(&self.rendered(id)?.cut(shown)))
    }

    pub(super) fn cut_rows(&self, ids: &[NoteId], shown: Shown) -> Result<Vec<Value>> {
        ids.iter().map(|&id| self.cut_row(id, shown)).collect()
    }

    pub(super) fn rows(&self, ids: &[NoteId]) -> Result<Vec<Value>> {
        self.cut_rows(ids, Shown::ALL)
    }

    fn rendered(&self, id: NoteId) -> Result<&Row> {
        let row = self.rows.0[id].get_or_init(|| self.render_row(id).map_err(Box::new));
        row.as_ref().map_err(|problem| (**problem).clone())
    }

    fn render_row(&self, id: NoteId) -> Result<Row> {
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
        let page = |id: NoteId| history.release_of(id).page;
        let by_page = history.changes[entry.change].chunk_by(|&a, &b| page(a) == page(b));
        let others = by_page.map(|notes| notes[0]).filter(|&other| page(other) != page(id));

        let (origin, action) =
            (Origin::of_release(&site.history, entry.release), history.action(id));

        let is_restored = history.values_of(Facet::Sig, id).count() > note.sigs.len();
        let html = fragment::value(site, &note.html, origin);
        let areas: Vec<&Value> = values(Facet::Area).collect();
        let tags: Vec<&Value> = Facet::with_tags().flat_map(values).collect();
        let mut labels = tags.clone();
        let linked = areas.iter().find_map(|&area| Some((area, with_link(&html, area)?)));
        let body = linked.map_or_else(
            || html.clone(),
            |(area, body)| {
                labels.retain(|&label| !std::ptr::eq(label, area));
                body
            },
        );
        let credit = (!note.credit.is_empty()).then(|| fragment::value(site, &note.credit, origin));
        let view = NoteView {
            html,
            body,
            reference: credit.as_ref().map(first_link),
            credit,
            url: shipped(id).url,
            release: &common.releases[entry.release].title,
            kind: values(Facet::Kind).next(),
            inferred_kind: note.inferred_kind.map(|kind| InferredKind {
                slug: kind.slug(),
                name: site.config().kind_name(kind),
            }),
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
            areas,
            tags,
            labels,
            also_in: others.map(shipped).collect(),
        };
        let mut context = Context::new();
        context.insert("note", &view);
        let mut html = Vec::with_capacity(note.html.markup.len() + 1536);
        self.templates.render("note.html", &context, &mut html)?;
        Ok(Row::new(str::from_utf8(&html).unwrap_or_default().trim_end()))
    }
}

/// A note's HTML with an area linked, if it starts with that.
fn with_link(html: &Value, area: &Value) -> Option<Value> {
    let [name, url] = ["name", "url"].map(|field| area.get_from_path(field)?.as_str());
    link_area(html.as_str()?, name?, url?).map(|linked| Value::safe_string(&linked))
}

/// All of it, unless it starts with a link.
fn first_link(credit: &Value) -> Value {
    let linked = credit.as_str().filter(|html| html.starts_with("<a "));
    let first = linked.and_then(|html| html.split_inclusive("</a>").next());
    first.map_or_else(|| credit.clone(), Value::safe_string)
}
