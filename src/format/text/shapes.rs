//! What a line looks like: a bullet, a rule, a label, or the rest of the line above.

use crate::format::lines::Line;

/// A line of this width may have ended because it was full.
const FULL_LINE: std::ops::RangeInclusive<usize> = 50..=100;
const BULLETS: &[&str] =
    &["-", "*", "+", "o", ".", "!", "•", "·", "**", "***", "--", "*)", "=>", "->"];

/// The length of the bullet or number that starts a line, and that number.
pub fn bullet(line: &Line) -> Option<(usize, Option<u64>)> {
    let (word, rest) = line.text.split_once([' ', '\t'])?;
    // `#12:` starts a note as a bullet does, and stays a part of it.
    let issue = word.strip_prefix('#').and_then(|rest| rest.strip_suffix(':'));
    // So does `[core]` at the margin.
    let area = word.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let is_area = line.indent == 0
        && area.is_some_and(|area| {
            area.len() > 1 && area.bytes().all(|byte| byte.is_ascii_alphabetic())
        })
        && rest.starts_with(|c: char| c.is_uppercase() || c == '`');
    // And `[POT-12]`, at any indent.
    let is_ticket = area.and_then(|it| it.split_once('-')).is_some_and(|(project, number)| {
        project.bytes().all(|byte| byte.is_ascii_uppercase()) && number.parse::<u32>().is_ok()
    }) && rest.starts_with(|c: char| c.is_uppercase() || c == '-');
    if is_area || is_ticket || issue.is_some_and(|number| number.parse::<u32>().is_ok()) {
        return Some((0, None));
    }
    // `-Fixed` lacks its space, but `-Wall` and `-Xmx` are flags.
    if matches!(word.as_bytes(), [b'-', b'A'..=b'V', b'a'..=b'z', b'a'..=b'z', ..])
        && !word.contains('=')
    {
        return Some((1, None));
    }
    let label = word.trim_start_matches('(').strip_suffix(['.', ')']).filter(|l| l.len() <= 3);
    let number = label.and_then(|label| match label.as_bytes() {
        // After `z.` comes `aa.`.
        [letter @ b'a'..=b'z', more @ ..] if more.iter().all(|next| next == letter) => {
            Some(u64::from(letter % 32))
        }
        _ => label.parse().ok(),
    });
    let is_signature =
        word == "--" && has_year(rest) && (rest.contains('@') || rest.matches(':').count() == 2);
    let has_words = rest.contains(|c: char| !"-=* ".contains(c)) && !is_signature;
    ((BULLETS.contains(&word) || number.is_some()) && has_words).then_some((word.len(), number))
}

pub fn has_bullet(line: &Line) -> bool {
    bullet(line).is_some()
}

/// A line such as `-----` or `- - - -`.
pub fn is_rule(line: &Line) -> bool {
    line.text.len() >= 3 && line.text.bytes().all(|byte| b"-=~*_#+^| ".contains(&byte))
}

/// Whether a line has no words.
pub fn is_gap(line: &Line) -> bool {
    line.is_blank() || is_rule(line)
}

pub fn is_after_gap(lines: &[Line], at: usize) -> bool {
    lines[..at].last().is_none_or(is_gap)
}

/// Whether a line may go on with the paragraph above it.
pub fn goes_on(line: &Line) -> bool {
    !is_gap(line) && !has_bullet(line)
}

/// Whether `below` goes on with the sentence on `line`. A capital or a prefix such as
/// `cli:` is more likely the start of a note.
pub fn is_wrapped(line: &Line, below: &Line) -> bool {
    let has_prefix = below.text.split_once(": ").is_some_and(|(prefix, _)| prefix.len() <= 12);
    let starts_note = has_prefix
        || line.text.ends_with(['。', '；'])
        || below.text.starts_with(char::is_uppercase);
    let first_word = below.text.split(' ').next().unwrap_or_default();
    let width = line.indent + line.text.chars().count();
    let is_full = FULL_LINE.contains(&width) && width + first_word.chars().count() >= 64;
    let ends_sentence = below.text.ends_with('.') && !line.text.ends_with('.');
    (line.text.ends_with(',') && !has_prefix) || (!starts_note && (is_full || ends_sentence))
}

