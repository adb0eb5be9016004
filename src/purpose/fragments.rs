//! Which files are fragments, and which are posts.

use super::{Candidate, Purpose};
use crate::parse::Evidence;

pub fn rule(candidates: &mut [Candidate]) {
    for candidate in candidates {
        match candidate.source.clone().fragment.as_ref() {
            Some(claim) if claim.is_fragment() => {
                candidate.take_as(Purpose::Fragment, claim.reason());
            }
            Some(claim) => candidate.leave_out(claim.reason()),
            None if candidate.parsed.evidence == Evidence::Post => {
                candidate.take_as(Purpose::Post, "it is a titled, dated article in a changelog");
            }
            None => {}
        }
    }
}
