//! The part of a file that an include asks for.

use crate::docs::fence::indent_of;

/// A line, and its number in its file.
pub type Line<'a> = (usize, &'a str);

/// An include's cuts are made one after another.
#[derive(Debug, PartialEq)]
pub enum Cut {
    /// First and last lines, counted from 1, or if negative from the end.
    Lines(Vec<(i64, i64)>),
    /// What stands between two marks with this name, as mdBook and MkDocs write them.
    Marked(String),
    From(String, Edge),
    To(String, Edge),
    /// A Python class or function, such as `Kettle.boil`.
    Definition(String),
    Dedent,
}

/// Where a cut at some text falls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    WithoutText,
    WithoutLine,
    WithLine,
}

impl Cut {
    /// Reads `1-3,7,9-` or, with another `dash`, `1:3`.
    pub fn lines(ranges: &str, dash: char) -> Option<Self> {
        let range = |range: &str| {
            let (first, last) = range.split_once(dash).unwrap_or((range, range));
            let number = |text: &str, open: i64| match text.trim() {
                "" => Some(open),
                text => text.parse().ok(),
            };
            Some((number(first, 1)?, number(last, -1)?))
        };
        ranges.split(',').map(range).collect::<Option<_>>().map(Self::Lines)
    }

    /// Fails with what the file lacks.
    pub fn make<'a>(&self, mut lines: Vec<Line<'a>>) -> Result<Vec<Line<'a>>, String> {
        let find = |lines: &[Line], text: &str| {
            let mut places = lines.iter().enumerate();
            let found = places.find_map(|(at, (_, line))| Some((at, line.find(text)?)));
            found.ok_or_else(|| format!("no `{text}`"))
        };
        match self {
            Self::Lines(ranges) => return select(&lines, ranges),
            Self::Marked(name) => {
                let is = |line: &Line, end| mark(line.1) == Some((name, end));
                let start = lines.iter().position(|line| is(line, false));
                lines.drain(..=start.ok_or_else(|| format!("no part named `{name}`"))?);
                lines.truncate(lines.iter().position(|line| is(line, true)).unwrap_or(usize::MAX));
            }
            Self::From(text, edge) => {
                let (at, column) = find(&lines, text)?;
                if *edge == Edge::WithoutText {
                    lines[at].1 = lines[at].1[column + text.len()..].trim_start();
                }
                lines.drain(..at + usize::from(*edge == Edge::WithoutLine));
            }
            Self::To(text, edge) => {
                let (at, column) = find(&lines, text)?;
                if *edge == Edge::WithoutText {
                    lines[at].1 = &lines[at].1[..column];
                }
                lines.truncate(at + usize::from(*edge != Edge::WithoutLine));
            }
            Self::Definition(names) => {
                for name in names.split('.') {
                    lines = definition(&lines, name).ok_or_else(|| format!("no `{names}`"))?;
                }
            }
            Self::Dedent => {
                let blanks = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
                let filled = lines.iter().filter(|(_, line)| !line.trim().is_empty());
                let common = filled.map(|(_, line)| blanks(line)).min().unwrap_or(0);
                lines.iter_mut().for_each(|(_, line)| *line = line.get(common..).unwrap_or(""));
            }
        }
        Ok(lines)
    }
}

fn select<'a>(lines: &[Line<'a>], ranges: &[(i64, i64)]) -> Result<Vec<Line<'a>>, String> {
    let count = lines.len() as i64;
    let number = |given: i64| if given < 0 { count + 1 + given } else { given };
    // A line is taken once, however many ranges name it.
    let mut ranges: Vec<_> = ranges.iter().map(|&(a, b)| (number(a), number(b))).collect();
    ranges.sort_unstable();
    let (mut selected, mut taken) = (Vec::new(), 0);
    for (first, last) in ranges {
        if first > count.max(1) {
            return Err(format!("no line {first}"));
        }
        let (start, end) = (first.saturating_sub(1).max(taken), last.clamp(taken, count));
        selected.extend(lines.get(start as usize..end as usize).unwrap_or_default());
        taken = end;
    }
    Ok(selected)
}

/// The name in a line that marks a part, and whether the part ends there.
pub fn mark(line: &str) -> Option<(&str, bool)> {
    let marks =
        [("ANCHOR:", false), ("ANCHOR_END:", true), ("8<-- [start:", false), ("8<-- [end:", true)];
    marks.into_iter().find_map(|(mark, is_end)| {
        let rest = line.split_once(mark)?.1.trim_start();
        let name = rest.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).next()?;
        Some((name, is_end))
    })
}

fn definition<'a>(lines: &[Line<'a>], name: &str) -> Option<Vec<Line<'a>>> {
    let defines = |(_, line): &Line| {
        let mut words = line.split([' ', '\t', '(', ':']).filter(|w| !matches!(*w, "" | "async"));
        matches!(words.next(), Some("def" | "class")) && words.next() == Some(name)
    };
    let at = lines.iter().position(defines)?;
    let is_inside = |(_, line): &&Line| {
        line.trim().is_empty()
            || indent_of(line) > indent_of(lines[at].1)
            || line.trim_start().starts_with(')')
    };
    let decorators = lines[..at].iter().rev().take_while(|(_, line)| line.trim().starts_with('@'));
    let body = lines[at + 1..].iter().take_while(is_inside);
    Some(lines[at - decorators.count()..=at + body.count()].to_vec())
}
