//! How each tool starts an admonition, a tab or another block, and what we write for it.

use super::{
    escaped, link,
    output::{End, Output},
};
use crate::{
    docs::fence::{attribute, unquoted},
    path::title_of,
};

/// The kinds of admonition, by the one whose colour they share.
#[rustfmt::skip]
const ADMONITIONS: &[(&str, &[&str])] = &[
    ("note", &["note", "info", "abstract", "summary", "tldr", "todo", "seealso", "admonition", "secondary"]),
    ("tip", &["tip", "hint", "success", "check", "done", "versionadded"]),
    ("important", &["important", "question", "help", "faq", "example", "versionchanged"]),
    ("warning", &["warning", "warn", "caution", "attention", "deprecated"]),
    ("danger", &["danger", "error", "failure", "fail", "missing", "bug", "versionremoved"]),
    ("quote", &["quote", "cite", "details", "dropdown", "toggle", "topic", "sidebar", "card", "grid-item-card"]),
];

/// Directives that only arrange what they hold.
#[rustfmt::skip]
const LAYOUTS: &[&str] = &[
    "tab-set", "tabs", "code-group", "grid", "grid-item", "container", "div", "html", "only", "margin",
    "epigraph", "glossary", "hlist", "define", "caption", "figure-caption", "table-caption", "figure-md",
];

