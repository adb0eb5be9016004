//! The saved reply of GitHub's, Gitea's or GitLab's releases API.
//!
//! Pages may follow one another (`gh api --paginate`) or stand in one list (`--slurp`).

use std::collections::BTreeMap;

use jiff::civil::Date;
use rustc_hash::FxHashSet;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Deserializer, Value, value::RawValue};

use super::{Published, Reader, Record, SourceText, record::unreadable_json};
use crate::{
    diagnostic::{Code, Diagnostic, Result},
    model::Download,
};

pub const READER: Reader = Reader::Records(read);

const REMEDY: &str =
    "save it again: gh api --paginate 'repos/{owner}/{repo}/releases' > releases.json";

/// The first name of a field is GitHub's and Gitea's. Then come GitLab's, and `gh release`'s.
#[derive(Deserialize)]
struct Fields {
    #[serde(alias = "tagName")]
    tag_name: String,
    name: Option<String>,
    body: Option<String>,
    description: Option<String>,
    #[serde(alias = "isDraft")]
    draft: Option<bool>,
    #[serde(alias = "isPrerelease")]
    prerelease: Option<bool>,
    upcoming_release: Option<bool>,
    #[serde(alias = "released_at", alias = "publishedAt")]
    published_at: Option<String>,
    #[serde(alias = "createdAt")]
    created_at: Option<String>,
    html_url: Option<String>,
    #[serde(rename = "_links")]
    links: Option<Links>,
    assets: Option<Assets>,
}

#[derive(Deserialize)]
struct Links {
    #[serde(rename = "self")]
    page: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "the assets are not a list of files")]
enum Assets {
    List(Vec<Asset>),
    GitLab { links: Option<Vec<Asset>>, sources: Option<Vec<Asset>> },
}

#[derive(Deserialize)]
struct Asset {
    name: Option<String>,
    size: Option<u64>,
    browser_download_url: Option<String>,
    direct_asset_url: Option<String>,
    url: Option<String>,
}

/// Looks only at the first entry, so that a file that was cut short is still reported.
pub fn recognises(text: &str) -> bool {
    let first = text.trim_start_matches(|c: char| "[],".contains(c) || c.is_whitespace());
    let mut entries = Deserializer::from_str(first).into_iter::<BTreeMap<String, IgnoredAny>>();
    match entries.next() {
        None => text.contains('['),
        Some(Err(error)) => error.is_eof() && first.contains("\"tag_name\""),
        Some(Ok(entry)) => {
            let has = |keys: &[&str]| keys.iter().any(|key| entry.contains_key(*key));
            let contents = ["body", "description", "published_at", "released_at", "publishedAt"];
            (has(&["tag_name", "tagName"]) && has(&contents)) || is_error_reply(entry.keys())
        }
    }
}

fn is_error_reply<'a>(mut keys: impl Iterator<Item = &'a String> + Clone) -> bool {
    let others = ["documentation_url", "status", "errors", "url", "error_description", "scope"];
    let says_what = |key: &String| key == "message" || key == "error";
    keys.clone().any(says_what) && keys.all(|key| says_what(key) || others.contains(&key.as_str()))
}

fn read(file: &SourceText) -> Result<Vec<Record>> {
    let json = file.as_str();
    let line_of = |raw: &RawValue| file.line(raw.get().as_ptr().addr() - json.as_ptr().addr());
    let replies = Deserializer::from_str(json).into_iter::<&RawValue>();
    let mut entries: Vec<&RawValue> = replies
        .collect::<serde_json::Result<_>>()
        .map_err(|error| unreadable_json(&error, 1, REMEDY))?;
    // A list of pages, and then a page's list of releases.
    for _ in 0..2 {
        let items = |raw| serde_json::from_str(RawValue::get(raw)).unwrap_or_else(|_| vec![raw]);
        entries = entries.into_iter().flat_map(items).collect();
    }

    let mut tags = FxHashSet::default();
    let mut records = Vec::new();
    for raw in entries {
        let line = line_of(raw);
        let fields: Fields = serde_json::from_str(raw.get()).map_err(|error| {
            error_reply(raw, line).unwrap_or_else(|| unreadable_json(&error, line, REMEDY))
        })?;
        // A release that comes out between two requests pushes another onto both pages.
        if fields.draft != Some(true) && tags.insert(fields.tag_name.clone()) {
            records.push(Record::Published(fields.into_published(line)?));
        }
    }
    Ok(records)
}

