use super::*;
use crate::content::FoundAs;

const CODE: &str = "one\n// ANCHOR: mid\ntwo\n# --8<-- [start:in]\nthree\n# --8<-- [end:in]\n\
    // ANCHOR_END: mid\nfour\n";

fn splice(page: (&str, &str), tool: Option<Tool>, files: &[(&str, &str)]) -> Result<Spliced> {
    let mut open = |path: &str| match files.iter().chain([&page]).find(|file| file.0 == path) {
        _ if path == "CHANGELOG.md" => Opened::Changelog { site_path: path.into() },
        Some((_, text)) => {
            Opened::File { site_path: path.into(), shown_path: path.into(), text: (*text).into() }
        }
        None => Opened::Missing,
    };
    let uses_jinja = tool == Some(Tool::MkDocs);
    let docs = Setup { folder: "docs".into(), uses_jinja, ..Setup::default() };
    let mut includes = Includes { open: &mut open, tool, docs: &docs, bytes_left: 1 << 20 };
    let spliced = includes.splice(&Source::of(page.0, FoundAs::Content, page.1))?;
    Ok(spliced.unwrap_or_else(|| Spliced { text: page.1.into(), ..Spliced::default() }))
}

#[test]
fn each_syntax_takes_the_part_that_it_names() {
    let python = "@cached\nclass Kettle:\n    def boil(self):\n        pass\n\ndef other(): pass";
    let files = [
        ("docs/a.rs", CODE),
        ("docs/a.py", python),
        ("docs/a.svg", "<svg></svg>"),
        ("docs/_b.mdx", "---\ntitle: B\n---\nWords."),
        ("README.md", "Badges <!--from--> Hello\nworld <!--to--> Licence"),
    ];
    for (text, expected) in [
        ("{{#include a.rs}}", "one\ntwo\nthree\nfour"),
        ("{{#include a.rs:mid}}", "two\nthree"),
        ("{{#rustdoc_include a.rs:3:}}", "two\nthree\nfour"),
        ("{{ #include a.svg }}", "<img src=\"../docs/a.svg\">"),
        ("Say {{#include a.rs:1}} twice.", "Say one twice."),
        ("  --8<-- \"docs/a.rs:in\"", "  three"),
        ("--8<-- 'a.rs:1:1,8:8'", "one\nfour"),
        ("```\n{!docs/a.rs[ln:1-3]!}\n```", "```\none\ntwo\n```"),
        ("```rust file=./a.rs#L3-L3\n\n```", "```rust\ntwo\n```"),
        ("```py file=a.py\nown\n```", "```py file=a.py\nown\n```"),
        ("{* docs/a.rs ln[1] hl[1] *}", "```rs\none\n```"),
        (
            "{%\n include-markdown '../README.md'\n start='<!--from-->' end='<!--to-->'\n%}",
            "Hello\nworld",
        ),
        ("```{include} ../README.md\n:start-line: 1\n:end-before: <!--to\n```", "world"),
        (
            ":::{literalinclude} /a.py\n---\npyobject: Kettle.boil\ndedent:\ncaption: Boil\n---\n:::",
            "```py title=\"Boil\"\ndef boil(self):\n    pass\n```",
        ),
        (
            "import A from '!raw-loader!./a.rs'\n<C a={A} />",
            "import A from '!raw-loader!./a.rs'\n<C a={A} />",
        ),
        ("import B from './_b.mdx';\n\n<B />", "import B from './_b.mdx';\n\nWords."),
    ] {
        let spliced = splice(("docs/page.md", text), None, &files).unwrap();
        assert_eq!((spliced.text.trim_end(), spliced.warnings), (expected, vec![]), "{text}");
    }
}

#[test]
fn examples_of_includes_stay_as_they_are() {
    for text in [
        "Write `{{#include a.rs}}`.",
        "````\n```{include} a.rs\n```\n````",
        "```\n--8<-- \"your-file.md\"\n```",
    ] {
        let spliced = splice(("docs/page.md", text), None, &[("docs/a.rs", CODE)]).unwrap();
        assert_eq!((spliced.text.trim_end(), spliced.warnings), (text, vec![]));
    }
}

#[test]
fn jinja_reads_code_too() {
    let text = "`{% raw %}{{ a }}{% endraw %}`\n```\n{% raw %}\n{% include 'b.html' %}\n{% endraw %}\n\
        ${{ '{{' }} c }}\n{% include 'a.txt' %}\n```\n";
    let spliced =
        splice(("docs/page.md", text), Some(Tool::MkDocs), &[("docs/a.txt", "A")]).unwrap();
    let expected = "`{{ a }}`\n```\n{% include 'b.html' %}\n${{ c }}\nA\n```\n";
    assert_eq!((&*spliced.text, spliced.warnings), (expected, vec![]));
}

#[test]
fn what_cannot_be_included_leaves_a_gap_and_is_warned_of_where_it_stands() {
    let files = [("docs/a.md", "A\n{{#include page.md}}"), ("docs/a.rs", CODE)];
    let text = "{{#include a.md}}\n{{#include b.md}}\n{{#include a.rs:top}}\n{{#include a.rs:99}}";
    let spliced = splice(("docs/page.md", text), Some(Tool::MdBook), &files).unwrap();
    let warnings = spliced.warnings.iter().map(|w| format!("{} {}", w.place().unwrap(), w.message));
    assert_eq!(
        warnings.collect::<Vec<_>>(),
        [
            "docs/a.md:2 cannot include `page.md`: it would include itself",
            "docs/page.md:2 cannot include `b.md`: there is no such file",
            "docs/page.md:3 cannot include `a.rs`: it has no part named `top`",
            "docs/page.md:4 cannot include `a.rs`: it has no line 99",
        ]
    );
    assert_eq!(spliced.text.matches("doc-gap").count(), 4);
    let place =
        |line| spliced.place(Diagnostic::new(Code::BrokenLink, "", "").at_line(line)).place();
    assert_eq!([1, 3].map(place).map(Option::unwrap), ["docs/a.md:1", "docs/page.md:2"]);
}

#[test]
fn a_changelog_is_linked_to_and_not_copied() {
    let spliced = splice(("docs/news.md", "--8<-- \"CHANGELOG.md\""), None, &[]).unwrap();
    assert_eq!(spliced.text.trim(), "[](../CHANGELOG.md)");
    assert_eq!(spliced.changelog.as_deref(), Some("CHANGELOG.md"));
}

#[test]
fn files_that_double_each_other_are_refused() {
    let files: Vec<(String, String)> = (0..15)
        .map(|n| (format!("{n}"), format!("{{{{#include {}}}}}\n", n + 1).repeat(4)))
        .collect();
    let files: Vec<(&str, &str)> = files.iter().map(|(path, text)| (&**path, &**text)).collect();
    let error = splice(("page.md", "{{#include 0}}"), None, &files).unwrap_err();
    assert_eq!(error.code, Code::Limit);
}
