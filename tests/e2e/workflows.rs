//! The workflows that `init` writes, and the manual's way from a tag to a published site.

use std::fs;
#[cfg(unix)]
use std::process::Command;

use serde_json::Value;

#[cfg(unix)]
use crate::support::Outcome;
use crate::support::{Project, checkout};

const WORKFLOW: &str = ".github/workflows/changelog-site.yml";
const SOURCE: &str = "https://example.org/changebook.git";

fn workflow(project: &Project, flag: &str) -> Value {
    project.run(&["init", "my site", flag, "--install-from", SOURCE]).succeeds();
    serde_saphyr::from_str(&project.read(WORKFLOW)).unwrap()
}

fn repository() -> Project {
    Project::with(&[(".git/HEAD", "ref: refs/heads/main\n")])
}

fn steps(job: &Value) -> &[Value] {
    job["steps"].as_array().unwrap()
}

/// A shell in which `gh`, `git` and `cargo` only write their arguments to `calls`. `gh api` also
/// answers, with two pages.
#[cfg(unix)]
fn shell(project: &Project, script: &str) -> Command {
    let stand_ins = r#"
        gh() {
            echo "gh $*" >> calls
            test "$1" != api || printf '[{"tag_name": "v%s.0.0", "body": "- Boils."}]' 2 1
        }
        git() { echo "git $*" >> calls; }
        cargo() { echo "cargo $*" >> calls; }
        changebook() { "$0" "$@"; }
    "#;
    let mut shell = Command::new("sh");
    shell.args(["-ec", &format!("{stand_ins}\n{script}"), env!("CARGO_BIN_EXE_changebook")]);
    shell.current_dir(project.path("."));
    shell
}

/// Runs the steps of a job that are scripts, with the variables that the workflow gives each.
#[cfg(unix)]
fn run_job(project: &Project, workflow: &Value, job: &str) {
    let value = |text: &Value| match text.as_str().unwrap() {
        "${{ steps.pages.outputs.base_url }}" => "https://example.org/a".to_owned(),
        "${{ github.event.repository.default_branch }}" => "trunk".to_owned(),
        text => text.to_owned(),
    };
    for step in steps(&workflow["jobs"][job]) {
        let Some(script) = step["run"].as_str() else { continue };
        assert_eq!(script.contains("gh "), step["env"]["GH_TOKEN"].is_string(), "{script}");
        let variables = [&workflow["env"], &step["env"]].into_iter().filter_map(Value::as_object);
        let mut shell = shell(project, script);
        shell.envs(variables.flatten().map(|(name, text)| (name, value(text))));
        shell.env("RUNNER_TEMP", "temp").env("GITHUB_PATH", "path");
        Outcome::of(shell.env("GITHUB_REPOSITORY", "example/kettle")).succeeds();
    }
}

#[cfg(unix)]
#[test]
fn the_steps_install_changebook_and_build_the_site() {
    let project = repository();
    run_job(&project, &workflow(&project, "--github-pages"), "publish");
    assert!(project.read("calls").contains(&format!("--git {SOURCE} changebook")));
    assert!(project.read("temp/site/feed.xml").contains("https://example.org/a/releases/0.1.0/"));
}

#[cfg(unix)]
#[test]
fn from_releases_the_steps_save_them_first() {
    let project = repository();
    let workflow = workflow(&project, "--from-releases");
    run_job(&project, &workflow, "publish");
    assert!(project.read("calls").contains("gh api --paginate repos/example/kettle/releases"));
    let index = project.read("temp/site/releases/index.json");
    assert_eq!(index.matches(r#""version":"#).count(), 2, "{index}");

    assert_eq!(workflow["on"]["release"]["types"][0], "published");
    run_job(&project, &workflow, "start-on-default-branch");
    let call = "gh workflow run changelog-site.yml --repo example/kettle --ref trunk\n";
    assert!(project.read("calls").ends_with(call));
}

#[cfg(unix)]
#[test]
fn the_command_that_init_prints_saves_the_releases() {
    let project = repository();
    let said = project.run(&["init", "ada's site", "--from-releases"]).succeeds().stderr;
    let command = said.lines().find(|line| line.trim().starts_with("gh api")).unwrap();
    Outcome::of(&mut shell(&project, command)).succeeds();
    assert_eq!(project.json(&["export", "ada's site"])["releases"][0]["version"], "2.0.0");
}

#[test]
fn after_init_a_build_asks_for_the_saved_releases() {
    let project = repository();
    project.run(&["init", "site", "--from-releases"]).succeeds();
    let said = project.run(&["build", "site"]).exits_with(1).stderr;
    assert!(said.contains("> releases.json") && !said.contains("changebook init"), "{said}");
}

#[test]
fn init_says_if_site_toml_would_leave_the_releases_out() {
    let project = Project::with(&[("site.toml", "changelogs = ['NEWS']")]);
    project.run(&["init", "--from-releases"]).succeeds().says("Add \"releases.json\"");
}

#[cfg(unix)]
#[test]
fn the_manuals_way_from_tag_to_release_works() {
    let manual = fs::read_to_string(checkout("docs/releasing.md")).unwrap();
    let blocks = manual.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let project = Project::with(&[("CHANGELOG.md", "## 1.2.0 - 2024-06-07\n\n- Boils.")]);
    Outcome::of(&mut shell(&project, &blocks.collect::<String>())).succeeds();
    assert!(project.read("calls").ends_with("v1.2.0 --verify-tag --notes-file notes.md\n"));
    assert_eq!(project.read("notes.md"), "- Boils.\n");
}

#[test]
fn hidden_files_reach_pages() {
    let workflow = workflow(&repository(), "--github-pages");
    let is_upload = |step: &&Value| step["uses"] == "actions/upload-pages-artifact@v5";
    let upload = steps(&workflow["jobs"]["publish"]).iter().find(is_upload).unwrap();
    assert_eq!(upload["with"]["include-hidden-files"], true);
}

#[test]
fn our_release_workflow_has_no_older_artifact_actions_than_pages_uses() {
    let text = fs::read_to_string(checkout(".github/workflows/release.yml")).unwrap();
    let versions = text.lines().filter_map(|line| line.split_once("load-artifact@v"));
    let versions: Vec<u32> = versions.map(|(_, number)| number.trim().parse().unwrap()).collect();
    assert!(versions.len() == 2 && versions.iter().all(|&major| major >= 7), "{versions:?}");
}

#[test]
#[ignore = "needs actionlint"]
fn the_workflows_pass_actionlint() {
    for flag in ["--github-pages", "--from-releases"] {
        for extra in [&[][..], &["--install-from", SOURCE]] {
            let project = Project::empty();
            project.run(&[&["init", flag], extra].concat()).succeeds();
            project.run_tool("actionlint", &[WORKFLOW]).succeeds();
        }
    }
}
