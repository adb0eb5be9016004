//! Files that have release headings and are still no changelog: guides, essays, logs and copies.

use std::sync::{Arc, LazyLock};

use jiff::civil::Date;
use regex::Regex;

use super::{
    Candidate,
    known::{Known, Packages},
    logs::is_log_of_commits,
    repeats,
    tags::Tags,
};
use crate::{
    content::{
        FoundAs, Inputs,
        names::{self, Says},
    },
    diagnostic::Code,
    model::{Release, Section},
    parse::Evidence,
};

/// Fails with the reason why a file is no changelog, although it has release headings.
pub fn check_is_changelog(
    candidate: &Candidate,
    packages: &Packages,
    inputs: &Inputs,
    tags: &Tags,
) -> Result<(), &'static str> {
    let Candidate { name, package, .. } = candidate;
    let with_notes =
        candidate.releases().iter().filter(|release| !release.notes.is_empty()).count();
    // "kettle 1.0", as R's packages have it, is no topic in kettle's own news.
    let names_project = |release: &Arc<Release>| {
        release.title.split_once(' ').is_some_and(|(first, _)| inputs.is_project(first))
    };
    let is_convincing = name.says == Says::Changelog && name.is_plain()
        || sure_headings(candidate) > 0
        || name.is_plain()
            && !candidate.is_in_docs()
            && (candidate.versions().all(|it| tags.has(it))
                || with_notes > 0 && candidate.releases().iter().all(names_project))
        || with_notes >= 3
        || with_notes > 0
            && names::is_in_changelog_folder(&candidate.source.path)
            && name.has_number;
    // One heading far down a how-to is an example, and a few in an essay are its milestones.
    let releases = candidate.releases();
    let title = candidate.changelog().and_then(|changelog| changelog.title.as_deref());
    let is_section = candidate.is_readme() && title.is_some_and(names::is_changelog_title);
    let is_alone = releases.len() == 1 && releases[0].line > 10 && !is_section;
    let is_example = is_weak(candidate) && (with_notes == 0 || is_alone);
    let is_of_others = name.says == Says::Nothing
        && is_weak(candidate)
        && !candidate.is_readme()
        && tags.are_any()
        && !tags.has_any_of(candidate)
        && releases.iter().all(|release| release.date.is_none());
    let unread = candidate.parsed.warnings.iter().filter(|it| it.code == Code::UnreadHeading);
    let is_essay = name.says == Says::Perhaps
        && candidate.is_in_docs()
        && !name.has_number
        && (releases.len() < 3 || unread.count() > releases.len())
        && packages.get(package).is_some();
    let is_index = with_notes == 0
        && releases.len() > 1
        && name.version.is_none()
        && names::is_in_changelog_folder(&candidate.source.path)
        && releases.iter().all(|release| release.date.is_none());
    let is_only_numbers = name.says < Says::Changelog
        && !packages.is_empty()
        && releases.iter().all(|release| release.date.is_none() && !release.has_content());
    let is_log_in_readme = candidate.is_readme()
        && packages.is_empty()
        && (sure_headings(candidate).min(with_notes) > usize::from(!is_section)
            || with_notes >= 5 && tags.has_any_of(candidate)
            || with_notes >= 3
                && (is_section || title.is_some_and(names::is_named_changelog_title)));
    if candidate.is_readme() && !is_log_in_readme {
        Err(match packages.is_empty() {
            true => "it is a README, and too little of it is a changelog",
            false => "it is a README, and another file is the changelog",
        })
    } else if name.is_guide && !is_log_in_readme {
        Err("its name is that of a guide or a template")
    } else if candidate.may_be_generated()
        && packages.all().any(|known| known.shared_with(candidate) > 0)
        || packages.get(package).is_some_and(|known| is_announcement(candidate, known))
    {
        Err("it is probably made from another changelog, which has its versions")
    } else if is_excerpt(candidate, packages) {
        Err("it repeats the last releases of the changelog beside it")
    } else if is_index || is_only_numbers {
        Err("it only lists releases, without their notes")
    } else if only_text(candidate).is_some_and(is_pointer) && !packages.is_empty() {
        Err("it only points to another changelog")
    } else if is_generators_sample(candidate) && !package.is_empty() || is_made_up(candidate) {
        Err("it has only a placeholder so far")
    } else if is_for_translators(candidate, inputs) {
        Err("it is a log for translators")
    } else if has_chapters(candidate) {
        Err("its headings number its sections")
    } else if is_blog_post(candidate) {
        Err("it is a post in a blog")
    } else if is_press_review(candidate) {
        Err("its entries are links to what others wrote")
    } else if is_on_a_topic(candidate)
        && packages.is_empty()
        && tags.are_mostly_skipped_by(candidate)
    {
        Err("it is a page on one topic, and skips most of the tagged releases")
    } else if is_on_a_topic(candidate)
        && packages.get(package).is_some_and(|known| retells(candidate, known))
    {
        Err("it is a page on one topic, and another file has its releases")
    } else if !is_convincing || is_example || is_essay || is_of_others {
        Err("its headings only mention versions")
    } else if candidate.has_only_dates() && packages.all().any(Known::has_versions) {
        Err("its entries have only dates, and another file has the versions")
    } else if is_log_of_commits(candidate) && packages.get(package).is_some_and(Known::has_versions)
    {
        Err("it is a log of commits, and another file has the releases")
    } else if is_sample_in_docs(candidate, tags) && packages.get(package).is_some() {
        Err("it lies deep in the docs, and nothing shows that its releases are the project's")
    } else if is_copy(candidate, packages, inputs) || is_website_news(candidate, packages, inputs) {
        Err("it repeats another package's changelog")
    } else {
        Ok(())
    }
}

