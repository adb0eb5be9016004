//! docusaurus.config.js, its sidebars, and `_category_.json`.

use super::{Files, Folder, Setup, Value, literal::Script, read_yaml, site_url, unreadable};
use crate::{
    diagnostic::{Code, Diagnostic},
    model::{NavEntry, NavTarget},
    path,
};

/// How many files the sidebars may be spread over.
const MOST_FILES: usize = 100;

pub fn read(file: &str, text: &str, files: &mut dyn Files) -> Setup {
    let script = Script::new(text);
    let beside = |name: &str| path::join(path::folder_of(file), name);
    let first_with = |key: &str| script.objects_with(key).into_iter().next().unwrap_or_default();
    let (site, docs) = (first_with("baseUrl"), docs_options(&script));
    let host = site
        .get("url")
        .path()
        .filter(|url| url.starts_with("http"))
        .unwrap_or_default()
        .trim_end_matches('/');
    let statics = site.get("staticDirectories").items().iter().filter_map(Value::path);
    let excluded = docs.get("exclude").items().iter().filter_map(Value::text);
    // Docusaurus 1 has fixed places for these.
    let is_first_version = path::name_of(file) == "siteConfig.js";
    let sidebars = docs.get("sidebarPath").path().filter(|name| *name != "false");
    let sidebars = sidebars.or(is_first_version.then_some("sidebars.json"));
    let usual_folder = if is_first_version { "../docs" } else { "docs" };
    Setup {
        title: site.get("title").words(),
        description: site.get("tagline").words(),
        url: site_url(Some(&format!(
            "{host}{}",
            site.get("baseUrl").path().filter(|base| base.starts_with('/')).unwrap_or("/")
        ))),
        route: path::join("", docs.get("routeBasePath").text().unwrap_or("docs")),
        folder: beside(docs.get("path").path().unwrap_or(usual_folder)),
        icon: site.get("favicon").text().map(|icon| path::join(&beside("static"), icon)),
        static_folders: statics.chain(["static"]).map(beside).collect(),
        include_folders: vec![beside("")],
        excluded: excluded.chain(["_*"]).map(str::to_owned).collect(),
        redirects: redirects(&script),
        navigation: sidebars.map(|name| read_sidebars(&beside(name), files)).unwrap_or_default(),
        ..Setup::default()
    }
}

/// The options of the site's main docs. Further ones, such as a community's, have an `id` and a
/// path of their own.
fn docs_options(script: &Script) -> Value {
    let of_presets =
        script.objects_with("docs").into_iter().map(|preset| preset.get("docs").clone());
    let is_about_files = |docs: &Value| {
        ["path", "sidebarPath", "routeBasePath"].iter().any(|key| *docs.get(key) != Value::Nothing)
    };
    let all = of_presets.filter(is_about_files).chain(script.objects_with("sidebarPath"));
    let rank = |docs: &Value| {
        let route = docs.get("routeBasePath").text().unwrap_or("docs").trim_matches('/');
        (docs.get("id").text().is_some_and(|id| id != "default"), !matches!(route, "" | "docs"))
    };
    all.min_by_key(rank).unwrap_or_default()
}

/// The paths in `{from: …, to: …}`, as the plugin for redirects has them.
fn redirects(script: &Script) -> Vec<(String, String)> {
    let mut redirects = Vec::new();
    for redirect in script.objects_with("from") {
        let old = redirect.get("from").items().iter();
        redirects.extend(old.filter_map(|old| old.words().zip(redirect.get("to").words())));
    }
    redirects
}

fn read_sidebars(name: &str, files: &mut dyn Files) -> Vec<NavEntry> {
    let mut reader = Sidebars { files, opened: Vec::new() };
    let Some(mut sidebars) = reader.module(name, false) else {
        files.warn(name, unreadable("there is no such file"));
        return Vec::new();
    };
    if let [only] = &mut sidebars[..] {
        return std::mem::take(&mut only.children);
    }
    for sidebar in sidebars.iter_mut().skip(1) {
        match &mut sidebar.children[..] {
            [only] if !only.children.is_empty() => *sidebar = std::mem::take(only),
            _ => sidebar.title = sidebar.title.as_deref().map(sidebar_title),
        }
    }
    // The first sidebar is the docs themselves, and the others are sections after it.
    let first = sidebars.first_mut().map(|first| std::mem::take(&mut first.children));
    first.into_iter().flatten().chain(sidebars.into_iter().skip(1)).collect()
}

/// `userGuideSidebar` as "User guide".
fn sidebar_title(id: &str) -> String {
    let (mut words, mut last) = (String::new(), ' ');
    for letter in id.chars() {
        match letter.is_uppercase() && last.is_lowercase() {
            true => words.extend([' '].into_iter().chain(letter.to_lowercase())),
            false => words.push(letter),
        }
        last = letter;
    }
    let name = words.strip_suffix("sidebar").unwrap_or(&words).trim_end_matches([' ', '-', '_']);
    match name {
        "api" | "cli" | "sdk" | "faq" => name.to_uppercase(),
        "" => path::title_of(id),
        _ => path::title_of(name),
    }
}

