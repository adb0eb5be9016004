//! `404.html`

use serde::Serialize;

use crate::{
    diagnostic::Result,
    render::{Renderer, frame::View},
    word::Word,
};

#[derive(Serialize)]
struct NotFoundPage {
    /// For the script that offers the nearest release.
    releases_json: String,
}

#[derive(Serialize)]
struct Offered<'a> {
    title: &'a str,
    url: &'a str,
    stable: bool,
}

pub fn view(renderer: &Renderer) -> Result<View> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let offered = history.with_pages(history.releases.ids()).map(|id| {
        let link = &renderer.common.releases[id];
        Offered { title: &link.title, url: &link.url, stable: history.releases[id].is_stable() }
    });
    let releases_json = serde_json::to_string(&offered.collect::<Vec<_>>())
        .expect("our data has only strings for keys");
    View::new("404.html", site.theme.words.get(Word::NotFound), &NotFoundPage { releases_json })
}
