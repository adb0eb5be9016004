//! Says so where git has tagged several releases since the last one that the site has.

use std::{cmp::Reverse, collections::BTreeMap};

use rustc_hash::FxHashSet;

use super::{
    Candidate,
    known::{Known, Packages},
    tags::Tags,
};
use crate::{
    content::{Inputs, Tag, names::BuildNotes},
    diagnostic::{Code, Diagnostic},
    version::Version,
};

/// Fewer are more likely patches that the changelog leaves out on purpose.
const FEWEST: usize = 5;
const REMEDY: &str = "if another file has them, list it under `changelogs` in site.toml; if \
    GitHub's or GitLab's releases page does, save that as releases.json";

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs, packages: &Packages, tags: &Tags) {
    // Whoever names the files has chosen the releases.
    if candidates.iter().any(|one| one.is_given() || names_missing_releases(one)) {
        return;
    }
    let mut by_prefix: BTreeMap<&str, Vec<&Tag>> = BTreeMap::new();
    for tag in tags.all.iter().filter(|tag| tag.version.is_plain()) {
        by_prefix.entry(&tag.prefix).or_default().push(tag);
    }
    let is_root = |one: &&mut Candidate| {
        one.is_changelog() && (one.package.is_empty() || packages.all().count() == 1)
    };
    let main =
        candidates.iter_mut().filter(is_root).max_by_key(|one| one.versions().max().cloned());
    let Some(main) = main else { return warn_of_untold(candidates, packages, tags) };
    let Some(known) = packages.get(&main.package) else { return };
    if BuildNotes::of(&main.source.site_path).is_some() {
        let tagged = by_prefix.values().map(Vec::len).max().unwrap_or_default();
        return warn_of_few_builds(candidates, known.newest_first().count(), tagged);
    }
    let fit =
        |tags: &&Vec<&Tag>| tags.iter().filter(|tag| known.find(&tag.version).is_some()).count();
    let fitting = by_prefix.values().rev().max_by_key(fit).filter(|tags| fit(tags) > 0);
    let own = fitting.or(by_prefix.get(""));
    let mut later = own.map_or(Vec::new(), |own| later(own, main, known, packages));
    // `1.2` and `v1.2` are one release.
    later.sort_by_key(|tag| &tag.version);
    later.dedup_by_key(|tag| &tag.version);
    if let Some(newest) =
        later.iter().max_by_key(|tag| &tag.version).filter(|_| later.len() >= FEWEST)
    {
        let message = format!(
            "{} releases are tagged after the last one here, up to {}, and the site lacks them",
            later.len(),
            newest.name
        );
        let line = main.releases().first().map_or(1, |release| release.line);
        let remedy = inputs.blog_of_releases().map_or(REMEDY.into(), |(folder, posts)| {
            format!("{posts} posts in \"{folder}\" announce tagged releases; {REMEDY}")
        });
        main.warn(line, Diagnostic::new(Code::MissingReleases, message, remedy));
        return;
    }
    let mut shipped = known.newest_first().filter(|told| !told.release.draft).peekable();
    let is_undated = shipped.peek().is_some() && shipped.all(|told| told.release.date.is_none());
    if fitting.is_none() && is_undated || own.is_none() && !main.package.is_empty() {
        warn_of_untold(candidates, packages, tags);
    }
}

/// Whether a warning already points at releases that the site lacks, with a better remedy.
fn names_missing_releases(candidate: &Candidate) -> bool {
    candidate.warnings.iter().any(|warning| warning.code != Code::ForeignChangelog)
}

/// Those of a package's `own` tags that come after all its releases.
fn later<'t>(
    own: &[&'t Tag],
    main: &Candidate,
    known: &Known,
    packages: &Packages,
) -> Vec<&'t Tag> {
    let shipped = main.releases().iter().filter(|release| !release.draft);
    let shipped = shipped.filter_map(|release| release.version.as_ref()).max();
    let shipped = shipped.or(main.versions().max());
    // "Lid 1.2 for Kitchen 6.0" may be tagged as the second.
    let titled: FxHashSet<_> = main.releases().iter().flat_map(|it| it.title.split(' ')).collect();
    let is_told =
        |version: &Version| known.find(version).is_some() || titled.contains(version.as_str());
    // Where the releases are only days, a tag is later if its day is.
    let has_only_days = main.versions().next().is_some() && !known.has_versions();
    let last_day = match has_only_days {
        true => known.newest_first().find_map(|told| told.release.date),
        false => own.iter().filter(|tag| is_told(&tag.version)).map(|tag| tag.day).max(),
    };
    let is_later = |Tag { version, day, .. }: &Tag| {
        // Beside versions with dots, `v740` is 7.4.0 and `v2` the newest 2.x.
        let is_alike =
            shipped.is_none_or(|it| it.numbers().len() == 1) || version.numbers().len() > 1;
        (has_only_days || Some(version) > shipped && is_alike)
            && last_day.is_none_or(|last| *day > last)
            && !packages.has_numbers_of(version)
    };
    own.iter().copied().filter(|tag| is_later(tag)).collect()
}

/// Where no changelog is known to go with the tags, and none has any of the last.
fn warn_of_untold(candidates: &mut [Candidate], packages: &Packages, tags: &Tags) {
    let mut newest_first: Vec<_> = tags.all.iter().filter(|tag| tag.version.is_plain()).collect();
    newest_first.sort_by_key(|tag| Reverse((tag.day, &tag.version)));
    let Some(last) = newest_first.get(..FEWEST) else { return };
    // A project may have taken up a changelog after it gave up tags.
    let oldest = packages.get("").and_then(Known::oldest);
    let is_told = |Tag { version, .. }: &&Tag| {
        packages.has_numbers_of(version)
            || oldest.is_some_and(|oldest| oldest.same_series(version) && oldest > version)
    };
    let mut releases = packages.all().flat_map(Known::newest_first);
    if !last.iter().any(is_told) && releases.all(|told| told.release.date <= Some(last[0].day)) {
        let message = format!(
            "neither this changelog nor another has the last {FEWEST} releases that are tagged, up to {}",
            last[0].name
        );
        warn_in_first(candidates, message);
    }
}

/// The numbers of builds say nothing of tags, but their count does.
fn warn_of_few_builds(candidates: &mut [Candidate], builds: usize, tagged: usize) {
    if tagged >= FEWEST + 2 * builds {
        warn_in_first(
            candidates,
            format!("{tagged} releases are tagged, but fastlane has notes for only {builds}"),
        );
    }
}

fn warn_in_first(candidates: &mut [Candidate], message: String) {
    if let Some(first) = candidates.iter_mut().find(|one| one.is_changelog()) {
        first.warn(1, Diagnostic::new(Code::MissingReleases, message, REMEDY));
    }
}
