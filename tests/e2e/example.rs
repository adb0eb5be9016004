//! A small site with a little of everything, for the tests of serving and publishing.

use crate::support::Project;

pub const OLDER: &str = "content/CHANGELOG-1.0.md";
pub const NEWER: &str = "content/CHANGELOG-1.1.md";

/// One release with one note for SIG Node.
pub fn release(version: &str, note: &str) -> String {
    let pr: u32 = version.replace('.', "").parse().unwrap();
    format!(
        "# v{version}\n\n## Changes by Kind\n\n### Feature\n\n\
         - {note} ([#{pr}](https://example.org/acme/kettle/pull/{pr}), \
         [@ada](https://example.org/ada)) [SIG Node]\n\n"
    )
}

pub fn site() -> Project {
    Project::with(&[
        ("site.toml", "title = \"Kettle\"\n"),
        (OLDER, &release("1.0.0", "Boils water.")),
        (NEWER, &release("1.1.0", "Whistles when done.")),
        ("content/guide/care.md", "# Care\n\nSee [1.0](../CHANGELOG-1.0.md). ![Lid](lid.svg)\n"),
        ("content/guide/lid.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"/>"),
        ("static/notes für dich.txt", "Descale monthly."),
    ])
}
