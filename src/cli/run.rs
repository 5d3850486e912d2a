//! `judge run`.

use anyhow::Result;

use super::console::{Console, Format, Status};
use super::judging::Judging;
use super::watch::watch;
use crate::report;
use crate::workflow::engine::session::Options;
use crate::workflow::run::{Request, Run, derived_limit, run};

const EXAMPLES: &str = "Examples:
  judge run
  judge run mine.py --case 'sample/*'
  judge run mine.py --watch";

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
    /// Judge again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Start a new process for every case
    #[arg(long)]
    fresh: bool,
    /// Also run C, C++ and Rust in builds that stop at undefined behaviour and overflow
    #[arg(long)]
    checked: bool,
    /// Stop each solution once its outcome is settled
    #[arg(long)]
    fail_fast: bool,
    /// Make what the judge does not support a note, and no error
    #[arg(long)]
    skip_unsupported: bool,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn execute(self, console: &Console) -> Result<Status> {
        let options = Options {
            fresh: self.fresh,
            checked: self.checked,
            skip_unsupported: self.skip_unsupported,
            ..self.judging.options()
        };
        let request = Request {
            solutions: self.solutions,
            cases: self.cases,
            fail_fast: self.fail_fast,
            is_reported: true,
            ..Request::default()
        };
        if self.watch {
            return watch(console, &options, request, print);
        }
        let session = console.session(options.clone())?;
        let mut judged = run(&session, &request)?;
        if request.solutions.is_empty()
            && request.cases.is_empty()
            && let Some(limit) = derived_limit(&session, &judged)?
        {
            drop(session);
            let options = Options { time_limit: Some(limit), ..options };
            judged = run(&console.session(options)?, &request)?;
        }
        print(console, &judged)
    }
}

fn print(console: &Console, run: &Run) -> Result<Status> {
    for judged in run.solutions.iter().filter(|judged| !judged.as_expected) {
        console.notes.add_encoding_of(&judged.solution.path);
    }
    let lines = match console.format {
        Format::Text | Format::Markdown => report::run::render(run, console.columns()),
        Format::Junit => vec![report::junit::render(Some(run), &run.errors)?],
        Format::Json => Vec::new(),
    };
    console.finish(run.as_expected(), &run.errors, report::run::as_json(run), &lines)
}
