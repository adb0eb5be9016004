//! `changebook serve` as files change under it.

use std::fs;

use crate::{
    example::{self, NEWER, OLDER, release},
    finding::tagged,
    serve::assert_equals_build,
    server::{Server, eventually},
    support::Project,
};

type Save = fn(&Project, &str, &str);

fn rename(project: &Project, from: &str, to: &str) {
    fs::rename(project.path(from), project.path(to)).unwrap();
}

const WAYS_TO_SAVE: [Save; 4] = [
    |project, name, text| project.write(name, text),
    |project, name, text| {
        project.write(&format!("{name}.tmp"), text);
        rename(project, &format!("{name}.tmp"), name);
    },
    |project, name, text| {
        project.remove(name);
        project.write(name, text);
    },
    |project, name, text| {
        rename(project, name, &format!("{name}~"));
        project.write(name, text);
        project.remove(&format!("{name}~"));
    },
];

/// Saves twice in each way, because some watchers see only the first save.
fn assert_sees_saves(project: &Project, args: &[&str], name: &str, text: fn(&str) -> String) {
    let server = Server::start(project, args);
    for (round, save) in WAYS_TO_SAVE.iter().flat_map(|save| [save, save]).enumerate() {
        let marker = format!("Round {round}.");
        save(project, name, &text(&marker));
        server.eventually_shows("/releases/1.1.0/", &marker);
    }
}

#[test]
fn every_way_of_saving_a_changelog_is_seen() {
    assert_sees_saves(&example::site(), &[], NEWER, |marker| release("1.1.0", marker));
}

#[test]
fn every_way_of_saving_site_toml_is_seen() {
    assert_sees_saves(&example::site(), &[], "site.toml", |marker| format!("title = '{marker}'"));
}

#[test]
fn every_way_of_saving_a_lone_file_is_seen() {
    let project = Project::with(&[("news.md", &release("1.1.0", "First."))]);
    assert_sees_saves(&project, &["news.md"], "news.md", |marker| release("1.1.0", marker));
}

#[test]
fn a_release_ships_when_its_manifest_gets_its_version() {
    let changelog = ["1.3.0", "1.2.0", "1.1.0", "1.0.0"].map(|it| format!("## {it}\n\n- A.\n\n"));
    let files = [("CHANGELOG.md", &*changelog.concat()), ("Cargo.toml", "version = '1.2.0'")];
    let project = tagged(&files, &["v1.0.0", "v1.1.0", "v1.2.0"]);
    let server = Server::start(&project, &[]);
    server.eventually_shows("/latest.json", "1.2.0");
    project.write("Cargo.toml", "version = '1.3.0'");
    server.eventually_shows("/latest.json", "1.3.0");
}

#[test]
fn polling_sees_them_too() {
    assert_sees_saves(&example::site(), &["--poll"], NEWER, |marker| release("1.1.0", marker));
}

#[cfg(unix)]
#[test]
fn a_linked_changelog_is_watched_where_it_really_is() {
    let project = Project::with(&[("elsewhere/real.md", &release("1.1.0", "First."))]);
    fs::create_dir(project.path("site")).unwrap();
    std::os::unix::fs::symlink("../elsewhere/real.md", project.path("site/CHANGELOG.md")).unwrap();
    let args = ["site/CHANGELOG.md"];
    assert_sees_saves(&project, &args, "elsewhere/real.md", |marker| release("1.1.0", marker));
}

#[test]
fn releases_appear_and_vanish_on_every_index() {
    let project = example::site();
    let server = Server::start(&project, &[]);
    let indexes = ["/", "/releases/", "/sigs/node/", "/kinds/feature/"];

    project.write("content/CHANGELOG-1.2.md", release("1.2.0", "Keeps warm."));
    indexes.iter().for_each(|index| server.eventually_shows(index, "/releases/1.2.0/"));

    project.write("content/CHANGELOG-1.2.md", release("1.3.0", "Keeps warm."));
    rename(&project, "content/CHANGELOG-1.2.md", "content/CHANGELOG-1.3.md");
    project.remove(OLDER);
    for index in indexes {
        server.eventually_shows(index, "/releases/1.3.0/");
        server.eventually_lacks(index, "/releases/1.2.0/");
        server.eventually_lacks(index, "/releases/1.0.0/");
    }
    assert_eq!(server.get("/releases/1.0.0/").status, 404);
    assert_equals_build(&project, &server, &[]);
}

#[test]
fn folders_made_later_or_made_again_are_watched() {
    let project = Project::with(&[("site.toml", "")]);
    let server = Server::start(&project, &[]);
    for round in ["first", "again"] {
        for text in [format!("{round} made"), format!("{round} edited")] {
            project.write(NEWER, release("1.1.0", &text));
            server.eventually_shows("/releases/1.1.0/", &text);
            project.write("static/deep/down/a.txt", &text);
            server.eventually_shows("/deep/down/a.txt", &text);
            project.write("templates/404.html", &text);
            server.eventually_shows("/nowhere", &text);
        }
        ["content", "static", "templates"].iter().for_each(|folder| project.remove(folder));
    }
}

