//! What becomes of a release that another file has told of already.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Candidate, Purpose,
    known::{Known, Packages, Told},
};
use crate::{
    content::names,
    model::{Block, Html, Join, Note, Prose, Release, Section},
    version::Version,
};

/// Takes a file as a changelog of its package, without the releases that it only repeats. If it
/// `follows`, what more it says of a known release comes after that release's own text; otherwise
/// a version that two files have is a mistake, which `check` reports.
pub fn take(candidate: &mut Candidate, packages: &mut Packages, follows: bool, reason: &str) {
    let known = packages.get(&candidate.package);
    let is_overview = candidate.name.is_overview
        && candidate.releases().len() == 1
        && !candidate.versions().any(Version::is_patch);
    let first_told = |release: &Release| {
        let of_series = || {
            let is_major = |it: &Version| it.numbers().len() == 1 && release.date.is_none();
            let series =
                release.version.as_ref().filter(|it| is_overview || follows && is_major(it));
            known?.first_of_series(series?)
        };
        earlier(known?, release).or_else(of_series)
    };
    let Some(repeated) = candidate.releases().iter().find_map(|release| first_told(release)) else {
        candidate.take_as(Purpose::Changelog, reason);
        return packages.add(candidate);
    };
    let other = repeated.source.site_path.clone();
    // A copy that is made for a website has its links written out, but as many notes throughout.
    let shared =
        candidate.releases().iter().filter_map(|release| Some((release, first_told(release)?)));
    let (same, different): (Vec<_>, Vec<_>) =
        shared.partition(|(release, told)| release.notes.len() == told.release.notes.len());
    let is_copy = candidate.is_in_docs()
        && !candidate.is_given()
        && same.len() >= 3
        && same.len() > different.len() * 2;
    let releases = candidate.releases().iter().filter_map(|release| match first_told(release) {
        Some(told)
            if is_copy && !says_far_more(release, &told.release)
                || adds_nothing(release, &told.release)
                || only_points_to(release, told) =>
        {
            None
        }
        // One without notes only points to the other.
        Some(told) if follows || release.notes.is_empty() || told.release.notes.is_empty() => {
            Some(Arc::new(following(release, &told.release)))
        }
        _ => Some(release.clone()),
    });
    let releases: Vec<_> = releases.collect();
    if releases.is_empty() {
        return candidate.leave_out(format!("{other} says all that it does"));
    }
    let only_follows = releases.iter().all(|release| release.join == Join::Appends);
    candidate.revise(|changelog| changelog.releases = releases);
    let reason =
        if only_follows { format!("it says more of what {other} has") } else { reason.into() };
    candidate.take_as(Purpose::Changelog, reason);
    packages.add(candidate);
}

fn earlier<'k>(known: &'k Known, release: &Release) -> Option<&'k Told> {
    let told = release.version.as_ref().map_or(known.draft.as_ref(), |version| known.find(version));
    told.filter(|told| release.join != Join::Annotates && told.release.package == release.package)
}

fn says_far_more(release: &Release, other: &Release) -> bool {
    other.notes.is_empty() || release.notes.len() > other.notes.len() * 2
}

/// Whether a release says no more than "See 1.2.0.md".
fn only_points_to(release: &Release, told: &Told) -> bool {
    let [note] = &release.notes[..] else { return false };
    note.text.contains(names::last(&told.source.path))
        && note.text.split(' ').count() <= 5
        && release.sections.iter().flat_map(Section::prose).next().is_none()
}

/// Whether all the notes and prose of a release are in another.
pub fn adds_nothing(release: &Release, other: &Release) -> bool {
    fn prose(release: &Release) -> impl Iterator<Item = &str> {
        release.sections.iter().flat_map(Section::prose).map(|prose| prose.text.as_str())
    }
    let notes: FxHashSet<u64> = other.notes.iter().map(|note| note.words).collect();
    let texts: FxHashSet<&str> = prose(other).collect();
    // One copy of a note is often corrected later, so the same PR in hardly more words is the same.
    let mut lengths: FxHashMap<u32, usize> = FxHashMap::default();
    for note in &other.notes {
        for &pr in &note.prs {
            *lengths.entry(pr).or_default() += note.text.len();
        }
    }
    let is_reworded = |note: &Note| {
        note.prs
            .first()
            .and_then(|pr| lengths.get(pr))
            .is_some_and(|length| note.text.len() * 2 <= length * 3)
    };
    release.notes.iter().all(|note| notes.contains(&note.words) || is_reworded(note))
        && prose(release).all(|text| texts.contains(text))
}

/// A second account of a release. Its notes become prose, so that no change is counted twice,
/// unless the first has at most one note, which is often only "See the release notes".
fn following(release: &Release, first: &Release) -> Release {
    let mut release =
        Release { version: first.version.clone(), join: Join::Appends, ..release.clone() };
    if release.version.is_some() && first.notes.len() > 1 {
        let notes = std::mem::take(&mut release.notes);
        for block in release.sections.iter_mut().flat_map(|section| &mut section.blocks) {
            if let Block::Notes(run) = block {
                *block = Block::Prose(as_list(&notes[run.clone()]));
            }
        }
        release.advisories.retain(|advisory| !advisory.sections.is_empty());
        release.dependencies.clear();
    }
    release
}

fn as_list(notes: &[Note]) -> Prose {
    let mut prose = Prose { line: notes.first().map_or(0, |note| note.line), ..Prose::default() };
    prose.html.markup += "<ul>";
    for note in notes {
        prose.html.markup += "<li>";
        append(&mut prose.html, &note.html);
        prose.html.markup += " ";
        append(&mut prose.html, &note.credit);
        prose.html.markup += "</li>";
        prose.text.extend([&note.text, "\n"]);
        prose.markdown.extend(["- ", &note.markdown.replace('\n', "\n  "), "\n"]);
    }
    prose.html.markup += "</ul>";
    prose.markdown.pop();
    prose.text.pop();
    prose
}

fn append(html: &mut Html, more: &Html) {
    let start = html.markup.len();
    html.marks.extend(more.marks.iter().map(|(offset, mark)| (start + offset, mark.clone())));
    html.markup += &more.markup;
}
