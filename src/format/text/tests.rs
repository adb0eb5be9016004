use proptest::prelude::*;

use super::{read, releases};
use crate::format::{invariants, lines, to_markdown};

fn versions(text: &str) -> Vec<&str> {
    let found = releases::find(&lines::split(text)).into_iter();
    found
        .map(|release| match release.names {
            releases::Names::Version(version) => version,
            releases::Names::NextVersion => "next",
            releases::Names::Unsure => "day",
        })
        .collect()
}

#[test]
fn headings_are_the_lines_that_recur_with_versions_in_order() {
    for (text, expected) in [
        ("Brewed up in 1.1:\n a\n\nBrewed up in 1.0:\n b", &["1.1", "1.0"][..]),
        ("Between 1.0.* and 1.1\n a\n\nBetween 0.9 and 1.0\n b", &["1.1", "1.0"]),
        ("26.12.2022 Release 1.1\n a\n01.02.2021 Release 1.0\n b", &["1.1", "1.0"]),
        ("CHANGES WITH 12:\n\n * a\n\nCHANGES WITH 11:\n\n * b", &["12", "11"]),
        ("1.1\n\n* Use zlib 1.3\n\n* Use zlib 1.2\n\n* Use zlib 1.1\n\n1.0\n", &["1.1", "1.0"]),
        ("Version 2.0\n\nPython 3.4\n\nVersion 1.1\n\n1.0:\n\n9.0:\n", &["2.0", "1.1", "1.0"]),
        ("version <next>:\n- a\n\nversion 1.1:\n- b\n\nversion 1.0:\n- c", &["next", "1.1", "1.0"]),
        ("Pot 1.1 log\n\nPot 1.1.2 (2020)\n a\n\nPot 1.1.1 (2019)\n b", &["1.1.2", "1.1.1"]),
        ("2020-01-02 Ada\n\t* a\n2020-01-02 Bo\n\t* b\n2020-01-01 Ada\n\t* c", &["day", "day"]),
        ("pot and libpot 8.2\n\n Public releases:  27\n\n o a", &["8.2"]),
        ("v1.0 beta 2\n a\n\nv1.0 RC1 3 May\n b", &["v1.0 beta 2", "v1.0 RC1"]),
        ("v1.1\n a\n\nv1.0\n b\n\nr31\n c\n\nr9:\n d", &["v1.1", "v1.0", "r31", "r9"]),
        ("1. Tea\n\n1.1. Water\n\n a\n\n1.2. Leaves\n\n b\n\n2. Cake\n\n2.1. Flour", &[]),
        ("Ver2.3.1\n a\n\nr2.3.0\n b", &["2.3.1", "2.3.0"]),
        ("Changes since 1.1\n a\n\nChanges since 1.0\n b", &["next", "1.1"]),
        (
            "2020-03-01\n * a\n\n2020-02-01\n * Released 1.1\n\n2020-01-09\n * b\n\n2020-01-01\n * c\n * ver 1.0",
            &["next", "1.1", "1.0"],
        ),
        (
            "2020-02-01\n * Use zlib 1.3\n * a\n\n2020-01-01\n * Update to version 1.2 of zlib",
            &["day", "day"],
        ),
        ("lid==1.2.0\n", &[]),
        ("It needs a kettle of 1.5 litres and some water.", &[]),
    ] {
        assert_eq!(versions(text), expected, "{text}");
    }
}

#[test]
fn words_stay_as_they_are_unless_markdown_is_meant() {
    for (words, markdown) in [
        ("Use `a' and `b'", r"Use \`a' and \`b'"),
        ("Take (*get)(void* data)", r"Take (\*get)(void\* data)"),
        ("Call __init__", r"Call \_\_init\_\_"),
        (r"Find C:\*.txt", r"Find C:\\\*.txt"),
        ("Use `a` **now**", "Use `a` **now**"),
    ] {
        assert_eq!(
            to_markdown(&read(&format!("1.0\n- {words}"))),
            format!("## 1.0\n\n- {markdown}")
        );
    }
}

#[test]
fn extreme_input_is_read_in_one_go() {
    for line in
        ["1.0\n", "\n1.0\n", "- a\n", "Aa:\n", "* a\n\n", "** a\n", " a\n", "[a]\n", "#1 a\n"]
    {
        invariants::check_text(&format!("Version 2.0\n\n{}", line.repeat(10_000)));
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(512))]

    #[test]
    fn any_text_keeps_its_words(parts in prop::collection::vec(prop::sample::select(&[
        "\n", "\n", "\n\n", " ", "   ", "\t", "word ", "Word", "é", "- ", "* ", "** ", "1. ", "----",
        "Version ", "1.0", "2.1 ", " to ", "2020-01-02 ", ":", ".", "`", "_", "[", "]", "#1", "\x0c",
    ][..]), 0..60)) {
        invariants::check_text(&parts.concat());
    }

    #[test]
    fn any_wording_is_found_when_it_recurs(
        wording in "([A-Z][a-z]{6,8} ){0,3}",
        numbers in prop::collection::btree_set((0..30u8, 0..30u8), 2..8),
        note in r"(  |\t| ?[-*] )Fix the lid\n",
    ) {
        let expected: Vec<String> = numbers.iter().rev().map(|(a, b)| format!("{a}.{b}")).collect();
        let text: String = expected.iter().map(|v| format!("{wording}{v}\n{note}\n")).collect();
        prop_assert_eq!(versions(&text), expected);
    }
}

#[test]
fn a_subheading_in_brackets_may_end_in_any_letter() {
    invariants::check_text("1.0\n[Café]\n- Lid.\n\n[ Thé ]\n- Pot.");
}

#[test]
fn a_day_belongs_to_only_one_of_the_headings_below_it() {
    crate::format::invariants::check_text("2020\n 2.2\n ld Ver1");
}
