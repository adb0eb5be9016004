//! Lists that are written in HTML, with an item on each line.

use crate::format::Edit;

/// Each line stays one, and so keeps its number.
pub fn respell(start: usize, block: &str) -> Option<Edit> {
    let lines: Vec<&str> = block.lines().map(str::trim).collect();
    let ["<ul>", items @ .., "</ul>"] = &lines[..] else { return None };
    let bullet = |line: &&str| {
        let words = line.strip_prefix("<li>")?.strip_suffix("</li>")?;
        Some(format!("- {}\n", words.trim())).filter(|_| !words.contains("<li>"))
    };
    let list: String = items.iter().map(bullet).collect::<Option<_>>()?;
    Some(Edit { span: start..start + block.len(), text: format!("\n{list}\n").into() })
}
