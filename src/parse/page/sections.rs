//! Cuts a page at its headings, and finds its title and all that links can name on it.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::polish::{TO_LABEL, hint, html};
use crate::{
    config::Tool,
    docs::markup::{Hint, TO_GENERATED},
    markdown::{self, Spanned, Style, plain_text},
    model::{Block, Html, Label, Mark, Page, Prose, Section, Target},
    parse::{anchors::Anchors, piece::element_length},
};

/// `line` gives the line of an offset. For a docs tool, the first heading is the title wherever it
/// stands.
pub fn read(
    events: &[Spanned],
    line: &dyn Fn(usize) -> usize,
    tool: Option<Tool>,
    page: &mut Page,
) {
    let is_docs = tool.is_some();
    let mut cutter = Cutter {
        links_users: matches!(tool, None | Some(Tool::Sphinx)),
        page,
        line,
        anchors: Anchors::default(),
        levels: Vec::new(),
        prose: Vec::new(),
        labels: Vec::new(),
    };
    let (mut rest, mut open_boxes) = (events, 0);
    let (mut has_words, mut has_heading) = (false, false);
    while let Some((first, _)) = rest.first() {
        let block;
        (block, rest) = rest.split_at(element_length(rest));
        match first {
            Event::Start(Tag::Heading { level, .. }) if open_boxes == 0 => {
                let is_title = match (*level == HeadingLevel::H1, &cutter.page.title) {
                    (true, Some(title)) if !is_docs => !has_words && *title == plain_text(block),
                    (true, _) => is_docs || !has_words,
                    (false, title) => {
                        is_docs
                            && !has_words
                            && title.as_ref().is_none_or(|it| *it == plain_text(block))
                            && !has_level(rest, *level)
                    }
                };
                match is_title && !has_heading {
                    true => cutter.title(block),
                    false => cutter.section(block, *level),
                }
                has_heading = true;
            }
            _ => {
                // A heading in a tab or an admonition does not end it.
                for (event, _) in block.iter().filter(|_| *first == Event::Start(Tag::HtmlBlock)) {
                    let Event::Html(html) = event else { continue };
                    if open_boxes > 0 || html.contains("class=\"doc-") || html.contains("<details")
                    {
                        open_boxes = (open_boxes + markdown::open_containers(html)).max(0);
                    }
                }
                has_words |=
                    block.iter().any(|(event, _)| matches!(event, Event::Text(_) | Event::Code(_)));
                cutter.block(block);
            }
        }
    }
    cutter.anchor_labels(0);
    cutter.end_prose();
}

/// Whether some heading is as high as `level`, or higher.
fn has_level(events: &[Spanned], level: HeadingLevel) -> bool {
    events
        .iter()
        .any(|(event, _)| matches!(event, Event::End(TagEnd::Heading(other)) if *other <= level))
}

struct Cutter<'a, 'e> {
    page: &'a mut Page,
    line: &'a dyn Fn(usize) -> usize,
    /// In most tools' docs, `@name` is a decorator or a scope.
    links_users: bool,
    anchors: Anchors,
    /// Of the headings that enclose the next one.
    levels: Vec<HeadingLevel>,
    prose: Vec<Spanned<'e>>,
    /// The labels that wait for their block.
    labels: Vec<String>,
}