fn error_reply(raw: &RawValue, line: usize) -> Option<Diagnostic> {
    let reply: BTreeMap<String, Value> = serde_json::from_str(raw.get()).ok()?;
    let said = reply.get("message").or(reply.get("error"))?;
    let message = format!("this is the API's error reply, and no list of releases: {said}");
    let remedy = format!("check the repository's name and your token, and {REMEDY}");
    is_error_reply(reply.keys())
        .then(|| Diagnostic::new(Code::Input, message, remedy).at_line(line))
}

impl Fields {
    fn into_published(self, line: usize) -> Result<Published> {
        let date = self.published_at.or(self.created_at).map(|time| {
            time.get(..10).and_then(|day| day.parse::<Date>().ok()).ok_or_else(|| {
                let message = format!("the date of {}, `{time}`, is no date", self.tag_name);
                Diagnostic::new(Code::Input, message, REMEDY).at_line(line)
            })
        });
        let assets = match self.assets {
            Some(Assets::List(assets)) => assets,
            Some(Assets::GitLab { links, sources }) => {
                links.into_iter().chain(sources).flatten().collect()
            }
            None => Vec::new(),
        };
        Ok(Published {
            line,
            date: date.transpose()?,
            tag: self.tag_name,
            title: self.name.unwrap_or_default(),
            body: self.body.or(self.description).unwrap_or_default(),
            is_prerelease: self.prerelease == Some(true),
            is_upcoming: self.upcoming_release == Some(true),
            page: self.html_url.or(self.links.and_then(|links| links.page)),
            downloads: assets.into_iter().filter_map(Asset::into_download).collect(),
        })
    }
}

impl Asset {
    /// A link that is not to the web is left off. GitLab's source archives have no name.
    fn into_download(self) -> Option<Download> {
        let url = self.browser_download_url.or(self.direct_asset_url).or(self.url);
        let url = url.filter(|url| url.starts_with("https://") || url.starts_with("http://"));
        let name = self.name.or_else(|| Some(url.as_ref()?.rsplit('/').next()?.to_owned()))?;
        Some(Download { name, url, size: self.size })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tags(json: &str) -> Result<Vec<String>> {
        assert!(recognises(json), "{json}");
        let tag = |record| match record {
            Record::Published(release) => release.tag,
            Record::Notes(_) => panic!("not a release"),
        };
        Ok(read(&SourceText::new(json, 0))?.into_iter().map(tag).collect())
    }

    #[test]
    fn pages_are_read_however_they_were_joined() {
        for shape in ["[A,B]", "[A][B]", "[A]\n[A,B]\n[]", "[[A],[B]]", "[[],[A,B]]", "A\nB"] {
            let json = shape.replace('A', r#"{"tag_name": "v2", "body": null}"#);
            let json = json.replace('B', r#"{"tag_name": "v1", "body": ""}"#);
            assert_eq!(tags(&json).unwrap(), ["v2", "v1"], "{shape}");
        }
        assert!(tags("[[]]").unwrap().is_empty());
    }

    #[test]
    fn an_error_reply_is_called_one_on_whatever_page() {
        for (json, line) in [
            (r#"{"message": "Not Found", "documentation_url": "", "status": "404"}"#, 1),
            (r#"{"errors": null, "message": "not found", "url": ""}"#, 1),
            (r#"{"error": "404 Not Found"}"#, 1),
            ("[{\"tag_name\": \"v1\", \"body\": \"\"}]\n{\"message\": \"rate limit\"}", 2),
        ] {
            let problem = tags(json).unwrap_err();
            assert!(problem.message.contains("error reply"), "{problem:?}");
            assert_eq!(problem.line, Some(line));
        }
    }

    #[test]
    fn a_damaged_reply_is_reported_at_its_line() {
        for json in [
            "[\n{\"tag_name\": \"v1\", \"bo",
            "[{\"tag_name\": \"v1\", \"body\": \"\"},\n{\"tag_name\": 2}]",
            "[\n{\"tag_name\": \"v1\", \"published_at\": \"2024-13-01\"}]",
        ] {
            assert_eq!(tags(json).unwrap_err().line, Some(2), "{json}");
        }
    }

    #[test]
    fn other_json_is_not_recognised() {
        for json in [
            "",
            "{}",
            r#"["1.0.0"]"#,
            r#"[{"version": "1.0.0", "message": "First"}]"#,
            r#"{"latest": {"tag_name": "v1", "body": ""}}"#,
        ] {
            assert!(!recognises(json), "{json}");
        }
    }
}
