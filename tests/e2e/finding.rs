//! What links, submodules and tags say about a repository's files. `tests/cases` has the rest.

use crate::support::Project;

const CHANGELOG: &str = "## 1.1.0\n\n- Lid.\n\n## 1.0.0\n\n- Pot.\n";

/// One field of each release, or of each file, with `null` for none.
pub fn column(project: &Project, command: &str, field: &str) -> Vec<String> {
    let output = project.json(&[command, "--format", "json"]);
    let rows = output[if command == "files" { "files" } else { "releases" }].as_array().unwrap();
    rows.iter().map(|row| row[field].as_str().unwrap_or("null").to_owned()).collect()
}

/// A repository with some tags, all of 7 June 2024.
pub fn tagged(files: &[(&str, &str)], tags: &[&str]) -> Project {
    let project = Project::with(files);
    project.git(&["init"]);
    project.git(&["commit", "--allow-empty", "-m", "Begin"]);
    tags.iter().for_each(|tag| project.git(&["tag", tag]));
    project
}

#[cfg(unix)]
#[test]
fn a_link_to_a_changelog_is_that_changelog() {
    let project = Project::with(&[("CHANGELOG.md", CHANGELOG), ("app/README.md", "# App")]);
    std::os::unix::fs::symlink("../CHANGELOG.md", project.path("app/CHANGELOG.md")).unwrap();
    assert_eq!(column(&project, "export", "url"), ["/releases/1.1.0/", "/releases/1.0.0/"]);
    assert_eq!(column(&project, "files", "reason")[1], "it is a link to CHANGELOG.md");
}

#[test]
fn a_submodule_is_read_only_if_site_toml_lists_it() {
    let project = Project::with(&[
        ("CHANGELOG.md", CHANGELOG),
        ("lib/spout/NEWS.md", "## 9.0\n\n- Drips.\n"),
        (".gitmodules", "[submodule \"spout\"]\n\tpath = lib/spout\n"),
    ]);
    assert_eq!(column(&project, "files", "purpose"), ["changelog", "null"]);
    project.write("site.toml", "changelogs = ['lib/spout']");
    assert_eq!(column(&project, "export", "version"), ["9.0"]);
}

#[test]
fn tags_date_the_package_whose_versions_they_fit() {
    let project = tagged(
        &[
            ("CHANGELOG.md", CHANGELOG),
            ("chart/CHANGELOG.md", "## 4.1\n\n- A.\n\n## 4.0\n\n- B.\n"),
            ("lid/CHANGELOG.md", "## 3.0.0\n\n- A.\n\n## 2.0.0\n\n- B.\n\n## 1.0.0\n\n- C.\n"),
        ],
        &["controller-v1.1.0", "controller-v1.0.0", "HELM_4_1_0", "HELM_4_0_0"],
    );
    let day = "2024-06-07";
    assert_eq!(column(&project, "export", "date"), [day, day, day, day, "null", "null", "null"]);
}

#[test]
fn a_long_run_of_tags_dates_a_package_that_has_others_with_its_name() {
    let versions = || (0..40).rev().map(|minor| format!("1.{minor}.0"));
    let text: String = versions().map(|it| format!("## {it}\n\n- Step {it}.\n\n")).collect();
    let mut tags: Vec<_> = versions().take(20).map(|it| format!("controller-v{it}")).collect();
    tags.push("lid-9.0.0".into());
    let project = Project::with(&[("lid/CHANGELOG.md", &text), ("pot/CHANGELOG.md", CHANGELOG)]);
    project.git(&["init"]);
    for (tag, day) in tags.iter().rev().zip(1..) {
        project.git_on(&format!("2024-01-{day:02}"), &["commit", "--allow-empty", "-m", "Work"]);
        project.git(&["tag", tag]);
    }
    assert_eq!(column(&project, "export", "date")[..2], ["2024-01-21", "2024-01-20"]);
}

#[test]
fn tags_of_another_package_date_nothing() {
    let older = format!("## 2.0.0\n\n- Spout.\n\n{CHANGELOG}");
    let project = tagged(
        &[
            ("kettle-lid/CHANGELOG.md", &older),
            ("packages/pot/CHANGELOG.md", "## 3.1.0\n\n- A.\n\n## 3.0.0\n\n- B.\n"),
            ("tools/pot/CHANGELOG.md", "## 3.0.0\n\n- C.\n"),
        ],
        &["lid-v2.0.0", "gone-v1.1.0", "kettle-lid-cli-v1.0.0", "pot-v3.1.0", "pot-v3.0.0"],
    );
    let day = "2024-06-07";
    assert_eq!(column(&project, "export", "date"), [day, "null", "null", day, day, "null"]);
}

#[test]
fn a_build_is_dated_only_by_its_own_tag() {
    let text =
        "## 1.1.0+5\n\n- A.\n\n## 1.0.0+2\n\n- B.\n\n## 1.0.0+1\n\n- C.\n\n## 1.0.0\n\n- D.\n";
    let project = tagged(&[("CHANGELOG.md", text)], &["v1.1.0", "v1.0.0+1"]);
    assert_eq!(column(&project, "export", "date"), ["2024-06-07", "null", "2024-06-07", "null"]);
    let project = tagged(&[("CHANGELOG.md", "## 1.1.0+5\n\n- A.\n")], &["v1.1.0+4"]);
    assert_eq!(column(&project, "export", "date"), ["null"]);
}

