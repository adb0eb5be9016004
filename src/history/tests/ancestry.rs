//! Which releases an upgrade covers.

use super::{History, read, read_with, upgrade};

/// A changelog of these headings. `heading < version` adds a "Changelog since" line.
fn changelog(releases: &[&str]) -> String {
    let section = |release: &&str| match release.split_once(" < ") {
        Some((heading, since)) => {
            format!("## {heading}\n\n### Changelog since v{since}\n\n- Something\n\n")
        }
        None => format!("## {release}\n\n- Something\n\n"),
    };
    releases.iter().map(section).collect()
}

fn covered(history: &History, from: &str, to: &str) -> String {
    let path = upgrade(history, from, to).path;
    path.iter().map(|&id| history.releases[id].name()).collect::<Vec<_>>().join(" ")
}

const PLAIN: [&str; 4] = ["1.3.0", "1.3.0-rc.1", "1.2.1", "1.2.0"];
const BRANCHING: [&str; 4] = ["1.3.0 < 1.2.0", "1.3.0-rc.1 < 1.2.0", "1.2.1 < 1.2.0", "1.2.0"];

#[test]
fn without_evidence_history_is_one_line() {
    let history = read(&changelog(&PLAIN));
    assert_eq!(covered(&history, "1.2.0", "1.3.0"), "1.2.1 1.3.0-rc.1 1.3.0");
    assert_eq!(covered(&history, "1.3.0", "1.2.0"), "");
}

#[test]
fn since_lines_show_branches_and_repeated_prereleases() {
    let history = read(&changelog(&BRANCHING));
    assert_eq!(covered(&history, "1.2.0", "1.3.0"), "1.3.0");
    assert_eq!(covered(&history, "1.2.1", "1.3.0-rc.1"), "1.3.0-rc.1");
    assert_eq!(covered(&history, "1.3.0", "1.2.1"), "1.2.1");
}

#[test]
fn since_lines_can_show_one_line_too() {
    let releases = ["1.3.0 < 1.3.0-rc.1", "1.3.0-rc.1", "1.2.0 < 1.1.1", "1.1.1", "1.1.0"];
    let history = read(&changelog(&releases));
    assert_eq!(covered(&history, "1.1.0", "1.3.0"), "1.1.1 1.2.0 1.3.0-rc.1 1.3.0");
}

#[test]
fn compare_links_count_as_since_lines() {
    let link = "[1.3.0]: https://example.org/o/r/compare/v1.2.0...v1.3.0\n";
    let history = read(&(changelog(&["[1.3.0]", "1.3.0-rc.1", "1.2.1", "1.2.0"]) + link));
    assert_eq!(covered(&history, "1.2.0", "1.3.0"), "1.3.0");
}

#[test]
fn a_missing_or_odd_since_line_follows_the_pattern() {
    let releases =
        "1.4.0 < 1.3.0, 1.3.1, 1.3.0 < 1.2.0, 1.2.1, 1.2.0 < 1.1.1, 1.1.1, 1.1.0, 1.0.1, 1.0.0";
    let history = read(&changelog(&releases.split(", ").collect::<Vec<_>>()));
    assert_eq!(covered(&history, "1.0.0", "1.4.0"), "1.1.0 1.2.0 1.3.0 1.4.0");
}

#[test]
fn a_patch_dated_after_the_next_series_is_in_no_later_one() {
    let history = read(&changelog(&[
        "1.4.0 - 2024-09-01",
        "1.3.0 - 2024-03-01",
        "1.2.3",
        "1.2.2 - 2024-04-01",
        "1.2.1 - 2024-02-01",
        "1.2.0 - 2024-01-01",
    ]));
    assert_eq!(covered(&history, "1.2.0", "1.4.0"), "1.2.1 1.3.0 1.4.0");
    assert_eq!(covered(&history, "1.2.0", "1.2.3"), "1.2.1 1.2.2 1.2.3");
}

#[test]
fn a_final_has_the_patches_that_came_out_during_its_prereleases() {
    let history = read(&changelog(&[
        "1.3.0 - 2024-04-01",
        "1.3.0-rc.1 - 2024-02-01",
        "1.2.1 - 2024-03-01",
        "1.2.0 - 2024-01-01",
    ]));
    assert_eq!(covered(&history, "1.2.0", "1.3.0-rc.1"), "1.3.0-rc.1");
    assert_eq!(covered(&history, "1.3.0-rc.1", "1.3.0"), "1.2.1 1.3.0");
}

#[test]
fn a_backport_is_no_evidence_of_branches() {
    let releases = ["1.3.0 - 2024-03-01 < 1.2.0", "1.2.1 - 2024-04-01", "1.2.0", "1.1.1", "1.1.0"];
    let history = read(&changelog(&releases));
    assert_eq!(covered(&history, "1.1.0", "1.3.0"), "1.1.1 1.2.0 1.3.0");
}

#[test]
fn site_toml_overrules_the_changelog() {
    for (releases, setting, expected) in [
        (PLAIN, "branches = true", "1.3.0-rc.1 1.3.0"),
        (PLAIN, "finals_repeat = true", "1.2.1 1.3.0"),
        (BRANCHING, "branches = false", "1.2.1 1.3.0"),
        (BRANCHING, "finals_repeat = false", "1.3.0-rc.1 1.3.0"),
    ] {
        let history = read_with(&changelog(&releases), &format!("[history]\n{setting}"));
        assert_eq!(covered(&history, "1.2.0", "1.3.0"), expected, "{setting}");
    }
}

#[test]
fn a_series_that_starts_with_a_patch_is_on_the_trunk() {
    let releases = changelog(&["1.3.0", "1.2.2", "1.2.1", "1.1.0"]);
    let history = read_with(&releases, "history.branches = true");
    assert_eq!(covered(&history, "1.1.0", "1.3.0"), "1.2.1 1.3.0");
}

#[test]
fn a_draft_is_covered_only_on_the_way_to_a_draft() {
    let releases = ["Unreleased", "1.5.0 - TBD", "1.4.0 - TBD", "1.3.0", "1.2.1 - TBD", "1.2.0"];
    let history = read(&changelog(&releases));
    assert_eq!(covered(&history, "1.2.0", "1.3.0"), "1.3.0");
    assert_eq!(covered(&history, "1.2.0", "1.2.1"), "1.2.1");
    assert_eq!(covered(&history, "1.3.0", "unreleased"), "1.4.0 1.5.0 unreleased");
}

#[test]
fn unreleased_changes_follow_the_last_patch_even_where_history_branches() {
    let releases = changelog(&["Unreleased", "1.2.1", "1.2.0"]);
    let history = read_with(&releases, "history.branches = true");
    assert_eq!(covered(&history, "1.2.0", "unreleased"), "1.2.1 unreleased");
}

#[test]
fn both_sections_of_a_repeated_version_are_covered() {
    let history = read(&changelog(&["1.3.0", "1.2.0", "1.2.0", "1.1.0"]));
    assert_eq!(covered(&history, "1.1.0", "1.2.0"), "1.2.0 1.2.0");
    assert_eq!(covered(&history, "1.2.0", "1.3.0"), "1.3.0");
}
