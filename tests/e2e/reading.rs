//! What a note shows on each kind of page, and what a shared link says.

use regex::Regex;

use crate::{
    crawl::{Crawl, visible_text},
    support::Project,
};

const REPOSITORY: &str = "repository = 'https://example.org/acme/atlas'";

const CHANGELOG: &str = "## 1.1.0\n### Added\n\
    - **oven:** Zoom in (#5, @ada) [SIG Maps]\n- feat!: Drop the grid (#6, @bo)\n\n\
    ## 1.0.0\n- Start (#1, @ada)\n";

fn built(files: &[(&str, &str)]) -> Crawl {
    let site = Crawl::build(&Project::with(files), ".");
    assert_eq!(site.faults(), [""; 0]);
    site
}

/// The words of each note of a page.
fn notes(site: &Crawl, url: &str) -> Vec<String> {
    let note = Regex::new(r#"(?s)<li class="note".*?</li>"#).unwrap();
    let words = |html: &str| {
        let text = visible_text(&format!("<main>{html}</main>"));
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    note.find_iter(site.page(url)).map(|found| words(found.as_str())).collect()
}

fn meta<'a>(site: &'a Crawl, url: &str, property: &str) -> &'a str {
    let (_, after) = site.page(url).split_once(&format!("\"{property}\" content=\"")).unwrap();
    after.split_once('"').unwrap().0
}

#[test]
fn a_note_has_no_label_that_its_page_states() {
    let site = built(&[("site.toml", REPOSITORY), ("CHANGELOG.md", CHANGELOG)]);
    assert_eq!(
        notes(&site, "/releases/1.1.0/"),
        ["oven: Zoom in #5 @ada SIG Maps Link", "feat!: Drop the grid Action required #6 @bo Link"]
    );
    assert_eq!(notes(&site, "/kinds/feature/")[0], "oven: Zoom in #5 SIG Maps 1.1.0");
    assert_eq!(notes(&site, "/sigs/maps/"), ["oven: Zoom in #5 1.1.0"]);
    assert_eq!(notes(&site, "/areas/oven/"), ["oven: Zoom in Feature #5 SIG Maps 1.1.0"]);
    assert!(site.page("/releases/1.1.0/").contains("href=\"/areas/oven/\">oven</a>"));
    for (url, html) in site.pages() {
        assert!(!html.contains("Uncategorized") && !html.contains("<!--"), "{url}");
    }
}

#[test]
fn a_removal_is_labelled_where_its_first_words_do_not_say_it() {
    let changelog = "## 1.0.0\n- Remove the `grid` option\n- The `zoom` option has been removed";
    let site = built(&[("CHANGELOG.md", changelog)]);
    assert_eq!(
        notes(&site, "/releases/1.0.0/"),
        ["Remove the grid option Link", "The zoom option has been removed Removal, inferred Link"]
    );
}

#[test]
fn a_long_index_names_each_release_once() {
    let many: String = (1..=301).map(|pr| format!("- Note (#{pr}, @ada) [SIG Maps]\n")).collect();
    let site = built(&[
        ("site.toml", REPOSITORY),
        ("CHANGELOG.md", &format!("# v1.0.0\n### Fixed\n{many}")),
    ]);
    assert_eq!(notes(&site, "/sigs/maps/1.0/")[0], "Note #1 v1.0.0");
    assert_eq!(notes(&site, "/kinds/bug/1.0/")[0], "Note #1 SIG Maps Link");
}

#[test]
fn a_project_without_kinds_has_no_chart() {
    let release = |minor: usize| format!("## 1.{minor}.0\n{}", "- A thing\n".repeat(130 - minor));
    let site = built(&[("CHANGELOG.md", &[2, 1].map(release).concat())]);
    for (url, html) in site.pages() {
        assert!(!html.contains("class=\"bar") && !html.contains("No kind"), "{url}");
    }
}

#[test]
fn a_long_unreleased_section_is_folded_if_anything_has_shipped() {
    let is_folded = |unreleased: usize, shipped: &str| {
        let notes: String = (0..unreleased).map(|at| format!("- Soon {at}\n")).collect();
        let site = built(&[("CHANGELOG.md", &format!("## Unreleased\n{notes}{shipped}"))]);
        assert!(site.page("/").contains("Soon 0") && site.page("/").contains("Soon 4"));
        site.page("/").contains("<details")
    };
    assert!(is_folded(6, "## 1.0.0\n- First"));
    assert!(!is_folded(5, "## 1.0.0\n- First") && !is_folded(6, ""));
}

#[test]
fn a_shared_link_has_a_title_a_summary_and_an_image() {
    let site = built(&[
        (
            "site.toml",
            "title = 'Atlas'\nimage = 'art/card.png'\nbase_url = 'https://a.example.org'",
        ),
        ("content/CHANGELOG.md", CHANGELOG),
        ("content/art/card.png", "a picture"),
    ]);
    assert_eq!(meta(&site, "/releases/1.1.0/", "og:title"), "1.1.0 · Atlas");
    assert_eq!(
        meta(&site, "/releases/1.1.0/", "og:description"),
        "2 changes: oven: Zoom in · feat!: Drop the grid"
    );
    assert_eq!(meta(&site, "/", "og:description"), "Atlas: 2 releases, 3 changes.");
    assert_eq!(meta(&site, "/sigs/maps/", "og:image"), "https://a.example.org/art/card.png");
    assert!(site.has("/art/card.png"));
}