#[test]
fn a_newest_release_without_the_usual_tag_is_said_or_without_the_usual_date_too_a_draft() {
    let after = |end: &str| {
        let older = ["1.2", "1.1", "1.0"].map(|version| format!("## {version}{end}\n\n- Lid.\n"));
        let changelog = format!("## 1.3\n\n- Pot.\n{}", older.concat());
        tagged(&[("CHANGELOG.md", &changelog)], &["v1.0", "v1.1", "v1.2"])
    };
    assert_eq!(after(" - 2024-06-07").json(&["export"])["releases"][0]["draft"], true);
    after("\n### Patch Changes").run(&["check", "--strict"]).succeeds();
    let project = after("");
    project.run(&["check"]).says("CHANGELOG.md:1: warning[missing-date]");
    project.git(&["tag", "v1.3"]);
    project.run(&["check", "--strict"]).succeeds();
    let young = [("CHANGELOG.md", "## 1.3\n\n- Pot.\n\n## 1.2\n\n- Lid.\n")];
    tagged(&young, &["v1.0", "v1.1", "v1.2"]).run(&["check"]).says("warning[missing-date]");
    tagged(&young, &["v1.2"]).run(&["check", "--strict"]).succeeds();
}

#[test]
fn a_line_for_a_tagged_release_that_is_not_read_is_said() {
    let text = "## 1.2.0\n\n- Lid.\n1.1.0\n\n- Spout.\n\nToaster 3.0\n\n## 1.0.0\n\n- Pot.\n";
    let project = tagged(&[("CHANGELOG.md", text)], &["v3.0"]);
    project.run(&["check", "--strict"]).exits_with(0);
    project.git(&["tag", "v1.1.0"]);
    project
        .run(&["check"])
        .says("CHANGELOG.md:4: warning[unread-heading]")
        .says("the heading of 1.1.0");
}

#[test]
fn a_bullet_for_a_tagged_release_that_is_not_read_is_said() {
    let text = "## 1.2.0\n\n- Lid.\n- Jan 5, 2020: (v1.1.0) Spout.\n\n## 1.0.0\n\n- Pot.\n";
    let project = tagged(&[("CHANGELOG.md", text)], &["v1.2.0"]);
    project.run(&["check", "--strict"]).succeeds();
    project.git(&["tag", "v1.1.0"]);
    project.run(&["check"]).says("CHANGELOG.md:4: warning[unread-heading]");
}

#[test]
fn a_tag_shows_that_a_stage_in_brackets_is_only_a_remark() {
    let text = "## 1.2.0 (preview)\n\n- Lid.\n\n## 1.1.0 (prerelease)\n\n- Pot.\n";
    let project = tagged(&[("CHANGELOG.md", text)], &["1.2.0", "1.1.0-prerelease"]);
    assert_eq!(column(&project, "export", "version"), ["1.2.0", "1.1.0-prerelease"]);
    assert_eq!(project.json(&["export"])["releases"][0]["prerelease"], true);
}

#[test]
fn the_tags_of_an_import_date_nothing() {
    let project = tagged(&[("CHANGELOG.md", CHANGELOG)], &["v0.9", "v1.0", "v1.1"]);
    assert_eq!(column(&project, "export", "date"), ["2024-06-07"; 2]);
    project.git(&["tag", "v0.8"]);
    assert_eq!(column(&project, "export", "date"), ["null"; 2]);
}

#[test]
fn a_tag_may_name_both_project_and_package() {
    let tags =
        ["kettle-lid-1.0.0", "kettle-lid-2.0.1", "kettle-lid-2.0.2", "a-1.1", "b-1.1", "c-1.1"];
    let project = tagged(&[("lid/CHANGELOG.md", CHANGELOG)], &tags);
    project.git(&["remote", "add", "origin", "https://github.com/example/kettle"]);
    assert_eq!(column(&project, "export", "date"), ["null", "2024-06-07"]);
}

#[test]
fn a_tag_for_a_major_version_dates_no_release() {
    let project = tagged(&[("CHANGELOG.md", CHANGELOG)], &["v1", "v1.1.0"]);
    assert_eq!(column(&project, "export", "date"), ["2024-06-07", "null"]);
}

#[test]
fn a_newest_release_with_no_text_date_or_tag_is_a_draft_if_the_last_has_a_tag() {
    let changelog = "## 1.2.0\n\n## 1.1.0\n\n- Lid.\n\n## 1.0.0\n\n- Pot.\n";
    let project = tagged(&[("CHANGELOG.md", changelog)], &["v1.0.0", "v1.1.0"]);
    assert_eq!(project.json(&["export"])["releases"][0]["draft"], true);
    let project = tagged(&[("CHANGELOG.md", changelog)], &["v1.0.0"]);
    project.run(&["check"]).says("CHANGELOG.md:1: warning[missing-date]");
}

