//! HTML, as in the changelog that an application shows of itself.
//!
//! Headings, paragraphs, lists, code, links and emphasis are kept. Any other element only parts
//! its words from those around it, unless it is one that lies within a line.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::{
    Reader, TextReader,
    events::{self, Events},
    spacing::Gap,
};
use crate::{markdown::Spanned, version::Version};

pub const READER: Reader = Reader::Text(TextReader::new(|text, _| read(text.as_str())));

const DEEPEST: usize = 50;
const FEWEST_RELEASES: usize = 3;
const HIDDEN: &[&str] = &["script", "style", "title", "nav"];
#[rustfmt::skip]
const WITHIN_A_LINE: &[&str] = &[
    "a", "b", "strong", "i", "em", "span", "font", "u", "s", "del", "ins", "small", "big", "sub",
    "sup", "abbr", "mark", "time", "cite", "q", "var", "wbr", "code", "tt", "kbd",
];

/// Most HTML with such a name is a program's template, whose headings have no versions.
pub fn recognises(text: &str) -> bool {
    let has_version = |(event, _): &Spanned| {
        let Event::Text(title) = event else { return false };
        let mut words = title.split([' ', ':', ',', '(', ')', '[', ']']);
        words.any(|word| word.contains('.') && Version::parse(word).is_some())
    };
    let is_heading = |(event, _): &Spanned| matches!(event, Event::Start(Tag::Heading { .. }));
    let events = read(text);
    let headed = events.split(is_heading).skip(1);
    headed.filter(|below| below.iter().take(2).any(has_version)).count() >= FEWEST_RELEASES
}

fn read(text: &str) -> Vec<Spanned<'static>> {
    let mut out = Events::default();
    write(text, 1, &|offset| text.floor_char_boundary(offset), &mut out);
    out.finish()
}

/// Headings get at least `top_level`. `place` gives the offset in the file for one in `html`.
pub fn write(html: &str, top_level: usize, place: &dyn Fn(usize) -> usize, out: &mut Events) {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let mut writer = Writer { out, top_level, at: 0, depth: 0, gap: Gap::Start, verbatim: None };
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => writer.at(place(tag.span.start)).start(&tag),
            Token::EndTag(tag) => {
                writer.at(place(tag.span.end)).end(&String::from_utf8_lossy(&tag.name))
            }
            Token::String(text) => {
                let indent = text.len() - text.trim_ascii_start().len();
                writer.at(place(text.span.start + indent)).text(&String::from_utf8_lossy(&text));
            }
            _ => {}
        }
    }
    writer.at(place(html.len())).end_verbatim();
    writer.close_while(|_| true);
}

struct Writer<'o> {
    out: &'o mut Events,
    top_level: usize,
    /// The offset of the token.
    at: usize,
    /// How many elements are open.
    depth: usize,
    gap: Gap,
    /// The name, offset and text of an open element in which tags mean nothing.
    verbatim: Option<(String, usize, String)>,
}

