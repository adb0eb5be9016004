//! Which files are pages.

use super::{Candidate, Purpose};
use crate::content::{FoundAs, Inputs};

pub fn rule(candidates: &mut [Candidate], _: &Inputs) {
    for candidate in candidates.iter_mut().filter(|c| c.source.found_as == FoundAs::Content) {
        candidate.take_as(Purpose::Page, "it lies in the content folder, and is no changelog");
    }
}
