//! A release's date, where it stands below the heading.

use pulldown_cmark::{Event, Tag};

use crate::{
    markdown,
    parse::{
        date::{self, Reading},
        piece::Piece,
        release_heading::{self, ReleaseHeading},
    },
    version::Version,
};

/// How many paragraphs may stand between a heading and its date.
const MOST_PARAGRAPHS_BEFORE: usize = 2;
/// And how many pieces of any kind, if it has a label such as "Released".
const MOST_PIECES_BEFORE: usize = 20;

pub struct DateLine {
    /// Its place among the pieces below the heading.
    pub at: usize,
    pub reading: Reading,
    pub written: String,
    /// Whether the line says nothing else.
    pub is_only_date: bool,
    has_label: bool,
}

/// The first piece may go on after its date. A later one has to be only a date.
pub fn find(below: &[Piece], heading: &ReleaseHeading) -> Option<DateLine> {
    let is_introduction = |piece: &&Piece| {
        piece.is_paragraph()
            && !(piece.is_short_line()
                && release_heading::leading_version(&piece.text()).is_some()
                && piece.span.len() < 40)
    };
    let paragraphs = below.iter().take(MOST_PARAGRAPHS_BEFORE).take_while(is_introduction).count();
    let lines = below
        .iter()
        .enumerate()
        .take(paragraphs + 1)
        .filter_map(|(at, piece)| read(at, piece, heading));
    // A list of days tells when each change was made.
    let starts_diary = |line: &DateLine| {
        let next = below.get(line.at + 1).filter(|next| next.is_item() && below[line.at].is_item());
        next.and_then(|next| read(0, next, heading))
            .is_some_and(|it| it.is_only_date && !it.has_label)
            && !line.has_label
    };
    let near = { lines }.find(|line| {
        line.at == 0 || (line.is_only_date && below[line.at].heading_level().is_none())
    });
    let near = near.filter(|line| !starts_diary(line));
    near.or_else(|| {
        let own = below.iter().take(MOST_PIECES_BEFORE).take_while(|it| !ends_search(it));
        let short = own.enumerate().filter(|(_, piece)| piece.span.len() < 60);
        let mut lines = short.filter_map(|(at, piece)| read(at, piece, heading));
        lines.find(|line| line.is_only_date && line.has_label)
    })
}

/// Whether the first line says "unreleased", or one of the first something like "Date: TBA".
pub fn is_blank(below: &[Piece]) -> bool {
    let own = below.iter().take(MOST_PARAGRAPHS_BEFORE + 2);
    own.take_while(|piece| piece.heading_level().is_none()).enumerate().any(|(at, piece)| {
        let text = if piece.span.len() < 80 { piece.text() } else { return false };
        let is_labelled = text.to_lowercase().contains("date:");
        (at == 0 && (piece.is_short_line() || piece.is_quote()) || is_labelled)
            && text.len() < 40
            && release_heading::is_marked_draft(&text)
            && !text.contains(" was ")
    })
}

/// The date of a heading that says nothing else.
pub fn day_heading(piece: &Piece) -> Option<(Reading, String)> {
    piece.heading_level().and_then(|_| day_alone(piece))
}

/// The date of a heading or line that says nothing else.
pub fn day_alone(piece: &Piece) -> Option<(Reading, String)> {
    (piece.span.len() < 80).then_some(())?;
    let line = read(0, piece, &ReleaseHeading::default())?;
    (line.is_only_date && line.reading != Reading::NoDay).then_some((line.reading, line.written))
}

/// What follows a heading, or a line that may be one, is another section's or release's.
fn ends_search(piece: &Piece) -> bool {
    piece.heading_level().is_some()
        || piece.span.len() < 40 && release_heading::leading_version(&piece.text()).is_some()
}

fn read(at: usize, piece: &Piece, heading: &ReleaseHeading) -> Option<DateLine> {
    let is_heading = piece.heading_level().is_some();
    if !piece.is_paragraph() && !is_heading && !piece.is_quote() && !piece.is_item() {
        return None;
    }
    // A bullet may be a date, with the notes nested in it.
    let events = piece.label_and_rest().map_or(piece.events, |(label, _)| label);
    let text = markdown::plain_text(events);
    let start = &text[..text.floor_char_boundary(80)];
    let found = date::find_all(start).into_iter().next().or_else(|| date::find_partial(start))?;
    let label = &text[..found.span.start];
    let is_labelled = label.split(|c: char| !c.is_alphanumeric()).all(is_label);
    let is_told =
        || piece.is_paragraph() && tells_of_release(label, &text[found.span.end..], heading);
    let named = text[found.span.end..].trim_start_matches([' ', '-']).strip_prefix("version ");
    let is_of_another = named
        .and_then(Version::parse)
        .zip(heading.version.as_ref())
        .is_some_and(|(theirs, ours)| !theirs.same_numbers(ours));
    ((is_labelled || is_told()) && !is_of_another).then_some(())?;
    let is_other_content = |(event, _): &markdown::Spanned| {
        matches!(
            event,
            Event::Html(_)
                | Event::InlineHtml(_)
                | Event::FootnoteReference(_)
                | Event::Start(Tag::Image { .. })
        )
    };
    let is_only_date = is_labelled
        && !text[found.span.end..].contains(char::is_alphanumeric)
        && !events.iter().any(is_other_content);
    let must_be_alone = is_heading
        || found.reading == Reading::NoDay
        || (piece.is_item() && !label.contains(char::is_alphabetic));
    let is_release =
        || release_heading::recognise(&text).is_some_and(|heading| !heading.may_be_date);
    if (must_be_alone && !is_only_date) || (is_heading && is_release()) {
        return None;
    }
    let written = if is_only_date { text.trim_matches(['(', ')', '.']) } else { &text[found.span] };
    Some(DateLine {
        at,
        reading: found.reading,
        written: written.to_owned(),
        is_only_date,
        has_label: label.contains(char::is_alphabetic),
    })
}

/// Whether a line's first sentence ends in the day of this release: "1.2 was released on …",
/// "Bugfix release, …".
fn tells_of_release(before: &str, after: &str, heading: &ReleaseHeading) -> bool {
    let own = heading.version.as_ref().map_or("", |version| version.as_str());
    let lower = before.replacen(own, "", 1).to_lowercase();
    let says =
        |words: &[&str]| lower.split(|c: char| !c.is_alphabetic()).any(|it| words.contains(&it));
    let is_set_off = before.trim_end().ends_with([',', '(', '-', '–', '—'])
        && before.len() < 30
        && !after.contains(char::is_alphanumeric);
    let is_said = says(&["released", "published", "shipped", "tagged"])
        && (after.is_empty() || after.starts_with(['.', ')', ',']));
    (is_set_off || is_said)
        && !lower.contains(|c: char| c.is_ascii_digit())
        && !says(&["be", "not", "since", "until", "before", "after", "which", "that"])
}

pub fn is_label(word: &str) -> bool {
    let word = word.to_lowercase();
    ["", "date", "on", "at", "was", "this", "datum"].contains(&&*word)
        || ["releas", "relas", "publish", "发布", "日期"]
            .iter()
            .any(|start| word.starts_with(start))
        || word.ends_with("day")
}
