//! The TOML or YAML block that may open a file. Keys meant for other tools are left alone.

use jiff::civil::Date;
use serde::Deserialize;
use serde_json::Value;

use super::date;
use crate::{
    diagnostic::{Code, Diagnostic},
    version::Version,
};

#[derive(Default)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub description: Option<String>,
    pub weight: Option<i64>,
    pub version: Option<Version>,
    /// A version that yields to the one in the file's name, since other tools own this key.
    pub release: Option<Version>,
    pub date: Option<Date>,
    pub draft: bool,
    pub tags: Vec<String>,
    pub authors: Vec<String>,
    pub image: Option<String>,
}

/// `D` is how the language spells a date.
#[derive(Deserialize)]
struct Fields<D> {
    title: Option<String>,
    description: Option<String>,
    weight: Option<i64>,
    version: Option<String>,
    release: Option<Value>,
    date: Option<D>,
    draft: Option<bool>,
    /// Astro's name for `date`.
    #[serde(rename = "pubDate")]
    published: Option<D>,
    // Site generators give these many shapes, and none of them is a mistake.
    tags: Option<Value>,
    taxonomies: Option<Value>,
    author: Option<Value>,
    authors: Option<Value>,
    image: Option<Value>,
}

/// The front matter, and the offset at which the Markdown starts. A block that cannot be read
/// stays part of the Markdown, so that it is still shown.
pub fn read(text: &str, warnings: &mut Vec<Diagnostic>) -> (FrontMatter, usize) {
    let Some((fence, block, end)) = split(text) else { return Default::default() };
    let mut warn = |problem: &str| {
        let problem = problem.lines().next().unwrap_or_default();
        let remedy = "correct it; text and versions go in quotes, and dates are like 2024-06-07";
        let message = format!("cannot read the front matter: {problem}");
        warnings.push(Diagnostic::new(Code::FrontMatter, message, remedy).at_line(1));
    };
    let read = if fence == "+++" {
        let fields =
            toml::from_str::<Fields<toml::Value>>(block).map_err(|e| e.message().to_owned());
        fields.map(|fields| resolve(fields, &mut warn))
    } else {
        let fields = serde_saphyr::from_str::<Fields<String>>(block).map_err(|e| e.to_string());
        fields.map(|fields| resolve(fields, &mut warn))
    };
    read.map(|front_matter| (front_matter, end)).unwrap_or_else(|problem| {
        warn(&problem);
        Default::default()
    })
}

fn resolve<D: ToString>(fields: Fields<D>, warn: &mut impl FnMut(&str)) -> FrontMatter {
    let version = fields.version.as_deref().and_then(|text| Version::parse(text.trim()));
    let written_date = fields.date.or(fields.published).map(|date| date.to_string());
    let date = written_date.as_deref().and_then(|text| date::find_all(text).pop()?.reading.exact());
    if let (Some(text), None) = (&fields.version, &version) {
        warn(&format!("`{text}` is not a version"));
    }
    if let (Some(text), None) = (&written_date, date) {
        warn(&format!("`{text}` is not a date"));
    }
    let release = fields.release.as_ref().and_then(|value| Version::parse(value.as_str()?));
    let Fields { title, description, weight, draft, .. } = fields;
    let tags = fields.tags.or_else(|| fields.taxonomies?.get("tags").cloned());
    FrontMatter {
        title,
        description,
        weight,
        version,
        release,
        date,
        draft: draft.unwrap_or(false),
        tags: tags.iter().flat_map(names).collect(),
        authors: fields.authors.iter().chain(&fields.author).flat_map(names).collect(),
        image: fields
            .image
            .and_then(|image| Some(image.get("src").unwrap_or(&image).as_str()?.into())),
    }
}

/// The names in `a, b`, in `[a, b]` or in `{name: a}`.
fn names(value: &Value) -> Vec<String> {
    match value {
        Value::String(list) => {
            let names = list.split(',').map(|name| name.trim().trim_start_matches('@'));
            names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
        }
        Value::Array(items) => items.iter().flat_map(names).collect(),
        other => other.get("name").map(names).unwrap_or_default(),
    }
}

/// The fence, what it encloses, and the offset after it.
fn split(text: &str) -> Option<(&str, &str, usize)> {
    let mut lines = text.split_inclusive('\n').skip_while(|line| line.trim().is_empty());
    let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let opening = lines.next()?;
    let fence = opening.trim_end();
    if !matches!(fence, "+++" | "---") {
        return None;
    }
    let closing = lines.find(|line| line.trim_end() == fence)?;
    let block = &text[offset(opening) + opening.len()..offset(closing)];
    // Two rules with a release between them are not YAML.
    let first = block.lines().find(|line| !line.trim().is_empty() && !line.starts_with("# "))?;
    let is_key = |key: &str| key.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    let is_data = fence == "+++" || first.split_once(':').is_some_and(|(key, _)| is_key(key));
    is_data.then(|| (fence, block, offset(closing) + closing.len()))
}