/// `docs/tutorial/app/CHANGES.txt`, with one release that has neither date nor tag.
fn is_sample_in_docs(candidate: &Candidate, tags: &Tags) -> bool {
    let Candidate { name, source, .. } = candidate;
    names::folders(&source.path).skip_while(|name| !names::is_docs_folder(name)).count() > 2
        && !(name.has_number || name.is_archive || names::is_in_changelog_folder(&source.path))
        && matches!(candidate.releases(), [only] if only.date.is_none())
        && !tags.has_any_of(candidate)
}

/// Maven writes `RELEASE-NOTES.txt` from `changes.xml`.
fn is_announcement(candidate: &Candidate, known: &Known) -> bool {
    known.main.format.name == "xml"
        && candidate.source.format.name == "text"
        && known.newest_first().count() >= candidate.releases().len()
}

/// `LATEST_CHANGES.md`, whose name would otherwise make it a package.
fn is_excerpt(candidate: &Candidate, packages: &Packages) -> bool {
    let is_repeated = |release: &Arc<Release>| {
        let told = || packages.get(&candidate.package)?.find(release.version.as_ref()?);
        release.notes.len() > 1
            && told().is_some_and(|told| repeats::adds_nothing(release, &told.release))
    };
    let releases = candidate.releases();
    !candidate.name.qualifier.is_empty() && releases.len() < 3 && releases.iter().all(is_repeated)
}

/// A registry wants a changelog of each package, which may then say only "See the changelog".
fn is_pointer(text: &str) -> bool {
    let text = text.to_lowercase();
    text.len() < 200
        && text.split(' ').take(2).any(|word| word == "see")
        && text.contains("changelog")
}

/// What Dart and Flutter write into a new package.
fn is_generators_sample(candidate: &Candidate) -> bool {
    only_text(candidate).is_some_and(|text| {
        text.starts_with("TODO")
            || candidate.releases()[0].title.ends_with("YYYY-mm-dd")
            || text == "Initial version." && candidate.versions().all(|it| it.as_str() == "1.0.0")
    })
}

/// Leiningen gives a new project three releases that never were.
fn is_made_up(candidate: &Candidate) -> bool {
    let is_sample = |release: &Arc<Release>| {
        release.notes.iter().any(|note| note.text.contains("make-widget-"))
    };
    matches!(candidate.releases(), [draft, newest, _] if is_sample(draft) && is_sample(newest))
}

/// All that a file says, if that is one note or paragraph of one undated release.
fn only_text(candidate: &Candidate) -> Option<&str> {
    let [only] = candidate.releases() else { return None };
    let prose = only.sections.iter().flat_map(Section::prose).map(|prose| &*prose.text);
    let mut texts = prose.chain(only.notes.iter().map(|note| &*note.text));
    texts.next().filter(|_| only.date.is_none() && texts.next().is_none())
}

fn is_for_translators(candidate: &Candidate, inputs: &Inputs) -> bool {
    let folders = ["loc", "l10n", "locale", "locales", "po", "translations"];
    folders.contains(&names::last(&candidate.package))
        && !inputs.manifests.are_in(&candidate.package)
}

