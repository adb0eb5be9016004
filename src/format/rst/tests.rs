use std::{env, fs, path::Path, process::Command};

use proptest::prelude::*;
use pulldown_cmark::{Event, Tag, TagEnd};
use walkdir::WalkDir;

use super::read;
use crate::{
    format::{invariants, to_markdown},
    markdown::{self, Spanned},
};

#[track_caller]
fn check(pairs: &[(&str, &str)]) {
    for (rst, markdown) in pairs {
        assert_eq!(to_markdown(&read(rst).events), *markdown, "{rst}");
    }
}

#[test]
fn a_title_has_the_level_of_its_style() {
    check(&[("~~~\n A\n~~~\nB\n=\n\nC\n~~~~\n\nD\n=", "# A\n\n## B\n\n### C\n\n## D")]);
}

#[test]
fn slips_are_read_as_they_were_meant() {
    check(&[
        ("Fixes:\n- one\n- two", "Fixes:\n\n- one\n- two"),
        ("- one\ngoes on\n - two\n   - three", "- one\n  goes on\n- two\n  - three"),
        ("- one\n  - nested\n1.0\n---", "- one\n  - nested\n\n# 1.0"),
        ("Bug fixes\n  * one", "Bug fixes\n\n- one"),
        ("- one\n\n    More of it.", "- one\n\n  More of it."),
        ("``dict``s and **``a``**", "`dict`s and **`a`**"),
        ("[a](https://b.org)\n\n```sh\n*c*\n```", "[a](https://b.org)\n\n```sh\n*c*\n```"),
    ]);
}

#[test]
fn roles_become_references_links_and_code() {
    check(&[
        (":issue:`1, 2` :gh-pr:`#3` :mr:`4` :bpo:`5`", "#1, #2 #3 !4 bpo-5"),
        (":user:`ada` :user:`Bo K <bo>`", "@ada Bo K (@bo)"),
        (":py:func:`~a.b` :class:`!C` :meth:`it <a.b>` :type:`Vec<T>`", "`b` `C` `it` `Vec<T>`"),
        (":pep:`8`", "[PEP 8](https://peps.python.org/pep-0008/)"),
    ]);
    let events = read(":ref:`A <My Label>` :doc:`/a/b` here_\n\n.. _here:").events;
    assert!(markdown::links(&events).eq(["ref:my label", "doc:/a/b", "ref:here"]));
}

#[test]
fn links_find_targets_anywhere_in_the_file() {
    check(&[
        (
            "a_ `B  c`_\n\n.. _a: `b c`_\n.. _B c: https://x.\n   org",
            "[a](https://x.org) [B  c](https://x.org)",
        ),
        (
            "`a`__ b__\n\n__ https://a.org\n.. __: https://b.org",
            "[a](https://a.org) [b](https://b.org)",
        ),
        ("a_ `a <https://a.org>`_", "[a](https://a.org) [a](https://a.org)"),
        ("class_ and a_\n\n.. _a: a_", "class\\_ and a\\_"),
        ("|a|\n\n.. |a| replace:: b |a|", "b |a|"),
    ]);
    assert_eq!(read("One\n`two`_").undefined_links, [(4, "two".to_owned())]);
}

#[test]
fn tables_keep_their_cells() {
    let table = "| a | b |\n|---|---|\n| c | d |";
    check(&[
        ("== ==\na  b\n== ==\nc  d\n== ==", table),
        ("+--+--+\n|a |b |\n+==+==+\n|c |d |\n+--+--+", table),
        (".. list-table::\n  :header-rows: 1\n\n  * - a\n    - b\n  * - c\n    - d", table),
        (".. csv-table::\n  :header: a, b\n\n  c, \"d\"", table),
    ]);
}

