//! Unreleased notes that wait in files of their own, as changesets, towncrier and changie keep them.
//!
//! Each tool has one file here, which knows how the tool is configured and how it writes a
//! fragment. [`find`] claims the files, and a [`Claim`] later reads its file's text.

mod changelog_d;
mod changesets;
mod changie;
mod plain;
mod towncrier;

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    diagnostic::{Code, Diagnostic},
    path::{self, folder_of as folder, name_of as name},
};

/// The files around a site. Paths start at its root, and have `/` between their names.
pub trait Project {
    /// The files directly in a folder, which may be a hidden one.
    fn files_in(&mut self, folder: &str) -> Vec<String>;
    /// `None` if there is no such file.
    fn read(&mut self, path: &str) -> Option<String>;
    /// The folder of the package that a changelog at this path would belong to.
    fn package_of(&self, changelog: &str) -> String;
    fn is_changelog(&self, path: &str) -> bool;
    fn warn(&mut self, path: &str, warning: Diagnostic);
}

/// What a file in a folder of fragments is.
#[derive(Clone, Debug, Hash)]
pub struct Claim {
    /// The folder of its package, unless the fragment names its own.
    pub package_folder: String,
    tool: Tool,
}

#[derive(Clone, Debug, Hash)]
enum Tool {
    Changesets(Arc<changesets::Packages>),
    Towncrier(towncrier::Fragment),
    Changie(Arc<changie::Settings>),
    /// With the folder of each package, by its name.
    ChangelogD(Arc<changelog_d::Packages>),
    Plain,
    /// The file holds no pending note, for this reason.
    Nothing(&'static str),
}

/// One note, as a fragment gives it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pending {
    /// The folder of its package, if the fragment names one.
    pub package_folder: Option<String>,
    /// The heading that the tool will put it under.
    pub heading: Option<String>,
    /// Another word for its kind, such as `bugfix`.
    pub kind: Option<String>,
    pub area: Option<String>,
    pub text: String,
    pub line: usize,
    /// The extension of the format that the text is in.
    pub extension: &'static str,
    pub references: Vec<Reference>,
    pub authors: Vec<String>,
}

/// A PR, issue or ticket.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    /// `12` or `KET-12`.
    pub id: String,
    pub url: Option<String>,
}

type Claims = BTreeMap<String, Claim>;

/// The claims by path. `paths` are the project's files in sorted order, without the hidden ones.
pub fn find(paths: &[&str], project: &mut dyn Project) -> Claims {
    let mut claims = Claims::new();
    // A tool's hidden configuration lies at the root, or beside the changelog that it writes.
    let changelogs = paths.iter().filter(|path| name(path).starts_with("CHANGELOG"));
    let mut homes: Vec<&str> = changelogs.map(|path| folder(path)).chain([""]).collect();
    homes.sort_unstable();
    homes.dedup();
    let mut hidden = Vec::new();
    for home in homes {
        hidden.extend(project.files_in(&join(&[home, ".changes"])));
        changesets::claim(home, paths, project, &mut claims);
        changie::claim(home, project, &mut claims);
    }
    towncrier::claim(paths, project, &mut claims);
    changelog_d::claim(paths, project, &mut claims);
    let with_hidden: Vec<&str> =
        paths.iter().copied().chain(hidden.iter().map(|it| &**it)).collect();
    plain::claim(&with_hidden, project, &mut claims);
    claims
}

impl Claim {
    fn nothing(reason: &'static str) -> Self {
        Self { package_folder: String::new(), tool: Tool::Nothing(reason) }
    }

    pub fn is_fragment(&self) -> bool {
        !matches!(self.tool, Tool::Nothing(_))
    }

    /// Whether no tool prescribes its form, so that it may hold headings and several notes.
    pub fn is_plain(&self) -> bool {
        matches!(self.tool, Tool::Plain)
    }

