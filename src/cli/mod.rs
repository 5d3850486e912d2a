//! Arguments, wiring and exit status.

mod add;
mod bench;
mod check;
mod console;
mod doctor;
mod explain;
mod generate;
mod import;
mod init;
mod judging;
mod notes;
mod paste;
mod progress;
mod run;
mod stress;
mod watch;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use crate::report::text::escape;
use crate::runner;
use console::{Console, Format, Status};

const EXAMPLES: &str = "Examples:
  judge import page.txt
  judge check mine.py brute.py

  judge init demo --example ricochet
  judge -C demo run";

/// Paste a problem's page, name your solution, and get the smallest input that breaks it
#[derive(Parser)]
#[command(name = "judge", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The problem's folder
    #[arg(short = 'C', value_name = "DIR", default_value = ".", global = true, help_heading = "Common options", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    /// How to print results; markdown is for `check`, `explain` and `stress`, and junit for `run`
    #[arg(long, value_enum, default_value_t = Format::Text, global = true, help_heading = "Common options")]
    format: Format,
    /// When to use colour; auto honours NO_COLOR
    #[arg(long, value_name = "WHEN", default_value_t = ColorChoice::Auto, global = true, help_heading = "Common options")]
    color: ColorChoice,
    /// Say on stderr what is detected, chosen, compiled and run
    #[arg(long, global = true, help_heading = "Common options")]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    Import(import::Args),
    Check(check::Args),
    Run(run::Args),
    Add(add::Args),
    Explain(explain::Args),
    Stress(stress::Args),
    Bench(bench::Args),
    Generate(generate::Args),
    Init(init::Args),
    Doctor(doctor::Args),
    /// Print a script that completes judge's commands in a shell
    #[command(after_help = "Example:\n  source <(judge completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn execute(self, console: &Console) -> Result<Status> {
        if console.format == Format::Junit && !matches!(self, Self::Run(_)) {
            bail!("--format junit is only for `judge run`; use text or json");
        }
        let has_markdown = matches!(self, Self::Check(_) | Self::Explain(_) | Self::Stress(_));
        if console.format == Format::Markdown && !has_markdown {
            bail!(
                "--format markdown is only for `check`, `explain` and `stress`; use text or json"
            );
        }
        match self {
            Self::Check(args) => args.execute(console),
            Self::Run(args) => args.execute(console),
            Self::Add(args) => args.execute(console),
            Self::Explain(args) => args.execute(console),
            Self::Stress(args) => args.execute(console),
            Self::Bench(args) => args.execute(console),
            Self::Generate(args) => args.execute(console),
            Self::Import(args) => args.execute(console),
            Self::Init(args) => args.execute(console),
            Self::Doctor(args) => args.execute(console),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
                console.write(&script).map(|()| Status::AsExpected)
            }
        }
    }
}

pub fn main() -> ExitCode {
    runner::serve_if_asked();
    runner::restore_child_signal();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return usage_error(&error),
    };
    if cli.verbose {
        start_logging();
    }
    log::debug!("judge {}, in {}", env!("CARGO_PKG_VERSION"), cli.folder.display());
    runner::raise_file_limit();
    let console = Console::new(cli.folder, cli.format, cli.color);
    let status = cli.command.execute(&console).unwrap_or_else(|error| console.fail(&error));
    runner::stop::signal().map_or(status as u8, |signal| 128 + signal).into()
}

/// Log lines quote users' file names and text, so they are escaped like everything else.
fn start_logging() {
    env_logger::Builder::new()
        .filter_module("judge", log::LevelFilter::Debug)
        .format(|out, record| writeln!(out, "verbose: {}", escape(record.args().to_string())))
        .init();
}

/// A script that asked for JSON gets it even when the rest of its command line is wrong.
fn usage_error(error: &clap::Error) -> ExitCode {
    let _ = error.print();
    let words: Vec<_> = std::env::args_os().collect();
    let wants_json =
        words.windows(2).any(|pair| pair[1] == "--format=json" || pair == ["--format", "json"]);
    if error.use_stderr() && wants_json {
        let message = error.to_string();
        let cause = message.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        let console = Console::new(PathBuf::new(), Format::Json, ColorChoice::Never);
        let _ = console.json(false, &[cause.to_owned()], ());
    }
    (error.exit_code() as u8).into()
}
