use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Args;
use indicatif::{ProgressBar, ProgressDrawTarget};

use super::{
    Input,
    console::{Console, count},
};
use crate::{diagnostic::Result, init, publish};

/// A quicker build is over before a progress bar could be read.
const PATIENCE: Duration = Duration::from_millis(700);

/// Write the website to a folder
#[derive(Args)]
#[command(after_help = "Examples:
  changebook build
  changebook build CHANGELOG.md -o site --base-url https://me.github.io/project")]
pub struct Build {
    #[command(flatten)]
    input: Input,
    /// The folder to write; only files that changebook wrote there are ever replaced
    #[arg(short, long, value_name = "DIR", default_value = "public")]
    output: PathBuf,
}

impl Build {
    pub fn run(self, console: Console) -> Result<()> {
        let started = Instant::now();
        let is_folder = self.input.path.is_dir();
        let mut pipeline = self.input.pipeline();
        let renderer = pipeline.renderer(pipeline.read()?)?;
        let (site, files) = (renderer.site(), renderer.files());

        let progress =
            ProgressBar::with_draw_target(Some(files.len() as u64), ProgressDrawTarget::hidden());
        let reveal = std::sync::Once::new();
        let written = publish::write(&self.output, &site.inputs.origins, &files, |index| {
            if !console.quiet && started.elapsed() > PATIENCE {
                reveal.call_once(|| progress.set_draw_target(ProgressDrawTarget::stderr()));
            }
            progress.inc(1);
            renderer.render(index)
        });
        progress.finish_and_clear();
        let written = written?;

        console.warnings(renderer.warnings());
        if !site.base().allows_feeds() {
            console.say("note: feeds, the sitemap and canonical links need --base-url, or base_url in site.toml");
        }
        let may_lack_docs = site.inputs.config_file.is_none() && site.pages.count() == 0;
        if may_lack_docs
            && !console.quiet
            && is_folder
            && let Some(docs) = init::docs::find(&site.inputs.root)
        {
            console.say(&format!("note: `changebook init` would add the docs: {}", docs.summary()));
        }
        console.say(&format!(
            "Built {} and {} into {} in {:.2} s: {}, {:.1} MB ({} written, {} removed)",
            count(site.history.releases.len(), "release"),
            count(site.history.notes.len(), "note"),
            self.output.display(),
            started.elapsed().as_secs_f64(),
            count(site.routes.iter().filter(|(address, _)| address.is_page()).count(), "page"),
            written.bytes as f64 / 1e6,
            count(written.written, "file"),
            written.removed,
        ));
        // The process ends here, and freeing every note one by one would only delay that.
        std::mem::forget((pipeline, renderer));
        Ok(())
    }
}
