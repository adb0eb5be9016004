//! RSS feeds, read back as a feed reader would.

use std::collections::BTreeSet;

use rss::{Channel, Item};

use crate::{
    example::{self, NEWER, release},
    publishing::{BASE_URL, ORIGIN, built, file_of, find_all, publish},
    support::{Project, corpus},
};

const AWKWARD_NOTE: &str =
    "Keeps `]]>`, <type>/<name>, a & b, \u{1}\u{b}\u{ffff} &#2; and [care](guide/care.md).";

fn feed(project: &Project, page: &str) -> Channel {
    project.read(&format!("public/{page}feed.xml")).parse().unwrap()
}

fn ids(feed: &Channel) -> Vec<String> {
    feed.items().iter().map(|item| item.guid().unwrap().value().to_owned()).collect()
}

fn item_of<'a>(feed: &'a Channel, version: &str) -> &'a Item {
    let is_it = |item: &&Item| item.link().unwrap().contains(&format!("/{version}/"));
    feed.items().iter().find(is_it).unwrap_or_else(|| panic!("{version} is not in the feed"))
}

#[test]
fn the_site_and_each_sig_kind_and_series_announce_a_feed() {
    let project = example::site();
    publish(&project);
    for (page, items) in [("", 2), ("sigs/node/", 2), ("kinds/feature/", 2), ("series/1.1/", 1)] {
        let feed = feed(&project, page);
        assert_eq!((feed.link(), feed.items().len()), (&*format!("{BASE_URL}{page}"), items));
        assert!(feed.items()[0].description().unwrap().contains("Whistles when done."));

        let html = project.read(&format!("public/{page}index.html"));
        let announced = find_all(r#"<link [^>]*application/rss\+xml[^>]*href="([^"]*)""#, &html);
        let address = format!("/project/{page}feed.xml");
        assert!(announced.iter().any(|link| link.trim_start_matches(ORIGIN) == address), "{page}");
    }
    for (name, page) in built(&project, ".html") {
        assert!(page.split("</head>").next().unwrap().contains("application/rss+xml"), "{name}");
    }
}

#[test]
fn links_are_absolute_and_text_is_fit_for_xml() {
    let project = example::site();
    project.write(NEWER, release("1.1.0", &format!("{AWKWARD_NOTE} See [above](#feature).")));
    publish(&project);
    for (name, xml) in built(&project, "feed.xml") {
        assert!(!xml.contains(['\u{1}', '\u{2}', '\u{b}', '\u{ffff}']), "{name}");
        for item in xml.parse::<Channel>().unwrap().items() {
            assert!(project.has(&file_of(item.link().unwrap())), "{name}");
            for link in find_all(r#"(?:href|src)="([^"]*)""#, item.description().unwrap()) {
                assert!(link.starts_with("https://"), "{name} links to {link}");
            }
        }
    }
    let site = feed(&project, "");
    let text = site.items()[0].description().unwrap();
    assert!(text.contains("&lt;type&gt;") && text.contains(&format!("{BASE_URL}guide/care/")));
}

#[test]
fn ids_survive_edits_and_new_releases() {
    let project = example::site();
    publish(&project);
    let before = ["", "sigs/node/"].map(|page| (page, ids(&feed(&project, page))));
    project.write(NEWER, release("1.1.1", "New.") + &release("1.1.0", "Reworded."));
    publish(&project);
    for (page, before) in before {
        let after = ids(&feed(&project, page));
        assert_eq!(after[1..], before);
        assert_eq!(BTreeSet::from_iter(after).len(), 3);
    }
}

#[test]
fn a_feed_is_bounded_and_holds_the_newest_shipped_releases() {
    let releases = (0..200).rev().map(|minor| release(&format!("1.{minor}.0"), "Shipped."));
    let changelog = format!("# Unreleased\n\n- Not yet.\n\n{}", releases.collect::<String>());
    let project = Project::with(&[("CHANGELOG.md", &changelog)]);
    publish(&project);
    let site = feed(&project, "");
    assert!(site.items().len() <= 50);
    assert_eq!(site.items()[0].link(), Some(&*format!("{BASE_URL}releases/1.199.0/")));
    assert!(built(&project, "feed.xml").iter().all(|(_, xml)| !xml.contains("Not yet.")));
}

#[test]
fn dates_come_from_the_heading_front_matter_or_site_toml_or_are_left_out() {
    let project = Project::with(&[
        ("site.toml", "[dates]\n'1.2.0' = 2024-03-04"),
        ("content/CHANGELOG.md", "## 1.2.0\n- C\n## 1.1.0 - 2024-02-03\n- B\n## 1.0.0\n- A"),
        ("content/next.md", "+++\nversion = '1.3.0'\ndate = 2024-04-05\n+++\n- D"),
    ]);
    publish(&project);
    let site = feed(&project, "");
    for (version, day) in [("1.1.0", "3 Feb"), ("1.2.0", "4 Mar"), ("1.3.0", "5 Apr")] {
        assert!(item_of(&site, version).pub_date().unwrap().contains(&format!("{day} 2024")));
    }
    assert_eq!(item_of(&site, "1.0.0").pub_date(), None);
}

#[test]
#[ignore = "needs git"]
fn a_release_without_a_date_takes_its_tags() {
    let project = example::site();
    project.git(&["init"]);
    project.git(&["commit", "--allow-empty", "--message=first"]);
    project.git(&["tag", "v1.0.0"]);
    project.git(&["tag", "--annotate", "--message=second", "1.1.0"]);
    publish(&project);
    let site = feed(&project, "");
    for version in ["1.0.0", "1.1.0"] {
        assert!(item_of(&site, version).pub_date().unwrap().contains("7 Jun 2024"));
    }
}

#[test]
fn a_tag_of_another_month_does_not_date_a_release_that_names_its_month() {
    let project = Project::with(&[(
        "CHANGELOG.md",
        "## 1.2 (June 2024)\n- c\n## 1.1 (May 2024)\n- b\n## 1.0 (Aug 2008)\n- a",
    )]);
    project.git(&["init"]);
    project.git(&["commit", "--allow-empty", "--message=first"]);
    project.git(&["tag", "v1.0"]);
    project.git(&["tag", "v1.1"]);
    project.git(&["tag", "v1.2"]);
    let releases = &project.json(&["export"])["releases"];
    assert_eq!([0, 1, 2].map(|at| releases[at]["date"].as_str()), [Some("2024-06-07"), None, None]);
}

#[test]
#[ignore = "needs the corpus and Python's feedparser"]
fn an_independent_parser_reads_every_feed_without_complaint() {
    let project = example::site();
    project.write("site.toml", "title = 'Q&A <b> \"x\"'\n[dates]\n'1.0.0' = 2024-03-04");
    project.write(NEWER, release("1.1.0", AWKWARD_NOTE));
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/e2e/read_feeds.py");
    for input in [".", &corpus("kubernetes")] {
        project.run(&["build", input, "--base-url", BASE_URL]).succeeds();
        let report = project.run_tool("python3", &[script, "public", BASE_URL]).succeeds();
        let feeds = built(&project, "feed.xml").len();
        assert_eq!(report.stdout.trim(), format!("{feeds} feeds"));
    }
}
