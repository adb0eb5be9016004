//! conf.py, and the `toctree` directives of pages.

use super::{Setup, Value, literal::Script, site_url};
use crate::{
    model::{NavEntry, NavTarget},
    path,
};

pub(super) fn read(file: &str, text: &str) -> Setup {
    let (script, folder) = (Script::new(text), path::folder_of(file));
    let words = |name: &str| script.variable(name).words();
    let patterns = script.variable("exclude_patterns");
    let patterns = patterns.items().iter().filter_map(Value::text).chain(["_build", "_templates"]);
    Setup {
        title: words("project"),
        url: site_url(words("html_baseurl").as_deref()),
        icon: words("html_favicon").map(|icon| path::join(folder, &icon)),
        excluded: patterns.map(|pattern| format!("/{pattern}")).collect(),
        root_page: words("root_doc").or_else(|| words("master_doc")).or(Some("index".into())),
        folder: folder.to_owned(),
        ..Setup::default()
    }
}

/// One `toctree` directive.
#[derive(Debug, Default)]
pub struct Toctree {
    pub caption: Option<String>,
    /// Whether it only orders the navigation, and is not shown on its page.
    pub is_hidden: bool,
    pub entries: Vec<NavEntry>,
}

/// Reads the directive's body, options included, on a page in `folder`.
pub fn toctree(body: &str, folder: &str) -> Toctree {
    let (mut tree, mut in_options) = (Toctree::default(), false);
    for line in body.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let option = line.strip_prefix(':').or(in_options.then_some(line));
        match option.and_then(|option| option.split_once(':')) {
            _ if line == "---" => in_options = !in_options,
            Some(("caption", caption)) => {
                tree.caption = Some(caption.trim().trim_matches(['"', '\'']).to_owned());
            }
            Some(("hidden", value)) => tree.is_hidden = value.trim() != "false",
            Some(_) => {}
            None if line == "self" || line.starts_with(".. ") => {}
            None => {
                let (title, written) = titled(line);
                let (title, target) = (title.map(Into::into), NavTarget::written(folder, written));
                tree.entries.push(NavEntry { title, target, ..NavEntry::default() });
            }
        }
    }
    tree
}

/// The two parts of `Title <target>`, or only a target.
pub fn titled(text: &str) -> (Option<&str>, &str) {
    match text.strip_suffix('>').and_then(|text| text.rsplit_once('<')) {
        Some((title, target)) => (Some(title.trim()).filter(|title| !title.is_empty()), target),
        None => (None, text),
    }
}
