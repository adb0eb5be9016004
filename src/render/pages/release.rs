//! `release.html`

use serde::Serialize;

use super::sections::{Part, Sections};
use crate::{
    diagnostic::Result,
    history::{Id, ReleaseId},
    model::Kind,
    render::{
        Renderer,
        chart::Share,
        frame::View,
        views::{Link, OutlineEntry, ReleaseSummary},
    },
    url::Address,
    word::Word,
};

#[derive(Serialize)]
struct ReleasePage<'a> {
    release: ReleaseSummary<'a>,
    trail: Vec<Link>,
    kinds: Vec<Share<'a>>,
    /// Notes that require action but stand outside the urgent sections.
    also_required: Vec<Link>,
    fixed_later: Vec<FixedLater<'a>>,
    /// More than one if the version occurs twice.
    bodies: Vec<Body<'a>>,
    outline: Vec<OutlineEntry>,
    older: Option<&'a Link>,
    newer: Option<&'a Link>,
    upgrade_url: Option<String>,
    json_url: String,
}

#[derive(Serialize)]
struct Body<'a> {
    /// The heading and date as the changelog words them.
    heading: &'a str,
    date_as_written: Option<&'a str>,
    link: Option<&'a str>,
    source: String,
    parts: Vec<Part<'a>>,
}

#[derive(Serialize)]
struct FixedLater<'a> {
    advisory: Link,
    inferred: bool,
    release: &'a Link,
}

pub fn view(renderer: &Renderer, id: ReleaseId) -> Result<View> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let release = &history.releases[id];
    let package = &history.packages[release.package];
    let notes = renderer.notes_on_page(id);
    let sections = history.sharing_page(id).map(|id| Sections::of_release(renderer, id, true));

    let bodies = history.sharing_page(id).zip(sections.clone()).map(|(id, sections)| {
        let content = &history.releases[id].content;
        Ok(Body {
            heading: &content.title,
            date_as_written: content.date_as_written.as_deref(),
            link: content.link.as_deref(),
            source: format!("{}:{}", history.source_of(id).path, content.line),
            parts: sections.parts()?,
        })
    });
    let outside_urgent =
        notes.clone().filter(|&note| renderer.requires_action(note) && !history.note(note).urgent);
    let outside_urgent = outside_urgent.filter(|&note| history.note(note).kind != Kind::Breaking);
    let page = ReleasePage {
        release: renderer.summary(id),
        trail: trail(renderer, id),
        kinds: renderer.release_shares(id, notes.len()),
        also_required: outside_urgent
            .map(|note| Link {
                title: history.note(note).excerpt(140),
                url: site.urls().note_link(note),
            })
            .collect(),
        fixed_later: fixed_later(renderer, id),
        bodies: bodies.collect::<Result<_>>()?,
        outline: sections.flat_map(Sections::outline).collect(),
        older: history
            .with_pages((id + 1).until(package.releases.end))
            .next()
            .map(|id| &renderer.common.releases[id]),
        newer: history
            .with_pages(package.releases.start.until(id))
            .next_back()
            .map(|id| &renderer.common.releases[id]),
        upgrade_url: history.previous(id).map(|previous| site.urls().upgrade_link(previous, id)),
        json_url: site.base().link(&site.urls().release(id).json()),
    };
    let description = notes.clone().next().map(|first| history.note(first).excerpt(160));
    let summary = renderer.summarise(&notes.collect::<Vec<_>>());
    Ok(View::new("release.html", page.release.title, &page)?
        .described(description)
        .summarised(summary))
}

fn trail(renderer: &Renderer, id: ReleaseId) -> Vec<Link> {
    let (site, release) = (&renderer.site, &renderer.site.history.releases[id]);
    let (package, series) =
        (&site.history.packages[release.package], &site.history.series[release.series]);
    let mut trail = vec![(site.theme.words.get(Word::Releases), Address::releases(""))];
    trail.extend(
        (!package.slug.is_empty()).then(|| (&*package.name, site.urls().package(release.package))),
    );
    trail.extend(site.urls().series(release.series).map(|address| (&*series.name, address)));
    trail
        .into_iter()
        .map(|(title, address)| Link { title: title.to_owned(), url: site.base().link(&address) })
        .collect()
}

/// The advisories that affect a release and that a later one of its series fixes.
fn fixed_later(renderer: &Renderer, id: ReleaseId) -> Vec<FixedLater<'_>> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let fixes = history.series[history.releases[id].series].fixes.iter();
    let fixed = fixes.filter(|(_, fix)| *fix < id).filter_map(|&(at, fix)| {
        let one = &history.vulnerabilities[at];
        one.affects(id).then(|| FixedLater {
            advisory: Link {
                title: one.cve.clone(),
                url: site.base().link(&Address::advisory(&one.cve)),
            },
            inferred: !history.states_affected(one),
            release: &renderer.common.releases[fix],
        })
    });
    fixed.collect()
}
