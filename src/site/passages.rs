//! What search finds besides notes: the sections of pages, and the prose of releases.

use std::borrow::Cow;

use super::{Origin, Pages, Urls, titles::Titles};
use crate::{history::History, model::Section, url::Address};

#[derive(Clone, Copy)]
pub struct Passage {
    pub origin: Origin,
    /// Its place among the sections of its page or release.
    pub section: usize,
}

impl Passage {
    /// The title of its release, if it opens one whose title says more than the version.
    pub fn headline(self, history: &History) -> Option<&str> {
        let id = self.origin.release.filter(|_| self.section == 0)?;
        history.releases[id].content.headline()
    }
}

pub fn collect(history: &History, pages: &Pages) -> Vec<Passage> {
    let files =
        pages.introduction.into_iter().chain(pages.entries.iter().filter_map(|page| page.file));
    let pages = files.map(|file| Origin { file, release: None });
    let releases = history.releases.ids().map(|id| Origin::of_release(history, id));
    let passages = pages.chain(releases).flat_map(|origin| {
        // Checksums and module lists are folded, and would bury what people look for.
        let is_wanted = move |passage: Passage, section: &Section| match origin.release {
            Some(_) if section.is_reference() => false,
            Some(_) => section.prose().next().is_some() || passage.headline(history).is_some(),
            None => section.heading.is_some() || !section.blocks.is_empty(),
        };
        sections(history, origin).iter().enumerate().filter_map(move |(at, section)| {
            Some(Passage { origin, section: at }).filter(|&passage| is_wanted(passage, section))
        })
    });
    passages.collect()
}

#[derive(Clone, Copy)]
pub struct Passages<'a> {
    pub all: &'a [Passage],
    pub(super) urls: Urls<'a>,
    pub(super) titles: Titles<'a>,
    pub(super) pages: &'a Pages,
    pub(super) site_title: &'a str,
}

impl<'a> Passages<'a> {
    /// The title of the release or page that a passage is in.
    pub fn title(self, Passage { origin, .. }: Passage) -> String {
        match origin.release {
            Some(id) => self.titles.release(id),
            None => {
                self.pages.of_file(origin.file).map_or(self.site_title, |page| &page.title).into()
            }
        }
    }

    pub fn heading(self, passage: Passage) -> Option<&'a str> {
        self.section(passage).heading.as_ref().map(|heading| heading.text.as_str())
    }

    pub fn text(self, passage: Passage) -> Cow<'a, str> {
        let texts = self.section(passage).prose().map(|prose| Cow::from(&prose.text));
        texts.reduce(|all, next| all + "\n" + next).unwrap_or_default()
    }

    pub fn link(self, passage: Passage) -> String {
        let home = Address::home();
        let page = || self.pages.of_file(passage.origin.file).map_or(&home, |page| &page.address);
        match (passage.origin.release, &self.section(passage).heading) {
            (Some(id), Some(heading)) => self.urls.link_into(id, &heading.anchor),
            (Some(id), None) => self.urls.release_link(id),
            (None, Some(heading)) => self.urls.base.link_to_anchor(page(), &heading.anchor),
            (None, None) => self.urls.base.link(page()),
        }
    }

    fn section(self, passage: Passage) -> &'a Section {
        &sections(self.urls.history, passage.origin)[passage.section]
    }
}

/// The sections of a release, or else of a page.
fn sections(history: &History, origin: Origin) -> &[Section] {
    match origin.release {
        Some(id) => &history.releases[id].content.sections,
        None => history.files[origin.file].page().map_or(&[], |page| &page.sections),
    }
}
