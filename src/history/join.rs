//! Puts each file's releases in their package, and joins those that tell of one version.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    File, FileId, List,
    append::Host,
    member::{Member, Members},
    tag_prefixes,
};
use crate::{
    content::names,
    model::{Join, Release},
    parse,
    version::Version,
};

pub fn members(files: &List<FileId, File>, project: &str) -> Members {
    let mut members = Members::new();
    // The releases that join others, by how they do so and then by package.
    let mut guests: BTreeMap<Join, Members> = BTreeMap::new();
    for (id, file) in files.with_ids() {
        let Some(changelog) = file.changelog() else { continue };
        // One prefix throughout a file is the project's name; several are packages.
        let prefixes: FxHashSet<_> =
            changelog.releases.iter().filter_map(|r| r.package.as_ref()).collect();
        // Beside headings without one, the prefix that names the file's own package is no other.
        let own = if file.package.is_empty() { project } else { names::last(&file.package) };
        let has_bare = changelog.releases.iter().any(|it| it.package.is_none() && !it.draft);
        let is_other = |name: &&String| !(has_bare && name.eq_ignore_ascii_case(own));
        for release in &changelog.releases {
            let (of_packages, package) = match release.join {
                Join::Alone => (
                    &mut members,
                    release
                        .package
                        .as_ref()
                        .filter(|_| prefixes.len() > 1 || changelog.has_packages)
                        .filter(is_other),
                ),
                Join::Pending => {
                    (guests.entry(Join::Pending).or_default(), release.package.as_ref())
                }
                other => (guests.entry(other).or_default(), None),
            };
            let member = Member { content: release.clone(), file: id, annotations: None };
            of_packages.entry(package.unwrap_or(&file.package).clone()).or_default().push(member);
        }
    }

    for (join, mut of_packages) in guests {
        if join == Join::Supplements {
            of_packages = tag_prefixes::sort_into_packages(of_packages, &members, files, project);
        }
        for (folder, guests) in of_packages {
            let package = members.entry(home(folder, join, &members)).or_default();
            match join {
                Join::Pending => add_fragments(package, guests),
                _ => add_by_version(package, guests),
            }
        }
    }
    members.values_mut().for_each(|package| place_named(package));
    members
}

/// The package of releases whose own folder may have no changelog.
fn home(folder: String, join: Join, members: &Members) -> String {
    let only_package = members.keys().next().filter(|_| members.len() == 1);
    let is_settled = join == Join::Supplements || (join == Join::Pending && !folder.is_empty());
    match is_settled || members.contains_key(&folder) {
        true => folder,
        false => only_package.cloned().unwrap_or_default(),
    }
}

/// Fragments belong to the newest release if that has not shipped, and else to a new draft.
fn add_fragments(package: &mut Vec<Member>, fragments: Vec<Member>) {
    let is_above = |a: &Release, b: &Release| {
        (a.version.is_none(), &a.version).cmp(&(b.version.is_none(), &b.version))
    };
    let newest = package.iter_mut().rev().max_by(|a, b| is_above(&a.content, &b.content));
    let draft = newest.filter(|newest| newest.content.draft && !newest.content.is_post);
    let empty = || Release { line: fragments[0].content.line, draft: true, ..Release::default() };
    let mut host = Host::new(draft.as_ref().map_or_else(empty, |draft| (*draft.content).clone()));
    host.add_fragments(&Vec::from_iter(fragments.iter().map(|one| (&*one.content, one.file))));
    let content = Arc::new(host.release);
    match draft {
        Some(draft) => draft.content = content,
        None => package.push(Member { content, file: fragments[0].file, annotations: None }),
    }
}

fn add_by_version(package: &mut Vec<Member>, guests: Vec<Member>) {
    // `1.2` in a heading is the tag `v1.2.0`.
    let key = |member: &Member| member.content.version.as_ref().map(Version::in_short);
    let mut places: FxHashMap<_, usize> =
        package.iter().enumerate().rev().map(|(at, member)| (key(member), at)).collect();
    let mut hosts: BTreeMap<usize, Host> = BTreeMap::new();
    for guest in guests {
        let at = *places.entry(key(&guest)).or_insert(package.len());
        match (package.get_mut(at), guest.content.join) {
            (Some(member), Join::Annotates) => annotate(member, guest.content),
            // Two tags are two releases, however alike their versions.
            (Some(member), Join::Supplements) if is_another_tag(member, &guest) => {
                package.push(guest);
            }
            (Some(member), join) => {
                let host = hosts.entry(at).or_insert_with(|| Host::new((*member.content).clone()));
                match join {
                    Join::Supplements => supplement(host, &guest),
                    _ => host.append(&guest.content, guest.file),
                }
            }
            (None, _) => package.push(guest),
        }
    }
    for (at, mut host) in hosts {
        parse::notices::find(&mut host.release);
        package[at].content = host.release.into();
    }
}

/// `tags` takes the SIGs, areas and urgency from the annotations.
fn annotate(member: &mut Member, annotations: Arc<Release>) {
    let documented = annotations.notes.iter().filter(|note| !note.documents.is_empty());
    let by_pr: FxHashMap<u32, _> =
        documented.filter_map(|note| Some((*note.prs.first()?, note))).collect();
    for note in &mut Arc::make_mut(&mut member.content).notes {
        if let Some(twin) = note.prs.first().and_then(|pr| by_pr.get(pr)) {
            parse::add_documents(note, &twin.documents);
        }
    }
    member.annotations = Some(annotations);
}

fn is_another_tag(member: &Member, guest: &Member) -> bool {
    member.content.tag.is_some() && member.content.version != guest.content.version
}

/// The changelog's text wins, unless it has none.
fn supplement(host: &mut Host, guest: &Member) {
    let published = &guest.content;
    if host.release.has_content() {
        let downloads = published.sections.last().filter(|_| !published.downloads.is_empty());
        host.release.sections.extend(downloads.cloned());
    } else {
        host.append(published, guest.file);
    }
    let release = &mut host.release;
    release.date = release.date.or(published.date);
    release.draft &= published.draft;
    release.prerelease |= published.prerelease;
    release.tag.clone_from(&published.tag);
    release.downloads.extend_from_slice(&published.downloads);
}

/// Among numbered releases, one that has only a name follows the highest that came out before it.
fn place_named(package: &mut [Member]) {
    let is_named = |member: &Member| member.content.version.as_ref().is_some_and(Version::is_named);
    if !package.iter().any(is_named) {
        return;
    }
    let numbered = package.iter().filter(|member| !is_named(member) && !member.content.draft);
    let mut numbered: Vec<_> =
        numbered.filter_map(|one| Some((one.content.date, one.content.version.clone()?))).collect();
    numbered.sort();
    let Some(lowest) = numbered.iter().map(|(_, version)| version).min().cloned() else { return };
    for at in 1..numbered.len() {
        numbered[at].1 = numbered[at].1.clone().max(numbered[at - 1].1.clone());
    }
    let is_unplaced = |one: &Member| one.content.version.as_ref().is_some_and(Version::is_unplaced);
    for member in package.iter_mut().filter(|member| is_unplaced(member)) {
        let release = Arc::make_mut(&mut member.content);
        let earlier = &numbered[..numbered.partition_point(|(date, _)| *date <= release.date)];
        release.version = release.version.as_ref().map(|named| match earlier.last() {
            Some((_, highest)) => named.placed_after(highest),
            None => named.placed_before(&lowest),
        });
    }
}
