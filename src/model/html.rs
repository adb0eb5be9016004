//! Safe HTML with gaps for what depends on the site.

/// Sanitised markup, complete but for its [`Mark`]s, which `render` fills in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Html {
    pub markup: String,
    /// By ascending byte offset in the markup.
    pub marks: Vec<(usize, Mark)>,
    /// The place of the file that it was written in, where a release joins several.
    pub file: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// A link starts here, if its target turns out to lead anywhere.
    LinkStart(Target),
    LinkEnd,
    /// The words of a link that has none of its own.
    TitleOf(Target),
    /// The value of an image's or video's `src`, written as a relative path.
    ImagePath(String),
    /// The content of a code block that names its language.
    Code {
        language: String,
        code: String,
    },
}

/// Where a link leads, as far as one file can tell.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Issue(u32),
    /// An issue of another `owner/name` on the same host.
    ForeignIssue(Box<str>, u32),
    MergeRequest(u32),
    User(String),
    Commit(String),
    Cve(String),
    /// A flag or feature gate, which leads to its history.
    Identifier(String),
    /// A name that some page gives to a heading or another place.
    Label(String),
    /// An anchor in text that only the project's own site has on this page.
    Generated(String),
    /// A path or `#anchor` relative to the file.
    Relative(String),
}

impl Html {
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.markup.trim().is_empty()
    }

    pub fn has_media(&self) -> bool {
        ["<img", "<video"].iter().any(|tag| self.markup.contains(tag))
    }

    pub fn push_mark(&mut self, mark: Mark) {
        self.marks.push((self.markup.len(), mark));
    }

    /// Adds `other` after a space.
    pub fn append(&mut self, other: Html) {
        self.markup.push_str(if self.is_empty() { "" } else { " " });
        let start = self.markup.len();
        self.marks.extend(other.marks.into_iter().map(|(at, mark)| (start + at, mark)));
        self.markup.push_str(&other.markup);
    }

    /// The destinations of links and images that are relative to the file.
    pub fn relative_links(&self) -> impl Iterator<Item = &str> {
        self.marks.iter().filter_map(|(_, mark)| match mark {
            Mark::LinkStart(Target::Relative(path)) | Mark::ImagePath(path) => Some(path.as_str()),
            _ => None,
        })
    }
}
