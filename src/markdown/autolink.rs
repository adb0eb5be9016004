//! Finds what is a link without being written as one: addresses, `#123`, `@name`, CVEs and flags.

use std::ops::Range;

use linkify::{LinkFinder, LinkKind};

use super::emoji;
use crate::model::Target;

pub enum Found {
    /// With the scheme that it lacks, if it lacks one.
    Url(&'static str),
    Target(Target),
    Emoji(&'static str),
}

/// What can be linked in `text`, in order and without overlap.
pub fn find(text: &str) -> Vec<(Range<usize>, Found)> {
    let mut found = Vec::new();
    let mut searched = 0;
    let (has_www, has_at) = (text.contains("www."), text.contains('@'));
    if has_www || has_at || text.contains("://") {
        let mut finder = LinkFinder::new();
        let kinds = [LinkKind::Url, LinkKind::Email];
        finder.url_must_have_scheme(!has_www).kinds(&kinds[..1 + usize::from(has_at)]);
        for link in finder.links(text) {
            let scheme = match link.as_str() {
                url if url.starts_with("https://") || url.starts_with("http://") => Some(""),
                // linkify also takes `unix://` and `javascript://` for links.
                url if url.contains("://") => None,
                url if url.starts_with("www.") => Some("http://"),
                url if is_email(url, &text[link.end()..]) => Some("mailto:"),
                _ => continue,
            };
            references(text, searched..link.start(), &mut found);
            searched = link.end();
            found.extend(scheme.map(|scheme| (link.start()..link.end(), Found::Url(scheme))));
        }
    }
    references(text, searched..text.len(), &mut found);
    found
}

/// Neither `kettle@1.2.x` nor `git@example.org:kettle.git` is an e-mail address.
fn is_email(address: &str, after: &str) -> bool {
    let Some((name, domain)) = address.split_once('@') else { return false };
    let is_version = domain.trim_start_matches('v').starts_with(char::is_numeric);
    let is_remote = matches!(after.as_bytes(), [b':' | b'/', next, ..] if *next != b' ');
    !name.contains('/') && !domain.contains('/') && !is_version && !is_remote
}

fn references(text: &str, within: Range<usize>, found: &mut Vec<(Range<usize>, Found)>) {
    let bytes = &text.as_bytes()[..within.end];
    let may_start =
        |byte: &u8| matches!(byte, b'#' | b'@' | b'!' | b'C' | b'G' | b'-' | b':' | b'(');
    let mut at = within.start;
    while let Some(skipped) = bytes[at..].iter().position(may_start) {
        at += skipped;
        let is_glued = |byte: &u8| byte.is_ascii_alphanumeric() || b"_/&=-".contains(byte);
        let starts_word = !bytes[..at].last().is_some_and(is_glued);
        let free_from = found.last().map_or(0, |(last, _)| last.end).max(within.start);
        let reference = match starts_word {
            true => reference(&text[at..within.end])
                .map(|(span, what)| (at + span.start..at + span.end, what)),
            false if bytes[at] == b'#' => foreign_issue(&text[..within.end], free_from, at),
            false => None,
        };
        match reference {
            Some((span, what)) => {
                at = span.end;
                found.push((span, what));
            }
            None => at += 1,
        }
    }
}

/// `owner/name#12`, whose `#` is at `sign` and which starts no earlier than `from`.
fn foreign_issue(text: &str, from: usize, sign: usize) -> Option<(Range<usize>, Found)> {
    let digits = leading(&text[sign + 1..], b"-_");
    let number = digits.parse().ok()?;
    let belongs = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_./".contains(byte);
    let start = sign - text.as_bytes()[from..sign].iter().rev().take_while(belongs).count();
    let (owner, name) = text[start..sign].split_once('/')?;
    let is_name = |name: &str| name.starts_with(char::is_alphanumeric) && !name.contains('/');
    (is_name(owner) && !owner.contains('.') && is_name(name)).then(|| {
        let target = Target::ForeignIssue(text[start..sign].into(), number);
        (start..sign + 1 + digits.len(), Found::Target(target))
    })
}

/// The reference that `text` starts with.
fn reference(text: &str) -> Option<(Range<usize>, Found)> {
    let (sign, rest) = text.split_at(1);
    let word = leading(rest, b"-_");
    let number = || word.parse().ok().filter(|_| !word.starts_with('0'));
    let target = match sign {
        "#" => Target::Issue(number()?),
        "!" => Target::MergeRequest(number()?),
        "G" => Target::Issue(word.strip_prefix("H-")?.parse().ok()?),
        "@" if !word.is_empty() && rest[word.len()..].starts_with("[bot]") => {
            let name = &rest[..word.len() + "[bot]".len()];
            return Some((0..name.len() + 1, Found::Target(Target::User(name.to_owned()))));
        }
        // `@scope/package` and `@app.get()` are code.
        "@" if !word.is_empty() && !continues_as_code(&rest[word.len()..]) => {
            Target::User(word.to_owned())
        }
        "C" => return cve(text).map(|id| (0..id.len(), Found::Target(Target::Cve(id.to_owned())))),
        "-" => {
            let name = flag(text)?;
            return Some((0..name.len(), Found::Target(Target::Identifier(name.to_owned()))));
        }
        "(" if is_commit(word) && rest[word.len()..].starts_with(')') => {
            return Some((1..word.len() + 1, Found::Target(Target::Commit(word.to_owned()))));
        }
        ":" => return emoji::leading(text).map(|(emoji, length)| (0..length, Found::Emoji(emoji))),
        _ => return None,
    };
    Some((0..word.len() + 1, Found::Target(target)))
}

/// The letters, digits and `extra` characters that `text` starts with.
fn leading<'t>(text: &'t str, extra: &[u8]) -> &'t str {
    let belongs = |byte: &u8| byte.is_ascii_alphanumeric() || extra.contains(byte);
    text[..text.bytes().take(100).take_while(belongs).count()].trim_end_matches('-')
}

