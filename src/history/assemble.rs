//! Sorts the files' releases into packages and series.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    File, FileId, History, Id, List, NoteEntry, Package, ReleaseEntry, Series, SeriesId,
    dates::Dates,
    join,
    member::{Member, Members},
    own_tags::Tagged,
    repository,
};
use crate::{
    content::{
        Inputs,
        names::{is_changelog_name, is_docs_folder, last, parent, starts_as_version},
    },
    diagnostic::Result,
    limits,
    model::{Changelog, Join, Note, Repository},
    url::slug,
    version::Version,
};

pub fn assemble(files: List<FileId, File>, inputs: &Inputs) -> Result<History> {
    let repository = repository::of(&files, inputs);
    let name = repository.as_ref().map_or(&*inputs.name, Repository::name).to_owned();
    let mut members = join::members(&files, &name);
    if members.values().map(Vec::len).sum::<usize>() > limits::RELEASES {
        return Err(limits::too_many_releases());
    }
    // Unreleased changes come first; the sort is stable, so repeats stay in source order.
    for members in members.values_mut() {
        members.sort_by(|a, b| {
            let (a, b) = (&a.content.version, &b.content.version);
            a.is_some().cmp(&b.is_some()).then_with(|| b.cmp(a))
        });
    }
    if members.values().flatten().map(|member| member.content.notes.len()).sum::<usize>()
        > limits::NOTES
    {
        return Err(limits::too_many_notes().in_file(inputs.root.display()));
    }
    let slugs = slugs(&members);
    let mut packages: Vec<_> = slugs.into_iter().zip(members).collect();
    packages.sort_by(|a, b| a.0.cmp(&b.0));

    let mut history = History { files, repository, name, ..History::default() };
    let has_root = packages.first().is_some_and(|(slug, _)| slug.is_empty());
    let name_of = |(_, (folder, members)): &(String, (String, Vec<Member>))| {
        let is_the_projects = packages.len() == 1
            && (is_only_a_place(folder, inputs)
                || has_the_projects_tags(folder, members, &history.files, inputs));
        match is_the_projects {
            true => history.name.clone(),
            false => history.package_name(folder, members, has_root),
        }
    };
    let names: Vec<String> = packages.iter().map(name_of).collect();
    let full_names: Vec<String> = names.iter().map(|it| format!("{}-{it}", history.name)).collect();
    let tagged = packages.iter().enumerate().map(|(at, (slug, (folder, members)))| Tagged {
        names: [&names[at], slug, folder, &full_names[at]]
            .into_iter()
            .map(String::as_str)
            .chain(inputs.manifests.package_in(folder))
            .chain(history.name_in_title(members).filter(|_| !folder.is_empty()))
            .collect(),
        releases: members.iter().map(|member| &*member.content).collect(),
    });
    let dates = Dates::new(inputs, &tagged.collect::<Vec<_>>());
    let mut with_preamble: FxHashMap<String, Vec<FileId>> = FxHashMap::default();
    for (id, file) in history.files.with_ids() {
        if file.changelog().is_some_and(only_adds_and_has_preamble) {
            with_preamble.entry(file.package.clone()).or_default().push(id);
        }
    }
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    names.iter().for_each(|name| *uses.entry(name).or_default() += 1);
    for ((slug, (folder, members)), short_name) in packages.into_iter().zip(&names) {
        // Only their paths tell `lid/client` from `spout/client`.
        let is_shared = uses[&**short_name] > 1 && !folder.is_empty();
        let names = [if is_shared { &folder } else { short_name }, short_name].map(String::clone);
        let files = members.iter().map(|member| member.file);
        let files = files.chain(with_preamble.remove(&folder).unwrap_or_default()).collect();
        history.add_package(slug, names, files, members, &dates);
    }
    Ok(history)
}

/// `src` is only where a project keeps its changelog, and so is `wiki` below one with a manifest.
fn is_only_a_place(folder: &str, inputs: &Inputs) -> bool {
    let manifests = &inputs.manifests;
    // `docs-v3`.
    let name = last(folder).rsplit_once('-').filter(|(_, end)| starts_as_version(end));
    let is_docs = is_docs_folder(name.map_or(last(folder), |(name, _)| name));
    folder == "src" || manifests.are_in("") && (!manifests.are_in(folder) || is_docs)
}

/// Whether a folder only keeps the notes, apart from its manifest, of releases that bare tags name.
fn has_the_projects_tags(
    folder: &str,
    members: &[Member],
    files: &List<FileId, File>,
    inputs: &Inputs,
) -> bool {
    const FEWEST: usize = 10;
    let bare = inputs.git.tags.iter().filter(|tag| tag.prefix.is_empty());
    let bare: FxHashSet<_> = bare.map(|tag| tag.version.in_short()).collect();
    let tagged = members.iter().filter_map(|member| member.content.version.as_ref());
    let tagged = tagged.filter(|version| bare.contains(&version.in_short())).count();
    let is_beside_manifest =
        inputs.manifests.are_in(folder) && parent(&files[members[0].file].source.path) == folder;
    !is_beside_manifest && tagged >= FEWEST && tagged * 5 >= members.len() * 4
}

