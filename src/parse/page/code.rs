//! What docs tools read into a code block: its title, and the lines that they hide.

use std::sync::LazyLock;

use regex::Regex;

use crate::{config::Tool, docs::fence::attribute};

/// The language in `py title="a.py"`, `{ .py .annotate }`, `js{1,3}` or `rust,ignore`.
pub fn language(info: &str) -> &str {
    let info = info.trim_start_matches(['{', ' ', '.']);
    let word = &info[..info.find([' ', ',', '{', '}', '[', '"']).unwrap_or(info.len())];
    if word.contains('=') { "" } else { word }
}

/// VitePress puts the title in brackets.
pub fn title(info: &str) -> Option<&str> {
    let bracketed = || info.split_once(" [")?.1.strip_suffix(']');
    attribute(info, "title").or_else(bracketed).filter(|title| !title.is_empty())
}

/// The code as the other tool shows it.
pub fn shown(code: &str, info: &str, tool: Option<Tool>) -> String {
    let lines = code.split_inclusive('\n');
    if let Some(prefix) = hiding_prefix(info).filter(|_| tool == Some(Tool::MdBook)) {
        return lines.filter(|line| !line.trim_start().starts_with(prefix)).collect();
    }
    match (tool, language(info)) {
        (Some(Tool::MdBook), "rust") => lines.filter_map(unless_hidden_in_rust).collect(),
        (Some(Tool::Docusaurus), _) => lines.filter(|line| !asks_for_highlight(line)).collect(),
        (Some(_), "console") if code.contains("</font>") || code.contains("</span>") => {
            without_colours(code)
        }
        (Some(Tool::MkDocs), _) if code.contains(")!") => with_plain_annotations(code),
        _ => code.to_owned(),
    }
}

fn hiding_prefix(info: &str) -> Option<&str> {
    attribute(info, "hidelines")?.split(',').next().filter(|prefix| !prefix.is_empty())
}

/// `# (1)!` points to the first item of the list below the code.
fn with_plain_annotations(code: &str) -> String {
    static MARK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"((?:[#;*]|//|--) *\([0-9]+\))!").expect("the pattern is valid")
    });
    MARK.replace_all(code, "$1").into_owned()
}

/// `# ` hides a line that is only there for the compiler, and `##` stands for `#`.
fn unless_hidden_in_rust(line: &str) -> Option<String> {
    match line.trim_start() {
        start if start.starts_with("##") => Some(line.replacen('#', "", 1)),
        start if start.starts_with("# ") || start.trim_end() == "#" => None,
        _ => Some(line.to_owned()),
    }
}

fn asks_for_highlight(line: &str) -> bool {
    let words = line.trim_matches(|c: char| !c.is_alphanumeric());
    matches!(words, "highlight-next-line" | "highlight-start" | "highlight-end")
}

/// A terminal's output, copied as HTML for a script to colour.
fn without_colours(code: &str) -> String {
    static COLOUR: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("</?(?:font|span|b|i|u)(?: [ -;=?-~]*)?>").expect("the pattern is valid")
    });
    html_escape::decode_html_entities(&COLOUR.replace_all(code, "")).into_owned()
}