/// "1.1 Scope" and "1.2 Members", in a file that is not named like a changelog.
fn has_chapters(candidate: &Candidate) -> bool {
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
fn is_blog_post(candidate: &Candidate) -> bool {
    let source = &candidate.source;
    source.stem().get(..10).is_some_and(|day| day.parse::<Date>().is_ok())
        && !names::is_in_changelog_folder(&source.path)
        && names::folders(&source.path).any(names::is_blog)
}

/// News by day, nearly all of which opens with a link to another site.
fn is_press_review(candidate: &Candidate) -> bool {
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
fn is_on_a_topic(candidate: &Candidate) -> bool {
    let Candidate { name, source, .. } = candidate;
    source.found_as == FoundAs::Loose
        && candidate.is_in_docs()
        && name.says >= Says::Perhaps
        && !name.qualifier.is_empty()
}

/// Whether a file has no dates of its own, and mostly the versions of a changelog elsewhere. An
/// archive that does so is no package, wherever it lies.
fn retells(candidate: &Candidate, known: &Known) -> bool {
    let shared = candidate.versions().filter(|version| known.has_numbers_of(version)).count();
    shared * 4 >= candidate.versions().count().max(4) * 3
        && candidate.releases().iter().all(|release| release.date.is_none())
        && (candidate.name.is_archive
            || names::parent(&known.main.path) != names::parent(&candidate.source.path))
}

/// Whether the name and place say too little: `RELEASE.md`, `docs/tls-history.md`, `odd.md`.
pub fn is_weak(candidate: &Candidate) -> bool {
    let Candidate { name, source, .. } = candidate;
    let is_placed = matches!(source.found_as, FoundAs::Given | FoundAs::Named)
        || names::is_in_changelog_folder(&source.path);
    // `api-changes.md` among the docs is a page about an API; beside the code it is its changelog.
    let says_so =
        name.says == Says::Changelog && (!candidate.is_in_docs() || sure_headings(candidate) > 2);
    !is_placed && !name.is_plain() && !says_so
}

/// Whether a file among the docs has mostly the same releases as some other package, or one in a
/// folder without a manifest only those of the package above it.
fn is_copy(candidate: &Candidate, packages: &Packages, inputs: &Inputs) -> bool {
    let repeated = |known: &Known| {
        let same = candidate.releases().iter().filter(|release| {
            let told = release.version.as_ref().and_then(|version| known.find(version));
            !release.notes.is_empty()
                && told.is_some_and(|told| repeats::adds_nothing(release, &told.release))
        });
        same.count()
    };
    let Candidate { package, source, .. } = candidate;
    // Any two packages may start with the same "Initial release".
    let with_text = candidate.releases().iter().filter(|it| it.has_content()).count().max(2);
    packages.get(package).is_none()
        && match names::parent(&source.path) == package {
            true => packages.above(package).is_some_and(|(_, known)| {
                is_twin(candidate, known)
                    || !inputs.manifests.are_in(package) && repeated(known) == with_text
            }),
            false => packages.all().any(|known| repeated(known) * 2 > candidate.releases().len()),
        }
}

/// Whether nearly each release has the very notes that it has in another package. A monorepo's root
/// changelog has those of its other packages too.
fn is_twin(candidate: &Candidate, known: &Known) -> bool {
    const FEWEST: usize = 5;
    let with_notes = || candidate.releases().iter().filter(|release| !release.notes.is_empty());
    let same = with_notes().filter(|release| {
        let told = release.version.as_ref().and_then(|version| known.find(version));
        let words = |release: &Release| Vec::from_iter(release.notes.iter().map(|note| note.words));
        told.is_some_and(|told| words(&told.release) == words(release))
    });
    let same = same.count();
    same >= FEWEST && same * 10 >= with_notes().count() * 9
}

/// `web/news.rst`, in a folder that is no package, announces the releases of the package above.
fn is_website_news(candidate: &Candidate, packages: &Packages, inputs: &Inputs) -> bool {
    let Candidate { name, package, .. } = candidate;
    let is_shared =
        |(_, known): (_, &Known)| known.shared_with(candidate) * 2 > candidate.versions().count();
    name.says == Says::Perhaps
        && (names::is_docs_folder(names::last(package)) || names::last(package) == "web")
        && !inputs.manifests.are_in(package)
        && packages.above(package).is_some_and(is_shared)
}

pub fn sure_headings(candidate: &Candidate) -> usize {
    if let Evidence::ReleaseHeadings { sure } = candidate.parsed.evidence { sure } else { 0 }
}
