//! Directives: `.. name:: argument`, with options and a body below.

use std::ops::Range;

use pulldown_cmark::{BlockQuoteKind, Event, LinkType, Tag};

use super::{
    Parser,
    blocks::Around,
    definitions::{self, Image},
    syntax,
};
use crate::format::{
    events,
    lines::{self, Line, after_marker},
};

/// Directives that set Sphinx up or make what a site has anyway, and so show nothing.
#[rustfmt::skip]
const UNSEEN: &[&str] = &[
    "contents", "sectnum", "index", "meta", "title", "role", "default-role", "default-domain",
    "module", "currentmodule", "program", "tabularcolumns", "target-notes", "sectionauthor",
    "moduleauthor", "codeauthor", "testsetup", "testcleanup", "spelling", "spelling:word-list",
    "towncrier-draft-entries", "changelog_imports", "todo",
];
/// Directives whose argument only says how or when to show their body.
#[rustfmt::skip]
const WRAPPERS: &[&str] = &[
    "only", "ifconfig", "container", "rst-class", "cssclass", "compound", "hlist", "glossary",
    "tabs", "tab-set", "grid", "grid-item",
];
/// Directives that describe a part of an interface, whose signature is their argument.
#[rustfmt::skip]
const DESCRIPTIONS: &[&str] = &[
    "function", "method", "classmethod", "staticmethod", "class", "exception", "attribute",
    "property", "data", "decorator", "type", "macro", "member", "struct", "enum", "var", "option",
    "cmdoption", "envvar", "confval", "describe", "object",
];

pub struct Directive<'l, 'a> {
    /// In lower case.
    pub name: String,
    /// The argument's line and then the body. The lines of the options are blank.
    pub lines: &'l mut [Line<'a>],
    /// Each option's name, and the lines of its value.
    options: Vec<(&'a str, Vec<Line<'a>>)>,
    pub span: Range<usize>,
}

impl<'l, 'a> Directive<'l, 'a> {
    /// `lines` start with the directive's name.
    pub fn parse(lines: &'l mut [Line<'a>], span: Range<usize>) -> Option<Self> {
        let name = syntax::directive(lines[0].text)?;
        lines[0] = lines[0].after(name.len() + 2);
        let mut options: Vec<(&str, Vec<Line>)> = Vec::new();
        let mut indent = 0;
        for line in lines[1..].iter_mut().take_while(|line| !line.is_blank()) {
            match (syntax::field(line.text), options.last_mut()) {
                (Some(name), _) => {
                    options.push((name, vec![line.after(name.len() + 2)]));
                    indent = line.indent;
                }
                (None, Some((_, value))) if line.indent > indent => value.push(*line),
                (None, Some(_)) => break,
                (None, None) => continue,
            }
            line.text = "";
        }
        Some(Self { name: name.trim_end().to_lowercase(), lines, options, span })
    }

    /// Of an option that is given twice, the last.
    fn option_lines(&self, name: &str) -> Option<&[Line<'a>]> {
        let option = self.options.iter().rfind(|(given, _)| given.eq_ignore_ascii_case(name));
        option.map(|(_, value)| &value[..])
    }

    pub fn option(&self, name: &str) -> Option<String> {
        self.option_lines(name).map(lines::joined)
    }

    pub fn argument(&self) -> &'a str {
        self.lines[0].text
    }

    pub fn body(&mut self) -> &mut [Line<'a>] {
        &mut self.lines[1..]
    }

    /// The body of a directive that takes no argument, which may start on its first line.
    fn content(&mut self) -> &mut [Line<'a>] {
        after_marker(self.lines, 0)
    }

    pub fn image(&self) -> Image {
        let wrapped = 1 + self.lines[1..].iter().take_while(|line| !line.is_blank()).count();
        Image {
            source: lines::joined(&self.lines[..wrapped]).replace(' ', ""),
            alt: self.option("alt").unwrap_or_default(),
            target: self.option("target"),
        }
    }
}

impl Parser {
    pub(super) fn directive(&mut self, mut directive: Directive) {
        let written = std::mem::take(&mut directive.name);
        // `py:function` and `c:function` are alike.
        let name = written.strip_prefix("py:").unwrap_or(&written);
        let (argument, span) = (directive.argument(), directive.span.clone());
        if UNSEEN.contains(&name) {
            return;
        }
        if name != "changelog" {
            self.place_labels();
        }
        let has_head = directive.option("header-rows").is_some_and(|rows| rows != "0");
        match name {
            "changelog" if directive.option("version").is_some() => self.release(directive, false),
            "change" => self.change(directive),
            "code-block" | "code" | "sourcecode" => {
                let caption = directive.option("caption").map(|text| text.replace('"', "'"));
                let title = caption.map(|caption| format!(" title=\"{caption}\""));
                self.code(&format!("{argument}{}", title.unwrap_or_default()), directive.body());
            }
            "doctest" | "testcode" | "ipython" => self.code("python", directive.body()),
            "testoutput" => self.code("", directive.body()),
            "parsed-literal" | "math" | "productionlist" => self.code("", directive.content()),
            "highlight" => argument.clone_into(&mut self.language),
            "toctree" => self.toctree(directive),
            "raw" if argument == "html" => {
                self.out.open_block(Tag::HtmlBlock, span);
                self.out.push(Event::Html(lines::verbatim(directive.body()).into()));
                self.out.close();
            }
            // It is meant for another kind of output, such as LaTeX.
            "raw" => {}
            "image" | "figure" => {
                self.out.open_block(Tag::Paragraph, span);
                self.image(&directive.image());
                self.out.close();
                let caption = directive.body().iter().take_while(|line| !line.is_blank()).count();
                self.blocks(&mut directive.body()[caption..]);
            }
            "seealso" => self.aside(None, "See also", directive.content(), span),
            "epigraph" | "highlights" | "pull-quote" => {
                self.aside(None, "", directive.content(), span);
            }
            "admonition" | "topic" | "sidebar" => {
                self.aside(None, argument, directive.body(), span)
            }
            "rubric" | "centered" | "table" | "tab" | "tab-item" | "group-tab" | "dropdown"
            | "card" | "grid-item-card" => {
                self.caption(argument, span);
                self.blocks(directive.body());
            }
            "list-table" => {
                self.caption(argument, span);
                self.list_table(directive.body(), has_head);
            }
            "csv-table" if directive.option("file").is_none() => {
                self.caption(argument, span);
                let head = directive.option_lines("header").map(|lines| lines[0]);
                self.csv_table(head, directive.body(), has_head);
            }
            _ if WRAPPERS.contains(&name) => self.blocks(directive.body()),
            _ if DESCRIPTIONS.contains(&name.rsplit(':').next().unwrap_or(name)) => {
                self.description(directive);
            }
            _ => match (alert(name), version_change(name)) {
                (Some(kind), _) => self.aside(Some(kind), "", directive.content(), span),
                (_, Some(what)) => self.version_change(what, directive),
                _ => self.unknown(name, directive),
            },
        }
    }

