use clap::{Args, ValueEnum};

use super::{
    Input,
    console::{self, Console},
    filters::Filters,
};
use crate::{
    check,
    diagnostic::Result,
    export,
    history::{History, ReleaseId},
};

/// Print the releases and their notes as data
#[derive(Args)]
#[command(after_help = "Examples:
  changebook export --format json > changelog.json
  changebook export --format csv --kind bug --sig node > bugs.csv
  changebook export --format md --release v1.2.0 | gh release create v1.2.0 --notes-file -")]
pub struct Export {
    #[command(flatten)]
    input: Input,
    #[arg(long, value_enum, default_value_t = Format::Json)]
    format: Format,
    /// Only this release: a version, a tag or `latest`
    #[arg(long, value_name = "VERSION")]
    release: Vec<String>,
    #[command(flatten)]
    filters: Filters,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Json,
    Csv,
    #[value(alias = "markdown")]
    Md,
}

impl Export {
    pub fn run(self, console: Console) -> Result<()> {
        let site = self.input.site()?;
        let filter = self.filters.resolve(&site.history, &[])?;
        let releases = releases(&site.history, self.filters.package.as_deref(), &self.release)?;
        let selection = filter.select(&site.history, releases.into_iter());
        console.warnings(&check::warnings(&site));
        match self.format {
            Format::Json => console::print_json(&export::json::export(&site, &selection)),
            Format::Csv => console::print(|out| export::csv(&site, &selection, out)),
            Format::Md => {
                let is_one = self.release.len() == 1 && selection.len() <= 1;
                console::print_text(&export::markdown(
                    &site,
                    &selection,
                    !filter.is_empty(),
                    !is_one,
                ))
            }
        }
    }
}

fn releases(history: &History, package: Option<&str>, wanted: &[String]) -> Result<Vec<ReleaseId>> {
    if wanted.is_empty() {
        let package = package.map(|_| history.find_package(package)).transpose()?;
        let ids =
            package.map_or(history.releases.ids(), |id| history.packages[id].releases.clone());
        return Ok(ids.collect());
    }
    let mut releases = Vec::new();
    for one in wanted {
        let pages = history.find_releases(package, one)?;
        releases.extend(pages.into_iter().flat_map(|page| history.sharing_page(page)));
    }
    releases.sort_unstable();
    releases.dedup();
    Ok(releases)
}
