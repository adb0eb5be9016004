//! `changebook check`

use crate::support::Project;

const FAULTY: &str = "\
## 1.0.0 (2024-02-30)
- NONE (#4, @bo) [SIG Storage]
- Twice (#1, @ada) [SIG Storage]
- Twice (#1, @ada) [SIG Storage]
- Wrong ([#2](https://example.org/o/r/pull/3), @ada) [SIG Storge]
- See [the guide][guide], [#9] and [above](#nowhere), but not [this] or a[0][1]
## 1.0.1 (03/04/2024)
<<<<<<< HEAD
- Ours
=======
- Theirs
>>>>>>> branch
## 1.0.0
```
## 0.9.0
## 0.8.0
";

#[test]
fn each_mistake_has_its_line_and_code() {
    let findings = Project::with(&[("CHANGELOG.md", FAULTY)]).json(&["check", "--format", "json"]);
    let findings = findings["diagnostics"].as_array().unwrap();
    assert!(findings.iter().all(|one| one["file"] == "CHANGELOG.md" && one["remedy"] != ""));
    let found: Vec<String> = findings
        .iter()
        .map(|one| format!("{} {}", one["line"], one["code"].as_str().unwrap()))
        .collect();
    let expected = "1 impossible-date, 2 empty-note, 4 repeated-note, 5 misspelt-sig, 5 trailer-mismatch, \
        6 broken-link, 6 undefined-link, 6 undefined-link, 7 ambiguous-date, 7 version-order, 8 merge-marker, \
        13 duplicate-version, 14 unclosed-fence";
    assert_eq!(found.join(", "), expected);
}

#[test]
fn warnings_fail_only_a_strict_check_and_can_be_allowed() {
    let project = Project::with(&[("CHANGELOG.md", "## 1.0.0\n- TBD\n")]);
    project.run(&["check"]).succeeds().says("CHANGELOG.md:2: warning[empty-note]");
    project.run(&["check", "--strict"]).exits_with(1);
    project.write("site.toml", "[check]\nallow = ['empty-note']");
    project.run(&["check", "--strict"]).succeeds().says("0 warnings");
}

#[test]
fn a_backport_in_its_place_by_date_is_no_mistake() {
    let changelog = "## 1.0.1 (2024-03-01)\n## 2.0.0 (2024-02-01)\n## 1.0.0 (2024-01-01)\n## 0.9.0 (2023-01-01)";
    Project::with(&[("CHANGELOG.md", changelog)]).run(&["check", "--strict"]).succeeds();
}

#[test]
fn github_gets_one_annotation_a_line() {
    let project = Project::with(&[("a,b.md", "## 1.0.0\n- [100%\n  ::error::x][y]\n")]);
    let annotations = project.run(&["check", "a,b.md", "--format", "github"]).succeeds().stdout;
    assert!(
        annotations.starts_with("::warning file=a%2Cb.md,line=2,title=undefined-link::"),
        "{annotations}"
    );
    assert_eq!(annotations.lines().count(), 1);
}

#[test]
fn build_sums_many_warnings_up_in_a_line() {
    let said = Project::with(&[("CHANGELOG.md", FAULTY)]).build().says("13 warnings (").stderr;
    assert_eq!(said.lines().count(), 3, "{said}");
}
