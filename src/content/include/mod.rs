//! Puts included files into the text that includes them, before any reader sees it.

mod part;
mod syntax;
mod verbatim;

use std::{rc::Rc, sync::Arc};

use self::{
    part::Line,
    syntax::{CodeBlock, Imports, Include},
    verbatim::{Verbatim, unescaped_code},
};
use super::Source;
use crate::{
    config::Tool,
    diagnostic::{Code, Diagnostic, Result},
    docs::{Setup, fence::Fence, markup::gap},
    format, limits, path,
    url::encode_path,
};

/// What an include costs beyond its file's size, so that empty files cannot be included for ever.
const LEAST_BYTES: usize = 256;

/// A text with its includes in it.
#[derive(Debug, Default)]
pub struct Spliced {
    pub text: String,
    /// For each of its lines, the file as the user would type it, and the line there.
    places: Vec<(Arc<str>, usize)>,
    /// The site paths of the files in it.
    pub files: Vec<String>,
    /// A changelog that it includes. Releases have pages of their own, so the text only links there.
    pub changelog: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Spliced {
    /// A page that is a copy of a changelog, or a link to one, is as one that only includes it.
    pub fn copy_of(changelog: &str) -> Self {
        Self { changelog: Some(changelog.to_owned()), ..Self::default() }
    }

    /// Moves a problem from its line in the text to the file and line where that was written.
    pub fn place(&self, problem: Diagnostic) -> Diagnostic {
        match problem.line.and_then(|line| self.origin(line)) {
            Some((file, line)) => problem.in_file(file).at_line(*line),
            None => problem,
        }
    }

    pub fn origin(&self, line: usize) -> Option<&(Arc<str>, usize)> {
        self.places.get(line.checked_sub(1)?)
    }
}

/// What there is at a path.
#[derive(Clone)]
pub enum Opened {
    Missing,
    /// With the reason.
    Refused(String),
    Changelog {
        site_path: String,
    },
    File {
        site_path: String,
        shown_path: Arc<str>,
        text: Rc<str>,
    },
}

/// What the includes of one site share.
pub struct Includes<'a> {
    pub open: &'a mut dyn FnMut(&str) -> Opened,
    pub tool: Option<Tool>,
    pub docs: &'a Setup,
    pub bytes_left: usize,
}

impl Includes<'_> {
    /// `None` for a text without includes.
    pub fn splice(&mut self, source: &Source) -> Result<Option<Spliced>> {
        let appended = &self.docs.appended;
        if appended.is_empty() && !syntax::may_be_in(&source.text) {
            return Ok(None);
        }
        let is_rst = source.is_rst();
        let mut splicer = Splicer {
            includes: self,
            page: source,
            spliced: Spliced::default(),
            verbatim: if is_rst { Verbatim::Rst(None) } else { Verbatim::Markdown(Vec::new()) },
            open_files: vec![(source.site_path.clone(), source.shown_path.as_str().into())],
            line: String::new(),
        };
        splicer.lines(&(1..).zip(source.text.lines()).collect::<Vec<_>>(), "")?;
        for path in appended {
            let earlier = splicer.spliced.warnings.len();
            splicer.write("", (1, ""));
            let include = Include { path, tool: Some(Tool::MkDocs), ..Include::default() };
            splicer.include(&include, 1, "", false)?;
            // It is no page's fault, and without a place the warnings of all pages are one.
            for warning in &mut splicer.spliced.warnings[earlier..] {
                (warning.file, warning.line) = (None, None);
            }
        }
        let spliced = splicer.spliced;
        let is_same = spliced.text.trim_end() == source.text.trim_end();
        Ok((!is_same || !spliced.warnings.is_empty()).then_some(spliced))
    }
}

struct Splicer<'a, 'b> {
    includes: &'a mut Includes<'b>,
    page: &'a Source,
    spliced: Spliced,
    verbatim: Verbatim,
    /// The site path and shown path of each file being read, the page first.
    open_files: Vec<(String, Arc<str>)>,
    /// The start of the next line, which an include in the middle of a line leaves.
    line: String,
}