#[test]
fn a_project_that_some_notes_cite_does_not_outweigh_the_remote() {
    let cited = (1..=4)
        .map(|n| format!("- Lid {n}. ([#{n}](https://github.com/example/stove/pull/{n}))\n"));
    let others = (1..=20).map(|n| format!("- Pot {n}.\n"));
    let text = format!("## 1.0.0\n\n{}", cited.chain(others).collect::<String>());
    let project = tagged(&[("CHANGELOG.md", &text)], &[]);
    project.git(&["remote", "add", "origin", "https://github.com/example/kettle"]);
    assert_eq!(column(&project, "export", "package"), ["stove"]);
    project.git(&["tag", "v1.0.0"]);
    assert_eq!(column(&project, "export", "package"), ["kettle"]);
}

#[test]
fn a_young_package_borrows_no_tags_of_its_neighbour() {
    let old = "## 5.0.0\n\n- Lid.\n";
    let files = [("kettle_web/CHANGELOG.md", old), ("kettle_windows/CHANGELOG.md", CHANGELOG)];
    let project = tagged(&files, &["web-1.0.0", "web-1.1.0"]);
    assert_eq!(column(&project, "export", "date"), ["null"; 3]);
}

#[test]
fn days_that_git_has_versions_for_are_said() {
    let days = ["08", "07", "06"].map(|day| format!("## 2024-06-{day}\n\n- Lid {day}.\n"));
    let project = tagged(&[("CHANGELOG.md", &days.concat())], &["2024.06.07"]);
    project.run(&["check", "--strict"]).succeeds();
    project.git(&["tag", "v1.2.0"]);
    project.run(&["check"]).says("CHANGELOG.md:1: warning[unread-heading]").says("as v1.2.0");
}

#[test]
fn tags_after_the_last_day_of_a_log_are_said() {
    let log =
        "2020-01-02  Example Bo\n\n\t* lid.c: Shut.\n\n2020-01-01  Example Bo\n\n\t* pot.c: New.\n";
    let project =
        tagged(&[("ChangeLog", log)], &["v1.0.1", "v1.0.2", "v1.0.3", "v1.0.4", "v1.0.5"]);
    project.run(&["check"]).says("warning[missing-releases]: 5 releases");
}

#[test]
fn a_page_on_one_topic_is_no_changelog_if_it_skips_most_tags() {
    let project =
        tagged(&[("docs/schema-changes.md", &format!("## 1.2.0\n\n- A.\n\n{CHANGELOG}"))], &[]);
    assert_eq!(column(&project, "files", "purpose"), ["changelog"]);
    (0..10).for_each(|patch| project.git(&["tag", &format!("v1.0.{patch}")]));
    assert_eq!(column(&project, "files", "purpose"), ["null"]);
}

#[test]
fn the_remote_says_which_file_is_the_projects_own() {
    let lid = "## 1.5.0\n\n- A.\n\n## 1.0.5\n\n- B.\n\n## 0.5.0\n\n- C.\n";
    let project = Project::with(&[("history/kettle.md", CHANGELOG), ("history/lid.md", lid)]);
    project.git(&["init"]);
    project.git(&["remote", "add", "origin", "https://github.com/example/kettle"]);
    assert_eq!(column(&project, "files", "package"), ["kettle", "lid"]);
}

#[test]
fn a_glob_that_matches_nothing_or_is_malformed_is_an_error() {
    let project = Project::with(&[("CHANGELOG.md", CHANGELOG)]);
    project.write("site.toml", "\nchangelogs = ['*.txt']");
    project.run(&["build"]).exits_with(1).says("site.toml:2: error[config]: `*.txt` matches no");
    project.write("site.toml", "\nexclude = ['a[']");
    project.run(&["build"]).exits_with(1).says("site.toml:2: error[config]: `a[` is not a valid");
}

#[test]
fn very_many_warnings_of_one_kind_are_summed_up() {
    let notes: String =
        (1..=100).map(|number| format!("- See [the note][label {number}]\n")).collect();
    let project = Project::with(&[("CHANGELOG.md", &format!("## 1.0 - 2025-02-30\n\n{notes}"))]);
    let outcome = project.run(&["check"]).says("95 more undefined-link").says("impossible-date");
    assert_eq!(outcome.stderr.matches("warning[undefined-link]").count(), 5);
    let all = project.json(&["check", "--format", "json"]);
    assert_eq!(all["diagnostics"].as_array().unwrap().len(), 101);
}

#[test]
fn a_changelog_that_git_tracks_is_read_though_gitignore_matches_it() {
    let project = tagged(
        &[(".gitignore", "*.md\n"), ("CHANGELOG.md", CHANGELOG), ("lid/CHANGELOG.md", CHANGELOG)],
        &[],
    );
    project.git(&["add", "--force", "CHANGELOG.md"]);
    assert_eq!(column(&project, "export", "url"), ["/releases/1.1.0/", "/releases/1.0.0/"]);
}

