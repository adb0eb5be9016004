//! RDoc, in which Ruby's older projects keep their history.
//!
//! Its headings and lists are those of plain text. Its inline markup is respelt as the Markdown
//! that the plain-text reader knows.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Edit, Reader, SourceText, TextReader, text};

pub const READER: Reader = Reader::Text(TextReader {
    repairs: |text, _, _| respell(text),
    ..TextReader::new(|source, _| text::read(source.as_str()))
});

static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        // Code is matched too, so that nothing inside it is taken for markup.
        "`[^`\n]+`",
        r"\B\+(?<word>[\w:#.@$/-]*\w[?!=]?)\+\B",
        "<(?:tt|code)>(?<code>[^`\n]+?)</(?:tt|code)>",
        r"<(?:b|strong)>(?<bold>[^*`<\s][^*`<\n]*?) ?</(?:b|strong)> ?",
        r"<(?:i|em)>(?<italic>[^*`<\s][^*`<\n]*?) ?</(?:i|em)> ?",
        r"(?:\{(?<words>[^{}\[\]\n]+)\}|\b(?<label>\w+))\[(?<url>https?://[^\s\[\]()]+)\]",
    ];
    Regex::new(&forms.join("|")).expect("the pattern is valid")
});

fn respell(source: &SourceText) -> Vec<Edit> {
    let edit = |found: Captures| {
        let either = |one, other| found.name(one).or(found.name(other)).map(|part| part.as_str());
        let rest = &source.as_str()[found.get_match().end()..];
        let gap = found[0].ends_with(' ') || rest.starts_with(char::is_alphanumeric);
        let stars = if found.name("bold").is_some() { "**" } else { "*" };
        let text = match (found.name("url"), either("bold", "italic")) {
            (Some(url), _) => format!("[{}]({})", either("words", "label")?, url.as_str()),
            (_, Some(words)) => format!("{stars}{words}{stars}{}", if gap { " " } else { "" }),
            _ => format!("`{}`", either("word", "code")?),
        };
        Some(Edit { span: found.get_match().range(), text: text.into() })
    };
    MARKUP.captures_iter(source.as_str()).filter_map(edit).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(512))]

        #[test]
        fn any_text_keeps_its_words(parts in prop::collection::vec(prop::sample::select(&[
            "\n", "\n\n", " ", "  ", "=== 1.0\n", "* ", "word", "Word ", "é", "+", "+name+", "`", "::",
            "<tt>", "</tt>", "<b>", "</b>", "{", "}", "[https://example.org/]",
        ][..]), 0..40)) {
            crate::format::invariants::check_rdoc(&parts.concat());
        }
    }
}
