use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::console::Console;
use crate::{
    diagnostic::Result,
    init::{
        self, NewFile,
        workflow::{self, Workflow},
    },
};

/// Write a site.toml for the changelog that is here, or start a new site
#[derive(Args)]
#[command(group(ArgGroup::new("workflow").multiple(true)), after_help = "Examples:
  changebook init
  changebook init --github-pages
  changebook init --from-releases")]
pub struct Init {
    /// A folder, which need not exist yet, or one changelog
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Also write a workflow that publishes the site to GitHub Pages
    #[arg(long, group = "workflow")]
    github_pages: bool,
    /// Write that workflow for a project whose notes are its GitHub releases
    #[arg(long, group = "workflow")]
    from_releases: bool,
    /// The git URL that the workflow installs changebook from
    #[arg(long, value_name = "URL", requires = "workflow")]
    install_from: Option<String>,
}

impl Init {
    pub fn run(self, console: Console) -> Result<()> {
        let root = init::make_root(&self.path)?;
        let (files, docs) = init::site_files(&self.path, &root, self.from_releases)?;
        if let Some(docs) = docs {
            console.say(&format!("Found the docs: {}", docs.summary()));
        }
        for file in files {
            create(&file, console)?;
        }
        if self.github_pages || self.from_releases {
            let (install_from, from_releases) = (self.install_from.as_deref(), self.from_releases);
            let workflow = Workflow { install_from, from_releases };
            let file = workflow.file(&root);
            if create(&file, console)? {
                if self.install_from.is_none() {
                    let (place, line) = (file.shown_path(), workflow.install_line());
                    console.say(&format!(
                        "{place}:{line}: fill in the git URL to install changebook from"
                    ));
                }
                console.say("In the repository's settings, under Pages, choose GitHub Actions as the source");
            }
        }
        if self.from_releases {
            console.say("To see the site here, first save the releases:");
            console.say(&format!("  {}", workflow::save_releases_command(&root)));
            if init::leaves_out_releases(&root) {
                console
                    .say("Add \"releases.json\" to `changelogs` in site.toml, or it is not read");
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
