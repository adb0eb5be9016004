//! A release on GitHub, Gitea or GitLab: a tag, a Markdown body and files to download.

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::{anchors::Anchors, body, piece, reader::Reader, release_heading};
use crate::{
    content,
    diagnostic::{Code, Result},
    format::{Format, Published, SourceText},
    markdown::{self, Style},
    model::{Block, Download, Fold, Join, Prose, Release, Section},
    url::slug,
    version::{Version, tag},
};

/// `names` keeps apart the tags that are no versions and would have one URL.
pub fn read(published: Published, names: &mut Anchors, file: &mut Reader) -> Result<Release> {
    let Published { line, tag, date, .. } = published;
    let (package, version) = tag::split(&tag).unwrap_or_else(|| {
        let name = Some(slug(&tag)).filter(|name| !matches!(&**name, "" | "unreleased"));
        (None, Version::named(&names.claim(name.unwrap_or("tag".into())), date))
    });
    let mut release = Release {
        version: Some(version),
        package: package.map(str::to_owned),
        title: Some(published.title.trim())
            .filter(|title| !title.is_empty())
            .unwrap_or(&tag)
            .into(),
        line,
        date,
        draft: published.is_upcoming,
        prerelease: published.is_prerelease,
        join: Join::Supplements,
        downloads: published.downloads,
        tag: Some(tag),
        ..Release::default()
    };
    if let Some((repository, _)) = published.page.as_ref().and_then(|p| p.rsplit_once("/releases/"))
    {
        file.count_link(&format!("{repository}/tree/"), true);
    }

    let text = content::normalise(published.body);
    let mut warnings = Vec::new();
    Format::text_reader("md", &text).read(
        SourceText::on_line(&text, line),
        &mut warnings,
        |text, events, _| {
            piece::check_nesting(events, text)?;
            let pieces = piece::split(events, text.as_str());
            let pieces = without_own_heading(&pieces, &mut release);
            body::read(&mut release, pieces, &mut Reader::new(text, file.config));
            Ok(())
        },
    )?;
    // The text is not in the repository, so only what changes how it is shown is worth a warning.
    warnings.retain(|warning| matches!(warning.code, Code::UnclosedComment | Code::UnclosedFence));
    file.warnings.extend(warnings.into_iter().map(|mut warning| {
        warning.message = format!("in the notes of {}, {}", release.name(), warning.message);
        warning
    }));
    if !release.downloads.is_empty() {
        release.sections.push(downloads(&release.downloads, line));
    }
    Ok(release)
}

/// A body that was cut from a changelog starts with the release's heading there.
fn without_own_heading<'p, 'a>(
    pieces: &'p [piece::Piece<'a>],
    release: &mut Release,
) -> &'p [piece::Piece<'a>] {
    let Some((first, rest)) = pieces.split_first() else { return pieces };
    let heading = first.heading_level().and_then(|_| release_heading::recognise(&first.text()));
    let Some(heading) = heading.filter(|heading| heading.version == release.version) else {
        return pieces;
    };
    let said = Release { title: heading.title, version: heading.version, ..Release::default() };
    if said.headline().is_some() && said.title != release.title {
        return pieces;
    }
    let comparison = markdown::links(first.events).find(|link| link.starts_with("https://"));
    release.since = comparison.and_then(release_heading::compared_from);
    release.link = comparison.filter(|_| release.since.is_some()).map(str::to_owned);
    rest
}

/// A folded list, with no text: it is neither searched nor exported as Markdown.
fn downloads(files: &[Download], line: usize) -> Section {
    let mut events = vec![Event::Start(Tag::List(None))];
    for Download { name, url, size } in files {
        events.push(Event::Start(Tag::Item));
        events.extend(match url {
            Some(url) => link(name, url).to_vec(),
            None => vec![Event::Code(name.as_str().into())],
        });
        events.extend(size.map(|bytes| Event::Text(format!(" ({})", in_units(bytes)).into())));
        events.push(Event::End(TagEnd::Item));
    }
    events.push(Event::End(TagEnd::List(false)));
    let events: Vec<_> = events.into_iter().map(|event| (event, 0..0)).collect();
    let html = markdown::render(&events, Style::Prose).html;
    Section {
        blocks: vec![Block::Prose(Prose { line, html, ..Prose::default() })],
        fold: Some(Fold::Downloads),
        ..Section::default()
    }
}

/// A link whose label stays text, whatever is in it.
pub fn link<'a>(label: &'a str, url: &'a str) -> [Event<'a>; 3] {
    let (dest_url, title, id) = (url.into(), "".into(), "".into());
    [
        Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url, title, id }),
        Event::Text(label.into()),
        Event::End(TagEnd::Link),
    ]
}

fn in_units(bytes: u64) -> String {
    match bytes {
        ..1_000 => format!("{bytes} B"),
        1_000..999_500 => format!("{:.0} kB", bytes as f64 / 1e3),
        999_500..999_950_000 => format!("{:.1} MB", bytes as f64 / 1e6),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}
