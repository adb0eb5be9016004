//! The model in the index's terms: entries, versions and facets.

use std::borrow::Cow;

use super::order::Order;
use crate::{
    history::{Facet, History, List, NoteId, ReleaseId},
    model::{Action, Kind, Note},
    search::{Catalog, Column, Entry, EntryKind, Version},
    site::Site,
    word::Word,
};

pub fn of<'a>(site: &'a Site, order: &Order) -> Catalog<'a> {
    let history = &site.history;
    let (versions, version_places) = versions(history);

    let mut last_change = None;
    let notes = order.notes.iter().map(|&id| {
        let (note, entry) = (history.note(id), &history.notes[id]);
        let prs = note.prs.iter().map(|pr| pr.to_string().into());
        let is_repeat = last_change.replace(entry.change) == Some(entry.change);
        Entry {
            texts: [&note.text]
                .into_iter()
                .chain(&note.authors)
                .map(Cow::from)
                .chain(prs)
                .chain(other_numbers(note).map(Cow::from))
                .collect(),
            headings: 0,
            version: Some(version_places[entry.release]),
            kind: if is_repeat { EntryKind::Repeat } else { EntryKind::Note },
        }
    });

    let (mut last_number, mut last_page) = (None, None);
    let passages = order.passages.iter().map(|&(number, passage)| {
        let origin = passage.origin;
        // A title finds the first section under it, and not every one.
        let opens_page =
            origin.release.is_none() && last_page.replace(origin.file) != Some(origin.file);
        let of_page = opens_page.then(|| site.passages().title(passage).into());
        let title = of_page.or(passage.headline(history).map(Cow::from));
        let heading = site.passages().heading(passage).map(Cow::from);
        let is_repeat = last_number.replace(number) == Some(number);
        Entry {
            headings: title.iter().chain(&heading).count(),
            texts: title
                .into_iter()
                .chain(heading)
                .chain([site.passages().text(passage)])
                .collect(),
            version: origin.release.map(|id| version_places[id]),
            kind: if is_repeat { EntryKind::Repeat } else { EntryKind::Prose },
        }
    });

    let authors = order.notes.iter().map(|&id| history.note(id).authors.iter().map(String::as_str));
    Catalog {
        entries: notes.chain(passages).collect(),
        versions,
        facets: facets(site, order),
        authors: Column::new(authors, by_name),
    }
}

/// The numbers that a note's trailer shows besides its PRs, as in `(#41), closes #37`.
fn other_numbers(note: &Note) -> impl Iterator<Item = &str> {
    let markup = &note.credit.markup;
    let signs = memchr::memchr_iter(b'#', markup.as_bytes());
    let starts = signs.filter(|&at| !markup[..at].ends_with('&')).map(|at| &markup[at + 1..]);
    let numbers = starts.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next());
    numbers.filter(|number| number.parse().is_ok_and(|number| !note.prs.contains(&number)))
}

fn facets(site: &Site, order: &Order) -> Vec<(&'static str, Column)> {
    let history = &site.history;
    let facets = Facet::with_tags().filter(|&facet| history.has_facet(facet)).map(|facet| {
        let values = history.values(facet);
        let cells = order.notes.iter().map(|&id| history.values_of(facet, id));
        (facet.name(), Column::new(cells, |id| (values[id].slug.clone(), values[id].name.clone())))
    });

    let urgent = order.notes.iter().map(|&id| history.notes[id].urgent.then_some(()));
    let urgent =
        Column::new(urgent, |()| ("1".into(), site.theme.words.get(Word::UrgentOnly).into()));

    let releases = order.notes.iter().map(|&id| Some(history.notes[id].release));
    let releases = releases.chain(order.passages.iter().map(|(_, passage)| passage.origin.release));
    let packages = releases.map(|release| release.map(|id| history.releases[id].package));
    let packages = Column::new(packages, |id| by_name(&history.packages[id].name));

    facets
        .chain([
            (Facet::Kind.name(), kinds(site, order)),
            ("urgent", urgent),
            ("package", packages),
        ])
        .collect()
}

/// A note is found under the kind that it states, and under those that its words suggest.
fn kinds(site: &Site, order: &Order) -> Column {
    let history = &site.history;
    let has_stated = history.has_facet(Facet::Kind);
    let cells = order.notes.iter().map(|&id| {
        let stated = has_stated.then_some(history.notes[id].kind);
        stated.into_iter().chain(inferred_kinds(history, id))
    });
    Column::new(cells, |kind| (kind.slug().into(), site.titles().value(Facet::Kind, kind.into())))
}

/// Those that the note's row marks as inferred.
pub fn inferred_kinds(history: &History, id: NoteId) -> impl Iterator<Item = Kind> {
    let of_action = match history.action(id) {
        Some((Action::Removal, true)) => Some(Kind::Removal),
        Some((Action::Deprecation, true)) => Some(Kind::Deprecation),
        _ => None,
    };
    of_action.into_iter().chain(history.note(id).inferred_kind)
}

fn by_name(name: &str) -> (String, String) {
    (name.to_lowercase(), name.to_owned())
}

/// The distinct versions of all packages, oldest first, and each release's place among them.
fn versions(history: &History) -> (Vec<Version>, List<ReleaseId, usize>) {
    let releases = &history.releases;
    let mut ids: Vec<ReleaseId> = releases.ids().collect();
    ids.sort_by_key(|&id| (releases[id].version().is_none(), releases[id].version()));
    let (mut versions, mut places) = (Vec::new(), releases.map(|_| 0));
    for same in ids.chunk_by(|&a, &b| releases[a].name() == releases[b].name()) {
        same.iter().for_each(|&id| places[id] = versions.len());
        let release = &releases[same[0]];
        let series = history.series[release.series].name.clone();
        versions.push(Version { name: release.name().to_owned(), series });
    }
    (versions, places)
}
