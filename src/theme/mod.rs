//! The default theme, with the site's own files laid over it.

mod accent;
mod words;

use std::{borrow::Cow, collections::BTreeMap, hash::Hash, sync::LazyLock};

use include_dir::{Dir, include_dir};
use regex::{Captures, Regex};
pub use words::{Words, fill, with_separators};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::{content::Inputs, diagnostic::Result, history::Facet, url::Address};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
static STATIC: Dir = include_dir!("$CARGO_MANIFEST_DIR/static");

/// The default templates, by name.
pub fn default_templates() -> impl Iterator<Item = (String, &'static str)> {
    files_in(&TEMPLATES).into_iter()
}

/// The default stylesheets, scripts and images, by name.
pub fn default_assets() -> impl Iterator<Item = (String, &'static str)> {
    files_in(&STATIC).into_iter()
}

fn files_in(folder: &'static Dir) -> Vec<(String, &'static str)> {
    let files = folder.files().filter_map(|file| {
        Some((file.path().to_string_lossy().replace('\\', "/"), file.contents_utf8()?))
    });
    files.chain(folder.dirs().flat_map(files_in)).collect()
}

pub struct Theme {
    pub words: Words,
    /// By name. A site's own image of the same name is not here: it is published as it is.
    pub files: Vec<HashedFile>,
}

/// A file whose address changes with its content, so that no cache can hold a stale one.
pub struct HashedFile {
    pub name: String,
    pub address: Address,
    pub text: String,
    pub is_default: bool,
}

impl Theme {
    pub fn new(inputs: &Inputs) -> Result<Self> {
        let defaults: BTreeMap<String, &str> = default_assets().collect();
        let mut texts: BTreeMap<&str, Cow<str>> =
            defaults.iter().map(|(name, text)| (name.as_str(), Cow::from(*text))).collect();
        inputs.assets.iter().for_each(|asset| drop(texts.remove(asset.path.as_str())));
        texts.extend(inputs.code.iter().map(|file| (file.name.as_str(), Cow::from(&file.text))));
        if let (Some(accent), Some(style)) = (inputs.config.accent, texts.get_mut("style.css")) {
            style.to_mut().push_str(&accent::stylesheet(accent));
        }

        if let Some(script) = texts.get_mut("js/facets.js") {
            let names: Vec<&str> = Facet::all().map(Facet::name).collect();
            *script = script.replace("{facets}", &names.join(" ")).into();
        }

        // Modules import each other, so they share one hash.
        let mut hasher = Xxh3::new();
        texts
            .iter()
            .filter(|(name, _)| is_script(name))
            .for_each(|script| script.hash(&mut hasher));
        let scripts = hasher.digest();
        let files = texts.into_iter().map(|(name, text)| {
            let (hash, text) = match is_script(name) {
                true => (scripts, with_hashed_imports(&text, scripts)),
                false => (xxh3_64(text.as_bytes()), text.into_owned()),
            };
            let (address, is_default) = (Address::hashed(name, hash), defaults.contains_key(name));
            HashedFile { name: name.to_owned(), address, text, is_default }
        });
        Ok(Self { words: Words::new(inputs)?, files: files.collect() })
    }

    pub fn file(&self, name: &str) -> Option<&HashedFile> {
        self.files.iter().find(|file| file.name == name)
    }
}

fn is_script(name: &str) -> bool {
    name.ends_with(".js")
}

fn with_hashed_imports(script: &str, hash: u64) -> String {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"((?:from|import) *\(?["'])(\.\.?/[-A-Za-z0-9_./]+\.js)"#)
            .expect("the pattern is valid")
    });
    let hashed =
        |import: &Captures| format!("{}{}", &import[1], Address::hashed(&import[2], hash).as_str());
    IMPORT.replace_all(script, hashed).into_owned()
}
