//! What becomes of HTML and JSX tags.

use super::{
    Context, escaped, escaped_around_code, is_for_dark_page, link,
    openers::{Block, Fold},
    piece::{self, Piece},
};
use crate::{
    docs::{fence::attribute, literal::Script},
    markdown::{escape, is_known_tag},
};

/// Elements on the allow-list that hold blocks, and so may hold Markdown in docs.
#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt", "figcaption", "figure",
    "h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "p", "summary", "table", "tbody", "td", "tfoot",
    "th", "thead", "tr", "ul",
];
const VOID: &[&str] =
    &["br", "hr", "img", "wbr", "source", "track", "input", "link", "meta", "col"];
/// Elements whose content is not for reading.
const UNREAD: &[&str] = &["script", "style", "svg", "head", "Head", "template"];
const SECTIONS: &[&str] =
    &["section", "article", "aside", "header", "footer", "nav", "main", "form"];
const EMBEDS: &[&str] = &["iframe", "audio", "embed", "object"];

pub struct Tag<'a> {
    pub name: &'a str,
    attributes: &'a str,
    pub is_end: bool,
    /// Whether it ends with `/>`.
    is_whole: bool,
    length: usize,
}

pub enum Meaning {
    Inline(String),
    /// With what stands for it where no block can start, as in a table's cell.
    Block(Piece, String),
}

pub fn name_at(text: &str) -> &str {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    &text[..text.find(|c| !is_in_name(c)).unwrap_or(text.len())]
}

pub fn anchor(id: &str) -> String {
    let mut html = String::from("<span id=\"");
    escape(&mut html, id);
    html + "\"></span>"
}

/// The length of the `{expression}` that starts `text`, and how many bytes were read in vain.
pub fn expression_length(text: &str) -> (Option<usize>, usize) {
    signs(text).next().map_or((None, text.len()), |(at, _)| (Some(at + 1), 0))
}

/// The letters of JSX that are in no string and no braces, with the brace that closes the outermost.
fn signs(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quote, mut braces, mut last) = (None, 0, ' ');
    text.char_indices().filter(move |&(_, letter)| {
        let before = std::mem::replace(&mut last, letter);
        match letter {
            // Within braces it may have been an apostrophe, which nothing closes.
            '\n' if braces > 0 && quote != Some('`') => quote = None,
            _ if quote.is_some() => quote = quote.filter(|&it| it != letter || before == '\\'),
            '"' | '\'' | '`' if before == '=' || (braces > 0 && !before.is_alphanumeric()) => {
                quote = Some(letter)
            }
            '{' => braces += 1,
            '}' if braces > 0 => braces -= 1,
            _ => {}
        }
        quote.is_none() && braces == 0
    })
}

impl<'a> Tag<'a> {
    /// The tag that starts `text`, and how many bytes were read in vain.
    pub fn at(text: &'a str) -> (Option<Self>, usize) {
        let is_end = text.starts_with("</");
        let name = name_at(&text[1 + usize::from(is_end)..]);
        let start = 1 + usize::from(is_end) + name.len();
        if !text[start..].starts_with([' ', '\t', '\n', '/', '>'])
            || name.starts_with(|c: char| !c.is_alphabetic())
        {
            return (None, 0);
        }
        let mut signs = signs(&text[start..]).map(|(at, sign)| (start + at, sign));
        match signs.find(|(_, sign)| matches!(sign, '>' | '<' | '`')) {
            Some((at, '>')) => {
                let (attributes, is_whole) = (&text[start..at], text[..at].ends_with('/'));
                (Some(Self { name, attributes, is_end, is_whole, length: at + 1 }), 0)
            }
            other => (None, other.map_or(text.len(), |(at, _)| at)),
        }
    }