#[test]
fn a_tagged_draft_below_a_later_release_has_shipped() {
    let changelog = "## 1.3 (unreleased)\n- D.\n## 1.2\n- C.\n## 1.1 (unreleased)\n- B.\n## 1.0 (unreleased)\n- A.";
    let project = tagged(&[("CHANGELOG.md", changelog)], &["v1.1", "v1.2", "v1.3"]);
    assert_eq!(column(&project, "export", "date"), ["null", "2024-06-07", "2024-06-07", "null"]);
}

#[test]
fn bare_tags_date_the_releases_before_a_package_had_tags_of_its_own() {
    let pot = format!("## 1.1.2\n\n- Spout.\n\n## 1.1.1\n\n- Cord.\n\n{CHANGELOG}");
    let project = tagged(
        &[("pot/CHANGELOG.md", &pot), ("lid/CHANGELOG.md", "## 7.0.0\n\n- A.\n")],
        &["v1.0.0", "v1.1.0", "v1.1.1", "v1.1.2", "pot-v1.1.1", "pot-v1.1.2"],
    );
    let dates = column(&project, "export", "date");
    assert_eq!(dates.iter().filter(|date| *date == "2024-06-07").count(), 4);
}

#[test]
fn versions_in_a_how_to_that_no_tag_has_are_no_releases() {
    let how_to = "# Serving\n\n## Version 8.0.15\n\n- Set the port.\n\n## Version 7.1.1\n\n- Set the host.\n";
    let project = tagged(&[("SERVING.md", how_to)], &["v1.0.0"]);
    assert_eq!(column(&project, "files", "reason"), ["its headings only mention versions"]);
}

#[test]
fn a_second_prefix_on_the_same_days_dates_what_the_first_lacks() {
    let changelog = format!("## 1.2.0\n\n- Spout.\n\n{CHANGELOG}");
    let tags = ["v1.0.0", "v1.1.0", "cli-1.0.0", "cli-1.1.0", "cli-1.2.0"];
    let project = tagged(&[("CHANGELOG.md", &changelog)], &tags);
    assert_eq!(column(&project, "export", "date")[0], "2024-06-07");
}

#[test]
fn tags_tell_files_of_versions_from_a_list_that_has_none() {
    let files = [("docs/version/1.1.0.md", "- Lid.\n"), ("docs/changes.md", "- Test the cord.\n")];
    assert_eq!(column(&tagged(&files, &["v1.1.0"]), "export", "version"), ["1.1.0"]);
    assert_eq!(column(&tagged(&files[1..], &["v1.1.0"]), "files", "purpose"), ["null"]);
}

#[test]
fn docs_of_tagged_releases_in_no_package_are_the_roots() {
    let docs =
        ["1.0.0", "1.1.0", "1.2.0"].map(|it| format!("lib/Kettle.docc/ReleaseNotes/{it}.md"));
    let mut files: Vec<_> = docs.iter().map(|path| (&**path, "- Spout.\n")).collect();
    files.push(("CHANGELOG.md", CHANGELOG));
    let project = tagged(&files, &["k_1.0.0_build", "k_1.1.0_build", "k_1.2.0_build"]);
    let urls = ["/releases/1.2.0/", "/releases/1.1.0/", "/releases/1.0.0/"];
    assert_eq!(column(&project, "export", "url"), urls);
    assert_eq!(column(&project, "export", "date"), ["2024-06-07"; 3]);
}

#[test]
fn tags_that_no_package_tells_of_are_said() {
    let files = [("lid/CHANGELOG.md", CHANGELOG), ("pot/CHANGELOG.md", "## 0.1.0\n\n- Base.\n")];
    let project = tagged(&files, &["v3.0", "v3.1", "v3.2", "v3.3", "v3.4"]);
    project.run(&["check"]).says("lid/CHANGELOG.md:1: warning[missing-releases]");
}

#[test]
fn builds_that_are_far_fewer_than_the_tags_are_said() {
    let files = ["1", "2"].map(|build| format!("metadata/en-US/changelogs/{build}.txt"));
    let files = files.each_ref().map(|path| (&**path, "- Lid.\n"));
    let tags = ["v1.0", "v1.1", "v1.2", "v1.3", "v1.4", "v1.5", "v1.6", "v1.7", "v1.8"];
    tagged(&files, &tags[1..]).run(&["check", "--strict"]).succeeds();
    tagged(&files, &tags)
        .run(&["check"])
        .says("9 releases are tagged, but fastlane has notes for only 2");
}

#[test]
fn libraries_and_news_that_no_tag_has_are_left_out() {
    let steam: String = (1..6).rev().map(|n| format!("## 0.{n}\n\n- Hiss {n}.\n\n")).collect();
    let news = "---\nversion: 2024.06.07\n---\n\n- We moved.\n";
    let files = [("CHANGELOG.md", CHANGELOG), ("libs/steam/NEWS.md", &steam), ("news.md", news)];
    let project = tagged(&files, &["v1.1.0"]);
    assert_eq!(column(&project, "export", "version"), ["1.1.0", "1.0.0"]);
    project.run(&["check"]).says("libs/steam/NEWS.md:1: warning[passed-over]");
}

