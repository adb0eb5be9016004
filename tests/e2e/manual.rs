//! The README and `docs/` are true: their examples work, and they leave out nothing the binary knows.

use std::{collections::BTreeSet, fs};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use regex::Regex;
use serde_json::Value;

use crate::{
    cli::help_by_command,
    server::Server,
    support::{Project, checkout},
};

/// Stands in for the changelogs that examples name, with the versions and SIG that they use.
const STAND_IN: &str = "# v1.27.3\n\n## Feature\n\n- Boils water. (#2, @ada) [SIG Node]\n\n\
    # v1.24.9\n\n## Feature\n\n- Has a lid. (#1, @ada) [SIG Node]\n";

fn page(name: &str) -> String {
    fs::read_to_string(checkout("docs").join(name)).unwrap()
}

/// The code blocks of one language in the README and the manual.
fn examples(language: &str) -> Vec<String> {
    let docs = fs::read_dir(checkout("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|file| file.extension().is_some_and(|extension| extension == "md"));
    let mut blocks = Vec::new();
    for file in docs.chain([checkout("README.md")]) {
        let text = fs::read_to_string(file).unwrap();
        let events: Vec<Event> = Parser::new(&text).collect();
        for pair in events.windows(2) {
            if let [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))), Event::Text(code)] =
                pair
                && **name == *language
            {
                blocks.push(code.to_string());
            }
        }
    }
    assert!(!blocks.is_empty(), "the manual has no {language} example");
    blocks
}

/// The example site, among the other files that examples name.
fn example_site() -> Project {
    let project = Project::empty();
    for name in ["site.toml", "content", "docs"] {
        project.copy(name, name);
    }
    for name in ["CHANGELOG.md", "content/stand-in.md", "kubernetes/CHANGELOG/CHANGELOG-1.27.md"] {
        project.write(name, STAND_IN);
    }
    project.write("drafts/1.35.0.md", "## Feature\n\n- Whistles. (#3, @ada) [SIG Node]\n");
    project
}

/// Runs each line that calls changebook, up to a redirection, pipe or remark.
fn run_commands(text: &str) -> usize {
    let call = Regex::new(r"(?m)^ *(?:changebook|cargo run --) (.+?)(?: [ >|#].*)?$").unwrap();
    let calls: Vec<_> = call.captures_iter(text).map(|call| call.extract().1).collect();
    // A test opens no browser and takes no fixed port.
    let browser_or_port = Regex::new("--open|--port [0-9]+").unwrap();
    for [arguments] in &calls {
        let project = example_site();
        if let Some(arguments) = arguments.strip_prefix("serve") {
            let arguments = browser_or_port.replace_all(arguments, "");
            let server = Server::start(&project, &arguments.split_whitespace().collect::<Vec<_>>());
            assert_eq!(server.get(server.url.split_once(&server.address).unwrap().1).status, 200);
        } else {
            let outcome = project.run(&arguments.split_whitespace().collect::<Vec<_>>());
            assert_eq!(outcome.code, Some(0), "changebook {arguments}\n{}", outcome.stderr);
        }
    }
    calls.len()
}

/// The names that are valid where some site.toml has `zzzzzz`, as its error lists them.
fn valid_names(site_toml: &str) -> Vec<String> {
    let error = Project::with(&[("site.toml", site_toml)]).run(&["build"]).says("use one of: ");
    let names = error.stderr.split_once("use one of: ").unwrap().1;
    names.trim().split(", ").map(str::to_owned).collect()
}

#[track_caller]
fn assert_documented(page_name: &str, mentions: impl IntoIterator<Item = String>) {
    let text = page(page_name);
    let mentions: Vec<String> = mentions.into_iter().collect();
    assert!(!mentions.is_empty());
    let missing: Vec<_> = mentions.iter().filter(|mention| !text.contains(*mention)).collect();
    assert!(missing.is_empty(), "docs/{page_name} lacks {missing:?}");
}

fn rows(names: Vec<String>) -> impl Iterator<Item = String> {
    names.into_iter().map(|name| format!("| `{name}` |"))
}

#[test]
fn the_example_site_and_the_manual_build_without_a_warning() {
    let project = Project::empty();
    for site in [".", "docs"].map(|name| checkout(name).display().to_string()) {
        project.run(&["check", "--strict", &site]).succeeds();
        project.run(&["build", &site]).succeeds();
    }
    assert!(project.has("public/configuration/index.html"));
}

#[test]
fn the_documented_commands_work() {
    assert!(run_commands(&examples("sh").concat()) > 10);
}

#[test]
fn the_examples_in_the_help_work() {
    let overview = Project::empty().run(&["--help"]).stdout;
    for help in help_by_command().into_iter().map(|(_, help)| help).chain([overview]) {
        assert!(run_commands(&help) > 0, "{help}");
    }
}

