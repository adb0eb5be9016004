//! Syntax highlighting, as five classes that the stylesheet colours.
//!
//! Each lexer makes one pass and never backs up, so a stranger's code costs only its length. Five
//! colours need no more. Editors' grammars (syntect) spend up to a second compiling regular
//! expressions before the first block, tree-sitter's are megabytes of C each, and the crates with
//! plain lexers know about a dozen languages.

mod code;
mod languages;
mod lines;
mod markup;
mod painter;
mod shell;
mod yaml;

use self::{languages::Lexer, painter::Painter};

/// Appends `code` as HTML. A language that is not in the table stays plain.
pub fn write(out: &mut String, language: &str, code: &str) {
    let mut painter = Painter::new(out, code);
    match languages::find(language) {
        Some(Lexer::Code(syntax)) => code::paint(&mut painter, syntax),
        Some(Lexer::Shell) => shell::paint(&mut painter),
        Some(Lexer::Markup) => markup::paint(&mut painter),
        Some(Lexer::Yaml) => yaml::paint(&mut painter),
        Some(Lexer::Session) => lines::session(&mut painter),
        Some(Lexer::Diff) => lines::diff(&mut painter),
        Some(Lexer::Prose) => lines::prose(&mut painter),
        None => {}
    }
    painter.finish();
}

#[cfg(test)]
mod tests;
