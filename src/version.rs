//! Versions as changelogs write them, in one total order.
//!
//! One file can mix SemVer, PEP 440, CalVer and RubyGems spellings. The crates for each scheme
//! reject or misorder the others, and trying them in turn gives no transitive order.

mod named;
pub mod stage;
pub mod tag;

use std::{cmp::Ordering, fmt};

/// A version, with its text kept as written but for a leading `v`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Version {
    text: String,
    epoch: i64,
    numbers: Vec<u64>,
    suffix: Vec<Part>,
    /// What a release without a number is called. The other fields then only give its place.
    name: Option<Box<str>>,
}

/// A piece of what follows the numbers. The variants are in ascending order, which gives
/// `1.0.dev1` < `1.0-rc` < `1.0-rc.1` < `1.0` < `1.0.post1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Part {
    Dev,
    End,
    Number(u64),
    Word(String),
    Final,
    Post,
}

impl Version {
    pub fn parse(written: &str) -> Option<Self> {
        let text = written.strip_prefix(['v', 'V']).unwrap_or(written);
        // opam and Debian write `1.0~beta1` for what git has to tag `1.0-beta1`.
        if let Some((numbers, stage)) = text.split_once('~') {
            let is_stage = stage.starts_with(char::is_alphabetic) && !stage.contains('~');
            return is_stage.then(|| Self::parse(&format!("{numbers}-{stage}")))?;
        }
        let is_legal = |c: char| c.is_ascii_alphanumeric() || ".-_+!".contains(c);
        if text.len() > 100 || !text.chars().all(is_legal) || !text.ends_with(char::is_alphanumeric)
        {
            return None;
        }
        // OCaml's `1.0+beta1` is no build.
        let is_build = |it: &str| !stage::leading(it).is_some_and(|(word, _)| it.starts_with(word));
        let ordered =
            text.split_once('+').filter(|it| is_build(it.1)).map_or(text, |(ordered, _)| ordered);
        let (epoch, mut rest) = match ordered.split_once('!') {
            Some((epoch, rest)) => (epoch.parse::<u32>().ok()?.into(), rest),
            None => (0, ordered),
        };
        let separator = if is_dashed_date(rest) { '-' } else { '.' };
        let mut numbers = Vec::new();
        loop {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            numbers.push(rest[..digits].parse().ok()?);
            rest = &rest[digits..];
            match rest.strip_prefix(separator) {
                Some(next) if next.starts_with(|c: char| c.is_ascii_digit()) => rest = next,
                _ => break,
            }
        }
        // A serial number such as `007` comes before the `0.9.0` that follows it.
        if numbers.len() == 1 && text.len() > 1 && text.starts_with('0') {
            numbers.splice(..0, [0, 0]);
        }
        Some(Self {
            text: text.to_owned(),
            epoch,
            numbers,
            suffix: suffix_parts(rest)?,
            name: None,
        })
    }

    /// The same text on the other side of its plain version, for the suffixes that projects use
    /// both ways: `2.0b` is a beta in Python and a patch in tmux, and `1.0.0-1` is a pre-release
    /// in SemVer and a rebuild in Debian. A word that is no stage may be a fork's.
    pub fn read_the_other_way(&self) -> Option<Self> {
        let suffix = match self.suffix[..] {
            [Part::Post, Part::Number(_)] => {
                suffix_parts(&format!("-{}", self.text.rsplit(char::is_numeric).next()?))?
            }
            [Part::Number(_), Part::End]
            | [Part::Number(_), Part::Number(_), Part::Number(_), Part::End] => {
                [&[Part::Post], &self.suffix[..]].concat()
            }
            [Part::Word(ref word), Part::Number(_), Part::End] if !stage::is_any(word) => {
                [&[Part::Post], &self.suffix[..]].concat()
            }
            _ => return None,
        };
        Some(Self { suffix, ..self.clone() })
    }

    /// The same text with a decimal fraction for its second number: 1.5 is then 1.500000000.
    pub fn as_decimal(&self) -> Option<Self> {
        let [whole, fraction, ref rest @ ..] = self.numbers[..] else { return None };
        let digits = self.series().split_once('.')?.1.len() as u32;
        let numbers = [&[whole, fraction * 10u64.pow(9u32.checked_sub(digits)?)], rest].concat();
        Some(Self { numbers, ..self.clone() })
    }

    /// The same text, in which what follows the numbers is only a name.
    pub fn as_final(&self) -> Self {
        Self { suffix: vec![Part::Final], ..self.clone() }
    }

