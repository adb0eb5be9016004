//! `page.html`: an ordinary Markdown page.

use serde::Serialize;

use super::sections::{Part, Sections};
use crate::{
    diagnostic::Result,
    history::FileId,
    model::Page,
    render::{
        Renderer,
        frame::View,
        views::{Link, OutlineEntry},
    },
    site::{Origin, PageEntry},
};

#[derive(Serialize)]
struct DocsPage<'a> {
    parts: Vec<Part<'a>>,
    outline: Vec<OutlineEntry>,
    pages: Vec<NavEntry<'a>>,
    previous: Option<Link>,
    next: Option<Link>,
}

#[derive(Serialize)]
pub struct NavEntry<'a> {
    title: &'a str,
    description: Option<&'a str>,
    /// `None` for a folder without a page of its own.
    url: Option<String>,
    depth: usize,
    current: bool,
}

pub fn navigation(renderer: &Renderer, current: Option<usize>) -> Vec<NavEntry<'_>> {
    let site = &renderer.site;
    let entries = site.pages.entries.iter().enumerate().map(|(at, entry)| NavEntry {
        title: &entry.title,
        description: entry
            .file
            .and_then(|file| site.history.files[file].page()?.description.as_deref()),
        url: entry.file.map(|_| site.base().link(&entry.address)),
        depth: entry.depth,
        current: current == Some(at),
    });
    entries.collect()
}

pub fn sections<'a>(renderer: &'a Renderer, file: FileId, page: &'a Page) -> Sections<'a> {
    Sections {
        renderer,
        origin: Origin { file, release: None },
        sections: &page.sections,
        on_own_page: true,
    }
}

pub fn view(renderer: &Renderer, at: usize) -> Result<View> {
    let site = &renderer.site;
    let entry = &site.pages.entries[at];
    let content = entry.file.and_then(|file| Some((file, site.history.files[file].page()?)));
    let sections = content.map(|(file, page)| sections(renderer, file, page));
    let link = |entry: &PageEntry| {
        entry
            .file
            .map(|_| Link { title: entry.title.clone(), url: site.base().link(&entry.address) })
    };
    let view = DocsPage {
        parts: sections.map_or(Ok(Vec::new()), Sections::parts)?,
        outline: sections.map(Sections::outline).unwrap_or_default(),
        pages: navigation(renderer, Some(at)),
        previous: site.pages.entries[..at].iter().rev().find_map(link),
        next: site.pages.entries[at + 1..].iter().find_map(link),
    };
    Ok(View::new("page.html", &entry.title, &view)?
        .described(content.and_then(|(_, page)| page.description.clone())))
}
