//! YAML, whose strings need no quotes.

use super::painter::{Class, Painter, quoted, run};

pub fn paint(painter: &mut Painter) {
    // The indent of the key whose value is a `|` or `>` block, while in one.
    let mut block = None;
    while !painter.rest().is_empty() {
        let line = painter.line();
        let indent = run(line, |c| c == ' ');
        if block.is_some_and(|outer| indent > outer || indent == line.len()) {
            painter.take_line(Class::String);
        } else {
            let markers = line.len() - without_markers(line).len();
            painter.take(Class::Plain, markers);
            painter.within(line.len() - markers, entry);
            block = line.trim_end_matches(['-', '+', ' ']).ends_with(['|', '>']).then_some(markers);
        }
        painter.take_char();
    }
}

fn without_markers(line: &str) -> &str {
    line.trim_start().trim_start_matches("- ").trim_start()
}

/// `key: value # comment`, any part of which may be missing.
fn entry(painter: &mut Painter) {
    let line = painter.rest();
    let after_quotes = leading_string(line);
    let content = &line[..comment_start(line, after_quotes)];
    let colon = content[after_quotes..].find(": ").map(|at| after_quotes + at);
    let key = colon.or(content.strip_suffix(':').map(str::len));
    if let Some(key) = key.filter(|_| !line.starts_with(['{', '['])) {
        painter.take(Class::Name, key);
        painter.take_char();
        painter.take_while(Class::Plain, |c| c == ' ');
    }
    let rest = painter.rest();

    let value = rest[..comment_start(rest, leading_string(rest))].trim_end();
    let class = match value {
        "true" | "false" | "null" | "~" => Class::Constant,
        _ if value.starts_with(['|', '>', '{', '[']) || value == "---" => Class::Plain,
        _ if value.parse::<f64>().is_ok() => Class::Constant,
        _ => Class::String,
    };
    painter.take(class, value.len());
    painter.take_while(Class::Plain, char::is_whitespace);
    painter.take_line(Class::Comment);
}

/// The length of the quoted string that starts `text`, or 0.
fn leading_string(text: &str) -> usize {
    if text.starts_with(['"', '\'']) { quoted(text, &text[..1], false) } else { 0 }
}

fn comment_start(text: &str, from: usize) -> usize {
    if text.starts_with('#') {
        0
    } else {
        text[from..].find(" #").map_or(text.len(), |at| from + at)
    }
}
