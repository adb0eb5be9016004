//! Finding files, and reading them as they are really saved.

use serde_json::Value;

use crate::support::Project;

const CHANGELOG: &str = "# Café\n\n## 1.1.0 – 2024-02-01\n\n### Fixed\n\n- “Naïve” café (#2)\n  - more\n\n## 1.0.0\n\n- First\n";

/// Each release as `package version file`.
fn found(files: &[&str]) -> Vec<String> {
    let project = Project::empty();
    for (at, name) in files.iter().enumerate() {
        let (name, text) = name.split_once(": ").unwrap_or((name, ""));
        project
            .write(name, if text.is_empty() { format!("## 1.{at}\n- a") } else { text.to_owned() });
    }
    let export = project.json(&["export"]);
    let describe = |release: &Value| {
        format!(
            "{} {}",
            release["url"].as_str().unwrap(),
            release["source"]["file"].as_str().unwrap()
        )
    };
    export["releases"].as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn a_changelog_is_found_by_any_of_its_names() {
    for name in [
        "CHANGES",
        "History.MD",
        "news.txt",
        "docs/en/Release Notes.md",
        "CHANGELOG.zh-CN.md",
        "releases/été.md",
        "odd.md",
    ] {
        assert_eq!(found(&[name, "README.md"]), [format!("/releases/1.0/ {name}")]);
    }
}

#[test]
fn other_peoples_changelogs_are_left_out() {
    let files = [
        "CHANGELOG.md",
        "node_modules/a/CHANGELOG.md",
        "vendor/NEWS",
        "out/CHANGELOG.md",
        "ROADMAP.md",
        ".gitignore: /out",
    ];
    assert_eq!(found(&files), ["/releases/1.0/ CHANGELOG.md"]);
    assert_eq!(found(&["CHANGELOG.md: ## 1.0\n- a", "docs/changelog.md: ## 1.0\n- a"]).len(), 1);
}

#[test]
fn each_package_keeps_its_own_versions() {
    let files = ["CHANGELOG.md", "crates/util/CHANGELOG.md", "a/core/NEWS.md", "b/core/NEWS.md"];
    assert_eq!(
        found(&files),
        [
            "/releases/1.0/ CHANGELOG.md",
            "/releases/a-core/1.2/ a/core/NEWS.md",
            "/releases/b-core/1.3/ b/core/NEWS.md",
            "/releases/util/1.1/ crates/util/CHANGELOG.md"
        ]
    );
    assert_eq!(
        found(&["CHANGELOG.md: ## cli@2.0.0\n## core-v1.0.0"]),
        ["/releases/cli/2.0.0/ CHANGELOG.md", "/releases/core/1.0.0/ CHANGELOG.md"]
    );
}

#[test]
fn site_toml_picks_the_translation_or_names_the_files() {
    assert_eq!(found(&["CHANGELOG.md", "CHANGELOG_CN.md"]), ["/releases/1.0/ CHANGELOG.md"]);
    assert_eq!(
        found(&["CHANGELOG.md", "CHANGELOG_CN.md", "site.toml: language = 'zh-Hans'"]),
        ["/releases/1.1/ CHANGELOG_CN.md"]
    );
    assert_eq!(
        found(&["CHANGELOG.md", "log.md", "site.toml: changelogs = ['log.md']"]),
        ["/releases/1.1/ log.md"]
    );
}

#[test]
fn however_a_file_is_saved_it_says_the_same() {
    let export = |changelog: &[u8], config: &[u8]| {
        let project = Project::empty();
        project.write("tool/CHANGELOG.md", changelog);
        project.write("tool/site.toml", config);
        project.json(&["export", "tool"])
    };
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    type Saving<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let savings: [Saving; 8] = [
        &|text| format!("\u{feff}{text}").into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| text.replace(' ', "\u{a0}").into(),
        &|text| text.trim_end().into(),
        &|text| utf16(text, u16::to_le_bytes),
        &|text| utf16(text, u16::to_be_bytes),
        &|text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ];
    let config = "title = 'Café'\n[dates]\n'1.0.0' = 2024-01-01\n";
    let clean = export(CHANGELOG.as_bytes(), config.as_bytes());
    assert_eq!(clean["releases"][0]["notes"][0]["text"], "“Naïve” café\nmore");
    for save in savings {
        assert_eq!(export(&save(CHANGELOG), &save(config)), clean);
    }
}

#[test]
fn what_cannot_be_read_is_refused_clearly() {
    let refused = |name: &str, bytes: &[u8], message: &str| {
        let project = Project::empty();
        project.write(name, bytes);
        project.run(&["build"]).exits_with(1).says(message).says("help:");
        assert!(!project.has("public"));
    };
    refused("README.md", b"## Features\n- a", "looked for CHANGELOG");
    refused("CHANGELOG.md", b"", "found nothing to publish");
    refused("CHANGELOG.md", b"a\n\x00\x01", "CHANGELOG.md:2: error[input]: this is a binary file");
    refused("CHANGELOG.md", &vec![b'a'; 33 << 20], "larger than 32 MB");
    refused(
        "CHANGELOG.md",
        format!("## 1.0\n{}a", "> ".repeat(300)).as_bytes(),
        "CHANGELOG.md:2: error[limit]",
    );
    refused(
        "release-notes-1.0.json",
        b"{\"1\": {\"pr_number\": 1,\n}}",
        "release-notes-1.0.json:2: error[input]",
    );
    refused("site.toml", b"\ntitel = 'a'", "site.toml:2: error[config]: unknown key `titel`");
    refused(
        "site.toml",
        b"\nchangelogs = ['gone.md']",
        "site.toml:2: error[config]: `gone.md` does not exist",
    );
    Project::empty().run(&["build", "nowhere"]).exits_with(1).says("nowhere: error[input]");
}

#[cfg(unix)]
#[test]
fn nothing_is_published_through_a_link_out_of_the_site() {
    let project = Project::with(&[
        ("secret.md", "Secret"),
        ("site/site.toml", ""),
        ("site/content/CHANGELOG.md", CHANGELOG),
        ("site/static/a.txt", "a"),
    ]);
    for (target, link) in
        [("../../secret.md", "content/page.md"), ("../..", "static/all"), (".", "content/loop")]
    {
        std::os::unix::fs::symlink(target, project.path(&format!("site/{link}"))).unwrap();
    }
    project
        .run(&["build", "site"])
        .succeeds()
        .says("page.md: warning[skipped-file]: this link leads out")
        .says("loops back");
    assert_eq!(project.read("public/a.txt"), "a");
    assert!(
        project
            .files("public")
            .values()
            .all(|bytes| !String::from_utf8_lossy(bytes).contains("Secret"))
    );
}
