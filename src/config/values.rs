//! The values of site.toml that need more checking than their type gives.

use jiff::civil::Date;
use serde::{Deserialize, Deserializer, de::Error};

use crate::{diagnostic::Code, model::Repository, url::BaseUrl};

/// serde carries one message, so a remedy travels after this mark.
pub const REMEDY_MARK: &str = "\nremedy: ";

pub fn checked<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    what: &str,
    example: &str,
    parse: impl FnOnce(&str) -> Option<T>,
) -> Result<T, D::Error> {
    let text = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    parse(text.trim()).ok_or_else(|| {
        D::Error::custom(format!("`{text}` is not {what}{REMEDY_MARK}write it like {example}"))
    })
}

pub fn base_url<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BaseUrl, D::Error> {
    checked(deserializer, "a base URL", "\"https://me.github.io/project\"", BaseUrl::parse)
}

pub fn repository<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Repository>, D::Error> {
    checked(from, "a repository", "\"https://github.com/me/project\"", Repository::parse).map(Some)
}

pub fn host_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    checked(deserializer, "a host name", "\"changes.example.org\"", |text| {
        let is_plain = text.chars().all(|c| c.is_alphanumeric() || c == '.' || c == '-');
        (is_plain && text.contains('.')).then(|| Some(text.to_owned()))
    })
}

pub fn warning_codes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Code>, D::Error> {
    let codes = Vec::<Code>::deserialize(deserializer)?;
    match codes.iter().find(|code| code.is_error()) {
        Some(code) => Err(D::Error::custom(format!(
            "`{code}` is an error{REMEDY_MARK}remove it: only warnings can be allowed"
        ))),
        None => Ok(codes),
    }
}

/// A colour as red, green and blue.
#[derive(Clone, Copy, Debug)]
pub struct Accent(pub [u8; 3]);

impl<'de> Deserialize<'de> for Accent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked(deserializer, "a colour", "\"#0b6bcb\"", |text| {
            let digits = text.strip_prefix('#')?.chars().map(|c| c.to_digit(16).map(|d| d as u8));
            match digits.collect::<Option<Vec<u8>>>()?[..] {
                [r, g, b] => Some(Self([r * 17, g * 17, b * 17])),
                [r, rr, g, gg, b, bb] => Some(Self([r * 16 + rr, g * 16 + gg, b * 16 + bb])),
                _ => None,
            }
        })
    }
}

/// A date, quoted or bare.
#[derive(Clone, Copy, Debug)]
pub struct Day(pub Date);

impl<'de> Deserialize<'de> for Day {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked(deserializer, "a date", "2024-06-07", |text| text.get(..10)?.parse().ok().map(Self))
    }
}

/// A link to another site, or to a path of this one.
#[derive(Clone, Debug)]
pub enum Link {
    External(String),
    Internal(String),
}

impl<'de> Deserialize<'de> for Link {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked(
            deserializer,
            "a link",
            "\"https://example.org/\" or \"/guide/\"",
            |text| match text.split_once(':') {
                Some(("http" | "https" | "mailto", _)) => Some(Self::External(text.to_owned())),
                Some((scheme, _)) if !scheme.contains('/') => None,
                _ => Some(Self::Internal(
                    text.trim_start_matches("./").trim_start_matches('/').into(),
                )),
            },
        )
    }
}

/// One of the site's folders: the usual one, a named one, or with `false` none.
#[derive(Clone, Debug, Default)]
pub enum Folder {
    #[default]
    Usual,
    Named(String),
    Off,
}

impl<'de> Deserialize<'de> for Folder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(deserializer)? {
            toml::Value::Boolean(true) => Ok(Self::Usual),
            toml::Value::Boolean(false) => Ok(Self::Off),
            toml::Value::String(name) => Ok(Self::Named(name)),
            other => Err(D::Error::custom(format!(
                "`{other}` is not a folder{REMEDY_MARK}give its name in quotes, or false for none"
            ))),
        }
    }
}

/// How to read `03/04/2023`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}
