//! An entry of the navigation, with those below it.

use crate::history::FileId;

#[derive(Default)]
pub struct Node {
    pub title: Option<String>,
    /// A page or a changelog.
    pub file: Option<FileId>,
    pub url: Option<String>,
    pub is_part: bool,
    pub slug: Option<String>,
    pub children: Vec<Node>,
}

impl Node {
    pub fn first_file(&self) -> Option<FileId> {
        self.file.or_else(|| self.children.iter().find_map(Self::first_file))
    }
}
