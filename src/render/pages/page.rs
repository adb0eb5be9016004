//! `page.html`: an ordinary Markdown page.

use serde::Serialize;

use super::sections::{Part, Sections};
use crate::{
    diagnostic::Result,
    history::FileId,
    model::Page,
    render::{
        Website,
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

pub fn navigation(website: &Website, current: Option<usize>) -> Vec<NavEntry<'_>> {
    let site = website.site();
    let entries = site.pages.iter().enumerate().map(|(at, entry)| NavEntry {
        title: &entry.title,
        description: entry
            .file
            .and_then(|file| site.history.files[file].page()?.description.as_deref()),
        url: entry.file.map(|_| site.link(&entry.address)),
        depth: entry.depth,
        current: current == Some(at),
    });
    entries.collect()
}

pub fn sections<'a>(website: &'a Website, file: FileId, page: &'a Page) -> Sections<'a> {
    Sections {
        website,
        origin: Origin { file, release: None },
        sections: &page.sections,
        at_home: true,
    }
}

pub fn view(website: &Website, at: usize) -> Result<View> {
    let site = website.site();
    let entry = &site.pages[at];
    let content = entry.file.and_then(|file| Some((file, site.history.files[file].page()?)));
    let sections = content.map(|(file, page)| sections(website, file, page));
    let link = |entry: &PageEntry| {
        entry.file.map(|_| Link { title: entry.title.clone(), url: site.link(&entry.address) })
    };
    let view = DocsPage {
        parts: sections.map_or(Ok(Vec::new()), Sections::parts)?,
        outline: sections.map(Sections::outline).unwrap_or_default(),
        pages: navigation(website, Some(at)),
        previous: site.pages[..at].iter().rev().find_map(link),
        next: site.pages[at + 1..].iter().find_map(link),
    };
    Ok(View::new("page.html", &entry.title, &view)?
        .described(content.and_then(|(_, page)| page.description.clone())))
}
