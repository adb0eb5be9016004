//! A page that only leads to another, since static hosts cannot answer with a redirect.

use crate::markdown::escaped;

pub fn page(title: &str, url: &str) -> Vec<u8> {
    let [title, url] = [title, url].map(escaped);
    let page = format!(
        "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
         <meta name=\"robots\" content=\"noindex\">\n\
         <meta http-equiv=\"refresh\" content=\"0; url={url}\">\n<a href=\"{url}\">{title}</a>\n"
    );
    page.into_bytes()
}
