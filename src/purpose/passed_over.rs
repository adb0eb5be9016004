//! Says so where a file that is left out seems to hold releases that the site lacks.

use std::collections::BTreeMap;

use super::{
    Candidate,
    known::Packages,
    lookalikes::{has_only_dates, sure_headings},
};
use crate::{
    content::{
        FoundAs, Inputs, Unread,
        names::{self, Says},
        version_keys, version_lines,
    },
    diagnostic::{Code, Diagnostic},
    format,
    version::Version,
};

pub fn rule(candidates: &mut [Candidate]) {
    let packages = Packages::of(candidates);
    let mut by_folder: BTreeMap<_, Vec<(&mut Candidate, usize)>> = BTreeMap::new();
    for candidate in candidates.iter_mut().filter(|candidate| candidate.is_open()) {
        let other_format = other_format(candidate);
        if let Some(format) = other_format {
            candidate.doubt(format!("its format, {format}, is not read"));
        } else if format::is_data(&candidate.source.path) {
            candidate.doubt("its JSON has no shape that is read");
        }
        if let Some(line) = first_missing_release(candidate, &packages) {
            let folder = names::parent(&candidate.source.site_path).to_owned();
            by_folder.entry((folder, other_format)).or_default().push((candidate, line));
        }
    }
    for ((_, format), mut files) in by_folder {
        let others = match files.len() - 1 {
            0 => String::new(),
            1 => ", like one more file beside it,".into(),
            more => format!(", like {more} more files beside it,"),
        };
        let (candidate, line) = &mut files[0];
        let path = &candidate.source.site_path;
        let remedy = match format {
            Some(_) => {
                "write its releases as Markdown, or generate that from it before the build".into()
            }
            None if candidate.versions().next().is_none() || has_only_dates(candidate) => {
                "head each release like `## 1.2.0 - 2024-06-07`".into()
            }
            None => format!(
                "list \"{path}\" under `changelogs` in site.toml, with any other changelogs"
            ),
        };
        let remedy = match packages.is_empty() {
            true => remedy,
            false => {
                format!("{remedy}; if it is rightly left out, list it under `exclude` in site.toml")
            }
        };
        let message = format!(
            "this file{others} seems to hold releases, and is left out: {}",
            candidate.reason
        );
        let warning = Diagnostic::new(Code::PassedOver, message, remedy);
        candidate.warning = Some(warning.in_file(&candidate.source.shown_path).at_line(*line));
    }
}

fn other_format(candidate: &Candidate) -> Option<&'static str> {
    format::unread(&candidate.source.site_path)
        .filter(|_| candidate.source.found_as == FoundAs::OtherFormat)
}

/// The line of the first release that the site lacks, if it lacks most of the file's.
fn first_missing_release(candidate: &Candidate, packages: &Packages) -> Option<usize> {
    let Candidate { name, source, package, .. } = candidate;
    let is_filed = names::is_in_changelog_folder(&source.site_path);
    if let Some(folder) = other_format(candidate).and(names::folder_of_notes(&source.site_path)) {
        let version = folder.split('_').next().and_then(Version::parse);
        let is_known =
            |version: Version| packages.all().any(|known| known.has_numbers_of(&version));
        return (!name.is_guide && !version.is_some_and(is_known)).then_some(1);
    }
    let is_prose = other_format(candidate).is_none() && !format::is_data(&source.path)
        || format::is_unread_text(&source.path);
    let (versions, fewest): (Vec<(usize, Version)>, usize) = match &name.version {
        Some(version)
            if other_format(candidate).is_some() && (is_filed || name.says == Says::Changelog) =>
        {
            (vec![(1, version.clone())], 1)
        }
        _ if other_format(candidate).is_some()
            && !is_prose
            && name.says == Says::Changelog
            && name.is_plain()
            && version_keys(&source.text).count() > 2 =>
        {
            (version_keys(&source.text).collect(), 3)
        }
        // With nothing else to publish, any file may be the one that was meant.
        _ if packages.is_empty()
            && (name.says >= Says::Perhaps
                || candidate.is_readme() && candidate.versions().count() > 1) =>
        {
            (
                version_lines(&source.text).collect(),
                if other_format(candidate).is_some() { 1 } else { 2 },
            )
        }
        _ if sure_headings(candidate) > 2
            && !name.is_guide
            && !candidate.is_in_docs()
            && !has_only_dates(candidate) =>
        {
            let releases = candidate.releases().iter();
            (
                releases
                    .filter_map(|release| Some((release.line, release.version.clone()?)))
                    .collect(),
                3,
            )
        }
        // Debian's changelog tells of the packaging, and so adds nothing to a project's own.
        _ if is_prose
            && !name.is_guide
            && (name.says == Says::Changelog
                && (name.is_plain() || name.is_archive || !candidate.is_in_docs())
                || (name.is_plain() || name.is_archive)
                    && (names::parent(&source.path) == package
                        || other_format(candidate).is_some())) =>
        {
            (version_lines(&source.text).collect(), 3)
        }
        _ => return None,
    };
    let is_missing = |(_, version): &&(usize, Version)| match packages.get(package) {
        Some(known) if name.version.is_none() => known.find(version).is_none(),
        _ => packages.all().all(|known| known.find(version).is_none()),
    };
    let missing: Vec<_> = versions.iter().filter(is_missing).collect();
    (missing.len() >= fewest && missing.len() * 2 > versions.len()).then(|| missing[0].0)
}

/// The error for a site in which no candidate has a purpose.
pub fn nothing_to_publish(candidates: &[Candidate], inputs: &Inputs) -> Diagnostic {
    let message = "found nothing to publish";
    let warned = candidates.iter().filter(|candidate| candidate.warning.is_some());
    let likeliest = warned.min_by_key(|one| {
        (one.name.says != Says::Changelog, one.name.version.is_none(), one.package.len())
    });
    if let Some(warning) = likeliest.and_then(|candidate| candidate.warning.clone()) {
        let message = format!("{message}; {}", warning.message);
        return Diagnostic { code: Code::NothingToPublish, message, ..warning };
    }
    let named = candidates.iter().filter(|one| one.name.says >= Says::Perhaps);
    let left_out = named.min_by_key(|one| {
        let is_unread = matches!(one.source.found_as, FoundAs::Unread(_));
        (one.name.says != Says::Changelog, is_unread, names::folders(&one.source.site_path).count())
    });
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
