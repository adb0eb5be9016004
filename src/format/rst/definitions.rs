//! The names that a file defines, and what each stands for.

use rustc_hash::FxHashMap;

use crate::markdown;

/// How many targets in a row may lead to one another.
const MOST_HOPS: usize = 8;

#[derive(Default)]
pub struct Definitions {
    targets: FxHashMap<String, String>,
    anonymous_targets: Vec<String>,
    substitutions: FxHashMap<String, Substitution>,
}

#[derive(Clone)]
pub enum Substitution {
    Markup(String),
    Html(String),
    Image(Image),
}

#[derive(Clone)]
pub struct Image {
    pub source: String,
    pub alt: String,
    pub target: Option<String>,
}

/// Names are the same whatever their case and spacing.
pub fn normal(name: &str) -> String {
    name.replace('\\', "").split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// The name in a destination that is another target: `name_` or `` `a name`_ ``.
pub fn alias(destination: &str) -> Option<&str> {
    let name = destination.strip_suffix('_').filter(|name| !name.contains("://"))?;
    Some(name.trim_matches('`'))
}

/// A URL may be wrapped over lines.
pub fn url(written: &str) -> String {
    let url: String = written.chars().filter(|c| !c.is_whitespace() && *c != '\\').collect();
    if url.contains('@') && !url.contains([':', '/']) { format!("mailto:{url}") } else { url }
}

impl Definitions {
    /// The name `_` is that of every anonymous target.
    pub fn define_target(&mut self, name: &str, destination: &str) {
        match name {
            "_" => self.anonymous_targets.push(destination.to_owned()),
            _ => drop(self.targets.insert(normal(name), destination.to_owned())),
        }
    }

    pub fn define_label(&mut self, name: &str) {
        self.define_target(name, &format!("ref:{}", normal(name)));
    }

    /// A title is a target too, unless another has its name.
    pub fn define_section(&mut self, title: &str) {
        let anchor = || format!("#{}", markdown::github_anchor(title));
        self.targets.entry(normal(&title.replace('`', ""))).or_insert_with(anchor);
    }

    pub fn define_substitution(&mut self, name: &str, substitution: Substitution) {
        self.substitutions.insert(normal(name), substitution);
    }
}

/// Definitions to look names up in.
#[derive(Default)]
pub struct Known {
    definitions: Definitions,
    anonymous_used: usize,
    /// The bytes that names may still expand to. Without an end, a long definition that is used
    /// many times would make a small file huge.
    allowance: usize,
    was_asked: bool,
}

impl Known {
    pub fn new(definitions: Definitions, file_size: usize) -> Self {
        Self { definitions, allowance: 100_000 + 10 * file_size, ..Self::default() }
    }

    pub fn was_asked(&self) -> bool {
        self.was_asked
    }

    /// Where a name leads. `_` takes the next anonymous target.
    pub fn destination(&mut self, name: &str) -> Option<String> {
        self.was_asked = true;
        let mut destination = match name {
            "_" => {
                self.anonymous_used += 1;
                self.definitions.anonymous_targets.get(self.anonymous_used - 1)?
            }
            _ => self.definitions.targets.get(&normal(name))?,
        };
        for _ in 0..MOST_HOPS {
            self.allowance = self.allowance.checked_sub(destination.len())?;
            match alias(destination) {
                Some(name) => destination = self.definitions.targets.get(&normal(name))?,
                None if destination.starts_with("ref:") => return Some(destination.clone()),
                None => return Some(url(destination)),
            }
        }
        None
    }

    pub fn substitution(&mut self, name: &str) -> Option<Substitution> {
        self.was_asked = true;
        let substitution = self.definitions.substitutions.get(&normal(name))?;
        self.allowance = self.allowance.checked_sub(match substitution {
            Substitution::Markup(text) | Substitution::Html(text) => text.len(),
            Substitution::Image(Image { source, alt, target }) => {
                source.len() + alt.len() + target.as_ref().map_or(0, String::len)
            }
        })?;
        Some(substitution.clone())
    }
}
