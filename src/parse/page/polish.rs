//! Rewrites a page's events where docs mean more by them than CommonMark does.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag, TagEnd};
use rustc_hash::FxHashMap;

use super::code;
use crate::{
    config::Tool,
    docs::{
        markup::{Hint, TO_UNKNOWN, is_for_dark_page},
        sphinx,
    },
    format::{self, SourceText},
    markdown::{Spanned, escape, plain_text},
    model::{NavEntry, NavTarget, Page},
    parse::piece::element_length,
};

/// Starts the destination of a link to a label, wherever in the site that is.
pub const TO_LABEL: &str = "#label=";

/// The elements whose text is no paragraph, though blank lines have made it one.
const OF_ONE_LINE: &[&str] = &[
    "p",
    "summary",
    "dt",
    "td",
    "th",
    "li",
    "caption",
    "figcaption",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
];

/// `folder` is the page's. Its `toctree`s go to `page`.
pub fn polish<'a>(
    events: &[Spanned<'a>],
    folder: &str,
    tool: Option<Tool>,
    page: &mut Page,
) -> Vec<Spanned<'a>> {
    let abbreviations = abbreviations(events);
    let mut out: Vec<Spanned> = Vec::with_capacity(events.len());
    let (mut at, mut is_unwrapped) = (0, false);
    // Where the links end of which only the words stay.
    let mut unlinked_ends = Vec::new();
    while let Some((event, span)) = events.get(at) {
        let element = || &events[at..at + element_length(&events[at..])];
        let mut taken = 1;
        let replacement = match event {
            Event::Start(Tag::Paragraph) if opens_one_line(&out) => {
                is_unwrapped = true;
                Vec::new()
            }
            Event::End(TagEnd::Paragraph) if std::mem::take(&mut is_unwrapped) => Vec::new(),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                taken = element().len();
                let text = element().iter().filter_map(|(event, _)| match event {
                    Event::Text(text) => Some(&**text),
                    _ => None,
                });
                match &**info {
                    "{toctree}" => {
                        toctree(sphinx::toctree(&text.collect::<String>(), folder), page)
                    }
                    "{eval-rst}" => embedded_rst(&text.collect::<String>(), folder, page),
                    _ => code_block(info, &text.collect::<String>(), tool),
                }
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. })
                if **dest_url == *TO_UNKNOWN =>
            {
                unlinked_ends.push(at + element().len() - 1);
                Vec::new()
            }
            Event::End(_) if unlinked_ends.pop_if(|end| *end == at).is_some() => Vec::new(),
            Event::Start(Tag::Link { dest_url, link_type, .. }) => {
                let own = dest_url.strip_prefix("ref:").map(|label| format!("{TO_LABEL}{label}"));
                let own = own.or_else(|| dest_url.strip_prefix("doc:").map(str::to_owned));
                match (own, dest_url.strip_prefix("pathname://")) {
                    (Some(own), _) if *link_type == LinkType::Shortcut => {
                        taken = element().len();
                        link(own, None)
                    }
                    (Some(own), _) => vec![link_start(own)],
                    (None, Some(path)) => vec![link_start(path.to_owned())],
                    (None, None) => vec![event.clone()],
                }
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                let after =
                    events.get(at + element().len()).and_then(|next| hint(Hint::Width, next));
                if is_for_dark_page(dest_url) {
                    taken = element().len();
                    Vec::new()
                } else if let Some(width) = after {
                    taken = element().len();
                    let (alt, width) = (plain_text(element()), width.trim_end_matches("px"));
                    vec![html("img", &[("src", dest_url), ("alt", &alt), ("width", width)])]
                } else {
                    vec![event.clone()]
                }
            }
            Event::Text(text) if !abbreviations.is_empty() => abbreviated(text, &abbreviations),
            _ => {
                out.push(events[at].clone());
                Vec::new()
            }
        };
        out.extend(replacement.into_iter().map(|event| (event, span.clone())));
        at += taken;
    }
    out
}

pub fn hint<'e>(hint: Hint, (event, _): &'e Spanned) -> Option<&'e str> {
    let (Event::Html(html) | Event::InlineHtml(html)) = event else { return None };
    hint.read(html)
}

pub fn html(element: &str, attributes: &[(&str, &str)]) -> Event<'static> {
    let mut tag = format!("<{element}");
    for (name, value) in attributes {
        tag.extend([" ", name, "=\""]);
        escape(&mut tag, value);
        tag.push('"');
    }
    Event::InlineHtml((tag + ">").into())
}

