//! A folder such as `ubuntu-ppa` has Debian's log of its packaging, and is no package of the project.

use super::Candidate;
use crate::{content::names, format::is_debians};

pub fn rule(candidates: &mut [Candidate]) {
    for candidate in candidates.iter_mut().filter(|one| !one.is_given() && !one.package.is_empty())
    {
        let source = &candidate.source;
        if names::last(&source.path) == "changelog"
            && candidate.versions().next().is_some()
            && is_debians(&source.text)
        {
            candidate.leave_out("it tells of the packaging for Debian");
        }
    }
}
