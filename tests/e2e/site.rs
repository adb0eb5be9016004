//! What a built site shows.

use crate::{
    crawl::{Crawl, visible_text},
    support::Project,
};

const SMALL: &str = "# Changelog\n\n## [Unreleased]\n### Added\n- Soon\n\n\
    ## 1.1.0 - 2024-02-01 [YANKED]\n### Fixed\n- Second (#2)\n\n## 1.0.0 - 2024-01-01\n### Added\n- First\n";

const BRANCHING: &str = "# v1.1.0\n## Changelog since v1.0.0\n### Feature\n- Zoom in on the map (#5, @ada)\n\
    ## Urgent Upgrade Notes\n- Back up first (#6, @bo) [SIG Data]\n\n\
    # v1.1.0-rc.1\n### Feature\n- Zooms in on the map (#5, @ada) [SIG Maps and Data]\n\n\
    # v1.0.1\n### Bug or Regression\n- Fixes CVE-2024-1234 in tiles (#3, @ada)\n\n# v1.0.0\n- Start (#1, @ada)\n";

fn built(files: &[(&str, &str)]) -> Crawl {
    let site = Crawl::build(&Project::with(files), ".");
    assert_eq!(site.faults(), [""; 0]);
    site
}

#[test]
fn a_small_projects_home_page_is_its_changelog() {
    let site = built(&[("CHANGELOG.md", SMALL)]);
    let home = visible_text(site.page("/"));
    let places = ["Soon", "Second", "First"].map(|words| home.find(words).unwrap());
    assert!(
        places.is_sorted() && home.contains("Latest release: 1.0.0") && home.contains("Yanked"),
        "{home}"
    );
    for absent in ["/sigs/", "/areas/", "/security/", "/dependencies/", "/kinds/removal/"] {
        assert!(!site.has(absent) && !site.page("/").contains(absent), "{absent}");
    }
}

#[test]
fn urgent_notes_lead_and_a_repeated_note_is_one_entry() {
    let site = built(&[("CHANGELOG.md", BRANCHING)]);
    let release = site.page("/releases/1.1.0/");
    assert!(["id=\"pr-6\"", "id=\"pr-5\""].map(|id| release.find(id).unwrap()).is_sorted());
    assert!(visible_text(release).contains("SIG Maps SIGs from v1.1.0-rc.1"));
    assert_eq!(site.notes_behind("/sigs/maps/#1.1-feature"), 1);
    assert!(visible_text(site.page("/releases/1.1.0-rc.1/")).contains("also in v1.1.0"));
    assert_eq!(site.notes_behind("/sigs/none/"), 2);
    assert!(
        site.page("/releases/1.0.1/")
            .contains("<a href=\"/security/cve-2024-1234/\">CVE-2024-1234</a>")
    );
}

#[test]
fn a_growing_index_gains_pages_and_moves_none() {
    let changelog = |notes: usize, padding: usize| {
        let note =
            |pr| format!("- Note {pr} {} (#{pr}, @ada) [SIG Maps]\n", "word ".repeat(padding));
        format!("# v1.0.0\n### Fixed\n{}", (1..=notes).map(note).collect::<String>())
    };
    assert!(!built(&[("CHANGELOG.md", &changelog(300, 1))]).has("/sigs/maps/1.0/"));
    let site = built(&[("CHANGELOG.md", &changelog(301, 700))]);
    assert!(site.has("/sigs/maps/") && site.has("/sigs/maps/1.0/2/"));
    assert_eq!(site.notes_behind("/sigs/maps/1.0/#bug"), 301);
    assert!(site.page("/sigs/maps/1.0/").len() < 1_000_000);
}

#[test]
fn a_repeated_version_shares_one_page() {
    let site = built(&[(
        "CHANGELOG.md",
        "## 1.0.0\n### Fixed\n- a (#1)\n## v1.0.0\n### Fixed\n- b (#1)\n",
    )]);
    assert_eq!(site.notes_behind("/releases/1.0.0/"), 2);
}

#[test]
fn references_lead_to_the_repository_and_paths_to_our_own_pages() {
    let site = built(&[
        ("site.toml", "repository = 'https://gitlab.example.org/me/tool'"),
        (
            "content/CHANGELOG.md",
            "## 1.1\n- See #1, !2, @ada, [guide](<my guide/start.md#set-up>), [old](#10), [code](../src/a.rs)\n## 1.0\n- b",
        ),
        (
            "content/my guide/start.md",
            "# Start\n## Set up\n![Map](café.svg) [Changes](../CHANGELOG.md) [All](/releases/)",
        ),
        ("content/my guide/café.svg", "<svg/>"),
        ("content/my guide/secret.txt", "not linked"),
    ]);
    let repository = "https://gitlab.example.org/me/tool/-";
    for link in [
        format!("{repository}/issues/1"),
        format!("{repository}/merge_requests/2"),
        format!("{repository}/blob/HEAD/src/a.rs"),
        "https://gitlab.example.org/ada".into(),
        "/my%20guide/start/#set-up".into(),
        "/releases/1.0/".into(),
    ] {
        assert!(site.page("/releases/1.1/").contains(&format!("<a href=\"{link}\">")), "{link}");
    }
    assert!(site.page("/my guide/start/").contains("<img src=\"/my%20guide/caf%C3%A9.svg\""));
    assert!(!site.has("/my guide/secret.txt"));
}

