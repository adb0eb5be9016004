//! Where each thing in the history lives on the site, and what it is called there.

use super::Site;
use crate::{
    history::{Facet, NoteId, PackageId, ReleaseId, SeriesId, ValueId},
    search,
    url::Address,
};

impl Site {
    pub fn link(&self, address: &Address) -> String {
        self.base().link(address)
    }

    pub fn package_address(&self, id: PackageId) -> Address {
        Address::releases(&self.history.packages[id].slug)
    }

    pub fn release_address(&self, id: ReleaseId) -> Address {
        let release = &self.history.releases[self.history.releases[id].page];
        Address::release(&self.history.packages[release.package].slug, release.name())
    }

    /// `None` for unreleased changes, which are in no series.
    pub fn series_address(&self, id: SeriesId) -> Option<Address> {
        let series = &self.history.series[id];
        self.history.releases[series.releases.start].version()?;
        Some(Address::series(&self.history.packages[series.package].slug, &series.name))
    }

    pub fn facet_address(&self, facet: Facet) -> Address {
        Address::home().page(facet.plural())
    }

    pub fn value_address(&self, facet: Facet, value: ValueId) -> Address {
        self.facet_address(facet).page(&self.history.values(facet)[value].slug)
    }

    /// One of the pages, counted from 0, that list a value's notes in one series.
    pub fn listing_address(
        &self,
        facet: Facet,
        value: ValueId,
        series: SeriesId,
        part: usize,
    ) -> Address {
        let series = &self.history.series[series];
        let package = &self.history.packages[series.package].slug;
        let first = self.value_address(facet, value).page(package).page(&series.name);
        if part == 0 { first } else { first.page(&(part + 1).to_string()) }
    }

    pub fn search_address(&self, file: search::File) -> Address {
        self.data.clone().page("search").with_file(&file.to_string())
    }

    /// A link to an anchor as the release's own sections and notes name it.
    pub fn link_into(&self, release: ReleaseId, anchor: &str) -> String {
        self.base()
            .link_to_anchor(&self.release_address(release), &self.history.anchor(release, anchor))
    }

    pub fn note_link(&self, id: NoteId) -> String {
        self.link_into(self.history.notes[id].release, &self.history.note(id).anchor)
    }

    pub fn upgrade_link(&self, from: ReleaseId, to: ReleaseId) -> String {
        let [from, to] = [from, to].map(|id| &self.history.releases[id]);
        let package = &self.history.packages[to.package].slug;
        let query = [("package", package.as_str()), ("from", from.name()), ("to", to.name())];
        self.base().link_with_query(&Address::upgrade(), &query)
    }

    /// The version, with a `v` if the package's headings have one.
    pub fn release_label(&self, id: ReleaseId) -> String {
        let release = &self.history.releases[id];
        let Some(version) = release.version() else {
            return self.theme.words.get("unreleased").to_owned();
        };
        let siblings =
            &self.history.releases[self.history.packages[release.package].releases.clone()];
        let model = siblings
            .iter()
            .take(9)
            .find(|one| one.version().is_some() && !one.content.title.is_empty());
        let has_v =
            model.is_some_and(|model| model.content.title.contains(&format!("v{}", model.name())));
        format!("{}{version}", if has_v { "v" } else { "" })
    }

    /// The label, after the package's name if the site has several.
    pub fn release_title(&self, id: ReleaseId) -> String {
        self.in_package(self.history.releases[id].package, &self.release_label(id))
    }

    pub fn series_title(&self, id: SeriesId) -> String {
        let series = &self.history.series[id];
        let name = if self.series_address(id).is_some() {
            &series.name
        } else {
            self.theme.words.get("unreleased")
        };
        self.in_package(series.package, name)
    }

    fn in_package(&self, package: PackageId, name: &str) -> String {
        match self.history.packages.len() {
            1 => name.to_owned(),
            _ => format!("{} {name}", self.history.packages[package].name),
        }
    }

    pub fn value_title(&self, facet: Facet, id: ValueId) -> String {
        let value = &self.history.values(facet)[id];
        match facet {
            _ if value.is_absence => self.theme.words.get("no_sig").to_owned(),
            Facet::Sig => self.theme.words.with("sig_title", &[("name", &value.name)]),
            _ => value.name.clone(),
        }
    }

    pub fn title(&self) -> String {
        let introduction = || self.history.files[self.introduction?].page()?.title.clone();
        self.config().title.clone().or_else(introduction).unwrap_or_else(|| {
            match self.history.releases.is_empty() {
                true => self.history.name.clone(),
                false if self.history.name.to_lowercase().contains("changelog") => {
                    self.history.name.clone()
                }
                false => self.theme.words.with("site_title", &[("name", &self.project_name())]),
            }
        })
    }

    /// Repositories are named in lower case; the notes show how the project spells itself.
    fn project_name(&self) -> String {
        const NOTES_ASKED: usize = 1000;
        let name = self.history.name.to_lowercase();
        let notes = (0..self.history.notes.len().min(NOTES_ASKED)).map(|id| self.history.note(id));
        // A sentence's first word has a capital whatever it is.
        let words = notes.flat_map(|note| note.text.split(' ').skip(1));
        let spellings: Vec<&str> =
            words.filter(|word| word.eq_ignore_ascii_case(&name)).take(25).collect();
        let uses = |spelling: &&&str| spellings.iter().filter(|other| other == spelling).count();
        spellings
            .iter()
            .max_by_key(uses)
            .map_or(self.history.name.as_str(), |spelling| spelling)
            .to_owned()
    }
}
