//! The error for a site in which no candidate has a purpose.

use super::Candidate;
use crate::{
    content::{
        FoundAs, Inputs, Unread,
        names::{self, Says},
    },
    diagnostic::{Code, Diagnostic},
    format,
};

pub fn nothing_to_publish(candidates: &[Candidate], inputs: &Inputs) -> Diagnostic {
    let message = "found nothing to publish";
    let warned = candidates.iter().filter(|candidate| !candidate.warnings.is_empty());
    let likeliest = warned.min_by_key(|one| {
        let name = &one.name;
        (name.says != Says::Changelog, !name.is_plain(), name.version.is_none(), one.package.len())
    });
    if let Some(warning) = likeliest.and_then(|candidate| candidate.warnings.first().cloned()) {
        let message = format!("{message}; {}", warning.message);
        return Diagnostic { code: Code::NothingToPublish, message, ..warning };
    }
    if let Some((folder, posts)) = inputs.blog_of_releases() {
        let message = format!("{message}; {posts} posts of this blog announce tagged releases");
        let remedy = format!(
            "to publish the blog, list \"{folder}\" under `changelogs` in site.toml; otherwise {}",
            ways_to_start(inputs)
        );
        return Diagnostic::new(Code::NothingToPublish, message, remedy)
            .in_file(inputs.shown_path(folder));
    }
    let named = candidates.iter().filter(|one| {
        // `search_history.xml` is a part of a program, and `tests/history-1.txt` of its tests.
        let is_doubtful = match one.source.found_as {
            FoundAs::OtherFormat => !format::is_unread_text(&one.source.path),
            found_as => found_as == FoundAs::Unread(Unread::Sample),
        };
        one.name.says >= Says::Perhaps && (!is_doubtful || one.name.qualifier.is_empty())
            || names::is_below_release_notes(&one.source.site_path)
            || !is_doubtful && names::is_in_changelog_folder(&one.source.site_path)
    });
    let left_out = named.min_by_key(|one| {
        let is_unread = matches!(one.source.found_as, FoundAs::Unread(_));
        (
            one.name.is_guide,
            !one.name.qualifier.is_empty() && !names::is_in_changelog_folder(&one.source.site_path),
            one.name.says != Says::Changelog,
            is_unread,
            names::folders(&one.source.site_path).count(),
        )
    });
    if let Some(text) = inputs.likeliest_tagged_text() {
        let mut message = format!(
            "{message}; this file names {} versions as a changelog does, but is not read as one",
            text.versions
        );
        if let Some(Candidate { source, reason, .. }) =
            left_out.filter(|it| it.source.site_path != text.site_path)
        {
            message += &format!(", and {} is left out: {reason}", source.shown_path);
        }
        let way = match format::is_markdown(text.site_path) {
            true => format!("list \"{}\" under `changelogs` in site.toml", text.site_path),
            false => "write those as Markdown, or generate that from it before the build".into(),
        };
        let remedy = format!("if it has their notes, {way}; otherwise {}", ways_to_start(inputs));
        let error = Diagnostic::new(Code::NothingToPublish, message, remedy);
        return error.in_file(inputs.shown_path(text.site_path)).at_line(text.line);
    }
    if let Some(Candidate { source, reason, .. }) = left_out {
        let remedy = match source.found_as {
            FoundAs::Unread(Unread::Excluded) => "take it out of `exclude`".into(),
            FoundAs::Unread(Unread::Vendored | Unread::Submodule | Unread::Sample) => format!(
                "if it is this project's, list \"{}\" under `changelogs` in site.toml; otherwise {}",
                source.site_path,
                ways_to_start(inputs)
            ),
            _ => where_we_looked(inputs),
        };
        let message = format!("{message}; this file is left out: {reason}");
        return Diagnostic::new(Code::NothingToPublish, message, remedy)
            .in_file(&source.shown_path);
    }
    let mut guides = candidates.iter().filter(|one| {
        let path = one.source.site_path.to_lowercase();
        one.name.version.is_some() && ["upgrad", "migrat"].iter().any(|word| path.contains(word))
    });
    if let (Some(guide), others @ 1..) = (guides.next(), guides.count()) {
        let message = format!(
            "{message}; this file and {others} more tell of versions, but are left out as upgrade guides"
        );
        return Diagnostic::new(Code::NothingToPublish, message, ways_to_start(inputs))
            .in_file(&guide.source.shown_path);
    }
    let place = match candidates {
        [only] if only.source.found_as != FoundAs::Loose => only.source.shown_path.clone(),
        _ => inputs.root.display().to_string(),
    };
    Diagnostic::new(Code::NothingToPublish, message, where_we_looked(inputs)).in_file(place)
}

fn where_we_looked(inputs: &Inputs) -> String {
    format!(
        "looked for CHANGELOG, CHANGES, HISTORY, NEWS, RELEASES or release-notes files and folders, \
        files named after a version, and pages in content/ (`changebook files` tells what it saw); {}",
        ways_to_start(inputs)
    )
}

/// Once there is a site.toml, `init` has nothing more to give.
fn ways_to_start(inputs: &Inputs) -> &'static str {
    match inputs.config_file {
        Some(_) => {
            "write a CHANGELOG.md; if the notes are on GitHub's or GitLab's releases page, save them \
            as releases.json, for GitHub with \
            `gh api --paginate 'repos/{owner}/{repo}/releases' > releases.json`"
        }
        None => {
            "give the path of a changelog, or run `changebook init` to start one; if the notes are on \
            GitHub's or GitLab's releases page, run `changebook init --from-releases`"
        }
    }
}
