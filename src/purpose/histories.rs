//! Files with release headings: which are changelogs, and of which package.
//!
//! The likeliest file of each package is taken first, and the others are weighed against it. One
//! whose versions continue it is its archive; one with versions of its own and a name for them, as
//! `Pro-Changes.md` has, is another package.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Candidate, Purpose,
    known::{Known, Packages},
    logs::is_log_of_commits,
    lookalikes::{check_is_changelog, is_weak, sure_headings},
    repeats, single_releases,
    tags::Tags,
};
use crate::{
    content::{
        FoundAs, Inputs,
        names::{self, Name, Says},
    },
    parse::Evidence,
};

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs, tags: &Tags) {
    for candidate in candidates.iter_mut().filter(|one| one.parsed.evidence == Evidence::Records) {
        candidate.take_as(Purpose::Changelog, "it holds release notes as data");
    }
    let mut packages = Packages::of(candidates);
    let mut histories: Vec<&mut Candidate> =
        candidates.iter_mut().filter(|one| is_history(one)).collect();
    for candidate in &mut histories {
        drop_name_of_project(&mut candidate.name, inputs);
        read_title_of_archive(candidate);
        name_docs_package(candidate);
        name_numbered_package(candidate, inputs);
    }
    name_listed_packages(&mut histories);
    name_sibling_packages(&mut histories);
    name_filed_packages(&mut histories);
    let has_xml =
        histories.iter().any(|one| one.source.format.name == "xml" && one.releases().len() > 2);
    histories.sort_by_cached_key(|candidate| rank(candidate, has_xml));
    let mut named_in: FxHashMap<String, usize> = FxHashMap::default();
    for candidate in histories.iter().filter(|one| names_a_package(one)) {
        *named_in.entry(candidate.package.clone()).or_default() += 1;
    }
    for candidate in histories {
        drop_name_if_tagged(candidate, &packages, tags);
        let has_peers = named_in.get(&candidate.package).is_some_and(|&count| count > 1);
        let checked = match candidate.is_given() {
            true => Ok(()),
            false => check_is_changelog(candidate, &packages, inputs, tags).map_err(String::from),
        };
        match checked.and_then(|()| weigh(candidate, &packages, inputs, has_peers)) {
            Ok((package, reason)) => {
                candidate.package = package;
                let follows = packages
                    .get(&candidate.package)
                    .is_some_and(|known| is_second_account(known, candidate));
                repeats::take(candidate, &mut packages, follows, &reason);
            }
            Err(reason) => candidate.doubt(reason),
        }
    }
}

/// NEWS beside ChangeLog tells of the same releases in other words, but a version that is in two
/// parts of one changelog is a mistake.
fn is_second_account(known: &Known, candidate: &Candidate) -> bool {
    let main = Name::of_path(&known.main.path);
    let is_part = candidate.name.has_number || candidate.name.is_archive || main.has_number;
    let shared = known.shared_with(candidate);
    let is_named_otherwise = main.says != candidate.name.says && shared > 2;
    let is_elsewhere = names::parent(&known.main.path) != names::parent(&candidate.source.path);
    let is_copy = shared * 2 > candidate.versions().count()
        && (is_elsewhere || main.says != candidate.name.says);
    !candidate.is_given() && (!is_part || is_named_otherwise || is_copy)
}

pub fn is_history(candidate: &Candidate) -> bool {
    candidate.is_open()
        && !candidate.is_for_a_store()
        && matches!(candidate.parsed.evidence, Evidence::ReleaseHeadings { .. })
        && candidate.versions().next().is_some()
        && !single_releases::is_one(candidate)
}

/// `kettle` in a file's name names no package, and `old-kettle4` only a part of its history.
fn drop_name_of_project(name: &mut Name, inputs: &Inputs) {
    let unnumbered = name.qualifier.trim_end_matches(|c: char| c.is_ascii_digit());
    if inputs.is_project(&name.qualifier) {
        name.qualifier.clear();
    } else if name.is_archive && inputs.is_project(unnumbered) {
        name.has_number = true;
        name.qualifier.clear();
    }
}

/// `CHANGELOG.auto.md` names no package if it has the project's tagged releases, and the main
/// changelog lacks them. A package that is released in step with the project shares them.
fn drop_name_if_tagged(candidate: &mut Candidate, packages: &Packages, tags: &Tags) {
    let is_lacking = |known: &Known| {
        Name::of_path(&known.main.path).is_plain()
            && known.shared_with(candidate) * 4 < candidate.versions().count()
    };
    if names_a_package(candidate)
        && packages.get(&candidate.package).is_some_and(is_lacking)
        && tags.are_the_days_of(candidate)
    {
        candidate.name.qualifier.clear();
    }
}

