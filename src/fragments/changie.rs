//! changie: one YAML file for each note, in the folder that `.changie.yaml` names.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    Claim, Claims, Pending, Project, Reference, Tool, join, malformed, unreadable_settings,
    yaml_line,
};
use crate::diagnostic::Diagnostic;

#[derive(Debug, Default, Deserialize, Hash)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    changes_dir: String,
    unreleased_dir: String,
    changelog_path: Option<String>,
    kinds: Option<Vec<KindSetting>>,
    projects: Option<Vec<ProjectSetting>>,
}

#[derive(Debug, Default, Deserialize, Hash)]
#[serde(default)]
struct KindSetting {
    key: Option<String>,
    label: String,
}

#[derive(Debug, Default, Deserialize, Hash)]
#[serde(default)]
struct ProjectSetting {
    key: String,
    changelog: String,
    #[serde(skip)]
    package_folder: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Change {
    project: Option<String>,
    component: Option<String>,
    kind: Option<String>,
    body: Option<String>,
    custom: Option<BTreeMap<String, Option<String>>>,
}

pub fn claim(home: &str, project: &mut dyn Project, claims: &mut Claims) {
    let mut names = [".changie.yaml", ".changie.yml"].into_iter().map(|name| join(&[home, name]));
    let Some((yaml, path)) = names.find_map(|path| Some((project.read(&path)?, path))) else {
        return;
    };
    let mut settings: Settings = match serde_saphyr::from_str(&yaml) {
        Ok(settings) => settings,
        Err(error) => {
            let warning = unreadable_settings("changie", &error.to_string(), yaml_line(&error));
            return project.warn(&path, warning);
        }
    };
    for one in settings.projects.iter_mut().flatten() {
        one.package_folder = project.package_of(&join(&[home, &one.changelog]));
    }
    let changelog = settings.changelog_path.as_deref().unwrap_or("CHANGELOG.md");
    let package_folder = project.package_of(&join(&[home, changelog]));
    let files = project.files_in(&join(&[home, &settings.changes_dir, &settings.unreleased_dir]));
    let claim = Claim { package_folder, tool: Tool::Changie(settings.into()) };
    let fragments = files.into_iter().filter(|path| path.ends_with(".yaml"));
    claims.extend(fragments.map(|path| (path, claim.clone())));
}

pub fn read(settings: &Settings, yaml: &str, warnings: &mut Vec<Diagnostic>) -> Pending {
    let line_of = |key: &str| 1 + yaml.lines().position(|line| line.starts_with(key)).unwrap_or(0);
    let change = match serde_saphyr::from_str::<Option<Change>>(yaml) {
        Ok(change) => change.unwrap_or_default(),
        Err(error) => {
            let remedy = "it needs `kind:` and `body:`; put a body that has a colon in quotes";
            warnings.push(malformed(yaml_line(&error), "this is not changie's YAML", remedy));
            let body = yaml.lines().find_map(|line| line.strip_prefix("body:"));
            return Pending::markdown(body.unwrap_or(yaml).trim(), line_of("body:"));
        }
    };
    let mut note = Pending::markdown(&change.body.unwrap_or_default(), line_of("body:"));
    if note.text.trim().is_empty() {
        warnings.push(malformed(note.line, "this fragment has no body", "say what changed"));
    }

    let kinds = settings.kinds.as_deref().unwrap_or_default();
    let is_named = |kind: &&KindSetting| {
        change.kind.as_ref().is_some_and(|name| *name == kind.label || kind.key == change.kind)
    };
    let known = kinds.iter().find(is_named);
    if known.is_none() && !kinds.is_empty() {
        let names = kinds.iter().map(|kind| kind.key.as_deref().unwrap_or(&kind.label));
        warnings.push(unknown("kind", change.kind.as_deref(), names, line_of("kind:")));
    }
    note.heading = known.map(|kind| kind.label.clone()).or(change.kind.clone());
    note.kind = change.kind;

    let projects = settings.projects.as_deref().unwrap_or_default();
    let known = projects.iter().find(|one| Some(&one.key) == change.project.as_ref());
    if known.is_none() && !projects.is_empty() {
        let names = projects.iter().map(|one| one.key.as_str());
        warnings.push(unknown("project", change.project.as_deref(), names, line_of("project:")));
    }
    note.package_folder = known.map(|one| one.package_folder.clone());
    note.area = change.component;

    // Projects name these fields themselves: `Issue`, `PR`, `GitHubIssue`, `Author`.
    for (key, value) in change.custom.unwrap_or_default() {
        let (key, value) = (key.to_lowercase(), value.unwrap_or_default());
        let values = value.split([' ', ',']).filter(|value| !value.is_empty());
        if key.contains("author") || key.contains("contributor") {
            // Accounts are listed with spaces between them, and a full name has capitals.
            let is_full_name = values
                .clone()
                .all(|word| !word.starts_with(|c: char| c == '@' || c.is_lowercase()));
            let names = value.split(|c| c == ',' || (c == ' ' && !is_full_name));
            let names = names.map(|name| name.trim().trim_start_matches('@'));
            note.authors.extend(names.filter(|name| !name.is_empty()).map(str::to_owned));
        } else if key.starts_with("pr") && key != "priority"
            || ["issue", "pull", "ticket"].iter().any(|word| key.contains(word))
        {
            note.references.extend(values.filter_map(Reference::parse));
        }
    }
    note
}

fn unknown<'a>(
    what: &str,
    given: Option<&str>,
    names: impl Iterator<Item = &'a str>,
    line: usize,
) -> Diagnostic {
    let message = match given {
        Some(name) => format!("changie's configuration has no {what} `{name}`"),
        None => format!("this fragment names no {what}"),
    };
    malformed(line, message, format!("use one of: {}", names.collect::<Vec<_>>().join(", ")))
}
