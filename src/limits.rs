//! How much input is accepted. Each limit is far above real use; past it a build is refused at
//! once instead of running out of time or memory.

use crate::diagnostic::{Code, Diagnostic};

/// Bytes in one changelog, page, template or site.toml.
pub const FILE_BYTES: u64 = 32 << 20;

/// Bytes and lines in all the changelogs and pages of a site. Kubernetes has 9 MB in 75,000 lines.
pub const TOTAL_BYTES: u64 = 128 << 20;
pub const LINES: usize = 1_000_000;

/// Notes in one site. Kubernetes has about 20,000.
pub const NOTES: usize = 400_000;

/// Bytes in one image or other file that is published as it is. GitHub refuses larger ones.
pub const ASSET_BYTES: u64 = 100 << 20;

/// Lists, quotes and other Markdown elements inside one another.
pub const NESTING: usize = 200;

/// Includes inside one another, and the bytes that all the includes of a site may read.
pub const INCLUDE_NESTING: usize = 20;
pub const INCLUDED_BYTES: usize = 256 << 20;

/// Releases in one site, over all its packages.
pub const RELEASES: usize = 50_000;

/// `limit` is such as "128 MB".
pub fn too_much(limit: &str) -> Diagnostic {
    let remedy = "leave some files out, with `exclude` or `changelogs` in site.toml";
    Diagnostic::new(Code::Limit, format!("the changelogs and pages have more than {limit}"), remedy)
}

pub fn too_many_notes() -> Diagnostic {
    too_much(&format!("{NOTES} notes"))
}

pub fn too_many_releases() -> Diagnostic {
    let remedy = "split the history over several sites, with `changelogs` in each one's site.toml";
    Diagnostic::new(Code::Limit, format!("there are more than {RELEASES} releases"), remedy)
}
