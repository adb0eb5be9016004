//! A release that knows its package, but not yet its place in it.

use std::{collections::BTreeMap, sync::Arc};

use super::FileId;
use crate::model::Release;

pub struct Member {
    pub content: Arc<Release>,
    pub file: FileId,
    pub annotations: Option<Arc<Release>>,
}

/// By the folder or tag prefix that stands for each package.
pub type Members = BTreeMap<String, Vec<Member>>;
