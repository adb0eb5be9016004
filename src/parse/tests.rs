//! The dialects and their traps, each as a small changelog and what it must say.

use proptest::prelude::*;

use super::*;
use crate::{
    diagnostic::Code,
    model::{Fold, Note},
};

fn parsed_as(path: &str, found_as: FoundAs, text: &str) -> Parsed {
    parse(&Source::of(path, found_as, text), &Config::default()).unwrap()
}

fn releases(text: &str) -> Vec<Arc<Release>> {
    match parsed_as("CHANGELOG.md", FoundAs::Given, text).document {
        Document::Changelog(changelog) => changelog.releases,
        _ => Vec::new(),
    }
}

fn versions(text: &str) -> String {
    let dated = |release: &Arc<Release>| match release.date {
        Some(date) => format!("{} {date}", release.name()),
        None => release.name().to_owned(),
    };
    releases(text).iter().map(dated).collect::<Vec<_>>().join(", ")
}

fn warnings(text: &str) -> Vec<(Code, usize)> {
    let warnings = parsed_as("CHANGELOG.md", FoundAs::Given, text).warnings;
    warnings.iter().map(|warning| (warning.code, warning.line.unwrap())).collect()
}

/// A note on one line: its kind, its text, then `#pr @author [sig] {area}` and `!` if urgent.
fn describe(note: &Note) -> String {
    let mut parts = vec![format!("{}: {}", note.kind.slug(), note.text.replace('\n', " / "))];
    parts.extend(note.prs.iter().map(|pr| format!("#{pr}")));
    parts.extend(note.authors.iter().map(|author| format!("@{author}")));
    parts.extend(note.sigs.iter().map(|sig| format!("[{}]", sig.slug)));
    parts.extend(note.areas.iter().chain(&note.prefix).map(|area| format!("{{{}}}", area.slug)));
    parts.extend(note.urgent.then(|| "!".to_owned()));
    parts.join(" | ")
}

/// Checks the notes under one release heading. In `body`, `T1` stands for a linked trailer.
#[track_caller]
fn check(body: &str, expected: &[&str]) {
    let body = (1..10).fold(body.to_owned(), |body, pr| {
        let trailer = format!(
            "([#{pr}](https://example.org/o/r/pull/{pr}), [@ada](https://example.org/ada))"
        );
        body.replace(&format!("T{pr}"), &trailer)
    });
    let releases = releases(&format!("# v1.0.0\n\n{body}"));
    assert_eq!(releases[0].notes.iter().map(describe).collect::<Vec<_>>(), expected);
}

#[test]
fn trailers_give_prs_authors_and_sigs() {
    check(
        "### Bug or Regression\n- One T1 [SIG API Machinery, Apps, and SIG Node]\n\
         - Two (#2, @bo)[SIG CLI]\n- Three (#9, @cy) T3\n- Four\nT4\n- Five T5 Courtesy of SIG Node\n\
         * Six T6\n    * a point (#9)",
        &[
            "bug: One | #1 | @ada | [api-machinery] | [apps] | [node]",
            "bug: Two | #2 | @bo | [cli]",
            "bug: Three (#9, @cy) | #3 | @ada",
            "bug: Four | #4 | @ada",
            "bug: Five Courtesy of SIG Node | #5 | @ada",
            "bug: Six / a point (#9) | #6 | @ada",
        ],
    );
}

