//! A throwaway project, the binary run inside it, and what that leaves behind.

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;
use walkdir::WalkDir;

/// A file or folder of this repository.
pub fn checkout(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// A file or folder of the corpus, such as `corpus("kubernetes")`.
pub fn corpus(name: &str) -> String {
    let shared = env::var_os("CHANGEBOOK_SHARED").unwrap_or_else(|| "../shared".into());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(shared).join("corpus").join(name);
    assert!(path.exists(), "{} is missing: set CHANGEBOOK_SHARED", path.display());
    path.display().to_string()
}

/// A temporary folder to run the binary in. Names are relative to it, with `/` between folders.
pub struct Project(TempDir);

impl Project {
    pub fn empty() -> Self {
        // The default prefix begins with a dot, which would make the whole project a hidden folder.
        Self(TempDir::with_prefix("project-").unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self::empty();
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Copies a file or folder of this repository.
    pub fn copy(&self, from: &str, to: &str) {
        for entry in WalkDir::new(checkout(from)).into_iter().map(Result::unwrap) {
            let below = entry.relative_path().components();
            let copy: PathBuf = self.path(to).components().chain(below).collect();
            if entry.file_type().is_dir() {
                fs::create_dir_all(copy).unwrap();
            } else {
                fs::copy(entry.path(), copy).unwrap();
            }
        }
    }

    /// Writes a file in one step, so that a preview never sees it empty.
    pub fn replace(&self, name: &str, bytes: impl AsRef<[u8]>) {
        self.write(".replacement", bytes);
        fs::rename(self.path(".replacement"), self.path(name)).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        match fs::read_to_string(self.path(name)) {
            Ok(text) => text,
            Err(error) => panic!("cannot read {name}: {error}"),
        }
    }

    pub fn remove(&self, name: &str) {
        let path = self.path(name);
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }.unwrap();
    }

    /// Every file under a folder, by its name within that folder.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(folder);
        let entries = WalkDir::new(&root).into_iter().map(Result::unwrap);
        entries
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| {
                let name = entry.path().strip_prefix(&root).unwrap().to_string_lossy();
                (name.replace('\\', "/"), fs::read(entry.path()).unwrap())
            })
            .collect()
    }

    /// The binary, ready to run in this folder.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_changebook"));
        command.args(args).current_dir(self.0.path()).env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, args: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(args))
    }

    /// What a command that must succeed prints as JSON.
    #[track_caller]
    pub fn json(&self, args: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.run(args).succeeds().stdout).unwrap()
    }

    /// Runs an outside tool in this folder.
    pub fn run_tool(&self, tool: &str, args: &[&str]) -> Outcome {
        Outcome::of(Command::new(tool).args(args).current_dir(self.0.path()))
    }

    /// Runs git in this folder, at a fixed time: noon on 7 June 2024.
    #[track_caller]
    pub fn git(&self, args: &[&str]) {
        self.git_on("2024-06-07", args);
    }

    #[track_caller]
    pub fn git_on(&self, day: &str, args: &[&str]) {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Ada", "-c", "user.email=ada@example.org"]).args(args);
        git.env("GIT_COMMITTER_DATE", format!("{day}T12:00:00Z")).current_dir(self.0.path());
        Outcome::of(&mut git).succeeds();
    }

    /// Builds this folder into `public`, which must succeed.
    #[track_caller]
    pub fn build(&self) -> Outcome {
        self.run(&["build"]).succeeds()
    }
}

/// What a finished command said.
#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output =
            command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        Self {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits_with(0)
    }

    #[track_caller]
    pub fn exits_with(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "expected {text:?} in:\n{}", self.stderr);
        self
    }
}
