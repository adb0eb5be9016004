//! What only all the pages together show. Each kind of problem is said once, with a count.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use crate::{
    diagnostic::{Code, Diagnostic},
    site::Site,
};

const MOST_EXAMPLES: usize = 3;

pub fn warnings(site: &Site) -> impl Iterator<Item = Diagnostic> {
    let mut kinds: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for file in site.history.files.iter() {
        for found in file.page().iter().flat_map(|page| &page.unsupported) {
            kinds.entry(found.kind).or_default().push((&file.source, found));
        }
    }
    let unsupported = kinds.into_iter().map(|(kind, all)| {
        let names = examples(all.iter().map(|(_, found)| &found.name));
        let message = match all.len() {
            1 => format!("the {kind} {names} needs code that changebook does not run"),
            count => format!("{count} {kind}s need code that changebook does not run: {names}"),
        };
        let remedy = "only their words are shown; write them as Markdown, or allow this warning";
        let (source, first) = all[0];
        source.place(Diagnostic::new(Code::UnsupportedMarkup, message, remedy).at_line(first.line))
    });
    unsupported.chain(missing_pages(site))
}

fn missing_pages(site: &Site) -> Option<Diagnostic> {
    let missing = Some(&site.pages.missing).filter(|missing| !missing.is_empty())?;
    let pages = if missing.len() == 1 {
        "a page that is"
    } else {
        &format!("{} pages that are", missing.len())
    };
    let message = format!("the navigation names {pages} not there: {}", examples(missing.iter()));
    let remedy = "correct the names; if a tool generates these pages, run it before the build";
    let file = site.config().docs_config.as_ref().map_or(&site.inputs.docs.folder, |it| &it.path);
    Some(Diagnostic::new(Code::Navigation, message, remedy).in_file(site.inputs.shown_path(file)))
}

fn examples<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let names: IndexSet<&String> = names.collect();
    let shown = names.iter().take(MOST_EXAMPLES).map(|name| format!("`{name}`"));
    let more = (names.len() > MOST_EXAMPLES).then(|| "…".to_owned());
    shown.chain(more).collect::<Vec<_>>().join(", ")
}
