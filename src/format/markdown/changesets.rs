//! A changeset that opens with a heading, which changesets writes after its commit or thanks.

use std::sync::LazyLock;

use regex::Regex;

use crate::{format::Edit, markdown::Spanned};

pub fn is_by_changesets(text: &str) -> bool {
    text.contains("# Patch Changes")
}

pub fn respell(text: &str, _: &[Spanned]) -> Vec<Edit> {
    static HEADING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^- (?:[0-9a-f]{7,10}:|\[[^\n]*\)! -) (#{1,6} ([^*\n]*[^*\s]))$")
            .expect("the pattern is valid")
    });
    let all = is_by_changesets(text).then(|| HEADING.captures_iter(text));
    let bold = |found: regex::Captures| {
        Some(Edit { span: found.get(1)?.range(), text: format!("**{}**", &found[2]).into() })
    };
    all.into_iter().flatten().filter_map(bold).collect()
}
