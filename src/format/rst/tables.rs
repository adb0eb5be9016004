//! Tables: drawn as a grid, set in columns, or given as a list or as comma-separated values.

use std::ops::Range;

use pulldown_cmark::{Alignment, Tag};

use super::{Parser, syntax};
use crate::format::lines::{self, Line, after_marker};

/// The lines of each cell.
type Row<'a> = Vec<Vec<Line<'a>>>;

impl Parser {
    /// One with cells that span rows stays a drawing, in a code block.
    pub(super) fn grid_table(&mut self, lines: &[Line]) -> usize {
        let length = lines.iter().take_while(|line| line.text.starts_with(['+', '|'])).count();
        let lines = &lines[..length];
        let width = lines[0].text.len();
        let is_border = |line: &Line| syntax::is_grid_border(line.text);
        let is_regular = |line: &Line| {
            let is_row = line.text.starts_with('|') && line.text.ends_with('|');
            line.text.chars().count() == width
                && (is_border(line) || (is_row && !line.text.contains("+--")))
        };
        if !lines.iter().all(is_regular) || lines.iter().all(is_border) {
            self.code("", lines);
            return length;
        }
        let has_corner = |at: usize| {
            lines.iter().any(|line| line.text.as_bytes()[at] == b'+' && line.text.starts_with('+'))
        };
        let corners: Vec<bool> = (0..width).map(has_corner).collect();
        let rows = lines.split(is_border).filter(|row| !row.is_empty());
        let rows = rows.map(|row| grid_row(row, &corners)).collect();
        let has_head = lines[1..].iter().any(|line| line.text.starts_with("+="));
        self.table(rows, has_head, lines::span(lines));
        length
    }

    pub(super) fn simple_table(&mut self, lines: &[Line]) -> usize {
        let mut borders = (1..lines.len()).filter(|&at| syntax::is_simple_border(lines[at].text));
        let second = borders.next();
        let has_head = second.is_some_and(|at| lines.get(at + 1).is_some_and(|l| !l.is_blank()));
        let last = if has_head { borders.next().or(second) } else { second };
        let Some(last) = last else {
            self.code("", &lines[..1]);
            return 1;
        };
        let columns: Vec<usize> = words(lines[0]).map(|word| word.indent).collect();
        let mut rows: Vec<Row> = Vec::new();
        for line in &lines[1..last] {
            if line.is_blank() {
                let cell = rows.last_mut().and_then(|row| row.last_mut());
                cell.into_iter().for_each(|cell| cell.push(*line));
            } else if !line.text.bytes().all(|byte| b"=- ".contains(&byte)) {
                // A line with nothing in the first column goes on with the row above.
                if rows.is_empty() || columns.get(1).is_none_or(|second| line.indent < *second) {
                    rows.push(Row::new());
                }
                let last = rows.len() - 1;
                add_to_columns(&mut rows[last], *line, &columns);
            }
        }
        self.table(rows, has_head && Some(last) != second, lines::span(&lines[..=last]));
        last + 1
    }

    /// `.. list-table::`, a list of rows that are lists of cells.
    pub(super) fn list_table(&mut self, lines: &mut [Line], has_head: bool) {
        let rows = items(lines).and_then(|rows| rows.iter().map(|row| items(row)).collect());
        match rows {
            Some(rows) => self.table(rows, has_head, lines::span(lines)),
            None => self.blocks(lines),
        }
    }

    /// `.. csv-table::`. One with a cell of several lines stays as it is written.
    pub(super) fn csv_table(&mut self, head: Option<Line>, lines: &[Line], has_head: bool) {
        if lines.iter().any(|line| line.text.matches('"').count() % 2 == 1) {
            self.code("", head.as_slice());
            return self.code("", lines);
        }
        let rows = head.iter().chain(lines).filter(|line| !line.is_blank());
        let rows = rows.map(|line| csv_row(*line)).collect();
        self.table(rows, has_head || head.is_some(), lines::span(lines));
    }

