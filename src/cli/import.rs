//! `judge import`.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::console::{Console, Format, Status};
use super::paste;
use crate::problem::{Fault, Problem};
use crate::report::import as report;
use crate::report::text::escape;
use crate::runner::stop;
use crate::workflow::import::import;
use crate::workflow::import::listener::{Listener, Refusal};

const EXAMPLES: &str = "Examples:
  judge import page.txt
  judge import --listen";

/// Make cases and a description from a pasted page, or from Competitive Companion
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A problem's whole page, or only its examples [default: stdin]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Make a folder for each problem that the browser extension sends, until Ctrl-C
    #[arg(long, conflicts_with = "file")]
    listen: bool,
    /// The port to listen on
    #[arg(long, value_name = "N", default_value_t = 10043, requires = "listen")]
    port: u16,
}

impl Args {
    pub fn execute(self, console: &Console) -> Result<Status> {
        if self.listen {
            return listen(console, self.port);
        }
        let problem = Problem::open_or_empty(&console.folder)?;
        let paste = match paste::named_file(&problem, self.file) {
            Some(path) => {
                let file = File::open(&path).map_err(|error| Fault::reading(&path, &error))?;
                import(&problem, file, &path)?
            }
            None => {
                if io::stdin().is_terminal() {
                    console.say("Paste the page or its examples, then press Enter and Ctrl-D.");
                }
                import(&problem, paste::stdin()?, Path::new("stdin"))?
            }
        };
        if let Some(page) = &paste.page {
            console.notes.extend(page.notes.clone());
        }
        let lines = report::paste(&paste, console.columns());
        console.finish(true, &paste.examples.errors, report::paste_as_json(&paste), &lines)
    }
}

fn listen(console: &Console, port: u16) -> Result<Status> {
    if !console.folder.is_dir() {
        bail!(Fault::new(&console.folder, "no such folder; create it first"));
    }
    let listener = Listener::bind(port)?;
    stop::catch_signals()?;
    console.say(&format!("Listening on {}. Ctrl-C stops.", listener.address()?));
    console.say("Open a problem or a contest, and click Competitive Companion's green plus.");
    let mut problems = Vec::new();
    let mut errors = Vec::new();
    listener.serve(&console.folder, |post| match post {
        Ok(problem) => {
            if console.format == Format::Text {
                let _ = console.lines(&report::received(&problem, console.columns()));
            }
            console.errors(&problem.import.errors);
            problems.push(report::received_as_json(&problem));
            errors.extend(problem.import.errors);
        }
        Err(refusal) => {
            let message = format!("Refused a request: {refusal}");
            console.say(&escape(&message));
            // A stray request is not a failure of the command, but a lost problem is.
            if matches!(refusal, Refusal::NotSaved(_)) {
                errors.push(message);
            }
        }
    });
    if console.format == Format::Json {
        console.json(errors.is_empty(), &errors, serde_json::json!({ "problems": problems }))?;
    }
    Ok(Status::of(true, &errors))
}
