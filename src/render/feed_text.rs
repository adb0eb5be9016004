//! The HTML of a release in a feed: its prose and notes, with absolute links.

use super::fragment::{self, Medium};
use crate::{
    history::{NoteId, ReleaseId},
    markdown::escape,
    model::{Block, Html},
    site::{Origin, Site},
    word::Word,
};

const MOST_NOTES: usize = 25;
/// Feed readers refuse large files. A post is always whole.
const MOST_PROSE_BYTES: usize = 20_000;

/// Shows `notes`, which are on the release's page, under their headings. What is folded on the
/// page is left out.
pub fn html(site: &Site, page: ReleaseId, notes: &[NoteId], with_prose: bool) -> String {
    let history = &site.history;
    let mut shown = notes.to_vec();
    shown.sort_by_key(|&note| !history.notes[note].urgent);
    shown.truncate(MOST_NOTES);

    let (mut html, mut room, mut is_cut) = (String::new(), MOST_PROSE_BYTES, false);
    for id in history.sharing_page(page) {
        let release = &history.releases[id];
        let origin = Origin::of_release(history, id);
        let complete = |html: &Html| fragment::complete(site, html, origin, Medium::Feed);
        let mut sections = Vec::from_iter(&release.content.sections);
        sections.retain(|section| !section.is_reference());
        sections.sort_by_key(|section| !section.urgent);
        for section in sections {
            let mut text = String::new();
            for block in &section.blocks {
                match block {
                    Block::Prose(_) if !with_prose => {}
                    Block::Prose(prose) if release.content.is_post => {
                        text += &complete(&prose.html)
                    }
                    Block::Prose(prose) if is_cut || prose.html.markup.len() > room => {
                        is_cut = true
                    }
                    Block::Prose(prose) => {
                        room -= prose.html.markup.len();
                        text += &complete(&prose.html);
                    }
                    Block::Notes(run) => {
                        let ids = run.clone().map(|at| release.notes.start + at);
                        let notes = ids.filter(|id| shown.contains(id)).map(|id| history.note(id));
                        let items: String = notes
                            .map(|note| {
                                format!(
                                    "<li>{} {}</li>",
                                    complete(&note.html),
                                    complete(&note.credit)
                                )
                            })
                            .collect();
                        text.extend((!items.is_empty()).then(|| format!("<ul>{items}</ul>")));
                    }
                }
            }
            let is_wanted = !text.is_empty() || (release.content.is_post && with_prose);
            if let Some(heading) = section.heading.as_ref().filter(|_| is_wanted) {
                let level = (heading.depth + 2).min(6);
                html += &format!("<h{level}>{}</h{level}>", complete(&heading.html));
            }
            html += &text;
        }
    }

    let mut link = String::new();
    escape(&mut link, &site.base().absolute(&site.urls().release_link(page)));
    let more = match notes.len() - shown.len() {
        0 => is_cut.then(|| site.theme.words.get(Word::ReadRelease).to_owned()),
        left => Some(site.theme.words.with(Word::MoreNotes, &[("n", &left.to_string())])),
    };
    if let Some(words) = more {
        html.extend(["<p><a href=\"", &link, "\">"]);
        escape(&mut html, &words);
        html.push_str("</a></p>");
    }
    // The links of footnotes are written without a page.
    html.replace("<a href=\"#", &format!("<a href=\"{link}#"))
}
