//! Events written as Markdown, for the exports of a note that was saved in another format.

use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use crate::markdown::Spanned;

pub fn to_markdown(events: &[Spanned]) -> String {
    let mut writer = Writer::default();
    for (event, _) in events {
        match event {
            Event::Start(tag) => writer.start(tag),
            Event::End(end) => writer.end(*end),
            Event::Text(text) if writer.code.is_some() => writer.code_block(text),
            Event::Text(text) => writer.text(text),
            Event::Code(code) => writer.code_span(code),
            Event::Html(html) | Event::InlineHtml(html) => writer.lines(html),
            Event::FootnoteReference(label) => writer.write(&format!("[^{label}]")),
            Event::SoftBreak | Event::HardBreak if writer.in_cell => writer.write(" "),
            Event::SoftBreak => writer.part(1),
            Event::HardBreak => writer.lines("\\\n"),
            Event::Rule => {
                writer.part(2);
                writer.write("---");
                writer.part(2);
            }
            _ => {}
        }
    }
    writer.markdown.trim_end().to_owned()
}

#[derive(Default)]
struct Writer {
    markdown: String,
    /// What each line of the open items and quotes starts with.
    margins: Vec<String>,
    /// The line ends that are due before more is written.
    due: usize,
    /// Whether the line has only its margin and bullets so far.
    is_line_begun: bool,
    /// The next number of each open list.
    numbers: Vec<Option<u64>>,
    /// What ends each open link.
    link_ends: Vec<String>,
    /// The language of the open code block.
    code: Option<String>,
    columns: usize,
    in_cell: bool,
}

impl Writer {
    fn start(&mut self, tag: &Tag) {
        match tag {
            Tag::Paragraph | Tag::HtmlBlock | Tag::DefinitionListDefinition => self.part(2),
            Tag::Heading { level, .. } => {
                self.part(2);
                self.write(&format!("{} ", "#".repeat(*level as usize)));
            }
            Tag::BlockQuote(kind) => {
                self.part(2);
                self.indent("> ", "> ".into());
                if let Some(kind) = kind {
                    self.lines(&format!("[!{kind:?}]\n").to_uppercase());
                }
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => self.code = Some(info.replace('`', "")),
            Tag::CodeBlock(CodeBlockKind::Indented) => self.code = Some(String::new()),
            Tag::List(first) => {
                self.part(if first.is_some_and(|first| first != 1) { 2 } else { 1 });
                self.numbers.push(*first);
            }
            Tag::Item => {
                let number = self.numbers.last_mut().and_then(Option::as_mut);
                let bullet = number.map_or("- ".into(), |number| {
                    *number += 1;
                    format!("{}. ", *number - 1)
                });
                self.part(1);
                self.indent(&bullet, " ".repeat(bullet.len()));
            }
            Tag::FootnoteDefinition(label) => {
                self.part(2);
                self.indent(&format!("[^{label}]: "), "    ".into());
            }
            Tag::DefinitionListTitle => self.part(2),
            Tag::Table(columns) => {
                self.part(2);
                self.columns = columns.len();
            }
            Tag::TableHead | Tag::TableRow => self.part(1),
            Tag::TableCell => {
                self.write("| ");
                self.in_cell = true;
            }
            Tag::Emphasis => self.write("*"),
            Tag::Strong => self.write("**"),
            Tag::Link { dest_url, .. }
                if dest_url.starts_with("ref:") || dest_url.starts_with("doc:") =>
            {
                self.link_ends.push(String::new());
            }
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.write(if matches!(tag, Tag::Image { .. }) { "![" } else { "[" });
                let url = dest_url.replace(' ', "%20").replace('(', "%28").replace(')', "%29");
                self.link_ends.push(format!("]({url})"));
            }
            _ => {}
        }
    }

    fn end(&mut self, end: TagEnd) {
        match end {
            TagEnd::Emphasis => self.write("*"),
            TagEnd::Strong => self.write("**"),
            TagEnd::Link | TagEnd::Image => {
                let link_end = self.link_ends.pop().unwrap_or_default();
                self.write(&link_end);
            }
            TagEnd::Item | TagEnd::BlockQuote(_) | TagEnd::FootnoteDefinition => {
                self.margins.pop();
                self.is_line_begun = true;
                self.part(if end == TagEnd::Item { 1 } else { 2 });
            }
            TagEnd::List(_) => {
                self.numbers.pop();
                self.part(2);
            }
            TagEnd::TableCell => {
                self.in_cell = false;
                self.write(" ");
                self.columns = self.columns.max(1);
            }
            TagEnd::TableHead => {
                // A table without a head still needs an empty one.
                let cells = if self.due > 0 || !self.is_line_begun { self.columns } else { 0 };
                self.lines(&format!("{}|\n{}|", "| ".repeat(cells), "|---".repeat(self.columns)));
            }
            TagEnd::TableRow => self.write("|"),
            TagEnd::Subscript | TagEnd::Superscript | TagEnd::Strikethrough => {}
            _ => {
                self.code = None;
                self.part(2);
            }
        }
    }

