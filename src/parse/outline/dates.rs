//! The day of each release, where its heading leaves that to the file's other dates.

use std::mem;

use indexmap::IndexMap;
use jiff::civil::Date;

use super::{date_line, start::Start};
use crate::{
    config::DateOrder,
    diagnostic::{Code, Diagnostic},
    parse::{
        date::{self, Reading},
        piece::Piece,
        reader::Reader,
        release_heading::ReleaseHeading,
    },
    version::Version,
};

/// No line that gives a release's date is longer.
const LONGEST_LINE: usize = 120;

/// Where most releases lack a date, but each has one in a line of the same wording, that is the
/// file's place for it. If the words leave doubt what it is the date of, there is a warning.
pub fn adopt_or_warn<'p, 'a: 'p>(
    starts: &mut [Start],
    body_of: impl Fn(usize) -> &'p [Piece<'a>],
    pieces: &[Piece],
    reader: &mut Reader,
) {
    let is_undated = |start: &&mut Start| {
        start.version().is_some() && start.heading.date.is_none() && !start.heading.draft
    };
    let all = starts.len();
    let mut undated: Vec<&mut Start> = starts.iter_mut().filter(is_undated).collect();
    if undated.len() < 3 || undated.len() * 4 < all {
        return;
    }
    let mut by_wording: IndexMap<String, Vec<(usize, &Piece, _)>> = IndexMap::new();
    for (place, start) in undated.iter().enumerate() {
        let body = body_of(start.at);
        // It stands near the top, or last.
        let near = body.iter().take(8).chain(body.last());
        for piece in
            near.filter(|it| it.span.len() < LONGEST_LINE && date::has_year(reader.source(it)))
        {
            let text = piece.text();
            let [found] = &date::find_all(&text)[..] else { continue };
            // Debian's way is to sign each release: `-- Name <address>  date`.
            let before = &text[..found.span.start];
            let is_signed =
                reader.source(piece).trim_start().starts_with("-- ") && !piece.is_item();
            // In "Patch: 00 Date: …", it is a field of its own.
            let is_field = before.trim_end().trim_end_matches(" Date:").ends_with(char::is_numeric)
                && before.contains(" Date:");
            let label = if is_signed || is_field { "" } else { before };
            let label = label.to_lowercase().replace(|c: char| !c.is_alphabetic(), " ");
            let alike = by_wording.entry(label.trim().to_owned()).or_default();
            let is_alone =
                !piece.is_item() || !text[found.span.end..].contains(char::is_alphabetic);
            if is_alone && alike.last().is_none_or(|last| last.0 != place) {
                alike.push((place, piece, (found.reading, text[found.span.clone()].to_owned())));
            }
        }
    }
    by_wording.retain(|_, alike| alike.len() * 2 > undated.len());
    // A date above the first heading shows that each one belongs to the heading below it.
    let above = undated[0].at.checked_sub(1).map(|at| &pieces[at]);
    let is_above =
        above.is_some_and(|it| it.span.len() < 30 && !date::find_all(&it.text()).is_empty());
    let is_sure = |label: &str| {
        let words = || label.split_whitespace();
        let is_of_release =
            |word: &str| date_line::is_label(word) || ["of", "build", "calendar"].contains(&word);
        words().all(is_of_release) && !is_above
    };
    if let Some((_, alike)) = by_wording.iter().find(|(label, _)| is_sure(label)) {
        for (place, _, date) in alike {
            undated[*place].heading.date = Some(date.clone());
        }
    } else if let Some((_, alike)) = by_wording.first() {
        let message = format!(
            "`{}` and {} more lines like it may be the dates of releases, but are not read as such",
            alike[0].1.text().replace('\n', " "),
            alike.len() - 1
        );
        let remedy = "put each date in its heading, like `## 1.2.0 - 2024-06-07`";
        let warning = Diagnostic::new(Code::AmbiguousDate, message, remedy);
        reader.warnings.push(warning.at_line(reader.line(alike[0].1)));
    }
}

/// In "Changes since 1.1 (2024-06-07)" the day is that of 1.1, if the changes that have no release
/// yet are headed so too.
pub fn pass_to_predecessors(starts: &mut [Start]) {
    let is_of_next = |two: &[Start]| {
        let Some((own, earlier)) = two[0].heading.title.split_once(" since ") else { return false };
        !own.contains(char::is_numeric)
            && two[1].version().is_some_and(|it| earlier.contains(it.as_str()))
    };
    if matches!(starts, [first, _, ..] if first.version().is_none() && first.heading.date.is_some())
        && starts.windows(2).all(is_of_next)
    {
        starts.iter_mut().fold(None, |above, start| mem::replace(&mut start.heading.date, above));
    }
}

/// Makes exact what site.toml, the dates that show an order, or the sequence of all of them decide.
pub fn settle(starts: &mut [Start], configured: Option<DateOrder>) {
    let is_open_day = |start: &Start| {
        let first = start.heading.date.as_ref().and_then(|(reading, _)| reading.alternatives()[0]);
        start.heading.day().is_none()
            && first
                .is_some_and(|day| start.version().is_some_and(|it| it.as_str() == day.to_string()))
    };
    let open_days: Vec<usize> = (0..starts.len()).filter(|&at| is_open_day(&starts[at])).collect();
    let mut dates: Vec<_> = starts.iter_mut().filter_map(|it| it.heading.date.as_mut()).collect();
    swap_dotted(&mut dates);
    let order = configured.or(date::agreed_order(dates.iter().map(|date| date.0)));
    let takes_first = order.map(|order| order == DateOrder::DayFirst);
    let of_order = |reading: &Reading| matches!(reading, Reading::Ambiguous { .. });
    let of_century = |reading: &Reading| matches!(reading, Reading::NoCentury { .. });
    let shows_both =
        order.is_none() && dates.iter().any(|it| matches!(it.0, Reading::ShowsOrder(..)));
    match shows_both {
        true => fit_between(&mut dates),
        false => choose(&mut dates, of_order, takes_first),
    }
    choose(&mut dates, of_century, None);
    for at in open_days {
        let heading = &mut starts[at].heading;
        if let Some(day) = heading.day() {
            heading.version = Version::parse(&day.to_string());
        }
    }
}

