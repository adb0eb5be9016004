//! What search finds besides notes: the sections of pages, and the prose of releases.

use super::{Origin, Site};
use crate::{model::Section, search::Layout};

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

    /// The sections of a release, or else of a page.
    pub fn sections(&self, origin: Origin) -> &[Section] {
        match origin.release {
            Some(id) => &self.history.releases[id].content.sections,
            None => self.history.files[origin.file].page().map_or(&[], |page| &page.sections),
        }
    }
}
