//! The lines that open and close a block: of backticks or tildes, or with other tools of colons or slashes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fence {
    pub sign: char,
    pub length: usize,
}

impl Fence {
    /// The fence that starts a line, and the words after it.
    pub fn of(line: &str) -> Option<(Self, &str)> {
        let line = line.trim();
        let sign = line.chars().next().filter(|sign| matches!(sign, '`' | '~' | ':' | '/'))?;
        let info = line.trim_start_matches(sign);
        let fence = Self { sign, length: line.len() - info.len() };
        (fence.length >= 3 && !(sign == '`' && info.contains('`'))).then_some((fence, info.trim()))
    }

    /// Whether it is one of CommonMark's.
    pub fn is_for_code(self) -> bool {
        matches!(self.sign, '`' | '~')
    }

    pub fn is_closed_by(self, line: &str) -> bool {
        Self::of(line).is_some_and(|(other, info)| {
            info.is_empty() && other.sign == self.sign && other.length >= self.length
        })
    }

    /// A fence that none of some lines of code can close.
    pub fn around<'a>(lines: impl Iterator<Item = &'a str>) -> String {
        let inner = lines.filter_map(Self::of).filter(|(fence, _)| fence.sign == '`');
        "`".repeat(inner.map(|(fence, _)| fence.length + 1).max().unwrap_or(3))
    }
}

/// The name and argument of a MyST directive, from the words after its fence: `{note} Title`.
pub fn directive(info: &str) -> Option<(&str, &str)> {
    let (name, argument) = info.strip_prefix('{')?.split_once('}')?;
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_:".contains(c));
    is_name.then_some((name, argument.trim()))
}

/// The options at the start of a directive's body, as `:name: value` or between `---`, and how
/// many lines they take.
pub fn options<'a>(body: impl Iterator<Item = &'a str>) -> (Vec<(&'a str, &'a str)>, usize) {
    const MOST_LINES: usize = 50;
    let (mut options, mut taken, mut is_yaml) = (Vec::new(), 0, false);
    for line in body.map(str::trim).take(MOST_LINES) {
        let option = if is_yaml { Some(line) } else { line.strip_prefix(':') };
        match option.and_then(|option| option.split_once(':')) {
            _ if line == "---" && is_yaml => return (options, taken + 1),
            _ if line == "---" && taken == 0 => is_yaml = true,
            Some((name, value)) if !name.is_empty() && !value.starts_with('`') => {
                options.push((name, unquoted(value.trim())));
            }
            _ if is_yaml => {}
            _ => break,
        }
        taken += 1;
    }
    if is_yaml { (Vec::new(), 0) } else { (options, taken) }
}

pub fn unquoted(text: &str) -> &str {
    let within = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or(within('\'')).unwrap_or(text)
}

/// The value of `name="value"`, `name='value'`, `name={"value"}` or `name=value` among others.
pub fn attribute<'a>(attributes: &'a str, name: &str) -> Option<&'a str> {
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
    let value = attributes.match_indices(name).find_map(|(at, _)| {
        let rest = attributes[at + name.len()..].strip_prefix('=')?;
        (!attributes[..at].ends_with(is_in_name)).then_some(rest)
    })?;
    let value = value.strip_prefix('{').unwrap_or(value);
    match value.chars().next()? {
        quote @ ('"' | '\'' | '`') => value[1..].split(quote).next(),
        _ => value.split([' ', '\n', '}', '>']).next(),
    }
}

/// How many columns of spaces and tabs start a line.
pub fn indent_of(line: &str) -> usize {
    let blanks = line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t'));
    blanks.fold(0, |column, byte| if byte == b'\t' { column / 4 * 4 + 4 } else { column + 1 })
}
