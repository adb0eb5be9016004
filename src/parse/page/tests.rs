use super::*;
use crate::{
    config::DocsConfig,
    content::FoundAs,
    model::{Mark, Section, Target},
};

const MKDOCS: &str = "mkdocs.yml";
const DOCUSAURUS: &str = "docusaurus.config.js";
const MDBOOK: &str = "book.toml";
const SPHINX: &str = "conf.py";

fn page(config: &str, text: &str) -> Page {
    let config = Config { docs_config: DocsConfig::of(config), ..Config::default() };
    let parsed = read(&Source::of("a.md", FoundAs::Content, text), &config).unwrap();
    assert_eq!(parsed.warnings, [], "{text}");
    let Document::Page(page) = parsed.document else { panic!("it is no page") };
    page
}

/// The page's prose on one line, with `‹›` around what the site fills in.
fn html(config: &str, text: &str) -> String {
    let mut all = String::new();
    for prose in page(config, text).sections.iter().flat_map(Section::prose) {
        let mut markup = prose.html.markup.clone();
        for (at, mark) in prose.html.marks.iter().rev() {
            let filled = match mark {
                Mark::LinkStart(Target::Relative(to)) | Mark::ImagePath(to) => format!("‹{to}›"),
                Mark::LinkStart(Target::Label(name)) => format!("‹label {name}›"),
                Mark::TitleOf(_) => "‹title›".into(),
                Mark::Code { code, .. } => code.clone(),
                _ => String::new(),
            };
            markup.insert_str(*at, &filled);
        }
        all += &markup;
    }
    all.replace(" tabindex=\"0\"", "").replace('\n', "").replace('"', "'").replace("doc-", "")
}

#[test]
fn every_tool_writes_the_same_admonition() {
    let expected = "<div class='admonition tip'><p class='title'>Be <em>calm</em></p><p>Wait.</p></div><p>Pour.</p>";
    for (config, text) in [
        ("", "!!! tip \"Be *calm*\"\n    Wait.\n\nPour."),
        (MKDOCS, "/// tip | Be *calm*\nWait.\n///\nPour."),
        (DOCUSAURUS, ":::tip Be *calm*\n\nWait.\n\n:::\nPour."),
        (DOCUSAURUS, ":::tip[Be *calm*]{#a}\nWait.\n:::\n\nPour."),
        (SPHINX, "```{admonition} Be *calm*\n:class: tip\nWait.\n```\nPour."),
        (SPHINX, ":::{hint} Be *calm*\nWait.\n:::\nPour."),
        (
            MDBOOK,
            "<aside class=\"tip\">\n<p class=\"tip-title\">Be *calm*</p>\nWait.\n</aside>\nPour.",
        ),
        (MDBOOK, "```admonish tip title=\"Be *calm*\"\nWait.\n```\nPour."),
    ] {
        assert_eq!(html(config, text), expected, "{text}");
    }
}

#[test]
fn every_tool_writes_the_same_tabs() {
    let tab = |title| {
        format!("<div class='tab'><p class='title'>{title}</p><pre><code>go</code></pre></div>")
    };
    let code = "```\ngo\n```";
    let indented = "    ```\n    go\n    ```";
    for (config, text) in [
        (MKDOCS, format!("=== \"A\"\n\n{indented}\n\n=== \"B\"\n{indented}")),
        (MKDOCS, format!("//// tab | A\n{code}\n////\n//// tab | B\n{code}\n////")),
        (
            SPHINX,
            format!(
                "::::{{tab-set}}\n:::{{tab-item}} A\n{code}\n:::\n:::{{tab-item}} B\n{code}\n:::\n::::"
            ),
        ),
        (
            MDBOOK,
            format!(
                "{{{{#tabs }}}}\n{{{{#tab name=\"A\" }}}}\n{code}\n{{{{#endtab }}}}\n{{{{#tab name=\"B\" }}}}\n{code}\n{{{{#endtab }}}}\n{{{{#endtabs }}}}"
            ),
        ),
        (
            DOCUSAURUS,
            format!(
                "import Tabs from '@theme/Tabs';\n\n<Tabs values={{[\n  {{label: 'A', value: 'a'}},\n]}}>\n\
                 <TabItem value=\"a\">\n\n{indented}\n\n</TabItem>\n  <TabItem value='b' label=\"B\">\n{code}\n</TabItem></Tabs>"
            ),
        ),
    ] {
        assert_eq!(html(config, &text).replace("<div></div>", ""), tab("A") + &tab("B"), "{text}");
    }
}

