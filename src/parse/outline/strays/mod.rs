//! Lines among the releases that look like one, but are not written like the others.

mod buried;
mod place;
mod unnamed;

use rustc_hash::FxHashSet;

use self::place::{Known, Place};
use super::{
    certain_release, date_line, order,
    start::{LINE_LEVEL, Outline, Start},
};
use crate::{
    content::names,
    diagnostic::{Code, Diagnostic},
    markdown::{self, Style},
    parse::{
        date, kinds,
        piece::Piece,
        reader::Reader,
        release_heading::{self, ReleaseHeading},
    },
    version::Version,
};

enum Stray {
    Release(Box<ReleaseHeading>),
    Unclear,
}

/// A stray names a version that the file lacks, where that version belongs. It becomes a release
/// if it says nothing else, as `**1.1.0**` between `## 1.2.0` and `## 1.0.0`, or if it is a heading
/// of the releases' own level.
pub fn adopt_or_warn(pieces: &[Piece], outline: &mut Outline, reader: &mut Reader) {
    let versioned: Vec<&Start> = outline.starts.iter().filter(|s| s.version().is_some()).collect();
    let versions = || versioned.iter().filter_map(|start| start.version());
    let known = Known::of(versions());
    let is_oldest_first = order::is_oldest_first(versions());
    let taken: FxHashSet<usize> = outline.starts.iter().flat_map(Start::own_pieces).collect();
    let mut lacks_draft = !is_oldest_first && versioned.len() == outline.starts.len();

    let (mut adopted, mut predecessor): (Vec<Start>, _) = (Vec::new(), None);
    for (at, piece) in pieces.iter().enumerate().filter(|(at, _)| !taken.contains(at)) {
        let next = versioned.partition_point(|start| start.at < at);
        let (above, below) =
            (next.checked_sub(1).map(|at| versioned[at]), versioned.get(next).copied());
        let Some(neighbour) = above.or(below) else { return };
        let (newer, older) = if is_oldest_first { (below, above) } else { (above, below) };
        let days = older
            .zip(newer)
            .and_then(|(older, newer)| older.heading.day().zip(newer.heading.day()));
        let (newer, older) = (newer.and_then(Start::version), older.and_then(Start::version));
        let last = adopted.last().filter(|last| last.at > neighbour.at).unwrap_or(neighbour);
        let line_above =
            Some(last).filter(|it| it.level == LINE_LEVEL && it.at + 2 < at && below.is_none());
        let place = Place {
            newer,
            older,
            days,
            neighbour,
            level_below: below.map(|it| it.level),
            is_above_all: above.is_none(),
            line_above,
            known: &known,
        };

        let dates_next = || {
            below.is_some_and(|next| next.at == at + 1) && date_line::day_heading(piece).is_some()
        };
        let is_aside = || outline.asides.binary_search(&at).is_ok() || dates_next();
        let stray = line_text(piece).filter(|_| !is_aside()).and_then(|text| {
            let draft = lacks_draft.then(|| place.draft(&pieces[at..], &text)).flatten();
            lacks_draft &= draft.is_none();
            // The file's title, or a link below a heading, as to the diff from the last release.
            let is_title = at == 0
                && !(piece.is_paragraph() && date::has_year(&text))
                && piece.heading_level().unwrap_or(LINE_LEVEL) != neighbour.level
                || at == neighbour.at + 1 && piece.is_paragraph() && piece.is_only_links();
            let since = || place.since(&pieces[at..], &text, &mut predecessor);
            let stray = || place.stray(&pieces[at..], &text).filter(|_| !is_title);
            Some((draft.or_else(since).or_else(stray)?, text))
        });
        let unclear = match stray {
            Some((Stray::Release(mut heading), _)) => {
                let above =
                    at.checked_sub(1).filter(|above| !taken.contains(above) && !heading.draft);
                heading.date = heading.date.or_else(|| date_line::day_alone(&pieces[above?]));
                let level = piece.heading_level().unwrap_or(LINE_LEVEL);
                adopted.push(Start::new(*heading, level, at, pieces));
                None
            }
            Some((Stray::Unclear, text)) => Some((reader.line(piece), text)),
            None => buried::line(&place, piece, reader),
        };
        if let Some((line, text)) = unclear {
            let message = format!("`{text}` looks like a release, but is not read as one");
            let remedy = format!(
                "write it like the heading on line {}, with a whole version; or reword it",
                reader.line(&pieces[neighbour.at])
            );
            reader
                .warnings
                .push(Diagnostic::new(Code::UnreadHeading, message, remedy).at_line(line));
        }
    }
    if !adopted.is_empty() {
        outline.starts.append(&mut adopted);
        outline.starts.sort_by_key(|start| start.at);
    }
}

