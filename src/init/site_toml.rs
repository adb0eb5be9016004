//! The text of a first site.toml.

use toml::Value;

use super::docs::Docs;
use crate::model::Repository;

/// What a build without configuration makes of a project.
#[derive(Default)]
pub struct Findings {
    pub title: String,
    pub repository: Option<Repository>,
    pub changelogs: Vec<String>,
    /// Whether their names would not give them away. Other changelogs are best left unlisted, so
    /// that the next series' file is found too.
    pub must_be_listed: bool,
}

/// `foreign` names the folders that were there before, and may be an application's.
pub fn text(findings: &Findings, docs: Option<&Docs>, foreign: &[&str]) -> String {
    let setup = docs.map(|docs| &docs.setup);
    let title = Value::from(setup.and_then(|it| it.title.as_deref()).unwrap_or(&findings.title));
    let description = match setup.and_then(|it| it.description.as_deref()) {
        Some(description) => format!("description = {}", Value::from(description)),
        None => r#"# description = "What changed in each release""#.into(),
    };
    let repository = match &findings.repository {
        Some(repository) => format!("repository = {}", Value::from(repository.url())),
        None => r#"# repository = "https://github.com/me/project""#.into(),
    };
    let changelogs = if findings.must_be_listed {
        format!("changelogs = {}", Value::from(findings.changelogs.clone()))
    } else if docs.is_some_and(|docs| docs.hides_changelogs(&findings.changelogs)) {
        r#"changelogs = ["."]"#.into()
    } else {
        let first: Vec<String> = findings.changelogs.iter().take(1).cloned().collect();
        format!("# changelogs = {}", Value::from(first))
    };
    let mut text = format!(
        r##"# Every key is optional.
title = {title}
{description}
# accent = "#0b6bcb"

# Where the site is published. Feeds and the sitemap need it; --base-url overrules it.
# base_url = "https://me.github.io/project"

# Where #123 and @name lead.
{repository}

# Files or folders to read. Without this key, the project is searched;
# `changebook files` shows what is found, and why.
{changelogs}
"##
    );
    if let Some(Docs { setup, config, .. }) = docs {
        let folder = if setup.folder.is_empty() { "." } else { &setup.folder };
        let keys = [
            ("content", Some(folder)),
            ("docs_config", config.as_ref().map(|it| &*it.path)),
            ("logo", setup.icon.as_deref()),
        ];
        text += "\n# The docs that were found. Their files stay as they are.\n";
        text.extend(
            keys.into_iter()
                .filter_map(|(key, value)| Some(format!("{key} = {}\n", Value::from(value?)))),
        );
    }
    if !foreign.is_empty() {
        text += "\n# These folders were here first, so the site leaves them alone. Name others to use instead.\n";
        text.extend(foreign.iter().map(|folder| format!("{folder} = false\n")));
    }
    text
}
