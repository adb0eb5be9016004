//! The ways of writing an include.

use rustc_hash::FxHashMap;

use super::part::{Cut, Edge, Line};
use crate::{
    config::Tool,
    docs::fence::{self, Fence, attribute, indent_of, unquoted},
};

/// An include may be written over this many lines.
const MOST_LINES: usize = 50;

#[derive(Debug, Default, PartialEq)]
pub struct Include<'a> {
    pub path: &'a str,
    pub cuts: Vec<Cut>,
    /// `None` if the file is put in as it is.
    pub code: Option<CodeBlock<'a>>,
    /// The tool whose syntax it is.
    pub tool: Option<Tool>,
    /// How many lines it takes after its first.
    pub more_lines: usize,
    /// What stands before and after it on its line.
    pub before: &'a str,
    pub after: &'a str,
}

#[derive(Debug, Default, PartialEq)]
pub struct CodeBlock<'a> {
    pub language: Option<&'a str>,
    pub title: Option<&'a str>,
}

/// The files that an MDX page imports, by the names that it gives them.
pub type Imports<'a> = FxHashMap<&'a str, &'a str>;

/// A cheap test of whether a text may have an include.
pub fn may_be_in(text: &str) -> bool {
    let signs = ["8<--", "include", "{{", "{* ", "{!", "{%", "import ", "file="];
    signs.iter().any(|sign| memchr::memmem::find(text.as_bytes(), sign.as_bytes()).is_some())
}

/// The include that starts at the first of some lines, of the kinds that also work in code.
pub fn anywhere<'a>(line: &'a str, in_snippet_block: bool) -> Option<Include<'a>> {
    let words = line.trim();
    let before = &line[..line.len() - line.trim_start().len()];
    let snippet = match after_scissors(words) {
        Some(quoted) if quoted.starts_with(['"', '\'']) => Some(unquoted(quoted)),
        None if in_snippet_block && !words.is_empty() => Some(words),
        _ => None,
    };
    if let Some(written) = snippet {
        return Some(Include { tool: Some(Tool::MkDocs), before, ..with_part(written) });
    }
    if let Some(written) = words.strip_prefix("{!").and_then(|rest| rest.strip_suffix("!}")) {
        let written = written.trim_start_matches(['>', '+', '-']).trim();
        let path = written.split(['[', '!']).next()?.trim();
        let ranges = bracketed(written, "[ln:").or_else(|| attribute(written, "lines"));
        let cuts = ranges.and_then(|ranges| Cut::lines(ranges, '-')).into_iter().collect();
        return Some(Include {
            path,
            cuts,
            tool: Some(Tool::MkDocs),
            before,
            ..Include::default()
        });
    }
    let is_command = |(at, _): &(usize, &str)| line[at + 2..].trim_start().starts_with('#');
    let (before, rest) = line.split_at(line.match_indices("{{").find(is_command)?.0);
    let rest = Some(&rest[2..].trim_start()[1..]).filter(|_| !before.ends_with('\\'))?;
    let (inner, after) = rest.split_once("}}")?;
    let mut words = inner.split_whitespace();
    let code = match words.next()? {
        "include" | "rustdoc_include" => None,
        "playground" => Some(CodeBlock::default()),
        _ => return None,
    };
    Some(Include { code, tool: Some(Tool::MdBook), before, after, ..with_part(words.next()?) })
}

/// What follows `--8<--` at the start of a line.
pub fn after_scissors(line: &str) -> Option<&str> {
    let rest = line.trim().strip_prefix('-')?.trim_start_matches('-').strip_prefix("8<-")?;
    Some(rest.trim_start_matches('-').trim())
}

/// Reads `file`, `file:name` or `file:2:10`.
fn with_part(written: &str) -> Include<'_> {
    let Some((path, part)) = written.split_once(':').filter(|_| !written.contains("://")) else {
        return Include { path: written, ..Include::default() };
    };
    let cut = Cut::lines(part, ':').unwrap_or_else(|| Cut::Marked(part.to_owned()));
    Include { path, cuts: vec![cut], ..Include::default() }
}

