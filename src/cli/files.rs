use clap::{Args, ValueEnum};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Input, console, escape};
use crate::{
    content::FoundAs,
    diagnostic::Result,
    format,
    purpose::{Candidate, Purpose},
};

/// List the files that were considered, with what each is taken for and why
#[derive(Args)]
#[command(after_help = "Examples:
  changebook files
  changebook files --format json")]
pub struct Files {
    #[command(flatten)]
    input: Input,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Serialize)]
struct Listing<'a> {
    format: u32,
    files: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    purpose: Option<Purpose>,
    format: String,
    package: Option<String>,
    releases: usize,
    reason: &'a str,
}

impl Files {
    pub fn run(self) -> Result<()> {
        let mut pipeline = self.input.pipeline();
        let inputs = pipeline.read()?;
        let mut candidates = pipeline.candidates(&inputs)?;
        let history = pipeline.history(&candidates, &inputs)?;
        let packages = history.package_names_by_file();
        candidates.sort_by_key(|candidate| candidate.purpose.is_none());
        let row = |candidate| Row::new(candidate, &packages);
        let files: Vec<Row> = candidates.iter().map(row).collect();
        match self.format {
            Format::Json => console::print_json(&Listing { format: 1, files }),
            Format::Text => console::print_text(&table(&files)),
        }
    }
}

impl<'a> Row<'a> {
    fn new(candidate: &'a Candidate, packages: &FxHashMap<&str, Vec<&str>>) -> Self {
        let source = &candidate.source;
        let packages = packages.get(&*source.site_path);
        let unread =
            format::unread(&source.site_path).filter(|_| source.found_as != FoundAs::Given);
        Self {
            file: &source.site_path,
            purpose: candidate.purpose,
            format: unread.unwrap_or(source.format.name).to_lowercase(),
            package: packages.map(|names| names.join(", ")),
            releases: match candidate.purpose {
                None | Some(Purpose::Page) => 0,
                _ => candidate.releases().len(),
            },
            reason: &candidate.reason,
        }
    }

    fn cells(&self) -> [String; 6] {
        let purpose =
            self.purpose.map_or("-".into(), |purpose| format!("{purpose:?}").to_lowercase());
        let (package, releases) = match &self.package {
            Some(package) => (package.as_str(), self.releases.to_string()),
            None => ("-", "-".into()),
        };
        [self.file, &purpose, &self.format, package, &releases, self.reason].map(escape::path)
    }
}

fn table(files: &[Row]) -> String {
    /// One long name must not push the other rows' reasons off the screen.
    const WIDEST: usize = 48;
    let titles = ["FILE", "PURPOSE", "FORMAT", "PACKAGE", "RELEASES", "REASON"].map(String::from);
    let rows: Vec<[String; 6]> = [titles].into_iter().chain(files.iter().map(Row::cells)).collect();
    let width = |column: usize| {
        rows.iter().map(|row| row[column].chars().count()).filter(|&width| width <= WIDEST).max()
    };
    let widths: Vec<usize> = (0..5).map(|column| width(column).unwrap_or(0)).collect();
    let line = |row: &[String; 6]| {
        let padded: String =
            row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        format!("{padded}{}\n", row[5])
    };
    rows.iter().map(line).collect()
}
