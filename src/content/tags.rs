//! Git's tags, as versions with their days.

use std::collections::BTreeSet;

use jiff::civil::Date;

use crate::version::{Version, tag};

/// For `git for-each-ref`. `creatordate` dates both annotated tags and the commits of plain ones.
pub const FORMAT: &str = "--format=%(creatordate:short) %(*committerdate:short) %(refname:strip=2)";
const LATE_DAYS: i32 = 90;

/// A tag that names a version.
#[derive(Clone, Debug, Hash)]
pub struct Tag {
    pub name: String,
    /// Without the joint and the `v`: `core` for `core@1.0`, and empty for `v1.0`.
    pub prefix: String,
    pub version: Version,
    pub day: Date,
}

/// The tags that name versions, and those that only end in a number, as `rel113` may for 1.13.
pub fn read(listing: &str) -> (Vec<Tag>, Vec<Tag>) {
    let is_numbered = |it: &Tag| tag::split(&it.name).is_none() && tag::serial(&it.name).is_some();
    let (numbered, mut tags): (Vec<_>, Vec<_>) =
        dated_tags(listing).into_iter().partition(is_numbered);
    tags.extend(without_usual_suffixes(&tags));
    (tags, numbered)
}

/// A tag has its own date, unless it was added long afterwards: then it has its commit's.
fn dated_tags(listing: &str) -> Vec<Tag> {
    let read = |line: &str| {
        let [tagged, committed, name] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let tagged: Date = tagged.parse().ok()?;
        Some((name.to_owned(), tagged, committed.parse().unwrap_or(tagged)))
    };
    let tags: Vec<(String, Date, Date)> = listing.lines().filter_map(read).collect();
    let commits: BTreeSet<Date> = tags.iter().map(|(_, _, committed)| *committed).collect();
    let dated = |(name, tagged, committed): (String, Date, Date)| {
        // A quiet project may well release an old commit, but not once far newer ones are out.
        let newest = commits.range(..=tagged).next_back();
        let is_late = newest.is_some_and(|&newest| (newest - committed).get_days() > LATE_DAYS);
        let day = if is_late { committed } else { tagged };
        // In `kettle_1.2_build` and `1.2-for-kitchen-3`, the last words make no pre-release.
        let bare = name
            .rsplit_once(['_', '-'])
            .filter(|(_, word)| ["build", "release", "stable"].contains(&&*word.to_lowercase()))
            .or_else(|| name.split_once("-for-").filter(|(bare, _)| bare.contains('.')));
        let (prefix, version) =
            tag::split(bare.map_or(&name, |(bare, _)| bare)).or_else(|| tag::serial(&name))?;
        Some(Tag { prefix: prefix.unwrap_or_default().to_owned(), name, version, day })
    };
    tags.into_iter().filter_map(dated).collect()
}

/// Some projects tag each release as `1.2.0-beta` or with its build, `1.2.0-2041`, and head it 1.2.0.
fn without_usual_suffixes(tags: &[Tag]) -> Vec<Tag> {
    const FEWEST_IN_A_ROW: usize = 3;
    let mut tags: Vec<&Tag> = tags.iter().collect();
    tags.sort_by_key(|tag| (&tag.prefix, &tag.version));
    let plain = |alike: &[&Tag]| {
        let last = *alike.last()?;
        let (numbers, suffix) = last.version.as_str().split_once('-')?;
        let is_usual = suffix.chars().all(char::is_numeric)
            || suffix.chars().all(char::is_alphabetic) && alike.len() == 1;
        let version =
            Version::parse(numbers).filter(|_| is_usual && last.version.is_prerelease())?;
        Some(Tag { version, ..last.clone() })
    };
    let of_prefix = |tags: &[&Tag]| {
        let all: Vec<_> =
            tags.chunk_by(|a, b| a.version.same_numbers(&b.version)).map(plain).collect();
        let runs = all.split(Option::is_none).filter(|run| run.len() >= FEWEST_IN_A_ROW);
        runs.flatten().flatten().cloned().collect::<Vec<_>>()
    };
    tags.chunk_by(|a, b| a.prefix == b.prefix).flat_map(of_prefix).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_may_say_what_its_release_is_built_for() {
        let tags = dated_tags("2024-06-07  v1.2-for-kitchen-3.1\n2024-06-07  lid-for-kettle-1.3\n");
        assert_eq!([tags[0].version.as_str(), tags[1].version.as_str()], ["1.2", "1.3"]);
    }

    #[test]
    fn a_tag_that_was_added_afterwards_has_the_date_of_its_commit() {
        let listing = "2024-04-11 2019-08-31 v1.0\n2020-03-01  v1.1\n2021-06-01 2020-04-01 v1.2\n";
        let dates: Vec<_> = dated_tags(listing).iter().map(|tag| tag.day.to_string()).collect();
        assert_eq!(dates, ["2019-08-31", "2020-03-01", "2021-06-01"]);
    }
}