/// "Changelog (legacy)" says what the file's name may not.
fn read_title_of_archive(candidate: &mut Candidate) {
    let title = candidate.title();
    candidate.name.is_archive |=
        title.map(Name::of).is_some_and(|it| it.is_archive && it.is_plain());
}

/// `apps/docs` is a package like any other if the title of its changelog names it.
fn name_docs_package(candidate: &mut Candidate) {
    let folder = names::parent(&candidate.source.path);
    let title = candidate.title();
    if names::is_docs_folder(names::last(folder))
        && title.is_some_and(|title| !title.contains(' ') && title.ends_with(names::last(folder)))
    {
        candidate.package = folder.to_owned();
    }
}

/// `lid/v3` is no part of `lid` if it has a manifest, and releases that are not of version 3.
fn name_numbered_package(candidate: &mut Candidate, inputs: &Inputs) {
    let folder = names::parent(&candidate.source.path);
    let major = names::last(folder).strip_prefix('v').and_then(|number| number.parse::<u64>().ok());
    if major.is_some_and(|major| candidate.versions().all(|it| it.numbers()[0] != major))
        && inputs.manifests.are_in(folder)
        && !candidate.is_in_docs()
    {
        candidate.package = folder.to_owned();
    }
}

/// Of the files that site.toml lists under any name, such as `packages/*/NOTES.md`, each is its
/// folder's if their versions overlap.
fn name_listed_packages(histories: &mut [&mut Candidate]) {
    let is_odd = |one: &&mut &mut Candidate| one.is_given() && one.name.says < Says::Perhaps;
    let mut listed: Vec<_> = histories.iter_mut().filter(is_odd).collect();
    if overlaps(&mut listed) > 0 {
        listed.iter_mut().for_each(|one| one.package = names::package_folder(&one.source.path));
    }
}

/// `changelogs/lid.md` and `changelogs/spout.md` are of two packages if most such files overlap.
/// Otherwise the names are those of a project's series.
fn name_filed_packages(histories: &mut [&mut Candidate]) {
    let mut by_folder: FxHashMap<String, Vec<&mut &mut Candidate>> = FxHashMap::default();
    for one in histories.iter_mut().filter(|one| one.name.says == Says::Nothing) {
        let folder = names::parent(&one.source.path);
        if !one.name.qualifier.is_empty() && names::is_changelog_folder(names::last(folder)) {
            by_folder.entry(folder.to_owned()).or_default().push(one);
        }
    }
    for mut files in by_folder.into_values() {
        if overlaps(&mut files) * 2 > files.len() {
            files.into_iter().for_each(|one| one.name.says = Says::Changelog);
        }
    }
}

/// How many files start before the last one has ended, once they are in the order of their versions.
fn overlaps(files: &mut [&mut &mut Candidate]) -> usize {
    files.sort_by_cached_key(|one| one.versions().min().cloned());
    files.windows(2).filter(|pair| pair[0].versions().max() >= pair[1].versions().min()).count()
}

/// `docs/cli/changelog.md` and `docs/web/changelog.md` are of two packages, if most such siblings
/// end in versions of their own, and are no copies as in `docs/stable` and `docs/dev`.
fn name_sibling_packages(histories: &mut [&mut Candidate]) {
    let mut siblings: FxHashMap<String, Vec<&mut &mut Candidate>> = FxHashMap::default();
    for one in histories.iter_mut().filter(|one| one.name.is_plain() && !one.is_given()) {
        let folder = names::parent(&one.source.path);
        let name = Name::of(names::last(folder));
        let is_a_name = name.says == Says::Nothing && !(name.has_number || name.is_archive);
        if is_a_name && folder != one.package && !names::is_docs_folder(names::last(folder)) {
            let key = format!("{}/*/{}", names::parent(folder), names::last(&one.source.path));
            siblings.entry(key).or_default().push(one);
        }
    }
    for files in siblings.into_values().filter(|files| files.len() > 1) {
        let all = || files.iter().flat_map(|one| one.releases());
        let told =
            all().map(|release| (&release.version, release.notes.first().map(|it| &it.text)));
        let newest: FxHashSet<_> = files.iter().map(|one| one.versions().max()).collect();
        if newest.len() * 2 > files.len()
            && told.collect::<FxHashSet<_>>().len() * 4 > all().count() * 3
        {
            files
                .into_iter()
                .for_each(|one| one.package = names::parent(&one.source.path).to_owned());
        }
    }
}