impl Place<'_> {
    /// The release to come, under a heading such as "Git" or "2.x" above all the others. Any word
    /// will do above a list with a label such as "FIXES:", and so will a day in the version's place.
    fn draft(&self, pieces: &[Piece], text: &str) -> Option<Stray> {
        let is_peer = pieces[0].heading_level() == Some(self.neighbour.level);
        let is_dated_series = release_heading::dated_series(text).is_some();
        (self.is_above_all && is_peer && leads_list(pieces) && !is_dated_series).then_some(())?;
        let is_kind = |text: &str| kinds::of_phrase(text.trim_end_matches(':')).is_some();
        let leads_kinds = || {
            let labels = pieces[1..].iter().take_while(|it| it.heading_level().is_none());
            let mut labels = labels.filter(|it| it.is_short_line()).map(Piece::text);
            !(is_kind(text) || names::is_changelog_title(text) || text.contains(char::is_numeric))
                && labels.any(|label| label.ends_with(':') && is_kind(&label))
        };
        let lacks_version = text.starts_with('(') && date_line::day_heading(&pieces[0]).is_some();
        let heading = release_heading::hinted_draft(text).or_else(|| {
            let draft =
                ReleaseHeading { title: text.to_owned(), draft: true, ..ReleaseHeading::default() };
            (lacks_version || leads_kinds()).then_some(draft)
        })?;
        Some(Stray::Release(heading.into()))
    }

    /// What the line that starts `pieces` is, if it may have been meant as a release's heading.
    fn stray(&self, pieces: &[Piece], text: &str) -> Option<Stray> {
        let (piece, leads_list) = (&pieces[0], leads_list(pieces));
        text.contains(|c: char| c.is_ascii_digit()).then_some(())?;
        if let Some(day) = self.day_as_version(piece, text) {
            return Some(day);
        }
        if let Some(heading) =
            self.with_slip_mended(piece, text).or_else(|| self.named_step(piece, text))
        {
            return Some(Stray::Release(heading.into()));
        }
        let certain = certain_release(text);
        let step = certain.as_ref().filter(|it| it.since.is_some());
        let leading = step
            .and_then(|it| it.version.clone())
            .or_else(|| release_heading::leading_version(text));
        if let Some(heading) = leading.as_ref().filter(|it| self.lacks(it)).and(certain) {
            let is_worded_alike = heading.wording == self.neighbour.heading.wording;
            let is_only_dated =
                heading.date.is_some() && (!heading.title.contains(' ') || is_worded_alike);
            // "0.1: Initial release" closes the file.
            let is_last_line =
                pieces.len() == 1 && text.starts_with(&format!("{}: ", heading.version.as_ref()?));
            return match piece.is_short_line()
                && (leads_list || is_only_dated || is_last_line)
                && (heading.name.is_empty() || is_worded_alike && is_only_dated)
            {
                true => Some(Stray::Release(heading.into())),
                false => (leads_list || piece.is_html()).then_some(Stray::Unclear),
            };
        }
        // "1.2.1 BROKEN", among lines that are only versions.
        let is_titled_line = self.neighbour.level == LINE_LEVEL
            && pieces.get(1).is_some_and(Piece::is_item)
            && leading.as_ref().is_some_and(|it| self.lacks(it) && self.is_near(it));
        if is_titled_line
            && let Some(heading) = release_heading::recognise(text).filter(|it| it.name.is_empty())
        {
            return Some(Stray::Release(heading.into()));
        }
        // "0.1.x to 0.9.0" is of the last.
        if let Some(series) = release_heading::series_of(text).filter(|_| !text.contains(".x to "))
        {
            return self.series(pieces, text, &series);
        }
        if piece.is_paragraph() && pieces.get(1).is_some_and(Piece::is_item) {
            if self.line_above.is_some() && date_line::day_alone(piece).is_some() {
                return self.early(piece, text);
            }
            let fits = |it: &Version| self.lacks(it) && self.is_like_theirs(it) && it.is_plain();
            release_heading::labelled(text)?.version.filter(fits)?;
            return Some(
                certain_release(text).map_or(Stray::Unclear, |it| Stray::Release(it.into())),
            );
        }
        let is_known = leading.is_some_and(|version| self.known.has(&version));
        (self.is_at_their_level(piece) && !is_known).then_some(())?;
        self.mention(pieces, text)
    }

    /// `1,2.0` with a dot for its comma, or `.1.2` without its first, if that version belongs here.
    fn with_slip_mended(&self, piece: &Piece, text: &str) -> Option<ReleaseHeading> {
        let (first, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
        let has_slip = first.trim_end_matches(',').contains(',') || first.starts_with('.');
        (has_slip && self.is_at_their_level(piece)).then_some(())?;
        let heading = certain_release(&(first.trim_start_matches('.').replace(',', ".") + rest))?;
        let version = heading.version.as_ref()?;
        let is_newest = self.is_above_all && self.is_near(version);
        (self.lacks(version) && (self.is_like_theirs(version) || is_newest)).then_some(heading)
    }

    /// "kettle 1.1 to 1.2", where the other headings have that name too.
    fn named_step(&self, piece: &Piece, text: &str) -> Option<ReleaseHeading> {
        let name = Some(&self.neighbour.heading.name).filter(|name| !name.is_empty())?;
        let step = release_heading::recognise(text.strip_prefix(name)?.trim_start())?;
        let is_step = step.since.is_some() && self.lacks(step.version.as_ref()?);
        (is_step && self.is_at_their_level(piece)).then(|| ReleaseHeading {
            name: name.clone(),
            doubtful: false,
            ..step
        })
    }

    /// A heading such as `1.4.x`.
    fn series(&self, pieces: &[Piece], text: &str, series: &Version) -> Option<Stray> {
        let (piece, leads_list) = (&pieces[0], leads_list(pieces));
        let is_pointer =
            |it: &Piece| it.is_short_line() && markdown::links(it.events).next().is_some();
        let has_text =
            pieces.get(1).is_some_and(|it| it.is_item() || it.is_paragraph() && !is_pointer(it));
        let is_lacking = !self.known.has_series(series) && self.lacks(series);
        let is_peer = piece.heading_level() == Some(self.neighbour.level);
        let is_told = leads_list || release_heading::dated_series(text).is_some();
        if is_peer && is_told && is_lacking && series.numbers().len() == 2 {
            let heading = release_heading::stated(text, Some(series.as_str()));
            return Some(Stray::Release(heading.into()));
        }
        let is_group = pieces.get(1).is_some_and(|it| it.heading_level().is_some())
            && self.known.has_series(series);
        let is_unread =
            leads_list && self.is_at_their_level(piece) && !is_group || has_text && is_lacking;
        (is_unread && piece.heading_level().is_some()).then_some(Stray::Unclear)
    }

    /// A heading at the releases' level, with a version among any words.
    fn mention(&self, pieces: &[Piece], text: &str) -> Option<Stray> {
        let (piece, leads_list) = (&pieces[0], leads_list(pieces));
        let mentioned = release_heading::mentioned(text);
        let names_no_version = mentioned.is_none();
        let mentioned = mentioned
            .filter(|heading| heading.version.as_ref().is_some_and(|version| self.lacks(version)));
        let Some(heading) = mentioned else {
            // Any other number may be a mistyped version, a build or a year.
            let is_unclear = names_no_version
                || opens_with_date(text)
                || release_heading::has_stage(text) && !text.contains(" since ");
            return self
                .early(piece, text)
                .or((leads_list && is_unclear).then_some(Stray::Unclear));
        };
        match heading.version.as_ref().is_some_and(|version| self.is_like_theirs(version)) {
            // "1.1.1 was skipped" has nothing under it.
            _ if pieces.get(1).is_none_or(|next| self.is_at_their_level(next)) => None,
            _ if links_to_its_tag(piece, &heading) => Some(Stray::Release(
                ReleaseHeading { name: String::new(), doubtful: false, ..heading }.into(),
            )),
            true if !heading.doubtful => Some(Stray::Release(heading.into())),
            is_alike => {
                let is_near =
                    heading.version.is_some_and(|it| self.older.is_none() && self.is_near(&it));
                // "Changes from 1.2" beside "Changes in 1.3".
                let word = self.neighbour.heading.wording.split(' ').next().unwrap_or_default();
                let opens_alike = text.split(' ').next()?.eq_ignore_ascii_case(word);
                (leads_list && (is_alike || is_near || heading.name.is_empty())
                    || is_alike && opens_alike)
                    .then_some(Stray::Unclear)
            }
        }
    }
}

