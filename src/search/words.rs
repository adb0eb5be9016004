//! Text to words, words to parts, and parts to the spelling that searches compare.
//!
//! `static/js/search/text.js` reads queries by the same rules, so the two change together.

use std::iter;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// A word is filed once per part, so an endless one, such as pasted base64, has to be cut.
const LONGEST_WORD: usize = 512;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Upper,
    /// Also the letters that have no case.
    Lower,
    Digit,
    /// An accent or vowel sign, which belongs to the character before it.
    Mark,
    /// A character of a script that has no spaces between words. Each is a word of its own.
    Unspaced,
    /// What holds an identifier together.
    Joiner,
    Other,
}

impl Class {
    const ASCII: [Self; 128] = {
        let mut classes = [Self::Other; 128];
        let mut byte = 0u8;
        while byte < 128 {
            classes[byte as usize] = match byte {
                b'a'..=b'z' => Self::Lower,
                b'A'..=b'Z' => Self::Upper,
                b'0'..=b'9' => Self::Digit,
                b'-' | b'_' | b'.' | b'/' => Self::Joiner,
                _ => Self::Other,
            };
            byte += 1;
        }
        classes
    };

    fn of(c: char) -> Self {
        match c {
            _ if is_combining_mark(c) => Self::Mark,
            _ if !c.is_alphanumeric() => Self::Other,
            '\u{e00}'..='\u{eff}' // Thai, Lao
            | '\u{3005}'..='\u{9fff}' // kana, Han
            | '\u{ac00}'..='\u{d7af}' // Hangul, whose particles join the word before them
            | '\u{f900}'..='\u{faff}'
            | '\u{ff66}'..='\u{ff9f}'
            | '\u{20000}'..='\u{3ffff}' => Self::Unspaced,
            _ if c.is_numeric() => Self::Digit,
            _ if c.is_uppercase() => Self::Upper,
            _ => Self::Lower,
        }
    }

    fn starts_word(self) -> bool {
        matches!(self, Self::Upper | Self::Lower | Self::Digit)
    }

    fn is_small(self) -> bool {
        matches!(self, Self::Lower | Self::Mark)
    }
}

/// A place in a text, always between characters.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl Cursor<'_> {
    /// The class and length of the next character.
    #[inline]
    fn peek(self) -> Option<(Class, usize)> {
        match Class::ASCII.get(usize::from(*self.text.as_bytes().get(self.at)?)) {
            Some(&class) => Some((class, 1)),
            None => self.peek_beyond_ascii(),
        }
    }

    #[cold]
    fn peek_beyond_ascii(self) -> Option<(Class, usize)> {
        self.text[self.at..].chars().next().map(|c| (Class::of(c), c.len_utf8()))
    }

    #[inline]
    fn skip_while(&mut self, wanted: impl Fn(Class) -> bool) {
        while let Some((_, length)) = self.peek().filter(|&(class, _)| wanted(class)) {
            self.at += length;
        }
    }

    /// Whether the character `distance` bytes ahead is of a wanted class.
    fn sees(self, distance: usize, wanted: impl Fn(Class) -> bool) -> bool {
        Self { at: self.at + distance, ..self }.peek().is_some_and(|(class, _)| wanted(class))
    }
}

/// The words of a text as written. An identifier is one word, with the dashes of a flag.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut cursor = Cursor { text, at: 0 };
    iter::from_fn(move || {
        cursor.skip_while(|class| !class.starts_word() && class != Class::Unspaced);
        let (first, length) = cursor.peek()?;
        let start = cursor.at;
        if first == Class::Unspaced {
            cursor.at += length;
            cursor.skip_while(|class| class == Class::Mark);
            return Some(&text[start..cursor.at]);
        }
        let limit = text.floor_char_boundary(start + LONGEST_WORD);
        let mut word = Cursor { text: &text[..limit], at: start };
        loop {
            word.skip_while(|class| class.starts_word() || class == Class::Mark);
            if !(word.sees(0, |class| class == Class::Joiner) && word.sees(1, Class::starts_word)) {
                break;
            }
            word.at += 1;
        }
        cursor.at = word.at;
        let dashes = if text[..start].ends_with("--") { 2 } else { 0 };
        Some(&text[start - dashes..word.at])
    })
}

