//! `judge explain`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::console::{Console, Format, Status};
use super::judging::Judging;
use crate::problem::STANDALONE_MARK;
use crate::report;
use crate::workflow::engine::session::{Options, Session};
use crate::workflow::explain::{Explained, Request, explain};

const EXAMPLES: &str = "Examples:
  judge explain one_step_bfs
  judge explain mine.py sample/1 --svg why.svg
  judge explain mine.cpp --standalone debug.cpp";

/// Show why a solution fails a case
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a name below solutions/, or a unique file stem [default: each that fails]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    solution: Option<String>,
    /// A case's name, or a folder or glob to choose from [default: the smallest that fails]
    case: Option<String>,
    /// Also draw the Ricochet board in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also write one source file that runs the solution on this input, for a debugger
    #[arg(long, value_name = "FILE")]
    standalone: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn execute(self, console: &Console) -> Result<Status> {
        // As in `check`. For all the solutions of a problem, checked builds would take too long.
        let checked = self.solution.is_some();
        let session = console.session(Options { checked, ..self.judging.options() })?;
        let request = Request { solution: self.solution, case: self.case };
        let mut explained = explain(&session, request)?;
        let mut written = Vec::new();
        if let Some(path) = self.svg {
            match draw(&explained, &path) {
                Ok(()) => written.push(path),
                Err(error) => explained.errors.push(format!("{error:#}")),
            }
        }
        if let Some(path) = self.standalone {
            match write_standalone(&session, &explained, &path) {
                Ok(()) => written.push(path),
                Err(error) => {
                    explained.errors.push(format!("{} is not written: {error:#}", path.display()))
                }
            }
        }
        let json = report::explain::as_json(&explained);
        let lines = match console.format {
            Format::Markdown => report::markdown::explain(&explained)?,
            _ => report::explain::render(&explained, &written, console.columns()),
        };
        console.finish(true, &explained.errors, json, &lines)
    }
}

fn write_standalone(session: &Session, explained: &Explained, path: &Path) -> Result<()> {
    let explanation = match &explained.explanations[..] {
        [only] => only,
        [] => bail!("there is no failure; name a solution and a case"),
        _ => bail!("several solutions fail; name one"),
    };
    // It is easily given the solution's own name, or another's.
    if path.exists()
        && !std::fs::read_to_string(path).is_ok_and(|text| text.contains(STANDALONE_MARK))
    {
        bail!("it exists, and is not from --standalone; choose another name");
    }
    Ok(std::fs::write(path, explanation.standalone(session, path)?)?)
}

fn draw(explained: &Explained, path: &Path) -> Result<()> {
    let cause = if explained.explanations.is_empty() {
        "there is no failure to draw; name a solution and a case to draw that"
    } else {
        "a picture needs a solution that compiles, and a board of `puzzle = \"ricochet\"`"
    };
    let svg = report::explain::as_svg(explained)
        .with_context(|| format!("{} is not written: {cause}", path.display()))?;
    std::fs::write(path, svg).with_context(|| format!("cannot write {}", path.display()))
}
