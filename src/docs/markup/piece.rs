//! The pieces that a line is lowered to.

use super::openers::Block;
use crate::docs::fence::Fence;

/// A line falls into several of these where its tags open and close blocks.
pub enum Piece {
    Words(String),
    /// Markdown that is a block of its own.
    Alone(String),
    /// With the words after its fence.
    Code(String, String),
    /// An element on the allow-list, with its start tag.
    Element(String, String),
    Component(String, Block),
    End(String),
}

/// Text as inline code.
pub fn code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("`` {} ``", text.replace("``", "")) }
}

/// Whether some text starts with a fenced code block.
pub fn starts_fenced(text: &str) -> bool {
    text.trim_start()
        .lines()
        .next()
        .and_then(Fence::of)
        .is_some_and(|(fence, _)| fence.is_for_code())
}
