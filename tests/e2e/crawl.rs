//! Reads a built site as a visitor's browser would, with none of the product's own code.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use html_escape::decode_html_entities;
use percent_encoding::percent_decode_str;
use regex::Regex;

use crate::support::Project;

static ID: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"<[^<>]* id="([^"]*)""#).unwrap());
static LINK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"<[^<>]* (?:href|src|action)="([^"]*)""#).unwrap());
static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new("<[^>]*>").unwrap());
static TEXT_ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#" (?:alt|aria-label|data-language|title)="([^"]*)""#).unwrap());

const NOTE: &str = "<li class=\"note\"";

/// The files of a site that was built for a server's root, by URL path.
pub struct Crawl(BTreeMap<String, String>);

impl Crawl {
    pub fn build(project: &Project, path: &str) -> Self {
        project.run(&["build", path, "-o", "crawled"]).succeeds();
        let files = project.files("crawled").into_iter().map(|(name, bytes)| {
            let url = format!("/{}", name.strip_suffix("index.html").unwrap_or(&name));
            (url, String::from_utf8_lossy(&bytes).into_owned())
        });
        Self(files.collect())
    }

    pub fn has(&self, url: &str) -> bool {
        self.0.contains_key(url)
    }

    #[track_caller]
    pub fn page(&self, url: &str) -> &str {
        self.0
            .get(&*percent_decode_str(url).decode_utf8_lossy())
            .unwrap_or_else(|| panic!("no page {url}"))
    }

    pub fn pages(&self) -> impl Iterator<Item = (&str, &str)> {
        let pages = self.0.iter().filter(|(url, _)| url.ends_with('/') || url.ends_with(".html"));
        pages.map(|(url, html)| (url.as_str(), html.as_str()))
    }

    /// Each duplicate id, and each internal link that leads to no file or anchor.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let mut ids = BTreeMap::new();
        for (url, html) in self.pages() {
            let mut seen = BTreeSet::new();
            for id in ID.captures_iter(html).map(|id| decode_html_entities(&id[1]).into_owned()) {
                faults.extend((!seen.insert(id.clone())).then(|| format!("{url}: two of #{id}")));
            }
            ids.insert(url, seen);
        }
        for (url, html) in self.pages() {
            for link in
                LINK.captures_iter(html).map(|link| decode_html_entities(&link[1]).into_owned())
            {
                let (path, anchor) = link.split_once('#').unwrap_or((&link, ""));
                let path = path.split('?').next().unwrap();
                if path.contains(':') || path.starts_with("//") {
                    continue;
                }
                let [path, anchor] = [if path.is_empty() { url } else { path }, anchor]
                    .map(|part| percent_decode_str(part).decode_utf8_lossy());
                if !self.has(&path) || !(anchor.is_empty() || ids[&*path].contains(&*anchor)) {
                    faults.push(format!("{url}: {link}"));
                }
            }
        }
        faults
    }

    /// How many notes a link leads to: those of its page and the pages that continue it, or of
    /// the section at its anchor.
    pub fn notes_behind(&self, link: &str) -> usize {
        let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
        let later = (2..).map(|part| format!("{path}{part}/")).take_while(|url| self.has(url));
        let parts = [path.to_owned()].into_iter().chain(later);
        parts.map(|url| section(self.page(&url), anchor).matches(NOTE).count()).sum()
    }
}

/// The `<section>` with an id, or without one the whole page.
fn section<'h>(html: &'h str, id: &str) -> &'h str {
    let Some(start) = html.find(&format!("<section id=\"{id}\"")) else {
        return if id.is_empty() { html } else { "" };
    };
    let mut depth = 0;
    let mut tags = html[start..].match_indices("section").filter_map(|(at, _)| {
        let before = &html[..start + at];
        depth += i32::from(before.ends_with('<')) - i32::from(before.ends_with("</"));
        (depth == 0).then_some(at)
    });
    &html[start..start + tags.next().unwrap()]
}

/// What a reader sees or hears of a page's main part.
pub fn visible_text(html: &str) -> String {
    let main = &html[html.find("<main").unwrap()..html.rfind("</main>").unwrap()];
    let spoken = TEXT_ATTRIBUTE.captures_iter(main).map(|text| format!(" {}", &text[1]));
    decode_html_entities(&(TAG.replace_all(main, "").into_owned() + &spoken.collect::<String>()))
        .into_owned()
}
