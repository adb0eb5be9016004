//! Checks that a site shows every word of its changelogs, as often as they have it.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::Path,
    sync::LazyLock,
};

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use regex::Regex;
use serde_json::Value;

use crate::crawl::{Crawl, visible_text};

/// Comments, the markup of harmless HTML, link destinations that CommonMark did not take for
/// such, and the "and" and repeated "SIG" that punctuate a list of SIGs.
static NO_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    let tags =
        "a|b|br|code|details|div|em|i|img|kbd|p|small|span|strong|summary|sup|table|td|th|tr";
    Regex::new(&format!(r"(?s)<!--.*?-->|</?(?:{tags})(?:\s[^>]*)?/?>|\] ?\(http[^)]*\)")).unwrap()
});
static SIGS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[SIG [^\]]*\]").unwrap());

fn count(text: &str) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        *counts.entry(word.to_lowercase()).or_default() += 1;
    }
    counts
}

/// A file's text without its markup, cut at the given lines, and without its table of contents.
fn texts(source: &str, first_lines: &[usize]) -> Vec<String> {
    let starts: Vec<usize> =
        [0].into_iter().chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let mut texts = vec![String::new(); first_lines.len() + 1];
    let mut in_contents = false;
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let options = if source.starts_with("---") { options } else { Options::ENABLE_TABLES };
    for (event, span) in Parser::new_ext(source, options).into_offset_iter() {
        let line = starts.partition_point(|&start| start <= span.start);
        let text = &mut texts[first_lines.partition_point(|&first| first <= line)];
        match event {
            Event::Start(Tag::Link { dest_url, link_type: LinkType::Inline, .. }) => {
                in_contents = dest_url.starts_with('#')
                    && source[..span.start].ends_with(['-', '*', ' '])
                    && text.ends_with('\n');
            }
            Event::Start(Tag::MetadataBlock(_)) => in_contents = true,
            Event::End(TagEnd::Link | TagEnd::MetadataBlock(_)) => in_contents = false,
            Event::Text(words)
            | Event::Code(words)
            | Event::Html(words)
            | Event::InlineHtml(words)
                if !in_contents =>
            {
                text.push_str(&words);
            }
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong) => {}
            _ if in_contents => {}
            _ => text.push('\n'),
        }
    }
    texts
}

/// The words of the files in `export` that are missing from their pages. What stands before a
/// file's first release belongs on the page of its package's releases.
pub fn lost(root: &Path, export: &Value, site: &Crawl) -> Vec<String> {
    let mut files: BTreeMap<&str, BTreeMap<usize, &str>> = BTreeMap::new();
    for release in export["releases"].as_array().unwrap() {
        let (file, line) = (
            release["source"]["file"].as_str().unwrap(),
            release["source"]["line"].as_u64().unwrap(),
        );
        files.entry(file).or_default().insert(line as usize, release["url"].as_str().unwrap());
    }
    let mut lost = Vec::new();
    for (file, releases) in files {
        let source =
            fs::read_to_string(if root.is_dir() { root.join(file) } else { root.into() }).unwrap();
        let first = releases.values().next().unwrap().trim_end_matches('/');
        let urls =
            [&first[..=first.rfind('/').unwrap()]].into_iter().chain(releases.values().copied());
        for (text, url) in
            texts(&source, &releases.keys().copied().collect::<Vec<_>>()).iter().zip(urls)
        {
            let text =
                SIGS.replace_all(text, |sigs: &regex::Captures| sigs[0].replace(" and ", " "));
            let page = visible_text(site.page(url));
            let shown = count(&page);
            for (word, times) in count(&NO_WORDS.replace_all(&text, "")) {
                // Markup in the middle of a word may join or part it differently on the page.
                let is_shown = shown.get(&word).is_some_and(|&shown| shown >= times)
                    || page.to_lowercase().matches(&word).count() >= times;
                lost.extend((!is_shown).then(|| format!("{file}: `{word}` is not on {url}")));
            }
        }
    }
    lost
}
