//! `passage.html`: a section of a page or of a release's prose, as a search result.

use std::borrow::Cow;

use serde::Serialize;
use tera::Context;

use super::order::Order;
use crate::{
    diagnostic::Result,
    render::{Renderer, views::Link},
};

/// Boilerplate can be in hundreds of releases, and each would list all the others.
const MOST_REPEATS: usize = 8;

#[derive(Serialize)]
struct PassageView<'a> {
    /// The title of its page or release.
    title: String,
    heading: Option<&'a str>,
    url: String,
    /// All of it. The browser cuts out the part that matches.
    text: Cow<'a, str>,
    also_in: Vec<Link>,
    more_repeats: usize,
}

pub fn render(renderer: &Renderer, order: &Order, place: usize) -> Result<String> {
    let (site, (_, passage)) = (&renderer.site, order.passages[place]);
    let link = |passage| Link {
        title: site.passages().title(passage),
        url: site.passages().link(passage),
    };
    let Link { title, url } = link(passage);
    let mut repeats = order.repeats_of(place);
    let view = PassageView {
        title: passage.headline(&site.history).map_or(title, str::to_owned),
        heading: site.passages().heading(passage),
        url,
        text: site.passages().text(passage),
        also_in: repeats.by_ref().take(MOST_REPEATS).map(link).collect(),
        more_repeats: repeats.count(),
    };
    let mut context = Context::new();
    context.insert("passage", &view);
    let mut html = Vec::new();
    renderer.templates.render("passage.html", &context, &mut html)?;
    Ok(String::from_utf8_lossy(&html).into_owned())
}
