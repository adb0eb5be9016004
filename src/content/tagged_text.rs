//! The last search for release notes: in every file, whatever its name and format.

use std::{cmp::Reverse, collections::BTreeMap, sync::LazyLock};

use rayon::prelude::*;
use regex::bytes::Regex;
use rustc_hash::FxHashSet;

use super::{Inputs, decode, names};
use crate::{format, version::Version};

const MOST_BYTES: u64 = 1 << 20;
/// Any file with numbers has a few by chance.
const FEWEST: usize = 8;
/// Less than this for each version is a list of versions, without notes.
const FEWEST_BYTES: usize = 120;

/// A file in which many lines open with a version that git has tagged, that has its day, or that
/// stands below the title of a changelog.
pub struct TaggedText<'i> {
    pub site_path: &'i str,
    pub line: usize,
    pub versions: usize,
}

impl Inputs {
    pub fn likeliest_tagged_text(&self) -> Option<TaggedText<'_>> {
        let tagged: FxHashSet<_> = self.git.tags.iter().map(|tag| tag.version.in_short()).collect();
        let texts = self.searched.par_iter().filter_map(|site_path| {
            let text = decode::read_bytes(&self.root.join(site_path), MOST_BYTES).ok()?;
            let (offset, versions) = tagged_versions(&text, &tagged)
                .or_else(|| dated_versions(&text))
                .or_else(|| titled_versions(&text))?;
            let line = memchr::memchr_iter(b'\n', &text[..offset]).count() + 1;
            Some(TaggedText { site_path, line, versions })
        });
        texts.min_by_key(|text| (Reverse(text.versions), text.site_path))
    }

    /// The blog with the most posts that have a tagged version in their names, and how many.
    pub fn blog_of_releases(&self) -> Option<(&str, usize)> {
        let tagged: FxHashSet<_> = self.git.tags.iter().map(|tag| tag.version.in_short()).collect();
        let is_tagged = |word: &str| {
            let version = Version::parse(word).filter(|_| word.contains('.'));
            version.is_some_and(|version| tagged.contains(&version.in_short()))
        };
        let mut posts: BTreeMap<&str, usize> = BTreeMap::new();
        for path in self.searched.iter().filter(|path| format::is_markdown(path)) {
            let folder = names::parent(path);
            if names::is_blog(names::last(folder)) && names::stem(path).split('-').any(is_tagged) {
                *posts.entry(folder).or_default() += 1;
            }
        }
        posts.into_iter().max_by_key(|&(_, count)| count).filter(|&(_, count)| count > 1)
    }
}

/// The offset of the first and their number, if they are in order and most of the file's versions.
fn tagged_versions(text: &[u8], tagged: &FxHashSet<String>) -> Option<(usize, usize)> {
    (tagged.len() >= FEWEST).then_some(())?;
    let mut ours = leading_versions(text);
    let all = ours.len();
    ours.retain(|(_, version)| tagged.contains(&version.in_short()));
    let (count, first, last) = (ours.len(), ours.first()?.0, ours.last()?.0);
    let is_told = count * 3 > all * 2 && last - first >= count * FEWEST_BYTES;
    (is_run(&ours, 8) && is_told).then_some((first, count))
}

/// The same for those right below a line such as `@section{Changelog}`, in any markup.
fn titled_versions(text: &[u8]) -> Option<(usize, usize)> {
    static TITLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?mi-u)^[ \t]*[^\w\s]+\w* ?\W{0,2}(?:change ?log|(?:release|change)[ -]notes)\W*(?:CDATA\W*)?[^\n0-9]{0,20}[0-9]+\.")
            .expect("the pattern is valid")
    });
    let start = TITLE.find(text)?.start();
    let versions = leading_versions(&text[start..]);
    // No tags sort out the versions that its notes mention.
    is_run(&versions, 4).then_some((start, versions.len()))
}

/// Each version that stands near the start of a line, with the offset at which it first does.
fn leading_versions(text: &[u8]) -> Vec<(usize, Version)> {
    static LEADING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m-u)^[ \t]*[^\n0-9]{0,30}(?:[0-9]{4}[-/][0-9/-]{3,5}[^\n0-9]{1,20})?([0-9]+\.[0-9]+(?:\.[0-9]+)*(?:-[a-z]+\.?[0-9]+)?)")
            .expect("the pattern is valid")
    });
    let found = LEADING.captures_iter(text).filter_map(|line| {
        let found = line.get(1)?;
        Some((found.start(), Version::parse(str::from_utf8(found.as_bytes()).ok()?)?))
    });
    let mut seen = FxHashSet::default();
    found.filter(|(_, version)| seen.insert(version.in_short())).collect()
}

/// Whether they are many, and at most `one_in` so many is out of order.
fn is_run(versions: &[(usize, Version)], one_in: usize) -> bool {
    let count = versions.len();
    let rising = versions.windows(2).filter(|two| two[0].1 < two[1].1).count();
    count >= FEWEST && rising.min(count - 1 - rising) * one_in <= count
}

/// The same for lines such as `1.2 (2024-06-07) fixed the lid`, which a program's comments may have.
fn dated_versions(text: &[u8]) -> Option<(usize, usize)> {
    static DATED: LazyLock<Regex> = LazyLock::new(|| {
        let day = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
        Regex::new(&format!(
            r"(?m-u)^[ \t/*#;-]*v?([0-9]+\.[0-9][0-9a-z.]*)[ (-]+{day}[ ):-]+[A-Za-z]+ [a-z]"
        ))
        .expect("the pattern is valid")
    });
    let versions: FxHashSet<_> =
        DATED.captures_iter(text).flat_map(|line| line.get(1)).map(|it| it.as_bytes()).collect();
    (versions.len() >= FEWEST).then_some(())?;
    Some((DATED.find(text)?.start(), versions.len()))
}
