//! Syntax highlighting, as a few short classes that the stylesheet colours.

use std::sync::LazyLock;

use syntect::{
    easy::ScopeRegionIterator,
    parsing::{ParseState, Scope, ScopeStack, SyntaxSet},
};

use crate::markdown::escape;

/// Grammars can take more than linear time, so unusually long code is left plain.
const MOST_BYTES: usize = 50_000;
const MOST_BYTES_IN_LINE: usize = 1_000;

/// Loaded only when a code block names its language.
static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

static CLASSES: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    let classes = [
        ("comment", "hl-comment"),
        ("entity.name", "hl-name"),
        ("meta.mapping.key", "hl-name"),
        ("variable.function", "hl-name"),
        ("support.function", "hl-name"),
        ("markup.heading", "hl-name"),
        ("string", "hl-string"),
        ("markup.inserted", "hl-string"),
        ("constant", "hl-constant"),
        ("variable.parameter", "hl-constant"),
        ("keyword.operator", ""),
        ("keyword", "hl-keyword"),
        ("storage", "hl-keyword"),
        ("markup.deleted", "hl-keyword"),
    ];
    classes
        .into_iter()
        .filter_map(|(scope, class)| Some((Scope::new(scope).ok()?, class)))
        .collect()
});

pub fn write(out: &mut String, language: &str, code: &str) {
    match highlighted(language, code) {
        Some(html) => out.push_str(&html),
        None => escape(out, code),
    }
}

fn highlighted(language: &str, code: &str) -> Option<String> {
    if code.len() > MOST_BYTES || code.lines().any(|line| line.len() > MOST_BYTES_IN_LINE) {
        return None;
    }
    let language = match language {
        "shell" => "sh",
        "text" | "txt" | "console" | "plain" => return None,
        other => other,
    };
    let mut state = ParseState::new(SYNTAXES.find_syntax_by_token(language)?);
    let (mut html, mut stack, mut open) = (String::new(), ScopeStack::new(), "");
    for line in code.split_inclusive('\n') {
        for (text, operation) in
            ScopeRegionIterator::new(&state.parse_line(line, &SYNTAXES).ok()?, line)
        {
            stack.apply(operation).ok()?;
            if !text.is_empty() {
                switch_class(&mut html, &mut open, class_of(&stack));
                escape(&mut html, text);
            }
        }
    }
    switch_class(&mut html, &mut open, "");
    Some(html)
}

fn class_of(stack: &ScopeStack) -> &'static str {
    let applies = |(prefix, _): &&(Scope, &str)| {
        stack.as_slice().iter().any(|&scope| prefix.is_prefix_of(scope))
    };
    CLASSES.iter().find(applies).map_or("", |(_, class)| class)
}

fn switch_class(html: &mut String, open: &mut &'static str, class: &'static str) {
    if *open != class {
        html.push_str(if open.is_empty() { "" } else { "</span>" });
        html.extend(["<span class=\"", class, "\">"].into_iter().filter(|_| !class.is_empty()));
        *open = class;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_stays_text_in_any_language() {
        let mut html = String::new();
        write(&mut html, "toml", "a = \"<b>\"\n");
        write(&mut html, "no-such-language", "<i>");
        assert!(html.contains("<span class=\"hl-string\">&quot;&lt;b&gt;&quot;</span>"), "{html}");
        assert!(html.ends_with("&lt;i&gt;"));
    }
}
