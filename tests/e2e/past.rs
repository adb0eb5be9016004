//! What git's history says of the files in a repository.

use crate::finding::{column, tagged};
use crate::support::Project;

fn releases(major: u32, count: u32) -> String {
    (0..count).rev().map(|minor| format!("## {major}.{minor}.0\n\n- Step {minor}.\n\n")).collect()
}

fn commit(project: &Project) {
    project.git(&["add", "."]);
    project.git(&["commit", "--allow-empty", "-m", "Work"]);
}

fn with_long_history(files: &[(&str, &str)]) -> Project {
    let project = tagged(files, &[]);
    (0..30).for_each(|_| commit(&project));
    project
}

fn packages(project: &Project) -> Vec<String> {
    let mut packages = column(project, "export", "package");
    packages.dedup();
    packages.into_iter().skip(1).collect()
}

#[test]
fn releases_that_came_into_git_in_bulk_are_another_projects() {
    let project = with_long_history(&[
        ("CHANGELOG.md", &releases(1, 2)),
        ("steam/CHANGELOG.md", &releases(7, 12)),
        ("steam/package.json", "{}"),
        ("steam/doc/NEWS.md", &releases(6, 1)),
        ("old/package.json", "{}"),
    ]);
    for count in [4, 8, 12] {
        project.write("old/CHANGELOG.md", releases(3, count));
        commit(&project);
    }
    project.git(&["mv", "old", "lid"]);
    commit(&project);
    assert_eq!(packages(&project), ["lid"]);
    project.run(&["check"]).says("steam/CHANGELOG.md:1: warning[passed-over]");

    // The last commits alone show nothing.
    project.git(&["clone", "--depth=30", "--no-local", ".", "part"]);
    let of_part = project.run(&["export", "part"]).stdout;
    assert!(of_part.contains("steam/CHANGELOG.md"));
}

#[test]
fn a_build_has_the_day_of_the_first_tag_with_its_notes() {
    let project = with_long_history(&[]);
    let notes = |build: u32| {
        project
            .write(&format!("fastlane/metadata/android/en-US/changelogs/{build}.txt"), "- A lid.");
        commit(&project);
    };
    notes(8);
    notes(9);
    project.git(&["tag", "v0.5.0"]);
    notes(10);
    commit(&project);
    project.git(&["tag", "v0.6.0"]);
    notes(11);
    assert_eq!(column(&project, "export", "date"), ["null", "2024-06-07", "2024-06-07", "null"]);
}

#[test]
fn a_heading_that_has_waited_for_its_tag_through_ten_commits_is_a_draft() {
    let project = with_long_history(&[("CHANGELOG.md", &releases(1, 3))]);
    ["v1.0.0", "v1.1.0", "v1.2.0"].iter().for_each(|tag| project.git(&["tag", tag]));
    project.write("CHANGELOG.md", releases(1, 4));
    project.run(&["check"]).says("warning[missing-date]: 1.3.0");
    (0..10).for_each(|_| commit(&project));
    project.run(&["check"]).says("warning[missing-date]: 1.3.0");
    commit(&project);
    assert!(project.run(&["export"]).stdout.contains("\"draft\": true"));
    assert!(!project.run(&["check"]).stderr.contains("missing-date"));
    project.write("package.json", "{\n  \"version\": \"1.3.2\"\n}");
    assert!(!project.run(&["export"]).stdout.contains("\"draft\": true"));
    project.run(&["check"]).says("0 warnings");
}

#[test]
fn an_undated_release_has_shipped_once_the_manifest_is_past_it() {
    let dated = (0..3).rev().map(|minor| format!("# 1.{minor}.0 (2024-06-07)\n\n- A.\n\n"));
    let news = "# 1.3.0\n\n- B.\n\n".to_owned() + &String::from_iter(dated);
    let project = tagged(&[("NEWS.md", &news)], &["v1.0.0", "v1.1.0", "v1.2.0"]);
    assert_eq!(project.json(&["export"])["releases"][0]["draft"], true);
    project.write("DESCRIPTION", "Package: kettle\nVersion: 1.3.0.9000\n");
    assert_eq!(project.json(&["export"])["releases"][0]["draft"], false);
}

