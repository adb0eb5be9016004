//! The report as text for a terminal and as Markdown for a ticket.

use super::{
    Report,
    parts::{Entry, Layout, Part},
};
use crate::{
    export::{markdown, printable},
    word::Word,
};

impl Report<'_> {
    pub fn text(&self) -> String {
        let mut out = format!("{}\n{}\n", self.title(), self.preface().join("\n"));
        for part in self.parts() {
            out += &format!("\n{} ({})\n", part.title, part.entries.len());
            if part.layout == Layout::Folded {
                out += "  Listed by --format md and --format json.\n";
                continue;
            }
            for Entry { text, remark, .. } in part.entries {
                let remark = if remark.is_empty() { remark } else { format!(" [{remark}]") };
                out += &format!("  - {}{remark}\n", text.replace('\n', "\n    "));
            }
        }
        printable(&out)
    }

    pub fn markdown(&self) -> String {
        let top = [self.title()].into_iter().chain(self.preface());
        let top: Vec<String> = top.map(|line| markdown::escape(&line)).collect();
        let mut out = format!("# {}\n", top.join("\n\n"));
        for Part { title, entries, layout } in self.parts() {
            let title = markdown::escape(&format!("{title} ({})", entries.len()));
            let checkbox = if layout == Layout::Checklist { "[ ] " } else { "" };
            let items = entries.iter().map(|Entry { markdown: text, remark, .. }| {
                let remark =
                    if remark.is_empty() { String::new() } else { format!("**{remark}:** ") };
                markdown::item(&format!("{checkbox}{remark}{text}"))
            });
            let items = items.collect::<Vec<_>>().join("\n");
            out += &match layout {
                Layout::Folded => {
                    format!("\n<details>\n<summary>{title}</summary>\n\n{items}\n\n</details>\n")
                }
                _ => format!("\n## {title}\n\n{items}\n"),
            };
        }
        printable(&out)
    }

    fn title(&self) -> String {
        let (upgrade, titles) = (&self.upgrade, self.site.titles());
        let title =
            if upgrade.is_downgrade() { Word::UpgradeTitleDown } else { Word::UpgradeTitle };
        let from = self.earlier_start.map_or_else(|| titles.release(upgrade.from), str::to_owned);
        let to = titles.version(upgrade.to);
        self.site.theme.words.with(title, &[("from", &from), ("to", &to)])
    }

    /// What the report took its input for, what it covers, and what it leaves out.
    fn preface(&self) -> Vec<String> {
        let words = &self.site.theme.words;
        let taken = self.taken_for.iter().map(|&(asked, id)| {
            let release = self.site.titles().version(id);
            words.with(Word::UpgradeTakenFor, &[("asked", asked), ("release", &release)])
        });
        let gap = self.earlier_start.map(|asked| {
            let release = self.site.titles().release(self.upgrade.from);
            words.with(Word::UpgradeStartsLater, &[("asked", asked), ("release", &release)])
        });
        let mut lines: Vec<String> =
            gap.into_iter().chain(taken).chain([self.coverage()]).collect();
        for (word, is_found) in
            [(Word::UpgradeNamesFound, true), (Word::UpgradeNamesUnmatched, false)]
        {
            let names = self.mentions.iter().filter(|(_, count)| (*count > 0) == is_found);
            let names: Vec<&str> = names.map(|(name, _)| name.as_str()).collect();
            lines.extend(
                (!names.is_empty()).then(|| format!("{} {}", words.get(word), names.join(", "))),
            );
        }
        if !self.hidden_actions.is_empty() {
            let count = self.hidden_actions.len().to_string();
            lines.push(words.with(Word::UpgradeHidden, &[("n", &count)]));
        }
        lines
    }

    fn coverage(&self) -> String {
        let labels: Vec<String> =
            self.releases().map(|id| self.site.titles().version(id)).collect();
        let words = &self.site.theme.words;
        match labels.len() {
            0 if self.upgrade.from == self.upgrade.to => words.get(Word::UpgradeSame).into(),
            0 => words.get(Word::UpgradeCoversNone).into(),
            count => {
                let covers = words.with(Word::UpgradeCovers, &[("n", &count.to_string())]);
                format!("{covers}: {}", labels.join(", "))
            }
        }
    }
}
