//! Data from YAML, JSON or a literal in a script, with its keys in the order written.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};

use super::fence::unquoted;

/// Other tools' settings come in many shapes, so asking for what is not there gives `Nothing`.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Nothing,
    /// Also a number, `true` or `false`.
    Text(String),
    List(Vec<Value>),
    Map(Vec<(String, Value)>),
    /// What only running a script would tell, with the strings in it, as in `resolve("a.js")`.
    Code {
        line: usize,
        strings: Vec<String>,
    },
}

impl Value {
    /// Fails with a line and what is wrong there. Tags such as `!ENV` are passed over.
    pub fn from_yaml(text: &str) -> Result<Self, (usize, String)> {
        let options = serde_saphyr::options! {
            duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins,
            strict_booleans: true,
            with_snippet: false,
        };
        serde_saphyr::from_str_with_options(text, options).map_err(|error| {
            let line = error.location().map_or(1, |place| place.line() as usize);
            (line, error.to_string().lines().next().unwrap_or_default().to_owned())
        })
    }

    /// The YAML block that may open a page. `parse` says what is wrong with one.
    pub fn from_front_matter(page: &str) -> Self {
        let block =
            page.trim_start().strip_prefix("---\n").and_then(|rest| rest.split_once("\n---"));
        block.and_then(|(block, _)| Self::from_yaml(block).ok()).unwrap_or_default()
    }

    /// The `key: value` lines that open a page, and their length. Some tools take these though they
    /// are not YAML, and MkDocs even without `---` around them.
    pub fn from_loose_front_matter(page: &str) -> Option<(Self, usize)> {
        let (start, end) = if page.starts_with("---\n") { (4, "\n---") } else { (0, "\n\n") };
        let (block, _) = page[start..].split_once(end)?;
        let is_key = |key: &str| {
            !key.is_empty() && key.chars().all(|c| c.is_ascii_lowercase() || "_-".contains(c))
        };
        let pair = |line: &str| {
            let (key, value) =
                line.split_once(':').filter(|(key, it)| is_key(key) && !it.starts_with("//"))?;
            Some((key.to_owned(), Self::Text(unquoted(value.trim()).to_owned())))
        };
        let lines = block.lines().filter(|line| line.starts_with(|c| c != ' '));
        let pairs = lines.map(pair).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())?;
        Some((Self::Map(pairs), start + block.len() + end.len()))
    }

    pub fn get(&self, key: &str) -> &Self {
        let found = self.pairs().iter().rfind(|(name, _)| name == key);
        found.map_or(&Self::Nothing, |(_, value)| value)
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Text that is not blank.
    pub fn words(&self) -> Option<String> {
        self.text().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
    }

    pub fn number(&self) -> Option<f64> {
        self.text()?.parse().ok()
    }

    /// Text, or the string in a call that makes a path of it.
    pub fn path(&self) -> Option<&str> {
        if let Self::Code { strings, .. } = self {
            strings.last().map(String::as_str)
        } else {
            self.text()
        }
    }

    /// All the text in it, in order.
    pub fn into_strings(self) -> Vec<String> {
        match self {
            Self::Nothing => Vec::new(),
            Self::Text(text) => vec![text],
            Self::List(items) => items.into_iter().flat_map(Self::into_strings).collect(),
            Self::Map(pairs) => pairs.into_iter().flat_map(|(_, it)| it.into_strings()).collect(),
            Self::Code { strings, .. } => strings,
        }
    }

    /// A list's items, or else the value itself.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Nothing => &[],
            Self::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn pairs(&self) -> &[(String, Self)] {
        if let Self::Map(pairs) = self { pairs } else { &[] }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

macro_rules! visit_as_text {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(Value::Text(value.to_string()))
        }
    )*};
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    visit_as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let pairs = std::iter::from_fn(|| map.next_entry().transpose());
        pairs.collect::<Result<_, _>>().map(Value::Map)
    }
}
