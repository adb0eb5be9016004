//! mkdocs.yml or its successor zensical.toml, and the files with which its plugins order a folder.

use std::collections::BTreeMap;

use super::{Files, Folder, Setup, Value, add_variables, mdbook, read_toml, read_yaml, site_url};
use crate::{
    model::{NavEntry, NavTarget},
    path,
};

/// How many files may inherit from one another.
const MOST_PARENTS: usize = 8;

pub fn read(file: &str, text: &str, files: &mut dyn Files) -> Setup {
    let config = match file.ends_with(".toml") {
        true => read_toml(file, text, files).get("project").clone(),
        false => with_inherited(file, text, files),
    };
    let beside = |name: &str| path::join(path::folder_of(file), name);
    let mut folder = beside(config.get("docs_dir").text().unwrap_or("docs"));
    let plugins = config.get("plugins");
    let i18n = option_of(plugins, "i18n");
    let is_default = |language: &&Value| language.get("default").text() == Some("true");
    let (default, others): (Vec<_>, Vec<_>) =
        i18n.get("languages").items().iter().partition(is_default);
    if let (Some("folder"), [language]) = (i18n.get("docs_structure").text(), &default[..]) {
        folder = path::join(&folder, language.get("locale").text().unwrap_or_default());
    }
    let translations =
        others.iter().filter_map(|it| Some(format!("*.{}.md", it.get("locale").text()?)));
    let mut variables = BTreeMap::new();
    let is_listed = |name: &str| {
        plugins
            .items()
            .iter()
            .any(|it| it.text() == Some(name) || it.pairs().iter().any(|(key, _)| key == name))
    };
    let has_macros = is_listed("macros") || is_listed("markdownextradata");
    // With these, Jinja's usual marks are plain text on some pages or all.
    let is_usual = ["j2_block_start_string", "render_by_default"]
        .iter()
        .all(|key| matches!(option_of(plugins, "macros").get(key).text(), None | Some("true")));
    if has_macros {
        add_variables("config", &config, &mut variables);
        add_variables("", config.get("extra"), &mut variables);
    }
    let snippets = option_of(config.get("markdown_extensions"), "pymdownx.snippets");
    let redirects = option_of(plugins, "redirects").get("redirect_maps").pairs().iter();
    let bases = snippets.get("base_path").items().iter().filter_map(Value::text);
    let patterns = ["exclude_docs", "draft_docs"].map(|key| config.get(key).text().unwrap_or(""));
    let nav = [config.get("nav"), config.get("pages")].into_iter().flat_map(Value::items);
    Setup {
        title: config.get("site_name").words(),
        description: config.get("site_description").words(),
        url: site_url(config.get("site_url").text()),
        icon: ["favicon", "logo"]
            .iter()
            .find_map(|key| config.get("theme").get(key).text())
            .map(|logo| path::join(&folder, logo)),
        include_folders: bases.chain([""]).map(beside).collect(),
        excluded: patterns
            .iter()
            .flat_map(|lines| lines.lines())
            .map(str::to_owned)
            .chain(translations)
            .collect(),
        appended: snippets.get("auto_append").items().iter().filter_map(Value::words).collect(),
        variables,
        uses_jinja: has_macros && is_usual,
        redirects: redirects.filter_map(|(old, new)| Some((old.clone(), new.words()?))).collect(),
        navigation: nav.flat_map(|item| entries(item, "")).collect(),
        folder,
        ..Setup::default()
    }
}

/// The settings, after those of the file that `INHERIT` names. That file may be a generated one.
fn with_inherited(file: &str, text: &str, files: &mut dyn Files) -> Value {
    let mut chain = vec![(file.to_owned(), read_yaml(file, text, files))];
    while let Some((file, config)) = chain.last().filter(|_| chain.len() <= MOST_PARENTS)
        && let Some(name) = config.get("INHERIT").text()
        && let parent = path::join(path::folder_of(file), name)
        && let Some(text) = files.read(&parent)
    {
        let config = read_yaml(&parent, &text, files);
        chain.push((parent, config));
    }
    Value::Map(chain.iter().rev().flat_map(|(_, config)| config.pairs()).cloned().collect())
}

/// The settings of an extension or plugin, whether those are a list or a map.
fn option_of<'a>(extensions: &'a Value, name: &str) -> &'a Value {
    let mut settings = extensions.items().iter().map(|item| item.get(name));
    settings.find(|found| **found != Value::Nothing).unwrap_or(&Value::Nothing)
}

/// What awesome-pages, awesome-nav or literate-nav are told of `folder`, which lies at `place`.
pub fn folder(place: &str, folder: &str, files: &mut dyn Files) -> Option<Folder> {
    for name in [".nav.yml", ".pages", ".pages.yml"] {
        let file = path::join(place, name);
        let Some(text) = files.read(&file) else { continue };
        let settings = read_yaml(&file, &text, files);
        let nav = [settings.get("nav"), settings.get("arrange")].into_iter().flat_map(Value::items);
        return Some(Folder {
            title: settings.get("title").words(),
            navigation: nav.flat_map(|item| entries(item, folder)).collect(),
            ..Folder::default()
        });
    }
    let summary = files.read(&path::join(place, mdbook::SUMMARY))?;
    Some(Folder { navigation: mdbook::summary(&summary, folder), ..Folder::default() })
}

/// An item of `nav`: a path, or a title with a path or with more items.
fn entries(item: &Value, folder: &str) -> Vec<NavEntry> {
    let target = |written: &str| match written.split('|').next().map(str::trim) {
        Some("...") => NavTarget::Rest(folder.to_owned()),
        _ => NavTarget::written(folder, written),
    };
    if let Some(written) = item.text() {
        return vec![NavEntry { target: target(written), ..NavEntry::default() }];
    }
    let titled = item.pairs().iter().map(|(title, value)| {
        let title = Some(title.trim().to_owned()).filter(|title| !title.is_empty());
        match value.text().map(target) {
            Some(target) if !matches!(target, NavTarget::Rest(_)) => {
                NavEntry { title, target, ..NavEntry::default() }
            }
            _ => {
                let children = value.items().iter().flat_map(|item| entries(item, folder));
                NavEntry::section(title, children.collect())
            }
        }
    });
    titled.collect()
}
