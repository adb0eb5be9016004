//! A paragraph in which each line is a release, as a list.

use std::sync::LazyLock;

use regex::Regex;

use crate::format::Edit;

const FEWEST: usize = 3;

/// `1.2.0 - Fixed the lid`, which may be bold as a whole.
static RELEASE: LazyLock<Regex> = LazyLock::new(|| {
    let line = r"v?[0-9]+\.[0-9][\w.-]*(?: [-–—]|:) [^\n]*?";
    Regex::new(&format!(r"(?m)^(?:\*\*({line})\*\*|({line})) *$")).expect("the pattern is valid")
});

pub fn respell(start: usize, paragraph: &str) -> Vec<Edit> {
    let opens_so =
        paragraph.trim_start_matches(['*', 'v']).starts_with(|c: char| c.is_ascii_digit());
    let lines = opens_so.then(|| RELEASE.captures_iter(paragraph)).into_iter().flatten();
    let bullets: Vec<Edit> = lines
        .map(|line| {
            let (span, (_, [words])) = (line.get_match().range(), line.extract());
            Edit { span: start + span.start..start + span.end, text: format!("- {words}").into() }
        })
        .collect();
    let is_list = bullets.len() >= FEWEST && bullets.len() * 10 >= paragraph.lines().count() * 9;
    if is_list { bullets } else { Vec::new() }
}
