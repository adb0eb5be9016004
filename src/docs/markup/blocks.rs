//! Follows a page line by line: which blocks each line is in, and which it opens or closes.

use super::{
    Context, Hint, TO_GENERATED, escaped,
    inline::{self, FORMULAS},
    link,
    openers::{self, Block},
    output::{End, Output, dedented},
    piece::{self, Piece},
};
use crate::{
    config::Tool,
    docs::fence::{self, Fence, attribute, indent_of},
    format::looks_like_prose,
    path::title_of,
};

/// Quotes inside more than this many others stay as they are written.
const MOST_QUOTES: usize = 4;

const ALERTS: &[&str] = &["note", "tip", "important", "warning", "caution"];

/// The lowered lines, each with its line in the source. `quotes` is how many enclose the text.
pub fn lower(
    text: &str,
    first_line: usize,
    quotes: usize,
    page: &mut Context,
) -> Vec<(usize, String)> {
    let mut reader =
        Reader { rest: text, next_number: first_line, quotes, page, out: Output::default() };
    while !reader.rest.is_empty() {
        reader.line();
    }
    reader.out.close_to(0);
    reader.out.lines
}

struct Reader<'a, 'b> {
    rest: &'a str,
    /// The line on which `rest` starts.
    next_number: usize,
    quotes: usize,
    page: &'a mut Context<'b>,
    out: Output,
}

