//! A sign that an author defines for breaking changes: "Entries marked with † are breaking."

use crate::{
    markdown,
    model::Note,
    parse::signal::wording::{pattern, sentences},
};

pattern!(
    LEGEND = r"(?:break(?:ing|s)|incompatib\w+)\b[^,;]{0,40}\b(?:(?:marked|denoted|indicated|prefixed|flagged|tagged|labell?ed|highlighted|shown)
        \ (?:below\ |here\ )?(?:with|by|in|as|using)|are\ in)\ (?:an?\ |the\ )?(\S+)
    |\b(?:marked|denoted|prefixed|flagged|tagged|labell?ed|starting)\ (?:below\ )?(?:with\ |by\ |in\ |as\ )?(?:an?\ |the\ )?(\S+)
        \ (?:\w+\ ){0,5}(?:break|(?:backwards?[-\ ])?(?:in)?compatib)
    |(\S+)\ (?:symbol\ |sign\ |emoji\ |icon\ )?(?:=|means|marks|denotes|indicates|signifies)\ (?:\w+\ ){0,3}(?:breaking|(?:backwards?[-\ ])?incompatib)"
);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Legend {
    Sign(String),
    Bold,
}

impl Legend {
    /// The first that a text defines.
    pub fn of(text: &str) -> Option<Self> {
        let lower = text.to_ascii_lowercase();
        let has_hint = |sentence: &&str| sentence.contains("break") || sentence.contains("compat");
        sentences(&lower).filter(has_hint).find_map(|sentence| {
            let found = LEGEND.captures(sentence.as_bytes())?;
            Self::called(sentence.get(found.iter().skip(1).flatten().next()?.range())?)
        })
    }

    /// The one that a file defines for all its releases.
    pub fn at_top_of(file: &str) -> Option<Self> {
        const BYTES: usize = 1500;
        Self::of(&file[..file.floor_char_boundary(BYTES)])
    }

    fn called(word: &str) -> Option<Self> {
        let word = markdown::with_emoji(word);
        let word = word.trim_end_matches(['.', ',', ':', ';']).trim_matches(['`', '"', '\'', '\\']);
        // The sign may open or close a remark in brackets.
        let is_pair = word.starts_with('(') && word.ends_with(')');
        let word = if is_pair { word } else { word.trim_matches(['(', ')']) };
        match word.trim_end_matches('\u{fe0f}') {
            "bold" | "**bold**" => Some(Self::Bold),
            "asterisk" | "star" => Some(Self::Sign("*".into())),
            "" | "-" => None,
            sign if sign.starts_with(char::is_alphanumeric) => None,
            sign => Some(Self::Sign(sign.into())),
        }
    }

    pub fn marks(&self, note: &Note) -> bool {
        let line = note.text.lines().next().unwrap_or_default();
        match self {
            Self::Bold => note.markdown.starts_with("**") && !note.markdown.contains(":**"),
            // Within a sentence, one of these means something else.
            Self::Sign(sign) if sign.len() == 1 => {
                let mut words = line.split(' ');
                line.starts_with(sign) || words.next_back() == Some(sign)
            }
            Self::Sign(sign) => line.to_ascii_lowercase().contains(sign),
        }
    }
}
