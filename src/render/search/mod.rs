//! `search.html`, and the files of the search index.

mod catalog;
mod order;
mod passage;

use std::{borrow::Cow, sync::OnceLock};

use serde::Serialize;

use self::order::Order;
use super::{Renderer, frame::View, gzip::gzip};
use crate::{
    diagnostic::{Diagnostic, Result},
    history::Facet,
    search::{self, File, Index, Layout, Source},
    site::Site,
    word::Word,
};

/// Made when first asked for, so that a preview that is never searched pays nothing.
#[derive(Default)]
pub struct Search {
    order: OnceLock<Order>,
    index: OnceLock<Index>,
}

#[derive(Serialize)]
struct SearchPage {
    index_url: String,
    /// The URL parameters of the facets that have values.
    filters: Vec<&'static str>,
    has_versions: bool,
}

pub fn view(site: &Site) -> Result<View> {
    let history = &site.history;
    let infers = || history.notes.ids().any(|id| catalog::inferred_kinds(history, id).count() > 0);
    let is_used = |facet| history.has_facet(facet) || (facet == Facet::Kind && infers());
    let facets = Facet::all().map(|facet| (facet.name(), is_used(facet)));
    let others = [
        ("urgent", history.notes.iter().any(|note| note.urgent)),
        ("package", history.packages.len() > 1),
        ("author", history.notes.ids().any(|id| !history.note(id).authors.is_empty())),
    ];
    let filters = facets.chain(others);
    let page = SearchPage {
        index_url: site.base().link(&site.urls().search_file(File::Table)),
        filters: filters.filter_map(|(name, is_used)| is_used.then_some(name)).collect(),
        has_versions: history.releases.len() > 1,
    };
    View::new("search.html", site.theme.words.get(Word::Search), &page)
}

pub fn file(renderer: &Renderer, file: File) -> Result<Vec<u8>> {
    let text = search::write(file, renderer)?;
    Ok(match file {
        File::Rows(_) | File::Words(_) => gzip(text.as_bytes()),
        File::Table | File::Authors | File::Vocabulary(_) => text.into_bytes(),
    })
}

impl Renderer {
    fn search_order(&self) -> &Order {
        self.search.order.get_or_init(|| Order::new(&self.site))
    }
}

impl Source for Renderer {
    type Error = Diagnostic;

    fn layout(&self) -> Layout {
        self.site.search_layout()
    }

    fn index(&self) -> &Index {
        self.search.index.get_or_init(|| Index::new(catalog::of(&self.site, self.search_order())))
    }

    fn html(&self, entry: usize) -> Result<Cow<'_, str>> {
        let order = self.search_order();
        match order.notes.get(entry) {
            Some(&id) => Ok(self.row(id)?.into()),
            None => passage::render(self, order, entry - order.notes.len()).map(Cow::from),
        }
    }
}
