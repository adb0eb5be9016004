//! Dates as people write them.

use std::{ops::Range, sync::LazyLock};

use jiff::civil::Date;
use regex::{Captures, Regex};

pub use crate::format::has_year;
use crate::{config::DateOrder, format::is_year};

/// How each month starts in English, German, French and Spanish.
const MONTHS: [&[&str]; 12] = [
    &["jan", "ene"],
    &["feb", "fév", "fev"],
    &["mar", "mär"],
    &["apr", "avr", "abr"],
    &["may", "mai"],
    &["jun", "juin"],
    &["jul", "juil"],
    &["aug", "aoû", "ago"],
    &["sep"],
    &["oct", "okt"],
    &["nov"],
    &["dec", "dez", "déc", "dic"],
];

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let (year, number) = ("((?:19|2[0-9])[0-9]{2})", "([0-9]{1,2})");
    let (name, ordinal) = (r"([A-Za-zäéû]{3,10})\.?", r"(?:st|nd|rd|th|ST|ND|RD|TH|er|\.)?");
    let time = r"(?:[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2})?(?:Z| ?[-+][0-9:]{4,5}| UTC| GMT)?)?";
    let clock = "[0-9]{2}:[0-9]{2}(?::[0-9]{2})? (?:[AP]M )?(?:[A-Z]{3,6} |[-+][0-9]{4} )?";
    let zone = "(?: [-+][01][0-9][034][05])?";
    let compact = "((?:19|20)[0-9]{2})([01][0-9])([0-3][0-9])";
    let forms = [
        format!("{year} ?[-/._年년–‐‑] ?{number} ?[-/._月월–‐‑] ?{number}(?: ?[日일])?{time}"),
        format!("{year} ([01][0-9]) ([0-3][0-9])"),
        format!("{number}([-/.]) ?{number}[-/.] ?{year}"),
        format!("{name}[-/, ]+(?:the )?{number}{ordinal}[-/,. ]*(?:{clock})?{year}{zone}"),
        format!("{number}{ordinal}[-/. ]*(?:of |de )?{name}[-/, ]*(?:de |{clock})?{year}{time}"),
        format!("{year},?[-/. ]{name}[-/ ]{number}"),
        format!("{year}, {number}{ordinal} {name}"),
        format!(r"[(\[]{compact}[)\],]|[-–/] {compact}$| {compact}$"),
    ];
    Regex::new(&forms.join("|")).expect("the pattern is valid")
});

/// Something in the shape of a full date.
#[derive(Clone, Debug)]
pub struct Found {
    pub span: Range<usize>,
    pub reading: Reading,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Exact(Date),
    /// A date like `25/04/2023`, which shows whether its file puts the day or the month first.
    ShowsOrder(Date, DateOrder),
    Ambiguous {
        day_first: Date,
        month_first: Date,
    },
    Impossible,
    /// `23/06/07`, in which either end may be the year.
    NoCentury {
        day_first: Option<Date>,
        year_first: Option<Date>,
    },
    /// A month or year alone, which is shown but is no date.
    NoDay,
}

impl Reading {
    pub fn exact(&self) -> Option<Date> {
        match *self {
            Self::Exact(date) | Self::ShowsOrder(date, _) => Some(date),
            _ => None,
        }
    }

    /// The days that it could be: with the day first, and otherwise.
    pub fn alternatives(&self) -> [Option<Date>; 2] {
        match *self {
            Self::Ambiguous { day_first, month_first } => [Some(day_first), Some(month_first)],
            Self::NoCentury { day_first, year_first } => [day_first, year_first],
            _ => [self.exact(); 2],
        }
    }
}

/// Whether a text has a date in a spelling or language that is not read: a year with a small number
/// and one more word, three numbers in a row, or the eight digits of a day.
pub fn resembles_one(text: &str) -> bool {
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_digit());
    let is_small = |word: &str| word.len() <= 2 && is_number(word);
    let words = text.split([' ', ',', '(', ')', '[', ']']).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.map(|word| word.trim_end_matches('.')).collect();
    let is_joined = |word: &&str| match word.split(['-', '/']).collect::<Vec<_>>()[..] {
        [first, second, third] => is_number(first) && is_small(second) && is_number(third),
        _ => word.len() == 8 && is_number(word) && is_year(&word.as_bytes()[..4]),
    };
    let is_spelt =
        |three: &[&str]| is_year(three[2].as_bytes()) && (is_small(three[0]) || is_small(three[1]));
    words.iter().any(is_joined) || words.windows(3).any(is_spelt)
}

