//! RSS 2.0 feeds. An item is a release, or in the security feed a CVE.

use jiff::{civil::Date, fmt::rfc2822, tz::TimeZone};
use rss::{Channel, Guid, Item};

use super::fragment::{self, Medium};
use crate::{
    history::{NoteId, ReleaseId, Vulnerability},
    markdown::escape,
    site::{Feed, Site},
    url::{Address, encode_path},
};

const MOST_ITEMS: usize = 20;
const MOST_NOTES_IN_ITEM: usize = 25;

pub fn title(site: &Site, feed: Feed, site_title: &str) -> String {
    let topic = match feed {
        Feed::Site => return site_title.to_owned(),
        Feed::Package(id) => site.history.packages[id].name.clone(),
        Feed::Series(id) => site.series_title(id),
        Feed::Value(facet, id) => site.value_title(facet, id),
        Feed::Security => site.theme.words.get("security").to_owned(),
    };
    format!("{site_title}: {topic}")
}

pub fn render(site: &Site, feed: Feed, address: &Address, site_title: &str) -> String {
    let history = &site.history;
    let of_releases = |ids| {
        let notes = |id| {
            history
                .sharing_page(id)
                .flat_map(|id| history.releases[id].notes.clone())
                .collect::<Vec<_>>()
        };
        shipped(site, history.newest_first(ids))
            .map(|id| release_item(site, id, &notes(id), ""))
            .collect()
    };
    let items = match feed {
        Feed::Site => of_releases(0..history.releases.len()),
        Feed::Package(id) => of_releases(history.packages[id].releases.clone()),
        Feed::Series(id) => of_releases(history.series[id].releases.clone()),
        Feed::Value(facet, value) => {
            let entry = &history.values(facet)[value];
            let has_value = move |&note: &NoteId| {
                history.values_of(facet, note).any(|other| other == value)
                    || (entry.is_absence && history.notes[note].sigs.is_empty())
            };
            let notes = |id| {
                history
                    .sharing_page(id)
                    .flat_map(|id| history.releases[id].notes.clone())
                    .filter(has_value)
            };
            let releases =
                history.newest_first(0..history.releases.len()).into_iter().filter(|&id| {
                    entry.listing(history.releases[id].series).is_some()
                        && notes(id).next().is_some()
                });
            let topic = format!("#{}-{}", facet.name(), encode_path(&entry.slug));
            shipped(site, releases)
                .map(|id| release_item(site, id, &notes(id).collect::<Vec<_>>(), &topic))
                .collect()
        }
        Feed::Security => history
            .vulnerabilities
            .iter()
            .filter_map(|one| vulnerability_item(site, one))
            .take(MOST_ITEMS)
            .collect(),
    };
    let title = title(site, feed, site_title);
    let channel = Channel {
        link: site.base().absolute(&site.link(&address.folder())),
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
    let mut xml = channel.to_string();
    xml.retain(|c| !is_forbidden(c));
    xml
}

fn shipped(
    site: &Site,
    ids: impl IntoIterator<Item = ReleaseId>,
) -> impl Iterator<Item = ReleaseId> {
    ids.into_iter().filter(|&id| !site.history.releases[id].content.draft).take(MOST_ITEMS)
}

/// `topic` tells the item from the same release's in other feeds.
fn release_item(site: &Site, id: ReleaseId, notes: &[NoteId], topic: &str) -> Item {
    let (history, link) =
        (&site.history, site.base().absolute(&site.link(&site.release_address(id))));
    let complete = |html| fragment::complete(site, html, site.origin_of(id), Medium::Feed);
    let mut shown = notes.to_vec();
    shown.sort_by_key(|&note| !history.notes[note].urgent);
    shown.truncate(MOST_NOTES_IN_ITEM);
    let items = shown
        .iter()
        .map(|&id| history.note(id))
        .map(|note| format!("<li>{} {}</li>", complete(&note.html), complete(&note.credit)));
    let mut html = match notes {
        [] => {
            let sections = history.releases[id]
                .content
                .sections
                .iter()
                .filter(|section| section.fold.is_none());
            sections
                .flat_map(|section| section.prose())
                .take(1)
                .map(|prose| complete(&prose.html))
                .collect()
        }
        _ => format!("<ul>{}</ul>", items.collect::<String>()),
    };
    if notes.len() > shown.len() {
        html.push_str("<p><a href=\"");
        escape(&mut html, &link);
        html.push_str("\">");
        escape(
            &mut html,
            &site
                .theme
                .words
                .with("more_notes", &[("n", &(notes.len() - shown.len()).to_string())]),
        );
        html.push_str("</a></p>");
    }
    item(site.release_title(id), link, topic, history.releases[id].date, html)
}

/// `None` while only drafts know of it.
fn vulnerability_item(site: &Site, one: &Vulnerability) -> Option<Item> {
    let fixes = site.history.first_fixes(one).into_iter().map(|id| &site.history.releases[id]);
    let dates: Vec<Option<Date>> =
        fixes.filter(|release| !release.content.draft).map(|release| release.date).collect();
    let mut html = String::new();
    escape(&mut html, &site.history.headline(one));
    let link = site.base().absolute(&site.link(&Address::advisory(&one.cve)));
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
