//! How things are said on the terminal.

use std::{
    collections::BTreeMap,
    io::{self, BufWriter, Write},
};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::escape;
use crate::diagnostic::{Code, Diagnostic, Result};

const BOLD: Style = Style::new().bold();
const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
/// So few warnings are shown whole; more are summed up.
const FEW_WARNINGS: usize = 5;
const MANY_OF_A_KIND: usize = 20;

#[derive(Clone, Copy)]
pub struct Console {
    pub quiet: bool,
}

impl Console {
    pub fn say(self, message: &str) {
        if !self.quiet {
            to_stderr(&escape::message(message));
        }
    }

    pub fn problem(self, problem: &Diagnostic) {
        let colour = if problem.code.is_error() { ERROR } else { WARNING };
        let place = problem.place().map(|place| escape::path(&place) + ": ").unwrap_or_default();
        let [message, remedy] =
            [&problem.message, &problem.remedy].map(|text| escape::message(text));
        let (severity, code) = (problem.severity(), problem.code);
        to_stderr(&format!(
            "{BOLD}{place}{BOLD:#}{colour}{severity}[{code}]{colour:#}: {message}\n  help: {remedy}"
        ));
    }

    /// Shows each problem, but of very many of one code in one file only the first few.
    pub fn problems(self, problems: &[Diagnostic]) {
        for of_file in problems.chunk_by(|a, b| a.file == b.file) {
            let mut totals: BTreeMap<Code, usize> = BTreeMap::new();
            of_file.iter().for_each(|problem| *totals.entry(problem.code).or_default() += 1);
            totals.retain(|_, total| *total > MANY_OF_A_KIND);
            let mut shown: BTreeMap<Code, usize> = BTreeMap::new();
            for problem in of_file {
                let shown = shown.entry(problem.code).or_default();
                *shown += 1;
                if *shown <= FEW_WARNINGS || !totals.contains_key(&problem.code) {
                    self.problem(problem);
                }
            }
            for (code, total) in totals {
                let file = escape::path(of_file[0].file.as_deref().unwrap_or_default());
                let more = total - FEW_WARNINGS;
                to_stderr(&format!(
                    "{BOLD}{file}: {BOLD:#}{WARNING}{more} more {code} warnings{WARNING:#}\n  \
                     help: --format json lists them all; allow = [\"{code}\"] under [check] in site.toml silences them"
                ));
            }
        }
    }

    /// Shows a few warnings, or sums many up in a line.
    pub fn warnings(self, warnings: &[Diagnostic]) {
        if self.quiet {
            return;
        }
        if warnings.len() <= FEW_WARNINGS {
            return warnings.iter().for_each(|warning| self.problem(warning));
        }
        // These say that releases are missing, which must not drown among the rest.
        let missing = warnings.iter().filter(|warning| warning.code == Code::PassedOver);
        missing.take(FEW_WARNINGS).for_each(|warning| self.problem(warning));
        let mut counts: BTreeMap<Code, usize> = BTreeMap::new();
        warnings.iter().for_each(|warning| *counts.entry(warning.code).or_default() += 1);
        let counts: Vec<String> =
            counts.iter().map(|(code, count)| format!("{count} {code}")).collect();
        let total = count(warnings.len(), "warning");
        to_stderr(&format!(
            "{WARNING}{total}{WARNING:#} ({}): `changebook check` lists them",
            counts.join(", ")
        ));
    }
}

/// Colours are dropped unless this is a terminal and NO_COLOR is unset.
fn to_stderr(line: &str) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// "1 release", "2 releases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Writes a result. A reader that stops early, as `head` does, is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Diagnostic::new(
            Code::Output,
            format!("cannot print the result: {error}"),
            "check where the output goes",
        )),
        _ => Ok(()),
    }
}

pub fn print_text(text: &str) -> Result<()> {
    print(|out| out.write_all(text.as_bytes()))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(|out| {
        let json = serde_json::to_string_pretty(value)?;
        writeln!(out, "{}", escape::json(&json))
    })
}