#[test]
fn a_site_may_have_only_pages() {
    let site = built(&[
        ("site.toml", ""),
        ("content/index.md", "# Manual\nWelcome."),
        ("content/a.md", "# Zebra"),
        ("content/b.md", "---\ntitle: Last name\nweight: 1\n---\n```rust\nfn main() {}\n```"),
        ("content/deep/er.md", "Text"),
    ]);
    let navigation = visible_text(site.page("/a/"));
    assert!(
        ["Last name", "Deep", "Er", "Zebra"]
            .map(|title| navigation.find(title).unwrap())
            .is_sorted()
    );
    assert!(site.page("/b/").contains("<span class=\"hl-keyword\">fn</span>"));
    assert!(site.page("/").contains("Welcome.") && !site.has("/releases/"));
}

#[test]
fn site_toml_renames_and_merges() {
    let config = "[kinds.bug]\nname = 'Oops'\naliases = ['Pannen']\n[sigs.maps]\nname = 'Charts'\naliases = ['Geo']\n\
                  [dates]\n'1.0' = 2024-05-06\n[words]\nreleases = 'Ausgaben'";
    let site = built(&[
        ("site.toml", config),
        ("CHANGELOG.md", "## 1.0\n### Pannen\n- a (#1, @x) [SIG Geo]\n- b (#2, @x) [SIG Maps]"),
    ]);
    assert_eq!(site.notes_behind("/sigs/maps/#1.0-bug"), 2);
    assert!(visible_text(site.page("/sigs/maps/")).contains("Oops"));
    let text = visible_text(site.page("/releases/1.0/"));
    assert!(
        ["SIG Charts", "6 May 2024", "Ausgaben"].iter().all(|words| text.contains(words)),
        "{text}"
    );
}

#[test]
fn users_text_stays_text_everywhere() {
    let attack = "<script>alert(1)</script>";
    let changelog = format!(
        "# {attack}\n## 1.0.0: \"{attack}\n### {attack}\n- {{{{ 7 * 191 }}}} {attack} (#1, @a) [SIG \"{attack}]\n\
         ### CVE-2024-1234: {attack}\n## Dependencies\n### Added\n- <script>/x: v1.0\n## 0.9.0\n- a"
    );
    let site =
        built(&[("site.toml", &format!("title = '{attack}'")), ("CHANGELOG.md", &changelog)]);
    assert!(site.page("/releases/1.0.0/").contains("{{ 7 * 191 }} &lt;script&gt;"));
    assert!(site.has("/security/cve-2024-1234/") && site.has("/dependencies/"));
    for (url, html) in site.pages() {
        assert!(!html.contains("<script>"), "{url}");
    }
}

#[test]
fn a_template_can_be_replaced_or_extended() {
    let site = built(&[
        ("site.toml", ""),
        ("CHANGELOG.md", SMALL),
        ("templates/note.html", "NOTE {{ note.html }}"),
        (
            "templates/release.html",
            "{% extends \"builtin/release.html\" %}{% block content %}MINE{{ super() }}{% endblock content %}",
        ),
    ]);
    assert!(
        site.page("/releases/1.0.0/").contains("MINE")
            && site.page("/kinds/bug/").contains("NOTE Second")
    );
}

#[test]
fn a_template_error_names_file_and_line() {
    for mistake in ["{% if %}", "{{ release.nothing.here }}", "{{ 1 | no_such_filter }}"] {
        let project = Project::with(&[
            ("site.toml", ""),
            ("CHANGELOG.md", SMALL),
            ("templates/release.html", &format!("\n\n{mistake}")),
        ]);
        for command in ["build", "check"] {
            project.run(&[command]).exits_with(1).says("release.html:3: error[template]");
        }
    }
}

#[test]
fn a_page_with_a_generated_pages_url_moves_aside() {
    for (page, url) in
        [("content/upgrade/index.md", "/docs/upgrade/"), ("content/Search.md", "/docs/Search/")]
    {
        let project = Project::with(&[("site.toml", ""), ("CHANGELOG.md", SMALL), (page, "Mine")]);
        assert!(Crawl::build(&project, ".").page(url).contains("Mine"));
    }
    let twins = [("site.toml", ""), ("content/a.md", "One"), ("content/a/index.md", "Two")];
    Project::with(&twins).run(&["build"]).exits_with(1).says(".md: error[url-collision]");
}
