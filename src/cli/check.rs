//! `judge check`.

use std::time::Duration;

use anyhow::Result;

use super::console::{Console, Format, Status};
use super::judging::{Judging, random_seed};
use crate::problem::parse_duration;
use crate::report;
use crate::workflow::check::{Request, check};
use crate::workflow::engine::session::Options;

const EXAMPLES: &str = "Examples:
  judge check mine.py
  judge check mine.py brute.py --save
  judge check mine.cpp --format markdown";

/// Find a solution's first failure, shrink it, and give its cause
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a name below solutions/, or a unique file stem
    #[arg(value_hint = clap::ValueHint::FilePath)]
    solution: String,
    /// Other solutions, such as a brute force, that supply answers
    #[arg(value_name = "OTHER", value_hint = clap::ValueHint::FilePath)]
    others: Vec<String>,
    /// About how long it may take in all
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, default_value = "20s")]
    time: Duration,
    /// Make the same inputs as an earlier check [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Store the failing input as a case under regression/
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn execute(self, console: &Console) -> Result<Status> {
        let mut session = console.session(Options { batched: true, ..self.judging.options() })?;
        let request = Request {
            solution: self.solution,
            others: self.others,
            time: self.time,
            seed: self.seed.unwrap_or_else(random_seed),
            save: self.save,
        };
        let mut check = check(&mut session, &request)?;
        if console.format == Format::Text {
            console.lines(&report::check::render(&check, console.columns())?)?;
        }
        check.diagnose(&session);
        console.notes.extend(report::check::notes(&check));
        if check.failure.is_some() {
            console.notes.add_encoding_of(&check.candidate.solution.path);
        }
        let lines = match console.format {
            Format::Markdown => report::markdown::check(&check)?,
            _ => report::check::ending(&check, console.columns()),
        };
        console.finish(
            check.failure.is_none(),
            &check.errors,
            report::check::as_json(&check)?,
            &lines,
        )
    }
}
