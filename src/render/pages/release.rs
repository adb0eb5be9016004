//! `release.html`

use serde::Serialize;

use super::{
    contributors::{self, Person},
    sections::{Part, Sections},
};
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

/// Every release of a series lists the later fixes, so a whole list would grow with their square.
const MOST_FIXED_LATER: usize = 10;

#[derive(Serialize)]
struct ReleasePage<'a> {
    release: ReleaseSummary<'a>,
    trail: Vec<Link>,
    kinds: Vec<Share<'a>>,
    /// Notices and notes that require action but stand outside the urgent and breaking sections.
    also_required: Vec<Link>,
    fixed_later: Vec<FixedLater<'a>>,
    /// Where all of them are, if `fixed_later` leaves some out.
    all_advisories_url: Option<String>,
    /// More than one if the version occurs twice.
    bodies: Vec<Body<'a>>,
    contributors: Vec<Person<'a>>,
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
            source: format!(
                "{}:{}",
                history.source_of(id).path,
                history.source_of(id).line_as_saved(content.line)
            ),
            parts: sections.parts()?,
        })
    });
    let mut fixed_later: Vec<_> = fixed_later(renderer, id).take(MOST_FIXED_LATER + 1).collect();
    let has_more = fixed_later.len() > MOST_FIXED_LATER;
    fixed_later.truncate(MOST_FIXED_LATER);
    let version = [("package", package.slug.as_str()), ("version", release.name())];
    let page = ReleasePage {
        release: renderer.summary(id),
        trail: trail(renderer, id),
        kinds: renderer.release_shares(id, notes.len()),
        also_required: also_required(renderer, id),
        fixed_later,
        all_advisories_url: has_more
            .then(|| site.base().link_with_query(&Address::security(), &version)),
        bodies: bodies.collect::<Result<_>>()?,
        contributors: contributors::of_page(renderer, id),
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

/// What needs action and could be overlooked: it is neither at the top nor under a heading that warns.
fn also_required(renderer: &Renderer, page: ReleaseId) -> Vec<Link> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let mut links = Vec::new();
    for id in history.sharing_page(page) {
        let (release, first_note) =
            (&history.releases[id].content, history.releases[id].notes.start);
        let notices = release
            .notices
            .iter()
            .filter(|notice| notice.required && !release.sections[notice.section].urgent);
        links.extend(notices.filter_map(|notice| {
            let heading = notice.heading(release)?;
            Some(Link {
                title: heading.text.clone(),
                url: site.urls().link_into(id, &heading.anchor),
            })
        }));
        let notes = release.notes.iter().enumerate().map(|(at, note)| (first_note + at, note));
        let notes = notes.filter(|&(id, note)| {
            renderer.requires_action(id) && !note.urgent && note.kind != Kind::Breaking
        });
        links.extend(
            notes.map(|(id, note)| Link {
                title: note.excerpt(140),
                url: site.urls().note_link(id),
            }),
        );
    }
    links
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

/// The advisories that affect a release and that a later one of its series fixes, the nearest first.
fn fixed_later(renderer: &Renderer, id: ReleaseId) -> impl Iterator<Item = FixedLater<'_>> {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let fixes = &history.series[history.releases[id].series].fixes;
    let later = &fixes[..fixes.partition_point(|(_, fix)| *fix < id)];
    later.iter().rev().filter_map(move |&(at, fix)| {
        let one = &history.vulnerabilities[at];
        one.affects(id).then(|| FixedLater {
            advisory: Link {
                title: one.cve.clone(),
                url: site.base().link(&Address::advisory(&one.cve)),
            },
            inferred: !history.states_affected(one),
            release: &renderer.common.releases[fix],
        })
    })
}
