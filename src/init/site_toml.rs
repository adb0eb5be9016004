//! The text of a first site.toml.

use toml::Value;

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
pub fn text(findings: &Findings, foreign: &[&str]) -> String {
    let title = Value::from(findings.title.as_str());
    let repository = match &findings.repository {
        Some(repository) => format!("repository = {}", Value::from(repository.url())),
        None => r#"# repository = "https://github.com/me/project""#.into(),
    };
    let changelogs = if findings.must_be_listed {
        format!("changelogs = {}", Value::from(findings.changelogs.clone()))
    } else {
        let first: Vec<String> = findings.changelogs.iter().take(1).cloned().collect();
        format!("# changelogs = {}", Value::from(first))
    };
    let mut text = format!(
        r##"# Every key is optional.
title = {title}
# description = "What changed in each release"
# accent = "#0b6bcb"

# Where the site is published. Feeds and the sitemap need it; --base-url overrules it.
# base_url = "https://me.github.io/project"

# Where #123 and @name lead.
{repository}

# Files or folders to read. Without this key, changelogs are found by their names.
{changelogs}
"##
    );
    if !foreign.is_empty() {
        text += "\n# These folders were here first, so the site leaves them alone. Name others to use instead.\n";
        text.extend(foreign.iter().map(|folder| format!("{folder} = false\n")));
    }
    text
}