    /// The same text in a numbering that the project gave up, and so before all of its later one.
    pub fn before_restart(&self) -> Self {
        Self { epoch: -1, ..self.clone() }
    }

    /// The version that its tag has, even if it is [`Self::before_restart`].
    pub fn as_tagged(&self) -> Self {
        Self { epoch: self.epoch.max(0), ..self.clone() }
    }

    /// The numbers before any suffix.
    pub fn numbers(&self) -> &[u64] {
        &self.numbers
    }

    pub fn as_str(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.text)
    }

    /// A spelling that `1.2`, `1.2.0` and `v1.2.0` share.
    pub fn in_short(&self) -> String {
        self.as_str().trim_end_matches(".0").to_ascii_lowercase()
    }

    /// `major.minor`, spelt as in the version itself.
    pub fn series(&self) -> &str {
        let separator = if is_dashed_date(&self.text) { '-' } else { '.' };
        let mut separators = 0;
        let ends_series = |c: char| {
            separators += usize::from(c == separator);
            separators == 2 || !(c.is_ascii_digit() || c == separator || c == '!')
        };
        self.text[..self.text.find(ends_series).unwrap_or(self.text.len())].trim_end_matches('.')
    }

    pub fn same_series(&self, other: &Self) -> bool {
        self.epoch == other.epoch && (0..2).all(|at| self.number(at) == other.number(at))
    }

    /// Whether it is only the date of an entry, as in a log of commits or a blog, and has no place
    /// among numbered versions.
    pub fn is_day(&self) -> bool {
        self.number(0) >= 1000 && self.as_str().parse::<jiff::civil::Date>().is_ok()
    }

    pub fn is_prerelease(&self) -> bool {
        self.suffix[0] < Part::Final && !self.is_named()
    }

    /// Whether this is neither a pre-release nor a post-release.
    pub fn is_plain(&self) -> bool {
        self.suffix[0] == Part::Final
    }

    /// Whether this comes after its series' `x.y.0`.
    pub fn is_patch(&self) -> bool {
        self.numbers.iter().skip(2).any(|&number| number > 0) || self.suffix[0] == Part::Post
    }

    /// Whether the two are one version, or pre-releases of one: `1.3-rc.1` and `1.3.0`.
    pub fn same_numbers(&self, other: &Self) -> bool {
        self.cmp_numbers(other).is_eq()
    }

    /// The order of releases, in which `1.2`, `1.2.0` and `1.2.0+build` are equal.
    pub fn cmp_precedence(&self, other: &Self) -> Ordering {
        self.cmp_numbers(other).then_with(|| self.suffix.cmp(&other.suffix))
    }

    /// Whether this is at most `limit`, where a `limit` of `1.21` takes in all of `1.21.x`.
    pub fn is_within(&self, limit: &Self) -> bool {
        self.cmp_precedence(limit).is_le() || (limit.numbers.len() == 2 && self.same_series(limit))
    }

    /// The order of the numbers alone, without suffixes.
    pub fn cmp_numbers(&self, other: &Self) -> Ordering {
        let places = 0..self.numbers.len().max(other.numbers.len());
        let (ours, theirs) =
            (places.clone().map(|at| self.number(at)), places.map(|at| other.number(at)));
        self.epoch.cmp(&other.epoch).then_with(|| ours.cmp(theirs))
    }

    /// What follows a `+`.
    pub fn build_text(&self) -> &str {
        self.text.split_once('+').map_or("", |(_, build)| build)
    }

    /// The numbers after a `+`, which Flutter and Java count builds with.
    fn build(&self) -> impl Iterator<Item = u64> {
        self.build_text()
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|number| number.parse().ok())
    }

    fn number(&self, at: usize) -> u64 {
        self.numbers.get(at).copied().unwrap_or(0)
    }
}

fn is_dashed_date(text: &str) -> bool {
    matches!(text.as_bytes(), [b'1' | b'2', b'0'..=b'9', _, b'0'..=b'9', b'-', b'0'..=b'9', ..])
        && !text[..4].contains('.')
}

