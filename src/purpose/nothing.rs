//! The error for a site in which no candidate has a purpose. It names the likeliest place of the notes.

use super::Candidate;
use crate::{
    content::{
        FoundAs, Inputs, Unread,
        names::{self, Says},
        news_section_line,
    },
    diagnostic::{Code, Diagnostic},
    format,
};

const NOTHING: &str = "found nothing to publish";
const AS_MARKDOWN: &str = "write those as Markdown, or generate that from it before the build";

pub fn nothing_to_publish(candidates: &[Candidate], inputs: &Inputs) -> Diagnostic {
    let left_out = likeliest_by_name(candidates);
    of_warned_file(candidates)
        .or_else(|| of_blog(inputs))
        .or_else(|| of_tagged_text(left_out, inputs))
        .or_else(|| left_out.map(|candidate| of_left_out(candidate, inputs)))
        .or_else(|| of_guides(candidates, inputs))
        .or_else(|| of_news_in_readme(candidates, inputs))
        .unwrap_or_else(|| {
            let place = match candidates {
                [only] if only.source.found_as != FoundAs::Loose => only.source.shown_path.clone(),
                _ => inputs.root.display().to_string(),
            };
            Diagnostic::new(Code::NothingToPublish, NOTHING, where_we_looked(inputs)).in_file(place)
        })
}

fn error(finding: &str, remedy: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::NothingToPublish, format!("{NOTHING}; {finding}"), remedy)
}

/// `remedy` holds only if the file is what it seems.
fn error_in_doubt(finding: &str, remedy: &str, inputs: &Inputs) -> Diagnostic {
    error(finding, format!("{remedy}; otherwise {}", ways_to_start(inputs)))
}

fn of_warned_file(candidates: &[Candidate]) -> Option<Diagnostic> {
    let warned = candidates.iter().filter(|candidate| !candidate.warnings.is_empty());
    let likeliest = warned.min_by_key(|one| {
        let name = &one.name;
        (name.says != Says::Changelog, !name.is_plain(), name.version.is_none(), one.package.len())
    });
    let Diagnostic { file, line, message, remedy, .. } = likeliest?.warnings.first()?.clone();
    Some(Diagnostic { file, line, ..error(&message, remedy) })
}

fn of_blog(inputs: &Inputs) -> Option<Diagnostic> {
    let (folder, posts) = inputs.blog_of_releases()?;
    let finding = format!("{posts} posts of this blog announce tagged releases");
    let remedy = format!("to publish the blog, list \"{folder}\" under `changelogs` in site.toml");
    Some(error_in_doubt(&finding, &remedy, inputs).in_file(inputs.shown_path(folder)))
}

fn likeliest_by_name(candidates: &[Candidate]) -> Option<&Candidate> {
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
    named.min_by_key(|one| {
        let is_unread = matches!(one.source.found_as, FoundAs::Unread(_));
        (
            one.name.is_guide,
            !one.name.qualifier.is_empty() && !names::is_in_changelog_folder(&one.source.site_path),
            one.name.says != Says::Changelog,
            is_unread,
            // One line only points to the real file.
            one.source.text.trim().lines().nth(1).is_none(),
            names::folders(&one.source.site_path).count(),
        )
    })
}

fn of_tagged_text(left_out: Option<&Candidate>, inputs: &Inputs) -> Option<Diagnostic> {
    let text = inputs.likeliest_tagged_text()?;
    let mut finding = format!(
        "this file names {} versions as a changelog does, but is not read as one",
        text.versions
    );
    if let Some(Candidate { source, reason, .. }) =
        left_out.filter(|it| it.source.site_path != text.site_path)
    {
        finding += &format!(", and {} is left out: {reason}", source.shown_path);
    }
    let way = match format::is_markdown(text.site_path) {
        true => format!("list \"{}\" under `changelogs` in site.toml", text.site_path),
        false => AS_MARKDOWN.into(),
    };
    let error = error_in_doubt(&finding, &format!("if it has their notes, {way}"), inputs);
    Some(error.in_file(inputs.shown_path(text.site_path)).at_line(text.line))
}

fn of_left_out(Candidate { source, reason, .. }: &Candidate, inputs: &Inputs) -> Diagnostic {
    let finding = format!("this file is left out: {reason}");
    let error = match source.found_as {
        FoundAs::Unread(Unread::Excluded) => error(&finding, "take it out of `exclude`"),
        FoundAs::Unread(Unread::Vendored | Unread::Submodule | Unread::Sample) => {
            let remedy = format!(
                "if it is this project's, list \"{}\" under `changelogs` in site.toml",
                source.site_path
            );
            error_in_doubt(&finding, &remedy, inputs)
        }
        FoundAs::OtherFormat if format::is_unread_text(&source.path) => {
            error_in_doubt(&finding, &format!("if it has the notes, {AS_MARKDOWN}"), inputs)
        }
        _ => error(&finding, where_we_looked(inputs)),
    };
    error.in_file(&source.shown_path)
}

fn of_guides(candidates: &[Candidate], inputs: &Inputs) -> Option<Diagnostic> {
    let mut guides = candidates.iter().filter(|one| {
        let path = one.source.site_path.to_lowercase();
        one.name.version.is_some() && ["upgrad", "migrat"].iter().any(|word| path.contains(word))
    });
    let (Some(guide), others @ 1..) = (guides.next(), guides.count()) else { return None };
    let finding =
        format!("this file and {others} more tell of versions, but are left out as upgrade guides");
    Some(error(&finding, ways_to_start(inputs)).in_file(&guide.source.shown_path))
}

fn of_news_in_readme(candidates: &[Candidate], inputs: &Inputs) -> Option<Diagnostic> {
    let mut readmes = candidates.iter().filter(|one| one.is_readme()).map(|one| &one.source);
    let (source, line) = readmes.find_map(|it| Some((it, news_section_line(&it.text)?)))?;
    let finding = "this section may tell of releases, but is not read as a changelog";
    let remedy = "if it does, call it \"Changelog\" and head each like `### 1.2.0 - 2024-06-07`";
    Some(error_in_doubt(finding, remedy, inputs).in_file(&source.shown_path).at_line(line))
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