impl Writer<'_> {
    fn at(&mut self, offset: usize) -> &mut Self {
        self.at = self.at.max(offset);
        self
    }

    fn start(&mut self, tag: &StartTag<usize>) {
        let name = String::from_utf8_lossy(&tag.name);
        let attribute = |key: &str| {
            Some(String::from_utf8_lossy(tag.attributes.get(key.as_bytes())?).into_owned())
        };
        // Code that nobody closed ends with its line.
        if self.is_in_code() && !WITHIN_A_LINE.contains(&&*name) {
            self.end_verbatim();
        }
        match &*name {
            _ if self.verbatim.is_some() => {}
            name if HIDDEN.contains(&name) || ["pre", "code", "tt", "kbd"].contains(&name) => {
                self.verbatim = Some((name.to_owned(), self.at, String::new()));
            }
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                self.close_while(|_| true);
                self.open(events::heading(self.top_level.max(usize::from(tag.name[1] - b'0'))));
            }
            "dt" if self.depth < 2 => {
                self.close_while(|_| true);
                self.open(events::heading(self.top_level.max(4)));
            }
            "ul" | "ol" if self.depth < DEEPEST => {
                self.start_block();
                self.open(Tag::List((name == "ol").then_some(1)));
            }
            "li" => {
                self.close_while(|open| !matches!(open, TagEnd::List(_)));
                if self.depth == 0 {
                    self.open(Tag::List(None));
                }
                self.open(Tag::Item);
            }
            "b" | "strong" => self.open_in_line(Tag::Strong),
            "i" | "em" => self.open_in_line(Tag::Emphasis),
            "a" => {
                let away = attribute("href").filter(|target| !target.starts_with('#'));
                away.inspect(|target| self.open_in_line(events::link(target)));
            }
            "img" => self.image(attribute("src"), attribute("alt")),
            "td" | "th" => self.text(" "),
            name => self.part(name),
        }
    }

    /// An item stays open until the next, since people put its sublist after `</li>`.
    fn end(&mut self, name: &str) {
        if let Some((open, ..)) = &self.verbatim {
            if open != name && (!self.is_in_code() || WITHIN_A_LINE.contains(&name)) {
                return;
            }
            self.end_verbatim();
        }
        match (name, self.innermost()) {
            ("b" | "strong", Some(TagEnd::Strong))
            | ("i" | "em", Some(TagEnd::Emphasis))
            | ("a", Some(TagEnd::Link)) => self.close(),
            ("ul" | "ol", _) => {
                self.close_while(|open| !matches!(open, TagEnd::List(_)));
                self.innermost().inspect(|_| self.close());
            }
            ("td" | "th", _) => {}
            _ => self.part(name),
        }
    }

    fn text(&mut self, text: &str) {
        if let Some((.., verbatim)) = &mut self.verbatim {
            return verbatim.push_str(text);
        }
        if !text.trim().is_empty() {
            self.start_line();
        }
        self.gap.write(text, self.out);
    }

    fn image(&mut self, source: Option<String>, alternative: Option<String>) {
        let Some(dest_url) = source.map(Into::into) else { return };
        self.start_line();
        self.gap.start_word(self.out);
        let image =
            Tag::Image { link_type: LinkType::Inline, dest_url, title: "".into(), id: "".into() };
        self.out.element(image, &alternative.unwrap_or_default());
    }

    fn is_in_code(&self) -> bool {
        self.verbatim.as_ref().is_some_and(|(name, ..)| WITHIN_A_LINE.contains(&&**name))
    }

    fn end_verbatim(&mut self) {
        let is_in_line = self.is_in_code();
        let Some((name, start, text)) = self.verbatim.take() else { return };
        if name == "pre" {
            self.start_block();
            self.out.code_block("", text.trim_start_matches('\n'), start..self.at);
        } else if is_in_line && !text.trim().is_empty() {
            self.start_line();
            self.gap.start_word(self.out);
            self.out.code(&text);
        }
    }

    fn part(&mut self, name: &str) {
        if !WITHIN_A_LINE.contains(&name) {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        self.close_while(|open| !matches!(open, TagEnd::List(_) | TagEnd::Item));
    }

    fn start_block(&mut self) {
        self.end_line();
        if let Some(TagEnd::List(_)) = self.innermost() {
            self.open(Tag::Item);
        }
    }

    fn start_line(&mut self) {
        if let None | Some(TagEnd::List(_) | TagEnd::Item) = self.innermost() {
            self.start_block();
            self.open(Tag::Paragraph);
        }
    }

    fn open_in_line(&mut self, tag: Tag<'static>) {
        self.start_line();
        if self.depth < DEEPEST {
            self.gap.start_word(self.out);
            self.open(tag);
        }
    }

    fn open(&mut self, tag: Tag<'static>) {
        self.out.open_block(tag, self.at..self.at);
        (self.depth, self.gap) = (self.depth + 1, Gap::Start);
    }

    fn close(&mut self) {
        self.out.close_at(self.at);
        self.depth -= 1;
    }

    fn close_while(&mut self, should: impl Fn(TagEnd) -> bool) {
        while self.innermost().is_some_and(&should) {
            self.close();
            self.gap = Gap::Start;
        }
    }

    fn innermost(&self) -> Option<TagEnd> {
        self.out.parent().filter(|_| self.depth > 0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::format::{invariants::check_html, to_markdown};

    #[test]
    fn tags_that_people_leave_open_or_misplace_are_read_as_a_browser_shows_them() {
        for (html, markdown) in [
            ("<p>A <b>hot</b>\n lid<p>Caf&eacute;", "A **hot** lid\n\nCafé"),
            ("<ul><li>A<li><p>B</p></li><ul><li>C</ul></ul>D", "- A\n- B\n  - C\n\nD"),
            ("<li>Use <code>a<i>b</i><li>B", "- Use `ab`\n- B"),
            ("<style>p {}</style><h2><a href='#a'></a>A</h2><script>'<p>'</script>", "## A"),
        ] {
            assert_eq!(to_markdown(&super::read(html)).trim_end(), markdown);
        }
    }

    #[rustfmt::skip]
    const PARTS: &[&str] = &[
        "\n", " ", "word ", "é", "&amp;", "&", "<p>", "</p>", "<ul>", "</ul>", "<li>", "</li>", "<b>", "</b>",
        "<code>", "</code>", "<pre>", "</pre>", "<br>", "<h2>", "</h2>", "<a href=x>", "</a>", "<td>", "<img src=x>",
    ];

    proptest! {
        #![proptest_config(crate::testing::seeded(512))]

        #[test]
        fn any_text_keeps_its_words(parts in prop::collection::vec(prop::sample::select(PARTS), 0..40)) {
            let text = parts.concat();
            prop_assert_eq!(check_html(&text).matches("word").count(), text.matches("word").count());
        }
    }
}
