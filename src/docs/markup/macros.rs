//! What a template engine, a preprocessor or JavaScript would fill in.
//!
//! Each function gives the Markdown for what starts `text`, and how many bytes that stands for.

use super::{Context, TO_UNKNOWN, escaped, tags};
use crate::{config::Tool, docs::fence::unquoted, markdown::escape};

/// No macro is longer.
const MOST_BYTES: usize = 2000;

/// Marks the place of text that we cannot make, with some `words` and what was `written` there.
pub fn gap(words: &str, written: &str) -> String {
    let mut html = String::from("<span class=\"doc-gap\" title=\"");
    escape(&mut html, &written.split_whitespace().collect::<Vec<_>>().join(" "));
    // A bar would end a table's cell, and a brace start another macro.
    let html = html.replace('|', "&#124;").replace('{', "&#123;").replace('`', "&#96;");
    format!("{html}\">{}</span>", escaped(words))
}

/// The gap for a name or a call, such as `since("1.2")`, which keeps the words of both.
fn gap_for_code(code: &str, written: &str) -> String {
    let words = code.split(|c: char| c.is_whitespace() || "(){}[]\"'`,|#=".contains(c));
    gap(&words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "), written)
}

/// What stands between two marks, within one paragraph, and the length of it all.
fn between<'a>(
    text: &'a str,
    [start, end]: [&str; 2],
    page: &mut Context,
) -> Option<(&'a str, usize)> {
    let near = text[..text.floor_char_boundary(MOST_BYTES)].strip_prefix(start)?;
    let inner = Some(&near[..page.find(near, end)?]).filter(|inner| !inner.contains("\n\n"))?;
    Some((inner.trim_matches(['-', ' ', '\n']), start.len() + inner.len() + end.len()))
}

/// Jinja's `{% statement %}` and `{# comment #}`, and anyone's `{{ value }}`.
pub fn template(text: &str, line: usize, page: &mut Context) -> Option<(String, usize)> {
    let is_jinja = page.tool? == Tool::MkDocs;
    if is_jinja && let Some((statement, length)) = between(text, ["{%", "%}"], page) {
        // What a statement governs stays, and it has no words of its own.
        match statement.split_whitespace().next()? {
            name @ ("raw" | "endraw") => page.is_raw = name == "raw",
            _ if page.is_raw => return None,
            name => page.note("macro", format!("{{% {name} %}}"), line),
        }
        return Some((String::new(), length));
    } else if page.is_raw || page.is_in_code_element {
        return None;
    } else if is_jinja && let Some((_, length)) = between(text, ["{# ", "#}"], page) {
        return Some((String::new(), length));
    }
    let (code, length) =
        between(text, ["{{", "}}"], page).or_else(|| between(text, ["{%", "%}"], page))?;
    if unquoted(code) != code {
        return Some((escaped(unquoted(code)), length));
    }
    code.starts_with(|c: char| c.is_alphabetic() || "#/_".contains(c)).then_some(())?;
    page.note("macro", text[..length].lines().next()?, line);
    Some((gap_for_code(code, &text[..length]), length))
}

/// A link's destination with a macro in it, and perhaps a title, up to `end`.
pub fn destination(
    text: &str,
    end: char,
    line: usize,
    page: &mut Context,
) -> Option<(String, usize)> {
    page.tool.filter(|_| !page.is_mdx && !page.is_raw)?;
    let (mut rest, mut first) = (text.trim_start_matches(' '), None);
    loop {
        rest = &rest[rest.find(['{', ' ', '\n', end])?..];
        let Some((_, length)) = between(rest, ["{{", "}}"], page) else { break };
        first = first.or(rest[..length].lines().next());
        rest = &rest[length..];
    }
    let first = first?;
    let title = &rest[..rest.find(['\n', end]).filter(|&at| rest[at..].starts_with(end))?];
    (title.trim().is_empty() || unquoted(title.trim()) != title.trim()).then_some(())?;
    page.note("computed link", first, line);
    Some((TO_UNKNOWN.into(), text.len() - rest.len() + title.len()))
}

/// MDX's `{expression}`. Before its second version braces were text, so most of them stay.
pub fn expression(text: &str, line: usize, page: &mut Context) -> Option<(String, usize)> {
    if text.starts_with("{/*") {
        return Some((String::new(), page.find(text, "*/}")? + 3));
    }
    let length = page.search(|| tags::expression_length(text))?;
    let (written, code) = (&text[..length], text[1..length - 1].trim());
    let string =
        code.strip_prefix('`').and_then(|it| it.strip_suffix('`')).unwrap_or(unquoted(code));
    if string != code {
        return Some((escaped(string), length));
    }
    let inner = &text[1..length - 1];
    let is_element = code.starts_with('<') && (code.contains("</") || code.ends_with("/>"));
    if let Some((condition, shown)) = is_element.then_some(("", inner)).or(inner.split_once("&&"))
        && let element = shown.trim_start_matches([' ', '\n', '('])
        && element.starts_with('<')
        && !condition.contains("=>")
    {
        // As with Jinja, what a condition governs stays.
        let closer = length - 1 - element.len() + element.trim_end_matches([' ', '\n', ')']).len();
        page.closers.insert(text.len() - closer, length - closer);
        if !is_element {
            page.note("JSX expression", text[..=condition.len()].trim_end(), line);
        }
        return Some((String::new(), length - 1 - element.len()));
    }
    let name = code.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    let markdown = if ["</", "/>", "=>"].iter().any(|sign| code.contains(sign)) {
        // Of code that makes elements, the words between their tags are kept.
        let words = code.split('>').skip(1).filter_map(|it| Some(it.split_once("</")?.0.trim()));
        let words = words.filter(|words| !words.is_empty() && !words.contains(['{', '<']));
        escaped(&words.collect::<Vec<_>>().join(" "))
    } else if page.declared.contains(name) {
        gap_for_code(code, written)
    } else {
        return None;
    };
    page.note("JSX expression", written.lines().next()?.trim_end(), line);
    Some((markdown, length))
}
