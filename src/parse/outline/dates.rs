//! The day of each release, where its heading leaves that to the file's other dates.

use jiff::civil::Date;

use super::starts::Start;
use crate::{
    config::DateOrder,
    diagnostic::{Code, Diagnostic},
    parse::{
        date::{self, Reading},
        release_heading::ReleaseHeading,
    },
};

/// Makes exact what site.toml, the dates that show an order, or the sequence of all of them decide.
pub fn settle(starts: &mut [Start], configured: Option<DateOrder>) {
    let mut dates: Vec<_> = starts.iter_mut().filter_map(|it| it.heading.date.as_mut()).collect();
    swap_dotted(&mut dates);
    let order = configured.or(date::agreed_order(dates.iter().map(|date| date.0)));
    let takes_first = order.map(|order| order == DateOrder::DayFirst);
    let of_order = |reading: &Reading| matches!(reading, Reading::Ambiguous { .. });
    let of_century = |reading: &Reading| matches!(reading, Reading::NoCentury { .. });
    choose(&mut dates, of_order, takes_first);
    choose(&mut dates, of_century, None);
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
            format!("`{written}` could be {day_first} or {month_first}, so it is left undated"),
            "set date_order = \"day-first\" or \"month-first\" in site.toml",
        ),
        Some((Reading::NoCentury { .. }, written)) => (
            Code::AmbiguousDate,
            format!("either end of `{written}` could be its year, so it is left undated"),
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
