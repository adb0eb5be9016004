//! towncrier: files such as `123.bugfix.rst`, in the folders that `[tool.towncrier]` names.

use std::{collections::BTreeMap, sync::Arc};

use ignore::gitignore::GitignoreBuilder;
use serde::Deserialize;

use super::{
    ABOUT_THE_FOLDER, Claim, Claims, Pending, Project, Reference, Tool, folder,
    is_about_the_folder, join, malformed, name, plain, unreadable_settings,
};
use crate::{config::line_of, diagnostic::Diagnostic, path};

const DEFAULT_TYPES: [(&str, &str); 5] = [
    ("feature", "Features"),
    ("bugfix", "Bugfixes"),
    ("doc", "Improved Documentation"),
    ("removal", "Deprecations and Removals"),
    ("misc", "Misc"),
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    tool: Tools,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tools {
    towncrier: Option<Settings>,
}

#[derive(Debug, Default, Deserialize, Hash)]
#[serde(default)]
struct Settings {
    directory: Option<String>,
    package: String,
    package_dir: String,
    filename: Option<String>,
    template: String,
    ignore: Vec<String>,
    issue_format: String,
    orphan_prefix: Option<String>,
    section: Vec<Section>,
    #[serde(rename = "type")]
    types: Vec<Type>,
    /// The types again, as tables named after them.
    fragment: BTreeMap<String, Type>,
}

#[derive(Debug, Default, Deserialize, Hash)]
#[serde(default)]
struct Section {
    name: String,
    path: String,
}

#[derive(Debug, Default, Deserialize, Hash)]
#[serde(default)]
struct Type {
    directory: String,
    name: String,
    showcontent: Option<bool>,
}

/// What a fragment's place says of it.
#[derive(Clone, Debug, Hash)]
pub struct Fragment {
    settings: Arc<Settings>,
    area: Option<String>,
    /// Those of the other files with its text. Projects make them as symbolic links.
    more_issues: Vec<String>,
}

pub fn claim(paths: &[&str], project: &mut dyn Project, claims: &mut Claims) {
    let has = |path: String| paths.binary_search(&&*path).is_ok();
    let is_in_force = |path: &&&str| match name(path) {
        "pyproject.toml" => !has(join(&[folder(path), "towncrier.toml"])),
        name => name == "towncrier.toml",
    };
    for path in paths.iter().filter(is_in_force) {
        let Some(settings) = Settings::read(path, project).map(Arc::new) else { continue };
        // A monorepo runs one configuration in each folder that has the changelog, with `--dir`.
        let home = folder(path);
        let changelog = format!("/{}", join(&[settings.filename()]));
        let below = paths.iter().filter_map(|path| path.strip_suffix(&changelog));
        let below = below.filter(|base| home.is_empty() || base.starts_with(&format!("{home}/")));
        for base in [home].into_iter().chain(below) {
            settings.claim_below(base, project, claims);
        }
    }
}

impl Settings {
    fn read(path: &str, project: &mut dyn Project) -> Option<Self> {
        let text = project.read(path).filter(|text| text.contains("tool.towncrier"))?;
        let mut settings = match toml::from_str::<File>(&text) {
            Ok(file) => file.tool.towncrier?,
            Err(error) => {
                let line = line_of(&text, error.span().map_or(0, |span| span.start));
                project.warn(path, unreadable_settings("towncrier", error.message(), line));
                return None;
            }
        };
        let tables = std::mem::take(&mut settings.fragment).into_iter();
        settings.types.extend(tables.map(|(directory, one)| Type { directory, ..one }));
        if settings.types.is_empty() {
            settings.types.extend(DEFAULT_TYPES.map(|(directory, name)| Type {
                directory: directory.into(),
                name: name.into(),
                showcontent: Some(directory != "misc"),
            }));
        }
        for one in &mut settings.types {
            if one.directory.is_empty() {
                one.directory = one.name.to_lowercase();
            } else if one.name.is_empty() {
                one.name = path::capitalised(&one.directory);
            }
        }
        if settings.section.is_empty() {
            settings.section.push(Section::default());
        }
        Some(settings)
    }

    fn filename(&self) -> &str {
        self.filename.as_deref().unwrap_or("NEWS.rst")
    }

    fn claim_below(self: &Arc<Self>, base: &str, project: &mut dyn Project, claims: &mut Claims) {
        let mut ignored = GitignoreBuilder::new("");
        for pattern in self.ignore.iter().map(String::as_str).chain([name(&self.template)]) {
            // A pattern that is no glob matches nothing, in towncrier too.
            ignored.add_line(None, &pattern.to_lowercase()).ok();
        }
        let Ok(ignored) = ignored.build() else { return };

        for section in &self.section {
            let fragments = match &self.directory {
                Some(directory) => join(&[base, directory, &section.path]),
                None => {
                    join(&[base, &self.package_dir, &self.package, &section.path, "newsfragments"])
                }
            };
            let area = Some(section.name.clone()).filter(|name| !name.is_empty());
            let fragment = Fragment { settings: self.clone(), area, more_issues: Vec::new() };
            let of_note =
                Claim { package_folder: base.to_owned(), tool: Tool::Towncrier(fragment) };
            let mut found = Claims::new();
            for path in project.files_in(&fragments) {
                let is_typed = self.split_name(name(&path)).is_some();
                let claim = if ignored.matched(name(&path).to_lowercase(), false).is_ignore() {
                    Claim::nothing("towncrier's configuration says that it is no note")
                } else if !is_typed && (fragments == base || !may_be_misnamed(&path)) {
                    continue;
                } else if !is_typed && is_about_the_folder(&path) {
                    Claim::nothing(ABOUT_THE_FOLDER)
                } else {
                    of_note.clone()
                };
                found.insert(path, claim);
            }
            self.merge_repeats(&mut found, project);
            claims.append(&mut found);
        }
    }

    /// Files of one type and text are one note, with all their issues.
    fn merge_repeats(&self, claims: &mut Claims, project: &mut dyn Project) {
        let mut firsts: BTreeMap<(&str, String), &mut Fragment> = BTreeMap::new();
        for (path, claim) in claims {
            let Some((issue, of_type)) = self.split_name(name(path)) else { continue };
            let text = project.read(path).unwrap_or_default().trim().to_owned();
            if text.is_empty() || of_type.showcontent == Some(false) {
                continue;
            }
            let key = (of_type.directory.as_str(), text);
            if let Some(first) = firsts.get_mut(&key) {
                first.more_issues.push(issue.to_owned());
                *claim = Claim::nothing("another fragment says the same, and takes its issue");
            } else if let Tool::Towncrier(fragment) = &mut claim.tool {
                firsts.insert(key, fragment);
            }
        }
    }

    /// `None` for an orphan, whose name starts with `+`.
    fn reference(&self, issue: &str) -> Option<Reference> {
        let orphan_prefix = self.orphan_prefix.as_deref().unwrap_or("+");
        let is_orphan = !orphan_prefix.is_empty() && issue.starts_with(orphan_prefix);
        let reference = Reference::parse(issue).filter(|_| !is_orphan)?;
        Some(Reference { url: self.issue_url(&reference.id), ..reference })
    }

    /// The issue and type in a name such as `fix-1.2.feature.1.rst`: the type is the last that fits.
    fn split_name<'a>(&self, name: &'a str) -> Option<(&'a str, &Type)> {
        name.rmatch_indices('.').find_map(|(dot, _)| {
            let part = name[dot + 1..].split('.').next()?;
            Some((&name[..dot], self.types.iter().find(|one| one.directory == part)?))
        })
    }

    /// The link in an `issue_format`, whatever markup stands around it.
    fn issue_url(&self, issue: &str) -> Option<String> {
        let link = &self.issue_format[self.issue_format.find("http")?..];
        let link = link.split([' ', '>', ')', '`']).next()?;
        link.contains("{issue}").then(|| link.replace("{issue}", issue))
    }
}

