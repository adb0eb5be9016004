//! Whether a release is ready to be published, for `check --release`.

use crate::{
    diagnostic::{Code, Diagnostic},
    history::{History, ReleaseId},
    site::Site,
};

/// Errors for what is not ready, and a warning for a missing date.
pub fn problems(site: &Site, wanted: &str) -> Vec<Diagnostic> {
    let history = &site.history;
    let mut pages = match history.find_releases(None, wanted) {
        Ok(pages) => pages,
        Err(unknown) => return vec![unknown],
    };
    // A tag without a package's name is the root's.
    let package = |id: ReleaseId| &history.packages[history.releases[id].package];
    if wanted != "latest" && pages.len() > 1 {
        if !package(pages[0]).slug.is_empty() {
            let tag =
                |&id: &ReleaseId| format!("{}@{}", package(id).name, history.releases[id].name());
            let tags: Vec<String> = pages.iter().map(tag).collect();
            let message = format!("several packages have a release `{wanted}`");
            let remedy = format!("give one of: {}", tags.join(", "));
            return vec![Diagnostic::new(Code::ReleaseNotReady, message, remedy)];
        }
        pages.truncate(1);
    }
    let mut problems: Vec<_> = pages.into_iter().flat_map(|id| of_release(history, id)).collect();
    problems.retain(|one| one.code.is_error() || !site.config().check.allow.contains(&one.code));
    problems
}

fn of_release(history: &History, page: ReleaseId) -> Vec<Diagnostic> {
    let release = &history.releases[page];
    let name = release.name();
    let problem = |id: ReleaseId, code, what: &str, remedy: &str| {
        Diagnostic::new(code, format!("{name} {what}"), remedy)
            .in_file(&history.source_of(id).shown_path)
            .at_line(history.releases[id].content.line)
    };
    let not_ready = |id, what, remedy| problem(id, Code::ReleaseNotReady, what, remedy);

    let repeats = history.sharing_page(page).skip(1);
    let mut problems: Vec<Diagnostic> = repeats
        .map(|id| not_ready(id, "occurs more than once", "merge them, or correct one version"))
        .collect();
    if release.content.draft {
        let remedy =
            "give it its version and date, and take away the word that marks it as a draft";
        problems.push(not_ready(page, "is still a draft", remedy));
    }
    if !release.content.has_content() {
        problems.push(not_ready(page, "has no notes", "say under its heading what changed"));
    }
    if release.date.is_none() && !release.content.draft {
        let remedy = "add one to its heading, such as 2025-06-12";
        problems.push(problem(page, Code::MissingDate, "has no date", remedy));
    }
    problems
}
