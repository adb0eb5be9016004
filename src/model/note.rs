//! One entry of one release.

use std::sync::Arc;

use serde::Serialize;

use super::{Html, Kind};
use crate::url::slug;

#[derive(Clone, Debug, Default)]
pub struct Note {
    /// Unique within the release, and independent of the other notes' text.
    pub anchor: String,
    pub line: usize,
    /// The heading it stands under, as written.
    pub section: Option<Arc<str>>,
    /// As written, without the bullet.
    pub markdown: String,
    /// Plain text without the trailer.
    pub text: String,
    pub html: Html,
    /// The trailer's PRs, commits and authors, in the author's words.
    pub credit: Html,
    /// Pages that tell more, as a data file gives them. The credit links to them too.
    pub documents: Vec<Link>,
    pub kind: Kind,
    /// For a note that states no kind, the one that its leading verb suggests.
    pub inferred_kind: Option<Kind>,
    pub urgent: bool,
    /// What the text itself says about needing action.
    pub signal: Option<Action>,
    pub sigs: Vec<Tag>,
    pub sigs_from: Option<SigSource>,
    pub areas: Vec<Tag>,
    /// How many of the areas, from the first on, are headings that it stands under.
    pub areas_from_headings: usize,
    /// A `component:` before the text, which is an area if other notes use it too.
    pub prefix: Option<Tag>,
    pub prs: Vec<u32>,
    /// A hash of the repository that the first PR links to, if it is a link.
    pub pr_repository: Option<u64>,
    pub authors: Vec<String>,
    pub cves: Vec<String>,
    /// A hash of the words alone.
    pub words: u64,
    /// Whether the text is long enough that another note with the same words is the same change.
    pub is_distinctive: bool,
}

impl Note {
    /// Whether its author says, in any way, that it breaks something or needs action.
    pub fn states_break(&self) -> bool {
        self.urgent || self.kind == Kind::Breaking || self.signal == Some(Action::Required)
    }

    /// The first words of the text, on one line.
    pub fn excerpt(&self, most_chars: usize) -> String {
        let mut chars = self.text.chars().map(|c| if c == '\n' { ' ' } else { c });
        let mut excerpt: String = chars.by_ref().take(most_chars).collect();
        if chars.next().is_some() {
            excerpt.truncate(excerpt.rfind(' ').unwrap_or(excerpt.len()));
            excerpt.push('…');
        }
        excerpt
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Link {
    pub title: String,
    pub url: String,
}

/// A SIG or area as one note names it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    pub slug: String,
    pub name: String,
}

impl Tag {
    /// `None` for a name without letters or digits.
    pub fn new(name: &str) -> Option<Self> {
        let slug = Self::slug_of(name);
        (!slug.is_empty()).then(|| Self { slug, name: name.trim().to_owned() })
    }

    /// As [`slug`], but C, C++ and C# stay apart.
    pub fn slug_of(name: &str) -> String {
        if !name.contains(['+', '#']) {
            return slug(name);
        }
        let spelt = name.split_inclusive([' ', '/']).map(|word| {
            let word = word.trim_end_matches([' ', '/']);
            match word.strip_suffix('#').filter(|stem| stem.ends_with(char::is_alphabetic)) {
                Some(stem) => format!("{stem}-sharp "),
                None => word.replace("++", "pp") + " ",
            }
        });
        slug(&spelt.collect::<String>())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SigSource {
    Trailer,
    Heading,
    SameChange,
    Json,
}

/// Why a note needs attention before an upgrade, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// Urgent, breaking, or marked "action required".
    Required,
    Removal,
    Deprecation,
}
