//! Changelog text goes in through the parser, and upgrades are read off the history.

mod ancestry;
mod generated;
mod identity;

use std::sync::Arc;

use super::{File, History, NoteId, PackageId, Upgrade};
use crate::{
    config::Config,
    content::{FoundAs, Inputs, Source},
    parse::parse,
};

fn read(changelog: &str) -> History {
    read_with(changelog, "")
}

fn read_with(changelog: &str, site_toml: &str) -> History {
    let mut inputs = Inputs::default();
    inputs.config = Config::parse(site_toml, "site.toml").unwrap();
    let source = Arc::new(Source::of("CHANGELOG.md", FoundAs::Given, changelog));
    let parsed = Arc::new(parse(&source, &inputs.config).unwrap());
    History::new(vec![File { source, parsed, package: String::new() }], &inputs).unwrap()
}

fn upgrade(history: &History, from: &str, to: &str) -> Upgrade {
    let [from, to] =
        [from, to].map(|name| history.find_release(PackageId::default(), name).unwrap());
    Upgrade::new(history, Some(from), to)
}

fn texts<'h>(history: &'h History, notes: &[NoteId]) -> Vec<&'h str> {
    notes.iter().map(|&id| history.note(id).text.as_str()).collect()
}
