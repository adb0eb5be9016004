//! site.toml, checked once so that later stages never check it again.

mod docs;
mod values;

use std::collections::BTreeMap;

pub use docs::{DocsConfig, Tool};
use serde::Deserialize;
pub use values::{Accent, DateOrder, Day, Folder, Link};

use crate::{
    diagnostic::{Code, Diagnostic, Result, nearest},
    model::{Kind, Repository},
    url::{BaseUrl, slug},
};

pub const FILE_NAME: &str = "site.toml";

/// `docs/configuration.md` describes each key.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub title: Option<String>,
    pub description: Option<String>,
    #[serde(deserialize_with = "values::base_url")]
    pub base_url: BaseUrl,
    #[serde(deserialize_with = "values::repository")]
    pub repository: Option<Repository>,
    pub language: Option<String>,
    pub logo: Option<Link>,
    pub image: Option<Link>,
    pub accent: Option<Accent>,
    #[serde(deserialize_with = "values::host_name")]
    pub cname: Option<String>,
    pub nav: Vec<NavLink>,

    pub content: Folder,
    pub docs_config: Option<DocsConfig>,
    pub templates: Folder,
    #[serde(rename = "static")]
    pub assets: Folder,
    pub changelogs: Option<Vec<String>>,
    pub exclude: Vec<String>,

    pub date_order: Option<DateOrder>,
    pub dates: BTreeMap<String, Day>,
    pub history: HistoryShape,
    pub kinds: BTreeMap<Kind, Naming>,
    pub sigs: BTreeMap<String, Naming>,
    pub areas: BTreeMap<String, Naming>,
    pub check: Check,
    pub words: BTreeMap<String, toml::Spanned<String>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NavLink {
    pub title: String,
    pub url: Link,
}

/// What is not given here is worked out from the changelog.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HistoryShape {
    pub branches: Option<bool>,
    pub finals_repeat: Option<bool>,
}

/// How a kind, SIG or area is shown, and what else the changelog calls it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Naming {
    pub name: Option<String>,
    pub aliases: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Check {
    #[serde(deserialize_with = "values::warning_codes")]
    pub allow: Vec<Code>,
}

impl Config {
    pub fn parse(text: &str, file: &str) -> Result<Self> {
        toml::from_str(text).map_err(|error| explain(&error, text).in_file(file))
    }

    pub fn docs_tool(&self) -> Option<Tool> {
        self.docs_config.as_ref().map(|config| config.tool)
    }

    pub fn language(&self) -> &str {
        self.language.as_deref().unwrap_or("en")
    }

    pub fn kind_name(&self, kind: Kind) -> &str {
        self.kinds.get(&kind).and_then(|naming| naming.name.as_deref()).unwrap_or(kind.name())
    }

    /// The kind that the user gave this heading or prefix.
    pub fn kind_called(&self, text: &str) -> Option<Kind> {
        let is_alias = |alias: &String| slug(alias) == slug(text);
        self.kinds.iter().find(|(_, naming)| naming.aliases.iter().any(is_alias)).map(|row| *row.0)
    }
}

/// The line that a byte of `text` is on.
pub fn line_of(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

fn explain(error: &toml::de::Error, text: &str) -> Diagnostic {
    let message = error.message().trim();
    // serde's wording is "unknown field `a`, expected one of `b`, `c`".
    let mut quoted = message.split('`').skip(1).step_by(2);
    let problem = match quoted.next() {
        Some(wrong) if message.starts_with("unknown ") => {
            let what = if message.starts_with("unknown field") { "key" } else { "name" };
            let known: Vec<&str> = quoted.collect();
            let remedy = match nearest(wrong, known.iter().copied()) {
                Some(right) => format!("did you mean `{right}`?"),
                None => format!("use one of: {}", known.join(", ")),
            };
            Diagnostic::new(Code::Config, format!("unknown {what} `{wrong}`"), remedy)
        }
        _ => {
            let (message, remedy) = message.split_once(values::REMEDY_MARK).unwrap_or((
                message,
                "correct this line; in TOML, text goes in straight double quotes",
            ));
            Diagnostic::new(Code::Config, message, remedy)
        }
    };
    problem.at_line(error.span().map_or(1, |span| line_of(text, span.start)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problem(text: &str) -> (usize, String, String) {
        let problem = Config::parse(text, FILE_NAME).unwrap_err();
        (problem.line.unwrap(), problem.message, problem.remedy)
    }

    #[test]
    fn an_unknown_key_gets_its_line_and_the_nearest_right_one() {
        let (line, message, remedy) = problem("title = 'a'\nbaseurl = '/'\n");
        assert_eq!((line, &*message), (2, "unknown key `baseurl`"));
        assert_eq!(remedy, "did you mean `base_url`?");
        assert_eq!(problem("[kinds.bugs]\nname = 'a'").2, "did you mean `bug`?");
    }

    #[test]
    fn a_bad_value_says_what_a_good_one_looks_like() {
        for (text, remedy) in [
            ("accent = 'red; }'", "#0b6bcb"),
            ("base_url = 'example.org'", "https://"),
            ("logo = 'javascript:alert(1)'", "https://"),
            ("cname = 'https://example.org'", "changes.example.org"),
            ("dates = { '1.0' = '2023-02-30' }", "2024-06-07"),
            ("check = { allow = ['template'] }", "warnings"),
        ] {
            assert!(problem(text).2.contains(remedy), "{text}: {:?}", problem(text));
        }
    }

    #[test]
    fn a_date_may_be_quoted_or_bare() {
        let config =
            Config::parse("[dates]\n'1.0' = 2024-06-07\n'1.1' = '2024-06-07'", "").unwrap();
        assert_eq!(config.dates["1.0"].0, config.dates["1.1"].0);
    }
}
