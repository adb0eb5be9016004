//! XML that lists releases: AppStream's, Maven's changes.xml and xdoc, Android's and Sparkle's.
//!
//! Each has an element with a version for a release. Inside one, paragraphs and lists are HTML's,
//! and any other element with words of its own is a note.

mod sparkle;
mod tree;

use pulldown_cmark::{Tag, TagEnd};

use self::tree::{Element, Fault, Node};
use super::{
    Reader, SourceText, TextReader,
    events::{self, Events},
    html,
    spacing::Gap,
};
use crate::{
    diagnostic::{Code, Diagnostic},
    markdown::Spanned,
    version::Version,
};

pub const READER: Reader = Reader::Text(TextReader::new(read));

/// A mere list of versions is no changelog.
pub fn recognises(text: &str) -> bool {
    releases(&tree::parse(text).0).iter().any(|(_, release)| !release.children.is_empty())
}

fn read<'a>(source: &'a SourceText, warnings: &mut Vec<Diagnostic>) -> Vec<Spanned<'a>> {
    let (text, mut out) = (source.as_str(), Events::default());
    let (root, fault) = tree::parse(text);
    for (version, release) in releases(&root) {
        let title = date_of(release).map_or(version.clone(), |date| format!("{version} - {date}"));
        // What a name such as "initial" stands for is settled as in any other changelog.
        let (heading, title) = match is_version(&version) {
            true => (events::release_heading(2, version.split(' ').next()), title),
            false => (events::heading(2), format!("Version {title}")),
        };
        out.open_block(heading, release.span.start..release.span.start + 1);
        out.text(&title);
        out.close();
        if let Some(summary) = release.attribute(&["description"]) {
            out.element(Tag::Paragraph, summary);
        }
        match sparkle::notes(release) {
            Some((notes, span)) => {
                let place = |offset| text.floor_char_boundary(span.end.min(span.start + offset));
                html::write(&notes, 3, &place, &mut out);
            }
            None => write_blocks(release, &mut out),
        }
        end_notes(release.span.end, &mut out);
    }
    if let Some(Fault { offset, cause }) = fault {
        let message = format!("the XML is broken here, so the rest is shown as it is: {cause}");
        let remedy = "close each tag that is opened, and write `<` in text as `&lt;`";
        let warning = Diagnostic::new(Code::UnsupportedMarkup, message, remedy);
        warnings.push(warning.at_line(source.line(offset)));
        out.code_block("xml", &text[offset..], offset..text.len());
    }
    out.finish()
}

/// The outermost elements that are releases, with their versions. Beside one, a name will do.
fn releases(parent: &Element) -> Vec<(String, &Element)> {
    let has_version = parent.elements().filter_map(version_of).any(|it| is_version(&it));
    let below = parent.elements().flat_map(|element| match version_of(element) {
        Some(version) if has_version => vec![(version, element)],
        _ => releases(element),
    });
    below.collect()
}

fn is_version(written: &str) -> bool {
    written.split(' ').next().and_then(Version::parse).is_some()
}

fn version_of(element: &Element) -> Option<String> {
    if element.name == "item" {
        return sparkle::version(element);
    }
    if element.name == "section" {
        let title = element.attribute(&["name"])?.split(' ').take(3);
        let mut versions =
            title.filter(|word| word.contains('.') && Version::parse(word).is_some());
        return versions.next().map(str::to_owned);
    }
    (["release", "changes"].contains(&&*element.name) || element.name.ends_with("version"))
        .then_some(())?;
    // AppStream puts a tilde before a pre-release.
    let written = element.attribute(&["version", "ver", "versionname", "number"])?;
    Some(written.trim_end_matches('.').replace('~', "-"))
}

fn date_of(release: &Element) -> Option<String> {
    if release.name == "item" {
        return sparkle::date(release);
    }
    release.attribute(&["date", "changedate", "releasedate", "rtext"]).map(str::to_owned).or_else(
        || {
            let moment =
                jiff::Timestamp::from_second(release.attribute(&["timestamp"])?.parse().ok()?);
            Some(jiff::tz::Offset::UTC.to_datetime(moment.ok()?).date().to_string())
        },
    )
}

/// Translations tell nothing new, and AppStream's `artifacts` and `tags` nothing of changes.
fn is_shown(element: &&Element) -> bool {
    element.attribute(&["xml:lang", "lang"]).is_none_or(|language| language == "en")
        && !["artifacts", "tags"].contains(&&*element.name)
}

