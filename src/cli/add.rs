//! `judge add`.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::console::{Console, Status};
use super::judging::Judging;
use super::paste;
use crate::blob::Blob;
use crate::problem::{Fault, MAX_CASE_SIZE, Problem};
use crate::report;
use crate::workflow::add::{Request, add};
use crate::workflow::engine::session::Session;
use crate::workflow::import::Single;
use crate::workflow::import::single::{MAX_PASTE, Reader};

const EXAMPLES: &str = "Examples:
  judge add regression/corner board.txt
  echo 'nums = [1,2], k = 0' | judge add zero --expect 3
  printf 'R..\\n.G.\\n...\\n' | judge add centre --expect -1";

/// Add a case, and show which solutions it catches
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The case's name, which may have folders: regression/corner
    name: String,
    /// The input, or a failed test as the site shows it [default: stdin]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Take the input of the last finding of `stress` or `check`
    #[arg(long, conflicts_with = "file")]
    last: bool,
    /// The answer, which the reference must agree with [default: the pasted one, else
    /// the reference's]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    expect: Option<String>,
    /// Replace a case of this name, and keep an answer that the reference disputes
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn execute(self, console: &Console) -> Result<Status> {
        let Self { name, file, last, expect, force, judging } = self;
        // A bad name is refused before anything is typed, and Ctrl-C still ends the typing.
        let problem = Problem::open(&console.folder)?;
        problem.plan_case(&name, force)?;
        let options = judging.options();
        let path = paste::named_file(&problem, file);
        let origin = path.as_deref().unwrap_or(Path::new("stdin"));
        let reader = Reader::new(&problem, origin, options.style);
        let given = match &path {
            Some(path) => Some(from_file(&problem, &reader, path, force)?),
            None if last => None,
            None => Some(reader.read(&from_stdin(console)?, force)?),
        };
        let expect = expect.map(|text| reader.answer(&text)).transpose()?;
        let session = console.session(options)?;
        let Single { input, answer } = match given {
            Some(given) => given,
            None => last_finding(&session)?,
        };
        let expect = expect.or(answer);
        let added = add(&session, Request { name, input, expect, force })?;
        let lines = report::add::render(&added, console.columns())?;
        console.finish(true, &added.errors, report::add::as_json(&added)?, &lines)
    }
}

fn last_finding(session: &Session) -> Result<Single> {
    let (finding, input) = session.latest_findings()?.swap_remove(0);
    Ok(Single { input, answer: finding.expected.map(Blob::from) })
}

/// The file may be a pipe. A large one stays out of memory.
fn from_file(problem: &Problem, reader: &Reader, path: &Path, force: bool) -> Result<Single> {
    if path.metadata().is_ok_and(|file| file.is_file() && file.len() > MAX_PASTE) {
        let input = problem.read_input(path)?;
        reader.check(&input, force)?;
        return Ok(Single { input, answer: None });
    }
    let bytes = File::open(path).and_then(read).map_err(|error| Fault::reading(path, &error))?;
    reader.read(&bytes, force)
}

fn from_stdin(console: &Console) -> Result<Vec<u8>> {
    let origin = Path::new("stdin");
    if io::stdin().is_terminal() {
        console.say("Type or paste the input, then press Ctrl-D on a line of its own.");
    }
    let bytes = read(paste::stdin()?).map_err(|error| Fault::reading(origin, &error))?;
    if bytes.is_empty() {
        bail!("stdin is empty; pipe the input in, or name a file, which may be empty");
    }
    Ok(bytes)
}

/// Stops one byte past the limit, which is enough for the input to be refused.
fn read(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_CASE_SIZE + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
