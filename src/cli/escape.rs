//! Keeps names and notes from giving orders to a terminal, or to the CI runner that reads a log.
//!
//! GitHub Actions obeys a line that starts with `::`, and `##[` anywhere in a line.

use std::{borrow::Cow, sync::LazyLock};

use regex::{Captures, Regex};

use crate::export::printable;

/// A message, with a backslash in whatever would be a command.
pub fn message(text: &str) -> String {
    let line = |line: &str| match line.trim_start().starts_with("::") {
        true => line.replacen("::", "\\::", 1),
        false => line.to_owned(),
    };
    printable(text).split_inclusive('\n').map(line).collect::<String>().replace("##[", "##\\[")
}

/// A file's name that is to start a line. With `./` in front it still names the file.
pub fn path(name: &str) -> String {
    let folder = if name.trim_start().starts_with("::") { "./" } else { "" };
    message(&format!("{folder}{}", name.replace('\n', "\u{fffd}")))
}

/// The same JSON value, with escapes for the controls that JSON lets stand: U+009B is `ESC [`.
pub fn json(text: &str) -> Cow<'_, str> {
    static UNSAFE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[\x7f-\x9f]|##\[").expect("the pattern is valid"));
    UNSAFE.replace_all(text, |found: &Captures| {
        found[0].chars().map(|c| format!("\\u{:04x}", u32::from(c))).collect::<String>()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_line_is_a_command() {
        assert_eq!(message("a::b\n  ::stop::\nx ##[error]"), "a::b\n  \\::stop::\nx ##\\[error]");
        assert_eq!(path("::error::a\n::b.md"), "./::error::a\u{fffd}::b.md");
    }

    #[test]
    fn json_keeps_its_value() {
        let value = "é\u{9b}2J \\\u{7f} ##[error]";
        let plain = serde_json::to_string(value).unwrap();
        let escaped = json(&plain);
        assert_eq!(escaped, r#""é\u009b2J \\\u007f \u0023\u0023\u005berror]""#);
        assert_eq!(serde_json::from_str::<String>(&escaped).unwrap(), value);
    }
}
