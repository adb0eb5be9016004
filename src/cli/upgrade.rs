use clap::{Args, ValueEnum};

use super::{Input, console, filters::Filters};
use crate::{
    diagnostic::Result,
    export::{json, report::Report},
};

/// Show what you get, and what breaks, from one version to another
#[derive(Args)]
#[command(after_help = "Examples:
  changebook upgrade 1.24.9 1.27.3 --sig node
  changebook upgrade v1.24.9 v1.27.3 --mentions --container-runtime --format md")]
pub struct Upgrade {
    /// The version you have
    from: String,
    /// The version you want
    to: String,
    #[command(flatten)]
    input: Input,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    filters: Filters,
    /// Only notes that name this flag, feature gate or API; commas separate several
    #[arg(long, value_name = "TERM", allow_hyphen_values = true)]
    mentions: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    #[value(alias = "markdown")]
    Md,
    Json,
}

impl Upgrade {
    pub fn run(self) -> Result<()> {
        let site = self.input.site()?;
        let package = site.history.find_package(self.filters.package.as_deref())?;
        let from = site.history.find_release(package, &self.from)?;
        let to = site.history.find_release(package, &self.to)?;
        let report =
            Report::new(&site, from, to, &self.filters.resolve(&site.history, &self.mentions)?);
        match self.format {
            Format::Text => console::print_text(&report.text()),
            Format::Md => console::print_text(&report.markdown()),
            Format::Json => console::print_json(&json::upgrade(&report)),
        }
    }
}
