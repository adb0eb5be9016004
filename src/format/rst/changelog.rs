//! The `changelog` and `change` directives of SQLAlchemy, Alembic and Mako.

use pulldown_cmark::Tag;

use super::{Parser, blocks::Around, directives::Directive};

impl Parser {
    /// A release heading, one level below the title above it. A pre-release that has two dates
    /// has the final release's first and its own last.
    pub(super) fn release(&mut self, mut directive: Directive, is_shelved: bool) {
        let version = directive.option("version").unwrap_or_default();
        let title = match directive.option("released").filter(|date| !date.is_empty()) {
            Some(date) => format!("{version} ({date})"),
            // Its notes still wait in a folder.
            None if is_shelved || directive.option("include_notes_from").is_some() => {
                format!("{version} (unreleased)")
            }
            None => version,
        };
        let span = directive.span.start..directive.lines[0].span().end;
        self.heading(self.section_level + 1, &title, span);
        self.blocks(directive.body());
    }

    /// A note, as "[bug] [orm] Its text. (#12)".
    pub(super) fn change(&mut self, mut directive: Directive) {
        let listed = |options: &[&str], show: fn(&str) -> String| -> Vec<String> {
            let values: Vec<String> = options.iter().filter_map(|o| directive.option(o)).collect();
            let values = values.iter().flat_map(|value| value.split(',')).map(str::trim);
            values.filter(|value| !value.is_empty()).map(show).collect()
        };
        let before = listed(&["tags", "tag"], |tag| format!("[{tag}] ")).concat();
        let mut references = listed(&["tickets", "pullreq"], |ticket| {
            format!("#{}", ticket.trim_start_matches("github:").trim_start_matches('#'))
        });
        references.extend(listed(&["changeset"], str::to_owned));
        let after = match references.is_empty() {
            true => String::new(),
            false => format!(" ({})", references.join(", ")),
        };
        let also_in = listed(&["versions"], str::to_owned).join(", ");

        let span = directive.span.clone();
        self.out.open_block(Tag::List(None), span.clone());
        self.out.open(Tag::Item);
        self.blocks_with(Around { before: &before, after: &after }, directive.body(), span.clone());
        if !also_in.is_empty() {
            self.out.open_block(Tag::Paragraph, span);
            self.out.text(&format!("Also in {also_in}."));
            self.out.close();
        }
        self.out.close();
        self.out.close();
    }
}
