//! Where each release starts among a file's pieces, and what its heading says.

use jiff::civil::Date;

use super::date_line;
use crate::{
    markdown,
    parse::{
        date::Reading,
        piece::{self, Piece},
        release_heading::ReleaseHeading,
    },
    version::Version,
};

/// The level of a plain line that does a heading's job.
pub const LINE_LEVEL: usize = 7;

#[derive(Default)]
pub struct Outline {
    pub starts: Vec<Start>,
    /// The places of headings that end a release without starting one, such as "Older releases".
    pub asides: Vec<usize>,
}

pub struct Start {
    pub heading: ReleaseHeading,
    pub level: usize,
    /// The place of its heading among the pieces.
    pub at: usize,
    pub twins: Vec<Twin>,
    /// The place of a piece that only gives its date.
    pub date_at: Option<usize>,
}

/// A further version in a heading, which is a release with the same notes.
pub struct Twin {
    pub version: Version,
    /// A day of its own, if the heading gives one.
    pub date: Option<Date>,
    pub package: Option<String>,
}

impl Outline {
    pub fn has_versions(&self) -> bool {
        self.starts.iter().any(|start| start.version().is_some())
    }

    /// Drops a title such as "Changelog for Kettle v2.3" if 2.3.0 has its own heading below it,
    /// and returns whether it did.
    pub fn drop_series_title(&mut self) -> bool {
        let [first, rest @ ..] = &self.starts[..] else { return false };
        let Some(series) = first.version().filter(|v| v.numbers().len() == 2) else { return false };
        let opens_series = |version: &Version| version.is_plain() && version.same_numbers(series);
        let is_title = first.heading.date.is_none()
            && !first.heading.draft
            && !first.heading.wording.is_empty()
            && rest.iter().all(|start| start.level > first.level)
            && rest.iter().filter_map(Start::version).any(opens_series);
        if is_title {
            self.starts.remove(0);
            self.asides.retain(|&aside| aside > self.starts[0].at);
        }
        is_title
    }
}

impl Start {
    pub fn new(mut heading: ReleaseHeading, level: usize, at: usize, pieces: &[Piece]) -> Self {
        if let Some(tagged) = heading.version.as_ref().and_then(|v| linked_patch(&pieces[at], v)) {
            heading.version = Some(tagged);
        }
        let mut date_at = None;
        if let Some(line) =
            heading.date.is_none().then(|| date_line::find(&pieces[at + 1..], &heading)).flatten()
        {
            date_at = line.is_only_date.then_some(at + 1 + line.at);
            heading.has_blank_date &= line.reading == Reading::NoDay;
            (heading.date, heading.doubtful) = (Some((line.reading, line.written)), false);
        }
        if heading.date.is_none() && heading.version.is_some() {
            heading.has_blank_date |= date_line::is_blank(&pieces[at + 1..]);
        }
        Self { heading, level, at, twins: Vec::new(), date_at }
    }

    pub fn version(&self) -> Option<&Version> {
        self.heading.version.as_ref()
    }

    /// The places of its heading and its date.
    pub fn own_pieces(&self) -> impl Iterator<Item = usize> {
        [self.at].into_iter().chain(self.date_at)
    }

    /// What the release's page shows, of `pieces` that end with the release.
    pub fn body<'a>(&self, pieces: &[Piece<'a>], text: &str) -> Vec<Piece<'a>> {
        let mut body: Vec<Piece> = pieces[self.at].images().collect();
        for (at, piece) in pieces.iter().enumerate().skip(self.at + 1) {
            if self.date_at != Some(at) {
                body.push(piece.clone());
            } else if let Some((_, nested)) = piece.label_and_rest() {
                body.extend(piece::split(nested, text));
            }
        }
        body
    }
}

/// The patch that a heading like "[5.3 Patch](…/tag/5.3.4)" names only in its link.
fn linked_patch(heading: &Piece, written: &Version) -> Option<Version> {
    let tag = markdown::links(heading.events).find_map(|link| link.rsplit_once("/tag/"))?.1;
    let is_series = written.numbers().len() == 2 && written.is_plain();
    Version::parse(tag).filter(|tag| is_series && tag.same_series(written) && tag.is_patch())
}