impl Splicer<'_, '_> {
    fn is_rst(&self) -> bool {
        matches!(self.verbatim, Verbatim::Rst(_))
    }

    fn is_in_markdown(&self) -> bool {
        !self.is_rst() && !self.verbatim.holds("")
    }

    fn link_from_page(&self, site_path: &str) -> String {
        "../".repeat(self.page.site_path.matches('/').count()) + &encode_path(site_path)
    }

    fn file(&self) -> &(String, Arc<str>) {
        &self.open_files[self.open_files.len() - 1]
    }

    fn write(&mut self, margin: &str, (number, text): Line) {
        let start = std::mem::take(&mut self.line);
        let line = [if start.is_empty() { margin } else { &start }, text].concat();
        self.verbatim.pass(&line);
        self.spliced.text.extend([&line, "\n"]);
        self.spliced.places.push((self.file().1.clone(), number));
    }

    fn lines(&mut self, lines: &[Line], margin: &str) -> Result<()> {
        let (mut at, mut imports, mut in_snippet_block) = (0, Imports::default(), false);
        while let Some(&(number, line)) = lines.get(at) {
            let is_code = self.verbatim.holds(&[margin, line].concat());
            let tool = self.includes.tool;
            let include = match self.is_rst() {
                true => syntax::in_rst(&lines[at..]).filter(|_| !is_code),
                false if is_code => syntax::anywhere(line, in_snippet_block).or_else(|| {
                    syntax::jinja_in_code(&lines[at..]).filter(|_| tool == Some(Tool::MkDocs))
                }),
                false => syntax::anywhere(line, in_snippet_block)
                    .or_else(|| syntax::in_markdown(&lines[at..], &imports)),
            };
            // In a sentence, another tool's include is something that the page speaks of.
            let include = include.filter(|it| it.tool == tool || !it.before.contains('`'));
            imports.extend(syntax::import(line).filter(|_| !is_code));
            at += 1;
            if tool == Some(Tool::MkDocs) && syntax::after_scissors(line) == Some("") {
                in_snippet_block = !in_snippet_block;
            } else if let Some(include) = include
                && (self.include(&include, number, margin, is_code && include.tool != tool)?
                    || self.mark_gap(&include, (number, line), margin, is_code))
            {
                at += include.more_lines;
            } else if !(line.contains("8<--") && part::mark(line).is_some() && tool.is_some()) {
                let filled = self.with_variables(line, number)?;
                let shown = match tool {
                    Some(Tool::MdBook) if is_code => filled.replace("\\{{#", "{{#"),
                    _ if self.includes.docs.uses_jinja => unescaped_code(&filled, is_code),
                    _ => filled,
                };
                if !(is_code && shown.trim().is_empty() && line.contains("{%")) {
                    self.write(margin, (number, &shown));
                }
            }
        }
        Ok(())
    }

