//! Says so where a Markdown changelog has blocks in the markup of some docs tool.

use std::sync::LazyLock;

use regex::Regex;

use super::{piece::Piece, reader::Reader};
use crate::diagnostic::{Code, Diagnostic};

/// A directive, a box, a Liquid tag, a Hugo shortcode or an MDX import.
static OPENER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^(?:\.\. [a-z-]+::|(?::{3,}|!!!|\?\?\?) ?\{?[a-z-]+|\{(?:%|\{[<%]) ?[a-z_-]+|import .* from ['"])"#)
        .expect("the pattern is valid")
});

pub fn warn(pieces: &[Piece], reader: &mut Reader) {
    let paragraphs = pieces.iter().filter(|piece| reader.text.is_markdown && piece.is_paragraph());
    let mut found =
        paragraphs.filter_map(|piece| Some((piece, OPENER.find(reader.source(piece))?)));
    let Some((piece, opener)) = found.next() else { return };
    let others = match found.count() {
        0 => String::new(),
        more => format!(", like {more} more,"),
    };
    let message = format!("`{}`{others} is no Markdown, and is shown as text", opener.as_str());
    let warning = Diagnostic::new(Code::UnsupportedMarkup, message, "write it as Markdown");
    reader.warnings.push(warning.at_line(reader.line(piece)));
}
