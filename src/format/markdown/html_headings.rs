//! Headings that are written as HTML, `<h2>1.2.0</h2>`, in a file that heads a release so.

use std::sync::LazyLock;

use pulldown_cmark::Event;
use regex::Regex;

use super::anchors;
use crate::{format::Edit, markdown::Spanned, version::Version};

/// The tag that opens it, its level, its `id` and its title.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^(<h([1-6])(?: id="([\w.-]+)")?(?: [^<>]*)?>)(.+)</h[1-6]>\s*$"#)
        .expect("the pattern is valid")
});

pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    let lines = events.iter().filter(|(event, span)| {
        matches!(event, Event::Html(line) if line.starts_with("<h"))
            && (span.start == 0 || text[..span.start].ends_with('\n'))
    });
    let headings: Vec<_> = lines
        .filter_map(|(_, span)| Some((span.start, HEADING.captures(&text[span.clone()])?)))
        .collect();
    if !headings.iter().any(|(_, parts)| has_version(&parts[4])) {
        return Vec::new();
    }
    let edits = headings.iter().flat_map(|(start, parts)| {
        let signs = "#".repeat(usize::from(parts[2].as_bytes()[0] - b'0'));
        let (title, id) = (start + parts[1].len(), parts.get(3).map_or("", |id| id.as_str()));
        let end = title + parts[4].len();
        [
            Edit { span: *start..title, text: format!("\n{signs} ").into() },
            anchors::in_place_of(end..end + "</h2>".len(), id),
        ]
    });
    edits.collect()
}

fn has_version(title: &str) -> bool {
    let mut words = title.split([' ', '<', '>', '(', ')', '[', ']', ':']);
    words.any(|word| word.contains('.') && Version::parse(word).is_some())
}
