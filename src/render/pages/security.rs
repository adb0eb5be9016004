//! `security.html` and `vulnerability.html`

use serde::Serialize;
use tera::Value;

use super::sections::{SectionView, Sections};
use crate::{
    diagnostic::Result,
    history::{NoteId, Vulnerability},
    render::{Renderer, frame::View, views::Link},
    url::Address,
    word::Word,
};

#[derive(Serialize)]
struct SecurityPage<'a> {
    advisories: Vec<AdvisoryRow<'a>>,
    /// The CVEs that only notes mention.
    mentioned: Vec<AdvisoryRow<'a>>,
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
    };
    View::new("security.html", renderer.site.theme.words.get(Word::Security), &page)
}

pub fn vulnerability(renderer: &Renderer, at: usize) -> Result<View> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let one = &history.vulnerabilities[at];
    let description = history.description(one);
    let sections = description.into_iter().flat_map(|(release, advisory)| {
        advisory
            .sections
            .clone()
            .map(move |at| Sections::of_release(renderer, release, false).section(at))
    });
    let notes: Vec<NoteId> =
        history.listings(&one.notes).into_iter().flat_map(|listing| listing.notes).collect();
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
    };
    Ok(View::new("vulnerability.html", &one.cve, &page)?.described(Some(history.headline(one))))
}