    /// An attribute that is text. Of `{require("./a.png").default}` it is the path.
    fn get<'b: 'a>(&self, name: &str, page: &Context<'b>) -> Option<&'a str> {
        let value = attribute(self.attributes, name)?;
        let Some((_, code)) = self.attributes.split_once(&format!("{name}={{")) else {
            return Some(value);
        };
        let string = code.split('}').next()?.split(['"', '\'', '`']).nth(1);
        let number = Some(value).filter(|value| value.parse::<u32>().is_ok());
        string.or_else(|| page.imports.get(value).copied()).or(number)
    }

    fn first_of<'b: 'a>(&self, names: &[&str], page: &Context<'b>) -> Option<&'a str> {
        names.iter().find_map(|name| self.get(name, page))
    }

    /// As the element `name`, in plain HTML on one line.
    fn html<'b: 'a>(&self, name: &str, page: &Context<'b>) -> String {
        if self.is_end {
            return if VOID.contains(&name) { String::new() } else { format!("</{name}>") };
        }
        let mut html = format!("<{name}");
        // Browsers forgive a quote that is left out.
        let lacks_quote = self.attributes.matches('"').count() % 2 == 1;
        if self.attributes.contains('{') || name != self.name || lacks_quote {
            let kept = [
                "href", "src", "alt", "title", "id", "width", "height", "colSpan", "rowSpan",
                "poster",
            ];
            for attribute in kept {
                let value = match attribute {
                    "href" => self.first_of(&["href", "to"], page),
                    "src" => self.first_of(&["src", "img", "sources"], page),
                    _ => self.get(attribute, page),
                };
                html.extend(value.map(|value| {
                    format!(
                        " {attribute}=\"{}\"",
                        value.trim_end_matches('"').replace('"', "&quot;")
                    )
                }));
            }
        } else {
            html.push_str(self.attributes.trim_end_matches('/'));
        }
        let end = if self.is_whole && !VOID.contains(&name) {
            format!("</{name}>")
        } else {
            String::new()
        };
        format!("{}>{end}", html.replace('\n', " "))
    }

    /// An element whose class we have a style for: an admonition, its title, or a grid of cards.
    fn styled<'b: 'a>(&self, page: &Context<'b>) -> Option<Piece> {
        let classes = self.first_of(&["class", "className"], page).filter(|_| !self.is_whole)?;
        let name = self.name.to_owned();
        match self.name {
            "div" if classes.ends_with("cards") => {
                Some(Piece::Element(name, "<div class=\"doc-cards\">".into()))
            }
            "div" | "aside" if self.get("id", page).is_none() => {
                let is_kind =
                    |word: &&str| ["note", "info", "tip", "warning", "danger"].contains(word);
                let kind =
                    classes.split(' ').map(|it| it.trim_start_matches("alert-")).find(is_kind)?;
                Some(Piece::Component(name, Block::admonition(kind, Some(""), Fold::Never)))
            }
            "p" if classes.ends_with("title") => {
                Some(Piece::Element(name, "<p class=\"doc-title\">".into()))
            }
            _ => None,
        }
    }

    /// The piece that starts or ends a block of ours.
    fn opens(&self, block: Block) -> Meaning {
        let words = match &block {
            Block::Admonition { title, .. } | Block::Tab { title } => title.clone() + " ",
            Block::Plain { first } => first.clone(),
        };
        match () {
            () if self.is_end => Meaning::Block(Piece::End(self.name.into()), String::new()),
            () if self.is_whole => Meaning::Inline(words),
            () => Meaning::Block(Piece::Component(self.name.into(), block), words),
        }
    }
}

/// What stands for the tag that starts `text`, and for how many bytes. `None` for a placeholder.
pub fn meaning<'a>(
    tag: &Tag<'a>,
    text: &'a str,
    line: usize,
    page: &mut Context,
) -> Option<(Meaning, usize)> {
    let name = tag.name;
    let is_docs = page.tool.is_some() || page.is_mdx;
    let is_ended = tag.is_whole || page.ended.contains(name);
    let is_last = text[tag.length..].trim_start_matches(' ').starts_with('\n');
    let is_component = page.is_mdx && !name.starts_with(char::is_lowercase);
    let meaning = if is_docs && let Some(piece) = tag.styled(page).filter(|_| is_ended) {
        Meaning::Block(piece, String::new())
    } else if is_docs && name == "img" && tag.get("src", page).is_some_and(is_for_dark_page) {
        Meaning::Inline(String::new())
    } else if name == "img" && tag.attributes.contains("src={") && tag.get("src", page).is_none() {
        page.note("JSX expression", "<img src={…}>", line);
        Meaning::Inline(escaped(tag.get("alt", page).unwrap_or_default()))
    } else if !is_component && is_known_tag(text) {
        let html = tag.html(name, page);
        match BLOCKS.contains(&name) && is_ended && !tag.is_whole && is_docs {
            true if tag.is_end => Meaning::Block(Piece::End(name.into()), html),
            true => Meaning::Block(Piece::Element(name.into(), html.clone()), html),
            false if is_docs && (BLOCKS.contains(&name) || name == "hr") && is_last => {
                Meaning::Block(Piece::Alone(html.clone()), html)
            }
            false => Meaning::Inline(html),
        }
    } else if !(is_docs || name == "svg" || EMBEDS.contains(&name))
        || !(is_ended || (VOID.contains(&name) && tag.attributes.contains('=')))
    {
        return None;
    } else if UNREAD.contains(&name) && !tag.is_end && !tag.is_whole {
        let end = format!("</{name}>");
        let length = page.find(text, &end)? + end.len();
        if matches!(name, "script" | "svg" | "template") {
            page.note("HTML element", format!("<{name}>"), line);
        }
        return Some((Meaning::Inline(String::new()), length));
    } else if name == "CodeBlock"
        && !tag.is_end
        && !tag.is_whole
        && !piece::starts_fenced(&text[tag.length..])
    {
        return code_block(tag, text, page);
    } else if is_component {
        component(tag, is_last, line, page)
    } else if let Some(source) =
        tag.first_of(&["src", "data"], page).filter(|_| EMBEDS.contains(&name))
    {
        page.note("HTML element", format!("<{name}>"), line);
        let words = tag.get("title", page).or(source.split('?').next()).unwrap_or(source);
        Meaning::Inline(format!("{} ", link(&escaped(words), source)))
    } else if tag.is_end || SECTIONS.contains(&name) || is_last {
        tag.opens(Block::Plain { first: String::new() })
    } else {
        Meaning::Inline(String::new())
    };
    Some((meaning, tag.length))
}

fn code_block<'a>(tag: &Tag<'a>, text: &'a str, page: &mut Context) -> Option<(Meaning, usize)> {
    const END: &str = "</CodeBlock>";
    let length = page.find(&text[tag.length..], END)?;
    let code = text[tag.length..][..length].trim();
    let code = match code.strip_prefix("{`").and_then(|code| code.strip_suffix("`}")) {
        Some(string) => string.replace("\\`", "`").replace("\\$", "$"),
        None => code.to_owned(),
    };
    let class = || tag.get("className", page)?.strip_prefix("language-");
    let title =
        tag.get("title", page).map(|title| format!(" title=\"{title}\"")).unwrap_or_default();
    let info = format!("{}{title}", tag.get("language", page).or_else(class).unwrap_or_default());
    let piece = Piece::Code(info.replace(['`', '\n'], ""), code.trim_matches('\n').into());
    Some((
        Meaning::Block(piece, piece::code(&code.replace('\n', " "))),
        tag.length + length + END.len(),
    ))
}

