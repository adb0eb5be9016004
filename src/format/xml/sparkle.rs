//! The feed of updates that Sparkle gives a Mac application, in which a release is an `item`.

use std::ops::Range;

use super::tree::Element;
use crate::version::Version;

/// Only for an item with notes: others just link to theirs.
pub fn version(item: &Element) -> Option<String> {
    notes(item)?;
    let enclosure = item.child("enclosure");
    let stated = |name: &str| {
        let attribute = || enclosure?.attribute(&[&format!("sparkle:{name}")]).map(str::to_owned);
        item.child(name).map(Element::own_text).or_else(attribute)
    };
    let titled = || {
        let title = item.child("title")?.own_text();
        title.split(' ').find(|word| word.contains('.')).map(str::to_owned)
    };
    // `version` is mostly the number of a build, and without either this is a blog's feed.
    let (short, build) = (stated("shortversionstring"), stated("version"));
    let written = short.or_else(|| build.map(|build| titled().unwrap_or(build)))?;
    Version::parse(written.split(' ').next()?).map(|_| written)
}

/// The day of `Fri, 7 Jun 2024 14:00:00 -0300`.
pub fn date(item: &Element) -> Option<String> {
    let written = item.child("pubdate")?.own_text();
    let words = written.split_whitespace().skip_while(|word| word.ends_with(','));
    Some(words.take(3).collect::<Vec<_>>().join(" "))
}

/// HTML, and the place of the element that holds it.
pub fn notes(item: &Element) -> Option<(String, Range<usize>)> {
    let description = item
        .child("description")
        .filter(|it| item.name == "item" && it.has_own_words() && it.elements().next().is_none())?;
    Some((description.own_text(), description.span.clone()))
}
