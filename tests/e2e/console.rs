//! What reaches a terminal or a CI log is never an order to it.

use crate::support::Project;

#[cfg(unix)]
#[test]
fn a_files_name_is_no_workflow_command() {
    for name in ["::error::a.md", "a\n::error::b.md", "a ##[error]b.md"] {
        let project = Project::with(&[(name, "## 1.0.0 - 2024-02-31\n\n- Whistles.\n")]);
        for command in ["check", "build"] {
            let outcome = project.run(&[command, name]).succeeds().says("impossible-date");
            for line in outcome.stderr.lines().chain(outcome.stdout.lines()) {
                assert!(!line.trim_start().starts_with("::") && !line.contains("##["), "{line}");
            }
        }
    }
}

#[test]
fn json_has_no_raw_control_characters() {
    let changelog = "## 1.1.0\n\n- Clears \u{9b}2J the screen.\n\n## 1.0.0\n\n- Whistles.\n";
    let project = Project::with(&[("CHANGELOG.md", changelog)]);
    for command in [&["export"][..], &["upgrade", "1.0.0", "1.1.0"]] {
        let printed = project.run(&[command, &["--format", "json"]].concat()).succeeds().stdout;
        assert!(printed.contains(r"Clears \u009b2J") && !printed.contains('\u{9b}'), "{printed}");
    }
}
