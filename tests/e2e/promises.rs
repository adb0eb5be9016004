//! The two promises of `docs/data.md`, held against the sites in `tests/frozen/`.
//!
//! Never edit those sites or their record to make a test pass. With `CHANGEBOOK_RECORD=1`, a test
//! that passes adds what is new to the record.

use std::{collections::BTreeSet, env, fs};

use regex::Regex;
use serde_json::Value;

use crate::{
    crawl::{Crawl, visible_text},
    support::{Project, checkout},
};

/// Fields whose values are not promised.
const OPAQUE: [&str; 3] = ["change", "message", "remedy"];

fn frozen_site() -> Project {
    let project = Project::empty();
    project.copy("tests/frozen/site", "");
    project
}

/// The first release's example site, with its whole theme ejected. A long changelog is added,
/// since only that gives pages to listing.html.
fn ejected_site() -> Project {
    let project = Project::empty();
    project.copy("tests/frozen/ejected", "");
    let notes = (1000..1301).map(|pr| format!("- Note {pr} (#{pr}, @ada) [SIG Storage]\n"));
    let changelog = format!("# v0.9.0\n### Feature\n{}", notes.collect::<String>());
    project.write("content/changelog/CHANGELOG-0.9.md", changelog);
    project
}

fn hold_lines(name: &str, now: &BTreeSet<String>) {
    let lines: String = now.iter().flat_map(|line| [line, "\n"]).collect();
    hold(name, &lines, |recorded| {
        let lost: Vec<_> = recorded.lines().filter(|line| !now.contains(*line)).collect();
        assert!(!recorded.is_empty() && lost.is_empty(), "lost: {lost:#?}");
    });
}

fn hold(name: &str, now: &str, assert_kept: impl Fn(&str)) {
    let record = checkout("tests/frozen/record").join(name);
    assert_kept(&fs::read_to_string(&record).unwrap());
    if env::var_os("CHANGEBOOK_RECORD").is_some() {
        fs::write(record, now).unwrap();
    }
}

/// An object may have gained fields; everything else is as it was.
fn assert_json_kept(recorded: &Value, now: &Value, place: &str) {
    match (recorded, now) {
        (Value::Object(recorded), Value::Object(now)) => {
            for (field, value) in recorded {
                let place = format!("{place}.{field}");
                let now = now.get(field).unwrap_or_else(|| panic!("{place} is gone"));
                if !OPAQUE.contains(&field.as_str()) {
                    assert_json_kept(value, now, &place);
                }
            }
        }
        (Value::Array(recorded), Value::Array(now)) if recorded.len() == now.len() => {
            for (at, (recorded, now)) in recorded.iter().zip(now).enumerate() {
                assert_json_kept(recorded, now, &format!("{place}[{at}]"));
            }
        }
        _ => assert_eq!(now, recorded, "{place} has changed"),
    }
}

fn hold_json(name: &str, now: &str) {
    let parse = |text: &str| serde_json::from_str(text).unwrap();
    hold(name, now, |recorded| assert_json_kept(&parse(recorded), &parse(now), name));
}

