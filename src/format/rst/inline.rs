//! The markup inside a paragraph: emphasis, literals, roles, links and substitutions.

use pulldown_cmark::{Event, Tag};

use super::{
    Parser,
    definitions::{self, Substitution},
    explicit, roles,
    syntax::unescaped,
};
use crate::format::{events, lines::Line};

/// How long a role's, footnote's or substitution's name, or a part of a Markdown link, may be.
/// Looking no further keeps the time linear.
const LONGEST_NAME: usize = 100;
const LONGEST_LINK_PART: usize = 500;

#[derive(Clone, Copy)]
enum Markup<'t> {
    Strong(&'t str),
    Emphasis(&'t str),
    Literal(&'t str),
    /// A role's name, which is empty for the default role, and its text.
    Role(&'t str, &'t str),
    /// A name or a phrase in backticks, and the one or two underscores after it.
    Reference {
        written: &'t str,
        is_anonymous: bool,
    },
    Target(&'t str),
    Footnote(&'t str),
    Substitution {
        name: &'t str,
        underscores: &'t str,
    },
    /// `[text](url)`, which people write by habit.
    MarkdownLink(&'t str, &'t str),
}

impl Parser {
    pub(super) fn inline(&mut self, text: &str) {
        self.inline_on(text, &[]);
    }

    /// `lines` are the source of each line of `text`.
    pub(super) fn inline_on(&mut self, text: &str, lines: &[Line]) {
        self.write_inline(text, lines, false);
    }

    /// Strictly, markup does not nest. Code and links in bold text are read all the same.
    fn write_inline(&mut self, text: &str, lines: &[Line], is_nested: bool) {
        let mut scanner = Scanner { text, is_nested, unclosed: Vec::new() };
        let (mut at, mut line) = (0, 0);
        while let Some(c) = text[at..].chars().next() {
            if let Some(line) = lines.get(line) {
                self.out.span = line.span();
            }
            let mut end = at + c.len_utf8();
            if let Some((markup, markup_end)) = scanner.markup_at(at) {
                let before = text[..at].trim_end();
                self.markup(markup, is_nested, before.is_empty() || before.ends_with('|'));
                end = markup_end;
            } else if c == '\n' {
                self.out.push(Event::SoftBreak);
            } else if let ('\\', Some(escaped)) = (c, text[end..].chars().next()) {
                end += escaped.len_utf8();
                self.out.text(text[at + 1..end].trim());
            } else {
                end = end.max(at + name_length(&text[at..]));
                self.out.text(&text[at..end]);
            }
            line += text[at..end].bytes().filter(|&byte| byte == b'\n').count();
            at = end;
        }
    }

    fn markup(&mut self, markup: Markup, is_nested: bool, opens_text: bool) {
        match markup {
            Markup::Strong(text) => self.nested(Tag::Strong, text),
            Markup::Emphasis(text) => self.nested(Tag::Emphasis, text),
            Markup::Literal(code) => self.out.code(code),
            Markup::Role(name, text) => roles::write(name, text, &mut self.out),
            Markup::Reference { written, is_anonymous } => self.reference(written, is_anonymous),
            Markup::Target(name) => {
                self.found.define_label(name);
                self.out.text(&unescaped(name));
            }
            Markup::Footnote(label) => {
                let label = explicit::footnote_label(label, &mut self.numbered_references);
                self.out.push(Event::FootnoteReference(label.into()));
            }
            // conf.py defines such labels, and is never run.
            Markup::Substitution { name, underscores: "" }
                if opens_text && is_label(name) && self.known.substitution(name).is_none() =>
            {
                self.out.text(&format!("[{name}]"));
            }
            Markup::Substitution { name, underscores } => {
                self.substitute(name, underscores, is_nested);
            }
            Markup::MarkdownLink(text, url) => self.nested(events::link(url), text),
        }
    }

    fn nested(&mut self, tag: Tag<'static>, text: &str) {
        self.out.open(tag);
        self.write_inline(text, &[], true);
        self.out.close();
    }

    fn reference(&mut self, written: &str, is_anonymous: bool) {
        let phrase = written.strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
        let (title, embedded) = roles::title_and_target(phrase.unwrap_or(written));
        let destination = match (title, embedded) {
            (None, name) if !phrase.is_some_and(|phrase| phrase.starts_with('<')) => {
                self.known.destination(if is_anonymous { "_" } else { name })
            }
            (_, target) => {
                if let Some(title) = title.filter(|title| !is_anonymous && *title != "_") {
                    self.found.define_target(title, target);
                }
                match definitions::alias(target) {
                    Some(name) => self.known.destination(name),
                    None => Some(definitions::url(target)),
                }
            }
        };
        let text = unescaped(title.unwrap_or(embedded));
        match destination {
            Some(destination) => self.out.element(events::link(&destination), &text),
            None if phrase.is_some() => {
                self.out.text(&text);
                self.undefined_links.push((self.out.span.start, text));
            }
            // More likely a name in a program, such as `class_`.
            None => self.out.text(&[written, if is_anonymous { "__" } else { "_" }].concat()),
        }
    }

    fn substitute(&mut self, name: &str, underscores: &str, is_nested: bool) {
        // A substitution that held another could hold itself.
        let can_expand = |found: &Substitution| {
            !is_nested || !matches!(found, Substitution::Markup(text) if text.contains('|'))
        };
        let Some(substitution) = self.known.substitution(name).filter(can_expand) else {
            return self.out.text(&format!("|{}|{underscores}", unescaped(name)));
        };
        let destination = match underscores {
            "" => None,
            "_" => self.known.destination(name),
            _ => self.known.destination("_"),
        };
        destination.iter().for_each(|destination| self.out.open(events::link(destination)));
        match substitution {
            Substitution::Markup(text) if text.contains('|') => self.write_inline(&text, &[], true),
            Substitution::Markup(text) => self.inline(&text),
            Substitution::Html(html) => self.out.push(Event::InlineHtml(html.into())),
            Substitution::Image(image) => self.image(&image),
        }
        destination.iter().for_each(|_| self.out.close());
    }
}

/// `Fix` or `Major Feature`, but not `version`.
fn is_label(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.chars().all(|c| c.is_alphabetic() || c == ' ')
}

struct Scanner<'t> {
    text: &'t str,
    is_nested: bool,
    /// The end marks that the rest of the text lacks, so that none is looked for twice.
    unclosed: Vec<&'static str>,
}

impl<'t> Scanner<'t> {
    /// The markup that starts at `at`, and where it ends.
    fn markup_at(&mut self, at: usize) -> Option<(Markup<'t>, usize)> {
        let (text, rest) = (self.text, &self.text[at..]);
        let may_start = text[..at].chars().next_back().is_none_or(|c| is_edge(c, "-:/'\"<([{"));
        match rest.as_bytes() {
            [b'`', b'`', ..] => {
                self.enclosed(at, "``").map(|(code, end)| (Markup::Literal(code), end))
            }
            [b':', ..] => {
                let name =
                    role_name(rest).filter(|name| rest[name.len() + 2..].starts_with('`'))?;
                // ":note:``code``" has no role.
                let start =
                    Some(at + name.len() + 2).filter(|&at| !text[at..].starts_with("``"))?;
                self.enclosed(start, "`").map(|(inside, end)| (Markup::Role(name, inside), end))
            }
            [b'`', ..] => {
                let (inside, end) = self.enclosed(at, "`")?;
                Some(match (underscores(&text[end..]).len(), role_name(&text[end..])) {
                    (0, Some(name)) => (Markup::Role(name, inside), end + name.len() + 2),
                    (0, None) => (Markup::Role("", inside), end),
                    (count, _) => {
                        let written = &text[at..end];
                        (Markup::Reference { written, is_anonymous: count == 2 }, end + count)
                    }
                })
            }
            _ if !may_start => None,
            [b'*', ..] if self.is_nested => None,
            [b'*', b'*', ..] => self.enclosed(at, "**").map(|(s, end)| (Markup::Strong(s), end)),
            [b'*', ..] => self.enclosed(at, "*").map(|(s, end)| (Markup::Emphasis(s), end)),
            [b'_', b'`', ..] => self.enclosed(at + 1, "`").map(|(s, end)| (Markup::Target(s), end)),
            [b'|', ..] => {
                let name =
                    up_to(&rest[1..], '|', LONGEST_NAME).filter(|name| *name == name.trim())?;
                let underscores = underscores(&rest[name.len() + 2..]);
                let end = at + name.len() + 2 + underscores.len();
                may_end(&text[end..]).then_some((Markup::Substitution { name, underscores }, end))
            }
            [b'[', ..] => self.bracketed(rest).map(|(markup, length)| (markup, at + length)),
            _ => {
                let written = &rest[..name_length(rest)];
                let count = underscores(&rest[written.len()..]).len();
                let reference = Markup::Reference { written, is_anonymous: count == 2 };
                (count > 0 && !written.is_empty())
                    .then_some((reference, at + written.len() + count))
            }
        }
    }

    /// A footnote reference or a Markdown link, and its length.
    fn bracketed(&self, text: &'t str) -> Option<(Markup<'t>, usize)> {
        let label = up_to(&text[1..], ']', LONGEST_LINK_PART)?;
        let rest = &text[label.len() + 2..];
        if underscores(rest) == "_" {
            let name = label.trim_start_matches(['#', '*']);
            return (name_length(name) == name.len())
                .then_some((Markup::Footnote(label), label.len() + 3));
        }
        let url = up_to(rest.strip_prefix('(')?, ')', LONGEST_LINK_PART)?;
        let is_link = url.starts_with("http") && !url.contains(char::is_whitespace);
        (is_link && !self.is_nested && !label.contains('['))
            .then_some((Markup::MarkdownLink(label, url), label.len() + url.len() + 4))
    }

    /// What stands between `mark` at `at` and its twin, and where that ends.
    fn enclosed(&mut self, at: usize, mark: &'static str) -> Option<(&'t str, usize)> {
        let (text, start) = (self.text, at + mark.len());
        let first = text[start..].chars().next().filter(|c| !c.is_whitespace())?;
        let is_quoted = matches!(
            (text[..at].chars().next_back(), first),
            (Some('('), ')') | (Some('['), ']') | (Some('"'), '"') | (Some('\''), '\'')
        );
        if (is_quoted && mark != "``") || self.unclosed.contains(&mark) {
            return None;
        }
        // Code often has a plural's "s" after it, which strictly asks for an escaped space.
        let is_end = |&end: &usize| {
            let Some(after) = text[end..].strip_prefix(mark) else { return false };
            !text[..end].ends_with(char::is_whitespace)
                && (mark == "``" || !text[..end].ends_with('\\') || text[..end].ends_with("\\\\"))
                && if mark.starts_with('`') { !after.starts_with('`') } else { may_end(after) }
        };
        let from = start + first.len_utf8();
        let signs = memchr::memchr_iter(mark.as_bytes()[0], &text.as_bytes()[from..]);
        let end = signs.map(|at| from + at).find(is_end);
        self.unclosed.extend(end.is_none().then_some(mark));
        end.map(|end| (&text[start..end], end + mark.len()))
    }
}

fn is_edge(c: char, signs: &str) -> bool {
    c.is_whitespace() || signs.contains(c) || !(c.is_ascii() || c.is_alphanumeric())
}

fn may_end(after: &str) -> bool {
    after.chars().next().is_none_or(|c| is_edge(c, "-.,:;!?\\/'\")]}>"))
}

/// The one or two underscores that make a reference of what stands before `text`.
fn underscores(text: &str) -> &str {
    let length = text.bytes().take(2).take_while(|&byte| byte == b'_').count();
    if may_end(&text[length..]) { &text[..length] } else { "" }
}

/// The length of the first name: letters and digits, with single signs between them.
fn name_length(text: &str) -> usize {
    let mut length = 0;
    for (at, c) in text.char_indices() {
        match c {
            _ if c.is_alphanumeric() => length = at + c.len_utf8(),
            '-' | '_' | '.' | '+' if at == length && at > 0 => {}
            _ => break,
        }
    }
    length
}

/// The name in `:name:` or `:domain:name:`.
fn role_name(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(':').filter(|rest| rest.starts_with(char::is_alphabetic))?;
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.+:".contains(byte);
    rest[..rest.bytes().take(LONGEST_NAME).take_while(is_part).count()].strip_suffix(':')
}

/// What stands before the first `end`, if that is near and something does.
fn up_to(text: &str, end: char, most: usize) -> Option<&str> {
    let near = &text[..text.floor_char_boundary(most)];
    near.split_once(end).map(|(before, _)| before).filter(|before| !before.is_empty())
}
