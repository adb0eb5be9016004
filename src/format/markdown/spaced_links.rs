//! Links with spaces in their addresses, as a generator makes of an author's full name.

use std::sync::LazyLock;

use regex::Regex;

use super::outside_code;
use crate::{format::Edit, markdown::Spanned};

/// A word in quotes would be the link's title.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\]\(https?://[^\s()]+(?: [\w.-]+){1,3}\)").expect("the pattern is valid")
});

pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    outside_code::replace(&ADDRESS, text, events, |address| address[0].replace(' ', "%20"))
}