#[test]
fn every_dialect_credits_in_its_own_way() {
    let pull = "https://example.org/o/r/pull";
    for (note, expected) in [
        (format!("Text by @ada in {pull}/1"), "Text | #1 | @ada"),
        (
            format!("Text. PR [#1]({pull}/1) by [@ada](https://example.org/ada)."),
            "Text. | #1 | @ada",
        ),
        (format!("Text [\\#1]({pull}/1) ([ada](https://example.org/ada))"), "Text | #1 | @ada"),
        (
            format!("Text ([#1]({pull}/1)) - ([a1b2c3d](https://example.org/c)), closes #2"),
            "Text | #1",
        ),
        (format!("[#1]({pull}/1) [`a1b2c3d`](x) Thanks [@ada](x)! - Text"), "Text | #1 | @ada"),
        (format!("\\[[`a1b2c3d`](x)] - Text (Ada Byron) [#1]({pull}/1)"), "Text | #1 | @Ada Byron"),
        (format!("[Text]({pull}/1)."), "Text. | #1"),
        (format!("Text ([#1])\n\n[#1]: {pull}/1"), "Text | #1"),
        ("a1b2c3d: Text".into(), "Text"),
        ("Text. #1 #2".into(), "Text. | #1 | #2"),
        ("Text\n  #1,\n  #2".into(), "Text | #1 | #2"),
        ("Text (!1)".into(), "Text | #1"),
        ("文本 (#1 by @ada)".into(), "文本 | #1 | @ada"),
        ("Text\n\n  *Ada Byron*, *Bo*".into(), "Text | @Ada Byron | @Bo"),
        ("A regression in #1, #2".into(), "A regression in #1, #2"),
        ("Reported by @ada".into(), "Reported by @ada"),
    ] {
        check(&format!("- {note}"), &[&format!("uncategorized: {expected}")]);
    }
}

#[test]
fn a_nested_point_that_is_only_a_reference_stays_text() {
    check("- Check sums\n  - See #12.", &["uncategorized: Check sums / See #12."]);
    check("- Check sums\n  - PR #12.", &["uncategorized: Check sums | #12"]);
    assert_eq!(releases("## 1.0\n- Sums\n  - PR #12 by @ada.")[0].notes[0].html.markup, "Sums");
    check("- Check sums.\n  - Of logs (#12)", &["uncategorized: Check sums. / Of logs | #12"]);
}

#[test]
fn prefixes_give_kinds_and_areas() {
    check(
        "- [BUFGIX] API: a\n- feat(cli)!: b\n- **core:** c\n- *(web)* d\n- 🐛 e\n- fix: f\n- Note: g",
        &[
            "bug: [BUFGIX] API: a | {api}",
            "breaking: feat(cli)!: b | {cli}",
            "uncategorized: core: c | {core}",
            "uncategorized: (web) d | {web}",
            "bug: 🐛 e",
            "bug: fix: f",
            "uncategorized: Note: g",
        ],
    );
}

#[test]
fn headings_and_lines_that_act_as_them_give_topics() {
    check(
        "## Urgent Upgrade Notes\n### (Read this)\n- a\n## SIG Node\n- b\n## Autoscaling\n- c\n\
         ## Notable changes\n\nBUG FIXES:\n\n- d\n\n**Merged pull requests:**\n\n- e\n\n## Known issues\n- f",
        &[
            "uncategorized: a | !",
            "uncategorized: b | [node]",
            "uncategorized: c | {autoscaling}",
            "bug: d",
            "uncategorized: e",
        ],
    );
}

#[test]
fn a_stray_space_before_a_bullet_does_not_split_its_note() {
    check(
        " - One\n\n  More T1\n  - Tool:\n  - a\n  - b T2\n  - Three T3\n - Four\n - Five T5",
        &[
            "uncategorized: One / More | #1 | @ada",
            "uncategorized: Tool: / a / b | #2 | @ada | {tool}",
            "uncategorized: Three | #3 | @ada",
            "uncategorized: Four",
            "uncategorized: Five | #5 | @ada",
        ],
    );
}

#[test]
fn slips_with_bullets_come_out_as_meant() {
    check(
        "- One T1\nTwo T2\n* - Three T3\n* Four\n\n```\ncode\n```\n\nT4\n\nFive T5",
        &[
            "uncategorized: One | #1 | @ada",
            "uncategorized: Two | #2 | @ada",
            "uncategorized: Three | #3 | @ada",
            "uncategorized: Four / code | #4 | @ada",
            "uncategorized: Five | #5 | @ada",
        ],
    );
}

#[test]
fn the_children_of_a_label_are_the_notes() {
    check(
        "### Fixed\n- Table\n  - a (#1)\n  - b\n- A sentence with points:\n  - c\n  - d",
        &["bug: a | #1 | {table}", "bug: b | {table}", "bug: A sentence with points: / c / d"],
    );
}

#[test]
fn a_trailer_is_freed_from_a_comment_or_an_open_fence() {
    check(
        "- One\n\n  <!--\n  hidden\n  --> T1\n- Two\n  ```\n  code T2\n- <name>\n  and *more* T3",
        &[
            "uncategorized: One | #1 | @ada",
            "uncategorized: Two / code | #2 | @ada",
            "uncategorized: <name> and more | #3 | @ada",
        ],
    );
}

