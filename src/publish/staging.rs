//! The hidden folder where files wait until the whole site has rendered.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use super::cannot;
use crate::diagnostic::Result;

const NAME: &str = ".changebook-staging";

/// Lies inside the output folder, so that a rename never crosses file systems. Removed on drop.
pub struct Staging<'a> {
    output: &'a Path,
    root: PathBuf,
}

impl<'a> Staging<'a> {
    /// Starts empty, whatever a killed build left here.
    pub fn create(output: &'a Path) -> Result<Self> {
        let root = output.join(NAME);
        match fs::remove_dir_all(&root) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(cannot("clear", &root)(error)),
            _ => fs::create_dir(&root).map_err(cannot("write in", output)),
        }?;
        Ok(Self { output, root })
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.root.join(name);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, bytes))
            .map_err(|error| cannot("write", &self.output.join(name))(error))
    }

    /// Moves a staged file, or a folder with all it holds, to the same name in the output.
    pub fn move_into_place(&self, name: &str) -> Result<()> {
        let target = self.output.join(name);
        fs::rename(self.root.join(name), &target).map_err(cannot("replace", &target))
    }

    pub fn replace(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.write(name, bytes)?;
        self.move_into_place(name)
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        // Whatever cannot be removed now, the next build clears or reports.
        let _ = fs::remove_dir_all(&self.root);
    }
}
