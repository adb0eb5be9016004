//! An upgrade as one user asked for it: filtered, with a count of what the filter hides.

pub mod json;
mod parts;
mod print;

use super::Filter;
use crate::{
    history::{NoteId, ReleaseId, Upgrade},
    site::Site,
};

pub struct Report<'a> {
    site: &'a Site,
    upgrade: Upgrade,
    /// The start as it was typed, if it is older than the changelog.
    earlier_start: Option<&'a str>,
    /// The notes that need action and that the filter left out.
    hidden_actions: Vec<NoteId>,
    /// Each name asked for, and how many notes, notices and dependencies mention it.
    mentions: Vec<(String, usize)>,
    /// The versions that were typed as something other than a release's own.
    taken_for: Vec<(&'a str, ReleaseId)>,
}

impl<'a> Report<'a> {
    /// Each end is as typed and as taken. Advisories and notices are kept whatever the filter: they
    /// belong to no SIG or kind.
    pub fn new(
        site: &'a Site,
        (asked, start): (&'a str, Option<ReleaseId>),
        to: (&'a str, ReleaseId),
        filter: &Filter,
    ) -> Self {
        let history = &site.history;
        let mut upgrade = Upgrade::new(history, start, to.1);
        let mentions = filter.count_mentions(texts(site, &upgrade));

        let keeps = |id: &NoteId| filter.keeps(history, *id);
        let left_out = upgrade.notes.extract_if(.., |id| !keeps(id));
        let hidden_actions = left_out.filter(|&id| history.action(id).is_some()).collect();
        upgrade.already_have.retain(keeps);
        upgrade.missing.retain(|missing| keeps(&missing.note));
        upgrade.dependencies.retain(|dependency| filter.is_mentioned_in(&dependency.name));

        let is_other = |(asked, id): &(&str, ReleaseId)| {
            let bare = asked.trim().trim_start_matches(['v', 'V']);
            !bare.eq_ignore_ascii_case(history.releases[*id].name())
        };
        let ends = start.map(|id| (asked, id)).into_iter().chain([to]);
        let taken_for = ends.filter(is_other).collect();
        let earlier_start = start.is_none().then_some(asked.trim());
        Self { site, upgrade, earlier_start, hidden_actions, mentions, taken_for }
    }

    /// The releases on the path, a repeated version once.
    fn releases(&self) -> impl Iterator<Item = ReleaseId> {
        self.upgrade.path.iter().copied().filter(|&id| self.site.history.releases[id].page == id)
    }
}

/// All the text in which a name is looked for.
fn texts(site: &Site, upgrade: &Upgrade) -> impl Iterator<Item = String> {
    let history = &site.history;
    let missing = upgrade.missing.iter().map(|missing| &missing.note);
    let notes = upgrade.notes.iter().chain(&upgrade.already_have).chain(missing);
    let notices = upgrade.notices.iter().map(|&(id, _)| {
        let (notice, release) = history.notice(id);
        notice.text(release)
    });
    let modules = upgrade.dependencies.iter().map(|dependency| dependency.name.clone());
    notes.map(|&id| history.note(id).text.clone()).chain(notices).chain(modules)
}