/// The words of a first line that only tells what follows, as "Bug fixes:" does.
pub fn label<'a>(lines: &[Line<'a>]) -> Option<Line<'a>> {
    let line = lines[0].after(bullet(&lines[0]).map_or(0, |(length, _)| length));
    let has_colon = line.text.ends_with([':', '：']);
    let is_phrase = line.text.split(' ').nth(4).is_none()
        && (line.text.starts_with(char::is_uppercase) || line.text.ends_with('：'))
        && !line.text.ends_with('.')
        && !line.text.contains(": ");
    let is_label = match lines[1..].iter().take(3).find(|below| !below.is_blank()) {
        // With a bullet of its own it is a note, unless the notes are the bare lines below it.
        Some(_) if has_bullet(&lines[0]) => {
            let starts_note =
                |line: &Line| goes_on(line) && !line.text.starts_with(char::is_lowercase);
            has_colon && is_phrase && starts_note(&lines[1])
        }
        Some(below) if has_colon => is_phrase || has_bullet(below),
        Some(below) => is_phrase && below.indent > line.indent,
        None => has_colon && !has_bullet(&lines[0]),
    };
    is_label.then_some(line)
}

/// Whether indented lines are an example or a table, and not sentences.
pub fn is_code(lines: &[Line]) -> bool {
    let is_sentence =
        |line: &Line| line.text.ends_with('.') && line.text.split(' ').nth(3).is_some();
    let is_prose = match lines {
        [first, second, ..] if !second.is_blank() => {
            is_wrapped(first, second) || is_sentence(first)
        }
        _ => lines.first().is_some_and(is_sentence),
    };
    !is_prose
}

/// Whether lines are set in columns, which only a code block keeps.
pub fn has_columns(lines: &[Line]) -> bool {
    lines.len() > 1
        && lines.iter().filter(|line| line.text.contains("   ")).count() * 2 > lines.len()
}

/// Whether a text has a number such as 1999 or 2024.
pub fn has_year(text: &str) -> bool {
    text.as_bytes().split(|byte| !byte.is_ascii_digit()).any(is_year)
}

pub fn is_year(word: &[u8]) -> bool {
    matches!(word, [b'1', b'9', rest @ ..] | [b'2', b'0', rest @ ..] if matches!(rest, [b'0'..=b'9', b'0'..=b'9']))
}

/// The line without the signs around its words, as in `* Title` or `=== Title ===`.
pub fn undecorated(line: Line) -> Line {
    let is_sign = |c: char| "*=#-+•~| \t".contains(c);
    let inner = line.after(line.text.len() - line.text.trim_start_matches(is_sign).len());
    // `C++` and `locale=` end in signs of their own.
    let is_own =
        |c| c == '+' || c == '=' && !line.text.starts_with('=') && !line.text.ends_with("==");
    Line { text: inner.text.trim_end_matches(|c| is_sign(c) && !is_own(c)), ..inner }
}

/// For each line, whether it is indented inside a bulleted note.
pub fn inside_notes(lines: &[Line]) -> Vec<bool> {
    let (mut margin, mut blanks) = (None, 0);
    let is_inside = |line: &Line| {
        // Two blank lines end any note, as they do above a centred title.
        blanks = if line.is_blank() { blanks + 1 } else { 0 };
        margin = margin.filter(|_| blanks < 2);
        let is_inside = margin.is_some_and(|margin| line.indent > margin + 1);
        if !is_inside && !line.is_blank() {
            margin = has_bullet(line).then_some(line.indent);
        }
        is_inside
    };
    lines.iter().map(is_inside).collect()
}
