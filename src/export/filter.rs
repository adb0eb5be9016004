//! Which notes a command shows. Different filters are ANDed, repeats of one ORed.

use super::Selected;
use crate::{
    diagnostic::Result,
    history::{Facet, History, NoteId, PerFacet, ReleaseId, ValueId},
};

#[derive(Default)]
pub struct Filter {
    facets: Vec<(Facet, Vec<ValueId>)>,
    /// In lower case.
    mentions: Vec<String>,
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
        let mentions =
            mentions.iter().flat_map(|list| names_in(list)).map(str::to_lowercase).collect();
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

    /// Whether a text has one of the terms as a whole name: `port` is not in `--secure-port`.
    pub fn is_mentioned_in(&self, text: &str) -> bool {
        if self.mentions.is_empty() {
            return true;
        }
        let text = text.to_lowercase();
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        self.mentions.iter().flat_map(|term| text.match_indices(term)).any(|(at, term)| {
            let (before, after) = (&text[..at], &text[at + term.len()..]);
            !before.strip_suffix('-').unwrap_or(before).ends_with(is_in_name)
                && !after.strip_prefix('-').unwrap_or(after).starts_with(is_in_name)
        })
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

/// The names in a list, or in a pasted command line or configuration: `--flag=value`,
/// `--feature-gates=Gate=true`, `Gate: true`. `static/js/upgrade/filter.js` reads them the same way.
fn names_in(list: &str) -> impl Iterator<Item = &str> {
    let settings = list.split([',', '\n']).flat_map(|line| line.split(" --"));
    let names = settings.flat_map(|setting| {
        let setting = setting.split_once(": ").map_or(setting, |(name, _value)| name);
        let with_plain_value = setting.rsplit_once('=').filter(|(_, value)| !is_name(value));
        with_plain_value.map_or(setting, |(names, _)| names).split('=')
    });
    let is_padding = |c: char| c.is_whitespace() || "-:\\\"'".contains(c);
    names.map(move |name| name.trim_matches(is_padding)).filter(|name| !name.is_empty())
}

/// Whether a flag's value is a name itself, as in `--enable-admission-plugins=NodeRestriction`.
fn is_name(value: &str) -> bool {
    let value = value.trim_end_matches([' ', '\\', '\r']);
    value.starts_with(|c: char| c.is_ascii_uppercase())
        && value.chars().all(|c| c.is_ascii_alphabetic())
}