#[test]
fn a_file_whose_heading_contradicts_its_tagged_name_is_said() {
    let files = [("changelog/v1.0.1.md", "# Release v1.1\n\n- Lid.\n")];
    let project = tagged(&files, &["v1.0.1"]);
    project.run(&["check"]).says("v1.0.1.md:1: warning[unread-heading]");
}

#[test]
fn named_tags_that_a_lone_package_lacks_are_said() {
    let project =
        tagged(&[("lid/CHANGELOG.md", CHANGELOG)], &["k@3.0", "k@3.1", "k@3.2", "k@3.3", "k@3.4"]);
    project.run(&["check"]).says("lid/CHANGELOG.md:1: warning[missing-releases]");
}

#[test]
fn with_nothing_to_publish_a_file_that_tells_of_the_tags_is_named() {
    let tags: Vec<String> = (0..9).map(|minor| format!("v1.{minor}.0")).collect();
    let tags: Vec<&str> = tags.iter().map(String::as_str).collect();
    let entry = |tag: &&str| format!("  version: '{tag}',\n  text: '{}',\n", "A lid. ".repeat(20));
    let program = format!("[\n{}]", tags.iter().map(entry).collect::<String>());
    let project = tagged(&[("web/en.ts", &program), ("VERSIONS.csv", &tags.join("\n"))], &tags);
    project.run(&["build"]).says("web/en.ts:2: error").says("names 9 versions as a changelog does");
}

#[test]
fn a_run_of_versions_that_are_tagged_only_as_betas_is_dated_by_those_tags() {
    let text = "## 2.0.0\n\n- D.\n\n## 1.2.0\n\n- C.\n\n## 1.1.0\n\n- B.\n\n## 1.0.0\n\n- A.\n";
    let tags = ["v1.0.0-beta", "v1.1.0-beta", "v1.2.0-beta", "v2.0.0-beta.1"];
    let day = "2024-06-07";
    assert_eq!(
        column(&tagged(&[("NEWS.md", text)], &tags), "export", "date"),
        ["null", day, day, day]
    );
}

#[test]
fn a_changelog_with_no_date_and_none_of_the_tags_is_said() {
    let tags = ["v1.0", "v1.1", "v1.2", "v1.3", "v1.4"];
    let project = tagged(&[("CHANGELOG.md", "## 128.0\n\n- A lid.\n")], &tags);
    project.run(&["check"]).says("warning[missing-releases]: neither this changelog nor another");
}

#[test]
fn tags_that_always_have_a_builds_number_date_their_versions() {
    let text = "## 1.2.0\n\n- C.\n\n## 1.1.0\n\n- B.\n\n## 1.0.0\n\n- A.\n";
    let tags = ["store/1.0.0-71", "store/1.1.0-72", "store/1.1.0-73", "store/1.2.0-80"];
    assert_eq!(column(&tagged(&[("NEWS.md", text)], &tags), "export", "date"), ["2024-06-07"; 3]);
}

#[test]
fn a_tag_of_another_year_ties_no_library_to_the_project() {
    let library = "## 1.1.0 - 2019-02-01\n\n- Drips.\n\n## 1.0.0 - 2019-01-01\n\n- Pours.\n";
    let files = [("CHANGELOG.md", CHANGELOG), ("lib/acme/spout/NEWS.md", library)];
    let project = tagged(&files, &["v1.0.0", "v1.1.0"]);
    assert_eq!(column(&project, "files", "purpose"), ["changelog", "null"]);
}

#[test]
fn a_tag_for_a_series_gives_way_to_that_of_its_first_release() {
    let project = tagged(&[("CHANGELOG.md", CHANGELOG)], &["v1.1"]);
    project.git_on("2024-08-01", &["tag", "--annotate", "--message=Out", "v1.1.0"]);
    assert_eq!(column(&project, "export", "date"), ["2024-08-01", "null"]);
}

#[test]
fn the_number_of_a_build_is_no_tagged_version() {
    let notes = |build| format!("fastlane/metadata/android/en-US/changelogs/{build}.txt");
    let project = tagged(&[(&notes(1), "- Pot."), (&notes(2), "- Lid.")], &["v1.0.0", "v2.0.0"]);
    assert_eq!(column(&project, "export", "date"), ["null", "null"]);
}

#[test]
fn a_page_of_a_tagged_release_that_the_site_lacks_is_said() {
    let page = "## 1.2.0 - 2024-06-07\n\n- Spout.\n";
    let files = [("CHANGELOG.md", CHANGELOG), ("docs/posts/kettle-1.2.0.md", page)];
    let project = tagged(&files, &["v1.1.0", "v1.2.0"]);
    project.run(&["check"]).says("kettle-1.2.0.md:1: warning[passed-over]");
}

#[test]
fn a_lone_folder_of_notes_for_many_bare_tags_is_the_projects() {
    let tags: Vec<String> = (0..30).map(|patch| format!("v1.0.{patch}")).collect();
    let others = ["a-1.0", "b-1.0", "c-1.0"];
    let all: Vec<&str> = tags.iter().map(String::as_str).chain(others).collect();
    let project = tagged(&[("helper/build.gradle", "")], &all);
    tags[..10].iter().for_each(|tag| project.write(&format!("helper/changelogs/{tag}.md"), "- A."));
    assert_eq!(column(&project, "export", "date"), ["2024-06-07"; 10]);
    assert_ne!(column(&project, "export", "package")[0], "helper");
}

