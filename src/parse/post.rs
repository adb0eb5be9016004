//! A post: a release that is told as a titled, dated article.

use std::sync::Arc;

use jiff::civil::Date;
use pulldown_cmark::{Event, LinkType, Tag as Element, TagEnd};

use super::{
    anchors::Anchors, front_matter::FrontMatter, note, note_bounds::RawNote, piece::Piece,
    reader::Reader, topic::Topic,
};
use crate::{
    config::Config,
    content::{FoundAs, Source, names},
    markdown::{self, Style},
    model::{Block, Changelog, Join, Note, Prose, Release, Section, Tag},
    url::slug,
    version::Version,
};

/// The file as a post, if it is one. `as_changelog` is what it would otherwise be.
pub fn read(
    source: &Source,
    front_matter: &FrontMatter,
    pieces: &[Piece],
    as_changelog: &Changelog,
    reader: &Reader,
) -> Option<Release> {
    // Hugo's `_index.md` is the page of its folder.
    let name = Some(own_name(&source.site_path)).filter(|name| *name != "_index")?;
    let date_in_name = name.get(..10).and_then(|day| day.parse::<Date>().ok());
    let date = front_matter.date.or(date_in_name)?;
    let first = pieces.first();
    let heading = first.filter(|piece| piece.is_title()).map(Piece::text);
    let title = front_matter.title.clone().or(heading)?;

    let starts_file = |release: &&Arc<Release>| first.map(|p| reader.line(p)) == Some(release.line);
    let of_heading = || as_changelog.releases.iter().find(starts_file)?.version.clone();
    let in_name = || names::Name::of_path(&source.path).version;
    let version = front_matter.version.clone().or_else(in_name).or_else(of_heading);
    let is_ordinary = match &as_changelog.releases[..] {
        [only] => (version.is_some() || front_matter.draft) && lists_changes(only, pieces),
        // Headings such as "## iOS 2.3" are no releases in a file that is named after one day.
        _ => date_in_name.is_none(),
    };
    let is_post = is_among_posts(source, version.is_some(), reader.config)
        && !names::is_changelog_name(name)
        && !is_ordinary
        && (version.is_some() || !pieces.is_empty() || front_matter.description.is_some());
    is_post.then(|| {
        let version = version.unwrap_or_else(|| Version::named(&url_name(name), Some(date)));
        article(version, title, date, front_matter, pieces, reader)
    })
}

/// An ordinary release among posts has their front matter, whose tags are its notes' areas.
pub fn add_tags(changelog: &mut Changelog, front_matter: &FrontMatter) {
    let is_like_post = front_matter.title.is_some() && front_matter.date.is_some();
    if let [only] = &mut changelog.releases[..]
        && is_like_post
    {
        for note in &mut Arc::make_mut(only).notes {
            note.areas.extend(front_matter.tags.iter().filter_map(|tag| Tag::new(tag)));
        }
    }
}

/// A file's stem, or for `dark-mode/index.md` its folder's name.
fn own_name(path: &str) -> &str {
    match names::stem(path) {
        "index" => path.rsplit('/').nth(1).unwrap_or("index"),
        stem => stem,
    }
}

fn url_name(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    if is_plain { name.to_owned() } else { slug(name) }
}

/// In the content folder, a file without a version is a page unless site.toml lists it.
fn is_among_posts(source: &Source, has_version: bool, config: &Config) -> bool {
    let is_listed = config.changelogs.iter().flatten().any(|listed| {
        let folder = listed.split(['*', '?', '[', '{']).next().unwrap_or_default();
        source.site_path.starts_with(folder.trim_start_matches("./"))
    });
    let is_blog = source.site_path.split('/').any(is_blog_folder);
    let mut folders = source.site_path.rsplit('/').skip(1).take(3);
    let is_named = folders.any(|name| names::is_changelog_folder(name) && !is_blog_folder(name));
    match source.found_as {
        _ if is_listed => true,
        FoundAs::Content => has_version && is_named,
        FoundAs::Given => has_version || is_named,
        _ => is_named || (!is_blog && source.found_as == FoundAs::Named),
    }
}

/// Changelogs go by the last two names as well, but dated articles there are seldom about changes.
fn is_blog_folder(name: &str) -> bool {
    ["blog", "posts", "_posts", "news", "history"].iter().any(|n| n.eq_ignore_ascii_case(name))
}

