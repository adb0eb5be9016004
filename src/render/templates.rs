//! Tera, with the theme's templates, filters and functions, and errors that name file and line.

use std::{collections::BTreeMap, sync::LazyLock};

use regex::Regex;
use tera::{Context, ErrorKind, Kwargs, State, Tera, TeraResult, Value};

use super::frame;
use crate::{
    diagnostic::{Code, Diagnostic, Result},
    site::Site,
    theme::{self, with_separators},
    url::Address,
};

/// A site's template can extend the default one under this prefix.
const BUILTIN: &str = "builtin/";

pub struct Templates {
    tera: Tera,
    /// Where each of the site's own templates lies.
    shown_paths: BTreeMap<String, String>,
}

impl Templates {
    pub fn new(site: &Site) -> Result<Self> {
        let own = || site.inputs.templates.iter().filter(|file| is_template(&file.name));
        let mut templates = Self {
            tera: Tera::new(),
            shown_paths: own().map(|file| (file.name.clone(), file.shown_path.clone())).collect(),
        };
        let tera = &mut templates.tera;
        register(tera, site);
        tera.global_context().insert("site", &frame::SiteView::new(site));
        tera.global_context().insert("words", &site.theme.words);

        let defaults = theme::default_templates().filter(|(name, _)| is_template(name));
        let defaults = defaults.map(|(name, text)| (format!("{BUILTIN}{name}"), text));
        let all = defaults.chain(own().map(|file| (file.name.clone(), file.text.as_str())));
        let loaded =
            tera.set_fallback_prefixes([BUILTIN]).and_then(|()| tera.add_raw_templates(all));
        loaded.map_err(|error| templates.explain(&error, None))?;
        Ok(templates)
    }

    pub fn render(&self, name: &str, context: &Context, out: &mut Vec<u8>) -> Result<()> {
        self.tera.render_to(name, context, out).map_err(|error| self.explain(&error, Some(name)))
    }

    fn explain(&self, error: &tera::Error, rendering: Option<&str>) -> Diagnostic {
        // Some errors hold their place only in their text, as " --> name:line:column".
        static PLACE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new("--> (.+?):([0-9]+):[0-9]+").expect("the pattern is valid")
        });
        let text = error.to_string();
        let first_line = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
        let (message, name, line) = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
                (report.message(), Some(report.filename()), report.span().start_line)
            }
            ErrorKind::MissingParent { current: name, .. }
            | ErrorKind::CircularExtend { tpl: name, .. }
            | ErrorKind::CircularInclude { tpl: name, .. } => (first_line, Some(name.as_str()), 1),
            _ => match PLACE.captures(&text).map(|place| place.extract()) {
                Some((_, [name, line])) => (first_line, Some(name), line.parse().unwrap_or(1)),
                None => (first_line, rendering, 1),
            },
        };
        let remedy = "correct the template, or delete it to use the default; docs/templates.md lists the variables";
        let problem = Diagnostic::new(Code::Template, message, remedy);
        match name {
            Some(name) => problem
                .in_file(self.shown_paths.get(name).map_or(name, String::as_str))
                .at_line(line),
            None => problem,
        }
    }
}

fn is_template(name: &str) -> bool {
    !name.ends_with(".toml")
}

fn register(tera: &mut Tera, site: &Site) {
    tera.register_filter("number", |number: u64, _: Kwargs, _: &State| with_separators(number));
    tera.register_filter("fill", |words: &str, values: Kwargs, _: &State| {
        let shown =
            |value: &Value| value.as_u64().map_or_else(|| value.to_string(), with_separators);
        let values: Vec<(String, String)> =
            values.iter().map(|(name, value)| (name.to_string(), shown(value))).collect();
        theme::fill(
            words,
            &values.iter().map(|(name, value)| (&**name, &**value)).collect::<Vec<_>>(),
        )
    });

    let base = site.base().clone();
    let hashed = site.theme.files.iter().map(|file| (file.name.clone(), file.address.clone()));
    let hashed: BTreeMap<String, Address> = hashed.collect();
    tera.register_function("url", move |arguments: Kwargs, _: &State| -> TeraResult<String> {
        let path = arguments.must_get::<&str>("path")?.trim_start_matches('/');
        Ok(base.link(hashed.get(path).unwrap_or(&Address::of(path))))
    });

    let words = site.theme.words.clone();
    tera.register_function(
        "words_json",
        move |arguments: Kwargs, _: &State| -> TeraResult<String> {
            serde_json::to_string(&words.starting_with(arguments.must_get("prefix")?))
                .map_err(tera::Error::message)
        },
    );
}
