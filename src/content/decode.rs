//! Files as they are really saved, to text with plain line ends and spaces.

use std::{fs, io, path::Path, sync::LazyLock};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use regex::Regex;

use crate::{
    config::line_of,
    diagnostic::{Code, Diagnostic, Result},
    limits,
};

/// A path as the user would type it.
pub fn shown(file: &Path) -> String {
    file.strip_prefix(".").unwrap_or(file).display().to_string()
}

pub fn unreadable(file: &Path, error: &io::Error) -> Diagnostic {
    let remedy = "check that it exists and that you may read it";
    Diagnostic::new(Code::Input, format!("cannot read it: {error}"), remedy).in_file(shown(file))
}

pub fn read_bytes(file: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let metadata = fs::metadata(file).map_err(|error| unreadable(file, &error))?;
    if !metadata.is_file() {
        return Err(unreadable(file, &io::Error::other("it is not an ordinary file")));
    }
    if metadata.len() > most_bytes {
        let message = format!("this file is larger than {} MB", most_bytes >> 20);
        let remedy = "split it, as into a file per series, or move it out of the site";
        return Err(Diagnostic::new(Code::Limit, message, remedy).in_file(shown(file)));
    }
    fs::read(file).map_err(|error| unreadable(file, &error))
}

/// The text of a changelog or page, with a warning if its encoding had to be assumed.
pub fn read_text(file: &Path) -> Result<(String, Option<Diagnostic>)> {
    read_verbatim(file).map(|(text, warning)| (as_meant(text), warning))
}

/// The same with its non-breaking spaces, which in a template or script are meant.
pub fn read_verbatim(file: &Path) -> Result<(String, Option<Diagnostic>)> {
    let bytes = read_bytes(file, limits::FILE_BYTES)?;
    let problem = |code, message: &str, text: &str, offset| {
        let problem = Diagnostic::new(code, message, "save it as UTF-8 text");
        problem.in_file(shown(file)).at_line(line_of(text, offset))
    };
    let (text, encoding, is_damaged) = UTF_8.decode(&bytes);
    let damage = is_damaged.then(|| text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
    let (text, warning) = match damage {
        None => (text, None),
        Some(offset) if Encoding::for_bom(&bytes).is_some() => {
            let message = format!("some bytes are not {}", encoding.name());
            let warning = problem(Code::Encoding, &message, &text, offset);
            (text, Some(warning))
        }
        Some(offset) => {
            let message = "this is not UTF-8, so the file is read as Windows-1252";
            (WINDOWS_1252.decode(&bytes).0, Some(problem(Code::Encoding, message, &text, offset)))
        }
    };
    match memchr::memchr(0, text.as_bytes()) {
        Some(offset) => Err(problem(Code::Input, "this is a binary file, not text", &text, offset)),
        None => Ok((with_plain_line_ends(text.into_owned()), warning)),
    }
}

/// Word processors type non-breaking spaces, and to Markdown a `-` or `#` before one is plain text.
/// Text pasted from a terminal brings its colour codes.
pub fn as_meant(mut text: String) -> String {
    static COLOUR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("\x1b\\[[0-9;]*[mK]").expect("the pattern is valid"));
    if text.contains('\x1b') {
        text = COLOUR.replace_all(&text, "").into_owned();
    }
    replaced(replaced(text, "\u{a0}", " "), "\u{202f}", " ")
}

/// A text from elsewhere, as [`read_text`] would give it.
pub fn normalise(text: String) -> String {
    as_meant(with_plain_line_ends(text))
}

fn with_plain_line_ends(text: String) -> String {
    replaced(replaced(text, "\r\n", "\n"), "\r", "\n")
}

fn replaced(text: String, from: &str, to: &str) -> String {
    let occurs = memchr::memmem::find(text.as_bytes(), from.as_bytes()).is_some();
    if occurs { text.replace(from, to) } else { text }
}
