//! `changebook init`, and the workflow it writes.

use crate::{example::release, support::Project};

const WORKFLOW: &str = ".github/workflows/changelog-site.yml";
const SOURCE: &str = "https://example.org/changebook.git";

#[test]
fn a_new_folder_gets_a_starter_site_without_warnings() {
    let project = Project::empty();
    project.run(&["init", "new/site"]).succeeds().says("site.toml");
    project.run(&["check", "--strict", "new/site"]).succeeds();
    project.run(&["build", "new/site"]).succeeds();
    assert!(project.has("public/releases/0.1.0/index.html"));
    assert!(project.read("public/index.html").contains("introduce your project"));
}

#[test]
fn a_changelog_gets_only_a_site_toml_and_later_ones_are_found_too() {
    let project = Project::with(&[("CHANGELOG-1.0.md", &release("1.0.0", "Boils."))]);
    project.run(&["init"]).succeeds();
    assert_eq!(Vec::from_iter(project.files(".").into_keys()), ["CHANGELOG-1.0.md", "site.toml"]);
    project.write("CHANGELOG-1.1.md", release("1.1.0", "Whistles."));
    project.build();
    assert!(project.has("public/releases/1.0.0") && project.has("public/releases/1.1.0"));
}

#[test]
fn a_changelog_with_an_unusual_name_is_listed() {
    let project = Project::with(&[("ada's log.md", &release("1.0.0", "Boils."))]);
    project.run(&["init", "ada's log.md"]).succeeds();
    project.write("content/about.md", "# About");
    project.build();
    assert!(project.has("public/releases/1.0.0") && project.has("public/about"));

    project.run(&["init", "elsewhere/typo.md"]).exits_with(1).says("typo.md");
    assert!(!project.has("elsewhere"));
}

#[test]
fn every_key_that_is_commented_out_can_be_switched_on() {
    let project = Project::empty();
    project.run(&["init"]).succeeds();
    let text = project.read("site.toml");
    let settings: Vec<_> = text.lines().filter(|line| line.contains(" = ")).collect();
    project.write("site.toml", settings.join("\n").replace("# ", ""));
    project.build();
    assert!(project.read("public/sitemap.xml").contains("https://me.github.io/project/"));
}

#[test]
fn folders_that_were_there_before_are_not_adopted() {
    let project = Project::with(&[
        ("CHANGELOG.md", &release("1.0.0", "Boils.")),
        ("content/private.md", "# Private"),
        ("static/private.txt", "private"),
        ("templates/base.html", "{% an application's %}"),
    ]);
    project.run(&["init"]).succeeds();
    project.build();
    assert!(project.has("public/releases/1.0.0/index.html"));
    assert!(project.files("public").keys().all(|name| !name.contains("private")));
}

#[test]
fn a_content_folder_that_holds_the_changelog_is_kept() {
    let project = Project::with(&[
        ("content/CHANGELOG.md", &release("1.0.0", "Boils.")),
        ("content/about.md", "# About"),
    ]);
    project.run(&["init"]).succeeds();
    project.build();
    assert!(project.has("public/releases/1.0.0") && project.has("public/about"));
}

#[test]
fn nothing_is_overwritten() {
    let project = Project::with(&[("site.toml", "not even TOML"), (WORKFLOW, "mine")]);
    let before = project.files(".");
    project.run(&["init", "--github-pages"]).succeeds().says("Kept site.toml");
    assert_eq!(project.files("."), before);
}

#[test]
fn without_a_git_url_it_says_which_line_to_fill_in() {
    let project = Project::empty();
    let outcome = project.run(&["init", "--github-pages"]).succeeds();
    let workflow = project.read(WORKFLOW);
    let line = workflow.lines().position(|line| line.trim() == r#"CHANGEBOOK_GIT: """#).unwrap();
    let outcome = outcome.says(&format!("changelog-site.yml:{}: fill in", line + 1));
    assert!(!outcome.stderr.contains("cargo install"));
}

#[test]
fn the_workflow_lies_at_the_top_of_the_repository_and_builds_the_sites_folder() {
    let project = Project::empty();
    project.git(&["init"]);
    project.git(&["symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk"]);
    let args = ["init", "web/my site", "--github-pages", "--install-from", SOURCE];
    assert!(!project.run(&args).succeeds().stderr.contains("fill in"));
    let workflow = project.read(WORKFLOW);
    for wanted in [
        r#"branches: ["trunk"]"#,
        r#"SITE_FOLDER: "./web/my site/""#,
        &format!(r#"CHANGEBOOK_GIT: "{SOURCE}""#),
        "fetch-depth: 0",
        "steps.pages.outputs.base_url",
    ] {
        assert!(workflow.contains(wanted), "{wanted} is not in:\n{workflow}");
    }
}
