//! The package and version that a git tag names.

use super::Version;

/// Words before a version that name no package.
const LABELS: &[&str] = &["release", "releases", "rel", "version", "ver", "v", "r"];

/// `None` for a tag that is no version, such as `nightly`.
pub fn split(tag: &str) -> Option<(Option<&str>, Version)> {
    const MOST_BYTES: usize = 256;
    let tag = Some(tag.trim_start_matches("refs/tags/")).filter(|tag| tag.len() <= MOST_BYTES)?;
    let after_joints = || tag.match_indices(['@', '/', '-', '_']).map(|(at, _)| at + 1);
    let dotted = |at: usize| {
        let number = tag[at..].trim_start_matches(['v', 'V']);
        let digits = number.bytes().take_while(u8::is_ascii_digit).count();
        match number.as_bytes()[digits..] {
            [b'.', b'0'..=b'9', ..] => Some((at, Version::parse(&tag[at..])?)),
            // Tags from the days of CVS, such as `curl-8_5_0`.
            [b'_', b'0'..=b'9', ..] => Some((at, Version::parse(&tag[at..].replace('_', "."))?)),
            // `Kettle_7-1-1`, but no day.
            [b'-', b'0'..=b'9', ..] if at > 0 && digits < 3 && number.matches('-').count() == 2 => {
                Some((at, Version::parse(&tag[at..].replace('-', ".")).filter(Version::is_plain)?))
                    .filter(|_| !tag[..at - 1].ends_with(|c: char| c.is_ascii_digit()))
            }
            _ => None,
        }
    };
    let undotted = |at: usize| {
        let is_number = tag[at..].bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        let is_marked = tag[at..].starts_with(['v', 'V']) || (at == 0 && is_number);
        Some((at, Version::parse(&tag[at..]).filter(|_| is_marked)?))
    };
    let (at, version) = ([0].into_iter().chain(after_joints()).find_map(dotted))
        // `go1.21.0` has nothing between name and version.
        .or_else(|| dotted(tag.find(|c: char| c.is_ascii_digit())?))
        .or_else(|| [0].into_iter().chain(after_joints()).find_map(undotted))?;
    Some((package(&tag[..at]), version))
}

/// A word and a number, such as `rel113` or `r3308`, which no one would type for a version.
pub fn serial(tag: &str) -> Option<(Option<&str>, Version)> {
    let (word, number) = tag.split_at(tag.find(|c: char| c.is_ascii_digit())?);
    number.parse::<u32>().ok()?;
    Some((package(word), Version::parse(number)?))
}

fn package(before: &str) -> Option<&str> {
    let name = before.trim_end_matches(['@', '/', '-', '_', '.']);
    let is_label = LABELS.iter().any(|label| label.eq_ignore_ascii_case(name));
    (name.contains(char::is_alphanumeric) && !is_label).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_gives_package_and_version() {
        for (tag, package, version) in [
            ("v1.2.0", None, "1.2.0"),
            ("refs/tags/1.2.0-rc.1", None, "1.2.0-rc.1"),
            ("release-1.2", None, "1.2"),
            ("v.1.2", None, "1.2"),
            ("v12", None, "12"),
            ("2024-01-05", None, "2024-01-05"),
            ("@kettle/lid@1.0.0-next.2", Some("@kettle/lid"), "1.0.0-next.2"),
            ("sdk/go/v0.3.0", Some("sdk/go"), "0.3.0"),
            ("base-64-v1.0.0", Some("base-64"), "1.0.0"),
            ("curl-8_5_0", Some("curl"), "8.5.0"),
            ("Kettle_7-1-1", Some("Kettle"), "7.1.1"),
            ("go1.21.0", Some("go"), "1.21.0"),
            ("lid-v3", Some("lid"), "3"),
        ] {
            let (ours, found) = split(tag).unwrap_or_else(|| panic!("{tag}"));
            assert_eq!((ours, found.as_str()), (package, version));
        }
        for tag in ["nightly", "nightly-2024-01-05", "latest", "1st-try", "", "4f3a9bc"] {
            assert_eq!(split(tag), None, "{tag}");
        }
    }
}
