//! Says so where a changelog that is read has a line for a tagged release that the site lacks.

use super::{Candidate, Purpose, known::Packages, tags::Tags};
use crate::{
    content::{Inputs, heading_like_lines},
    diagnostic::{Code, Diagnostic},
};

pub fn rule(candidates: &mut [Candidate], inputs: &Inputs) {
    let (tags, packages) = (Tags::of(inputs), Packages::of(candidates));
    if tags.is_empty() {
        return;
    }
    let is_history = |one: &&mut Candidate| {
        one.purpose == Some(Purpose::Changelog) && one.versions().nth(1).is_some()
    };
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
        let missed = heading_like_lines(text).find(|(line, version)| {
            let below = read.partition_point(|(at, _)| at < line);
            // It has to stand where its version belongs, which above the first is anywhere newer.
            let belongs_here = || match (below.checked_sub(1).map(|at| read[at]), read.get(below)) {
                (_, Some((at, _))) if at == line => false,
                (Some((_, above)), Some((_, below))) => (above > version) == (version > *below),
                (None, _) => (version > read[0].1) == (read[0].1 > read[read.len() - 1].1),
                (Some((_, last)), None) => (version < last) == (read[0].1 > last),
            };
            tags.has(version)
                && packages.all().all(|known| !known.has_numbers_of(version))
                && belongs_here()
                && !is_said(*line)
        });
        if let Some((line, version)) = missed {
            let message = format!(
                "{version} is tagged, and this line looks like its heading, but is not read as one"
            );
            let remedy = "write it like the file's other release headings; or reword it";
            let warning = Diagnostic::new(Code::UnreadHeading, message, remedy).at_line(line);
            candidate.warning = Some(match source.is_rst() {
                true => source.place(warning),
                false => warning.in_file(&source.shown_path),
            });
        }
    }
}
