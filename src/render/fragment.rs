//! Fills in the links and highlighting that the parser left open.

use tera::Value;

use crate::{
    highlight,
    markdown::escape,
    model::{Html, Mark, Target},
    site::{Destination, Origin, Site},
    url::Address,
};

/// Who reads the HTML.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Page,
    /// Links need their host, and there is no stylesheet.
    Feed,
}

/// The finished HTML, as a value that templates do not escape.
pub fn value(site: &Site, html: &Html, origin: Origin) -> Value {
    match html.marks.is_empty() {
        true => Value::safe_string(&html.markup),
        false => Value::safe_string(&complete(site, html, origin, Medium::Page)),
    }
}

pub fn complete(site: &Site, html: &Html, origin: Origin, medium: Medium) -> String {
    let origin = origin.of(html);
    let mut out = String::with_capacity(html.markup.len() + html.marks.len() * 40);
    let write_link = |out: &mut String, link: &str| match medium {
        Medium::Feed if link.starts_with('/') => escape(out, &site.base().absolute(link)),
        _ => escape(out, link),
    };
    let (mut written, mut in_link) = (0, false);
    for (at, mark) in &html.marks {
        out.push_str(&html.markup[written..*at]);
        written = *at;
        match mark {
            Mark::LinkStart(Target::Identifier(_)) if medium == Medium::Feed => {}
            Mark::LinkStart(target) => {
                let Some(link) = link_to(site, target, origin) else { continue };
                out.push_str(if matches!(target, Target::Identifier(_)) {
                    "<a class=\"name\" href=\""
                } else {
                    "<a href=\""
                });
                write_link(&mut out, &link);
                out.push_str("\">");
                in_link = true;
            }
            Mark::LinkEnd if std::mem::take(&mut in_link) => out.push_str("</a>"),
            Mark::LinkEnd => {}
            Mark::TitleOf(target) => {
                escape(&mut out, &site.links().title_of(origin, target, &site.theme.words))
            }
            // An empty image shows its alternative text and asks no server for anything.
            Mark::ImagePath(path) => write_link(
                &mut out,
                relative(site, origin, path, true).as_deref().unwrap_or("data:,"),
            ),
            Mark::Code { code, .. } if medium == Medium::Feed => escape(&mut out, code),
            Mark::Code { language, code } => highlight::write(&mut out, language, code),
        }
    }
    out + &html.markup[written..]
}

fn link_to(site: &Site, target: &Target, origin: Origin) -> Option<String> {
    let repository = site.history.repository.as_ref();
    match target {
        Target::Issue(number) => Some(repository?.issue(*number)),
        Target::ForeignIssue(path, number) => Some(repository?.neighbour(path).issue(*number)),
        Target::MergeRequest(number) => repository?.merge_request(*number),
        Target::User(name) => Some(repository?.user(name)),
        Target::Commit(hash) => Some(repository?.commit(hash)),
        Target::Cve(id) => {
            site.history.find_vulnerability(id).map(|_| site.base().link(&Address::advisory(id)))
        }
        Target::Identifier(name) => {
            // Unquoted, `--port` would also find every mention of a port.
            let is_plain_word = name.strip_prefix("--").is_some_and(|word| !word.contains('-'));
            let query = if is_plain_word { format!("\"{name}\"") } else { name.clone() };
            Some(
                site.base()
                    .link_with_query(&Address::search(), &[("q", &query), ("sort", "oldest")]),
            )
        }
        Target::Label(name) => site.links().label(name).map(|(link, _)| link),
        Target::Generated(anchor) => site.links().their_page(origin.file, anchor),
        Target::Relative(destination) => relative(site, origin, destination, false),
    }
}

fn relative(site: &Site, origin: Origin, destination: &str, is_image: bool) -> Option<String> {
    match site.links().follow(origin, destination) {
        Destination::Own(link) | Destination::LostAnchor(link) | Destination::Generated(link) => {
            Some(link)
        }
        Destination::Attachment(at) => Some(site.base().link(&site.links().attachment_address(at))),
        Destination::Withheld(_) | Destination::Nowhere => None,
        Destination::Elsewhere { path, anchor, .. } => {
            let link = site.history.repository.as_ref()?.file(&path, is_image);
            Some(if anchor.is_empty() {
                link
            } else {
                crate::url::with_anchor(&link, &crate::url::decode(&anchor))
            })
        }
    }
}