/// The parts of a word: it splits at joiners, at camelCase humps, and around numbers.
pub fn parts(word: &str) -> impl Iterator<Item = &str> {
    let mut cursor = Cursor { text: word, at: 0 };
    iter::from_fn(move || {
        cursor.skip_while(|class| class == Class::Joiner);
        let (first, length) = cursor.peek()?;
        let start = cursor.at;
        cursor.at += length;
        if first == Class::Digit {
            cursor.skip_while(|class| class == Class::Digit);
        } else if first == Class::Upper && !cursor.sees(0, Class::is_small) {
            // The last capital of `HTTPServer` opens the next part.
            while let Some((Class::Upper, length)) = cursor.peek()
                && !cursor.sees(length, Class::is_small)
            {
                cursor.at += length;
            }
        } else {
            cursor.skip_while(Class::is_small);
        }
        Some(&word[start..cursor.at])
    })
}

/// Appends `part` in lower case and without accents.
pub fn fold(part: &str, folded: &mut String) {
    if part.is_ascii() {
        let start = folded.len();
        folded.push_str(part);
        folded[start..].make_ascii_lowercase();
        return;
    }
    for c in part.chars() {
        decompose_compatible(c, |c| {
            for c in c.to_lowercase() {
                // Unicode does not count a stroke as an accent, but people who type do.
                match c {
                    '\u{300}'..='\u{36f}' => {}
                    'ß' => folded.push_str("ss"),
                    'đ' => folded.push('d'),
                    'ı' => folded.push('i'),
                    'ł' => folded.push('l'),
                    'ø' => folded.push('o'),
                    'ς' => folded.push('σ'),
                    _ => folded.push(c),
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn spaced<'a>(pieces: impl Iterator<Item = &'a str>) -> String {
        pieces.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn an_identifier_is_one_word() {
        assert_eq!(
            spaced(words("Drop `--dry-run=true` (see apps/v1, max_age). Done... really-")),
            "Drop --dry-run true see apps/v1 max_age Done really"
        );
    }

    #[test]
    fn each_chinese_or_japanese_character_is_a_word() {
        assert_eq!(spaced(words("修复API错误。バグ")), "修 复 API 错 误 バ グ");
    }

    #[test]
    fn words_split_at_joiners_humps_and_numbers() {
        for (word, expected) in [
            ("--dry-run", "dry run"),
            ("maxIdleSeconds", "max Idle Seconds"),
            ("HTTPServerURL", "HTTP Server URL"),
            ("apps/v1beta2", "apps v 1 beta 2"),
            ("CVE-2031-0042", "CVE 2031 0042"),
            ("ÜberGröße", "Über Größe"),
        ] {
            assert_eq!(spaced(parts(word)), expected);
        }
    }

    #[test]
    fn folding_drops_case_accents_and_width() {
        let mut folded = String::new();
        fold("Café Cafe\u{301} Straße Łódź İ ＡＰＩ ΟΔΌΣ οδός", &mut folded);
        assert_eq!(folded, "cafe cafe strasse lodz i api οδοσ οδοσ");
    }

    #[test]
    fn an_endless_word_is_cut_and_nothing_is_lost() {
        let blob = "aé".repeat(1000);
        assert!(words(&blob).all(|word| word.len() <= LONGEST_WORD));
        assert_eq!(words(&blob).collect::<String>(), blob);
    }

    proptest! {
        #[test]
        fn every_letter_and_digit_is_in_one_part(text in "([-_./ aB1]|\\PC){0,40}") {
            let kept = |c: &char| c.is_alphanumeric() && !is_combining_mark(*c);
            let found: String = words(&text).flat_map(parts).flat_map(str::chars).filter(kept).collect();
            prop_assert_eq!(found, text.chars().filter(kept).collect::<String>());
        }
    }
}
