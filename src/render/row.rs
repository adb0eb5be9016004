//! What `note.html` gave for one note, and which parts of it a page shows.
//!
//! A note is rendered once. The template marks the parts that some pages can do without, as in
//! `<!--with kind-->…<!--end-->`, and each page cuts those out. A template with no marks looks the
//! same everywhere.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::history::Facet;

#[derive(Clone, Copy)]
pub enum Part {
    /// The labels of one facet.
    Facet(Facet),
    Release,
    /// That it removes or deprecates something.
    Action,
    /// Authors, further references and the change's other releases.
    Details,
}

impl Part {
    fn named(name: &str) -> Option<Self> {
        match name {
            "release" => Some(Self::Release),
            "action" => Some(Self::Action),
            "details" => Some(Self::Details),
            _ => Facet::all().find(|facet| facet.name() == name).map(Self::Facet),
        }
    }

    fn bit(self) -> u32 {
        match self {
            Self::Release => 1,
            Self::Details => 2,
            Self::Action => 4,
            Self::Facet(facet) => 8 << facet as u32,
        }
    }
}

/// The parts that a page wants.
#[derive(Clone, Copy)]
pub struct Shown(u32);

impl Shown {
    /// For a note among others that it has nothing in common with, as in search results.
    pub const ALL: Self = Self(u32::MAX);

    pub fn without(self, part: Part) -> Self {
        Self(self.0 & !part.bit())
    }
}

/// What a mark asks of the text from there to the next one.
#[derive(Clone, Copy)]
enum Condition {
    Always,
    With(Part),
    Without(Part),
}

impl Condition {
    /// `None` for any other comment.
    fn of(mark: &str) -> Option<Self> {
        match mark.split_once(' ') {
            Some(("with", name)) => Part::named(name).map(Self::With),
            Some(("without", name)) => Part::named(name).map(Self::Without),
            _ => (mark == "end").then_some(Self::Always),
        }
    }

    fn holds(self, shown: Shown) -> bool {
        match self {
            Self::Always => true,
            Self::With(part) => shown.0 & part.bit() != 0,
            Self::Without(part) => shown.0 & part.bit() == 0,
        }
    }
}

/// A large site keeps tens of thousands, so they have no room to spare.
pub struct Row {
    /// Without the marks.
    html: Box<str>,
    /// Each stretch of the HTML, by its length.
    parts: Box<[(Condition, u32)]>,
}

impl Row {
    /// A changelog's own comments cannot pass for marks: its HTML has none left.
    pub fn new(rendered: &str) -> Self {
        static COMMENT: LazyLock<Finder> = LazyLock::new(|| Finder::new("<!--"));
        let mut parts = Vec::with_capacity(16);
        let (mut when, mut start) = (Condition::Always, 0);
        for at in COMMENT.find_iter(rendered.as_bytes()) {
            let comment = &rendered[at + "<!--".len()..];
            let end = comment.bytes().position(|byte| byte == b'>').unwrap_or(0);
            let Some(mark) = comment[..end].strip_suffix("--") else { continue };
            let Some(next) = Condition::of(mark) else { continue };
            parts.push((when, &rendered[start..at]));
            (when, start) = (next, at + "<!---->".len() + mark.len());
        }
        parts.push((when, &rendered[start..]));
        parts.retain(|(_, text)| !text.is_empty());
        let mut html = String::with_capacity(parts.iter().map(|(_, text)| text.len()).sum());
        html.extend(parts.iter().map(|(_, text)| *text));
        let parts = parts.iter().map(|(when, text)| (*when, text.len() as u32));
        Self { html: html.into(), parts: parts.collect() }
    }

    pub fn cut(&self, shown: Shown) -> String {
        let (mut html, mut rest) = (String::with_capacity(self.html.len()), &*self.html);
        for &(when, length) in &self.parts {
            let (part, after) = rest.split_at(length as usize);
            if when.holds(shown) {
                html.push_str(part);
            }
            rest = after;
        }
        html
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_holds_until_the_next() {
        let row =
            Row::new("a<!--with kind-->K<!--without release-->#<!--with release-->R<!--end-->z");
        assert_eq!(row.cut(Shown::ALL), "aKRz");
        assert_eq!(
            row.cut(Shown::ALL.without(Part::Facet(Facet::Kind)).without(Part::Release)),
            "a#z"
        );
    }

    #[test]
    fn other_comments_stay() {
        let html = "a<!-- mine -->b<!--with nothing-->c<!-->d<!--";
        assert_eq!(Row::new(html).cut(Shown(0)), html);
    }
}