    pub fn reason(&self) -> &'static str {
        match self.tool {
            Tool::Changesets(_) => "it is a pending changeset",
            Tool::Towncrier(..) => "it lies where towncrier is configured to look",
            Tool::Changie(_) => "it lies where changie is configured to look",
            Tool::ChangelogD(_) => "it is a pending entry for changelog-d",
            Tool::Plain => "it is one note in a folder of them",
            Tool::Nothing(reason) => reason,
        }
    }

    /// The notes in the file. A malformed one gives a warning, and what text it has.
    pub fn read(&self, path: &str, text: &str, warnings: &mut Vec<Diagnostic>) -> Vec<Pending> {
        let mut notes = match &self.tool {
            Tool::Changesets(packages) => changesets::read(packages, text, warnings),
            Tool::Towncrier(fragment) => vec![towncrier::read(fragment, path, text, warnings)],
            Tool::Changie(settings) => vec![changie::read(settings, text, warnings)],
            Tool::ChangelogD(packages) => changelog_d::read(packages, text),
            Tool::Plain => vec![plain::read(path, text)],
            Tool::Nothing(_) => Vec::new(),
        };
        notes.retain(|note| !note.text.trim().is_empty());
        notes
    }
}

impl Pending {
    fn markdown(text: &str, line: usize) -> Self {
        Self { text: text.to_owned(), line, extension: "md", ..Self::default() }
    }
}

impl Reference {
    /// `None` for a name that is no number or ticket, as in `certifi.vendor.rst`.
    fn parse(id: &str) -> Option<Self> {
        let id = id.trim_start_matches('#');
        let (tracker, number) = id.rsplit_once('-').unwrap_or(("A", id));
        let number: u32 = number.parse().ok().filter(|_| !number.starts_with('+'))?;
        let is_tracker = !tracker.is_empty() && tracker.bytes().all(|b| b.is_ascii_uppercase());
        let id = if id.contains('-') { id.to_owned() } else { number.to_string() };
        is_tracker.then_some(Self { id, url: None })
    }

    pub fn markdown(&self) -> String {
        let Self { id, url } = self;
        let label = if id.contains('-') { id.clone() } else { format!("#{id}") };
        url.as_ref().map_or(label.clone(), |url| format!("[{label}]({url})"))
    }
}

const ABOUT_THE_FOLDER: &str = "it is about the fragments beside it, and no note";

/// A README, a template, or another file that serves those who write fragments.
fn is_about_the_folder(path: &str) -> bool {
    // With an extension, `config.md` may be a note about configuration.
    if ["config", "configuration", "settings"].contains(&name(path)) {
        return true;
    }
    let (name, lower) = (name(path), name(path).to_lowercase());
    let stem = name.split('.').next().unwrap_or_default();
    // `00README` is numbered to come first.
    let word = Some(stem.trim_start_matches('0')).filter(|word| !word.is_empty()).unwrap_or(stem);
    let is_shouted = word.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    let mut parts = lower.split('.');
    let is_template = parts.any(|part| {
        let words: Vec<&str> = part.split(['-', '_']).collect();
        matches!(
            words[..],
            ["readme" | "index" | "example" | "examples" | "template" | "tpl" | "jinja" | "j2"]
        ) || matches!(words[..], [tool, "template"] if !plain::names_a_kind(tool))
    });
    is_shouted || is_template || name.starts_with('_')
}

fn malformed(line: usize, message: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::MalformedFragment, message, remedy).at_line(line)
}

fn unreadable_settings(tool: &str, problem: &str, line: usize) -> Diagnostic {
    let problem = problem.lines().next().unwrap_or_default();
    let message =
        format!("cannot read {tool}'s configuration, so its notes are left out: {problem}");
    malformed(line, message, "correct it")
}

/// The line of a YAML error, counted from the start of the YAML.
fn yaml_line(error: &serde_saphyr::Error) -> usize {
    error.location().map_or(1, |place| place.line() as usize)
}

/// Parts of a path as a configuration spells them, such as `./news/`, as one path.
fn join(parts: &[&str]) -> String {
    path::join("", &parts.join("/").replace('\\', "/"))
}

#[cfg(test)]
mod tests;
