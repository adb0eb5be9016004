//! Problems as values: every stage gathers them, and the command line and the preview show them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A result whose failure can be shown to the user as it is.
pub type Result<T> = std::result::Result<T, Diagnostic>;

/// The stable name of a kind of problem. `docs/checks.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    Config,
    Input,
    Limit,
    NothingToPublish,
    Output,
    Preview,
    ReleaseNotReady,
    Template,
    UnknownName,
    UrlCollision,

    AffectedAndFixed,
    AmbiguousDate,
    BrokenLink,
    DuplicateVersion,
    EmptyNote,
    Encoding,
    FrontMatter,
    ImpossibleDate,
    Include,
    MalformedFragment,
    MergeMarker,
    MissingDate,
    ForeignChangelog,
    MissingReleases,
    MisspeltSig,
    Navigation,
    PassedOver,
    RepeatedNote,
    SkippedFile,
    TrailerMismatch,
    UnclosedComment,
    UnclosedFence,
    UndefinedLink,
    UnreadHeading,
    UnsupportedMarkup,
    VersionOrder,
}

impl Code {
    /// Errors stop a command. Everything else is a warning, which site.toml can allow.
    pub fn is_error(self) -> bool {
        matches!(
            self,
            Code::Config
                | Code::Input
                | Code::Limit
                | Code::NothingToPublish
                | Code::Output
                | Code::Preview
                | Code::ReleaseNotReady
                | Code::Template
                | Code::UnknownName
                | Code::UrlCollision
        )
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One problem: where it is, what it is, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Diagnostic {
    /// As the user would type it from the working directory.
    pub file: Option<String>,
    pub line: Option<usize>,
    pub code: Code,
    pub message: String,
    pub remedy: String,
}

impl Diagnostic {
    pub fn new(code: Code, message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { file: None, line: None, code, message: message.into(), remedy: remedy.into() }
    }

    /// A version, package or filter value that the user asked for and the changelog lacks.
    pub fn unknown_name(message: String, remedy: String) -> Self {
        Self::new(Code::UnknownName, message, remedy)
    }

    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file = Some(file.to_string());
        self
    }

    pub fn at_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    pub fn severity(&self) -> &'static str {
        if self.code.is_error() { "error" } else { "warning" }
    }

    /// `file:line`, or as much of it as is known.
    pub fn place(&self) -> Option<String> {
        let file = self.file.as_ref()?;
        Some(self.line.map_or_else(|| file.clone(), |line| format!("{file}:{line}")))
    }
}

/// The candidate that `wrong` is most likely a slip for, if any is close.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&wrong, &candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_print_as_they_are_written_in_site_toml() {
        assert_eq!(Code::UnclosedFence.to_string(), "unclosed-fence");
        assert!(Code::Template.is_error());
        assert!(!Code::AmbiguousDate.is_error());
    }

    #[test]
    fn only_a_close_candidate_is_suggested() {
        assert_eq!(nearest("titel", ["logo", "title"]), Some("title"));
        assert_eq!(nearest("zzz", ["logo", "title"]), None);
    }
}
