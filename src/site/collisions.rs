//! Refuses a site in which two things want one URL.

use rustc_hash::FxHashMap;

use super::{Pages, Route};
use crate::{
    content::Inputs,
    diagnostic::{Code, Diagnostic, Result},
    history::History,
    url::Address,
};

/// Names that differ only by case collide too, on macOS and Windows.
pub fn check(
    table: &[(Address, Route)],
    inputs: &Inputs,
    history: &History,
    pages: &Pages,
) -> Result<()> {
    let source_of = |route| source_of(route, inputs, history, pages);
    let mut taken = FxHashMap::default();
    for (address, route) in table {
        if let Some(earlier) = taken.insert(address.file().to_lowercase(), *route) {
            let (ours, theirs) = (source_of(*route), source_of(earlier));
            let other = theirs
                .clone()
                .filter(|_| ours.is_some())
                .unwrap_or("a page that changebook generates".into());
            let message = format!("its URL, /{}, is also that of {other}", address.as_str());
            let problem = Diagnostic::new(Code::UrlCollision, message, "rename or move it");
            return Err(problem
                .in_file(ours.or(theirs).unwrap_or_else(|| inputs.root.display().to_string())));
        }
    }
    Ok(())
}

/// The user's file that a route comes from, if it comes from one.
fn source_of(route: Route, inputs: &Inputs, history: &History, pages: &Pages) -> Option<String> {
    let in_root = |site_path: &str| inputs.shown_path(site_path);
    match route {
        Route::Page(at) => Some(history.files[pages.entries[at].file?].source.shown_path.clone()),
        Route::Asset(at) => Some(in_root(&inputs.assets[at].site_path)),
        Route::Attachment(at) | Route::CleanedSvg(at) => {
            Some(in_root(&inputs.attachments[at].site_path))
        }
        Route::Release(id) => Some(history.source_of(id).shown_path.clone()),
        _ => None,
    }
}
