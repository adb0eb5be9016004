use proptest::prelude::*;

use super::*;

#[test]
fn each_line_knows_where_it_came_from() {
    let lowered = lower("!!! note\n\n    One\n\n<A\n  b=\"c\" />\n\nTwo", 5, None, true);
    let line_of = |words| lowered.text.lines().position(|line| line == words).unwrap() + 1;
    assert_eq!([line_of("One"), line_of("Two")].map(|line| lowered.line_in_source(line)), [7, 12]);
    let [component] = &lowered.unsupported[..] else { panic!("{:?}", lowered.unsupported) };
    assert_eq!((&*component.name, component.line), ("<A>", 9));
}

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "\n", "\n\n", "    ", "\t", "- ", "1. ", "> ", "é", "word ", "```", "```{note}", ":::", ":::tip",
    "///", "/// tab | a", "!!! note", "=== \"a\"", ": ", "<div>", "</div>", "<A b={", "}>", "</A>", "<!--",
    "-->", "`", "{", "}", "{#a}", "{doc}", "[", "]", "](", ")", "++", "==", ":material-a:", "{%", "%}", "\\",
    "<Tabs>", "<TabItem>", "</Tabs>", "<CodeBlock>", "</CodeBlock>", "import a from 'b'", "# ", "\"", "<", ">",
    "**", " **", "$$", "{{", "}}", "{a && <b>", "|-|", "|--|", "]:", "[!a]", "{<b/>}",
];

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn any_text_is_lowered(scraps in prop::collection::vec(prop::sample::select(SCRAPS), 0..40)) {
        let text = scraps.concat();
        for tool in [None, Some(Tool::MkDocs), Some(Tool::MdBook), Some(Tool::Docusaurus), Some(Tool::Sphinx)] {
            let lowered = lower(&text, 1, tool, false);
            prop_assert_eq!(lowered.lines.len(), lowered.text.matches('\n').count());
            prop_assert!(lowered.lines.iter().all(|&line| line <= text.lines().count() + 1));
        }
    }
}