#[test]
fn a_month_with_a_dot_takes_only_a_tag_of_that_month() {
    let text = "## 0.2.0-incubating (2024.04)\n\n- B.\n\n## 0.1.0-incubating (2024.01)\n\n- A.\n";
    let tags = [("v0.1.0-incubating", "2024-01-09"), ("v0.2.0-incubating", "2024-03-05")];
    let project = tagged_on(text, &tags);
    assert_eq!(column(&project, "export", "date"), ["null", "2024-01-09"]);
    assert_eq!(project.json(&["export"])["releases"][0]["prerelease"], false);
}

#[test]
fn a_project_that_has_forgotten_a_tag_before_gets_a_warning_and_no_draft() {
    let project = with_long_history(&[("CHANGELOG.md", &releases(1, 6))]);
    ["v1.0.0", "v1.2.0", "v1.3.0", "v1.4.0"].iter().for_each(|tag| project.git(&["tag", tag]));
    project.run(&["check"]).says("warning[missing-date]: 1.5.0");
    assert!(!project.run(&["export"]).stdout.contains("\"draft\": true"));
}

#[test]
fn a_tagged_package_below_anothers_changelog_is_kept() {
    let files = [
        ("CHANGELOG.md", releases(1, 2)),
        ("parts/CHANGELOG.md", releases(7, 12)),
        ("parts/lid/CHANGELOG.md", releases(3, 5)),
    ];
    let project = with_long_history(&files.each_ref().map(|(path, text)| (*path, &**text)));
    ["lid-3.4.0", "lid-3.3.0"].iter().for_each(|tag| project.git(&["tag", tag]));
    assert_eq!(packages(&project), ["lid"]);
}

/// A project with each tag on a commit of its own day.
fn tagged_on(changelog: &str, tags: &[(&str, &str)]) -> Project {
    let project = Project::with(&[("CHANGELOG.md", changelog)]);
    project.git(&["init"]);
    for (tag, day) in tags {
        project.git_on(day, &["commit", "--allow-empty", "-m", "Work"]);
        project.git(&["tag", tag]);
    }
    project
}

#[test]
fn tags_without_dots_date_their_releases() {
    let days = ["2024-03-01", "2024-02-01", "2024-01-01"];
    let changelog = "## 1.10\n\n- A lid.\n\n## 1.09\n\n- A spout.\n\n## 1.08\n\n- A base.\n";
    let project = tagged_on(
        changelog,
        &[("kettle108", days[2]), ("kettle109", days[1]), ("kettle110", days[0])],
    );
    assert_eq!(column(&project, "export", "date"), days);
}

#[test]
fn of_two_tags_for_a_version_the_one_spelt_like_the_others_counts() {
    let usual = ["v1.0.0", "v1.0.1", "v1.0.2", "v1.0.3", "v1.0.4"].map(|tag| (tag, "2024-01-05"));
    for odd in ["1.0.0", "1.0.0.0"] {
        let project = tagged_on(&releases(1, 1), &[&[(odd, "2008-10-30")], &usual[..]].concat());
        assert_eq!(column(&project, "export", "date"), ["2024-01-05"]);
    }
}

#[test]
fn a_later_tag_with_one_more_zero_does_not_date_a_release() {
    let project =
        tagged_on(&releases(1, 1), &[("v1.0.0", "2017-04-21"), ("v1.0.0.0", "2019-11-05")]);
    assert_eq!(column(&project, "export", "date"), ["2017-04-21"]);
}

#[test]
fn a_tag_settles_which_day_a_heading_means() {
    let project = tagged_on("## 1.0.0 (03/04/2023)\n\n- A lid.\n", &[("v1.0.0", "2023-04-05")]);
    assert_eq!(column(&project, "export", "date"), ["2023-04-03"]);
    assert!(!project.run(&["check"]).stderr.contains("ambiguous-date"));
}

