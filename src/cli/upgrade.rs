use clap::{Args, ValueEnum};

use super::{Input, console, filters::Filters};
use crate::{diagnostic::Result, export::report::Report, history::End};

/// Show what you get, and what breaks, from one version to another
#[derive(Args)]
#[command(after_help = "Examples:
  changebook upgrade 1.24.9 1.27.3 --sig node
  changebook upgrade v1.24.9 v1.27.3 --mentions --container-runtime --format md")]
pub struct Upgrade {
    /// The version you have: a version, a tag or 1.27.x
    from: String,
    /// The version you want: a version, a tag, 1.27.x or latest
    to: String,
    #[command(flatten)]
    input: Input,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    filters: Filters,
    /// Only notes that name this flag, feature gate or API; a list, command line or YAML will do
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
        let history = &site.history;
        let tagged = [&self.to, &self.from].into_iter().find_map(|tag| history.package_of_tag(tag));
        let package = match (&self.filters.package, tagged) {
            (None, Some(package)) => package,
            (name, _) => history.find_package(name.as_deref())?,
        };
        let from = match history.take_release(package, &self.from, End::From) {
            Err(_) if history.precedes_all(package, &self.from) => None,
            taken => Some(taken?),
        };
        let to = history.take_release(package, &self.to, End::To)?;
        let filter = self.filters.resolve(history, &self.mentions)?;
        let report = Report::new(&site, (&self.from, from), (&self.to, to), &filter);
        match self.format {
            Format::Text => console::print_text(&report.text()),
            Format::Md => console::print_text(&report.markdown()),
            Format::Json => console::print_json(&report.json()),
        }
    }
}
