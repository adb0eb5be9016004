use std::process::ExitCode;

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::{
    Input,
    console::{self, Console, count},
};
use crate::{
    diagnostic::{Diagnostic, Result},
    export::printable,
    readiness,
};

/// Report mistakes in the changelog, and write nothing
#[derive(Args)]
#[command(after_help = "Examples:
  changebook check drafts/1.35.0.md
  changebook check --release v1.2.0
  changebook check --strict --format github")]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Fail unless this version or tag is there once, is no draft and has notes
    #[arg(long, value_name = "VERSION")]
    release: Option<String>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    /// Annotations on a pull request, in GitHub Actions
    Github,
}

#[derive(Serialize)]
struct Findings<'a> {
    format: u32,
    diagnostics: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    severity: &'static str,
    #[serde(flatten)]
    problem: &'a Diagnostic,
}

impl Check {
    pub fn run(self, console: Console) -> Result<ExitCode> {
        let problems =
            problems(self.input, self.release.as_deref()).unwrap_or_else(|error| vec![error]);
        match self.format {
            Format::Text => console.problems(&problems),
            Format::Github => {
                console::print_text(&problems.iter().map(annotation).collect::<String>())?
            }
            Format::Json => {
                let findings = problems
                    .iter()
                    .map(|problem| Finding { severity: problem.severity(), problem });
                console::print_json(&Findings { format: 1, diagnostics: findings.collect() })?;
            }
        }
        let errors = problems.iter().filter(|problem| problem.code.is_error()).count();
        console.say(&format!(
            "{}, {}",
            count(errors, "error"),
            count(problems.len() - errors, "warning")
        ));
        let fails = errors > 0 || (self.strict && !problems.is_empty());
        Ok(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

fn problems(input: Input, release: Option<&str>) -> Result<Vec<Diagnostic>> {
    let mut pipeline = input.pipeline();
    let renderer = pipeline.renderer(pipeline.read()?)?;
    // Some mistakes in a template show only when it is used.
    let has_templates = !renderer.site().inputs.templates.is_empty();
    let pages = (0..renderer.site().routes.len()).filter(|_| has_templates);
    let error = pages.into_iter().find_map(|index| renderer.render(index).err());
    let not_ready = release.into_iter().flat_map(|one| readiness::problems(renderer.site(), one));
    Ok(renderer.warnings().iter().cloned().chain(error).chain(not_ready).collect())
}

fn annotation(problem: &Diagnostic) -> String {
    let data = |text: &str| printable(text).replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let file =
        problem.file.as_ref().map(|file| format!("file={},", property(&file.replace('\\', "/"))));
    let line = problem.line.map(|line| format!("line={line},"));
    let message = data(&format!("{}\n{}", problem.message, problem.remedy));
    format!(
        "::{} {}{}title={}::{message}\n",
        problem.severity(),
        file.unwrap_or_default(),
        line.unwrap_or_default(),
        problem.code
    )
}
