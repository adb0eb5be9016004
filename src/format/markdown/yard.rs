//! The links of YARD, Ruby's docs tool: `{file:guide.md the guide}` and `{Kettle::Lid#shut}`.

use std::sync::LazyLock;

use regex::Regex;

use super::outside_code;
use crate::{format::Edit, markdown::Spanned};

static LINK: LazyLock<Regex> = LazyLock::new(|| {
    let object = r"[A-Z][A-Za-z0-9_]*(?:::[A-Z][A-Za-z0-9_]*)*(?:::[A-Z]|#[a-z_])[A-Za-z0-9_.?!=]*";
    let title = r"(?:[ \n]+(?<title>[^{}\[\]]+))?";
    Regex::new(&format!(r"\{{(?:file:(?<file>[A-Za-z0-9_./#-]+)|(?<object>{object})){title}\}}"))
        .expect("the pattern is valid")
});

/// Edits that make a link of each file, and code of each object.
pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    outside_code::replace(&LINK, text, events, |link| {
        let title = link.name("title").map(|title| title.as_str());
        match link.name("file").map(|file| file.as_str()) {
            Some(file) => format!("[{}]({file})", title.unwrap_or(file)),
            None => title.map_or_else(|| format!("`{}`", &link["object"]), str::to_owned),
        }
    })
}
