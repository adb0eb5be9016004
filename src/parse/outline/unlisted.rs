//! Says so where releases have no notes because their changes are in a table, HTML, code or a quotation.

use pulldown_cmark::{Event, Tag};

use crate::{
    diagnostic::{Code, Diagnostic},
    parse::{fold, piece::Piece, reader::Reader},
};

/// `bodies` are those of the releases without notes. One in twenty is no habit of the file.
pub fn warn(bodies: &[Vec<Piece>], releases: usize, reader: &mut Reader) {
    let unlisted = bodies.iter().filter_map(|body| {
        body.iter()
            .find_map(|piece| Some((reader.line(piece), markup(piece, body.len() == 1, reader)?)))
    });
    // A page for one release often has a table of platforms.
    let unlisted: Vec<_> =
        unlisted.filter(|(_, markup)| releases > 1 || *markup != "a table").collect();
    if let [(line, markup), others @ ..] = &unlisted[..]
        && unlisted.len() * 20 > releases
    {
        let others = match others.len() {
            0 => String::new(),
            more => format!(", like {more} more,"),
        };
        let message = format!("this release{others} has no notes: its changes are in {markup}");
        let remedy = "write each change as an item of a list, like `- Fixed the lid.`";
        reader
            .warnings
            .push(Diagnostic::new(Code::UnsupportedMarkup, message, remedy).at_line(*line));
    }
}

fn markup(piece: &Piece, is_alone: bool, reader: &Reader) -> Option<&'static str> {
    let source = reader.source(piece);
    let is_bullet = |line: &&str| ["- ", "* "].iter().any(|it| line.trim_start().starts_with(it));
    let is_list = || source.lines().filter(is_bullet).count() * 3 >= source.lines().count();
    let has_several = !piece.is_fenced_code() || source.lines().count() > 3;
    match piece.events[0].0 {
        Event::Start(Tag::Table(_)) if !fold::has_checksums(source) => Some("a table"),
        Event::Start(Tag::HtmlBlock) if source.contains("<li>") || is_list() => Some("HTML"),
        Event::Start(Tag::BlockQuote(None)) if is_alone && source.lines().count() > 2 => {
            Some("a quotation")
        }
        Event::Start(Tag::CodeBlock(_)) if is_list() || is_alone && has_several => {
            Some("a code block")
        }
        _ => None,
    }
}
