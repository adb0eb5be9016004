//! Mintlify's `<Update label="1.2.0" description="2024-06-07">`, respelt as a heading.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::{format::Edit, version::Version};

/// A code fence, or a tag on a line of its own.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let fence = r"```[^`\n]*\n(?s:.*?)^[ \t]*```";
    let tag = r#"<(/?)(Update|Tabs?)\b((?:"[^"\n]*"|[^<>"]){0,1000})>[ \t]*$"#;
    Regex::new(&format!(r"(?m)^[ \t]*(?:{fence}|{tag})")).expect("the pattern is valid")
});
static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"\s(label|description|title)=(?:"([^"]*)"|'([^']*)')"#)
        .expect("the pattern is valid")
});

pub fn are_in(text: &str) -> bool {
    text.contains("</Update>") && tags(text).any(|tag| &tag[2] == "Update")
}

/// Those in a code fence are examples.
fn tags(text: &str) -> impl Iterator<Item = Captures<'_>> {
    TAG.captures_iter(text).filter(|found| found.get(2).is_some())
}

/// The title of a tab around some updates says what they are releases of.
pub fn respell(text: &str) -> Vec<Edit> {
    let (mut edits, mut tab, mut body) = (Vec::new(), "", None);
    for found in tags(text) {
        let (span, slash, name) = (found.get_match().range(), &found[1], &found[2]);
        let attributes = found.get(3).map_or("", |it| it.as_str());
        let values = ATTRIBUTE.captures_iter(attributes).map(|it| it.extract::<2>().1[1]);
        let respelt = match (slash, name, body) {
            ("", "Update", _) => {
                body = Some(span.end);
                heading(tab, values.collect())
            }
            (_, "Update", Some(start)) => {
                body = None;
                edits.extend(unindent(start, &text[start..span.start]));
                String::new()
            }
            (_, _, None) => {
                tab = { values }.next().unwrap_or_default();
                String::new()
            }
            _ => continue,
        };
        edits.push(Edit { span, text: format!("\n{respelt}\n").into() });
    }
    edits
}

/// Either of label and description may be the version.
fn heading(tab: &str, mut parts: Vec<&str>) -> String {
    let is_version = |part: &&str| Version::parse(part).is_some_and(|version| !version.is_day());
    parts.sort_by_key(|part| !is_version(part));
    match parts.first().is_some_and(is_version) && !tab.is_empty() {
        true => format!("# {}@{}", tab.replace(' ', "-"), parts.join(" - ")),
        false => format!("# {}", parts.join(" - ")),
    }
}

/// MDX has no indented code, so a body may have any margin.
fn unindent(start: usize, body: &str) -> impl Iterator<Item = Edit> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = body.lines().find(|line| !line.trim().is_empty()).map_or(0, indent);
    body.match_indices('\n').filter(move |_| margin > 0).map(move |(end, _)| {
        let line = start + end + 1;
        Edit { span: line..line + indent(&body[end + 1..]).min(margin), text: "".into() }
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_update_in_a_code_fence_is_an_example() {
        let update = "<Update label=\"v9.0.0\">\n- A lid.\n</Update>\n";
        let example = format!("```mdx\n{update}```\n");
        assert!(!super::are_in(&example));
        let edits = super::respell(&format!("{example}\n{update}"));
        assert!(edits.len() == 2 && edits.iter().all(|edit| edit.span.start >= example.len()));
    }
}
