//! Notes by kind, as the stretches of a bar. Each stretch leads to the notes that it counts.

use serde::Serialize;
use tera::Value;

use super::{Renderer, pages::listing};
use crate::{
    history::{Facet, Ids, NoteId, ReleaseId, SeriesId, ValueId},
    model::{Kind, Section},
};

/// One kind's stretch of a bar, in hundredths of the bar.
#[derive(Serialize)]
pub struct Share<'a> {
    kind: &'a Value,
    count: usize,
    x: f64,
    width: f64,
    url: Option<String>,
}

/// Whether bars would tell these notes apart, and not be one colour or nearly all grey.
pub fn is_colourful(kinds: impl Iterator<Item = Kind>) -> bool {
    let mut counts = [0_usize; Kind::COUNT];
    kinds.for_each(|kind| counts[kind as usize] += 1);
    let without = std::mem::take(&mut counts[Kind::Uncategorized as usize]);
    counts.iter().filter(|&&count| count > 0).count() > 1
        && counts.iter().sum::<usize>() * 3 >= without
}

impl Renderer {
    /// Some notes by kind, on a bar that `full` notes would fill.
    pub(super) fn shares(
        &self,
        notes: impl IntoIterator<Item = NoteId>,
        full: usize,
        url: impl Fn(Kind) -> Option<String>,
    ) -> Vec<Share<'_>> {
        let mut counts = [0; Kind::COUNT];
        notes.into_iter().for_each(|id| counts[self.site.history.notes[id].kind as usize] += 1);
        let hundredths =
            |count: usize| (count as f64 * 10_000.0 / full.max(1) as f64).round() / 100.0;
        let mut before = 0;
        let shares =
            Kind::all().zip(counts).filter(|(_, count)| *count > 0).filter_map(|(kind, count)| {
                before += count;
                Some(Share {
                    kind: self.common.kind(kind)?,
                    count,
                    x: hundredths(before - count),
                    width: hundredths(count),
                    url: url(kind),
                })
            });
        shares.collect()
    }

    pub(super) fn release_shares(&self, id: ReleaseId, full: usize) -> Vec<Share<'_>> {
        self.shares(self.notes_on_page(id), full, |kind| Some(self.kind_in_release(id, kind)))
    }

    /// A series' notes as the kinds' indexes list them. A change can be of one kind in a
    /// pre-release and of another in the final, and is then there twice.
    pub(super) fn listed_by_kind(&self, series: SeriesId) -> impl Iterator<Item = NoteId> {
        let kinds = self.site.history.values(Facet::Kind).iter();
        kinds.filter_map(move |kind| kind.listing(series)).flat_map(|one| &one.notes).copied()
    }

    pub(super) fn series_shares(&self, series: SeriesId, full: usize) -> Vec<Share<'_>> {
        self.shares(self.listed_by_kind(series), full, |kind| {
            let listed =
                self.site.history.values(Facet::Kind)[ValueId::from(kind)].listing(series)?;
            Some(listing::link(&self.site, Facet::Kind, kind.into(), listed, None))
        })
    }

    /// The page or heading that has these notes and no others, or else the page narrowed to them.
    /// Without JavaScript, that link leads to the first of them.
    fn kind_in_release(&self, id: ReleaseId, kind: Kind) -> String {
        let (site, history) = (&self.site, &self.site.history);
        let content = &history.releases[id].content;
        let of_kind =
            |notes: Ids<NoteId>| notes.filter(move |&note| history.notes[note].kind == kind);
        let count = of_kind(self.notes_on_page(id)).count();
        if count == self.notes_on_page(id).len() {
            return self.common.releases[id].url.clone();
        }
        let is_exact = |section: &&Section| {
            section.notes().all(|at| content.notes[at].kind == kind)
                && section.notes().count() == count
        };
        if let Some(heading) =
            content.sections.iter().find(is_exact).and_then(|one| one.heading.as_ref())
        {
            return site.urls().link_into(id, &heading.anchor);
        }
        let first = of_kind(self.notes_on_page(id)).next().map(|note| site.urls().note_link(note));
        first.unwrap_or_default().replacen('#', &format!("?kind={}#", kind.slug()), 1)
    }
}