/// Whether a text is a list of changes, and not an article that has a list somewhere.
fn lists_changes(release: &Release, pieces: &[Piece]) -> bool {
    let bytes = |of_items: bool| -> usize {
        let alike = pieces.iter().filter(|piece| piece.is_item() == of_items);
        alike.filter(|piece| !piece.is_title()).map(|piece| piece.span.len()).sum()
    };
    let is_under_kind = |section: &Section| section.kind.is_some() && section.notes().count() > 0;
    bytes(true) > 0
        && (bytes(true) * 4 >= bytes(false) || release.sections.iter().any(is_under_kind))
}

fn article(
    version: Version,
    title: String,
    date: Date,
    front_matter: &FrontMatter,
    pieces: &[Piece],
    reader: &Reader,
) -> Release {
    let pieces = match pieces {
        [first, rest @ ..] if first.is_title() && first.text() == title => rest,
        all => all,
    };
    let mut anchors = Anchors::default();
    let note = summary(&title, front_matter, pieces, &mut anchors, reader);
    let is_in_text = |image: &&String| reader.text.as_str().contains(*image);
    let cover = front_matter.image.as_ref().filter(|image| !is_in_text(image));
    let mut sections: Vec<Section> = cover.map(|image| cover_section(image)).into_iter().collect();

    let mut open_levels: Vec<usize> = Vec::new();
    sections.extend(pieces.chunk_by(|_, next| next.heading_level().is_none()).map(|run| {
        let heading = run[0].heading_level().map(|level| {
            open_levels.retain(|&open| open < level);
            open_levels.push(level);
            anchors.heading(run[0].inner(), open_levels.len() - 1)
        });
        let prose = reader.prose(&run[usize::from(heading.is_some())..]);
        let blocks = prose.map(Block::Prose).into_iter().collect();
        Section { heading, blocks, ..Section::default() }
    }));
    let mut release = Release {
        version: Some(version),
        title,
        line: 1,
        date: Some(date),
        draft: front_matter.draft,
        is_post: true,
        join: Join::Appends,
        sections,
        notes: vec![note],
        ..Release::default()
    };
    super::notices::find(&mut release);
    release
}

/// The one note that stands for a post in indexes and upgrade reports. Its own page does not show it.
fn summary(
    title: &str,
    front_matter: &FrontMatter,
    pieces: &[Piece],
    anchors: &mut Anchors,
    reader: &Reader,
) -> Note {
    let has_words = |piece: &&Piece| piece.is_paragraph() && !piece.text().is_empty();
    let is_image = |piece: &&Piece| {
        matches!(piece.inner().first(), Some((Event::Start(Element::Image { .. }), _)))
    };
    let opening = pieces.iter().filter(|piece| !is_image(piece)).find(has_words).map(Piece::text);
    let words = front_matter.description.clone().or(opening);
    let rest = words.map(|words| format!(" — {words}"));
    let events = [
        Event::Start(Element::Strong),
        Event::Text(title.into()),
        Event::End(TagEnd::Strong),
        Event::Text(rest.unwrap_or_default().into()),
    ];
    let raw = RawNote { events: events.map(|event| (event, 0..0)).into(), span: 0..0 };
    let mut quiet = Reader::new(reader.text, reader.config);
    let note = note::read(raw, &Topic::default(), &mut Anchors::default(), &mut quiet);
    Note {
        anchor: anchors.claim("post".into()),
        line: 1,
        areas: front_matter.tags.iter().filter_map(|tag| Tag::new(tag)).collect(),
        prefix: None,
        authors: front_matter.authors.clone(),
        markdown: note.text.clone(),
        ..note
    }
}

fn cover_section(image: &str) -> Section {
    let (dest_url, title, id) = (image.into(), "".into(), "".into());
    let events = [
        Event::Start(Element::Paragraph),
        Event::Start(Element::Image { link_type: LinkType::Inline, dest_url, title, id }),
        Event::End(TagEnd::Image),
        Event::End(TagEnd::Paragraph),
    ];
    let html = markdown::render(&events.map(|event| (event, 0..0)), Style::Prose).html;
    let prose = Prose { line: 1, html, ..Prose::default() };
    Section { blocks: vec![Block::Prose(prose)], ..Section::default() }
}
