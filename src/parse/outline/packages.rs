//! Several packages in one file.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    order,
    start::{Start, Twin},
};
use crate::{
    content::names,
    parse::{kinds, piece::Piece},
    version::Version,
};

/// With its link or underline.
const LONGEST_CHAPTER_HEADING: usize = 200;

/// Names the package of each release that is not of the file's own. Gives whether there are any.
pub fn assign(starts: &mut [Start]) -> bool {
    // Headings that are tags, such as `kettle-v1.2.0`, have named theirs already.
    if starts.iter().any(|start| start.heading.package.is_some()) {
        mend_spaces(starts);
        mend_slips(starts);
        lengthen_names(starts);
        return false;
    }
    if let Some(at) = former_home(starts) {
        let name = starts[at].heading.name.clone();
        let (since, before) = starts.split_at_mut(at);
        let series: FxHashSet<_> =
            since.iter().filter_map(|it| Some(it.version()?.series())).collect();
        let is_apart =
            !before.iter().filter_map(Start::version).any(|it| series.contains(it.series()));
        for Start { heading, .. } in before {
            heading.package = Some(name.clone());
            // The repository may still bear the former name, which makes them its own. Then a
            // series has only one address, and so only one place.
            if is_apart {
                heading.version = heading.version.as_ref().map(Version::before_restart);
            }
        }
        return true;
    }
    let packages = other_names(starts);
    for Start { heading, twins, .. } in starts.iter_mut() {
        heading.package =
            packages.contains(&heading.name.to_lowercase()).then(|| heading.name.clone());
        twins.iter_mut().for_each(|twin| twin.package.clone_from(&heading.package));
    }
    add_main_twins(starts);
    !packages.is_empty()
}

/// In a file with chapters such as `# kettle` and `# kettle-lid`, whose versions overlap, names the
/// package of each release. Gives the places of those headings.
pub fn assign_by_chapter(starts: &mut [Start], pieces: &[Piece]) -> Option<Vec<usize>> {
    let is_name = |title: &String| {
        title.starts_with(|c: char| c.is_ascii_alphabetic() || c == '@')
            && !title.contains(' ')
            && !names::is_changelog_title(title)
            && kinds::of_phrase(title).is_none()
    };
    let level = starts.iter().map(|start| start.level).min()?;
    let is_chapter = |at: &usize| pieces[*at].heading_level().is_some_and(|it| it < level);
    let chapters: Vec<usize> = (0..starts.last()?.at).filter(is_chapter).collect();
    (chapters.len() > 1).then_some(())?;
    let chapter_of = |start: &Start| {
        let at = *chapters[..chapters.partition_point(|&at| at < start.at)].last()?;
        let is_plain = start.heading.package.is_none() && start.heading.name.is_empty();
        (is_plain && pieces[at].span.len() < LONGEST_CHAPTER_HEADING).then_some(())?;
        Some((at, Some(pieces[at].text()).filter(is_name)?))
    };
    let of_each: Vec<(usize, String)> = starts.iter().map(chapter_of).collect::<Option<_>>()?;
    let mut titles: FxHashMap<&Version, FxHashSet<&str>> = FxHashMap::default();
    for (start, (_, title)) in starts.iter().zip(&of_each) {
        start.version().inspect(|it| _ = titles.entry(it).or_default().insert(title));
    }
    // Chapters that have all the same versions are translations.
    let shared = titles.values().filter(|titles| titles.len() > 1).count();
    (1..titles.len()).contains(&shared).then_some(())?;
    let mut places: Vec<usize> = of_each.iter().map(|(at, _)| *at).collect();
    places.dedup();
    for (Start { heading, twins, .. }, (_, title)) in starts.iter_mut().zip(of_each) {
        twins.iter_mut().for_each(|twin| twin.package = Some(title.clone()));
        heading.package = Some(title);
    }
    Some(places)
}

/// Where the releases begin that the project had as a part of another: they have that one's name,
/// and end in a higher version than any since.
fn former_home(starts: &[Start]) -> Option<usize> {
    let at = (0..starts.len()).rev().max_by_key(|&at| starts[at].version())?;
    let (since, before) = starts.split_at(at);
    let name = &before[0].heading.name;
    let is_theirs = |start: &Start| start.heading.name.eq_ignore_ascii_case(name);
    let is_split = !name.is_empty()
        && since.iter().any(|start| start.version().is_some())
        && !since.iter().any(is_theirs)
        && before.get(1).is_some_and(is_theirs)
        && before.iter().all(|start| !start.heading.name.is_empty())
        && !before.iter().any(|start| start.heading.name == since[at - 1].heading.name);
    (is_split && !order::is_oldest_first(since.iter().filter_map(Start::version))).then_some(at)
}

/// In "kettle-core 0.3.0, kettle 0.17.0", the file's own package has a release too.
fn add_main_twins(starts: &mut [Start]) {
    let own = starts.iter().filter(|start| start.heading.package.is_none());
    let (names, mut headed): (FxHashSet<_>, FxHashSet<_>) =
        own.map(|start| (start.heading.name.clone(), start.version().cloned())).unzip();
    for Start { heading, twins, .. } in starts.iter_mut().filter(|it| it.heading.package.is_some())
    {
        let is_own = |name: &String| !name.is_empty() && names.contains(name);
        let own = heading.others.iter().find(|(name, _)| is_own(name));
        let new = own.map(|(_, version)| version).filter(|&it| headed.insert(Some(it.clone())));
        twins.extend(new.map(|it| Twin { version: it.clone(), date: None, package: None }));
    }
}

