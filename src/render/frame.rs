//! What every page has around its own content: the `site` and `page` variables.

use serde::Serialize;
use tera::Context;

use super::{Renderer, views::Link};
use crate::{
    diagnostic::{Code, Diagnostic, Result},
    history::Facet,
    site::{Feed, Route, Site},
    theme::with_separators,
    url::Address,
    word::Word,
};

/// A page's template, and its variables.
pub struct View {
    template: &'static str,
    title: String,
    description: Option<String>,
    summary: Option<String>,
    context: Context,
}

impl View {
    pub fn new(
        template: &'static str,
        title: impl Into<String>,
        variables: &impl Serialize,
    ) -> Result<Self> {
        let context = Context::from_serialize(variables).map_err(|error| {
            Diagnostic::new(Code::Template, error.to_string(), "please report this as a bug")
                .in_file(template)
        })?;
        Ok(Self { template, title: title.into(), description: None, summary: None, context })
    }

    pub fn described(self, description: Option<String>) -> Self {
        Self { description, ..self }
    }

    pub fn summarised(self, summary: Option<String>) -> Self {
        Self { summary, ..self }
    }
}

#[derive(Serialize)]
pub struct SiteView {
    title: String,
    description: Option<String>,
    language: String,
    url: String,
    logo: Option<String>,
    /// For shared links, which need its host too.
    image: Option<String>,
    repository: Option<String>,
    search_url: String,
    /// The names of the facets that have values.
    facets: Vec<&'static str>,
    nav: Vec<NavLink>,
}

#[derive(Serialize)]
struct NavLink {
    title: String,
    url: String,
    /// Equal to `page.section` on the pages below it.
    section: &'static str,
}

impl SiteView {
    pub fn new(site: &Site) -> Self {
        let config = site.config();
        let words = &site.theme.words;
        let generated = site.routes.iter().filter(|(_, route)| {
            matches!(
                route,
                Route::Releases(None)
                    | Route::Facet(_)
                    | Route::Security
                    | Route::Dependencies
                    | Route::Upgrade
            )
        });
        let first_page = site.routes.iter().find(|(_, route)| matches!(route, Route::Page(_)));
        // A project's own manual is what most readers come for.
        let (leading, trailing) =
            if config.docs_config.is_some() { (first_page, None) } else { (None, first_page) };
        let generated = leading.into_iter().chain(generated).chain(trailing);
        let generated = generated.filter_map(|(address, route)| {
            let section = section(*route)?;
            let only_page = match route {
                Route::Page(at) if site.pages.count() == 1 => site.pages.entries.get(*at),
                _ => None,
            };
            let title = only_page.map_or(words.get(section), |page| &page.title);
            Some(NavLink {
                title: title.to_owned(),
                url: site.base().link(address),
                section: section.key(),
            })
        });
        let configured = config.nav.iter().map(|link| NavLink {
            title: link.title.clone(),
            url: site.links().configured_link(&link.url),
            section: "configured",
        });
        Self {
            title: site.title.clone(),
            description: config.description.clone(),
            language: config.language().to_owned(),
            url: site.base().link(&Address::home()),
            logo: config.logo.as_ref().map(|logo| site.links().configured_link(logo)),
            image: config.image.as_ref().map(|image| match site.links().configured_link(image) {
                link if link.starts_with('/') => site.base().absolute(&link),
                link => link,
            }),
            repository: site
                .history
                .repository
                .as_ref()
                .map(|repository| repository.url().to_owned()),
            search_url: site.base().link(&Address::search()),
            facets: site.history.used_facets().map(Facet::name).collect(),
            nav: generated.chain(configured).collect(),
        }
    }
}

/// The part of the navigation that a page belongs to.
fn section(route: Route) -> Option<Word> {
    Some(match route {
        Route::Releases(_) | Route::Release(_) | Route::Series(_) => Word::Releases,
        Route::Facet(facet) | Route::Value(facet, _) | Route::Listing { facet, .. } => {
            facet.row().plural
        }
        Route::Security | Route::Vulnerability(_) => Word::Security,
        Route::Dependencies | Route::DependencyGroup(_) => Word::Dependencies,
        Route::Upgrade => Word::Upgrade,
        Route::Search => Word::Search,
        Route::Page(_) => Word::Docs,
        Route::Home => Word::Home,
        _ => return None,
    })
}

#[derive(Serialize)]
struct PageView {
    title: String,
    description: Option<String>,
    /// What a shared link says of the page.
    summary: String,
    url: String,
    canonical: Option<String>,
    section: &'static str,
    /// The page's own feed, if it has one, and then the site's.
    feeds: Vec<Link>,
}

pub fn render(renderer: &Renderer, view: View, address: &Address, route: Route) -> Result<Vec<u8>> {
    let site = &renderer.site;
    let url = site.base().link(address);
    let description = view.description.or_else(|| site.config().description.clone());
    let summary = view.summary.or_else(|| description.clone());
    let page = PageView {
        title: view.title,
        description,
        summary: summary.unwrap_or_else(|| site_summary(renderer)),
        canonical: (site.base().allows_feeds() && address.is_page())
            .then(|| site.base().absolute(&url)),
        url,
        section: section(route).map_or("", Word::key),
        feeds: feeds(renderer, address, route),
    };
    let mut context = view.context;
    context.insert("page", &page);
    let mut bytes = super::file_buffer();
    renderer.templates.render(view.template, &context, &mut bytes)?;
    Ok(bytes)
}

fn site_summary(renderer: &Renderer) -> String {
    let (history, words) = (&renderer.site.history, &renderer.site.theme.words);
    let title = &renderer.site.title;
    if history.releases.is_empty() {
        return title.clone();
    }
    let count = |word, n: usize| words.with(word, &[("n", &with_separators(n as u64))]);
    let releases = count(Word::NReleases, renderer.common.release_count);
    let changes = count(Word::NChanges, history.changes.len());
    words
        .with(Word::SummarySite, &[("site", title), ("releases", &releases), ("changes", &changes)])
}

fn feeds(renderer: &Renderer, address: &Address, route: Route) -> Vec<Link> {
    let site = &renderer.site;
    let nearest = match route {
        Route::Home => None,
        Route::Listing { facet, value, .. } if facet.row().has_feeds => {
            Some((site.urls().value(facet, value), Route::Value(facet, value)))
        }
        Route::Release(id) if site.history.packages.len() > 1 => {
            let package = site.history.releases[id].package;
            Some((site.urls().package(package), Route::Releases(Some(package))))
        }
        Route::Vulnerability(_) => Some((Address::security(), Route::Security)),
        _ => Some((address.clone(), route)),
    };
    let pages = nearest.into_iter().chain([(Address::home(), Route::Home)]);
    let feeds = pages.filter_map(|(address, route)| {
        let title = super::feed::title(site, Feed::of(route, site.urls())?);
        Some(Link { title, url: site.base().link(&address.feed()) })
    });
    feeds.collect()
}
