//! Sphinx's roles in Markdown: MyST's ``{pr}`12` ``, and `` :pr:`12` `` left from a conversion.

use pulldown_cmark::Event;

use crate::{
    format::{events::Events, rst},
    markdown::{self, Spanned},
};

/// Puts what each role shows in its place.
pub fn read(events: Vec<Spanned>) -> Vec<Spanned> {
    let is_role = |two: &[Spanned]| match two {
        [(Event::Text(before), _), (Event::Code(_), _)] => split_role(before).is_some(),
        _ => false,
    };
    if !events.windows(2).any(is_role) {
        return events;
    }
    let mut read: Vec<Spanned> = Vec::with_capacity(events.len());
    let mut follows_role = false;
    for (event, span) in events {
        let role = match (&event, read.last()) {
            (Event::Code(code), Some((Event::Text(before), at))) => split_role(before)
                .map(|(words, name)| (words.to_owned(), name.to_owned(), code, at.start)),
            _ => None,
        };
        if let Some((words, name, code, start)) = role {
            let mut out = Events::default();
            out.span = start..span.end;
            out.text(&words);
            rst::write_role(&name, code, &mut out);
            out.close();
            read.pop();
            read.extend(out.finish());
            follows_role = true;
            continue;
        }
        match (std::mem::take(&mut follows_role), &event, read.last_mut()) {
            // A trailer is found in one run of text. Its length is bounded to keep this linear.
            (true, Event::Text(more), Some((Event::Text(words), at))) if words.len() < 2000 => {
                (*words, at.end) = ([&**words, more].concat().into(), span.end);
            }
            _ => read.push((event, span)),
        }
    }
    read
}

/// The words before the role's name that ends a text, and that name.
fn split_role(text: &str) -> Option<(&str, &str)> {
    let is_in_name = |c: char| c.is_ascii_lowercase() || ":-_".contains(c);
    let (words, name) = match text.strip_suffix('}') {
        Some(rest) => {
            let words = rest.trim_end_matches(is_in_name);
            (words.strip_suffix('{')?, &rest[words.len()..])
        }
        None => {
            let (words, role) = text.split_at(text.trim_end_matches(is_in_name).len());
            let name = role.strip_prefix(':')?.strip_suffix(':')?;
            (markdown::with_emoji(role) == role).then_some((words, name))?
        }
    };
    let is_apart = words.is_empty() || words.ends_with([' ', '(', '[', '/']);
    (is_apart && name.starts_with(|c: char| c.is_ascii_lowercase())).then_some((words, name))
}
