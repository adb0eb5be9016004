//! The allow-list for HTML written inside Markdown.
//!
//! Safety does not rest on the tag pattern: what it matches is rebuilt from known names and
//! escaped values, and what it misses is escaped as text.

use std::sync::LazyLock;

use html_escape::decode_html_entities;
use pulldown_cmark::Event;
use regex::{Captures, Regex};
use rustc_hash::FxHashMap;

use super::{Spanned, writer::Writer};
use crate::limits;

#[rustfmt::skip]
const INLINE: &[&str] = &[
    "a", "abbr", "b", "cite", "code", "del", "em", "i", "ins", "kbd", "mark", "q", "rp", "rt",
    "ruby", "s", "samp", "small", "span", "strike", "strong", "sub", "sup", "tt", "u", "var",
];
#[rustfmt::skip]
const CONTAINERS: &[&str] = &[
    "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt", "figcaption", "figure",
    "h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "p", "picture", "pre", "summary", "table",
    "tbody", "td", "tfoot", "th", "thead", "tr", "ul", "video",
];
const VOID: &[&str] = &["br", "hr", "img", "source", "wbr"];

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"<(/?)([A-Za-z][A-Za-z0-9]*)((?:[ \t\n](?:"[^"<]*"|'[^'<]*'|[^<>"'])*)?)/?>"#;
    Regex::new(pattern).expect("the pattern is valid")
});
static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([A-Za-z][-A-Za-z]*)(?: *= *(?:"([^"]*)"|'([^']*)'|([^ \t\n]+)))?"#)
        .expect("the pattern is valid")
});

fn known(name: &str) -> Option<&'static str> {
    [INLINE, CONTAINERS, VOID].into_iter().flatten().copied().find(|n| n.eq_ignore_ascii_case(name))
}

/// Whether `html` starts with a tag on the allow-list, and not with a `<placeholder>`.
pub fn is_known_tag(html: &str) -> bool {
    let name = html.trim_start().trim_start_matches(['<', '/']);
    known(name.split([' ', '\t', '\n', '/', '>']).next().unwrap_or_default()).is_some()
}

/// How many more containers that may hold Markdown `html` opens than it closes.
pub fn open_containers(html: &str) -> isize {
    let holds_markdown = |tag: &Captures| {
        matches!(known(&tag[2]), Some("details" | "div" | "table" | "blockquote" | "center"))
    };
    let step = |tag: Captures| if tag[1].is_empty() { 1 } else { -1 };
    TAG.captures_iter(html).filter(holds_markdown).map(step).sum()
}

/// What `id` or `<a name>` calls each raw tag among some events, and where its event starts.
pub fn html_ids(events: &[Spanned]) -> Vec<(String, usize)> {
    let mut ids = Vec::new();
    for (event, span) in events {
        let (Event::Html(html) | Event::InlineHtml(html)) = event else { continue };
        let named = TAG.captures_iter(html).filter_map(|tag| id(known(&tag[2])?, &tag[3]));
        ids.extend(named.map(|id| (id, span.start)));
    }
    ids
}

fn id(element: &str, attributes: &str) -> Option<String> {
    let name = || attribute(attributes, "name").filter(|_| element == "a");
    attribute(attributes, "id").or_else(name).filter(|id| !id.is_empty())
}

/// Keeps the raw tags of one fragment balanced, so that they cannot reach into the page around it.
#[derive(Default)]
pub struct RawHtml {
    /// Each open tag, and how many Markdown elements were open around it.
    open: Vec<(&'static str, usize)>,
    /// The end tags in the fragment that no start tag has claimed yet.
    end_tags: FxHashMap<&'static str, usize>,
    /// A note appears on many pages, where its `id` could clash. A page has its own to itself.
    is_page: bool,
}

impl RawHtml {
    pub fn new(events: &[Spanned], is_page: bool) -> Self {
        let mut raw = Self { is_page, ..Self::default() };
        for (event, _) in events {
            let (Event::Html(html) | Event::InlineHtml(html)) = event else { continue };
            let end_tags = TAG.captures_iter(html).filter(|tag| !tag[1].is_empty());
            for name in end_tags.filter_map(|tag| known(&tag[2])) {
                *raw.end_tags.entry(name).or_default() += 1;
            }
        }
        raw
    }

    pub fn write_block(&mut self, writer: &mut Writer, html: &str) {
        self.write(writer, html, true);
    }

    pub fn write_inline(&mut self, writer: &mut Writer, html: &str) {
        self.write(writer, html, false);
    }

    /// Closes the tags that were opened inside `depth` or more Markdown elements.
    pub fn close_from(&mut self, depth: usize, writer: &mut Writer) {
        while let Some((name, _)) = self.open.pop_if(|(_, opened_at)| *opened_at >= depth) {
            write_end_tag(writer, name);
        }
    }

    fn write(&mut self, writer: &mut Writer, mut html: &str, in_block: bool) {
        while let Some((before, (_comment, after))) = html
            .split_once("<!--")
            .and_then(|(before, rest)| Some((before, rest.split_once("-->")?)))
        {
            self.write_tags(writer, before, in_block);
            html = after;
        }
        self.write_tags(writer, html, in_block);
    }

