//! `page.html`: an ordinary page.

use serde::Serialize;

use super::{
    sections::{Part, Sections},
    tree,
};
use crate::{
    diagnostic::Result,
    history::FileId,
    model::Page,
    path,
    render::{
        Renderer,
        frame::View,
        views::{Link, OutlineEntry},
    },
    site::{Origin, Site},
};

const MOST_RELEASES: usize = 12;
const MOST_CARDS: usize = 60;

#[derive(Serialize)]
struct DocsPage<'a> {
    parts: Vec<Part<'a>>,
    outline: Vec<OutlineEntry>,
    pages: Vec<NavEntry<'a>>,
    tree: Vec<tree::Row<'a>>,
    trail: Vec<Link>,
    /// The entries below it, if it has little else to show or asks for them.
    children: Vec<NavEntry<'a>>,
    /// The newest of the releases whose notes link to it, and how many more there are.
    releases: Vec<Link>,
    more_releases: usize,
    edit_url: Option<String>,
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

fn entry(site: &Site, at: usize, url: Option<String>) -> NavEntry<'_> {
    let entry = &site.pages.entries[at];
    let page = entry.file.and_then(|file| site.history.files[file].page());
    let description = page.and_then(|page| page.description.as_deref());
    NavEntry { title: &entry.label, description, url, depth: entry.depth, current: false }
}

/// The whole tree. On every page it makes a site quadratic, so only a template that asks gets it.
pub fn navigation(site: &Site, current: Option<usize>) -> Vec<NavEntry<'_>> {
    let listed =
        |at| NavEntry { current: current == Some(at), ..entry(site, at, tree::url(site, at)) };
    (0..site.pages.entries.len()).map(listed).collect()
}

/// Whether one of the site's own templates has `pages` as a word, or looks at all variables.
fn is_navigation_used(site: &Site) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '"');
    let mut templates = site.inputs.templates.iter().filter(|file| file.name.ends_with(".html"));
    templates.any(|file| {
        let text = &file.text;
        text.contains("__tera_context")
            || text.match_indices("pages").any(|(at, word)| {
                !text[..at].ends_with(is_in_word)
                    && !text[at + word.len()..].starts_with(is_in_word)
            })
    })
}

/// What a home page without releases offers: every page, or of many the top level.
pub fn contents(site: &Site) -> Vec<NavEntry<'_>> {
    const MOST_PAGES: usize = 24;
    let pages = &site.pages;
    let is_offered = |at: &usize| match &pages.entries[*at] {
        entry if pages.count() <= MOST_PAGES => entry.file.is_some(),
        entry => entry.depth == 0 && (entry.elsewhere.is_none() || !entry.children.is_empty()),
    };
    cards(site, &(0..pages.entries.len()).filter(is_offered).collect::<Vec<_>>())
}

pub fn first_url(site: &Site) -> Option<String> {
    tree::url(site, site.pages.entries.iter().position(|entry| entry.file.is_some())?)
}

/// A link to each of some entries, with its description.
fn cards<'a>(site: &'a Site, entries: &[usize]) -> Vec<NavEntry<'a>> {
    let card = |&at: &usize| Some(entry(site, at, Some(tree::first_url(site, at)?)));
    entries.iter().filter_map(card).take(MOST_CARDS).collect()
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
    let (entries, entry) = (&site.pages.entries, &site.pages.entries[at]);
    let content = entry.file.and_then(|file| Some((file, site.history.files[file].page()?)));
    let sections = content.map(|(file, page)| sections(renderer, file, page));
    let neighbour = |at: usize| entries[at].file.and_then(|_| tree::link(site, at));
    let mut trail: Vec<Link> =
        tree::ancestry(site, at).skip(1).filter_map(|at| tree::link(site, at)).collect();
    trail.reverse();
    let lists_children =
        content.is_some_and(|(_, page)| page.lists_children || page.sections.is_empty());
    let releases = content.map_or(&[][..], |(file, _)| site.links().releases_linking_to(file));
    let release =
        |&id| Link { title: site.titles().release(id), url: site.urls().release_link(id) };
    let view = DocsPage {
        parts: sections.map_or(Ok(Vec::new()), Sections::parts)?,
        outline: sections.map(Sections::outline).unwrap_or_default(),
        pages: if is_navigation_used(site) { navigation(site, Some(at)) } else { Vec::new() },
        tree: if entries.len() > 1 { tree::rows(site, at) } else { Vec::new() },
        trail,
        children: if lists_children { cards(site, &entry.children) } else { Vec::new() },
        releases: releases.iter().take(MOST_RELEASES).map(release).collect(),
        more_releases: releases.len().saturating_sub(MOST_RELEASES),
        edit_url: content.and_then(|(file, _)| edit_url(site, file)),
        previous: (0..at).rev().find_map(neighbour),
        next: (at + 1..entries.len()).find_map(neighbour),
    };
    Ok(View::new("page.html", &entry.title, &view)?
        .described(content.and_then(|(_, page)| page.description.clone())))
}

fn edit_url(site: &Site, file: FileId) -> Option<String> {
    let (git, source) = (&site.inputs.git, &site.history.files[file].source);
    let file = path::join(&git.prefix, source.link_target.as_ref().unwrap_or(&source.site_path));
    let repository = site.history.repository.as_ref().filter(|_| !file.starts_with(".."))?;
    Some(repository.edit(site.inputs.branch.as_deref(), &file))
}
