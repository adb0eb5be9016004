//! Which files a link publishes, and that the site's own files are published as they are.

use crate::support::Project;

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" onload="run()"><script>run()</script><circle r="4"/></svg>"#;
const LINKS: &str = "[a](a.html) [b](b.xml) [c](private/c.txt) [d](d.txt) ![e](e.svg)";

fn site(file: &str, text: &str) -> Project {
    Project::with(&[
        ("site.toml", ""),
        (".gitignore", "private/\n"),
        (file, text),
        ("content/a.html", "<script>run()</script>"),
        ("content/b.xml", "<script xmlns='http://www.w3.org/1999/xhtml'>run()</script>"),
        ("content/private/c.txt", "Secret"),
        ("content/d.txt", "Plain"),
        ("content/e.svg", SVG),
    ])
}

#[test]
fn a_note_publishes_nothing_that_is_ignored_or_could_run() {
    let project = site("content/CHANGELOG.md", &format!("## 1.0\n\n- {LINKS}\n"));
    project.build().says("CHANGELOG.md:3").says("git ignores it").says("could run").says("static/");
    for file in ["a.html", "b.xml", "private/c.txt"] {
        assert!(!project.has(&format!("public/{file}")), "{file}");
    }
    assert_eq!(project.read("public/d.txt"), "Plain");
    let svg = project.read("public/e.svg");
    assert!(svg.contains("<circle") && !svg.contains("run()"), "{svg}");

    project.write("content/e.svg", "<svg><script>run()");
    project.build().says("cannot be checked for scripts");
    assert_eq!(project.read("public/e.svg"), "");
}

#[test]
fn a_page_publishes_what_it_links_to() {
    let project = site("content/guide.md", &format!("# Guide\n\n{LINKS}\n"));
    project.build();
    for file in ["a.html", "b.xml", "private/c.txt", "d.txt"] {
        assert_eq!(
            project.read(&format!("public/{file}")),
            project.read(&format!("content/{file}"))
        );
    }
    assert_eq!(project.read("public/content/e.svg"), SVG);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_reaches_no_hidden_file_and_from_a_note_no_ignored_one() {
    let project =
        site("content/CHANGELOG.md", "## 1.0\n\n- [a](env.txt) [b](c.txt) ![c](all/c.txt)\n");
    project.write("content/guide.md", "# Guide\n\n[a](env.txt) [b](keys/key.txt)\n");
    project.write(".env", "Secret");
    project.write(".keys/key.txt", "Secret");
    for (target, link) in [
        ("../.env", "env.txt"),
        ("../.env", "env.md"),
        ("../.keys", "keys"),
        ("private/c.txt", "c.txt"),
        ("private", "all"),
    ] {
        std::os::unix::fs::symlink(target, project.path(&format!("content/{link}"))).unwrap();
    }
    project.run(&["check"]).says("leads to a hidden file").says("git ignores it");
    project.build();
    for (name, bytes) in project.files("public") {
        assert!(!String::from_utf8_lossy(&bytes).contains("Secret"), "{name}");
    }
}

#[test]
fn templates_and_scripts_keep_their_non_breaking_spaces() {
    let project = Project::with(&[
        ("site.toml", ""),
        ("CHANGELOG.md", "## 1.0\n\n- A\n"),
        ("templates/404.html", "Perdu\u{a0}!"),
        ("static/js/site.js", "const gap = '\u{202f}';"),
    ]);
    project.build();
    assert_eq!(project.read("public/404.html"), "Perdu\u{a0}!");
    let files = project.files("public");
    let scripts = files.values().map(|bytes| String::from_utf8_lossy(bytes));
    let gaps: Vec<_> = scripts.filter(|text| text.starts_with("const gap")).collect();
    assert!(!gaps.is_empty() && gaps.iter().all(|text| text.contains('\u{202f}')), "{gaps:?}");
}
