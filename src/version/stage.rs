//! The words for a pre-release.

/// Those that a version may be set off from by a space, as in "1.2 Beta 2", and how it spells them.
#[rustfmt::skip]
const SPOKEN: &[(&str, &str)] = &[
    ("alpha", "alpha"), ("beta", "beta"), ("rc", "rc"), ("release candidate", "rc"),
    ("preview", "preview"), ("prerelease", "prerelease"), ("milestone", "milestone"),
];
/// These mean other things too, and so count only within a version.
const ATTACHED: &[&str] = &["pre", "next", "canary", "nightly", "m", "ea", "test", "experimental"];

/// Whether a word in lower case is a stage wherever it stands.
pub fn is_spoken(word: &str) -> bool {
    SPOKEN.iter().any(|(spoken, _)| *spoken == word)
}

/// Whether it is one within a version.
pub fn is_any(word: &str) -> bool {
    is_spoken(word) || ATTACHED.contains(&word)
}

pub fn ends(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    SPOKEN.iter().any(|(spoken, _)| text.ends_with(spoken))
}

/// The stage that a text starts with, and what follows it.
pub fn leading(text: &str) -> Option<(&'static str, &str)> {
    // Maven's milestone `M2`, but no "M2 Macs".
    if let Some(number) = text.strip_prefix('M').filter(|it| it.starts_with(char::is_numeric)) {
        let after = number.trim_start_matches(char::is_numeric).trim_start();
        return (!after.starts_with(char::is_alphanumeric)).then_some(("M", number));
    }
    SPOKEN.iter().find_map(|&(spoken, spelt)| {
        let (start, rest) = text.split_at_checked(spoken.len())?;
        start.eq_ignore_ascii_case(spoken).then_some((spelt, rest))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stage_is_spelt_as_in_a_version() {
        assert_eq!(leading("Release Candidate 2"), Some(("rc", " 2")));
        assert_eq!(leading("M2 (today)"), Some(("M", "2 (today)")));
        assert_eq!(leading("M2 Macs"), None);
    }
}