#[test]
fn paragraphs_are_notes_where_there_is_no_list() {
    check("### Bug fixes\n\nOne.\n\nTwo.\n\n### About\n\nProse.", &["bug: One.", "bug: Two."]);
    check("First release.", &["uncategorized: First release."]);
    check("- No changes.", &[]);
}

#[test]
fn what_is_never_closed_swallows_nothing() {
    for (opener, code) in [("```sh", Code::UnclosedFence), ("<!-- todo", Code::UnclosedComment)] {
        let text = format!("## 2.0.0\n\n{opener}\nx\n\n- a\n\n## 1.0.0\n\n- b\n\n```sh\ny\n```\n");
        assert_eq!(versions(&text), "2.0.0, 1.0.0");
        assert_eq!(warnings(&text), [(code, 3)]);
        assert_eq!(releases(&text).iter().map(|r| r.notes[0].line).collect::<Vec<_>>(), [6, 10]);
    }
    assert_eq!(versions("## 3.0\n```\nx\n## 2.0\n```\ny\n```\n## 1.0\n"), "3.0, 2.0, 1.0");
}

#[test]
fn only_real_headings_start_a_release() {
    let text = "# Tool 2.0 release notes\n## 2.0.1\n```\n# v9.9.9\n```\n### Upgrading to 2.0\n### Python 3.12\n\
                ## v2.0.0\n# Tool 2.0 Release Notes\n### Known issues\n#### 1.9.1\n\n1.0.0\n-----\n##0.9.0\n";
    assert_eq!(versions(text), "2.0.1, 2.0.0, 1.0.0, 0.9.0");
}

#[test]
fn a_changelog_may_have_no_headings_or_no_versions() {
    assert_eq!(
        versions("Version 1.1 (2024-02-01)\n\n* a\n\n**1.0**\n\n* b"),
        "1.1 2024-02-01, 1.0"
    );
    assert_eq!(versions("## June 7, 2023\n- a\n"), "2023-06-07 2023-06-07");
    assert_eq!(versions("# Changelog\n### Added\n- a\n## 1.0\n- b"), "unreleased, 1.0");
}

#[test]
fn a_bullet_may_be_a_release_with_its_notes_nested() {
    for gap in ["", "\n"] {
        let text = format!(
            "- 1.1.0 - 2024-06-07\n  - Pours (#2)\n  - Hums\n{gap}- **1.0.0**\n  - Boils\n"
        );
        assert_eq!(versions(&text), "1.1.0 2024-06-07, 1.0.0");
        let notes: Vec<_> = releases(&text)[0].notes.iter().map(describe).collect();
        assert_eq!(notes, ["uncategorized: Pours | #2", "uncategorized: Hums"]);
    }
    assert!(!versions("- [1.1](a.md)\n  - [1.1.0](a.md#110)\n").contains("1.1"));
}

#[test]
fn dates_come_from_the_heading_or_the_line_below() {
    let text = "## 1.3\n*2024-03-01*\n## 1.2\n### 2024-02-01\n## 1.1\nReleased on 1 Jan 2024.\n## 1.0\nSee 2020-01-01.";
    assert_eq!(versions(text), "1.3 2024-03-01, 1.2 2024-02-01, 1.1 2024-01-01, 1.0");
}

#[test]
fn the_files_other_dates_settle_an_ambiguous_one() {
    assert_eq!(
        versions("## 1.1 (03/04/2023)\n## 1.0 (25/01/2023)"),
        "1.1 2023-04-03, 1.0 2023-01-25"
    );
    assert_eq!(
        versions("## 1.1 (03/04/2023)\n## 1.0 (01/25/2023)"),
        "1.1 2023-03-04, 1.0 2023-01-25"
    );
    assert_eq!(versions("## 1.1 (03/04/2023)"), "1.1");
    assert_eq!(warnings("## 1.1 (03/04/2023)"), [(Code::AmbiguousDate, 1)]);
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
        advisory
            .affected
            .iter()
            .any(|range| range.contains(&crate::version::Version::parse(text).unwrap()))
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
