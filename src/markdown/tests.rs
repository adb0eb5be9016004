use super::*;
use crate::model::{Mark, Target};

fn rendered(markdown: &str) -> Rendered {
    render(&parse(markdown).events, Style::Note)
}

fn html(markdown: &str) -> String {
    rendered(markdown).html.markup.replace('\n', "")
}

fn targets(markdown: &str) -> Vec<Target> {
    let marks = rendered(markdown).html.marks.into_iter();
    marks
        .filter_map(|mark| if let Mark::LinkStart(to) = mark.1 { Some(to) } else { None })
        .collect()
}

#[test]
fn placeholders_and_braces_stay_text() {
    for text in
        ["get <type>/<name>", "dial <host:port>", "from <table> at <a>", "{{ .Name }} {% x %}"]
    {
        assert_eq!(rendered(text).text, text);
        assert_eq!(html(text), text.replace('<', "&lt;").replace('>', "&gt;"));
    }
}

#[test]
fn harmless_html_works() {
    assert_eq!(html("press <KBD class=x>Q</kbd><br/>now"), "press <kbd>Q</kbd><br>now");
    assert_eq!(
        html("<details open><summary>A &amp; B</summary>\n\n*c*\n\n</details>"),
        "<details open=\"open\"><summary>A &amp; B</summary><p><em>c</em></p></details>"
    );
}

#[test]
fn nothing_that_runs_gets_through() {
    for attack in [
        "<script>alert(1)</script>",
        "a <style>*{}</style> <object data=x></object> <form action=x></form>",
        "<svg onload=alert(1)><iframe src=//example.org></iframe>",
    ] {
        assert_eq!(html(attack), attack.replace('<', "&lt;").replace('>', "&gt;"));
    }
    for (attack, harmless) in [
        ("<img src=//x onerror=alert(1)>", r#"<img src="//x" loading="lazy" alt="">"#),
        ("<img src=\"javascript:alert(1)\" alt=a>", "a"),
        ("[a](javascript:alert(1)) [b](<java\tscript:alert(1)>)", "a b"),
        ("<javascript:alert(1)>", "&lt;javascript:alert(1)&gt;"),
        ("<a href=\"&#106;avascript:alert(1)\">a</a>", "a"),
        (
            "<span title='\" onclick=\"alert(1)'>a</span>",
            r#"<span title="&quot; onclick=&quot;alert(1)">a</span>"#,
        ),
        ("![a](data:text/html,x)", "a"),
    ] {
        assert_eq!(html(attack), harmless);
        assert_eq!(targets(attack), [], "{attack}");
    }
}

#[test]
fn raw_tags_cannot_close_or_outlive_their_note() {
    assert_eq!(html("</div></li>"), "");
    assert_eq!(html("<div><table><tr><td>a"), "<div><table><tr><td>a</td></tr></table></div>");
}

#[test]
fn comments_go_and_an_unclosed_one_stays() {
    assert_eq!(rendered("a <!-- b --> c").text, "a  c");
    assert_eq!(rendered("<!-- b").text, "<!-- b");
}

#[test]
fn bare_references_become_links() {
    assert_eq!(
        targets("See #12, @ada-l, CVE-2024-1234 and `--dry-run=true` (a1b2c3d)."),
        [
            Target::Issue(12),
            Target::User("ada-l".into()),
            Target::Cve("CVE-2024-1234".into()),
            Target::Identifier("--dry-run".into()),
            Target::Commit("a1b2c3d".into()),
        ]
    );
    assert_eq!(targets("a@b.org, @scope/pkg, #0af, x#1, `#2`, [#3](https://example.org/#4)"), []);
    assert_eq!(
        html("at https://example.org/a_b_c."),
        "at <a href=\"https://example.org/a_b_c\">https://example.org/a_b_c</a>."
    );
}

#[test]
fn only_brackets_meant_as_links_are_undefined() {
    let parsed =
        parse("[SIG Node] a[0][b] [BUGFIX][UI] [Mail][Smtp] [the guide][guide] [#12]\n\n[#1]: u");
    let labels: Vec<_> = parsed.undefined_links.iter().map(|link| &*link.1).collect();
    assert_eq!(labels, ["guide", "#12"]);
    assert_eq!(parse("A habit [#12] [#13]").undefined_links, []);
}

#[test]
fn addresses_without_a_scheme_become_links() {
    assert_eq!(
        html("www.example.org/a, ada@example.org"),
        "<a href=\"http://www.example.org/a\">www.example.org/a</a>, \
         <a href=\"mailto:ada@example.org\">ada@example.org</a>"
    );
    for text in ["kettle@1.2.x", "actions/cache@v4.x", "git@example.org:a.git", "fd00::100:1"] {
        assert_eq!(html(text), text);
    }
    assert_eq!(
        targets("GH-2, me/pot#3, @ada[bot], example.org/a#4, a/b/c#5"),
        [
            Target::Issue(2),
            Target::ForeignIssue("me/pot".into(), 3),
            Target::User("ada[bot]".into())
        ]
    );
}

#[test]
fn a_video_has_controls_and_never_starts_by_itself() {
    let start = r#"<video controls preload="metadata""#;
    assert_eq!(html("![a](//x/b.mp4)"), format!(r#"{start} src="//x/b.mp4">a</video>"#));
    assert_eq!(
        html("<video autoplay loop poster=javascript:a><source src=//x onerror=a></video>"),
        format!(r#"{start} loop="loop"><source src="//x"></video>"#)
    );
}

#[test]
fn only_a_page_keeps_ids_and_its_own_classes() {
    let text = r#"<span id=a class="doc-tabs note">b</span><a name="c"></a>"#;
    let events = parse(text).events;
    assert_eq!(html(text), "<span>b</span>");
    assert_eq!(
        render(&events, Style::Page).html.markup,
        r#"<p><span id="a" class="doc-tabs">b</span><span id="c"></span></p>"#
    );
    assert_eq!(html_ids(&events), [("a".into(), 0), ("c".into(), 41)]);
}
