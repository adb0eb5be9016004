//! `changebook export` and `changebook upgrade`

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::Project;

const CHANGELOG: &str = "\
## 1.2.0 - 2024-03-01

Mostly speed.

### Added
- =SUM(A1), \"quoted\" ([#3], @ada) [SIG Maps]
  - nested
- The `--secure-port` flag was removed (#4, @bo) [SIG Data]

### Fixed
- \x1b[31mRed --port (#5, @bo) [SIG Data]

## 1.1.0
- Second

## 1.0.0
- First

[#3]: https://example.org/o/r/pull/3
";

fn project() -> Project {
    Project::with(&[("CHANGELOG.md", CHANGELOG)])
}

fn prs(notes: &Value) -> Vec<u64> {
    notes.as_array().unwrap().iter().filter_map(|note| note["prs"][0].as_u64()).collect()
}

#[test]
fn json_has_the_documented_fields_and_the_site_has_the_same() {
    let project = project();
    let export = project.json(&["export", "--format", "json", "--release", "v1.2"]);
    let (release, note) = (&export["releases"][0], &export["releases"][0]["notes"][0]);
    let pick = |from: &Value, fields: &str| {
        fields.split(' ').map(|field| from[field].clone()).collect::<Value>()
    };
    assert_eq!(
        pick(release, "package version series date previous yanked draft url source"),
        json!(["r", "1.2.0", "1.2", "2024-03-01", "1.1.0", false, false, "/releases/1.2.0/", {"file": "CHANGELOG.md", "line": 1}])
    );
    assert_eq!(
        pick(note, "id line url text kind section urgent sigs sigs_from areas prs authors"),
        json!([
            "pr-3",
            6,
            "/releases/1.2.0/#pr-3",
            "=SUM(A1), \"quoted\"\nnested",
            "feature",
            "Added",
            false,
            ["maps"],
            "trailer",
            [],
            [3],
            ["ada"]
        ])
    );
    project.build();
    assert_eq!(
        serde_json::from_str::<Value>(&project.read("public/releases/1.2.0/index.json")).unwrap(),
        export
    );
}

#[test]
fn different_filters_are_anded_and_repeats_ored() {
    let found = |filters: &str| {
        let arguments: Vec<&str> = ["export"].into_iter().chain(filters.split(' ')).collect();
        prs(&project().json(&arguments)["releases"][0]["notes"])
    };
    assert_eq!(found("--sig data --kind feature"), [4]);
    assert_eq!(found("--sig data --sig Maps --kind feature"), [3, 4]);
    project().run(&["export", "--kind", "bugs"]).exits_with(1).says("did you mean `bug`?");
}

#[test]
fn csv_cells_stay_text() {
    let table = project().run(&["export", "--format", "csv"]).succeeds().stdout;
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(table.as_bytes()).records().map(Result::unwrap).collect();
    assert!(table.starts_with('\u{feff}') && !table.contains('\x1b'));
    assert_eq!((rows.len(), &rows[0][9]), (5, "'=SUM(A1), \"quoted\"\nnested"));
}

#[test]
fn one_release_as_markdown_stands_alone() {
    let markdown =
        project().run(&["export", "--release", "1.2.0", "--format", "md"]).succeeds().stdout;
    let start = "Mostly speed.\n\n## Added\n\n- =SUM(A1), \"quoted\" ([#3](https://example.org/o/r/pull/3), @ada) [SIG Maps]\n  - nested\n- The";
    assert!(markdown.starts_with(start) && !markdown.contains("Second"), "{markdown}");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let project =
        Project::with(&[("CHANGELOG.md", &format!("## 1.0\n- {}", "word ".repeat(100_000)))]);
    for format in ["json", "csv", "md"] {
        let mut export = project
            .command(&["export", "--format", format])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(export.stdout.take());
        let output = export.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn an_upgrade_leads_with_what_needs_action() {
    let text = project().run(&["upgrade", "v1.0.0", "1.2.0"]).succeeds().stdout;
    let start = "Upgrade from 1.0.0 to 1.2.0\nCovers 2 releases: 1.1.0, 1.2.0\n\nRemovals (1)\n  \
                 - The --secure-port flag was removed (#4) [1.2.0, inferred]\n";
    assert!(text.starts_with(start) && !text.contains('\x1b'), "{text}");
    let ticket = project().run(&["upgrade", "1.0.0", "1.2.0", "--format", "md"]).succeeds().stdout;
    assert!(ticket.contains("- [ ] **1.2.0, inferred:** The `--secure-port`"), "{ticket}");
}

#[test]
fn mentions_match_whole_names() {
    let found = |term| {
        prs(&project().json(&["upgrade", "1.0.0", "1.2.0", "--format", "json", "--mentions", term])
            ["notes"])
    };
    assert_eq!((found("--port=80"), found("SECURE-PORT, nested")), (vec![5], vec![3, 4]));
}

#[test]
fn odd_versions_are_named_as_such() {
    project()
        .run(&["upgrade", "1.0.0", "1.0.5"])
        .exits_with(1)
        .says("the nearest are 1.0.0, 1.1.0, 1.2.0");
    assert!(
        project()
            .run(&["upgrade", "1.2.0", "1.0.0"])
            .succeeds()
            .stdout
            .starts_with("Downgrade from")
    );
}
