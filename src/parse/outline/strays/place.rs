//! Which versions would belong where a piece stands.

use jiff::civil::Date;
use rustc_hash::FxHashSet;

use crate::{
    parse::{outline::start::Start, piece::Piece},
    version::Version,
};

/// Where a piece stands among the releases.
pub struct Place<'s> {
    pub newer: Option<&'s Version>,
    pub older: Option<&'s Version>,
    /// Those of the older and the newer release.
    pub days: Option<(Date, Date)>,
    pub neighbour: &'s Start,
    /// The level of the next release's heading.
    pub level_below: Option<usize>,
    pub is_above_all: bool,
    /// Below the last heading: the release above it, if that is headed by a plain line and has notes.
    pub line_above: Option<&'s Start>,
    pub known: &'s Known<'s>,
}

/// The numbers of a file's versions and series, without closing zeros: `1.2` is `1.2.0`.
pub struct Known<'s> {
    versions: FxHashSet<&'s [u64]>,
    series: FxHashSet<&'s [u64]>,
}

impl<'s> Known<'s> {
    pub fn of(versions: impl Iterator<Item = &'s Version> + Clone) -> Self {
        let series = versions.clone().map(Version::numbers);
        Self {
            series: series.flat_map(|all| all.get(..1).into_iter().chain(all.get(..2))).collect(),
            versions: versions.map(without_zeros).collect(),
        }
    }

    pub fn has(&self, version: &Version) -> bool {
        self.versions.contains(without_zeros(version))
    }

    pub fn has_series(&self, series: &Version) -> bool {
        self.series.contains(series.numbers())
    }
}

impl Place<'_> {
    pub fn lacks(&self, version: &Version) -> bool {
        // A pre-release that lies strictly between its neighbours is none of them.
        let precedes = |a: &Version, b: &Version| a.cmp_precedence(b).is_lt();
        let is_between = self
            .newer
            .zip(self.older)
            .is_some_and(|(newer, older)| precedes(older, version) && precedes(version, newer));
        (!self.known.has(version) || version.is_prerelease() && is_between)
            && self.newer.is_none_or(|newer| version < newer)
            && self.older.is_none_or(|older| version > older)
    }

    pub fn is_at_their_level(&self, piece: &Piece) -> bool {
        piece.heading_level().is_some_and(|level| level <= self.neighbour.level)
    }

    /// Whether a version lies between two releases, and has as many numbers as one of them.
    pub fn is_like_theirs(&self, version: &Version) -> bool {
        let is_as_long = |theirs: &Version| theirs.numbers().len() == version.numbers().len();
        self.newer.zip(self.older).is_some_and(|(a, b)| is_as_long(a) || is_as_long(b))
    }

    pub fn is_near(&self, version: &Version) -> bool {
        self.neighbour.version().is_some_and(|theirs| theirs.numbers()[0] == version.numbers()[0])
    }
}

fn without_zeros(version: &Version) -> &[u64] {
    let numbers = version.numbers();
    &numbers[..numbers.iter().rposition(|&number| number > 0).map_or(0, |last| last + 1)]
}