#[test]
fn the_documented_configurations_load() {
    for site_toml in examples("toml") {
        let project = Project::with(&[
            ("site.toml", &site_toml),
            ("CHANGELOG.md", STAND_IN),
            ("docs/care.md", "Descale monthly."),
        ]);
        project.write("mkdocs.yml", "");
        project.run(&["check", "--strict"]).succeeds();
    }
}

#[test]
fn the_documented_changelogs_are_read_without_a_warning() {
    for changelog in examples("markdown") {
        let project = Project::with(&[("CHANGELOG.md", &changelog)]);
        project.run(&["check", "--strict"]).succeeds();
        let export = project.run(&["export"]).stdout;
        assert!(export.contains(r#""draft": false"#), "{changelog}");
    }
}

#[test]
fn the_documented_templates_change_the_site() {
    for template in examples("jinja") {
        let project = example_site();
        let home_page = || {
            project.build();
            project.read("public/index.html")
        };
        let before = home_page();
        let name = template.split(' ').nth(1).expect("it starts with {# its name #}");
        project.write(name, &template);
        assert_ne!(home_page(), before, "{name}");
    }
}

#[test]
fn every_command_and_option_is_documented() {
    let option = Regex::new(r"(?m)^ +(?:-\w, )?(--[-a-z]+)").unwrap();
    for (command, help) in help_by_command() {
        let options = option.captures_iter(&help).map(|found| format!("`{}", &found[1]));
        assert_documented("commands.md", options.chain([format!("## {command}\n")]));
    }
}

#[test]
fn every_key_of_site_toml_is_documented() {
    let top = valid_names("zzzzzz = 1");
    let (tables, plain): (Vec<_>, Vec<_>) =
        top.into_iter().partition(|key| ["history", "check"].contains(&key.as_str()));
    let in_tables = tables.iter().flat_map(|table| {
        let keys = valid_names(&format!("{table}.zzzzzz = 1"));
        keys.into_iter().map(move |key| format!("{table}.{key}"))
    });
    let keys = plain.into_iter().chain(in_tables).chain(valid_names("sigs.node.zzzzzz = 1"));
    assert_documented("configuration.md", keys.map(|key| format!("`{key}`")));
}

#[test]
fn every_check_code_and_kind_is_documented() {
    assert_documented("checks.md", rows(valid_names("check.allow = ['zzzzzz']")));
    assert_documented("formats.md", rows(valid_names("[kinds.zzzzzz]")));
}

#[test]
fn every_template_and_component_is_documented() {
    let files = Project::empty().run(&["eject"]).succeeds().stdout;
    let templates = files.lines().filter(|name| name.ends_with(".html"));
    assert_documented("templates.md", templates.map(str::to_owned));

    let components = fs::read_to_string(checkout("templates/components.html")).unwrap();
    let definition = Regex::new(r"\{% component (\w+\()").unwrap();
    let names = definition.captures_iter(&components).map(|found| format!("`{}", &found[1]));
    assert_documented("templates.md", names);
}

#[test]
fn every_template_variable_is_documented() {
    let project = example_site();
    let files = project.run(&["eject"]).stdout;
    let is_shared = |name: &&str| ["base.html", "components.html"].contains(name);
    for name in files.lines().filter(|name| name.ends_with(".html") && !is_shared(name)) {
        project.write(&format!("templates/{name}"), "{{ __tera_context | safe }}");
    }
    project.write("templates/note.html", "{{ note | safe }}");
    project.build();

    let words = Regex::new(r#""words": \{("\w+": "[^"]*"(, )?)*\}"#).unwrap();
    let field = Regex::new(r#""(\w+)\\?": "#).unwrap();
    let mut fields = BTreeSet::new();
    for (_, page) in project.files("public").iter().filter(|(name, _)| name.ends_with(".html")) {
        let variables = words.replace(str::from_utf8(page).unwrap(), "");
        fields.extend(field.captures_iter(&variables).map(|found| format!("`{}`", &found[1])));
    }
    assert!(fields.contains("`also_in`"), "{fields:?}");
    assert_documented("templates.md", fields);
}

#[test]
fn every_field_of_the_data_is_documented() {
    fn fields(value: &Value) -> Vec<&String> {
        match value {
            Value::Object(object) => {
                object.keys().chain(object.values().flat_map(fields)).collect()
            }
            Value::Array(items) => items.iter().flat_map(fields).collect(),
            _ => Vec::new(),
        }
    }
    let (project, manual) = (example_site(), page("data.md"));
    for command in [&["export"][..], &["upgrade", "1.1.3", "1.2.0"], &["check", "missing.md"]] {
        let printed = project.run(&[command, &["--format", "json"]].concat()).stdout;
        for field in fields(&serde_json::from_str(&printed).unwrap()) {
            let spellings = [format!("`{field}`"), format!("\"{field}\":")];
            assert!(spellings.iter().any(|one| manual.contains(one)), "docs/data.md lacks {field}");
        }
    }
    let table = project.run(&["export", "--format", "csv"]).stdout;
    let columns = table.trim_start_matches('\u{feff}').lines().take(1);
    assert_documented("data.md", columns.map(str::to_owned));
}