fn bracketed<'a>(text: &'a str, opener: &str) -> Option<&'a str> {
    text.split_once(opener)?.1.split(']').next()
}

/// The include that starts at the first of some lines of Markdown that are not code.
pub fn in_markdown<'a>(lines: &[Line<'a>], imports: &Imports<'a>) -> Option<Include<'a>> {
    let line = lines[0].1;
    let before = &line[..line.len() - line.trim_start().len()];
    let found = myst(lines).or_else(|| jinja(lines)).or_else(|| starred(line.trim()));
    let found = found.or_else(|| empty_fence(lines));
    found.map(|include| Include { before, ..include }).or_else(|| imported(line, imports))
}

/// `{* file.py ln[1:3] *}`
fn starred(line: &str) -> Option<Include<'_>> {
    let written = line.strip_prefix("{* ")?.strip_suffix("*}")?;
    Some(Include {
        path: written.split_whitespace().next()?,
        cuts: bracketed(written, " ln[").and_then(|ln| Cut::lines(ln, ':')).into_iter().collect(),
        code: Some(CodeBlock {
            language: None,
            title: bracketed(written, " title[").map(unquoted),
        }),
        tool: Some(Tool::MkDocs),
        ..Include::default()
    })
}

/// remark-code-import's ```` ```js file=./a.js#L2-L9 ````, with no code of its own.
fn empty_fence<'a>(lines: &[Line<'a>]) -> Option<Include<'a>> {
    let (fence, info) = Fence::of(lines[0].1).filter(|(fence, _)| fence.is_for_code())?;
    let written = attribute(info, "file")?;
    let (path, range) = written.split_once('#').unwrap_or((written, ""));
    let mut body = lines[1..].iter().take(MOST_LINES).map(|(_, line)| line.trim());
    let more_lines = 1 + body.position(|line| !line.is_empty())?;
    let language = info.split(' ').next().filter(|word| !word.contains('='));
    fence.is_closed_by(lines[more_lines].1).then(|| Include {
        path,
        cuts: Cut::lines(&range.replace('L', ""), '-')
            .filter(|_| !range.is_empty())
            .into_iter()
            .collect(),
        code: Some(CodeBlock { language, title: attribute(info, "title") }),
        tool: Some(Tool::Docusaurus),
        more_lines,
        ..Include::default()
    })
}

/// Jinja's include in code. Without a tool, it is taken for an example unless its file exists.
pub fn jinja_in_code<'a>(lines: &[Line<'a>]) -> Option<Include<'a>> {
    let line = lines[0].1;
    let before = &line[..line.len() - line.trim_start().len()];
    jinja(lines).map(|include| Include { before, tool: None, ..include })
}

/// `{% include-markdown "file.md" start="…" %}`
fn jinja<'a>(lines: &[Line<'a>]) -> Option<Include<'a>> {
    lines[0].1.trim_start().strip_prefix("{%")?;
    let more_lines = lines.iter().take(MOST_LINES).position(|(_, line)| line.contains("%}"))?;
    let written = || lines[..=more_lines].iter().map(|(_, line)| *line);
    let mut words = written().flat_map(str::split_whitespace);
    words.find(|word| !word.starts_with("{%")).filter(|word| word.starts_with("include"))?;
    let option = |name| written().find_map(|line| attribute(line, name)).map(str::to_owned);
    let from = option("start").map(|text| Cut::From(text, Edge::WithoutText));
    let to = option("end").map(|text| Cut::To(text, Edge::WithoutText));
    Some(Include {
        path: unquoted(words.next()?.trim_end_matches("%}")),
        cuts: from.into_iter().chain(to).collect(),
        tool: Some(Tool::MkDocs),
        more_lines,
        ..Include::default()
    })
}

/// The name and file in `import Setup from "./_setup.mdx"`, if the file is text to be shown.
pub fn import(line: &str) -> Option<(&str, &str)> {
    let (name, file) = line.strip_prefix("import ")?.split_once(" from ")?;
    let file = unquoted(file.trim().trim_end_matches(';'));
    let is_text = file.contains("raw-loader") || file.ends_with(".md") || file.ends_with(".mdx");
    is_text.then_some((name.split(',').next()?.trim(), file))
}

