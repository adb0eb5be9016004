//! XML as a tree, as far as it can be read.

use std::ops::Range;

use html_escape::decode_html_entities;
use quick_xml::events::{BytesStart, Event};

const DEEPEST: usize = 50;

/// Names are in lower case, and an element's has no namespace.
#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    pub span: Range<usize>,
}

pub enum Node {
    Element(Element),
    Text(String),
}

/// Where the reading stopped, and why.
pub struct Fault {
    pub offset: usize,
    pub cause: String,
}

/// An element without a name, around all that stands before the first fault.
pub fn parse(text: &str) -> (Element, Option<Fault>) {
    let mut reader = quick_xml::Reader::from_str(text);
    let config = reader.config_mut();
    (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
    let (mut current, mut above) = (Element::default(), Vec::new());
    let mut end = 0;
    let fault = loop {
        let (start, event) = (end, reader.read_event());
        let fault = |cause: String| Some(Fault { offset: start, cause });
        end = text.floor_char_boundary(reader.buffer_position() as usize);
        match event {
            Ok(Event::Start(_)) if above.len() == DEEPEST => {
                break fault(format!("more than {DEEPEST} elements are open"));
            }
            Ok(Event::Start(tag)) => {
                above.push(std::mem::replace(&mut current, Element::new(&tag, start..end)));
            }
            Ok(Event::End(_)) => current = current.closed(above.pop().unwrap_or_default(), end),
            Ok(Event::Text(_) | Event::GeneralRef(_)) => {
                current.children.push(Node::Text(decode_html_entities(&text[start..end]).into()));
            }
            Ok(Event::CData(data)) => {
                current.children.push(Node::Text(String::from_utf8_lossy(&data).into()));
            }
            Ok(Event::Eof) => break None,
            Ok(_) => {}
            Err(problem) => break fault(problem.to_string()),
        }
    };
    let end = fault.as_ref().map_or(end, |fault| fault.offset);
    (above.into_iter().rfold(current, |inner, outer| inner.closed(outer, end)), fault)
}

impl Element {
    fn new(tag: &BytesStart, span: Range<usize>) -> Self {
        let lower = |name: &[u8]| String::from_utf8_lossy(name).to_lowercase();
        let mut attributes = tag.html_attributes();
        let attributes = attributes.with_checks(false).map_while(Result::ok).map(|attribute| {
            let value = String::from_utf8_lossy(&attribute.value);
            (lower(attribute.key.as_ref()), decode_html_entities(value.trim()).into_owned())
        });
        Self {
            // intltool marks what is to be translated as `_p`.
            name: lower(tag.local_name().as_ref()).trim_start_matches('_').to_owned(),
            attributes: attributes.filter(|(_, value)| !value.is_empty()).collect(),
            children: Vec::new(),
            span,
        }
    }

    fn closed(mut self, mut parent: Self, end: usize) -> Self {
        self.span.end = end;
        parent.children.push(Node::Element(self));
        parent
    }

    /// The value of the first of some attributes that it has.
    pub fn attribute(&self, names: &[&str]) -> Option<&str> {
        let found = self.attributes.iter().find(|(name, _)| names.contains(&&**name));
        found.map(|(_, value)| &**value)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.elements().find(|element| element.name == name)
    }

    pub fn own_text(&self) -> String {
        let texts = self.children.iter().map(|node| match node {
            Node::Text(text) => &**text,
            Node::Element(_) => "",
        });
        texts.collect::<String>().trim().to_owned()
    }

    pub fn has_own_words(&self) -> bool {
        self.children.iter().any(|node| matches!(node, Node::Text(text) if !text.trim().is_empty()))
    }
}
