//! The names in what a user lists or pastes: a command line, a systemd unit, YAML.
//!
//! A paste can hold a token, and the page puts the names in its URL. So a value counts only if it is
//! a capitalised word or a feature gate. `static/js/upgrade/names.js` has the same rules, and
//! `tests/pasted-names.json` holds both to them.

use indexmap::IndexSet;

/// A setting with one of these in its name has a value that is nobody's business.
const SECRET: &[&str] = &["token", "pass", "secret", "key", "credential"];
/// What wraps a command in a manifest or unit. The keys around it are then not the user's names.
const COMMAND_KEYS: &[&str] =
    &["command:", "args:", "\"command\":", "\"args\":", "ExecStart=", "[Service]"];

pub fn names_in(pasted: &str) -> Vec<String> {
    let text = pasted.replace("\r\n", "\n").replace("\\\n", " ");
    let lines = text.lines().filter(|line| !line.trim_start().starts_with(['#', ';']));
    let wraps_command = |line: &str| {
        let (item, is_bulleted) = without_bullet(line);
        COMMAND_KEYS.iter().any(|key| item.starts_with(key)) || is_bulleted && has_flag(item)
    };
    let is_wrapped = lines.clone().any(wraps_command);
    let has_keys = lines.clone().any(|line| key_and_value(without_bullet(line).0).is_some());

    let mut reader = Reader::default();
    for line in lines {
        let (item, is_bulleted) = without_bullet(line);
        let is_inside = is_bulleted || line.starts_with([' ', '\t']);
        let is_nested = has_keys && is_inside;
        if !is_inside {
            reader.skips_values = is_wrapped || reader.awaits_value;
        }
        match key_and_value(item) {
            Some((key, value)) if !has_flag(item) => reader.entry(key, value, is_wrapped),
            _ if is_wrapped || is_nested || item.contains(['"', '\'']) && has_flag(item) => {
                reader.command(item);
            }
            _ => reader.list(item),
        }
    }
    reader.names.into_iter().map(str::to_owned).collect()
}

#[derive(Default)]
struct Reader<'a> {
    names: IndexSet<&'a str>,
    /// Whether the values now being read are a secret's, or belong to the wrapping of a command.
    skips_values: bool,
    /// Whether a secret's value is still to come, perhaps on the next line.
    awaits_value: bool,
}

impl<'a> Reader<'a> {
    /// Names, settings and commands with commas between them.
    fn list(&mut self, line: &'a str) {
        let mut is_in_value = false;
        for item in line.split(',') {
            if has_flag(item) || self.awaits_value || is_in_value && !item.starts_with(' ') {
                self.command(item);
                is_in_value |= item.trim().contains(['=', ' ']);
            } else if let Some((name, value)) = item.split_once('=') {
                self.setting(name);
                self.value(value.trim());
                is_in_value = true;
            } else {
                self.name(item);
                is_in_value = false;
            }
        }
    }

    /// Of a command only the flags are names, and some values. The binary and its operands are not.
    fn command(&mut self, text: &'a str) {
        for word in words(text) {
            let Some(flag) = flag_in(word) else {
                self.value(word);
                continue;
            };
            let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
            self.setting(name);
            self.awaits_value = self.skips_values && value.is_empty();
            if !value.is_empty() {
                self.value(value);
            }
        }
    }

    /// YAML's `key: value`.
    fn entry(&mut self, key: &'a str, value: &'a str, is_wrapped: bool) {
        let is_gate = key.starts_with(|c: char| c.is_ascii_uppercase()) && is_boolean(value);
        if is_wrapped && !is_gate {
            self.skips_values = true;
            return;
        }
        match key {
            "apiVersion" | "kind" | "metadata" | "name" | "spec" => self.skips_values = false,
            _ => self.setting(key),
        }
        words(value).for_each(|word| self.value(word));
    }

    fn setting(&mut self, name: &'a str) {
        self.name(name);
        self.skips_values = is_secret(name);
    }

    fn value(&mut self, value: &'a str) {
        self.awaits_value = false;
        match value.rsplit_once('=') {
            Some((gate, state)) if is_boolean(state) && !gate.contains('=') => self.name(gate),
            None if is_capitalised(value) && !is_boolean(value) && !self.skips_values => {
                self.name(value)
            }
            _ => {}
        }
    }

    fn name(&mut self, name: &'a str) {
        let name = name.trim_matches(|c: char| c.is_whitespace() || "-:\\\"'{}".contains(c));
        if name.chars().nth(1).is_some() && !looks_random(name) {
            self.names.insert(name);
        }
    }
}

fn without_bullet(line: &str) -> (&str, bool) {
    let line = line.trim();
    line.strip_prefix("- ").map_or((line, false), |item| (item.trim_start(), true))
}

fn key_and_value(item: &str) -> Option<(&str, &str)> {
    let (key, value) = item.split_once(": ").or_else(|| Some((item.strip_suffix(':')?, "")))?;
    let value = value.split(" #").next()?.trim_matches([' ', '"', '\'', ',']);
    (!key.contains([' ', '=', ','])).then_some((key.trim_matches(['"', '\'']), value))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let code = text.split(" #").next().unwrap_or_default();
    code.split(|c: char| c.is_whitespace() || "\"',[]{}\\".contains(c))
        .filter(|word| !word.is_empty())
}

fn has_flag(text: &str) -> bool {
    words(text).any(|word| flag_in(word).is_some())
}

/// `--flag`, also in `ARGS=--flag`, and Go's `-some.flag`. MySQL's `-pword` is no flag.
fn flag_in(word: &str) -> Option<&str> {
    let word = word
        .split_once("=--")
        .filter(|_| !word.starts_with('-'))
        .map_or(word, |(variable, _)| &word[variable.len() + 1..]);
    let flag = word.strip_prefix('-')?;
    let is_long = flag
        .strip_prefix('-')
        .is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()));
    let name = flag.split('=').next()?;
    let is_go = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || "-._".contains(c))
        && (name.len() == 1 || flag.contains(['-', '.', '_', '=']));
    (is_long || is_go).then_some(flag)
}

fn is_capitalised(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase())
        && word.chars().all(|c| c.is_ascii_alphabetic())
}

fn is_boolean(word: &str) -> bool {
    word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false")
}

fn is_secret(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    SECRET.iter().any(|word| name.contains(word))
}

/// A long run of letters and several digits is a key or a hash, wherever it stands.
fn looks_random(name: &str) -> bool {
    let mut runs = name.split(|c: char| !c.is_ascii_alphanumeric());
    runs.any(|run| run.len() >= 16 && run.bytes().filter(u8::is_ascii_digit).count() >= 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_are_taken_from_a_paste() {
        let cases: Vec<(String, Vec<String>)> =
            serde_json::from_str(include_str!("../../tests/pasted-names.json")).unwrap();
        for (pasted, names) in cases {
            assert_eq!(names_in(&pasted), names, "{pasted}");
            assert_eq!(names_in(&names.join("\n")), names, "the names themselves");
        }
    }
}