/// `<Setup />` for imported Markdown, or `{Example}` for an imported file's source.
fn imported<'a>(line: &'a str, imports: &Imports<'a>) -> Option<Include<'a>> {
    let include = |path, before, after| Include {
        path,
        before,
        after,
        tool: Some(Tool::Docusaurus),
        ..Include::default()
    };
    let (before, rest) = line.split_once('{').unwrap_or_default();
    // As an attribute, it is for a component's own code.
    if let Some((name, after)) = rest.split_once('}').filter(|_| !before.ends_with('='))
        && let Some((_, path)) = imports.get(name.trim()).and_then(|file| file.rsplit_once('!'))
    {
        let code = CodeBlock { language: attribute(before, "language"), title: None };
        return Some(Include { code: Some(code), ..include(path, before, after) });
    }
    line.match_indices('<').find_map(|(at, _)| {
        let name = line[at + 1..].split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        let path = imports.get(name)?;
        let (_, after) = line[at..].split_once('>')?;
        Some(include(path, &line[..at], after))
    })
}

fn myst<'a>(lines: &[Line<'a>]) -> Option<Include<'a>> {
    let (fence, info) = Fence::of(lines[0].1)?;
    let (name, path) = fence::directive(info)?;
    let body = || lines[1..].iter().map(|(_, line)| *line).take(MOST_LINES);
    let length = body().position(|line| fence.is_closed_by(line))?;
    let (options, _) = fence::options(body().take(length));
    Some(Include { more_lines: length + 1, ..directive(name, path, &options)? })
}

/// The include that starts at the first of some lines of reStructuredText.
pub fn in_rst<'a>(lines: &[Line<'a>]) -> Option<Include<'a>> {
    let line = lines[0].1;
    let (name, path) = line.trim_start().strip_prefix(".. ")?.split_once("::")?;
    let body = lines[1..].iter().map(|(_, line)| *line);
    let (options, more_lines) = fence::options(body.take_while(|l| indent_of(l) > indent_of(line)));
    let before = &line[..line.len() - line.trim_start().len()];
    // `<isonum.txt>` is one of docutils' own files.
    let path = Some(path.trim()).filter(|path| !path.starts_with('<'))?;
    Some(Include { more_lines, before, ..directive(name.trim(), path, &options)? })
}

/// Sphinx's `include` and `literalinclude`.
fn directive<'a>(name: &str, path: &'a str, options: &[(&str, &'a str)]) -> Option<Include<'a>> {
    let option = |name: &str| options.iter().find(|(key, _)| *key == name).map(|(_, value)| *value);
    let (is_code, edge) = match name {
        "include" => (option("literal").or(option("code")).is_some(), Edge::WithoutText),
        "literalinclude" => (true, Edge::WithoutLine),
        _ => return None,
    };
    // These two count as Python's slices do.
    let number = |name| option(name).and_then(|number| number.parse::<i32>().ok()).map(i64::from);
    let first = number("start-line").map_or(1, |at| if at < 0 { at } else { at + 1 });
    let last = number("end-line").map_or(-1, |at| if at < 0 { at - 1 } else { at });
    let cuts = [
        Some(Cut::Lines(vec![(first, last)])),
        option("pyobject").map(|name| Cut::Definition(name.into())),
        option("start-after").map(|text| Cut::From(text.into(), edge)),
        option("start-at").map(|text| Cut::From(text.into(), Edge::WithLine)),
        option("end-before").map(|text| Cut::To(text.into(), edge)),
        option("end-at").map(|text| Cut::To(text.into(), Edge::WithLine)),
        option("lines").and_then(|ranges| Cut::lines(ranges, '-')),
        option("dedent").map(|_| Cut::Dedent),
    ];
    let language = option("language").or(option("code")).filter(|name| !name.is_empty());
    let title = option("caption").map(|title| if title.is_empty() { path } else { title });
    Some(Include {
        path,
        cuts: cuts.into_iter().flatten().collect(),
        code: is_code.then_some(CodeBlock { language, title }),
        tool: Some(Tool::Sphinx),
        ..Include::default()
    })
}