    fn with_variables(&mut self, line: &str, number: usize) -> Result<String> {
        let (variables, mut parts) = (&self.includes.docs.variables, line.split("{{"));
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part
                .split_once("}}")
                .and_then(|(name, rest)| Some((variables.get(name.trim())?, rest)))
            {
                Some((value, rest)) => {
                    self.charge(value.len(), number)?;
                    filled.extend([value, rest]);
                }
                None => filled.extend(["{{", part]),
            }
        }
        Ok(filled)
    }

    /// Returns whether it worked. If not it warns, unless the include `may_be_example`.
    fn include(
        &mut self,
        include: &Include,
        number: usize,
        margin: &str,
        may_be_example: bool,
    ) -> Result<bool> {
        let (problem, remedy) = match self.find(include) {
            Opened::Missing if may_be_example => return Ok(false),
            Opened::Missing => ("there is no such file".into(), "correct the path"),
            Opened::Refused(reason) => {
                (reason, "copy the text here, or move the file into the site")
            }
            Opened::Changelog { site_path } => {
                self.link_to(site_path, number, &[margin, include.before].concat());
                return Ok(true);
            }
            // The allow-list has no place for a drawing's tags, but it can be shown as an image.
            Opened::File { site_path, .. }
                if site_path.ends_with(".svg")
                    && include.code.is_none()
                    && self.is_in_markdown() =>
            {
                let image = format!("<img src=\"{}\">", self.link_from_page(&site_path));
                self.write(margin, (number, &[include.before, &image, include.after].concat()));
                return Ok(true);
            }
            // Shown as code, or in parts, a page may well include itself.
            Opened::File { site_path, .. }
                if include.code.is_none()
                    && self.open_files.iter().filter(|(open, _)| *open == site_path).count()
                        > usize::from(
                            include.tool != Some(Tool::Sphinx) && !include.cuts.is_empty(),
                        ) =>
            {
                ("it would include itself".into(), "remove one of the includes in the cycle")
            }
            Opened::File { site_path, shown_path, text } => {
                self.charge(text.len(), number)?;
                let all = (1..).zip(text.lines()).collect();
                match include.cuts.iter().try_fold(all, |lines, cut| cut.make(lines)) {
                    Err(lack) => (format!("it has {lack}"), "correct the part that is asked for"),
                    Ok(lines) => {
                        self.spliced.files.push(site_path.clone());
                        self.open_files.push((site_path, shown_path));
                        self.put(include, lines, number, margin)?;
                        return Ok(true);
                    }
                }
            }
        };
        let message = format!("cannot include `{}`: {problem}", include.path);
        let warning = Diagnostic::new(Code::Include, message, remedy);
        self.spliced.warnings.push(warning.in_file(&self.file().1).at_line(number));
        Ok(false)
    }

    /// In the place of a docs tool's own include that failed, names the file. Returns whether it did.
    fn mark_gap(
        &mut self,
        include: &Include,
        (number, line): Line,
        margin: &str,
        is_code: bool,
    ) -> bool {
        if self.is_rst() || include.tool != self.includes.tool {
            return false;
        }
        let is_plain = is_code || include.before.contains("<CodeBlock");
        let gap =
            if is_plain { format!("… {} …", include.path) } else { gap(include.path, line) };
        self.write(margin, (number, &[include.before, &gap, include.after].concat()));
        true
    }

    /// MkDocs looks in the folders of its configuration, and the others beside the file.
    fn find(&mut self, include: &Include) -> Opened {
        if include.path.contains("://") {
            return Opened::Refused("changebook reads no URLs".into());
        }
        let docs = self.includes.docs;
        let beside = path::folder_of(&self.file().0).to_owned();
        let configured = docs.include_folders.iter().map(String::as_str);
        let (written, folders): (_, Vec<&str>) = match include.path.strip_prefix("@site/") {
            Some(written) => (written, configured.collect()),
            None if include.path.starts_with('/') => (include.path, vec![&docs.folder, ""]),
            None if include.tool != Some(Tool::MkDocs) => {
                (include.path, vec![&beside, path::folder_of(&self.page.site_path)])
            }
            None if include.path.starts_with('.') => {
                (include.path, [&*beside].into_iter().chain(configured).chain([""]).collect())
            }
            None => (include.path, configured.chain(["", &docs.folder, &beside]).collect()),
        };
        // Formatters escape an import's underscores, and JavaScript lets it leave out the extension.
        let endings: &[&str] = match include.tool {
            Some(Tool::Docusaurus) => &["", ".tsx", ".ts", ".jsx", ".js"],
            _ => &[""],
        };
        let files = folders.iter().map(|folder| path::join(folder, &written.replace("\\_", "_")));
        let mut found = Opened::Missing;
        for file in files.flat_map(|file| endings.iter().map(move |ending| file.clone() + ending)) {
            match (self.includes.open)(&file) {
                Opened::Missing => {}
                refused @ Opened::Refused(_) => found = refused,
                opened => return opened,
            }
        }
        found
    }

    fn charge(&mut self, bytes: usize, number: usize) -> Result<()> {
        let left = self.includes.bytes_left.checked_sub(bytes + LEAST_BYTES);
        self.includes.bytes_left = left.unwrap_or(0);
        let message = if left.is_none() {
            format!("the site's includes read more than {} MB", limits::INCLUDED_BYTES >> 20)
        } else if self.spliced.text.len() as u64 > limits::FILE_BYTES {
            format!("with its includes, this is larger than {} MB", limits::FILE_BYTES >> 20)
        } else if self.open_files.len() > limits::INCLUDE_NESTING {
            format!("includes are nested more than {} deep", limits::INCLUDE_NESTING)
        } else {
            return Ok(());
        };
        let problem = Diagnostic::new(Code::Limit, message, "link to the files instead");
        Err(problem.in_file(&self.file().1).at_line(number))
    }

    /// Writes the lines of the file that was opened last, and closes it.
    fn put(
        &mut self,
        include: &Include,
        lines: Vec<Line>,
        number: usize,
        margin: &str,
    ) -> Result<()> {
        let mut lines: Vec<Line> =
            lines.into_iter().filter(|l| part::mark(l.1).is_none()).collect();
        let is_text = include.code.is_none() && !self.verbatim.holds("");
        if is_text && lines.first().is_some_and(|line| *line == (1, "---")) {
            let end = lines.iter().skip(1).position(|(_, line)| *line == "---");
            lines.drain(..end.map_or(0, |end| end + 2));
        }
        let filled = lines.iter().rposition(|(_, line)| !line.trim().is_empty());
        lines.truncate(filled.map_or(0, |last| last + 1));

        let words = include.before.trim_start_matches([' ', '\t', '>']);
        let inner = [margin, &include.before[..include.before.len() - words.len()]].concat();
        // A margin is written again on each line, so it is counted as often.
        self.charge((inner.len() + size_of::<Line>()) * lines.len(), number)?;
        let is_in_line = include.tool == Some(Tool::MdBook) && include.code.is_none();
        if !words.is_empty() {
            self.line.extend([if self.line.is_empty() { &inner } else { "" }, words]);
            if !is_in_line {
                self.write("", (1, ""));
            }
        }
        match &include.code {
            Some(code) => self.put_code(code, &lines, &inner),
            None if is_in_line => self.lines(&lines, &inner)?,
            None => {
                self.lines(&lines, &inner)?;
                // The next block must not run into the last of the file.
                if include.tool.is_some_and(|tool| tool != Tool::MkDocs) {
                    self.write("", (number, ""));
                }
            }
        }
        self.open_files.pop();
        if !include.after.trim().is_empty() {
            if is_in_line && !lines.is_empty() {
                self.spliced.text.pop();
                self.spliced.places.pop();
            }
            self.write(if is_in_line { "" } else { &inner }, (number, include.after));
        }
        Ok(())
    }

    fn put_code(&mut self, code: &CodeBlock, lines: &[Line], margin: &str) {
        let extension = path::name_of(&self.file().0).rsplit('.').next().unwrap_or_default();
        let language = code.language.unwrap_or(extension).to_owned();
        let (opening, indent, closing) = if self.is_rst() {
            let caption = code.title.map(|title| format!("   :caption: {title}"));
            let opening = [format!(".. code-block:: {language}")].into_iter().chain(caption);
            (opening.chain([String::new()]).collect(), "   ", String::new())
        } else {
            let fence = Fence::around(lines.iter().map(|(_, line)| *line));
            let title = code.title.map(|title| format!(" title=\"{}\"", title.replace('`', "")));
            (vec![format!("{fence}{language}{}", title.unwrap_or_default())], "", fence)
        };
        opening.iter().for_each(|line: &String| self.write(margin, (1, line)));
        lines.iter().for_each(|line| self.write(&[margin, indent].concat(), *line));
        self.write(margin, (1, &closing));
    }

    /// A link without words takes the title of what it leads to.
    fn link_to(&mut self, changelog: String, number: usize, margin: &str) {
        let to = self.link_from_page(&changelog);
        let link = match self.is_rst() {
            true => format!(":doc:`{}`", format::without_extension(&to)),
            false => format!("[]({to})"),
        };
        for line in ["", &link, ""] {
            self.write(margin, (number, line));
        }
        self.spliced.changelog.get_or_insert(changelog);
    }
}

#[cfg(test)]
mod tests;
