//! Runs each folder of `tests/cases`. The README there gives the format.

use std::{env, fmt::Write, fs, process::Command};

use rayon::prelude::*;
use regex::Regex;
use serde_json::Value;

use crate::support::{Outcome, Project, checkout};

/// The folder that a case's input is copied to, and so the name of its project.
const FOLDER: &str = "kettle";

#[test]
fn each_case_gives_what_it_expects() {
    let wanted = env::var("CASE").unwrap_or_default();
    let folders = fs::read_dir(checkout("tests/cases")).unwrap().map(Result::unwrap);
    let mut names: Vec<String> = folders
        .filter(|entry| entry.path().is_dir())
        .map(|entry| entry.file_name().into_string().unwrap())
        .filter(|name| name.contains(&wanted))
        .collect();
    names.sort();
    assert!(!names.is_empty(), "no case is named like {wanted:?}");
    let failures: String = names.par_iter().filter_map(|name| failure(name)).collect();
    assert!(failures.is_empty(), "{failures}\nIf these results are right, run with BLESS=1.");
}

fn failure(name: &str) -> Option<String> {
    let path = checkout(&format!("tests/cases/{name}/expected.txt"));
    let expected = fs::read_to_string(&path).unwrap_or_default();
    let project = Project::empty();
    project.copy(&format!("tests/cases/{name}/input"), FOLDER);

    let comments = expected.lines().take_while(|line| line.starts_with('#'));
    let mut actual: String = comments.flat_map(|line| [line, "\n"]).collect();
    let steps: Vec<&str> = expected.lines().filter_map(|line| line.strip_prefix("$ ")).collect();
    for step in if steps.is_empty() { vec!["summary"] } else { steps } {
        writeln!(actual, "$ {step}").unwrap();
        actual.extend(run(&project, step).lines().flat_map(|line| [line.trim_end(), "\n"]));
    }
    if actual != expected && env::var_os("BLESS").is_some() {
        fs::write(path, actual).unwrap();
        return None;
    }
    (actual != expected).then(|| format!("\n=== {name} expects\n{expected}--- but gives\n{actual}"))
}

fn run(project: &Project, step: &str) -> String {
    let words: Vec<&str> = step.split(' ').collect();
    match words[..] {
        ["summary", ref args @ ..] => summary(project, args),
        ["grep", file, ..] => grep(project, file, &words[2..].join(" ")),
        ["changebook", ref args @ ..] => {
            let outcome = Outcome::of(&mut command(project, args));
            match outcome.code {
                Some(0) => outcome.stdout,
                code => format!("{}{}exit {}", outcome.stdout, outcome.stderr, code.unwrap()),
            }
        }
        _ => panic!("unknown step `{step}`"),
    }
}

fn command(project: &Project, args: &[&str]) -> Command {
    let mut command = project.command(args);
    command.current_dir(project.path(FOLDER));
    command
}

/// The matches of a pattern in a file of the built site, or of its group if it has one.
fn grep(project: &Project, file: &str, pattern: &str) -> String {
    if !project.has("site") {
        Outcome::of(&mut command(project, &["build", "-o", "../site"])).succeeds();
    }
    let (pattern, text) = (Regex::new(pattern).unwrap(), project.read(&format!("site/{file}")));
    let found = pattern.captures_iter(&text).map(|all| all.get(1).unwrap_or(all.get_match()));
    let lines: Vec<&str> = found.map(|found| found.as_str()).collect();
    if lines.is_empty() { "no match".into() } else { lines.join("\n") }
}

/// The export with a line for each release and note, then a line for each warning or error.
fn summary(project: &Project, args: &[&str]) -> String {
    let json = |name: &str| {
        let outcome = Outcome::of(command(project, &[name, "--format", "json"]).args(args));
        assert!(matches!(outcome.code, Some(0 | 1)), "{outcome:?}");
        serde_json::from_str::<Value>(&outcome.stdout).unwrap_or_default()
    };
    let (export, check) = (json("export"), json("check"));
    let releases = list(&export["releases"]);
    let has_packages = releases.iter().any(|release| release["package"] != releases[0]["package"]);
    let mut lines = Vec::new();
    for release in releases {
        let mut words = Vec::from_iter(has_packages.then(|| text(&release["package"])));
        words.push(text(&release["version"]));
        words.extend(release["date"].as_str().map(str::to_owned));
        words.extend(flags(release, &["draft", "yanked"]));
        lines.push(words.join(" "));
        lines.extend(list(&release["notes"]).iter().map(note));
        lines.extend(list(&release["dependencies"]).iter().map(|module| {
            let [name, from, to] = ["name", "from", "to"].map(|field| text(&module[field]));
            format!("  module {name}: {from} → {to}")
        }));
    }
    lines.extend(list(&check["diagnostics"]).iter().map(|problem| {
        let [severity, code, file, line] =
            ["severity", "code", "file", "line"].map(|field| text(&problem[field]));
        format!("{severity} {code} {}:{line}", file.replace('\\', "/")).replace(" null:null", "")
    }));
    lines.join("\n")
}

fn note(note: &Value) -> String {
    let words = text(&note["text"]).replace('\n', " / ");
    let mut parts = vec![format!("  {}: {words}", text(&note["kind"]))];
    for (field, sign) in [("prs", "#"), ("authors", "@"), ("sigs", "sig:"), ("areas", "area:")] {
        parts.extend(list(&note[field]).iter().map(|value| format!("{sign}{}", text(value))));
    }
    parts.extend(note["inferred_kind"].as_str().map(|kind| format!("inferred:{kind}")));
    parts.extend(flags(note, &["urgent"]));
    parts.extend(note["action"].as_str().map(|action| format!("action:{action}")));
    parts.join(" | ")
}

fn flags(object: &Value, fields: &[&str]) -> Vec<String> {
    fields.iter().filter(|field| object[**field] == true).map(|field| (*field).into()).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
