//! Refuses a site in which two things want one URL.

use rustc_hash::FxHashMap;

use super::{Route, Site};
use crate::{
    diagnostic::{Code, Diagnostic, Result},
    url::Address,
};

/// Names that differ only by case collide too, on macOS and Windows.
pub fn check(site: &Site, table: &[(Address, Route)]) -> Result<()> {
    let mut taken = FxHashMap::default();
    for (address, route) in table {
        if let Some(earlier) = taken.insert(address.file().to_lowercase(), *route) {
            let (ours, theirs) = (site.source_of(*route), site.source_of(earlier));
            let other = theirs
                .clone()
                .filter(|_| ours.is_some())
                .unwrap_or("a page that changebook generates".into());
            let message = format!("its URL, /{}, is also that of {other}", address.as_str());
            let problem = Diagnostic::new(Code::UrlCollision, message, "rename or move it");
            return Err(problem.in_file(
                ours.or(theirs).unwrap_or_else(|| site.inputs.root.display().to_string()),
            ));
        }
    }
    Ok(())
}

impl Site {
    /// The user's file that a route comes from, if it comes from one.
    fn source_of(&self, route: Route) -> Option<String> {
        let in_root = |site_path: &str| self.inputs.shown_path(site_path);
        match route {
            Route::Page(at) => {
                Some(self.history.files[self.pages[at].file?].source.shown_path.clone())
            }
            Route::Asset(at) => Some(in_root(&self.inputs.assets[at].site_path)),
            Route::Attachment(at) => Some(in_root(&self.inputs.attachments[at].site_path)),
            Route::Release(id) => Some(self.history.source_of(id).shown_path.clone()),
            _ => None,
        }
    }
}