fn html_block(html: &'static str) -> [Event<'static>; 3] {
    [Event::Start(Tag::HtmlBlock), Event::Html(html.into()), Event::End(TagEnd::HtmlBlock)]
}

/// Whether the last block is only the start tag of an element that holds a line of text.
fn opens_one_line(events: &[Spanned]) -> bool {
    let [.., (Event::Start(Tag::HtmlBlock), _), (Event::Html(html), _), (Event::End(_), _)] =
        events
    else {
        return false;
    };
    let name = html.trim().strip_prefix('<').and_then(|tag| tag.split([' ', '>']).next());
    name.is_some_and(|name| OF_ONE_LINE.contains(&name))
        && html.find('>') == Some(html.trim_end().len() - 1)
}

fn link_start(destination: String) -> Event<'static> {
    let (title, id) = ("".into(), "".into());
    Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url: destination.into(), title, id })
}

/// Without words, a link takes the title of what it leads to.
fn link(destination: String, words: Option<String>) -> Vec<Event<'static>> {
    let words = words.map(|words| Event::Text(words.into()));
    [link_start(destination)].into_iter().chain(words).chain([Event::End(TagEnd::Link)]).collect()
}

fn code_block(info: &str, text: &str, tool: Option<Tool>) -> Vec<Event<'static>> {
    let language = code::language(info).to_owned();
    let block = [
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language.into()))),
        Event::Text(code::shown(text, info, tool).into()),
        Event::End(TagEnd::CodeBlock),
    ];
    let Some(title) = code::title(info) else { return block.into() };
    let mut events = Vec::from(html_block("<div class=\"doc-code\"><p class=\"doc-title\">"));
    events.push(Event::Code(title.to_owned().into()));
    events.extend(html_block("</p>").into_iter().chain(block).chain(html_block("</div>")));
    events
}

/// MyST's block of reStructuredText.
fn embedded_rst(text: &str, folder: &str, page: &mut Page) -> Vec<Event<'static>> {
    let Some(reader) = format::text_reader("rst") else { return Vec::new() };
    reader.read(SourceText::new(text, 0), &mut Vec::new(), |_, events, _| {
        let events = polish(events, folder, Some(Tool::Sphinx), page).into_iter();
        events.map(|(event, _)| event.into_static()).collect()
    })
}

/// Adds to the navigation, and gives the list that the page shows.
fn toctree(tree: sphinx::Toctree, page: &mut Page) -> Vec<Event<'static>> {
    let mut events = Vec::new();
    if !tree.is_hidden && !tree.entries.is_empty() {
        if let Some(caption) = tree.caption.clone() {
            events.extend([
                Event::Start(Tag::Paragraph),
                Event::Start(Tag::Strong),
                Event::Text(caption.into()),
            ]);
            events.extend([Event::End(TagEnd::Strong), Event::End(TagEnd::Paragraph)]);
        }
        events.push(Event::Start(Tag::List(None)));
        for entry in &tree.entries {
            let (destination, words) = match &entry.target {
                NavTarget::Page(path) => (format!("/{}", path.trim_start_matches('/')), None),
                NavTarget::Url(url) => (url.clone(), Some(url.clone())),
                NavTarget::Rest(_) | NavTarget::Guess(_) | NavTarget::Nothing => {
                    page.lists_children = true;
                    continue;
                }
            };
            events.push(Event::Start(Tag::Item));
            events.extend(link(destination, entry.title.clone().or(words)));
            events.push(Event::End(TagEnd::Item));
        }
        events.push(Event::End(TagEnd::List(false)));
    }
    match tree.caption {
        None => page.toctree.extend(tree.entries),
        title => {
            page.toctree.push(NavEntry { is_part: true, ..NavEntry::section(title, tree.entries) })
        }
    }
    events
}

fn abbreviations<'e>(events: &'e [Spanned]) -> FxHashMap<&'e str, &'e str> {
    events.iter().filter_map(|event| hint(Hint::Abbreviation, event)?.split_once('=')).collect()
}

fn abbreviated(text: &str, abbreviations: &FxHashMap<&str, &str>) -> Vec<Event<'static>> {
    let (mut events, mut written) = (Vec::new(), 0);
    for word in text.split([' ', ',', '.', '(', ')', ';']) {
        let Some(meaning) = abbreviations.get(word) else { continue };
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        events.push(Event::Text(text[written..start].to_owned().into()));
        events.extend([html("abbr", &[("title", meaning)]), Event::Text(word.to_owned().into())]);
        events.push(Event::InlineHtml("</abbr>".into()));
        written = start + word.len();
    }
    events.push(Event::Text(text[written..].to_owned().into()));
    events
}