    fn write_tags(&mut self, writer: &mut Writer, html: &str, in_block: bool) {
        let mut written = 0;
        for tag in TAG.captures_iter(html) {
            let whole = tag.get_match();
            writer.words(&decode_html_entities(&html[written..whole.start()]));
            written = whole.end();
            let works = known(&tag[2]).is_some_and(|name| match tag[1].is_empty() {
                true => self.start_tag(writer, name, &tag[3], in_block),
                false => {
                    self.end_tag(writer, name)
                        || self.is_page
                        || (in_block && CONTAINERS.contains(&name))
                }
            });
            if !works {
                writer.literal(whole.as_str());
            }
        }
        writer.words(&decode_html_entities(&html[written..]));
    }

    fn start_tag(
        &mut self,
        writer: &mut Writer,
        name: &'static str,
        rest: &str,
        in_block: bool,
    ) -> bool {
        let attribute = |wanted: &str| attribute(rest, wanted);
        if name == "img" {
            let Some(source) = attribute("src") else { return false };
            let [alt, title] = ["alt", "title"].map(|name| attribute(name).unwrap_or_default());
            let [width, height] = ["width", "height"].map(|name| number(rest, name));
            writer.image(
                &source,
                &alt,
                &[("title", &title), ("width", &width), ("height", &height)],
            );
            return true;
        }
        if name == "source" {
            let parent = self.open.last().map(|open| open.0);
            if parent == Some("video") {
                writer.markup("<source");
                writer.media_attribute("src", &attribute("src").unwrap_or_default());
                writer.markup(">");
            }
            // A picture shows the `<img>` that it falls back on.
            return matches!(parent, Some("video" | "picture"));
        }
        if VOID.contains(&name) {
            writer.markup(&format!("<{name}>"));
            writer.literal("\n");
            return true;
        }
        // In `get <table> <code>`, names that happen to be HTML are placeholders: nothing ends them.
        let end_tags = self.end_tags.entry(name).or_default();
        let is_meant = *end_tags > 0
            || (self.is_page && (rest.contains('=') || matches!(name, "li" | "sub" | "sup")))
            || (in_block && CONTAINERS.contains(&name));
        if !is_meant || self.open.len() >= limits::NESTING {
            return false;
        }
        *end_tags = end_tags.saturating_sub(1);
        self.open.push((name, writer.depth()));
        let id = self.is_page.then(|| id(name, rest)).flatten().unwrap_or_default();
        if name == "a" {
            if !id.is_empty() {
                writer.markup("<span");
                writer.attribute("id", &id);
                writer.markup("></span>");
            }
            writer.start_link(&attribute("href").unwrap_or_default(), "");
            return true;
        }
        writer.open_code += usize::from(matches!(name, "code" | "pre"));
        writer.markup(&format!("<{}", modern(name)));
        if name == "video" {
            write_video_attributes(writer, rest);
        }
        for (attribute, value) in [
            ("id", id),
            ("title", attribute("title").unwrap_or_default()),
            ("colspan", number(rest, "colspan")),
            ("rowspan", number(rest, "rowspan")),
            ("class", self.classes(name, rest)),
            ("open", attribute("open").filter(|_| name == "details").map_or("", |_| "open").into()),
        ] {
            if !value.is_empty() {
                writer.attribute(attribute, &value);
            }
        }
        writer.markup(">");
        true
    }

    fn classes(&self, name: &str, attributes: &str) -> String {
        let written = self.is_page.then(|| attribute(attributes, "class")).flatten();
        let is_ours = |class: &&str| {
            class.starts_with("doc-") && class.bytes().all(|b| b.is_ascii_lowercase() || b == b'-')
        };
        let kept = written.iter().flat_map(|classes| classes.split(' ')).filter(is_ours);
        is_heading(name)
            .then_some("subheading")
            .into_iter()
            .chain(kept)
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn end_tag(&mut self, writer: &mut Writer, name: &'static str) -> bool {
        let Some(at) = self.open.iter().rposition(|&open| open == (name, writer.depth())) else {
            return false;
        };
        for (name, _) in self.open.drain(at..).rev() {
            write_end_tag(writer, name);
        }
        true
    }
}

/// A video always has its controls, and never starts by itself.
fn write_video_attributes(writer: &mut Writer, attributes: &str) {
    writer.markup(" controls preload=\"metadata\"");
    for name in ["src", "poster"] {
        writer.media_attribute(name, &attribute(attributes, name).unwrap_or_default());
    }
    for flag in ["loop", "muted"].into_iter().filter(|flag| attribute(attributes, flag).is_some()) {
        writer.attribute(flag, flag);
    }
}

fn write_end_tag(writer: &mut Writer, name: &str) {
    if name == "a" {
        return writer.end_link();
    }
    writer.open_code -= usize::from(matches!(name, "code" | "pre"));
    writer.markup(&format!("</{}>", modern(name)));
    if CONTAINERS.contains(&name) {
        writer.markup("\n");
        writer.new_line();
    }
}

fn is_heading(name: &str) -> bool {
    matches!(name.as_bytes(), [b'h', b'1'..=b'6'])
}

/// The element to write for one that is obsolete or would disturb the page's outline.
fn modern(name: &str) -> &str {
    match name {
        "tt" => "code",
        "strike" => "s",
        "center" => "div",
        _ if is_heading(name) => "p",
        _ => name,
    }
}

fn attribute(attributes: &str, wanted: &str) -> Option<String> {
    let found = ATTRIBUTE.captures_iter(attributes).find(|a| a[1].eq_ignore_ascii_case(wanted))?;
    let value = found.iter().skip(2).flatten().next().map_or("", |value| value.as_str());
    Some(decode_html_entities(value).into_owned())
}

fn number(attributes: &str, wanted: &str) -> String {
    attribute(attributes, wanted).filter(|value| value.parse::<u16>().is_ok()).unwrap_or_default()
}