fn links_to_its_tag(piece: &Piece, heading: &ReleaseHeading) -> bool {
    let mut tags =
        markdown::links(piece.events).filter_map(|link| link.split_once("/releases/tag/"));
    tags.any(|(_, tag)| Version::parse(tag) == heading.version)
}

/// Whether a list follows the first piece closely, and in its own section.
fn leads_list(pieces: &[Piece]) -> bool {
    let level = pieces[0].heading_level();
    let is_inside = |next: &&Piece| next.heading_level().is_none_or(|theirs| Some(theirs) > level);
    let mut next = pieces[1..].iter().take(3).take_while(is_inside);
    next.any(|next| next.is_item() && !next.is_only_links())
}

/// The words of a heading or short line, in Markdown or in HTML.
fn line_text(piece: &Piece) -> Option<String> {
    let text = if piece.heading_level().is_some() || (piece.is_short_line() && piece.indent == 0) {
        piece.text()
    } else if piece.is_html() && piece.span.len() < 300 {
        markdown::render(piece.events, Style::Prose).text
    } else {
        return None;
    };
    (!text.contains('\n')).then_some(text)
}

fn opens_with_date(text: &str) -> bool {
    let date = date::find_all(text).into_iter().next().or_else(|| date::find_month(text));
    date.is_some_and(|found| text[..found.span.start].split(' ').count() <= 4)
}
