//! Texts of other kinds whose headings have versions or days: how-tos, essays, posts and READMEs.

use std::sync::{Arc, LazyLock};

use jiff::civil::Date;
use regex::Regex;

use super::{is_undated, is_weak, sure_headings, with_notes};
use crate::{
    content::{
        FoundAs, Inputs,
        names::{self, Says},
    },
    diagnostic::Code,
    model::{Release, Section},
    purpose::{Candidate, tags::Tags},
};

/// Whether its name, headings, tags or notes speak for its being a changelog.
pub fn is_convincing(candidate: &Candidate, inputs: &Inputs, tags: &Tags) -> bool {
    let (Candidate { name, source, .. }, with_notes) = (candidate, with_notes(candidate));
    // "kettle 1.0", as R's packages have it, is no topic in kettle's own news.
    let names_project = |release: &Arc<Release>| {
        release.title.split_once(' ').is_some_and(|(first, _)| inputs.is_project(first))
    };
    name.says == Says::Changelog && name.is_plain()
        || sure_headings(candidate) > 0
        || name.is_plain()
            && !candidate.is_in_docs()
            && (candidate.versions().all(|it| tags.has(it))
                || with_notes > 0 && candidate.releases().iter().all(names_project))
        || with_notes >= 3
        || with_notes > 0 && names::is_in_changelog_folder(&source.path) && name.has_number
}

pub fn is_log_in_readme(readme: &Candidate, tags: &Tags) -> bool {
    let (with_notes, is_section) = (with_notes(readme), is_section_of_readme(readme));
    sure_headings(readme).min(with_notes) > usize::from(!is_section)
        || with_notes >= 5 && tags.has_any_of(readme)
        || with_notes >= 3
            && (is_section || readme.title().is_some_and(names::is_named_changelog_title))
}

fn is_section_of_readme(candidate: &Candidate) -> bool {
    candidate.is_readme() && candidate.title().is_some_and(names::is_changelog_title)
}

/// One heading far down a how-to is an example.
pub fn is_example(candidate: &Candidate) -> bool {
    let is_alone = matches!(candidate.releases(), [only] if only.line > 10);
    is_weak(candidate)
        && (with_notes(candidate) == 0 || is_alone && !is_section_of_readme(candidate))
}

/// Versions without dates or tags, in a file of any name, are those of other software.
pub fn is_of_others(candidate: &Candidate, tags: &Tags) -> bool {
    candidate.name.says == Says::Nothing
        && is_weak(candidate)
        && !candidate.is_readme()
        && tags.are_any()
        && !tags.has_any_of(candidate)
        && is_undated(candidate)
}

/// A few headings in `docs/history.md` are its milestones.
pub fn is_essay(candidate: &Candidate) -> bool {
    let releases = candidate.releases().len();
    let unread = candidate.parsed.warnings.iter().filter(|it| it.code == Code::UnreadHeading);
    candidate.name.says == Says::Perhaps
        && candidate.is_in_docs()
        && !candidate.name.has_number
        && (releases < 3 || unread.count() > releases)
}

pub fn is_for_translators(candidate: &Candidate, inputs: &Inputs) -> bool {
    let folders = ["loc", "l10n", "locale", "locales", "po", "translations"];
    folders.contains(&names::last(&candidate.package))
        && !inputs.manifests.are_in(&candidate.package)
}

/// "1.1 Scope" and "1.2 Members", in a file that is not named like a changelog.
pub fn has_chapters(candidate: &Candidate) -> bool {
    let is_like_chapter = |release: &Arc<Release>| {
        release.date.is_none()
            && release.title.starts_with(|c: char| c.is_ascii_digit())
            && release.title.contains(' ')
    };
    is_weak(candidate)
        && candidate.releases().iter().all(is_like_chapter)
        && candidate.versions().is_sorted()
}

/// `blog/2024-06-07-whats-new.md`.
pub fn is_blog_post(candidate: &Candidate) -> bool {
    let source = &candidate.source;
    source.stem().get(..10).is_some_and(|day| day.parse::<Date>().is_ok())
        && !names::is_in_changelog_folder(&source.path)
        && names::folders(&source.path).any(names::is_blog)
}

/// News by day, nearly all of which opens with a link to another site.
pub fn is_press_review(candidate: &Candidate) -> bool {
    static OPENS_WITH_LINK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^[^\[A-Za-z]*\[[^\]]*[A-Za-z]{3}[^\]]*\]\(http").expect("the pattern is valid")
    });
    let is_mention = |release: &&Arc<Release>| {
        let notes = release.notes.iter().map(|note| &*note.markdown);
        let prose = release.sections.iter().flat_map(Section::prose).map(|it| &*it.markdown);
        notes.chain(prose).all(|text| OPENS_WITH_LINK.is_match(text))
    };
    let releases = candidate.releases();
    candidate.name.says == Says::Perhaps
        && candidate.has_only_dates()
        && releases.iter().filter(is_mention).count() * 4 > releases.len() * 3
}

/// `docs/schema-changes.md`.
pub fn is_on_a_topic(candidate: &Candidate) -> bool {
    let Candidate { name, source, .. } = candidate;
    source.found_as == FoundAs::Loose
        && candidate.is_in_docs()
        && name.says >= Says::Perhaps
        && !name.qualifier.is_empty()
}
