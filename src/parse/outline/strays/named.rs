//! Lines that name a version, a series or the release to come, unlike the file's other headings.

use super::{Stray, leads_list, place::Place};
use crate::{
    content::names,
    markdown,
    parse::{
        date, kinds,
        outline::{certain_release, date_line, start::LINE_LEVEL},
        piece::Piece,
        release_heading::{self, ReleaseHeading},
    },
    version::Version,
};

impl Place<'_> {
    /// The release to come, under a heading such as "Git" or "2.x" above all the others. Any word
    /// will do above a list with a label such as "FIXES:", and so will a day in the version's place.
    pub(super) fn draft(&self, pieces: &[Piece], text: &str) -> Option<Stray> {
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
    pub(super) fn stray(&self, pieces: &[Piece], text: &str) -> Option<Stray> {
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

fn opens_with_date(text: &str) -> bool {
    let date = date::find_all(text).into_iter().next().or_else(|| date::find_month(text));
    date.is_some_and(|found| text[..found.span.start].split(' ').count() <= 4)
}
