//! The changelog in a README or an index: what it has under "Release notes" or the like, or in a
//! long run of releases.

use std::borrow::Cow;

use super::{
    date, outline,
    piece::{self, Piece},
    release_heading,
};
use crate::{
    content::names::{self, Name, Says},
    markdown,
};

/// `None` unless it lists releases.
pub fn find<'p, 'a>(pieces: &'p [Piece<'a>], text: &str) -> Option<Cow<'p, [Piece<'a>]>> {
    let Some((title, section)) = under_heading(pieces).or_else(|| in_bullet(pieces, text)) else {
        return untitled(pieces).map(Cow::from);
    };
    // The lines under "News" that open with a day are announcements.
    let with_days = !matches!(Name::of(&title).says, Says::Perhaps | Says::Release);
    // After such a title, one version is enough.
    let is_headed = with_days && section.get(1).is_some_and(is_release_heading);
    (is_headed
        || has_several(&section, with_days)
        || outline::spelt_out(&section, with_days).is_some())
    .then_some(section)
}

fn is_release_heading(piece: &Piece) -> bool {
    let heading = piece.heading_level().and_then(|_| release_heading::recognise(&piece.text()));
    heading.is_some_and(|heading| heading.version.is_some() && !heading.doubtful)
}

type Titled<'p, 'a> = (String, Cow<'p, [Piece<'a>]>);

fn under_heading<'p, 'a>(pieces: &'p [Piece<'a>]) -> Option<Titled<'p, 'a>> {
    let titled = |is_title: fn(&str) -> bool| {
        pieces.iter().position(|piece| piece.heading_level().is_some() && is_title(&piece.text()))
    };
    let start = titled(names::is_changelog_title)
        .or_else(|| titled(names::is_named_changelog_title))
        .or_else(|| titled(is_vague_title))?;
    let level = pieces[start].heading_level();
    let goes_on = |title: &str| {
        release_heading::recognise(title).is_some() || names::is_changelog_title(title)
    };
    let ends = |piece: &Piece| {
        piece.heading_level().is_some() && piece.heading_level() <= level && !goes_on(&piece.text())
    };
    let section = &pieces[start..];
    let length = section[1..].iter().position(ends).map_or(section.len(), |at| at + 1);
    Some((pieces[start].text(), section[..length].into()))
}

/// "Updates" or "Versions".
fn is_vague_title(title: &str) -> bool {
    let name = Name::of(title);
    name.is_vague() && !name.is_guide
}

fn in_bullet<'p, 'a>(pieces: &[Piece<'a>], text: &str) -> Option<Titled<'p, 'a>> {
    pieces.iter().filter_map(Piece::label_and_rest).find_map(|(label, nested)| {
        let title = Some(markdown::plain_text(label)).filter(|it| names::is_changelog_title(it))?;
        Some((title, piece::split(nested, text).into()))
    })
}

/// Lines such as "New in version 1.2" over lists, or headings that open with a version, up to the
/// next other heading. No chapter has a number that ends in 0, so only then may they rise.
fn untitled<'p, 'a>(pieces: &'p [Piece<'a>]) -> Option<&'p [Piece<'a>]> {
    const FEWEST: usize = 5;
    let version = |two: &[Piece]| {
        let is_heading = two[0].heading_level().is_some();
        (is_heading || two[0].is_short_line() && two[1].is_item()).then_some(())?;
        let heading = release_heading::recognise(&two[0].text())?;
        heading.version.filter(|_| !heading.doubtful || is_heading && heading.name.is_empty())
    };
    let rest = &pieces[pieces.windows(2).position(|two| version(two).is_some())?..];
    let level = rest[0].heading_level().unwrap_or(usize::MAX);
    let ends = |two: &[Piece]| {
        two[0].heading_level().is_some_and(|theirs| theirs <= level) && version(two).is_none()
    };
    let section = &rest[..rest.windows(2).position(ends).unwrap_or(rest.len())];
    let versions: Vec<_> = section.windows(2).filter_map(version).collect();
    let may_rise = versions.iter().any(|it| matches!(it.numbers(), [_, _, 0]));
    let is_run = versions.is_sorted_by(|a, b| a > b) || may_rise && versions.is_sorted();
    (versions.len() >= FEWEST && is_run).then_some(section)
}

fn has_several(section: &[Piece], with_days: bool) -> bool {
    let opens_with_day =
        |line: &Piece| date::find_all(&line.text()).iter().any(|it| it.span.start < 2);
    let headings = section.iter().filter(|it| {
        it.heading_level().is_some() || it.is_short_line() && (with_days || !opens_with_day(it))
    });
    let labels =
        section.iter().filter_map(|item| Some(markdown::plain_text(item.label_and_rest()?.0)));
    let titles = headings.map(Piece::text).chain(labels);
    let is_release = |title: &String| {
        release_heading::recognise(title).is_some()
            || with_days && release_heading::recognise_dated(title).is_some()
    };
    titles.filter(is_release).nth(1).is_some()
}