/// Titles are Markdown.
#[derive(Debug, PartialEq)]
pub enum Block {
    Admonition {
        colour: &'static str,
        title: String,
        fold: Fold,
    },
    Tab {
        title: String,
    },
    /// Only its content is shown, after this paragraph.
    Plain {
        first: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fold {
    Never,
    Closed,
    Open,
}

impl Block {
    /// Without a `title` of its own it is called after its kind.
    pub fn admonition(kind: &str, title: Option<&str>, fold: Fold) -> Self {
        let kind = kind.to_lowercase();
        let name = || if kind == "seealso" { "See also".into() } else { title_of(&kind) };
        let title = title.map_or_else(name, str::to_owned);
        Self::Admonition { colour: colour_of(&kind).unwrap_or("note"), title, fold }
    }

    pub fn start(&self, end: End, source_margin: usize, out: &mut Output) {
        let titled = |out: &mut Output, element: &str, title: &str| {
            if !title.is_empty() {
                out.block(&format!("<{element} class=\"doc-title\">"));
                out.block(&as_paragraph(title));
                out.block(&format!("</{element}>"));
            }
        };
        match self {
            Self::Admonition { colour, title, fold: Fold::Never } => {
                let html = format!("<div class=\"doc-admonition doc-{colour}\">");
                out.start(&html, "</div>", end, source_margin);
                titled(out, "p", title);
            }
            Self::Admonition { colour, title, fold } => {
                let open = if *fold == Fold::Open { " open" } else { "" };
                let html = format!("<details class=\"doc-admonition doc-{colour}\"{open}>");
                out.start(&html, "</details>", end, source_margin);
                titled(out, "summary", title);
            }
            Self::Tab { title } => {
                out.start("<div class=\"doc-tab\">", "</div>", end, source_margin);
                titled(out, "p", if title.trim().is_empty() { "…" } else { title });
            }
            Self::Plain { first } => {
                out.start("", "", end, source_margin);
                out.block(first);
            }
        }
    }
}

/// Keeps a title such as "1. Install" from starting a list.
fn as_paragraph(title: &str) -> String {
    let (first, rest) = title.split_once(' ').unwrap_or((title, ""));
    let is_sign = !first.contains(char::is_alphabetic) && !first.starts_with(['`', '[', '<', '\\']);
    if is_sign { format!("{} {rest}", escaped(first)) } else { title.to_owned() }
}

fn colour_of(kind: &str) -> Option<&'static str> {
    ADMONITIONS.iter().find(|(_, kinds)| kinds.contains(&kind)).map(|(colour, _)| *colour)
}

fn filled(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

/// MkDocs' `!!! note "Title"`, `??? note` and `=== "Title"`, whose bodies are indented.
pub fn indented(line: &str) -> Option<Block> {
    let (sign, rest) = line.trim_end().split_at_checked(3)?;
    let (words, title) = match rest.find(['"', '\'']) {
        Some(at) if unquoted(&rest[at..]) != &rest[at..] => {
            (&rest[..at], Some(unquoted(&rest[at..])))
        }
        _ => (rest, None),
    };
    let fold = match (sign, words.starts_with('+')) {
        ("===", _) if words.trim_matches(['+', '!', ' ']).is_empty() => {
            return Some(Block::Tab { title: title?.into() });
        }
        ("!!!", _) => Fold::Never,
        ("???", false) => Fold::Closed,
        ("???", true) => Fold::Open,
        _ => return None,
    };
    let words = words.trim_start_matches('+').trim();
    let (kind, more) = words.split_once(' ').unwrap_or((words, ""));
    // Some leave out the quotes.
    let title = title.or(filled(more).filter(|more| !more.starts_with("inline")));
    let is_kind = kind.starts_with(char::is_alphabetic) || (kind.is_empty() && title.is_some());
    is_kind.then(|| Block::admonition(kind.trim_end_matches(':'), title, fold))
}

/// The kind in lower case and the words of `[!NOTE] Words`, in a quote.
pub fn alert(line: &str) -> Option<(String, &str)> {
    let (kind, rest) = line.strip_prefix("[!")?.split_once(']')?;
    let rest = rest.strip_prefix(['+', '-']).unwrap_or(rest);
    let is_kind = !kind.is_empty() && kind.chars().all(|c| c.is_alphanumeric() || c == '-');
    (is_kind && (rest.is_empty() || rest.starts_with(' '))).then(|| (kind.to_lowercase(), rest))
}

/// Docusaurus' `:::tip Title` and `:::tip[Title]`, and PyMdown's `/// tip | Title`.
pub fn fenced(info: &str, options: &[(&str, &str)]) -> Option<Block> {
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
    let (name, rest) = info.split_at(info.find(|c| !is_in_name(c)).unwrap_or(info.len()));
    let title = match rest.trim().strip_prefix('[').and_then(|rest| rest.rsplit_once(']')) {
        Some((title, after)) if after.is_empty() || after.starts_with('{') => title,
        _ if rest.starts_with('{') => attribute(rest, "title").unwrap_or_default(),
        _ => rest.trim().trim_start_matches('|'),
    };
    name.starts_with(char::is_alphabetic).then(|| {
        let block = directive(&name.to_lowercase(), title.trim(), options);
        block.unwrap_or_else(|| Block::admonition(name, filled(title), Fold::Never))
    })
}

/// Whether a name after `:::` is that of a block, and not of something to document.
pub fn is_block_name(name: &str) -> bool {
    directive(&name.to_lowercase(), "", &[]).is_some()
}

/// mdbook-admonish's `warning title="Title" collapsible=true`.
pub fn admonish(info: &str) -> Block {
    let kind = info.split([' ', ',']).next().filter(|kind| colour_of(kind).is_some());
    let fold =
        if attribute(info, "collapsible") == Some("true") { Fold::Closed } else { Fold::Never };
    let title =
        attribute(info, "title").or_else(|| info.split('"').nth(1).filter(|_| !info.contains('=')));
    Block::admonition(kind.unwrap_or("note"), title, fold)
}

/// A block that holds Markdown, by its name in MyST or PyMdown. `None` if we do not know it.
pub fn directive(name: &str, argument: &str, options: &[(&str, &str)]) -> Option<Block> {
    let option = |name: &str| options.iter().find(|(key, _)| *key == name).map(|(_, value)| *value);
    let classes = || option("class").or(option("type")).unwrap_or_default().split(' ');
    let fold = match matches!(name, "details" | "dropdown" | "toggle")
        || classes().any(|c| c == "dropdown")
    {
        true if option("open").is_some_and(|open| !open.eq_ignore_ascii_case("false")) => {
            Fold::Open
        }
        true => Fold::Closed,
        false => Fold::Never,
    };
    let versioned = |words: &str| {
        Block::admonition(name, Some(format!("{words} {argument}").trim()), Fold::Never)
    };
    Some(match name {
        "tab" | "tab-item" | "group-tab" => Block::Tab { title: argument.into() },
        "versionadded" => versioned("Added in"),
        "versionchanged" => versioned("Changed in"),
        "versionremoved" => versioned("Removed in"),
        "deprecated" if argument.starts_with(char::is_numeric) => versioned("Deprecated since"),
        "rubric" | "centered" | "table" | "list-table" | "csv-table" => Block::Plain {
            first: filled(argument).map(|it| format!("**{it}**")).unwrap_or_default(),
        },
        "image" | "figure" => {
            let image = format!("!{}", link(&escaped(option("alt").unwrap_or_default()), argument));
            Block::Plain { first: option("target").map(|to| link(&image, to)).unwrap_or(image) }
        }
        _ if LAYOUTS.contains(&name) => Block::Plain { first: String::new() },
        _ => {
            colour_of(name)?;
            let kind = classes().find(|class| *class != "dropdown" && colour_of(class).is_some());
            let linked = option("link").map(|to| link(argument, to));
            Block::admonition(kind.unwrap_or(name), linked.as_deref().or(filled(argument)), fold)
        }
    })
}
