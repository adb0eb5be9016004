//! The links that rustdoc and its like make of code in brackets, as ``[`Kettle::boil`]``.

use pulldown_cmark::Event;

use crate::{format::Edit, markdown::Spanned};

/// Fewer are more likely brackets that are meant.
const FEWEST: usize = 3;

/// Only that tool knows where they lead, so they are shown as code.
pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    let in_brackets = |three: &[Spanned]| {
        let [(Event::Text(_), _), (Event::Code(_), code), (Event::Text(_), _)] = three else {
            return None;
        };
        let before = text[..code.start].strip_suffix('[')?;
        let after = text[code.end..].strip_prefix(']')?;
        let is_apart = before.ends_with([' ', '\n', '(']) && !after.starts_with(['(', '[']);
        is_apart.then(|| {
            [code.start - 1, code.end].map(|at| Edit { span: at..at + 1, text: "".into() })
        })
    };
    let found: Vec<_> = events.windows(3).filter_map(in_brackets).collect();
    if found.len() < FEWEST { Vec::new() } else { found.concat() }
}