fn write_blocks(parent: &Element, out: &mut Events) {
    if parent.has_own_words() {
        return write_block(Tag::Paragraph, parent, out);
    }
    for element in parent.elements().filter(is_shown) {
        match &*element.name {
            "p" | "url" => write_block(Tag::Paragraph, element, out),
            "subsection" => {
                end_notes(element.span.start, out);
                out.open_block(events::heading(3), element.span.start..element.span.start + 1);
                out.text(element.attribute(&["name"]).unwrap_or_default());
                out.close();
                write_blocks(element, out);
            }
            "description" => write_blocks(element, out),
            name if ["li", "change"].contains(&name) || element.has_own_words() => {
                if out.parent().is_none() {
                    out.open_block(Tag::List(None), element.span.clone());
                }
                write_block(Tag::Item, element, out);
            }
            _ => write_blocks(element, out),
        }
    }
}

fn end_notes(offset: usize, out: &mut Events) {
    if let Some(TagEnd::List(_)) = out.parent() {
        out.close_at(offset);
    }
}

/// Maven has a note's kind, issue and author in attributes.
fn write_block(tag: Tag<'static>, element: &Element, out: &mut Events) {
    if tag == Tag::Paragraph {
        end_notes(element.span.start, out);
    }
    out.open_block(tag, element.span.clone());
    if let Some(kind) =
        element.attribute(&["type"]).filter(|_| ["action", "change"].contains(&&*element.name))
    {
        out.text(&format!("{kind}: "));
    }
    write_words(element, &mut Gap::default(), out);
    if let Some(issue) = element.attribute(&["issue"]) {
        let sign = if issue.starts_with(char::is_numeric) { "#" } else { "" };
        out.text(&format!(" ({sign}{issue})"));
    }
    if let Some(names) = element.attribute(&["due-to"]) {
        out.text(&format!(" Thanks to {names}."));
    }
    out.close();
}

fn write_words(parent: &Element, gap: &mut Gap, out: &mut Events) {
    for node in &parent.children {
        let element = match node {
            Node::Text(text) => {
                write_with_code(text, gap, out);
                continue;
            }
            Node::Element(element) if is_shown(&element) => element,
            Node::Element(_) => continue,
        };
        let tag = match (&*element.name, &element.children[..]) {
            ("em" | "i", _) => Some(Tag::Emphasis),
            ("b" | "strong", _) => Some(Tag::Strong),
            ("a", _) => element.attribute(&["href"]).map(events::link),
            ("code", [Node::Text(code)]) => {
                gap.start_word(out);
                out.code(code);
                continue;
            }
            _ => None,
        };
        match tag {
            Some(tag) => {
                gap.start_word(out);
                out.open(tag);
                write_words(element, gap, out);
                out.close();
            }
            None => {
                gap.write(" ", out);
                write_words(element, gap, out);
                gap.write(" ", out);
            }
        }
    }
}

/// People write Markdown's backticks here too.
fn write_with_code(text: &str, gap: &mut Gap, out: &mut Events) {
    let parts: Vec<&str> = text.split('`').collect();
    if parts.len().is_multiple_of(2) || text.contains("``") {
        return gap.write(text, out);
    }
    for two in parts.chunks(2) {
        gap.write(two[0], out);
        if let Some(code) = two.get(1) {
            gap.start_word(out);
            out.code(code);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::format::invariants::check_xml;

    #[rustfmt::skip]
    const PLAIN: &[&str] = &[
        "\n", " ", "word ", "é", "&amp;", "&", "`", "<p>", "</p>", "<ul>", "</ul>", "<li>", "</li>", "<em>",
        "</em>", "<code>", "</code>", "<br/>", "<action type='fix' issue='1'>", "</action>",
    ];
    const OTHERS: &[&str] =
        &["<", ">", "<![CDATA[", "]]>", "<!--", "-->", "<release version='1.0'>", "</release>"];

    proptest! {
        #![proptest_config(crate::testing::seeded(512))]

        #[test]
        fn any_text_gives_balanced_events(parts in prop::collection::vec(prop::sample::select([PLAIN, OTHERS].concat()), 0..40)) {
            check_xml(&parts.concat());
        }

        #[test]
        fn a_release_keeps_its_words(parts in prop::collection::vec(prop::sample::select(PLAIN), 0..40)) {
            let text = format!("<release version='1.0'>{}", parts.concat());
            prop_assert_eq!(check_xml(&text).matches("word").count(), text.matches("word").count());
        }
    }
}
