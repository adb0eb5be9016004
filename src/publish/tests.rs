use std::time::SystemTime;

use tempfile::TempDir;

use super::*;

/// An output folder, `public`, with room around it.
struct Disk(TempDir);

impl Disk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A file whose text is `fails` does not render.
    fn publish(&self, site: &[(&str, &str)]) -> Result<Summary> {
        let files: Vec<&str> = site.iter().map(|(name, _)| *name).collect();
        write(&self.path("public"), &[], &files, |index| match site[index] {
            (name, "fails") => Err(Diagnostic::new(Code::Template, name, "mend it")),
            (_, text) => Ok(text.into()),
        })
    }

    fn listing(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

#[test]
fn a_rebuild_touches_only_what_changed() {
    let disk = Disk::new();
    let first = disk.publish(&[("same", "1"), ("a/edited", "2"), ("b/c/gone", "3")]);
    assert_eq!(first, Ok(Summary { written: 3, unchanged: 0, removed: 0, bytes: 3 }));
    let same = File::options().write(true).open(disk.path("public/same")).unwrap();
    same.set_modified(SystemTime::UNIX_EPOCH).unwrap();

    let second = disk.publish(&[("same", "1"), ("a/edited", "22"), ("a/d/new", "4")]);
    assert_eq!(second, Ok(Summary { written: 2, unchanged: 1, removed: 1, bytes: 4 }));
    assert_eq!(disk.listing("public"), [".changebook", "a", "same"]);
    assert_eq!(disk.read("public/a/edited"), "22");
    assert_eq!(disk.read("public/a/d/new"), "4");
    let modified = fs::metadata(disk.path("public/same")).unwrap().modified().unwrap();
    assert_eq!(modified, SystemTime::UNIX_EPOCH);
}

#[test]
fn the_manifest_depends_only_on_the_site() {
    let (fresh, reused) = (Disk::new(), Disk::new());
    fresh.publish(&[("a", "1"), ("b", "2")]).unwrap();
    reused.publish(&[("c", "3"), ("b", "2")]).unwrap();
    reused.publish(&[("b", "2"), ("a", "1")]).unwrap();
    assert_eq!(fresh.read("public/.changebook"), reused.read("public/.changebook"));
}

#[test]
fn a_file_and_a_folder_can_trade_places() {
    let disk = Disk::new();
    disk.publish(&[("a", "1"), ("b/c/d", "2")]).unwrap();
    disk.publish(&[("a/c/d", "3"), ("b", "4")]).unwrap();
    assert_eq!([disk.read("public/a/c/d"), disk.read("public/b")], ["3", "4"]);
}

#[test]
fn a_failed_build_changes_nothing_and_reports_its_first_error() {
    let disk = Disk::new();
    let broken = [("a", "new"), ("b", "fails"), ("c", "fails")];
    assert_eq!(disk.publish(&broken).unwrap_err().message, "b");
    assert!(!disk.path("public").exists());

    disk.publish(&[("a", "old"), ("z", "old")]).unwrap();
    disk.publish(&broken).unwrap_err();
    assert_eq!(disk.listing("public"), [".changebook", "a", "z"]);
    assert_eq!(disk.read("public/a"), "old");
}

#[test]
fn the_next_build_finishes_a_killed_one() {
    let disk = Disk::new();
    disk.put("public/.changebook", r#"{"files": ["moved", "old/deleted", "waiting/page"]}"#);
    disk.put("public/moved", "1");
    disk.put("public/.changebook-staging/waiting/half", "");
    fs::create_dir(disk.path("public/old")).unwrap();

    disk.publish(&[("waiting/page", "2")]).unwrap();
    assert_eq!(disk.listing("public"), [".changebook", "waiting"]);
    assert_eq!(disk.listing("public/waiting"), ["page"]);
}

#[test]
fn other_files_survive_even_when_equal_to_ours() {
    let disk = Disk::new();
    disk.put("public/.git/HEAD", "main");
    disk.put("public/CNAME", "example.org");
    disk.publish(&[("CNAME", "example.org"), ("a/page", "1")]).unwrap();
    disk.put("public/a/theirs", "2");

    disk.publish(&[("index.html", "3")]).unwrap();
    assert_eq!(disk.listing("public"), [".changebook", ".git", "CNAME", "a", "index.html"]);
    assert_eq!(disk.listing("public/a"), ["theirs"]);
}

#[test]
fn a_folder_of_other_files_is_refused() {
    let disk = Disk::new();
    disk.put("public/thesis.tex", "years of work");
    assert!(disk.publish(&[("a", "1")]).unwrap_err().message.contains("thesis.tex"));
    assert_eq!(disk.listing("public"), ["thesis.tex"]);
}

#[test]
fn another_file_in_the_way_is_refused() {
    for (theirs, ours) in [("x", "x"), ("x", "x/page"), ("x/y", "x"), ("a/y", "a")] {
        let disk = Disk::new();
        disk.publish(&[("a/page", "1")]).unwrap();
        disk.put(&format!("public/{theirs}"), "theirs");
        let error = disk.publish(&[(ours, "2")]).unwrap_err();
        assert!(error.message.contains("in the way"), "{theirs}, {ours}: {error:?}");
        assert_eq!(disk.read(&format!("public/{theirs}")), "theirs");
        assert_eq!(disk.read("public/a/page"), "1");
    }
}

#[test]
fn a_folder_that_holds_an_input_is_refused() {
    let disk = Disk::new();
    disk.put("site/.notes/CHANGELOG.md", "");
    let inputs = [disk.path("site/.notes/CHANGELOG.md")];
    let publish_to = |folder| write(&disk.path(folder), &inputs, &["a"], |_| Ok(vec![]));
    assert!(publish_to("site/.notes/..").unwrap_err().message.contains("input"));
    assert!(publish_to("site/public").is_ok());
}

#[test]
fn names_that_leave_the_site_are_neither_written_nor_deleted() {
    let disk = Disk::new();
    disk.put("outside", "kept");
    disk.put("public/.git/HEAD", "kept");
    let absolute = disk.path("outside").display().to_string();
    let names = ["../outside", "a/../../outside", &absolute, ".git/HEAD", ".changebook", ""];
    for name in names {
        assert!(disk.publish(&[(name, "1")]).unwrap_err().message.contains("safely"), "{name}");
    }

    disk.put("public/.changebook", &serde_json::json!({ "files": names }).to_string());
    assert_eq!(disk.publish(&[("a", "1")]).unwrap().removed, 0);
    assert_eq!([disk.read("outside"), disk.read("public/.git/HEAD")], ["kept", "kept"]);
}

#[cfg(unix)]
#[test]
fn links_in_the_output_are_never_followed() {
    use std::os::unix::fs::symlink;

    let disk = Disk::new();
    disk.put("outside/page", "kept");
    disk.put("public/.changebook", r#"{"files": ["file", "folder/page"]}"#);
    symlink(disk.path("outside/page"), disk.path("public/file")).unwrap();
    symlink(disk.path("outside"), disk.path("public/folder")).unwrap();
    symlink(disk.path("outside"), disk.path("public/.changebook-staging")).unwrap();

    disk.publish(&[("file", "new")]).unwrap_err();
    disk.publish(&[("folder/page", "new")]).unwrap_err();
    assert_eq!(disk.publish(&[("page", "new")]).unwrap().removed, 0);
    assert_eq!(disk.read("outside/page"), "kept");
}
