use super::*;

struct Files<'a> {
    files: &'a [(&'a str, &'a str)],
    warnings: Vec<Diagnostic>,
}

impl Project for Files<'_> {
    fn files_in(&mut self, wanted: &str) -> Vec<String> {
        let paths = self.files.iter().map(|(path, _)| *path);
        paths.filter(|path| folder(path) == wanted).map(str::to_owned).collect()
    }

    fn read(&mut self, wanted: &str) -> Option<String> {
        self.files.iter().find(|(path, _)| *path == wanted).map(|(_, text)| (*text).to_owned())
    }

    fn package_of(&self, changelog: &str) -> String {
        folder(changelog).to_owned()
    }

    fn is_changelog(&self, path: &str) -> bool {
        name(path).starts_with("CHANGELOG")
    }

    fn warn(&mut self, path: &str, warning: Diagnostic) {
        self.warnings.push(warning.in_file(path));
    }
}

/// Each pending note as `package|heading|text|credit`, and the place of each warning.
fn pending(files: &[(&str, &str)]) -> (Vec<String>, Vec<String>) {
    let mut paths: Vec<&str> = files.iter().map(|(path, _)| *path).collect();
    paths.retain(|path| !path.starts_with('.'));
    paths.sort_unstable();
    let mut project = Files { files, warnings: Vec::new() };
    let mut notes = Vec::new();
    for (path, claim) in find(&paths, &mut project) {
        let mut warnings = Vec::new();
        for note in claim.read(&path, &project.read(&path).unwrap(), &mut warnings) {
            let credit = note.references.iter().map(Reference::markdown).chain(note.authors);
            notes.push(format!(
                "{}|{}|{}|{}",
                note.package_folder.as_ref().unwrap_or(&claim.package_folder),
                note.heading.unwrap_or_default(),
                note.text.trim(),
                credit.collect::<Vec<_>>().join(" ")
            ));
        }
        warnings.into_iter().for_each(|warning| project.warn(&path, warning));
    }
    (notes, project.warnings.iter().filter_map(Diagnostic::place).collect())
}

