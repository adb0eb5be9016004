//! Upgrade reports and advisories, where a case's plain output is not enough.

use serde_json::{Value, json};

use crate::support::Project;

const HISTORY: &str = "\
## 2.0.0-rc.1\n- Try three pins.\n
## 1.27.3\n- Mend the lid.\n
## 1.27.0\n### Removed\n- The `--runtime` flag.\n- The `--gas` flag.\n
## 1.27.0-rc.1\n- Try a lid.\n
## 1.25.4\n- Mend the spout.\n
## 1.25.0\n- A spout.\n";

fn report(project: &Project, args: &[&str]) -> Value {
    project.json(&[&["upgrade", "--format", "json"], args].concat())
}

fn texts(notes: &Value) -> Vec<&str> {
    notes.as_array().unwrap().iter().map(|note| note["text"].as_str().unwrap()).collect()
}

#[test]
fn versions_are_taken_as_people_type_them() {
    let project = Project::with(&[("CHANGELOG.md", HISTORY)]);
    let cases: Vec<(String, Option<String>, Option<String>)> =
        serde_json::from_str(include_str!("../typed-versions.json")).unwrap();
    for (asked, as_start, as_target) in cases {
        for (ends, release) in [([&*asked, "1.27.3"], as_start), (["1.25.0", &*asked], as_target)] {
            match release {
                Some(release) => {
                    let taken = json!([{"asked": asked, "release": release}]);
                    assert_eq!(report(&project, &ends)["taken_for"], taken, "{ends:?}");
                }
                None => drop(
                    project.run(&["upgrade", ends[0], ends[1]]).exits_with(1).says("no release"),
                ),
            }
        }
    }
    assert_eq!(report(&project, &["v1.25.0", "1.27.3"])["taken_for"], json!([]));
}

#[test]
fn a_tag_chooses_its_package() {
    let project = Project::with(&[
        ("crates/lid/CHANGELOG.md", HISTORY),
        ("crates/spout/CHANGELOG.md", HISTORY),
    ]);
    assert_eq!(report(&project, &["spout-v1.25.0", "latest"])["package"], "spout");
    project.run(&["upgrade", "lid-v1.25.0", "spout-v1.27.3"]).exits_with(1).says("is a tag of lid");
}

#[test]
fn a_flag_is_found_with_its_value_after_a_space() {
    let project = Project::with(&[("CHANGELOG.md", HISTORY)]);
    let found = report(
        &project,
        &["1.25.4", "1.27.3", "--mentions", "/bin/kettle --runtime remote --heat 9"],
    );
    assert_eq!(texts(&found["notes"]), ["The --runtime flag."]);
    assert_eq!(texts(&found["hidden_actions"]), ["The --gas flag."]);
    assert_eq!(
        found["mentions"],
        json!([{"name": "runtime", "matches": 1}, {"name": "heat", "matches": 0}])
    );
}

#[test]
fn an_advisory_that_affects_both_versions_names_its_smallest_fix() {
    let changelog = "\
## 1.3.1\n### Security\n- Seal the lid (CVE-2099-0003).\n
## 1.3.0\n- A lid.\n
## 1.2.3\n- Polish.\n
## 1.2.2\n### Security\n- Seal the spout (CVE-2099-0002).\n
## 1.2.1\n- Rinse.\n
## 1.2.0\n- A spout.\n";
    let found = report(&Project::with(&[("CHANGELOG.md", changelog)]), &["1.2.0", "1.2.1"]);
    let fixes = found["advisories_in_both"].as_array().unwrap().iter();
    let fixes: Vec<Value> = fixes
        .map(|one| json!([one["cve"], one["fixed_in"], one["fixed_in_later_series"]]))
        .collect();
    assert_eq!(
        fixes,
        [json!(["CVE-2099-0003", null, "1.3.1"]), json!(["CVE-2099-0002", "1.2.2", null])]
    );
}

#[test]
fn the_release_page_flags_prose_that_needs_action() {
    let changelog = "## 2.0.0\n\nA calm introduction to a new release.\n\n- A lid.\n\n### Storage\n\nThe tank format is not backward compatible.\n";
    let project = Project::with(&[("CHANGELOG.md", changelog)]);
    project.build();
    let page = project.read("public/releases/2.0.0/index.html");
    let flagged: Vec<&str> = page.split("<div class=\"prose required\">").skip(1).collect();
    assert!(
        matches!(flagged[..], [only] if only.contains("The tank format") && !only.contains("A calm"))
    );
    assert!(page.contains("#storage\">Storage</a></li></ul>"), "it is listed at the top");
}

#[test]
fn output_grows_in_step_with_the_cves() {
    let cves =
        |count| (1..=count).map(|n| format!("CVE-2099-{n:04}")).collect::<Vec<_>>().join(", ");
    let in_one_note =
        |count| format!("## 1.1.0\n### Security\n- Fix {}.\n\n## 1.0.0\n- A lid.\n", cves(count));
    let in_one_heading = |count| {
        format!("## 1.1.0\n### {0}: Leaks\nAbout {0}.\n\n## 1.0.0\n- A lid.\n", cves(count))
    };
    let one_a_release = |count: usize| {
        let releases = (1..=count)
            .rev()
            .map(|n| format!("## 1.0.{n}\n### Security\n- Fix CVE-2099-{n:04}.\n\n"));
        releases.collect::<String>()
    };
    let shapes: [&dyn Fn(usize) -> String; 3] = [&in_one_note, &in_one_heading, &one_a_release];
    for (at, shape) in shapes.into_iter().enumerate() {
        let [small, medium, large] = [30, 60, 300].map(|count| {
            let project = Project::with(&[("CHANGELOG.md", &shape(count))]);
            project.build();
            project.files("public").values().map(Vec::len).sum::<usize>()
        });
        // The theme's own files would hide the growth, so the cost of each further CVE is compared.
        let (early, late) = ((medium - small) / 30, (large - medium) / 240);
        assert!(late * 10 <= early * 11, "shape {at}: {early} bytes a CVE, then {late}");
    }
}
