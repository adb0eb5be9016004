//! `latest.html`, which sends the reader on to the latest release.

use serde::Serialize;

use crate::{
    diagnostic::Result,
    history::ReleaseId,
    render::{Renderer, frame::View, views::ReleaseSummary},
};

#[derive(Serialize)]
struct Latest<'a> {
    release: ReleaseSummary<'a>,
}

pub fn view(renderer: &Renderer, id: ReleaseId) -> Result<View> {
    let page = Latest { release: renderer.summary(id) };
    View::new("latest.html", page.release.title, &page)
}
