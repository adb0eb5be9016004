//! What all the steps of reading one file share.

use std::{collections::BTreeMap, ops::Range};

use pulldown_cmark::{Event, LinkType, Tag};

use super::{
    piece::{self, Piece},
    signal::breaks::Legend,
};
use crate::{
    config::Config,
    diagnostic::Diagnostic,
    format::{self, SourceText},
    markdown::{self, Spanned, Style},
    model::{Changelog, Prose, Repository},
};

pub struct Reader<'a> {
    pub text: &'a SourceText<'a>,
    pub config: &'a Config,
    pub warnings: Vec<Diagnostic>,
    /// Whether "Major Changes" and "Minor Changes" name version bumps, as in changesets.
    pub headings_are_bumps: bool,
    /// The sign for breaking changes that the top of the file defines.
    pub legend: Option<Legend>,
    repository_links: BTreeMap<String, usize>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a SourceText<'a>, config: &'a Config) -> Self {
        let headings_are_bumps = format::is_by_changesets(text.as_str());
        Self {
            text,
            config,
            warnings: Vec::new(),
            headings_are_bumps,
            legend: Legend::at_top_of(text.as_str()),
            repository_links: BTreeMap::new(),
        }
    }

    /// A reader of the same text for another thread, to be given back to [`Self::absorb`].
    pub fn fork(&self) -> Self {
        Self {
            warnings: Vec::new(),
            legend: self.legend.clone(),
            repository_links: BTreeMap::new(),
            ..*self
        }
    }

    pub fn absorb(&mut self, fork: Self) {
        self.warnings.extend(fork.warnings);
        for (prefix, weight) in fork.repository_links {
            *self.repository_links.entry(prefix).or_default() += weight;
        }
    }

    pub fn line(&self, piece: &Piece) -> usize {
        self.text.line(piece.span.start)
    }

    pub fn source(&self, piece: &Piece) -> &'a str {
        &self.text.as_str()[piece.span.clone()]
    }

    /// Counts a link as evidence of which repository the changelog belongs to. One in a trailer or
    /// release heading `is_own`; one in a note's text may as well lead to a dependency.
    pub fn count_link(&mut self, link: &str, is_own: bool) {
        let Some(prefix) = Repository::prefix_of(link) else { return };
        let weight = if is_own { Changelog::WEIGHT_OF_OWN_LINK } else { 1 };
        match self.repository_links.get_mut(prefix) {
            Some(total) => *total += weight,
            None => drop(self.repository_links.insert(prefix.to_owned(), weight)),
        }
    }

    pub fn repositories(&self) -> Vec<(Repository, usize)> {
        let counts = self.repository_links.iter();
        counts.filter_map(|(url, count)| Some((Repository::parse(url)?, *count))).collect()
    }

    /// `None` if the pieces show nothing, as comments and rules between releases do.
    pub fn prose(&self, pieces: &[Piece]) -> Option<Prose> {
        let first = pieces.iter().position(|piece| !piece.is_rule())?;
        let last = pieces.iter().rposition(|piece| !piece.is_rule())?;
        let events = piece::join(&pieces[first..=last]);
        let markdown::Rendered { html, text } = markdown::render(&events, Style::Prose);
        let span = pieces[first].span.start..pieces[last].span.end;
        (!text.is_empty() || html.has_media()).then(|| Prose {
            line: self.line(&pieces[first]),
            markdown: self.markdown(span, &events),
            html,
            text,
        })
    }

    /// The source of `span`, with reference links written out so that it can stand alone.
    pub fn markdown(&self, span: Range<usize>, events: &[Spanned]) -> String {
        if !self.text.is_markdown {
            return format::to_markdown(events);
        }
        let source = self.text.as_str();
        let mut markdown = String::with_capacity(span.len());
        let mut copied = span.start;
        for (event, link) in events {
            let Event::Start(Tag::Link { link_type, dest_url, .. }) = event else { continue };
            let label_end = match link_type {
                LinkType::Reference => source[..link.end].rfind('[').unwrap_or(link.end),
                LinkType::Collapsed | LinkType::Shortcut => link.end,
                _ => continue,
            };
            if copied <= link.start && link.end <= span.end && link.start <= label_end {
                let label = source[copied..label_end].trim_end_matches("[]");
                markdown.extend([label, "(", &dest_url.replace(' ', "%20"), ")"]);
                let is_collapsed = source[link.end..span.end].starts_with("[]");
                copied = link.end + if is_collapsed { 2 } else { 0 };
            }
        }
        markdown.push_str(&source[copied..span.end]);
        markdown.truncate(markdown.trim_end().len());
        markdown
    }
}