impl<'e> Cutter<'_, 'e> {
    fn title(&mut self, heading: &[Spanned]) {
        let title = markdown::render(inner(heading), Style::Prose).text;
        let names = own_ids(heading).into_iter().chain([markdown::github_anchor(&title)]);
        self.name(names.collect(), "", &title);
        if !title.is_empty() {
            let of_front_matter = self.page.title.replace(title);
            self.page.label = self.page.label.take().or(of_front_matter);
        }
    }

    fn section(&mut self, events: &[Spanned], level: HeadingLevel) {
        self.end_prose();
        self.levels.retain(|&open| open < level);
        let mut heading = self.anchors.heading(inner(events), self.levels.len());
        self.levels.push(level);
        let id = events.iter().find_map(|event| hint(Hint::Id, event));
        if let Some(id) = id.filter(|id| *id != heading.anchor) {
            heading.anchor = self.anchors.claim(id.to_owned());
        }
        heading.html = with_titles(heading.html, self.links_users);
        self.name(own_ids(events), &heading.anchor, &heading.text);
        self.page.sections.push(Section { heading: Some(heading), ..Section::default() });
    }

    /// Gives a heading the waiting labels, and some more.
    fn name(&mut self, names: Vec<String>, anchor: &str, title: &str) {
        let label = |name| Label { name, anchor: anchor.into(), title: Some(title.into()) };
        self.page.labels.extend(self.labels.drain(..).chain(names).map(label));
    }

    fn block(&mut self, block: &[Spanned<'e>]) {
        for (at, spanned @ (event, span)) in block.iter().enumerate() {
            if let Some(label) = hint(Hint::Label, spanned) {
                self.labels.push(label.to_owned());
            } else if let Some(title) = hint(Hint::Tab, spanned) {
                let heading = self.page.sections.last().and_then(|it| it.heading.as_ref());
                let anchor = heading.map(|it| it.anchor.clone()).unwrap_or_default();
                self.page.tabs.push(Label { name: title.into(), anchor, title: None });
            } else if let Some(id) = hint(Hint::Id, spanned) {
                self.anchor(id, span.start);
            } else if let Some(term) = hint(Hint::Term, spanned).filter(|it| !it.is_empty()) {
                let id = self.anchors.claim(term.to_owned());
                self.anchor(&id, span.start);
            } else if let Event::Start(Tag::Heading { .. }) = event {
                let heading = &block[at..at + element_length(&block[at..])];
                let inside = self.anchors.heading(inner(heading), 0);
                self.name(vec![inside.source_anchor], &inside.anchor, &inside.text);
                self.prose.push(spanned.clone());
                self.anchor(&inside.anchor, span.start);
            } else {
                self.prose.push(spanned.clone());
                if let Event::Start(Tag::Paragraph | Tag::Item | Tag::TableCell) = event {
                    self.anchor_labels(span.start);
                }
            }
        }
    }

    fn anchor_labels(&mut self, offset: usize) {
        std::mem::take(&mut self.labels).iter().for_each(|label| self.anchor(label, offset));
    }

    fn anchor(&mut self, id: &str, offset: usize) {
        let span = [html("span", &[("id", id)]), Event::InlineHtml("</span>".into())];
        self.prose.extend(span.map(|event| (event, offset..offset)));
    }

    fn end_prose(&mut self) {
        let events = std::mem::take(&mut self.prose);
        let is_content = |(event, _): &Spanned| *event != Event::Rule;
        let (Some(first), Some(last)) =
            (events.iter().position(is_content), events.iter().rposition(is_content))
        else {
            return;
        };
        let markdown::Rendered { html, text } =
            markdown::render(&events[first..=last], Style::Page);
        let label = |(name, _): (String, usize)| Label { anchor: name.clone(), name, title: None };
        self.page.labels.extend(markdown::html_ids(&events).into_iter().map(label));
        if html.is_empty() {
            return;
        }
        let line = (self.line)(events[first].1.start);
        let prose =
            Prose { line, html: with_titles(html, self.links_users), text, ..Prose::default() };
        let mut section = self.page.sections.pop().unwrap_or_default();
        section.blocks.push(Block::Prose(prose));
        self.page.sections.push(section);
    }
}

fn inner<'a, 'e>(element: &'a [Spanned<'e>]) -> &'a [Spanned<'e>] {
    element.get(1..element.len() - 1).unwrap_or_default()
}

/// The names that a heading is given in its own line, or in reStructuredText just before it.
fn own_ids(heading: &[Spanned]) -> Vec<String> {
    let mut ids: Vec<String> = markdown::html_ids(heading).into_iter().map(|(id, _)| id).collect();
    ids.extend(heading.iter().filter_map(|event| hint(Hint::Id, event)).map(str::to_owned));
    if let Event::Start(Tag::Heading { id, classes, .. }) = &heading[0].0 {
        ids.extend(id.iter().chain(classes).map(|id| id.to_string()));
    }
    ids
}

/// Marks the links that lead to labels or to generated text, and those that have no words of their own.
fn with_titles(html: Html, links_users: bool) -> Html {
    let mut marks: Vec<(usize, Mark)> = Vec::with_capacity(html.marks.len());
    let is_kept = |mark: &Mark| links_users || !matches!(mark, Mark::LinkStart(Target::User(_)));
    for (at, mut mark) in html.marks.into_iter().filter(|(_, mark)| is_kept(mark)) {
        if let Mark::LinkStart(Target::Relative(to)) = &mark {
            if let Some(label) = to.strip_prefix(TO_LABEL) {
                mark = Mark::LinkStart(Target::Label(label.to_owned()));
            } else if let Some(anchor) = to.strip_prefix(TO_GENERATED) {
                mark = Mark::LinkStart(Target::Generated(anchor.to_owned()));
            }
        }
        if let (Mark::LinkEnd, Some((start, Mark::LinkStart(target)))) = (&mark, marks.last())
            && *start == at
        {
            marks.push((at, Mark::TitleOf(target.clone())));
        }
        marks.push((at, mark));
    }
    Html { marks, ..html }
}
