//! Every URL of the site is made here: an [`Address`] says where a thing lives, and the
//! [`BaseUrl`] turns it into a link.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const QUERY: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const PATH: &AsciiSet = &QUERY.remove(b'/');

/// A path below the site's root, not yet percent-encoded. A page's is empty or ends in `/`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Address(String);

impl Address {
    pub fn home() -> Self {
        Self::default()
    }

    /// A file or page that keeps its own path.
    pub fn of(path: impl Into<String>) -> Self {
        Self(path.into())
    }

    /// All releases of the root's package, or of the one with this slug.
    pub fn releases(package: &str) -> Self {
        Self::home().page("releases").page(package)
    }

    pub fn release(package: &str, version: &str) -> Self {
        Self::releases(package).page(version)
    }

    pub fn series(package: &str, series: &str) -> Self {
        Self::home().page("series").page(package).page(series)
    }

    pub fn security() -> Self {
        Self::home().page("security")
    }

    pub fn advisory(cve: &str) -> Self {
        Self::security().page(&cve.to_lowercase())
    }

    pub fn dependencies() -> Self {
        Self::home().page("dependencies")
    }

    pub fn upgrade() -> Self {
        Self::home().page("upgrade")
    }

    pub fn search() -> Self {
        Self::home().page("search")
    }

    /// The folder of the data that scripts fetch. Hosts cache for minutes, so each build has its
    /// own, and a page never mixes the files of two.
    pub fn data(build: u64) -> Self {
        Self::home().page("data").page(&short_hash(build))
    }

    /// `style.css` as `style.0123456789.css`.
    pub fn hashed(path: &str, hash: u64) -> Self {
        let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
        Self(format!("{stem}.{}.{extension}", short_hash(hash)))
    }

    /// The page below this one. An empty name gives this page.
    pub fn page(mut self, name: &str) -> Self {
        if !name.is_empty() {
            self.0.extend([name, "/"]);
        }
        self
    }

    /// The file in this page's folder.
    pub fn with_file(mut self, name: &str) -> Self {
        self.0.push_str(name);
        self
    }

    pub fn feed(self) -> Self {
        self.with_file("feed.xml")
    }

    pub fn json(self) -> Self {
        self.with_file("index.json")
    }

    /// The page whose folder this file is in.
    pub fn folder(&self) -> Self {
        Self(self.0[..self.0.rfind('/').map_or(0, |at| at + 1)].to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_page(&self) -> bool {
        self.0.is_empty() || self.0.ends_with('/')
    }

    /// The path of the file that a static host serves for this address.
    pub fn file(&self) -> String {
        if self.is_page() { format!("{}index.html", self.0) } else { self.0.clone() }
    }
}

fn short_hash(hash: u64) -> String {
    format!("{:010x}", hash >> 24)
}

/// Where the site is published.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BaseUrl {
    origin: Option<String>,
    /// Encoded, with a slash at each end.
    path: String,
}

impl Default for BaseUrl {
    fn default() -> Self {
        Self { origin: None, path: "/".into() }
    }
}

impl BaseUrl {
    /// Reads `https://host/path` or a bare `/path`, with or without the last slash.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (origin, path) = match text.split_once("://") {
            Some((scheme, rest)) => {
                let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
                let scheme = scheme.to_lowercase();
                let is_host = host.chars().all(|c| c.is_alphanumeric() || "-._:[]".contains(c));
                if host.is_empty() || !is_host || !matches!(scheme.as_str(), "http" | "https") {
                    return None;
                }
                (Some(format!("{scheme}://{host}")), path)
            }
            None if text.is_empty() || text.starts_with('/') => (None, text),
            None => return None,
        };
        let mut encoded = String::from("/");
        for segment in decode(path).split('/').filter(|segment| !segment.is_empty()) {
            if matches!(segment, "." | "..") || segment.contains(['?', '#']) {
                return None;
            }
            encoded.extend(utf8_percent_encode(segment, PATH).chain(["/"]));
        }
        Some(Self { origin, path: encoded })
    }

    /// The encoded path that every link starts with, such as `/` or `/project/`.
    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn origin(&self) -> Option<&str> {
        self.origin.as_deref()
    }

    /// Feeds and the sitemap are only valid with absolute links.
    pub fn allows_feeds(&self) -> bool {
        self.origin.is_some()
    }

    pub fn link(&self, address: &Address) -> String {
        let mut link = self.path.clone();
        link.extend(utf8_percent_encode(&address.0, PATH));
        link
    }

    pub fn link_to_anchor(&self, address: &Address, anchor: &str) -> String {
        with_anchor(&self.link(address), anchor)
    }

    /// A link with a query. Parameters without a value are left out.
    pub fn link_with_query(&self, address: &Address, parameters: &[(&str, &str)]) -> String {
        let mut link = self.link(address);
        let given = parameters.iter().filter(|(_, value)| !value.is_empty());
        for (at, (name, value)) in given.enumerate() {
            link.extend([if at == 0 { "?" } else { "&" }, name, "="]);
            link.extend(utf8_percent_encode(value, QUERY));
        }
        link
    }

    /// One of our links with the host before it, if that is known.
    pub fn absolute(&self, link: &str) -> String {
        format!("{}{link}", self.origin().unwrap_or_default())
    }
}

pub fn with_anchor(link: &str, anchor: &str) -> String {
    if anchor.is_empty() {
        return link.to_owned();
    }
    let mut anchored = String::with_capacity(link.len() + anchor.len() + 1);
    anchored.extend([link, "#"].into_iter().chain(utf8_percent_encode(anchor, QUERY)));
    anchored
}

pub fn encode_path(path: &str) -> String {
    utf8_percent_encode(path, PATH).to_string()
}

pub fn decode(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

/// Lower-case letters and digits with single hyphens between them, short enough for a file name.
pub fn slug(text: &str) -> String {
    const MOST_BYTES: usize = 80;
    let mut slug = String::with_capacity(text.len().min(MOST_BYTES));
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if !slug.is_empty() {
            slug.push('-');
        }
        slug.extend(word.chars().flat_map(char::to_lowercase));
        if slug.len() >= MOST_BYTES {
            slug.truncate(slug.floor_char_boundary(MOST_BYTES));
            break;
        }
    }
    slug
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_slash_of_a_base_url_makes_no_difference() {
        for text in ["https://me.example.org/a b", "https://me.example.org/a%20b/"] {
            let base = BaseUrl::parse(text).unwrap();
            let link = base.link(&Address::release("", "1.0+x"));
            assert_eq!(base.absolute(&link), "https://me.example.org/a%20b/releases/1.0%2Bx/");
        }
    }

    #[test]
    fn a_base_url_is_http_or_a_path() {
        for text in ["example.org", "ftp://example.org", "https://", "/a/../b", "https://a/?b"] {
            assert_eq!(BaseUrl::parse(text), None, "{text}");
        }
        assert_eq!(BaseUrl::parse("/docs").unwrap().path(), "/docs/");
    }

    #[test]
    fn a_query_keeps_its_values_as_text() {
        let link = BaseUrl::default().link_with_query(&Address::search(), &[("a", ""), ("q", "&")]);
        assert_eq!(link, "/search/?q=%26");
    }

    #[test]
    fn slugs_keep_letters_of_any_script() {
        assert_eq!(slug("  API   Machinery! "), "api-machinery");
        assert_eq!(slug("Bug 修复"), "bug-修复");
        assert_eq!(slug("../.."), "");
    }
}