#[test]
fn a_changeset_is_a_note_of_each_package_that_it_bumps() {
    let (notes, warnings) = pending(&[
        (".changeset/README.md", "# Changesets"),
        (
            ".changeset/a.md",
            "---\n'@k/lid': minor\nspout: patch\nbase: none\n---\n\nFits.\n\npr: #4\nauthor: @ada",
        ),
        (".changeset/empty.md", "---\n---\n"),
        (".changeset/out.md", "---\nspout: patch\n---\nIs in the beta."),
        (".changeset/pre.json", r#"{"mode": "pre", "changesets": ["out"]}"#),
        ("lid/package.json", r#"{"name": "@k/lid"}"#),
        ("lid/test/app/package.json", r#"{"name": "spout"}"#),
        ("parts/pour/package.json", r#"{"name": "spout"}"#),
    ]);
    assert_eq!(notes, ["lid|Minor Changes|Fits.|#4 ada", "parts/pour|Patch Changes|Fits.|#4 ada"]);
    assert!(warnings.is_empty(), "{warnings:?}");
}

#[test]
fn a_malformed_changeset_is_named_and_still_shown() {
    let (notes, warnings) = pending(&[
        (".changeset/a.md", "No front matter."),
        (".changeset/b.md", "---\nlid: tiny\n---\nOdd bump."),
        (".changeset/c.md", "---\nlid: patch\nlidd: none\nlod: patch\n---\nOdd name."),
        (".changeset/d.md", "---\n- lid\n---\nA list."),
        ("package.json", r#"{"name": "lid"}"#),
    ]);
    assert_eq!(notes.len(), 5, "{notes:?}");
    let places = ["a.md:1", "b.md:2", "c.md:4", "d.md:2"].map(|at| format!(".changeset/{at}"));
    assert_eq!(warnings, places);
}

#[test]
fn towncrier_has_its_default_types_and_folder() {
    let (notes, warnings) = pending(&[
        ("pyproject.toml", "[tool.towncrier]\npackage = 'kettle'\npackage_dir = 'src'"),
        ("src/kettle/newsfragments/+lid.feature", "Has a lid."),
        ("src/kettle/newsfragments/007.bugfix.1.rst", "Boils."),
        ("src/kettle/newsfragments/10.bugfix", "Boils.\n"),
        ("src/kettle/newsfragments/__init__.py", ""),
        ("src/kettle/newsfragments/8.misc", "Not for readers."),
        ("src/kettle/newsfragments/9.bugfx", "Misspelt."),
        ("src/kettle/newsfragments/README.rst", "How to write one."),
    ]);
    assert_eq!(
        notes,
        ["|Features|Has a lid.|", "|Bugfixes|Boils.|#7 #10", "|Misc|#8|#8", "||Misspelt.|"]
    );
    assert_eq!(warnings, ["src/kettle/newsfragments/9.bugfx:1"]);
}

#[test]
fn towncrier_takes_folders_types_and_links_from_its_configuration() {
    let settings = "[tool.towncrier]\ndirectory = './notes/'\nfilename = 'NEWS.md'\n\
        template = 'notes/layout.md'\nignore = ['*.SH']\n\
        issue_format = '[{issue}](https://example.org/{issue})'\n\
        [tool.towncrier.fragment.chore]\n[tool.towncrier.fragment.fix]\nname = 'Repairs'";
    let (notes, warnings) = pending(&[
        ("towncrier.toml", settings),
        ("pyproject.toml", "[tool.towncrier]\ndirectory = 'other'"),
        ("other/1.feature", "Not in force."),
        ("notes/KET-1.fix.md", "Boils."),
        ("notes/check.sh", "true"),
        ("notes/layout.md", "{{ notes }}"),
        ("lid/NEWS.md", ""),
        ("lid/notes/dust.chore.md", "Dusted."),
    ]);
    assert_eq!(notes, ["lid|Chore|Dusted.|", "|Repairs|Boils.|[KET-1](https://example.org/KET-1)"]);
    assert!(warnings.is_empty(), "{warnings:?}");
}

#[test]
fn changie_has_kinds_projects_and_fields_of_its_own() {
    let settings = "changesDir: .changes\nunreleasedDir: soon\n\
        kinds: [{label: Repairs, key: fixed}]\nprojects: [{key: lid, changelog: lid/CHANGELOG.md}]";
    let (notes, warnings) = pending(&[
        (".changie.yml", settings),
        (
            ".changes/soon/a.yaml",
            "project: lid\nkind: fixed\nbody: Fits.\ncustom: {Issue: 4, Author: ada bo}",
        ),
        (".changes/soon/b.yaml", "project: lid\nkind: New\nbody: Shines."),
        (".changes/soon/c.yaml", "kind: fixed\nbody: lid: fits"),
        (".changes/v1.0.0/d.yaml", "kind: fixed\nbody: Released."),
    ]);
    assert_eq!(notes, ["lid|Repairs|Fits.|#4 ada bo", "lid|New|Shines.|", "||lid: fits|"]);
    assert_eq!(warnings, [".changes/soon/b.yaml:2", ".changes/soon/c.yaml:2"]);
}

#[test]
fn a_configuration_that_cannot_be_read_is_named() {
    let files = [("pyproject.toml", "[tool.towncrier]\ndirectory = 3"), (".changie.yaml", "[")];
    assert_eq!(pending(&files).1, [".changie.yaml:1", "pyproject.toml:2"]);
}

#[test]
fn plain_files_are_notes_with_the_kind_and_number_in_their_names() {
    let (notes, _) = pending(&[
        ("changelog/1.0.0.md", "- Released."),
        ("changelog/12.feature", "Whistles."),
        ("changelog/README.md", "- One note a file."),
        ("changelog/fix_lid.md", "* Fits."),
        ("lid/changelog/unreleased/TEMPLATE", "Bugfix: what"),
        ("lid/changelog/unreleased/issue-3", "Shines.\n\nA lot."),
    ]);
    assert_eq!(notes, ["|Added|Whistles.|#12", "|Fixed|* Fits.|", "lid||Shines.\n\nA lot.|#3"]);
}

#[test]
fn releases_and_articles_are_no_fragments() {
    for file in [
        ("changelogs/104.txt", "- Faster."),
        ("changelog/2024-06-07-lid.md", "- A lid."),
        ("changelog/lid.md", "---\ntitle: A lid\n---\nIt fits."),
        ("changelog/unreleased.md", "- A lid."),
        ("changelog/0.9.0/issue-3", "Released."),
        ("news/we-moved.md", "We have moved."),
        ("src/changes/fix.py", "# A program"),
    ] {
        assert_eq!(pending(&[file]).0, [""; 0], "{file:?}");
    }
}
