//! Headings whose numbers are those of sections, as in "2.1.2 Defects fixed", and no versions.

use rustc_hash::FxHashSet;

use super::{
    order,
    start::{Outline, Start},
};

const FEWEST_CHAPTERS: usize = 3;

/// Whether the numbers rise, a few titles recur, and most chapters go from 2.1.1 to 2.1.2 below
/// another title. A series of releases would begin with 2.1.0.
pub fn are_sections(outline: &Outline) -> bool {
    let starts = &outline.starts;
    let titles: FxHashSet<_> = starts.iter().map(|start| &start.heading.wording).collect();
    let same_chapter = |one: &Start, next: &Start| {
        one.version().zip(next.version()).is_some_and(|(one, next)| one.same_series(next))
    };
    let counts_sections = |chapter: &&[Start]| {
        matches!(chapter, [first, second, ..]
            if first.version().is_some_and(|it| it.numbers().last() == Some(&1))
                && first.heading.wording != second.heading.wording
                && second.heading.has_codename
                && second.heading.date.is_none())
    };
    let chapters = || starts.chunk_by(same_chapter);
    let counted = chapters().filter(counts_sections).count();
    counted >= FEWEST_CHAPTERS
        && counted * 2 > chapters().count()
        && titles.len() * 2 <= starts.len()
        && order::is_oldest_first(starts.iter().filter_map(Start::version))
}
