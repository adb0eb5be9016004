//! What the site, and each thing in its history, is called.

use crate::{
    history::{Facet, FileId, History, PackageId, ReleaseId, SeriesId, ValueId},
    model::Kind,
    theme::Words,
    word::Word,
};

#[derive(Clone, Copy)]
pub struct Titles<'a> {
    pub(super) history: &'a History,
    pub(super) words: &'a Words,
}

impl Titles<'_> {
    /// The version, with a `v` if the package's headings have one.
    pub fn version(self, id: ReleaseId) -> String {
        let release = &self.history.releases[id];
        let Some(version) = release.version() else {
            return self.words.get(Word::Unreleased).to_owned();
        };
        if release.is_named() {
            let content = &release.content;
            return content.tag.as_ref().unwrap_or(&content.title).clone();
        }
        let siblings = &self.history.releases[&self.history.packages[release.package].releases];
        let example = siblings.iter().take(9).find(|one| {
            one.version().is_some() && !one.is_named() && !one.content.title.is_empty()
        });
        let has_v = example.is_some_and(|one| {
            let written = one.content.tag.as_ref().unwrap_or(&one.content.title);
            written.contains(&format!("v{}", one.name()))
        });
        format!("{}{version}", if has_v { "v" } else { "" })
    }

    /// The version, after the package's name if the site has several.
    pub fn release(self, id: ReleaseId) -> String {
        self.in_package(self.history.releases[id].package, &self.version(id))
    }

    /// The release's title with its own, if it has one: "v2.0.0: A new lid".
    pub fn in_full(self, id: ReleaseId) -> String {
        let (release, title) = (&self.history.releases[id], self.release(id));
        match release.content.headline() {
            Some(own) if title.ends_with(own) => title,
            Some(own) if own.contains(release.name()) => self.in_package(release.package, own),
            Some(own) => format!("{title}: {own}"),
            None => title,
        }
    }

    pub fn series(self, id: SeriesId) -> String {
        let series = &self.history.series[id];
        let name = if self.history.releases[series.releases.start].version().is_some() {
            &series.name
        } else {
            self.words.get(Word::Unreleased)
        };
        self.in_package(series.package, name)
    }

    fn in_package(self, package: PackageId, name: &str) -> String {
        match self.history.packages.len() {
            1 => name.to_owned(),
            _ => format!("{} {name}", self.history.packages[package].name),
        }
    }

    pub fn value(self, facet: Facet, id: ValueId) -> String {
        let value = &self.history.values(facet)[id];
        let word = match facet {
            _ if value.is_absence => facet.row().absence,
            // Unless site.toml has named them.
            Facet::Kind if value.name == Kind::Uncategorized.name() => Some(Word::NoKind),
            _ => facet.row().value_title,
        };
        word.map_or_else(
            || value.name.clone(),
            |word| self.words.with(word, &[("name", &value.name)]),
        )
    }

    /// The title of a site whose site.toml gives none.
    pub(super) fn site(self, introduction: Option<FileId>) -> String {
        let name = &self.history.name;
        let of_introduction =
            introduction.and_then(|id| self.history.files[id].page()?.title.clone());
        of_introduction.unwrap_or_else(|| {
            match self.history.releases.is_empty() || name.to_lowercase().contains("changelog") {
                true => name.clone(),
                false => self.words.with(Word::SiteTitle, &[("name", &self.project_name())]),
            }
        })
    }

    /// Repositories are named in lower case; the notes show how the project spells itself.
    fn project_name(self) -> String {
        const NOTES_ASKED: usize = 1000;
        let name = self.history.name.to_lowercase();
        let notes = self.history.notes.ids().take(NOTES_ASKED).map(|id| self.history.note(id));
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
