//! The limits on a site's input as a whole.

use std::fs::File;

use crate::support::Project;

#[test]
fn files_that_are_too_large_together_are_refused_unread() {
    let project = Project::empty();
    for series in 1..=5 {
        let file = File::create(project.path(&format!("CHANGELOG-{series}.0.md"))).unwrap();
        file.set_len(30 << 20).unwrap();
    }
    project.run(&["build"]).exits_with(1).says("error[limit]").says("more than 128 MB");
}

#[test]
fn too_many_notes_or_lines_are_refused() {
    for (line, count, limit) in [
        ("- a\n", 400_001, "400000 notes"),
        ("1. a\n", 400_001, "400000 notes"),
        ("\n", 1_000_001, "1000000 lines"),
    ] {
        let project =
            Project::with(&[("CHANGELOG.md", &format!("## 1.0\n{}", line.repeat(count)))]);
        project.run(&["check"]).exits_with(1).says("error[limit]").says(limit);
    }
}
