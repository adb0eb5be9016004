//! The latest version as a badge for READMEs.

use crate::{history::ReleaseId, markdown::escaped, site::Site, word::Word};

const COLOUR: &str = "#0b6bcb";

pub fn render(site: &Site, id: ReleaseId) -> String {
    const MOST_CHARS: usize = 40;
    let version = site.titles().version(id);
    let label = site.theme.words.get(Word::BadgeLabel);
    let mut shown: String = version.chars().filter(|c| !c.is_control()).take(MOST_CHARS).collect();
    shown.extend(version.chars().nth(MOST_CHARS).map(|_| '…'));

    let (left, right) = (width(label), width(&shown));
    let (label, version) = (escaped(label), escaped(&shown));
    let (all, middles) = (left + right, [left / 2, left + right / 2]);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{all}" height="20" role="img" aria-label="{label}: {version}">
<title>{label}: {version}</title>
<clipPath id="r"><rect width="{all}" height="20" rx="3"/></clipPath>
<g clip-path="url(#r)"><rect width="{left}" height="20" fill="#555"/><rect x="{left}" width="{right}" height="20" fill="{COLOUR}"/></g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" text-anchor="middle"><text x="{}" y="14">{label}</text><text x="{}" y="14">{version}</text></g>
</svg>
"##,
        middles[0], middles[1]
    )
}

/// About what a text takes in 11px Verdana, with padding. An image cannot ask the font.
fn width(text: &str) -> usize {
    let of_letter = |letter: char| match letter {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ' ' => 4,
        'f' | 'r' | 't' | '-' => 5,
        'm' | 'w' | 'M' | 'W' | '\u{2e80}'.. => 11,
        'A'..='Z' => 8,
        _ => 7,
    };
    12 + text.chars().map(of_letter).sum::<usize>()
}