#[test]
fn a_bare_name_such_as_change_md_is_of_its_folder() {
    let project = tagged(&[("tools/lid/change.md", CHANGELOG)], &["tools/lid/v1.1.0"]);
    assert_eq!(column(&project, "export", "package"), ["lid", "lid"]);
}

#[test]
fn a_tag_may_name_a_package_as_its_manifest_does() {
    let lid = "## 2.0.0\n\n- A hinge.\n\n## 1.9.0\n\n- A knob.\n";
    let files = [("CHANGELOG.md", CHANGELOG), ("lid/NEWS.md", lid), ("lid/pot-lid-kit.cabal", "")];
    let dates = column(&tagged(&files, &["pot-lid-kit-v1.9.0"]), "export", "date");
    assert_eq!(dates, ["null", "null", "null", "2024-06-07"]);
}

#[test]
fn a_short_list_of_links_is_no_draft_of_a_tagged_project() {
    let stub = "The changes are:\n\n- Online: https://example.org/news\n- In the manual\n";
    tagged(&[("RELEASE-NOTES", stub)], &["v1.0"]).run(&["build"]).says("nothing-to-publish");
}

#[test]
fn versions_that_all_end_in_a_number_are_no_pre_releases() {
    let releases =
        |count| (0..count).rev().map(|it| format!("## 7.1.2-{it}\n\n- A.\n\n")).collect::<String>();
    for (count, is_prerelease) in [(3, true), (30, false)] {
        let export = Project::with(&[("NEWS.md", &releases(count))]).run(&["export"]).stdout;
        assert_eq!(export.contains("\"prerelease\": true"), is_prerelease);
    }
}

#[test]
fn a_package_among_the_tests_is_read_if_tags_have_its_name() {
    let files = [
        ("CHANGELOG.md", CHANGELOG),
        ("tests/tools/CHANGELOG.md", "## 0.2.0\n\n- A probe.\n"),
        ("tests/tools/Cargo.toml", "[package]\nname = \"kettle-probes\"\n"),
    ];
    let project = tagged(&files, &["v1.1.0", "lid-v0.2.0"]);
    assert_eq!(column(&project, "files", "purpose"), ["changelog", "null"]);
    project.git(&["tag", "kettle-probes-v0.2.0"]);
    assert_eq!(column(&project, "files", "purpose"), ["changelog", "changelog"]);
}

#[test]
fn bare_tags_date_a_package_that_has_each_of_them_since_its_first_release() {
    let releases = |first: u32| -> String {
        (first..20).rev().map(|patch| format!("## 1.0.{patch}\n\n- Step {first}.\n\n")).collect()
    };
    let tags: Vec<_> = (0..20).filter(|it| it % 5 > 0).map(|it| format!("v1.0.{it}")).collect();
    let tags: Vec<&str> = tags.iter().map(String::as_str).collect();
    let files =
        [("CHANGELOG.md", &*releases(0)), ("lid/CHANGELOG.md", &releases(12)), ("lid/go.mod", "")];
    assert_eq!(column(&tagged(&files, &tags), "export", "date")[20], "2024-06-07");
}

#[test]
fn a_draft_that_is_tagged_like_the_release_before_it_is_said() {
    let changelog = format!("## 1.2.0 - Unreleased\n\n- A spout.\n\n{CHANGELOG}");
    let project = tagged(&[("CHANGELOG.md", &changelog)], &["v1.1.0", "lid-v1.2.0"]);
    project.run(&["check", "--strict"]).succeeds();
    project.git(&["tag", "v1.2.0"]);
    project.run(&["check"]).says("warning[missing-date]: 1.2.0 is shown as unreleased");
    project.run(&["check", "--release", "v1.2.0"]).exits_with(1);
}

#[test]
fn one_warning_about_a_file_hides_no_other() {
    let text =
        "## 1.4\n\n- E.\n\n## 1.3\n\n- D.\n\n## 1.2\n\n- C.\n\n## 1.1\n\n- B.\n\n- 1.0: A.\n";
    let project = tagged(&[("CHANGELOG.md", text)], &["v1.0", "v1.1", "v1.2", "v1.3"]);
    project.run(&["check"]).says("warning[unread-heading]").says("warning[missing-date]");
}

#[test]
fn a_changelog_is_dated_by_the_tags_that_have_its_title() {
    let client = "# kettle_client\n\n## 1.0.0\n\n- Pours.\n";
    let project = tagged(
        &[("CHANGELOG.md", CHANGELOG), ("client/python/CHANGELOG.md", client)],
        &["kettle_client@1.0.0", "spout@1.0.0", "spout@1.0.1", "lid@1.0.0", "lid@1.0.1"],
    );
    assert_eq!(column(&project, "export", "date").last().unwrap(), "2024-06-07");
}

