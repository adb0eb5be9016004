//! Says so where git has tagged several releases since the last one that the site has.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Candidate, Purpose, known::Packages, tags::Tags};
use crate::{
    content::{Tag, names::BuildNotes},
    diagnostic::{Code, Diagnostic},
    version::Version,
};

/// Fewer are more likely patches that the changelog leaves out on purpose.
const FEWEST: usize = 5;
const REMEDY: &str = "if another file has them, list it under `changelogs` in site.toml; if \
    GitHub's or GitLab's releases page does, save that as releases.json";

pub fn rule(candidates: &mut [Candidate], packages: &Packages, tags: &Tags) {
    let is_root = |one: &Candidate| {
        one.purpose == Some(Purpose::Changelog)
            && (one.package.is_empty() || packages.all().count() == 1)
    };
    // Whoever names the files has chosen the releases.
    if candidates.iter().any(|one| one.is_given() || one.warning.is_some()) {
        return;
    }
    let mut by_prefix: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for tag in tags.all.iter().filter(|tag| tag.version.is_plain()) {
        by_prefix.entry(&*tag.prefix).or_default().push((tag.version.clone(), tag.day, &tag.name));
    }
    let Some(main) =
        candidates.iter().filter(|one| is_root(one)).max_by_key(|one| one.versions().max())
    else {
        return warn_of_untold(candidates, packages, tags);
    };
    let Some(known) = packages.get(&main.package) else { return };
    if BuildNotes::of(&main.source.site_path).is_some() {
        let tagged = by_prefix.values().map(Vec::len).max().unwrap_or_default();
        return warn_of_few_builds(candidates, known.newest_first().count(), tagged);
    }
    let is_known = |version: &Version| known.find(version).is_some();
    let fit = |tags: &&Vec<(Version, _, _)>| tags.iter().filter(|tag| is_known(&tag.0)).count();
    let best = by_prefix.values().rev().max_by_key(fit).filter(|tags| fit(tags) > 0);
    let Some(tags) = best.or(by_prefix.get("")) else {
        if !main.package.is_empty() {
            warn_of_untold(candidates, packages, tags);
        }
        return;
    };
    let last = tags.iter().filter(|tag| is_known(&tag.0)).map(|(_, date, _)| date).max();
    let shipped = main.releases().iter().filter(|release| !release.draft);
    let shipped = shipped.filter_map(|release| release.version.as_ref()).max();
    let shipped = shipped.or(main.versions().max());
    // Where the releases are only days, a tag is later if its day is.
    let has_only_days = main.versions().next().is_some() && !known.has_versions();
    let last_day = known.newest_first().find_map(|told| told.release.date);
    let last = if has_only_days { last_day.as_ref() } else { last };
    let is_later = |(version, date, _): &&(Version, _, _)| {
        // Beside versions with dots, `v740` is 7.4.0 and `v2` the newest 2.x.
        let is_alike =
            shipped.is_none_or(|it| it.numbers().len() == 1) || version.numbers().len() > 1;
        (has_only_days || Some(version) > shipped && is_alike)
            && last.is_none_or(|last| date > last)
            && packages.all().all(|known| !known.has_numbers_of(version))
    };
    let later: Vec<_> = tags.iter().filter(is_later).collect();
    let Some((.., newest)) = later.iter().max().filter(|_| later.len() >= FEWEST) else {
        return;
    };
    let message = format!(
        "{} releases are tagged after the last one here, up to {newest}, and the site lacks them",
        later.len()
    );
    let line = main.releases().first().map_or(1, |release| release.line);
    let source = main.source.clone();
    let warning =
        Diagnostic::new(Code::MissingReleases, message, REMEDY).in_file(&source.shown_path);
    if let Some(main) = candidates.iter_mut().find(|one| one.source.site_path == source.site_path) {
        main.warning = Some(warning.at_line(line));
    }
}

/// Where only packages have changelogs, and none of them has any of the last tags.
fn warn_of_untold(candidates: &mut [Candidate], packages: &Packages, tags: &Tags) {
    let mut newest_first: Vec<_> = tags.all.iter().filter(|tag| tag.version.is_plain()).collect();
    newest_first.sort_by_key(|tag| Reverse((tag.day, &tag.version)));
    let Some(last) = newest_first.get(..FEWEST) else { return };
    let is_told = |tag: &&Tag| packages.all().any(|known| known.has_numbers_of(&tag.version));
    if !last.iter().any(is_told) {
        let message = format!(
            "only packages such as this have changelogs, and none has the last {FEWEST} releases that are tagged, up to {}",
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
    if let Some(first) = candidates.iter_mut().find(|one| one.purpose == Some(Purpose::Changelog)) {
        let warning = Diagnostic::new(Code::MissingReleases, message, REMEDY);
        first.warning = Some(warning.in_file(&first.source.shown_path).at_line(1));
    }
}
