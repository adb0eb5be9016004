//! The markup within a line: tags, roles, attribute lists, expressions and MkDocs' shorthands.

use super::{
    Context, Hint, escaped, link, macros,
    piece::{Piece, code},
    tags::{self, Meaning, Tag},
};
use crate::{
    config::Tool,
    docs::{
        fence::{attribute, unquoted},
        sphinx::titled,
    },
    path::title_of,
};

/// No role, attribute list or shorthand is longer.
const MOST_BYTES: usize = 300;
pub const FORMULAS: [[&str; 2]; 3] = [["$$", "$$"], [r"\\(", r"\\)"], [r"\\[", r"\\]"]];

/// The line that starts `text`, and its length. A tag or comment can carry it over several lines.
pub fn line(
    text: &str,
    open_tag: Option<&str>,
    number: usize,
    page: &mut Context,
) -> (Vec<Piece>, usize) {
    let mut line = Line {
        rest: text,
        words: String::new(),
        pieces: Vec::new(),
        brackets: Vec::new(),
        strong: None,
        open_tag,
        inline_tags: 0,
        number,
        page,
    };
    while let Some(first) = line.rest.chars().next() {
        if let Some(length) = line.page.closers.remove(&line.rest.len())
            && line.rest.get(..length).is_some_and(|closer| closer.ends_with('}'))
        {
            line.rest = &line.rest[length..];
            continue;
        }
        if first == '\n' {
            line.rest = &line.rest[1..];
            break;
        }
        let length = line.markup(first).unwrap_or_else(|| {
            let plain = line.rest[first.len_utf8()..].find(|c| "\n\\`<{[]:+=$*^".contains(c));
            let length = plain.map_or(line.rest.len(), |at| at + first.len_utf8());
            line.words.push_str(&line.rest[..length]);
            length
        });
        line.rest = &line.rest[length..];
    }
    line.flush();
    (line.pieces, text.len() - line.rest.len())
}

/// The title of a block, lowered.
pub fn title(text: &str, number: usize, page: &mut Context) -> String {
    let words = line(text, None, number, page).0.into_iter().map(|piece| match piece {
        Piece::Words(words) | Piece::Alone(words) => words,
        _ => String::new(),
    });
    words.collect::<String>().trim().to_owned()
}

struct Line<'a, 'b> {
    rest: &'a str,
    words: String,
    pieces: Vec<Piece>,
    /// Where in `words` each open `[` stands.
    brackets: Vec<usize>,
    /// And an open `**`.
    strong: Option<usize>,
    /// The innermost element that is open as a block, and how many are open within the words.
    open_tag: Option<&'a str>,
    inline_tags: usize,
    number: usize,
    page: &'a mut Context<'b>,
}