#[test]
fn a_former_numbering_keeps_its_tags() {
    let tags = [("113.24.00", "2016-01-05"), ("v0.9", "2017-06-07")];
    let project = tagged_on("## v0.9\n\n- A lid.\n\n## 113.24.00\n\n- A base.\n", &tags);
    assert_eq!(column(&project, "export", "date"), ["2017-06-07", "2016-01-05"]);
}

#[test]
fn a_log_that_skips_a_tagged_release_gets_a_warning() {
    let log =
        "2024-06-07\n\t* Released 1.2\n\n2024-03-01\n\t* A lid.\n\n2024-01-05\n\t* Released 1.0\n";
    tagged(&[("ChangeLog", log)], &["v1.1"])
        .run(&["check"])
        .says("no entry of this log announces v1.1");
}

#[test]
fn tags_that_are_out_of_order_with_the_projects_are_anothers() {
    let tags = [
        ("v1.2.0", "2011-11-18"),
        ("v1.3.0", "2011-12-01"),
        ("plug-v1.0.0", "2012-01-05"),
        ("plug-v1.1.0", "2013-02-19"),
    ];
    let dates = column(&tagged_on(&releases(1, 4), &tags), "export", "date");
    assert_eq!(dates, ["2011-12-01", "2011-11-18", "null", "null"]);
}

#[test]
fn a_release_of_which_only_a_candidate_is_tagged_is_a_draft() {
    let project =
        tagged(&[("CHANGELOG.md", &releases(1, 4))], &["v1.0.0", "v1.1.0", "v1.2.0", "v1.3.0.rc1"]);
    assert_eq!(project.run(&["export"]).stdout.matches("\"draft\": true").count(), 1);
}

#[test]
fn a_tag_ships_the_heading_of_its_day_and_not_that_of_its_branch() {
    let changelog = "## 1.2.0 - 2024-06-07 (to be released)\n\n- A lid.\n\n## 1.1.0\n\n- A cord.\n\n\
        ## 1.0 - Unreleased\n\n- A knob.\n\n## 1.0.0-1\n\n- A box.\n\n## 1.0.0\n\n- A spout.\n";
    let tags = [
        ("v1.0.0", "2023-01-02"),
        ("v1.0.0-1", "2023-02-03"),
        ("v1.1.0", "2023-05-06"),
        ("v1.2.0", "2024-06-08"),
    ];
    let export = tagged_on(changelog, &tags).run(&["export"]).stdout;
    let export: serde_json::Value = serde_json::from_str(&export).unwrap();
    let release = |version: &str| {
        export["releases"].as_array().unwrap().iter().find(|it| it["version"] == version).unwrap()
    };
    assert_eq!(release("1.2.0")["draft"], false);
    assert_eq!(release("1.0")["draft"], true);
    assert_eq!(release("1.0.0-1")["date"], "2023-02-03");
}

#[test]
fn debians_changelog_is_named_where_it_alone_has_tagged_releases() {
    let project = with_long_history(&[("CHANGELOG.md", &releases(2, 9))]);
    let entry =
        |version: &String| format!("kettle ({version}) unstable; urgency=low\n\n  * Work.\n\n");
    let versions: Vec<_> =
        (0..14).rev().map(|it| format!("{}.{}.0", 1 + usize::from(it > 4), it % 9)).collect();
    project.write("debian/changelog", versions.iter().map(entry).collect::<String>());
    assert!(!project.run(&["check"]).stderr.contains("passed-over"));
    versions.iter().for_each(|version| project.git(&["tag", version]));
    project.run(&["check"]).says("debian/changelog:37: warning[passed-over]");
}

