//! `judge run`.

use anyhow::Result;

use super::console::{Console, Status};
use super::judging::Judging;
use crate::report;
use crate::workflow::run::{Request, run};
use crate::workflow::session::Options;

const EXAMPLES: &str = "Examples:
  judge run
  judge run mine.py --case 'sample/*'";

/// Judge solutions on the problem's cases
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a name below solutions/, or a unique file stem [default: all]
    #[arg(value_name = "SOLUTION", value_hint = clap::ValueHint::FilePath)]
    solutions: Vec<String>,
    /// Only the cases with this name, in this folder, or matching this glob
    #[arg(long = "case", value_name = "GLOB")]
    cases: Vec<String>,
    /// Start a new process for every case
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn execute(self, console: &Console) -> Result<Status> {
        let session = console.session(Options { fresh: self.fresh, ..self.judging.options() })?;
        let run = run(
            &session,
            &Request { solutions: self.solutions, cases: self.cases, ..Request::default() },
        )?;
        let text = |columns| report::run::render(&run, columns);
        console.finish(run.as_expected(), &run.errors, report::run::as_json(&run), text)
    }
}