impl<'a> Line<'a, '_> {
    fn flush(&mut self) {
        let words = std::mem::take(&mut self.words);
        self.brackets.clear();
        self.strong = None;
        if !words.trim().is_empty() {
            self.pieces.push(Piece::Words(words.trim_start().to_owned()));
        }
    }

    /// Writes `text` in the place of the next `length` bytes.
    fn put(&mut self, text: &str, length: usize) -> Option<usize> {
        self.words.push_str(text);
        Some(length)
    }

    /// The start of the rest of the line.
    fn near(&self) -> &'a str {
        let near = &self.rest[..self.rest.floor_char_boundary(MOST_BYTES)];
        near.split('\n').next().unwrap_or(near)
    }

    /// What stands between two marks here, and the length of it all.
    fn between(&self, start: &str, end: &str) -> Option<(&'a str, usize)> {
        self.rest.strip_prefix(start)?;
        let (inner, _) = self.near().strip_prefix(start)?.split_once(end)?;
        Some((inner, start.len() + inner.len() + end.len()))
    }

    /// Reads the markup that starts here, if any, and returns its length.
    fn markup(&mut self, first: char) -> Option<usize> {
        let is_mkdocs = self.page.is(Tool::MkDocs);
        match first {
            '\\' if self.page.is_mdx
                && self.rest.starts_with("\\{#")
                && self.words.starts_with('#') =>
            {
                Some(1)
            }
            '\\' => self.formula().or_else(|| {
                self.rest.get(..2).filter(|pair| *pair != "\\\n").and_then(|it| self.put(it, 2))
            }),
            '$' => self.formula(),
            '`' => self.code(),
            '<' => self.tag(),
            '{' => self.role().or_else(|| self.attributes()).or_else(|| self.expression()),
            '[' => {
                self.brackets.push(self.words.len());
                self.put("[", 1)
            }
            ']' => self.link_end(),
            ':' if is_mkdocs => self.icon(),
            '*' if is_mkdocs => self.strong(),
            '+' | '=' | '^' if is_mkdocs && !self.words.ends_with(char::is_alphanumeric) => {
                self.keys_or_mark()
            }
            _ => None,
        }
    }

    fn code(&mut self) -> Option<usize> {
        let (ticks, length) = self.code_span(self.rest);
        let mut span = self.rest[..length].replace('\n', " ");
        if self.page.is(Tool::MdBook) {
            span = span.replace("\\{{#", "{{#");
        } else if self.page.is(Tool::MkDocs) {
            // `#!python` at its start names the language.
            let named = span[ticks..].strip_prefix("#!").and_then(|rest| rest.split_once(' '));
            if let Some((_, rest)) = named.filter(|(name, _)| !name.contains('/')) {
                span = [&span[..ticks], rest].concat();
            }
            // For Python-Markdown, a bar in code ends no cell.
            if self.page.is_in_table {
                span = span.replace("\\|", "|").replace('|', "\\|");
            }
        }
        self.put(&span, length)
    }

    /// How many backticks start `text`, and the length of the code that they open, or else theirs.
    fn code_span(&mut self, text: &str) -> (usize, usize) {
        let ticks = text.bytes().take_while(|&byte| byte == b'`').count();
        let end = self.page.search(|| {
            let mut at = ticks;
            while let Some(next) = text[at..].find(['`', '\n']) {
                at += next;
                let run = text[at..].bytes().take_while(|&byte| byte == b'`').count();
                let next_line = text[at + 1..].trim_start_matches([' ', '\t']);
                let ends_paragraph = || {
                    ["\n", "- ", "* ", "|", "#", "```"]
                        .iter()
                        .any(|start| next_line.starts_with(start))
                        || next_line.trim_start_matches(char::is_numeric).starts_with(". ")
                };
                match run {
                    0 if ends_paragraph() => return (None, at),
                    _ if run == ticks => return (Some(at + run), 0),
                    _ => at += run.max(1),
                }
            }
            (None, text.len())
        });
        (ticks, end.unwrap_or(ticks))
    }

    fn tag(&mut self) -> Option<usize> {
        if self.rest.starts_with("<!--") {
            return Some(self.page.find(self.rest, "-->")? + 3);
        }
        let tag = self.page.search(|| Tag::at(self.rest))?;
        if tag.name == "code" {
            self.page.is_in_code_element = !tag.is_end;
        }
        let ends_block = tag.is_end && self.open_tag == Some(tag.name) && self.inline_tags == 0;
        let may_split = self.words.trim().is_empty() || !self.pieces.is_empty() || ends_block;
        let (meaning, length) = tags::meaning(&tag, self.rest, self.number, self.page)?;
        match meaning {
            Meaning::Block(piece, _) if may_split => {
                self.flush();
                self.pieces.push(piece);
            }
            Meaning::Block(_, inline) | Meaning::Inline(inline) => {
                if self.open_tag == Some(tag.name) {
                    self.inline_tags = if tag.is_end {
                        self.inline_tags.saturating_sub(1)
                    } else {
                        self.inline_tags + 1
                    };
                }
                self.words.push_str(&inline);
            }
        }
        Some(length)
    }

    /// MyST's ``{doc}`Title <page>` ``.
    fn role(&mut self) -> Option<usize> {
        let (name, start) = self.between("{", "}")?;
        let is_name = name.chars().all(|c| c.is_ascii_lowercase() || ":-_".contains(c));
        let (ticks, length) = self.code_span(Some(&self.rest[start..]).filter(|_| is_name)?);
        let content =
            self.rest[start..].get(ticks..length.checked_sub(ticks)?).filter(|_| ticks > 0)?;
        let content = content.split_whitespace().collect::<Vec<_>>().join(" ");
        let (title, target) = titled(&content);
        let words = escaped(title.unwrap_or(target));
        let own_words = title.map(escaped).unwrap_or_default();
        let markdown = match name.trim_start_matches("std:") {
            "doc" => link(&own_words, &format!("doc:{target}")),
            "ref" | "numref" => link(&own_words, &format!("ref:{}", target.to_lowercase())),
            "download" => link(&words, target),
            "pep" => {
                link(&format!("PEP {words}"), &format!("https://peps.python.org/pep-{target:0>4}/"))
            }
            "issue" | "pr" => format!("#{target}"),
            "user" => format!("@{target}"),
            element @ ("kbd" | "sub" | "sup") => format!("<{element}>{words}</{element}>"),
            "term" | "abbr" | "guilabel" | "menuselection" | "dfn" => words,
            _ => match target.strip_prefix('~').filter(|_| title.is_none()) {
                Some(path) => code(path.rsplit('.').next().unwrap_or(path)),
                None => code(title.unwrap_or(target).trim_start_matches(['.', '!'])),
            },
        };
        self.put(&markdown, start + length)
    }

    /// `{ #id .class width="20" }`, after a link, image or code, or at the end of a line.
    fn attributes(&mut self) -> Option<usize> {
        let (list, length) = self.between("{", "}")?;
        let is_attached = self.words.ends_with([')', ']', '`', '*', '>'])
            || (self.page.is(Tool::MkDocs) && self.words.ends_with([':', '_']));
        let after = self.near()[length..].trim_start();
        let is_last = after.trim_end_matches(['#', ' ']).is_empty() || after.starts_with('|');
        let comment = list.strip_prefix("/*").and_then(|list| list.strip_suffix("*/"));
        let has_colon = list.starts_with(": ");
        let list =
            comment.filter(|_| self.words.starts_with('#')).unwrap_or(list.trim_start_matches(':'));
        let unquoted: String = list.split(['"', '\'']).step_by(2).collect();
        let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "-_:.".contains(c));
        let is_attribute = |word: &str| match word.strip_prefix(['#', '.']) {
            Some(name) => is_name(name) && name.starts_with(|c| c != '.'),
            None => word
                .split_once('=')
                .map_or(word.starts_with("data-"), |(name, _)| !name.is_empty() && is_name(name)),
        };
        let words = || unquoted.split_whitespace();
        // At the end of a sentence, `{a=1}` is more likely the sentence's.
        let is_sure = is_attached
            || (is_last && (self.page.is(Tool::MkDocs) || list.trim().starts_with(['#', '.'])));
        if !is_sure
            || self.words.ends_with(['{', '$'])
            || !(has_colon || words().any(is_attribute))
            || !words().all(|word| is_attribute(word) || is_name(word))
        {
            return None;
        }
        let id = words().find_map(|word| word.strip_prefix('#')).or_else(|| attribute(list, "id"));
        let width = attribute(list, "width").map(|width| Hint::Width.write(width));
        let hints = width.into_iter().chain(id.map(|id| Hint::Id.write(id)));
        // At the start of a line, a comment would make HTML of the words after it.
        match (self.words.trim().is_empty(), id) {
            (true, Some(id)) => self.put(&tags::anchor(id), length),
            _ => self.put(&hints.collect::<String>(), length),
        }
    }

    /// What a template engine or JavaScript would fill in.
    fn expression(&mut self) -> Option<usize> {
        let (markdown, length) = match self.page.is_mdx {
            true => macros::expression(self.rest, self.number, self.page)?,
            false if self.words.ends_with(['$', '{']) => return None,
            false => macros::template(self.rest, self.number, self.page)?,
        };
        self.put(&markdown, length)
    }

    /// A formula is shown as its source, in which no sign is Markdown's.
    fn formula(&mut self) -> Option<usize> {
        self.page.tool?;
        let (formula, length) =
            FORMULAS.iter().find_map(|[start, end]| self.between(start, end))?;
        self.put(&code(formula.trim()), length)
    }

    /// Passes over a link's destination, and mends MkDocs' `[words][name]` where no line defines it.
    fn link_end(&mut self) -> Option<usize> {
        let start = self.brackets.pop();
        let is_definition = start == Some(0) && !self.words.starts_with("[^");
        let marks = match self.rest.get(..2) {
            Some("](") => Some(("](", ')')),
            Some("]:") if is_definition => Some(("]:", '\n')),
            _ => None,
        };
        // A file's last line may lack its end.
        if let Some((opener, end)) = marks
            && let text = format!("{}\n", &self.near()[2..])
            && let Some((to, length)) = macros::destination(&text, end, self.number, self.page)
        {
            return self.put(&[opener, &to].concat(), 2 + length);
        }
        if let Some((destination, length)) = self.between("](", ")") {
            // Python-Markdown allows spaces in a path.
            let is_spaced =
                destination.trim().contains(' ') && !destination.contains(['"', '\'', '<', '(']);
            return match is_spaced && self.page.is(Tool::MkDocs) {
                true => self.put(&format!("](<{}>)", destination.trim()), length),
                false => self.put(&self.rest[..length], length),
            };
        }
        let (label, length) = self.between("][", "]").filter(|_| self.page.is(Tool::MkDocs))?;
        let (before, words) = self.words.split_at(start.unwrap_or(0));
        let label = if label.is_empty() { words.get(1..)? } else { label };
        let is_index =
            before.ends_with(char::is_alphanumeric) || label.starts_with(char::is_numeric);
        if is_index || self.page.defined.contains(&label.to_lowercase()) {
            return None;
        }
        let end = link("", &format!("ref:{}", label.trim_matches('`').to_lowercase()));
        self.put(&end[1..], length)
    }

    /// `:material-check:`, of which only ticks, crosses and arrows say something.
    fn icon(&mut self) -> Option<usize> {
        let (name, length) = self.between(":", ":")?;
        let (set, name) = name.split_once('-').filter(|_| !name.contains(' '))?;
        ["material", "octicons", "fontawesome", "simple", "lucide"].contains(&set).then_some(())?;
        let has = |word: &str| name.split('-').any(|part| part == word);
        let sign = match () {
            () if has("check") => "✓",
            () if has("close") || has("x") || has("xmark") => "✗",
            () if has("arrow") && has("right") => "→",
            () => "",
        };
        let attributes = self.near()[length..].strip_prefix('{').and_then(|rest| rest.find('}'));
        let length = length + attributes.map_or(0, |at| at + 2);
        // A space after `**` would keep it from opening.
        let is_first = sign.is_empty() && self.strong.is_some_and(|at| at + 2 == self.words.len());
        self.put(sign, length + usize::from(is_first && self.rest[length..].starts_with(' ')))
    }

    /// Python-Markdown ends `**Note:**Words` and `**Note **`, which CommonMark does not.
    fn strong(&mut self) -> Option<usize> {
        let after = self.rest.trim_start_matches('*');
        let stars = &self.rest[..self.rest.len() - after.len()];
        let last = self.words.chars().next_back().unwrap_or(' ');
        match self.strong.take().filter(|_| stars == "**") {
            Some(start)
                if last == ' '
                    || (last.is_ascii_punctuation()
                        && after.starts_with(char::is_alphanumeric)) =>
            {
                self.words.replace_range(start..start + 2, "<b>");
                self.brackets.retain(|&at| at < start);
                return self.put("</b>", 2);
            }
            None if stars == "**" && last == ' ' && !after.starts_with([' ', '\n']) => {
                self.strong = Some(self.words.len());
            }
            _ => {}
        }
        self.put(stars, stars.len())
    }

    /// `++ctrl+c++`, `==marked==` and `^^inserted^^`.
    fn keys_or_mark(&mut self) -> Option<usize> {
        let is_tight = |(inner, _): &(&str, usize)| {
            inner.trim() == *inner && !inner.is_empty() && !inner.starts_with(['+', '=', '^'])
        };
        if let Some((marked, length)) = self.between("==", "==").filter(is_tight) {
            return self.put(&format!("<mark>{marked}</mark>"), length);
        }
        if let Some((inserted, length)) = self.between("^^", "^^").filter(is_tight) {
            return self.put(&format!("<ins>{inserted}</ins>"), length);
        }
        let (keys, length) = self.between("++", "++").filter(is_tight)?;
        let key = |key| format!("<kbd>{}</kbd>", escaped(&title_of(unquoted(key))));
        self.put(&keys.split('+').map(key).collect::<Vec<_>>().join("+"), length)
    }
}