/// Whether a file with none of the types in its name was still meant as a fragment.
fn may_be_misnamed(path: &str) -> bool {
    let starts_as_issue = name(path).starts_with(|c: char| c.is_ascii_digit() || c == '+');
    (starts_as_issue || plain::is_text(path)) && !plain::may_hold_releases(path)
}

pub fn read(
    fragment: &Fragment,
    path: &str,
    text: &str,
    warnings: &mut Vec<Diagnostic>,
) -> Pending {
    let Fragment { settings, area, more_issues } = fragment;
    let is_markdown =
        path.ends_with(".md") || (settings.filename().ends_with(".md") && !path.ends_with(".rst"));
    let mut note = Pending {
        extension: if is_markdown { "md" } else { "rst" },
        area: area.clone(),
        ..Pending::markdown(text, 1)
    };
    let Some((issue, of_type)) = settings.split_name(name(path)) else {
        let types: Vec<&str> = settings.types.iter().map(|one| one.directory.as_str()).collect();
        let remedy = format!("name it ISSUE.TYPE, with one of these types: {}", types.join(", "));
        warnings.push(malformed(1, "this file's name has none of towncrier's types", remedy));
        return note;
    };
    let reference = settings.reference(issue);

    // Of such a type towncrier prints only the issue.
    if of_type.showcontent == Some(false) {
        if let Some(reference) = &reference {
            (note.text, note.extension) = (reference.markdown(), "md");
        }
    } else if text.trim().is_empty() {
        warnings.push(malformed(1, "this fragment is empty", "say what changed, or delete it"));
    }
    note.references.extend(reference);
    note.references.extend(more_issues.iter().filter_map(|issue| settings.reference(issue)));
    (note.heading, note.kind) = (Some(of_type.name.clone()), Some(of_type.directory.clone()));
    note
}
