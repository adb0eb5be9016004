//! The navigation beside a page. It has a bounded size, so that a site's grows only with its pages.

use serde::Serialize;

use crate::{
    render::views::Link,
    site::{Elsewhere, Site},
};

/// A tree with no more entries is on every page whole.
const MOST_WHOLE: usize = 160;
/// Of a larger one, a page has about this many: the sections that it lies in, and their neighbours.
const MOST_SHOWN: usize = 100;

/// The rows are flat, and say where the lists within them start and end.
#[derive(Default, Serialize)]
pub struct Row<'a> {
    title: &'a str,
    url: Option<String>,
    current: bool,
    /// Whether there are entries below it.
    section: bool,
    /// Whether those follow it, and whether they start unfolded.
    opens: bool,
    open: bool,
    /// How many sections end after it.
    closes: usize,
    /// For a row that stands for entries that are left out, their number. It leads to the nearest.
    more: usize,
}

pub fn rows(site: &Site, current: usize) -> Vec<Row<'_>> {
    let pages = &site.pages;
    let path: Vec<usize> = ancestry(site, current).collect();
    let mut lengths: Vec<usize> = path.iter().map(|&at| pages.entries[at].children.len()).collect();
    lengths.push(pages.top_level.len());
    let is_whole = pages.entries.len() <= MOST_WHOLE;
    let most = if is_whole { MOST_WHOLE } else { longest_list(lengths) };
    let mut tree = Tree { site, path, is_whole, most, rows: Vec::new() };
    tree.list(&pages.top_level);
    tree.rows
}

/// An entry, and then each that encloses it.
pub fn ancestry(site: &Site, at: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(at), |&at| site.pages.entries[at].parent)
}

/// The length to which lists of these lengths are cut, so that together they fit.
fn longest_list(mut lengths: Vec<usize>) -> usize {
    const LEAST: usize = 10;
    lengths.sort_unstable();
    let mut left = MOST_SHOWN;
    for (at, &length) in lengths.iter().enumerate() {
        let share = left / (lengths.len() - at);
        if length > share {
            return share.max(LEAST);
        }
        left -= length;
    }
    MOST_SHOWN
}

struct Tree<'a> {
    site: &'a Site,
    /// From the current entry up.
    path: Vec<usize>,
    is_whole: bool,
    most: usize,
    rows: Vec<Row<'a>>,
}

impl Tree<'_> {
    fn list(&mut self, entries: &[usize]) {
        // Entries are in reading order, so the one that holds the current page is the last before it.
        let place = entries.partition_point(|&at| at <= self.path[0]).saturating_sub(1);
        let start = place / self.most * self.most;
        let end = entries.len().min(start + self.most);
        if start > 0 {
            self.more(entries[start - 1], start);
        }
        for &at in &entries[start..end] {
            let entry = &self.site.pages.entries[at];
            let (section, is_on_path) = (!entry.children.is_empty(), self.path.contains(&at));
            let opens = section && (is_on_path || self.is_whole);
            self.rows.push(Row {
                title: &entry.label,
                url: if opens { url(self.site, at) } else { first_url(self.site, at) },
                current: at == self.path[0],
                open: opens && (is_on_path || entry.is_part),
                section,
                opens,
                ..Row::default()
            });
            if opens {
                self.list(&entry.children);
                let last = self.rows.len() - 1;
                self.rows[last].closes += 1;
            }
        }
        if let Some(&next) = entries.get(end) {
            self.more(next, entries.len() - end);
        }
    }

    fn more(&mut self, nearest: usize, more: usize) {
        self.rows.push(Row { url: first_url(self.site, nearest), more, ..Row::default() });
    }
}

/// `None` for a section without a page of its own.
pub fn url(site: &Site, at: usize) -> Option<String> {
    let entry = &site.pages.entries[at];
    match &entry.elsewhere {
        None => entry.file.map(|_| site.base().link(&entry.address)),
        Some(Elsewhere::File(file)) => Some(site.base().link(&site.links().file_address(*file)?)),
        Some(Elsewhere::Url(url)) => site.links().listed_url(url),
    }
}

/// A section without a page leads to the first one in it.
pub fn first_url(site: &Site, at: usize) -> Option<String> {
    let children = &site.pages.entries[at].children;
    url(site, at).or_else(|| children.iter().find_map(|&child| first_url(site, child)))
}

pub fn link(site: &Site, at: usize) -> Option<Link> {
    Some(Link { title: site.pages.entries[at].label.clone(), url: first_url(site, at)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_lists_stay_whole_and_long_ones_share_the_rest() {
        assert_eq!(longest_list(vec![0, 5, 100]), 95);
        assert_eq!(longest_list(vec![0, 500, 100]), 50);
        assert_eq!(longest_list(vec![3, 20]), MOST_SHOWN);
    }
}
