//! What search finds besides notes: the sections of pages, and the prose of releases.

use std::borrow::Cow;

use super::{Origin, PageEntry, Site};
use crate::{model::Section, search::Layout, url::Address};

#[derive(Clone, Copy)]
pub struct Passage {
    pub origin: Origin,
    /// Its place among the sections of its page or release.
    pub section: usize,
}

pub fn collect(site: &Site) -> Vec<Passage> {
    let files = site.introduction.into_iter().chain(site.pages.iter().filter_map(|page| page.file));
    let pages = files.map(|file| Origin { file, release: None });
    let releases = (0..site.history.releases.len()).map(|id| site.origin_of(id));
    let passages = pages.chain(releases).flat_map(|origin| {
        // Checksums and module lists are folded, and would bury what people look for.
        let is_wanted = move |section: &Section| match origin.release {
            Some(_) => section.fold.is_none() && section.prose().next().is_some(),
            None => section.heading.is_some() || !section.blocks.is_empty(),
        };
        let sections = site.sections(origin).iter().enumerate();
        sections
            .filter(move |(_, section)| is_wanted(section))
            .map(move |(section, _)| Passage { origin, section })
    });
    passages.collect()
}

impl Site {
    /// The index has an entry for each note, and then for each passage.
    pub fn search_layout(&self) -> Layout {
        Layout::new(self.history.notes.len() + self.passages.len())
    }

    /// The title of the release or page that a passage is in.
    pub fn passage_title(&self, Passage { origin, .. }: Passage) -> String {
        match origin.release {
            Some(id) => self.release_title(id),
            None => self.page_of(origin).map_or_else(|| self.title(), |page| page.title.clone()),
        }
    }

    pub fn passage_heading(&self, passage: Passage) -> Option<&str> {
        self.section(passage).heading.as_ref().map(|heading| heading.text.as_str())
    }

    pub fn passage_text(&self, passage: Passage) -> Cow<'_, str> {
        let texts = self.section(passage).prose().map(|prose| Cow::from(&prose.text));
        texts.reduce(|all, next| all + "\n" + next).unwrap_or_default()
    }

    pub fn passage_link(&self, passage: Passage) -> String {
        let home = Address::home();
        let page = || self.page_of(passage.origin).map_or(&home, |page| &page.address);
        match (passage.origin.release, &self.section(passage).heading) {
            (Some(id), Some(heading)) => self.link_into(id, &heading.anchor),
            (Some(id), None) => self.link(&self.release_address(id)),
            (None, Some(heading)) => self.base().link_to_anchor(page(), &heading.anchor),
            (None, None) => self.link(page()),
        }
    }

    /// `None` for the introduction, which is on the home page.
    fn page_of(&self, origin: Origin) -> Option<&PageEntry> {
        self.pages.iter().find(|page| page.file == Some(origin.file))
    }

    fn section(&self, passage: Passage) -> &Section {
        &self.sections(passage.origin)[passage.section]
    }

    /// The sections of a release, or else of a page.
    fn sections(&self, origin: Origin) -> &[Section] {
        match origin.release {
            Some(id) => &self.history.releases[id].content.sections,
            None => self.history.files[origin.file].page().map_or(&[], |page| &page.sections),
        }
    }
}
