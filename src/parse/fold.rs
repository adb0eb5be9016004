//! Which sections are reference matter, to be shown only on request.

use super::topic::SectionType;
use crate::model::{Fold, Section};

/// Folds each run of download sections that has checksums, and each run of module lists.
pub fn reference_matter(sections: &mut [Section], section_types: &[SectionType]) {
    let mut sections: Vec<(&mut Section, SectionType)> =
        sections.iter_mut().zip(section_types.iter().copied()).collect();
    let is_plain = |section: &Section| section.notes().next().is_none();
    for run in sections.chunk_by_mut(|a, b| a.1 == b.1 && is_plain(a.0) && is_plain(b.0)) {
        let has_lists = run.iter().any(|(section, _)| section.prose().next().is_some());
        let fold = match run[0].1 {
            SectionType::Downloads => run.iter().find_map(|(section, _)| section.fold),
            SectionType::Dependencies
                if is_plain(run[0].0) && has_lists && run.len() + run[0].0.blocks.len() > 1 =>
            {
                Some(Fold::Dependencies)
            }
            _ => continue,
        };
        run.iter_mut().for_each(|(section, _)| section.fold = fold);
    }
}

pub fn has_checksums(table: &str) -> bool {
    table.split(|c: char| !c.is_ascii_hexdigit()).any(|run| matches!(run.len(), 32 | 64 | 128))
}
