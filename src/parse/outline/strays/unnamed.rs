//! Headings that name no version of their own: a day, or the release before.

use super::{Stray, leads_list, place::Place};
use crate::{
    parse::{
        outline::{date_line, start::Start},
        piece::Piece,
        release_heading::{self, ReleaseHeading},
    },
    version::Version,
};

impl Place<'_> {
    /// "Changes since 1.1" below other releases is of the later version that it also names, or else
    /// of the `predecessor` that the like heading above it names.
    pub(super) fn since(
        &self,
        pieces: &[Piece],
        text: &str,
        predecessor: &mut Option<Version>,
    ) -> Option<Stray> {
        let (_, rest) = text.split_once(" since ").filter(|_| !self.is_above_all)?;
        (self.is_at_their_level(&pieces[0]) && leads_list(pieces)).then_some(())?;
        let words = rest.split([' ', '(', ')', ':', ',']).filter(|word| word.contains('.'));
        let mut named = words.filter_map(Version::parse);
        let earlier = named.next()?;
        let own = named.next().or(predecessor.replace(earlier.clone()));
        let own = own.filter(|own| *own > earlier && self.lacks(own))?;
        let heading = release_heading::stated(text, Some(own.as_str()));
        Some(Stray::Release(ReleaseHeading { since: Some(earlier), ..heading }.into()))
    }

    /// A heading from a time in which the project named its releases by their days: `20160726`, or
    /// any day alone that lies between those of its neighbours, at the level of one.
    pub(super) fn day_as_version(&self, piece: &Piece, text: &str) -> Option<Stray> {
        let level = piece.heading_level()?;
        let heading = release_heading::recognise_numbered(text).or_else(|| {
            let is_peer = level == self.neighbour.level || Some(level) == self.level_below;
            date_line::day_heading(piece).filter(|_| is_peer)?;
            let (older, newer) = self.days?;
            release_heading::recognise_dated(text)
                .filter(|it| it.day().is_some_and(|day| (older..=newer).contains(&day)))
        })?;
        let (day, next) =
            (heading.day()?, self.newer.filter(|it| it.numbers().len() > 1 && !it.is_day())?);
        let version =
            Some(Version::named(heading.version.as_ref()?.as_str(), Some(day)).placed_before(next));
        Some(Stray::Release(ReleaseHeading { version, ..heading }.into()))
    }

    /// A heading from before the project took up versions: a day alone, or with a name such as
    /// "Version Beta 8".
    pub(super) fn early(&self, piece: &Piece, text: &str) -> Option<Stray> {
        let first = self
            .line_above
            .map_or(self.newer, Start::version)
            .filter(|first| self.older.is_none() && !first.is_day())?;
        let heading = release_heading::stated(text, None);
        let day = heading.day()?;
        let (name, title) = match date_line::day_alone(piece) {
            Some((_, written)) => (day.to_string(), written),
            None => {
                let usual = &self.neighbour.heading.name;
                let name = release_heading::labelled_name(&heading.title, usual)?;
                (if name.is_empty() { day.to_string() } else { name }, heading.title)
            }
        };
        let heading = ReleaseHeading {
            version: Some(Version::named(&name, Some(day)).placed_before(first)),
            title,
            date: heading.date,
            ..ReleaseHeading::default()
        };
        let first_day = self.neighbour.heading.day();
        first_day.is_none_or(|first| day < first).then(|| Stray::Release(heading.into()))
    }
}