    /// Asks for a new line, or with `2` for a blank one too.
    fn part(&mut self, line_ends: usize) {
        if self.in_cell {
            self.markdown.push(' ');
        } else if self.is_line_begun {
            self.due = self.due.max(line_ends);
        }
    }

    fn indent(&mut self, marker: &str, margin: String) {
        self.write(marker);
        self.margins.push(margin);
        self.is_line_begun = false;
    }

    fn write(&mut self, markdown: &str) {
        for left in (0..std::mem::take(&mut self.due)).rev() {
            let margin = self.margins.concat();
            self.markdown.extend(["\n", if left == 0 { &margin } else { margin.trim_end() }]);
        }
        self.markdown.push_str(markdown);
        self.is_line_begun = true;
    }

    fn lines(&mut self, markdown: &str) {
        for (at, line) in markdown.split('\n').enumerate() {
            match at {
                0 => {}
                _ if self.in_cell => self.markdown.push(' '),
                _ => self.due += 1,
            }
            if !line.is_empty() {
                self.write(line);
            }
        }
    }

    fn code_block(&mut self, code: &str) {
        if self.in_cell {
            return self.code_span(&code.trim_end().replace('\n', " "));
        }
        let fence = "`".repeat(3.max(longest_backticks(code) + 1));
        let language = self.code.take().unwrap_or_default();
        self.part(2);
        self.lines(&format!("{fence}{language}\n{code}{fence}"));
    }

    fn code_span(&mut self, code: &str) {
        let (ticks, gap) = match longest_backticks(code) {
            0 => ("`".to_owned(), ""),
            most => ("`".repeat(most + 1), " "),
        };
        let code = if self.in_cell { code.replace('|', "\\|") } else { code.to_owned() };
        self.write(&[&ticks, gap, &code, gap, &ticks].concat());
    }

    /// Writes words, with a backslash before each sign that could be taken for markup.
    fn text(&mut self, text: &str) {
        let starts_line = self.due > 0 || !self.is_line_begun;
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let mut escaped = String::with_capacity(text.len());
        for (at, c) in text.char_indices() {
            let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
            let is_markup = match c {
                '\\' | '*' | '`' | '<' | '~' => true,
                '_' => {
                    !(before.ends_with(char::is_alphanumeric)
                        && after.starts_with(char::is_alphanumeric))
                }
                ']' => !self.link_ends.is_empty() || after.starts_with(['(', ':']),
                '[' => !self.link_ends.is_empty() || after.starts_with(['^', '!', ' ', 'x', 'X']),
                '&' => after.starts_with(|c: char| c.is_ascii_alphabetic() || c == '#'),
                '!' => after.is_empty(),
                '|' => self.in_cell,
                '#' => starts_line && at == 0 && !after.starts_with(char::is_alphanumeric),
                '-' | '+' | '>' | '=' => starts_line && at == 0,
                '.' | ')' => {
                    starts_line
                        && at == digits
                        && at > 0
                        && !after.starts_with(char::is_alphanumeric)
                }
                _ => false,
            };
            escaped.extend(is_markup.then_some('\\').into_iter().chain([c]));
        }
        self.write(&escaped);
    }
}

fn longest_backticks(code: &str) -> usize {
    code.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::markdown;

    fn events(text: &str) -> Vec<Event<'_>> {
        markdown::parse(text).events.into_iter().map(|(event, _)| event).collect()
    }

    #[test]
    fn blocks_read_back_the_same() {
        let text = "## A\n\n- b\n\n  ````sh\n  ```\n\n  c\n  ````\n\n  3. d\n\n> [!NOTE]\n> e\\\n> `` ` ``";
        assert_eq!(events(&to_markdown(&markdown::parse(text).events)), events(text));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(1024))]

        #[test]
        fn text_stays_text(text in r"[!-/:-@\[-`{-~a1]([ -/:-@\[-`{-~a1]{0,6}[!-/:-@\[-`{-~a1])?") {
            let written = to_markdown(&[(Event::Text(text.as_str().into()), 0..0)]);
            let expected = [Event::Start(Tag::Paragraph), Event::Text(text.as_str().into()), Event::End(TagEnd::Paragraph)];
            prop_assert_eq!(events(&written), expected);
        }
    }
}
