//! Generated projects, which know what is in the code of each of their releases. The changelog is
//! all that the history gets to see.

use std::collections::BTreeSet;

use jiff::{ToSpan, civil::date};
use proptest::prelude::*;

use super::{History, NoteId, read_with, upgrade};

type Changes = BTreeSet<usize>;

#[derive(Clone, Debug)]
struct Project {
    branches: bool,
    finals_repeat: bool,
    evidence: Evidence,
    has_dates: bool,
    has_prs: bool,
    ends_in_draft: bool,
    has_unreleased: bool,
    series: Vec<Series>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Evidence {
    SinceLines,
    CompareLinks,
    SiteToml,
}

#[derive(Clone, Debug)]
struct Series {
    prereleases: usize,
    /// For each patch, whether it takes a change from the next series if it can.
    patches: Vec<bool>,
    /// How many of the patches came out before the next series.
    early_patches: usize,
}

#[derive(Clone, Default)]
struct Release {
    name: String,
    /// `None` for a draft.
    day: Option<usize>,
    code: Changes,
    since: String,
    /// Each change it lists, with its PR.
    notes: Vec<(usize, usize)>,
}

fn project() -> impl Strategy<Value = Project> {
    let series = (0..3usize, prop::collection::vec(any::<bool>(), 0..4), 0..4usize).prop_map(
        |(prereleases, patches, early_patches)| Series { prereleases, patches, early_patches },
    );
    let evidence = [Evidence::SinceLines, Evidence::CompareLinks, Evidence::SiteToml];
    let parts = (
        any::<[bool; 6]>(),
        prop::sample::select(evidence.to_vec()),
        prop::collection::vec(series, 1..5),
    );
    parts.prop_map(|(habits, evidence, series)| {
        let [branches, finals_repeat, has_dates, has_prs, ends_in_draft, has_unreleased] = habits;
        // A final that starts from its own pre-release does not show where its series began.
        let evidence = if branches && !finals_repeat { Evidence::SiteToml } else { evidence };
        Project {
            branches,
            finals_repeat,
            evidence,
            has_dates,
            has_prs,
            ends_in_draft,
            has_unreleased,
            series,
        }
    })
}

impl Release {
    /// The release that adds some changes to this one's code, with notes that start from `since`.
    fn followed(&self, name: String, day: Option<usize>, added: &[usize], since: &Release) -> Self {
        let code: Changes = self.code.iter().chain(added).copied().collect();
        // What follows a release's own change is a backport, which has a PR of its own.
        let pr = |change: usize| if change > added[0] + 50 { change + 5000 } else { change };
        let notes = code.difference(&since.code).map(|&change| (change, pr(change))).collect();
        Self { name, day, code, since: since.name.clone(), notes }
    }
}

impl Project {
    /// Oldest version first. Each series has 100 days, and as many numbers for its changes.
    fn releases(&self) -> Vec<Release> {
        let (mut releases, mut base) = (Vec::new(), Release::default());
        for (minor, series) in self.series.iter().enumerate() {
            let (start, is_last) = (100 * (minor + 1), minor + 1 == self.series.len());
            let mut tip = base.clone();
            for number in 1..=series.prereleases {
                let day = start + number;
                tip = tip.followed(format!("1.{minor}.0-rc.{number}"), Some(day), &[day], &tip);
                releases.push(tip.clone());
            }
            let day = Some(start + 10).filter(|_| !(is_last && self.ends_in_draft));
            let since = if self.finals_repeat { &base } else { &tip };
            tip = tip.followed(format!("1.{minor}.0"), day, &[start + 9, start + 10], since);
            releases.push(tip.clone());
            base = tip.clone();

            for (at, &takes_backport) in series.patches.iter().enumerate().filter(|_| day.is_some())
            {
                // Without dates, or before a draft, nothing tells a late patch from an early one.
                let next_is_dated =
                    self.has_dates && !(self.ends_in_draft && minor + 2 == self.series.len());
                let is_late = next_is_dated && !is_last && at >= series.early_patches;
                let is_merged = !self.branches && !is_late;
                let mut added = vec![start + 20 + at];
                added.extend(
                    (takes_backport && !is_merged && !is_last)
                        .then_some(start + [101, 109, 110][at]),
                );
                let day = start + 20 + at + if is_late { 100 } else { 0 };
                tip = tip.followed(format!("1.{minor}.{}", at + 1), Some(day), &added, &tip);
                releases.push(tip.clone());
                if is_merged {
                    base = tip.clone();
                }
            }
        }
        let last = releases.last().filter(|_| self.has_unreleased);
        releases.extend(last.map(|last| last.followed("Unreleased".into(), None, &[1], last)));
        releases
    }

