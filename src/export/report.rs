//! The upgrade report as text for a terminal and as Markdown for a ticket.

use super::{Filter, markdown, printable};
use crate::{
    history::{Facet, NoteId, ReleaseId, Upgrade},
    model::{Action, Dependency},
    site::Site,
    url::Address,
    word::Word,
};

pub struct Report<'a> {
    pub site: &'a Site,
    pub upgrade: Upgrade,
}

/// One heading of the report and its entries.
struct Part {
    title: String,
    entries: Vec<Entry>,
    is_checklist: bool,
    is_folded: bool,
}

struct Entry {
    text: String,
    markdown: String,
    /// Where it shipped and how sure we are.
    remark: String,
}

impl<'a> Report<'a> {
    /// Advisories are kept whatever the filter: they belong to no SIG or kind.
    pub fn new(site: &'a Site, from: ReleaseId, to: ReleaseId, filter: &Filter) -> Self {
        let mut upgrade = Upgrade::new(&site.history, from, to);
        let keeps = |id: &NoteId| filter.keeps(&site.history, *id);
        upgrade.notes.retain(keeps);
        upgrade.already_have.retain(keeps);
        upgrade.missing.retain(|missing| keeps(&missing.note));
        upgrade.dependencies.retain(|dependency| filter.is_mentioned_in(&dependency.name));
        Self { site, upgrade }
    }

    /// The releases on the path, a repeated version once.
    pub fn releases(&self) -> impl Iterator<Item = ReleaseId> {
        self.upgrade.path.iter().copied().filter(|&id| self.site.history.releases[id].page == id)
    }

    pub fn text(&self) -> String {
        let mut out = format!("{}\n{}\n", self.title(), self.coverage());
        for part in self.parts() {
            out += &format!("\n{} ({})\n", part.title, part.entries.len());
            if part.is_folded {
                out += "  Listed by --format md and --format json.\n";
                continue;
            }
            for Entry { text, remark, .. } in part.entries {
                let remark = if remark.is_empty() { remark } else { format!(" [{remark}]") };
                out += &format!("  - {}{remark}\n", text.replace('\n', "\n    "));
            }
        }
        printable(&out)
    }

    pub fn markdown(&self) -> String {
        let mut out = format!("# {}\n\n{}\n", markdown::escape(&self.title()), self.coverage());
        for Part { title, entries, is_checklist, is_folded } in self.parts() {
            let mut title = format!("{title} ({})", entries.len());
            let items = entries.iter().map(|Entry { markdown: text, remark, .. }| {
                let remark =
                    if remark.is_empty() { String::new() } else { format!("**{remark}:** ") };
                markdown::item(&format!("{}{remark}{text}", if is_checklist { "[ ] " } else { "" }))
            });
            let items = items.collect::<Vec<_>>().join("\n");
            title = markdown::escape(&title);
            out += &match is_folded {
                true => {
                    format!("\n<details>\n<summary>{title}</summary>\n\n{items}\n\n</details>\n")
                }
                false => format!("\n## {title}\n\n{items}\n"),
            };
        }
        printable(&out)
    }

    fn title(&self) -> String {
        let title =
            if self.upgrade.is_downgrade() { Word::UpgradeTitleDown } else { Word::UpgradeTitle };
        let (from, to) = (
            self.site.titles().release(self.upgrade.from),
            self.site.titles().version(self.upgrade.to),
        );
        self.site.theme.words.with(title, &[("from", &from), ("to", &to)])
    }

    fn coverage(&self) -> String {
        let labels: Vec<String> =
            self.releases().map(|id| self.site.titles().version(id)).collect();
        let words = &self.site.theme.words;
        match labels.len() {
            _ if self.upgrade.from == self.upgrade.to => words.get(Word::UpgradeSame).into(),
            0 => words.get(Word::UpgradeCoversNone).into(),

            count => {
                let covers = words.with(Word::UpgradeCovers, &[("n", &count.to_string())]);
                format!("{covers}: {}", labels.join(", "))
            }
        }
    }

