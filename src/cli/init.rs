//! `judge init`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::console::{Console, Status};
use crate::report;
use crate::workflow::init::{Example, init};

const EXAMPLES: &str = "Examples:
  judge init two-sum
  judge init demo --example ricochet";

/// Start a problem: an empty one, or the bundled example
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder, which need not exist [default: the current one]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: Option<PathBuf>,
    /// Write this problem, with its cases and solutions
    #[arg(long, value_name = "NAME")]
    example: Option<Example>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn execute(self, console: &Console) -> Result<Status> {
        let folder = match self.dir {
            Some(dir) if console.folder == Path::new(".") => dir,
            Some(dir) => console.folder.join(dir),
            None => console.folder.clone(),
        };
        let started = init(&folder, self.example, self.force)?;
        console.finish(true, &[], report::init::as_json(&started), &report::init::render(&started))
    }
}