/// Such a file is the source of no release, and its introduction still has to be shown.
fn only_adds_and_has_preamble(changelog: &Changelog) -> bool {
    changelog.preamble.is_some() && changelog.releases.iter().all(|it| it.join == Join::Appends)
}

/// Each package's last name, or its whole path where two end alike, with a number if those do too.
fn slugs(members: &Members) -> Vec<String> {
    let short = |folder: &str| slug(folder.rsplit('/').next().unwrap_or(folder));
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    members.keys().for_each(|folder| *uses.entry(short(folder)).or_default() += 1);
    let mut taken: FxHashMap<String, usize> = FxHashMap::default();
    let unique = |folder: &String| {
        let name = if uses[&short(folder)] > 1 { slug(folder) } else { short(folder) };
        match *taken.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name}--{count}"),
        }
    };
    members.keys().map(unique).collect()
}

impl History {
    fn add_package(
        &mut self,
        slug: String,
        [name, short_name]: [String; 2],
        mut files: Vec<FileId>,
        members: Vec<Member>,
        dates: &Dates,
    ) {
        let mut seen = FxHashSet::default();
        files.retain(|file| seen.insert(*file));

        let (package, first_series, first_release) =
            (self.packages.next_id(), self.series.next_id(), self.releases.next_id());
        for Member { content, file, annotations } in members {
            let id = self.releases.next_id();
            let newer = self.releases[&first_release.until(id)].last();
            let page = newer
                .filter(|newer| newer.name().eq_ignore_ascii_case(content.name()))
                .map_or(id, |newer| newer.page);
            let versions = newer.and_then(|newer| newer.version().zip(content.version.as_ref()));
            if page == id && !versions.is_some_and(|(newer, ours)| newer.same_series(ours)) {
                let name =
                    content.version.as_ref().map_or(content.name(), Version::series).to_owned();
                self.series.push(Series {
                    name,
                    package,
                    releases: id.until(id),
                    fixes: Vec::new(),
                });
            }
            let series = SeriesId::at(self.series.len() - 1);
            self.series[series].releases.end = id + 1;
            let notes = self.notes.next_id().until(self.notes.next_id() + content.notes.len());
            for &Note { kind, signal, .. } in &content.notes {
                self.notes.push(NoteEntry { release: id, kind, signal, ..NoteEntry::default() });
            }
            let date = dates.of(package.index(), &content, &self.files[file].source.site_path);
            let (parents, repeats, merged_into) = Default::default();
            self.releases.push(ReleaseEntry {
                content,
                file,
                package,
                series,
                notes,
                date,
                page,
                parents,
                repeats,
                merged_into,
                annotations,
            });
        }
        let (series, releases) = (
            first_series.until(self.series.next_id()),
            first_release.until(self.releases.next_id()),
        );
        self.packages.push(Package {
            name,
            short_name,
            slug,
            files,
            series,
            releases,
            branches: false,
        });
    }

    /// The project's name for the root's package; else the file's title if that is a package's
    /// name, as changesets writes it; else the folder's.
    fn package_name(&self, folder: &str, members: &[Member], has_root: bool) -> String {
        let newest = self.newest_of_changelog(members);
        let last = folder.rsplit('/').next().unwrap_or(folder);
        let title = self.name_in_title(members).filter(|title| title.contains(last));
        match folder {
            "" => &self.name,
            _ if newest.content.package.as_deref() == Some(folder) => folder,
            // The root's package has that name already.
            _ if has_root && folder == self.name => return format!("{folder}/{folder}"),
            _ if has_root && title.unwrap_or(last) == self.name => folder,
            _ => title.unwrap_or(last),
        }
        .to_owned()
    }

    /// The title of a package's changelog, if that is one word and may be its name.
    fn name_in_title(&self, members: &[Member]) -> Option<&str> {
        let changelog = self.files[self.newest_of_changelog(members).file].changelog()?;
        changelog.title.as_deref().filter(|title| !title.contains(' ') && !is_changelog_name(title))
    }

    fn newest_of_changelog<'m>(&self, members: &'m [Member]) -> &'m Member {
        let is_of_changelog = |one: &&Member| {
            one.content.join == Join::Alone && self.files[one.file].source.fragment.is_none()
        };
        members.iter().find(is_of_changelog).unwrap_or(&members[0])
    }
}
