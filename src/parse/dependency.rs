//! Recognises a module bump: `name: v1.0.0 → v1.1.0`, or `name: v1.0.0` under Added or Removed.

use crate::{
    model::{Dependency, Kind},
    version::Version,
};

/// `heading` is the kind that the nearest heading names.
pub fn recognise(text: &str, heading: Option<Kind>) -> Option<Dependency> {
    let (name, versions) = text.split_once(": ").filter(|(name, _)| !name.contains(' '))?;
    let revision = |text: &str| {
        let text = text.trim();
        let is_hash = text.len() >= 7 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        (is_hash || Version::parse(text).is_some()).then(|| text.to_owned())
    };
    let (from, to) = match (versions.split_once('→').or(versions.split_once("->")), heading) {
        (Some((from, to)), _) => (Some(revision(from)?), Some(revision(to)?)),
        (None, Some(Kind::Removal)) => (Some(revision(versions)?), None),
        (None, Some(Kind::Feature)) => (None, Some(revision(versions)?)),
        (None, _) => return None,
    };
    Some(Dependency { name: name.to_owned(), from, to })
}
