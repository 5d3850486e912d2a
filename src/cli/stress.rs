//! `judge stress`.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;

use super::console::{Console, Format, Status};
use super::judging::{Judging, random_seed};
use crate::problem::parse_duration;
use crate::report;
use crate::workflow::engine::session::Options;
use crate::workflow::stress::{Goal, Request, save_last, stress};

const EXAMPLES: &str = "Examples:
  judge stress mine.py
  judge stress mine.py theirs.py --save
  judge stress mine.py --reference brute.py --for 60s
  judge stress one_step_bfs --exhaustive";

/// Find the smallest input on which a solution fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a name below solutions/, or a unique file stem [default: all]
    #[arg(value_name = "SOLUTION", value_hint = clap::ValueHint::FilePath)]
    solutions: Vec<String>,
    /// The solution to trust [default: `reference` in judge.toml]
    #[arg(long, value_name = "SOLUTION", value_hint = clap::ValueHint::FilePath)]
    reference: Option<String>,
    /// Make the same inputs as an earlier search [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Try this many inputs
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    /// Search for this long [default: 10s, or until nothing new turns up]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration)]
    time: Option<Duration>,
    /// Keep lengths and counts to at most this
    #[arg(long, value_name = "N")]
    max_size: Option<NonZeroUsize>,
    /// Try every input of the smallest size, or up to --max-size
    #[arg(long, conflicts_with_all = ["runs", "time"])]
    exhaustive: bool,
    /// Store the findings as cases under regression/
    #[arg(long)]
    save: bool,
    /// Store the findings of the last search, without searching again
    #[arg(long, conflicts_with_all = ["solutions", "runs", "time", "exhaustive", "save"])]
    save_last: bool,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn execute(self, console: &Console) -> Result<Status> {
        let mut session =
            console.session(Options { checked: true, batched: true, ..self.judging.options() })?;
        if self.save_last {
            let saved = save_last(&session)?;
            let json = report::stress::json::saved(&saved);
            return console.finish(true, &saved.errors, json, &report::stress::saved(&saved));
        }
        if let Some(reference) = self.reference {
            // Resolved here, so that an error does not blame judge.toml.
            session.problem.resolve(&reference, &session.known)?;
            session.problem.config.reference = Some(reference);
        }
        let request = Request {
            deadline: None,
            goal: Goal::Every,
            solutions: self.solutions,
            seed: self.seed.unwrap_or_else(random_seed),
            is_seed_given: self.seed.is_some(),
            runs: self.runs.map(usize::from),
            time: self.time,
            max_size: self.max_size.map(usize::from),
            exhaustive: self.exhaustive,
            save: self.save,
        };
        let stress = stress(&session, &request)?;
        console.notes.extend(report::stress::notes::notes(&stress));
        let lines = match console.format {
            Format::Markdown => report::markdown::stress(&stress)?,
            _ => report::stress::render(&stress, console.columns())?,
        };
        let json = report::stress::json::fields(&stress)?;
        console.finish(stress.as_expected(), &stress.errors, json, &lines)
    }
}