/// "lid 1.2" and `lid-1.1` are of one package, which is the file's own unless most are tags.
fn mend_spaces(starts: &mut [Start]) {
    let mut lead_of_tags: FxHashMap<String, isize> = FxHashMap::default();
    for Start { heading, .. } in starts.iter() {
        let (name, step) = heading.package.as_ref().map_or((&heading.name, -1), |tag| (tag, 1));
        *lead_of_tags.entry(name.clone()).or_default() += step;
    }
    for Start { heading, .. } in starts.iter_mut() {
        let name = heading.package.take().unwrap_or_else(|| heading.name.clone());
        heading.package = (lead_of_tags[&name] > 0).then_some(name);
    }
}

/// `lid-1.1` and `kettle-lid-1.2` are of one package, if `kettle` is another and they share no version.
fn lengthen_names(starts: &mut [Start]) {
    let tag = |start: &Start| Some((start.heading.package.clone()?, start.version()?.clone()));
    let tags: FxHashSet<_> = starts.iter().filter_map(tag).collect();
    let names: FxHashSet<&str> = tags.iter().map(|(name, _)| &**name).collect();
    let mut longer: FxHashMap<&str, &str> = FxHashMap::default();
    for name in tags.iter().map(|(name, _)| name) {
        let halves = name.match_indices('-').map(|(at, _)| (&name[..at], &name[at + 1..]));
        for (_, short) in halves.filter(|(stem, _)| names.contains(stem)) {
            longer.entry(short).and_modify(|long| *long = (*long).min(name)).or_insert(name);
        }
    }
    for (short, version) in &tags {
        if longer
            .get(&**short)
            .is_some_and(|&long| tags.contains(&(long.to_owned(), version.clone())))
        {
            longer.remove(&**short);
        }
    }
    for package in starts.iter_mut().flat_map(|start| &mut start.heading.package) {
        if let Some(long) = longer.get(&**package) {
            *package = (*long).to_owned();
        }
    }
}

/// A name that one heading has, a letter away from that of both its neighbours, is mistyped.
fn mend_slips(starts: &mut [Start]) {
    for at in 2..starts.len() {
        let [above, ours, below] = &mut starts[at - 2..=at] else { continue };
        let is_slip = above.heading.package == below.heading.package
            && (above.version() > ours.version()) == (ours.version() > below.version())
            && (ours.heading.package.as_ref().zip(above.heading.package.as_ref())).is_some_and(
                |(ours, theirs)| theirs.len() > 5 && strsim::osa_distance(ours, theirs) == 1,
            );
        if is_slip {
            ours.heading.package.clone_from(&above.heading.package);
        }
    }
}

/// The names, as in "kettle-core 1.9.1", that are of another package than most releases are.
///
/// A name counts if a heading lists it after another, or if its release stands among the main
/// package's and goes against their order. So a project that was renamed stays one package.
fn other_names(starts: &[Start]) -> FxHashSet<String> {
    let name = |start: &Start| start.heading.name.to_lowercase();
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    starts.iter().for_each(|start| *uses.entry(name(start)).or_default() += 1);
    let named = uses.iter().filter(|(name, _)| !name.is_empty());
    let Some((commonest, &count)) =
        named.max_by_key(|(name, uses)| (**uses, std::cmp::Reverse((name.len(), *name))))
    else {
        return FxHashSet::default();
    };
    // The project is `kettle` even if `kettle-core` has more releases.
    let stem = commonest.split_once('-').map(|(stem, _)| stem).filter(|it| uses.contains_key(*it));
    let has_more_unnamed = uses.get("").is_some_and(|&unnamed| unnamed > count);
    let main = stem.unwrap_or(if has_more_unnamed { "" } else { commonest });
    let is_main = |start: &Start| start.heading.name.is_empty() || name(start) == main;

    let listed = starts.iter().flat_map(|start| &start.heading.others);
    let mut names: FxHashSet<String> = listed.map(|(name, _)| name.to_lowercase()).collect();
    let mains: Vec<&Start> =
        starts.iter().filter(|s| is_main(s) && s.version().is_some()).collect();
    let mut names_of: FxHashMap<_, FxHashSet<String>> = FxHashMap::default();
    for start in starts {
        names_of.entry(start.version()).or_default().insert(name(start));
    }
    for start in starts.iter().filter(|start| !is_main(start)) {
        let after = mains.partition_point(|main| main.at < start.at);
        let Some([above, below]) = after.checked_sub(1).and_then(|at| mains.get(at..=after)) else {
            // Below the last, a heading with another name is of a part if it is deeper, or has a
            // version that another name has too.
            let is_part = after > 0
                && mains[after - 1].level < start.level
                && start.heading.name.contains(['_', '-']);
            let is_repeat =
                after > 0 && start.version().is_some() && names_of[&start.version()].len() > 1;
            names.extend((is_part || is_repeat).then(|| name(start)));
            continue;
        };
        let version = start.version();
        let is_in_order = (above.version() > version) == (version > below.version());
        let extends_main = !main.is_empty() && name(start).starts_with(&format!("{main}-"));
        if !is_in_order || extends_main {
            names.insert(name(start));
        }
    }
    // "Security release 1.9.5" is a backport, but "Kettle Android app" is not "Kettle server".
    let first_word = |name: &str| name.split(' ').next().map(str::to_owned);
    names.retain(|name| {
        uses.contains_key(name)
            && !["", main, "minor", "major"].contains(&name.as_str())
            && (!name.contains(' ') || uses[name] > 1 && first_word(name) == first_word(main))
            && kinds::of_phrase(name).is_none()
    });
    names
}
