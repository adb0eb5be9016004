//! Rewrites the markup of docs tools as CommonMark with plain HTML, which the allow-list then checks
//! like any other. Only pages go through here, never changelogs.
//!
//! `blocks` follows the lines, `openers` knows how each tool starts a block, `inline` reads within
//! a line, `tags` says what becomes of HTML and JSX, and `macros` of what code would fill in. What Markdown cannot say, such as a
//! heading's id, is left as a [`Hint`].

mod blocks;
mod inline;
mod macros;
mod openers;
mod output;
mod piece;
mod tags;

use rustc_hash::{FxHashMap, FxHashSet};

pub use macros::gap;

use super::fence::unquoted;
use crate::{config::Tool, model::Unsupported};

/// Starts the destination of a link to an anchor that the other tool generates on this page.
pub const TO_GENERATED: &str = "#generated=";

/// The destination of a link that only the other tool's code could complete. Its words stay.
pub const TO_UNKNOWN: &str = "#doc:unknown";

/// Searches that find nothing may together read a text this many times over.
const MOST_READINGS: usize = 20;

#[derive(Debug, Default)]
pub struct Lowered {
    pub text: String,
    /// For each line of the text, the line of the source that it came from.
    pub lines: Vec<usize>,
    pub unsupported: Vec<Unsupported>,
    pub lists_children: bool,
}

impl Lowered {
    pub fn line_in_source(&self, line: usize) -> usize {
        *self.lines.get(line.saturating_sub(1)).or(self.lines.last()).unwrap_or(&line)
    }
}

/// A comment such as `<!--doc:id=setup-->` in the lowered text.
#[derive(Clone, Copy)]
pub enum Hint {
    /// Of the heading or block that it stands in.
    Id,
    /// Of the block after it.
    Label,
    /// The title of the tab that it stands in.
    Tab,
    /// Of the term that it stands in. Unlike an id, it gives way to an earlier heading's anchor.
    Term,
    /// Of the image before it.
    Width,
    /// `short=long`, for the whole page.
    Abbreviation,
}

impl Hint {
    fn opener(self) -> &'static str {
        match self {
            Self::Id => "<!--doc:id=",
            Self::Label => "<!--doc:label=",
            Self::Tab => "<!--doc:tab=",
            Self::Term => "<!--doc:term=",
            Self::Width => "<!--doc:width=",
            Self::Abbreviation => "<!--doc:abbreviation=",
        }
    }

    fn write(self, value: &str) -> String {
        format!("{}{}-->", self.opener(), value.replace(['<', '>'], ""))
    }

    pub fn read(self, html: &str) -> Option<&str> {
        html.trim().strip_prefix(self.opener())?.strip_suffix("-->")
    }
}

/// `text` starts on line `first_line` of its file.
pub fn lower(text: &str, first_line: usize, tool: Option<Tool>, is_mdx: bool) -> Lowered {
    let mut page = Context::new(text, tool, is_mdx);
    let lines = blocks::lower(text, first_line, 0, &mut page);
    Lowered {
        text: lines.iter().flat_map(|(_, line)| [line, "\n"]).collect(),
        lines: lines.iter().map(|(number, _)| *number).collect(),
        unsupported: page.unsupported,
        lists_children: page.lists_children,
    }
}

/// What is known of the whole page.
struct Context<'a> {
    tool: Option<Tool>,
    /// In MDX a tag in capitals is a component, and indenting makes no code.
    is_mdx: bool,
    /// The names that have an end tag. Without one, `<name>` is a placeholder.
    ended: FxHashSet<&'a str>,
    /// The labels of link definitions, in lower case.
    defined: FxHashSet<String>,
    /// The files that the page imports, by name.
    imports: FxHashMap<&'a str, &'a str>,
    /// The words of its `import` and `export` lines, among which are the names that its code can use.
    declared: FxHashSet<&'a str>,
    /// The labels that `<Tabs values=…>` gives its tabs.
    tab_labels: FxHashMap<String, String>,
    /// Whether Jinja's `{% raw %}` is open.
    is_raw: bool,
    is_in_code_element: bool,
    is_in_table: bool,
    /// The length of what ends each open JSX condition, by how much text is left there.
    closers: FxHashMap<usize, usize>,
    search_bytes_left: usize,
    unsupported: Vec<Unsupported>,
    lists_children: bool,
}