impl<'a> Reader<'a, '_> {
    fn peek(&self) -> Option<&'a str> {
        self.rest.lines().next()
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes.min(self.rest.len()));
        (self.out.number, self.rest) = (self.next_number, rest);
        self.next_number += taken.matches('\n').count();
        taken
    }

    fn take_line(&mut self) -> &'a str {
        self.advance(self.peek().map_or(0, str::len) + 1).trim_end_matches('\n')
    }

    fn line(&mut self) {
        let line = self.peek().unwrap_or_default();
        let (mut column, mut text) = (indent_of(line), line.trim_start_matches([' ', '\t']));
        self.advance(line.len() - text.len());
        let is_table_rule = text.contains('|') && text.chars().all(|c| "|-: \t".contains(c));
        let starts_table = is_table_rule && !self.page.is_in_table && text.contains("--");
        self.page.is_in_table = is_table_rule || (self.page.is_in_table && !text.is_empty());
        if text.is_empty() {
            self.page.is_in_code_element = false;
            self.take_line();
            return self.out.blank();
        }
        if let Some(left) = self.out.left_by(column) {
            let is_lazy = self.out.is_in_paragraph()
                && self.out.open[left..].iter().all(|open| open.end == End::Item)
                && continues_paragraph(text);
            if !is_lazy {
                self.out.close_to(left);
            }
        }
        let in_item = self.out.open.last().is_some_and(|open| open.end == End::Item);
        // For Python-Markdown an item's content is four columns in, and a fence may stand anywhere.
        let is_pythons = self.page.is(Tool::MkDocs)
            && ((in_item && column < self.out.source_margin().next_multiple_of(4) + 4)
                || Fence::of(text).is_some_and(|(fence, _)| fence.is_for_code()));
        let indents_freely = self.page.is_mdx
            || is_pythons
            || self.out.open.last().is_some_and(|open| matches!(open.end, End::Tag(_)));
        let extra = column.saturating_sub(self.out.source_margin());
        if (extra >= 4 && !indents_freely && !self.out.is_in_paragraph()) || !self.out.has_room() {
            let line = self.take_line();
            // CodeHilite's way to name the language.
            let is_first = self.out.lines.last().is_none_or(|(_, line)| line.is_empty());
            let is_language = is_first && line.starts_with(":::") && !line.contains(' ');
            if !(is_language && self.page.is(Tool::MkDocs)) {
                self.out.line(&format!("{}{line}", " ".repeat(extra)));
            }
            return;
        }
        if extra >= 4 && !indents_freely && bullet(text).is_some() {
            let line = self.take_line();
            return self.out.words(&format!("    {line}"));
        }
        while let Some((sign, width)) = bullet(text).filter(|_| self.out.has_room()) {
            column += width;
            self.out.item(sign, column);
            text = &text[self.advance(width.min(text.len())).len()..];
        }
        if text.is_empty() {
            self.take_line();
            self.out.line("");
        } else if starts_table && self.page.tool.is_some() && self.out.is_in_paragraph() {
            self.take_line();
            self.out.table_rule(text);
        } else if self.block(text, column).is_none() {
            self.words(column);
        }
    }

    /// Reads a line that is more than words, or else gives `None` and reads nothing.
    fn block(&mut self, text: &'a str, column: usize) -> Option<()> {
        if let Some((fence, info)) = Fence::of(text) {
            return self.fence(fence, info, column);
        }
        if let Some(block) = openers::indented(text) {
            self.take_line();
            let body = self.rest.lines().find(|line| !line.trim().is_empty()).map_or(0, indent_of);
            let margin = if body > column { body.min(column + 4) } else { column + 4 };
            self.start(block, End::Dedent, margin);
        } else if let Some((level, name)) = text
            .split_once(" ::: ")
            .filter(|(level, _)| self.page.is(Tool::MkDocs) && level.chars().all(|c| c == '#'))
        {
            self.api_reference(&format!("{level} "), name.trim(), column);
        } else if text.starts_with('>') && self.quotes < MOST_QUOTES {
            self.quote(column);
        } else if let Some((kind, words)) = openers::alert(text).filter(|_| self.quotes > 0) {
            // GitHub's own kinds start their quote, and have their line to themselves.
            self.advance(text.len() - words.len());
            match self.out.lines.is_empty() && ALERTS.contains(&&*kind) {
                true => self.out.line(&format!("[!{kind}]")),
                false => self.out.words(&format!("**{}**", title_of(&kind))),
            }
            self.words(column);
        } else if let Some(end) = verbatim_end(text) {
            let length = self.page.find(self.rest, end)?;
            // CommonMark would take the words after a comment for HTML.
            let after = self.rest[length + end.len()..].lines().next().unwrap_or_default();
            (end != "-->" || after.trim().is_empty()).then_some(())?;
            for at in 0..=self.rest[..length].matches('\n').count() {
                let line = self.take_line();
                self.out.line(&dedented(line, if at == 0 { 0 } else { column }));
            }
        } else if let Some(marks) =
            FORMULAS.iter().chain([&[r"\[", r"\]"]]).find(|[start, _]| *start == text.trim_end())
            && self.page.tool.is_some()
        {
            self.formula(*marks, column)?;
        } else if self.page.is(Tool::MkDocs) && self.out.is_in_paragraph() && is_definition(text) {
            // For Python-Markdown, a link's definition may follow a paragraph at once.
            self.out.blank();
            return None;
        } else if let Some(meaning) =
            text.strip_prefix(':').filter(|rest| rest.starts_with([' ', '\t']))
        {
            let follows_another =
                self.out.lines.iter().rev().take(3).any(|(_, l)| l.trim() == "</dd></dl>");
            if self.out.paragraph.is_none() && !follows_another {
                return None;
            }
            self.out.make_terms(self.page.is(Tool::MdBook));
            let width = self.advance(text.len() - meaning.trim_start().len()).len();
            self.out.start("<dl><dd>", "</dd></dl>", End::Dedent, column + width.min(4));
            self.words(column + width);
        } else if self.page.is_mdx && !self.out.is_in_paragraph() && is_statement(text) {
            self.statement();
        } else {
            return self.of_one_line(text.trim_end(), column);
        }
        Some(())
    }

    fn of_one_line(&mut self, text: &str, column: usize) -> Option<()> {
        let between = |start: &str, end: &str| text.strip_prefix(start)?.strip_suffix(end);
        let is_mdbook = self.page.is(Tool::MdBook);
        if let Some(label) = between("(", ")=").filter(|label| !label.contains(['(', ')'])) {
            self.out.block(&Hint::Label.write(label));
        } else if let Some(tab) = between("{{#tab ", "}}").filter(|_| is_mdbook) {
            let title = escaped(attribute(tab, "name").unwrap_or_default());
            self.start(Block::Tab { title }, End::Tag("#tab".into()), column);
        } else if is_mdbook && text.starts_with("{{#endtab") {
            self.end_tag("#tab");
        } else if let Some((short, long)) = between("*[", "").and_then(|rest| rest.split_once("]:"))
        {
            self.out.block(&Hint::Abbreviation.write(&format!("{short}={}", long.trim())));
        } else if !(matches!(text, "[TOC]" | "[toc]" | "<AUTOGENERATED_TABLE_OF_CONTENTS>")
            || (is_mdbook && ["{{#tabs", "{{#title "].iter().any(|start| text.starts_with(start)))
            || (self.page.is(Tool::Sphinx) && text.starts_with('%')))
        {
            return None;
        }
        self.take_line();
        Some(())
    }

    fn start(&mut self, mut block: Block, end: End, margin: usize) {
        if let Block::Admonition { title, .. } | Block::Tab { title } = &mut block {
            *title = inline::title(title, self.out.number, self.page);
        }
        block.start(end, margin, &mut self.out);
        if let Block::Tab { title } = &block {
            self.out.block(&Hint::Tab.write(title));
        }
    }

    fn fence(&mut self, fence: Fence, info: &'a str, column: usize) -> Option<()> {
        let is_closed = |end: &End| matches!(end, End::Fence(open) if open.sign == fence.sign && open.length <= fence.length);
        if let Some(closed) = self.out.open.iter().rposition(|open| is_closed(&open.end))
            && info.is_empty()
        {
            self.take_line();
            self.out.close_to(closed);
        } else if let Some((name, argument)) = fence::directive(info)
            && (self.page.is(Tool::Sphinx)
                || !fence.is_for_code()
                || name == "toctree"
                || openers::is_block_name(name))
        {
            self.directive(fence, name, argument, column);
        } else if fence.is_for_code() {
            self.take_line();
            match info.split_once([' ', ',']).unwrap_or((info, "")) {
                ("mdx-code-block", _) => self.out.start("", "", End::Fence(fence), column),
                ("admonish", rest) => {
                    self.start(openers::admonish(rest), End::Fence(fence), column)
                }
                _ => self.code(fence, info, column),
            }
        } else if fence.sign == ':'
            && self.page.is(Tool::MkDocs)
            && !info.is_empty()
            && !openers::is_block_name(info.split(' ').next()?)
        {
            self.api_reference("", info, column);
        } else if info.is_empty() && self.page.is_mdx {
            self.take_line();
        } else {
            // `/// Words` may be a comment of Rust's, in a sentence.
            let name = info.split([' ', '|']).next()?;
            let is_meant = fence.sign == ':' || info.contains('|') || name == info;
            openers::fenced(info, &[]).filter(|_| is_meant)?;
            self.take_line();
            let mut options = Vec::new();
            while let Some(line) =
                self.peek().filter(|l| fence.sign == '/' && indent_of(l) >= column + 4)
                && let Some((name, value)) = line.split_once(':')
            {
                options.push((name.trim(), value.trim()));
                self.take_line();
            }
            // Some write it all on one line.
            let (info, is_whole) =
                info.strip_suffix(":::").map_or((info, false), |info| (info, true));
            self.start(openers::fenced(info, &options)?, End::Fence(fence), column);
            self.out.close_to(self.out.open.len() - usize::from(is_whole));
        }
        Some(())
    }

    /// Copies code up to its closing fence, or to the end of the block that it stands in.
    fn code(&mut self, fence: Fence, info: &str, column: usize) {
        let written = match fence.is_for_code() {
            true => fence.sign.to_string().repeat(fence.length),
            false => "~".repeat(fence.length + 4),
        };
        self.out.line(&format!("{written}{info}"));
        // The reader of Markdown closes it there, and warns.
        if column == 0
            && fence.is_for_code()
            && let Some(lines) = self.lines_if_unclosed(fence)
        {
            for _ in 0..lines {
                let line = self.take_line();
                self.out.line(line);
            }
            return;
        }
        let least = self.out.least_indent();
        while self.peek().is_some_and(|line| line.trim().is_empty() || indent_of(line) >= least) {
            let line = self.take_line();
            if fence.is_closed_by(line) && indent_of(line) < column + 4 {
                return self.out.line(&written);
            }
            self.out.line(&dedented(line, column));
        }
        // Markdown knows where an item ends, but not where a tab or an admonition does.
        if self.out.open.iter().any(|open| open.end == End::Dedent) {
            self.out.line(&written);
        }
    }

    /// How many lines of code there are before prose resumes, if their closing fence was forgotten.
    fn lines_if_unclosed(&mut self, fence: Fence) -> Option<usize> {
        let rest = self.rest;
        self.page.search(|| {
            let mut prose = None;
            for (at, line) in rest.lines().enumerate() {
                match Fence::of(line).filter(|_| indent_of(line) < 4) {
                    Some(_) if fence.is_closed_by(line) => return (None, 0),
                    Some((other, _)) if other == fence && prose.is_some() => return (prose, 0),
                    _ => prose = prose.or(looks_like_prose(line).then_some(at)),
                }
            }
            (prose, rest.len())
        })
    }

    /// The lines between the marks of a formula, as a block of code.
    fn formula(&mut self, [start, end]: [&str; 2], column: usize) -> Option<()> {
        let length = self.page.find(&self.rest[start.len()..], end)?;
        let written = self.advance(start.len() + length + end.len());
        let lines = written[start.len()..][..length].trim_end().lines().skip(1);
        self.out.line("~~~~math");
        lines.for_each(|line| self.out.line(&dedented(line, column)));
        self.out.line("~~~~");
        Some(())
    }

    fn directive(&mut self, fence: Fence, name: &str, argument: &str, column: usize) {
        self.take_line();
        if matches!(name, "toctree" | "eval-rst") {
            let body = self.rest.lines().take_while(|line| !fence.is_closed_by(line));
            for autodoc in body.filter(|line| line.trim_start().starts_with(".. auto")) {
                self.page.note("API reference", autodoc.trim(), self.out.number);
            }
            return self.code(fence, &format!("{{{name}}}"), column);
        }
        let (options, lines) =
            fence::options(self.rest.lines().take_while(|l| !fence.is_closed_by(l)));
        let option =
            |name: &str| options.iter().find(|(key, _)| *key == name).map(|(_, value)| *value);
        let number = self.out.number;
        for _ in 0..lines {
            self.take_line();
        }
        self.out.block(&option("name").map(|name| Hint::Label.write(name)).unwrap_or_default());
        let block = match name {
            "code-block" | "code" | "sourcecode" | "code-cell" | "math" | "mermaid" => {
                let title =
                    option("caption").map(|title| format!(" title=\"{}\"", title.replace('`', "")));
                let language = if name.contains("code") { argument } else { name };
                return self.code(
                    fence,
                    &format!("{language}{}", title.unwrap_or_default()),
                    column,
                );
            }
            "contents" | "index" | "meta" | "raw" => Block::Plain { first: String::new() },
            _ => openers::directive(name, argument, &options).unwrap_or_else(|| {
                self.page.note("directive", format!("{{{name}}}"), number);
                Block::Plain { first: piece::code(argument) }
            }),
        };
        self.start(block, End::Fence(fence), column);
    }

    /// mkdocstrings' `::: package.Class`, perhaps as a heading, with its options indented below.
    fn api_reference(&mut self, heading: &str, name: &str, column: usize) {
        self.take_line();
        self.page.note("API reference", format!("::: {name}"), self.out.number);
        self.out.block(&Hint::Label.write(name));
        let words = link(&piece::code(name), &[TO_GENERATED, name].concat());
        self.out.block(&match heading {
            "" => format!("<span class=\"doc-gap\">{words}</span>"),
            _ => [heading, &words].concat(),
        });
        let is_option = |line: &str| indent_of(line) > column;
        while self.rest.lines().take(2).find(|line| !line.trim().is_empty()).is_some_and(is_option)
        {
            self.take_line();
        }
    }

    fn quote(&mut self, column: usize) {
        let (first_line, mut inner) = (self.next_number, String::new());
        while let Some(line) = self.peek().filter(|line| {
            inner.is_empty() || indent_of(line) >= column.min(self.out.least_indent())
        }) && let Some(quoted) = line.trim_start().strip_prefix('>')
        {
            inner.extend([quoted.strip_prefix(' ').unwrap_or(quoted), "\n"]);
            self.take_line();
        }
        for (number, line) in lower(&inner, first_line, self.quotes + 1, self.page) {
            self.out.number = number;
            self.out.line(&format!("> {line}"));
        }
    }

    /// Passes over MDX's `import` or `export`, which ends at a blank line outside all brackets.
    fn statement(&mut self) {
        let mut depth = 0;
        while self
            .peek()
            .is_some_and(|line| !line.starts_with('#') && (depth > 0 || !line.trim().is_empty()))
        {
            let line = self.take_line();
            depth += line.matches(['{', '(', '[']).count() as isize;
            depth -= line.matches(['}', ')', ']']).count() as isize;
        }
    }

    fn words(&mut self, column: usize) {
        let open_tag = self.out.open.iter().rev().find_map(|open| match &open.end {
            End::Tag(name) => Some(name.as_str()),
            _ => None,
        });
        let (pieces, length) = inline::line(self.rest, open_tag, self.next_number, self.page);
        self.advance(length);
        for piece in pieces {
            match piece {
                Piece::Words(words) if is_atx_heading(&words) => self.out.line(&words),
                // Python-Markdown needs no space in `##Title`.
                Piece::Words(words)
                    if self.page.is(Tool::MkDocs) && column == 0 && is_tight_heading(&words) =>
                {
                    let title = words.trim_start_matches('#');
                    self.out.line(&format!("{} {title}", &words[..words.len() - title.len()]));
                }
                Piece::Words(words) if self.would_swallow_markdown(&words) => {
                    self.out.words(&format!("{}<!---->", words.trim_end()))
                }
                Piece::Words(words) => self.out.words(&words),
                Piece::End(name) => self.end_tag(&name),
                _ if !self.out.has_room() => {}
                Piece::Alone(markdown) => self.out.block(&markdown),
                Piece::Code(info, code) => {
                    let fence = Fence::around(code.lines());
                    self.out.line(&format!("{fence}{info}"));
                    code.lines().chain([&*fence]).for_each(|line| self.out.line(line));
                }
                Piece::Element(name, html) => {
                    // The end tags of `<li>`, `<td>` and `<p>` are often left out.
                    if matches!(&*name, "li" | "td" | "p")
                        && self
                            .out
                            .open
                            .last()
                            .is_some_and(|open| open.end == End::Tag(name.clone()))
                    {
                        self.end_tag(&name);
                    }
                    self.out.start(&html, &format!("</{name}>"), End::Tag(name), column);
                }
                Piece::Component(name, block) => block.start(End::Tag(name), column, &mut self.out),
            }
        }
    }

    /// For CommonMark alone, a tag on a line of its own makes HTML of the lines below it.
    fn would_swallow_markdown(&self, words: &str) -> bool {
        const MOST_LINES: usize = 20;
        let below = self.rest.lines().take(MOST_LINES).map(str::trim);
        (self.page.is_mdx || self.page.is(Tool::MkDocs))
            && !self.out.is_in_paragraph()
            && words.starts_with('<')
            && words.trim_end().ends_with('>')
            && below.take_while(|line| !line.is_empty()).any(|line| !line.starts_with('<'))
    }

    fn end_tag(&mut self, name: &str) {
        let is_ended = |end: &End| matches!(end, End::Tag(open) if open == name);
        if let Some(ended) = self.out.open.iter().rposition(|open| is_ended(&open.end)) {
            self.out.close_to(ended);
            self.out.blank();
        }
    }
}

