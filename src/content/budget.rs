//! Refuses input that is too large as a whole, before any of it is parsed.

use std::{fs, sync::Arc};

use super::{FoundAs, Source, select::Selection, walk::Root};
use crate::{
    diagnostic::{Diagnostic, Result},
    limits,
};

pub fn check_bytes(selection: &Selection, root: &Root) -> Result<()> {
    let opened = selection.iter().filter(|(_, found_as)| !matches!(found_as, FoundAs::Unread(_)));
    let sizes = opened.filter_map(|(found, _)| Some(fs::metadata(&found.file).ok()?.len()));
    // A file past its own limit is never read, and gets an error of its own.
    let bytes: u64 = sizes.filter(|&size| size <= limits::FILE_BYTES).sum();
    match bytes > limits::TOTAL_BYTES {
        true => Err(too_much(&format!("{} MB", limits::TOTAL_BYTES >> 20), root)),
        false => Ok(()),
    }
}

/// Millions of tiny notes fit in few bytes, and would fill the memory before they could be counted.
pub fn check_lines(sources: &[Arc<Source>], root: &Root) -> Result<()> {
    let (mut lines, mut bullets) = (0, 0);
    for text in sources.iter().map(|source| source.text_with_includes().as_bytes()) {
        for end in memchr::memchr_iter(b'\n', text) {
            lines += 1;
            bullets += usize::from(starts_item(&text[end + 1..]));
        }
    }
    if bullets > limits::NOTES {
        Err(limits::too_many_notes().in_file(root.folder.display()))
    } else if lines > limits::LINES {
        Err(too_much(&format!("{} lines", limits::LINES), root))
    } else {
        Ok(())
    }
}

fn starts_item(line: &[u8]) -> bool {
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    matches!(
        (digits, &line[digits..]),
        (0, [b'-' | b'*' | b'+', b' ', ..]) | (1.., [b'.' | b')', b' ', ..])
    )
}

fn too_much(limit: &str, root: &Root) -> Diagnostic {
    limits::too_much(limit).in_file(root.folder.display())
}
