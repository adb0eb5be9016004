//! `--release`, contributors, and the URLs that follow the latest release.

use serde_json::{Value, json};

use crate::{publishing::find_all, support::Project};

const CHANGELOG: &str = "\
## Unreleased\n- Sings. (#6, @cy)\n\
## 2.0.0-rc.1 - 2024-07-01\n- Glows. (#5, @ada)\n\
## 1.1.0 - 2024-06-07\n- Pours. (#2, @Ada)\n- Fits. (#3, @bo)\n- Updates. (#4, @dependabot)\n\
## 1.0.0\n- Boils. (#1, @ada)\n";

fn kettle() -> Project {
    Project::with(&[("CHANGELOG.md", CHANGELOG), ("site.toml", "repository = 'example/kettle'")])
}

fn monorepo() -> Project {
    Project::with(&[
        ("lid/CHANGELOG.md", "# @kettle/lid\n## 1.0.0 - 2024-06-07\n- Fits."),
        ("spout/CHANGELOG.md", "## 2.0.0 - 2024-01-02\n- Pours.\n## 1.0.0\n- Drips."),
    ])
}

fn names(export: &Value) -> Vec<String> {
    let name = |one: &Value| format!("{} {}", one["package"], one["version"]).replace('"', "");
    export["releases"].as_array().unwrap().iter().map(name).collect()
}

fn site_json(project: &Project, name: &str) -> Value {
    serde_json::from_str(&project.read(&format!("public/{name}"))).unwrap()
}

#[test]
fn export_takes_latest_or_a_tag() {
    for wanted in ["latest", "v1.1.0", "refs/tags/v1.1.0", "kettle-1.1.0", "release/1.1"] {
        assert_eq!(names(&kettle().json(&["export", "--release", wanted])), ["kettle 1.1.0"]);
    }
    let project = monorepo();
    let of = |wanted| names(&project.json(&["export", "--release", wanted]));
    assert_eq!(of("latest"), ["@kettle/lid 1.0.0", "spout 2.0.0"]);
    assert_eq!(of("@kettle/lid@1.0.0"), ["@kettle/lid 1.0.0"]);
    assert_eq!(of("spout-v1.0.0"), ["spout 1.0.0"]);
    project.run(&["export", "--release", "base-v1.0.0"]).exits_with(1).says("package `base`");
    project.run(&["export", "--release", "lid-v2.0.0"]).exits_with(1).says("no release `2.0.0`");
}

#[test]
fn the_markdown_of_one_release_is_only_its_notes() {
    let notes = kettle().run(&["export", "--release", "latest", "--format", "md"]).stdout;
    assert_eq!(notes, "- Pours. (#2, @Ada)\n- Fits. (#3, @bo)\n- Updates. (#4, @dependabot)\n");
}

#[test]
fn check_says_why_a_release_is_not_ready() {
    let check = |changelog: &str| {
        Project::with(&[("CHANGELOG.md", changelog)]).run(&["check", "--release", "v1.2.0"])
    };
    check("## 1.2.0 - 2024-06-07\n- Boils.").succeeds().says("0 errors, 0 warnings");
    check("## 1.2.0\nWe rewrote it all.").succeeds().says("md:1: warning[missing-date]");
    check("## Unreleased\n- Boils.\n## 1.1.0\n- Fits.").exits_with(1).says("no release `1.2.0`");
    check("## 1.2.0 (unreleased)\n- Boils.").exits_with(1).says("1.2.0 is still a draft");
    check("## 1.2.0\n### Fixed\n<!-- Say what. -->\n## 1.1.0\n- Fits.")
        .exits_with(1)
        .says("has no notes");
    check("## 1.2.0\n- Boils.\n## 1.2.0\n- Fits.")
        .exits_with(1)
        .says("md:3: error[release-not-ready]");

    monorepo().run(&["check", "--release", "v1.0.0"]).exits_with(1).says("spout@1.0.0");
    monorepo().run(&["check", "--release", "@kettle/lid@1.0.0"]).succeeds();
}

