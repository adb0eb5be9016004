//! Files that were never opened, programs, and symbolic links to files that were.

use rustc_hash::FxHashSet;

use super::Candidate;
use crate::content::{FoundAs, Unread};

pub fn rule(candidates: &mut [Candidate]) {
    // A link gives way only to a file that is as surely a changelog as the link's own name makes it.
    let originals = candidates.iter().map(|candidate| &candidate.source);
    let originals =
        originals.filter(|source| matches!(source.found_as, FoundAs::Given | FoundAs::Named));
    let originals: FxHashSet<String> = originals.map(|source| source.site_path.clone()).collect();
    for candidate in candidates {
        let source = candidate.source.clone();
        match (source.found_as, &source.link_target) {
            (FoundAs::Unread(why), _) => candidate.leave_out(match why {
                Unread::Excluded => "`exclude` in site.toml leaves it out",
                Unread::Vendored => "it lies in a folder of other projects' code",
                Unread::Submodule => "it lies in a git submodule",
                Unread::Sample => "it lies among tests, examples or templates",
                Unread::Unreadable => "it cannot be read as text",
            }),
            (FoundAs::Named | FoundAs::Loose, Some(target)) if originals.contains(target) => {
                candidate.leave_out(format!("it is a link to {target}"));
            }
            (FoundAs::Named | FoundAs::Loose, _) if source.text.starts_with("#!/") => {
                candidate.leave_out("it is a program");
            }
            _ => {}
        }
    }
}
