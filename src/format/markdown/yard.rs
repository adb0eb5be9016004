//! The links of YARD, Ruby's docs tool: `{file:guide.md the guide}` and `{Kettle::Lid#shut}`.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag};
use regex::{Captures, Regex};

use crate::{format::Edit, markdown::Spanned};

static LINK: LazyLock<Regex> = LazyLock::new(|| {
    let object = r"[A-Z][A-Za-z0-9_]*(?:::[A-Z][A-Za-z0-9_]*)*(?:::[A-Z]|#[a-z_])[A-Za-z0-9_.?!=]*";
    let title = r"(?:[ \n]+(?<title>[^{}\[\]]+))?";
    Regex::new(&format!(r"\{{(?:file:(?<file>[A-Za-z0-9_./#-]+)|(?<object>{object})){title}\}}"))
        .expect("the pattern is valid")
});

/// Edits that make a link of each file, and code of each object.
pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    let is_verbatim = |(event, _): &&Spanned| {
        matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock))
    };
    let mut verbatim = events.iter().filter(is_verbatim).map(|(_, span)| span).peekable();
    let respell = |link: Captures| {
        let span = link.get_match().range();
        while verbatim.next_if(|code| code.end <= span.start).is_some() {}
        if verbatim.peek().is_some_and(|code| code.start < span.start) {
            return None;
        }
        let title = link.name("title").map(|title| title.as_str());
        let text = match link.name("file").map(|file| file.as_str()) {
            Some(file) => format!("[{}]({file})", title.unwrap_or(file)),
            None => title.map_or_else(|| format!("`{}`", &link["object"]), str::to_owned),
        };
        Some(Edit { span, text: text.into() })
    };
    LINK.captures_iter(text).filter_map(respell).collect()
}
