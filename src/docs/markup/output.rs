//! The lowered lines, and the blocks that are open around the next one.

use super::Hint;
use crate::{
    docs::fence::{Fence, indent_of},
    markdown::github_anchor,
};

/// Blocks inside more than this many others stay as they are written.
const MOST_OPEN: usize = 40;

/// What ends a block.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// A line that is indented less than the list item's text.
    Item,
    /// A line that is indented less than the block's body.
    Dedent,
    Fence(Fence),
    Tag(String),
}

pub struct Open {
    pub end: End,
    /// The column at which its content starts in the source, and in the output.
    source_margin: usize,
    margin: usize,
    closer: String,
}

#[derive(Default)]
pub struct Output {
    pub lines: Vec<(usize, String)>,
    pub open: Vec<Open>,
    /// The line of the source that is being read.
    pub number: usize,
    /// Where the last paragraph starts among the lines, if nothing but blank lines follows it.
    pub paragraph: Option<usize>,
    /// The margin and bullets that the next line starts with.
    bullets: String,
}

impl Output {
    pub fn source_margin(&self) -> usize {
        self.open.last().map_or(0, |open| open.source_margin)
    }

    /// How far a line has to be indented to end no block.
    pub fn least_indent(&self) -> usize {
        let by_indent = self.open.iter().rfind(|open| matches!(open.end, End::Item | End::Dedent));
        by_indent.map_or(0, |open| open.source_margin)
    }

    fn margin(&self) -> usize {
        self.open.last().map_or(0, |open| open.margin)
    }

    pub fn has_room(&self) -> bool {
        self.open.len() < MOST_OPEN
    }

    pub fn is_in_paragraph(&self) -> bool {
        self.paragraph.is_some() && self.lines.last().is_some_and(|(_, line)| !line.is_empty())
    }

    pub fn blank(&mut self) {
        if self.bullets.is_empty() {
            self.lines.push((self.number, String::new()));
        }
    }

    /// A line that is no part of a paragraph.
    pub fn line(&mut self, text: &str) {
        let bullets = std::mem::take(&mut self.bullets);
        let width = if text.is_empty() { 0 } else { self.margin() };
        self.lines.push((self.number, format!("{bullets:width$}{text}")));
        self.paragraph = None;
    }

    pub fn words(&mut self, text: &str) {
        let start = self.paragraph.filter(|_| self.is_in_paragraph()).unwrap_or(self.lines.len());
        self.line(text);
        self.paragraph = Some(start);
    }

    /// Markdown or HTML that stands alone between blank lines.
    pub fn block(&mut self, text: &str) {
        if !text.is_empty() {
            self.blank();
            self.line(text);
            self.blank();
        }
    }

    /// Opens a list item whose text starts at `source_margin`.
    pub fn item(&mut self, bullet: &str, source_margin: usize) {
        let margin = self.margin();
        self.bullets = format!("{:margin$}{bullet} ", self.bullets);
        let margin = self.bullets.len();
        self.open.push(Open { end: End::Item, source_margin, margin, closer: String::new() });
        self.paragraph = None;
    }

    pub fn start(&mut self, html: &str, closer: &str, end: End, source_margin: usize) {
        self.block(html);
        self.open.push(Open { end, source_margin, margin: self.margin(), closer: closer.into() });
        self.paragraph = None;
    }

    /// Closes all but the outermost `kept` blocks.
    pub fn close_to(&mut self, kept: usize) {
        while self.open.len() > kept {
            if !self.bullets.is_empty() {
                self.line("");
            }
            let closer = self.open.pop().map(|open| open.closer).unwrap_or_default();
            self.block(&closer);
            self.paragraph = None;
        }
    }

    /// The outermost block that a line with this indent has left.
    pub fn left_by(&self, indent: usize) -> Option<usize> {
        let is_left = |open: &Open| {
            matches!(open.end, End::Item | End::Dedent) && indent < open.source_margin
        };
        self.open.iter().position(is_left)
    }

    /// Makes the terms of a definition list of the last paragraph's lines.
    pub fn make_terms(&mut self, have_anchors: bool) {
        let terms = self.paragraph.take().map(|start| self.lines.split_off(start));
        for (_, term) in terms.into_iter().flatten().filter(|(_, term)| !term.is_empty()) {
            let (start, words) = term.split_at(term.floor_char_boundary(self.margin()));
            if !start.trim().is_empty() {
                self.bullets = start.to_owned();
            }
            let anchor = have_anchors.then(|| Hint::Term.write(&github_anchor(words.trim())));
            let words = words.to_owned() + &anchor.unwrap_or_default();
            ["<dl>", "<dt>", &words, "</dt></dl>"].iter().for_each(|part| self.block(part));
        }
    }

    /// The rule below a table's head. Where the two differ in cells, the shorter one is filled up.
    pub fn table_rule(&mut self, rule: &str) {
        let cells = |row: &str| {
            let row = row.trim().replace("\\|", "");
            let row = row.strip_prefix('|').unwrap_or(&row);
            row.split_terminator('|').count()
        };
        let mut rule = rule.to_owned();
        if let Some((_, head)) = self.lines.last_mut().filter(|(_, head)| head.contains('|')) {
            let (above, below) = (cells(head), cells(&rule));
            let (shorter, cell) = if above < below { (head, " |") } else { (&mut rule, "-|") };
            if above != below {
                let row = shorter.trim_end();
                let row = row.strip_suffix('|').unwrap_or(row);
                *shorter = format!("{row}|{}", cell.repeat(above.abs_diff(below)));
            }
        }
        self.words(&rule);
    }
}

/// A line without its first `columns` of indent.
pub fn dedented(line: &str, columns: usize) -> String {
    let blanks = line.len() - line.trim_start_matches([' ', '\t']).len();
    let cut = (0..blanks.min(columns)).take_while(|&at| indent_of(&line[..at]) < columns).count();
    " ".repeat(indent_of(&line[..cut]).saturating_sub(columns)) + &line[cut..]
}