/// Takes the reading of each open date that lies between the exact ones around it, if only one does.
fn fit_between(dates: &mut [&mut (Reading, String)]) {
    let nearest = |last: &mut Option<Date>, reading: Reading| {
        *last = reading.exact().or(*last);
        Some(*last)
    };
    let above: Vec<_> = dates.iter().map(|date| date.0).scan(None, nearest).collect();
    let below: Vec<_> = dates.iter().rev().map(|date| date.0).scan(None, nearest).collect();
    for ((date, above), below) in dates.iter_mut().zip(above).zip(below.into_iter().rev()) {
        if let (Reading::Ambiguous { day_first, month_first }, Some(above), Some(below)) =
            (date.0, above, below)
        {
            let span = above.min(below)..=above.max(below);
            date.0 = match [day_first, month_first].map(|day| span.contains(&day)) {
                [true, false] => Reading::Exact(day_first),
                [false, true] => Reading::Exact(month_first),
                _ => date.0,
            };
        }
    }
}

/// `06.07.2023` has its day first, unless more of the file's dates are like `06.27.2023`.
fn swap_dotted(dates: &mut [&mut (Reading, String)]) {
    let is_dotted = |written: &str| matches!(written.split('.').collect::<Vec<_>>()[..], [first, _, _] if first.len() <= 2);
    let shown = dates.iter().filter(|date| is_dotted(&date.1)).map(|date| match date.0 {
        Reading::ShowsOrder(_, DateOrder::MonthFirst) => 1,
        Reading::Exact(date) if date.day() > 12 => -1,
        _ => 0,
    });
    if shown.sum::<isize>() > 0 {
        for (reading, _) in dates.iter_mut().filter(|date| is_dotted(&date.1)) {
            if let Reading::Exact(date) = reading {
                *date = Date::new(date.year(), date.day(), date.month()).unwrap_or(*date);
            }
        }
    }
}

/// Takes the first or the second reading of all open dates: as told, or else the one that puts the
/// file's dates in far better order.
fn choose(dates: &mut [&mut (Reading, String)], is_open: fn(&Reading) -> bool, told: Option<bool>) {
    let read = |reading: &Reading, first: bool| match is_open(reading) {
        true => reading.alternatives()[usize::from(!first)],
        false => reading.exact(),
    };
    let faults = |first: bool| {
        let open = dates.iter().filter(|date| is_open(&date.0));
        let impossible = open.filter(|date| read(&date.0, first).is_none()).count();
        let days: Vec<Date> = dates.iter().filter_map(|date| read(&date.0, first)).collect();
        let steps = |order| days.windows(2).filter(|pair| pair[0].cmp(&pair[1]) == order).count();
        impossible + steps(std::cmp::Ordering::Less).min(steps(std::cmp::Ordering::Greater))
    };
    let is_far_better = |first: &bool| faults(*first) * 2 + 2 <= faults(!first);
    let Some(first) = told.or_else(|| [true, false].into_iter().find(is_far_better)) else {
        return;
    };
    for (reading, _) in dates {
        *reading = read(reading, first).map_or(*reading, Reading::Exact);
    }
}

/// A heading's day, or a warning that it seems to have one which cannot be told.
pub fn day(heading: &ReleaseHeading) -> Result<Option<Date>, Diagnostic> {
    const AS_ISO: &str = "write it like 2024-06-07";
    let (code, message, remedy) = match &heading.date {
        Some((Reading::Exact(date) | Reading::ShowsOrder(date, _), _)) => return Ok(Some(*date)),
        Some((Reading::Ambiguous { day_first, month_first }, written)) => (
            Code::AmbiguousDate,
            format!("`{written}` could be {day_first} or {month_first}, so it is left out"),
            "set date_order = \"day-first\" or \"month-first\" in site.toml",
        ),
        Some((Reading::NoCentury { .. }, written)) => (
            Code::AmbiguousDate,
            format!("either end of `{written}` could be its year, so it is left out"),
            AS_ISO,
        ),
        Some((Reading::Impossible, written)) => (
            Code::ImpossibleDate,
            format!("there is no such day as `{written}`"),
            "correct the date",
        ),
        None if has_unread_date(heading) => (
            Code::AmbiguousDate,
            format!("`{}` seems to have a date, which cannot be read", heading.title),
            AS_ISO,
        ),
        _ => return Ok(None),
    };
    Err(Diagnostic::new(code, message, remedy))
}

fn has_unread_date(heading: &ReleaseHeading) -> bool {
    let version = heading.version.as_ref().filter(|_| !heading.draft && !heading.has_blank_date);
    let around = version.and_then(|version| heading.title.split_once(version.as_str()));
    around.is_some_and(|(before, after)| date::resembles_one(before) || date::resembles_one(after))
}