#[test]
fn markup_becomes_plain_html() {
    for (config, text, expected) in [
        (
            "",
            "1. A\n\n    ??? bug\n        B\n2. C",
            "<ol start='1'><li><p>A</p><details class='admonition danger'><summary class='title'>Bug</summary><p>B</p></details></li><li><p>C</p></li></ol>",
        ),
        (
            "",
            "> !!! note \"\"\n>     A",
            "<blockquote><div class='admonition note'><p>A</p></div></blockquote>",
        ),
        (
            "",
            "```{ .py title=\"a.py\" }\nx\n```",
            "<div class='code'><p class='title'><code>a.py</code></p><pre data-language='py'><code>x</code></pre></div>",
        ),
        (
            "",
            "Term\n:   One\n\n    Two",
            "<dl><dt>Term</dt></dl><dl><dd><p>One</p><p>Two</p></dd></dl>",
        ),
        (
            "",
            "[A](b.md){ .button target=_blank } ![C](c.png){: width=\"20\" }",
            "<p>‹b.md›A <img src='‹c.png›' loading='lazy' alt='C' width='20'></p>",
        ),
        (
            MKDOCS,
            "++ctrl+c++ ==A== :material-check:{ .lg } `#!py x`",
            "<p><kbd>Ctrl</kbd>+<kbd>C</kbd> <mark>A</mark> ✓ <code>x</code></p>",
        ),
        (MKDOCS, "See [`A`][pkg.A], a[0][b].", "<p>See ‹label pkg.a›<code>A</code>, a[0][b].</p>"),
        (MKDOCS, "An SVG.\n\n*[SVG]: A drawing", "<p>An <abbr title='A drawing'>SVG</abbr>.</p>"),
        (MKDOCS, "<div class=\"grid\" markdown>\n    *A*\n</div>", "<div><p><em>A</em></p></div>"),
        (
            DOCUSAURUS,
            "{\"{ a }\"} {items.map((it) => (\n  <b key={it}>Tea</b>\n))}",
            "<p>{ a } Tea</p>",
        ),
        (SPHINX, "```{eval-rst}\nSee *this*.\n```", "<p>See <em>this</em>.</p>"),
        (
            MKDOCS,
            "An <a href=b.md\">A</a>, <a href='c.md'>unclosed",
            "<p>An ‹b.md›A, ‹c.md›unclosed</p>",
        ),
        (
            MDBOOK,
            "```rust,ignore\n# use a;\n#[b]\n##c\n```",
            "<pre data-language='rust'><code>#[b]#c</code></pre>",
        ),
        (
            SPHINX,
            "{doc}`b` {ref}`C <c>` {py:func}`~a.b`",
            "<p>‹b›‹title› ‹label c›C <code>b</code></p>",
        ),
        (
            DOCUSAURUS,
            "<details><summary>`A`</summary>\nB {/* C */}\n</details>",
            "<details><summary><code>A</code></summary><p>B</p></details>",
        ),
        (
            DOCUSAURUS,
            "<img\n  src={require('./a.png').default} style={{a: '>'}} />",
            "<img src='‹./a.png›' loading='lazy' alt=''>",
        ),
    ] {
        assert_eq!(html(config, text), expected, "{text}");
    }
}

#[test]
fn text_that_only_looks_like_markup_stays() {
    for config in ["", MKDOCS, MDBOOK, SPHINX] {
        for (text, expected) in [
            ("    !!! note\n    :::tip", "<pre><code>!!! note:::tip</code></pre>"),
            ("```\n:::tip\n<A />\n```", "<pre><code>:::tip&lt;A /&gt;</code></pre>"),
            (
                "Run `{.a}` on <file>, or C++ and C++ {a, b}",
                "<p>Run <code>{.a}</code> on &lt;file&gt;, or C++ and C++ {a, b}</p>",
            ),
            ("/// A comment\n!!!", "<p>/// A comment !!!</p>"),
        ] {
            assert_eq!(html(config, text), expected, "{config}: {text}");
        }
    }
}