    fn parts(&self) -> Vec<Part> {
        let (upgrade, history) = (&self.upgrade, &self.site.history);
        let words = &self.site.theme.words;
        let titled = |title: &str, entries| Part {
            title: title.into(),
            entries,
            is_checklist: false,
            is_folded: false,
        };
        let part = |title: Word, entries| titled(words.get(title), entries);
        let notes = |ids: &[NoteId]| ids.iter().map(|&id| self.note(id, None)).collect::<Vec<_>>();
        let needing = |wanted: Option<Action>| -> Vec<NoteId> {
            upgrade
                .notes
                .iter()
                .copied()
                .filter(|&id| history.action(id).map(|(action, _)| action) == wanted)
                .collect()
        };
        let missing = |returns: bool| {
            let missing =
                upgrade.missing.iter().filter(|missing| missing.returns_in.is_some() == returns);
            missing.map(|missing| self.note(missing.note, missing.returns_in)).collect()
        };
        let advisories = |places: &[usize]| places.iter().map(|&at| self.advisory(at)).collect();

        let actions = [
            (Word::UpgradeRequired, Action::Required),
            (Word::UpgradeRemovals, Action::Removal),
            (Word::UpgradeDeprecations, Action::Deprecation),
        ];
        let actions = actions.map(|(title, action)| Part {
            is_checklist: true,
            ..part(title, notes(&needing(Some(action))))
        });
        let mut parts = Vec::from(actions);
        parts.extend([
            part(Word::UpgradeFixed, advisories(&upgrade.fixed)),
            part(Word::UpgradeReopened, advisories(&upgrade.reopened)),
            part(Word::UpgradeLacking, missing(true)),
            Part {
                is_folded: !upgrade.is_downgrade(),
                ..part(Word::UpgradeUnmentioned, missing(false))
            },
        ]);
        let rest = self.site.history.by_kind(&needing(None));
        let title = |kind| match self.site.history.has_facet(Facet::Kind) {
            true => self.site.config().kind_name(kind),
            false => words.get(Word::UpgradeChanges),
        };
        parts.extend(rest.iter().map(|group| titled(title(group.kind), notes(&group.notes))));
        parts.push(Part {
            is_folded: true,
            ..part(Word::UpgradeAlready, notes(&upgrade.already_have))
        });
        parts.push(part(
            Word::UpgradeDependencies,
            upgrade.dependencies.iter().map(dependency).collect(),
        ));
        parts.retain(|part| !part.entries.is_empty());
        parts
    }

    fn note(&self, id: NoteId, returns_in: Option<ReleaseId>) -> Entry {
        let (history, note) = (&self.site.history, self.site.history.note(id));
        let mut remark = self.site.titles().version(history.notes[id].release);
        if history.action(id).is_some_and(|(_, is_inferred)| is_inferred)
            && self.upgrade.notes.contains(&id)
        {
            remark += ", inferred";
        }
        // After a downgrade, a change returns with its own release.
        if let Some(release) = returns_in.filter(|&release| release != history.notes[id].release) {
            remark += &format!(", returns in {}", self.site.titles().version(release));
        }
        let pr = note.prs.first().map(|number| format!(" (#{number})")).unwrap_or_default();
        Entry { text: format!("{}{pr}", note.text), markdown: note.markdown.clone(), remark }
    }

    fn advisory(&self, at: usize) -> Entry {
        let (history, one) = (&self.site.history, &self.site.history.vulnerabilities[at]);
        let described = history.description(one).map(|(_, advisory)| advisory);
        let title = described
            .and_then(|advisory| advisory.title.as_ref())
            .map(|title| format!(": {title}"))
            .unwrap_or_default();
        let rating = described.and_then(|advisory| advisory.rating.clone());
        let link = self.site.base().absolute(&self.site.base().link(&Address::advisory(&one.cve)));
        let name = if self.site.base().allows_feeds() {
            format!("[{}]({link})", one.cve)
        } else {
            one.cve.clone()
        };
        Entry {
            text: format!("{}{title}", one.cve),
            markdown: name + &markdown::escape(&title),
            remark: rating
                .into_iter()
                .chain((!history.states_affected(one)).then(|| "inferred".into()))
                .collect::<Vec<_>>()
                .join(", "),
        }
    }
}

fn dependency(Dependency { name, from, to }: &Dependency) -> Entry {
    let text = match (from, to) {
        (Some(from), Some(to)) => format!("{name}: {from} → {to}"),
        (None, Some(to)) => format!("{name}: added at {to}"),
        (_, None) => format!("{name}: removed"),
    };
    Entry { markdown: markdown::escape(&text), text, remark: String::new() }
}
