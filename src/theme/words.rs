//! The theme's own words, which a site can replace.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    config::line_of,
    content::{Inputs, ThemeFile},
    diagnostic::{Code, Diagnostic, Result, nearest},
    word::Word,
};

const FILE_NAME: &str = "words.toml";

#[derive(Clone, Serialize)]
pub struct Words(BTreeMap<String, String>);

impl Words {
    /// The defaults, then the site's `templates/words.toml`, then `[words]` in site.toml.
    pub fn new(inputs: &Inputs) -> Result<Self> {
        let defaults = super::TEMPLATES.get_file(FILE_NAME).and_then(|file| file.contents_utf8());
        let mut words = Self(
            toml::from_str(defaults.unwrap_or_default()).expect("the default words are valid"),
        );
        if let Some(file) = inputs.templates.iter().find(|file| file.name == FILE_NAME) {
            let own: BTreeMap<String, String> = toml::from_str(&file.text).map_err(|error| {
                let problem = Diagnostic::new(
                    Code::Template,
                    error.message(),
                    "write each line as key = \"text\"",
                );
                at(problem, file, error.span().map_or(0, |span| span.start))
            })?;
            words.0.extend(own);
        }
        for (key, text) in &inputs.config.words {
            if let (None, Some(file)) = (words.0.get(key), &inputs.config_file) {
                let remedy = match nearest(key, words.0.keys().map(String::as_str)) {
                    Some(right) => format!("did you mean `{right}`?"),
                    None => format!("`changebook eject {FILE_NAME}` gives the list of words"),
                };
                let problem =
                    Diagnostic::new(Code::Config, format!("unknown word `{key}`"), remedy);
                return Err(at(problem, file, text.span().start));
            }
            words.0.insert(key.clone(), text.get_ref().clone());
        }
        Ok(words)
    }

    pub fn get(&self, word: Word) -> &str {
        &self.0[word.key()]
    }

    pub fn with(&self, word: Word, values: &[(&str, &str)]) -> String {
        fill(self.get(word), values)
    }

    pub fn starting_with(&self, prefix: &str) -> BTreeMap<&String, &String> {
        self.0.range(prefix.to_owned()..).take_while(|(key, _)| key.starts_with(prefix)).collect()
    }
}

fn at(problem: Diagnostic, file: &ThemeFile, offset: usize) -> Diagnostic {
    problem.in_file(&file.shown_path).at_line(line_of(&file.text, offset))
}

/// 12345 as "12,345".
pub fn with_separators(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_separators(number / 1000), number % 1000),
    }
}

/// Fills in each `{name}`. Of "one note|{n} notes", the value `n` picks the form.
pub fn fill(words: &str, values: &[(&str, &str)]) -> String {
    let is_one = values.contains(&("n", "1"));
    let form = words.split_once('|').map_or(words, |(one, many)| if is_one { one } else { many });
    let mut parts = form.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let value =
            |(name, rest)| values.iter().find(|value| value.0 == name).map(|value| [value.1, rest]);
        filled.extend(part.split_once('}').and_then(value).unwrap_or(["{", part]));
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_picks_the_form_and_values_stay_text() {
        assert_eq!(fill("{n} note|{n} notes", &[("n", "1")]), "1 note");
        assert_eq!(
            fill("{a} in {n}|{a} in {n}s {b}", &[("a", "{n}"), ("n", "2")]),
            "{n} in 2s {b}"
        );
    }
}