#[test]
fn what_needs_code_keeps_its_words_and_is_counted() {
    let text = "import {\n  Card,\n} from './card';\nexport const a = 1;\n\n\
        <Card title=\"Tea\" to=\"/tea\" />\n\nIt is <Hot level={1 > 0}>very *hot*</Hot>.\n\n<script>alert(1)</script>";
    assert_eq!(html(DOCUSAURUS, text), "<p>‹/tea›Tea</p><p>It is very <em>hot</em>.</p>");
    let unsupported = page(DOCUSAURUS, text).unsupported;
    let places: Vec<_> = unsupported.iter().map(|it| (&*it.name, it.line)).collect();
    assert_eq!(places, [("<Card>", 6), ("<Hot>", 8), ("<script>", 10)]);
}

#[test]
fn what_code_would_fill_in_leaves_a_marked_gap() {
    let gap = |title: &str, words: &str| {
        format!("<p>In <span title='{title}' class='gap'>{words}</span>.</p>")
    };
    for (config, text, expected) in [
        (MDBOOK, "In {{ version }}.", gap("{{ version }}", "version")),
        (MDBOOK, "In {{#run a.sh}}.", gap("{{#run a.sh}}", "run a.sh")),
        (MKDOCS, "In {% if a\n%}{{ since(2) }}{# why #}.", gap("{{ since(2) }}", "since 2")),
        (DOCUSAURUS, "In {props.name}.", gap("{props.name}", "props.name")),
        (DOCUSAURUS, "At /cups/{id}", "<p>At /cups/{id}</p>".into()),
        (MKDOCS, "{% raw %}{{ a }}{% endraw %} {{ '{{' }}", "<p>{{ a }} {{</p>".into()),
        (MDBOOK, "\\{{#include a}} `\\{{#b}}`", "<p>{{#include a}} <code>{{#b}}</code></p>".into()),
        ("", "In {{ version }}.", "<p>In {{ version }}.</p>".into()),
    ] {
        assert_eq!(html(config, text), expected, "{text}");
    }
}

#[test]
fn a_link_that_a_macro_would_complete_keeps_its_words() {
    let text = "[*A*]({{ url(1) }}/a 'T') [![B]({{ b }}.png)][b] [C]\n\n\
        [c]: c.md\n[b]: https://example.org/{{#B}}/{{ b }}";
    for config in [MKDOCS, MDBOOK] {
        assert_eq!(html(config, text), "<p><em>A</em> B ‹c.md›C</p>");
        let names: Vec<_> = page(config, text).unsupported.into_iter().map(|it| it.name).collect();
        assert_eq!(names, ["{{ url(1) }}", "{{ b }}", "{{#B}}"]);
        assert!(html(config, "[Note]: {{ a }} is hot").ends_with(" is hot</p>"));
    }
}

