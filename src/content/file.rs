//! The kinds of file that a site is made from.

use std::{
    hash::{Hash, Hasher},
    path::PathBuf,
};

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{decode, include::Spliced, names, walk::Found};
use crate::{
    diagnostic::{Code, Diagnostic, Result},
    format::{self, Format},
    fragments::Claim,
    limits,
};

/// Why a file is a candidate, which decides how much evidence it needs to count as a changelog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FoundAs {
    /// Named on the command line or in site.toml.
    Given,
    /// Named like a changelog, or in a folder of them.
    Named,
    /// In the site's content folder, where what is no changelog is a page.
    Content,
    /// With less in its favour: a name such as `Pro-Changes.md` or `kettle-1.2.md`, or a place at
    /// the top of a folder that has no obvious changelog.
    Loose,
    /// Lying where fragments are kept.
    Fragment,
    /// Named like a changelog, in a format that has no reader.
    OtherFormat,
    /// Listed only to say why it is left out. It has no text.
    Unread(Unread),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unread {
    Excluded,
    Vendored,
    Submodule,
    Sample,
    Unreadable,
}

/// A file that may be a changelog or a page.
#[derive(Debug)]
pub struct Source {
    /// From the content root, with `/` between names.
    pub path: String,
    /// From the site's root, which differs inside a content folder.
    pub site_path: String,
    /// As the user would type it.
    pub shown_path: String,
    pub found_as: FoundAs,
    pub format: &'static Format,
    /// The site path of the file that it is a symbolic link to.
    pub link_target: Option<String>,
    pub fragment: Option<Claim>,
    pub text: String,
    /// That its encoding had to be assumed, which matters only if the file is used.
    pub warning: Option<Diagnostic>,
    /// The text with the files that it includes, if it has includes.
    pub spliced: Option<Spliced>,
    /// Equal for two readings that parse alike.
    pub hash: u64,
}

impl Source {
    pub fn is_rst(&self) -> bool {
        self.format.name == "rst"
    }

    pub fn text_with_includes(&self) -> &str {
        self.spliced.as_ref().map_or(&self.text, |spliced| &spliced.text)
    }

    /// Puts a problem that has a line of [`Self::text_with_includes`] where that was written.
    pub fn place(&self, problem: Diagnostic) -> Diagnostic {
        let problem = problem.in_file(&self.shown_path);
        self.spliced.iter().fold(problem, |problem, spliced| spliced.place(problem))
    }

    /// The number that a line of its own has in the file, without the includes above it.
    pub fn line_as_saved(&self, line: usize) -> usize {
        let origin = self.spliced.as_ref().filter(|_| self.is_rst()).and_then(|it| it.origin(line));
        origin.filter(|(file, _)| **file == *self.shown_path).map_or(line, |(_, line)| *line)
    }

    pub fn stem(&self) -> &str {
        names::stem(&self.path)
    }

    /// Whether failing to read it stops the build. `changes` without an extension may be a
    /// program, and `releases/sums.txt` anything.
    pub fn is_needed(&self) -> bool {
        let has_extension = format::extension(&self.path).is_some();
        let name = names::Name::of(self.stem());
        match self.found_as {
            FoundAs::Given | FoundAs::Content => true,
            FoundAs::Fragment => has_extension,
            FoundAs::Named => {
                has_extension
                    && (name.is_plain()
                        || format::is_markdown(&self.path)
                        || format::is_data(&self.path))
            }
            FoundAs::Loose => has_extension && name.says == names::Says::Changelog,
            FoundAs::OtherFormat | FoundAs::Unread(_) => false,
        }
    }
}

/// The source, and a warning if it should have been read and cannot be.
pub(super) fn read_source(
    (found, found_as): (Found, FoundAs),
) -> Result<(Source, Option<Diagnostic>)> {
    let mut source = Source {
        shown_path: decode::shown(&found.file),
        format: Format::of(&found.path, ""),
        path: found.path,
        site_path: found.site_path,
        link_target: found.link_target,
        found_as,
        fragment: None,
        text: String::new(),
        warning: None,
        spliced: None,
        hash: 0,
    };
    let mut skipped = None;
    if !matches!(found_as, FoundAs::Unread(_)) {
        match decode::read_text(&found.file) {
            Ok(read) => (source.text, source.warning) = read,
            Err(problem) if source.is_needed() => return Err(problem),
            Err(problem) => {
                let warning = Diagnostic { code: Code::SkippedFile, ..problem };
                skipped = matches!(found_as, FoundAs::Named | FoundAs::Fragment).then_some(warning);
                source.found_as = FoundAs::Unread(Unread::Unreadable);
            }
        }
    }
    let format = Format::of(&source.path, &source.text);
    if source.found_as == FoundAs::OtherFormat && format.is_read_on_sight() {
        source.found_as = FoundAs::Named;
    }
    let mut hasher = Xxh3::new();
    (&source.site_path, source.found_as, xxh3_64(source.text.as_bytes())).hash(&mut hasher);
    Ok((Source { format, hash: hasher.finish(), ..source }, skipped))
}

/// A file that is published as it is, and only read then.
#[derive(Debug)]
pub struct Asset {
    /// Where it is published.
    pub path: String,
    pub site_path: String,
    /// Whether git ignores it, in which case only the owner's pages can publish it.
    is_ignored: bool,
    pub(super) file: PathBuf,
}

impl Asset {
    pub(super) fn new(found: Found) -> Self {
        let Found { path, site_path, file, is_ignored, .. } = found;
        Self { path, site_path, is_ignored, file }
    }

    /// Why a link in a changelog does not publish it, if it does not.
    pub fn why_withheld(&self) -> Option<&'static str> {
        let mut types = mime_guess::from_path(&self.path).into_iter();
        // A browser runs the scripts in HTML and in any XML, with the site's own rights.
        let may_run = types.any(|mime| {
            ["html", "xml", "xsl", "rfc822"].iter().any(|part| mime.essence_str().ends_with(part))
        });
        if self.is_ignored {
            Some("git ignores it")
        } else {
            (may_run && !self.is_svg()).then_some("it could run scripts on the site")
        }
    }

    /// An SVG without its scripts, embedded HTML and references to other hosts.
    pub fn read_cleaned_svg(&self) -> Result<Option<Vec<u8>>> {
        let (mut filter, mut cleaned) = (svg_hush::Filter::new(), Vec::new());
        filter.set_data_url_filter(svg_hush::data_url_filter::allow_standard_images);
        Ok(filter.filter(&self.read()?[..], &mut cleaned).is_ok().then_some(cleaned))
    }

    pub fn is_svg(&self) -> bool {
        names::has_extension(&self.path, &["svg"])
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        decode::read_bytes(&self.file, limits::ASSET_BYTES)
    }
}

/// A template, stylesheet or script of the site's own.
#[derive(Debug)]
pub struct ThemeFile {
    pub name: String,
    pub shown_path: String,
    pub text: String,
}

#[cfg(any(test, fuzzing))]
impl Source {
    pub fn of(path: &str, found_as: FoundAs, text: &str) -> Self {
        Self {
            path: path.into(),
            site_path: path.into(),
            shown_path: path.into(),
            found_as,
            fragment: None,
            format: Format::of(path, text),
            link_target: None,
            warning: None,
            spliced: None,
            text: decode::normalise(text.into()),
            hash: xxh3_64(text.as_bytes()),
        }
    }
}
