//! `dependencies.html` and `modules.html`

use serde::Serialize;

use crate::{
    diagnostic::Result,
    model::Dependency,
    render::{Renderer, frame::View, views::Link},
    site::Module,
    url::Address,
    word::Word,
};

#[derive(Serialize)]
struct DependenciesPage<'a> {
    modules: Vec<Latest<'a>>,
}

/// A module and its last move.
#[derive(Serialize)]
struct Latest<'a> {
    name: &'a str,
    url: String,
    count: usize,
    last: Move<'a>,
}

#[derive(Serialize)]
struct ModulesPage<'a> {
    trail: Vec<Link>,
    letters: Vec<Link>,
    modules: Vec<ModuleView<'a>>,
}

#[derive(Serialize)]
struct ModuleView<'a> {
    name: &'a str,
    anchor: &'a str,
    moves: Vec<Move<'a>>,
}

#[derive(Serialize)]
struct Move<'a> {
    release: &'a Link,
    prerelease: bool,
    from: Option<&'a str>,
    to: Option<&'a str>,
}

fn moves<'a>(renderer: &'a Renderer, module: &'a Module) -> impl Iterator<Item = Move<'a>> {
    module.moves.iter().map(|&(id, at)| {
        let release = &renderer.site.history.releases[id];
        let Dependency { from, to, .. } = &release.content.dependencies[at];
        Move {
            release: &renderer.common.releases[id],
            prerelease: release.is_prerelease(),
            from: from.as_deref(),
            to: to.as_deref(),
        }
    })
}

pub fn index(renderer: &Renderer) -> Result<View> {
    let site = &renderer.site;
    let modules = site.dependencies.iter().flat_map(|group| {
        group.modules.iter().filter_map(|module| {
            let url = site.base().link_to_anchor(&group.address(), &module.anchor);
            Some(Latest {
                name: &module.name,
                url,
                count: module.moves.len(),
                last: moves(renderer, module).next()?,
            })
        })
    });
    let mut modules: Vec<Latest> = modules.collect();
    modules.sort_by_cached_key(|module| module.name.to_lowercase());
    View::new(
        "dependencies.html",
        site.theme.words.get(Word::Dependencies),
        &DependenciesPage { modules },
    )
}

pub fn group(renderer: &Renderer, at: usize) -> Result<View> {
    let (site, group) = (&renderer.site, &renderer.site.dependencies[at]);
    let letters = site.dependencies.iter().map(|group| Link {
        title: group.letter.to_uppercase().collect(),
        url: site.base().link(&group.address()),
    });
    let modules = group.modules.iter().map(|module| ModuleView {
        name: &module.name,
        anchor: &module.anchor,
        moves: moves(renderer, module).collect(),
    });
    let page = ModulesPage {
        trail: vec![Link {
            title: site.theme.words.get(Word::Dependencies).to_owned(),
            url: site.base().link(&Address::dependencies()),
        }],
        letters: letters.collect(),
        modules: modules.collect(),
    };
    View::new(
        "modules.html",
        site.theme.words.with(Word::ModulesTitle, &[("letter", &page.letters[at].title)]),
        &page,
    )
}