#[test]
fn a_tag_gives_no_day_to_another_month_in_digits() {
    let changelog = "## 1.1.0\n\nDate: 05/2024\n\n- Lid.\n\n## 1.0.0\n\nDate: 06/2024\n\n- Pot.\n";
    let project = tagged(&[("CHANGELOG.md", changelog)], &["v1.1.0", "v1.0.0"]);
    assert_eq!(column(&project, "export", "date"), ["null", "2024-06-07"]);
}

#[test]
fn archives_with_the_name_of_the_project_and_a_number_are_one_package() {
    let second = "## 2.1.0 (2024-03-01)\n\n- Whistle.\n\n## 2.0.0 (2024-01-01)\n\n- Spout.\n";
    let project = tagged(
        &[("docs/changes_old_kettle1.md", CHANGELOG), ("docs/changes_old_kettle2.md", second)],
        &[],
    );
    project.git(&["remote", "add", "origin", "https://github.com/example/kettle.git"]);
    assert_eq!(column(&project, "export", "package"), ["kettle"; 4]);
}

#[test]
fn one_odd_date_does_not_rule_out_a_long_run_of_tags() {
    let undated = (1..8).rev().map(|patch| format!("## 1.0.{patch}\n\n- A.\n\n"));
    let lid = String::from_iter(undated) + "## 1.0.0 (2020-01-02)\n\n- B.\n";
    let tags = Vec::from_iter((0..8).map(|patch| format!("@kettle/lid@1.0.{patch}")));
    let tags = Vec::from_iter(tags.iter().map(String::as_str));
    let project = tagged(&[("lid/CHANGELOG.md", &lid)], &tags);
    assert_eq!(column(&project, "export", "date")[0], "2024-06-07");
}

#[test]
fn a_blog_that_announces_the_releases_is_named_where_there_is_nothing_else() {
    let post = |version| format!("---\ntitle: Kettle {version}\n---\n\nIt boils.\n");
    let project = tagged(
        &[
            ("site/blog/2024-05-06-kettle-1.0.md", &post("1.0")),
            ("site/blog/2024-06-07-kettle-1.1.md", &post("1.1")),
        ],
        &["v1.0.0", "v1.1.0"],
    );
    project.run(&["build"]).says("list \"site/blog\" under `changelogs`");
    project.write("site.toml", "changelogs = ['site/blog']");
    assert_eq!(column(&project, "export", "date"), ["2024-06-07", "2024-05-06"]);
}

#[test]
fn tags_of_any_name_date_a_package_whose_own_dates_are_theirs() {
    let dated = (0..5).rev().map(|patch| format!("## 1.0.{patch} (2024-06-07)\n\n- A.\n\n"));
    let changelog = "## 1.0.5\n\n- B.\n\n".to_owned() + &String::from_iter(dated);
    let tags = (0..6).flat_map(|patch| ["1.0", "3.0"].map(|it| format!("meta-v{it}.{patch}")));
    let tags = Vec::from_iter(tags);
    let tags = Vec::from_iter(tags.iter().map(String::as_str));
    let project = tagged(&[("CHANGELOG.md", &changelog), ("lid/NEWS.md", CHANGELOG)], &tags);
    assert_eq!(column(&project, "export", "date")[0], "2024-06-07");
}

#[test]
fn a_guide_beside_the_notes_is_warned_of_if_only_it_has_a_tagged_release() {
    let breaks = "# Breaking changes\n\n## 0.9.0\n\nThe lid is gone.\n";
    let files =
        [("release-notes/index.md", CHANGELOG), ("release-notes/breaking-changes.md", breaks)];
    tagged(&files, &["v0.9.0"]).run(&["check"]).says("breaking-changes.md:3: warning[passed-over]");
    assert!(!tagged(&files, &["v1.0.0"]).run(&["check"]).stderr.contains("passed-over"));
}

#[test]
fn a_tagged_draft_is_said_wherever_a_lone_changelog_lies() {
    let text = "## 1.1 (unreleased)\n\n- B.\n\n## 1.0\n\n- A.\n";
    let project = tagged(&[("Distribution/CHANGELOG.md", text)], &["v1.0", "v1.1"]);
    project.run(&["check"]).says("1.1 is shown as unreleased, but git has its tag");
}

#[test]
fn a_readme_may_end_in_a_run_of_tagged_releases_with_titles() {
    let releases = (0..5).map(|patch| format!("# 1.0.{patch}版本更新\n\n1. 壶盖 {patch}\n\n"));
    let readme = "# Kettle\n\n- It boils water.\n\n".to_owned() + &String::from_iter(releases);
    let project = tagged(&[("README.md", &readme)], &["1.0.4"]);
    assert_eq!(
        column(&project, "export", "version"),
        ["1.0.4", "1.0.3", "1.0.2", "1.0.1", "1.0.0"]
    );
}

#[test]
fn a_release_with_two_tags_is_missed_only_once() {
    let tags = (0..7).flat_map(|minor| [format!("1.{minor}"), format!("v1.{minor}")]);
    let tags = Vec::from_iter(tags);
    let text = "## 1.0 - 2020-01-02\n\n- A.\n";
    let project = tagged(&[("CHANGELOG.md", text)], &[&tags[0]]);
    project.git_on("2024-07-08", &["commit", "--allow-empty", "-m", "Work"]);
    tags[2..].iter().for_each(|tag| project.git(&["tag", tag]));
    project.run(&["check"]).says(": 6 releases are tagged after the last one here");
}