fn suffix_parts(suffix: &str) -> Option<Vec<Part>> {
    // Maven's `4.1.0.Final` and `5.0.0.RELEASE`, and Apache's `1.0.0-incubating`.
    let word = suffix.trim_start_matches(['.', '-']);
    if ["", "final", "release", "ga", "stable", "incubating"]
        .iter()
        .any(|w| w.eq_ignore_ascii_case(word))
    {
        return Some(vec![Part::Final]);
    }
    // OpenSSL and tmux follow 1.1.1 with 1.1.1a; PEP 440's alphas carry a number.
    if let [letter] = suffix.as_bytes() {
        return Some(vec![Part::Post, Part::Number(u64::from(*letter))]);
    }
    let mut parts = Vec::new();
    for field in suffix.split(['.', '-', '_', '+']) {
        for run in field.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            let run = std::str::from_utf8(run).ok()?.to_ascii_lowercase();
            parts.push(match run.as_str() {
                // A series, or the name of a file.
                "x" if parts.is_empty() => return None,
                "md" => return None,
                "dev" | "snapshot" => Part::Dev,
                "post" | "rev" | "r" | "p" | "pl" | "sp" | "patch" | "hotfix" => Part::Post,
                "a" => Part::Word("alpha".into()),
                "b" => Part::Word("beta".into()),
                "c" | "cr" => Part::Word("rc".into()),
                _ => run.parse().map_or(Part::Word(run), Part::Number),
            });
        }
    }
    parts.push(Part::End);
    Some(parts)
}

impl Ord for Version {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_build = || self.build().cmp(other.build());
        self.cmp_precedence(other)
            .then_with(by_build)
            .then_with(|| self.as_str().cmp(other.as_str()))
    }
}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn version(text: &str) -> Version {
        Version::parse(text).unwrap()
    }

    #[test]
    fn each_scheme_is_in_its_own_order() {
        for ascending in [
            "1.0.0-1 1.0.0-alpha 1.0.0-alpha.1 1.0.0-alpha.beta 1.0.0-beta.2 1.0.0-beta.11 1.0.0-rc.1 1.0.0 1.0.1+b7",
            "1.0.dev1 1.0a1.dev1 1.0a1 1.0a2 1.0b1 1.0rc1 1.0 1.0.post0 1.0.post1 1.1 1!0.1",
            "7.0.0.alpha2 7.0.0.rc1 7.0.0 7.0.3 7.0.3.1 7.0.10",
            "2023.12.31 2024.01.05 2024.1.6 2024.10",
            "2023-12-31 2024-01-05 2024-01-10",
            "1.1.1 1.1.1a 1.1.1b 1.1.2",
            "4.1.0-SNAPSHOT 4.1.0.Beta1 4.1.0.M2 4.1.0.CR1 4.1.0.Final 4.1.0.SP1 4.1.1.RELEASE",
            "9.3 9.3p1 9.3p2 9.4",
            "001 011 0.9.9 1.0.0",
        ] {
            let versions: Vec<_> = ascending.split(' ').map(version).collect();
            for pair in versions.windows(2) {
                assert!(pair[0].cmp_precedence(&pair[1]).is_lt(), "{} < {}", pair[0], pair[1]);
            }
        }
    }

    #[test]
    fn a_series_keeps_its_spelling() {
        for (text, series) in [
            ("v1.27.3", "1.27"),
            ("2024.01.05", "2024.01"),
            ("2024-01-05", "2024-01"),
            ("3.0rc1", "3.0"),
            ("1.0.dev1", "1.0"),
            ("12", "12"),
        ] {
            assert_eq!(version(text).series(), series);
        }
    }

    #[test]
    fn other_text_is_no_version() {
        for text in ["", "v", "next", "1.x", "1.2.", "1.2/3", "../1", "99999999999999999999.1"] {
            assert_eq!(Version::parse(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn the_order_is_total(texts in prop::collection::vec(
            r"[01](\.[0-2]){1,3}([-.]?(a|beta|rc|dev|post)\.?[0-2]?[0-9])?(\+b[12])?", 2..20,
        )) {
            let mut versions: Vec<_> = texts.iter().map(|text| version(text)).collect();
            versions.sort();
            for (at, lower) in versions.iter().enumerate() {
                for higher in &versions[at..] {
                    prop_assert!(lower <= higher);
                    prop_assert_eq!(lower.cmp(higher), higher.cmp(lower).reverse());
                    prop_assert_eq!(lower.cmp(higher).is_eq(), lower == higher);
                }
            }
        }

        #[test]
        fn plain_numbers_order_as_numbers(a: [u8; 3], b: [u8; 3]) {
            let spell = |[x, y, z]: [u8; 3]| version(&format!("{x}.{y}.{z}"));
            prop_assert_eq!(spell(a).cmp(&spell(b)), a.cmp(&b));
        }
    }
}