pub fn find_all(text: &str) -> Vec<Found> {
    let mut found = Vec::new();
    let mut from = 0;
    let has_year = text.contains("20") || text.contains("19");
    while let Some(captures) = has_year.then(|| DATE.captures_at(text, from)).flatten() {
        let end = captures.get_match().end();
        let span = end - captures[0].trim_start().len()..end;
        let (before, after) = (&text.as_bytes()[..span.start], &text.as_bytes()[span.end..]);
        let is_glued = matches!(before, [.., b'0'..=b'9'] | [.., b'0'..=b'9', b'.'])
            || matches!(after, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
        from = text.ceil_char_boundary(span.start + 1);
        if let Some(reading) = read(&captures).filter(|_| !is_glued) {
            from = span.end;
            found.push(Found { span: weekday_start(text, span.start)..span.end, reading });
        }
    }
    found
}

/// Where the "Tue, " before a date starts, if there is one.
fn weekday_start(text: &str, date_start: usize) -> usize {
    const DAYS: [&str; 7] =
        ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    let before = text[..date_start].trim_end_matches([' ', ',']);
    let start = before.trim_end_matches(char::is_alphabetic).len();
    if place_among(&DAYS, &before[start..]).is_some() { start } else { date_start }
}

/// The place of the name that `word` is, or is short for.
fn place_among(names: &[&str], word: &str) -> Option<usize> {
    let word = word.to_lowercase();
    names.iter().position(|name| word.len() >= 3 && name.starts_with(&word))
}

/// The first month without a day: `April 2025`, `2025-04` or `04/2025`.
pub fn find_month(text: &str) -> Option<Found> {
    #[rustfmt::skip]
    const NAMES: [&str; 12] = [
        "january", "february", "march", "april", "may", "june", "july", "august", "september",
        "october", "november", "december",
    ];
    static MONTH: LazyLock<Regex> = LazyLock::new(|| {
        let year = "(?:19|20)[0-9]{2}";
        let number = "(?:0[1-9]|1[0-2])";
        let month = format!(r"([A-Za-z]{{3,9}})\.?,? +{year}|{year}[-/]{number}|{number}/{year}");
        // Only its brackets tell `2025.04` from a version.
        Regex::new(&format!(r"(?:^|[ (\[])({month})(?:$|[ )\],]|\.$)| \(({year}\.{number})\)"))
            .expect("the pattern is valid")
    });
    let has_year = text.contains("20") || text.contains("19");
    let captures = has_year.then(|| MONTH.captures(text)).flatten()?;
    let is_month = captures.get(2).is_none_or(|name| place_among(&NAMES, name.as_str()).is_some());
    is_month.then_some(Found {
        span: captures.get(1).or(captures.get(3))?.range(),
        reading: Reading::NoDay,
    })
}

/// What a date that could not be read whole stands for, given the day of its tag: the reading near
/// that, or else that day if it may be meant.
pub fn settled_by(written: &str, tagged: Date) -> Option<Date> {
    const MOST_DAYS: i32 = 14;
    let found = find_all(written).pop().or_else(|| find_short(written));
    let readings = found.into_iter().flat_map(|found| found.reading.alternatives()).flatten();
    let mut near = readings.filter(|&day| (day - tagged).get_days().abs() <= MOST_DAYS);
    near.next().or(may_be(written, tagged).then_some(tagged))
}

/// Whether it has the year of `day`, and no other month.
fn may_be(written: &str, day: Date) -> bool {
    // `2025.04` is found only in its brackets.
    let written = &format!(" ({written})");
    let is_its_month = |found: Found| {
        let month = &written[found.span];
        ["%Y-%m", "%Y/%m", "%Y.%m", "%m/%Y"]
            .iter()
            .any(|form| month == day.strftime(form).to_string())
            || month
                .get(..3)
                .is_some_and(|name| day.strftime("%b").to_string().eq_ignore_ascii_case(name))
    };
    written.contains(&day.year().to_string()) && find_month(written).is_none_or(is_its_month)
}

/// A date that lacks its century or its day.
pub fn find_partial(text: &str) -> Option<Found> {
    find_short(text).or_else(|| find_month(text))
}

/// A day with two digits for its year, such as `06/07/23`, `7-Jun-23` or `Jun 7, '23`.
fn find_short(text: &str) -> Option<Found> {
    static SHORT: LazyLock<Regex> = LazyLock::new(|| {
        let (number, name) = ("[0-9]{1,2}", "[A-Z][a-z]{2,8}");
        let forms = [
            format!("{number}[-/](?:{number}|{name})[-/]"),
            format!("{number} {name},? |{name} {number}, |{number}{name}"),
            r"0[0-9]\.[0-9]{2}\.|[0-9]{2}\.0[0-9]\.".into(),
        ];
        let anywhere = format!(r"(?:^|[ (\[])(({})'?([0-9]{{2}}))(?:$|[ )\],:])", forms.join("|"));
        // Without a padded part, only its brackets tell a day from a version.
        let bracketed = r" \((([0-3][0-9]\.1[0-2]\.)([0-9]{2}))\)";
        Regex::new(&format!("{anywhere}|{bracketed}")).expect("the pattern is valid")
    });
    let may_have_one = text.matches(['-', '/', ' ', '.']).nth(1).is_some();
    let captures = may_have_one.then(|| SHORT.captures(text))??;
    let (_, [written, start, year]) = captures.extract();
    let century = |year: &str| if year < "70" { 20 } else { 19 };
    let whole = find_all(&format!("{start}{}{year}", century(year))).pop()?.reading;
    let year_first = find_all(&format!("{}{written}", century(written))).pop();
    let year_first = year_first.and_then(|found| found.reading.exact());
    let reading = match whole {
        _ if year_first.is_none() || start.contains(char::is_alphabetic) => whole,
        // `23/06/07` may as well start with its year.
        Reading::ShowsOrder(day, DateOrder::DayFirst) => {
            Reading::NoCentury { day_first: Some(day), year_first }
        }
        Reading::Exact(day) if start.contains('.') => {
            Reading::NoCentury { day_first: Some(day), year_first }
        }
        Reading::Impossible => Reading::NoCentury { day_first: None, year_first },
        reading => reading,
    };
    Some(Found { span: captures.iter().flatten().nth(1)?.range(), reading })
}

fn read(captures: &Captures) -> Option<Reading> {
    let parts: Vec<&str> = captures.iter().skip(1).flatten().map(|part| part.as_str()).collect();
    let date = |year: &str, month: i8, day: &str| {
        Date::new(year.parse().ok()?, month, day.parse().ok()?).ok()
    };
    let is_number = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
    let exact = match parts[..] {
        ["0", ".", _, _] | [_, ".", "0", _] => return None,
        [day, ".", month, year] if date(year, month.parse().ok()?, day).is_some() => {
            date(year, month.parse().ok()?, day)
        }
        [first, _, second, year] => {
            let day_first = date(year, second.parse().ok()?, first);
            return Some(match (day_first, date(year, first.parse().ok()?, second)) {
                (Some(one), Some(other)) if one == other => Reading::Exact(one),
                (Some(day_first), Some(month_first)) => {
                    Reading::Ambiguous { day_first, month_first }
                }
                (Some(date), None) => Reading::ShowsOrder(date, DateOrder::DayFirst),
                (None, Some(date)) => Reading::ShowsOrder(date, DateOrder::MonthFirst),
                (None, None) => Reading::Impossible,
            });
        }
        [name, day, year] if !is_number(name) => date(year, month(name)?, day),
        [year, day, name] if !is_number(name) => date(year, month(name)?, day),
        [year, number, day] if is_number(number) => date(year, number.parse().ok()?, day),
        [year, name, day] if year.len() == 4 => date(year, month(name)?, day),
        [day, name, year] => date(year, month(name)?, day),
        _ => return None,
    };
    Some(exact.map_or(Reading::Impossible, Reading::Exact))
}

fn month(name: &str) -> Option<i8> {
    let name = name.to_lowercase();
    let at = MONTHS.iter().position(|starts| starts.iter().any(|start| name.starts_with(start)))?;
    Some(at as i8 + 1)
}

/// The order of day and month that a file's dates agree on, if they do.
pub fn agreed_order(readings: impl Iterator<Item = Reading>) -> Option<DateOrder> {
    let mut orders = readings.filter_map(|reading| match reading {
        Reading::ShowsOrder(_, order) => Some(order),
        _ => None,
    });
    let first = orders.next()?;
    orders.all(|order| order == first).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reading(text: &str) -> Option<Reading> {
        find_all(text).pop().map(|found| found.reading)
    }

    #[test]
    fn one_day_in_every_spelling() {
        for text in [
            "2023-06-07",
            "2023-6-7T10:00:00Z",
            "2023/6/7",
            "2023年6月7日",
            "07.06.2023",
            "June 7th, 2023",
            "JUN. 7 2023",
            "7 Jun 2023",
            "7th of June, 2023",
            "7. Juni 2023",
            "07-Jun-2023",
            "Wed Jun  7 12:00:00 CET 2023",
            "Wed Jun 7 11:12:21 PM CET 2023",
            "June 7 , 2023",
            "Wed 7 Jun 16:26:30 CEST 2023",
            "2023 June 7",
            "2023, June 7",
            "7/Jun/2023",
            "Jun-07-2023",
            "07Jun2023",
            "June the 7th, 2023",
            "2023 06 07",
            "1.2.3 [20230607]",
            "1.2.3 (20230607)",
            "1.2.3 - 20230607",
            "1.2.3 - 2023-Jun-07",
            "1.2.3 June 7, 2023",
            "1.2.3 2023-06-07",
        ] {
            assert_eq!(reading(text), Some(Reading::Exact(Date::constant(2023, 6, 7))), "{text}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        assert!(matches!(reading("03/04/2023"), Some(Reading::Ambiguous { .. })));
        assert_eq!(reading("2023-02-30"), Some(Reading::Impossible));
        for text in
            ["1.0.1950", "2021-06", "20180-09-05", "June 2023", "1.2.3 June 2023", "Version 7 2023"]
        {
            assert_eq!(reading(text), None, "{text}");
        }
    }
}
