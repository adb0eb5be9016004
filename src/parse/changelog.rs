//! Reads a text as a changelog: by its release headings, or else as one release.

use std::sync::Arc;

use super::{
    Evidence, Signs, anchors, date,
    evidence::is_sure,
    foreign_markup,
    front_matter::FrontMatter,
    one_release::{self, lacks_heading},
    outline,
    piece::Piece,
    reader::Reader,
    release_heading, section,
};
use crate::{
    content::{
        FoundAs, Source,
        names::{self, Name, Says},
    },
    diagnostic::{Code, Diagnostic, Result},
    limits,
    model::{Changelog, Release, Section},
};

pub fn read(
    source: &Source,
    front_matter: &FrontMatter,
    pieces: &[Piece],
    reader: &mut Reader,
) -> Result<(Changelog, Evidence)> {
    if let Some(piece) = pieces.iter().filter(|piece| piece.is_item()).nth(limits::NOTES) {
        return Err(limits::too_many_notes().at_line(reader.line(piece)));
    }
    let name = Name::of_path(&source.path);
    let is_named = matches!(source.found_as, FoundAs::Given | FoundAs::Named)
        || name.says >= Says::Perhaps
        || name.is_archive
        || name.says == Says::Release && pieces.first().is_some_and(is_changelog_title);
    let is_borrowed = source.found_as == FoundAs::Loose && name.says == Says::Nothing;
    let may_have_section = is_borrowed && name.version.is_none();
    let section = may_have_section.then(|| section::find(pieces, reader.text.as_str())).flatten();
    let pieces = section.as_deref().unwrap_or(pieces);
    let is_named = is_named || section.is_some();
    let mut changelog = outline::read(pieces, &source.path, reader, is_named)?;
    let headed = changelog.releases.iter().filter(|it| !lacks_heading(it));
    let sure = headed.filter(|release| is_sure(release)).take(3).count();
    let mut evidence = Evidence::ReleaseHeadings { sure };
    // A bare number that the title contradicts is the revision of the page.
    let titled = front_matter
        .title
        .as_deref()
        .and_then(release_heading::mentioned)
        .and_then(|it| it.version);
    let stated = front_matter.version.clone().map(|stated| {
        titled
            .filter(|it| matches!(stated.numbers(), [only] if it.numbers().first() != Some(only)))
            .unwrap_or(stated)
    });
    let version = stated.or(name.version.clone()).or(front_matter.release.clone());
    let is_of_latest =
        changelog.releases.is_empty() && name.says == Says::Changelog && name.is_plain();
    let version =
        version.or_else(|| is_of_latest.then(|| one_release::announced(pieces, &source.text))?);
    let is_one =
        version.as_ref().is_some_and(|version| one_release::is_all_about(version, &changelog));
    if changelog.releases.is_empty() || is_one {
        // An empty CHANGELOG-1.30.md is a placeholder, and no release.
        let version = version.filter(|_| pieces.iter().any(|piece| !piece.is_rule()));
        let mut release = one_release::read(version, &changelog, pieces, reader);
        if release.version.is_none() {
            warn_of_numbered_headings(pieces, reader);
        }
        if let Some(title) = &front_matter.title {
            take_title(&mut release, title);
        }
        evidence = match release.version {
            Some(_) => Evidence::OneVersion,
            None if pieces.is_empty() => Evidence::Nothing,
            None => Evidence::Unversioned(Signs::of(&release, front_matter, pieces)),
        };
        changelog = Changelog { releases: vec![release.into()], ..Changelog::default() };
        changelog.link_targets = anchors::link_targets(pieces, reader);
    }
    // In `3.6.txt`, which goes on to 3.5 and 3.4, the notes above the first heading are 3.6's.
    if let (Some(named), [top, earlier @ ..]) = (&name.version, &mut changelog.releases[..])
        && lacks_heading(top)
        && !earlier.is_empty()
        && earlier
            .iter()
            .filter_map(|one| one.version.as_ref())
            .all(|it| it < named && !it.same_numbers(named))
    {
        let top = Arc::make_mut(top);
        (top.version, top.draft) = (Some(named.clone()), false);
    }
    if let [only] = &mut changelog.releases[..]
        && let Some(release) = Arc::get_mut(only)
    {
        release.date = release.date.or(front_matter.date);
        release.draft |= front_matter.draft;
    }
    if let Some(newest) = changelog.releases.iter_mut().max_by(|a, b| a.version.cmp(&b.version))
        && says_it_is_unreleased(newest)
    {
        Arc::make_mut(newest).draft = true;
    }
    foreign_markup::warn(pieces, reader);
    changelog.repositories = reader.repositories();
    Ok((changelog, evidence))
}

fn is_changelog_title(piece: &Piece) -> bool {
    piece.heading_level().is_some() && names::is_changelog_title(&piece.text())
}

/// A title in the front matter may say all that a heading does, as "1.2.0 - TBD".
fn take_title(release: &mut Release, title: &str) {
    release.title = title.to_owned();
    let heading = release_heading::recognise(title).filter(|it| it.version == release.version);
    let Some(heading) = heading else { return };
    release.draft |= heading.draft || heading.has_blank_date;
    release.yanked |= heading.yanked;
    if let Some(day) = heading.day() {
        (release.title, release.date) = (heading.title, Some(day));
    }
}

/// Whether an undated release opens with a sentence such as "Kettle 1.2 is in development.",
/// or only "Under development."
fn says_it_is_unreleased(release: &Release) -> bool {
    let Some(version) = release.version.as_ref().filter(|_| release.date.is_none()) else {
        return false;
    };
    let prose = release.sections.iter().take(3).flat_map(Section::prose).map(|prose| &prose.text);
    let openings = prose.take(2).chain(release.notes.first().map(|note| &note.text));
    openings.filter_map(|text| text.split(". ").next()).any(|sentence| {
        let halves = sentence.split_once(" is ").or(sentence.split_once(" has "));
        release_heading::is_only_draft_mark(sentence)
            || halves.is_some_and(|(subject, rest)| {
                let subject = subject.to_lowercase();
                let last = subject.rsplit(' ').next().unwrap_or_default().trim_start_matches('v');
                let is_ours = last == version.series()
                    || last == version.as_str()
                    || subject.ends_with("this release")
                    || subject.ends_with("this version");
                let words = rest.split(' ').filter(|word| !["been", "active"].contains(word));
                is_ours
                    && release_heading::is_marked_draft(
                        &words.take(3).collect::<Vec<_>>().join(" "),
                    )
            })
    })
}

/// A draft whose lists stand under headings such as "Build 12" or "23 July" is more likely several releases.
fn warn_of_numbered_headings(pieces: &[Piece], reader: &mut Reader) {
    let heads_list =
        pieces.windows(2).filter(|two| two[0].heading_level().is_some() && two[1].is_item());
    let ends_in_number = |text: &str| {
        text.trim_end_matches([')', ']', ':']).ends_with(|c: char| c.is_ascii_digit())
            || !date::find_all(&format!("{text} 2000")).is_empty()
    };
    let numbered: Vec<_> =
        heads_list.map(|two| &two[0]).filter(|it| ends_in_number(&it.text())).collect();
    if let [first, _, _, ..] = numbered[..] {
        let message = format!(
            "`{}` and {} more headings look like releases, but are read as parts of one draft",
            first.text(),
            numbered.len() - 1
        );
        let remedy = "head each release like `## 1.2.0 - 2024-06-07`";
        let warning = Diagnostic::new(Code::UnreadHeading, message, remedy);
        reader.warnings.push(warning.at_line(reader.line(first)));
    }
}
