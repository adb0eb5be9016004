//! `post.html`: a release that is told as an article.

use serde::Serialize;
use tera::Value;

use super::{
    contributors::{self, Person},
    sections::{Part, Sections},
};
use crate::{
    diagnostic::Result,
    history::{Facet, Id, ReleaseId},
    render::{
        Renderer,
        frame::View,
        views::{Link, OutlineEntry, ReleaseSummary},
    },
    url::Address,
};

#[derive(Serialize)]
struct PostPage<'a> {
    release: ReleaseSummary<'a>,
    post: Post<'a>,
    parts: Vec<Part<'a>>,
    contributors: Vec<Person<'a>>,
    trail: Vec<Link>,
    outline: Vec<OutlineEntry>,
    older: Option<Link>,
    newer: Option<Link>,
}

#[derive(Serialize)]
pub struct Post<'a> {
    title: &'a str,
    /// The release's title, unless that is the post's for lack of a version.
    version: Option<&'a str>,
    summary: &'a str,
    tags: Vec<&'a Value>,
}

/// `None` for a release that is no post.
pub fn of_release(renderer: &Renderer, id: ReleaseId) -> Option<Post<'_>> {
    let history = &renderer.site.history;
    let release = Some(&history.releases[id]).filter(|release| release.content.is_post)?;
    let note = release.notes.start;
    let (title, text) = (&release.content.title, &history.note(note).text);
    let areas = history.values_of(Facet::Area, note);
    Some(Post {
        title,
        version: (!release.is_named()).then_some(&renderer.common.releases[id].title),
        summary: text.strip_prefix(title).unwrap_or(text).trim_start_matches([' ', '—']),
        tags: areas.filter_map(|area| renderer.common.value(Facet::Area, area)).collect(),
    })
}

pub fn view(renderer: &Renderer, id: ReleaseId, post: Post) -> Result<View> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let package = &history.packages[history.releases[id].package].releases;
    let link = |id| Link { title: site.titles().in_full(id), url: site.urls().release_link(id) };
    let sections = Sections::of_release(renderer, id, true);
    let description = Some(post.summary.to_owned()).filter(|summary| !summary.is_empty());
    let page = PostPage {
        release: renderer.summary(id),
        post,
        parts: sections.parts()?,
        contributors: contributors::of_page(renderer, id),
        trail: vec![Link { title: site.title.clone(), url: site.base().link(&Address::home()) }],
        outline: sections.outline(),
        older: history.with_pages((id + 1).until(package.end)).next().map(link),
        newer: history.with_pages(package.start.until(id)).next_back().map(link),
    };
    Ok(View::new("post.html", page.post.title, &page)?.described(description))
}
