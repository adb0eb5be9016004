//! What a host needs of the built site: base URLs, hashed assets, the sitemap and marker files.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;
use regex::Regex;

use crate::{example, support::Project};

pub const ORIGIN: &str = "https://me.example.org";
pub const BASE_URL: &str = "https://me.example.org/project/";

/// The first group of each match.
pub fn find_all(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

/// The built file that an absolute URL stands for.
#[track_caller]
pub fn file_of(url: &str) -> String {
    let path = url.strip_prefix(BASE_URL).unwrap_or_else(|| panic!("{url} is outside the site"));
    let path = percent_decode_str(path.split(['?', '#']).next().unwrap()).decode_utf8().unwrap();
    let index = if path.is_empty() || path.ends_with('/') { "index.html" } else { "" };
    format!("public/{path}{index}")
}

pub fn publish(project: &Project) {
    project.run(&["build", "--base-url", BASE_URL]).succeeds();
}

/// The name and text of each built file with this ending.
pub fn built(project: &Project, ending: &str) -> Vec<(String, String)> {
    let files = project.files("public").into_iter().filter(|(name, _)| name.ends_with(ending));
    let files: Vec<_> =
        files.map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect();
    assert!(!files.is_empty(), "no file ends in {ending}");
    files
}

fn links(page: &str) -> Vec<String> {
    find_all(r#"\s(?:href|src|action)="([^"]*)""#, page)
}

#[test]
fn the_last_slash_and_where_the_base_url_is_given_make_no_difference() {
    let project = example::site();
    publish(&project);
    project.run(&["build", "-o", "bare", "--base-url", BASE_URL.trim_end_matches('/')]).succeeds();
    assert!(project.files("bare") == project.files("public"));

    project.write("site.toml", "base_url = 'https://elsewhere.example.org/'");
    publish(&project);
    assert!(project.read("public/index.html").contains(BASE_URL));
    project.build();
    assert!(!project.read("public/index.html").contains("/project/"));
}

/// Links that start at the root are what keep the 404 page whole at any depth.
#[test]
fn every_link_starts_at_the_base_path_and_leads_to_a_file() {
    let project = example::site();
    project
        .write("site.toml", "logo = 'guide/lid.svg'\n[[nav]]\ntitle = 'A'\nurl = '/guide/care/'");
    project.write("content/index.md", "See [the releases](/releases/) and [care](guide/care.md).");
    publish(&project);
    for (name, page) in built(&project, ".html") {
        let is_ours = |link: &String| !link.starts_with('#') && !link.contains(':');
        let ours: Vec<_> = links(&page).into_iter().filter(is_ours).collect();
        assert!(ours.iter().any(|link| link.ends_with(".css")), "{name} has no stylesheet");
        for link in ours {
            assert!(project.has(&file_of(&format!("{ORIGIN}{link}"))), "{name} links to {link}");
        }
    }
}

#[test]
fn each_page_gives_its_own_address_to_search_engines_and_previews() {
    let project = example::site();
    publish(&project);
    let mut addresses = BTreeSet::new();
    // The redirect to the latest release has that release's address.
    let pages = built(&project, "index.html").into_iter();
    for (name, page) in pages.filter(|(name, _)| !name.starts_with("releases/latest/")) {
        let address = format!("{BASE_URL}{}", name.strip_suffix("index.html").unwrap());
        assert_eq!(find_all(r#"rel="canonical" href="([^"]*)""#, &page), [&*address]);
        assert_eq!(find_all(r#"property="og:url" content="([^"]*)""#, &page), [&*address]);
        addresses.insert(address);
    }
    assert!(!project.read("public/404.html").contains("canonical"));

    let listed = find_all("<loc>([^<]*)</loc>", &project.read("public/sitemap.xml"));
    assert_eq!(listed.len(), addresses.len());
    assert_eq!(BTreeSet::from_iter(listed), addresses);
    assert!(project.read("public/robots.txt").contains(&format!("Sitemap: {BASE_URL}sitemap.xml")));
}

#[test]
fn without_a_base_url_the_site_works_from_the_root_and_the_build_says_so_once() {
    let project = example::site();
    assert_eq!(project.build().stderr.matches("--base-url").count(), 1);
    for (name, page) in built(&project, ".html") {
        assert!(!page.contains("canonical") && !page.contains("og:url"), "{name}");
        for link in links(&page).iter().filter_map(|link| link.strip_prefix('/')) {
            assert!(project.has(&file_of(&format!("{BASE_URL}{link}"))), "{name} links to {link}");
        }
    }
    let with_base_url = project.run(&["build", "--base-url", BASE_URL]).succeeds();
    assert!(!with_base_url.stderr.contains("--base-url"));
}

#[test]
fn an_assets_name_changes_when_its_content_does_and_only_then() {
    let project = example::site();
    let assets = || {
        publish(&project);
        let page = project.read("public/search/index.html");
        let of_type = |ending| links(&page).into_iter().find(|link| link.ends_with(ending));
        (of_type(".css").unwrap(), of_type(".js").unwrap())
    };
    let (stylesheet, script) = assets();
    project.remove(example::OLDER);
    assert_eq!(assets(), (stylesheet.clone(), script.clone()));

    project.write("static/style.css", "body { margin: 0 }");
    assert_ne!(assets().0, stylesheet);
    assert!(!project.has(&file_of(&format!("{ORIGIN}{stylesheet}"))));
}

#[test]
fn well_known_is_the_only_hidden_folder_of_static_that_is_published() {
    let project = Project::with(&[
        ("CHANGELOG.md", "## 1.0.0\n\n- Pot.\n"),
        ("site.toml", ""),
        ("static/.well-known/security.txt", "Contact: ada@example.org"),
        ("static/.private/key.txt", "secret"),
    ]);
    project.build();
    assert_eq!(project.read("public/.well-known/security.txt"), "Contact: ada@example.org");
    assert!(!project.has("public/.private/key.txt"));
}

#[test]
fn nojekyll_is_always_written_and_cname_when_configured() {
    let project = example::site();
    project.write("site.toml", "cname = 'changes.example.org'");
    project.build();
    assert_eq!(project.read("public/CNAME").trim(), "changes.example.org");
    project.write("site.toml", "");
    project.build();
    assert!(project.has("public/.nojekyll") && !project.has("public/CNAME"));
}

#[test]
#[ignore = "needs git"]
fn an_ssh_alias_in_the_remote_is_no_host() {
    let project = Project::with(&[("CHANGELOG.md", "## 1.1.0\n\n- Hums. (#12, @ada)")]);
    project.git(&["init"]);
    project.git(&["remote", "add", "origin", "git@github.com-work:me/tool.git"]);
    project.build();
    let page = project.read("public/releases/1.1.0/index.html");
    assert!(page.contains("https://github.com/me/tool/issues/12") && !page.contains("com-work"));
}

#[test]
fn past_50_000_pages_the_sitemap_is_an_index_of_several() {
    // Each release of a series of its own has two pages. The preview renders only what is asked.
    let releases = (0..25_001).rev().map(|minor| format!("## 1.{minor}.0\n"));
    let project = Project::with(&[("CHANGELOG.md", &releases.collect::<String>())]);
    let server = crate::server::Server::start(&project, &["--base-url", "https://example.org"]);
    let urls = |name: &str| find_all("<loc>([^<]*)</loc>", &server.get(name).text());
    assert_eq!(
        urls("/sitemap.xml"),
        [1, 2].map(|n| format!("https://example.org/sitemap-{n}.xml"))
    );
    let [first, second] = ["/sitemap-1.xml", "/sitemap-2.xml"].map(urls);
    assert_eq!(first.len(), 50_000);
    assert!(second.iter().any(|url| url.ends_with("/series/1.0/")));
}
