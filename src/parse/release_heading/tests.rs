use super::*;

#[test]
fn versions_are_found_among_labels_names_and_dates() {
    for (text, version, date) in [
        ("[1.2.0] - 2024-06-07", "1.2.0", Some("2024-06-07")),
        ("Release notes for v2.1.0", "2.1.0", None),
        ("Version 3.4 – 12.06.2020", "3.4", Some("12.06.2020")),
        ("2024-03-01 Version 8.0.0, @ada", "8.0.0", Some("2024-03-01")),
        ("2.4.2. / 2011-07-06", "2.4.2", Some("2011-07-06")),
        ("Tool 7.0.0.rc1 (May 9, 2022)", "7.0.0.rc1", Some("May 9, 2022")),
        ("2024.01.05", "2024.01.05", None),
        ("v2024.06.1 (unreleased)", "2024.06.1", None),
        ("2024.1.5 (2024-01-05)", "2024.1.5", Some("2024-01-05")),
        ("@scope/core@1.0.0-next.2+b5", "1.0.0-next.2+b5", None),
        ("1.3.0: upgrade to the new engine", "1.3.0", None),
        ("Version 12", "12", None),
        ("4.3.0 RC2", "4.3.0-rc2", None),
        ("1.2 Beta 3 (released Oct 3, 2013)", "1.2-beta3", Some("Oct 3, 2013")),
        ("Version 5.0-Preview 3 (2021/10/26)", "5.0-Preview3", Some("2021/10/26")),
        ("D-Bus Kettle Bindings 1.2.10 (2019-09-02)", "1.2.10", Some("2019-09-02")),
        ("2.0 Preview Release 4 / 19 Apr 2008", "2.0-preview4", Some("19 Apr 2008")),
        ("1.2 - Preview pane", "1.2", None),
        ("v1.2.0 (Apr 2025)", "1.2.0", Some("Apr 2025")),
        ("[2017.07.01-318]", "2017.07.01-318", None),
        ("2026.07.06-14.34.19", "2026.07.06-14.34.19", None),
        ("<=0.4.0", "0.4.0", None),
        ("[Lid] 0.1.0 to 0.1.1", "0.1.1", None),
        ("Changes between 3.0 and 3.1.0 [14 Mar 2023]", "3.1.0", Some("14 Mar 2023")),
        ("Major changes between Pot 3.0 and Pot 3.1 [4 Mar 2023]", "3.1", Some("4 Mar 2023")),
        ("0.5 to 0.6", "0.6", None),
        ("Release 0.2 and earlier", "0.2", None),
        (":rocket: 1.0.1950", "1.0.1950", None),
        ("CHANGES WITH 7.2.0:", "7.2.0", None),
        ("1.3.0 Fixes and support for more kettles", "1.3.0", None),
    ] {
        let heading = recognise(text).unwrap_or_else(|| panic!("{text}"));
        assert_eq!(heading.version.unwrap().as_str(), version);
        assert_eq!(heading.date.as_ref().map(|date| &*date.1), date);
    }
}

#[test]
fn a_heading_that_mentions_a_version_is_no_release() {
    for text in [
        "Upgrading to 2.0",
        "Versions < 0.18:",
        "Downloads for v1.2.3",
        "Changelog since v1.2.3",
        "2.0 migration guide",
        "1.0 to 2.0 migration",
        "From 1.0 to 2.0",
        "2.0.0 migration guide",
        "Problems with 2.0.1",
        "go1.15.5",
        "Dashboard v2",
        "Pre-version 7.0",
        "1.x",
        "2023-08-18",
        "25.06.2025",
        "1. Install",
    ] {
        assert!(recognise(text).is_none(), "{text}");
    }
}
