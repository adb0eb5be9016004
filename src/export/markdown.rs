//! Releases as Markdown, in their authors' words and order.

use super::Selected;
use crate::{model::Block, site::Site};

/// One release has no heading of its own, as a GitHub release brings its title. Prose is left out
/// if `only_notes`.
pub fn markdown(
    site: &Site,
    selection: &[Selected],
    only_notes: bool,
    with_titles: bool,
) -> String {
    let mut blocks: Vec<String> = Vec::new();
    for Selected { release: id, notes } in selection {
        let entry = &site.history.releases[*id];
        if with_titles {
            let date = entry.date.map(|date| format!(" ({date})")).unwrap_or_default();
            blocks.push(format!("# {}{date}", site.titles().release(*id)));
        }
        let is_wanted = |at: &usize| notes.binary_search(&(entry.notes.start + *at)).is_ok();
        for section in &entry.content.sections {
            if only_notes && !section.notes().any(|at| is_wanted(&at)) {
                continue;
            }
            let heading = section.heading.as_ref();
            blocks.extend(
                heading
                    .map(|h| format!("{} {}", "#".repeat((h.depth + 2).min(6)), escape(&h.text))),
            );
            blocks.extend(section.blocks.iter().map(|block| match block {
                Block::Prose(_) if only_notes => String::new(),
                Block::Prose(prose) => prose.markdown.clone(),
                Block::Notes(run) => {
                    let items = run
                        .clone()
                        .filter(is_wanted)
                        .map(|at| item(&entry.content.notes[at].markdown));
                    items.collect::<Vec<_>>().join("\n")
                }
            }));
        }
    }
    blocks.retain(|block| !block.is_empty());
    super::printable(&blocks.join("\n\n")) + "\n"
}

pub fn item(markdown: &str) -> String {
    let lines = markdown
        .lines()
        .map(|line| if line.trim().is_empty() { String::new() } else { format!("  {line}") });
    format!("- {}", lines.collect::<Vec<_>>().join("\n").trim_start())
}

/// Plain text as Markdown that shows it.
pub fn escape(text: &str) -> String {
    let escaped =
        text.chars().flat_map(|c| "\\`*_[]<>|".contains(c).then_some('\\').into_iter().chain([c]));
    escaped.collect()
}
