//! Arguments, messages and exit codes. Results go to standard output, all else to standard error.

mod build;
mod check;
mod console;
mod eject;
mod escape;
mod export;
mod files;
mod filters;
mod init;
mod serve;
mod upgrade;

use std::{path::PathBuf, process::ExitCode};

use clap::{Args, CommandFactory, Parser, Subcommand};

use self::console::Console;
use crate::{
    diagnostic::Result,
    pipeline::{Pipeline, Request},
    site::Site,
    url::BaseUrl,
};

const EXAMPLES: &str = "\
Examples:
  changebook serve                     preview this repository's changelog as a website
  changebook build --base-url https://me.github.io/project
  changebook upgrade 1.24.9 1.27.3     what changes, and what breaks, between two versions
  changebook check --strict            fail on any mistake in the changelog";

/// Turns the changelogs a project already has into a website.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print only results and errors
    #[arg(short, long, global = true)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Build),
    Serve(serve::Serve),
    Check(check::Check),
    Files(files::Files),
    Export(export::Export),
    Upgrade(upgrade::Upgrade),
    Init(init::Init),
    Eject(eject::Eject),
    /// Print a completion script for your shell
    #[command(
        after_help = "Example:\n  changebook completions fish > ~/.config/fish/completions/changebook.fish"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let Cli { command, quiet } = Cli::parse();
    let console = Console { quiet };
    let succeeded = |()| ExitCode::SUCCESS;
    let outcome = match command {
        Command::Build(build) => build.run(console).map(succeeded),
        Command::Serve(serve) => serve.run(console).map(succeeded),
        Command::Check(check) => check.run(console),
        Command::Files(files) => files.run().map(succeeded),
        Command::Export(export) => export.run(console).map(succeeded),
        Command::Upgrade(upgrade) => upgrade.run().map(succeeded),
        Command::Init(init) => init.run(console).map(succeeded),
        Command::Eject(eject) => eject.run(console).map(succeeded),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "changebook", &mut script);
            console::print(|out| out.write_all(&script)).map(succeeded)
        }
    };
    outcome.unwrap_or_else(|error| {
        console.problem(&error);
        ExitCode::FAILURE
    })
}

#[derive(Args)]
struct Input {
    /// A site folder, a repository or folder that holds changelogs, or one changelog
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Where the site is published, such as https://me.github.io/project
    #[arg(long, value_name = "URL", value_parser = base_url)]
    base_url: Option<BaseUrl>,
}

fn base_url(text: &str) -> std::result::Result<BaseUrl, &'static str> {
    BaseUrl::parse(text).ok_or("write it like https://me.github.io/project, or just /project")
}

impl Input {
    fn pipeline(self) -> Pipeline {
        Pipeline::new(Request { path: self.path, base_url: self.base_url })
    }

    fn site(self) -> Result<Site> {
        let mut pipeline = self.pipeline();
        pipeline.site(pipeline.read()?)
    }
}
