use proptest::prelude::*;

use super::{languages, write};

fn html(language: &str, code: &str) -> String {
    let mut html = String::new();
    write(&mut html, language, code);
    html
}

/// The code with each coloured piece as `«class text»`, the class cut to three letters.
fn shown(language: &str, code: &str) -> String {
    let span = regex::Regex::new("<span class=\"hl-(...)[a-z]*\">").unwrap();
    let marked = span.replace_all(&html(language, code), "«$1 ").replace("</span>", "»");
    html_escape::decode_html_entities(&marked).into_owned()
}

#[test]
fn each_lexer_colours_what_a_reader_expects() {
    let cases = [
        (
            "TS",
            "const a = f('x', 1.5) // y",
            "«key const» a = «nam f»(«str 'x'», «con 1.5») «com // y»",
        ),
        ("js", "a.catch(/'/, b / c)", "a.«nam catch»(«str /'/», b / c)"),
        ("jsx", "<p>don't</p>", "<p>don't</p>"),
        ("rust", "fn f<'a>() { '\"' }", "«key fn» «nam f»<'a>() { «str '\"'» }"),
        ("py", "@x\n'''a\nb''' f'{c}' None", "«key @x»\n«str '''a\nb'''» f«str '{c}'» «con None»"),
        ("sql", "SELECT a -- b", "«key SELECT» a «com -- b»"),
        ("json", "{\"a\": [\"b\", null]}", "{«nam \"a\"»: [«str \"b\"», «con null»]}"),
        ("toml", "[a.b]\nc-d = \"<b>\"", "«key [a.b]»\n«nam c-d» = «str \"<b>\"»"),
        (
            "css",
            "a { color: #fff; top: 1px }",
            "a { «nam color»: «con #fff»; «nam top»: «con 1px» }",
        ),
        (
            "sh",
            "A=b ls -l a#b \\\n c | wc $D # e",
            "A=b «nam ls» «con -l» a#b \\\n c | «nam wc» «con $D» «com # e»",
        ),
        ("console", "$ ls -l\nit's", "«com $» «nam ls» «con -l»\nit's"),
        (
            "yaml",
            "- a: b:c # d\n  e: |\n    f: g\n  h: 1",
            "- «nam a»: «str b:c» «com # d»\n  «nam e»: |\n«str     f: g»\n  «nam h»: «con 1»",
        ),
        (
            "html",
            "<a b=\"c\">if<script>if</script>",
            "<«nam a» «con b»=«str \"c\"»>if<«nam script»>«key if»</«nam script»>",
        ),
        ("diff", "-a\n+b\n c", "«key -a»\n«str +b»\n c"),
        ("no-such-language", "if 1", "if 1"),
    ];
    for (language, code, expected) in cases {
        assert_eq!(shown(language, code), expected, "{language}");
    }
}

#[test]
fn no_name_has_two_languages() {
    let mut names: Vec<&str> = languages::names().map(|(name, _)| name).collect();
    names.sort_unstable();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

proptest! {
    #![proptest_config(crate::testing::seeded(150))]

    #[test]
    fn code_stays_the_same_text_in_every_language(
        code in r#"([ -~\n\té界\u{a0}]|["'`\\#:\n ]|<script>|<!--|\{\{|/\*|- |: |\$ ){0,60}"#,
    ) {
        let mut plain = String::new();
        crate::markdown::escape(&mut plain, &code);
        for (language, _) in languages::names() {
            let classes = ["comment", "keyword", "string", "constant", "name"];
            let text = classes.iter().fold(html(language, &code).replace("</span>", ""), |html, class| {
                html.replace(&format!("<span class=\"hl-{class}\">"), "")
            });
            prop_assert_eq!(&text, &plain, "{}", language);
        }
    }
}
