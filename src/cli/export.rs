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
    history::{Ids, ReleaseId},
    site::Site,
};

/// Print the releases and their notes as data
#[derive(Args)]
#[command(after_help = "Examples:
  changebook export --format json > changelog.json
  changebook export --format csv --kind bug --sig node > bugs.csv
  changebook export --format md --release 1.2.0 | gh release create v1.2.0 --notes-file -")]
pub struct Export {
    #[command(flatten)]
    input: Input,
    #[arg(long, value_enum, default_value_t = Format::Json)]
    format: Format,
    /// Only this release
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
        let releases = releases(&site, self.filters.package.as_deref(), &self.release)?;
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

/// Without a package, a version is looked for in all of them.
fn releases(site: &Site, package: Option<&str>, versions: &[String]) -> Result<Vec<ReleaseId>> {
    let history = &site.history;
    let packages = match package {
        None if !history.packages.is_empty() || versions.is_empty() => history.packages.ids(),
        _ => history.find_package(package).map(Ids::only)?,
    };
    if versions.is_empty() {
        return Ok(packages.flat_map(|id| history.packages[id].releases.clone()).collect());
    }
    let mut releases = Vec::new();
    for version in versions {
        let found =
            packages.clone().filter_map(|package| history.find_release(package, version).ok());
        let before = releases.len();
        releases.extend(found.flat_map(|page| history.sharing_page(page)));
        if releases.len() == before {
            history.find_release(packages.start, version)?;
        }
    }
    releases.sort_unstable();
    releases.dedup();
    Ok(releases)
}
