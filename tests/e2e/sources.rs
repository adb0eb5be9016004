//! Releases JSON, fragments and posts, where a case's summary is not enough.

use rss::Channel;
use serde_json::json;

use crate::{
    publishing::{BASE_URL, find_all, publish},
    server::Server,
    support::Project,
};

const POST: &str = "---\ntitle: Dark <mode>\ndate: 2024-06-07\ntags: [Editor, Themes]\n---\n\
    It is here.\n\n![The editor](dark.png)\n\n![A tour](tour.mp4)\n\n## How\n\n- Open it.\n- Pick it.\n\n\
    See [before](../2024-01-02-search.md).";

fn posts(folder: &str) -> Project {
    let project = Project::empty();
    for (name, text) in [
        ("dark-mode/index.md", POST),
        ("dark-mode/dark.png", "image"),
        ("dark-mode/tour.mp4", "video"),
        ("2024-01-02-search.md", "# Search\n\nFinds things."),
        ("two.md", "+++\ntitle = 'Version two'\ndate = 2024-03-04\nversion = '2.0'\n+++\nAll new."),
    ] {
        project.write(&format!("{folder}/{name}"), text);
    }
    project
}

#[test]
fn posts_are_whole_articles_with_the_newest_first() {
    let project = posts("changelog");
    project.run(&["check", "--strict"]).succeeds();
    project.build();
    let home = project.read("public/index.html");
    let titles = find_all(r#"<h2><a href="/releases/[^"]*">([^<]*)"#, &home);
    assert_eq!(titles, ["Dark &lt;mode&gt;", "Version two", "Search"]);
    assert!(!home.contains(r#"class="note""#));

    let page = project.read("public/releases/dark-mode/index.html");
    assert!(page.contains("<li>Open it.</li>") && page.contains("<video"));
    assert!(page.contains(r#"href="/releases/2024-01-02-search/">before"#));
    let media = find_all(r#"<(?:img|video)[^>]* src="(/changelog[^"]*)""#, &page);
    assert_eq!(
        Vec::from_iter(media.iter().map(|url| project.read(&format!("public{url}")))),
        ["image", "video"]
    );
    assert!(project.read("public/areas/themes/index.html").contains("/releases/dark-mode/"));
}

#[test]
fn a_feed_has_all_of_a_post_with_absolute_links() {
    let project = posts("changelog");
    publish(&project);
    let feed: Channel = project.read("public/feed.xml").parse().unwrap();
    let titles: Vec<_> = feed.items().iter().map(|item| item.title().unwrap()).collect();
    assert_eq!(titles, ["Dark <mode>", "2.0: Version two", "Search"]);
    let text = feed.items()[0].description().unwrap();
    assert!(["It is here.", "How</h2>", "Pick it."].iter().all(|words| text.contains(words)));
    let links = find_all(r#"(?:href|src)="([^"]*)""#, text);
    assert!(links.len() >= 3 && links.iter().all(|link| link.starts_with(BASE_URL)), "{text}");
}

#[test]
#[ignore = "needs Python's feedparser"]
fn an_independent_parser_reads_a_post_to_its_end() {
    let project = posts("changelog");
    publish(&project);
    let script = "import feedparser; feed = feedparser.parse('public/feed.xml'); \
        assert not feed.bozo; print(feed.entries[0].summary)";
    let text = project.run_tool("python3", &["-c", script]).succeeds().stdout;
    assert!(["It is here.", "<img", "<video", "before</a>"].iter().all(|part| text.contains(part)));
}

#[test]
fn a_feed_has_a_releases_prose_beside_its_notes() {
    let changelog = "## 1.0.0\nOur first.\n### Added\n- Boils.\n\nThanks to all.";
    let project = Project::with(&[("CHANGELOG.md", changelog)]);
    publish(&project);
    let feed: Channel = project.read("public/feed.xml").parse().unwrap();
    let words = find_all(r">([A-Z][^<]*?) ?<", feed.items()[0].description().unwrap());
    assert_eq!(words, ["Our first.", "Added", "Boils.", "Thanks to all."]);
}

#[test]
fn a_blog_is_no_changelog_and_pages_stay_pages_until_they_are_listed() {
    for folder in ["blog", "news", "content/changelog"] {
        let project = posts(folder);
        project.remove(&format!("{folder}/two.md"));
        project.write("CHANGELOG.md", "## 1.0.0\n- Boils.");
        project.write("site.toml", "");
        project.build();
        assert!(!project.has("public/releases/dark-mode"), "{folder}");
        assert_eq!(
            project.has("public/changelog/dark-mode/index.html"),
            folder.starts_with("content")
        );

        project.write("site.toml", format!("changelogs = ['{folder}']"));
        project.build();
        assert!(project.has("public/releases/dark-mode/index.html"), "{folder}");
    }
}

#[test]
fn an_empty_list_of_releases_is_an_empty_site() {
    let project = Project::with(&[("releases.json", "[]")]);
    project.build();
    assert!(project.has("public/index.html"));
    assert_eq!(project.json(&["export"])["releases"], json!([]));
}

#[test]
fn saved_releases_are_read_although_git_ignores_them() {
    let project = Project::with(&[
        (".gitignore", "releases.json"),
        ("site.toml", ""),
        ("content/CHANGELOG.md", "## 1.0.0\n- Boils."),
        ("releases.json", r#"[{"tag_name": "v1.0.0", "published_at": "2024-06-07T12:00:00Z"}]"#),
    ]);
    assert_eq!(project.json(&["export"])["releases"][0]["date"], "2024-06-07");
}

#[test]
fn tags_titles_and_files_from_json_stay_text() {
    let evil = "\"><script>alert(1)</script>";
    let release = |tag: &str| {
        let assets = [("javascript:alert(1)"), (&*format!("https://example.org/{evil}"))]
            .map(|url| json!({"name": evil, "browser_download_url": url}));
        json!({"tag_name": tag, "name": evil, "body": evil, "assets": assets, "html_url": evil})
    };
    let tags = [evil, "../../up", "unreleased", "latest", &format!("{evil}@1.0.0"), "a/b", "a-b"];
    let project = Project::with(&[("site/releases.json", &json!(tags.map(release)).to_string())]);
    project.run(&["build", "site", "--base-url", BASE_URL]).succeeds();
    assert_eq!(project.json(&["export", "site"])["releases"].as_array().unwrap().len(), 7);
    for (name, bytes) in project.files(".").iter().filter(|(name, _)| !name.ends_with(".json")) {
        assert!(name.starts_with("public/"), "{name}");
        let is_markup = name.ends_with(".html") || name.ends_with(".svg");
        let text = String::from_utf8_lossy(bytes);
        assert!(
            !(is_markup && (text.contains("<script>alert") || text.contains("\"javascript:"))),
            "{name}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_a_fragment_only_if_it_leads_to_one() {
    let project = Project::with(&[
        ("towncrier.toml", "[tool.towncrier]\ndirectory = 'news'"),
        ("news/1.bugfix", "Boils."),
        (".env", "Private."),
    ]);
    for (target, link) in [("1.bugfix", "news/2.bugfix"), ("../.env", "news/3.bugfix")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    let notes = &project.json(&["export"])["releases"][0]["notes"];
    assert_eq!((notes.as_array().unwrap().len(), &notes[0]["prs"]), (1, &json!([1, 2])));
}

#[test]
fn the_preview_shows_a_fragment_as_it_is_saved() {
    let project = Project::with(&[
        ("CHANGELOG.md", "## 1.0.0\n- Boils."),
        (".changie.yaml", "changesDir: .changes\nunreleasedDir: unreleased"),
    ]);
    let server = Server::start(&project, &[]);
    for (file, text, note) in [
        (".changeset/a.md", "---\n---\n", None),
        (".changes/unreleased/a.yaml", "body: Whistles.", Some("Whistles.")),
        (".changes/unreleased/b.yaml", "body: Sings.", Some("Sings.")),
        (".changeset/a.md", "---\nkettle: patch\n---\nPours.", Some("Pours.")),
    ] {
        project.write(file, text);
        note.into_iter().for_each(|note| server.eventually_shows("/", note));
    }
}
