//! RSS 2.0 feeds. An item is a release, or in the security feed a CVE.

use jiff::{civil::Date, fmt::rfc2822, tz::TimeZone};
use rss::{Channel, Guid, Item};

use super::{Renderer, feed_text};
use crate::{
    history::{Facet, NoteId, ReleaseId, ValueId, Vulnerability},
    markdown::escape,
    site::{Feed, Site},
    url::{Address, encode_path},
    word::Word,
};

const MOST_ITEMS: usize = 20;

pub fn title(site: &Site, feed: Feed) -> String {
    let site_title = &site.title;
    let topic = match feed {
        Feed::Site => return site_title.to_owned(),
        Feed::Package(id) => site.history.packages[id].name.clone(),
        Feed::Series(id) => site.titles().series(id),
        Feed::Value(facet, id) => site.titles().value(facet, id),
        Feed::Security => site.theme.words.get(Word::Security).to_owned(),
    };
    format!("{site_title}: {topic}")
}

pub fn render(renderer: &Renderer, feed: Feed, address: &Address) -> String {
    let (site, history) = (&renderer.site, &renderer.site.history);
    let of_releases = |ids| {
        let item = |id| release_item(site, id, &renderer.notes_on_page(id).collect::<Vec<_>>(), "");
        shipped(renderer, history.with_pages(ids)).map(item).take(MOST_ITEMS).collect()
    };
    let items = match feed {
        Feed::Site => of_releases(history.releases.ids()),
        Feed::Package(id) => of_releases(history.packages[id].releases.clone()),
        Feed::Series(id) => of_releases(history.series[id].releases.clone()),
        Feed::Value(facet, value) => value_items(renderer, facet, value),
        Feed::Security => {
            let items = history.vulnerabilities.iter();
            items.filter_map(|one| vulnerability_item(site, one)).take(MOST_ITEMS).collect()
        }
    };
    let title = title(site, feed);
    let channel = Channel {
        link: site.base().absolute(&site.base().link(&address.folder())),
        description: site.config().description.clone().unwrap_or_else(|| title.clone()),
        language: Some(site.config().language().to_owned()),
        title,
        items,
        ..Channel::default()
    };
    // XML has no way at all to write these characters.
    let is_forbidden = |c: char| {
        (c < ' ' && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    channel.to_string().replace(is_forbidden, "")
}

/// The releases that have notes with a SIG or kind, each with only those notes.
fn value_items(renderer: &Renderer, facet: Facet, value: ValueId) -> Vec<Item> {
    let history = &renderer.site.history;
    let entry = &history.values(facet)[value];
    let has_value = |&note: &NoteId| history.has_value(note, facet, value);
    let topic = format!("#{}-{}", facet.name(), encode_path(&entry.slug));
    let item = |id| {
        let notes: Vec<NoteId> = renderer.notes_on_page(id).filter(has_value).collect();
        (!notes.is_empty()).then(|| release_item(&renderer.site, id, &notes, &topic))
    };
    let series = entry.listings.iter().map(|listing| &history.series[listing.series]);
    let ids = series.flat_map(|series| history.with_pages(series.releases.clone()));
    shipped(renderer, ids).filter_map(item).take(MOST_ITEMS).collect()
}

/// Those of some releases that have come out, the last first.
fn shipped(
    renderer: &Renderer,
    ids: impl Iterator<Item = ReleaseId>,
) -> impl Iterator<Item = ReleaseId> {
    let releases = &renderer.site.history.releases;
    renderer.newest_first(ids.filter(|&id| !releases[id].content.draft)).into_iter()
}

/// `topic` tells the item from the same release's in other feeds. An item with one has no prose.
fn release_item(site: &Site, id: ReleaseId, notes: &[NoteId], topic: &str) -> Item {
    let link = site.base().absolute(&site.urls().release_link(id));
    let html = feed_text::html(site, id, notes, topic.is_empty());
    item(site.titles().in_full(id), link, topic, site.history.releases[id].date, html)
}

/// `None` while only drafts know of it.
fn vulnerability_item(site: &Site, one: &Vulnerability) -> Option<Item> {
    let fixes = one.first_fixes.iter().map(|&id| &site.history.releases[id]);
    let dates: Vec<Option<Date>> =
        fixes.filter(|release| !release.content.draft).map(|release| release.date).collect();
    let mut html = String::new();
    escape(&mut html, &site.history.headline(one));
    let link = site.base().absolute(&site.base().link(&Address::advisory(&one.cve)));
    (!dates.is_empty())
        .then(|| item(one.cve.clone(), link, "", dates.into_iter().flatten().min(), html))
}

fn item(title: String, link: String, topic: &str, date: Option<Date>, html: String) -> Item {
    Item {
        title: Some(title),
        guid: Some(Guid { value: format!("{link}{topic}"), permalink: topic.is_empty() }),
        link: Some(link),
        pub_date: date
            .and_then(|date| rfc2822::to_string(&date.to_zoned_datetime(TimeZone::UTC).ok()?).ok()),
        description: Some(html),
        ..Item::default()
    }
}
