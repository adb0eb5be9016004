//! book.toml and SUMMARY.md.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::{Files, Setup, add_variables, read_toml, site_url};
use crate::{
    limits,
    model::{NavEntry, NavTarget},
    path,
    url::decode,
};

pub const SUMMARY: &str = "SUMMARY.md";

/// `file` is a book.toml, or for a book without one its SUMMARY.md.
pub fn read(file: &str, text: &str, files: &mut dyn Files) -> Setup {
    let here = path::folder_of(file);
    if path::name_of(file) == SUMMARY {
        return Setup { folder: here.into(), navigation: summary(text, ""), ..Setup::default() };
    }
    let config = read_toml(file, text, files);
    let (book, html) = (config.get("book"), config.get("output").get("html"));
    let base = html.get("site-url").text();
    let at_host = |host| format!("https://{host}{}", base.unwrap_or_default());
    let hosted = html.get("cname").words().filter(|_| base.is_none_or(|it| it.starts_with('/')));
    // A redirect's target starts from the old page's folder.
    let redirects = html.get("redirect").pairs().iter().filter_map(|(old, new)| {
        let new = new.text()?;
        Some((
            old.clone(),
            path::join(if new.starts_with('/') { "" } else { path::folder_of(old) }, new),
        ))
    });
    let mut variables = BTreeMap::new();
    for (_, preprocessor) in config.get("preprocessor").pairs() {
        add_variables("", preprocessor.get("variables"), &mut variables);
    }
    let folder = path::join(here, book.get("src").text().unwrap_or("src"));
    Setup {
        title: book.get("title").words().map(|title| title.replace('`', "")),
        description: book.get("description").words(),
        url: site_url(hosted.map(at_host).as_deref().or(base)),
        redirects: redirects.collect(),
        variables,
        navigation: summary(&files.read(&path::join(&folder, SUMMARY)).unwrap_or_default(), ""),
        folder,
        ..Setup::default()
    }
}

/// The chapters that a SUMMARY.md in `folder` lists. A heading opens a part, up to the next or a rule.
pub fn summary(text: &str, folder: &str) -> Vec<NavEntry> {
    let mut top = Vec::new();
    // The part and the items that are open, outermost first.
    let mut open: Vec<NavEntry> = Vec::new();
    let (mut words, mut items, mut is_first_block) = (None::<String>, 0, true);
    let close = |open: &mut Vec<NavEntry>, top: &mut Vec<NavEntry>| {
        let entry = open.pop();
        open.last_mut().map_or(top, |parent| &mut parent.children).extend(entry);
    };
    for event in Parser::new(text) {
        match event {
            Event::Start(Tag::Heading { .. }) | Event::Rule if items == 0 => {
                let has_chapters = open.last().is_some_and(|part| !part.children.is_empty());
                if has_chapters || event != Event::Rule {
                    close(&mut open, &mut top);
                }
                words = Some(String::new());
            }
            // The first heading is the file's own title.
            Event::End(TagEnd::Heading(_)) if items == 0 && !is_first_block => {
                open.push(NavEntry { is_part: true, ..NavEntry::section(words.take(), vec![]) });
            }
            Event::Start(Tag::Item) if items == limits::NESTING => break,
            Event::Start(Tag::Item) => {
                (items, words) = (items + 1, Some(String::new()));
                open.push(NavEntry::default());
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                // A chapter outside the lists stands before or after all parts.
                if items == 0 {
                    if open.last().is_some_and(|part| !part.children.is_empty()) {
                        close(&mut open, &mut top);
                    }
                    open.push(NavEntry::default());
                }
                if let Some(entry) = open.last_mut().filter(|entry| entry.title.is_none()) {
                    entry.target = NavTarget::written(folder, &decode(&dest_url));
                    words = Some(String::new());
                }
            }
            Event::Text(text) | Event::Code(text) => words.iter_mut().for_each(|all| *all += &text),
            Event::SoftBreak => words.iter_mut().for_each(|all| all.push(' ')),
            Event::End(TagEnd::Link | TagEnd::Item) | Event::Start(Tag::List(_)) => {
                let is_titled = items > 0 || event == Event::End(TagEnd::Link);
                if let Some(entry) = open.last_mut().filter(|_| is_titled) {
                    let title = words.take().map(|words| words.trim().to_owned());
                    entry.title = entry.title.take().or(title.filter(|title| !title.is_empty()));
                }
                if event == Event::End(TagEnd::Item) || (is_titled && items == 0) {
                    items = items.saturating_sub(1);
                    close(&mut open, &mut top);
                }
                is_first_block = false;
            }
            Event::End(TagEnd::Heading(_)) => is_first_block = false,
            _ => {}
        }
    }
    while !open.is_empty() {
        close(&mut open, &mut top);
    }
    top
}
