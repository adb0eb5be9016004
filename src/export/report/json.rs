//! The report as JSON. `docs/data.md` is the contract.

use serde::Serialize;

use super::Report;
use crate::{
    export::json::{self, FORMAT},
    history::{NoteId, NoticeId, ReleaseId, Vulnerability},
    model::Dependency,
    site::Site,
    url::Address,
};

#[derive(Serialize)]
pub struct Upgrade<'a> {
    format: u32,
    package: &'a str,
    from: &'a str,
    to: &'a str,
    taken_for: Vec<Taken<'a>>,
    changelog_starts_at: Option<&'a str>,
    downgrade: bool,
    releases: Vec<&'a str>,
    mentions: Vec<Mention<'a>>,
    notices: Vec<RepeatedNotice<'a>>,
    notes: Vec<Note<'a>>,
    hidden_actions: Vec<Note<'a>>,
    already_have: Vec<Note<'a>>,
    missing_in_target: Vec<Missing<'a>>,
    advisories: Vec<Advisory<'a>>,
    advisories_in_target: Vec<Unfixed<'a>>,
    advisories_in_both: Vec<Unfixed<'a>>,
    dependencies: &'a [Dependency],
}

#[derive(Serialize)]
struct Taken<'a> {
    asked: &'a str,
    release: &'a str,
}

#[derive(Serialize)]
struct Mention<'a> {
    name: &'a str,
    matches: usize,
}

#[derive(Serialize)]
pub struct Notice<'a> {
    release: &'a str,
    title: Option<&'a str>,
    text: String,
    url: String,
    required: bool,
}

#[derive(Serialize)]
struct RepeatedNotice<'a> {
    #[serde(flatten)]
    notice: Notice<'a>,
    repeated_in: Vec<&'a str>,
}

#[derive(Serialize)]
struct Note<'a> {
    #[serde(flatten)]
    note: json::Note<'a>,
    release: &'a str,
}

#[derive(Serialize)]
struct Missing<'a> {
    #[serde(flatten)]
    note: Note<'a>,
    returns_in: Option<&'a str>,
}

#[derive(Serialize)]
pub struct Advisory<'a> {
    cve: &'a str,
    title: Option<&'a str>,
    rating: Option<&'a str>,
    inferred: bool,
    url: String,
}

/// An advisory that affects the target.
#[derive(Serialize)]
struct Unfixed<'a> {
    #[serde(flatten)]
    advisory: Advisory<'a>,
    fixed_in: Option<&'a str>,
    fixed_in_later_series: Option<&'a str>,
}

pub fn notice(site: &Site, id: NoticeId) -> Notice<'_> {
    let (notice, release) = site.history.notice(id);
    Notice {
        release: release.name(),
        title: notice.title(release),
        text: notice.text(release),
        url: match notice.heading(release) {
            Some(heading) => site.urls().link_into(id.release, &heading.anchor),
            None => site.urls().release_link(id.release),
        },
        required: notice.required,
    }
}

pub fn advisory<'a>(site: &'a Site, one: &'a Vulnerability) -> Advisory<'a> {
    let described = site.history.description(one).map(|(_, advisory)| advisory);
    Advisory {
        cve: &one.cve,
        title: described.and_then(|advisory| advisory.title.as_deref()),
        rating: described.and_then(|advisory| advisory.rating.as_deref()),
        inferred: !site.history.states_affected(one),
        url: site.base().link(&Address::advisory(&one.cve)),
    }
}

impl Report<'_> {
    pub fn json(&self) -> Upgrade<'_> {
        let (site, upgrade, history) = (self.site, &self.upgrade, &self.site.history);
        let name = |id: ReleaseId| history.releases[id].name();
        let note = |&id: &NoteId| {
            let release = history.notes[id].release;
            Note {
                note: json::note(site, id, &site.urls().release_link(release)),
                release: name(release),
            }
        };
        let unfixed = |&at: &usize| {
            let one = &history.vulnerabilities[at];
            let fix = history.next_fix(one, upgrade.to);
            Unfixed {
                advisory: advisory(site, one),
                fixed_in: fix.filter(|&fix| self.is_in_target_series(fix)).map(name),
                fixed_in_later_series: fix.filter(|&fix| !self.is_in_target_series(fix)).map(name),
            }
        };
        let missing = upgrade.missing.iter();
        Upgrade {
            format: FORMAT,
            package: &history.packages[history.releases[upgrade.to].package].name,
            from: self.earlier_start.unwrap_or(name(upgrade.from)),
            to: name(upgrade.to),
            taken_for: self
                .taken_for
                .iter()
                .map(|&(asked, id)| Taken { asked, release: name(id) })
                .collect(),
            changelog_starts_at: self.earlier_start.map(|_| name(upgrade.from)),
            downgrade: upgrade.is_downgrade(),
            releases: self.releases().map(name).collect(),
            mentions: self
                .mentions
                .iter()
                .map(|(name, matches)| Mention { name, matches: *matches })
                .collect(),
            notices: upgrade
                .notices
                .iter()
                .map(|(id, repeats)| RepeatedNotice {
                    notice: notice(site, *id),
                    repeated_in: repeats.iter().copied().map(name).collect(),
                })
                .collect(),
            notes: upgrade.notes.iter().map(note).collect(),
            hidden_actions: self.hidden_actions.iter().map(note).collect(),
            already_have: upgrade.already_have.iter().map(note).collect(),
            missing_in_target: missing
                .map(|one| Missing { note: note(&one.note), returns_in: one.returns_in.map(name) })
                .collect(),
            advisories: upgrade
                .fixed
                .iter()
                .map(|&at| advisory(site, &history.vulnerabilities[at]))
                .collect(),
            advisories_in_target: upgrade.reopened.iter().map(unfixed).collect(),
            advisories_in_both: upgrade.unfixed.iter().map(unfixed).collect(),
            dependencies: &upgrade.dependencies,
        }
    }
}
