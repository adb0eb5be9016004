//! What `build` does, and refuses to do, to its output folder.

use std::{
    fs::{self, File},
    process::Stdio,
    time::SystemTime,
};

use crate::{
    example::{self, NEWER, OLDER, release},
    support::Project,
};

#[test]
fn a_rebuild_equals_a_fresh_build() {
    let project = example::site();
    project.build();
    project.remove(OLDER);
    project.write(NEWER, release("1.2.0", "Keeps warm."));
    project.build();
    assert!(!project.has("public/releases/1.0.0"));
    project.run(&["build", "-o", "fresh"]).succeeds();
    assert!(project.files("public") == project.files("fresh"));
}

#[test]
fn unchanged_files_are_left_untouched() {
    let project = example::site();
    project.build();
    let names = project.files("public").into_keys();
    let paths: Vec<_> = names.map(|name| project.path(&format!("public/{name}"))).collect();
    for path in &paths {
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    project.build();
    for path in &paths {
        let modified = fs::metadata(path).unwrap().modified().unwrap();
        assert_eq!(modified, SystemTime::UNIX_EPOCH, "{}", path.display());
    }
}

#[test]
fn a_repository_and_a_cname_in_the_output_survive() {
    let project = example::site();
    project.write("public/.git/HEAD", "ref: refs/heads/gh-pages");
    project.write("public/CNAME", "changes.example.org");
    project.build();
    project.remove(OLDER);
    project.build();
    assert_eq!(project.read("public/.git/HEAD"), "ref: refs/heads/gh-pages");
    assert_eq!(project.read("public/CNAME"), "changes.example.org");
}

#[test]
fn a_folder_that_holds_the_input_or_other_files_is_refused() {
    let project = example::site();
    project.write("www/index.html", "Someone's home page");
    let before = project.files(".");
    for folder in [".", "content", "content/guide", "static", "content/..", "www", "site.toml"] {
        project.run(&["build", "-o", folder]).exits_with(1).says("-o");
    }
    assert!(project.files(".") == before);
}

#[test]
fn the_output_is_never_taken_for_input() {
    let project = example::site();
    for folder in ["content/out", "static/out"] {
        project.run(&["build", "-o", folder]).succeeds();
        let first = project.files(folder);
        project.run(&["build", "-o", folder]).succeeds();
        assert!(project.files(folder) == first, "{folder} changed");
    }
}

#[test]
fn a_failed_build_leaves_the_last_site_as_it_was() {
    let project = example::site();
    project.build();
    let before = project.files("public");
    project.write("site.toml", "title = 'Changed on every page'");
    project.write("templates/release.html", "{{ only_found.when_rendering }}");
    project.run(&["build"]).exits_with(1).says("release.html:1");
    assert!(project.files("public") == before);
}

#[test]
fn a_killed_build_leaves_whole_files_and_the_next_one_mends_it() {
    let releases = |note| (0..100).map(move |minor| release(&format!("1.{minor}.0"), note));
    let project = Project::with(&[("CHANGELOG.md", &releases("Old.").collect::<String>())]);
    project.build();
    let old = project.files("public");
    project.write("CHANGELOG.md", releases("New.").skip(10).collect::<String>());
    project.run(&["build", "-o", "fresh"]).succeeds();
    let new = project.files("fresh");

    let mut build = project.command(&["build"]).stderr(Stdio::null()).spawn().unwrap();
    let is_writing = || project.has("public/.changebook-staging/releases");
    while !is_writing() && build.try_wait().unwrap().is_none() {}
    build.kill().unwrap();
    build.wait().unwrap();

    for (name, bytes) in project.files("public") {
        let is_whole = [&old, &new].iter().any(|site| site.get(&name) == Some(&bytes));
        assert!(is_whole || name.starts_with(".changebook"), "{name} is half written");
    }
    project.build();
    assert!(project.files("public") == new);
}
