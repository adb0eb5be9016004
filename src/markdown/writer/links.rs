//! Links, images and videos, and what they may lead to.

use super::{Writer, escape};
use crate::{
    markdown::{
        autolink::{self, Found},
        emoji,
    },
    model::{Mark, Target},
};

/// How the link that is being written has to end.
#[derive(Clone, Copy)]
pub enum OpenLink {
    Anchor,
    Marked,
    Refused,
}

enum Destination {
    Absolute,
    Relative,
}

/// `None` for a destination that must not be linked to, such as `javascript:`.
fn classify(destination: &str) -> Option<Destination> {
    let destination = destination.trim();
    let is_safe = |scheme: &str| {
        ["https", "http", "mailto", "ftp"].iter().any(|safe| scheme.eq_ignore_ascii_case(safe))
    };
    match destination.find([':', '/', '?', '#']) {
        Some(at) if destination[at..].starts_with(':') => {
            is_safe(&destination[..at]).then_some(Destination::Absolute)
        }
        _ if destination.starts_with("//") => Some(Destination::Absolute),
        _ => (!destination.is_empty()).then_some(Destination::Relative),
    }
}

pub fn is_linkable(destination: &str) -> bool {
    classify(destination).is_some()
}

fn is_video(source: &str) -> bool {
    let extension = source.split(['?', '#']).next().and_then(|path| path.rsplit('.').next());
    let extension = extension.unwrap_or_default();
    ["mp4", "webm", "mov", "m4v", "ogv"].iter().any(|video| video.eq_ignore_ascii_case(extension))
}

impl Writer {
    /// Writes text, and makes links of the URLs and references in it.
    pub fn words(&mut self, text: &str) {
        if !self.open_links.is_empty() || self.open_code > 0 {
            return match emoji::leading(text) {
                Some((emoji, length)) if length == text.len() && self.open_code == 0 => {
                    self.emoji(emoji, text)
                }
                _ => self.literal(text),
            };
        }
        let mut written = 0;
        for (span, found) in autolink::find(text) {
            if matches!(found, Found::Target(Target::Identifier(_))) && !self.links_identifiers {
                continue;
            }
            self.literal(&text[written..span.start]);
            written = span.end;
            match found {
                Found::Emoji(emoji) => {
                    self.emoji(emoji, &text[span]);
                    continue;
                }
                Found::Url(scheme) => self.start_link(&[scheme, &text[span.clone()]].concat(), ""),
                Found::Target(target) => self.start_marked_link(target),
            }
            self.literal(&text[span]);
            self.end_link();
        }
        self.literal(&text[written..]);
    }

    fn emoji(&mut self, emoji: &str, code: &str) {
        self.markup("<span role=\"img\"");
        self.attribute("aria-label", code.trim_matches(':'));
        self.markup(">");
        self.literal(emoji);
        self.markup("</span>");
    }

    pub fn start_link(&mut self, destination: &str, title: &str) {
        match classify(destination).filter(|_| self.open_links.is_empty()) {
            Some(Destination::Absolute) => {
                self.markup("<a href=\"");
                let _ =
                    pulldown_cmark_escape::escape_href(&mut self.html.markup, destination.trim());
                self.markup("\"");
                if !title.is_empty() {
                    self.attribute("title", title);
                }
                self.markup(">");
                self.open_links.push(OpenLink::Anchor);
            }
            Some(Destination::Relative) => {
                self.start_marked_link(Target::Relative(destination.trim().to_owned()));
            }
            None => self.open_links.push(OpenLink::Refused),
        }
    }

    fn start_marked_link(&mut self, target: Target) {
        self.html.push_mark(Mark::LinkStart(target));
        self.open_links.push(OpenLink::Marked);
    }

    pub fn end_link(&mut self) {
        match self.open_links.pop() {
            Some(OpenLink::Anchor) => self.markup("</a>"),
            Some(OpenLink::Marked) => self.html.push_mark(Mark::LinkEnd),
            Some(OpenLink::Refused) | None => {}
        }
    }

    pub fn image(&mut self, source: &str, alt: &str, attributes: &[(&str, &str)]) {
        if !is_linkable(source) {
            return self.literal(alt);
        }
        if is_video(source) {
            self.markup("<video controls preload=\"metadata\"");
            self.media_attribute("src", source);
            self.markup(">");
            self.literal(alt);
            return self.markup("</video>");
        }
        self.markup("<img");
        self.media_attribute("src", source);
        self.markup(" loading=\"lazy\"");
        // An image that is a link's only content has to name it.
        let names_link = alt.is_empty() && !self.open_links.is_empty();
        self.attribute(
            "alt",
            if names_link { source.rsplit('/').next().unwrap_or("") } else { alt },
        );
        for (name, value) in attributes.iter().filter(|(_, value)| !value.is_empty()) {
            self.attribute(name, value);
        }
        self.markup(">");
        self.text.push_str(alt);
    }

    /// Writes an attribute that loads a file, unless its address is empty or unsafe.
    pub fn media_attribute(&mut self, name: &str, source: &str) {
        let Some(destination) = classify(source) else { return };
        self.html.markup.extend([" ", name, "=\""]);
        match destination {
            Destination::Absolute => escape(&mut self.html.markup, source.trim()),
            Destination::Relative => self.html.push_mark(Mark::ImagePath(source.trim().to_owned())),
        }
        self.markup("\"");
    }

    pub(super) fn inline_code(&mut self, code: &str) {
        let may_link = self.links_identifiers && self.open_links.is_empty();
        let identifier =
            may_link.then(|| autolink::identifier(code, self.mentions_features)).flatten();
        if let Some(identifier) = identifier {
            self.start_marked_link(Target::Identifier(identifier.to_owned()));
        }
        self.markup("<code>");
        self.literal(code);
        self.markup("</code>");
        if identifier.is_some() {
            self.end_link();
        }
    }
}
