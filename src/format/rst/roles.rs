//! Roles: `` :name:`text` ``. Most name a thing in a program, so an unknown one is code.

use pulldown_cmark::{Event, LinkType, Tag};

use super::{definitions, syntax::unescaped};
use crate::format::events::{self, Events};

/// The words of which projects make their roles for an issue or pull request, such as `gh-issue`.
const TRACKER_WORDS: &[&str] = &["issue", "pr", "pull", "bug", "ticket", "gh", "github"];

pub fn write(role: &str, written: &str, out: &mut Events) {
    let role = role.to_lowercase();
    // The domain or inventory in `py:class` and `external+python:ref` changes nothing that is shown.
    let name = role.rsplit(':').next().unwrap_or_default();
    let text = unescaped(written);
    let (title, target) = title_and_target(&text);
    let shown = title.unwrap_or(target);
    let mut link = |url: String, name: &str| out.element(events::link(&url), title.unwrap_or(name));
    match name {
        "" if names_an_object(title, target) => out.code(title.unwrap_or(object_name(target))),
        "" | "code" | "literal" | "math" | "samp" | "file" | "kbd" | "regexp" => out.code(written),
        "emphasis" | "dfn" | "title-reference" | "title" | "t" => out.element(Tag::Emphasis, &text),
        "strong" | "guilabel" => out.element(Tag::Strong, &text),
        "menuselection" => out.element(Tag::Strong, &text.replace("-->", "→")),
        "sub" | "subscript" => out.element(Tag::Subscript, &text),
        "sup" | "superscript" => out.element(Tag::Superscript, &text),
        // The usual names for roles that are made from `raw`.
        "raw-html" | "raw_html" => out.push(Event::InlineHtml(written.to_owned().into())),
        "raw-latex" | "raw_latex" => {}
        "abbr" | "index" | "spelling" | "ignore" | "word" => out.text(shown),
        "doc" | "ref" | "term" | "numref" => {
            let destination = match name {
                "doc" => format!("doc:{target}"),
                _ => format!("ref:{}", definitions::normal(target)),
            };
            // A docs site shows the title of what a shortcut leads to.
            let is_titled = title.is_some() || name == "term";
            let link_type = if is_titled { LinkType::Inline } else { LinkType::Shortcut };
            out.element(events::link_of_type(link_type, &destination), shown);
        }
        "pep" | "rfc" => {
            let (number, part) = target.split_at(target.find('#').unwrap_or(target.len()));
            let url = match name {
                "pep" => format!("https://peps.python.org/pep-{number:0>4}/{part}"),
                _ => format!("https://datatracker.ietf.org/doc/html/rfc{number}{part}"),
            };
            link(url, &format!("{} {number}", name.to_uppercase()));
        }
        "pypi" => link(format!("https://pypi.org/project/{target}/"), target),
        "ghsa" | "cve" | "cwe" => {
            let prefix = name.to_uppercase() + "-";
            out.text(&[&prefix, target.trim_start_matches(&prefix)].concat());
        }
        "user" | "ghuser" | "gh-user" | "github_user" | "github-user" => {
            let handle = target.trim_start_matches('@');
            out.text(&match title.filter(|title| title.trim_start_matches('@') != handle) {
                Some(title) => format!("{title} (@{handle})"),
                None => format!("@{handle}"),
            });
        }
        _ => match (references(name, target), title) {
            (Some(references), Some(title)) if !title.contains(target) => {
                out.text(&format!("{title} ({references})"));
            }
            (Some(references), _) => out.text(title.unwrap_or(&references)),
            (None, _) => out.code(title.unwrap_or_else(|| object_name(target))),
        },
    }
}

/// `title <target>`, or a target alone.
pub fn title_and_target(text: &str) -> (Option<&str>, &str) {
    match text.strip_suffix('>').and_then(|rest| rest.rsplit_once('<')) {
        Some(("", target)) => (None, target),
        // `Vec<T>` has no space before its bracket, and no dots or slashes in it.
        Some((title, target)) if title.ends_with([' ', '\n']) || target.contains(['.', '/']) => {
            (Some(title.trim_end()), target)
        }
        _ => (None, text),
    }
}

/// `12, 13` as "#12, #13". Numbers in another tracker keep its name, as in "bpo-12".
fn references(role: &str, text: &str) -> Option<String> {
    let is_tracker = |word: &str| {
        TRACKER_WORDS.contains(&word) || TRACKER_WORDS.contains(&word.trim_start_matches("gh"))
    };
    let sign = match role {
        "mr" => "!".to_owned(),
        _ if role.split(['-', '_']).any(is_tracker) => "#".to_owned(),
        _ => format!("{role}-"),
    };
    let references = text.split(',').map(str::trim).map(|reference| {
        let (repository, number) = reference.rsplit_once('#').unwrap_or(("", reference));
        let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| format!("{repository}{sign}{number}"))
    });
    // `` :data:`0` `` is a value.
    let is_value = matches!(role, "const" | "data" | "obj" | "commit");
    references.collect::<Option<Vec<_>>>().filter(|_| !is_value).map(|all| all.join(", "))
}

/// Whether text without a role is written as only a reference is: `~a.b.C`, `!C` or `title <a.b.C>`.
fn names_an_object(title: Option<&str>, target: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let path = target.strip_prefix(['~', '!']).or(title.and(Some(target)));
    // `!important` and `~user` mean what they say.
    let is_of_code =
        |path: &&str| path.contains(['.', '_', '(']) || path.starts_with(char::is_uppercase);
    path.filter(is_of_code).is_some_and(|path| {
        path.trim_end_matches("()").trim_start_matches('.').split('.').all(is_name)
    })
}

/// `~a.b.C` is shown as `C`, and the `!` of `!C` or the dot of `.C` only guides Sphinx.
fn object_name(target: &str) -> &str {
    let target = target.trim_start_matches('!');
    match target.strip_prefix('~') {
        Some(path) => path.rsplit('.').next().unwrap_or(path),
        None => target.strip_prefix('.').unwrap_or(target),
    }
}