#[test]
fn releases_that_are_all_named_by_a_moment_are_no_prereleases() {
    let releases = (10..40).rev().map(|second| format!("## 2024.06.07-14.34.{second}\n\n- A.\n\n"));
    let project = Project::with(&[("CHANGELOG.md", &String::from_iter(releases))]);
    assert_eq!(column(&project, "export", "version")[0], "2024.06.07-14.34.39");
    assert_eq!(project.json(&["export"])["releases"][0]["prerelease"], false);
}

#[test]
fn a_changelog_that_a_blog_took_over_from_says_so() {
    let text =
        "# Changelog (pre-v1.2)\n\n## 1.1 - 2020-02-03\n\n- B.\n\n## 1.0 - 2020-01-02\n\n- A.\n";
    let posts = ["blog/2024-06-07-kettle-v1.2.md", "blog/2024-07-08-kettle-v1.3.md"];
    let files = [("CHANGELOG.md", text), (posts[0], "Hot."), (posts[1], "Hotter.")];
    let project = tagged(&files, &["v1.0", "v1.1"]);
    project.git_on("2024-07-08", &["commit", "--allow-empty", "-m", "Work"]);
    (2..7).for_each(|minor| project.git(&["tag", &format!("v1.{minor}")]));
    let check = project.run(&["check"]).says("5 releases are tagged after the last one here");
    check.says("2 posts in \"blog\" announce tagged releases");
}

#[test]
fn a_second_feed_for_a_store_is_named_if_only_it_has_a_tagged_release() {
    let feed = |versions: &[&str]| {
        let item = |version| {
            format!(
                "<item><sparkle:shortVersionString>{version}</sparkle:shortVersionString>\
                <description><![CDATA[<ul><li>It boils.</li></ul>]]></description></item>\n"
            )
        };
        let items = String::from_iter(versions.iter().map(item));
        format!("<rss xmlns:sparkle=\"urn:sparkle\"><channel>\n{items}</channel></rss>\n")
    };
    let (main, second) = (feed(&["1.3", "1.1", "1.0"]), feed(&["1.2", "1.1"]));
    let files = [("web/appcast.xml", &*main), ("web/kettle_appcast.xml", &*second)];
    tagged(&files, &["1.2"]).run(&["check"]).says("web/kettle_appcast.xml:2: warning[passed-over]");
}

#[test]
fn a_readme_with_a_tagged_release_that_the_changelog_lacks_is_said() {
    let readme = "# Kettle\n\n## What's new in version 1.1.0\n\n- A lid.\n";
    let files = [("CHANGELOG.md", "## 1.0.0\n\n- A spout.\n"), ("README.md", readme)];
    let project = tagged(&files, &["v1.0.0"]);
    project.run(&["check"]).says("0 warnings");
    project.git(&["tag", "v1.1.0"]);
    project.run(&["check"]).says("README.md:3: warning[passed-over]");
    assert_eq!(column(&project, "export", "version"), ["1.0.0"]);
}

#[test]
fn with_nothing_to_publish_a_plugins_change_notes_are_named() {
    let notes =
        (1..10).rev().map(|at| format!("<p>1.0.0-beta{at}</p>\n<ul><li>A lid.</li></ul>\n"));
    let text = format!(
        "<plugin>\n<change-notes><![CDATA[\n{}]]></change-notes>\n</plugin>",
        String::from_iter(notes)
    );
    Project::with(&[("META-INF/plugin.xml", &text)]).run(&["check"]).says("plugin.xml:2: error");
}

#[test]
fn a_tag_shows_that_a_stage_after_a_dash_is_only_a_title() {
    let text = "## 0.3.0 - Beta 2\n\n- A lid.\n\n## 0.2.0 - Alpha Release\n\n- A spout.\n";
    let project = tagged(&[("CHANGELOG.md", text)], &["0.2.0", "0.3.0"]);
    assert_eq!(column(&project, "export", "version"), ["0.3.0-beta2", "0.2.0"]);
}

#[test]
fn a_changelog_that_starts_after_the_last_tag_builds_quietly() {
    let tags = ["2.2.1", "2.2.2", "2.2.3", "2.2.4", "2.2.5"];
    let project = tagged(&[("CHANGELOG.md", "## 2.3.0\n\n- A.\n\n## 2.2.9\n\n- B.\n")], &tags);
    project.run(&["check"]).says("0 warnings");
}

#[test]
fn two_series_and_their_backports_on_one_day_are_no_import() {
    let versions = ["2.3.0", "2.2.0", "1.13.0", "1.12.0"];
    let text: String = versions.iter().map(|it| format!("## {it}\n\n- Step {it}.\n\n")).collect();
    let project = tagged(&[("CHANGELOG.md", &text)], &versions);
    assert_eq!(column(&project, "export", "date"), ["2024-06-07"; 4]);
}
