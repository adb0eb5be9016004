//! What the first words of a note say about it: `[BUGFIX]`, `feat(cli)!:`, `**scope:**`, `kubeadm:`.

use pulldown_cmark::{Event, Tag as Element};

use super::{kinds, piece, topic};
use crate::{
    config::Config,
    markdown::{self, Spanned},
    model::{Kind, Tag},
};

#[derive(Default)]
pub struct Prefix {
    pub kind: Option<Kind>,
    /// Marked up as a scope, and so certainly an area.
    pub scope: Option<Tag>,
    /// A plain word before a colon.
    pub component: Option<Tag>,
}

pub fn read(text: &str, events: &[Spanned], config: &Config) -> Prefix {
    let mut prefix = Prefix::default();
    let mut rest = &text[..text.floor_char_boundary(120)];
    let kind_of = |word: &str| config.kind_called(word).or_else(|| kinds::of_phrase(word));

    prefix.kind = rest.chars().next().filter(|c| !c.is_ascii()).and_then(kinds::of_emoji);
    rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && !"[(@".contains(c));
    while let Some((tag, after)) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        let kind =
            tag.split(['/', ',']).find_map(|word| kind_of(word).or_else(|| kinds::of_tag(word)));
        prefix.component = prefix.component.or_else(|| component(tag).filter(|_| kind.is_none()));
        prefix.kind = prefix.kind.or(kind);
        rest = after.trim_start_matches([' ', ':']);
    }

    prefix.kind = prefix.kind.or_else(|| kind_of(word_before_number(rest)?));
    prefix.kind = prefix.kind.or_else(|| kind_of(word_before_dash(rest)?));

    let marked = marked_up_start(events);
    if let Some(scope) = marked.as_deref().and_then(|m| m.strip_prefix('(')?.strip_suffix(')')) {
        prefix.scope = scope_tag(scope);
    } else if let Some(label) = label(rest) {
        let (bare, is_breaking) =
            label.strip_suffix('!').map_or((label, false), |bare| (bare, true));
        let scoped = bare.strip_suffix(')').and_then(|bare| bare.split_once('('));
        let (word, scope) = scoped.map_or((bare, None), |(word, scope)| (word, Some(scope)));
        match kind_of(word) {
            Some(kind) => {
                prefix.kind =
                    if is_breaking { Some(Kind::Breaking) } else { prefix.kind.or(Some(kind)) };
                prefix.scope = scope.and_then(scope_tag);
            }
            None if marked.is_some_and(|marked| marked.trim_end_matches(':') == label) => {
                prefix.scope = component(label);
            }
            None => prefix.component = component(label).or(prefix.component),
        }
    }
    prefix
}

/// Whether a line opens like "Fixed: text" or "Feature - text".
pub fn starts_with_kind(line: &str) -> bool {
    let mut words = [word_before_dash(line), word_before_number(line), label(line)].into_iter();
    words.any(|word| word.and_then(kinds::of_phrase).is_some())
}

fn word_before_dash(text: &str) -> Option<&str> {
    let (word, rest) = text.split_once(' ')?;
    let is_dash = rest.strip_prefix(['-', '–', '—'])?.starts_with(' ');
    (is_dash && word.chars().all(char::is_alphabetic)).then_some(word)
}

/// The label in "Fix #12: text" or "bug #12 text". In "Fix #12 for good" the word is a verb.
fn word_before_number(text: &str) -> Option<&str> {
    let (word, rest) = text.split_once(' ')?;
    let after = rest.strip_prefix('#')?.trim_start_matches(|c: char| c.is_ascii_digit());
    (after.starts_with(':') || ["bug", "feature", "security"].contains(&word)).then_some(word)
}

/// The words before the first colon.
fn label(text: &str) -> Option<&str> {
    let at = text.find([':', '：', '\n'])?;
    (text[at..].starts_with(": ") || text[at..].starts_with(":\n") || text[at..].starts_with('：'))
        .then(|| &text[..at])
}

fn scope_tag(scope: &str) -> Option<Tag> {
    Tag::new(scope).filter(|_| scope.contains(char::is_alphabetic))
}

fn component(label: &str) -> Option<Tag> {
    let is_plain = label.chars().all(|c| c.is_alphanumeric() || " -_./@+#".contains(c));
    let is_name = is_plain
        && label.split(' ').count() <= 2
        && !label.starts_with("CVE-")
        && !label.trim_end_matches('#').contains('#')
        && !markdown::is_commit(label);
    topic::area_of(label).filter(|tag| is_name && !tag.slug.starts_with("action-"))
}

/// The text of the bold or italic words that the note starts with.
fn marked_up_start(events: &[Spanned]) -> Option<String> {
    let at = usize::from(matches!(events.first()?.0, Event::Start(Element::Paragraph)));
    let is_marked = matches!(events.get(at)?.0, Event::Start(Element::Strong | Element::Emphasis));
    is_marked.then(|| markdown::plain_text(&events[at..at + piece::element_length(&events[at..])]))
}
