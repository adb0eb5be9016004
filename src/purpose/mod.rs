//! What each file is for, decided once, from all the candidates together.
//!
//! `content` has picked the candidates, and `parse` has read each as if it were a changelog. The
//! rules run in order, and the first to speak of a file settles it.

mod changelogs;
mod copies;
mod fragments;
mod pages;
mod translations;

use std::sync::Arc;

use crate::{
    content::{Inputs, Source},
    parse::Parsed,
};

const RULES: &[fn(&mut [Candidate], &Inputs)] =
    &[fragments::rule, translations::rule, copies::rule, changelogs::rule, pages::rule];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    Changelog,
    Fragment,
    Post,
    Page,
}

/// A file that may be part of the site.
pub struct Candidate {
    pub source: Arc<Source>,
    /// The file read as a changelog.
    pub parsed: Arc<Parsed>,
    verdict: Option<Verdict>,
}

struct Verdict {
    /// `None` for a file that is left out.
    purpose: Option<Purpose>,
    #[expect(dead_code, reason = "no command prints it yet")]
    reason: String,
}

pub fn decide(candidates: &mut [Candidate], inputs: &Inputs) {
    RULES.iter().for_each(|rule| rule(candidates, inputs));
}

impl Candidate {
    pub fn new(source: Arc<Source>, parsed: Arc<Parsed>) -> Self {
        Self { source, parsed, verdict: None }
    }

    pub fn purpose(&self) -> Option<Purpose> {
        self.verdict.as_ref()?.purpose
    }

    fn is_open(&self) -> bool {
        self.verdict.is_none()
    }

    /// Gives the file its purpose, unless an earlier rule has settled it.
    fn take_as(&mut self, purpose: Purpose, reason: impl Into<String>) {
        self.verdict.get_or_insert(Verdict { purpose: Some(purpose), reason: reason.into() });
    }

    /// Leaves the file out of the site, unless an earlier rule has settled it.
    fn leave_out(&mut self, reason: impl Into<String>) {
        self.verdict.get_or_insert(Verdict { purpose: None, reason: reason.into() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{content::FoundAs, parse::parse};

    fn purpose(path: &str, found_as: FoundAs, text: &str) -> Option<Purpose> {
        let (source, inputs) = (Source::of(path, found_as, text), Inputs::default());
        let parsed = parse(&source, &inputs.config).unwrap();
        let mut candidates = [Candidate::new(source.into(), parsed.into())];
        decide(&mut candidates, &inputs);
        candidates[0].purpose()
    }

    #[test]
    fn what_a_file_is_depends_on_where_it_lies() {
        for (path, found_as, text) in [
            ("1.2.0.md", FoundAs::Content, "- a"),
            ("a.md", FoundAs::Content, "---\nversion: 1.10\n---\n- a"),
            ("a.md", FoundAs::Content, "+++\nversion = '2.0'\n+++\n- a"),
            ("a.md", FoundAs::Content, "### Fixed\n- a"),
            ("a.md", FoundAs::Given, "Words."),
        ] {
            assert_eq!(purpose(path, found_as, text), Some(Purpose::Changelog), "{text}");
        }
        let page = "# Tool\n## Features\n- a\n## Next\n## Python 3.12";
        assert_eq!(purpose("a.md", FoundAs::Content, page), Some(Purpose::Page));
        assert_eq!(purpose("CHANGELOG.md", FoundAs::Named, "- [1.2](1.2.md)"), None);
    }
}