#[test]
fn a_folder_that_site_toml_names_is_watched_from_then_on() {
    let project = Project::with(&[("site/site.toml", ""), ("site/content/a.md", "# A")]);
    let server = Server::start(&project, &["site"]);
    project.write("site/site.toml", "content = '../not/yet'");
    eventually("the missing folder was reported", || {
        !server.status()["problems"]["error"].is_null()
    });
    for text in ["Made.", "Edited."] {
        project.write("not/yet/CHANGELOG.md", release("1.1.0", text));
        server.eventually_shows("/releases/1.1.0/", text);
    }
}

#[test]
#[ignore = "needs git"]
fn a_checkout_of_many_files_is_seen_whole() {
    let project = example::site();
    project.git(&["init", "--initial-branch=few"]);
    project.git(&["add", "."]);
    project.git(&["commit", "--message=few"]);
    project.git(&["checkout", "-b", "many"]);
    for minor in 2..60 {
        let text = release(&format!("1.{minor}.0"), "More.");
        project.write(&format!("content/{}/CHANGELOG-1.{minor}.md", minor % 7), text);
    }
    project.git(&["add", "."]);
    project.git(&["commit", "--message=many"]);

    let server = Server::start(&project, &[]);
    for (branch, count) in [("few", 2), ("many", 60), ("few", 2)] {
        project.git(&["checkout", branch]);
        eventually(&format!("{branch} was served"), || {
            let page = server.get("/releases/").text();
            (0..60).filter(|minor| page.contains(&format!("/1.{minor}.0/"))).count() == count
        });
    }
    assert_equals_build(&project, &server, &[]);
}

#[test]
fn reading_swap_files_git_and_the_output_folder_trigger_nothing() {
    let project = example::site();
    let server = Server::start(&project, &[]);
    let before = server.status();

    project.build();
    project.run(&["build", "-o", "content/out"]).succeeds();
    project.write(NEWER, project.read(NEWER));
    for folder in ["content", "static", "templates"] {
        for name in [".a.md.swp", "a.md~", "#a.md#", ".#a.md", ".git/index"] {
            project.write(&format!("{folder}/{name}"), "{% # v9.9.9");
        }
    }
    // A real change, and its undoing, prove that all of the above has been looked at.
    project.write("static/probe.txt", "here");
    server.eventually_shows("/probe.txt", "here");
    project.remove("static/probe.txt");
    eventually("the site was as before", || server.status() == before);
}

/// Only Linux tells who opens a folder.
#[cfg(target_os = "linux")]
#[test]
fn a_log_that_is_written_to_does_not_make_it_walk_again_and_again() {
    use std::{io::Write, sync::mpsc, thread, time::Duration};

    use notify::{RecursiveMode, Watcher};

    let project = Project::with(&[("CHANGELOG.md", &release("1.1.0", "First.")), ("src/a.c", "")]);
    let mut log = fs::File::create(project.path("server.log")).unwrap();
    let server = Server::start(&project, &[]);
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).unwrap();
    watcher.watch(&project.path("src"), RecursiveMode::NonRecursive).unwrap();
    for line in 0..40 {
        writeln!(log, "{line}").unwrap();
        thread::sleep(Duration::from_millis(30));
    }
    project.replace("CHANGELOG.md", release("1.1.0", "Second."));
    server.eventually_shows("/releases/1.1.0/", "Second.");

    let opened =
        notify::EventKind::Access(notify::event::AccessKind::Open(notify::event::AccessMode::Any));
    let walks = events.try_iter().filter(|event| event.as_ref().unwrap().kind == opened).count();
    assert!((1..10).contains(&walks), "{walks} walks");
}

#[test]
fn a_broken_site_keeps_its_last_good_pages_until_it_is_mended() {
    let project = example::site();
    project.write("templates/release.html", "Good");
    let server = Server::start(&project, &[]);
    let error = || {
        let page = server.get("/releases/1.1.0/");
        assert!(page.status == 200 && page.text().starts_with("Good"), "{}", page.text());
        server.status()["problems"]["error"].take()
    };
    for (name, broken) in [
        ("site.toml", "\ntitel = 'Kettle'"),
        ("templates/release.html", "Bad\n{% if %}"),
        ("templates/release.html", "Bad\n{{ only_found.when_rendering }}"),
    ] {
        let good = project.read(name);
        // A second broken save must not displace the last good site.
        for line in [2, 3] {
            project.replace(name, broken.replace('\n', &"\n".repeat(line - 1)));
            eventually(&format!("line {line} of {name} was blamed"), || error()["line"] == line);
        }
        assert!(error()["file"].as_str().unwrap().replace('\\', "/").ends_with(name));
        assert_ne!(error()["remedy"], "");
        eventually("the terminal was told", || server.messages().contains(&format!("{name}:3")));
        project.replace(name, good);
        eventually("the error cleared", || error().is_null());
    }
}

#[test]
fn a_site_that_is_broken_from_the_start_is_served_once_mended() {
    let project = example::site();
    project.write("site.toml", "titel = 'Kettle'");
    let server = Server::start(&project, &[]);
    let page = server.get("/");
    assert!(page.status == 500 && page.text().contains("reload.js"));
    project.write("site.toml", "title = 'Mended'");
    server.eventually_shows("/", "Mended");
}