fn continues_as_code(after: &str) -> bool {
    matches!(after.as_bytes(), [b'/' | b'(', ..] | [b'.', b'a'..=b'z', ..])
}

/// Whether a word is an abbreviated or whole commit hash, and not a number or a word like "defaced".
pub fn is_commit(word: &str) -> bool {
    (7..=40).contains(&word.len())
        && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
        && word.contains(|c: char| c.is_ascii_digit())
        && word.contains(|c: char| c.is_ascii_alphabetic())
}

fn cve(text: &str) -> Option<&str> {
    let (year, rest) = text.strip_prefix("CVE-")?.split_at_checked(4)?;
    let digits = rest.strip_prefix('-')?.bytes().take_while(u8::is_ascii_digit).count();
    let is_id = year.bytes().all(|byte| byte.is_ascii_digit()) && (4..=12).contains(&digits);
    is_id.then(|| &text[.."CVE-0000-".len() + digits])
}

/// The distinct CVE ids in `text`, in order.
pub fn cves_in(text: &str) -> Vec<String> {
    if !text.contains("CVE-") {
        return Vec::new();
    }
    let ids = text.match_indices("CVE-").filter_map(|(at, _)| cve(&text[at..]));
    ids.collect::<indexmap::IndexSet<_>>().into_iter().map(str::to_owned).collect()
}

fn flag(text: &str) -> Option<&str> {
    let name = leading(text.strip_prefix("--")?, b"-_");
    (name.len() > 1 && name.starts_with(char::is_alphabetic)).then(|| &text[..name.len() + 2])
}

/// The flag or feature gate that a code span names.
pub fn identifier(code: &str, may_be_gate: bool) -> Option<&str> {
    let name = code.split('=').next()?;
    let is_gate = || {
        name.starts_with(char::is_uppercase)
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && name.contains(char::is_lowercase)
            && name[1..].contains(char::is_uppercase)
    };
    flag(code).or_else(|| (may_be_gate && name.is_ascii() && is_gate()).then_some(name))
}