#[test]
fn extreme_input_is_read_in_one_go() {
    let many = |part: &str| part.repeat(30_000);
    let uses = format!("{}\n\n.. |a| replace:: {}", many("|a| "), many("b"));
    for source in
        ["*a ", "``a ", ":a:`b ", "[a](", "|a ", "a-", "- ", "== ==\na\n", "```a\n", ".. note:: "]
            .map(many)
            .into_iter()
            .chain([uses])
    {
        let size = to_markdown(&read(&source).events).len();
        assert!((source.len() / 20..source.len() * 20).contains(&size), "{}", &source[..20]);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(512))]

    #[test]
    fn any_text_gives_sound_events(parts in prop::collection::vec(prop::sample::select(&[
        "\n", "\n", "\n\n", " ", "  ", "\t", "word", "é", "- ", "1. ", "====", "== ==", "+--+--+", "|",
        "*", "**", "`", "``", "_", "__", "\\", ":", "::", ":pr:", "<a>", "[1]", ".. ", "note:: ",
        "change::", "list-table::", "csv-table::", "\"", ",", "|a|", "replace:: ", "-v  ", ">>> ",
    ][..]), 0..60)) {
        invariants::check_rst(&parts.concat());
    }

    #[test]
    fn a_list_keeps_its_items_and_their_lines(
        items in prop::collection::vec("[a-z]{2,8}( [a-z]{2,8}){0,3}", 1..8),
        bullet in r"[-*+] {1,3}|#\. ",
        indent in " {0,4}",
        gap in "\n{1,3}",
    ) {
        let list: String = items.iter().map(|item| format!("{indent}{bullet}{item}{gap}")).collect();
        let source = format!("Title\n=====\n\n{list}");
        let events = read(&source).events;
        let found = events.windows(2).filter(|pair| pair[0].0 == Event::Start(Tag::Item));
        let found: Vec<_> = found.map(|pair| (&source[pair[0].1.clone()], markdown::plain_text(&pair[1..]))).collect();
        prop_assert_eq!(found.len(), items.len());
        for ((written, text), item) in found.iter().zip(&items) {
            prop_assert_eq!((*written, text), (&*format!("{bullet}{item}"), item));
        }
    }
}

fn words(events: &[Spanned]) -> Vec<String> {
    let text = events.iter().map(|(event, _)| match event {
        Event::Text(text) | Event::Code(text) => &**text,
        Event::Start(Tag::Emphasis | Tag::Strong | Tag::Subscript | Tag::Link { .. })
        | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Subscript | TagEnd::Link) => "",
        _ => " ",
    });
    let text = text.collect::<String>().to_lowercase();
    text.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).map(Into::into).collect()
}

#[test]
#[ignore = "needs docutils and the corpus"]
fn titles_items_and_words_are_those_of_docutils() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let shared = env::var_os("CHANGEBOOK_SHARED").map_or(root.join("../shared"), Into::into);
    let files = [root.join("tests/rst"), shared].into_iter().flat_map(WalkDir::new);
    let files = files.map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = files.filter(|path| path.extension().is_some_and(|e| e == "rst")).collect();
    assert!(files.len() > 2);
    for file in files {
        let mut oracle = Command::new("python3");
        let output = oracle.arg(root.join("tests/rst/oracle.py")).arg(&file).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let theirs: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();

        let events = read(&fs::read_to_string(&file).unwrap()).events;
        let starts_title =
            |(event, _): &Spanned| matches!(event, Event::Start(Tag::Heading { .. }));
        let titles = events.split(starts_title).skip(1).map(|section| {
            let end = section.iter().position(|(e, _)| matches!(e, Event::End(TagEnd::Heading(_))));
            words(&section[..end.unwrap()]).join(" ")
        });
        let ours = serde_json::json!({
            "titles": titles.collect::<Vec<_>>(),
            "items": events.iter().filter(|(event, _)| *event == Event::Start(Tag::Item)).count(),
            "words": words(&events),
        });
        assert_eq!(ours, theirs, "{}", file.display());
    }
}
