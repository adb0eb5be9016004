//! What Pandoc leaves of reStructuredText: `[Kettle]{.title-ref}` and
//! `` `12`{.interpreted-text role="pr"} ``.

use std::sync::LazyLock;

use regex::Regex;

use super::outside_code;
use crate::{format::Edit, markdown::Spanned};

static SPAN: LazyLock<Regex> = LazyLock::new(|| {
    let role = r#"(?<code>`[^`]{1,200}`)\{\.interpreted-text\s+role="(?<role>[a-z:]+)"\}"#;
    Regex::new(&format!(r"\[(?<title>[^\[\]`]+)\]\{{\.title-ref\}}|{role}"))
        .expect("the pattern is valid")
});

/// Edits that make code of each title, and one of MyST's roles of each role.
pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    // Nearly every text has brackets, so the pattern alone would be slow.
    if !text.contains("{.") {
        return Vec::new();
    }
    outside_code::replace(&SPAN, text, events, |span| match span.name("title") {
        Some(title) => format!("`{}`", title.as_str().replace('\\', "")),
        None => format!("{{{}}}{}", &span["role"], &span["code"]),
    })
}
