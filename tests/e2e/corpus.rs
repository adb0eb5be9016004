//! The real changelogs in the shared folder, against their answer keys.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    sync::LazyLock,
};

use regex::Regex;
use serde_json::{Value, json};

use crate::{
    crawl::Crawl,
    support::{Project, corpus},
    words,
};

type Row = BTreeMap<String, String>;

static KUBERNETES: LazyLock<Value> = LazyLock::new(|| export(&corpus("kubernetes")));
static SITE: LazyLock<Crawl> =
    LazyLock::new(|| Crawl::build(&Project::empty(), &corpus("kubernetes")));

fn export(path: &str) -> Value {
    Project::empty().json(&["export", path])
}

fn key(name: &str) -> Vec<Row> {
    let mut table = csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .from_path(corpus(&format!("keys/{name}.tsv")))
        .unwrap();
    table.deserialize().map(Result::unwrap).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn notes_of<'e>(export: &'e Value, version: &str) -> &'e [Value] {
    list(
        &list(&export["releases"]).iter().find(|release| release["version"] == version).unwrap()["notes"],
    )
}

fn names(value: &Value) -> BTreeSet<&str> {
    list(value).iter().map(|name| name.as_str().unwrap()).collect()
}

/// Where each release stands, its version and its date, as the keys give them.
fn releases(export: &Value) -> BTreeSet<String> {
    let describe = |r: &Value| {
        json!([r["source"]["file"], r["source"]["line"].to_string(), r["version"], r["date"]])
    };
    list(&export["releases"]).iter().map(|release| describe(release).to_string()).collect()
}

fn keyed_releases(rows: &[Row]) -> BTreeSet<String> {
    let date = |row: &Row| row.get("date").filter(|date| !date.is_empty()).cloned();
    rows.iter()
        .map(|row| json!([row["file"], row["line"], row["version"], date(row)]).to_string())
        .collect()
}

#[test]
#[ignore = "needs the corpus"]
fn kubernetes_has_the_releases_and_notes_of_its_keys() {
    assert_eq!(releases(&KUBERNETES), keyed_releases(&key("kubernetes/releases")));
    let agrees = |row: &Row, note: &Value| {
        let sigs =
            if note["sigs_from"] == "trailer" { names(&note["sigs"]) } else { BTreeSet::new() };
        note["prs"][0] == row["pr"].parse::<u64>().unwrap()
            && note["authors"][0] == row["author"]
            && (row["kind"].is_empty() || note["kind"] == row["kind"])
            && sigs == row["sigs"].split_terminator(',').collect()
            && note["urgent"] == (row["urgent"] == "1")
    };
    let mut rows = key("kubernetes/notes");
    assert!(rows.len() > 18_000);
    rows.retain(|row| !notes_of(&KUBERNETES, &row["version"]).iter().any(|note| agrees(row, note)));
    assert_eq!(rows, []);
}

#[test]
#[ignore = "needs the corpus"]
fn kubernetes_loses_no_word() {
    assert_eq!(words::lost(Path::new(&corpus("kubernetes")), &KUBERNETES, &SITE), [""; 0]);
}