#[test]
fn where_tools_differ_from_commonmark_they_are_followed() {
    for (config, text, expected) in [
        (MKDOCS, "- <!-- new --> *A*", "<li><em>A</em></li>"),
        (MKDOCS, "a | b\n--|--\n`c | d` | e", "<td><code>c | d</code></td> <td>e</td>"),
        (MKDOCS, "$$\na_1 * b_1 *\n$$", "<code>a_1 * b_1 *</code></pre>"),
        (
            MKDOCS,
            "* A\n{#b}\n\n    !!! tip\n        C",
            "<p class='title'>Tip</p><p>C</p></div></li>",
        ),
        (
            MKDOCS,
            "* A\n\n      B\n\n         ```\n         c\n         ```",
            "<p>B</p><pre><code>c</code></pre>",
        ),
        (MKDOCS, "<label>\n    <input\n    id=a />\n\n    *A*\n</label>", "<p><em>A</em></p>"),
        (MKDOCS, "A <font color=red>b</font>, c", "<p>A b, c</p>"),
        (MKDOCS, "<div class='grid cards' markdown>\n- A\n</div>", "<div class='cards'><ul>"),
        (
            DOCUSAURUS,
            "{a && (\n<div>\n\n*A*\n\n</div>\n)}\n\nB",
            "<div><p><em>A</em></p></div><p>B</p>",
        ),
        (MKDOCS, "<br>\n*A*\n\n<hr>\n*B*", "<em>A</em></p><hr><p><em>B</em></p>"),
        (MKDOCS, "::: a\n    :b: c\n\nD", "<code>a</code>"),
        (
            DOCUSAURUS,
            "Use\n<Api to='class/Pot'>`Pot`</Api>, hot.",
            "<p>Use <code>Pot</code>, hot.</p>",
        ),
        (MKDOCS, "_A_{ .big } B", "<em>A</em> B"),
        (MKDOCS, "!!! tip\n    ```\n    a\nB", "<code>a</code></pre></div><p>B</p>"),
        (MKDOCS, "[A][b]\n[b]: c.md", "<p>‹c.md›A</p>"),
        (
            MKDOCS,
            "**A:**b **c **d **e** ^^f^^",
            "<b>A:</b>b <b>c </b>d <strong>e</strong> <ins>f</ins>",
        ),
        (
            MKDOCS,
            "::: a\n\n    options: {}\n\nB\n\n    :::c\n    d",
            "</span></p><p>B</p><pre><code>d<",
        ),
        (MDBOOK, r"So \\( a_1 \\).", "So <code>a_1</code>."),
        (MKDOCS, "\\[\na_1\n\\]", "<code>a_1</code></pre>"),
        (MKDOCS, "**:material-play: Run**", "<strong>Run</strong>"),
        (MKDOCS, "A {: b}", "<p>A</p>"),
        (MKDOCS, "```\na # (1)!\n(2)!\n```", "<code>a # (1)(2)!</code>"),
        (MKDOCS, "A<img src='b.png#only-dark'>", "<p>A</p>"),
        (MKDOCS, "> [!TIP] Boil\n> it.", "Tip</p><p>Boil it.</p>"),
        (MKDOCS, "> A\n>\n> [!TIP]\n> B", "<p><strong>Tip</strong> B</p>"),
        (MDBOOK, "a | b | c\n--|--\n1 | 2 | 3", "<td>3</td>"),
        (MDBOOK, "| a |\n|--|--|\n| 1 | 2 |", "<td>2</td>"),
        (MDBOOK, "Hot `pot`\n  : A", "<code>pot</code><span id='hot-pot'></span></dt>"),
        (MDBOOK, "```sh,hidelines=~\n~a\nb\n```", "<code>b</code>"),
        (MDBOOK, "<code>{{ a }}</code>", "<code>{{ a }}</code>"),
        (DOCUSAURUS, "{\n<CodeBlock>{`a \\` b`}</CodeBlock>\n}", "<code>a ` b</code></pre>"),
        (DOCUSAURUS, "<PotTab value='`a`'>\nB\n</PotTab>", "'title'><code>a</code></p><p>B"),
        (DOCUSAURUS, "<Aside title='A'>\nB\n</Aside>\nC", "A</p><p>B</p></div><p>C</p>"),
        (DOCUSAURUS, "A <img src={b} alt='C' />", "<p>A C</p>"),
    ] {
        assert!(html(config, text).contains(expected), "{}", html(config, text));
    }
    assert_eq!(page(MKDOCS, "title: Tea: hot\n\nWords").title.as_deref(), Some("Tea: hot"));
    assert_eq!(page(DOCUSAURUS, "---\ntitle: A `b`\n---\n").title.as_deref(), Some("A b"));
    assert_eq!(page(MKDOCS, "#Tea").title.as_deref(), Some("Tea"));
}

#[test]
fn nothing_that_runs_gets_through() {
    let text = ":::tip <img src=x onerror=alert(1)>\n<Link to=\"javascript:alert(1)\">a</Link>\n\
        <div class=\"doc-tab evil\" onclick={go}>b</div>\n:::\n```js title=\"<script>\"\nx\n```";
    let html = html(DOCUSAURUS, text);
    assert!(
        !["onerror", "javascript", "onclick", "evil", "<script"].iter().any(|it| html.contains(it)),
        "{html}"
    );
}

#[test]
fn headings_have_ids_and_labels_even_inside_blocks() {
    let text = "(top)=\n# Tea { #tea }\n## Boil {#hot}\n!!! note\n    ## Inside\n\n(pouring)=\n## GET /cups/{id}";
    let page = page("", text);
    assert_eq!(page.title.as_deref(), Some("Tea"));
    let headings = page.sections.iter().flat_map(|section| &section.heading);
    let headings: Vec<_> = headings.map(|it| (&*it.text, &*it.anchor)).collect();
    assert_eq!(headings, [("Boil", "hot"), ("GET /cups/{id}", "get-cups-id")]);
    let anchor = |name| page.labels.iter().find(|label| label.name == name).map(|it| &*it.anchor);
    assert_eq!(
        ["top", "inside", "pouring"].map(anchor),
        [Some(""), Some("inside"), Some("get-cups-id")]
    );
}
