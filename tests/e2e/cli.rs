//! What all commands share: help, completions, colours and exit codes. Also `eject`.

use crate::{
    example,
    support::{Outcome, Project},
};

const WITH_A_WARNING: &str = "## 1.0.0 - 2025-02-30\n\n- Boils water.\n";

/// Each command that `--help` lists, with its own help.
pub fn help_by_command() -> Vec<(String, String)> {
    let project = Project::empty();
    let help = project.run(&["--help"]).succeeds().stdout;
    let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = rows.map_while(|row| row.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<_> = names
        .filter(|name| !matches!(*name, "" | "help"))
        .map(|name| (name.to_owned(), project.run(&[name, "--help"]).succeeds().stdout))
        .collect();
    assert!(commands.iter().any(|(name, _)| name == "build"), "{help}");
    commands
}

#[test]
fn each_command_has_an_example_in_its_help() {
    for (name, help) in help_by_command() {
        assert!(help.contains(&format!("\n  changebook {name}")), "{help}");
    }
}

#[test]
fn the_version_is_the_crates() {
    let version = Project::empty().run(&["--version"]).succeeds().stdout;
    assert_eq!(version.trim(), concat!("changebook ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn each_shell_completes_commands_and_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Project::empty().run(&["completions", shell]).succeeds().stdout;
        assert!(script.contains("upgrade") && script.contains("base-url"), "{shell}");
    }
}

#[test]
fn quiet_leaves_only_results_and_errors() {
    let project = Project::with(&[("CHANGELOG.md", WITH_A_WARNING)]);
    project.build().says("impossible-date").says("Built 1 release");

    let build = project.run(&["build", "--quiet"]).succeeds();
    assert_eq!((&*build.stdout, &*build.stderr), ("", ""));
    let export = project.run(&["-q", "export"]).succeeds();
    assert!(export.stdout.contains("Boils water.") && export.stderr.is_empty(), "{export:?}");
    project.run(&["build", "-q", "missing.md"]).exits_with(1).says("error[input]");
}

#[test]
fn colours_are_off_in_a_pipe_and_under_no_color() {
    let project = Project::with(&[("CHANGELOG.md", WITH_A_WARNING)]);
    let is_coloured = |variables: &[&str]| {
        let mut check = project.command(&["check"]);
        check.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        check.envs(variables.iter().map(|name| (name, "1")));
        Outcome::of(&mut check).stderr.contains('\u{1b}')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn the_exit_code_says_who_is_at_fault() {
    let project = Project::with(&[("CHANGELOG.md", WITH_A_WARNING)]);
    let cases: [(&[&str], i32, &str); 8] = [
        (&["check"], 0, "CHANGELOG.md:1: warning[impossible-date]"),
        (&["check", "--strict"], 1, "0 errors, 1 warning"),
        (&["build", "missing.md"], 1, "missing.md: error[input]"),
        (&["upgrade", "1.0.0", "9.9.9"], 1, "error[unknown-name]"),
        (&[], 2, "Usage:"),
        (&["biuld"], 2, "build"),
        (&["export", "--format", "xml"], 2, "json"),
        (&["build", "--base-url", "example.org"], 2, "https://"),
    ];
    for (args, code, message) in cases {
        let outcome = project.run(args).exits_with(code).says(message);
        assert_eq!(outcome.stdout, "", "{args:?}");
    }
}

#[test]
fn ejecting_the_whole_theme_changes_no_page() {
    let project = example::site();
    let release_page = || {
        project.build();
        project.read("public/releases/1.1.0/index.html")
    };
    // Only the default icon has a hash in its name.
    project.run(&["eject", "favicon.svg"]).succeeds();
    let before = release_page();
    project.remove("static");
    for name in project.run(&["eject"]).succeeds().stdout.lines() {
        project.run(&["eject", name]).succeeds().says("Wrote ");
    }
    assert!(project.has("templates/note.html") && project.has("static/js/site.js"));
    assert_eq!(release_page(), before);
}

#[test]
fn an_ejected_template_is_used_and_never_overwritten() {
    let project = example::site();
    project.write("site.toml", "templates = \"theme\"");
    project.run(&["eject", "footer.html"]).succeeds();
    project.write("theme/footer.html", project.read("theme/footer.html") + "Mind the steam");

    project.run(&["eject", "footer.html"]).exits_with(1).says("nothing is overwritten");
    project.build();
    assert!(project.read("public/index.html").contains("Mind the steam"));
}

#[test]
fn eject_refuses_a_copy_that_would_have_no_effect() {
    let project = Project::empty();
    project.run(&["eject", "note.html"]).exits_with(1).says("changebook init");
    project.write("site.toml", "templates = false");
    project.run(&["eject", "note.html"]).exits_with(1).says("switched off");
    project.run(&["eject", "notes.html"]).exits_with(1).says("did you mean `note.html`?");
    assert!(!project.has("templates"));
}