/// A line for each published file, for each anchor in a page, and for each id in a feed.
fn addresses(project: &Project) -> BTreeSet<String> {
    let unpromised = Regex::new(r"^data/|^\.changebook|\.[0-9a-f]{10}\.").unwrap();
    // Ids that start with `_` are the theme's own.
    let inner = Regex::new(r#" id="([^_"][^"]*)"|<guid[^>]*>([^<]+)"#).unwrap();
    let mut addresses = BTreeSet::new();
    for (name, bytes) in project.files("public") {
        if unpromised.is_match(&name) {
            continue;
        }
        let url = format!("/{}", name.trim_end_matches("index.html"));
        for found in inner.captures_iter(&String::from_utf8_lossy(&bytes)) {
            let joint = if name.ends_with(".xml") { " has " } else { "#" };
            addresses.insert([&url, joint, found.extract::<1>().1[0]].concat());
        }
        addresses.insert(url);
    }
    addresses
}

#[test]
fn its_configuration_front_matter_and_theme_files_still_take_effect() {
    let project = frozen_site();
    project.build();
    for (page, texts) in [
        ("", &["Kessel", "lang=\"de\"", "Made of steel", "/kettle/logo.svg", ">Shop<"][..]),
        ("", &["Versionen", "Ausgabe 2025-03-04", "Footer of Kessel", "/kettle/extra."]),
        ("care/", &["<title>Care", "How to keep it clean", "rel=\"next\" href=\"/kettle/about/"]),
        ("releases/1.1.0/", &["Frozen v1.1.0 with 4 notes", "Mended", "SIG Heating element"]),
        ("releases/1.1.0/", &["data-frozen=\"/kettle/releases/1.1.0/#pr-11\""]),
    ] {
        let html = project.read(&format!("public/{page}index.html"));
        for text in texts {
            assert!(html.contains(text), "/{page} lacks {text}");
        }
    }
    assert_eq!(project.read("public/CNAME").trim(), "kettle.example.org");
}

#[test]
fn no_url_anchor_or_feed_id_is_lost() {
    let project = frozen_site();
    project.build();
    hold_lines("addresses.txt", &addresses(&project));
}

#[test]
fn an_ejected_theme_builds_whole_pages() {
    let site = Crawl::build(&ejected_site(), ".");
    assert_eq!(site.faults(), [""; 0]);
    for (page, text) in [
        ("/", "Latest release: v1.2.1"),
        ("/releases/1.1.1/", "Bug fix v1.1.1 #352"),
        ("/sigs/storage/0.9/", "Note 1300"),
        ("/guide/tour/", "On this page"),
    ] {
        assert!(visible_text(site.page(page)).contains(text), "{page} lacks {text}");
    }
}

/// Most sites eject a few files, which then call today's components and extend today's base.
#[test]
fn ejected_files_work_beside_the_default_ones() {
    let is_shared = |name: &str| ["base.html", "components.html", "words.toml"].contains(&name);
    for keeps_shared in [false, true] {
        let project = ejected_site();
        let names = project.files("templates").into_keys();
        for name in names.filter(|name| is_shared(name) != keeps_shared) {
            project.remove(&format!("templates/{name}"));
        }
        assert_eq!(Crawl::build(&project, ".").faults(), [""; 0]);
    }
}

/// A build cannot tell: `{% if renamed %}` is false, and no error.
#[test]
fn no_template_variable_or_word_is_lost() {
    let variable = Regex::new(r"VARIABLE\(([^)]*)\)").unwrap();
    let mut now = BTreeSet::new();
    for (project, folder) in [(ejected_site(), "templates"), (frozen_site(), "theme")] {
        project.remove(folder);
        project.write(&format!("{folder}/variables.html"), include_str!("variables.html"));
        for file in fs::read_dir(checkout("tests/frozen/ejected/templates")).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            let shown = match &*name {
                "base.html" | "components.html" | "words.toml" => continue,
                "404.html" => "{{ <paths value={value} path={name} /> }}".to_owned(),
                _ => format!(
                    "{{% if name not in ['site', 'words'] %}}\
                     {{{{ <paths value={{value}} path={{'{name} ' ~ name}} /> }}}}{{% endif %}}"
                ),
            };
            let template =
                format!("{{% for name, value in __tera_context %}}{shown}{{% endfor %}}");
            project.write(&format!("{folder}/{name}"), template);
        }
        project.build();
        for bytes in project.files("public").values() {
            let text = String::from_utf8_lossy(bytes);
            now.extend(variable.captures_iter(&text).map(|found| found[1].to_owned()));
        }
    }
    hold_lines("variables.txt", &now);
}

#[test]
fn json_only_gains_fields() {
    let project = frozen_site();
    let print = |args: &[&str]| project.run(&[args, &["--format", "json"]].concat()).succeeds();
    hold_json("export.json", &print(&["export"]).stdout);
    hold_json("upgrade.json", &print(&["upgrade", "1.0.1", "1.1.0"]).stdout);
    hold_json("check.json", &print(&["check"]).stdout);

    project.build();
    hold_json("release.json", &project.read("public/releases/lid/0.1.0/index.json"));
}

#[test]
fn csv_only_gains_columns() {
    let now = frozen_site().run(&["export", "--format", "csv"]).succeeds().stdout;
    hold("export.csv", &now.replace("\r\n", "\n"), |recorded| {
        assert_eq!(now.lines().count(), recorded.lines().count());
        for (now, recorded) in now.lines().zip(recorded.lines()) {
            assert!(format!("{now},").starts_with(&format!("{recorded},")), "{now}\n{recorded}");
        }
    });
}

#[test]
fn markdown_stays_as_it_is() {
    let now = frozen_site().run(&["export", "--format", "md"]).succeeds().stdout;
    hold("export.md", &now, |recorded| assert_eq!(now, recorded));
}

#[test]
fn a_pages_image_keeps_its_url_beside_a_changelog_outside_the_content() {
    let project = Project::with(&[
        ("site/site.toml", ""),
        ("site/CHANGELOG.md", "## 1.0.0\n\n- Boils.\n"),
        ("site/content/care.md", "# Care\n\n![The lid](lid.png)\n"),
        ("site/content/lid.png", "a picture"),
    ]);
    project.run(&["build", "site", "-o", "out"]).succeeds();
    assert!(project.read("out/care/index.html").contains("src=\"/content/lid.png\""));
    assert_eq!(project.read("out/content/lid.png"), "a picture");
}