    fn aside(
        &mut self,
        kind: Option<BlockQuoteKind>,
        title: &str,
        body: &mut [Line],
        span: Range<usize>,
    ) {
        self.out.open_block(Tag::BlockQuote(kind), span.clone());
        self.caption(title, span);
        self.blocks(body);
        self.out.close();
    }

    fn caption(&mut self, text: &str, span: Range<usize>) {
        if !text.is_empty() {
            self.out.open_block(Tag::Paragraph, span);
            self.out.open(Tag::Strong);
            self.inline(text);
            self.out.close();
            self.out.close();
        }
    }

    fn version_change(&mut self, what: &str, mut directive: Directive) {
        let version = directive.argument().split(' ').next().unwrap_or_default();
        directive.lines[0] = directive.lines[0].after(version.len());
        let end = if directive.lines.iter().all(Line::is_blank) { '.' } else { ':' };
        let (before, span) = (format!("*{what} version {version}{end}* "), directive.span.clone());
        self.blocks_with(Around { before: &before, after: "" }, directive.content(), span);
    }

    fn description(&mut self, directive: Directive) {
        let wrapped = directive.lines[1..].iter().take_while(|line| !line.is_blank()).count();
        let (signatures, body) = directive.lines.split_at_mut(1 + wrapped);
        self.out.open_block(Tag::DefinitionList, directive.span);
        self.out.open_block(Tag::DefinitionListTitle, lines::span(signatures));
        self.out.code(&lines::joined(signatures));
        self.out.close();
        for (name, value) in directive.options.iter().filter(|(_, value)| !value[0].is_blank()) {
            self.out.open_block(Tag::DefinitionListDefinition, lines::span(value));
            self.inline(&format!("**{name}:** {}", lines::joined(value)));
            self.out.close();
        }
        if body.iter().any(|line| !line.is_blank()) {
            self.definition(body);
        }
        self.out.close();
    }

    /// A code block in the shape that MyST gives it, from which a docs site takes its navigation.
    fn toctree(&mut self, mut directive: Directive) {
        let options = directive.options.iter();
        let options = options.map(|(name, value)| format!(":{name}: {}\n", lines::joined(value)));
        let text = options.collect::<String>() + "\n" + &lines::verbatim(directive.content());
        self.out.code_block("{toctree}", &text, directive.span);
    }

    /// Its argument and its body are kept.
    fn unknown(&mut self, name: &str, mut directive: Directive) {
        match name {
            // Includes are put in before a file is read, with a warning for each that is refused.
            "include" | "literalinclude" => self.lacks_an_include = true,
            _ => self.unknown_directives.push((directive.span.start, name.to_owned())),
        }
        if !directive.argument().is_empty() {
            // Set apart, since it is no note.
            self.out.open_block(Tag::BlockQuote(None), directive.lines[0].span());
            self.out.open(Tag::Paragraph);
            self.inline(directive.argument());
            self.out.close();
            self.out.close();
        }
        self.blocks(directive.body());
    }

    pub(super) fn image(&mut self, image: &Image) {
        let target = image.target.as_ref().and_then(|target| match definitions::alias(target) {
            Some(name) => self.known.destination(name),
            None => Some(definitions::url(target)),
        });
        target.iter().for_each(|target| self.out.open(events::link(target)));
        let dest_url = image.source.clone().into();
        let (link_type, title, id) = (LinkType::Inline, "".into(), "".into());
        self.out.element(Tag::Image { link_type, dest_url, title, id }, &image.alt);
        target.iter().for_each(|_| self.out.close());
    }
}

pub fn alert(name: &str) -> Option<BlockQuoteKind> {
    Some(match name {
        "note" => BlockQuoteKind::Note,
        "tip" | "hint" => BlockQuoteKind::Tip,
        "important" | "attention" => BlockQuoteKind::Important,
        "warning" => BlockQuoteKind::Warning,
        "caution" | "danger" | "error" => BlockQuoteKind::Caution,
        _ => return None,
    })
}

fn version_change(name: &str) -> Option<&'static str> {
    Some(match name.trim_start_matches("version").trim_start_matches('-') {
        "added" => "Added in",
        "changed" => "Changed in",
        "deprecated" => "Deprecated since",
        "removed" => "Removed in",
        _ => return None,
    })
}