/// The likeliest first: a plain name, outside docs, with real versions, and then the fullest. XML
/// states what has to be guessed of plain text.
fn rank(candidate: &Candidate, has_xml: bool) -> impl Ord + use<> {
    let Candidate { name, source, package, .. } = candidate;
    let is_aside = names::parent(&source.path) != package;
    let notes: usize = candidate.releases().iter().map(|release| release.notes.len()).sum();
    let is_old = name.is_archive || is_in_archive_folder(candidate);
    let newest = candidate.versions().max().cloned();
    let is_plain = name.is_plain() || candidate.is_given() && name.says < Says::Perhaps;
    (
        candidate.may_be_generated(),
        is_weak(candidate),
        (candidate.has_only_dates(), is_log_of_commits(candidate)),
        (!is_plain, !name.qualifier.is_empty()),
        is_old,
        source.format.name == "text" && has_xml,
        is_aside,
        name.has_number,
        candidate.releases().len() < 3,
        Reverse(newest),
        Reverse(notes),
    )
}

/// The package that a file belongs to and why, or why it is no changelog.
fn weigh(
    candidate: &Candidate,
    packages: &Packages,
    inputs: &Inputs,
    has_peers: bool,
) -> Result<(String, String), String> {
    let Candidate { name, package, source, .. } = candidate;
    let own = || [package.as_str(), &name.qualifier].join("/").trim_start_matches('/').to_owned();
    let continues =
        |known: &Known| format!("it continues the versions of {}", known.main.site_path);
    let Some(known) = packages.get(package) else {
        let is_old = name.is_archive
            || name.has_number
            || is_in_archive_folder(candidate)
            || inputs.is_project(package) && !inputs.manifests.are_in(package);
        let fits = |known: &Known| {
            known.is_preceded_by(candidate) != Some(false) || is_next_part(known, candidate)
        };
        return match packages.above(package) {
            Some((above, known)) if is_old && fits(known) => Ok((above, continues(known))),
            _ if is_weak(candidate) && !packages.is_empty() => Err(WEAK.into()),
            _ if names_a_package(candidate) && has_peers => Ok((own(), OWN_VERSIONS.into())),
            _ => Ok((package.clone(), "it has release headings".into())),
        };
    };
    let is_odd_but_given = candidate.is_given() && name.says < Says::Perhaps;
    let is_archive = is_archive_of(known, candidate);
    if name.qualifier.is_empty() && !is_weak(candidate) || is_odd_but_given || is_archive {
        let reason = if known.has_room_for(candidate) {
            continues(known)
        } else {
            "it has release headings".into()
        };
        Ok((package.clone(), reason))
    } else if !is_weak(candidate) || is_beside(known, candidate) {
        Ok((own(), OWN_VERSIONS.into()))
    } else if (source.found_as == FoundAs::Content
        || Name::of_path(&known.main.path).says == Says::Nothing)
        && sure_headings(candidate) > 1
        && known.shared_with(candidate) == 0
    {
        Ok((package.clone(), "it has release headings".into()))
    } else {
        Err(WEAK.into())
    }
}

const WEAK: &str = "neither its name nor its versions make it a changelog beside the others";
const OWN_VERSIONS: &str = "it has versions of its own, and its name says of what";

fn names_a_package(candidate: &Candidate) -> bool {
    let Name { qualifier, says, is_guide, .. } = &candidate.name;
    !qualifier.is_empty() && *says == Says::Changelog && !is_guide
}

/// `NEWS-gui` beside `NEWS`.
fn is_beside(known: &Known, candidate: &Candidate) -> bool {
    let (main, path) = (&known.main.path, &candidate.source.path);
    !candidate.name.qualifier.is_empty()
        && names::parent(main) == names::parent(path)
        && names::stem(path).contains(names::stem(main))
}

/// `res/changelogs/CHANGELOG-3.4.md` of `CHANGELOG-5.0.md`, though some of 3.4 came out later.
fn is_next_part(known: &Known, candidate: &Candidate) -> bool {
    Name::of_path(&known.main.path).has_number
        && names::is_in_changelog_folder(&candidate.source.path)
        && known.has_room_for(candidate)
        && !candidate.versions().any(|version| known.ends_before(version))
}

fn is_archive_of(known: &Known, candidate: &Candidate) -> bool {
    let Candidate { name, source, .. } = candidate;
    let is_expected = name.is_archive
        || name.has_number && !is_weak(candidate)
        || known.main.text.contains(names::last(&source.path));
    let is_filed = names::is_in_changelog_folder(&source.path) && name.says < Says::Perhaps;
    known.has_room_for(candidate)
        && (is_filed
            || name.is_archive && name.says > Says::Nothing
            || known.is_preceded_by(candidate).unwrap_or(is_expected)
                && (is_expected || !is_weak(candidate)))
}

fn is_in_archive_folder(candidate: &Candidate) -> bool {
    names::folders(&candidate.source.path).any(|folder| Name::of(folder).is_archive)
}