/// Reads a sidebars file, and the files that it imports.
struct Sidebars<'a> {
    files: &'a mut dyn Files,
    /// Each file is read once.
    opened: Vec<String>,
}

/// A file that is being read, and the first line in it whose entries only code would tell.
struct Module {
    file: String,
    code_line: Option<usize>,
}

impl Sidebars<'_> {
    /// `None` if there is no such file. An imported file may wrap its entries in an object.
    fn module(&mut self, name: &str, is_imported: bool) -> Option<Vec<NavEntry>> {
        // As in TypeScript, `sidebars.js` may name sidebars.ts.
        let stem = name.strip_suffix(".js").unwrap_or(name);
        let others = ["js", "ts", "json", "cjs", "mjs"].map(|ending| format!("{stem}.{ending}"));
        let spellings = [name.to_owned()].into_iter().chain(others);
        let mut unread =
            spellings.filter(|it| self.opened.len() < MOST_FILES && !self.opened.contains(it));
        let (text, file) = unread.find_map(|file| Some((self.files.read(&file)?, file)))?;
        self.opened.push(file.clone());
        let (exported, mut module) =
            (Script::new(&text).exported(), Module { file, code_line: None });
        let entries = match exported.pairs() {
            [(_, only)] if is_imported => self.entries(only, &mut module),
            _ => self.entries(&exported, &mut module),
        };
        if let Some(line) = module.code_line {
            let message = "some of the sidebars are made by code, which changebook does not run";
            let remedy = "write them as plain lists; until then the pages that the code does not name come last";
            let problem = Diagnostic::new(Code::Navigation, message, remedy).at_line(line);
            self.files.warn(&module.file, problem);
        }
        Some(entries)
    }

    fn imported(&mut self, name: &str, module: &Module) -> Option<Vec<NavEntry>> {
        let file = path::join(path::folder_of(&module.file), name);
        name.starts_with('.').then(|| self.module(&file, true))?
    }

    fn entries(&mut self, item: &Value, module: &mut Module) -> Vec<NavEntry> {
        let entry =
            |target| NavEntry { title: item.get("label").words(), target, ..Default::default() };
        let text = |key: &str| item.get(key).text().unwrap_or_default();
        match (item, item.get("type").text()) {
            (Value::Code { line, strings }, _) => {
                let imported = strings.first().and_then(|name| self.imported(name, module));
                imported.unwrap_or_else(|| {
                    module.code_line.get_or_insert(*line);
                    strings.iter().map(|id| entry(NavTarget::Guess(id.clone()))).collect()
                })
            }
            (Value::List(items), _) => {
                items.iter().flat_map(|it| self.entries(it, module)).collect()
            }
            (Value::Text(id), _) => self
                .imported(id, module)
                .unwrap_or_else(|| vec![entry(NavTarget::Page(id.clone()))]),
            (_, Some("doc" | "ref")) => vec![entry(NavTarget::Page(text("id").into()))],
            (_, Some("link")) => vec![entry(NavTarget::Url(text("href").into()))],
            (_, Some("autogenerated")) => {
                vec![entry(NavTarget::Rest(path::join("", text("dirName"))))]
            }
            (_, Some("category")) => vec![NavEntry {
                children: self.entries(item.get("items"), module),
                slug: item.get("link").get("slug").words(),
                is_part: text("collapsed") == "false" || text("collapsible") == "false",
                ..entry(linked_page(item, "").unwrap_or_default())
            }],
            (_, Some("subcategory")) => {
                vec![NavEntry::section(
                    item.get("label").words(),
                    self.entries(item.get("ids"), module),
                )]
            }
            (_, Some(_)) => Vec::new(),
            (_, None) => {
                let section = |(title, items): &(String, Value)| {
                    NavEntry::section(Some(title.clone()), self.entries(items, module))
                };
                item.pairs().iter().map(section).collect()
            }
        }
    }
}

/// The page that a category's `link` names. In a folder's own file, a bare id is one of its pages.
fn linked_page(category: &Value, folder: &str) -> Option<NavTarget> {
    let id = category.get("link").get("id").text()?;
    Some(NavTarget::Page(if id.contains('/') { id.into() } else { path::join(folder, id) }))
}

/// What `_category_.json` says of `folder`, which lies at `place`.
pub fn folder(place: &str, folder: &str, files: &mut dyn Files) -> Option<Folder> {
    let mut names = ["json", "yml", "yaml"].iter().map(|end| format!("{place}/_category_.{end}"));
    let (text, file) = names.find_map(|file| Some((files.read(&file)?, file)))?;
    let category = read_yaml(&file, &text, files);
    Some(Folder {
        title: category.get("label").words(),
        position: category.get("position").number(),
        page: linked_page(&category, folder),
        slug: category.get("link").get("slug").words(),
        navigation: Vec::new(),
    })
}
