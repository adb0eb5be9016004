//! An ordinary page.
//!
//! Markdown is first rid of other tools' markup by `docs::markup`. Then `polish` settles what only
//! the events of any format can show, and `sections` cuts them at the headings.

mod code;
mod polish;
mod sections;

use super::{Evidence, Parsed, front_matter, piece};
use crate::{
    config::{Config, Tool},
    content::{Source, names},
    diagnostic::{Code, Diagnostic, Result},
    docs::{Value, markup},
    format::{self, SourceText},
    model::{Document, Page, Unsupported},
    path,
};

pub fn read(source: &Source, config: &Config) -> Result<Parsed> {
    let format::Reader::Text(reader) = &source.format.reader else {
        return super::parse(source, config);
    };
    let (file, tool) = (source.text_with_includes(), config.docs_tool());
    let mut warnings = Vec::new();
    let (front_matter, start) = front_matter::read(file, &mut warnings);
    let may_be_loose = tool == Some(Tool::MkDocs) || (tool.is_some() && file.starts_with("---"));
    let loose = Value::from_loose_front_matter(file).filter(|_| start == 0 && may_be_loose);
    let (settings, start) = loose.unwrap_or_else(|| (Value::from_front_matter(file), start));
    let mut page = Page {
        title: front_matter.title.map(|it| it.trim().to_owned()).or(settings.get("title").words()),
        label: settings.get("sidebar_label").words(),
        description: front_matter.description.or(settings.get("description").words()),
        weight: ["sidebar_position", "nav_order"].iter().find_map(|key| settings.get(key).number()),
        id: settings.get("id").words(),
        slug: settings.get("slug").words(),
        ..Page::default()
    };
    if tool.is_some() {
        page.title.iter_mut().chain(&mut page.label).for_each(|title| title.retain(|c| c != '`'));
    }
    page.weight = front_matter.weight.map(|weight| weight as f64).or(page.weight);

    let mut lowered = (source.format.name == "markdown").then(|| {
        let is_mdx = names::has_extension(&source.path, &["mdx"]);
        markup::lower(&file[start..], file[..start].matches('\n').count() + 1, tool, is_mdx)
    });
    if let Some(lowered) = &mut lowered {
        page.unsupported = std::mem::take(&mut lowered.unsupported);
        page.lists_children = lowered.lists_children;
    }
    let text = lowered
        .as_ref()
        .map_or_else(|| SourceText::new(file, start), |it| SourceText::new(&it.text, 0));
    let line_in_file = |line: usize| lowered.as_ref().map_or(line, |it| it.line_in_source(line));
    let placed =
        |problem: Diagnostic| Diagnostic { line: problem.line.map(line_in_file), ..problem };

    let mut of_text = Vec::new();
    let read = reader.read(text, &mut of_text, |text, events, warnings| {
        // For pages these are counted over the whole site, and not file by file.
        if warnings.extract_if(.., |it| it.code == Code::UnsupportedMarkup).count() > 0 {
            let unsupported =
                |(offset, name)| Unsupported { kind: "directive", name, line: text.line(offset) };
            page.unsupported
                .extend(format::unknown_directives(text.as_str()).into_iter().map(unsupported));
        }
        piece::check_nesting(events, text)?;
        let events = polish::polish(events, path::folder_of(&source.path), tool, &mut page);
        let line = |offset| line_in_file(text.line(offset));
        sections::read(&events, &line, tool, &mut page);
        Ok(())
    });
    read.map_err(|problem| source.place(placed(problem)))?;
    warnings.extend(of_text.into_iter().map(placed));
    let warnings = warnings.into_iter().map(|warning| source.place(warning));
    let of_includes = source.spliced.iter().flat_map(|spliced| spliced.warnings.clone());
    let warnings = warnings.chain(of_includes).collect();
    Ok(Parsed { document: Document::Page(page), evidence: Evidence::Nothing, warnings })
}

#[cfg(test)]
mod tests;
