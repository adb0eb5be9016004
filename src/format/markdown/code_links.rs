//! The links that rustdoc and its like make of code in brackets, as ``[`Kettle::boil`]`` or
//! ``[`boil`][kettle.Kettle.boil]``.

use std::sync::LazyLock;

use pulldown_cmark::Event;
use regex::Regex;

use crate::{format::Edit, markdown::Spanned};

/// Fewer are more likely brackets that are meant.
const FEWEST: usize = 3;

static OBJECT: LazyLock<Regex> = LazyLock::new(|| {
    let name = "[A-Za-z_][A-Za-z0-9_]*";
    Regex::new(&format!(r"^\[(?:{name}(?:(?:\.|::){name})+)?\]")).expect("the pattern is valid")
});

/// Only that tool knows where they lead, so they are shown as code.
pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    let in_brackets = |three: &[Spanned]| {
        let [(Event::Text(_), _), (Event::Code(_), code), (Event::Text(_), _)] = three else {
            return None;
        };
        let before = text[..code.start].strip_suffix('[')?;
        let after = text[code.end..].strip_prefix(']')?;
        let after = OBJECT.find(after).map_or(after, |object| &after[object.end()..]);
        let is_apart =
            before.ends_with([' ', '\n', '(', '/', '*']) && !after.starts_with(['(', '[']);
        let brackets = [code.start - 1..code.start, code.end..text.len() - after.len()];
        is_apart.then(|| brackets.map(|span| Edit { span, text: "".into() }))
    };
    let found: Vec<_> = events.windows(3).filter_map(in_brackets).collect();
    if found.len() < FEWEST { Vec::new() } else { found.concat() }
}