#[test]
fn a_release_names_its_contributors_and_marks_newcomers() {
    let project = kettle();
    project.build();
    let of = |version| {
        site_json(&project, &format!("releases/{version}/index.json"))["releases"][0]["contributors"]
            .clone()
    };
    let person = |name, first_time| json!({"name": name, "first_time": first_time});
    assert_eq!(of("1.0.0"), json!([person("ada", false)]));
    assert_eq!(of("1.1.0"), json!([person("Ada", false), person("bo", true)]));

    let page = project.read("public/releases/1.1.0/index.html");
    let list = page.split_once(r#"class="contributors""#).unwrap().1;
    assert_eq!(find_all(r#"href="https://github.com/(\w+)">\w+</a> <b"#, list), ["bo"]);
    assert!(list.contains(">Ada</a>") && !list.contains("<img"));
}

#[test]
fn nobody_is_new_where_the_history_cannot_tell() {
    let newcomers = |older: &str| {
        let changelog = format!("## 1.3.0\n- Fits. (#9, @bo)\n{older}");
        let export = Project::with(&[("CHANGELOG.md", &changelog)]).json(&["export"]);
        let people = export["releases"][0]["contributors"].as_array().unwrap();
        people
            .iter()
            .filter(|one| one["first_time"] == true)
            .map(|one| one["name"].clone())
            .collect::<Vec<_>>()
    };
    assert!(newcomers("## 1.2.0\n- A. (#1, @ada)\n## 1.1.0\n- B.\n## 1.0.0\n- C.").is_empty());
    assert!(newcomers("## 1.2.0\n### Changes since 1.1.0\n- A. (#1, @ada)").is_empty());
    let welcome = "### New Contributors\n- @cy made their first contribution in #8\n";
    assert_eq!(newcomers(welcome), ["cy"]);
}

#[test]
fn fixed_urls_follow_the_latest_release() {
    let project = kettle();
    project.run(&["build", "--base-url", "https://example.org/a"]).succeeds();
    assert_eq!(
        site_json(&project, "latest.json"),
        site_json(&project, "releases/1.1.0/index.json")
    );
    let index = site_json(&project, "releases/index.json");
    assert_eq!(names(&index).len(), 4);
    assert!(index["releases"].as_array().unwrap().iter().all(|one| one.get("notes").is_none()));

    let redirect = project.read("public/releases/latest/index.html");
    assert!(redirect.contains(r#"content="0; url=/a/releases/1.1.0/""#));
    assert!(redirect.contains(r#"rel="canonical" href="https://example.org/a/releases/1.1.0/""#));
    assert!(!project.read("public/sitemap.xml").contains("latest"));
    assert!(project.read("public/badge.svg").contains("<title>release: 1.1.0</title>"));
}

#[test]
fn each_package_has_its_own_latest() {
    let project = monorepo();
    project.build();
    assert_eq!(names(&site_json(&project, "latest.json")), ["@kettle/lid 1.0.0", "spout 2.0.0"]);
    assert!(project.read("public/releases/latest/index.html").contains("url=/releases/lid/1.0.0/"));
    assert!(project.read("public/releases/spout/badge.svg").contains(">2.0.0<"));
    assert!(project.has("public/releases/spout/latest/index.html"));
}

#[test]
fn a_file_or_page_of_the_sites_own_wins() {
    let project = kettle();
    let own = ["latest.json", "badge.svg", "releases/index.json", "releases/latest/index.html"];
    own.iter().for_each(|name| project.write(&format!("static/{name}"), "mine"));
    project.build();
    assert_eq!(own.map(|name| project.read(&format!("public/{name}"))), ["mine"; 4]);

    project.remove("static");
    project.write("content/releases/latest.md", "# How we release");
    project.build();
    assert!(project.read("public/releases/latest/index.html").contains("How we release"));
}