#[test]
#[ignore = "needs the corpus"]
fn kubernetes_has_no_broken_link_and_no_huge_page() {
    assert_eq!(SITE.faults(), [""; 0]);
    let huge = SITE.pages().filter(|(_, html)| html.len() > 1_000_000);
    assert_eq!(huge.map(|(url, _)| url).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs the corpus"]
fn kubernetes_takes_at_most_70_mb() {
    let project = Project::empty();
    project.run(&["build", &corpus("kubernetes"), "--base-url", "https://example.org"]).succeeds();
    let bytes: usize = project.files("public").values().map(Vec::len).sum();
    assert!(bytes <= 70_000_000, "{bytes}");
}

#[test]
#[ignore = "needs the corpus"]
fn each_count_on_an_index_is_the_notes_behind_it() {
    let number = |text: &str| text.replace(',', "").parse::<usize>().unwrap();
    let cell = Regex::new(r#"<td[^>]*><a [^>]*href="([^"]*)">([0-9,]+)</a>"#).unwrap();
    let total = Regex::new(r#"<td class="right"><a href="[^"]*">([0-9,]+)</a>"#).unwrap();
    let in_table =
        Regex::new(r#"<th scope="row"><a [^>]*href="([^"]*)">[^\n]*?<td class="right">([0-9,]+)<"#)
            .unwrap();
    let in_list =
        Regex::new(r#"<a href="([^"]*)"><span[^>]*>[^<]*</span> <small>([0-9,]+)<"#).unwrap();
    let in_chart = Regex::new(
        r#"<a class="kind [^"]*" href="(/(?:sigs|kinds|areas)/[^"]*)">[^<]*<b>([0-9,]+)<"#,
    )
    .unwrap();
    let mut checked = 0;
    for (url, html) in SITE.pages().filter(|(url, _)| *url != "/") {
        let counts = [&cell, &in_table, &in_list, &in_chart]
            .into_iter()
            .flat_map(|pattern| pattern.captures_iter(html));
        for (_, [link, count]) in counts.map(|found| found.extract()) {
            // A value's own page may show only its latest notes; its table accounts for them all.
            let is_value = link.matches('/').count() == 3
                && !link.contains('#')
                && !link.starts_with("/releases/");
            let behind = match is_value {
                true => total.captures_iter(SITE.page(link)).map(|row| number(&row[1])).sum(),
                false => SITE.notes_behind(link),
            };
            assert_eq!(number(count), behind, "{link} on {url}");
            checked += 1;
        }
    }
    assert!(checked > 3000, "{checked}");
}

#[test]
#[ignore = "needs the corpus"]
fn two_builds_are_the_same_bytes() {
    let project = Project::empty();
    for (folder, threads) in [("one", "1"), ("many", "4")] {
        let mut build = project.command(&[
            "build",
            &corpus("kubernetes"),
            "-o",
            folder,
            "--base-url",
            "https://example.org",
        ]);
        assert!(build.env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
    }
    assert!(project.files("one") == project.files("many"));
}

#[test]
#[ignore = "needs the corpus"]
fn finals_regain_their_sigs() {
    let finals = (22..=28).flat_map(|minor| notes_of(&KUBERNETES, &format!("1.{minor}.0")));
    let untagged: Vec<&Value> = finals.filter(|note| note["sigs_from"] != "trailer").collect();
    let restored = untagged.iter().filter(|note| note["sigs_from"] == "same-change").count();
    assert!(restored * 100 >= untagged.len() * 98, "{restored} of {}", untagged.len());

    let labels: Value = serde_json::from_slice(
        &fs::read(corpus("kubernetes-json/release-notes-1.24.0.json")).unwrap(),
    )
    .unwrap();
    let (mut right, mut ours, mut theirs) = (0, 0, 0);
    for note in notes_of(&KUBERNETES, "1.24.0") {
        let Some(labelled) = labels[note["prs"][0].to_string()].get("sigs").map(names) else {
            continue;
        };
        right += names(&note["sigs"]).intersection(&labelled).count();
        (ours, theirs) = (ours + names(&note["sigs"]).len(), theirs + labelled.len());
    }
    println!(
        "restored {restored} of {}; v1.24.0: {right} right of {ours} given and {theirs} labelled",
        untagged.len()
    );
    assert!(right == ours && right * 100 >= theirs * 98, "{right} {ours} {theirs}");
}

#[test]
#[ignore = "needs the corpus"]
fn upgrades_agree_with_their_key() {
    let upgrades: Value =
        serde_json::from_slice(&fs::read(corpus("keys/kubernetes/upgrades.json")).unwrap())
            .unwrap();
    let report = |from: &str, to: &str| {
        Project::empty().json(&["upgrade", from, to, &corpus("kubernetes"), "--format", "json"])
    };
    for key in list(&upgrades) {
        let report = report(key["from"].as_str().unwrap(), key["to"].as_str().unwrap());
        assert_eq!(report["releases"], key["releases"]);
        let path = || list(&report["notes"]).iter().chain(list(&report["already_have"]));
        let lists: [(&str, Vec<&Value>); 4] = [
            ("prs", path().collect()),
            ("urgent_prs", path().filter(|note| note["urgent"] == true).collect()),
            ("already_have_prs", list(&report["already_have"]).iter().collect()),
            ("missing_in_target_prs", list(&report["missing_in_target"]).iter().collect()),
        ];
        for (name, notes) in lists {
            let ours: BTreeSet<u64> =
                notes.iter().filter_map(|note| note["prs"][0].as_u64()).collect();
            assert_eq!(
                ours,
                list(&key[name]).iter().filter_map(Value::as_u64).collect(),
                "{name} from {}",
                key["from"]
            );
        }
    }
    assert_eq!(list(&report("1.24.4", "1.26.0")["advisories"]).len(), 4);
    let buried = report("1.24.9", "1.27.3");
    for words in ["v1alpha2", "--container-runtime"] {
        let is_inferred =
            |note: &&Value| note["action"] == "removal" && note["action_inferred"] == true;
        assert!(
            list(&buried["notes"])
                .iter()
                .filter(is_inferred)
                .any(|note| note["text"].as_str().unwrap().contains(words)),
            "{words}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_advisory_has_its_page() {
    for row in key("kubernetes/security") {
        let page = SITE.page(&format!("/security/{}/", row["cve"].to_lowercase()));
        assert!(page.contains(&format!("href=\"/releases/{}/\"", row["version"])), "{row:?}");
    }
}

/// Builds a path, checks that it loses no word and has no broken link, and gives its export.
fn sound_export(path: &str) -> Value {
    let (export, site) = (export(path), Crawl::build(&Project::empty(), path));
    assert_eq!(site.faults(), [""; 0], "{path}");
    assert_eq!(words::lost(Path::new(path), &export, &site), [""; 0], "{path}");
    export
}

#[test]
#[ignore = "needs the corpus"]
fn every_project_has_the_releases_of_its_key() {
    for project in fs::read_dir(corpus("projects")).unwrap() {
        let name = project.unwrap().file_name().into_string().unwrap();
        let export = sound_export(&corpus(&format!("projects/{name}")));
        assert_eq!(releases(&export), keyed_releases(&key(&format!("projects/{name}"))), "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn fragments_and_drafts_keep_every_note_that_has_a_trailer() {
    let trailer = Regex::new(r"\(\[#([0-9]+)\]\([^)]*\), \[@").unwrap();
    for file in ["fragments", "kubernetes-drafts"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(corpus(folder)).unwrap())
    {
        let path = file.unwrap().path();
        let export = sound_export(path.to_str().unwrap());
        let version = path.file_stem().unwrap().to_str().filter(|stem| stem.contains('.'));
        let notes = notes_of(&export, version.unwrap_or("unreleased"));
        let found: BTreeSet<String> =
            notes.iter().flat_map(|note| list(&note["prs"])).map(Value::to_string).collect();
        let source = fs::read_to_string(&path).unwrap();
        assert_eq!(
            trailer
                .captures_iter(&source)
                .find(|pr| !found.contains(&pr[1]))
                .map(|pr| pr[1].to_owned()),
            None,
            "{path:?}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn json_notes_tag_a_release_or_are_its_source() {
    let project = Project::empty();
    for file in [
        "kubernetes/CHANGELOG-1.24.md",
        "kubernetes-json/release-notes-1.24.0.json",
        "kubernetes-json/release-notes-1.33.0.json",
    ] {
        project.write(file.rsplit('/').next().unwrap(), fs::read(corpus(file)).unwrap());
    }
    let export = project.json(&["export"]);
    let tagged = notes_of(&export, "1.24.0");
    assert_eq!(tagged.len(), notes_of(&KUBERNETES, "1.24.0").len());
    assert!(
        tagged
            .iter()
            .filter(|note| note["sigs_from"] == "json" && note["areas"] != json!([]))
            .count()
            > 100
    );
    // One of them has `do_not_publish`, which its `is_mapped` overrules.
    assert_eq!(notes_of(&export, "1.33.0").len(), 249);
}
