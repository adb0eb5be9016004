//! Where each thing in the history lives on the site.

use crate::{
    history::{Facet, History, Id, NoteId, PackageId, ReleaseId, SeriesId, ValueId},
    search,
    url::{Address, BaseUrl},
};

#[derive(Clone, Copy)]
pub struct Urls<'a> {
    pub(super) history: &'a History,
    pub(super) base: &'a BaseUrl,
    /// The folder of this build's data.
    pub(super) data: &'a Address,
}

impl Urls<'_> {
    pub fn package(self, id: PackageId) -> Address {
        Address::releases(&self.history.packages[id].slug)
    }

    pub fn release(self, id: ReleaseId) -> Address {
        let release = &self.history.releases[self.history.releases[id].page];
        Address::release(&self.history.packages[release.package].slug, release.name())
    }

    /// `None` for unreleased changes, which are in no series.
    pub fn series(self, id: SeriesId) -> Option<Address> {
        let series = &self.history.series[id];
        self.history.releases[series.releases.start].version()?;
        Some(Address::series(&self.history.packages[series.package].slug, &series.name))
    }

    /// A series' page, or for unreleased changes their own.
    pub fn series_or_release(self, id: SeriesId) -> Address {
        self.series(id).unwrap_or_else(|| self.release(self.history.series[id].releases.start))
    }

    pub fn facet(self, facet: Facet) -> Address {
        Address::home().page(facet.plural())
    }

    pub fn value(self, facet: Facet, value: ValueId) -> Address {
        self.facet(facet).page(&self.history.values(facet)[value].slug)
    }

    /// One of the pages, counted from 0, that list a value's notes in one series.
    pub fn listing(self, facet: Facet, value: ValueId, series: SeriesId, part: usize) -> Address {
        let series = &self.history.series[series];
        let package = &self.history.packages[series.package].slug;
        let first = self.value(facet, value).page(package).page(&series.name);
        if part == 0 { first } else { first.page(&(part + 1).to_string()) }
    }

    pub fn search_file(self, file: search::File) -> Address {
        self.data.clone().page("search").with_file(&file.to_string())
    }

    pub fn upgrade_index(self, package: PackageId) -> Address {
        self.data.clone().page("upgrade").with_file(&format!("index-{}.json", package.index()))
    }

    /// A bundle goes by its newest release.
    pub fn upgrade_bundle(self, newest: ReleaseId) -> Address {
        self.data.clone().page("upgrade").with_file(&format!("notes-{}.bin", newest.index()))
    }

    pub fn release_link(self, id: ReleaseId) -> String {
        self.base.link(&self.release(id))
    }

    /// A link to an anchor as the release's own sections and notes name it.
    pub fn link_into(self, release: ReleaseId, anchor: &str) -> String {
        self.base.link_to_anchor(&self.release(release), &self.history.anchor(release, anchor))
    }

    pub fn note_link(self, id: NoteId) -> String {
        self.link_into(self.history.notes[id].release, &self.history.note(id).anchor)
    }

    pub fn upgrade_link(self, from: ReleaseId, to: ReleaseId) -> String {
        let [from, to] = [from, to].map(|id| &self.history.releases[id]);
        let package = &self.history.packages[to.package].slug;
        let query = [("package", package.as_str()), ("from", from.name()), ("to", to.name())];
        self.base.link_with_query(&Address::upgrade(), &query)
    }
}
