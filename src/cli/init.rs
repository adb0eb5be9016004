use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use crate::{
    diagnostic::Result,
    init::{self, NewFile, workflow},
};

/// Write a site.toml for the changelog that is here, or start a new site
#[derive(Args)]
#[command(after_help = "Examples:
  changebook init
  changebook init --github-pages")]
pub struct Init {
    /// A folder, which need not exist yet, or one changelog
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Also write a workflow that publishes the site to GitHub Pages
    #[arg(long)]
    github_pages: bool,
    /// The git URL that the workflow installs changebook from
    #[arg(long, value_name = "URL", requires = "github_pages")]
    install_from: Option<String>,
}

impl Init {
    pub fn run(self, console: Console) -> Result<()> {
        let root = init::make_root(&self.path)?;
        for file in init::site_files(&self.path, &root)? {
            create(&file, console)?;
        }
        if self.github_pages {
            let file = workflow::file(&root, self.install_from.as_deref());
            if create(&file, console)? {
                if self.install_from.is_none() {
                    let (place, line) = (file.shown_path(), workflow::install_line());
                    console.say(&format!(
                        "{place}:{line}: fill in the git URL to install changebook from"
                    ));
                }
                console.say("In the repository's settings, under Pages, choose GitHub Actions as the source");
            }
        }
        Ok(())
    }
}

/// Says what became of a file, and returns whether it was written.
fn create(file: &NewFile, console: Console) -> Result<bool> {
    let (is_new, path) = (file.create()?, file.shown_path());
    console.say(&if is_new {
        format!("Wrote {path}")
    } else {
        format!("Kept {path}, which was already there")
    });
    Ok(is_new)
}
