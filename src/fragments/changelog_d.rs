//! changelog-d, which Haskell projects use: files of fields such as `synopsis:` in `changelog.d/`.

use std::{collections::BTreeMap, sync::Arc};

use super::{Claim, Claims, Pending, Project, Reference, Tool, folder, is_about_the_folder, name};

pub type Packages = BTreeMap<String, String>;

const FIELDS: &[&str] = &["synopsis", "packages", "prs", "issues", "significance", "description"];

pub fn claim(paths: &[&str], project: &mut dyn Project, claims: &mut Claims) {
    let mut packages = None;
    for &path in paths.iter().filter(|path| name(folder(path)) == "changelog.d") {
        let has_fields = |text: String| {
            let fields = fields(&text);
            fields.contains_key("synopsis") || fields.contains_key("prs")
        };
        if !is_about_the_folder(path) && project.read(path).is_some_and(has_fields) {
            let packages = packages.get_or_insert_with(|| Arc::new(packages_in(paths))).clone();
            let package_folder = folder(folder(path)).to_owned();
            claims.insert(path.into(), Claim { package_folder, tool: Tool::ChangelogD(packages) });
        }
    }
}

fn packages_in(paths: &[&str]) -> Packages {
    let manifests =
        paths.iter().filter_map(|path| Some((name(path).strip_suffix(".cabal")?, path)));
    manifests.map(|(name, path)| (name.to_owned(), folder(path).to_owned())).collect()
}

/// One note for each package that the entry names.
pub fn read(packages: &Packages, text: &str) -> Vec<Pending> {
    let fields = fields(text);
    let field = |name| fields.get(name).map_or("", |value| value.trim());
    let list = |name| field(name).split([',', ' ', '\n', '[', ']']).filter(|word| !word.is_empty());
    let synopsis = field("synopsis").split_whitespace().collect::<Vec<_>>().join(" ");
    let synopsis =
        synopsis.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(&synopsis);
    let description = unindented(fields.get("description").map_or("", |value| value));
    let text = match description.is_empty() || description == synopsis {
        true => synopsis.to_owned(),
        false if synopsis.is_empty() => description,
        false => format!("{synopsis}\n\n{description}"),
    };
    let references = list("prs").chain(list("issues")).filter_map(Reference::parse).collect();
    let note = Pending { references, ..Pending::markdown(&text, 1) };
    let mut folders: Vec<_> = list("packages").map(|name| packages.get(name).cloned()).collect();
    folders.sort_unstable();
    folders.dedup();
    if folders.is_empty() {
        return vec![note];
    }
    folders.into_iter().map(|package_folder| Pending { package_folder, ..note.clone() }).collect()
}

/// A field runs to the next. If the fields are front matter, the text below is the description.
fn fields(text: &str) -> BTreeMap<&'static str, String> {
    let parts = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---"));
    let (head, body) = parts.unwrap_or((text, ""));
    let (mut fields, mut open) = (BTreeMap::<_, String>::new(), "description");
    for line in head.lines().filter(|line| !line.starts_with("-- ")) {
        let starts =
            |field: &&'static str| Some((*field, line.strip_prefix(field)?.strip_prefix(':')?));
        let value;
        (open, value) = FIELDS.iter().find_map(starts).unwrap_or((open, line));
        fields.entry(open).or_default().extend([value, "\n"]);
    }
    *fields.entry("description").or_default() += body;
    fields
}

/// The text between a field's braces, without the indent that its lines share.
fn unindented(value: &str) -> String {
    let value = value.trim().strip_prefix('{').and_then(|it| it.strip_suffix('}')).unwrap_or(value);
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let shared =
        value.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let lines: Vec<_> = value.lines().map(|line| &line[indent(line).min(shared)..]).collect();
    lines.join("\n").trim().to_owned()
}