#[test]
fn an_untagged_release_is_a_draft_while_the_manifest_is_behind() {
    let project = tagged_on(
        &releases(1, 4),
        &[("v1.0.0", "2023-01-02"), ("v1.1.0", "2023-02-03"), ("v1.2.0", "2023-05-06")],
    );
    project.write(
        "Cargo.toml",
        "[package]\nversion = \"1.3.0\"\n\n[dependencies.lid]\nversion = \"1.2.0\"\n",
    );
    project.run(&["check"]).says("warning[missing-date]: 1.3.0");
    for version in ["1.2.0", "1.3.0-dev"] {
        project.write("Cargo.toml", format!("[package]\nversion = \"{version}\"\n"));
        assert!(project.run(&["export"]).stdout.contains("\"draft\": true"));
        assert!(!project.run(&["check"]).stderr.contains("missing-date"));
    }
    project.write("Cargo.toml", "");
    project.write("mix.exs", "defmodule Kettle do\n  @version \"1.2.4\"\nend\n");
    assert!(project.run(&["export"]).stdout.contains("\"draft\": true"));
    project.write("mix.exs", "");
    project.write("lib/kettle/version.rb", "module Kettle\n  VERSION = '1.2.0'\nend\n");
    assert!(project.run(&["export"]).stdout.contains("\"draft\": true"));
}

#[test]
fn a_draft_has_shipped_once_the_next_version_is_tagged_too() {
    let files = [("CHANGELOG.md", "## 1.0.0 - 202X-XX-XX\n\n- A pot.\n")];
    for (tags, is_draft) in [(&["v1.0.0"][..], true), (&["v1.0.0", "v1.1.0"], false)] {
        let export = tagged(&files, tags).run(&["export"]).stdout;
        assert_eq!(export.contains("\"draft\": true"), is_draft);
    }
}

#[test]
fn the_projects_name_far_up_in_a_path_is_no_tie() {
    let project = with_long_history(&[
        ("CHANGELOG.md", &releases(1, 2)),
        ("kettle-web/js/editor/CHANGES.md", &releases(4, 12)),
        ("kettle-lid/CHANGES.md", &releases(7, 12)),
    ]);
    project.git(&["remote", "add", "origin", "https://github.com/example/kettle.git"]);
    assert_eq!(packages(&project), ["kettle-lid"]);
}

#[test]
fn a_siblings_tag_dates_no_release_before_the_packages_own_earlier_one() {
    let versions = ["1.0.0", "1.1.0", "1.2.0", "1.3.0", "1.3.1", "1.3.2"];
    let text = String::from_iter(versions.iter().rev().map(|it| format!("## {it}\n\n- A.\n\n")));
    let tags = versions.map(|version| format!("kettle-{version}"));
    let days = (1..).map(|month| format!("2020-0{month}-01")).take(tags.len()).collect::<Vec<_>>();
    let mut tags: Vec<_> = tags.iter().zip(&days).map(|(tag, day)| (&**tag, &**day)).collect();
    tags.push(("kettle-lid-1.3.1", "2024-06-07"));
    let project = tagged_on("", &tags);
    project.write("kettle/CHANGELOG.md", text.replace("A.", "B."));
    project.write("kettle-lid/CHANGELOG.md", &text);
    assert_eq!(column(&project, "export", "date")[6..9], ["null", "2024-06-07", "2020-04-01"]);
}

#[test]
fn a_second_file_with_the_days_of_the_tags_is_the_projects_unless_it_is_in_step() {
    let minors = || (1..=10).rev();
    let text = |word: &str| -> String {
        minors().map(|at| format!("## 2.{at}.0 (2024-06-07)\n\n- {word} {at}.\n\n")).collect()
    };
    let project =
        tagged(&[("CHANGELOG.md", &releases(1, 3)), ("CHANGELOG.auto.md", &text("A"))], &[]);
    assert_eq!(packages(&project).len(), 1);
    minors().for_each(|minor| project.git(&["tag", &format!("v2.{minor}.0")]));
    assert_eq!(packages(&project).len(), 0);
    project.write("CHANGELOG.md", text("B"));
    assert_eq!(packages(&project).len(), 1);
}

#[test]
fn a_lone_changelog_in_a_folder_that_git_got_once_is_in_doubt() {
    let project =
        with_long_history(&[("steam/CHANGELOG.md", &releases(7, 2)), ("steam/package.json", "{}")]);
    project.git(&["tag", "v1.0.0"]);
    project.run(&["check"]).says("steam/CHANGELOG.md:1: warning[foreign-changelog]");
    project.write("steam/CHANGELOG.md", releases(7, 3));
    commit(&project);
    assert!(!project.run(&["check"]).stderr.contains("foreign-changelog"));
}