/// Docusaurus' own components are understood. Of others, the words and the link are kept.
/// Unless a tag `is_last` on its line, it is a part of a sentence.
fn component<'a>(tag: &Tag<'a>, is_last: bool, line: usize, page: &mut Context) -> Meaning {
    let title = tag.first_of(&["label", "title", "summary", "text"], page).map(escaped_around_code);
    let plain = |first: String| tag.opens(Block::Plain { first });
    match tag.name {
        // A project's own kind of tab is named after Docusaurus'.
        name if name.ends_with("TabItem") || name.ends_with("Tab") => {
            let value = tag.get("value", page).unwrap_or_default();
            let label =
                || escaped_around_code(page.tab_labels.get(value).map_or(value, String::as_str));
            tag.opens(Block::Tab { title: title.unwrap_or_else(label) })
        }
        name if name.ends_with("Tabs") && !tag.is_whole => {
            let tabs = Script::new(tag.attributes).objects_with("label");
            let labels =
                tabs.iter().map(|tab| tab.get("value").words().zip(tab.get("label").words()));
            page.tab_labels.extend(labels.flatten());
            // The empty element keeps these tabs apart from those before them.
            plain("<div></div>".into())
        }
        "Admonition" | "Callout" => {
            let kind = tag.get("type", page).unwrap_or("note");
            tag.opens(Block::admonition(kind, title.as_deref(), Fold::Never))
        }
        "Details" => tag.opens(Block::admonition("details", title.as_deref(), Fold::Closed)),
        "Link" => Meaning::Inline(tag.html("a", page)),
        "Image" | "Img" | "ThemedImage" if tag.is_whole => Meaning::Inline(tag.html("img", page)),
        "DocCardList" => {
            page.lists_children = true;
            plain(String::new())
        }
        "" | "TOCInline" | "CodeBlock" => plain(String::new()),
        name => {
            if !tag.is_end {
                page.note("JSX component", format!("<{name}>"), line);
            }
            // What a bare name means, only the component knows.
            let is_path = |to: &&str| to.starts_with(['/', '.']) || to.contains("://");
            let target = tag.first_of(&["to", "href", "url", "link"], page).filter(is_path);
            let title = match (title, target) {
                (title, Some(to)) => Some(link(&title.unwrap_or_else(|| escaped(to)), to)),
                (title, None) => title,
            };
            let words = title
                .into_iter()
                .chain(tag.first_of(&["description", "body", "caption"], page).map(escaped));
            let words = words.collect::<Vec<_>>().join(": ");
            match tag.is_whole && !words.is_empty() {
                true => Meaning::Block(Piece::Alone(words.clone()), words),
                false if words.is_empty() && !tag.is_end && !is_last => Meaning::Inline(words),
                // A box shows how far the title reaches.
                false if !words.is_empty() && is_last => {
                    tag.opens(Block::admonition("card", Some(&words), Fold::Never))
                }
                false => plain(words),
            }
        }
    }
}
