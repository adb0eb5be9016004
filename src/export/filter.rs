//! Which notes a command shows. Different filters are ANDed, repeats of one ORed.

use indexmap::IndexMap;

use super::{Selected, names::names_in};
use crate::{
    diagnostic::Result,
    history::{Facet, History, NoteId, PerFacet, ReleaseId, ValueId},
};

#[derive(Default)]
pub struct Filter {
    facets: Vec<(Facet, Vec<ValueId>)>,
    /// Each name as it was written, and in lower case.
    mentions: IndexMap<String, String>,
}

impl Filter {
    pub fn new(
        history: &History,
        facets: &PerFacet<Vec<String>>,
        mentions: &[String],
    ) -> Result<Self> {
        let given = Facet::all().filter(|&facet| !facets[facet].is_empty()).map(|facet| {
            Ok((
                facet,
                facets[facet]
                    .iter()
                    .map(|name| history.find_value(facet, name))
                    .collect::<Result<_>>()?,
            ))
        });
        let names = mentions.iter().flat_map(|pasted| names_in(pasted));
        let mentions = names.map(|name| (name.clone(), name.to_lowercase())).collect();
        Ok(Self { facets: given.collect::<Result<_>>()?, mentions })
    }

    pub fn is_empty(&self) -> bool {
        self.facets.is_empty() && self.mentions.is_empty()
    }

    pub fn keeps(&self, history: &History, id: NoteId) -> bool {
        self.facets
            .iter()
            .all(|(facet, values)| values.iter().any(|&value| history.has_value(id, *facet, value)))
            && self.is_mentioned_in(&history.note(id).text)
    }

    pub fn is_mentioned_in(&self, text: &str) -> bool {
        if self.mentions.is_empty() {
            return true;
        }
        let text = text.to_lowercase();
        self.mentions.values().any(|name| has_whole(&text, name))
    }

    /// Each name as it was written, and how many of the texts have it.
    pub fn count_mentions(&self, texts: impl Iterator<Item = String>) -> Vec<(String, usize)> {
        let mut counts: Vec<_> = self.mentions.keys().map(|name| (name.clone(), 0)).collect();
        for text in texts.take_while(|_| !self.mentions.is_empty()).map(|text| text.to_lowercase())
        {
            for ((_, count), name) in counts.iter_mut().zip(self.mentions.values()) {
                *count += usize::from(has_whole(&text, name));
            }
        }
        counts
    }

    /// Under a filter, releases with no matching note are left out.
    pub fn select(
        &self,
        history: &History,
        releases: impl Iterator<Item = ReleaseId>,
    ) -> Vec<Selected> {
        let selected = releases.map(|release| Selected {
            release,
            notes: history.releases[release]
                .notes
                .clone()
                .filter(|&id| self.keeps(history, id))
                .collect(),
        });
        selected.filter(|selected| self.is_empty() || !selected.notes.is_empty()).collect()
    }
}

/// Whether lower-case text has a lower-case name as a whole: `port` is not in `--secure-port`.
fn has_whole(text: &str, name: &str) -> bool {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    text.match_indices(name).any(|(at, name)| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        !before.strip_suffix('-').unwrap_or(before).ends_with(is_in_name)
            && !after.strip_prefix('-').unwrap_or(after).starts_with(is_in_name)
    })
}
