//! Which notes are one change, and what an upgrade makes of that.

use super::{read, read_with, texts, upgrade};

const BRANCHES: &str = "history = { branches = true, finals_repeat = true }";

#[test]
fn a_backport_is_had_already_or_missing_until_it_returns() {
    let changelog = "\
## 1.3.1
- Close the socket after a failed handshake (#21, @ana)
## 1.3.0
- Keep the cursor when the list is sorted (#10, @ben)
- Add a compact view of the list (#11, @ben)
## 1.2.1
- Keep the cursor when the list is sorted (#12, @ben)
- Close the socket after a failed handshake (#22, @ana)
- Build with the older compiler again (#23, @ana)
## 1.2.0
- Start
";
    let history = read_with(changelog, BRANCHES);
    let plan = upgrade(&history, "1.2.1", "1.3.0");
    assert_eq!(texts(&history, &plan.notes), ["Add a compact view of the list"]);
    assert_eq!(texts(&history, &plan.already_have), ["Keep the cursor when the list is sorted"]);
    let missing = plan.missing.iter().map(|missing| {
        (
            history.note(missing.note).prs[0],
            missing.returns_in.map(|id| history.releases[id].name()),
        )
    });
    assert_eq!(missing.collect::<Vec<_>>(), [(22, Some("1.3.1")), (23, None)]);
}

#[test]
fn a_text_that_recurs_is_a_new_change_each_time() {
    let note = "- Update the translations from the community\n";
    let changelog =
        ["1.4.0", "1.3.0", "1.2.1", "1.2.0"].map(|v| format!("## {v}\n{note}")).concat();
    for site_toml in ["", BRANCHES] {
        let history = read_with(&changelog, site_toml);
        let plan = upgrade(&history, "1.2.1", "1.4.0");
        assert_eq!((plan.notes.len(), plan.already_have.len()), (2, 0), "{site_toml}");
    }
}

#[test]
fn two_notes_of_one_pr_stay_two() {
    let notes = "- Add the `--depth` flag (#7, @ana)\n- Deprecate the `--deep` flag (#7, @ana)\n";
    let changelog = format!("## 1.3.0\n{notes}## 1.3.0-rc.1\n{notes}## 1.2.0\n- Start\n");
    let history = read(&changelog);
    let plan = upgrade(&history, "1.2.0", "1.3.0");
    assert_eq!(texts(&history, &plan.notes), ["Add the --depth flag", "Deprecate the --deep flag"]);
}

#[test]
fn what_a_final_repeats_is_not_new_to_users_of_its_prerelease() {
    let history = read(
        "## 1.3.0\n- Add a dark theme (#7, @ana)\n- Fix the dark theme's links (#8, @ana)\n\
         ## 1.3.0-rc.1\n- Add a dark theme (#7, @ana)\n",
    );
    let plan = upgrade(&history, "1.3.0-rc.1", "1.3.0");
    assert_eq!(texts(&history, &plan.notes), ["Fix the dark theme's links"]);
    assert_eq!(texts(&history, &plan.already_have), ["Add a dark theme"]);
}

#[test]
fn a_note_that_a_final_drops_is_not_missing() {
    let changelog = "## 1.3.0\n- Ship it\n## 1.3.0-rc.1\n- Add a dark theme (#7, @ana)\n";
    let history = read_with(changelog, BRANCHES);
    assert!(upgrade(&history, "1.3.0-rc.1", "1.3.0").missing.is_empty());
}

#[test]
fn a_change_is_shown_by_the_note_that_needs_most_action() {
    let history = read(
        "## 1.3.0\n### Breaking changes\n- Sort names by locale (#7, @ana)\n\
         ## 1.3.0-rc.1\n### Changed\n- Sort names by locale (#7, @ana)\n## 1.2.0\n- Start\n",
    );
    let plan = upgrade(&history, "1.2.0", "1.3.0");
    let releases: Vec<_> = plan.notes.iter().map(|&id| history.release_of(id).name()).collect();
    assert_eq!(releases, ["1.3.0"]);
}
