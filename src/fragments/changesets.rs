//! changesets: `.changeset/*.md`, whose front matter names packages and how far each is bumped.

use std::{collections::BTreeMap, sync::Arc};

use serde::Deserialize;

use super::{
    ABOUT_THE_FOLDER, Claim, Claims, Pending, Project, Reference, Tool, folder, join, malformed,
    name, yaml_line,
};
use crate::diagnostic::{Diagnostic, nearest};

/// The folder of each package.
#[derive(Debug, Default, Hash)]
pub struct Packages {
    /// By the name in its package.json.
    by_name: BTreeMap<String, String>,
    /// By the name of the folder that its changelog is in, for lack of a package.json.
    by_folder: BTreeMap<String, String>,
}

const BUMPS: [(&str, &str); 3] =
    [("major", "Major Changes"), ("minor", "Minor Changes"), ("patch", "Patch Changes")];

/// In pre-release mode, changesets before version 3 leaves the released files where they are.
#[derive(Default, Deserialize)]
#[serde(default)]
struct PreState {
    changesets: Vec<String>,
}

#[derive(Deserialize)]
struct Manifest {
    name: String,
}

pub fn claim(home: &str, paths: &[&str], project: &mut dyn Project, claims: &mut Claims) {
    let mut files = project.files_in(&join(&[home, ".changeset"]));
    files.retain(|path| path.ends_with(".md"));
    if files.is_empty() {
        return;
    }
    let pre = project.read(&join(&[home, ".changeset/pre.json"]));
    let mut released =
        pre.and_then(|json| serde_json::from_str::<PreState>(&json).ok()).unwrap_or_default();
    released.changesets.sort_unstable();

    let mut packages = None;
    for path in files {
        let id = name(&path).trim_end_matches(".md").to_owned();
        let is_guide = matches!(&*id.to_uppercase(), "README" | "AGENTS" | "CLAUDE" | "GEMINI");
        let claim = if is_guide || (super::is_about_the_folder(&path) && !id.contains('-')) {
            Claim::nothing(ABOUT_THE_FOLDER)
        } else if released.changesets.binary_search(&id).is_ok() {
            Claim::nothing("pre.json says that a pre-release has it already")
        } else {
            let packages = packages.get_or_insert_with(|| Arc::new(packages_in(paths, project)));
            Claim { package_folder: home.to_owned(), tool: Tool::Changesets(packages.clone()) }
        };
        claims.insert(path, claim);
    }
}

/// Of two packages with one name, the deeper is a test's or an example's.
fn packages_in(paths: &[&str], project: &mut dyn Project) -> Packages {
    let mut manifests: Vec<&&str> = paths.iter().filter(|p| name(p) == "package.json").collect();
    manifests.sort_by_key(|path| {
        let has_changelog = paths.binary_search(&&*join(&[folder(path), "CHANGELOG.md"])).is_ok();
        (!has_changelog, path.matches('/').count())
    });
    let mut packages = Packages::default();
    for changelog in paths.iter().filter(|path| name(path) == "CHANGELOG.md") {
        packages.by_folder.insert(name(folder(changelog)).into(), project.package_of(changelog));
    }
    for path in manifests {
        let manifest = project.read(path).and_then(|json| serde_json::from_str(&json).ok());
        if let Some(Manifest { name }) = manifest {
            let changelog = join(&[folder(path), "CHANGELOG.md"]);
            packages.by_name.entry(name).or_insert_with(|| project.package_of(&changelog));
        }
    }
    packages
}

pub fn read(packages: &Packages, text: &str, warnings: &mut Vec<Diagnostic>) -> Vec<Pending> {
    let line_of =
        |part: &str| 1 + text[..part.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count();
    let remedy = "start it with three lines: `---`, `\"package\": patch` and `---`";
    let Some((yaml, summary)) = split(text) else {
        warnings.push(malformed(1, "this changeset has no front matter", remedy));
        return vec![Pending::markdown(text, 1)];
    };
    let note = with_credit(summary, line_of(summary));
    let bumps = match serde_saphyr::from_str::<Option<BTreeMap<String, String>>>(yaml) {
        Ok(bumps) => bumps.unwrap_or_default(),
        Err(error) => {
            let message = "the front matter of this changeset is not a list of packages and bumps";
            warnings.push(malformed(line_of(yaml) + yaml_line(&error) - 1, message, remedy));
            return vec![note];
        }
    };

    let mut notes = Vec::new();
    for (package, bump) in bumps.iter().filter(|(_, bump)| *bump != "none") {
        let line = line_of(&yaml[yaml.find(package).unwrap_or(0)..]);
        let heading = BUMPS.iter().find(|(known, _)| known == bump).map(|row| row.1.to_owned());
        if heading.is_none() {
            let remedy = "write major, minor, patch or none";
            warnings.push(malformed(line, format!("`{bump}` is not a version bump"), remedy));
        }
        let package_folder =
            packages.by_name.get(package).or(packages.by_folder.get(name(package)));
        if package_folder.is_none() && !packages.by_name.is_empty() {
            let remedy = match nearest(package, packages.by_name.keys().map(String::as_str)) {
                Some(right) => format!("did you mean `{right}`?"),
                None => "give the name that is in the package's package.json".to_owned(),
            };
            warnings.push(malformed(line, format!("there is no package `{package}`"), remedy));
        }
        notes.push(Pending { package_folder: package_folder.cloned(), heading, ..note.clone() });
    }
    if !notes.is_empty() && note.text.trim().is_empty() {
        let remedy = "say what changed, below the front matter";
        warnings.push(malformed(1, "this changeset has no summary", remedy));
    }
    notes
}

/// What stands between the first two `---` lines, and what follows them.
fn split(text: &str) -> Option<(&str, &str)> {
    let (opening, rest) = text.trim_start().split_once('\n')?;
    (opening.trim() == "---").then_some(())?;
    let closing = rest.split_inclusive('\n').find(|line| line.trim() == "---")?;
    let end = closing.as_ptr().addr() - rest.as_ptr().addr();
    Some((&rest[..end], rest[end + closing.len()..].trim_start()))
}

/// Lines such as `pr: #12` and `author: @ada` are credit, as @changesets/changelog-github has it.
fn with_credit(summary: &str, line: usize) -> Pending {
    let mut note = Pending::markdown("", line);
    let mut in_code = false;
    for text in summary.split_inclusive('\n') {
        in_code ^= text.trim_start().starts_with("```");
        let setting = text.split_once(':').map(|(key, value)| (key.to_lowercase(), value.trim()));
        let setting = setting.filter(|(_, value)| !in_code && !value.contains(' '));
        match setting.as_ref().map(|(key, value)| (key.as_str(), *value, Reference::parse(value))) {
            Some(("pr" | "pull" | "pull request", _, Some(pr))) => note.references.push(pr),
            Some(("author" | "user", name, _)) if !name.is_empty() => {
                note.authors.push(name.trim_start_matches('@').to_owned());
            }
            _ => note.text.push_str(text),
        }
    }
    note
}