impl<'a> Context<'a> {
    fn new(text: &'a str, tool: Option<Tool>, is_mdx: bool) -> Self {
        let import = |line: &'a str| {
            let (name, file) = line.strip_prefix("import ")?.split_once(" from ")?;
            Some((name.trim(), unquoted(file.trim().trim_end_matches(';'))))
        };
        let imports: FxHashMap<_, _> = text.lines().filter_map(import).collect();
        let definition = |line: &str| {
            Some(line.trim_start().strip_prefix('[')?.split_once("]:")?.0.to_lowercase())
        };
        let statements = text.lines().filter(|line| blocks::is_statement(line));
        let words = statements.flat_map(|line| line.split([' ', '{', '}', ',', '(', '=']));
        let given = ["props", "frontMatter", "require", "process", "new"];
        Self {
            tool,
            declared: words.filter(|word| !word.is_empty()).chain(given).collect(),
            is_mdx: is_mdx
                || tool == Some(Tool::Docusaurus)
                || (tool.is_none() && imports.values().any(|file| file.starts_with("@theme/"))),
            ended: text.split("</").skip(1).map(tags::name_at).collect(),
            defined: text.lines().filter_map(definition).collect(),
            imports,
            tab_labels: FxHashMap::default(),
            is_raw: false,
            is_in_code_element: false,
            is_in_table: false,
            closers: FxHashMap::default(),
            search_bytes_left: text.len() * MOST_READINGS,
            unsupported: Vec::new(),
            lists_children: false,
        }
    }

    fn is(&self, tool: Tool) -> bool {
        self.tool == Some(tool)
    }

    /// Runs a search from the start of `text`, which gives what it found and how far it read.
    fn search<T>(&mut self, search: impl FnOnce() -> (Option<T>, usize)) -> Option<T> {
        let (found, read) = if self.search_bytes_left > 0 { search() } else { (None, 0) };
        self.search_bytes_left = self.search_bytes_left.saturating_sub(read);
        found
    }

    fn find(&mut self, text: &str, wanted: &str) -> Option<usize> {
        self.search(|| text.find(wanted).map_or((None, text.len()), |at| (Some(at), at)))
    }

    fn note(&mut self, kind: &'static str, name: impl Into<String>, line: usize) {
        self.unsupported.push(Unsupported { kind, name: name.into(), line });
    }
}

/// Text as Markdown that shows just that text.
fn escaped(text: &str) -> String {
    let escape = |c: char| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c]);
    text.chars().map(|c| if c == '\n' { ' ' } else { c }).flat_map(escape).collect()
}

/// As [`escaped`], but what stands between backticks is code.
fn escaped_around_code(text: &str) -> String {
    if text.matches('`').count() % 2 == 1 {
        return escaped(text);
    }
    let part = |(at, part): (usize, &str)| match at % 2 {
        0 => escaped(part),
        _ => piece::code(&part.replace('\n', " ")),
    };
    text.split('`').enumerate().map(part).collect()
}

/// Of an image's two versions, the light one is shown.
pub fn is_for_dark_page(image: &str) -> bool {
    ["#only-dark", "#gh-dark-mode-only"].iter().any(|end| image.ends_with(end))
}

/// A Markdown link around Markdown.
fn link(words: &str, destination: &str) -> String {
    format!("[{words}](<{}>)", destination.replace(['<', '>', '\n'], ""))
}

#[cfg(test)]
mod tests;