/// The bullet or number that starts a list item, and how far in the item's text starts.
fn bullet(text: &str) -> Option<(&str, usize)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let signs = if digits == 0 { "-*+" } else { ".)" };
    let rest = text[digits..].strip_prefix(|sign| signs.contains(sign)).filter(|_| digits < 10)?;
    let is_rule = digits == 0
        && text.chars().all(|c| c == ' ' || text.starts_with(c))
        && text.matches(['-', '*']).count() >= 3;
    let blanks = rest.len() - rest.trim_start_matches([' ', '\t']).len();
    let width = digits + 1 + if (1..=4).contains(&blanks) { blanks } else { 1 };
    ((blanks > 0 || rest.is_empty()) && !is_rule).then_some((&text[..=digits], width))
}

/// Whether a line can be more of the paragraph above, though it is not indented.
fn continues_paragraph(text: &str) -> bool {
    let starts_block = ["#", ">", "<", "|", ":", "---", "***", "{{#", "{%", "$$"];
    !starts_block.iter().any(|start| text.starts_with(start))
        && bullet(text).is_none()
        && Fence::of(text).is_none()
        && openers::indented(text).is_none()
}

fn is_definition(text: &str) -> bool {
    let label = text.strip_prefix('[').and_then(|rest| rest.split_once("]:"));
    label.is_some_and(|(label, _)| !label.contains(']'))
}

fn is_atx_heading(text: &str) -> bool {
    text.starts_with('#') && text.trim_start_matches('#').starts_with(' ')
}

fn is_tight_heading(text: &str) -> bool {
    text.starts_with('#') && text.trim_start_matches('#').starts_with(char::is_alphabetic)
}

/// What ends the comment or preformatted text that a line starts.
fn verbatim_end(text: &str) -> Option<&'static str> {
    let is_pre = text.starts_with("<pre>") || text.starts_with("<pre ");
    if text.starts_with("<!--") { Some("-->") } else { is_pre.then_some("</pre>") }
}

pub fn is_statement(text: &str) -> bool {
    match text.split_once(' ') {
        Some(("import", rest)) => rest.contains(['"', '\'', '{']),
        Some(("export", rest)) => ["const ", "function ", "default ", "let ", "{", "async "]
            .iter()
            .any(|s| rest.starts_with(s)),
        _ => false,
    }
}
