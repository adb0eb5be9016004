//! `dependencies.html` and `modules.html`

use serde::Serialize;

use crate::{
    diagnostic::Result,
    model::Dependency,
    render::{Website, frame::View, views::Link},
    site::Module,
    url::Address,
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

fn moves<'a>(website: &'a Website, module: &'a Module) -> impl Iterator<Item = Move<'a>> {
    module.moves.iter().map(|&(id, at)| {
        let release = &website.site().history.releases[id];
        let Dependency { from, to, .. } = &release.content.dependencies[at];
        Move {
            release: &website.shared.releases[id],
            prerelease: release.is_prerelease(),
            from: from.as_deref(),
            to: to.as_deref(),
        }
    })
}

pub fn index(website: &Website) -> Result<View> {
    let site = website.site();
    let modules = site.dependencies.iter().flat_map(|group| {
        group.modules.iter().filter_map(|module| {
            let url = site.base().link_to_anchor(&group.address(), &module.anchor);
            Some(Latest {
                name: &module.name,
                url,
                count: module.moves.len(),
                last: moves(website, module).next()?,
            })
        })
    });
    let mut modules: Vec<Latest> = modules.collect();
    modules.sort_by_cached_key(|module| module.name.to_lowercase());
    View::new(
        "dependencies.html",
        site.theme.words.get("dependencies"),
        &DependenciesPage { modules },
    )
}

pub fn group(website: &Website, at: usize) -> Result<View> {
    let (site, group) = (website.site(), &website.site().dependencies[at]);
    let letters = site.dependencies.iter().map(|group| Link {
        title: group.letter.to_uppercase().collect(),
        url: site.link(&group.address()),
    });
    let modules = group.modules.iter().map(|module| ModuleView {
        name: &module.name,
        anchor: &module.anchor,
        moves: moves(website, module).collect(),
    });
    let page = ModulesPage {
        trail: vec![Link {
            title: site.theme.words.get("dependencies").to_owned(),
            url: site.link(&Address::dependencies()),
        }],
        letters: letters.collect(),
        modules: modules.collect(),
    };
    View::new(
        "modules.html",
        site.theme.words.with("modules_title", &[("letter", &page.letters[at].title)]),
        &page,
    )
}
