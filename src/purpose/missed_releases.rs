//! Says so where a changelog that is read has lines for releases that the site lacks.

use super::{
    Candidate,
    known::{Known, Packages},
    tags::Tags,
};
use crate::{
    content::{heading_like_lines, listed_versions, without_tags},
    diagnostic::{Code, Diagnostic},
};

/// So many such lines need no tag to speak for them.
const FEWEST_UNTAGGED: usize = 3;

pub fn rule(candidates: &mut [Candidate], packages: &Packages, tags: &Tags) {
    warn_of_lines(candidates, tags, packages);
    warn_of_names(candidates, tags, packages);
}

/// A file that is named after a tagged release, and is read as other releases only.
fn warn_of_names(candidates: &mut [Candidate], tags: &Tags, packages: &Packages) {
    for candidate in candidates.iter_mut().filter(|one| one.is_changelog()) {
        let Some(named) = candidate.name.version.as_ref().filter(|it| tags.has(it)) else {
            continue;
        };
        if candidate.warnings.is_empty()
            && (candidate.versions().count() == 1 || candidate.versions().all(|it| it < named))
            && !packages.has_numbers_of(named)
        {
            let message =
                format!("this file is named after {named}, but is not read as that release");
            let remedy = format!("start its notes with a heading like `## {named}`");
            candidate.warn(1, Diagnostic::new(Code::UnreadHeading, message, remedy));
        }
    }
}

fn warn_of_lines(candidates: &mut [Candidate], tags: &Tags, packages: &Packages) {
    let is_history = |one: &&mut Candidate| one.is_changelog() && one.versions().nth(1).is_some();
    for candidate in candidates.iter_mut().filter(is_history) {
        let mut read: Vec<_> = candidate
            .releases()
            .iter()
            .filter_map(|one| Some((one.line, one.version.as_ref()?)))
            .collect();
        read.sort_unstable();
        let is_said = |line| candidate.parsed.warnings.iter().any(|it| it.line == Some(line));
        let source = &candidate.source;
        let text = if source.is_rst() { source.text_with_includes() } else { &source.text };
        let text = &*without_tags(&source.path, text);
        // Wherever it stands, a heading that opens with a tag is one of a release.
        let lines: Vec<&str> = text.lines().collect();
        let is_heading = |line: usize| {
            let first = lines[line - 1]
                .strip_prefix('#')
                .and_then(|it| it.trim_start_matches('#').split_whitespace().next());
            first.is_some_and(|word| tags.has_name(word.trim_matches(['[', ']', ':'])))
                && read.binary_search_by_key(&line, |(at, _)| *at).is_err()
        };
        let listed = tags.are_any().then(|| listed_versions(text)).into_iter().flatten();
        let listed = listed.filter(|(_, version)| tags.has(version));
        let missed = heading_like_lines(text).chain(listed).filter(|(line, version)| {
            let below = read.partition_point(|(at, _)| at < line);
            // It has to stand where its version belongs, which above the first is anywhere newer.
            let belongs_here = || match (below.checked_sub(1).map(|at| read[at]), read.get(below)) {
                (_, Some((at, _))) if at == line => false,
                (Some((_, above)), _)
                    if version.is_plain() && above.same_series(version) && tags.has(version) =>
                {
                    true
                }
                (Some((_, above)), Some((_, below))) => (above > version) == (version > *below),
                (None, _) => (version > read[0].1) == (read[0].1 > read[read.len() - 1].1),
                (Some((_, last)), None) => (version < last) == (read[0].1 > last),
            };
            let is_missing = |known: &Known| match version.is_prerelease() && tags.has(version) {
                true => known.find(version).is_none(),
                false => !known.has_numbers_of(version),
            };
            packages.all().all(is_missing)
                && (belongs_here() || is_heading(*line) && tags.has(version))
                && !is_said(*line)
        });
        let missed: Vec<_> = missed.collect();
        let tagged = missed.iter().find(|(_, version)| tags.has(version));
        if let Some(&(line, ref version)) =
            tagged.or(missed.first().filter(|_| missed.len() >= FEWEST_UNTAGGED))
        {
            let message =
                format!("this line looks like the heading of {version}, but is not read as one");
            let remedy = "write it like the file's other release headings; or reword it";
            let warning = Diagnostic::new(Code::UnreadHeading, message, remedy).at_line(line);
            candidate.warnings.push(match source.is_rst() {
                true => source.place(warning),
                false => warning.in_file(&source.shown_path),
            });
        }
    }
}