    fn section(&self, release: &Release) -> String {
        let Release { name, since, .. } = release;
        let shows = |evidence| self.evidence == evidence && !since.is_empty();
        let mut text = match shows(Evidence::CompareLinks) {
            true => format!("## [{name}](https://example.org/o/r/compare/v{since}...v{name})"),
            false => format!("## {name}"),
        };
        match release.day {
            Some(day) if self.has_dates => {
                text += &format!(" - {}", date(2020, 1, 1) + (day as i64).days())
            }
            None if name != "Unreleased" => text += " - TBD",
            _ => {}
        }
        if shows(Evidence::SinceLines) {
            text += &format!("\n\n### Changelog since v{since}");
        }
        text += "\n\n";
        for (change, pr) in &release.notes {
            let trailer = if self.has_prs { format!(" (#{pr}, @ana)") } else { String::new() };
            text += &format!("- Make the widget handle case {change}{trailer}\n");
        }
        text + "\n"
    }

    fn history(&self, releases: &[Release]) -> History {
        let changelog: String = releases.iter().rev().map(|one| self.section(one)).collect();
        let Self { branches, finals_repeat, .. } = self;
        let site_toml =
            format!("[history]\nbranches = {branches}\nfinals_repeat = {finals_repeat}");
        // One line of history needs no word of it.
        let is_told = self.evidence == Evidence::SiteToml && (*branches || *finals_repeat);
        read_with(&changelog, if is_told { &site_toml } else { "" })
    }
}

/// The generator's names for the changes of some notes, in order and with any repeats.
fn changes(history: &History, notes: impl IntoIterator<Item = NoteId>) -> Vec<usize> {
    let number = |id| history.note(id).text.rsplit(' ').next().unwrap().parse().unwrap();
    let mut changes: Vec<usize> = notes.into_iter().map(number).collect();
    changes.sort_unstable();
    changes
}

fn only_in(release: &Release, other: &Release) -> Vec<usize> {
    release.code.difference(&other.code).copied().collect()
}

fn pairs(releases: &[Release]) -> impl Iterator<Item = (&Release, &Release)> {
    releases.iter().flat_map(move |from| releases.iter().map(move |to| (from, to)))
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn nothing_is_reported_twice(project in project()) {
        let releases = project.releases();
        let history = project.history(&releases);
        for (from, to) in pairs(&releases) {
            let plan = upgrade(&history, &from.name, &to.name);
            let missing = plan.missing.iter().map(|missing| missing.note);
            let all = changes(&history, plan.notes.into_iter().chain(plan.already_have).chain(missing));
            prop_assert!(all.is_sorted_by(|a, b| a < b), "{} to {}: {:?}", from.name, to.name, all);
        }
    }

    #[test]
    fn the_notes_are_exactly_what_is_new_and_the_missing_what_is_lost(project in project()) {
        let releases = project.releases();
        let history = project.history(&releases);
        for (from, to) in pairs(&releases) {
            let plan = upgrade(&history, &from.name, &to.name);
            let missing = changes(&history, plan.missing.iter().map(|missing| missing.note));
            prop_assert_eq!(changes(&history, plan.notes), only_in(to, from), "{} to {}", from.name, to.name);
            prop_assert_eq!(missing, only_in(from, to), "{} to {}", from.name, to.name);
        }
    }

    #[test]
    fn an_upgrade_to_the_same_release_is_empty(project in project()) {
        let releases = project.releases();
        let history = project.history(&releases);
        for Release { name, .. } in &releases {
            let plan = upgrade(&history, name, name);
            let lengths = [plan.path.len(), plan.notes.len(), plan.already_have.len(), plan.missing.len()];
            prop_assert_eq!(lengths, [0; 4], "{}", name);
        }
    }
}
