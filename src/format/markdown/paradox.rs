//! Paradox's links, such as `@ref:[the lid](lid.md)`, which are no mention of a user.

use std::sync::LazyLock;

use regex::Regex;

use super::outside_code;
use crate::{format::Edit, markdown::Spanned};

static LINK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"@(?:ref|link):?(\[[^\[\]\n]+\]\()").expect("the pattern is valid")
});

pub fn respell(text: &str, events: &[Spanned]) -> Vec<Edit> {
    outside_code::replace(&LINK, text, events, |link| link[1].to_owned())
}
