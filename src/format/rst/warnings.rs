//! What the reader could not carry out, as diagnostics.

use indexmap::IndexMap;

use crate::{
    diagnostic::{Code, Diagnostic},
    format::SourceText,
};

pub fn undefined_links(links: &[(usize, String)], text: &SourceText) -> Vec<Diagnostic> {
    let warning = |(offset, name): &(usize, String)| {
        let message = format!("the link `{name}` is not defined");
        let remedy = format!("add a line `.. _{name}: https://…`, or drop the underscore");
        Diagnostic::new(Code::UndefinedLink, message, remedy).at_line(text.line(*offset))
    };
    links.iter().map(warning).collect()
}

/// One warning for each name, at its first use.
pub fn unknown_directives(uses: &[(usize, String)], text: &SourceText) -> Vec<Diagnostic> {
    let mut by_name: IndexMap<&str, (usize, usize)> = IndexMap::new();
    for (offset, name) in uses {
        by_name.entry(name).or_insert((*offset, 0)).1 += 1;
    }
    let warning = |(name, (offset, count))| {
        let times = if count == 1 { String::new() } else { format!(", used {count} times,") };
        let message =
            format!("the directive `{name}`{times} needs Sphinx, so only its own text is shown");
        let remedy = "write out what it stands for, or add \"unsupported-markup\" to check.allow";
        Diagnostic::new(Code::UnsupportedMarkup, message, remedy).at_line(text.line(offset))
    };
    by_name.into_iter().map(warning).collect()
}
