use super::*;

fn note(markdown: &str) -> Note {
    let text = markdown.replace(['*', '`'], "");
    read(Note { text, markdown: markdown.to_owned(), ..Note::default() })
}

fn assert_signal(expected: Option<Action>, texts: &[&str]) {
    let wrong: Vec<_> = texts.iter().filter(|text| note(text).signal != expected).collect();
    assert!(wrong.is_empty(), "not {expected:?}: {wrong:#?}");
}

#[test]
fn a_break_is_found_however_it_is_marked() {
    assert_signal(
        Some(Action::Required),
        &[
            "ACTION REQUIRED: rename the key.",
            "BC Break: boil() takes a temperature.",
            "BC: pour() takes a cup.",
            "#12: **(Breaking)** Lids open upwards.",
            "**Breaking Change** Spouts face left.",
            "[CHANGE] **breaking** Lid: it is round.",
            "`1a2b3c4` feat!: lids open upwards",
            "1a2b3c4 Breaking: lids open upwards",
            "fix(lid)!: it opens upwards",
            "`[lid]` [**BREAKING**] It opens upwards",
            "Lids open upwards (breaking)",
            "Lids open upwards. (*Backwards Incompatible*)",
            "Lids open upwards - breaking",
            "(SEMVER-MAJOR) lid: open upwards",
            "💥 Lids open upwards",
            "lid: ⚠️ it opens upwards",
            "Potentially breaking change - the lid is polled less often",
            "Introduced a breaking change to the lid API.",
            "Lids open upwards. This is not backward compatible.",
            "Lids open upwards. This may break scripts that hold them.",
            "Fix the lid, which is technically a breaking change.",
            "Lids are lighter, which may break scales.",
            "The fix is backward incompatible.",
            "Before upgrading, you must empty the kettle.",
            "BC Warning: lids open upwards",
            "Breaking internal API changes",
            "Lids open upwards (breaking for tall cups)",
            "The hinge was changed in a breaking manner",
            "![breaking](badge.svg) Lids open upwards",
            "`breaking` Lids open upwards",
            "Lids are new. ⚠️ They open upwards.",
            "Lids are lighter, but could break some scales",
            "Lids are lighter. This breaks scripts that weigh them.",
            "Rewrote the lid, broken backwards compatibility",
            "The new plug is incompatible with older sockets",
            "Lids open upwards (the reason for the major version)",
            "Lids open upwards, and that is why this is a major release",
            "feat(lid)! open upwards",
            "TypeScript breaking: lids are a union",
            "Lids open upwards (BC)",
            "Fixes #12 This might be a breaking change for tall cups",
            "Improved (but backwards-incompatible) hinges",
            "The new lid is not a drop-in replacement",
            "INCOMPATIBILITY Lids open upwards",
            "Lids are lighter, which breaks code that weighs them",
            "Fixed the lid which is a breaking change for tall cups",
            "The format is new. For upgrading, you have to delete the old files.",
        ],
    );
}

#[test]
fn other_uses_of_the_word_are_no_break() {
    assert_signal(
        None,
        &[
            "The format is new, and no user action required.",
            "Lids open upwards. This is not a breaking change.",
            "A non-breaking change to the lid",
            "NON-BREAKING: a second handle",
            "Improve line breaking",
            "Fix: line breaking (in tables)",
            "Fix `--fast` breaking the whistle",
            "Fix an accidental breaking change in 1.2",
            "Revert \"Breaking: lids open upwards\"",
            "Break long labels",
            "The core is split off, and will get fewer breaking changes",
            "lid: Fix a case where the hinge may break",
            "A new lid would have been a breaking change",
            "Breaking changes: none",
            "Expect breaking changes in the next release",
            "Skip incompatible plugs",
            "Add a spout, which is in alpha and subject to breaking changes",
            "Run a daily job to check for breaking changes",
            "Pin the plug due to a breaking change in its 2.0",
            "Revert the hinge as it was a breaking change",
            "The lid is unlikely to change in any way that breaks compatibility",
            "Stop a tab breaking the table",
            "💥 Fix a crash in the whistle",
            "This release has no breaking changes.",
            "Keep the old name for backward compatibility",
            "Translate the manual 🎉 💥 into Emoji",
            "Fix a crash when upgrading, which you should not see",
        ],
    );
}

#[test]
fn a_removal_is_of_something_that_users_rely_on() {
    assert_signal(
        Some(Action::Removal),
        &[
            "The `v1alpha2` API is no longer served.",
            "The v1beta1 version of Lid will no longer be served",
            "Tool: removed the --fast flag",
            "Removed the whistle.",
            "Legacy log flags are no longer available. Only -v is left.",
            "kettle_open_lids was removed from the codebase. Use kettle_lids instead.",
            "Steam feature gate that graduated to GA in 1.2 and is always on now removed in v1.4.",
            "The spout, which was deprecated in 1.1, has been removed.",
            "KETTLE_GAS is no longer respected.",
            "Remove unused steam metrics",
            "Add plugs and drop support for gas",
        ],
    );
    assert_signal(
        None,
        &[
            "Fixed a crash after a field is removed",
            "The annotation is dropped when the job is removed",
            "Remove unused options from the test suite",
            "Remove a misleading warning about the --fast flag",
            "Stale cups are removed at start",
            "The gate will be removed in 1.9",
            "Lids will no longer be served from v1beta1 in v1.9",
            "Removal of old cups is now faster",
            "The flapping behavior was removed.",
            "Since gas is no longer supported, plugs are longer",
            "docs: remove the page on flags",
        ],
    );
    assert_signal(Some(Action::Deprecation), &["Faster. The `color` option is now deprecated."]);
}

#[test]
fn a_leading_verb_gives_a_kind() {
    for (text, kind) in [
        ("Added a spout.", Some(Kind::Feature)),
        ("lid: Fixed the hinge.", Some(Kind::Bug)),
        ("#12: fix the hinge", Some(Kind::Bug)),
        ("[lid] Fixes a typo", Some(Kind::Documentation)),
        ("Deprecated the whistle.", Some(Kind::Deprecation)),
        ("Removed the whistle.", Some(Kind::Removal)),
        ("Renamed `pour` to `serve`", Some(Kind::Change)),
        ("Remove unused imports", None),
        ("Support for gas has been removed", None),
        ("Fixtures are loaded once", None),
        ("The lid is fixed in place", None),
    ] {
        assert_eq!(note(text).inferred_kind, kind, "{text}");
    }
}

#[test]
fn a_stated_kind_is_never_inferred() {
    let note = read(Note { text: "Fix the lid".into(), kind: Kind::Feature, ..Note::default() });
    assert_eq!((note.kind, note.inferred_kind), (Kind::Feature, None));
}

#[test]
fn headings_that_name_breaks() {
    for heading in [
        "BREAK CHANGES",
        "Potential incompatibilities",
        "🛑 Breaking changes 🛑",
        "Specific Breaking Changes",
        "Fixes - Breaking Changes",
        "Backwards incompatible changes in 2.0",
        "BC Breaks",
    ] {
        assert!(breaks::names_breaks(heading), "{heading}");
    }
    for heading in [
        "Non-breaking changes",
        "No breaking changes",
        "Future breaking changes / deprecated features:",
        "Line breaking",
        "Avoid breaking call expressions",
        "Break long imports",
        "Compatibility",
        "This release has breaking changes.",
    ] {
        assert!(!breaks::names_breaks(heading), "{heading}");
    }
}
