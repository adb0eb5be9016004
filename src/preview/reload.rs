//! The server's half of live reload: the script added to each page, and the status it polls.

use std::{sync::LazyLock, time::SystemTime};

use serde_json::json;

use super::{http::Response, shown::Shown};

/// Lies outside the base path, so that tabs still reach it after the base path changes.
const PREFIX: &str = "/__changebook/";

const FILES: [(&str, &str); 3] = [
    ("reload.js", include_str!("browser/reload.js")),
    ("overlay.js", include_str!("browser/overlay.js")),
    ("overlay.css", include_str!("browser/overlay.css")),
];

/// Tells this run of the server from others, which may build the same input differently.
static RUN: LazyLock<u128> =
    LazyLock::new(|| SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis());

/// A tab compares these with the ones its page came with.
#[derive(Default)]
struct Versions {
    content: String,
    styles: String,
}

impl Versions {
    fn of(shown: &Shown) -> Self {
        shown.current.as_ref().map_or_else(Self::default, |edition| Self {
            content: format!("{:x}-{:x}", *RUN, edition.fingerprint.rest),
            styles: format!("{:x}", edition.fingerprint.stylesheets),
        })
    }
}

/// Answers a request that is for the preview itself rather than the site.
pub fn answer(target: &str, shown: &Shown) -> Option<Response> {
    let name = target.strip_prefix(PREFIX)?;
    if name == "status.json" {
        let Versions { content, styles } = Versions::of(shown);
        let problems = json!({ "error": shown.error(), "warnings": shown.warnings() });
        let status = json!({ "content": content, "styles": styles, "problems": problems });
        return Some(Response::file(200, name, status.to_string().into_bytes()));
    }
    let (_, text) = FILES.iter().find(|(file, _)| *file == name)?;
    Some(Response::file(200, name, text.as_bytes()))
}

/// Adds the script at the end of a page's body. Nothing is inline, so a strict content security
/// policy allows it.
pub fn add_script(mut page: Vec<u8>, shown: &Shown) -> Vec<u8> {
    let Versions { content, styles } = Versions::of(shown);
    let tag = format!(
        r#"<script type="module" src="{PREFIX}reload.js" data-changebook data-content="{content}" data-styles="{styles}"></script>"#
    );
    let end = memchr::memmem::rfind(&page, b"</body>").unwrap_or(page.len());
    page.splice(end..end, tag.into_bytes());
    page
}
