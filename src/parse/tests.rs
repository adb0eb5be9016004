//! What the export does not show, and properties of all input. The dialects are in `tests/cases`.

use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::model::{Fold, Release};

fn parsed_as(path: &str, found_as: FoundAs, text: &str) -> Parsed {
    parse(&Source::of(path, found_as, text), &Config::default()).unwrap()
}

fn releases(text: &str) -> Vec<Arc<Release>> {
    match parsed_as("CHANGELOG.md", FoundAs::Given, text).document {
        Document::Changelog(changelog) => changelog.releases,
        _ => Vec::new(),
    }
}

#[test]
fn a_trailer_leaves_no_empty_list_behind() {
    assert_eq!(releases("## 1.0\n- Sums\n  - PR #12 by @ada.")[0].notes[0].html.markup, "Sums");
}

#[test]
fn a_repair_keeps_the_line_numbers() {
    for opener in ["```sh", "<!-- todo"] {
        let text = format!("## 2.0.0\n\n{opener}\nx\n\n- a\n\n## 1.0.0\n\n- b\n\n```sh\ny\n```\n");
        assert_eq!(releases(&text).iter().map(|r| r.notes[0].line).collect::<Vec<_>>(), [6, 10]);
    }
}

#[test]
fn a_list_of_links_to_releases_has_none() {
    assert!(releases("- [1.1](a.md)\n  - [1.1.0](a.md#110)\n").iter().all(|r| r.version.is_none()));
}

#[test]
fn module_bumps_and_checksums_are_folded_and_are_no_notes() {
    let text = format!(
        "# v1.0.0\n## Downloads\nfile | sha256\n--|--\na | {}\n## Dependencies\n### Added\n- a.org/x: v1.0.0\n\
         ### Changed\n- a.org/y: [v1.0.0 → abc1234](u)\n### Removed\n_Nothing has changed._",
        "0a".repeat(32)
    );
    let release = &releases(&text)[0];
    let moves: Vec<_> = release
        .dependencies
        .iter()
        .map(|d| (&*d.name, d.from.as_deref(), d.to.as_deref()))
        .collect();
    assert_eq!(
        moves,
        [("a.org/x", None, Some("v1.0.0")), ("a.org/y", Some("v1.0.0"), Some("abc1234"))]
    );
    let folds: Vec<_> = release.sections.iter().filter_map(|section| section.fold).collect();
    assert_eq!(folds, [[Fold::Downloads].as_slice(), &[Fold::Dependencies; 4]].concat());
    assert!(release.notes.is_empty());
}

#[test]
fn an_advisory_has_its_ranges_even_in_sibling_sections() {
    let text = "# v1.2.3\n### CVE-2024-1234: Leak\n**CVSS Rating:** High (8.8) [CVSS:3.1/AV:N](u)\n\
                ### Am I affected?\n#### Affected Versions\n- tool v1.2.0 - v1.2.2\n- tool <= v1.1.?\n\
                #### Fixed Versions\n- tool v1.2.3\n### Fixed\n- a";
    let release = &releases(text)[0];
    let advisory = &release.advisories[0];
    assert_eq!(
        (advisory.title.as_deref(), advisory.rating.as_deref()),
        (Some("Leak"), Some("High (8.8)"))
    );
    let affects = |text| {
        advisory.affected.iter().any(|range| {
            let version = crate::version::Version::parse(text).unwrap();
            !range.ends_before(&version) && !range.starts_after(&version)
        })
    };
    assert_eq!(["1.0.0", "1.1.9", "1.2.2", "1.2.3"].map(affects), [true, true, true, false]);
    assert_eq!(release.notes.len(), 1);
}

#[test]
fn anchors_do_not_depend_on_other_notes() {
    let anchors =
        |text: &str| releases(text)[0].notes.iter().map(|n| n.anchor.clone()).collect::<Vec<_>>();
    let before = anchors("## 1.0\n- a (#7)\n- b (#7)\n- c");
    assert_eq!(before[..2], ["pr-7", "pr-7-2"]);
    assert_eq!(before[2], anchors("## 1.0\n- new\n- C.")[1]);
}

/// Lines of every construct the parser knows, in which each `W` becomes a word of its own.
fn changelogs() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    let lines = vec![
        "", "", "", "# W", "## 1.2.0 W", "## v1.1.0 - 2024-01-02", "### Fixed", "### W", "## Dependencies",
        "### Downloads", "### CVE-2024-1234: W", "### SIG W", "- W", "- W (#1, @W)", " - W", "  - W (#2)",
        "    * W", "* - W", "1. W", "- W: v1.0 → v1.1", "W", "  W", "W (#3, @ada) [SIG W]", "(#4, @ada)",
        "**W**", "FEATURES:", "```", "  ```", "~~~", "> W", "W | W", "--|--", "===", "---", "<details>",
        "</details>", "<W>", "<pre>", "<!-- W", "[W", "`W", "*W*", "é W 中", "<<<<<<< W", "=======", "\tW",
        "#### W (#7)", "## 1.x", "## Version 1.1", "### 1.1.1", "## W 0.9 / W 2.0 (2024-01-01)", "## 1.0 Beta", "## Master",
        "**1.1.5**", "_W:_", "- Released 2024-01-03", "[^a]: W", "- W[^a]", "<details><summary>W</summary>", "- a1b2c3d W (#8) (W W)",
        "- [#5](u) Thanks [@W](u)! - W", "- W by @W in https://example.org/o/r/pull/6",
    ];
    prop::collection::vec(prop::sample::select(lines), 0..30).prop_map(|lines| {
        let text = lines.join("\n");
        let mut parts = text.split('W');
        let first = parts.next().unwrap().to_owned();
        parts.enumerate().fold(first, |text, (at, part)| format!("{text}Word{at}x{part}"))
    })
}

proptest! {
    #![proptest_config(crate::testing::seeded(1500))]

    #[test]
    fn every_word_is_kept(text in changelogs()) {
        let mut shown = String::new();
        if let Document::Changelog(changelog) = parsed_as("CHANGELOG.md", FoundAs::Given, &text).document {
            shown.extend(changelog.title.clone().into_iter().chain(changelog.preamble.map(|p| p.text)));
            for release in &changelog.releases {
                shown += &release.title;
                for section in &release.sections {
                    shown.extend(section.heading.iter().map(|heading| heading.text.as_str()));
                    shown.extend(section.prose().map(|prose| prose.text.as_str()));
                    for note in section.notes().map(|at| &release.notes[at]) {
                        shown.extend([&*note.text, &note.credit.markup]);
                        shown.extend(note.sigs.iter().map(|sig| sig.name.as_str()));
                    }
                }
            }
        }
        for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.starts_with("Word")) {
            prop_assert!(shown.contains(word), "{} is lost from\n{}", word, text);
        }
    }

    #[test]
    fn line_ends_make_no_difference(text in changelogs(), end in prop::sample::select(vec!["\r\n", "\r"])) {
        let read = |text: &str| format!("{:?}", parsed_as("CHANGELOG.md", FoundAs::Given, text));
        prop_assert_eq!(read(&text), read(&text.replace('\n', end)));
    }

    #[test]
    fn no_text_causes_a_panic(text in r"(## 1\.0|[-*#>`~\[\]()<!@:|. \n\t\\é中1a]|SIG |CVE-2024-1234|-->){0,80}") {
        prop_assert!(parse(&Source::of("CHANGELOG.md", FoundAs::Given, &text), &Config::default()).is_ok());
    }
}
