//! The changelogs of Sphinx's `releases` extension: one list, in which some items are releases.
//!
//! ```text
//! - :release:`1.1.0 <2025-03-04>`
//! - :release:`1.0.1 <2025-03-04>`
//! - :feature:`13` Add a spout.
//! - :bug:`12 (1.0+)` The lid stays shut.
//! ```
//!
//! A feature belongs to the next release that starts a series, and a fix to the next of each
//! series that it was made for.

use std::ops::Range;

use indexmap::IndexMap;
use pulldown_cmark::Tag;

use super::{Parser, blocks::Around, roles, syntax};
use crate::{
    format::lines::{self, Line, after_marker},
    version::Version,
};

/// How many of the newest series may get one fix, which keeps the output linear.
const MOST_SERIES: usize = 8;

/// An item, and the role that it starts with.
struct Entry<'l, 'a> {
    lines: &'l [Line<'a>],
    role: &'a str,
    text: &'a str,
    /// The length of its bullet and role.
    marker: usize,
}

impl<'l, 'a> Entry<'l, 'a> {
    fn new(lines: &'l [Line<'a>]) -> Self {
        let bullet = syntax::bullet(lines[0].text).map_or(0, |bullet| bullet.length);
        let with_role = || {
            let (role, rest) = lines[0].after(bullet).text.strip_prefix(':')?.split_once(":`")?;
            let (text, rest) = rest.split_once('`')?;
            ["release", "bug", "feature", "support"].contains(&role).then_some(())?;
            Some(Self { lines, role, text, marker: lines[0].text.len() - rest.len() })
        };
        with_role().unwrap_or(Self { lines, role: "", text: "", marker: bullet })
    }

    fn version(&self) -> Option<Version> {
        Version::parse(self.text.split(' ').next()?).filter(|_| self.role == "release")
    }

    fn says(&self, word: &str) -> bool {
        self.text.split(' ').any(|said| said == word)
    }

    /// Whether it goes into patch releases.
    fn is_fix(&self) -> bool {
        self.says("backported") || (matches!(self.role, "bug" | "") && !self.says("major"))
    }

    /// Whether a range such as `(1.1+)` or `(>=1.1,<2.0)` has `series`. `None` without a range.
    fn range_has(&self, series: &Version) -> Option<bool> {
        let (_, range) = self.text.strip_suffix(')')?.split_once('(')?;
        Some(range.split(',').map(str::trim).all(|bound| {
            let limit = Version::parse(bound.trim_matches(['<', '>', '=', '+']));
            limit.is_none_or(|limit| match series.cmp_precedence(&limit) {
                _ if series.same_series(&limit) => bound.contains(['=', '+']),
                order if order.is_lt() => bound.starts_with('<'),
                _ => bound.starts_with('>') || bound.ends_with('+'),
            })
        }))
    }
}

/// Whether a list, of which `items` are the lines, is such a changelog.
pub fn is_one(lines: &[Line], items: &[Range<usize>]) -> bool {
    items.iter().any(|item| Entry::new(&lines[item.clone()]).version().is_some())
}

impl Parser {
    pub(super) fn release_lines(&mut self, lines: &[Line], items: &[Range<usize>]) {
        let entries: Vec<Entry> = items.iter().map(|at| Entry::new(&lines[at.clone()])).collect();
        for (release, mut notes) in releases(&entries).into_iter().rev() {
            notes.sort_unstable();
            let title = match release.map(|at| roles::title_and_target(entries[at].text)) {
                Some((Some(version), date)) => format!("{version} ({date})"),
                Some((None, version)) => version.to_owned(),
                None => "Unreleased".to_owned(),
            };
            let Some(first) = release.or(notes.first().copied()) else { continue };
            self.heading(self.section_level + 1, &title, entries[first].lines[0].span());
            if let Some(at) = release {
                self.blocks(after_marker(&mut entries[at].lines.to_vec(), entries[at].marker));
            }
            notes.into_iter().for_each(|at| self.entry(&entries[at]));
        }
    }

    /// A note, as "[bug] Its text. (#12)".
    fn entry(&mut self, entry: &Entry) {
        let number = entry.text.split(' ').next().filter(|n| n.parse().is_ok_and(|n: u32| n > 0));
        let before =
            if entry.role.is_empty() { String::new() } else { format!("[{}] ", entry.role) };
        let after = number.map(|number| format!(" (#{number})")).unwrap_or_default();
        let (mut lines, span) = (entry.lines.to_vec(), lines::span(entry.lines));
        self.out.open_block(Tag::List(None), span.clone());
        self.out.open(Tag::Item);
        let around = Around { before: &before, after: &after };
        self.blocks_with(around, after_marker(&mut lines, entry.marker), span);
        self.out.close();
        self.out.close();
    }
}

/// Each release and its notes, as places in `entries`, oldest first. The last is yet to come.
fn releases(entries: &[Entry]) -> Vec<(Option<usize>, Vec<usize>)> {
    let mut releases = Vec::new();
    // Each series' first version, and the fixes that wait for its next.
    let mut series: IndexMap<String, (Version, Vec<usize>)> = IndexMap::new();
    // What has come since the last series began, and which fixes a patch release has told of.
    let mut waiting: Vec<usize> = Vec::new();
    let mut is_told = vec![false; entries.len()];
    for (at, entry) in entries.iter().enumerate().rev() {
        let Some(version) = entry.version() else {
            waiting.push(at);
            let major = series.last().map(|(_, (newest, _))| newest.numbers()[0]);
            for (first, fixes) in series.values_mut().rev().take(MOST_SERIES) {
                let is_for = entry.range_has(first).unwrap_or(Some(first.numbers()[0]) == major);
                fixes.extend((is_for && entry.is_fix()).then_some(at));
            }
            continue;
        };
        let notes = match series.get_mut(version.series()) {
            Some((_, fixes)) => std::mem::take(fixes),
            None => {
                series.insert(version.series().to_owned(), (version, Vec::new()));
                waiting.retain(|&at| !is_told[at] || entries[at].says("backported"));
                std::mem::take(&mut waiting)
            }
        };
        notes.iter().for_each(|&note| is_told[note] = true);
        releases.push((Some(at), notes));
    }
    waiting.retain(|&at| !is_told[at]);
    releases.push((None, waiting));
    releases
}
