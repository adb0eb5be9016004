//! Sorts a report into its headings. `static/js/upgrade/parts.js` does the same for the page.

use indexmap::IndexSet;

use super::Report;
use crate::{
    export::markdown::escape,
    history::{Facet, Id, NoteId, NoticeId, ReleaseId, ValueId},
    markdown,
    model::{Action, Dependency, Kind},
    url::Address,
    word::Word,
};

/// One heading of the report and its entries.
pub struct Part {
    pub title: String,
    pub entries: Vec<Entry>,
    pub layout: Layout,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    List,
    Checklist,
    Folded,
}

pub struct Entry {
    pub text: String,
    pub markdown: String,
    /// Where it shipped and how sure we are.
    pub remark: String,
}

impl Report<'_> {
    pub(super) fn parts(&self) -> Vec<Part> {
        use Layout::{Checklist, Folded, List};
        let (upgrade, history) = (&self.upgrade, &self.site.history);
        let part = |title: Word, layout, entries| Part { title: self.word(title), entries, layout };
        let needing = |action| {
            upgrade
                .notes
                .iter()
                .filter(move |&&id| history.action(id).is_some_and(|(own, _)| own == action))
        };
        let actions = |action| needing(action).map(|&id| self.action(id));
        let notices = |required: bool| {
            let ids = upgrade
                .notices
                .iter()
                .filter(move |(id, _)| history.notice(*id).0.required == required);
            ids.map(|(id, repeats)| self.notice(*id, repeats))
        };
        let missing = |returns: bool| {
            let missing = upgrade.missing.iter().filter(|one| one.returns_in.is_some() == returns);
            missing.map(|one| self.missing(one.note, one.returns_in)).collect()
        };
        let advisories = |places: &[usize]| places.iter().map(|&at| self.advisory(at)).collect();
        let unmentioned = if upgrade.is_downgrade() { List } else { Folded };

        let mut parts = vec![
            part(
                Word::UpgradeRequired,
                Checklist,
                notices(true).chain(actions(Action::Required)).collect(),
            ),
            part(Word::UpgradeRemovals, Checklist, actions(Action::Removal).collect()),
            part(Word::UpgradeDeprecations, Checklist, actions(Action::Deprecation).collect()),
            part(
                Word::UpgradeOutside,
                Folded,
                self.hidden_actions.iter().map(|&id| self.action(id)).collect(),
            ),
            part(Word::UpgradeNotices, List, notices(false).collect()),
            part(Word::UpgradeFixed, List, advisories(&upgrade.fixed)),
            part(Word::UpgradeReopened, List, advisories(&upgrade.reopened)),
            part(Word::UpgradeUnfixed, List, advisories(&upgrade.unfixed)),
            part(Word::UpgradeLacking, List, missing(true)),
            part(Word::UpgradeUnmentioned, unmentioned, missing(false)),
        ];
        parts.extend(self.other_changes());
        parts.extend([
            part(
                Word::UpgradeAlready,
                Folded,
                upgrade.already_have.iter().map(|&id| self.note(id, false)).collect(),
            ),
            part(
                Word::UpgradeDependencies,
                List,
                upgrade.dependencies.iter().map(dependency).collect(),
            ),
        ]);
        parts.retain(|part| !part.entries.is_empty());
        parts
    }

    /// The notes that need no action, by their stated or inferred kind.
    fn other_changes(&self) -> Vec<Part> {
        let history = &self.site.history;
        let mut groups: [Vec<Entry>; Kind::COUNT] = Default::default();
        for &id in self.upgrade.notes.iter().filter(|&&id| history.action(id).is_none()) {
            let note = history.note(id);
            let kind = note.inferred_kind.unwrap_or(note.kind);
            groups[kind as usize].push(self.note(id, note.inferred_kind.is_some()));
        }
        let is_one_group = groups.iter().filter(|entries| !entries.is_empty()).count() == 1;
        let title = |kind| match kind {
            Kind::Uncategorized if !history.has_facet(Facet::Kind) => self.word(if is_one_group {
                Word::UpgradeChanges
            } else {
                Word::UpgradeOtherChanges
            }),
            kind => self.site.titles().value(Facet::Kind, ValueId::at(kind as usize)),
        };
        let parts = Kind::all().zip(groups);
        parts
            .map(|(kind, entries)| Part { title: title(kind), entries, layout: Layout::List })
            .collect()
    }

    fn word(&self, word: Word) -> String {
        self.site.theme.words.get(word).to_owned()
    }

    fn with_release(&self, word: Word, release: ReleaseId) -> String {
        self.site.theme.words.with(word, &[("release", &self.site.titles().version(release))])
    }

    fn note(&self, id: NoteId, is_inferred: bool) -> Entry {
        let (history, note) = (&self.site.history, self.site.history.note(id));
        let mut remark = self.site.titles().version(history.notes[id].release);
        if is_inferred {
            remark += &format!(", {}", self.word(Word::UpgradeInferred));
        }
        let pr = note.prs.first().map(|number| format!(" (#{number})")).unwrap_or_default();
        Entry { text: format!("{}{pr}", note.text), markdown: note.markdown.clone(), remark }
    }

    fn action(&self, id: NoteId) -> Entry {
        self.note(id, self.site.history.action(id).is_some_and(|(_, is_inferred)| is_inferred))
    }

    fn missing(&self, id: NoteId, returns_in: Option<ReleaseId>) -> Entry {
        let mut entry = self.note(id, false);
        // After a downgrade, a change returns with its own release.
        if let Some(release) = returns_in.filter(|&one| one != self.site.history.notes[id].release)
        {
            entry.remark += &format!(", returns in {}", self.site.titles().version(release));
        }
        entry
    }

    fn notice(&self, id: NoticeId, repeats: &[ReleaseId]) -> Entry {
        let (notice, release) = self.site.history.notice(id);
        let (title, words) = (notice.title(release), notice.text(release));
        let sources: Vec<&str> =
            notice.prose(release).map(|prose| prose.markdown.as_str()).collect();
        let source = sources.join("\n\n");
        let events = markdown::parse(&source).events;
        let links =
            markdown::links(&events).filter(|link| !link.starts_with('#') && !words.contains(link));
        let links: IndexSet<&str> = links.collect();
        let lines = title.into_iter().chain(words.lines()).chain(links);
        // A quote, list or fence cannot start on the line of the checkbox.
        let is_inline = title.is_none()
            && matches!(
                events.first(),
                Some((pulldown_cmark::Event::Start(pulldown_cmark::Tag::Paragraph), _))
            );
        let gap = if is_inline || source.is_empty() { "" } else { "\n\n" };
        let mut remark = self.site.titles().version(id.release);
        if !repeats.is_empty() {
            let labels: Vec<_> = repeats.iter().map(|&id| self.site.titles().version(id)).collect();
            let words = &self.site.theme.words;
            remark += &format!(
                ", {}",
                words.with(Word::UpgradeRepeatedIn, &[("releases", &labels.join(", "))])
            );
        }
        Entry {
            text: lines.collect::<Vec<_>>().join("\n"),
            markdown: format!("{}{gap}{source}", escape(title.unwrap_or_default())),
            remark,
        }
    }

    fn advisory(&self, at: usize) -> Entry {
        let (site, history) = (self.site, &self.site.history);
        let one = &history.vulnerabilities[at];
        let described = history.description(one).map(|(_, advisory)| advisory);
        let headline = history.headline(one);
        let title = if headline.is_empty() { headline } else { format!(": {headline}") };
        let link = site.base().absolute(&site.base().link(&Address::advisory(&one.cve)));
        let name = if site.base().allows_feeds() {
            format!("[{}]({link})", one.cve)
        } else {
            one.cve.clone()
        };

        let mut remarks = Vec::from_iter(described.and_then(|advisory| advisory.rating.clone()));
        remarks.extend((!history.states_affected(one)).then(|| self.word(Word::UpgradeInferred)));
        if one.affects(self.upgrade.to) {
            remarks.push(match history.next_fix(one, self.upgrade.to) {
                Some(fix) if self.is_in_target_series(fix) => {
                    self.with_release(Word::UpgradeFixedIn, fix)
                }
                Some(fix) => self.with_release(Word::UpgradeFixedLater, fix),
                None => self.word(Word::UpgradeNoFix),
            });
        }
        Entry {
            text: format!("{}{title}", one.cve),
            markdown: name + &escape(&title),
            remark: remarks.join(", "),
        }
    }

    pub(super) fn is_in_target_series(&self, release: ReleaseId) -> bool {
        let releases = &self.site.history.releases;
        releases[release].series == releases[self.upgrade.to].series
    }
}

fn dependency(Dependency { name, from, to }: &Dependency) -> Entry {
    let text = match (from, to) {
        (Some(from), Some(to)) => format!("{name}: {from} → {to}"),
        (None, Some(to)) => format!("{name}: added at {to}"),
        (_, None) => format!("{name}: removed"),
    };
    Entry { markdown: escape(&text), text, remark: String::new() }
}