    fn table(&mut self, mut rows: Vec<Row>, has_head: bool, span: Range<usize>) {
        let Some(columns) = rows.iter().map(Vec::len).max() else { return };
        if !has_head {
            rows.insert(0, Row::new());
        }
        self.out.open_block(Tag::Table(vec![Alignment::None; columns]), span.clone());
        for (at, row) in rows.iter_mut().enumerate() {
            self.out.open_block(if at == 0 { Tag::TableHead } else { Tag::TableRow }, span.clone());
            for cell in row {
                self.out.open_block(Tag::TableCell, span.clone());
                self.blocks(cell);
                self.out.close();
            }
            self.out.close();
        }
        self.out.close();
    }
}

fn part(line: Line, bytes: Range<usize>) -> Line {
    let text = line.text[bytes.clone()].trim_end();
    Line { text, indent: 0, start: line.start + bytes.start }.after(0)
}

/// The cells between the bars that run through all the lines, below a corner.
fn grid_row<'a>(lines: &[Line<'a>], corners: &[bool]) -> Row<'a> {
    let mut is_wall = corners.to_vec();
    for line in lines {
        line.text.chars().zip(&mut is_wall).for_each(|(c, is_wall)| *is_wall &= c == '|');
    }
    let mut row = vec![Vec::new(); is_wall.iter().filter(|is| **is).count().saturating_sub(1)];
    for line in lines {
        let walls = line.text.char_indices().zip(&is_wall).filter(|(_, is_wall)| **is_wall);
        let walls: Vec<usize> = walls.map(|((at, _), _)| at).collect();
        for (cell, walls) in row.iter_mut().zip(walls.windows(2)) {
            cell.push(part(*line, walls[0] + 1..walls[1]));
        }
    }
    row
}

/// Each word of a line, with its column.
fn words(line: Line) -> impl Iterator<Item = Line> {
    let length = |line: &Line| line.text.find(char::is_whitespace).unwrap_or(line.text.len());
    std::iter::successors(Some(line), move |rest| Some(rest.after(length(rest))))
        .take_while(|rest| !rest.is_blank())
        .map(move |rest| Line { text: &rest.text[..length(&rest)], ..rest })
}

/// Each word goes to the column that it starts in.
fn add_to_columns<'a>(row: &mut Row<'a>, line: Line<'a>, columns: &[usize]) {
    let column = |word: &Line| columns.partition_point(|&at| at <= word.indent).saturating_sub(1);
    let words: Vec<Line> = words(line).collect();
    for cell in words.chunk_by(|a, b| column(a) == column(b)) {
        let (at, span) = (column(&cell[0]), lines::span(cell));
        row.resize(row.len().max(at + 1), Vec::new());
        let text = &line.text[span.start - line.start..span.end - line.start];
        row[at].push(Line { text, ..cell[0] });
    }
}

/// The lines of each item, if `lines` are one bulleted list.
fn items<'a>(lines: &[Line<'a>]) -> Option<Vec<Vec<Line<'a>>>> {
    let margin = lines::margin(lines);
    let items = lines[lines::trimmed(lines)].chunk_by(|_, l| l.is_blank() || l.indent > margin);
    let items = items.map(|item| {
        let bullet = syntax::bullet(item[0].text)?;
        Some(after_marker(&mut item.to_vec(), bullet.length).to_vec())
    });
    items.collect()
}

fn csv_row(line: Line) -> Row {
    let (mut start, mut is_quoted) = (0, false);
    let cells = line.text.split(move |c| {
        is_quoted ^= c == '"';
        c == ',' && !is_quoted
    });
    let cells = cells.map(|written| {
        let cell = part(line, start..start + written.len());
        start += written.len() + 1;
        let is_quoted =
            cell.text.len() > 1 && cell.text.starts_with('"') && cell.text.ends_with('"');
        vec![if is_quoted { part(cell, 1..cell.text.len() - 1) } else { cell }]
    });
    cells.collect()
}
