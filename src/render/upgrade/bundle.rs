//! The notes, notices and dependency moves of some releases.
//!
//! A bundle is records with a NUL between them: the moves and notices as JSON, and then for each note its facts
//! as JSON and its HTML. HTML outside JSON needs no escaping, and next to the note's plain text it
//! makes that text nearly free once compressed.

use serde::Serialize;

use crate::{
    diagnostic::Result,
    export::report,
    history::{Facet, Id, NoteId, NoticeId, ReleaseId},
    model::{Action, Dependency, Kind, Prose},
    render::{Renderer, fragment, json},
    site::{Origin, Site, upgrades::Bundle},
};

/// Names would be half of its bytes, so the fields go by position.
#[derive(Serialize)]
struct Facts<'a>(
    /// Its release.
    usize,
    /// Its change.
    usize,
    /// The releases that have another note of the change.
    Vec<usize>,
    Option<ActionItem>,
    /// The slugs of its values, in the order of [`Facet::all`].
    Vec<Vec<&'a str>>,
    /// Its plain text.
    &'a str,
    /// Its inferred kind.
    Option<Kind>,
);

/// What a checklist needs of a note.
#[derive(Serialize)]
struct ActionItem {
    need: Action,
    inferred: bool,
    url: String,
}

#[derive(Serialize)]
struct Notice<'a> {
    #[serde(flatten)]
    summary: report::json::Notice<'a>,
    place: usize,
    html: String,
}

pub fn bundle(renderer: &Renderer, bundle: Bundle) -> Result<Vec<u8>> {
    let (site, releases) = (&renderer.site, &renderer.site.history.releases);
    let moves = bundle.releases().map(|id| (place(site, id), &*releases[id].content.dependencies));
    let moves: Vec<(usize, &[Dependency])> = moves.filter(|(_, moves)| !moves.is_empty()).collect();
    let notices = bundle.releases().flat_map(|id| site.history.notices_of(id));
    let mut out = json(&(moves, notices.map(|id| notice(site, id)).collect::<Vec<_>>()));
    for id in bundle.releases().flat_map(|id| releases[id].notes.clone()) {
        let html = renderer.row(id)?;
        out.push(b'\0');
        serde_json::to_writer(&mut out, &facts(site, id)).expect("writing to memory cannot fail");
        out.push(b'\0');
        html.split('\0').for_each(|piece| out.extend(piece.as_bytes()));
    }
    Ok(out)
}

fn notice(site: &Site, id: NoticeId) -> Notice<'_> {
    let (notice, release) = site.history.notice(id);
    let origin = Origin::of_release(&site.history, id.release);
    let html =
        |prose: &Prose| fragment::complete(site, &prose.html, origin, fragment::Medium::Page);
    Notice {
        summary: report::json::notice(site, id),
        place: place(site, id.release),
        html: notice.prose(release).map(html).collect(),
    }
}

fn place(site: &Site, id: ReleaseId) -> usize {
    id - site.history.packages[site.history.releases[id].package].releases.start
}

fn facts(site: &Site, id: NoteId) -> Facts<'_> {
    let history = &site.history;
    let (note, entry) = (history.note(id), &history.notes[id]);
    let slugs = |facet| {
        let values = history.values(facet);
        let mut own: Vec<_> = history.values_of(facet, id).map(|value| &values[value]).collect();
        if own.is_empty() {
            own.extend(values.last().filter(|value| value.is_absence));
        }
        own.into_iter().map(|value| value.slug.as_str()).collect()
    };
    let others = history.carriers(id).filter(|&release| release != entry.release);
    let action = history.action(id);
    Facts(
        place(site, entry.release),
        entry.change.index(),
        others.map(|release| place(site, release)).collect(),
        action.map(|(need, inferred)| ActionItem {
            need,
            inferred,
            url: site.urls().note_link(id),
        }),
        Facet::all().map(slugs).collect(),
        &note.text,
        note.inferred_kind,
    )
}
