//! What starts with two dots: targets, footnotes, substitutions, comments and directives.

use pulldown_cmark::{Event, Tag};

use super::{
    Parser,
    definitions::{self, Substitution},
    directives::Directive,
    syntax,
};
use crate::format::lines::{self, Line, after_marker};

impl Parser {
    pub(super) fn explicit(&mut self, lines: &mut [Line], margin: usize) -> usize {
        // Two dots alone end what is above them, and leave what is below.
        if lines[0].text == ".." && lines.get(1).is_none_or(Line::is_blank) {
            return 1;
        }
        let length = 1 + lines::indented(&lines[1..], margin);
        let lines = &mut lines[..length];
        let (span, is_anonymous) = (lines::span(lines), lines[0].text.starts_with("__"));
        lines[0] = lines[0].after(2);
        let text = lines[0].text;
        if let Some(directive) = syntax::directive(text.trim_start_matches('_'))
            && text.starts_with('_')
            && directive.ends_with("changelog")
        {
            // A release that was shelved, by making a target of its directive.
            lines[0] = lines[0].after(text.len() - text.trim_start_matches('_').len());
            Directive::parse(lines, span)
                .into_iter()
                .for_each(|shelved| self.release(shelved, true));
        } else if is_anonymous || text.starts_with('_') {
            // What is indented below a target and a blank line is no part of it.
            let length = lines.iter().take_while(|line| !line.is_blank()).count().max(1);
            let written = lines::joined(&lines[..length]);
            match if is_anonymous { Some(("_", &*written)) } else { target(&written[1..]) } {
                Some((name, "")) => {
                    self.found.define_label(name);
                    self.labels.push((definitions::normal(name), span));
                }
                Some((name, destination)) => self.define_target(name, destination),
                None => {}
            }
            return length;
        } else if let Some(label) = enclosed(text, '[', ']').filter(|label| !label.contains(' ')) {
            let shown = footnote_label(label, &mut self.numbered_footnotes);
            self.out.open_block(Tag::FootnoteDefinition(shown.into()), span);
            self.blocks(after_marker(lines, label.len() + 2));
            self.out.close();
        } else if let Some(name) = enclosed(text, '|', '|') {
            lines[0] = lines[0].after(name.len() + 2);
            if let Some(directive) = Directive::parse(lines, span) {
                self.found.define_substitution(name, substitution(&directive));
            }
        } else if let Some(directive) = Directive::parse(lines, span) {
            self.directive(directive);
        }
        length
    }

    /// Labels directly above a target are other names for it.
    fn define_target(&mut self, name: &str, destination: &str) {
        for (label, _) in self.labels.drain(..) {
            self.found.define_target(&label, destination);
        }
        self.found.define_target(name, destination);
    }

    /// Makes anchors of the labels that no heading took.
    pub(super) fn place_labels(&mut self) {
        for (label, span) in std::mem::take(&mut self.labels) {
            let mut html = String::from("<span id=\"");
            crate::markdown::escape(&mut html, &label);
            self.out.span = span;
            self.out.push(Event::Html((html + "\"></span>").into()));
        }
    }
}

/// The name and destination in `name: https://…` or `` `a: name`: https://… ``.
fn target(text: &str) -> Option<(&str, &str)> {
    let (name, destination) = match text.strip_prefix('`') {
        Some(quoted) => quoted.split_once("`:").or_else(|| quoted.split_once("` :"))?,
        None => text.split_once(": ").or_else(|| Some((text.strip_suffix(':')?, "")))?,
    };
    Some((name, destination.trim()))
}

fn enclosed(text: &str, open: char, close: char) -> Option<&str> {
    let (inside, rest) = text.strip_prefix(open)?.split_once(close)?;
    (!inside.is_empty() && (rest.is_empty() || rest.starts_with(' '))).then_some(inside)
}

/// `#` and `*` ask for the next number, and `#name` is shown by its name.
pub fn footnote_label(written: &str, numbered: &mut usize) -> String {
    if !matches!(written, "#" | "*") {
        return written.trim_start_matches('#').to_owned();
    }
    *numbered += 1;
    numbered.to_string()
}

fn substitution(directive: &Directive) -> Substitution {
    let text = lines::joined(directive.lines);
    match &*directive.name {
        "image" => Substitution::Image(directive.image()),
        "unicode" => {
            let codes = text.split(" .. ").next().unwrap_or_default().split(' ');
            Substitution::Markup(codes.map(character).collect())
        }
        "raw" if syntax::starts_with_word(&text, "html") => Substitution::Html(text[4..].into()),
        _ => Substitution::Markup(text),
    }
}

/// `U+2014`, `0xA9` or `169`. Any other word stands for itself.
fn character(code: &str) -> String {
    let hex =
        ["U+", "u+", "0x", "\\x", "\\u", "&#x", "x"].iter().find_map(|p| code.strip_prefix(p));
    let number = match hex {
        Some(digits) => u32::from_str_radix(digits.trim_end_matches(';'), 16).ok(),
        None => code.parse().ok(),
    };
    number.and_then(char::from_u32).map_or_else(|| code.to_owned(), String::from)
}
