//! The file that configures a project's docs for another tool.

use serde::{Deserialize, Deserializer};

use super::values::checked;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    MkDocs,
    Docusaurus,
    MdBook,
    Sphinx,
}

#[derive(Clone, Debug)]
pub struct DocsConfig {
    /// From the site's root, with `/` between its names.
    pub path: String,
    pub tool: Tool,
}

impl DocsConfig {
    /// `None` if no tool's configuration has such a name.
    pub fn of(path: &str) -> Option<Self> {
        let path = path.replace('\\', "/").trim_start_matches("./").to_owned();
        let tool = match path.rsplit('/').next()?.rsplit_once('.')? {
            (_, "yml" | "yaml") | ("zensical", "toml") => Tool::MkDocs,
            ("docusaurus.config", _) | ("siteConfig", "js") => Tool::Docusaurus,
            ("book", "toml") | ("SUMMARY", "md") => Tool::MdBook,
            ("conf", "py") => Tool::Sphinx,
            _ => return None,
        };
        Some(Self { path, tool })
    }
}

impl<'de> Deserialize<'de> for DocsConfig {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let examples =
            "\"mkdocs.yml\", \"book.toml\", \"docusaurus.config.js\" or \"docs/conf.py\"";
        checked(deserializer, "the configuration of a docs tool", examples, Self::of)
    }
}
