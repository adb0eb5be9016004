//! `security.html` and `vulnerability.html`

use serde::Serialize;
use tera::Value;

use super::sections::{SectionView, Sections};
use crate::{
    diagnostic::Result,
    history::{Id, Ids, NoteId, ReleaseId, Vulnerability},
    model::Advisory,
    render::{
        Renderer,
        frame::View,
        upgrade::{self, PackageView},
        views::Link,
    },
    url::Address,
    word::Word,
};

/// A note or advisory is on the page of each CVE that it names. Past this many, a link stands for it.
const MOST_CVES_IN_FULL: usize = 10;

#[derive(Serialize)]
struct SecurityPage<'a> {
    advisories: Vec<AdvisoryRow<'a>>,
    /// The CVEs that only notes mention.
    mentioned: Vec<AdvisoryRow<'a>>,
    /// Those for which a script can tell what affects a version.
    packages: Vec<PackageView<'a>>,
    has_packages: bool,
}

#[derive(Serialize)]
pub struct AdvisoryRow<'a> {
    cve: &'a str,
    url: String,
    /// The advisory's title, or else the start of a note that mentions it.
    title: String,
    rating: Option<&'a str>,
    /// The first release of each series that fixes or mentions it.
    fixes: Vec<&'a Link>,
}

#[derive(Serialize)]
struct VulnerabilityPage<'a> {
    advisory: AdvisoryRow<'a>,
    trail: Vec<Link>,
    is_advisory: bool,
    /// The newest description, and where it stands.
    sections: Vec<SectionView<'a>>,
    source: Option<Link>,
    notes: Vec<Value>,
    /// The notes that name too many CVEs to be shown on the page of each.
    other_notes: Vec<Link>,
    affected: Vec<Affected<'a>>,
    /// Whether they are inferred from the fixes.
    inferred: bool,
}

/// A run of releases.
#[derive(Serialize)]
struct Affected<'a> {
    first: &'a Link,
    last: &'a Link,
}

fn row<'a>(renderer: &'a Renderer, one: &'a Vulnerability) -> AdvisoryRow<'a> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    AdvisoryRow {
        cve: &one.cve,
        url: site.base().link(&Address::advisory(&one.cve)),
        title: history.headline(one),
        rating: history.description(one).and_then(|(_, advisory)| advisory.rating.as_deref()),
        fixes: one.first_fixes.iter().map(|&id| &renderer.common.releases[id]).collect(),
    }
}

/// The CVEs that have an advisory, or those that have none.
pub fn rows(renderer: &Renderer, with_advisory: bool) -> impl Iterator<Item = AdvisoryRow<'_>> {
    let all = renderer.site.history.vulnerabilities.iter();
    all.filter(move |one| one.advisories.is_empty() != with_advisory).map(|one| row(renderer, one))
}

pub fn index(renderer: &Renderer) -> Result<View> {
    let page = SecurityPage {
        advisories: rows(renderer, true).collect(),
        mentioned: rows(renderer, false).collect(),
        packages: upgrade::packages(&renderer.site),
        has_packages: renderer.site.history.packages.len() > 1,
    };
    View::new("security.html", renderer.site.theme.words.get(Word::Security), &page)
}

pub fn vulnerability(renderer: &Renderer, at: usize) -> Result<View> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let one = &history.vulnerabilities[at];
    let description = history.description(one);
    let is_short = |(_, advisory): &(_, &Advisory)| advisory.cves_in_heading <= MOST_CVES_IN_FULL;
    let sections = description.into_iter().filter(is_short).flat_map(|(release, advisory)| {
        advisory
            .sections
            .clone()
            .map(move |at| Sections::of_release(renderer, release, false).section(at))
    });
    let notes = history.listings(&one.notes).into_iter().flat_map(|listing| listing.notes);
    let (notes, other_notes): (Vec<NoteId>, _) =
        notes.partition(|&id| history.note(id).cves.len() <= MOST_CVES_IN_FULL);
    let links = &renderer.common.releases;
    let affected = |run: &Ids<ReleaseId>| {
        Some(Affected { first: &links[run.end.before()?], last: &links[run.start] })
    };
    let page = VulnerabilityPage {
        advisory: row(renderer, one),
        trail: vec![Link {
            title: site.theme.words.get(Word::Security).to_owned(),
            url: site.base().link(&Address::security()),
        }],
        is_advisory: !one.advisories.is_empty(),
        sections: sections.collect::<Result<_>>()?,
        source: description.map(|(release, advisory)| Link {
            title: site.titles().release(release),
            url: site.urls().link_into(release, &advisory.anchor),
        }),
        notes: renderer.rows(&notes)?,
        other_notes: other_notes
            .into_iter()
            .map(|id| Link { title: history.note(id).excerpt(140), url: site.urls().note_link(id) })
            .collect(),
        inferred: !history.states_affected(one),
        affected: one.affected.iter().filter_map(affected).collect(),
    };
    Ok(View::new("vulnerability.html", &one.cve, &page)?.described(Some(history.headline(one))))
}
